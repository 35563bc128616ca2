package minecraft

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// item is what a drop table counts as one kind of thing.
type item struct{ id, potion string }

// air is no drop, and no function makes it one.
var air = item{id: "air"}

func (i item) String() string {
	if i.potion == "" {
		return i.id
	}
	return i.id + " (" + i.potion + ")"
}

// itemSet is the items that something may give.
type itemSet map[item]bool

func (set itemSet) sorted() []item { return slices.SortedFunc(maps.Keys(set), compareItems) }

func compareItems(a, b item) int {
	return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.potion, b.potion))
}

// stack is one on its way through functions.
type stack struct {
	*block
	item  expr
	items itemSet // all that item can be
	count amount
}

func (t *translator) newStack(i item) *stack {
	return &stack{t.newBlock(), quote(i.String()), itemSet{i: true}, one}
}

// fixed returns the item, if it can be only one.
func (s *stack) fixed() (only item, ok bool) {
	if len(s.items) == 1 {
		for only = range s.items {
			return only, true
		}
	}
	return only, false
}

// setCount stops at 0, as a stack does.
func (s *stack) setCount(count amount) { s.count = count.atLeast(zero) }

// held returns the count in a form that can be mentioned twice.
func (s *stack) held() amount {
	s.count = s.count.as(s.hold("amount", s.count.expr))
	return s.count
}

// add changes the count by some amount, if a condition holds.
func (s *stack) add(when expr, more amount) { s.setCount(s.count.plus(more.when(when, zero))) }

// change gives the stack a new count, if a condition holds.
func (s *stack) change(when expr, next func(count amount) amount) {
	if when != always && !s.count.short() {
		s.held()
	}
	s.setCount(next(s.count).atLeast(zero).when(when, s.count)) // only one branch is rolled
}

// swap is a change of item.
type swap struct {
	to        func(item) item
	anyCount  bool                 // it happens to a stack of 0 too
	leavesOne bool                 // a stack that it changes has a count of 1
	general   func(item expr) expr // if set, it is the change of every item without a potion
}

func (s *stack) swap(when expr, how swap) {
	sources, results := map[item][]string{}, itemSet{}
	var changed []string
	for _, from := range s.items.sorted() {
		to := from
		if from != air {
			to = how.to(from)
		}
		if results[to] = true; to != from {
			sources[to], changed = append(sources[to], from.String()), append(changed, from.String())
		}
	}
	if changed == nil || !how.anyCount && s.count.high == 0 {
		return
	}
	if !how.anyCount && s.count.low == 0 {
		when = and(when, compare(s.held().expr, ">", zero.expr))
	}
	everyItem := len(changed) == len(s.items)
	if !everyItem || len(results) > 1 {
		s.item = s.hold("before", s.item)
	}
	if how.leavesOne && s.count.expr != one.expr {
		when = s.hold("changes", when)
		if everyItem {
			s.count = one.when(when, s.count)
		} else {
			s.count = one.when(and(when, among(s.item, changed)), s.count)
		}
	}
	s.item = ifElse(when, s.swapped(how, sources, everyItem), s.item)
	if when != always {
		maps.Copy(results, s.items)
	}
	s.items = results
}

// swapped writes the item after a swap, given the items that become each.
func (s *stack) swapped(how swap, sources map[item][]string, everyItem bool) expr {
	hasPotion := slices.ContainsFunc(s.items.sorted(), func(i item) bool { return i.potion != "" })
	if how.general != nil && everyItem && !hasPotion && len(sources) > 1 {
		return how.general(s.item)
	}
	var branches []branch
	for _, to := range slices.SortedFunc(maps.Keys(sources), compareItems) {
		branches = append(branches, branch{among(s.item, sources[to]), quote(to.String())})
	}
	if everyItem {
		branches[len(branches)-1].when = always
	}
	return firstOf(branches, s.item)
}

func (s *stack) finish() loot {
	if only, ok := s.fixed(); ok && only == air {
		return nothing
	}
	if s.items[air] || strings.Contains(s.item.text, "\n") {
		s.item = s.hold("result", s.item)
	}
	record := expr{text: "{ item: " + s.item.text + ", count: " + s.count.text + " }", prec: primary, random: anyRandom(s.item, s.count.expr)}
	if strings.Contains(record.text, "\n") || len(record.text) > width {
		record.text = "{\nitem: " + s.item.text + ",\ncount: " + s.count.text + ",\n}"
	}
	if s.items[air] {
		items := maps.Clone(s.items)
		delete(items, air)
		return loot{expr: s.giving(ifElse(compare(s.item, "==", quote(air.id)), nothing.expr, listOf(record))), items: items}
	}
	return loot{expr: s.giving(record), single: true, items: s.items}
}
