package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/residual"
)

// symbolicList is some copies of each of some items.
type symbolicList struct {
	entries []entry
	length  term
	ordered bool // or else only which items it has is known
	cut     bool // it has only the first of those copies, up to its length
}

type entry struct {
	item   symbol
	copies term
}

var once = residual.True

func (e *executor) listOf(x symbol) *symbolicList {
	if x.list != nil {
		return x.list
	}
	e.need(x.isKnown())
	items := x.value.Items()
	e.Spend(nodeCost * int64(len(items)))
	list := &symbolicList{entries: make([]entry, len(items)), length: e.Whole(len(items)), ordered: true}
	for i, item := range items {
		list.entries[i] = entry{symbol{value: item}, once}
	}
	return list
}

// entriesOf returns those of a list, with no copies beyond its length.
func (e *executor) entriesOf(list *symbolicList) []entry {
	if !list.cut {
		return list.entries
	}
	var entries []entry
	var all, kept term
	for _, en := range list.entries {
		all = e.Sum(all, en.copies)
		before := kept
		kept = e.Min(all, list.length)
		entries = append(entries, entry{en.item, e.Max(e.Minus(kept, before), e.Whole(0))})
	}
	return entries
}

func (e *executor) lengthOf(entries []entry) term {
	copies := make([]term, len(entries))
	for i, en := range entries {
		copies[i] = en.copies
	}
	return e.Sum(copies...)
}

func (list *symbolicList) isPlain() bool {
	return list.ordered && !list.cut && !slices.ContainsFunc(list.entries, func(en entry) bool { return en.copies != once })
}

func (list *symbolicList) hasKnownItems() bool {
	return !slices.ContainsFunc(list.entries, func(en entry) bool { return !en.item.isKnown() })
}

// listTerm returns a list that is ordered as one term.
func (e *executor) listTerm(list *symbolicList, t *ir.Type) term {
	e.need(list.ordered)
	isBool := t.Elem.Kind == ir.Bool
	if list.isPlain() {
		items := make([]term, len(list.entries))
		for i, en := range list.entries {
			items[i] = e.termOf(en.item, t.Elem)
		}
		return e.Apply(e.Define(residual.Function{Bools: slices.Repeat([]bool{isBool}, len(items)), Call: ir.OfList}), items...)
	}
	extend := e.Define(residual.Function{Bools: []bool{false, isBool, false}, Call: func(args []ir.Value) ir.Value {
		copies := max(0, intOf(args[2]))
		e.Spend(itemCost * int64(len(args[0].Items())+copies))
		return ir.OfList(slices.Concat(args[0].Items(), slices.Repeat(args[1:2], copies)))
	}})
	soFar := e.Constant(emptyList)
	for _, en := range e.entriesOf(list) {
		// An item that is not there may be a failure.
		soFar = e.If(e.Positive(en.copies), e.Apply(extend, soFar, e.termOf(en.item, t.Elem), en.copies), soFar)
	}
	return soFar
}

// sortedTerm is listTerm for a list whose order will not be looked at.
func (e *executor) sortedTerm(list *symbolicList, t *ir.Type) term {
	e.need(t.Elem.Kind != ir.Bool)
	var pairs []term
	for _, en := range e.entriesOf(list) {
		pairs = append(pairs, e.termOf(en.item, t.Elem), en.copies)
	}
	return e.Sorted(pairs...)
}

func (e *executor) chooseList(condition term, x, y *symbolicList, elem *ir.Type) *symbolicList {
	list := &symbolicList{length: e.If(condition, x.length, y.length), ordered: x.ordered && y.ordered}
	if x.isPlain() && y.isPlain() && x.length == y.length {
		for i, en := range x.entries {
			list.entries = append(list.entries, entry{e.choose(condition, en.item, y.entries[i].item, elem), once})
		}
		return list
	}
	for _, side := range []*symbolicList{x, y} {
		for _, en := range e.entriesOf(side) {
			list.entries = append(list.entries, entry{en.item, e.Times(condition, en.copies)})
		}
		condition = e.Not(condition)
	}
	return list
}

