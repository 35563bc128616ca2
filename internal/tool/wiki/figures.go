package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/formula"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

var missing = page.Plain("–")

// sweep writes a table of figures, and all that goes with it. What it holds
// fixed is left unsaid if the previous table held the same.
func (g *guide) sweep(of subject, w, previous *survey.Sweep) (out blocks) {
	if len(w.Measures) == 0 {
		return say(g.Say("Its odds could not be worked out."))
	}
	if given := g.given(w); previous == nil || given.String() != g.given(previous).String() {
		out = say(given)
	}
	out = append(out, g.figuresTable(w)...)
	var notes []page.Text
	if slices.ContainsFunc(w.Measures, func(m survey.Measure) bool {
		return slices.ContainsFunc(w.Shown, func(i int) bool { return m.Figures[i].Kind() == ir.Never })
	}) {
		notes = append(notes, g.Say("A dash marks what could not be worked out."))
	}
	if w.Ceiling.Kind() != ir.Never {
		from, to := g.valueOf(w.Along, w.Ceiling), g.valueOf(w.Along, w.Values[w.Shown[len(w.Shown)-1]])
		if w.Coverage.Complete() {
			notes = append(notes, g.Say("Going from {0} to {1} buys nothing more.", from, to))
		} else {
			notes = append(notes, g.Say("From {0} up, no more was gained {1}.", from, g.tried(w.Coverage)))
		}
	}
	out = slices.Concat(out, say(notes...), g.chart(of, w))
	if longRun := g.study.LongRun(of.rule, w); longRun != nil {
		out = slices.Concat(out, say(g.Say("In the long run, over roll after roll:")), g.figuresTable(longRun))
	}
	if w.Along != nil && w.Along.Flag("luck") {
		out = append(out, g.example(of, w)...)
		if each := g.study.EachChoice(of.rule, w); each != nil {
			out = slices.Concat(out, say(g.Say("For each choice of {0}:", g.Mention(each.Cases))), g.figuresTable(each))
		}
	}
	return out
}

// given says what a sweep holds fixed, apart from luck that is where it starts.
func (g *guide) given(w *survey.Sweep) page.Text {
	var parts []page.Text
	told := map[*ir.Var]bool{} // the states per a table whose rows at their defaults need no more words
	if w.Along != nil {
		told[w.Along.Of] = true
	}
	for _, c := range w.Given {
		if c.Var != nil && !c.IsDefault() {
			told[c.Var.Of] = true
		}
	}
	for _, c := range w.Given {
		v := c.Var
		switch {
		case v == nil && !c.IsDefault():
			parts = append(parts, g.Say("{0} partly drawn", g.Mention(c.Decl())))
		case v == nil, c.IsDefault() && (!visible(v) || v.Source != nil || slices.Contains(g.stats, v) && !g.alone):
		case v.Of != nil && c.IsDefault():
			if !told[v.Of] {
				told[v.Of], parts = true, append(parts, g.Say("{0} = {1}", g.Mention(v.Of), g.start(v.Of)))
			}
		default:
			parts = append(parts, g.Say("{0} = {1}", g.variable(v), g.valueOf(v, c.Value())))
		}
	}
	if parts == nil {
		return nil
	}
	return g.Say("With {0}:", g.And(parts...))
}

func (g *guide) variable(v *ir.Var) page.Text {
	if v.Keyword == "parameter" {
		return page.Italic(g.Term(formula.ParamName(v)))
	}
	return g.Variable(v)
}

func (g *guide) figuresTable(w *survey.Sweep) blocks {
	head := []page.Text{g.Say("Figure"), g.Say("Value")}
	if !slices.ContainsFunc(w.Measures, func(m survey.Measure) bool { return m.Statistic != study.ChanceOf }) {
		head = []page.Text{g.Say("Result"), g.Say("Chance")}
	}
	if w.Along != nil {
		head = []page.Text{capital(page.Plain(g.variable(w.Along).String()))}
		for _, i := range w.Shown {
			head = append(head, g.valueOf(w.Along, w.Values[i]))
		}
	}
	var rows [][]page.Text
	var slopes []page.Text
	for _, m := range w.Measures {
		g.estimated = g.estimated || m.Accuracy() != study.Exact
		row := []page.Text{g.label(w, m)}
		for _, i := range w.Shown {
			row = append(row, g.figure(w, m, i))
		}
		if w.Along == nil && m.Statistic.IsChance() && m.Accuracy() == study.Exact {
			row[1] = page.Join(" ", row[1], g.oneIn(m.Figures[0].Num()))
		}
		rows = append(rows, row)
		if slope, even := w.Slope(m); even {
			slopes = append(slopes, g.gain(m, slope))
		} else if m.Statistic == study.Extent {
			slopes = append(slopes, nil)
		}
	}
	switch lead := w.Measures[w.Lead]; {
	case w.Unit.Sign() == 0 || !slices.ContainsFunc(lead.Figures, isNumber):
	case len(slopes) == len(rows):
		head = append(head, g.point(w))
		for i := range rows {
			rows[i] = append(rows[i], slopes[i])
		}
	default:
		row := []page.Text{g.point(w)}
		if len(rows) > 1 {
			row[0] = page.Join(" ", row[0], page.Bracketed(page.Plain(g.describe(w, lead).String())))
		}
		for _, i := range w.Shown {
			if gain, known := w.Gain(lead, i); known {
				row = append(row, g.gain(lead, gain))
			} else {
				row = append(row, nil)
			}
		}
		rows = append(rows, row)
	}
	return table(head, rows)
}

