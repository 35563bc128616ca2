package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// extremes returns the summary of some independent parts for a tuple of highest and
// lowest items, or nil if it is another tuple, or they are better merged in pairs.
func (s *Solver) extremes(v *view, runs ...dist.Run) *dist.Dist {
	const few = 16
	parts, pairs := v.parts, dist.Times(runs[0].Dist.Len(), runs[len(runs)-1].Dist.Len())
	if pairs < few || slices.ContainsFunc(parts, func(part *view) bool { return part.kind != extreme && (part.kind != topK || part.k != 1) }) {
		return nil
	}
	axes, sizes := make([][]ir.Value, len(parts)), make([]int, len(parts))
	for axis, part := range parts {
		for _, run := range runs {
			s.budget.Spend(dist.Times(run.Dist.Len(), 4*itemCost))
			for i := range run.Dist.Len() {
				axes[axis] = append(axes[axis], run.Dist.Value(i).Items()[axis])
			}
		}
		slices.SortFunc(axes[axis], part.compareSummaries)
		axes[axis] = slices.CompactFunc(axes[axis], ir.Value.Equal)
		sizes[axis] = len(axes[axis])
	}
	if dist.Times(sizes...) > min(dist.Times(2, pairs), int64(s.limits.Cases)) {
		return nil
	}
	return s.calc.BestOfEach(runs, sizes, func(summaries ir.Value, axis int) int {
		rank, _ := slices.BinarySearchFunc(axes[axis], summaries.Items()[axis], parts[axis].compareSummaries)
		return rank
	}, func(ranks []int) ir.Value {
		summaries := make([]ir.Value, len(ranks))
		for axis, rank := range ranks {
			summaries[axis] = axes[axis][rank]
		}
		return ir.OfList(summaries)
	})
}

// compareSummaries orders those of an extreme, or of a topK of one, from the worst, which is that of no items.
func (v *view) compareSummaries(x, y ir.Value) int {
	switch xIsEmpty, yIsEmpty := x.Equal(v.empty), y.Equal(v.empty); {
	case xIsEmpty && yIsEmpty:
		return 0
	case xIsEmpty:
		return -1
	case yIsEmpty:
		return 1
	case v.highest:
		return ir.Compare(x, y)
	}
	return ir.Compare(y, x)
}
