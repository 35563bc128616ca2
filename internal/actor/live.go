package actor

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// A live amount reads stats or ranks, so its stat's total must follow them.
// Changes only mark such totals as stale, and a call brings them up to date at
// the moments when they can be seen, in topological order.

// liveAmount is a pack's amount that is evaluated as the game goes.
type liveAmount struct {
	*ir.Change
	roll    *Roll
	order   int // among the pack's amounts
	source  *ir.Source
	trigger *ir.Trigger // nil for the source's own
}

func (p *Pack) prepareAmounts() {
	p.amounts, p.isLive = make(map[*ir.Change]*liveAmount), len(p.prog.LiveStats) > 0
	add := func(changes []ir.Change, s *ir.Source, t *ir.Trigger) {
		for i := range changes {
			if change := &changes[i]; change.Live != nil {
				p.amounts[change] = &liveAmount{change, p.newRoll(change.Live, nil, rankParameter), len(p.amounts), s, t}
			}
		}
	}
	for _, s := range p.prog.Sources {
		add(s.Changes, s, nil)
		for _, t := range s.Triggers {
			add(t.Changes, s, t)
		}
	}
}

// term is a live amount at one rank, in force so many times. It stays, at 0
// times, so that a buff that comes back finds its frame.
type term struct {
	*liveAmount
	rank, times int
	value       num.Num // when its stat was last worked out
	frame       *frame
}

// liveStat is the live amounts of one stat, in the pack's order.
type liveStat struct {
	terms []term
	stale bool   // its base, its other changes or its terms have changed
	epoch uint64 // the actor's, when it was last worked out
}

func (s *liveStat) find(amount *liveAmount, rank int) (int, bool) {
	return slices.BinarySearchFunc(s.terms, amount, func(t term, amount *liveAmount) int {
		return cmp.Or(t.order-amount.order, t.rank-rank)
	})
}

func (s *liveStat) clone() *liveStat {
	twin := &liveStat{terms: slices.Clone(s.terms), epoch: s.epoch}
	for i := range twin.terms {
		twin.terms[i].frame = nil
	}
	return twin
}

// applyLive puts a live amount in force so many more times.
func (s *sums) applyLive(amount *liveAmount, rank, times int) {
	if s.live == nil {
		s.live = new(liveStat)
	}
	i, found := s.live.find(amount, rank)
	if !found {
		s.live.terms = slices.Insert(s.live.terms, i, term{liveAmount: amount, rank: rank})
	}
	s.live.terms[i].times += times
}

// amountOf returns the present amount of a change that is in force.
func (a *Actor) amountOf(change *ir.Change, rank int) num.Num {
	if change.Live == nil {
		return change.Amount.At(rank)
	}
	live := a.stats[change.Stat.Index].sums.live
	i, _ := live.find(a.pack.amounts[change], rank)
	return live.terms[i].value
}

// updateTotals works out the totals whose live amounts may have changed.
func (a *Actor) updateTotals() error {
	for _, v := range a.pack.prog.LiveStats {
		s := &a.stats[v.Index]
		if s.sums == nil || s.sums.live == nil || !a.isStale(s.sums.live) {
			continue
		}
		total, err := a.liveTotal(s.sums)
		if err != nil {
			return err
		}
		a.setTotal(s, &a.env.Stats[v.Index], ir.OfNum(v.Domain.Clamp(total)))
		s.sums.live.stale, s.sums.live.epoch = false, a.epoch
	}
	return nil
}

func (a *Actor) isStale(s *liveStat) bool {
	for i := 0; !s.stale && s.epoch != a.epoch && i < len(s.terms); i++ {
		if t := &s.terms[i]; t.times > 0 {
			s.stale = slices.ContainsFunc(t.Live.Body.Stats, func(read int32) bool { return a.stats[read].changedAfter(s.epoch) })
		}
	}
	return s.stale
}

func (a *Actor) liveTotal(s *sums) (num.Num, error) {
	sum, product := s.base.Add(s.added), s.product()
	for i := range s.live.terms {
		t := &s.live.terms[i]
		if t.times == 0 {
			continue
		}
		err := a.evaluateTerm(t)
		switch {
		case err != nil:
		case t.Multiply && int64(t.value.Bits()-1)*int64(t.times) > num.MaxBits:
			err = tooHeavy(t.Span)
		case t.Multiply:
			product = product.Mul(power(t.value, t.times))
		default:
			sum = sum.Add(t.value.Mul(num.Int(int64(t.times))))
		}
		if err == nil && max(sum.Bits(), product.Bits()) > maxWeight {
			err = tooHeavy(t.Span)
		}
		if err != nil {
			a.extras().failed = t
			return num.Zero, err
		}
	}
	return sum.Mul(product), nil
}

func (a *Actor) evaluateTerm(t *term) error {
	if t.frame == nil {
		t.frame = a.newFrame(t.roll)
	}
	a.refresh(t.frame)
	args := []ir.Value{ir.OfInt(int64(t.rank))}
	v, ok := t.roll.runIn(t.frame, 0, args)
	var err error
	if !ok { // results that are forced are for rolls, and a total must not use them up
		w := takeWorkspace()
		defer w.release()
		w.machine.Env = &a.env
		v, err = w.machine.Run(t.Live, args...)
	}
	t.value = v.Num()
	return err
}
