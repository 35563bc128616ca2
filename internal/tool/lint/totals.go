package lint

import (
	"fmt"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// rates is weights that are written as probabilities, and how far rounding may have moved their total.
type rates struct{ total, slack num.Num }

func (r *rates) add(rate, rounding num.Num) {
	if !r.tooLarge() {
		r.total, r.slack = r.total.Add(rate), r.slack.Add(rounding)
	}
}

func (r *rates) tooLarge() bool { return r.total.TooLarge() || r.slack.TooLarge() }

// missed reports whether they are known not to total 100%.
func (r *rates) missed() bool { return !r.tooLarge() && r.slack.Less(r.total.Sub(num.One).Abs()) }

func (r *rates) String() string {
	total, _ := show.Percent.Apart(r.total, num.One)
	return total
}

// problem takes the words for the rates, and the way to give them a rest.
func (r *rates) problem(at diag.Span, which, remedy string) *diag.Error {
	if num.One.Less(r.total) {
		remedy = "write them as plain numbers if they are only weights"
	}
	return diag.Errorf(at, "%s total %s, so all are scaled to fit 100%% and none is what it says", which, r).
		Hintf("Make them total 100%%, or %s.", remedy)
}

func (l *linter) judgeTotals(rule *ir.Rule) {
	each(rule.Body, func(n *ir.Node) {
		var problem *diag.Error
		switch {
		case n.Fallback() != nil:
		case n.Op == ir.PickArms:
			problem = armsTotal(n)
		case n.Op == ir.Pick:
			problem = rowsTotal(l.rootTerm(&rule.Query, rule.Params).at(n))
		}
		if problem != nil {
			l.add(percentTotal, &rule.Info, problem, nil)
		}
	})
}

func armsTotal(n *ir.Node) *diag.Error {
	var r rates
	for _, weight := range n.Weights() {
		if weight.Op != ir.Const || weight.Unit != ir.InPercent {
			return nil
		}
		rounding := num.Zero
		if weight.Decimals > 0 {
			rounding = num.Pow10(-int(weight.Decimals)).Div(num.Int(2 * 100))
		}
		r.add(weight.Value.Num(), rounding)
	}
	if !r.missed() {
		return nil
	}
	return r.problem(n.Span, "these rates", "add an else arm for the rest")
}

// rowsTotal judges a pick by a column of rates, among a whole table or one group of its rows.
func rowsTotal(pick term) *diag.Error {
	const remedy, mostListed = `write otherwise "nothing" after them for the rest`, 4
	g, ok := groupingOf(pick)
	if !ok {
		return nil
	}
	missed := g.missed()
	switch {
	case len(missed) == 0:
		return nil
	case len(g.tests) == 0:
		return missed[0].problem(pick.Span, "these rates", remedy)
	}
	problem := missed[0].problem(pick.Span, "the rates where "+g.describe(missed[0]), remedy)
	if !g.rates.Rates {
		problem.Hintf("Make them total %s, as other groups do. If they are only weights, call the column so.", g.whole.Brief())
	}
	var others []string
	for _, other := range missed[1:] {
		others = append(others, fmt.Sprintf("%s where %s", &other.rates, g.describe(other)))
	}
	if others != nil {
		problem.Hint += " They also total " + show.Listed(others, "and", mostListed) + "."
	}
	return problem
}
