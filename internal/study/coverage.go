package study

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Coverage is how much of what a pack allows lies behind a claim. The zero
// Coverage is complete: every setting was tried, or is like one that was.
type Coverage struct {
	Sampled []Sample // the variables that allow values unlike those tried
	// LeftOut is set if some combinations of the values were not solved.
	LeftOut bool
	// ByItem is set if a chest was judged only by its drop table, as its whole results are too many.
	ByItem bool
}

// Sample is the values at which a variable was tried.
type Sample struct {
	Var    *ir.Var
	Values []ir.Value // in order
}

// NewSample sorts a copy of the values, and drops repeats.
func NewSample(v *ir.Var, values []ir.Value) Sample {
	return Sample{v, ir.Distinct(values)}
}

// Complete reports whether "never" or "always" may be said.
func (c Coverage) Complete() bool { return len(c.Sampled) == 0 && !c.LeftOut && !c.ByItem }

// And returns the coverage of a claim that rests on two searches.
func (c Coverage) And(other Coverage) Coverage {
	both := Coverage{slices.Clone(c.Sampled), c.LeftOut || other.LeftOut, c.ByItem || other.ByItem}
	for _, s := range other.Sampled {
		if i := slices.IndexFunc(both.Sampled, func(t Sample) bool { return t.Var == s.Var }); i >= 0 {
			both.Sampled[i] = NewSample(s.Var, slices.Concat(both.Sampled[i].Values, s.Values))
		} else {
			both.Sampled = append(both.Sampled, s)
		}
	}
	return both
}
