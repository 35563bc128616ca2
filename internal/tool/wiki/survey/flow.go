package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// Inputs returns the stats, states and bags that a node may read.
func (s *Study) Inputs(n *ir.Node) []ir.Decl { return flow.Inputs(s.Program, n) }

func (s *Study) readsLuck(n *ir.Node) bool {
	return slices.ContainsFunc(s.Lucks, func(v *ir.Var) bool { return n.Stats.Has(v.Index) })
}

// Swayed reports whether luck may change a stat by a buff, a state or bag by a
// roll, or a rule by its arguments.
func (s *Study) Swayed(decl ir.Decl) bool {
	return slices.ContainsFunc(s.influences, func(in *flow.Influence) bool { return in.Swayed(decl) })
}

// Reaches reports whether luck has any way to a node but its locals. If not,
// that proves the node the same at every value of luck, whatever came before.
func (s *Study) Reaches(n *ir.Node) bool {
	return slices.ContainsFunc(s.influences, func(in *flow.Influence) bool { return in.Reaches(n) })
}

// Sways reports whether luck has any way to a trigger's condition or duration.
func (s *Study) Sways(t *ir.Trigger) bool {
	return slices.ContainsFunc(s.influences, func(in *flow.Influence) bool { return in.Sways(t) })
}
