package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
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

// modifier is what some changes can do to one stat.
type modifier struct{ added, factor interval }

var identity = modifier{factor: point(num.One)}

func (e modifier) and(f modifier) modifier {
	return modifier{e.added.plus(f.added), e.factor.times(f.factor)}
}
func (e modifier) or(f modifier) modifier {
	return modifier{e.added.or(f.added), e.factor.or(f.factor)}
}

// upTo returns the effect of having it any number of times from 0 to n.
func (e modifier) upTo(n int) modifier {
	all := identity
	for power := e.or(identity); n > 0; n, power = n/2, power.and(power) {
		if n%2 == 1 {
			all = all.and(power)
		}
	}
	return all
}

// amountAt returns what a change gives at a rank. A live one is estimated from
// its values at the defaults, and at the ends of the limits of what it reads.
func amountAt(prog *ir.Program, change ir.Change, rank int) (amount interval, ok bool) {
	if change.Live == nil {
		return point(change.Amount.At(rank)), true
	}
	env := eval.NewEnv(prog)
	for end := range 3 {
		for _, index := range change.Live.Body.Stats {
			if v := prog.Stat(int(index)); end > 0 && v.Domain.Limited {
				env.Stats[index] = ir.OfNum([]num.Num{v.Domain.Lo, v.Domain.Hi}[end-1])
			}
		}
		locals := make([]ir.Value, change.Live.Slots)
		locals[0] = ir.OfInt(int64(rank))
		x, err := (&eval.Machine{Env: &env}).Eval(change.Live.Body, locals)
		if err == nil && ok {
			amount = amount.or(point(x.Num()))
		} else if err == nil {
			amount, ok = point(x.Num()), true
		}
	}
	return amount, ok
}

// Reach returns the least and the most that sources can make of a stat's
// default, over all ranks, copies and stacks and before any limits.
func Reach(prog *ir.Program, v *ir.Var) (lo, hi num.Num) {
	of := func(changes []ir.Change, rank int) modifier {
		e := identity
		for _, change := range changes {
			if change.Stat != v {
				continue
			}
			if amount, ok := amountAt(prog, change, rank); ok && change.Multiply {
				e = e.and(modifier{factor: amount})
			} else if ok {
				e = e.and(modifier{amount, identity.factor})
			}
		}
		return e
	}
	all := identity
	for _, s := range prog.Sources {
		if changesTo(v, s) == nil {
			continue
		}
		oneCopy := identity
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
	return total.lo, total.hi
}

// changesTo returns what some sources do to a stat, by themselves and through their triggers.
func changesTo(v *ir.Var, sources ...*ir.Source) (to []*ir.Change) {
	for c := range flow.Changes(sources...) {
		if c.Stat == v {
			to = append(to, c)
		}
	}
	return to
}

// staysOnSteps reports whether a variable's total is sure to be a value that could be set.
func staysOnSteps(prog *ir.Program, v *ir.Var) bool {
	d := &v.Domain
	if d.Items == nil && d.Step.Sign() == 0 {
		return true
	}
	for _, c := range changesTo(v, prog.Sources...) {
		leaves := func(x num.Num) bool {
			if c.Multiply {
				return !x.IsInt() || !d.Lo.Div(d.Step).IsInt()
			}
			return !x.Div(d.Step).IsInt()
		}
		if d.Items != nil || c.Live != nil || slices.ContainsFunc(c.Amount, leaves) {
			return false
		}
	}
	return true
}

// Holding is so many copies of a source at one rank, with every buff up.
type Holding struct {
	Source       *ir.Source
	Rank, Copies int
}

// Total returns a stat's total before its limits, unless that is too long to work out, or rests on a live amount.
func Total(stat *ir.Var, base num.Num, held ...Holding) (_ num.Num, ok bool) {
	const mostBits = 4096
	sum, factor, live := base, num.One, false
	apply := func(changes []ir.Change, rank, times int) {
		for _, c := range changes {
			if c.Stat != stat || c.Live != nil {
				live = live || c.Stat == stat
				continue
			}
			if !c.Multiply {
				sum = sum.Add(c.Amount.At(rank).Mul(num.Int(int64(times))))
			}
			for i := 0; c.Multiply && i < times && factor.Bits() <= mostBits; i++ {
				factor = factor.Mul(c.Amount.At(rank))
			}
		}
	}
	for _, h := range held {
		if h.Rank > 0 {
			apply(h.Source.Changes, h.Rank, h.Copies)
			for _, t := range h.Source.Triggers {
				apply(t.Changes, h.Rank, h.Copies*t.Stacks.At(h.Rank))
			}
		}
	}
	return sum.Mul(factor), factor.Bits() <= mostBits && !live
}
