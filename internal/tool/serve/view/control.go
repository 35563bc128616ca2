package view

import (
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// mostOptions is the longest list to choose from. Past it, a value is typed.
const mostOptions = 2000

// Control is how a stat, a state or a parameter is set. Its values are written
// as for --set or, for a parameter, as in an expression.
type Control struct {
	About
	Kind    string   `json:"kind"` // "slider", "switch", "choice" or "text"
	Default string   `json:"default"`
	Luck    bool     `json:"luck"`
	Slider  *Slider  `json:"slider,omitempty"`
	Options []Option `json:"options,omitempty"`
}

// Slider is a range of numbers. If its unit is %, they are percentages.
type Slider struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
	Unit string  `json:"unit"`
}

// Option is one value of a choice.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

var hundred = num.Int(100)

func controlOf(prog *ir.Program, v *ir.Var) Control {
	c := Control{About: about(&v.Info), Kind: "text", Luck: v.Flag("luck")}
	start, format := explore.Start(prog, v), show.FormatOfVar(v)
	c.Default = written(v, start)
	switch choices := choicesOf(prog, v); {
	case v.Type.Kind == ir.Bool && v.Domain.Items == nil:
		c.Kind = "switch"
	case choices != nil && len(choices) <= mostOptions:
		c.Kind = "choice"
		for _, choice := range choices {
			c.Options = append(c.Options, Option{written(v, choice), plot.LookOf(choice, format, "").Label()})
		}
	case choices == nil && v.Type.Kind == ir.Number:
		r, scale := rangeOf(prog, v), num.One
		c.Kind, c.Slider = "slider", new(Slider)
		if format == show.Percent {
			scale, c.Slider.Unit = hundred, "%"
		}
		c.Slider.Min, c.Slider.Max, c.Slider.Step = float(r.From.Mul(scale)), float(r.To.Mul(scale)), float(r.Step.Mul(scale))
	}
	return c
}

func isDecimal(x num.Num) bool { return !strings.Contains(x.String(), "/") }

// written returns a value as it would be typed.
func written(v *ir.Var, value ir.Value) string {
	value = value.Key()
	switch {
	case value.Kind() == ir.Number:
		return show.FormatOfVar(v).Literal(value.Num())
	case v.Keyword != "parameter" && value.Kind() == ir.Text && !strings.HasPrefix(value.Text(), `"`):
		return value.Text()
	}
	return value.String()
}

// choicesOf returns the values of a variable that a slider cannot give, if
// they can be listed. A slider gives only decimals, so not steps of 1/3.
func choicesOf(prog *ir.Program, v *ir.Var) []ir.Value {
	switch d := v.Domain; {
	case d.Items != nil:
		return d.Items
	case v.Type.Kind == ir.Row:
		return v.Type.Table.Rows.Items()
	case d.Step.Sign() != 0 && !(isDecimal(d.Lo) && isDecimal(d.Step)):
		return explore.Of(prog, v).Values
	}
	return nil
}

// rangeOf returns what a number's slider and curves go over: what tools try
// or, if that is just its default, a guess.
func rangeOf(prog *ir.Program, v *ir.Var) study.Range {
	start, percent := explore.Start(prog, v).Num(), v.Unit == ir.InPercent
	r := study.Range{From: start, To: start, Step: v.Domain.Step}
	if tried := explore.Of(prog, v).Values; len(tried) > 1 {
		r.From, r.To = tried[0].Num(), tried[len(tried)-1].Num()
	} else if !v.Domain.Limited {
		reach := num.Int(10)
		if percent || start.Sign() != 0 && start.Abs().Less(num.One) {
			for reach = num.One; start.Sign() != 0 && start.Abs().Mul(hundred).Less(reach); {
				reach = reach.Div(num.Int(10))
			}
		} else if v.Flag("luck") {
			reach = hundred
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

// float returns a number that JSON can hold.
func float(x num.Num) float64 { return finite(x.Float64()) }

// largest is the end of what JSON and charts are given. Nothing there is shown.
const largest = 1e300

func finite(x float64) float64 { return min(max(x, -largest), largest) }