func isNumber(f study.Figure) bool { return f.Kind() == ir.Number }

// oneIn gives a small chance in the form that drop tables use.
func (g *guide) oneIn(p num.Num) page.Text {
	if p.Sign() == 0 || !p.Less(num.Ratio(1, 10)) {
		return nil
	}
	return page.Bracketed(g.Say("1 in {0}", g.Rounded("", p.Inv(), 3)))
}

func (g *guide) point(w *survey.Sweep) page.Text {
	if w.Unit.Equal(num.One) && show.FormatOfVar(w.Along) == "" {
		return g.Say("One more point")
	}
	return g.Say("{0} more", g.valueOf(w.Along, ir.OfNum(w.Unit)))
}

func (g *guide) label(w *survey.Sweep, m survey.Measure) page.Text {
	if m.Statistic == study.ChanceOf && m.Outcome.Kind() != ir.Number && m.Fields == nil && m.Decl == nil || w.Cases != nil {
		return g.describe(w, m) // it starts with the pack's own text
	}
	return capital(g.describe(w, m))
}

// describe says what a measure is, in lower case.
func (g *guide) describe(w *survey.Sweep, m survey.Measure) page.Text {
	var parts []page.Text
	if kind := m.Case.Kind(); kind == ir.Number || kind == ir.Bool {
		parts = append(parts, g.Say("{0} = {1}", g.variable(w.Cases), g.valueOf(w.Cases, m.Case)))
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
	var what page.Text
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
	return page.Join(": ", page.Join(", ", parts...), what)
}

func (g *guide) figure(w *survey.Sweep, m survey.Measure, i int) page.Text {
	switch v, format := m.Figures[i].Value, show.Format(m.FigureUnit()); {
	case v.Kind() == ir.Never:
		return missing
	case m.Figures[i].Accuracy != study.Exact && m.Statistic.IsChance():
		return g.EstimatedChance(m.Figures[i])
	case m.Figures[i].Accuracy != study.Exact:
		return g.Estimate(format, m.Figures[i], 4)
	case m.Statistic.IsChance():
		return g.ChanceAmong(v.Num(), w.Spread(m))
	case m.Statistic == study.Certain:
		return g.Value(format, v)
	case m.Statistic == study.Extent && v.Items()[0].Equal(v.Items()[1]):
		return g.Value(format, v.Items()[0])
	case m.Statistic == study.Extent:
		return page.Join("\u00a0–\u00a0", g.Value(format, v.Items()[0]), g.Value(format, v.Items()[1]))
	default:
		return g.Rounded(format, v.Num(), 4)
	}
}

func (g *guide) gain(m survey.Measure, gain num.Num) page.Text {
	format, digits, negligible := show.Format(m.FigureUnit()), 3, num.Pow10(-6)
	if m.Statistic.IsChance() {
		negligible = num.Pow10(-8)
	}
	if gain.Sign() != 0 && gain.Abs().Less(negligible) {
		return page.Plain("≈0")
	} else if gain.Abs().Less(num.Ratio(1, 1000)) {
		digits = 2
	}
	return g.Signed(gain, g.Rounded(format, gain, digits))
}

// example works out a weighted pick at one value of luck.
func (g *guide) example(of subject, w *survey.Sweep) blocks {
	e := g.study.Example(of.rule, w)
	if e == nil {
		return nil
	}
	var rows [][]page.Text
	for _, item := range e.Items {
		weight, worked := g.Number("", item.Weight), g.Worked(item.Node, e.Machine, item.Locals)
		if worked.String() == weight.String() {
			worked = nil
		}
		rows = append(rows, []page.Text{g.Value(show.Format(of.rule.Unit), item.Item), worked, weight, g.Chance(item.Weight.Div(e.Total))})
	}
	rows = append(rows, []page.Text{g.Say("Total").Strong(), nil, g.Number("", e.Total).Strong(), g.Chance(num.One).Strong()})
	return slices.Concat(
		say(g.Say("Example.").Strong(), g.Say("At {0} {1}, each chance is a weight divided by the total:", g.variable(w.Along), g.valueOf(w.Along, e.At))),
		table([]page.Text{g.Say("Result"), g.Say("Working"), g.Say("Weight"), g.Say("Chance")}, rows))
}
