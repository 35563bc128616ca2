package solve

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// pools numbers the distributions of items. The pool view of a list is how
// many of its items are rolled from each, as a list: number, count, number,
// count, … in the order of the numbers. That is certain for most lists, however
// they are put together, and is all that is needed to find their best items.
type pools struct {
	all  []dist.Run // each of one roll, or of a whole hand
	byID map[poolKey]int
}

type poolKey struct {
	table *ir.Table
	id    string
	hand  int
}

// pooled returns the pool view of one item, which may have been dropped.
func (s *Solver) pooled(items dist.Result) dist.Result {
	first, _ := items.At(0)
	if first.Kind() == ir.Never {
		if items.Dist == nil {
			return dist.Result{Value: emptyList, Tag: items.Tag}
		}
		kept, given := s.calc.Split(items.Dist)
		return s.calc.Bind(kept.With(items.Tag), func(kept ir.Value, mem memory) dist.Result {
			if kept.Bool() {
				return s.pooled(given.With(mem))
			}
			return dist.Result{Value: emptyList, Tag: mem}
		})
	}
	return dist.Result{Value: s.poolOf(dist.Run{Dist: s.calc.Reduce(s.calc.Values(items)), Count: 1}), Tag: items.Tag}
}

// poolOf returns the pool view of one roll or one hand.
func (s *Solver) poolOf(run dist.Run) ir.Value {
	table, _ := run.Dist.Value(0).Row()
	key := poolKey{table: table, id: string(run.Dist.AppendID(nil))}
	if run.Hand {
		key.hand = run.Count
	}
	s.budget.Spend(2 * run.Dist.Bytes())
	number, known := s.pools.byID[key]
	if !known {
		if s.pools.byID == nil {
			s.pools.byID = map[poolKey]int{}
		}
		number = len(s.pools.all)
		s.pools.all, s.pools.byID[key] = append(s.pools.all, run), number
	}
	return ir.OfList([]ir.Value{ir.OfInt(int64(number)), ir.OfInt(1)})
}

// runs returns what the pool view of a list stands for.
func (s *Solver) runs(list *node, counts ir.Value) (runs []dist.Run) {
	items := int64(0)
	for pair := range slices.Chunk(counts.Items(), 2) {
		run, times := s.pools.all[intOf(pair[0])], intOf(pair[1])
		items += dist.Times(run.Count, times)
		if run.Hand {
			runs = append(runs, slices.Repeat([]dist.Run{run}, times)...)
		} else {
			runs = append(runs, dist.Run{Dist: run.Dist, Count: times})
		}
	}
	must(eval.CheckLength(list.Span, ir.OfInt(items).Num()))
	return runs
}

func (s *Solver) poolView(list *node, frame []ir.Value, mem memory) dist.Result {
	return s.solve(list, frame, mem, &view{kind: pool, empty: emptyList, at: list})
}

func intOf(v ir.Value) int {
	n, _, _ := v.Small()
	return int(n)
}

func mergePools(xs, ys []ir.Value) ir.Value {
	merged := make([]ir.Value, 0, len(xs)+len(ys))
	for len(xs) > 0 && len(ys) > 0 {
		switch cmp.Compare(intOf(xs[0]), intOf(ys[0])) {
		case -1:
			merged, xs = append(merged, xs[:2]...), xs[2:]
		case 1:
			merged, ys = append(merged, ys[:2]...), ys[2:]
		default:
			count := min(intOf(xs[1])+intOf(ys[1]), ir.MaxItems+1)
			merged, xs, ys = append(merged, xs[0], ir.OfInt(int64(count))), xs[2:], ys[2:]
		}
	}
	return ir.OfList(append(append(merged, xs...), ys...))
}

// highest solves a Highest or a Lowest.
func (s *Solver) highest(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(count ir.Value, mem memory) dist.Result {
		k, err := eval.AtMost(n.Args[0], count.Num(), ir.MaxItems+1)
		if k > 0 && !v.is(nothing) {
			return s.sorted(n, k, frame, mem, v)
		}
		r := s.solve(n.args[1], frame, mem, effects)
		abort(err)
		return s.calc.Bind(r, func(_ ir.Value, mem memory) dist.Result {
			return s.project(v, dist.Result{Value: emptyList, Tag: mem})
		})
	})
}

// sorted solves a view of the first k items of a Sort, Highest or Lowest.
func (s *Solver) sorted(n *node, k int, frame []ir.Value, mem memory, v *view) dist.Result {
	list, highest := n.args[len(n.args)-1], n.Op == ir.Highest
	if v.is(extreme) && v.highest == highest {
		return s.solve(list, frame, mem, v)
	}
	var r dist.Result
	merging := func() {
		r = s.project(v, s.solve(list, frame, mem, &view{kind: topK, highest: highest, k: k, empty: emptyList, at: n}))
	}
	if len(list.Sets) > 0 || v.kind != summed && v.kind != chosen && !v.is(extreme) {
		merging()
		return r
	}
	// Such a list is made of its items one by one, so it has as many pool views as outcomes.
	if s.speculates() && recurses(list.Node) && s.speculate(10_000_000, merging) == nil {
		return r
	}
	if (list.Op == ir.Highest || list.Op == ir.Lowest) && list.Op != n.Op && n.Op != ir.Sort && v.kind != chosen {
		return s.solve(list, frame, mem, &view{kind: chosen, k: k, parts: []*view{v}, at: n})
	}
	return s.calc.Bind(s.poolView(list, frame, mem), func(counts ir.Value, mem memory) dist.Result {
		p := sortedPool{s, dist.Pool{Runs: s.runs(list, counts), Highest: highest}, n, mem}
		k := min(k, p.Len())
		if v.kind == chosen {
			return p.chosen(k, v.within(k))
		}
		return p.first(k, v)
	})
}

