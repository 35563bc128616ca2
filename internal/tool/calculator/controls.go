package calculator

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/study/explore"
)

type control struct {
	Key     string   `json:"key"`
	Kind    string   `json:"kind"`
	Index   int      `json:"index"`
	Label   string   `json:"label"`
	Doc     string   `json:"doc"`
	IsLuck  bool     `json:"isLuck"`
	Unit    ir.Unit  `json:"unit"`
	Start   string   `json:"start"`
	Options []string `json:"options,omitempty"`
	Slider  *slider  `json:"slider,omitempty"`
	Buffs   []string `json:"buffs,omitempty"`
}

type slider struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

type total struct {
	Index int     `json:"index"`
	Label string  `json:"label"`
	Unit  ir.Unit `json:"unit"`
}

// Past these, a value is typed and not chosen, and a state for each row of a table keeps its defaults.
const mostOptions, mostRows = 2000, 40

// changers returns, for each stat, the sources that change it and the stats that their amounts read.
func changers(prog *ir.Program) map[*ir.Var][]ir.Decl {
	all := map[*ir.Var][]ir.Decl{}
	for _, source := range prog.Sources {
		all[source.Rank] = []ir.Decl{source}
		for change := range flow.Changes(source) {
			all[change.Stat] = append(all[change.Stat], source)
			if change.Live != nil {
				all[change.Stat] = append(all[change.Stat], flow.Inputs(prog, change.Live.Body)...)
			}
		}
	}
	return all
}

// controlsOf returns the keys of all that can change a rule's odds, and makes those controls.
func (b *builder) controlsOf(rule *ir.Rule) []string {
	inputs, seen := flow.Inputs(b.prog, rule.Body), map[ir.Decl]bool{}
	for _, param := range rule.Params {
		inputs = append(inputs, param)
	}
	keys, matter := []string{}, flow.CellsThatMatter(rule.Body)
	for i := 0; i < len(inputs); i++ {
		decl := inputs[i]
		if seen[decl] {
			continue
		}
		seen[decl] = true
		v, isVar := decl.(*ir.Var)
		inputs = append(inputs, b.changers[v]...)
		if !b.isOffered(decl) || isVar && v.IsState && !matter.Has(v.Cell()) {
			continue
		}
		if _, made := b.controls[decl]; !made && isVar {
			b.controls[decl] = b.variable(v, rule)
		} else if !made {
			b.controls[decl] = b.source(decl.(*ir.Source))
		}
		keys = append(keys, b.controls[decl].Key)
	}
	return keys
}

func (b *builder) isOffered(decl ir.Decl) bool {
	info := decl.About()
	if info.Flag("hidden") && !info.Flag("luck") {
		return false
	}
	if v, ok := decl.(*ir.Var); ok {
		return v.Source == nil && (v.Of == nil || len(v.Of.Rows) <= mostRows) && !b.isRank(v)
	}
	return info.Keyword == "source"
}

// isRank reports whether the ranks of one source give a stat each of its values, so that one control does for both.
func (b *builder) isRank(stat *ir.Var) bool {
	d, changers := stat.Domain, b.changers[stat]
	if len(changers) != 1 || d.Step.Sign() == 0 || !stat.Default.Num().Equal(d.Lo) || !b.isOffered(changers[0]) {
		return false
	}
	source := changers[0].(*ir.Source)
	return d.Lo.Add(d.Step.Mul(num.Int(int64(source.Ranks)))).Equal(d.Hi) && slices.ContainsFunc(source.Changes, func(c ir.Change) bool {
		for rank := 1; rank <= source.Ranks; rank++ {
			if c.Stat != stat || c.Multiply || c.Live != nil || !c.Amount.At(rank).Equal(d.Step.Mul(num.Int(int64(rank)))) {
				return false
			}
		}
		return true
	})
}

func (b *builder) variable(v *ir.Var, rule *ir.Rule) control {
	c := control{
		Key: v.Name, Kind: v.Keyword, Index: v.Index, Label: b.Heading(&v.Info), Doc: b.about(&v.Info, false),
		IsLuck: v.Flag("luck"), Unit: v.Unit, Start: written(v, explore.Start(b.prog, v)),
	}
	switch {
	case v.Keyword == "parameter":
		c.Key, c.Label = rule.Name+"."+v.Name, words.Capital(b.Term(v.Name))
	case v.Of != nil:
		c.Label = b.Heading(&v.Of.Info) + ": " + b.Look(ir.OfRow(v.Of.Per, v.Index-v.Of.Index)).Label()
	case b.changers[v] != nil:
		c.Label = b.Phrase("{0}, before ranks and gear", c.Label)
	}
	if choices := explore.Choices(b.prog, v); len(choices) <= mostOptions {
		for _, choice := range choices {
			c.Options = append(c.Options, written(v, choice))
		}
		if choices == nil && v.Type.Kind == ir.Number {
			c.Slider = b.slider(v)
		}
	}
	return c
}

// slider returns nil for a range that a browser's floats cannot hold.
func (b *builder) slider(v *ir.Var) *slider {
	r, scale := explore.Slider(b.prog, v), num.One
	if v.Unit == ir.InPercent {
		scale = num.Int(100)
	}
	s := &slider{r.From.Mul(scale).Float64(), r.To.Mul(scale).Float64(), r.Step.Mul(scale).Float64()}
	if s.Min >= s.Max || max(-s.Min, s.Max, s.Step) > 1e12 || s.Step < 1e-6 {
		return nil
	}
	return s
}

// written returns a value as the address has it: a text bare, and any other as in a save.
func written(v *ir.Var, value ir.Value) string {
	switch value = value.Key(); value.Kind() {
	case ir.Number:
		return show.FormatOfVar(v).Literal(value.Num())
	case ir.Text:
		return value.Text()
	}
	return value.String()
}

func (b *builder) source(s *ir.Source) control {
	c := control{Key: s.Name, Kind: s.Keyword, Index: s.Index, Label: b.Heading(&s.Info), Doc: b.about(&s.Info, false)}
	for _, t := range s.Triggers {
		label := b.Phrase("Buff is up ({0})", b.Title(&t.Event.Info))
		if t.Wait != nil {
			label = b.Phrase("Buff is up (without: {0})", b.Title(&t.Event.Info))
		}
		c.Buffs = append(c.Buffs, label)
	}
	return c
}

// controlsInOrder returns those that were made, in the order of the pack.
func (b *builder) controlsInOrder() []control {
	controls := []control{}
	for _, decl := range b.prog.Decls {
		var within []*ir.Var
		switch decl := decl.(type) {
		case *ir.Var:
			within = decl.Rows
		case *ir.Rule:
			within = decl.Params
		}
		if c, made := b.controls[decl]; made {
			controls = append(controls, c)
		}
		for _, v := range within {
			if c, made := b.controls[v]; made {
				controls = append(controls, c)
			}
		}
	}
	return controls
}

// totals returns the stats whose controls do not show their whole value.
func (b *builder) totals() []total {
	totals := []total{}
	for _, stat := range b.prog.Stats {
		if _, made := b.controls[stat]; made && b.changers[stat] != nil {
			totals = append(totals, total{stat.Index, b.Title(&stat.Info), stat.Unit})
		}
	}
	return totals
}
