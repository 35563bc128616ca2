package actor

import (
	"slices"
	"time"
)

// journal is an undo log of buffs. A live amount can fail after timers have run
// out and stacks have started, so an actor of a pack that has one keeps each
// buff as it was before the call that first changes it.
type journal struct {
	entries []journalEntry
	seen    map[*buff]bool
	lefts   []time.Duration // the memory of the entries' stacks
	elapsed time.Duration   // in this call
	news    int             // that was waiting before it
}

type journalEntry struct {
	buff *buff
	was  buffState // with times left from the start of the call
}

// beginCall starts a call that rollBack can undo.
func (a *Actor) beginCall() {
	if a.pack.isLive {
		a.clearJournal()
	}
}

func (a *Actor) clearJournal() {
	more := a.extras()
	if more.journal == nil {
		more.journal = &journal{seen: make(map[*buff]bool)}
	}
	j := more.journal
	for _, e := range j.entries {
		delete(j.seen, e.buff)
	}
	j.entries, j.lefts, j.elapsed, j.news = j.entries[:0], j.lefts[:0], 0, len(more.news)
}

// journal returns nil for an actor that keeps none.
func (a *Actor) journal() *journal {
	if a.more == nil {
		return nil
	}
	return a.more.journal
}

// remember comes before any change to a buff.
func (a *Actor) remember(b *buff) {
	if a.pack.isLive {
		a.addToJournal(b)
	}
}

func (a *Actor) addToJournal(b *buff) {
	j := a.journal()
	if j == nil || j.seen[b] {
		return
	}
	j.seen[b] = true
	j.lefts = slices.Grow(j.lefts, b.stacks)
	was := a.buffState(b, j.lefts[len(j.lefts):], j.elapsed)
	j.entries, j.lefts = append(j.entries, journalEntry{b, was}), j.lefts[:len(j.lefts)+b.stacks]
}

// rollBack undoes what the call has done to time and buffs. The caller has
// undone the rest, so the totals are again ones that have been worked out before.
func (a *Actor) rollBack() {
	j := a.journal()
	if j == nil {
		return
	}
	for _, e := range j.entries {
		a.dropStacks(e.buff)
		a.disarm(e.buff)
	}
	a.clock.rewind(j.elapsed)
	for _, e := range j.entries {
		a.setBuff(e.buff, e.was)
		a.restack(e.buff, e.buff.stacks)
	}
	a.more.news = a.more.news[:j.news]
	_ = a.updateTotals()
}
