package study

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// Series is a distribution at each point of a sweep, or nil where there is none.
type Series []*dist.Dist

// Solved returns the distributions that there are.
func (s Series) Solved() Series {
	return slices.DeleteFunc(slices.Clone(s), func(d *dist.Dist) bool { return d == nil })
}

// Map returns the series of a function of the outcomes.
func (s Series) Map(f func(ir.Value) ir.Value) Series {
	mapped := make(Series, len(s))
	for i, d := range s {
		if d != nil {
			mapped[i] = d.Map(f)
		}
	}
	return mapped
}

// Part returns the series of one item of a list, or one field of a record.
func (s Series) Part(i int) Series {
	return s.Map(func(v ir.Value) ir.Value { return v.Items()[i] })
}

// Varies reports whether any two of the distributions differ.
func (s Series) Varies() bool {
	s = s.Solved()
	return slices.ContainsFunc(s, func(d *dist.Dist) bool { return !d.Equal(s[0]) })
}

// IsCertain reports whether each point has just one outcome.
func (s Series) IsCertain() bool {
	return !slices.ContainsFunc(s, func(d *dist.Dist) bool { return d != nil && d.Len() > 1 })
}

// Outcomes returns all that can come at any point, in order.
func (s Series) Outcomes() []ir.Value {
	var outcomes []ir.Value
	seen := map[string]bool{}
	for _, d := range s.Solved() {
		for i := range d.Len() {
			if id := d.Value(i).ID(); !seen[id] {
				seen[id], outcomes = true, append(outcomes, d.Value(i))
			}
		}
	}
	slices.SortFunc(outcomes, ir.Compare)
	return outcomes
}

// Likeliest returns the outcomes worth showing where there is room for so
// many: those that reach the highest chance at any point, in order.
func (s Series) Likeliest(most int) []ir.Value {
	var leaders []ir.Value
	peaks := map[string]float64{}
	for _, d := range s.Solved() {
		for _, i := range Greatest(d.Len(), most, func(i, j int) int { return d.Weight(i).Cmp(d.Weight(j)) }) {
			id := d.Value(i).ID()
			if _, seen := peaks[id]; !seen {
				leaders = append(leaders, d.Value(i))
			}
			peaks[id] = max(peaks[id], d.Float(i))
		}
	}
	slices.SortFunc(leaders, ir.Compare)
	return Tallest(leaders, most, func(v ir.Value) float64 { return peaks[v.ID()] })
}

// Tallest keeps at most so many things, in their order.
func Tallest[T any](all []T, most int, height func(T) float64) (kept []T) {
	heights := make([]float64, len(all))
	for i, thing := range all {
		heights[i] = height(thing)
	}
	for _, i := range Greatest(len(all), most, func(i, j int) int { return cmp.Compare(heights[i], heights[j]) }) {
		kept = append(kept, all[i])
	}
	return kept
}

// Greatest returns the indexes, in order, of at most so many of n things. Of
// equals it keeps the first.
func Greatest(n, most int, compare func(i, j int) int) (best []int) {
	for i := range n {
		at := len(best)
		if n > most {
			at, _ = slices.BinarySearchFunc(best, i, func(kept, i int) int { return cmp.Or(compare(i, kept), -1) })
		}
		if at < most {
			best = slices.Insert(best[:min(len(best), most-1)], at, i)
		}
	}
	slices.Sort(best)
	return best
}
