package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study/explore"
)

const (
	mostShown  = 7   // columns of figures, which a phone can nearly hold
	mostBrief  = 4   // those of a page that is Long, or of a rule that is vast
	mostSolved = 128 // values along one curve
)

func (s *Study) axis(v *ir.Var) explore.Axis {
	if _, known := s.axes[v]; !known {
		s.axes[v] = s.Readable(s.ctx, v)
	}
	return s.axes[v]
}

// columns sets a sweep's values, and returns those to show, which tell two
// differing ones apart. Only a single line of numbers gets a curve.
func (s *Study) columns(w *Sweep, rule *ir.Rule, lines []*explore.Line, differing []ir.Value) (shown []ir.Value) {
	axis, most := s.axis(w.Along).Values, mostShown
	brief := s.IsLong() || isVast(lines[0], axis[0])
	if brief && len(axis) > mostShown {
		most = mostBrief
	}
	shown = explore.Ticks(axis, w.Along.Default, most)
	if w.Along.Type.Kind != ir.Number {
		w.Values = append(shown, slices.DeleteFunc(differing, func(x ir.Value) bool { return slices.ContainsFunc(shown, x.Equal) })...)
		return w.Values
	}
	curved := len(lines) == 1 && !brief
	if w.Values = shown; curved {
		shown = w.curve(lines[0], axis, shown, differing)
	}
	differs := func(x ir.Value) bool {
		return slices.ContainsFunc(lines, func(line *explore.Line) bool { return !line.Same(x, shown[0]) })
	}
	if !slices.ContainsFunc(shown, differs) {
		shown, w.Ceiling = ir.Distinct(shown, slices.DeleteFunc(differing, func(x ir.Value) bool { return !differs(x) })), ir.Value{}
	}
	if w.Unit.Sign() != 0 {
		shown = s.checkAbove(w, rule, lines[0], shown)
	}
	w.Values = ir.Distinct(w.Values, shown, w.nextAfter(shown))
	return shown
}

// isVast reports whether each column of a line would cost a good part of a second to solve and sum up.
func isVast(line *explore.Line, at ir.Value) bool {
	const manyOutcomes = 20_000
	d, err := line.At(at)
	return err == nil && d.Len() > manyOutcomes
}

// curve solves all along an axis, and returns the telling values of the stretch in which anything changes, and the ends.
func (w *Sweep) curve(line *explore.Line, axis, shown, differing []ir.Value) []ir.Value {
	if w.Along.Flag("luck") {
		w.Unit = explore.PointOf(w.Along, axis)
	}
	_, _ = line.Series(slices.Concat(shown, w.nextAfter(shown), differing)...) // first, in case the work runs out
	curve := ir.Distinct(explore.Evenly(axis, mostSolved), shown)
	if !line.HasRoom(len(curve)) {
		return shown
	}
	if _, _ = line.Series(curve...); line.Limit != nil {
		return shown
	}
	w.Values = curve
	first, last := 0, len(curve)-1
	for last > 0 && line.Same(curve[last-1], curve[last]) {
		last--
	}
	for first < last && line.Same(curve[first], curve[first+1]) {
		first++
	}
	if last < len(curve)-1 && w.Along.Flag("luck") {
		w.Ceiling = curve[last]
	}
	if len(axis) > mostShown && (first > 0 || last < len(curve)-1) {
		end := curve[len(curve)-1]
		if w.Along.IsState && !end.Equal(w.Along.Default) { // a counter may never get so far
			end = curve[last]
		}
		return ir.Distinct(explore.Ticks(curve[first:last+1], w.Along.Default, mostShown-1), []ir.Value{curve[0], end})
	}
	return shown
}

// checkAbove looks between and beyond a sweep's values for what would belie its
// ceiling or its slope, and returns the values to show.
func (s *Study) checkAbove(w *Sweep, rule *ir.Rule, line *explore.Line, shown []ir.Value) []ir.Value {
	reading := explore.Reading{Program: s.Program, Var: w.Along, Rules: []*ir.Rule{rule}, Given: w.Given}
	var more []ir.Value
	for _, x := range explore.Candidates(reading).Values() {
		within := ir.Compare(shown[0], x) < 0 && ir.Compare(x, shown[len(shown)-1]) < 0
		if within && x.Num().Sub(shown[0].Num()).Div(w.Unit).IsInt() && len(more) < mostSolved && line.HasRoom(len(w.Values)+len(more)) {
			more = append(more, x)
		}
	}
	w.Values = ir.Distinct(w.Values, more)
	if w.Ceiling.Kind() == ir.Never {
		return shown
	}
	reading.From = w.Ceiling
	step, coverage := s.Effect(s.ctx, reading)
	if w.Coverage = coverage; step != nil {
		belying := step.From.Value
		if line.Same(belying, w.Ceiling) {
			belying = step.To.Value
		}
		shown, w.Ceiling = ir.Distinct(shown, []ir.Value{belying}), ir.Value{}
	}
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
