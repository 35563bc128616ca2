package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

func viewOfList(at *node) *view { return &view{kind: sequence, empty: emptyList, at: at} }

// viewFor returns what an operator needs of its list.
func viewFor(n *node) *view {
	v := viewOfList(n)
	switch n.Op {
	case ir.Len:
		v.kind, v.empty = length, ir.OfInt(0)
	case ir.Sum, ir.Count:
		v.kind, v.empty = summed, ir.OfInt(0)
	case ir.Any, ir.All, ir.In:
		v.kind, v.highest, v.empty = extreme, n.Op != ir.All, ir.OfBool(n.Op == ir.All)
	case ir.Min, ir.Max:
		v.kind, v.highest, v.empty = extreme, n.Op == ir.Max, ir.Value{}
	case ir.Last:
		v.kind = lastItem
	case ir.First:
		v.kind = prefix
	case ir.MinBy, ir.MaxBy:
		v.kind, v.highest, v.k = topKByKey, n.Op == ir.MaxBy, 1
	case ir.SortBy, ir.HighestBy, ir.LowestBy:
		v.kind, v.highest, v.k = topKByKey, n.Op == ir.HighestBy, ir.MaxItems+1
	}
	return v
}

// summary solves an operator that reads a list, by passing a view down to it.
func (s *Solver) summary(n *node, frame []ir.Value, mem memory) dist.Result {
	v := viewFor(n)
	r := s.solve(n.args[0], frame, mem, v)
	for i := 0; v.empty.Kind() == ir.Never && i < r.Len(); i++ {
		if value, _ := r.At(i); value.Kind() == ir.Never {
			s.apply(n.Node, emptyList) // fails
		}
	}
	return r
}

// tupleOf returns the view that a Summaries takes, with some more parts at its end.
func (s *Solver) tupleOf(n *node, frame []ir.Value, mem memory, more ...*view) *view {
	all := &view{kind: tuple, at: n}
	for _, reader := range n.args[1:] {
		v := viewFor(reader)
		switch reader.Op {
		case ir.Min, ir.Max:
			v.kind, v.k, v.empty = topK, 1, emptyList
		case ir.In:
			v = s.withStage(reader, frame, mem, s.solve(reader.args[0], frame, mem, nil).Value, v)
		case ir.Highest, ir.Lowest:
			v.kind, v.k, v.highest = topK, intOf(reader.args[0].Value), reader.Op == ir.Highest
		}
		for list := reader.args[len(reader.args)-1]; list.Op == ir.Map; list = list.args[0] {
			v = s.withStage(list, frame, mem, ir.Value{}, v)
		}
		all.parts = append(all.parts, v)
	}
	all.parts = append(all.parts, more...)
	empty := make([]ir.Value, len(all.parts))
	for i, part := range all.parts {
		empty[i] = part.empty
	}
	all.empty = ir.OfList(empty)
	return all
}

func (s *Solver) index(n *node, frame []ir.Value, mem memory) dist.Result {
	list, position := n.args[0], n.args[1]
	if !s.unoptimised && !list.Fixed() && position.Fixed() && !position.Reads.Meets(list.Sets) {
		positions := []ir.Value{s.solve(position, frame, mem, nil).Value}
		return s.solve(list, frame, mem, &view{kind: chosen, positions: positions, at: n})
	}
	return s.operator(n, frame, mem)
}

func (s *Solver) contains(n *node, frame []ir.Value, mem memory) dist.Result {
	if n.args[1].Fixed() {
		return s.operator(n, frame, mem)
	}
	found := viewFor(n)
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(sought ir.Value, mem memory) dist.Result {
		return s.solve(n.args[1], frame, mem, s.withStage(n, frame, mem, sought, found))
	})
}

// list solves a view of a form that gives a list.
func (s *Solver) list(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	switch {
	case v == nil:
		v = viewOfList(n)
	case v.kind == chosen && n.Op != ir.Sort && n.Op != ir.Highest && n.Op != ir.Lowest:
		return s.project(v, s.solve(n, frame, mem, nil))
	}
	switch n.Op {
	case ir.MakeList, ir.JoinList:
		f := s.fold(v, mem)
		for _, arg := range n.args {
			f.then(func(mem memory) dist.Result {
				if n.Op == ir.JoinList {
					return s.solve(arg, frame, mem, v)
				}
				return s.item(v, arg, frame, mem)
			})
		}
		return f.result()
	case ir.Repeat:
		return s.repeat(n, frame, mem, v)
	case ir.Map:
		return s.comprehend(n, frame, mem, v)
	case ir.Until, ir.While:
		return s.loop(n, frame, mem, v)
	case ir.Flatten:
		return s.solve(n.args[0], frame, mem, &view{kind: joined, empty: v.empty, parts: []*view{v}, at: n})
	case ir.Take, ir.TakeDistinct:
		return s.take(n, frame, mem, v)
	case ir.Dealt:
		return s.dealt(n, frame, mem, v)
	case ir.ItemsAt:
		positions := s.solve(n.args[1], frame, mem, nil).Value.Items()
		return s.solve(n.args[0], frame, mem, &view{kind: chosen, positions: positions, parts: []*view{v}, at: n})
	case ir.Highest, ir.Lowest:
		return s.highest(n, frame, mem, v)
	case ir.Sort:
		if !v.ordered() {
			return s.solve(n.args[0], frame, mem, v)
		}
		return s.sorted(n, ir.MaxItems+1, frame, mem, v)
	case ir.Unique:
		if !v.ordered() {
			return s.unique(n, frame, mem, v)
		}
	case ir.Convert:
		if !s.unoptimised {
			return s.solve(n.args[0], frame, mem, s.withStage(n, frame, mem, ir.Value{}, v))
		}
	}
	return s.project(v, s.value(n, frame, mem))
}

func (s *Solver) repeat(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	x := n.args[1]
	item := s.reused(func(mem memory) dist.Result { return s.item(v, x, frame, mem) })
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(times ir.Value, mem memory) dist.Result {
		return s.several(must(eval.RepeatCount(n.Node, times.Num())), x, mem, v, item)
	})
}

// several merges so many parts in a row, each of which changes no more memory than x does.
func (s *Solver) several(count int, x *node, mem memory, v *view, part func(memory) dist.Result) dist.Result {
	f := s.fold(v, mem)
	if len(x.Sets) == 0 && count > 0 {
		f.add(s.repeatedly(count, func() dist.Result { return part(mem) }), count)
		return f.result()
	}
	if sum, ok := s.walk(count, mem, f.view, part); ok {
		return sum
	}
	f.thenTimes(count, part)
	return f.result()
}

// fusable reports whether a Map can take each item as its list makes it, instead of afterwards.
func fusable(n *ir.Node) bool {
	return !slices.ContainsFunc(n.Args[1:], func(x *ir.Node) bool { return len(x.Sets) > 0 || x.Reads.Meets(n.List().Sets) })
}

func (s *Solver) comprehend(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	list := n.args[0]
	if !s.unoptimised && !list.Fixed() && fusable(n.Node) {
		return s.solve(list, frame, mem, s.withStage(n, frame, mem, ir.Value{}, v))
	}
	return s.calc.Bind(s.solve(list, frame, mem, nil), func(list ir.Value, mem memory) dist.Result {
		f := s.fold(v, mem)
		for _, item := range list.Items() {
			f.then(func(mem memory) dist.Result {
				if v.is(joined) && n.Filter() == nil {
					frame[n.Slot] = item
					return s.item(v, n.args[1], frame, mem)
				}
				return s.single(v, s.mapped(n, item, frame, mem))
			})
		}
		return f.result()
	})
}
