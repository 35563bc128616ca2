package actor

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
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
	factors *factors  // nil until there is one
	live    *liveStat // likewise; then only updateTotals writes the total
}

type factors struct {
	product num.Num // of those other than 0
	zeros   int
}

func (s sums) clone() *sums {
	if s.factors != nil {
		s.factors = new(*s.factors)
	}
	if s.live != nil {
		s.live = s.live.clone()
	}
	return &s
}

func (a *Actor) ownsVar(v *ir.Var) error {
	switch {
	case v == nil:
		return errNoHandle()
	case v.Per != nil && a.pack.prog.ByName[v.Name] == v:
		return nil
	case v.IsState:
		return owns(a.pack.prog.States, v)
	}
	return owns(a.pack.prog.Stats, v)
}

// quickStat is what SetNumber needs of a stat. Its Var is nil if that must decline.
type quickStat struct {
	*ir.Var
	wholes ir.Wholes // that it allows
}

func (p *Pack) prepareStats() {
	p.settable = make([]quickStat, len(p.prog.Stats))
	for i, v := range p.prog.Stats {
		if v.Type.Kind == ir.Number {
			p.settable[i] = quickStat{v, v.Domain.Wholes()}
		}
	}
	for change := range p.amounts {
		p.settable[change.Stat.Index].Var = nil
		for _, read := range change.Live.Body.Stats {
			if int(read) < len(p.settable) {
				p.settable[read].Var = nil
			}
		}
	}
}

// SetNumber is a quick Set for the commonest case, a stat given a number that
// it allows, with no live amount on it or reading it. Otherwise it returns false, and changes nothing.
func (a *Actor) SetNumber(v *ir.Var, value ir.Value) bool {
	n, d, small := value.Small()
	if !small || v == nil || a.pack == nil || v.Index >= len(a.pack.settable) || a.pack.settable[v.Index].Var != v {
		return false
	}
	if !(d == 1 && a.pack.settable[v.Index].wholes.Has(n) || v.Domain.Allows(value)) {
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

// Set sets a stat's base or a state's value. A state that is per a table takes
// one value for all its rows, or a list with one for each.
func (a *Actor) Set(v *ir.Var, value ir.Value) error {
	if a.SetNumber(v, value) {
		return nil
	}
	if err := a.ownsVar(v); err != nil {
		return err
	}
	if v.Per != nil {
		return a.setRows(v, value)
	}
	value, err := v.Accept(diag.Span{}, value)
	if err != nil {
		return err
	}
	if v.IsState {
		a.env.State[v.Index] = value
		return nil
	}
	was, wasSet := a.Base(v), a.stats[v.Index].isSet()
	a.setBase(v, value)
	if err := a.updateTotals(); err != nil {
		a.setBase(v, was)
		if !wasSet {
			a.stats[v.Index].stamp &^= 1
		}
		_ = a.updateTotals() // as they were before
		return err
	}
	return nil
}

func (a *Actor) setRows(v *ir.Var, value ir.Value) error {
	values := slices.Repeat([]ir.Value{value}, len(v.Rows))
	if value.Kind() == ir.List {
		if err := eval.OneForEachRow(&ir.Node{Var: v}, value); err != nil {
			return err
		}
		copy(values, value.Items())
	}
	for i, row := range v.Rows {
		accepted, err := row.Accept(diag.Span{}, values[i])
		if err != nil {
			return err
		}
		values[i] = accepted
	}
	copy(a.env.State[v.Index:], values)
	return nil
}

// Get returns a stat's total or a state's value, which is a list if it is per a table.
func (a *Actor) Get(v *ir.Var) (ir.Value, error) {
	if err := a.ownsVar(v); err != nil {
		return ir.Value{}, err
	}
	if v.Type.Kind == ir.List || v.Type.Kind == ir.Record {
		a.shareState()
	}
	if v.Per != nil {
		return ir.OfList(slices.Clone(a.env.State[v.Index:][:len(v.Rows)])), nil
	}
	if v.IsState {
		return a.env.State[v.Index], nil
	}
	return a.env.Stats[v.Index], nil
}

// Base returns a stat of its pack as it is before any source.
func (a *Actor) Base(v *ir.Var) ir.Value {
	if s := a.stats[v.Index].sums; s != nil {
		return ir.OfNum(s.base)
	}
	return a.env.Stats[v.Index]
}

func (a *Actor) setBase(v *ir.Var, base ir.Value) {
	s := &a.stats[v.Index]
	s.stamp |= 1
	if s.sums == nil {
		a.setTotal(s, &a.env.Stats[v.Index], base)
		return
	}
	s.sums.base = base.Num()
	a.resum(s, v)
}

// resum follows a change to a stat's sums.
func (a *Actor) resum(s *stat, v *ir.Var) {
	if s.sums.live != nil {
		s.sums.live.stale = true
		return
	}
	a.setTotal(s, &a.env.Stats[v.Index], ir.OfNum(v.Domain.Clamp(s.sums.total())))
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
		if change.Live == nil {
			s.sums.apply(change.Multiply, change.Amount.At(rank), times)
		} else {
			s.sums.applyLive(a.pack.amounts[change], rank, times)
		}
		a.resum(s, change.Stat)
	}
}

// total leaves out live amounts.
func (s *sums) total() num.Num {
	if s.factors == nil {
		return s.base.Add(s.added)
	}
	return s.base.Add(s.added).Mul(s.product())
}

func (s *sums) product() num.Num {
	switch {
	case s.factors == nil:
		return num.One
	case s.factors.zeros > 0:
		return num.Zero
	}
	return s.factors.product
}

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
	f.product = f.product.Mul(power(amount, times))
}

func power(x num.Num, times int) num.Num {
	product := num.One
	for range times {
		product = product.Mul(x)
	}
	return product
}

// maxWeight bounds the digits that changes can put into an actor's sums. The
// actor adds up a weight for each, and not the sums' true size, because taking
// a factor away can make a product longer, and that must never fail.
const maxWeight = 2 * num.MaxBits

func weigh(changes []ir.Change, rank int) (weight int) {
	const everyday = 32 // bits of an addend, below which sums hardly grow
	for i := range changes {
		if changes[i].Live != nil { // it is measured when it is evaluated
			continue
		}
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
