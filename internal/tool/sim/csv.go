package sim

import (
	"io"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// sheet writes the rows of one build.
type sheet struct {
	*Report
	out *show.CSV
	at  study.At
}

// row is a line of a sheet. Its figures fill the columns from mean on.
type row struct {
	kind, name  string
	value, time ir.Value
	figures     []float64
	percentiles map[string]float64
}

// WriteCSV writes a row for each figure, ready for a pivot table.
func (r *Report) WriteCSV(out io.Writer) error {
	header := append(show.SettingTitles(r.Results[0].At), "kind", "name", "value", "time", "mean", "low", "high", "p5", "p95", "at_least_once", "runs")
	for _, percent := range r.Percentiles {
		header = append(header, "percentile_"+percent.String())
	}
	csv := show.NewCSV(out, header...)
	for _, result := range r.Results {
		sheet{r, csv, result.At}.addResult(&result)
	}
	for _, c := range r.Differences {
		sheet{r, csv, c.At}.addComparison(&c)
	}
	return csv.Close()
}

func (s sheet) add(r row) {
	const columns = 6
	s.out.AddSettings(s.at)
	s.out.Add(ir.OfText(r.kind), ir.OfText(r.name), r.value, r.time)
	s.out.AddFloat(r.figures...)
	s.out.Add(append(make([]ir.Value, columns-len(r.figures)), ir.OfInt(s.Runs))...)
	for _, percent := range s.Percentiles {
		if x, known := r.percentiles[percent.String()]; known {
			s.out.AddFloat(x)
		} else {
			s.out.Add(ir.Value{})
		}
	}
	s.out.EndRow()
}

func (s sheet) addEstimate(kind, name string, e Estimate) {
	s.add(row{kind: kind, name: name, figures: []float64{e.Mean, e.Low, e.High, e.P5, e.P95}, percentiles: e.Percentiles})
	if e.LeftOut != nil {
		s.add(row{kind: kind + "_left_out", name: name, value: e.LeftOut.Value, figures: []float64{e.LeftOut.Mean}})
	}
	if e.Outlier != nil {
		s.add(row{kind: kind + "_outlier", name: name, value: ir.OfNum(num.Shortest(*e.Outlier))})
	}
}

func (s sheet) addResult(result *Result) {
	for _, t := range result.Tallies {
		s.add(row{kind: "rolls", name: t.Expr, figures: []float64{t.Rolls}})
		if t.TooMany {
			s.add(row{kind: "too_many", name: t.Expr})
		}
		for _, o := range t.Outcomes {
			s.add(row{kind: "outcome", name: t.Expr, value: o.Value,
				figures: []float64{o.PerRun, o.Low, o.High, o.P5, o.P95, o.AtLeastOnce}, percentiles: o.Percentiles})
		}
		for _, item := range t.Items {
			s.add(row{kind: "item", name: t.Expr, value: item.Item,
				figures: []float64{item.PerRun, item.Low, item.High, item.P5, item.P95, item.AtLeastOnce}, percentiles: item.Percentiles})
		}
		if t.Total != nil {
			s.addEstimate("total", t.Expr, *t.Total)
		}
	}
	for _, source := range s.Sources {
		s.addEstimate("uptime", source.Name, result.Buffs[source.Name])
	}
	for _, v := range s.Stats {
		stat := result.Stats[v.Name]
		s.addEstimate("stat", v.Name, stat.Estimate)
		for i, mean := range stat.OverTime {
			s.add(s.overTime(v, s.Moment(i, len(stat.OverTime)), mean))
		}
	}
	if reached := result.ReachedLasting; reached != nil {
		s.addEstimate("length", s.Scenario.Name, *result.Length)
		s.add(row{kind: "reached_lasting", name: s.Scenario.Name, figures: []float64{reached.Mean, reached.Low, reached.High}})
	}
}

func (s sheet) overTime(stat *ir.Var, moment num.Num, mean float64) row {
	kind := "over_time"
	if s.Scenario.Until != nil {
		kind = "over_run" // its time is a share, not seconds
	}
	return row{kind: kind, name: stat.Name, time: ir.OfNum(moment), figures: []float64{mean}}
}

func (s sheet) addComparison(c *Comparison) {
	add := func(kind, name string, value ir.Value, d Difference) {
		s.add(row{kind: kind + "_difference", name: name, value: value, figures: []float64{d.Mean, d.Low, d.High}})
	}
	var none ir.Value
	for _, t := range c.Tallies {
		for _, o := range t.Outcomes {
			add("outcome", t.Expr, o.Value, o.Difference)
		}
		for _, item := range t.Items {
			add("item", t.Expr, item.Value, item.Difference)
		}
		if t.Total != nil {
			add("total", t.Expr, none, *t.Total)
		}
	}
	for _, source := range s.Sources {
		add("uptime", source.Name, none, c.Buffs[source.Name])
	}
	for _, v := range s.Stats {
		add("stat", v.Name, none, c.Stats[v.Name])
	}
	if c.Length != nil {
		add("length", s.Scenario.Name, none, *c.Length)
		add("reached_lasting", s.Scenario.Name, none, *c.ReachedLasting)
	}
}
