package actor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/ir"
)

// A save names a trigger EVENT/K, by its position among its source's triggers
// on that event. An edit can give that name to another, so this file pairs the
// saved triggers with the pack's, and gives up where it cannot be sure.

// pairing gives each of the pack's triggers what the save remembers of it.
type pairing map[*ir.Trigger]*savedTrigger

func eventOf(key string) string {
	event, _, _ := strings.Cut(key, "/")
	return event
}

func groupBy[K comparable, T any](all []T, key func(T) K) map[K][]T {
	groups := make(map[K][]T)
	for _, x := range all {
		groups[key(x)] = append(groups[key(x)], x)
	}
	return groups
}

func (r *restorer) restoreBuffs(h *holding, saved []*savedTrigger) {
	s := r.sourceOf(h)
	// The save has them by name, where e/10 comes before e/2.
	slices.SortFunc(saved, func(x, y *savedTrigger) int { return cmp.Or(len(x.key)-len(y.key), strings.Compare(x.key, y.key)) })
	now := groupBy(s.Triggers, func(t *ir.Trigger) string { return eventOf(t.Key) })
	pairs := make(pairing)
	for event, old := range groupBy(saved, func(t *savedTrigger) string { return eventOf(t.key) }) {
		if slices.ContainsFunc(old, func(t *savedTrigger) bool { return t.prints == nil }) {
			maps.Copy(pairs, r.pairByPosition(old, now[event]))
		} else {
			maps.Copy(pairs, r.pairByFingerprint(old, now[event]))
		}
	}
	paired := make(map[*savedTrigger]bool)
	for _, t := range s.Triggers {
		if old := pairs[t]; old != nil {
			paired[old] = true
			r.restoreBuff(h.buffOf(t), old)
		}
	}
	for _, old := range saved {
		if !paired[old] {
			r.note("dropped", s.SavedName(), "the trigger that was %s of source %s is gone, or cannot be told from another, so its count, timer and buff are dropped", old.key, s.Name)
		}
	}
	for _, t := range s.Triggers {
		if pairs[t] == nil {
			r.note("new", s.SavedName(), "the trigger %s of source %s starts fresh", t.Key, s.Name)
		}
	}
}

// pairByFingerprint pairs the triggers on one event that are unchanged, and
// then those that alone change the same stats.
func (r *restorer) pairByFingerprint(saved []*savedTrigger, triggers []*ir.Trigger) pairing {
	pairs := make(pairing)
	unclaimed := groupBy(triggers, r.pack.triggerPrint)
	var edited []*savedTrigger
	for _, old := range saved {
		if same := unclaimed[old.prints[0]]; len(same) > 0 {
			pairs[same[0]], unclaimed[old.prints[0]] = old, same[1:]
		} else {
			edited = append(edited, old)
		}
	}
	left := slices.Concat(slices.Collect(maps.Values(unclaimed))...)
	alike := groupBy(left, func(t *ir.Trigger) uint32 { return r.pack.triggerPrint(t).rough })
	for rough, old := range groupBy(edited, func(t *savedTrigger) uint32 { return t.prints[0].rough }) {
		if len(old) == 1 && len(alike[rough]) == 1 {
			pairs[alike[rough][0]] = old[0]
		}
	}
	return pairs
}

// pairByPosition pairs the triggers on one event by all that a save without
// fingerprints tells: how many there were, which were after triggers, and what
// stacks they had.
func (r *restorer) pairByPosition(saved []*savedTrigger, triggers []*ir.Trigger) pairing {
	were := groupBy(saved, func(t *savedTrigger) bool { return t.wait != 0 })
	are := groupBy(triggers, func(t *ir.Trigger) bool { return t.Wait != nil })
	if len(saved) == len(triggers) && len(were[true]) != len(are[true]) { // an on became an after, or the reverse
		return r.pairInOrder(saved, triggers)
	}
	pairs := make(pairing)
	for isAfter, old := range were {
		maps.Copy(pairs, r.pairInOrder(old, are[isAfter]))
	}
	return pairs
}

