package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// flow is the cells that a node may read as it found them, and those that it is sure to set.
type flow struct{ found, set ir.Indexes }

// Overwrites reports whether a rule reads state, but only after setting it, so
// that every option of its last axis gives the same odds.
func (x *Pack) Overwrites(rule *ir.Rule) bool {
	return len(rule.Body.Reads) > 0 && len(x.flowOf(rule.Body).found) == 0
}

func (x *Pack) flowOf(n *ir.Node) (f flow) {
	if len(n.Sets) == 0 || !(n.Op == ir.Block || n.Op == ir.Let || n.Op == ir.Set || n.Op == ir.Call && !n.Rule.Recursive) {
		return flow{found: n.Reads}
	}
	then := func(next flow) {
		found := slices.DeleteFunc(slices.Clone(next.found), func(cell int32) bool { return f.set.Has(int(cell)) })
		f = flow{ir.Union(f.found, found), ir.Union(f.set, next.set)}
	}
	for _, arg := range n.Args {
		then(x.flowOf(arg))
	}
	switch n.Op {
	case ir.Set:
		then(flow{set: ir.Indexes{int32(n.Var.Cell())}})
	case ir.Call:
		then(x.flows.get(n.Rule, func() flow { return x.flowOf(n.Rule.Body) }))
	}
	return f
}
