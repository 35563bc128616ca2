package view

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
)

// Table returns every outcome of an expression as CSV, with the pinned odds beside.
func (p Pair) Table(ctx context.Context, expr string) ([]byte, error) {
	const mostRows = 100_000
	q, err := check.Query(p.Now.program(), expr, nil)
	if err != nil {
		return nil, err
	}
	c, err := p.cast(ctx)
	if err != nil {
		return nil, err
	}
	now, pinned, _, err := c.solve(ctx, expr, q, 0)
	if err != nil {
		return nil, err
	}
	if pinned != nil && pinned.Dist == nil {
		pinned = nil
	}
	if now.Dist == nil || now.Dist.Len() > mostRows || pinned != nil && pinned.Dist.Len() > mostRows {
		return nil, diag.Limitf(diag.Span{}, "this has more than %d outcomes", mostRows).Hintf("Use luck odds --csv in a terminal.")
	}
	columns := show.Columns(now.Type, "value")
	header := append(slices.Clone(columns), "p")
	if pinned != nil {
		header = append(header, "pinned p")
	}
	var out bytes.Buffer
	sheet := show.NewCSV(&out, header...)
	for _, v := range outcomesOf(now, pinned, allOutcomes) {
		cells := make([]ir.Value, len(columns))
		if _, misfit := ir.Fit(diag.Span{}, v, now.Type); misfit == nil {
			cells = show.Cells(now.Type, v)
		} else {
			cells[0] = v
		}
		sheet.Add(cells...)
		if sheet.AddFloat(float(shareOf(now, v))); pinned != nil {
			sheet.AddFloat(float(shareOf(pinned, v)))
		}
		sheet.EndRow()
	}
	err = sheet.Close()
	return out.Bytes(), err
}

func allOutcomes(d *dist.Dist) []ir.Value {
	values := make([]ir.Value, d.Len())
	for i := range values {
		values[i] = d.Value(i)
	}
	return values
}

// File returns a graph as "svg", "png" or "csv".
func (g *Graph) File(format string, dark bool) ([]byte, error) {
	c, err := g.chart()
	if err != nil {
		return nil, err
	}
	if format == "csv" {
		return chartCSV(c)
	}
	theme := plot.Light
	if dark {
		theme = plot.Dark
	}
	if c.Kind == plot.Bars {
		c.Trim()
	}
	switch format {
	case "svg":
		return c.SVG(theme)
	case "png":
		return c.PNG(theme)
	}
	return nil, diag.Errorf(diag.Span{}, "a chart can be saved as svg, png or csv")
}

// chartCSV has a row for each point, which suits a pivot table.
func chartCSV(c *plot.Chart) ([]byte, error) {
	var out bytes.Buffer
	sheet := show.NewCSV(&out, "series", c.X.Label, c.Y.Label)
	for _, s := range c.Series {
		for i, p := range s.Points {
			if sheet.Add(ir.OfText(cmp.Or(s.Name, c.Title))); c.Kind == plot.Bars {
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
