package actor

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/ir"
)

// The formats, which docs/saves.md describes. Save writes the first that will do.
const (
	firstFormat = 1
	rowsFormat  = 2 // adds the row line
)

// Save writes the actor as text. Each kind of line is sorted by name, so that
// reordering a pack changes no save.
func (a *Actor) Save() []byte {
	prog := a.pack.prog
	var plain []*ir.Var
	var rows []string
	for _, v := range prog.States {
		if v.Of == nil {
			plain = append(plain, v)
			continue
		}
		keyAndValue := ir.OfList([]ir.Value{ir.OfRow(v.Of.Per, v.Index-v.Of.Index), a.env.State[v.Index]})
		rows = append(rows, fmt.Sprintf("row %s %s\n", v.Of.SavedName(), a.pack.spell(keyAndValue)))
	}
	slices.Sort(rows)
	format := firstFormat
	if len(rows) > 0 {
		format = rowsFormat
	}
	out := fmt.Appendf(nil, "luck-save %d\ngame %v\nseed %d\n", format, ir.OfText(prog.Game.Name), a.seed)
	for _, v := range bySavedName(prog.Stats) {
		if a.stats[v.Index].isSet() {
			out = fmt.Appendf(out, "stat %s %s\n", v.SavedName(), a.pack.spell(a.Base(v)))
		}
	}
	for _, v := range bySavedName(plain) {
		out = fmt.Appendf(out, "state %s %s\n", v.SavedName(), a.pack.spell(a.env.State[v.Index]))
	}
	out = append(out, strings.Join(rows, "")...)
	out = a.appendRolls(out)
	for _, bag := range bySavedName(prog.Bags) {
		out = a.pack.appendBag(out, bag, a.env.Bags[bag.Index].Drawn)
	}
	for _, s := range bySavedName(prog.Sources) {
		for h := range a.copiesOf(s) {
			out = a.appendHolding(out, h)
		}
	}
	return fmt.Appendf(out, "end %s\n", checksum(out))
}

// spell writes a value as a save holds it.
func (p *Pack) spell(v ir.Value) string { return v.String() + comment(p.appendRowPrints(nil, v)...) }

func checksum(text []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text)) }

func bySavedName[T ir.Decl](decls []T) []T {
	return slices.SortedFunc(slices.Values(decls), func(x, y T) int {
		return strings.Compare(x.About().SavedName(), y.About().SavedName())
	})
}

func (a *Actor) appendRolls(out []byte) []byte {
	counts := make(map[string]uint64)
	if a.more != nil {
		maps.Copy(counts, a.more.strayRolls)
	}
	for _, s := range a.streams {
		if s.count > 0 {
			counts[a.pack.prog.Streams[s.key-1]] = s.count
		}
	}
	for _, stream := range slices.Sorted(maps.Keys(counts)) {
		out = fmt.Appendf(out, "rolls %v %d\n", ir.OfText(stream), counts[stream])
	}
	return out
}

// appendBag writes the copies drawn. An item that stands twice in the bag's
// list is told apart by order, so its earlier places get a line even for 0.
func (p *Pack) appendBag(out []byte, bag *ir.Bag, drawn []int64) []byte {
	undrawn := make(map[string]int)
	for i, count := range drawn {
		item := p.spell(bag.Items[i])
		if count == 0 {
			undrawn[item]++
			continue
		}
		for ; undrawn[item] > 0; undrawn[item]-- {
			out = fmt.Appendf(out, "bag %s %s 0\n", bag.SavedName(), item)
		}
		out = fmt.Appendf(out, "bag %s %s %d\n", bag.SavedName(), item, count)
	}
	return out
}

func (a *Actor) appendHolding(out []byte, h *holding) []byte {
	name := a.sourceOf(h).SavedName()
	out = fmt.Appendf(out, "source %s %d rank %d\n", name, h.copy(), h.rank())
	inDoubt := a.eventsInDoubt(h)
	byKey := func(x, y *ir.Trigger) int { return strings.Compare(x.Key, y.Key) }
	for _, t := range slices.SortedFunc(slices.Values(a.sourceOf(h).Triggers), byKey) {
		state := a.buffState(&h.buffs()[t.Index], nil, 0)
		if t.Wait == nil && state.wait == endless {
			state.wait = 0
		}
		key := ir.OfText(t.Key).String()
		if inDoubt[t.Event] {
			key += comment(a.pack.triggerPrint(t))
		}
		out = fmt.Appendf(out, "trigger %s %d %s count %d wait %s stacks", name, h.copy(), key, state.count, timeLeft(state.wait))
		for _, left := range state.stacks {
			out = append(append(out, ' '), timeLeft(left)...)
		}
		out = append(out, '\n')
	}
	return out
}

// eventsInDoubt returns the events whose triggers need fingerprints, since
// their lines alone could not show an edit: two of a kind may change places,
// a cooldown looks like the wait of an after, and a timer with no limit fits any for.
func (a *Actor) eventsInDoubt(h *holding) map[*ir.Event]bool {
	type kind struct {
		event   *ir.Event
		isAfter bool
		isTimed bool // of an on trigger, whose stacks show it
	}
	inDoubt, seen := make(map[*ir.Event]bool), make(map[kind]bool)
	for _, b := range h.buffs() {
		t := b.trigger
		k := kind{t.Event, t.Wait != nil, t.Wait == nil && t.For != nil}
		coolingDown := t.Wait == nil && b.wait != nil
		if seen[k] || coolingDown || b.stacks > 0 && t.For != nil && a.pack.longestStack(t) == unbounded {
			inDoubt[t.Event] = true
		}
		seen[k] = true
	}
	return inDoubt
}

func timeLeft(d time.Duration) string {
	if d == endless {
		return "-"
	}
	return strconv.FormatInt(int64(d), 10)
}
