package explore

import (
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

func isDecimal(x num.Num) bool { return !strings.Contains(x.String(), "/") }

// Choices returns the values of a variable that a slider cannot give, if
// they can be listed. A slider gives only decimals, so not steps of 1/3.
func Choices(prog *ir.Program, v *ir.Var) []ir.Value {
	switch d := v.Domain; {
	case d.Items != nil:
		return d.Items
	case v.Type.Kind == ir.Row:
		return v.Type.Table.Rows.Items()
	case d.Step.Sign() != 0 && !(isDecimal(d.Lo) && isDecimal(d.Step)):
		return Of(prog, v).Values
	}
	return nil
}

// Slider returns what a number's slider and curves go over: what tools try
// or, if that is just its default, a guess.
func Slider(prog *ir.Program, v *ir.Var) study.Range {
	start, percent := Start(prog, v).Num(), v.Unit == ir.InPercent
	r := study.Range{From: start, To: start, Step: v.Domain.Step}
	if tried := Of(prog, v).Values; len(tried) > 1 {
		r.From, r.To = tried[0].Num(), tried[len(tried)-1].Num()
	} else if !v.Domain.Limited {
		reach := num.Int(10)
		if percent || start.Sign() != 0 && start.Abs().Less(num.One) {
			for reach = num.One; start.Sign() != 0 && start.Abs().Mul(num.Int(100)).Less(reach); {
				reach = reach.Div(num.Int(10))
			}
		} else if v.Flag("luck") {
			reach = num.Int(100)
		}
		twice := start.Add(start)
		r.From, r.To = num.Min(twice, num.Zero), num.Max(twice, reach)
	}
	if r.Step.Sign() != 0 {
		return r
	}
	span := r.To.Sub(r.From)
	narrow := span.Less(num.Int(5)) && v.Domain.Limited && !v.Flag("explore") // as in 0..1
	r.Step = num.One
	if percent || !start.IsInt() || !r.From.IsInt() || !r.To.IsInt() || narrow {
		// Smaller steps are worth it, up to a point, if they can reach the default.
		fewerThan := func(steps int64) bool { return span.Less(r.Step.Mul(num.Int(steps))) }
		for span.Sign() > 0 && (fewerThan(40) || fewerThan(101) && !start.Div(r.Step).IsInt()) {
			r.Step = r.Step.Div(num.Int(10))
		}
	}
	if r.From.Less(r.To) {
		r.From, r.To = r.From.Div(r.Step).Ceil().Mul(r.Step), r.To.FloorDiv(r.Step).Mul(r.Step)
	}
	return r
}
