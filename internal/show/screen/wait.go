package screen

import (
	"context"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// farthest is the most tries that a table of chances goes to.
const farthest = 1 << 60

// wait shows what a player asks about a number of tries.
func wait(ctx context.Context, r study.Result, detail Detail) (string, error) {
	s, plain := r.Summary, show.Format("")
	if s.Min.Kind() == ir.Never {
		return "It never happens.\n", nil
	}
	t := new(Table).Left("").Right("tries")
	t.Row("average", figure(plain, s.Mean, "endless"))
	t.Row("at best", figure(plain, s.Min, ""))
	for i, percent := range solve.Percents {
		t.Row(strconv.Itoa(percent)+"% are done within", figure(plain, s.Quantiles[i], "never"))
	}
	t.Row("at worst", figure(plain, s.Max, "no limit"))
	text := t.String()
	if never := r.Wait.Never; never.Sign() != 0 {
		text += "\nIt may never happen: " + never.Percent() + " (" + show.OneIn(never) + ").\n"
	}
	switch {
	case detail == SummaryOnly, num.Int(farthest).Less(s.Quantiles[0].Num()):
		return text, nil
	case detail == All && r.Dist != nil:
		return text + "\n" + outcomes(view{title: "tries", typ: ir.NumberType}, r.Dist, All), nil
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
	tries := milestones(r.Summary)
	chances, err := r.Wait.Within(ctx, tries...)
	if err != nil {
		return "", err
	}
	t := new(Table).Right("within", "chance").Left("", "")
	for i, n := range tries {
		// The float may be 0 or 1 where the truth is not.
		tiny := num.Pow10(-9)
		p, _ := num.FromFloat(chances[i])
		percent := "<0.0000001%"
		if p = p.Clamp(num.Zero, num.One.Sub(tiny.Mul(tiny))); r.Summary.Max.Equal(ir.OfInt(n)) {
			p = num.One
		}
		oneIn := ""
		if !p.Less(tiny) {
			percent, oneIn = p.Percent(), show.OneIn(p)
		}
		t.Row(show.Grouped(strconv.FormatInt(n, 10)), percent, oneIn, Bar(chances[i], barCells, ir.Value{}))
	}
	return t.String(), nil
}

// milestones returns round numbers of tries, from the best case to a very unlucky one.
func milestones(s *solve.Summary) []int64 {
	const rows = 12
	count := func(v ir.Value) int64 {
		n, _ := num.Min(v.Num(), num.Int(farthest)).Int64()
		return n
	}
	first := count(s.Min)
	last := max(first, count(s.Quantiles[0]), count(s.Quantiles[1]), count(s.Quantiles[2]), count(s.Quantiles[3]))
	worst := count(s.Max)
	if s.Quantiles[3].Kind() == ir.Never { // the chance levels off, somewhere past those that it reaches
		last = min(farthest, max(4*last, first+rows-1))
	}
	if worst > 0 && worst <= 2*last {
		last = worst
	}
	step := max(1, count(ir.OfNum(roundWidth(num.Ratio(last-first, rows)))))
	tries := []int64{first}
	for n := (first/step + 1) * step; n < last+step; n += step {
		if worst > 0 {
			n = min(n, worst)
		}
		if tries = append(tries, n); n == worst {
			break
		}
	}
	return slices.Compact(tries)
}
