package view

import (
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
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
	switch choices := explore.Choices(prog, v); {
	case v.Type.Kind == ir.Bool && v.Domain.Items == nil:
		c.Kind = "switch"
	case choices != nil && len(choices) <= mostOptions:
		c.Kind = "choice"
		for _, choice := range choices {
			c.Options = append(c.Options, Option{written(v, choice), plot.LookOf(choice, format, "").Label()})
		}
	case choices == nil && v.Type.Kind == ir.Number:
		r, scale := explore.Slider(prog, v), num.One
		c.Kind, c.Slider = "slider", new(Slider)
		if format == show.Percent {
			scale, c.Slider.Unit = hundred, "%"
		}
		c.Slider.Min, c.Slider.Max, c.Slider.Step = float(r.From.Mul(scale)), float(r.To.Mul(scale)), float(r.Step.Mul(scale))
	}
	return c
}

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

// float returns a number that JSON can hold.
func float(x num.Num) float64 { return finite(x.Float64()) }

// largest is the end of what JSON and charts are given. Nothing there is shown.
const largest = 1e300

func finite(x float64) float64 { return min(max(x, -largest), largest) }
