package sim

import (
	"maps"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// summary turns the sums of some runs into a report.
type summary struct {
	*plan
	*foresight
	runs        int64
	percentiles []num.Num
}

func (p *plan) report(l *ledger) *Report {
	asked := slices.CompactFunc(slices.SortedFunc(slices.Values(p.Percentiles), num.Num.Cmp), num.Num.Equal)
	r := &Report{Seed: p.Seed, Runs: l.Runs, Results: []Result{}, Percentiles: asked,
		Program: p.Pack.Program(), Scenario: p.Scenario, Given: p.given, Sources: p.sources, Stats: p.watched()}
	if l.Runs == 0 {
		return r
	}
	l.settleItems()
	s := summary{p, newForesight(p), l.Runs, asked}
	r.Results = make([]Result, len(p.builds))
	_ = study.InParallel(len(p.builds), func(b int) error {
		r.Results[b] = s.result(p.builds[b], &l.Builds[b])
		return nil
	})
	for b := 1; b < len(p.builds); b++ {
		r.Differences = append(r.Differences, s.compare(&r.Results[b], &r.Results[0], &l.Builds[b], &l.Builds[0]))
	}
	return r
}

func (s summary) result(b *build, sums *sums) Result {
	result, scout := s.unchanging(b), newScout(s, b)
	for i := range s.tallies {
		result.Tallies = append(result.Tallies, s.tally(i, &sums.Tallies[i], s.prospectOf(i, scout.possible)))
		if sums.Tallies[i].hasItems() {
			s.addItems(&result.Tallies[i], &sums.Tallies[i])
		}
		if total := result.Tallies[i].Total; total != nil {
			scout.addDoubts(total, &sums.Tallies[i].Total, func(w *watch) float64 { return w.tallies[i].total })
		}
	}
	for i, source := range s.sources {
		e := s.estimate(&sums.Buffs[i])
		if e.High == 0 && s.random && s.holds(b, source) {
			e.High = stats.Unseen(s.runs)
		}
		e.High = min(e.High, 1)
		result.Uptime[source.Name], result.Buffs[source.Name] = e.Mean, e
	}
	for i, v := range s.watched() {
		stat := Stat{Estimate: s.estimate(&sums.Stats[i].Average)}
		scout.addDoubts(&stat.Estimate, &sums.Stats[i].Average, func(w *watch) float64 { return w.stats[i].mean })
		for _, sum := range sums.Stats[i].Slices {
			stat.OverTime = append(stat.OverTime, stats.Tidy(sum.Value().Div(num.Int(s.runs)).Float64()))
		}
		result.Stats[v.Name] = stat
	}
	if s.until != nil {
		length, count := s.estimate(&sums.Length), sums.ReachedLasting.Spread[1]
		length.High = min(length.High, max(length.Mean, s.Scenario.Lasting.Float64()))
		scout.addDoubts(&length, &sums.Length, (*watch).seconds)
		reached := Share{stats.Share(count, s.runs), count}
		if !s.random {
			reached.Low, reached.High = reached.Mean, reached.Mean
		}
		result.Length, result.ReachedLasting = &length, &reached
	}
	return result
}

// unchanging returns the result of a build to which nothing happens.
func (s summary) unchanging(b *build) Result {
	result := Result{At: b.at, Tallies: []Tally{}, Uptime: map[string]float64{}, Buffs: map[string]Estimate{}, Stats: map[string]Stat{}}
	for _, source := range s.Pack.Program().Sources {
		if len(source.Triggers) > 0 {
			result.Uptime[source.Name], result.Buffs[source.Name] = 0, s.constant(0)
		}
	}
	totals := b.start.Env().Stats
	for _, stat := range s.Pack.Program().Stats {
		v := totals[stat.Index]
		if x := v.Num().Float64(); v.Kind() == ir.Number && !math.IsInf(x, 0) {
			result.Stats[stat.Name] = Stat{Estimate: s.constant(x)}
		}
	}
	return result
}

func (s summary) constant(x float64) Estimate {
	return s.withSpread(stats.Interval{Mean: x, Low: x, High: x}, stats.Histogram{x: 1})
}

func (s summary) withSpread(mean stats.Interval, spread stats.Histogram) Estimate {
	percentile := func(percent num.Num) float64 { return spread.Quantile(percent.Div(num.Int(100))) }
	e := Estimate{Mean: mean.Mean, Low: mean.Low, High: mean.High, P5: percentile(num.Int(5)), P95: percentile(num.Int(95))}
	if len(s.percentiles) > 0 {
		e.Percentiles = make(map[string]float64)
	}
	for _, percent := range s.percentiles {
		e.Percentiles[percent.String()] = percentile(percent)
	}
	return e
}

func (s summary) estimate(f *figure) Estimate {
	mean := f.Mean()
	if mean.Low == mean.High {
		return s.constant(mean.Mean) // with more than the spread's four digits
	}
	if f.Spread.Figures()[0] >= 0 {
		mean.Low = max(mean.Low, 0)
	}
	return s.withSpread(mean, f.Spread)
}

func (s summary) tally(i int, sums *tallySums, foreseen prospect) Tally {
	t := &s.tallies[i]
	tally := Tally{Expr: t.name, Query: t.query, Rolls: sums.Rolls.Value().Div(num.Int(s.runs)).Float64(),
		Outcomes: []Outcome{}, TooMany: sums.TooMany, certain: foreseen.certain}
	if t.query.Body.Type.Kind == ir.Number {
		tally.Total = new(s.estimate(&sums.Total))
	}
	if sums.TooMany {
		return tally
	}
	tally.bound = stats.Unseen(s.runs)
	if !t.unbounded {
		tally.bound = min(tally.bound, float64(t.times))
	}
	for _, o := range sums.Outcomes {
		if len(o.Times) > 0 { // or else it came only in an abandoned run
			tally.Outcomes = append(tally.Outcomes, s.outcome(t, o, foreseen.certain))
		}
	}
	for _, v := range foreseen.values {
		if o := sums.byID[v.ID()]; o == nil || len(o.Times) == 0 {
			tally.Outcomes = append(tally.Outcomes, Outcome{Value: v, High: tally.bound, Percentiles: s.constant(0).Percentiles})
		}
	}
	slices.SortFunc(tally.Outcomes, func(a, b Outcome) int { return ir.Compare(a.Value, b.Value) })
	tally.listed = tally.Outcomes
	return tally
}

func (s summary) outcome(t *tallied, o *outcome, certain bool) Outcome {
	var count int64
	for figure, n := range o.Times {
		count += int64(figure) * n
	}
	saw, spread := o.Times.Runs(), maps.Clone(o.Times)
	if saw < s.runs {
		spread[0] = s.runs - saw
	}
	mean := spread.Mean()
	if len(spread) == 1 && !certain {
		mean = s.doubting(mean.Mean)
	}
	if !t.unbounded {
		mean.High = min(mean.High, float64(t.times))
	}
	e := s.withSpread(mean, spread)
	return Outcome{o.Value.Value, e.Mean, max(e.Low, 0), e.High, e.P5, e.P95, float64(saw) / float64(s.runs), count, e.Percentiles}
}

// doubting returns the interval of a count on which every run agreed, though the next might not.
func (s summary) doubting(count float64) stats.Interval {
	if s.runs == 1 {
		return stats.Count(count)
	}
	return stats.Interval{Mean: count, Low: count - stats.Unseen(s.runs), High: count + stats.Unseen(s.runs)}
}
