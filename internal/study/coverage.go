package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
)

// Coverage is how much of what a pack allows lies behind a claim. The zero
// Coverage is complete: every setting was tried, or is like one that was.
type Coverage struct {
	Sampled []Sample // the variables that allow values unlike those tried
	// LeftOut is set if some combinations of the values were not solved.
	LeftOut bool
}

// Sample is the values at which a variable was tried.
type Sample struct {
	Var    *ir.Var
	Values []ir.Value // in order
}

// NewSample sorts a copy of the values, and drops repeats.
func NewSample(v *ir.Var, values []ir.Value) Sample {
	return Sample{v, slices.CompactFunc(slices.SortedFunc(slices.Values(values), ir.Compare), ir.Value.Equal)}
}

// Complete reports whether "never" or "always" may be said.
func (c Coverage) Complete() bool { return len(c.Sampled) == 0 && !c.LeftOut }

// And returns the coverage of a claim that rests on two searches.
func (c Coverage) And(other Coverage) Coverage {
	both := Coverage{slices.Clone(c.Sampled), c.LeftOut || other.LeftOut}
	for _, s := range other.Sampled {
		if i := slices.IndexFunc(both.Sampled, func(t Sample) bool { return t.Var == s.Var }); i >= 0 {
			both.Sampled[i] = NewSample(s.Var, slices.Concat(both.Sampled[i].Values, s.Values))
		} else {
			both.Sampled = append(both.Sampled, s)
		}
	}
	return both
}

// String qualifies a claim: "at the values tried: 14 values of luck from -1 to
// 200". It is empty if the coverage is complete.
func (c Coverage) String() string {
	const mostNamed = 4
	var parts []string
	for _, s := range c.Sampled[:min(len(c.Sampled), mostNamed)] {
		parts = append(parts, s.String())
	}
	if len(c.Sampled) > mostNamed {
		parts = append(parts, fmt.Sprintf("some values of %d more", len(c.Sampled)-mostNamed))
	}
	if c.LeftOut {
		parts = append(parts, "not every combination")
	}
	if parts == nil {
		return ""
	}
	return "at the values tried: " + strings.Join(parts, "; ")
}

// Qualify ends a claim with what it rests on, unless that is complete.
func (c Coverage) Qualify(claim string) string {
	if c.Complete() {
		return claim
	}
	return claim + ", " + c.String()
}

func (s Sample) String() string {
	count := len(s.Values)
	switch {
	case count == 1:
		return s.Var.Name + " = " + s.Values[0].Brief()
	case count == 0 || s.Var.Type.Kind != ir.Number:
		return fmt.Sprintf("%d values of %s", count, s.Var.Name)
	}
	return fmt.Sprintf("%d values of %s from %s to %s", count, s.Var.Name, s.Values[0].Brief(), s.Values[count-1].Brief())
}
