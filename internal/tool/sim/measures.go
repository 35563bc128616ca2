package sim

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// The measures here have a figure for each of a report's Builds.

func (r *Report) measure(m study.Measure, estimate func(*Result) Estimate) study.Measure {
	for i := range r.Results {
		e := estimate(&r.Results[i])
		f := study.Inexact(study.Sampled, e.Mean)
		f.Low, f.High, f.P5, f.P95 = e.Low, e.High, e.P5, e.P95
		m.Figures = append(m.Figures, f)
	}
	return m
}

// Commonest measures the times per run of at most so many of a tally's
// outcomes: those that come most often in any build, in order.
func (r *Report) Commonest(tally, most int) (measures []study.Measure, leftOut int) {
	values := r.Values(tally)
	peak := func(v ir.Value) (count float64) {
		for _, result := range r.Results {
			count = max(count, result.Tallies[tally].Find(v).PerRun)
		}
		return count
	}
	for _, v := range study.TopK(values, most, peak) {
		measures = append(measures, r.timesPerRun(tally, v))
	}
	return measures, len(values) - len(measures)
}

func (r *Report) timesPerRun(tally int, outcome ir.Value) study.Measure {
	m := study.Measure{Subject: study.Subject{Unit: r.unit(tally)}, Statistic: study.CountOf, Outcome: outcome}
	return r.measure(m, func(r *Result) Estimate { return r.Tallies[tally].Find(outcome).Estimate() })
}

// Total measures the sum in a run of a tally that has one.
func (r *Report) Total(tally int) study.Measure {
	m := study.Measure{Subject: study.Subject{Summed: true, Unit: r.unit(tally)}, Statistic: study.Mean}
	return r.measure(m, func(r *Result) Estimate { return *r.Tallies[tally].Total })
}

func (r *Report) unit(tally int) ir.Unit { return r.Results[0].Tallies[tally].Query.Body.Unit }

// Length measures how long runs took, if the scenario has an until.
func (r *Report) Length() study.Measure {
	m := study.Measure{Subject: study.Subject{Decl: r.Scenario, Unit: ir.InSeconds}, Statistic: study.Mean}
	return r.measure(m, func(r *Result) Estimate { return *r.Length })
}

// ReachedLasting measures the share of those runs whose time ran out first.
func (r *Report) ReachedLasting() study.Measure {
	m := study.Measure{Subject: study.Subject{Decl: r.Scenario, Unit: ir.InPercent}, Statistic: study.Mean}
	return r.measure(m, func(r *Result) Estimate {
		return Estimate{Mean: r.ReachedLasting.Mean, Low: r.ReachedLasting.Low, High: r.ReachedLasting.High}
	})
}

// Uptimes measures the share of the time that each source has a buff, unless it is hidden.
func (r *Report) Uptimes() (all []study.Measure) {
	for _, source := range r.Sources {
		if !source.Flag("hidden") {
			m := study.Measure{Subject: study.Subject{Decl: source, Unit: ir.InPercent}, Statistic: study.Mean}
			all = append(all, r.measure(m, func(r *Result) Estimate { return r.Buffs[source.Name] }))
		}
	}
	return all
}

// Averages measures each stat that can change, over the time of a run, unless it is hidden.
func (r *Report) Averages() (all []study.Measure) {
	for _, stat := range r.Stats {
		if !stat.Flag("hidden") {
			m := study.Measure{Subject: study.Subject{Decl: stat, Unit: stat.Unit}, Statistic: study.Mean}
			all = append(all, r.measure(m, func(r *Result) Estimate { return r.Stats[stat.Name].Estimate }))
		}
	}
	return all
}
