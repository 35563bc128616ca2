package goodness

import (
	"cmp"
	"slices"
)

// tiers sorts outcomes by weight, rarest first, into tiers that each span a
// factor of less than 2. Those below a floor all share the first.
func tiers(weights []float64, floor float64) (all [][]int) {
	outcomes := make([]int, len(weights))
	for i := range outcomes {
		outcomes[i] = i
	}
	// Of equals the last comes first: true, or the highest face.
	slices.SortFunc(outcomes, func(i, j int) int { return cmp.Or(cmp.Compare(weights[i], weights[j]), j-i) })
	start := 0
	for i, outcome := range outcomes {
		if w := weights[outcome]; i > start && w > floor && w > 1.99*weights[outcomes[start]] {
			all, start = append(all, outcomes[start:i]), i
		}
	}
	return append(all, outcomes[start:])
}

// Rarest returns the outcomes of the rarest tier, or nil if all are in one.
func Rarest(chances []float64) []int {
	if all := tiers(chances, 0); len(all) > 1 {
		return all[0]
	}
	return nil
}

// Tier is outcomes of like rarity, counted together.
type Tier struct {
	Outcomes []int
	Count
}

// furthestTier finds the tier that is furthest off, alone or with all that are
// rarer. Rare outcomes that are all missing can each look like luck. Its p-value
// allows for how many were tried; it returns false if none has several outcomes.
func furthestTier(totals row) (worst Tier, p float64, ok bool) {
	const several, negligible = 3, 0.01
	tried := 0.0
	try := func(t Tier) {
		if len(t.Outcomes) < several || t.Expected == 0 || t.Expected > t.Rolls/2 {
			return
		}
		if tail := Tail(t.Seen, t.Expected, t.Rolls); tried == 0 || tail < p {
			worst, p = t, tail
		}
		tried++
	}
	var rarer Tier
	for i, outcomes := range tiers(totals.expected, negligible) {
		tier := Tier{outcomes, Count{Rolls: totals.rolls}}
		for _, k := range outcomes {
			tier.Seen += totals.seen[k]
			tier.Expected += totals.expected[k]
		}
		try(tier)
		rarer = Tier{append(rarer.Outcomes, outcomes...), Count{totals.rolls, rarer.Seen + tier.Seen, rarer.Expected + tier.Expected}}
		if i > 0 {
			try(rarer)
		}
	}
	return worst, min(1, p*tried), tried > 0
}
