package lint

import (
	"regexp"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// rates is weights that are written as probabilities.
type rates struct{ total, slack num.Num }

// lastFigure finds a percentage or a ratio's divisor, if it has decimals.
var lastFigure = regexp.MustCompile(`(\d*)[.,](\d+)[\s\p{Zs}]*(%?)[\s"]*$`)

// add allows a figure with decimals to be off by half its last digit.
func (r *rates) add(rate num.Num, written string) {
	r.total = r.total.Add(rate)
	parts := lastFigure.FindStringSubmatch(strings.ReplaceAll(written, "_", ""))
	if parts == nil {
		return
	}
	figure, err := num.ParseLiteral("0" + parts[1] + "." + parts[2] + parts[3])
	half := figure.Place.Div(num.Int(2))
	switch {
	case err != nil:
	case parts[3] != "":
		r.slack = r.slack.Add(half)
	case figure.Value.Sign() > 0 && rate.Mul(figure.Value).IsInt(): // so the comma is no mark of thousands
		r.slack = r.slack.Add(rate.Mul(half).Div(figure.Value.Sub(half)))
	}
}

func (l *linter) judgeTotals(rule *ir.Rule) {
	each(rule.Body, func(n *ir.Node) {
		var r *rates
		remedy := "add an else arm for the rest"
		if n.Op == ir.PickArms {
			r = armRates(n)
		} else if n.Op == ir.Pick {
			r, remedy = columnRates(rule, n), `write otherwise "nothing" after them for the rest`
		}
		if r == nil || !r.slack.Less(r.total.Sub(num.One).Abs()) {
			return
		}
		total, _ := show.Percent.Apart(r.total, num.One)
		problem := diag.Errorf(n.Span, "these rates total %s, so all are scaled to fit 100%% and none is what it says", total)
		problem.Hintf("Make them total 100%%, or %s.", remedy)
		if num.One.Less(r.total) {
			problem.Hintf("Make them total 100%%, or write them as plain numbers if they are only weights.")
		}
		l.add(percentTotal, &rule.Info, problem, nil)
	})
}

func armRates(n *ir.Node) *rates {
	if n.Fallback() != nil {
		return nil
	}
	var r rates
	for _, weight := range n.Weights() {
		if weight.Op != ir.Const || weight.Unit != ir.InPercent {
			return nil
		}
		r.add(weight.Value.Num(), weight.Span.Text())
	}
	return &r
}

func columnRates(rule *ir.Rule, n *ir.Node) *rates {
	column := bareColumn(n)
	if n.Fallback() != nil || column == nil || !column.Rates {
		return nil
	}
	if rows, ok := constant(&rule.Query, n.List()); !ok || !rows.Equal(rowsPicked(n).Rows) {
		return nil
	}
	var r rates
	for i, rate := range column.Values {
		r.add(rate.Num(), column.Cells[i].Text())
		if r.total.TooLarge() || r.slack.TooLarge() {
			return nil
		}
	}
	return &r
}
