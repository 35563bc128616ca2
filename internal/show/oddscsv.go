package show

import (
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// OddsCSV writes a row for each outcome or, if those are unwanted or endless,
// for each result. For a program that has asked for estimates, each row ends
// with its kind, and the runs and interval of a sampled chance or mean.
func OddsCSV(out io.Writer, results []study.Result, summary, estimates bool) error {
	first := results[0]
	summary = summary && first.Summary != nil || first.Streaks != nil ||
		slices.ContainsFunc(results, func(r study.Result) bool {
			return r.Dist == nil || r.Accuracy != study.Exact && r.Summary != nil && (r.Wait != nil || r.IsCertain())
		})
	header := SettingTitles(first.At)
	interval := []string{"low", "high"}
	if summary {
		header, interval = append(header, "mean", "sd", "min", "median", "p90", "p95", "p99", "max"), []string{"mean_low", "mean_high"}
	} else {
		header = append(append(header, Columns(first.Type, "value")...), "p")
	}
	endless := slices.ContainsFunc(results, study.Result.MayNotEnd)
	if endless {
		header = append(header, "never")
	}
	for _, streak := range first.Streaks {
		header = append(header, "within_"+strconv.FormatInt(streak.Tries, 10))
	}
	if estimates {
		header = append(append(header, "kind", "runs", "unended"), interval...)
	}
	sheet := oddsSheet{NewCSV(out, header...), endless, estimates}
	for _, r := range results {
		if summary {
			sheet.addSummary(r)
		} else {
			sheet.addOutcomes(r)
		}
	}
	return sheet.Close()
}

type oddsSheet struct {
	*CSV
	endless, estimates bool
}

func (c oddsSheet) addSummary(r study.Result) {
	s, kind := *r.Summary, r.Accuracy
	if c.estimates {
		s, kind = r.Figures()
	}
	c.AddSettings(r.At)
	c.Add(s.Mean)
	if s.Mean.Kind() == ir.Never {
		c.Add(ir.Value{})
	} else {
		c.AddFloat(s.SD)
	}
	c.Add(slices.Concat([]ir.Value{s.Min}, s.Quantiles[:], []ir.Value{s.Max})...)
	if c.endless {
		c.AddFloat(r.Never().Float64())
	}
	for _, streak := range r.Streaks {
		c.AddFloat(streak.Done.Float())
	}
	c.end(r, kind, r.Mean())
}

func (c oddsSheet) addOutcomes(r study.Result) {
	eachOutcome(r.Answer, func(i int, p float64, sampled study.Figure) {
		c.AddSettings(r.At)
		c.Add(Cells(r.Type, r.Dist.Value(i))...)
		c.AddFloat(p)
		c.end(r, r.Accuracy, sampled)
	})
}

func (c oddsSheet) end(r study.Result, kind study.Accuracy, f study.Figure) {
	defer c.EndRow()
	if !c.estimates {
		return
	}
	counts := make([]ir.Value, 2)
	if r.Accuracy == study.Sampled {
		counts = []ir.Value{ir.OfInt(r.Runs), ir.OfInt(r.Unended)}
	}
	c.Add(ir.OfText(kind.String()), counts[0], counts[1])
	c.AddInterval(f)
}

// AddInterval adds two cells, which hold the known ends of a sampled figure's interval.
func (c *CSV) AddInterval(f study.Figure) {
	for _, end := range []float64{f.Low, f.High} {
		if f.Accuracy != study.Sampled || math.IsInf(end, 0) {
			c.Add(ir.Value{})
		} else {
			c.AddFloat(end)
		}
	}
}
