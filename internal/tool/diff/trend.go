package diff

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// A figure at one setting can mislead: "0% (was 1%)" reads as removed, where the
// chance is a point lower at every rank. So the same figure is read along a line.

// line is both packs' odds at each value of one stat or parameter, with all else held.
type line struct {
	along  *ir.Var
	values []ir.Value
	odds   both[study.Series]
}

// lineThrough varies the first number that a setup moves or, at the defaults, the first that can move.
// It returns the zero line if there is none, or if any point cannot be solved cheaply.
func (r *ruleTrial) lineThrough(setup study.At) (l line) {
	const mostPoints = 60
	dims := slices.DeleteFunc(slices.Clone(r.grid.Dims), func(d explore.Dim) bool {
		return d.Var == nil || d.Var.Type.Kind != ir.Number || len(d.Options) < fewestInTrend
	})
	if len(dims) == 0 || r.byItem {
		return line{}
	}
	isMoved := func(d explore.Dim) bool {
		return slices.ContainsFunc(setup, func(s ir.Setting) bool { return s.Var == d.Var && !s.IsDefault() })
	}
	d := dims[max(0, slices.IndexFunc(dims, isMoved))]
	l.along, l.values = d.Var, explore.Evenly(d.Values(), mostPoints)
	for side, probe := range r.probes {
		most := probe.Spent() + probe.Whole()/50
		joint, err := explore.NewLine(d.Var, setup, func(at study.At) (*dist.Dist, error) {
			if probe.Spent() > most {
				return nil, explore.ErrExhausted
			}
			return probe.Outcomes(r.ctx, r.rules[side], r.translate(at, side), nil)
		}).Series(l.values...)
		if err != nil {
			return line{}
		}
		l.odds[side] = joint.Part(0)
	}
	return l
}

// field returns the line of one field of records.
func (l line) field(slots both[int]) line {
	l.odds = both[study.Series]{l.odds[older].Part(slots[older]), l.odds[newer].Part(slots[newer])}
	return l
}

// isCertain reports whether every point has just one outcome.
func (l line) isCertain() bool {
	return l.odds[older].IsCertain() && l.odds[newer].IsCertain()
}

// trendAlong words how a figure has changed along a line, to follow the figure at one of its points.
func (p phrasing) trendAlong(l line, f show.Format, figure func(*dist.Dist) num.Num) string {
	how, from, to := p.trend(f, onBoth(l.odds, func(s study.Series) ladder {
		return ladderOf(len(s), func(point int) num.Num { return figure(s[point-1].Dist) })
	}))
	if how == "" {
		return ""
	}
	name, ends := p.title(&l.along.Info), p.labels(show.FormatOfVar(l.along), l.values[from], l.values[to])
	if step := l.along.Domain.Step; step.Mul(num.Int(int64(to - from))).Equal(l.values[to].Num().Sub(l.values[from].Num())) {
		return ": " + p.phrase("{0} at every {1} from {2} to {3}", how, name, ends[0], ends[1])
	}
	return ": " + p.phrase("{0} at each {1} tried, from {2} to {3}", how, name, ends[0], ends[1])
}

// Two points would fit too much by chance.
const fewestInTrend = 3

// trend words the one shift or factor that takes some figures from their old values to
// their new, and returns the first and last that it holds for. Those outside have not changed.
func (p phrasing) trend(f show.Format, figures both[ladder]) (how string, from, to int) {
	was, is := figures[older], figures[newer]
	for to = len(is) - 1; to >= 0 && was[to].Equal(is[to]); {
		to--
	}
	for from < to && was[from].Equal(is[from]) {
		from++
	}
	if to-from+1 < fewestInTrend || was.always(was[0]) && is.always(is[0]) {
		return "", 0, 0
	}
	holds := func(change func(num.Num) num.Num) bool {
		return slices.EqualFunc(was[from:to+1], is[from:to+1], func(x, y num.Num) bool { return change(x).Equal(y) })
	}
	if shift := is[to].Sub(was[to]); holds(shift.Add) {
		size := p.signs(f.Decimal(shift.Abs(), 3))
		if points := shift.Abs().Mul(num.Int(100)); f == show.Percent && points.Equal(num.One) {
			size = p.phrase("one point")
		} else if f == show.Percent {
			size = p.phrase("{0} points", p.signs(show.Plain.Decimal(points, 3)))
		}
		if shift.Sign() > 0 {
			return p.phrase("{0} higher", size), from, to
		}
		return p.phrase("{0} lower", size), from, to
	}
	if was[to].Sign()*is[to].Sign() > 0 {
		if factor := is[to].Div(was[to]); holds(factor.Mul) {
			return p.phrase("multiplied by {0}", p.signs(show.Plain.Decimal(factor, show.Plain.DigitsApart(factor, num.One, 3)))), from, to
		}
	}
	return "", 0, 0
}
