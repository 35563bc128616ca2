package plot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/study"
)

// Past these, a chart cannot be read.
const (
	mostSeries = 12
	mostRows   = 25
)

// Overlay starts a chart of a sweep, with a note of the settings that its
// points share. It also returns names that tell the points apart.
func Overlay(kind Kind, points []study.At, lang string) (_ *Chart, names []show.Look) {
	c := &Chart{Kind: kind, Lang: lang}
	varying, shared := study.Varying(points)
	c.AddNote(c.describe(shared))
	for _, at := range varying {
		names = append(names, show.Look{Name: c.describe(at)})
	}
	return c, names
}

func (c *Chart) describe(at study.At) string {
	var parts []string
	for _, s := range at {
		parts = append(parts, show.LookOfSetting(s, c.Lang).Name+" = "+LookOf(s.Values[0], show.FormatOfSetting(s), c.Lang).Name)
	}
	return strings.Join(parts, ", ")
}

// Measures charts one or more measures of one statistic. At one point they are
// bars. Over a sweep they are curves along the numeric setting that has the most
// values or, if there is none, a group of bars for each point.
func Measures(points []study.At, measures []study.Measure, lang string) *Chart {
	c, names := Overlay(Bars, points, lang)
	c.Y = Axis{c.labelOf(measures[0].Statistic), show.Format(measures[0].FigureUnit())}
	series := make([]Series, len(measures))
	for i, m := range measures {
		series[i] = SeriesOf(m, lang)
	}
	varying, _ := study.Varying(points)
	switch along := longestAxis(varying); {
	case len(points) == 1:
		c.Series = make([]Series, 1)
		for _, s := range series {
			c.Rows, c.Series[0].Points = append(c.Rows, s.Look), append(c.Series[0].Points, s.Points[0])
		}
	case along < 0:
		c.Rows, c.Series = names, series
	default:
		c.curves(varying, along, series)
	}
	c.Trim()
	if measures[0].Accuracy() == study.Sampled {
		c.AddNote(c.Words().Phrase("With 95% intervals"))
	} else if slices.ContainsFunc(measures[0].Figures, func(f study.Figure) bool { return f.P5 < f.P95 }) {
		c.AddNote(c.Words().Phrase("The band holds the middle 90%"))
	}
	return c
}

func (c *Chart) labelOf(statistic study.Statistic) string {
	switch l := c.Words(); {
	case statistic.IsChance():
		return l.Phrase("Chance")
	case statistic == study.CountOf:
		return l.Phrase("Times per run")
	case statistic == study.Certain:
		return l.Phrase("Value")
	default:
		return l.Phrase("Average")
	}
}

// SeriesOf names a measure, and returns a point, with no X, for each of its
// figures. A sampled figure has its interval as its range, and any other its spread.
func SeriesOf(m study.Measure, lang string) (s Series) {
	switch {
	case m.Statistic == study.ChanceOf || m.Statistic == study.CountOf:
		s.ID, s.Look = m.Outcome.Brief(), LookOf(m.Outcome, show.Format(m.Unit), lang)
	case m.Decl != nil:
		s.ID, s.Look = m.Decl.About().Name, show.LookOf(m.Decl.About(), lang)
	default:
		s.ID = strings.Join(m.Fields, ".")
		s.Name = s.ID
	}
	sampled := m.Accuracy() == study.Sampled
	for _, f := range m.Figures {
		p := Point{Y: f.Float(), Low: f.P5, High: f.P95}
		if sampled {
			p.Low, p.High = 0, 0
		}
		if f.Accuracy == study.Sampled && !math.IsInf(f.High-f.Low, 0) {
			p.Low, p.High = f.Low, f.High
		}
		s.Points = append(s.Points, p)
	}
	return s
}

// longestAxis returns the numeric setting that has the most values, or -1.
func longestAxis(points []study.At) int {
	along, most := -1, 0
	for i, first := range points[0] {
		values := make(map[string]bool)
		for _, at := range points {
			values[at[i].Values[0].ID()] = true
		}
		if first.Values[0].Kind() == ir.Number && len(values) >= most {
			along, most = i, len(values)
		}
	}
	return along
}

// curves splits each series into one for every combination of the other settings.
func (c *Chart) curves(points []study.At, along int, series []Series) {
	setting := points[0][along]
	c.Kind, c.X = Curves, Axis{show.LookOfSetting(setting, c.Lang).Name, show.FormatOfSetting(setting)}
	if setting.Source != nil {
		c.X.Label = c.Words().Phrase("{0} rank", c.X.Label)
	}
	for _, s := range series {
		places := make(map[string]int)
		for i, at := range points {
			name := c.describe(slices.Concat(at[:along], at[along+1:]))
			if _, found := places[name]; !found {
				look := s.Look
				if name != "" {
					look = show.Look{Name: strings.TrimPrefix(s.Name+", "+name, ", "), Icon: s.Icon}
				}
				places[name], c.Series = len(c.Series), append(c.Series, Series{ID: s.ID, Look: look})
			}
			curve, p := &c.Series[places[name]], s.Points[i]
			p.X = at[along].Values[0].Num().Float64()
			curve.Points = append(curve.Points, p)
		}
	}
	for _, s := range c.Series {
		slices.SortStableFunc(s.Points, func(p, q Point) int { return cmp.Compare(p.X, q.X) })
	}
}

// Trim keeps the tallest series and rows if there are too many to read, and
// says so in the note.
func (c *Chart) Trim() {
	c.noteShown(mostSeries, len(c.Series))
	c.Series = study.TopK(c.Series, mostSeries, Series.Peak)
	if c.Kind != Bars {
		return
	}
	peaks := make([]float64, len(c.Rows))
	for _, s := range c.Series {
		for i := range s.Points {
			peaks[i] = max(peaks[i], Series{Points: s.Points[i : i+1]}.Peak())
		}
	}
	rows := study.TopIndexes(len(c.Rows), min(mostRows, 3*mostRows/max(1, len(c.Series))), func(i, j int) int { return cmp.Compare(peaks[i], peaks[j]) })
	c.noteShown(len(rows), len(c.Rows))
	c.Rows = pick(c.Rows, rows)
	for i, s := range c.Series {
		c.Series[i].Points = pick(s.Points, rows)
	}
}

// Peak returns how far from 0 the series gets.
func (s Series) Peak() (height float64) {
	for _, p := range s.Points {
		if !math.IsNaN(p.Y) {
			height = max(height, math.Abs(p.Y))
		}
	}
	return height
}

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}

func (c *Chart) noteShown(shown, all int) {
	if shown < all {
		c.AddNote(c.Words().Phrase("{0} of {1} are shown", c.Count(int64(shown)), c.Count(int64(all))))
	}
}

// LookOf returns the look of an outcome, in a language's own words and signs.
func LookOf(v ir.Value, format show.Format, lang string) show.Look {
	switch l := words.In(lang); v.Kind() {
	case ir.Number:
		return show.Look{Name: l.Signs(format.Value(v))}
	case ir.Bool:
		return show.Look{Name: l.Value(format, v).String()}
	}
	return format.Look(v, lang)
}
