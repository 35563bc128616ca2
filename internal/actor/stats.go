package actor

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// stat is what a stat's total is made from.
type stat struct {
	sums *sums // nil until a source changes it; till then its total is its base
	// stamp is twice the actor's epoch when the total last changed, plus 1 if
	// the game has set the base.
	stamp uint64
}

func (s *stat) isSet() bool                    { return s.stamp&1 != 0 }
func (s *stat) changedAfter(epoch uint64) bool { return s.stamp>>1 > epoch }

// sums is all the changes in force on a stat, maintained incrementally: exact
// arithmetic lets one be taken out again, in any order, without going over the rest.
type sums struct {
	base    num.Num
	added   num.Num
	factors *factors // nil until there is one
}

type factors struct {
	product num.Num // of those other than 0
	zeros   int
}

func (s sums) clone() *sums {
	if s.factors != nil {
		s.factors = new(*s.factors)
	}
	return &s
}

func (a *Actor) ownsVar(v *ir.Var) error {
	if v != nil && v.IsState {
		return owns(a.pack.prog.States, v)
	}
	return owns(a.pack.prog.Stats, v)
}

// SetNumber is a quick Set for the commonest case, a stat given a number that
// it allows. Otherwise it returns false, and changes nothing.
func (a *Actor) SetNumber(v *ir.Var, value ir.Value) bool {
	n, d, small := value.Small()
	if !small || v == nil || v.Index >= len(a.stats) || a.pack.prog.Stats[v.Index] != v {
		return false
	}
	if !(d == 1 && a.pack.wholes[v.Index].Has(n) || v.Type.Kind == ir.Number && v.Domain.Allows(value)) {
		return false
	}
	if s := &a.stats[v.Index]; s.sums == nil { // spares a call
		s.stamp |= 1
		a.setTotal(s, &a.env.Stats[v.Index], value)
	} else {
		a.setBase(v, value)
	}
	return true
}

// Set sets a stat's base or a state's value.
func (a *Actor) Set(v *ir.Var, value ir.Value) error {
	if a.SetNumber(v, value) {
		return nil
	}
	if err := a.ownsVar(v); err != nil {
		return err
	}
	value, err := v.Accept(diag.Span{}, value)
	if err != nil {
		return err
	}
	if v.IsState {
		a.env.State[v.Index] = value
		return nil
	}
	a.setBase(v, value)
	return nil
}

// Get returns a stat's total or a state's value.
func (a *Actor) Get(v *ir.Var) (ir.Value, error) {
	if err := a.ownsVar(v); err != nil {
		return ir.Value{}, err
	}
	if v.IsState {
		return a.env.State[v.Index], nil
	}
	return a.env.Stats[v.Index], nil
}

func (a *Actor) base(v *ir.Var) ir.Value {
	if s := a.stats[v.Index].sums; s != nil {
		return ir.OfNum(s.base)
	}
	return a.env.Stats[v.Index]
}

func (a *Actor) setBase(v *ir.Var, base ir.Value) {
	s := &a.stats[v.Index]
	s.stamp |= 1
	if s.sums != nil {
		s.sums.base = base.Num()
		base = s.sums.clamped(v)
	}
	a.setTotal(s, &a.env.Stats[v.Index], base)
}

// setTotal alone writes a total. Setting the same one again, as games do each
// frame, keeps what rolls have memoised from it.
func (a *Actor) setTotal(s *stat, cell *ir.Value, total ir.Value) {
	if !cell.Identical(total) {
		a.epoch++
		*cell, s.stamp = total, a.epoch<<1|s.stamp&1
	}
}

// apply puts changes in force so many times or, if that is negative, takes them out.
func (a *Actor) apply(changes []ir.Change, rank, times int) {
	if times == 0 {
		return
	}
	for i := range changes {
		change := &changes[i]
		s := &a.stats[change.Stat.Index]
		if s.sums == nil {
			s.sums = &sums{base: a.env.Stats[change.Stat.Index].Num()}
		}
		s.sums.apply(change.Multiply, change.Amount.At(rank), times)
		a.setTotal(s, &a.env.Stats[change.Stat.Index], s.sums.clamped(change.Stat))
	}
}

func (s *sums) total() num.Num {
	switch {
	case s.factors == nil:
		return s.base.Add(s.added)
	case s.factors.zeros > 0:
		return num.Zero
	}
	return s.base.Add(s.added).Mul(s.factors.product)
}

func (s *sums) clamped(v *ir.Var) ir.Value { return ir.OfNum(v.Domain.Clamp(s.total())) }

func (s *sums) apply(multiply bool, amount num.Num, times int) {
	if !multiply {
		s.added = s.added.Add(amount.Mul(num.Int(int64(times))))
		return
	}
	if s.factors == nil {
		s.factors = &factors{product: num.One}
	}
	s.factors.apply(amount, times)
}

func (f *factors) apply(amount num.Num, times int) {
	if amount.Sign() == 0 {
		f.zeros += times
		return
	}
	if times < 0 {
		amount, times = amount.Inv(), -times
	}
	power := num.One
	for range times {
		power = power.Mul(amount)
	}
	f.product = f.product.Mul(power)
}

// maxWeight bounds the digits that changes can put into an actor's sums. The
// actor adds up a weight for each, and not the sums' true size, because taking
// a factor away can make a product longer, and that must never fail.
const maxWeight = 2 * num.MaxBits

func weigh(changes []ir.Change, rank int) (weight int) {
	const everyday = 32 // bits of an addend, below which sums hardly grow
	for i := range changes {
		amount := changes[i].Amount.At(rank)
		if bits := amount.Bits(); bits > 1 && changes[i].Multiply || bits > everyday && !amount.IsInt() {
			weight += bits
		}
	}
	return weight
}

func tooHeavy(at diag.Span) error {
	return diag.Limitf(at, "this would make a stat's total need more than %d bits", num.MaxBits).
		Hintf("Totals are exact, so each *= makes one longer. Allow fewer stacks and copies, or use +=.")
}
