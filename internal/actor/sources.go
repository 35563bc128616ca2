package actor

import (
	"iter"
	"time"
	"unsafe"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// holding is one copy of a source. It stays, at rank 0, after it is removed.
// A game may have millions, so it is kept to three words.
type holding struct {
	next             *holding // the copy with the next higher number
	firstBuff        *buff    // nil if the source has no trigger
	source           int32    // its Index
	numbered, ranked int16
}

func (a *Actor) sourceOf(h *holding) *ir.Source { return a.pack.prog.Sources[h.source] }

func (h *holding) copy() int { return int(h.numbered) }
func (h *holding) rank() int { return int(h.ranked) }

// buffs returns a buff for each of the source's triggers.
func (h *holding) buffs() []buff {
	if h.firstBuff == nil {
		return nil
	}
	return unsafe.Slice(h.firstBuff, len(h.firstBuff.trigger.Source.Triggers))
}

// buffOf returns the buff of one of the source's triggers.
func (h *holding) buffOf(t *ir.Trigger) *buff {
	return &unsafe.Slice(h.firstBuff, t.Index+1)[t.Index]
}

// copiesOf yields the copies of a source that are held, in order.
func (a *Actor) copiesOf(s *ir.Source) iter.Seq[*holding] {
	return func(yield func(*holding) bool) {
		if a.held != nil {
			for h := a.held[s.Index]; h != nil && (h.rank() == 0 || yield(h)); h = h.next {
			}
		}
	}
}

// holdings yields what is held, in file order.
func (a *Actor) holdings() iter.Seq[*holding] {
	return func(yield func(*holding) bool) {
		for _, h := range a.held {
			for ; h != nil; h = h.next {
				if h.rank() > 0 && !yield(h) {
					return
				}
			}
		}
	}
}

// hold returns a copy's holding, which is made at rank 0 if there is none.
func (a *Actor) hold(s *ir.Source, copy int) *holding {
	if a.held == nil {
		a.held = make([]*holding, len(a.pack.prog.Sources))
	}
	link := &a.held[s.Index]
	for *link != nil && (*link).copy() < copy {
		link = &(*link).next
	}
	if *link == nil || (*link).copy() > copy {
		h, buffs := &holding{source: int32(s.Index), next: *link, numbered: int16(copy)}, make([]buff, len(s.Triggers))
		for i, t := range s.Triggers {
			buffs[i] = buff{trigger: t, holding: h}
		}
		*link = h
		if len(buffs) > 0 {
			h.firstBuff = &buffs[0]
		}
	}
	return *link
}

func (a *Actor) checkCopy(s *ir.Source, copy int) error {
	if err := owns(a.pack.prog.Sources, s); err != nil {
		return err
	}
	if err := s.CheckCopy(diag.Span{}, copy); err != nil {
		return err
	}
	return nil
}

// Rank returns the rank of a copy, from 1, or 0 if it is not held.
func (a *Actor) Rank(s *ir.Source, copy int) (int, error) {
	if err := a.checkCopy(s, copy); err != nil {
		return 0, err
	}
	for h := range a.copiesOf(s) {
		if h.copy() == copy {
			return h.rank(), nil
		}
	}
	return 0, nil
}

// SetRank gains a copy of a source, changes its rank or, with 0, removes it.
func (a *Actor) SetRank(s *ir.Source, copy, rank int) error {
	if err := a.checkCopy(s, copy); err != nil {
		return err
	}
	if err := s.CheckRank(diag.Span{}, ir.OfInt(int64(rank))); err != nil {
		return err
	}
	h := a.hold(s, copy)
	was := h.rank()
	a.beginCall()
	if err := a.setRank(h, rank); err != nil {
		return err
	}
	if err := a.settle(0); err != nil { // a wait may be 0
		a.moveRank(h, was)
		a.rollBack()
		return err
	}
	a.tell()
	return nil
}

func (a *Actor) setRank(h *holding, rank int) error {
	if rank == h.rank() {
		return nil
	}
	if int(a.weight)-a.weightAt(h, h.rank())+a.weightAt(h, rank) > maxWeight {
		return tooHeavy(a.sourceOf(h).Span)
	}
	a.moveRank(h, rank)
	return nil
}

// moveRank is setRank for a rank that is known to fit.
func (a *Actor) moveRank(h *holding, rank int) {
	a.weight += int32(a.weightAt(h, rank) - a.weightAt(h, h.rank()))
	gained := h.rank() == 0
	a.applyAll(h, -1)
	for i := range h.buffs() {
		b := &h.buffs()[i]
		a.remember(b)
		for b.stacks > b.limitAt(rank) {
			a.endStack(b.oldest())
		}
		if rank == 0 {
			a.disarm(b)
			b.count = 0
		} else if gained && b.trigger.Wait != nil {
			a.arm(b, b.trigger.Wait.At(rank))
		}
	}
	h.ranked = int16(rank)
	a.applyAll(h, 1)
	a.updateRank(a.sourceOf(h))
}

// applyAll puts a holding's changes and its buffs' in force, or takes them out.
func (a *Actor) applyAll(h *holding, sign int) {
	if h.rank() == 0 {
		return
	}
	a.apply(a.sourceOf(h).Changes, h.rank(), sign)
	for i := range h.buffs() {
		a.apply(h.buffs()[i].trigger.Changes, h.rank(), sign*h.buffs()[i].stacks)
	}
}

// weightAt counts an after trigger whether or not it has fired, so that time
// passing can never go over maxWeight.
func (a *Actor) weightAt(h *holding, rank int) int {
	if rank == 0 {
		return 0
	}
	weight := int64(weigh(a.sourceOf(h).Changes, rank))
	for i := range h.buffs() {
		b := &h.buffs()[i]
		stacks := min(b.stacks, b.limitAt(rank))
		if b.trigger.Wait != nil {
			stacks = 1
		}
		weight += int64(stacks) * int64(weigh(b.trigger.Changes, rank))
	}
	return int(min(weight, maxWeight+1))
}

// Held is a copy of a source that an actor holds.
type Held struct {
	Source     *ir.Source
	Copy, Rank int
}

// Sources returns what the actor holds, in file order.
func (a *Actor) Sources() (all []Held) {
	for h := range a.holdings() {
		all = append(all, Held{a.sourceOf(h), h.copy(), h.rank()})
	}
	return all
}

// Buff is a trigger's buff on one copy of a source.
type Buff struct {
	Trigger *ir.Trigger
	Copy    int
	Stacks  int
	Left    time.Duration // until the last stack runs out; 0 if Endless
	Endless bool          // some stack has no timer
}

// Buffs returns the live buffs, in file order.
func (a *Actor) Buffs() (live []Buff) {
	for h := range a.holdings() {
		for i := range h.buffs() {
			if b := &h.buffs()[i]; b.stacks > 0 {
				live = append(live, a.describe(b))
			}
		}
	}
	return live
}

// Cooldowns returns the triggers that are ignoring their events, each with the time Left until it is ready.
func (a *Actor) Cooldowns() (cooling []Buff) {
	for h := range a.holdings() {
		for i := range h.buffs() {
			if b := &h.buffs()[i]; b.wait != nil && b.trigger.Cooldown != nil {
				cooling = append(cooling, Buff{Trigger: b.trigger, Copy: h.copy(), Left: a.clock.left(b.wait)})
			}
		}
	}
	return cooling
}

func (a *Actor) describe(b *buff) Buff {
	d := Buff{Trigger: b.trigger, Copy: b.holding.copy(), Stacks: b.stacks}
	for t := range b.timers {
		left := a.clock.left(t)
		d.Left, d.Endless = max(d.Left, left), d.Endless || left == endless
	}
	if d.Endless {
		d.Left = 0
	}
	return d
}

// Boosted reports whether any buff of a source is live.
func (a *Actor) Boosted(s *ir.Source) bool {
	for h := range a.copiesOf(s) {
		for i := range h.buffs() {
			if h.buffs()[i].stacks > 0 {
				return true
			}
		}
	}
	return false
}
