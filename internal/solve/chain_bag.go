package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// withFullBag returns a memory in which one evaluation of n has the odds of its
// long run, or nil. There is one if all that matters is a bag that n draws from
// at most once: by exchangeability, each place in a shuffle has the odds of the first.
func (s *Solver) withFullBag(n *ir.Node, env *eval.Env) *eval.Env {
	cells := flow.CellsThatMatter(n)
	if len(cells) != 1 || int(cells[0]) < len(env.State) || (drawCounts{int(cells[0]), map[*ir.Rule]int{}}).most(n) > 1 {
		return nil
	}
	full := *env
	full.Bags = slices.Clone(env.Bags)
	full.Bags[int(cells[0])-len(env.State)] = eval.Bag{}
	return &full
}

// drawCounts counts the draws from the bag in a cell.
type drawCounts struct {
	cell  int
	rules map[*ir.Rule]int
}

// most returns 0 or 1 if n can make no more draws than that, and otherwise 2.
func (d drawCounts) most(n *ir.Node) int {
	const several = 2
	switch {
	case !n.Reads.Has(d.cell):
		return 0
	case n.Op == ir.Draw:
		return 1
	case n.Op == ir.Call && n.Rule.Recursive:
		return several
	}
	sure, branch := 0, 0
	for i, arg := range n.Args {
		switch draws := d.most(arg); {
		case n.Role(i) == ir.Once:
			sure += draws
		case n.Role(i) == ir.Branch:
			branch = max(branch, draws)
		case draws > 0:
			return several
		}
	}
	if n.Op == ir.Call {
		if _, known := d.rules[n.Rule]; !known {
			d.rules[n.Rule] = d.most(n.Rule.Body)
		}
		sure += d.rules[n.Rule]
	}
	return min(several, sure+branch)
}
