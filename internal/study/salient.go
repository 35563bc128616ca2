package study

import (
	"cmp"
	"math"
	"slices"
)

// MostRanked bounds the outcomes among which the Salient ones are sought.
const MostRanked = 5000

// Movement returns how far a measure that is never negative moves, as a share
// of its peak. It is 0 unless that is beyond doubt.
func (m Measure) Movement() float64 {
	byHeight := func(f, g Figure) int { return cmp.Compare(f.Float(), g.Float()) }
	low, high := slices.MinFunc(m.Figures, byHeight), slices.MaxFunc(m.Figures, byHeight)
	if high.Versus(low) == 0 || high.Float() <= 0 {
		return 0
	}
	const grain = 1e9 // so that rows which move together tie, however floats round
	return math.Round(grain*(1-low.Float()/high.Float())) / grain
}

// Salient keeps at most so many things, in their order: a few of the tallest,
// and then those that move most for their size. So a rare drop that luck
// doubles comes before the common ones that pay for it.
func Salient[T any](all []T, most int, measure func(T) Measure) (kept []T) {
	if len(all) <= most {
		return all
	}
	const riseCounts = 4 // times as much as a fall
	peaks, scores := make([]float64, len(all)), make([]float64, len(all))
	for i, thing := range all {
		m := measure(thing)
		peaks[i], scores[i] = m.Peak(), m.Movement()
		if m.Figures[len(m.Figures)-1].Float() > m.Figures[0].Float() {
			scores[i] *= riseCounts
		}
	}
	byPeak := func(i, j int) int { return cmp.Compare(peaks[i], peaks[j]) }
	for _, i := range TopIndexes(len(all), max(1, most/4), byPeak) {
		scores[i] = math.Inf(1)
	}
	for _, i := range TopIndexes(len(all), most, func(i, j int) int { return cmp.Or(cmp.Compare(scores[i], scores[j]), byPeak(i, j)) }) {
		kept = append(kept, all[i])
	}
	return kept
}