// recurses reports whether a list is joined from calls of recursive rules.
func recurses(n *ir.Node) bool {
	return n.Op == ir.Call && n.Rule.Recursive && n.Type.Kind == ir.List ||
		(n.Op == ir.JoinList || n.Op == ir.Flatten || n.Op == ir.Repeat) && slices.ContainsFunc(n.Args, recurses)
}

// sortedPool is independent rolls, best first.
type sortedPool struct {
	*Solver
	dist.Pool
	at  *node
	mem memory
}

// first solves a view, that needs no order, of the first k rolls.
func (p sortedPool) first(k int, v *view) dist.Result {
	switch {
	case p.hasHand():
		return p.ranked(upTo(k), v)
	case k == p.Len():
		return p.all(v)
	case !slices.ContainsFunc(p.Runs, func(run dist.Run) bool { return run.Dist.Len() > 1 }):
	case v.is(extreme) && v.highest != p.Highest:
		return p.calc.Nth(p.Pool, k).With(p.mem)
	case v.kind == summed:
		// A score that is uncertain has no Value, so it is on no grid.
		score := func(face ir.Value) ir.Value { return p.single(v, dist.Result{Value: face, Tag: p.mem}).Value }
		if d := p.calc.SumOfBest(p.Pool, k, score); d != nil {
			return d.With(p.mem)
		}
	}
	return p.project(v, p.lists(k))
}

func (p sortedPool) hasHand() bool {
	return slices.ContainsFunc(p.Runs, func(run dist.Run) bool { return run.Hand })
}

func (p sortedPool) all(v *view) dist.Result {
	f := p.fold(v, p.mem)
	for _, run := range p.Runs {
		f.add(p.single(v, run.Dist.With(p.mem)), run.Count)
	}
	return f.result()
}

// lists returns the distribution of the list of the first k rolls.
func (p sortedPool) lists(k int) dist.Result {
	return p.all(&view{kind: topK, highest: p.Highest, k: k, empty: emptyList, at: p.at})
}

// chosen solves a view of some of the first k rolls, from whichever end of the pool is nearer.
func (p sortedPool) chosen(k int, v *view) dist.Result {
	ranks := make([]int, len(v.positions))
	for i, position := range v.positions {
		var ok bool
		if ranks[i], ok = indexIn(position, k); !ok {
			p.apply(&ir.Node{Op: ir.Index, Span: v.at.Span}, ir.OfList(make([]ir.Value, k)), position) // fails
		}
	}
	if len(ranks) == 0 {
		return p.projectChosen(v, p.mem, nil)
	}
	if v.parts == nil && !p.hasHand() {
		return p.calc.Nth(p.Pool, ranks[0]+1).With(p.mem)
	}
	slices.Sort(ranks)
	reach, rank := ranks[len(ranks)-1]+1, func(position ir.Value) int { return intOf(position) - 1 }
	distinct := slices.Compact(slices.Clone(ranks))
	nearest := min(reach, p.Len()-ranks[0])
	if p.hasHand() || len(distinct) < nearest && !p.fewLists(nearest) {
		if v.parts != nil && !v.parts[0].ordered() {
			return p.ranked(ranks, v.parts[0])
		}
		return p.calc.Bind(p.ranked(distinct, viewOfList(p.at)), func(list ir.Value, mem memory) dist.Result {
			return p.projectChosen(v, mem, func(position ir.Value) ir.Value { return list.Items()[slices.Index(distinct, rank(position))] })
		})
	}
	if nearest < reach {
		size := p.Len()
		p.Highest, reach, rank = !p.Highest, nearest, func(position ir.Value) int { return size - intOf(position) }
	}
	if len(ranks) == reach && len(distinct) == reach && !v.parts[0].ordered() {
		return p.first(reach, v.parts[0])
	}
	return p.calc.Bind(p.lists(reach), func(list ir.Value, mem memory) dist.Result {
		return p.projectChosen(v, mem, func(position ir.Value) ir.Value { return list.Items()[rank(position)] })
	})
}

// fewLists reports whether the first k rolls can be listed in less time than it takes to deal them all.
func (p sortedPool) fewLists(k int) bool {
	faces := 0
	for _, run := range p.Runs {
		faces = max(faces, run.Dist.Len())
	}
	return dist.Multisets(faces, k) < dist.Times(positions(p.Pool), int64(p.Len()), int64(faces))/2
}
