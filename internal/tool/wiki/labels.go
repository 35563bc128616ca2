package wiki

import (
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/formula"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// given says what a sweep holds fixed, before its table.
func (g *guide) given(w *survey.Sweep) page.Text {
	if held := g.held(w); held != nil {
		return g.Say("{0}:", capital(held))
	}
	return nil
}

// caption names a table, and says what it holds fixed.
func (g *guide) caption(name page.Text, w *survey.Sweep) blocks {
	return say(g.Say("{0}:", page.Join(" ", name, g.aside(w))))
}

// aside says it in brackets.
func (g *guide) aside(w *survey.Sweep) page.Text {
	if held := g.held(w); held != nil {
		return page.Bracketed(page.Plain(held.String()))
	}
	return nil
}

// held lists it, apart from luck that is where it starts. An argument is only an
// example. Defaults are summed up if they are many, or if one is a list.
func (g *guide) held(w *survey.Sweep) page.Text {
	const mostUsual = 3
	var parts, usual []page.Text
	var example, summed bool
	for _, c := range w.Given {
		switch v := c.Var; {
		case v == nil && !c.IsDefault():
			parts = append(parts, g.Say("{0} partly drawn", g.Mention(c.Decl())))
		case v == nil, c.IsDefault() && (!visible(v) || v.Source != nil || slices.Contains(g.stats, v) && g.opts.Only == ""):
		case !c.IsDefault() || v.Keyword == "parameter":
			parts, example = append(parts, g.setting(v, c.Value())), example || c.IsDefault()
		default:
			usual, summed = append(usual, g.setting(v, c.Value())), summed || v.Of != nil || v.Type.Kind == ir.List
		}
	}
	if summed || len(usual) > mostUsual {
		usual = []page.Text{g.Say("default settings")}
	}
	switch parts = append(parts, usual...); {
	case parts == nil:
		return nil
	case example:
		return g.Say("for example, with {0}", g.And(parts...))
	}
	return g.Say("with {0}", g.And(parts...))
}

// algebraic matches a name that a number could not stand beside: n, or Slot 2.
var algebraic = regexp.MustCompile(`^.$|\d$`)

// setting writes "Strength 10", "Open water on" or "sword as Weapon".
func (g *guide) setting(v *ir.Var, value ir.Value) page.Text {
	switch name := g.variable(v); {
	case algebraic.MatchString(name.String()):
		return g.Say("{0} = {1}", name, g.valueOf(v, value))
	case value.Key().Kind() == ir.Number:
		return g.Say("{0} {1}", name, g.valueOf(v, value))
	case value.Kind() != ir.Bool:
		return g.Say("{1} as {0}", name, g.valueOf(v, value))
	case value.Bool():
		return g.Say("{0} on", name)
	default:
		return g.Say("{0} off", name)
	}
}

func (g *guide) variable(v *ir.Var) page.Text {
	if v.Keyword == "parameter" {
		return page.Italic(g.Term(formula.ParamName(v)))
	}
	return g.Variable(v)
}

func (g *guide) label(w *survey.Sweep, m survey.Measure) page.Text {
	if m.Statistic == study.ChanceOf && m.Outcome.Kind() != ir.Number && m.Fields == nil && m.Decl == nil || w.Cases != nil {
		return g.describe(w, m) // it starts with the pack's own text
	}
	return capital(g.describe(w, m))
}

// statistic names the kind of a measure for a sentence, which has no heading to say that a figure is a chance.
func (g *guide) statistic(m survey.Measure) page.Text {
	if m.Statistic != study.ChanceOf {
		return g.describe(new(survey.Sweep), survey.Measure{Measure: study.Measure{Subject: study.Subject{Unit: m.Unit}, Statistic: m.Statistic, Outcome: m.Outcome}})
	}
	what := g.Quoted(show.Format(m.Unit), m.Outcome)
	if m.Instead.Kind() == ir.Number && m.Instead.Num().Sign() != 0 {
		what = g.Say("{0} instead of {1}", what, g.Value(show.Format(m.Unit), m.Instead))
	}
	return g.Say("chance of {0}", what)
}

// subject names the case, and the part of the result, that a measure is of.
func (g *guide) subject(w *survey.Sweep, m survey.Measure) page.Text {
	var parts []page.Text
	if kind := m.Case.Kind(); w.Cases != nil && (kind == ir.Number || kind == ir.Bool) {
		parts = append(parts, g.setting(w.Cases, m.Case))
	} else if w.Cases != nil {
		parts = append(parts, g.valueOf(w.Cases, m.Case))
	}
	if m.Decl != nil {
		parts = append(parts, g.Say("{0} afterwards", g.Mention(m.Decl)))
	}
	for _, field := range m.Fields {
		parts = append(parts, page.Plain(g.Term(field)))
	}
	if m.Summed {
		parts = append(parts, g.Say("total"))
	}
	return page.Join(", ", parts...)
}

// describe says what a measure is, in lower case.
func (g *guide) describe(w *survey.Sweep, m survey.Measure) page.Text {
	var what page.Text
	parts := g.subject(w, m)
	switch outcome, format := m.Outcome, show.Format(m.Unit); {
	case m.Statistic == study.Certain && parts == nil:
		what = g.Say("value")
	case m.Statistic == study.Success && w.Cases == nil:
		what = g.Say("chance")
	case m.Instead.Kind() == ir.Number:
		what = g.Say("{0} instead of {1}", g.Value(format, outcome), g.Value(format, m.Instead))
	case m.Statistic == study.ChanceOf && outcome.Kind() == ir.Number:
		what = g.Say("chance of {0}", g.Value(format, outcome))
	case m.Statistic == study.ChanceOf && parts != nil:
		what = g.Quoted(format, outcome)
	case m.Statistic == study.ChanceOf:
		what = g.Value(format, outcome)
	case m.Statistic == study.Rest:
		what = g.Say("anything else")
	case m.Statistic == study.AboveZero:
		what = g.Say("chance of more than 0")
	case m.Statistic == study.Mean:
		what = g.Say("average")
	case m.Statistic == study.Extent:
		what = g.Say("range")
	case m.Statistic == study.CountOf:
		what = g.Say("average number of {0}", g.Quoted("", outcome))
	}
	return page.Join(": ", parts, what)
}
