package survey

import (
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study/explore"
)

// mostShown is how many columns of figures fit a page.
const mostShown = 9

// axis returns the values to try. A state with no range takes those that rolls
// reach, and luck with none takes a few points above its default.
func (s *Study) axis(v *ir.Var) explore.Axis {
	if axis, known := s.axes[v]; known {
		return axis
	}
	axis := explore.Of(s.Program, v)
	switch {
	case axis.Ranged || v.Type.Kind != ir.Number:
	case v.IsState:
		axis.Values, axis.Ranged = ir.Distinct(s.Reached(s.ctx, v).Values()), true
	case v.Flag("luck"):
		for _, points := range []int64{1, 2, 5, 10, 20, 50, 100} {
			axis.Values = append(axis.Values, ir.OfNum(v.Default.Num().Add(unit(v, nil).Mul(num.Int(points)))))
		}
	}
	s.axes[v] = axis
	return axis
}

// unit returns one point of a stat, or 0 if its values have no next one.
func unit(v *ir.Var, values []ir.Value) num.Num {
	switch {
	case v.Type.Kind != ir.Number:
		return num.Zero
	case v.Domain.Step.Sign() != 0:
		return v.Domain.Step
	case v.Unit == ir.InPercent || len(values) > 2 && values[len(values)-1].Num().Sub(values[0].Num()).Less(num.Int(2)):
		return num.Ratio(1, 100)
	}
	return num.One
}

// rounded returns an axis's values or, where thinning or a fractional end has
// made those ragged, its ends and round numbers between them.
func rounded(v *ir.Var, axis explore.Axis) []ir.Value {
	const mostSteps = 50
	values := axis.Values
	_, chosen := v.Annotation("explore")
	ragged := func(x ir.Value) bool { return !x.Num().Div(unit(v, values)).IsInt() }
	if v.Type.Kind != ir.Number || chosen || v.IsState || v.Domain.Items != nil || !axis.Thinned && !slices.ContainsFunc(values, ragged) {
		return values
	}
	lo, hi := values[0].Num(), values[len(values)-1].Num()
	point := unit(v, values)
	var round []num.Num
	for points := num.One; points.Mul(point).Less(num.Max(lo.Abs(), hi.Abs())); points = show.RoundStep(points.Mul(num.Int(2))) {
		round = append(round, points.Mul(point), points.Mul(point).Neg())
	}
	step := show.RoundStep(num.Max(num.One, hi.Sub(lo).Div(point).Div(num.Int(mostSteps)))).Mul(point)
	for x := lo.Div(step).Ceil().Mul(step); x.Less(hi); x = x.Add(step) {
		round = append(round, x)
	}
	kept := []ir.Value{values[0], values[len(values)-1]}
	for _, x := range append(round, v.Default.Num()) {
		if lo.Less(x) && x.Less(hi) && v.Domain.Allows(ir.OfNum(x)) {
			kept = append(kept, ir.OfNum(x))
		}
	}
	return ir.Distinct(kept)
}

// choose sets the values, and returns those to show: the telling ones of the
// stretch in which anything changes, and the ends. If it is sparing, a curve
// that is flat nowhere has fewer points.
func (w *Sweep) choose(m *sampler, axis, differing []ir.Value, sparing bool) (shown []ir.Value) {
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
	m.solves(slices.Concat(shown, w.nextAfter(shown), differing)...)
	curve := ir.Distinct(explore.Evenly(axis, mostSolved), shown)
	if outline := outlineOf(axis, shown); sparing && m.hasRoom(len(outline)) && m.alwaysMoves(outline) {
		curve = outline
	}
	light := m.hasRoom(len(curve))
	if light {
		m.solves(curve...)
	}
	if !light || m.limit != nil {
		curve, light = shown, false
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
		shown = ir.Distinct(explore.Evenly(telling(inner, v.Default), mostShown-2), []ir.Value{curve[0], curve[len(curve)-1]})
	}
	if !slices.ContainsFunc(shown, func(x ir.Value) bool { return !m.same(x, shown[0]) }) {
		unlike := slices.DeleteFunc(slices.Clone(differing), func(x ir.Value) bool { return m.same(x, shown[0]) })
		shown, w.Ceiling = ir.Distinct(shown, unlike), ir.Value{}
	}
	w.Values = ir.Distinct(curve, shown, w.nextAfter(shown))
	return shown
}

// outlineOf returns enough of an axis to draw a smooth curve, and to show if it is flat at an end.
func outlineOf(axis, shown []ir.Value) []ir.Value {
	const points = 21
	return ir.Distinct(explore.Evenly(axis, points), shown, axis[:min(2, len(axis))], axis[max(0, len(axis)-2):])
}

// checkAbove looks between and beyond a sweep's values for what would belie its
// ceiling or its slope, and returns the values to show.
func (s *Study) checkAbove(w *Sweep, rule *ir.Rule, m *sampler, shown []ir.Value) []ir.Value {
	if w.Unit.Sign() == 0 {
		return shown
	}
	reading := explore.Reading{Program: s.Program, Var: w.Along, Rules: []*ir.Rule{rule}, Given: w.Given}
	var more []ir.Value
	for _, x := range explore.Candidates(reading).Values() {
		within := ir.Compare(shown[0], x) < 0 && ir.Compare(x, shown[len(shown)-1]) < 0
		if within && x.Num().Sub(shown[0].Num()).Div(w.Unit).IsInt() && len(more) < mostSolved && m.hasRoom(len(w.Values)+len(more)) {
			more = append(more, x)
		}
	}
	if w.Ceiling.Kind() != ir.Never {
		reading.From = w.Ceiling
		step, coverage := s.Effect(s.ctx, reading)
		w.Coverage = coverage
		if step != nil {
			belying := step.From.Value
			if m.same(belying, w.Ceiling) {
				belying = step.To.Value
			}
			shown, w.Ceiling = ir.Distinct(shown, []ir.Value{belying}), ir.Value{}
		}
	}
	w.Values = ir.Distinct(w.Values, more, shown, w.nextAfter(shown))
	return shown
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

var roundNumber = regexp.MustCompile(`^-?[0.]*[125]0*$`)

// telling chooses the values for a table: the ends, the default, and between
// them round numbers that grow apart, or else even steps.
func telling(values []ir.Value, start ir.Value) []ir.Value {
	const fewest = 5
	if len(values) <= mostShown {
		return slices.Clone(values)
	}
	fixed := func(v ir.Value) bool { return v.Equal(values[0]) || v.Equal(start) || v.Equal(values[len(values)-1]) }
	chosen := slices.DeleteFunc(slices.Clone(values), func(v ir.Value) bool {
		return !fixed(v) && (v.Kind() != ir.Number || !roundNumber.MatchString(v.Num().Brief()))
	})
	for len(chosen) > mostShown-1 {
		least := -1
		for i, v := range chosen {
			if !fixed(v) && (least < 0 || v.Num().Abs().Less(chosen[least].Num().Abs())) {
				least = i
			}
		}
		chosen = slices.Delete(chosen, least, least+1)
	}
	if len(chosen) >= fewest {
		return chosen
	}
	even := explore.Evenly(values, fewest+1)
	return slices.DeleteFunc(slices.Clone(values), func(v ir.Value) bool { return !fixed(v) && !has(even, v) })
}

func has(values []ir.Value, v ir.Value) bool { return slices.ContainsFunc(values, v.Equal) }
