package sim

import (
	"maps"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// Report is what a simulation found. As JSON it is what `luck sim --json` prints.
type Report struct {
	Seed        uint64   `json:"seed,string"`
	Runs        int64    `json:"runs"` // that were finished
	Interrupted bool     `json:"interrupted,omitempty"`
	Results     []Result `json:"results"` // one for each build

	Program  *ir.Program  `json:"-"`
	Scenario *ir.Scenario `json:"-"`
	Given    study.At     `json:"-"` // the scenario's settings that were not replaced
	// Sources and Stats are those worth showing, in file order: sources that
	// are held and have triggers, and numbers that can change during a run.
	Sources []*ir.Source `json:"-"`
	Stats   []*ir.Var    `json:"-"`
}

// Result is what was found at one combination of settings. Its maps are by
// name, and have every source with a trigger and every stat that is a number.
type Result struct {
	At      study.At            `json:"at"`
	Tallies []Tally             `json:"tallies"`
	Uptime  map[string]float64  `json:"uptime"`
	Buffs   map[string]Estimate `json:"buffs"` // the same uptimes, in full
	Stats   map[string]Stat     `json:"stats"`
	// These are nil unless the scenario has an until.
	Length         *Estimate `json:"length,omitempty"` // of a run, in seconds
	ReachedLasting *Share    `json:"reached_lasting,omitempty"`
}

// Share is how many of the runs did something.
type Share struct {
	stats.Interval
	Count int64 `json:"count"`
}

// Estimate describes a figure that each run gives.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"` // with High, the 95% interval of the mean
	High float64 `json:"high"`
	P5   float64 `json:"p5"` // with P95, the spread of single runs
	P95  float64 `json:"p95"`
}

// Stat is a stat's average over the time of a run.
type Stat struct {
	Estimate
	// OverTime is its mean in each of some equal parts of the run, if it can change.
	OverTime []float64 `json:"over_time,omitempty"`
}

// Tally is the results of all the statements that have one name, or else one text.
type Tally struct {
	Expr     string    `json:"expr"`
	Query    *ir.Query `json:"-"`
	Rolls    float64   `json:"rolls"`              // per run
	Outcomes []Outcome `json:"outcomes"`           // in order, with possible ones that never came
	TooMany  bool      `json:"too_many,omitempty"` // past MaxOutcomes, so there are none
	Total    *Estimate `json:"total,omitempty"`    // of a run's results, if they are numbers
	bound    float64   // on the times per run of an outcome that never came
}

// Outcome is how many times in a run a value came.
type Outcome struct {
	Value       ir.Value `json:"value"`
	PerRun      float64  `json:"per_run"`
	Low         float64  `json:"low"`
	High        float64  `json:"high"`
	P5          float64  `json:"p5"`
	P95         float64  `json:"p95"`
	AtLeastOnce float64  `json:"at_least_once"` // the share of runs
	Count       int64    `json:"count"`         // in all the runs
}

// Estimate returns the outcome's figures in the form that the others have.
func (o Outcome) Estimate() Estimate { return Estimate{o.PerRun, o.Low, o.High, o.P5, o.P95} }

// Title returns the tally's name, on one line.
func (t *Tally) Title() string { return titleOf(t.Expr, t.Query) }

// Look returns how pages and charts show the tally.
func (t *Tally) Look(lang string) show.Look {
	if isNamed(t.Expr, t.Query) {
		return show.Look{Name: t.Expr}
	}
	return show.LookOfExpr(t.Query.Body, lang)
}

// Find returns the outcome of a value, even if it is not listed.
func (t *Tally) Find(v ir.Value) Outcome {
	at, found := slices.BinarySearchFunc(t.Outcomes, v, func(o Outcome, v ir.Value) int { return ir.Compare(o.Value, v) })
	if !found {
		return Outcome{Value: v, High: t.bound}
	}
	return t.Outcomes[at]
}

// Builds returns the settings of each result.
func (r *Report) Builds() []study.At {
	ats := make([]study.At, len(r.Results))
	for i := range ats {
		ats[i] = r.Results[i].At
	}
	return ats
}

// Values returns the outcomes that any result lists for a tally, in order.
func (r *Report) Values(tally int) (values []ir.Value) {
	for _, result := range r.Results {
		for _, o := range result.Tallies[tally].Outcomes {
			values = append(values, o.Value)
		}
	}
	slices.SortFunc(values, ir.Compare)
	return slices.CompactFunc(values, ir.Value.Equal)
}

// tooMany reports whether any build had more outcomes of a tally than can be counted.
func (r *Report) tooMany(tally int) bool {
	return slices.ContainsFunc(r.Results, func(r Result) bool { return r.Tallies[tally].TooMany })
}

// Moment returns when the ith of n equal parts of a run begins, in seconds.
func (r *Report) Moment(i, n int) num.Num {
	return r.Scenario.Lasting.Mul(num.Ratio(int64(i), int64(n)))
}

