package actor

import (
	"time"

	"github.com/luck-engine/luck/internal/ir"
)

// buff is the memory of one trigger on one copy of a source. The functions here
// keep its stacks and timers, and leave stats to their callers.
type buff struct {
	trigger *ir.Trigger
	holding *holding
	count   uint64 // events since the source was gained
	stacks  int
	newest  *timer // in a circular list, so the next is the oldest
	wait    *timer // while an after trigger is armed, or an on trigger cools down
}

func (b *buff) oldest() *timer { return b.newest.next }

// timers yields the stacks, oldest first.
func (b *buff) timers(yield func(*timer) bool) {
	for t, i := b.newest, 0; i < b.stacks && yield(t.next); i++ {
		t = t.next
	}
}

func (b *buff) limitAt(rank int) int {
	if rank == 0 {
		return 0
	}
	return b.trigger.Stacks.At(rank)
}

// startStack adds a stack, which at the limit replaces the oldest.
func (a *Actor) startStack(b *buff, lasts time.Duration) {
	if b.stacks == b.limitAt(b.holding.rank()) {
		a.unlink(b.oldest())
	}
	a.link(b, lasts)
	a.announce(b, true)
}

func (a *Actor) endStack(t *timer) {
	b := t.buff
	a.unlink(t)
	a.announce(b, false)
}

func (a *Actor) link(b *buff, lasts time.Duration) {
	t := a.clock.start(b, lasts)
	t.next = t
	if b.newest != nil {
		t.next, b.newest.next = b.newest.next, t
	}
	b.newest = t
	b.stacks++
}

// unlink is quickest for the oldest, which is nearly always the one to end.
func (a *Actor) unlink(t *timer) {
	b := t.buff
	before := b.newest
	for before.next != t {
		before = before.next
	}
	before.next = t.next
	b.stacks--
	if b.stacks == 0 {
		b.newest = nil
	} else if b.newest == t {
		b.newest = before
	}
	a.clock.stop(t)
}

func (a *Actor) arm(b *buff, wait time.Duration) {
	a.disarm(b)
	b.wait = a.clock.startWait(b, wait)
}

func (a *Actor) disarm(b *buff) {
	if b.wait != nil {
		a.clock.stop(b.wait)
		b.wait = nil
	}
}

// buffState is a buff apart from its actor, for clones and saves.
type buffState struct {
	count  uint64
	wait   time.Duration   // endless if it is not armed
	stacks []time.Duration // oldest first
}

// buffState appends the stacks to some memory, with their times as they were a while ago.
func (a *Actor) buffState(b *buff, stacks []time.Duration, ago time.Duration) buffState {
	leftThen := func(t *timer) time.Duration {
		if t == nil || t.place < 0 {
			return endless
		}
		return a.clock.left(t) + ago
	}
	for t := range b.timers {
		stacks = append(stacks, leftThen(t))
	}
	return buffState{count: b.count, wait: leftThen(b.wait), stacks: stacks}
}

// setBuff fills a buff that has no stacks.
func (a *Actor) setBuff(b *buff, state buffState) {
	b.count = state.count
	a.disarm(b)
	if state.wait != endless {
		a.arm(b, state.wait)
	}
	for _, left := range state.stacks {
		a.link(b, left)
	}
}
