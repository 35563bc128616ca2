package solve

import (
	"encoding/binary"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// view is what a reader needs of a list. It is passed down through rules,
// branches and blocks to where the list is made, so that the list itself,
// which has far more outcomes, is never built. This is deforestation.
//
// Each kind but chosen is a monoid: a summary starts empty, and two merge into
// that of the joined lists.
type view struct {
	kind    kind
	highest bool     // extreme, topK: the highest items are wanted, not the lowest
	k       int      // topK and the like: how many. chosen: the last so many, in place of positions. summed: 0, or as for capped
	empty   ir.Value // the summary of no items
	at      *node    // the reader
	// tuple, joined: the views to take. chosen: the view of the list of the items
	// chosen, or none if just the one item is wanted.
	parts     []*view
	positions []ir.Value // chosen
	stages    []stage    // what each item goes through first
}

type kind uint8

const (
	nothing   kind = iota // only errors and the memory left matter; this suits any type
	length                // the number of items
	summed                // their sum, with true as 1
	extreme               // the highest or lowest
	topK                  // the list of the k highest or lowest, best first
	set                   // the sorted list of the distinct items
	pool                  // the distributions that the items are rolled from; see pools
	tuple                 // the list of the summaries of other views
	capped                // not of a list: a count, for which k is as good as any more
	valueOnly             // not of a list: the value, after which the memory is not looked at
	sequence              // the list itself
	lastItem              // the list of its last item, if it has one
	prefix                // the list of its first k
	topKByKey             // like topK, for records of ir.KeyedShape; ties keep their order
	joined                // for a list of lists, the summary of them all joined
	chosen                // some of its items
)

var (
	effects   = &view{kind: nothing}
	final     = &view{kind: valueOnly}
	emptyList = ir.OfList(nil)
)

// stage is a Map, Convert or In that is fused with the making of its list.
// It changes no memory, and reads none that making the list changes.
type stage struct {
	*node
	frame  []ir.Value
	mem    memory
	depth  int
	sought ir.Value // by an In
	id     string
}

// ordered reports whether the order of the items matters.
func (v *view) ordered() bool {
	switch v.kind {
	case sequence, lastItem, prefix, topKByKey, chosen:
		return true
	}
	return slices.ContainsFunc(v.parts, (*view).ordered)
}

// forgets reports whether the summary of a list that has items is that of its last.
func (v *view) forgets() bool {
	filters := slices.ContainsFunc(v.stages, func(st stage) bool { return st.Op == ir.Map && st.Filter() != nil })
	if v.kind == tuple {
		return !filters && !slices.ContainsFunc(v.parts, func(part *view) bool { return !part.forgets() })
	}
	return v.kind == nothing || v.kind == lastItem && !filters
}

// finite reports whether lists of any length, of only so many different items, have only so many summaries.
func (v *view) finite() bool {
	switch v.kind {
	case length, pool, sequence:
		return false
	case summed:
		return v.k > 0
	case topK, prefix, topKByKey:
		return v.k <= ir.MaxItems
	}
	return !slices.ContainsFunc(v.parts, func(part *view) bool { return !part.finite() })
}

// is reports whether the view is of a kind, and takes items as they are.
func (v *view) is(k kind) bool { return v.kind == k && v.stages == nil }

// certain reports whether an item that is certain has a summary that is.
func (v *view) certain() bool {
	return v.kind != chosen && (v.kind != joined || v.parts[0].certain()) && !slices.ContainsFunc(v.stages, func(st stage) bool {
		return st.Op == ir.Map && slices.ContainsFunc(st.Args[1:], func(x *ir.Node) bool { return x.Random })
	})
}

// within returns a chosen view with its positions in a list of that length.
func (v *view) within(length int) *view {
	if v.k == 0 {
		return v
	}
	placed := &view{kind: chosen, parts: v.parts, at: v.at}
	for i := range min(v.k, length) {
		placed.positions = append(placed.positions, ir.OfInt(int64(length-i)))
	}
	return placed
}

// withStage returns the view of a list whose items will go through n.
func (s *Solver) withStage(n *node, frame []ir.Value, mem memory, sought ir.Value, v *view) *view {
	staged := *v
	// The list's own locals and memory are in the key too, which does no harm.
	id := sought.AppendID(s.keyOf(n, frame, mem, nil))
	staged.stages = append([]stage{{n, frame, mem, s.depth, sought, string(id)}}, v.stages...)
	return &staged
}

func (v *view) appendID(id []byte) []byte {
	if v == nil {
		return id
	}
	id = binary.AppendUvarint(append(id, byte(v.kind), byte(v.empty.Kind())), uint64(v.k))
	id = ir.OfBool(v.highest).AppendID(id)
	id = append(ir.OfList(v.positions).AppendID(id), byte(len(v.parts)))
	for _, part := range v.parts {
		id = append(part.appendID(id), 0)
	}
	for _, stage := range v.stages {
		id = append(id, stage.id...)
	}
	return id
}

// project applies a view to whole values.
func (s *Solver) project(v *view, r dist.Result) dist.Result {
	switch {
	case v == nil || v.is(sequence) || v.kind == capped || v == final:
		return r
	case v == effects && !r.Tagged():
		return dist.Result{Tag: r.Tag}
	}
	return s.calc.Bind(r, func(list ir.Value, mem memory) dist.Result {
		switch {
		case v == effects:
			return dist.Result{Tag: mem}
		case v.kind == chosen:
			index := &ir.Node{Op: ir.Index, Span: v.at.Span}
			return s.projectChosen(v.within(len(list.Items())), mem, func(position ir.Value) ir.Value { return s.apply(index, list, position) })
		}
		f := s.fold(v, mem)
		for _, item := range list.Items() {
			f.add(s.single(v, dist.Result{Value: item, Tag: mem}), 1)
		}
		return f.result()
	})
}

// projectChosen applies a chosen view, given the item at each position.
func (s *Solver) projectChosen(v *view, mem memory, at func(position ir.Value) ir.Value) dist.Result {
	if v.parts == nil {
		return dist.Result{Value: at(v.positions[0]), Tag: mem}
	}
	s.budget.Spend(itemCost * int64(len(v.positions)))
	items := make([]ir.Value, len(v.positions))
	for i, position := range v.positions {
		items[i] = at(position)
	}
	return s.project(v.parts[0], dist.Result{Value: ir.OfList(items), Tag: mem})
}

// item returns the summary of a list of just one node's value.
func (s *Solver) item(v *view, n *node, frame []ir.Value, mem memory) dist.Result {
	if v.is(joined) {
		return s.solve(n, frame, mem, v.parts[0])
	}
	if v.is(nothing) || v.is(length) {
		return s.calc.Bind(s.solve(n, frame, mem, effects), func(_ ir.Value, mem memory) dist.Result {
			return dist.Result{Value: v.of(emptyList), Tag: mem}
		})
	}
	return s.single(v, s.solve(n, frame, mem, nil))
}

// single returns the summary of a list of just one item. The zero Value stands
// for an item that a filter has dropped.
func (s *Solver) single(v *view, items dist.Result) dist.Result {
	s.budget.Spend(nodeCost)
	for i := range v.stages {
		items = s.calc.Bind(items, func(item ir.Value, mem memory) dist.Result {
			r := dist.Result{}
			if item.Kind() != ir.Never {
				r = s.applyStage(&v.stages[i], item)
			}
			r.Tag = mem
			return r
		})
	}
	first, _ := items.At(0)
	switch whole := first.Kind() != ir.Never && !items.Tagged(); {
	case v.kind == pool:
		return s.pooled(items)
	case v.kind == joined: // a dropped item has no items of its own
		return s.calc.Bind(items, func(list ir.Value, mem memory) dist.Result {
			return s.project(v.parts[0], dist.Result{Value: ir.OfList(list.Items()), Tag: mem})
		})
	case whole && (v.kind == extreme || v.kind == summed && first.Kind() == ir.Number):
		return items
	}
	return s.calc.Bind(items, func(item ir.Value, mem memory) dist.Result {
		s.budget.Spend(nodeCost)
		if v.kind != tuple {
			return dist.Result{Value: v.of(item), Tag: mem}
		}
		parts := make([]ir.Value, len(v.parts))
		for i, part := range v.parts {
			parts[i] = s.single(part, dist.Result{Value: item, Tag: mem}).Value
		}
		return dist.Result{Value: ir.OfList(parts), Tag: mem}
	})
}

// applyStage returns what a stage makes of an item.
func (s *Solver) applyStage(st *stage, item ir.Value) dist.Result {
	switch st.Op {
	case ir.In:
		s.budget.Spend(evalCost * int64(1+item.Size()))
		return dist.Result{Value: ir.OfBool(item.Equal(st.sought))}
	case ir.Convert:
		return dist.Result{Value: s.apply(st.Node, ir.OfList([]ir.Value{item})).Items()[0]}
	}
	depth := s.depth
	s.depth = st.depth
	r := s.repeatedly(ir.MaxItems, func() dist.Result { return s.mapped(st.node, item, st.frame, st.mem) })
	s.depth = depth
	return r
}

// mapped returns what a Map makes of an item.
func (s *Solver) mapped(n *node, item ir.Value, frame []ir.Value, mem memory) dist.Result {
	frame[n.Slot] = item
	if len(n.args) == 2 {
		return s.solve(n.args[1], frame, mem, nil)
	}
	return s.calc.Bind(s.solve(n.args[2], frame, mem, nil), func(keep ir.Value, mem memory) dist.Result {
		if !keep.Bool() {
			return dist.Result{Tag: mem}
		}
		return s.solve(n.args[1], frame, mem, nil)
	})
}

// of returns the summary of one item that has been through the stages.
func (v *view) of(item ir.Value) ir.Value {
	switch {
	case item.Kind() == ir.Never || v.kind == nothing:
		return v.empty
	case v.kind == length || v.kind == summed && item.Bool():
		return ir.OfInt(1)
	case v.kind == summed:
		return ir.OfNum(item.Num())
	case v.kind == extreme:
		return item
	}
	return ir.OfList([]ir.Value{item})
}

// merge returns the summary of two lists joined, given theirs.
func (s *Solver) merge(v *view, x, y ir.Value) ir.Value {
	switch v.kind {
	case nothing:
		return x
	case joined:
		return s.merge(v.parts[0], x, y)
	case lastItem:
		if len(y.Items()) == 0 {
			return x
		}
		return y
	case length, summed:
		if v.k > 0 {
			return ir.OfInt(int64(min(intOf(x)+intOf(y), v.k)))
		}
		return s.add(v.at, x, y)
	case extreme:
		if x.Kind() == ir.Never || y.Kind() != ir.Never && (ir.Compare(x, y) < 0) == v.highest {
			return y
		}
		return x
	}
	xs, ys := x.Items(), y.Items()
	s.budget.Spend(itemCost + nodeCost*int64(x.Size()+y.Size()))
	switch v.kind {
	case tuple:
		parts := make([]ir.Value, len(v.parts))
		for i, part := range v.parts {
			parts[i] = s.merge(part, xs[i], ys[i])
		}
		return ir.OfList(parts)
	case pool:
		return mergePools(xs, ys)
	case topK:
		return listOf(v, mergeSorted(xs, ys, v.k, v.highest, ir.Compare))
	case topKByKey:
		return listOf(v, mergeSorted(xs, ys, v.k, v.highest, byKeys))
	case prefix:
		return listOf(v, slices.Concat(xs, ys)[:min(v.k, len(xs)+len(ys))])
	case set:
		return listOf(v, slices.CompactFunc(mergeSorted(xs, ys, len(xs)+len(ys), false, ir.Compare), ir.Value.Equal))
	}
	return listOf(v, slices.Concat(xs, ys))
}

func listOf(v *view, items []ir.Value) ir.Value {
	must(eval.CheckLength(v.at.Span, ir.OfInt(int64(len(items))).Num()))
	return must(eval.CheckSize(v.at.Span, ir.OfList(items)))
}

// mergeSorted returns the first items, up to a number, of two sorted lists together. The first wins ties.
func mergeSorted(xs, ys []ir.Value, most int, descending bool, compare func(x, y ir.Value) int) []ir.Value {
	ahead := -1
	if descending {
		ahead = 1
	}
	merged := make([]ir.Value, min(most, len(xs)+len(ys)))
	for i := range merged {
		if len(xs) == 0 || len(ys) > 0 && compare(ys[0], xs[0]) == ahead {
			merged[i], ys = ys[0], ys[1:]
		} else {
			merged[i], xs = xs[0], xs[1:]
		}
	}
	return merged
}
