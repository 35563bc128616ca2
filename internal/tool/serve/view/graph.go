package view

import (
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
)

// Graph is a chart for the page to draw. The page sends one back to download it.
type Graph struct {
	Kind   string   `json:"kind"` // one of kindNames
	Title  string   `json:"title"`
	Note   string   `json:"note"`
	X      Axis     `json:"x"`
	Y      Axis     `json:"y"`
	Rows   []Look   `json:"rows,omitempty"` // of bars
	Series []Series `json:"series"`
}

// Axis names a scale.
type Axis struct {
	Label  string      `json:"label"`
	Format show.Format `json:"format"`
}

// Series is one curve or one set of bars.
type Series struct {
	ID string `json:"id"` // shared with the pinned series, and with a Row
	Look
	Pinned bool         `json:"pinned"`
	Points [][2]float64 `json:"points"`
}

var kindNames = []string{plot.Curves: "curves", plot.Steps: "steps", plot.Columns: "columns", plot.Bars: "bars"}

func graphOf(c *plot.Chart) *Graph {
	g := &Graph{Kind: kindNames[c.Kind], Title: c.Title, Note: c.Note, X: Axis(c.X), Y: Axis(c.Y)}
	for _, row := range c.Rows {
		g.Rows = append(g.Rows, Look(row))
	}
	for _, s := range c.Series {
		series := Series{Look: Look(s.Look), Points: [][2]float64{}}
		for _, p := range s.Points {
			series.add(p.X, p.Y)
		}
		g.Series = append(g.Series, series)
	}
	return g
}

func (s *Series) add(x, y float64) {
	if math.Abs(x) < largest && math.Abs(y) < largest { // so not NaN either
		s.Points = append(s.Points, [2]float64{x, y})
	}
}

// chart checks a graph that came from the page, and returns it for plot to draw.
func (g *Graph) chart() (*plot.Chart, error) {
	const mostSeries, mostPoints, longestText = 4 * fewOutcomes, 1000, 300
	text := func(s string) string { return diag.Shorten(s, longestText) }
	look := func(l Look) show.Look {
		return show.Look{Name: text(l.Name), Icon: text(l.Icon), Color: text(l.Color)}
	}
	kind := slices.Index(kindNames, g.Kind)
	c := &plot.Chart{Kind: plot.Kind(kind), Title: text(g.Title), Note: text(g.Note),
		X: plot.Axis{Label: text(g.X.Label), Format: g.X.Format}, Y: plot.Axis{Label: text(g.Y.Label), Format: g.Y.Format}}
	misshapen := func(s Series) bool {
		return len(s.Points) == 0 || len(s.Points) > mostPoints || c.Kind == plot.Bars && len(s.Points) != len(g.Rows)
	}
	if kind < 0 || len(g.Series) == 0 || len(g.Series) > mostSeries || slices.ContainsFunc(g.Series, misshapen) {
		return nil, diag.Errorf(diag.Span{}, "this is not a chart that the workbench draws")
	}
	if c.Kind == plot.Columns && len(g.Series) > 1 {
		c.Kind = plot.Curves // plot draws one lot of columns only
	}
	for _, row := range g.Rows {
		c.Rows = append(c.Rows, look(row))
	}
	compared := slices.ContainsFunc(g.Series, func(s Series) bool { return s.Pinned })
	for _, s := range g.Series {
		series := plot.Series{Look: look(s.Look)}
		if s.Pinned {
			series.Name, series.Color = strings.TrimPrefix(series.Name+", pinned", ", "), ""
		} else if compared && s.Name == "" {
			series.Name = "now"
		}
		for _, p := range s.Points {
			series.Points = append(series.Points, plot.Point{X: p[0], Y: p[1]})
		}
		c.Series = append(c.Series, series)
	}
	return c, nil
}
