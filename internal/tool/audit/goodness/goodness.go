// Package goodness tests whether outcomes fit the odds at which they were rolled: in
// their counts, and with a Sequence in their order.
//
// The p-value of a log is the chance that an honest one is as improbable or
// more so. It is summed exactly where there are few possible logs, taken from
// the chi-square distribution where all counts are large, and otherwise
// simulated from a fixed seed. So a log always gets the same answer.
package goodness

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// Group is rolls that were made at the same odds, or nearly so.
// Merging rolls at different odds makes the test more lenient, never stricter.
type Group struct {
	Cells []Cell // for the outcomes that could happen
}

// Cell counts one outcome in a group.
type Cell struct {
	Outcome  int // from 0; neighbours are merged if there are very many
	Seen     float64
	Expected float64
}

// Result is the outcome of a test.
type Result struct {
	P float64
	// Exact means that P is no approximation, even far out. LogP is then its log, which cannot underflow.
	Exact bool
	LogP  float64
	// Bound means that the p-value is only known to be P or less.
	Bound bool
	// Floor means that no simulated log was as far off.
	Floor bool
	// Tier is set if rare outcomes together are what is furthest off.
	Tier *Tier
	// TooFew means that not even the least likely log of this size would reach the level.
	TooFew bool
	// Split means that the totals fit better than the rolls at each of their odds do.
	Split bool
}

// Test tests groups of rolls with that many outcomes, at a level such as 0.01.
func Test(groups []Group, outcomes int, level float64) Result {
	// Where only one outcome could happen, seeing it says nothing.
	groups = slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return len(g.Cells) < 2 })
	if len(groups) == 0 {
		return Result{P: 1, TooFew: true}
	}
	result := test(groups, outcomes, level)
	result.TooFew = result.P > level && test(leastLikely(groups), outcomes, level).P > level
	return result
}

func test(groups []Group, outcomes int, level float64) Result {
	totals := pool(groups, outcomes)
	t := newTable(groups, totals)
	if len(t.rows) == 1 && !t.merged {
		if logP, ok := t.rows[0].binomial(); ok {
			return Result{P: math.Exp(logP), Exact: true, LogP: logP}
		}
		if p, ok := t.rows[0].exact(); ok {
			return Result{P: p, Exact: p > 1e-300, LogP: math.Log(p)}
		}
		if p, ok := t.rows[0].chiSquare(); ok {
			return Result{P: p}
		}
	}
	// Simulation cannot give a tiny p-value, and one outcome or tier that is far
	// off can be lost among many. So those are tested too, with Bonferroni's correction.
	focus := Result{P: furthest(totals), Bound: true}
	tier, tierP, hasTiers := furthestTier(totals)
	if hasTiers {
		if tierP < focus.P {
			focus.P, focus.Tier = tierP, &tier
		}
		focus.P = min(1, 2*focus.P)
	}
	runs := int(min(max(minRuns, 20/level), maxRuns))
	if focus.P < min(level, 1/float64(runs)) {
		return focus
	}
	ps := t.simulate(runs)
	result := Result{P: slices.Min(ps), Split: len(ps) > 1 && ps[1] < ps[0]}
	if result.P == simulated(0, runs) {
		result.P, result.Bound, result.Floor = min(result.P, t.chernoff()), true, true
	}
	tests := len(ps)
	if t.merged || hasTiers {
		tests++
		if focus.P < result.P {
			result = Result{P: focus.P, Bound: true, Floor: result.Floor, Tier: focus.Tier}
		}
	}
	result.P = min(1, result.P*float64(tests))
	return result
}

// AfterFitting returns the p-value of Pearson's test, at odds for which some parameters were
// fitted to these groups. It is not ok if a count is too small for that, or nothing is left to test.
func AfterFitting(groups []Group, parameters int) (p float64, ok bool) {
	const leastExpected = 10
	statistic, freedom := 0.0, -parameters
	for _, g := range groups {
		freedom += len(g.Cells) - 1
		for _, c := range g.Cells {
			if c.Expected < leastExpected {
				return 0, false
			}
			statistic += (c.Seen - c.Expected) * (c.Seen - c.Expected) / c.Expected
		}
	}
	if freedom < 1 {
		return 0, false
	}
	return mathext.GammaIncRegComp(float64(freedom)/2, statistic/2), true
}

// pool adds up the groups.
func pool(groups []Group, outcomes int) row {
	totals := newRow(outcomes)
	for _, g := range groups {
		for _, c := range g.Cells {
			totals.add(c.Outcome, c)
		}
	}
	return totals
}

// leastLikely returns the log in which every roll gave its rarest outcome.
func leastLikely(groups []Group) []Group {
	worst := make([]Group, len(groups))
	for i, g := range groups {
		cells, rarest, rolls := slices.Clone(g.Cells), 0, 0.0
		for k, c := range cells {
			if c.Expected < cells[rarest].Expected {
				rarest = k
			}
			rolls, cells[k].Seen = rolls+c.Seen, 0
		}
		cells[rarest].Seen, worst[i].Cells = rolls, cells
	}
	return worst
}

// furthest returns a p-value from the outcome that is furthest off, allowing
// for how many outcomes there are.
func furthest(totals row) float64 {
	least, possible := 1.0, 0.0
	for k, expected := range totals.expected {
		if expected > 0 {
			least, possible = min(least, Tail(totals.seen[k], expected, totals.rolls)), possible+1
		}
	}
	if possible == 2 {
		possible = 1 // each is the other's mirror
	}
	return min(1, least*possible)
}

// Tail returns the two-sided p-value of one outcome's count among some rolls.
func Tail(seen, expected, rolls float64) float64 {
	p := min(1, expected/rolls)
	switch {
	case math.Abs(seen-expected) < 1 && min(expected, rolls-expected) > 0.5:
		return 1
	case rolls > hugeCount && min(seen, rolls-seen) > hugeCount:
		return math.Erfc(math.Abs(seen-expected) / math.Sqrt(2*expected*(1-p)))
	case seen > expected:
		return min(1, 2*mathext.RegIncBeta(seen, rolls-seen+1, p))
	case seen == rolls:
		return 1
	}
	return min(1, 2*mathext.RegIncBeta(rolls-seen, seen+1, 1-p))
}

// hugeCount is where counts are as good as normal, and the beta function starts to lose digits.
const hugeCount = 1e5

// Range returns the counts between which an outcome falls in at least 95% of
// honest logs, given its mean and variance over some rolls.
func Range(expected, variance, rolls float64) (low, high float64) {
	if variance < 1e-9 {
		return math.Round(expected), math.Round(expected)
	}
	// Rolls at varying odds spread like fewer rolls at one. Count from the
	// nearer end, where the distribution is skewed.
	if expected > rolls/2 {
		low, high = Range(rolls-expected, variance, rolls)
		return rolls - high, rolls - low
	}
	trials := min(rolls, math.Ceil(expected*expected/max(expected-variance, 1e-300)-1e-6))
	edge := func(inside, outside float64) float64 {
		for math.Abs(outside-inside) > 1 {
			if middle := math.Floor((inside + outside) / 2); Tail(middle, expected, trials) > 0.05 {
				inside = middle
			} else {
				outside = middle
			}
		}
		return inside
	}
	return edge(math.Round(expected), -1), edge(math.Round(expected), trials+1)
}
