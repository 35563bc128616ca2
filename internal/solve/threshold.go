package solve

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// left solves the first operand of a pair. A count that is compared with a
// number need not tell apart the counts above that, which for a rare drop are nearly all.
func (s *Solver) left(pair *node, frame []ir.Value, mem memory) dist.Result {
	x, bound := pair.args[0], pair.args[1]
	if s.literal || !pair.Op.Compares() || !bound.Fixed() || len(bound.Locals)+len(bound.Reads) > 0 || !givesCount(x.Node) {
		return s.solve(x, frame, mem, nil)
	}
	above, _ := s.solve(bound, frame, mem, nil).Value.Num().Floor().Clamp(num.Zero, num.Int(ir.MaxItems)).Int64()
	return s.solve(x, frame, mem, &view{kind: capped, k: int(above) + 1, at: pair})
}

// givesCount reports whether n gives a Count, perhaps through rules and blocks.
func givesCount(n *ir.Node) bool {
	switch {
	case n.Op == ir.Call && !n.Rule.Recursive:
		return givesCount(n.Rule.Body)
	case n.Op == ir.Block:
		return givesCount(n.Args[len(n.Args)-1])
	}
	return n.Op == ir.Count
}

// countUpTo solves a Count for a capped view.
func (s *Solver) countUpTo(n *node, frame []ir.Value, mem memory, limit *view) dist.Result {
	v := viewFor(n)
	v.k = limit.k
	return s.solve(n.args[0], frame, mem, v)
}
