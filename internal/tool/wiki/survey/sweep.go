package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

const mostCases = 12

// Sweep is a rule's figures at the values of one variable.
type Sweep struct {
	Along *ir.Var  // nil if there is just one column
	Given study.At // all else that the rule reads
	// Cases is a variable that has measures for each of some values, or nil.
	Cases    *ir.Var
	Unsolved []ir.Value // those of the Cases that have none
	Values   []ir.Value // in order
	Shown    []int      // the values that a table should have
	Unit     num.Num    // one point of a luck stat, if the values are close enough to tell what it adds
	// Ceiling, if there is one, is a value of luck past which no more was found to count, within the Coverage.
	Ceiling  ir.Value
	Coverage study.Coverage
	Measures []Measure
	Lead     int // the measure that says most
	// Summary is set if it has only the main figures, of any kind, of results that cannot be listed.
	Summary bool

	byItem bool // they are of a chest's drop table
	memory bool // they are of what the roll leaves behind
}

// Measure is one row of a table.
type Measure struct {
	study.Measure
	Case ir.Value // of the sweep's Cases
}

func (s *Study) sweep(rule *ir.Rule, along *ir.Var, found finding) *Sweep {
	w := &Sweep{Along: along, byItem: found.byItem, memory: found.memory, Values: make([]ir.Value, 1)}
	s.hold(w, rule, found.given)
	solve, done := s.solver(w, rule)
	defer done()
	var lines []*explore.Line
	for _, option := range s.cases(w) {
		lines = append(lines, explore.NewLine(along, slices.Concat(w.Given, option), solve))
	}
	shown := w.Values
	if along != nil {
		shown = s.columns(w, rule, lines, found.between)
	}
	w.show(shown)
	for i, line := range lines {
		if _, err := line.Series(shown...); err != nil && line.Limit != nil && !w.memory {
			if estimated := s.estimate(rule, along, found.given); estimated != nil {
				return estimated
			}
			s.fail(rule, line.Limit)
		} else if err != nil {
			s.fail(rule, err)
		}
		all, _ := line.Series(w.Values...) // a figure that is missing says so
		d := s.describe(w, rule, all)
		if w.Cases != nil && d.Measures != nil && rule.Body.Type.Kind == ir.Number && !w.memory {
			d.Measures, d.Lead = []study.Measure{all.Like(d.Measures[d.Lead])}, 0
		}
		w.add(d, s.cases(w)[i])
	}
	return w
}

func (w *Sweep) show(values []ir.Value) {
	for _, value := range values {
		w.Shown = append(w.Shown, slices.IndexFunc(w.Values, value.Equal))
	}
}

// add adds the measures of one case. The lead is that of the last whose own changes.
func (w *Sweep) add(d study.Description, option study.At) {
	if d.Measures == nil && option != nil {
		w.Unsolved = append(w.Unsolved, option[0].Value())
	}
	if d.Measures != nil && (w.Measures == nil || Varies(d.Measures[d.Lead])) {
		w.Lead = len(w.Measures) + d.Lead
	}
	for _, m := range d.Measures {
		row := Measure{Measure: m}
		if option != nil {
			row.Case = option[0].Value()
		}
		w.Measures = append(w.Measures, row)
	}
}

// Varies reports whether two figures of a measure differ by more than their intervals allow.
func Varies(m study.Measure) bool {
	known := slices.DeleteFunc(slices.Clone(m.Figures), func(f study.Figure) bool { return f.Kind() == ir.Never })
	if m.Accuracy() == study.Exact {
		return slices.ContainsFunc(known, func(f study.Figure) bool { return !f.Equal(known[0]) })
	}
	return slices.ContainsFunc(known, func(f study.Figure) bool {
		return slices.ContainsFunc(known, func(g study.Figure) bool { return f.Versus(g) != 0 })
	})
}

// Trend returns 1 if a measure's figures rise and never fall, -1 for the reverse, and otherwise 0.
func (m Measure) Trend() (trend int) {
	for i, f := range m.Figures {
		for _, before := range []study.Figure{m.Figures[0], m.Figures[max(0, i-1)]} {
			if step := f.Versus(before); step*trend < 0 {
				return 0
			} else if step != 0 {
				trend = step
			}
		}
	}
	return trend
}

