package wiki

import (
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// chart draws the lead measure and its fellows, if one of them bends enough to
// show what the table does not. It draws no curve twice, and only a few a page.
func (g *guide) chart(t *topic, w *survey.Sweep) blocks {
	const fewestPoints, mostCharts = 5, 6
	if g.opts.NoCharts || w.Along == nil || w.Along.Type.Kind != ir.Number || len(w.Values) < fewestPoints || len(g.charted) == mostCharts || g.study.IsLong() {
		return nil
	}
	lead := w.Measures[w.Lead]
	c := &plot.Chart{
		Kind: plot.Curves, Title: t.name.String(), Lang: g.Code(), Narrow: true,
		X: plot.Axis{Label: words.Capital(g.variable(w.Along).String()), Format: show.FormatOfVar(w.Along)},
		Y: plot.Axis{Label: g.label(w, lead).String(), Format: show.Format(lead.FigureUnit())},
	}
	if lead.Statistic.IsChance() {
		c.Y.Label = g.Phrase("Chance")
	}
	var top float64 // of the curves that bend
	for _, m := range w.Measures {
		if m.Statistic != lead.Statistic || !slices.ContainsFunc(m.Figures, isNumber) {
			continue
		}
		series := plot.Series{Look: show.Look{Name: g.label(w, m).String()}}
		for _, v := range []ir.Value{m.Case, m.Outcome} {
			if v.Kind() == ir.Row {
				series.Color = g.Look(v).Color
			}
		}
		for i := range w.Shown[len(w.Shown)-1] + 1 {
			f := m.Figures[i]
			p := plot.Point{X: w.Values[i].Num().Float64(), Y: f.Float()}
			if f.Accuracy == study.Sampled && !math.IsInf(f.High-f.Low, 0) {
				p.Low, p.High = f.Low, f.High
			}
			series.Points = append(series.Points, p)
		}
		if at := slices.IndexFunc(c.Series, func(s plot.Series) bool { return slices.Equal(s.Points, series.Points) }); at >= 0 {
			c.Series[at].Name += ", " + series.Name // its line would hide that one
			continue
		}
		if c.Series = append(c.Series, series); bends(series.Points) {
			top = max(top, height(series.Points))
		}
	}
	const towering = 4 // times as high, as the chance of nothing may be, which would flatten them
	c.Series = slices.DeleteFunc(c.Series, func(s plot.Series) bool { return height(s.Points) > towering*top })
	drawn := func(before []study.Figure) bool { return slices.EqualFunc(before, lead.Figures, study.Figure.Equal) }
	if top == 0 || slices.ContainsFunc(g.charted, drawn) {
		return nil
	}
	g.charted = append(g.charted, lead.Figures)
	if len(c.Series) == 1 {
		c.Y.Label, c.Series[0].Name = c.Series[0].Name, ""
	} else if !lead.Statistic.IsChance() {
		c.Y.Label = ""
	}
	c.Mark(lead.Accuracy())
	c.Trim()
	return blocks{page.Chart(func() string {
		svg, _ := c.SVG(plot.Light) // numbers too large to draw still have their table
		return string(svg)
	})}
}

// bends reports whether a curve strays from its chord by a good part of its height, and is more than one step.
func bends(points []plot.Point) bool {
	const share, fewestLevels = 0.15, 3
	first, last := points[0], points[len(points)-1]
	var stray float64
	levels := map[float64]bool{}
	for _, p := range points {
		chord := first.Y + float64((last.Y-first.Y)*(p.X-first.X))/(last.X-first.X)
		if !math.IsNaN(p.Y) {
			stray, levels[p.Y] = max(stray, math.Abs(p.Y-chord)), true
		}
	}
	return len(levels) >= fewestLevels && stray > share*height(points)
}

func height(points []plot.Point) (most float64) {
	for _, p := range points {
		if math.Abs(p.Y) > most {
			most = math.Abs(p.Y)
		}
	}
	return most
}

func isNumber(f study.Figure) bool { return f.Kind() == ir.Number }
