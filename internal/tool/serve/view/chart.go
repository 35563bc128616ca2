package view

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
)

// drawable returns a chart without the points that JSON cannot hold, or nil if none is left.
func drawable(c *plot.Chart) *plot.Chart {
	for i, s := range c.Series {
		c.Series[i].Points = slices.DeleteFunc(s.Points, func(p plot.Point) bool {
			return !(math.Abs(p.X) < largest && math.Abs(p.Y)+math.Abs(p.Low)+math.Abs(p.High) < largest) // so not NaN either
		})
	}
	c.Series = slices.DeleteFunc(c.Series, func(s plot.Series) bool { return len(s.Points) == 0 })
	if len(c.Series) == 0 {
		return nil
	}
	return c
}

// addPinned adds the series of a pinned chart, which may be nil, that differ from their present ones.
func addPinned(now, pinned *plot.Chart) {
	if pinned == nil || pinned.Y.Format != now.Y.Format {
		return
	}
	for _, old := range pinned.Series {
		if slices.ContainsFunc(now.Series, func(s plot.Series) bool { return s.ID == old.ID && !slices.EqualFunc(s.Points, old.Points, mayBeSame) }) {
			old.Pinned = true
			now.Series = append(now.Series, old)
		}
	}
}

// mayBeSame reports whether two points are equal, or have intervals that overlap.
func mayBeSame(p, q plot.Point) bool {
	if p.Low < p.High && q.Low < q.High {
		return p.X == q.X && p.Low <= q.High && q.Low <= p.High
	}
	return p == q
}

// ChartFile returns a chart that the page sent back, as "svg", "png" or "csv".
func ChartFile(c *plot.Chart, format string, dark bool) ([]byte, error) {
	const mostSeries, mostPoints = 4 * fewOutcomes, 1000
	misshapen := func(s plot.Series) bool {
		return len(s.Points) == 0 || len(s.Points) > mostPoints || c.Kind == plot.Bars && len(s.Points) != len(c.Rows)
	}
	known := slices.Contains([]plot.Kind{plot.Curves, plot.Steps, plot.Columns, plot.Bars}, c.Kind)
	if !known || len(c.Series) == 0 || len(c.Series) > mostSeries || slices.ContainsFunc(c.Series, misshapen) {
		return nil, diag.Errorf(diag.Span{}, "this is not a chart that the workbench draws")
	}
	if format == "csv" {
		return chartCSV(c)
	}
	if c.Kind == plot.Bars {
		c.Trim()
	}
	return c.File(format, dark)
}

// chartCSV has a row for each point, which suits a pivot table.
func chartCSV(c *plot.Chart) ([]byte, error) {
	var out bytes.Buffer
	sheet := show.NewCSV(&out, "series", c.X.Label, c.Y.Label)
	for _, s := range c.Series {
		name := cmp.Or(s.Name, c.Title)
		if s.Pinned {
			name += ", pinned"
		}
		for i, p := range s.Points {
			sheet.Add(ir.OfText(name))
			if c.Kind == plot.Bars {
				sheet.Add(ir.OfText(c.Rows[i].Name))
			} else {
				sheet.AddFloat(p.X)
			}
			sheet.AddFloat(p.Y)
			sheet.EndRow()
		}
	}
	err := sheet.Close()
	return out.Bytes(), err
}
