package sim

import (
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// Comparison is a build's figures less those of the first, taken run by run.
// Its maps have the buffs and stats that can change.
type Comparison struct {
	At             study.At              `json:"at"`
	Tallies        []TallyDifference     `json:"tallies"`
	Buffs          map[string]Difference `json:"buffs"`
	Stats          map[string]Difference `json:"stats"`
	Length         *Difference           `json:"length,omitempty"`
	ReachedLasting *Difference           `json:"reached_lasting,omitempty"`
}

// TallyDifference has the outcomes that either build saw, in order, unless one had too many.
type TallyDifference struct {
	Expr     string              `json:"expr"`
	Outcomes []OutcomeDifference `json:"outcomes"`
	Items    []OutcomeDifference `json:"items,omitzero"` // likewise, of lists of stacks
	Total    *Difference         `json:"total,omitempty"`
}

// OutcomeDifference is that of the times per run of a value.
type OutcomeDifference struct {
	Value ir.Value `json:"value"`
	Difference
}

// Difference is a mean difference, with its paired interval.
type Difference struct {
	stats.Interval
	Clear bool `json:"clear"` // it is too large to be put down to chance

	tied     bool // it was 0 in every run
	doubtful bool // an interval of the two builds leaves out a rare result
}

// Verdict says in words whether it is clear.
func (d Difference) Verdict() string {
	switch {
	case d.doubtful:
		return "not clear: a rare result was not seen"
	case d.tied:
		return "the same in every run"
	case !d.Clear:
		return "not clear"
	case d.Mean > 0:
		return "clearly higher"
	}
	return "clearly lower"
}

// Find returns the difference of a value, or of an item if the tally has those, if either build saw it.
func (t *TallyDifference) Find(v ir.Value) (Difference, bool) {
	listed := t.Outcomes
	if t.Items != nil {
		listed = t.Items
	}
	at, found := slices.BinarySearchFunc(listed, v, func(o OutcomeDifference, v ir.Value) int { return ir.Compare(o.Value, v) })
	if !found {
		return Difference{}, false
	}
	return listed[at].Difference, true
}

func (s summary) compare(result, first *Result, ours, firsts *sums) Comparison {
	c := Comparison{At: result.At, Tallies: []TallyDifference{}, Buffs: map[string]Difference{}, Stats: map[string]Difference{}}
	for i, t := range result.Tallies {
		certain := t.certain && first.Tallies[i].certain
		tally := TallyDifference{Expr: t.Expr, Outcomes: s.compareOutcomes(&ours.Tallies[i], &firsts.Tallies[i], certain)}
		if t.Items != nil {
			tally.Items = s.compareOutcomes(ours.Tallies[i].Items, firsts.Tallies[i].Items, certain)
		}
		if t.Total != nil {
			tally.Total = new(s.compareMeans(&ours.Tallies[i].Total, certain, *t.Total, *first.Tallies[i].Total))
		}
		c.Tallies = append(c.Tallies, tally)
	}
	for i, source := range s.sources {
		c.Buffs[source.Name] = s.compareMeans(&ours.Buffs[i], !s.random)
	}
	for i, v := range s.watched() {
		c.Stats[v.Name] = s.compareMeans(&ours.Stats[i].Average, !s.random, result.Stats[v.Name].Estimate, first.Stats[v.Name].Estimate)
	}
	if s.until != nil {
		c.Length = new(s.compareMeans(&ours.Length, !s.random, *result.Length, *first.Length))
		c.ReachedLasting = new(s.compareCounts(ours.ReachedLasting.Gain.Spread, !s.random))
	}
	return c
}

func (s summary) compareMeans(f *figure, certain bool, both ...Estimate) Difference {
	d := s.judge(f.Gain.Difference(), f.Gain.Spread, certain)
	d.doubtful = slices.ContainsFunc(both, func(e Estimate) bool { return e.LeftOut != nil })
	d.Clear = d.Clear && !d.doubtful
	return d
}

func (s summary) compareCounts(gains stats.Histogram, certain bool) Difference {
	mean := gains.Difference()
	if len(gains) == 1 && !certain { // every run agreed, but the next might not
		mean.Low, mean.High = mean.Mean-stats.Unseen(s.runs), mean.Mean+stats.Unseen(s.runs)
	}
	return s.judge(mean, gains, certain)
}

func (s summary) judge(mean stats.Interval, gains stats.Histogram, certain bool) Difference {
	const fewestRuns = 6 // of fewer, all lean one way by chance more than 5% of the time
	clear := (mean.Low > 0 || mean.High < 0) && (certain || s.runs >= fewestRuns)
	return Difference{Interval: mean, Clear: clear, tied: gains[0] == s.runs}
}

func (s summary) compareOutcomes(ours, firsts *tallySums, certain bool) []OutcomeDifference {
	all := []OutcomeDifference{}
	if ours.TooMany || firsts.TooMany {
		return all
	}
	either := maps.Clone(firsts.byID)
	maps.Copy(either, ours.byID)
	for id, o := range either {
		if gains := gainsOf(ours.byID[id], firsts.byID[id]); len(gains) > 0 {
			if rest := s.runs - gains.Runs(); rest > 0 {
				gains[0] += rest
			}
			all = append(all, OutcomeDifference{o.Value.Value, s.compareCounts(gains, certain)})
		}
	}
	slices.SortFunc(all, func(a, b OutcomeDifference) int { return ir.Compare(a.Value, b.Value) })
	return all
}

// gainsOf counts the runs in which either build saw an outcome. One that never did has nil.
func gainsOf(ours, firsts *outcome) stats.Histogram {
	gains := stats.Histogram{}
	var shared stats.Histogram
	if ours != nil {
		gains.Merge(ours.Gains)
		shared = ours.Firsts
	}
	if firsts != nil {
		for times, runs := range firsts.Times {
			if alone := runs - shared[times]; alone > 0 {
				gains[-times] += alone
			}
		}
	}
	return gains
}
