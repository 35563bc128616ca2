package explore

import (
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// Tilts is how a rule's odds follow each dimension of a grid. It shows which points need not be tried.
type Tilts []flow.Tilt

// TiltsOf returns those of a rule.
func TiltsOf(rule *ir.Rule, g *Grid) Tilts {
	all := make(Tilts, len(g.Dims))
	for dim, d := range g.Dims {
		all[dim] = flow.Arbitrary
		if v := d.Var; v != nil && v.Keyword == "stat" && v.Type.Kind == ir.Number {
			all[dim] = flow.TiltOf(rule, v)
		}
	}
	return all
}

// EndsSuffice reports whether each way that a roll can go at a point, it can also go at an end of some dimension.
func (all Tilts) EndsSuffice(g *Grid, p Point) bool {
	for dim, tilt := range all {
		if tilt <= flow.OneDraw && g.Inside(p, dim) {
			return true
		}
	}
	return false
}