// pairInOrder pairs nothing if there is any sign that the order has changed.
func (r *restorer) pairInOrder(saved []*savedTrigger, triggers []*ir.Trigger) pairing {
	if len(saved) != len(triggers) {
		return nil
	}
	pairs := make(pairing)
	for i, t := range triggers {
		if len(triggers) > 1 && !r.couldLeave(t, saved[i].buffState) {
			return nil
		}
		pairs[t] = saved[i]
	}
	return pairs
}

// couldLeave reports whether a trigger could have made a buff's timers.
func (r *restorer) couldLeave(t *ir.Trigger, state buffState) bool {
	for _, left := range state.stacks {
		if (left == endless) != (t.For == nil) || t.For != nil && left > r.pack.longestStack(t) {
			return false
		}
	}
	return len(state.stacks) <= slices.Max(t.Stacks) && (t.Wait == nil || state.wait <= slices.Max(t.Wait))
}

// noteOn returns what makes a note about a trigger.
func (r *restorer) noteOn(t *ir.Trigger) func(kind, format string, args ...any) {
	return func(kind, format string, args ...any) {
		r.note(kind, t.Source.SavedName(), "the trigger %s of source %s %s", t.Key, t.Source.Name, fmt.Sprintf(format, args...))
	}
}

func (r *restorer) restoreBuff(b *buff, old *savedTrigger) {
	r.setBuff(b, buffState{count: old.count, wait: r.fitWait(b, old), stacks: r.fitStacks(b, old)})
	if b.trigger.Wait != nil {
		b.count = 0
	}
	r.restack(b, b.stacks)
}

func (r *restorer) fitWait(b *buff, old *savedTrigger) time.Duration {
	t, note := b.trigger, r.noteOn(b.trigger)
	// A wait of 0 marks an on trigger: an after trigger would have fired. One
	// that was cooling down has a fingerprint, which tells its kind.
	wasCoolingDown := t.Wait == nil && old.prints != nil
	switch {
	case t.Wait == nil && old.wait <= 0:
		return endless
	case t.Wait == nil && (t.Cooldown == nil || !wasCoolingDown):
		note("dropped", "no longer waits, so its wait is dropped")
		return endless
	case old.wait == 0:
		note("new", "now waits, and starts waiting afresh")
		return t.Wait.At(b.holding.rank())
	}
	waits := t.Wait
	if wasCoolingDown {
		waits = t.Cooldown
	}
	if old.wait > slices.Max(waits) {
		wait := waits.At(b.holding.rank())
		note("clamped", "had %v to wait, and now has %v", old.wait, wait)
		return wait
	}
	return old.wait
}

func (r *restorer) fitStacks(b *buff, old *savedTrigger) []time.Duration {
	t, rank, note := b.trigger, b.holding.rank(), r.noteOn(b.trigger)
	stacks := old.stacks
	if t.For != nil {
		stacks = r.fitTimers(b, old)
	}
	room := b.limitAt(rank)
	if weight := weigh(t.Changes, rank); weight > 0 && t.Wait == nil {
		room = min(room, (maxWeight-int(r.weight))/weight)
	}
	if len(stacks) > room {
		note("clamped", "had %d stacks, and now keeps the newest %d", len(stacks), room)
		return stacks[len(stacks)-room:]
	}
	return stacks
}

// fitTimers keeps stacks from outlasting their trigger's for.
func (r *restorer) fitTimers(b *buff, old *savedTrigger) []time.Duration {
	t, note := b.trigger, r.noteOn(b.trigger)
	stacks := slices.DeleteFunc(slices.Clone(old.stacks), func(left time.Duration) bool { return left == endless })
	if len(stacks) < len(old.stacks) {
		note("dropped", "now has a duration, so its endless buff is dropped")
	}
	if len(stacks) == 0 {
		return nil
	}
	longest := r.pack.longestStack(t)
	if longest == unbounded && old.prints != nil && old.prints[0] != r.pack.triggerPrint(t) {
		note("dropped", "has been edited, and its duration has no limit to hold its buff to, so that is dropped")
		return nil
	}
	if had := slices.Max(stacks); had > longest {
		if t.Lasts != nil {
			longest = t.Lasts.At(b.holding.rank())
		}
		note("clamped", "had a buff with %v left, which now has %v", had, longest)
		for i, left := range stacks {
			stacks[i] = min(left, longest)
		}
	}
	return slices.DeleteFunc(stacks, func(left time.Duration) bool { return left == 0 })
}
