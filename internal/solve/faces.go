package solve

import (
	"slices"
	"sort"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// fewPools bounds the pool views of a list that are each dealt. A list with
// more is not made of independent rolls, and is better listed.
const fewPools = 200

// worthDealing reports whether each pool view of a list is cheaper to deal than
// to list, given how many cases so many faces and rolls would then make.
func (s *Solver) worthDealing(list *node, pools dist.Result, listed func(faces, rolls int) int64) bool {
	for i := range min(pools.Len(), fewPools) {
		counts, _ := pools.At(i)
		p := dist.Pool{Runs: s.runs(list, counts)}
		faces, _ := s.facesOf(p.Runs, false)
		const dearer = 20 // a case that is listed, than a position
		if cases := listed(len(faces), p.Len()); cases < DefaultCases && positions(p) > dearer*cases {
			return false
		}
	}
	return pools.Len() <= fewPools
}

// positions returns the most ways in which a pool can be partly dealt. It doubles with each unlike die.
func positions(p dist.Pool) int64 {
	ways := int64(1)
	for _, run := range p.Runs {
		ways = dist.Times(ways, int64(run.Count+1))
	}
	return ways
}

// facesOf returns the distinct outcomes of some runs, in order, and the runs
// as heaps with a class for each of those.
func (s *Solver) facesOf(runs []dist.Run, descending bool) (faces []ir.Value, heaps []dist.Heap) {
	for _, run := range runs {
		s.budget.Spend(dist.Times(run.Dist.Len(), 8*itemCost))
		for i := range run.Dist.Len() {
			faces = append(faces, run.Dist.Value(i))
		}
	}
	order := ir.Compare
	if descending {
		order = func(x, y ir.Value) int { return ir.Compare(y, x) }
	}
	slices.SortFunc(faces, order)
	faces = slices.CompactFunc(faces, ir.Value.Equal)
	for _, run := range runs {
		heap := dist.Heap{Run: run, Classes: make([]int, run.Dist.Len())}
		for i := range heap.Classes {
			heap.Classes[i], _ = slices.BinarySearchFunc(faces, run.Dist.Value(i), order)
		}
		heaps = append(heaps, heap)
	}
	return faces, heaps
}

// byFaces solves a view of a list that holds each face of a pool some number
// of times. That follows from how many rolls show it, up to most, and how many come later.
func (s *Solver) byFaces(p dist.Pool, most int, mem memory, v *view, times func(count, later int) int) dist.Result {
	if !v.certain() {
		return s.project(v, s.byFaces(p, most, mem, viewOfList(v.at), times))
	}
	faces, heaps := s.facesOf(p.Runs, p.Highest)
	classes := make([]dist.Class, len(faces))
	for i := range classes {
		classes[i] = dist.Class{First: i, Last: i, Most: most}
	}
	f, parts := s.fold(v, mem), map[[2]int]ir.Value{}
	return s.deal(v, mem, dist.Deal{Heaps: heaps, Classes: classes, Steps: len(faces), Read: func(face int, counts []int, later int) ir.Value {
		n := times(counts[face], later)
		if n == 0 {
			return v.empty
		}
		part, known := parts[[2]int{face, n}]
		if !known {
			part = f.copies(s.single(v, dist.Result{Value: faces[face], Tag: mem}).Value, n)
			parts[[2]int{face, n}] = part
		}
		return part
	}})
}

// deal solves a deal whose parts are summaries for a view.
func (s *Solver) deal(v *view, mem memory, d dist.Deal) dist.Result {
	d.Start, d.Merge = v.empty, func(x, y ir.Value) ir.Value { return s.merge(v, x, y) }
	return s.calc.Deal(d).With(mem)
}

// ranked solves a view of the rolls at some ranks, which are from 0 and in order.
func (p sortedPool) ranked(ranks []int, v *view) dist.Result {
	size := p.Len()
	return p.byFaces(p.Pool, size, p.mem, v, func(count, later int) int {
		return sort.SearchInts(ranks, size-later) - sort.SearchInts(ranks, size-later-count)
	})
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// unique solves a view, that needs no order, of a Unique.
func (s *Solver) unique(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	list := n.args[0]
	if brief := v.kind == length || v.kind == summed || v.kind == extreme || v.kind == tuple; brief && !s.unoptimised && len(list.Sets) == 0 {
		if pools := s.poolView(list, frame, mem); s.worthDealing(list, pools, subsets) {
			return s.calc.Bind(pools, func(counts ir.Value, mem memory) dist.Result {
				return s.byFaces(dist.Pool{Runs: s.runs(list, counts)}, 1, mem, v, func(count, _ int) int { return count })
			})
		}
	}
	return s.project(v, s.solve(list, frame, mem, &view{kind: set, empty: emptyList, at: n}))
}

func subsets(faces, _ int) int64 { return 1 << min(faces, 40) }
