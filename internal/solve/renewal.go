package solve

import (
	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// countByWaits returns the distribution of a Count, Sum or Len that counts the
// successes of a long Repeat with state, from the waits between them, or nil.
func (s *Solver) countByWaits(n *ir.Node, frame []ir.Value, mem memory) *dist.Dist {
	l := lowerer{rewriter: s.planner.newRewriter(len(frame)), at: n}
	run, worth := n.Args[0], valuer(func(item *ir.Node) *ir.Node { return l.worth(n.Op, item) })
	for ; run.Op == ir.Map && fusable(run); run = run.List() {
		worth = l.throughMap(run, worth)
	}
	if !s.speculates() || run.Op != ir.Repeat || len(run.Sets) == 0 || !run.Args[0].Fixed() {
		return nil
	}
	const few = 32
	count := must(eval.RepeatCount(run, must(s.tryEvaluate(run.Args[0], frame, mem)).Num()))
	if count < few {
		return nil
	}
	// An error may lie beyond the last roll, so the usual way is left to find it.
	var c chain.Chain
	var x *explorer
	failure := s.speculate(s.limits.Work/40, func() {
		g := s.planner.graphOf(graphKey{worth(run.Item()), true}, len(frame))
		var err error
		c, x, err = s.explore(n, g, int64(count), frame, s.memories.all[mem], ir.OfInt(0), ir.OfInt(chain.Success))
		abort(err)
	})
	if failure != nil || len(x.values) > 2 {
		return nil
	}
	weights := must(c.Successes(count, s.meter(n)))
	if weights == nil {
		return nil
	}
	counts := make([]ir.Value, len(weights))
	for i := range counts {
		counts[i] = ir.OfInt(int64(i))
	}
	return dist.FromWeights(counts, weights)
}
