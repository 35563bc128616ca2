package actor

import (
	"cmp"
	"container/heap"
	"time"

	"github.com/luck-engine/luck/internal/diag"
)

// endless is the time left on what has no timer.
const endless time.Duration = -1

// timer is one stack of a buff, the wait of an after trigger, or a cooldown.
type timer struct {
	due    uint64
	place  int32 // in the heap; -1 if it is endless
	isWait bool
	buff   *buff
	next   *timer // among the buff's stacks, or the spare timers
}

// clock keeps an actor's timers in a priority queue, so that a step of time costs
// nothing for those that are not due.
type clock struct {
	now    uint64 // nanoseconds from an origin that moves when this grows large
	next   uint64 // no timer is due before this
	timers timerHeap
	spare  *timer
}

// horizon keeps now low enough for any duration to be added to it.
const horizon = 1 << 62

func (c *clock) start(b *buff, lasts time.Duration) *timer { return c.add(timer{buff: b}, lasts) }

func (c *clock) startWait(b *buff, wait time.Duration) *timer {
	return c.add(timer{buff: b, isWait: true}, wait)
}

func (c *clock) add(fresh timer, lasts time.Duration) *timer {
	t := c.spare
	if t == nil {
		t = new(timer)
	}
	c.spare, *t = t.next, fresh
	t.place = -1
	if lasts != endless {
		t.due = c.now + uint64(lasts)
		heap.Push(&c.timers, t)
		c.next = min(c.next, t.due)
	}
	return t
}

func (c *clock) stop(t *timer) {
	if t.place >= 0 {
		heap.Remove(&c.timers, int(t.place))
	}
	t.next, c.spare = c.spare, t
}

func (c *clock) left(t *timer) time.Duration {
	if t.place < 0 {
		return endless
	}
	return time.Duration(t.due - c.now)
}

// pass moves on by a time in which nothing is due.
func (c *clock) pass(d time.Duration) {
	c.now += uint64(d)
	if c.now >= horizon {
		for _, t := range c.timers {
			t.due -= c.now
		}
		c.now = 0
	}
	c.next = horizon
	if len(c.timers) > 0 {
		c.next = min(c.next, c.timers[0].due)
	}
}

// rewind gives every timer back some time that has passed.
func (c *clock) rewind(d time.Duration) {
	for _, t := range c.timers {
		t.due += uint64(d)
	}
	c.pass(0)
}

// Due returns the time until the next timer, if any is running.
func (a *Actor) Due() (time.Duration, bool) {
	if len(a.clock.timers) == 0 {
		return 0, false
	}
	return a.clock.left(a.clock.timers[0]), true
}

// Advance lets time pass.
func (a *Actor) Advance(d time.Duration) error {
	if d < 0 {
		return diag.Errorf(diag.Span{}, "time cannot go back, but this step is %v", d).Hintf("To return to an earlier moment, keep a Clone from then.")
	}
	if later := a.clock.now + uint64(d); later < a.clock.next {
		a.clock.now = later
		return nil
	}
	a.beginCall()
	if err := a.settle(d); err != nil {
		a.rollBack()
		return err
	}
	a.tell()
	return nil
}

// settle lets time pass, meeting each timer at its own moment. It works totals
// out once all that happens at a moment has, so only a live amount can fail it.
func (a *Actor) settle(d time.Duration) error {
	for {
		wait, running := a.Due()
		if a.pack.isLive && (!running || wait > 0) {
			if err := a.updateTotals(); err != nil {
				return err
			}
		}
		if !running || wait > d {
			break
		}
		a.clock.pass(wait)
		d -= wait
		if j := a.journal(); j != nil {
			j.elapsed += wait
		}
		a.expire(a.clock.timers[0])
	}
	a.clock.pass(d)
	return nil
}

func (a *Actor) expire(t *timer) {
	b := t.buff
	trigger, rank := b.trigger, b.holding.rank()
	a.remember(b)
	if !t.isWait {
		a.endStack(t)
		a.restack(b, -1)
		return
	}
	a.disarm(b)
	if trigger.Wait == nil { // a cooldown
		return
	}
	lasts := endless
	if trigger.For != nil {
		lasts = trigger.Lasts.At(rank)
	}
	if lasts != 0 {
		a.restack(b, 1-b.stacks)
		a.startStack(b, lasts)
	}
}

// timerHeap orders timers of one moment by the pack, not by their history, so
// that a restored actor meets them as the original would.
type timerHeap []*timer

func (h timerHeap) Len() int { return len(h) }

func (h timerHeap) Less(i, j int) bool {
	s, t := h[i], h[j]
	switch {
	case s.due != t.due:
		return s.due < t.due
	case s.isWait != t.isWait:
		return t.isWait
	}
	x, y := s.buff, t.buff
	return cmp.Or(int(x.holding.source-y.holding.source), x.trigger.Index-y.trigger.Index, x.holding.copy()-y.holding.copy()) < 0
}

func (h timerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = int32(i), int32(j)
}

func (h *timerHeap) Push(x any) {
	t := x.(*timer)
	t.place, *h = int32(len(*h)), append(*h, t)
}

func (h *timerHeap) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
