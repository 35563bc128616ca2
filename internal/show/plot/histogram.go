package plot

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

const mostColumns = 150

// histogram draws numbers as columns, or several lots of them as curves. It
// returns nil for a few numbers far apart, which read better as names.
func histogram(points []study.At, series []*dist.Dist, format show.Format, lang string) *Chart {
	const fewOutcomes = 12
	c, names := Overlay(Curves, points, lang)
	l, g := c.Words(), gridOf(series)
	c.X, c.Y = Axis{l.Phrase("Result"), format}, Axis{l.Phrase("Chance"), show.Percent}
	if d := series[0]; len(series) == 1 && d.Len() <= fewOutcomes && (g.grouped || g.cut || g.columns > 4*d.Len() || d.Len() == 1) {
		return nil
	} else if len(series) == 1 {
		c.Kind = Columns
	}
	for i, name := range names {
		c.Series = append(c.Series, Series{Look: name, Points: g.points(series[i], format)})
	}
	if g.grouped {
		c.AddNote(l.Phrase("Results are added up in groups {0} wide", l.Signs(show.Grouped(format.Figure(g.width, 3)))))
	}
	if g.cut {
		c.AddNote(l.Phrase("The rarest extremes are left out"))
	}
	return c
}

// grid is evenly spaced columns. Each takes in the same number of the places
// where an outcome could be, or else the histogram would ripple.
type grid struct {
	first, unit, width num.Num
	highest            num.Num // of all the outcomes
	columns            int
	grouped, cut       bool
}

func gridOf(dists []*dist.Dist) grid {
	span := func(tail num.Num) (lo, hi num.Num) {
		lo = dists[0].Quantile(tail).Num()
		hi = lo
		for _, d := range dists {
			lo, hi = num.Min(lo, d.Quantile(tail).Num()), num.Max(hi, d.Quantile(num.One.Sub(tail)).Num())
		}
		return lo, hi
	}
	lo, hi := span(num.Zero)
	g := grid{unit: commonStep(dists, lo, hi), highest: hi}
	if !hi.Sub(lo).Less(g.unit.Mul(num.Int(mostColumns / 3))) {
		if innerLo, innerHi := span(num.Ratio(1, 10_000)); innerHi.Sub(innerLo).Mul(num.Ratio(3, 2)).Less(hi.Sub(lo)) {
			lo, hi, g.cut = innerLo, innerHi, true
		}
	}
	units := hi.Sub(lo).Div(g.unit).FloorDiv(num.Int(mostColumns)).Add(num.One)
	g.first, g.width, g.grouped = lo, g.unit.Mul(units), num.One.Less(units)
	last, _ := hi.Sub(lo).FloorDiv(g.width).Int64()
	g.columns = int(last) + 1
	return g
}

// commonStep returns the longest step that reaches every outcome from lo, or
// a very short one if there is none worth finding.
func commonStep(dists []*dist.Dist, lo, hi num.Num) num.Num {
	step, shortest := hi.Sub(lo), hi.Sub(lo).Div(num.Int(1_000_000))
	if step.Sign() == 0 {
		return num.One
	}
	for _, d := range dists {
		for i := range d.Len() {
			for rest := d.Value(i).Num().Sub(lo).Mod(step); rest.Sign() != 0; {
				step, rest = rest, step.Mod(rest)
				if step.Less(shortest) {
					return shortest
				}
			}
		}
	}
	return step
}

func (g grid) points(d *dist.Dist, format show.Format) []Point {
	points, middle := make([]Point, g.columns), g.first.Add(g.width.Sub(g.unit).Div(num.Int(2)))
	for i := range points {
		points[i].X = middle.Add(g.width.Mul(num.Int(int64(i)))).Float64()
		points[i].Label = g.label(i, format)
	}
	for i := range d.Len() {
		if at, fits := d.Value(i).Num().Sub(g.first).FloorDiv(g.width).Int64(); fits && at >= 0 && at < int64(g.columns) {
			points[at].Y += d.Float(i)
		}
	}
	return points
}

// label names the results that a column adds up.
func (g grid) label(column int, format show.Format) string {
	from := g.first.Add(g.width.Mul(num.Int(int64(column))))
	to := num.Min(g.highest, from.Add(g.width).Sub(g.unit))
	digits := format.DigitsApart(from, to, 5)
	switch first, last := format.Decimal(from, digits), format.Decimal(to, digits); {
	case !from.Less(to):
		return first
	case from.Sign() < 0:
		return first + " to " + last
	default:
		return first + "–" + last
	}
}
