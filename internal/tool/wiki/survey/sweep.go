package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

const (
	mostSolved = 128      // values along one sweep
	mostHeld   = 16 << 20 // bytes of their odds; past it, only the values of the table are solved
	mostCases  = 12
	// longRunWork is small, since a long run only adds to a table that is there already.
	longRunWork = 100_000_000
)

// Sweep is a rule's figures at the values of one variable.
type Sweep struct {
	Along *ir.Var       // nil if there is just one column
	Given explore.Setup // all else that the rule reads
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
}

// sampler solves a rule at some values, and keeps the answers by their IDs.
type sampler struct {
	solve    func(explore.Setup) (*dist.Dist, error)
	setups   []explore.Setup // one for each case
	answers  map[string][]*dist.Dist
	held     int64 // the bytes of the answers
	failures map[string]finding
	stop     finding // the limit that was reached
}

func (s *Study) sweep(rule *ir.Rule, along *ir.Var, found finding) *Sweep {
	w := &Sweep{Along: along, Values: make([]ir.Value, 1)}
	s.hold(w, rule, found.given)
	m, done := s.solver(w, rule, found.memory)
	defer done()
	shown := w.Values
	if along != nil {
		shown = w.choose(m, rounded(along, s.axis(along)), found.between)
		shown = s.checkAbove(w, rule, m, shown)
	}
	m.sample(along, shown...)
	for _, value := range shown {
		w.Shown = append(w.Shown, slices.IndexFunc(w.Values, value.Equal))
		if failure, failed := m.failures[value.ID()]; failed {
			s.fail(rule, failure.given.At().Blame(failure.err))
		}
	}
	s.measure(w, rule, m, found.memory)
	return w
}

// solver returns a sampler of a rule's results, or of those and the memory it leaves.
func (s *Study) solver(w *Sweep, rule *ir.Rule, memory bool) (_ *sampler, done func()) {
	probe := s.Probe()
	return s.sampler(w, func(setup explore.Setup) (*dist.Dist, error) {
		switch {
		case probe.Tired():
			return nil, diag.Limitf(rule.Span, "%s takes too much work to solve at every value", rule.Name).Hintf("Raise --max-work.")
		case memory:
			return probe.Outcomes(s.ctx, rule, setup, rule.Body.Sets)
		}
		return probe.Results(s.ctx, rule, setup)
	}), probe.Close
}