func (e *executor) comprehend(n *ir.Node) *symbolicList {
	from := e.listOf(e.eval(n.List()))
	list, shared := &symbolicList{length: from.length, ordered: from.ordered}, e.shared
	var rerolls []reroll
	for _, en := range e.entriesOf(from) {
		_, most := e.Range(en.copies)
		if most <= 0 {
			continue
		}
		e.bind(n.Slot, en.item)
		e.shared = shared || most > 1
		if n.Filter() != nil {
			en.copies = e.Times(e.termOf(e.under(en.copies, n.Filter()), ir.BoolType), en.copies)
		}
		switch {
		case en.copies == residual.False:
		case n.Item().Random && e.shared:
			list.entries, rerolls = e.spread(n.Item(), en.copies, list.entries, rerolls)
		default:
			list.entries = append(list.entries, entry{e.under(en.copies, n.Item()), en.copies})
		}
	}
	e.shared = shared
	_, most := e.Range(from.length)
	for _, r := range rerolls {
		list.entries, list.ordered = append(list.entries, e.rollMany(r, most)...), false
	}
	if n.Filter() != nil {
		list.length = e.lengthOf(list.entries)
	}
	return list
}

// repeat is for a Repeat whose count or item depends on what was rolled before.
func (e *executor) repeat(n *ir.Node) *symbolicList {
	count := e.scalar(n.Args[0])
	e.need(e.IsWhole(count))
	_, most := e.Range(count)
	e.need(most <= ir.MaxItems)
	e.failIf(e.Positive(e.Minus(e.Whole(0), count)))
	count = e.Max(count, e.Whole(0))
	shared := e.shared
	e.shared = true
	entries, rerolls := e.spread(n.Item(), count, nil, nil)
	e.shared = shared
	for _, r := range rerolls {
		entries = append(entries, e.rollMany(r, most)...)
	}
	return &symbolicList{entries: entries, length: count, ordered: rerolls == nil}
}

// operateOnList applies an operator that makes or reads a list, if that can keep apart its entries.
func (e *executor) operateOnList(n *ir.Node, args []symbol) (x symbol, ok bool) {
	switch n.Op {
	case ir.MakeList:
		if n.Type.Kind != ir.List || n.Type.Elem.Kind == ir.Never {
			return x, false // a tuple, whose items each have their own type
		}
		list := &symbolicList{length: e.Whole(len(args)), ordered: true}
		for _, arg := range args {
			list.entries = append(list.entries, entry{arg, once})
		}
		return symbol{list: list}, true
	case ir.Range:
		return e.rangeTo(args)
	}
	at := len(args) - 1
	if n.Op == ir.Index {
		at = 0
	}
	if n.Args[at].Type.Kind != ir.List || !args[at].isKnown() && args[at].list == nil {
		return x, false
	}
	list, t := e.listOf(args[at]), n.Args[at].Type
	switch n.Op {
	case ir.JoinList:
		front := e.listOf(args[0])
		return symbol{list: &symbolicList{slices.Concat(e.entriesOf(front), e.entriesOf(list)), e.Sum(front.length, list.length), front.ordered && list.ordered, false}}, true
	case ir.Len:
		return e.of(list.length, n.Type), true
	case ir.Sum, ir.Count:
		return e.of(e.sum(n, list, t.Elem), n.Type), true
	case ir.Any, ir.All, ir.In:
		return e.of(e.search(n, args[0], list, t.Elem), n.Type), true
	case ir.Min, ir.Max:
		return e.extreme(n, list, t), true
	case ir.Sort, ir.Highest, ir.Lowest:
		return e.sort(n, args[0], list, t), true
	case ir.Unique:
		return e.unique(list), true
	case ir.Convert:
		converted, each := *list, &ir.Node{Op: ir.Convert, Type: n.Type.Elem, Span: n.Span, Args: []*ir.Node{{Type: t.Elem}}}
		e.need(list.hasKnownItems())
		converted.entries = nil
		for _, en := range list.entries {
			converted.entries = append(converted.entries, entry{e.operate(each, []symbol{en.item}), en.copies})
		}
		return symbol{list: &converted}, true
	case ir.First:
		e.need(list.ordered)
		return symbol{list: e.front(args[0], list)}, true
	case ir.Last:
		e.need(list.ordered)
		e.failIf(e.Not(e.Positive(list.length)))
		return e.nth(list.entries, list.length, n.Type), true
	case ir.Index:
		position := e.termOf(args[1], ir.NumberType)
		if !e.IsWhole(position) {
			return x, false
		}
		e.need(list.ordered)
		e.failIf(e.Max(e.Not(e.Positive(position)), e.Positive(e.Minus(position, list.length))))
		return e.nth(list.entries, position, n.Type), true
	}
	return x, false
}

