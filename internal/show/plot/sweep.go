package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// Past these, a chart cannot be read.
const (
	mostSeries = 12
	mostRows   = 25
)

// Sweep charts series that have a point for each combination of settings, in
// order. They become curves over the numeric setting with the most values, or
// bars if there is none. The caller adds the title and Y.
func Sweep(ats []study.At, series []Series, lang string) *Chart {
	c := &Chart{Lang: lang}
	c.AddNote(Common(ats, lang))
	varying := varyingIn(ats)
	along, most := -1, 0
	for _, i := range varying {
		values := make(map[string]bool)
		for _, at := range ats {
			values[at[i].Values[0].ID()] = true
		}
		if ats[0][i].Values[0].Kind() == ir.Number && len(values) >= most {
			along, most = i, len(values)
		}
	}
	if along < 0 {
		c.Kind, c.Series = Bars, series
		for _, name := range Names(ats, lang) {
			c.Rows = append(c.Rows, show.Look{Name: name})
		}
	} else {
		c.X = axisOf(ats[0][along], lang)
		c.Series = curves(ats, series, along, slices.DeleteFunc(varying, func(i int) bool { return i == along }), lang)
	}
	c.Trim()
	return c
}

func axisOf(s ir.Setting, lang string) Axis {
	axis := Axis{show.LookOfSetting(s, lang).Name, show.FormatOfSetting(s)}
	if s.Source != nil {
		axis.Label += ", " + WordsIn(lang).Rank
	}
	return axis
}

// curves splits each series into one for every combination of the other settings.
func curves(ats []study.At, series []Series, along int, others []int, lang string) (all []Series) {
	for _, s := range series {
		places := make(map[string]int)
		for i, at := range ats {
			name := describe(at, others, lang)
			if _, found := places[name]; !found {
				look := s.Look
				if name != "" {
					look = show.Look{Name: strings.TrimPrefix(s.Name+", "+name, ", "), Icon: s.Icon}
				}
				places[name], all = len(all), append(all, Series{Look: look})
			}
			curve, p := &all[places[name]], s.Points[i]
			p.X = at[along].Values[0].Num().Float64()
			curve.Points = append(curve.Points, p)
		}
	}
	for _, s := range all {
		slices.SortStableFunc(s.Points, func(p, q Point) int { return cmp.Compare(p.X, q.X) })
	}
	return all
}

// Trim keeps the tallest series and rows if there are too many to read, and
// says so in the note.
func (c *Chart) Trim() {
	c.Series = pick(c.Series, c.tallest(len(c.Series), mostSeries, func(i int) (peak float64) {
		for _, p := range c.Series[i].Points {
			peak = taller(peak, p)
		}
		return peak
	}))
	if c.Kind != Bars {
		return
	}
	rows := c.tallest(len(c.Rows), min(mostRows, 3*mostRows/max(1, len(c.Series))), func(i int) (peak float64) {
		for _, s := range c.Series {
			peak = taller(peak, s.Points[i])
		}
		return peak
	})
	c.Rows = pick(c.Rows, rows)
	for i, s := range c.Series {
		c.Series[i].Points = pick(s.Points, rows)
	}
}

func taller(peak float64, p Point) float64 {
	if math.IsNaN(p.Y) {
		return peak
	}
	return max(peak, math.Abs(p.Y))
}

// tallest returns the indexes, in order, of the tallest of n things.
func (c *Chart) tallest(n, keep int, height func(int) float64) []int {
	order, heights := make([]int, n), make([]float64, n)
	for i := range order {
		order[i], heights[i] = i, height(i)
	}
	if n > keep {
		c.AddNote(fmt.Sprintf(WordsIn(c.Lang).Shown, keep, n))
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(heights[j], heights[i]) })
		order = order[:keep]
		slices.Sort(order)
	}
	return order
}

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}

func varyingIn(ats []study.At) (varying []int) {
	for i, first := range ats[0] {
		if slices.ContainsFunc(ats, func(at study.At) bool { return !at[i].Values[0].Equal(first.Values[0]) }) {
			varying = append(varying, i)
		}
	}
	return varying
}

// Names tells the combinations of a sweep apart, by the settings that vary.
func Names(ats []study.At, lang string) []string {
	names, varying := make([]string, len(ats)), varyingIn(ats)
	for i, at := range ats {
		names[i] = describe(at, varying, lang)
	}
	return names
}

// Common writes the settings that all the combinations share.
func Common(ats []study.At, lang string) string {
	var fixed []int
	varying := varyingIn(ats)
	for i := range ats[0] {
		if !slices.Contains(varying, i) {
			fixed = append(fixed, i)
		}
	}
	return describe(ats[0], fixed, lang)
}

func describe(at study.At, indexes []int, lang string) string {
	var parts []string
	for _, s := range pick(at, indexes) {
		parts = append(parts, show.LookOfSetting(s, lang).Name+" = "+LookOf(s.Values[0], show.FormatOfSetting(s), lang).Name)
	}
	return strings.Join(parts, ", ")
}

// LookOf returns the look of an outcome on a chart.
func LookOf(v ir.Value, format show.Format, lang string) show.Look {
	switch {
	case v.Kind() == ir.Number:
		return show.Look{Name: number(v.Num().Float64(), 6, format, lang)}
	case v.Kind() != ir.Bool:
		return format.Look(v, lang)
	case v.Bool():
		return show.Look{Name: WordsIn(lang).Yes}
	}
	return show.Look{Name: WordsIn(lang).No}
}