// hold fixes all that the rule reads but the sweep does not vary.
func (s *Study) hold(w *Sweep, rule *ir.Rule, chosen explore.Setup) {
	inputs := s.Inputs(rule.Body)
	for i, param := range slices.Backward(rule.Params) {
		if rule.Body.Locals.Has(i) {
			inputs = slices.Insert(inputs, 0, ir.Decl(param))
		}
	}
	for _, input := range inputs {
		v, isVar := input.(*ir.Var)
		at := slices.IndexFunc(chosen, func(c explore.Choice) bool { return c.Decl == input })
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

func (s *Study) sampler(w *Sweep, solve func(explore.Setup) (*dist.Dist, error)) *sampler {
	m := &sampler{solve: solve, setups: []explore.Setup{w.Given}, answers: map[string][]*dist.Dist{}, failures: map[string]finding{}}
	if w.Cases != nil {
		m.setups = nil
		for _, option := range s.Dim(w.Cases).Options {
			m.setups = append(m.setups, slices.Concat(w.Given, option))
		}
	}
	return m
}

// sample solves the values that are new. Past a limit it solves no more.
func (m *sampler) sample(along *ir.Var, values ...ir.Value) {
	for _, value := range values {
		if id := value.ID(); m.answers[id] == nil {
			m.answers[id] = make([]*dist.Dist, len(m.setups))
			for i, setup := range m.setups {
				if m.stop.err != nil {
					m.failures[id] = m.stop
					break
				}
				var err error
				setup = with(setup, along, value)
				if m.answers[id][i], err = m.solve(setup); diag.IsLimit(err) {
					m.stop = finding{given: setup, err: err}
				}
				if err != nil {
					m.failures[id] = finding{given: setup, err: err}
				} else {
					m.held += m.answers[id][i].Bytes()
				}
			}
		}
	}
}

func (m *sampler) same(a, b ir.Value) bool {
	return slices.EqualFunc(m.answers[a.ID()], m.answers[b.ID()], func(d, e *dist.Dist) bool {
		return d != nil && e != nil && d.Equal(e)
	})
}

// choose sets the values, and returns those to show: the telling ones of the
// stretch in which anything changes, and the ends.
func (w *Sweep) choose(m *sampler, axis []ir.Value, differing []ir.Value) (shown []ir.Value) {
	v := w.Along
	shown = telling(axis, v.Default)
	if v.Type.Kind != ir.Number {
		for _, value := range differing {
			if !has(shown, value) {
				shown = append(shown, value)
			}
		}
		w.Values = shown
		return shown
	}
	if v.Flag("luck") {
		w.Unit = unit(v, axis)
	}
	// What a table needs comes first, in case the work runs out.
	m.sample(v, slices.Concat(shown, w.nextAfter(shown), differing)...)
	curve := inOrder(evenly(axis, mostSolved), shown)
	light := m.light(len(curve))
	if light {
		m.sample(v, curve...)
	}
	if light = light && m.stop.err == nil; !light {
		curve = shown
	}
	first, last := 0, len(curve)-1
	for last > 0 && m.same(curve[last-1], curve[last]) {
		last--
	}
	for first < last && m.same(curve[first], curve[first+1]) {
		first++
	}
	if last < len(curve)-1 && light && v.Flag("luck") {
		w.Ceiling = curve[last]
	}
	if light && len(axis) > mostShown && (first > 0 || last < len(curve)-1) {
		inner := curve[first : last+1]
		shown = inOrder(evenly(telling(inner, v.Default), mostShown-2), []ir.Value{curve[0], curve[len(curve)-1]})
	}
	if !slices.ContainsFunc(shown, func(x ir.Value) bool { return !m.same(x, shown[0]) }) {
		unlike := slices.DeleteFunc(slices.Clone(differing), func(x ir.Value) bool { return m.same(x, shown[0]) })
		shown, w.Ceiling = inOrder(shown, unlike), ir.Value{}
	}
	w.Values = inOrder(curve, shown, w.nextAfter(shown))
	m.sample(v, w.Values...)
	return shown
}

// checkAbove looks between and beyond a sweep's values for what would belie its
// ceiling or its slope, and returns the values to show.
func (s *Study) checkAbove(w *Sweep, rule *ir.Rule, m *sampler, shown []ir.Value) []ir.Value {
	reading := explore.Reading{Program: s.Program, Var: w.Along, Rules: []*ir.Rule{rule}, Given: settings(w.Given)}
	if w.Unit.Sign() == 0 {
		return shown
	}
	var more []ir.Value
	for _, option := range explore.Candidates(reading).Options {
		x := option[0].Value
		within := ir.Compare(shown[0], x) < 0 && ir.Compare(x, shown[len(shown)-1]) < 0
		if within && x.Num().Sub(shown[0].Num()).Div(w.Unit).IsInt() && len(more) < mostSolved && m.light(len(w.Values)+len(more)) {
			more = append(more, x)
		}
	}
	if w.Ceiling.Kind() != ir.Never {
		reading.From = w.Ceiling
		var step *explore.Step
		if step, w.Coverage = s.Effect(s.ctx, reading); step != nil {
			m.sample(w.Along, step.From.Value)
			belying := step.From.Value
			if m.same(belying, w.Ceiling) {
				belying = step.To.Value
			}
			shown, w.Ceiling = inOrder(shown, []ir.Value{belying}), ir.Value{}
		}
	}
	w.Values = inOrder(w.Values, more, shown, w.nextAfter(shown))
	m.sample(w.Along, w.Values...)
	return shown
}

// light reports whether there is room for the odds at so many values.
func (m *sampler) light(values int) bool {
	return m.stop.err == nil && m.held/int64(len(m.answers))*int64(values) < mostHeld
}

// nextAfter returns the values one point above these, where the stat allows them.
func (w *Sweep) nextAfter(values []ir.Value) (next []ir.Value) {
	for _, value := range values {
		if above := ir.OfNum(value.Num().Add(w.Unit)); w.Along.Domain.Allows(above) {
			next = append(next, above)
		}
	}
	return next
}

func inOrder(sets ...[]ir.Value) []ir.Value {
	all := slices.Concat(sets...)
	slices.SortFunc(all, ir.Compare)
	return slices.CompactFunc(all, ir.Value.Equal)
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
