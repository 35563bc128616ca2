package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// empty returns a sweep with no measures, and just the values that this one shows.
func (w *Sweep) empty() *Sweep {
	like := &Sweep{Along: w.Along, Given: w.Given, byItem: w.byItem}
	for _, at := range w.Shown {
		like.Values = append(like.Values, w.Values[at])
	}
	like.show(like.Values)
	return like
}

// EachChoice repeats a sweep's lead for each row of a short table that a stat chooses from, such as the weapon.
func (s *Study) EachChoice(rule *ir.Rule, like *Sweep) *Sweep {
	for _, c := range like.Given {
		if v := c.Var; v != nil && v.Keyword == "stat" && v.Type.Kind == ir.Row && !v.Flag("hidden") && !v.Flag("luck") && len(s.Dim(v).Options) <= mostCases {
			return s.Across(rule, like, v, s.Dim(v).Values())
		}
	}
	return nil
}

// Across repeats a sweep's lead at some values of another variable. It is nil unless that changes it.
func (s *Study) Across(rule *ir.Rule, like *Sweep, v *ir.Var, values []ir.Value) *Sweep {
	if like.Summary || like.memory || like.Cases != nil || like.Measures == nil {
		return nil
	}
	w, lead := like.empty(), like.Measures[like.Lead].Measure
	w.Cases, w.Given = v, slices.DeleteFunc(slices.Clone(w.Given), func(c ir.Setting) bool { return c.Var == v })
	solve, done := s.solver(w, rule)
	defer done()
	for _, value := range values {
		all, err := explore.NewLine(w.Along, explore.With(w.Given, v, value), solve).Series(w.Values...)
		if err != nil {
			return nil
		} else if w.byItem {
			all = explore.ByItem(all)
		}
		w.Measures = append(w.Measures, Measure{all.Like(lead), value})
	}
	if !slices.ContainsFunc(w.Measures, func(m Measure) bool { return !slices.EqualFunc(m.Figures, w.Measures[0].Figures, study.Figure.Equal) }) {
		return nil
	}
	return w
}
