package view

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
)

// outcomes is an answer, with what helps to choose among its outcomes.
type outcomes struct {
	now, pinned *study.Result          // the pinned one may be nil
	ends        func() []*study.Result // of its axis, or none
}

// field returns the outcomes of one of a record's labels.
func (o outcomes) field(name string) outcomes {
	part := func(r *study.Result) *study.Result {
		if r != nil {
			if field, found := r.Field(name); found {
				return &field
			}
		}
		return nil
	}
	return outcomes{part(o.now), part(o.pinned), func() (ends []*study.Result) {
		for _, end := range o.ends() {
			ends = append(ends, part(end))
		}
		return ends
	}}
}

// shareOf returns the chance of a value that may be from another version of the pack.
func shareOf(r *study.Result, v ir.Value) study.Figure {
	fitted, err := ir.Fit(diag.Span{}, v, r.Type)
	if err != nil || r.Dist == nil {
		return study.Figure{Value: ir.OfInt(0)}
	}
	return r.Chance(fitted)
}

// differ reports whether any outcome's odds differ from the pinned ones by as much as a float
// can tell, or for estimates, whether those of a likely one do by more than their intervals.
func (o outcomes) differ() bool {
	now, pinned := o.now, o.pinned
	if now.Accuracy != study.Exact || pinned.Accuracy != study.Exact {
		return now.Dist != nil && pinned.Dist != nil && !isFixed(now) && slices.ContainsFunc(o.likeliest(fewOutcomes), func(v ir.Value) bool {
			return !shareOf(now, v).MayEqual(shareOf(pinned, v))
		})
	}
	if now.Dist == nil || pinned.Dist == nil || now.Dist.Len() != pinned.Dist.Len() {
		return now.Dist != pinned.Dist
	}
	for i := range now.Dist.Len() {
		fitted, err := ir.Fit(diag.Span{}, now.Dist.Value(i), pinned.Type)
		if err != nil {
			return true
		}
		if j, found := pinned.Dist.Find(fitted); !found || pinned.Dist.Float(j) != now.Dist.Float(i) {
			return true
		}
	}
	return false
}

// likeliest returns at most so many outcomes of each answer, in order. Those
// that the pack can no longer name come last.
func (o outcomes) likeliest(most int) []ir.Value {
	values := study.Series{o.now.Answer}.Likeliest(most)
	if o.now.Tally != nil && o.now.Dist.Len() <= most {
		values = slices.Clone(o.now.Listed(most))
	}
	if o.pinned == nil || o.pinned.Dist == nil {
		return values
	}
	var lost []ir.Value
	for _, v := range (study.Series{o.pinned.Answer}).Likeliest(most) {
		if fitted, err := ir.Fit(diag.Span{}, v, o.now.Type); err == nil {
			values = append(values, fitted)
		} else {
			lost = append(lost, v)
		}
	}
	slices.SortFunc(values, ir.Compare)
	return append(slices.CompactFunc(values, ir.Value.Equal), lost...)
}

// choose returns the outcomes to list where there is room for so many, and a note if any are left out.
func (o outcomes) choose(most int) ([]ir.Value, string) {
	if o.now.Dist.Len() <= most {
		return o.likeliest(most), ""
	} else if o.now.Summary != nil {
		return o.likeliest(most), choiceNote(most, o.now.Dist.Len(), "outcomes", o.now.Tally != nil, false)
	}
	over := func(results ...*study.Result) measurer[ir.Value] {
		return func(v ir.Value) (m study.Measure) {
			for _, r := range results {
				m.Figures = append(m.Figures, shareOf(r, v))
			}
			return m
		}
	}
	var since measurer[ir.Value]
	if o.pinned != nil {
		since = over(o.pinned, o.now)
	}
	ends := o.ends()
	values := telling(o.likeliest(study.MostRanked), most, over(between(ends, o.now)...), since)
	return values, choiceNote(len(values), o.now.Dist.Len(), "outcomes", o.now.Tally != nil, o.pinned != nil || ends != nil)
}

// between puts the present answer between those at the ends of its axis, if it has any.
func between[T any](ends []T, now T) []T { return slices.Insert(slices.Clone(ends), len(ends)/2, now) }

type measurer[T any] func(T) study.Measure

// telling keeps the things that are study.Salient along an axis, and some more
// that have changed since the pin, unless that measurer is nil.
func telling[T any](things []T, most int, along, since measurer[T]) (kept []T) {
	indexes := make([]int, len(things))
	for i := range indexes {
		indexes[i] = i
	}
	chosen := slices.Clone(study.Salient(indexes, most, func(i int) study.Measure { return along(things[i]) }))
	if since != nil {
		changed := slices.DeleteFunc(indexes, func(i int) bool { return since(things[i]).Movement() == 0 })
		chosen = append(chosen, study.Salient(changed, most/2, func(i int) study.Measure { return since(things[i]) })...)
	}
	slices.Sort(chosen)
	for _, i := range slices.Compact(chosen) {
		kept = append(kept, things[i])
	}
	return kept
}

// choiceNote says which are shown. A sample knows only what it saw, and how often.
func choiceNote(shown, all int, noun string, sampled, byChange bool) string {
	first := "likeliest"
	if sampled {
		first, noun = "commonest", noun+" seen"
	}
	switch {
	case shown >= all:
		return ""
	case byChange:
		return fmt.Sprintf("%d of %s %s: the %s, and those that change most.", shown, show.Whole(all), noun, first)
	}
	return fmt.Sprintf("The %s %d of %s %s.", first, shown, show.Whole(all), noun)
}

// list returns the rows of at most about so many outcomes.
func (o outcomes) list(most int) (l Listing) {
	const shortBits = 20
	values, note := o.choose(most)
	for _, v := range values {
		p := shareOf(o.now, v)
		row := Row{ID: v.Brief(), Look: plot.LookOf(v, show.FormatOf(o.now.Query.Body), ""), Figure: chanceFigure("", p), Value: float(p.Num())}
		if o.now.Accuracy == study.Exact && p.Num().Bits() <= shortBits && o.now.Dist.HasExactShares() {
			row.Exact = p.Num().Exact()
		}
		if o.pinned != nil {
			row.compare(chanceFigure("", shareOf(o.pinned, v)))
		}
		l.Rows = append(l.Rows, row)
	}
	l.Note = note
	return l
}