func (p *plan) report(l *ledger) *Report {
	r := &Report{Seed: p.Seed, Runs: l.Runs, Results: []Result{},
		Program: p.Pack.Program(), Scenario: p.Scenario, Given: p.given, Sources: p.sources, Stats: p.watched()}
	if l.Runs == 0 {
		return r
	}
	foresight := newForesight(p)
	for b, build := range p.builds {
		sums := &l.Builds[b]
		result := p.unchanging(build)
		for i := range p.tallies {
			t := &p.tallies[i]
			result.Tallies = append(result.Tallies, t.report(&sums.Tallies[i], l.Runs, foresight.of(i, build)))
		}
		for i, source := range p.sources {
			e := estimateOf(&sums.Buffs[i].Sample)
			if e.High == 0 && foresight.random && p.holds(build, source) {
				e.High = stats.Unseen(l.Runs)
			}
			e.High = min(e.High, 1)
			result.Uptime[source.Name], result.Buffs[source.Name] = e.Mean, e
		}
		for i, v := range r.Stats {
			stat := Stat{Estimate: estimateOf(&sums.Stats[i].Average.Sample)}
			for _, sum := range sums.Stats[i].Slices {
				stat.OverTime = append(stat.OverTime, stats.Tidy(sum.Value().Div(num.Int(l.Runs)).Float64()))
			}
			result.Stats[v.Name] = stat
		}
		if p.until != nil {
			count := sums.ReachedLasting.Spread[1]
			result.Length, result.ReachedLasting = new(estimateOf(&sums.Length.Sample)), &Share{stats.Share(count, l.Runs), count}
			if reached := result.ReachedLasting; !foresight.random {
				reached.Low, reached.High = reached.Mean, reached.Mean
			}
		}
		r.Results = append(r.Results, result)
	}
	return r
}

// unchanging returns the result of a build to which nothing happens.
func (p *plan) unchanging(b *build) Result {
	result := Result{At: b.at, Tallies: []Tally{}, Uptime: map[string]float64{}, Buffs: map[string]Estimate{}, Stats: map[string]Stat{}}
	for _, source := range p.Pack.Program().Sources {
		if len(source.Triggers) > 0 {
			result.Uptime[source.Name], result.Buffs[source.Name] = 0, Estimate{}
		}
	}
	for _, stat := range p.Pack.Program().Stats {
		v := b.start.Env().Stats[stat.Index]
		if x := v.Num().Float64(); v.Kind() == ir.Number && !math.IsInf(x, 0) {
			result.Stats[stat.Name] = Stat{Estimate: Estimate{x, x, x, x, x}}
		}
	}
	return result
}

func (t *tallied) report(sums *tallySums, runs int64, foreseen prospect) Tally {
	tally := Tally{Expr: t.name, Query: t.query, Rolls: sums.Rolls.Value().Div(num.Int(runs)).Float64(), Outcomes: []Outcome{}, TooMany: sums.TooMany}
	if t.query.Body.Type.Kind == ir.Number {
		tally.Total = new(estimateOf(&sums.Total.Sample))
	}
	if sums.TooMany {
		return tally
	}
	tally.bound = stats.Unseen(runs)
	if !t.unbounded {
		tally.bound = min(tally.bound, float64(t.times))
	}
	sums.sort()
	for _, o := range sums.Outcomes {
		if len(o.Times) > 0 { // or else it came only in an abandoned run
			tally.Outcomes = append(tally.Outcomes, t.outcome(o.Value.Value, o.Times, runs, foreseen.certain))
		}
	}
	for _, v := range foreseen.values {
		if o := sums.byID[v.ID()]; o == nil || len(o.Times) == 0 {
			tally.Outcomes = append(tally.Outcomes, Outcome{Value: v, High: tally.bound})
		}
	}
	slices.SortFunc(tally.Outcomes, func(a, b Outcome) int { return ir.Compare(a.Value, b.Value) })
	return tally
}

var fifth, ninetyFifth = num.Ratio(5, 100), num.Ratio(95, 100)

func estimateOf(s *stats.Sample) Estimate {
	mean := s.Mean()
	e := Estimate{mean.Mean, mean.Low, mean.High, s.Spread.Quantile(fifth), s.Spread.Quantile(ninetyFifth)}
	if s.Spread.Figures()[0] >= 0 {
		e.Low = max(e.Low, 0)
	}
	if e.Low == e.High {
		e.P5, e.P95 = e.Mean, e.Mean
	}
	return e
}

func (t *tallied) outcome(v ir.Value, times stats.Histogram, runs int64, certain bool) Outcome {
	var count int64
	for figure, n := range times {
		count += int64(figure) * n
	}
	saw, spread := times.Runs(), maps.Clone(times)
	if saw < runs {
		spread[0] = runs - saw
	}
	e := spread.Mean()
	if len(spread) == 1 && !certain { // every run agreed, but the next might not
		e.Low, e.High = e.Mean-stats.Unseen(runs), e.Mean+stats.Unseen(runs)
		if runs == 1 {
			e = stats.Count(e.Mean)
		}
	}
	if !t.unbounded {
		e.High = min(e.High, float64(t.times))
	}
	return Outcome{v, e.Mean, max(e.Low, 0), e.High, spread.Quantile(fifth), spread.Quantile(ninetyFifth), float64(saw) / float64(runs), count}
}
