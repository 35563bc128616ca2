package screen

import (
	"context"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// wait shows what a player asks about a number of tries.
func wait(ctx context.Context, r study.Result, detail Detail) (string, error) {
	s := r.Summary
	if s.Min.Kind() == ir.Never {
		return "It never happens.\n", nil
	}
	t := new(page.Table).Left("").Right("tries")
	t.Row("average", figure(show.Plain, s.Mean, "endless"))
	t.Row("at best", figure(show.Plain, s.Min, ""))
	for i, percent := range solve.Percents {
		t.Row(strconv.Itoa(percent)+"% are done within", figure(show.Plain, s.Quantiles[i], "never"))
	}
	t.Row("at worst", figure(show.Plain, s.Max, "no limit"))
	text := Table(t)
	if never := r.Wait.Never; never.Sign() != 0 {
		text += "\nIt may never happen: " + never.Percent() + " (" + show.OneIn(never) + ").\n"
	}
	switch {
	case detail == SummaryOnly, num.Int(study.MaxHorizon).Less(s.Quantiles[0].Num()):
		return text, nil
	case detail == All && r.Dist != nil:
		return text + "\n" + Values{title: "tries", typ: ir.NumberType}.outcomes(r.Dist, All), nil
	case detail == All && s.Max.Kind() != ir.Never:
		text += "\nIts outcomes have too many digits to list; a higher --max-work allows more.\n"
	}
	within, err := chancesWithin(ctx, r)
	if diag.IsLimit(err) {
		return text, nil // the table was not asked for
	}
	return text + "\n" + within, err
}

func chancesWithin(ctx context.Context, r study.Result) (string, error) {
	tries := milestones(r)
	chances, err := r.Wait.Within(ctx, tries...)
	if err != nil {
		return "", err
	}
	t := new(page.Table).Right("within", "chance").Left("", "")
	for i, n := range tries {
		// The float may be 0 or 1 where the truth is not.
		tiny := num.Pow10(-9)
		p, _ := num.FromFloat(chances[i])
		percent := "<0.0000001%"
		p = p.Clamp(num.Zero, num.One.Sub(tiny.Mul(tiny)))
		if r.Summary.Max.Equal(ir.OfInt(n)) {
			p = num.One
		}
		oneIn := ""
		if !p.Less(tiny) {
			percent, oneIn = p.Percent(), show.OneIn(p)
		}
		t.Row(show.Whole(n), percent, oneIn).AddText(Bar(chances[i], barCells, ir.Value{}))
	}
	return Table(t), nil
}

// milestones returns round numbers of tries, over the wait's horizon.
func milestones(r study.Result) []int64 {
	const rows = 12
	first, last := r.Horizon()
	step, _ := show.RoundStep(num.Max(num.One, num.Ratio(last-first, rows))).Int64()
	tries := []int64{first}
	for n := (first/step + 1) * step; n < last+step; n += step {
		if worst, fits := r.Summary.Max.Num().Int64(); fits && 0 < worst && worst <= n {
			return slices.Compact(append(tries, worst))
		}
		tries = append(tries, n)
	}
	return tries
}
