package lint

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study/explore"
)

// idleDims returns the dimensions of a trial's grid that can neither make the
// rule fail nor lead it to another branch, beyond what the trials of the rules
// that it calls have seen. They matter only to its odds.
func (l *linter) idleDims(t *trial) (idle []int) {
	steering := l.steering(t.rule.Body)
	for dim, d := range t.grid.Dims {
		if d.Var != nil && d.Var.Keyword != "parameter" && !steering.Has(d.Var.Index) {
			idle = append(idle, dim)
		}
	}
	return idle
}

// steering is a backward slice from a node's branches and failures, given that
// its value goes to no other. It returns the stats in it.
func (l *linter) steering(n *ir.Node) (stats ir.Indexes) {
	passive := n.Args
	switch {
	case n.Op == ir.Stat, n.Op == ir.Call && l.isSettled(n.Rule):
		return nil
	case n.Results() != nil:
		passive = n.Results()
	case n.Op == ir.Convert && n.Type.Kind == ir.Text:
	case !n.Op.Pure() || n.Op.CanFail():
		return n.Stats
	}
	for _, arg := range n.Args[:len(n.Args)-len(passive)] {
		stats = ir.Union(stats, arg.Stats)
	}
	for _, arg := range passive {
		stats = ir.Union(stats, l.steering(arg))
	}
	return stats
}

// isSettled reports whether a rule has been seen to work in every way that a caller can roll it.
func (l *linter) isSettled(rule *ir.Rule) bool {
	if rule.Recursive || len(rule.Params)+len(rule.Body.Reads)+len(rule.Body.Sets) > 0 {
		return false
	}
	t := l.trials[rule.Index]
	return t.solved && !t.grid.Swept && !t.blind && t.limit == nil && t.failures == nil
}

// movesAny reports whether a point leaves the default of any of some dimensions.
func movesAny(g *explore.Grid, p explore.Point, dims []int) bool {
	return slices.ContainsFunc(dims, func(dim int) bool { return p[dim] != g.Dims[dim].Default })
}
