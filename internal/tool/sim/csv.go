package sim

import (
	"io"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// WriteCSV writes a row for each figure, ready for a pivot table.
func (r *Report) WriteCSV(out io.Writer) error {
	var header []string
	for _, s := range r.Results[0].At {
		header = append(header, s.Name())
	}
	sheet := show.NewCSV(out, append(header, "kind", "name", "value", "time", "mean", "low", "high", "p5", "p95", "at_least_once", "runs")...)
	for _, result := range r.Results {
		var none ir.Value
		row := func(kind, name string, value, time ir.Value, figures ...float64) {
			const columns = 6
			for _, s := range result.At {
				sheet.Add(s.Values[0])
			}
			sheet.Add(ir.OfText(kind), ir.OfText(name), value, time)
			sheet.AddFloat(figures...)
			sheet.Add(append(make([]ir.Value, columns-len(figures)), ir.OfInt(r.Runs))...)
			sheet.EndRow()
		}
		estimate := func(kind, name string, e Estimate) {
			row(kind, name, none, none, e.Mean, e.Low, e.High, e.P5, e.P95)
		}
		for _, t := range result.Tallies {
			row("rolls", t.Expr, none, none, t.Rolls)
			if t.TooMany {
				row("too_many", t.Expr, none, none)
			}
			for _, o := range t.Outcomes {
				row("outcome", t.Expr, o.Value, none, o.PerRun, o.Low, o.High, o.P5, o.P95, o.AtLeastOnce)
			}
			if t.Total != nil {
				estimate("total", t.Expr, *t.Total)
			}
		}
		for _, source := range r.Sources {
			estimate("uptime", source.Name, result.Buffs[source.Name])
		}
		for _, v := range r.Stats {
			stat := result.Stats[v.Name]
			estimate("stat", v.Name, stat.Estimate)
			for i, mean := range stat.OverTime {
				row("over_time", v.Name, none, ir.OfNum(r.Moment(i, len(stat.OverTime))), mean)
			}
		}
	}
	return sheet.Close()
}
