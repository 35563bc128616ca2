package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

var missing = page.Plain("–")

// figuresTable has a row for each measure, and says what one more point adds.
func (g *guide) figuresTable(w *survey.Sweep) blocks {
	head := []page.Text{g.Say("Figure"), g.Say("Value")}
	if !slices.ContainsFunc(w.Measures, func(m survey.Measure) bool { return m.Statistic != study.ChanceOf }) {
		head = []page.Text{g.Say("Result"), g.Say("Chance")}
	}
	if w.Along != nil {
		head = g.head(w)
	}
	if w.Cases != nil && slices.ContainsFunc(w.Measures[1:], func(m survey.Measure) bool { return m.Case.Equal(w.Measures[0].Case) }) {
		return table(head, g.bandedByCase(w))
	}
	var rows [][]page.Text
	var slopes []page.Text
	for _, alike := range twins(w) {
		m := alike[0]
		rows = append(rows, g.row(g.labelAll(w, alike), w, m))
		if slope, even := w.Slope(m); even {
			slopes = append(slopes, g.gain(m, slope))
		} else if m.Statistic == study.Extent {
			slopes = append(slopes, nil)
		}
	}
	if len(slopes) == len(rows) && w.Unit.Sign() != 0 {
		head = append(head, g.point(w))
		for i := range rows {
			rows[i] = append(rows[i], slopes[i])
		}
	} else if gains := g.gains(w); gains != nil {
		rows = append(rows, gains)
	} else {
		return table(head, rows)
	}
	if !g.pointsExplained && w.Measures[w.Lead].Statistic.IsChance() {
		g.pointsExplained = true
		return append(table(head, rows), say(page.Faint(g.Phrase("What one more point adds to a chance is in percentage points.")))...)
	}
	return table(head, rows)
}

// twins gathers the items or outcomes that would repeat one row of chances, unless an item has a second row.
func twins(w *survey.Sweep) (groups [][]survey.Measure) {
	const fewest = 3
	isPlain := func(m survey.Measure) bool {
		named := m.Outcome.Kind() == ir.Text || m.Outcome.Kind() == ir.Row
		return named && w.Cases == nil && m.Statistic == study.ChanceOf && m.Fields == nil && m.Decl == nil && m.Accuracy() == study.Exact &&
			!slices.ContainsFunc(w.Measures, func(other survey.Measure) bool {
				return other.Statistic == study.CountOf && other.Outcome.Equal(m.Outcome)
			})
	}
	for rest := slices.Clone(w.Measures); len(rest) > 0; {
		first := rest[0]
		isTwin := func(m survey.Measure) bool {
			return slices.EqualFunc(m.Figures, first.Figures, study.Figure.Equal) && isPlain(m)
		}
		alike := slices.DeleteFunc(slices.Clone(rest), func(m survey.Measure) bool { return !isTwin(m) })
		if len(alike) >= fewest && isPlain(first) {
			groups, rest = append(groups, alike), slices.DeleteFunc(rest, isTwin)
		} else {
			groups, rest = append(groups, []survey.Measure{first}), rest[1:]
		}
	}
	return groups
}

func (g *guide) labelAll(w *survey.Sweep, alike []survey.Measure) (text page.Text) {
	for _, m := range alike {
		text = page.Join(", ", text, g.label(w, m))
	}
	if len(alike) > 1 {
		return slices.Concat(text, page.Aside(g.Say("each")))
	}
	return text
}

func (g *guide) row(label page.Text, w *survey.Sweep, m survey.Measure) []page.Text {
	row := []page.Text{label}
	for _, i := range w.Shown {
		row = append(row, slices.Concat(g.figure(w, m, i), g.oneIn(w, m, i)))
	}
	return row
}

func (g *guide) bandedByCase(w *survey.Sweep) (rows [][]page.Text) {
	alone := *w
	alone.Cases = nil
	for i, m := range w.Measures {
		if i == 0 || !m.Case.Equal(w.Measures[i-1].Case) {
			rows = append(rows, []page.Text{capital(g.subject(w, survey.Measure{Case: m.Case}))})
		}
		rows = append(rows, g.row(g.label(&alone, m), w, m))
	}
	return rows
}

// gains is a row of what one more point adds to the lead. If that is mere rounding, now up and now down, there is none.
func (g *guide) gains(w *survey.Sweep) []page.Text {
	lead, row := w.Measures[w.Lead], []page.Text{g.point(w)}
	if len(w.Measures) > 1 {
		row[0] = slices.Concat(row[0], page.Aside(g.describe(w, lead)))
	}
	var signs []int
	for _, i := range w.Shown {
		if gain, known := w.Gain(lead, i); known {
			row, signs = append(row, g.gain(lead, gain)), append(signs, gain.Sign())
		} else {
			row = append(row, nil)
		}
	}
	if changes := slices.Compact(signs); len(changes) == 0 || len(changes) > 2 || len(changes) == 1 && changes[0] == 0 {
		return nil
	}
	return row
}

// head names a sweep's variable, and the values shown.
func (g *guide) head(w *survey.Sweep) []page.Text {
	head := []page.Text{capital(page.Plain(g.variable(w.Along).String()))}
	for _, i := range w.Shown {
		head = append(head, g.valueOf(w.Along, w.Values[i]))
	}
	return head
}

// oneIn gives a small chance in the form that drop tables use. In a row that has larger ones, it must be tiny.
func (g *guide) oneIn(w *survey.Sweep, m survey.Measure, i int) page.Text {
	p := m.Figures[i].Num()
	if !m.Statistic.IsChance() || m.Accuracy() != study.Exact || p.Sign() == 0 {
		return nil
	}
	_, greatest := w.Extremes(m)
	if p.Less(num.Ratio(1, 100)) || greatest.Less(num.Ratio(1, 20)) || w.Along == nil && p.Less(num.Ratio(1, 10)) {
		return g.OneIn(p)
	}
	return nil
}

func (g *guide) point(w *survey.Sweep) page.Text {
	if w.Along == nil || w.Unit.Equal(num.One) && show.FormatOfVar(w.Along) == "" {
		return g.Say("One more point")
	}
	return g.Say("{0} more", g.valueOf(w.Along, ir.OfNum(w.Unit)))
}

func (g *guide) figure(w *survey.Sweep, m survey.Measure, i int) page.Text {
	g.estimated = g.estimated || m.Figures[i].Accuracy != study.Exact
	switch v, format := m.Figures[i].Value, show.Format(m.FigureUnit()); {
	case v.Kind() == ir.Never:
		return missing
	case m.Figures[i].Accuracy != study.Exact && m.Statistic.IsChance():
		return g.EstimatedChance(m.Figures[i])
	case m.Figures[i].Accuracy != study.Exact:
		return g.Estimate(format, m.Figures[i], 4)
	case m.Statistic.IsChance():
		least, greatest := w.Extremes(m)
		return g.ChanceAmong(v.Num(), greatest.Sub(least))
	case m.Statistic == study.Certain:
		return g.Value(format, v)
	case m.Statistic == study.Extent && v.Items()[0].Equal(v.Items()[1]):
		return g.Value(format, v.Items()[0])
	case m.Statistic == study.Extent:
		return page.Join("–", g.Value(format, v.Items()[0]), g.Value(format, v.Items()[1]))
	}
	digits := 4
	if least, greatest := w.Extremes(m); least.Abs().Mul(num.Ratio(11, 10)).Less(greatest) {
		digits = 3
	}
	return g.Rounded(show.Format(m.FigureUnit()), m.Figures[i].Num(), digits)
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
