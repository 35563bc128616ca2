package explore

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Marks returns the values of a variable that its pack singles out: the default, and those of a short @explore.
func Marks(prog *ir.Program, v *ir.Var) []ir.Value {
	const mostMarks = 50
	if axis := Of(prog, v); v.Flag("explore") && len(axis.Values) <= mostMarks {
		return axis.Values
	}
	return []ir.Value{Start(prog, v)}
}

// Across returns the values at which to draw a number's curve: its Marks, and
// at most so many even steps of its Slider, which is widened to take in a value.
func Across(prog *ir.Program, v *ir.Var, within ir.Value, steps int) []ir.Value {
	if v.Domain.Items != nil {
		return ir.Distinct(Evenly(Of(prog, v).Values, steps+1), []ir.Value{within})
	}
	r := Slider(prog, v)
	r.From, r.To = num.Min(r.From, within.Num()), num.Max(r.To, within.Num())
	r.Step = r.Step.Mul(num.Max(num.One, r.Steps().Div(num.Int(int64(steps))).Ceil()))
	values := []ir.Value{ir.OfNum(r.To)}
	for x := r.From; x.Less(r.To); x = x.Add(r.Step) {
		values = append(values, ir.OfNum(x))
	}
	return ir.Distinct(values, Marks(prog, v))
}
