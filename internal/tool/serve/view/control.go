package view

import (
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study/explore"
)

// mostOptions is the longest list to choose from. Past it, a value is typed.
const mostOptions = 2000

// Control is how a stat, a state or a parameter is set. Its values are written as in Settings.
type Control struct {
	About
	Kind    string  `json:"kind"` // "slider", "switch", "choice" or "text"
	Default string  `json:"default"`
	Luck    bool    `json:"luck,omitempty"`
	Base    bool    `json:"base,omitempty"` // sources can change its total
	Slider  *Slider `json:"slider,omitempty"`
	List    int     `json:"list,omitempty"` // of a choice, among the outline's Lists
}

// Slider is a range of numbers. If its unit is %, they are percentages.
type Slider struct {
	Min   float64   `json:"min"`
	Max   float64   `json:"max"`
	Step  float64   `json:"step"`
	Unit  string    `json:"unit"`
	Marks []float64 `json:"marks"` // at which a drag must be able to stop
}

// Option is one value of a choice.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

var hundred = num.Int(100)

// controls makes those of one pack. Many may choose from one table, so they share their lists.
type controls struct {
	prog    *ir.Program
	changed map[*ir.Var]bool // by sources
	lists   [][]Option
	places  map[listKey]int
}

// listKey is a slice of choices by its identity, or the rows of a table.
type listKey struct {
	first  *ir.Value
	length int
	table  *ir.Table
	format show.Format
}

func newControls(prog *ir.Program) *controls {
	all := &controls{prog: prog, changed: map[*ir.Var]bool{}, lists: [][]Option{}, places: map[listKey]int{}}
	for change := range flow.Changes(prog.Sources...) {
		all.changed[change.Stat] = true
	}
	return all
}

func (all *controls) of(v *ir.Var) Control {
	format := show.FormatOfVar(v)
	c := Control{About: about(&v.Info), Kind: "text", Default: written(format, explore.Start(all.prog, v)), Luck: v.Flag("luck"), Base: all.changed[v]}
	switch choices := explore.Choices(all.prog, v); {
	case v.Type.Kind == ir.Bool && v.Domain.Items == nil:
		c.Kind = "switch"
	case len(choices) > 0 && len(choices) <= mostOptions:
		c.Kind, c.List = "choice", all.list(v, choices)
	case choices == nil && v.Type.Kind == ir.Number:
		c.Kind, c.Slider = "slider", sliderOf(all.prog, v)
	}
	return c
}

func (all *controls) list(v *ir.Var, choices []ir.Value) int {
	key := listKey{first: &choices[0], length: len(choices), format: show.FormatOfVar(v)}
	if v.Domain.WholeTable {
		key = listKey{table: v.Type.Table}
	}
	if _, known := all.places[key]; !known {
		options := make([]Option, len(choices))
		for i, choice := range choices {
			options[i] = Option{written(key.format, choice), plot.LookOf(choice, key.format, "").Label()}
		}
		all.places[key], all.lists = len(all.lists), append(all.lists, options)
	}
	return all.places[key]
}

func sliderOf(prog *ir.Program, v *ir.Var) *Slider {
	s, r, scale := new(Slider), explore.Slider(prog, v), num.One
	if show.FormatOfVar(v) == show.Percent {
		scale, s.Unit = hundred, "%"
	}
	s.Min, s.Max, s.Step = float(r.From.Mul(scale)), float(r.To.Mul(scale)), float(r.Step.Mul(scale))
	for _, mark := range explore.Marks(prog, v) {
		s.Marks = append(s.Marks, float(mark.Num().Mul(scale)))
	}
	return s
}

// float returns a number that JSON can hold.
func float(x num.Num) float64 { return finite(x.Float64()) }

// largest is the end of what JSON and charts are given. Nothing there is shown.
const largest = 1e300

func finite(x float64) float64 { return min(max(x, -largest), largest) }
