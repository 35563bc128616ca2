package survey

import (
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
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
		axis.Values, axis.Ranged = nil, true
		for _, memory := range s.Memories(s.ctx, ir.Indexes{int32(v.Cell())}).Options {
			axis.Values = append(axis.Values, memory[0].Value)
		}
		slices.SortFunc(axis.Values, ir.Compare)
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
	var round []num.Num
	step := unit(v, values)
	for i := 0; step.Less(num.Max(lo.Abs(), hi.Abs())); i++ {
		round = append(round, step, step.Neg())
		step = step.Mul([]num.Num{num.Int(2), num.Ratio(5, 2), num.Int(2)}[i%3])
	}
	if at := slices.IndexFunc(round, func(x num.Num) bool { return hi.Sub(lo).Less(x.Mul(num.Int(mostSteps))) }); at >= 0 {
		for x := lo.Div(round[at]).Ceil().Mul(round[at]); x.Less(hi); x = x.Add(round[at]) {
			round = append(round, x)
		}
	}
	kept := []ir.Value{values[0], values[len(values)-1]}
	for _, x := range append(round, v.Default.Num()) {
		if lo.Less(x) && x.Less(hi) && v.Domain.Allows(ir.OfNum(x)) {
			kept = append(kept, ir.OfNum(x))
		}
	}
	return inOrder(kept)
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
	even := evenly(values, fewest+1)
	return slices.DeleteFunc(slices.Clone(values), func(v ir.Value) bool { return !fixed(v) && !has(even, v) })
}

// evenly returns at most so many of the values, with both ends.
func evenly(values []ir.Value, most int) (chosen []ir.Value) {
	if len(values) <= most {
		return values
	}
	for i := range most {
		chosen = append(chosen, values[i*(len(values)-1)/(most-1)])
	}
	return chosen
}

func has(values []ir.Value, v ir.Value) bool { return slices.ContainsFunc(values, v.Equal) }
