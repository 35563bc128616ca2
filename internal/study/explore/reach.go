package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// interval is the least and the most that something can be.
type interval struct{ lo, hi num.Num }

func point(x num.Num) interval { return interval{x, x} }

func (a interval) or(b interval) interval { return interval{num.Min(a.lo, b.lo), num.Max(a.hi, b.hi)} }

func (a interval) plus(b interval) interval { return interval{a.lo.Add(b.lo), a.hi.Add(b.hi)} }

func (a interval) times(b interval) interval {
	return point(shorten(a.lo.Mul(b.lo))).or(point(shorten(a.lo.Mul(b.hi)))).
		or(point(shorten(a.hi.Mul(b.lo)))).or(point(shorten(a.hi.Mul(b.hi))))
}

// shorten keeps a product of thousands of factors to a size that can be tried.
func shorten(x num.Num) num.Num {
	if x.Bits() <= 256 {
		return x
	}
	far := num.Pow10(30)
	return x.Clamp(far.Neg(), far).RoundTo(far.Inv())
}

// effect is what some changes can do to one stat.
type effect struct{ added, factor interval }

var nothing = effect{factor: point(num.One)}

func (e effect) and(f effect) effect { return effect{e.added.plus(f.added), e.factor.times(f.factor)} }
func (e effect) or(f effect) effect  { return effect{e.added.or(f.added), e.factor.or(f.factor)} }

// upTo returns the effect of having it any number of times from 0 to n.
func (e effect) upTo(n int) effect {
	all := nothing
	for power := e.or(nothing); n > 0; n, power = n/2, power.and(power) {
		if n%2 == 1 {
			all = all.and(power)
		}
	}
	return all
}

// Reach returns the least and the most that sources can make of a stat's
// default, over all ranks, copies and stacks and before any limits, and the
// text of the additions that do it.
func Reach(prog *ir.Program, v *ir.Var) (lo, hi num.Num, written string) {
	of := func(changes []ir.Change, rank int) effect {
		e := nothing
		for _, change := range changes {
			if change.Stat != v {
				continue
			}
			if amount := point(change.Amount.At(rank)); change.Multiply {
				e = e.and(effect{factor: amount})
			} else if e = e.and(effect{amount, nothing.factor}); rank == 1 {
				written += change.Span.Text()
			}
		}
		return e
	}
	all := nothing
	for _, s := range prog.Sources {
		if !changes(s, v) {
			continue
		}
		oneCopy := nothing
		for rank := 1; rank <= s.Ranks; rank++ {
			e := of(s.Changes, rank)
			for _, t := range s.Triggers {
				e = e.and(of(t.Changes, rank).upTo(t.Stacks.At(rank)))
			}
			oneCopy = oneCopy.or(e)
		}
		all = all.and(oneCopy.upTo(s.Copies))
	}
	total := point(v.Default.Num()).plus(all.added).times(all.factor)
	return total.lo, total.hi, written
}

func changes(s *ir.Source, v *ir.Var) bool {
	isOf := func(c ir.Change) bool { return c.Stat == v }
	return slices.ContainsFunc(s.Changes, isOf) ||
		slices.ContainsFunc(s.Triggers, func(t *ir.Trigger) bool { return slices.ContainsFunc(t.Changes, isOf) })
}