// rangeTo makes a range in steps of 1 whose end is not known.
func (e *executor) rangeTo(args []symbol) (x symbol, ok bool) {
	start, end := e.termOf(args[0], ir.NumberType), e.termOf(args[1], ir.NumberType)
	from, fixed := start.Int()
	if !fixed || !e.IsWhole(end) || e.termOf(args[2], ir.NumberType) != once {
		return x, false
	}
	const longest = 1000
	_, most := e.Range(end)
	e.need(most-int64(from) < longest)
	list := &symbolicList{length: e.Max(e.Plus(end, 1-int64(from)), e.Whole(0)), ordered: true}
	for i := int64(from); i <= most; i++ {
		list.entries = append(list.entries, entry{symbol{value: ir.OfInt(i)}, e.Positive(e.Plus(end, 1-i))})
	}
	return symbol{list: list}, true
}

// binary applies an operator to two terms of some type.
func (e *executor) binary(op ir.Op, at *ir.Node, gives, takes *ir.Type) func(x, y term) term {
	n := &ir.Node{Op: op, Type: gives, Span: at.Span, Args: []*ir.Node{{Type: takes}, {Type: takes}}}
	return func(x, y term) term { return e.operateOnTerms(n, x, y) }
}

func (e *executor) sum(n *ir.Node, list *symbolicList, elem *ir.Type) term {
	add, times := e.binary(ir.Add, n, n.Type, n.Type), e.binary(ir.Mul, n, n.Type, n.Type)
	var wholes []term
	var others term
	for _, en := range e.entriesOf(list) {
		if item := e.termOf(en.item, elem); e.IsWhole(item) {
			wholes = append(wholes, e.Times(item, en.copies))
		} else {
			others = e.If(e.Positive(en.copies), add(others, times(item, en.copies)), others)
		}
	}
	return add(others, e.Sum(wholes...))
}

// search is Any, All or In. It counts the items that decide it, so that faces which do alike can share a class.
func (e *executor) search(n *ir.Node, sought symbol, list *symbolicList, elem *ir.Type) term {
	var found []term
	for _, en := range e.entriesOf(list) {
		var decides term
		switch e.Spend(evalCost / 2); {
		case n.Op == ir.Any:
			decides = e.termOf(en.item, elem)
		case n.Op == ir.All:
			decides = e.Not(e.termOf(en.item, elem))
		case sought.isKnown() && en.item.isKnown():
			decides = e.Constant(ir.OfBool(sought.value.Equal(en.item.value)))
		default:
			decides = e.binary(ir.Eq, n, ir.BoolType, elem)(e.termOf(sought, elem), e.termOf(en.item, elem))
		}
		if decides != residual.False {
			found = append(found, e.Times(decides, en.copies))
		}
	}
	decided := e.Positive(e.Sum(found...))
	if n.Op == ir.All {
		return e.Not(decided)
	}
	return decided
}

