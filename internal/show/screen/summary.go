package screen

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

var summaryTitles = []string{"mean", "sd", "min", "median", "90%", "95%", "99%", "max"}

// summary has a column for each figure of a number, or a row if they have intervals.
func summary(f show.Format, a *study.Answer) string {
	cells, intervals := summaryCells(f, a)
	switch {
	case a.Accuracy == study.Exact:
		return Table(new(page.Table).Right(summaryTitles...).Row(cells...))
	case a.Fallback != nil:
		t := new(page.Table).Left("", a.Accuracy.String())
		for i, title := range summaryTitles {
			t.Row(title, cells[i])
		}
		return Table(t)
	case a.Tally == nil:
		return Table(new(page.Table).Right(summaryTitles...).Left("").Row(cells...).Add(a.Accuracy.String()))
	}
	t, titles := new(page.Table).Left("").Right(a.Accuracy.String()).Left(asideTitle(a.Accuracy)), slices.Clone(summaryTitles)
	titles[2], titles[len(titles)-1] = "least seen", "most seen"
	for i, title := range titles {
		t.Row(title, cells[i], intervals[i])
	}
	return Table(t)
}

func summaryCells(f show.Format, a *study.Answer) (cells, intervals []string) {
	add := func(cell, interval string) { cells, intervals = append(cells, cell), append(intervals, interval) }
	add(marked(f, a, a.Mean(), "∞"))
	add(marked(f, a, a.SD(), "∞"))
	add(extreme(f, a, a.Summary.Min, noLeast(a, "-∞", "∞")), "")
	for i := range solve.Percents {
		add(marked(f, a, a.Quantile(i), "∞"))
	}
	add(extreme(f, a, a.Summary.Max, "∞"), "")
	return cells, intervals
}

// figure writes one that may not exist. An estimate cannot tell that it does not.
func figure(f show.Format, x study.Figure, ifNone string) (text, interval string) {
	switch {
	case x.Kind() != ir.Never:
		return f.Estimate(x, 5)
	case x.Accuracy == study.Exact:
		return ifNone, ""
	}
	return "not known", ""
}

// marked is figure for one that may be of a rougher kind than the rest of its answer.
func marked(f show.Format, a *study.Answer, x study.Figure, ifNone string) (text, interval string) {
	if x.Accuracy > a.Accuracy && x.Kind() != ir.Never {
		return f.Inline(x, 5), ""
	}
	return figure(f, x, ifNone)
}

// noLeast words the lack of a least total: it can fall without limit, or it never ends.
func noLeast(a *study.Answer, falls, neverEnds string) string {
	if a.Wait != nil && a.Wait.Never.Equal(num.One) {
		return neverEnds
	}
	return falls
}

// extreme writes the least or the greatest outcome.
func extreme(f show.Format, a *study.Answer, v ir.Value, ifNone string) string {
	text, _ := figure(f, study.Figure{Value: v, Accuracy: a.Accuracy}, ifNone)
	return text
}
