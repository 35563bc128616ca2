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
	all  []*dist.Dist
	byID map[poolKey]int
}

type poolKey struct {
	table *ir.Table
	id    string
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
	d := s.calc.Reduce(s.calc.Values(items))
	table, _ := first.Row()
	key := poolKey{table, string(d.AppendID(nil))}
	s.budget.Spend(2 * d.Bytes())
	number, known := s.pools.byID[key]
	if !known {
		if s.pools.byID == nil {
			s.pools.byID = map[poolKey]int{}
		}
		number = len(s.pools.all)
		s.pools.all, s.pools.byID[key] = append(s.pools.all, d), number
	}
	return dist.Result{Value: ir.OfList([]ir.Value{ir.OfInt(int64(number)), ir.OfInt(1)}), Tag: items.Tag}
}

func whole(v ir.Value) int {
	n, _, _ := v.Small()
	return int(n)
}

func mergePools(xs, ys []ir.Value) ir.Value {
	merged := make([]ir.Value, 0, len(xs)+len(ys))
	for len(xs) > 0 && len(ys) > 0 {
		switch cmp.Compare(whole(xs[0]), whole(ys[0])) {
		case -1:
			merged, xs = append(merged, xs[:2]...), xs[2:]
		case 1:
			merged, ys = append(merged, ys[:2]...), ys[2:]
		default:
			count := min(whole(xs[1])+whole(ys[1]), ir.MaxItems+1)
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
			return s.look(v, dist.Result{Value: emptyList, Tag: mem})
		})
	})
}

// sorted solves a view of the first k items of a Sort, Highest or Lowest.
func (s *Solver) sorted(n *node, k int, frame []ir.Value, mem memory, v *view) dist.Result {
	list := n.args[len(n.args)-1]
	kept := &view{kind: best, highest: n.Op == ir.Highest, k: k, empty: emptyList, at: n}
	if v.is(extreme) && v.highest == kept.highest {
		return s.solve(list, frame, mem, v)
	}
	if len(list.Sets) > 0 || v.kind != total && !v.is(extreme) && !v.is(itemAt) {
		return s.look(v, s.solve(list, frame, mem, kept))
	}
	return s.calc.Bind(s.solve(list, frame, mem, &view{kind: pool, empty: emptyList, at: n}), func(counts ir.Value, mem memory) dist.Result {
		p := dist.Pool{Highest: kept.highest}
		for run := range slices.Chunk(counts.Items(), 2) {
			p.Runs = append(p.Runs, dist.Run{Dist: s.pools.all[whole(run[0])], Count: whole(run[1])})
		}
		size := must(eval.CheckLength(list.Span, ir.OfInt(int64(p.Len())).Num()))
		if size <= k && !v.ordered() {
			return s.foldPool(p, mem, v)
		}
		if d := s.byFaces(p, min(k, size), v); d != nil {
			return d.With(mem)
		}
		return s.look(v, s.foldPool(p, mem, kept))
	})
}

func (s *Solver) foldPool(p dist.Pool, mem memory, v *view) dist.Result {
	f := s.fold(v, mem)
	for _, run := range p.Runs {
		f.add(s.single(v, run.Dist.With(mem)), run.Count)
	}
	return f.result()
}

// byFaces returns a view of a pool's k best without listing them, or nil if it cannot.
func (s *Solver) byFaces(p dist.Pool, k int, v *view) *dist.Dist {
	switch {
	case !slices.ContainsFunc(p.Runs, func(run dist.Run) bool { return run.Dist.Len() > 1 }):
		return nil
	case v.is(total):
		return s.calc.SumOfBest(p, k)
	case v.is(extreme):
		return s.calc.Nth(p, k)
	case v.is(itemAt) && v.k <= k:
		return s.calc.Nth(p, v.k)
	}
	return nil
}
