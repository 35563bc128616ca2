package explore

import (
	"context"
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

// Line is some odds along one variable, with all else held. Past a limit it solves no more.
type Line struct {
	study.Sweep[*dist.Dist]
	Limit error // that was reached

	bytes int64 // of the answers
}

// NewLine returns a line on which nothing is solved yet. Along no variable, every value is the same point.
func NewLine(along *ir.Var, given study.At, solve func(study.At) (*dist.Dist, error)) *Line {
	l := new(Line)
	l.Solve = func(value ir.Value) (*dist.Dist, error) {
		if l.Limit != nil {
			return nil, l.Limit
		}
		setup := With(given, along, value)
		d, err := solve(setup)
		if err == nil {
			l.bytes += d.Bytes()
			return d, nil
		}
		if err = setup.Shown().Blame(err); diag.IsLimit(err) {
			l.Limit = err
		}
		return nil, err
	}
	return l
}

// With returns a setup in which a variable, unless it is nil, has a value.
func With(setup study.At, v *ir.Var, value ir.Value) study.At {
	if v == nil {
		return setup
	}
	others := slices.DeleteFunc(slices.Clone(setup), func(s ir.Setting) bool { return s.Var == v })
	return append(others, ir.SettingOf(v, value))
}

// Series returns the odds at some values, and the first reason that any are missing.
func (l *Line) Series(values ...ir.Value) (all study.Series, failure error) {
	for _, value := range values {
		d, err := l.At(value)
		if all = append(all, study.Exactly(d)...); failure == nil {
			failure = err
		}
	}
	return all, failure
}

// Same reports whether the odds at two values are known, and equal.
func (l *Line) Same(a, b ir.Value) bool {
	both, err := l.Series(a, b)
	return err == nil && !both.Varies()
}

// HasRoom reports whether the odds at so many values can be held, to judge by those so far.
func (l *Line) HasRoom(values int) bool {
	const mostBytes = 16 << 20
	return l.Limit == nil && l.bytes/int64(len(l.Points))*int64(values) < mostBytes
}

// Readable returns an axis for people to read. It is that of Of, if that has
// whole points; else those Across its Slider, with round numbers. A state with no range has the
// values that rolls reach, and only luck is given a range that the pack lacks.
func (x *Pack) Readable(ctx context.Context, v *ir.Var) Axis {
	axis := Of(x.Program, v)
	point := PointOf(v, axis.Values)
	ragged := func(value ir.Value) bool { return !value.Num().Div(point).IsInt() }
	switch _, chosen := v.Annotation("explore"); {
	case v.Type.Kind != ir.Number || chosen || v.Domain.Items != nil:
	case v.IsState && !axis.Ranged:
		return Axis{Values: ir.Distinct(x.Reached(ctx, v).Values()), Ranged: true}
	case axis.Thinned || !axis.Ranged && v.Flag("luck") || axis.Ranged && v.Domain.Step.Sign() == 0 && slices.ContainsFunc(axis.Values, ragged):
		const steps = 100
		r, values := Slider(x.Program, v), Across(x.Program, v, Start(x.Program, v), steps)
		for power := point; power.Less(num.Max(r.From.Abs(), r.To.Abs())); power = power.Mul(num.Int(10)) {
			for _, digit := range []int64{-5, -2, -1, 0, 1, 2, 5} {
				if round := power.Mul(num.Int(digit)); r.From.Less(round) && round.Less(r.To) && v.Domain.Allows(ir.OfNum(round)) {
					values = append(values, ir.OfNum(round))
				}
			}
		}
		return Axis{Values: ir.Distinct(values), Ranged: true, Thinned: true}
	}
	return axis
}

// PointOf returns one point of a variable that has some values, or 0 if it is no number.
func PointOf(v *ir.Var, values []ir.Value) num.Num {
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

var roundNumber = regexp.MustCompile(`^-?[0.]*[125]0*$`)

// Ticks chooses at most so many values for a table: the ends, the start, and
// between them round numbers that grow apart, or else even steps.
func Ticks(values []ir.Value, start ir.Value, most int) []ir.Value {
	if len(values) <= most {
		return slices.Clone(values)
	}
	fixed := func(v ir.Value) bool { return v.Equal(values[0]) || v.Equal(start) || v.Equal(values[len(values)-1]) }
	chosen := slices.DeleteFunc(slices.Clone(values), func(v ir.Value) bool {
		return !fixed(v) && (v.Kind() != ir.Number || !roundNumber.MatchString(v.Num().Brief()))
	})
	for len(chosen) > most {
		least := -1
		for i, v := range chosen {
			if !fixed(v) && (least < 0 || v.Num().Abs().Less(chosen[least].Num().Abs())) {
				least = i
			}
		}
		chosen = slices.Delete(chosen, least, least+1)
	}
	const fewest = 5
	if len(chosen) >= min(fewest, most) {
		return chosen
	}
	even := Evenly(values, min(fewest+1, most-1))
	return slices.DeleteFunc(slices.Clone(values), func(v ir.Value) bool { return !fixed(v) && !slices.ContainsFunc(even, v.Equal) })
}
