package survey

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

const (
	mostSolved = 128      // values along one sweep
	mostHeld   = 16 << 20 // bytes of their odds; past it, only the values of the table are solved
	mostCases  = 12
	manyRules  = 100 // past which a page is sparing with the points of its curves
	// longRunWork is small, since a long run only adds to a table that is there already.
	longRunWork = 100_000_000
)

// Sweep is a rule's figures at the values of one variable.
type Sweep struct {
	Along *ir.Var  // nil if there is just one column
	Given study.At // all else that the rule reads
	// Cases is a parameter that has measures for each of its values, or nil.
	Cases  *ir.Var
	Values []ir.Value // in order
	Shown  []int      // the values that a table should have
	Unit   num.Num    // one point of a luck stat, or 0
	// Ceiling, if there is one, is a value of luck past which no more was found to count, within the Coverage.
	Ceiling  ir.Value
	Coverage study.Coverage
	Measures []Measure
	Lead     int // the measure that says most
	// Summary is set if it has only the main figures, of any kind, of results that cannot be listed.
	Summary bool

	byItem bool // they are of a chest's drop table
}

// sampler solves a sweep's rule at each of its cases. Past a limit it solves no more.
type sampler struct {
	study.Sweep[study.Series]
	held  int64 // the bytes of the answers
	limit error // that was reached
}

func (s *Study) sweep(rule *ir.Rule, along *ir.Var, found finding) *Sweep {
	w := &Sweep{Along: along, byItem: found.byItem, Values: make([]ir.Value, 1)}
	s.hold(w, rule, found.given)
	m, done := s.solver(w, rule, found.memory)
	defer done()
	shown := w.Values
	if along != nil {
		shown = w.choose(m, rounded(along, s.axis(along)), found.between, len(s.Rules) > manyRules)
		shown = s.checkAbove(w, rule, m, shown)
	}
	if !m.solves(shown...) && m.limit != nil && !found.memory {
		if estimated := s.estimate(rule, along, found.given); estimated != nil {
			return estimated
		}
	}
	for _, value := range shown {
		w.Shown = append(w.Shown, slices.IndexFunc(w.Values, value.Equal))
		if _, err := m.At(value); err != nil {
			s.fail(rule, err)
		}
	}
	s.measure(w, rule, m, found.memory)
	return w
}

// solver returns a sampler of a rule's results, or of those and the memory it leaves.
func (s *Study) solver(w *Sweep, rule *ir.Rule, memory bool) (_ *sampler, done func()) {
	probe := s.Probe()
	probe.ByItem = w.byItem
	return s.sampler(w, func(setup study.At) (*dist.Dist, error) {
		switch {
		case probe.Exhausted():
			return nil, diag.Limitf(rule.Span, "%s takes too much work to solve at every value", rule.Name).Hintf("Raise --max-work.")
		case memory:
			return probe.Outcomes(s.ctx, rule, setup, rule.Body.Sets)
		}
		return probe.Results(s.ctx, rule, setup)
	}), probe.Close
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
			w.Given = with(w.Given, v, v.Default)
		}
	}
}

func (s *Study) sampler(w *Sweep, solve func(study.At) (*dist.Dist, error)) *sampler {
	m, cases := &sampler{}, s.cases(w)
	m.Solve = func(value ir.Value) (odds study.Series, failure error) {
		odds = make(study.Series, len(cases))
		for i := 0; i < len(cases) && m.limit == nil; i++ {
			setup := with(slices.Concat(w.Given, cases[i]), w.Along, value)
			d, err := solve(setup)
			if err == nil {
				odds[i], m.held = d, m.held+d.Bytes()
			} else if diag.IsLimit(err) {
				m.limit = setup.Shown().Blame(err)
			} else {
				failure = setup.Shown().Blame(err)
			}
		}
		return odds, cmp.Or(m.limit, failure)
	}
	return m
}

// cases returns the options of a sweep's Cases, or one empty setup if it has none.
func (s *Study) cases(w *Sweep) []study.At {
	if w.Cases == nil {
		return []study.At{nil}
	}
	return s.Dim(w.Cases).Options
}

// solves reports whether every case has odds at each of some values. It tries them all.
func (m *sampler) solves(values ...ir.Value) bool {
	failed := false
	for _, value := range values {
		_, err := m.At(value)
		failed = failed || err != nil
	}
	return !failed
}

func (m *sampler) same(a, b ir.Value) bool {
	x, xErr := m.At(a)
	y, yErr := m.At(b)
	return xErr == nil && yErr == nil && slices.EqualFunc(x, y, (*dist.Dist).Equal)
}

// alwaysMoves reports whether there are odds at each of some values, and no two neighbours have the same.
func (m *sampler) alwaysMoves(values []ir.Value) bool {
	for i := 1; i < len(values); i++ {
		if !m.solves(values[i-1], values[i]) || m.same(values[i-1], values[i]) {
			return false
		}
	}
	return true
}

// hasRoom reports whether the odds at so many values can be held.
func (m *sampler) hasRoom(values int) bool {
	return m.limit == nil && m.held/int64(len(m.Points))*int64(values) < mostHeld
}

// KeepLead frees all the other measures.
func (w *Sweep) KeepLead() {
	if len(w.Measures) > 0 {
		w.Measures, w.Lead = []Measure{w.Measures[w.Lead]}, 0
	}
}

// Gain returns what one point more than the ith value adds to a measure, if that is known.
func (w *Sweep) Gain(m Measure, i int) (num.Num, bool) {
	next := slices.IndexFunc(w.Values, ir.OfNum(w.Values[i].Num().Add(w.Unit)).Equal)
	if next <= i || m.Figures[i].Kind() != ir.Number || m.Figures[next].Kind() != ir.Number {
		return num.Zero, false
	}
	return m.Figures[next].Num().Sub(m.Figures[i].Num()), true
}

// Slope returns what a point adds to a measure, if that is the same all along the table.
func (w *Sweep) Slope(m Measure) (num.Num, bool) {
	gain, known := w.Gain(m, 0)
	return gain, known && w.Straight(m)
}

// Spread returns how far apart a measure's figures are in the table.
func (w *Sweep) Spread(m Measure) num.Num {
	var figures []num.Num
	for _, i := range w.Shown {
		figures = append(figures, m.Figures[i].Num())
	}
	return slices.MaxFunc(figures, num.Num.Cmp).Sub(slices.MinFunc(figures, num.Num.Cmp))
}

// Straight reports whether a measure's figures lie on a line, all along the table.
func (w *Sweep) Straight(m Measure) bool {
	last := w.Shown[len(w.Shown)-1]
	run := func(i int) num.Num { return w.Values[i].Num().Sub(w.Values[0].Num()) }
	rise := func(i int) num.Num { return m.Figures[i].Num().Sub(m.Figures[0].Num()) }
	for i := range last + 1 {
		if m.Figures[i].Kind() != ir.Number || !rise(i).Mul(run(last)).Equal(rise(last).Mul(run(i))) {
			return false
		}
	}
	return true
}
