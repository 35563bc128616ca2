package study

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/solve"
)

// Series is the answer at each point of a sweep, or nil where there is none. The answers may be of several packs.
type Series []*Answer

// SeriesOf returns the answer of each result.
func SeriesOf(results []Result) Series {
	series := make(Series, len(results))
	for i, r := range results {
		series[i] = r.Answer
	}
	return series
}

// Exactly returns the series of some distributions, which may be nil, to be compared.
func Exactly(dists ...*dist.Dist) Series {
	series := make(Series, len(dists))
	for i, d := range dists {
		if d != nil {
			series[i] = &Answer{Answer: solve.Answer{Dist: d}, Compared: true}
		}
	}
	return series
}

// Dists returns the distributions that there are.
func (s Series) Dists() (dists []*dist.Dist) {
	for _, a := range s {
		if a != nil && a.Dist != nil {
			dists = append(dists, a.Dist)
		}
	}
	return dists
}

// Tables returns each answer's Drops, with an empty table for a missing answer. It is nil if an answer has none.
func (s Series) Tables() DropTables {
	tables := make(DropTables, len(s))
	for i, a := range s {
		if a != nil && a.Drops == nil {
			return nil
		} else if a != nil {
			tables[i] = *a.Drops
		}
	}
	return tables
}

// Part returns the series of one item of a list, or one field of a record.
func (s Series) Part(i int) Series {
	parts := make(Series, len(s))
	for point, a := range s {
		parts[point] = a.Map(func(v ir.Value) ir.Value { return v.Items()[i] })
	}
	return parts
}

// Of returns the series of a subject, which lacks the answers that have no such part.
func (s Series) Of(subject Subject) Series {
	if subject.Fields == nil && !subject.Summed {
		return s
	}
	parts := make(Series, len(s))
	for i, a := range s {
		if a != nil && a.Dist != nil && !isNone(subject.in(a.Dist.Value(0))) {
			parts[i] = a.Map(subject.in)
		}
	}
	return parts
}

// in returns the subject's part of a result, or none.
func (s Subject) in(v ir.Value) ir.Value {
	for _, name := range s.Fields {
		if v.Kind() != ir.Record {
			return ir.Value{}
		}
		slot, found := v.Shape().Find(name)
		if !found {
			return ir.Value{}
		}
		v = v.Items()[slot]
	}
	if !s.Summed {
		return v
	} else if v.Kind() != ir.List {
		return ir.Value{}
	}
	sum := num.Zero
	for _, item := range v.Items() {
		if item.Kind() == ir.Bool && item.Bool() {
			item = ir.OfInt(1)
		}
		sum = sum.Add(item.Num())
	}
	return ir.OfNum(sum)
}

// Field returns the subject that is one field of this one.
func (s Subject) Field(name string) Subject {
	s.Fields = append(slices.Clip(s.Fields), name)
	return s
}

// Varies reports whether any two of the distributions differ.
func (s Series) Varies() bool {
	dists := s.Dists()
	return slices.ContainsFunc(dists, func(d *dist.Dist) bool { return !d.Equal(dists[0]) })
}

// IsCertain reports whether each point has just one outcome.
func (s Series) IsCertain() bool {
	return !slices.ContainsFunc(s.Dists(), func(d *dist.Dist) bool { return d.Len() > 1 })
}

// Outcomes returns all that can come at any point, in order.
func (s Series) Outcomes() []ir.Value {
	var outcomes []ir.Value
	seen := map[string]bool{}
	for _, d := range s.Dists() {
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
	for _, d := range s.Dists() {
		for _, i := range TopIndexes(d.Len(), most, func(i, j int) int { return d.Weight(i).Cmp(d.Weight(j)) }) {
			id := d.Value(i).ID()
			if _, seen := peaks[id]; !seen {
				leaders = append(leaders, d.Value(i))
			}
			peaks[id] = max(peaks[id], d.Float(i))
		}
	}
	slices.SortFunc(leaders, ir.Compare)
	return TopK(leaders, most, func(v ir.Value) float64 { return peaks[v.ID()] })
}

// TopK keeps at most so many things, in their order.
func TopK[T any](all []T, most int, height func(T) float64) (kept []T) {
	heights := make([]float64, len(all))
	for i, thing := range all {
		heights[i] = height(thing)
	}
	for _, i := range TopIndexes(len(all), most, func(i, j int) int { return cmp.Compare(heights[i], heights[j]) }) {
		kept = append(kept, all[i])
	}
	return kept
}

// TopIndexes returns the indexes, in order, of at most so many of n things. Of
// equals it keeps the first.
func TopIndexes(n, most int, compare func(i, j int) int) (best []int) {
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
