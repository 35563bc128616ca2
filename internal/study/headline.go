package study

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Points returns the settings of each result.
func Points(results []Result) []At {
	ats := make([]At, len(results))
	for i, r := range results {
		ats[i] = r.At
	}
	return ats
}

// Varying splits the points of a sweep into the settings that tell each from
// the others, and those that they all share.
func Varying(points []At) (varying []At, shared At) {
	varying = make([]At, len(points))
	for i, first := range points[0] {
		if !slices.ContainsFunc(points, func(at At) bool { return !at[i].Values[0].Equal(first.Values[0]) }) {
			shared = append(shared, first)
			continue
		}
		for j, at := range points {
			varying[j] = append(varying[j], at[i])
		}
	}
	return varying, shared
}

// Headlines returns at most so many measures, of one statistic, that sum a
// sweep up: a number's mean, a bool's chance, or the chances of the Salient
// outcomes. A record with more outcomes than that is summed up by its fields.
func Headlines(results []Result, most int) []Measure {
	first, series := results[0], SeriesOf(results)
	whole := Subject{Unit: first.Query.Body.Unit}
	switch {
	case first.Summary != nil:
		return []Measure{means(whole, results)}
	case first.Type.Kind == ir.Bool:
		return series.Measures(whole, Success, ir.OfBool(true))
	case slices.ContainsFunc(series.Dists(), func(d *dist.Dist) bool { return d.Len() > most }):
		if fields := fieldHeadlines(results, most); fields != nil {
			return fields
		}
	}
	return series.salientChances(whole, most)
}

// fieldHeadlines prefers the first of a record's Labels that moves, and then the means of its numbers.
func fieldHeadlines(results []Result, most int) []Measure {
	var choices [][]Measure
	for _, name := range results[0].Labels() {
		field := make([]Result, len(results))
		for i, r := range results {
			field[i], _ = r.Field(name)
		}
		measures := Headlines(field, most)
		for i := range measures {
			measures[i].Fields = []string{name}
		}
		if slices.ContainsFunc(measures, func(m Measure) bool { return m.Movement() > 0 }) {
			return measures
		}
		choices = append(choices, measures)
	}
	if means := FieldMeans(results, most); means != nil || choices == nil {
		return means
	}
	return choices[0]
}

// Labels returns the fields of a record that are texts, rows or bools.
func (r Result) Labels() (names []string) {
	if r.Type.Kind != ir.Record || r.Dist == nil {
		return nil
	}
	for _, slot := range r.Type.Shape.Written {
		if kind := r.Type.Fields[slot].Kind; kind == ir.Text || kind == ir.Row || kind == ir.Bool {
			names = append(names, r.Type.Shape.Names[slot])
		}
	}
	return names
}

// Field returns the odds of one of the Labels alone, if it is one.
func (r Result) Field(name string) (_ Result, found bool) {
	if !slices.Contains(r.Labels(), name) {
		return r, false
	}
	slot, _ := r.Type.Shape.Find(name)
	part := Series{r.Answer}.Part(slot)[0]
	part.Type, r.Answer = r.Type.Fields[slot], part
	return r, true
}

// salientChances ranks the outcomes at a sweep's ends and middle alone, since there may be thousands.
func (s Series) salientChances(of Subject, most int) []Measure {
	outcomes := s.Likeliest(most + 1)
	if len(outcomes) > most {
		outcomes = nil
		for _, m := range Salient(Series{s[0], s[len(s)/2], s[len(s)-1]}.Chances(of, MostRanked), most, func(m Measure) Measure { return m }) {
			outcomes = append(outcomes, m.Outcome)
		}
	}
	return s.Measures(of, ChanceOf, outcomes...)
}

// means gives each the spread of single results.
func means(of Subject, results []Result) Measure {
	m := SeriesOf(results).Measure(of, Mean, ir.Value{})
	if body := results[0].Query.Body; !body.Random && !body.IsChain() {
		m.Statistic = Certain
	}
	for i, r := range results {
		if f := &m.Figures[i]; r.Dist != nil && !r.IsWait() {
			f.P5, f.P95 = r.Dist.Quantile(num.Ratio(1, 20)).Num().Float64(), r.Dist.Quantile(num.Ratio(19, 20)).Num().Float64()
		}
	}
	return m
}

// Chances measures the Likeliest outcomes.
func (s Series) Chances(of Subject, most int) []Measure {
	return s.Measures(of, ChanceOf, s.Likeliest(most)...)
}

// FieldMeans measures at most so many numbers of the results, if they are records.
func FieldMeans(results []Result, most int) (all []Measure) {
	t := results[0].Type
	if t.Kind != ir.Record {
		return nil
	}
	for _, slot := range t.Shape.Written {
		if t.Fields[slot].Kind == ir.Number && len(all) < most {
			all = append(all, SeriesOf(results).Part(slot).Measure(Subject{}.Field(t.Shape.Names[slot]), Mean, ir.Value{}))
		}
	}
	return all
}

// MayNotEnd reports whether the result is a wait that can go on for ever.
func (r Result) MayNotEnd() bool { return r.Never().Sign() != 0 }

// Never returns the chance of that, where it is known.
func (r Result) Never() num.Num {
	if r.Wait == nil {
		return num.Zero
	}
	return r.Wait.Never
}

// IsWait reports whether the result is best shown as the chance of being done
// by some number: it is a tries, or another total that has no list of outcomes.
func (r Result) IsWait() bool {
	return r.Wait != nil && (r.CountsTries() || r.Dist == nil || r.Tally != nil)
}

// CountsTries reports whether the question is a bare tries.
func (r Result) CountsTries() bool { return r.Query.Body.Op == ir.Tries }

// MaxHorizon is the most tries that a table or a chart of a wait goes to.
const MaxHorizon = 1 << 60

// Horizon returns the stretch of a wait that is worth showing: from the best
// case to a very unlucky one, or to the worst if that is not much further.
func (r Result) Horizon() (first, last int64) {
	const fewestTries = 12
	count := func(v ir.Value) int64 {
		n, _ := v.Num().Ceil().Clamp(num.Int(-MaxHorizon), num.Int(MaxHorizon)).Int64()
		return n
	}
	s := r.Summary
	least := s.Min
	if isNone(least) && r.Dist != nil {
		least = r.Dist.Value(0)
	}
	first, last = count(least), count(least)
	var quantile ir.Value
	for i := range s.Quantiles {
		if quantile = r.Quantile(i).Value; quantile.Kind() != ir.Never {
			last = max(last, count(quantile))
		}
	}
	if quantile.Kind() == ir.Never { // the chance levels off, somewhere past those that it reaches
		last = min(MaxHorizon, max(4*last, first+fewestTries-1))
	}
	if worst := count(s.Max); worst > 0 && worst <= 2*last {
		last = worst
	}
	return first, last
}
