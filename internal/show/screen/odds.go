package screen

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
)

// Detail is how many of a distribution's outcomes to show.
type Detail uint8

// The levels of detail.
const (
	Fitting Detail = iota // all if they are few, and otherwise a digest
	All
	SummaryOnly
)

// FewOutcomes is the most that are all listed unasked.
const FewOutcomes = 40

const (
	digestRows = 20
	barCells   = 24
)

// Odds lays out the answer to an expression, or a sweep of answers as one table.
func Odds(ctx context.Context, results []study.Result, detail Detail) (text string, err error) {
	if len(results) > 1 {
		text = Table(sweep(results, detail))
	} else if text, err = single(ctx, results[0], detail); err != nil {
		return "", err
	}
	return text + notes(results), nil
}

func single(ctx context.Context, r study.Result, detail Detail) (string, error) {
	v := ValuesOf(r.Query)
	switch {
	case r.IsWait():
		return wait(ctx, r, detail)
	case r.Accuracy == study.Exact && r.Dist.Len() == 1:
		return v.certain(r.Dist.Value(0)), nil
	case r.IsCertain():
		return v.estimated(r.Answer), nil
	case r.Summary == nil && detail == SummaryOnly && r.Tally != nil:
		return show.Counted(r.Dist.Len(), "outcome") + " seen\n", nil
	case r.Summary == nil && detail == SummaryOnly:
		return fmt.Sprintf("%d outcomes\n", r.Dist.Len()), nil
	case r.Summary == nil:
		return v.outcomes(r.Answer, detail), nil
	case detail == SummaryOnly || r.Dist == nil:
		return summary(v.Format, r.Answer), nil
	}
	return v.outcomes(r.Answer, detail) + "\n" + summary(v.Format, r.Answer), nil
}

func (v Values) certain(value ir.Value) string {
	if value.Kind() != ir.Number {
		return v.Value(value) + "\n"
	}
	x, text := value.Num(), v.Value(value)
	var also []string
	if exact := x.Exact(); exact != text && strings.Contains(x.String(), "/") && len(exact) <= 60 || x.IsInt() && x.Bits() > 100 {
		also = append(also, "exactly "+exact)
	} else if strings.Contains(text, "/") {
		also = append(also, "about "+show.Digits(x, 9))
	}
	if v.Format == show.Percent && x.Sign() > 0 && x.Less(num.One) {
		also = append(also, show.OneIn(x))
	}
	if also != nil {
		text += " (" + strings.Join(also, "; ") + ")"
	}
	return text + "\n"
}

// line is one row of a distribution: an outcome, or several.
type line struct {
	cells  []string
	weight *big.Int
	value  ir.Value // none for several
}

func (v Values) outcomes(a *study.Answer, detail Detail) string {
	var lines []line
	d, isNumber, note := a.Dist, v.typ.Kind == ir.Number, ""
	switch {
	case detail == All || d.Len() <= FewOutcomes:
		for _, outcome := range a.Listed(FewOutcomes) {
			lines = append(lines, line{v.Cells(outcome), a.Weight(outcome), outcome})
		}
	case isNumber:
		lines, note = v.ranges(d), "grouped"
	default:
		lines, note = v.likeliest(d, digestRows), "the likeliest"
	}
	t := v.Columns(new(page.Table)).Right(titled(a.Accuracy, "chance")).Left(asideTitle(a.Accuracy))
	if isNumber {
		t.Right("at least")
	}
	t.Left("")
	tallest := slices.MaxFunc(lines, func(a, b line) int { return a.weight.Cmp(b.weight) }).weight
	atLeast := new(big.Int).Add(d.Total(), big.NewInt(a.Unended))
	for _, l := range lines {
		t.Row(l.cells...).Add(show.Chance(a.Share(l.weight)))
		if isNumber {
			p := a.Share(atLeast)
			percent, _ := show.Chance(p)
			if p.IsAllOrNothing() {
				percent = "all runs"
			}
			t.Add(percent)
			atLeast.Sub(atLeast, l.weight)
		}
		t.AddText(Bar(dist.Share(l.weight, tallest).Float64(), barCells, l.value))
	}
	if note == "" {
		return Table(t)
	}
	return Table(t) + Faint(fmt.Sprintf("%s outcomes, %s; --all lists each one.", show.Whole(d.Len()), note)) + "\n"
}

// ranges groups numbers into even, round ranges over where nearly all the
// weight is, with each thin tail as one more.
func (v Values) ranges(d *dist.Dist) (lines []line) {
	lo, hi := d.Quantile(num.Ratio(1, 2000)).Num(), d.Quantile(num.Ratio(1999, 2000)).Num()
	width := show.RoundStep(hi.Sub(lo).Div(num.Int(digestRows)))
	bins := func(i int) num.Num { return d.Value(i).Num().FloorDiv(width) }
	first, last := lo.FloorDiv(width).Sub(num.One), hi.FloorDiv(width).Add(num.One)
	for start := 0; start < d.Len(); {
		bin, end, weight := bins(start).Clamp(first, last), start, new(big.Int)
		for ; end < d.Len() && bins(end).Clamp(first, last).Equal(bin); end++ {
			weight.Add(weight, d.Weight(end))
		}
		label := v.Number(d.Value(start).Num())
		if end-start > 1 {
			label += " to " + v.Number(d.Value(end-1).Num())
		}
		lines, start = append(lines, line{cells: []string{label}, weight: weight}), end
	}
	return lines
}

// likeliest keeps so many outcomes, and lumps the others together.
func (v Values) likeliest(d *dist.Dist, keep int) (lines []line) {
	byWeight := func(i, j int) int { return d.Weight(i).Cmp(d.Weight(j)) }
	kept := study.TopIndexes(d.Len(), keep, byWeight)
	slices.SortStableFunc(kept, func(i, j int) int { return byWeight(j, i) })
	rest := new(big.Int).Set(d.Total())
	for _, i := range kept {
		lines = append(lines, line{v.Cells(d.Value(i)), d.Weight(i), d.Value(i)})
		rest.Sub(rest, d.Weight(i))
	}
	if rest.Sign() > 0 {
		lines = append(lines, line{cells: v.Remark("others"), weight: rest})
	}
	return lines
}
