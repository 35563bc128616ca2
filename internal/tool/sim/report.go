package sim

import (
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
	// Differences compares each build after the first with that one.
	Differences []Comparison `json:"differences,omitempty"`

	Program     *ir.Program  `json:"-"`
	Scenario    *ir.Scenario `json:"-"`
	Given       study.At     `json:"-"` // the scenario's settings that were not replaced
	Percentiles []num.Num    `json:"-"` // that were asked for, in order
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
	Mean        float64            `json:"mean"`
	Low         float64            `json:"low"` // with High, the 95% interval of the mean
	High        float64            `json:"high"`
	P5          float64            `json:"p5"` // with P95, the spread of single runs
	P95         float64            `json:"p95"`
	Percentiles map[string]float64 `json:"percentiles,omitempty"` // that were asked for
	LeftOut     *Rarity            `json:"left_out,omitempty"`
	Outlier     *float64           `json:"outlier,omitempty"` // the figure of one of a few runs on which the spread rests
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
	Items    []Item    `json:"items,omitzero"`     // in order, if they are lists of stacks
	listed   []Outcome // its items as outcomes if it has those, or else its Outcomes
	bound    float64   // on the times per run of an outcome that never came
	certain  bool      // every run must count the same
}

// Outcome is how many times in a run a value came.
type Outcome struct {
	Value       ir.Value           `json:"value"`
	PerRun      float64            `json:"per_run"`
	Low         float64            `json:"low"`
	High        float64            `json:"high"`
	P5          float64            `json:"p5"`
	P95         float64            `json:"p95"`
	AtLeastOnce float64            `json:"at_least_once"` // the share of runs
	Count       int64              `json:"count"`         // in all the runs
	Percentiles map[string]float64 `json:"percentiles,omitempty"`
}

// Estimate returns the outcome's figures in the form that the others have.
func (o Outcome) Estimate() Estimate {
	return Estimate{Mean: o.PerRun, Low: o.Low, High: o.High, P5: o.P5, P95: o.P95, Percentiles: o.Percentiles}
}

// Title returns the tally's name, on one line.
func (t *Tally) Title() string { return titleOf(t.Expr, t.Query) }

// Look returns how pages and charts show the tally.
func (t *Tally) Look(lang string) show.Look {
	if isNamed(t.Expr, t.Query) {
		return show.Look{Name: t.Expr}
	}
	return show.LookOfExpr(t.Query.Body, lang)
}

// Find returns the outcome of a value, or of an item if the tally has those, even if it is not listed.
func (t *Tally) Find(v ir.Value) Outcome {
	at, found := slices.BinarySearchFunc(t.listed, v, func(o Outcome, v ir.Value) int { return ir.Compare(o.Value, v) })
	if !found {
		return Outcome{Value: v, High: t.bound}
	}
	return t.listed[at]
}

// Builds returns the settings of each result.
func (r *Report) Builds() []study.At {
	ats := make([]study.At, len(r.Results))
	for i := range ats {
		ats[i] = r.Results[i].At
	}
	return ats
}

// Values returns the outcomes or items that any result lists for a tally, in order.
func (r *Report) Values(tally int) (values []ir.Value) {
	for _, result := range r.Results {
		for _, o := range result.Tallies[tally].listed {
			values = append(values, o.Value)
		}
	}
	return ir.Distinct(values)
}

// tooMany reports whether any build had more outcomes of a tally than can be counted.
func (r *Report) tooMany(tally int) bool {
	return slices.ContainsFunc(r.Results, func(r Result) bool { return r.Tallies[tally].TooMany && r.Tallies[tally].Items == nil })
}

// Moment returns when the ith of n equal parts of a run begins: in seconds or,
// if runs end at a goal, as a share of each one's own length.
func (r *Report) Moment(i, n int) num.Num {
	share := num.Ratio(int64(i), int64(n))
	if r.Scenario.Until != nil {
		return share
	}
	return r.Scenario.Lasting.Mul(share)
}
