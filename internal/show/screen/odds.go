package screen

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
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

const (
	fewOutcomes = 40
	digestRows  = 20
	barCells    = 24
)

// view is how to write the values of one expression.
type view struct {
	title  string
	typ    *ir.Type
	format show.Format
}

func viewOf(q *ir.Query) view {
	title := show.Source(q.Body.Span)
	if len(title) > 24 {
		title = "result"
	}
	return view{title, q.Body.Type, show.FormatOf(q.Body)}
}

// table starts a table with the columns of a value.
func (v view) table() *Table { return v.addColumns(new(Table)) }

func (v view) addColumns(t *Table) *Table {
	for i, title := range show.Columns(v.typ, v.title) {
		part := v.typ
		if part.Kind == ir.Record {
			part = part.Fields[part.Shape.Written[i]]
		}
		t.columns([]string{title}, part.Key().Kind == ir.Number)
	}
	return t
}

func (v view) cells(value ir.Value) (cells []string) {
	for _, part := range show.Cells(v.typ, value) {
		cells = append(cells, v.format.Value(part))
	}
	return cells
}

// label fills a value's columns with a remark.
func (v view) label(text string) []string {
	cells := make([]string, len(show.Columns(v.typ, "")))
	cells[0] = text
	return cells
}

// Odds lays out the answer to an expression, or a sweep of answers as one table.
func Odds(ctx context.Context, results []study.Result, detail Detail) (string, error) {
	if len(results) > 1 {
		return sweep(results, detail), nil
	}
	r := results[0]
	v := viewOf(r.Query)
	switch {
	case r.Wait != nil:
		return wait(ctx, r, detail)
	case r.Dist.Len() == 1:
		return certain(v, r.Dist.Value(0)), nil
	case r.Summary == nil && detail == SummaryOnly:
		return fmt.Sprintf("%d outcomes\n", r.Dist.Len()), nil
	case r.Summary == nil:
		return outcomes(v, r.Dist, detail), nil
	case detail == SummaryOnly:
		return summary(v.format, r.Summary), nil
	}
	return outcomes(v, r.Dist, detail) + "\n" + summary(v.format, r.Summary), nil
}

func certain(v view, value ir.Value) string {
	if value.Kind() != ir.Number {
		return v.format.Value(value) + "\n"
	}
	x, text := value.Num(), v.format.Value(value)
	var also []string
	if exact := x.Exact(); exact != text && strings.Contains(x.String(), "/") && len(exact) <= 60 || x.IsInt() && x.Bits() > 100 {
		also = append(also, "exactly "+exact)
	} else if strings.Contains(text, "/") {
		also = append(also, "about "+show.Digits(x, 9))
	}
	if v.format == "percent" && x.Sign() > 0 && x.Less(num.One) {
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

func outcomes(v view, d *dist.Dist, detail Detail) string {
	var lines []line
	isNumber, note := v.typ.Kind == ir.Number, ""
	switch {
	case detail == All || d.Len() <= fewOutcomes:
		for i := range d.Len() {
			lines = append(lines, line{v.cells(d.Value(i)), d.Weight(i), d.Value(i)})
		}
	case isNumber:
		lines, note = ranges(v, d), "grouped"
	default:
		lines, note = likeliest(v, d, digestRows), "the likeliest"
	}
	t := v.table().Right("chance").Left("")
	if isNumber {
		t.Right("at least")
	}
	t.Left("")
	tallest := slices.MaxFunc(lines, func(a, b line) int { return a.weight.Cmp(b.weight) }).weight
	atLeast := new(big.Int).Set(d.Total())
	for _, l := range lines {
		p := show.Share(l.weight, d.Total())
		cells := append(l.cells, p.Percent(), show.OneIn(p))
		if isNumber {
			cells = append(cells, show.Share(atLeast, d.Total()).Percent())
			atLeast.Sub(atLeast, l.weight)
		}
		t.Row(append(cells, Bar(show.Share(l.weight, tallest).Float64(), barCells, l.value))...)
	}
	if note == "" {
		return t.String()
	}
	return t.String() + Faint(fmt.Sprintf("%s outcomes, %s; --all lists each one.", show.Grouped(strconv.Itoa(d.Len())), note)) + "\n"
}

// ranges groups numbers into even, round ranges over where nearly all the
// weight is, with each thin tail as one more.
func ranges(v view, d *dist.Dist) (lines []line) {
	lo, hi := d.Quantile(num.Ratio(1, 2000)).Num(), d.Quantile(num.Ratio(1999, 2000)).Num()
	width := roundWidth(hi.Sub(lo).Div(num.Int(digestRows)))
	bins := func(i int) num.Num { return d.Value(i).Num().FloorDiv(width) }
	first, last := lo.FloorDiv(width).Sub(num.One), hi.FloorDiv(width).Add(num.One)
	for start := 0; start < d.Len(); {
		bin, end, weight := bins(start).Clamp(first, last), start, new(big.Int)
		for ; end < d.Len() && bins(end).Clamp(first, last).Equal(bin); end++ {
			weight.Add(weight, d.Weight(end))
		}
		label := v.format.Number(d.Value(start).Num())
		if end-start > 1 {
			label += " to " + v.format.Number(d.Value(end-1).Num())
		}
		lines, start = append(lines, line{cells: []string{label}, weight: weight}), end
	}
	return lines
}

// roundWidth returns the least of 1, 2 or 5 times a power of ten that reaches x.
func roundWidth(x num.Num) num.Num {
	if x.Sign() == 0 {
		return num.One
	}
	r := x.Rat()
	for e := (r.Num().BitLen()-r.Denom().BitLen())*30103/100000 - 2; ; e++ {
		for _, factor := range []int64{1, 2, 5} {
			if width := num.Pow10(e).Mul(num.Int(factor)); !width.Less(x) {
				return width
			}
		}
	}
}

// likeliest keeps so many outcomes, and lumps the others together.
func likeliest(v view, d *dist.Dist, keep int) (lines []line) {
	order := make([]int, d.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(d.Weight(j).Cmp(d.Weight(i)), i-j) })
	rest := new(big.Int).Set(d.Total())
	for _, i := range order[:min(keep, len(order))] {
		lines = append(lines, line{v.cells(d.Value(i)), d.Weight(i), d.Value(i)})
		rest.Sub(rest, d.Weight(i))
	}
	if rest.Sign() > 0 {
		lines = append(lines, line{cells: v.label("others"), weight: rest})
	}
	return lines
}

var summaryTitles = []string{"mean", "sd", "min", "median", "90%", "95%", "99%", "max"}

func summary(f show.Format, s *solve.Summary) string {
	t := new(Table).Right(summaryTitles...)
	t.Row(summaryCells(f, s)...)
	return t.String()
}

func summaryCells(f show.Format, s *solve.Summary) (cells []string) {
	sd := ir.Value{}
	if x, finite := num.FromFloat(s.SD); finite && s.Mean.Kind() != ir.Never {
		sd = ir.OfNum(x)
	}
	for _, v := range slices.Concat([]ir.Value{s.Mean, sd, s.Min}, s.Quantiles[:], []ir.Value{s.Max}) {
		cells = append(cells, figure(f, v, "∞"))
	}
	return cells
}

func figure(f show.Format, v ir.Value, ifNone string) string {
	if v.Kind() == ir.Never {
		return ifNone
	}
	return f.Number(v.Num())
}
