package screen

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
)

// sweeper lays several results out as one table, in the shape that suits them.
type sweeper struct {
	Values
	results []study.Result
	varying []study.At
}

func sweep(results []study.Result, detail Detail) *page.Table {
	const sideBySide, fewColumns = 4, 6
	first := results[0]
	s := sweeper{Values: ValuesOf(first.Query), results: results}
	s.varying, _ = study.Varying(study.Points(results))
	isNumber, isBool := first.Summary != nil, s.typ.Kind == ir.Bool
	switch {
	case slices.ContainsFunc(results, func(r study.Result) bool { return r.IsWait() || r.Dist == nil || r.Streaks != nil }):
		return s.summaries()
	case !slices.ContainsFunc(results, func(r study.Result) bool { return !r.IsCertain() }) && !(isBool && first.Query.Body.Random):
		return s.certainties()
	case isNumber && detail == SummaryOnly:
		return s.summaries()
	case isBool:
		return s.across(study.Headlines(results, 1))
	}
	measures := study.SeriesOf(results).Chances(study.Subject{}, FewOutcomes+1)
	outcomes := len(measures)
	if isNumber {
		measures = append(measures, study.Headlines(results, 1)...)
	}
	switch {
	case outcomes <= FewOutcomes && len(results) <= sideBySide:
		return s.sideBySide(measures)
	case outcomes <= fewColumns && s.typ.Kind != ir.Record:
		return s.across(measures)
	case isNumber && detail != All:
		return s.summaries()
	}
	return s.stacked(detail)
}

// bySetting starts a table with a column for each setting that varies.
func (s sweeper) bySetting() *page.Table { return SettingColumns(new(page.Table), s.varying[0]) }

// rows finishes a table with a row for each result. Fill returns a number for
// the row's bar, which is drawn if none is negative.
func (s sweeper) rows(t *page.Table, fill func(i int, r study.Result) num.Num) *page.Table {
	numbers := make([]num.Num, len(s.results))
	for i, r := range s.results {
		t.Row(SettingCells(s.varying[i])...)
		numbers[i] = fill(i, r)
	}
	if largest := slices.MaxFunc(numbers, num.Num.Cmp); largest.Sign() > 0 && slices.MinFunc(numbers, num.Num.Cmp).Sign() >= 0 {
		for i, x := range numbers {
			t.Rows[i] = append(t.Rows[i], Bar(x.Float64()/largest.Float64(), barCells, ir.Value{}))
		}
	}
	return t.Left("")
}

func (s sweeper) isEstimated() bool {
	return slices.ContainsFunc(s.results, func(r study.Result) bool { return r.Accuracy != study.Exact })
}

// kindColumn adds a column for the kind of each row, if any is an estimate.
func (s sweeper) kindColumn(t *page.Table) {
	if s.isEstimated() {
		t.Left("")
	}
}

// mean writes one in two cells.
func (s sweeper) mean(f study.Figure) (mean, aside string) {
	mean, aside = s.Estimate(f, 5)
	return mean, show.Marked(f.Accuracy, aside)
}

func (s sweeper) certainties() *page.Table {
	t := s.Columns(s.bySetting())
	marked := s.isEstimated()
	s.kindColumn(t)
	return s.rows(t, func(_ int, r study.Result) num.Num {
		v, aside := r.Dist.Value(0), ""
		switch {
		case r.Accuracy != study.Exact:
			var cells []string
			cells, aside = s.estimatedCells(r.Answer, 6)
			t.Add(cells...)
		case v.Kind() == ir.Number && strings.Contains(s.Value(v), "/"):
			t.Add(s.Figure(v.Num(), 6)) // fractions are hard to compare down a column
		default:
			t.Add(s.Cells(v)...)
		}
		if marked {
			t.Add(show.Marked(r.Accuracy, aside))
		}
		return v.Num()
	})
}

func (s sweeper) summaries() *page.Table {
	t := s.bySetting().Right(summaryTitles...)
	mayNotEnd := slices.ContainsFunc(s.results, study.Result.MayNotEnd)
	if mayNotEnd {
		t.Right("never")
	}
	for _, streak := range s.results[0].Streaks {
		t.Right("within " + show.Whole(streak.Tries))
	}
	marked := s.isEstimated()
	s.kindColumn(t)
	return s.rows(t, func(_ int, r study.Result) num.Num {
		cells, intervals := summaryCells(s.Format, r.Answer)
		t.Add(cells...)
		if mayNotEnd {
			t.Add(r.Never().Percent())
		}
		for _, streak := range r.Streaks {
			t.Add(markedChance(streak.Done, r.Accuracy))
		}
		if intervals[0] != "" {
			intervals[0] = "mean " + intervals[0]
		}
		if marked {
			t.Add(show.Marked(r.Accuracy, intervals[0]))
		}
		return r.Mean().Num()
	})
}

// sideBySide has a row for each measure, and columns for each setting.
func (s sweeper) sideBySide(measures []study.Measure) *page.Table {
	const cells = 6
	t, tallest := s.Columns(new(page.Table)), 0.0
	for _, at := range s.varying {
		names := SettingCells(at)
		for i := range names {
			names[i] = at[i].Name() + "=" + names[i]
		}
		t.Right(strings.Join(names, " ")).Left("", "")
	}
	for _, m := range measures {
		if m.Statistic.IsChance() {
			tallest = max(tallest, m.Peak())
		}
	}
	for _, m := range measures {
		if !m.Statistic.IsChance() {
			t.Row(s.Remark("mean")...)
			for _, f := range m.Figures {
				t.Add(s.mean(f)).Add("")
			}
			continue
		}
		t.Row(s.Cells(m.Outcome)...)
		for _, f := range m.Figures {
			t.Add(chance(f)).AddText(Bar(f.Float()/tallest, cells, m.Outcome))
		}
	}
	return t
}

// across has a row for each setting, and columns for each measure.
func (s sweeper) across(measures []study.Measure) *page.Table {
	t := s.bySetting()
	for _, m := range measures {
		if m.Statistic.IsChance() {
			t.Right(s.Value(m.Outcome)).Left("")
		} else {
			t.Right("mean")
			s.kindColumn(t)
		}
	}
	return s.rows(t, func(i int, _ study.Result) (bar num.Num) {
		for _, m := range measures {
			f := m.Figures[i]
			if m.Statistic.IsChance() {
				percent, aside := chance(f)
				t.Add(percent).AddText(page.Faint(aside))
			} else if mean, aside := s.mean(f); s.isEstimated() {
				t.Add(mean, aside)
			} else {
				t.Add(mean)
			}
			if m.Statistic != study.ChanceOf {
				bar = f.Num()
			}
		}
		return bar
	})
}

// stacked has a row for each setting and each of its likeliest outcomes.
func (s sweeper) stacked(detail Detail) *page.Table {
	t := s.Columns(s.bySetting()).Right("chance").Left("", "")
	for i, r := range s.results {
		keep := 8
		if detail == All {
			keep = r.Dist.Len()
		}
		for _, l := range s.likeliest(r.Dist, keep) {
			p := r.Share(l.weight)
			t.Row(SettingCells(s.varying[i])...).Add(l.cells...).Add(chance(p)).AddText(Bar(p.Float(), barCells, l.value))
		}
	}
	return t
}