// grouped returns the entries of a list of known items, with each item once, in order.
func (e *executor) grouped(list *symbolicList, descending bool) (groups []entry) {
	entries := slices.Clone(e.entriesOf(list))
	e.Spend(itemCost * int64(len(entries)))
	slices.SortStableFunc(entries, func(x, y entry) int { return ir.Compare(y.item.value, x.item.value) })
	if !descending {
		slices.Reverse(entries)
	}
	for len(entries) > 0 {
		alike := 1
		for alike < len(entries) && entries[alike].item.value.Equal(entries[0].item.value) {
			alike++
		}
		groups, entries = append(groups, entry{entries[0].item, e.lengthOf(entries[:alike])}), entries[alike:]
	}
	return groups
}

func (e *executor) extreme(n *ir.Node, list *symbolicList, t *ir.Type) symbol {
	e.failIf(e.Not(e.Positive(list.length)))
	if list.hasKnownItems() {
		return e.nth(e.grouped(list, n.Op == ir.Max), once, n.Type)
	}
	entries := e.entriesOf(list)
	items := make([]term, len(entries))
	for i, en := range entries {
		items[i] = e.termOf(en.item, t.Elem)
	}
	if !e.IsWhole(items...) {
		return e.of(e.operateOnTerms(n, e.sortedTerm(list, t)), n.Type)
	}
	best, opposite := e.Max, e.Min
	if n.Op == ir.Min {
		best, opposite = e.Min, e.Max
	}
	if !list.isPlain() { // an item that is not there counts as the worst there can be
		lo, hi := e.Range(opposite(items...))
		worst := opposite(e.Whole(int(lo)), e.Whole(int(hi)))
		for i, en := range entries {
			items[i] = e.If(e.Positive(en.copies), items[i], worst)
		}
	}
	return e.of(best(items...), n.Type)
}

func (e *executor) sort(n *ir.Node, count symbol, list *symbolicList, t *ir.Type) symbol {
	if !list.hasKnownItems() {
		args := []term{e.sortedTerm(list, t)}
		if n.Op != ir.Sort {
			args = []term{e.termOf(count, ir.NumberType), args[0]}
		}
		return e.of(e.operateOnTerms(n, args...), n.Type)
	}
	sorted := &symbolicList{entries: e.grouped(list, n.Op == ir.Highest), length: list.length, ordered: true}
	if n.Op != ir.Sort {
		sorted = e.front(count, sorted)
	}
	return symbol{list: sorted}
}

// front returns up to so many of the first items of a list that is ordered.
func (e *executor) front(count symbol, list *symbolicList) *symbolicList {
	k := e.termOf(count, ir.NumberType)
	e.need(e.IsWhole(k))
	e.failIf(e.Positive(e.Minus(e.Whole(0), k)))
	e.vote(list.entries)
	length := e.Min(e.Max(k, e.Whole(0)), list.length)
	return &symbolicList{list.entries, length, true, list.cut || length != list.length}
}

func (e *executor) unique(list *symbolicList) symbol {
	e.need(list.hasKnownItems())
	entries := e.grouped(list, true)
	for i := range entries {
		entries[i].copies = e.Positive(entries[i].copies)
	}
	return symbol{list: &symbolicList{entries: entries, length: e.lengthOf(entries)}}
}

// nth returns the item at a position, or any if there is none.
func (e *executor) nth(entries []entry, position term, t *ir.Type) symbol {
	e.need(len(entries) > 0)
	e.vote(entries)
	var reached []term
	upTo := e.Minus(once, position)
	for _, en := range entries[:len(entries)-1] {
		upTo = e.Sum(upTo, en.copies)
		reach := e.Positive(upTo)
		if reach == residual.True {
			break
		}
		reached = append(reached, reach)
	}
	x := entries[len(reached)].item
	for i, reach := range slices.Backward(reached) {
		if reach != residual.False {
			x = e.choose(reach, entries[i].item, x, t)
		}
	}
	return x
}