func (s *Study) describe(w *Sweep, rule *ir.Rule, all study.Series) (d study.Description) {
	allFields := w.Along != nil && !w.Along.Flag("luck")
	if !w.memory && w.byItem {
		return describeDrops(all)
	} else if !w.memory {
		if d = describeByField(all, rule.Body.Type); d.Measures != nil {
			return d
		}
		return all.Describe(study.Subject{Unit: rule.Unit}, rule.Body.Type, allFields)
	}
	for at, cell := range rule.Body.Sets {
		if v, ok := s.Cell(int(cell)).(*ir.Var); ok && all.Part(1+at).Varies() {
			left := all.Part(1+at).Describe(study.Subject{Decl: v, Unit: v.Unit}, v.Type, allFields)
			d.Measures, d.Lead = append(d.Measures, left.Measures...), len(d.Measures)+left.Lead
		}
	}
	return d
}

// solver returns what gives a sweep's odds at a setup, within one budget.
func (s *Study) solver(w *Sweep, rule *ir.Rule) (_ func(study.At) (*dist.Dist, error), done func()) {
	probe := s.Probe()
	probe.ByItem = w.byItem
	return func(setup study.At) (*dist.Dist, error) {
		switch {
		case probe.Exhausted():
			return nil, diag.Limitf(rule.Span, "%s takes too much work to solve at every value", rule.Name).Hintf("Raise --max-work.")
		case w.memory:
			return probe.Outcomes(s.ctx, rule, setup, rule.Body.Sets)
		}
		return probe.Results(s.ctx, rule, setup)
	}, probe.Close
}

// hold fixes all that the rule reads but the sweep does not vary.
func (s *Study) hold(w *Sweep, rule *ir.Rule, chosen study.At) {
	inputs := flow.Inputs(s.Program, rule.Body)
	for i, param := range slices.Backward(rule.Params) {
		if rule.Body.Locals.Has(i) {
			inputs = slices.Insert(inputs, 0, ir.Decl(param))
		}
	}
	for _, input := range inputs {
		v, isVar := input.(*ir.Var)
		at := slices.IndexFunc(chosen, func(c ir.Setting) bool { return c.Decl() == input })
		required := isVar && v.Default.Kind() == ir.Never
		switch {
		case isVar && v == w.Along:
		case required && w.Cases == nil && len(s.Dim(v).Options) <= mostCases:
			w.Cases = v
		case at >= 0:
			w.Given = append(w.Given, chosen[at])
		case required:
			w.Given = append(w.Given, s.Dim(v).Options[0]...)
		case isVar:
			w.Given = append(w.Given, ir.SettingOf(v, v.Default))
		}
	}
}

// cases returns the options of a sweep's Cases, or one empty setup if it has none.
func (s *Study) cases(w *Sweep) []study.At {
	if w.Cases == nil {
		return []study.At{nil}
	}
	return s.Dim(w.Cases).Options
}

// Gain returns what one point more than the ith value adds to a measure, if that is known.
func (w *Sweep) Gain(m Measure, i int) (num.Num, bool) {
	if w.Unit.Sign() == 0 {
		return num.Zero, false
	}
	next := slices.IndexFunc(w.Values, ir.OfNum(w.Values[i].Num().Add(w.Unit)).Equal)
	if next <= i || m.Figures[i].Kind() != ir.Number || m.Figures[next].Kind() != ir.Number {
		return num.Zero, false
	}
	return m.Figures[next].Num().Sub(m.Figures[i].Num()), true
}

// Slope returns what a point adds to a measure, if that is the same all along the table.
func (w *Sweep) Slope(m Measure) (num.Num, bool) {
	gain, known := w.Gain(m, 0)
	if !known {
		return gain, false
	}
	for i := range w.Shown[len(w.Shown)-1] + 1 {
		points := w.Values[i].Num().Sub(w.Values[0].Num()).Div(w.Unit)
		if m.Figures[i].Kind() != ir.Number || !m.Figures[i].Num().Sub(m.Figures[0].Num()).Equal(gain.Mul(points)) {
			return gain, false
		}
	}
	return gain, true
}

// Extremes returns the least and the greatest of a measure's figures in the table.
func (w *Sweep) Extremes(m Measure) (least, greatest num.Num) {
	var figures []num.Num
	for _, i := range w.Shown {
		figures = append(figures, m.Figures[i].Num())
	}
	return slices.MinFunc(figures, num.Num.Cmp), slices.MaxFunc(figures, num.Num.Cmp)
}
