package screen

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/dist"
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
	first, series := results[0], study.SeriesOf(results)
	s := sweeper{Values: ValuesOf(first.Query), results: results}
	s.varying, _ = study.Varying(study.Points(results))
	isNumber, isBool := first.Summary != nil, s.typ.Kind == ir.Bool
	switch {
	case first.Wait != nil:
		return s.summaries()
	case series.IsCertain() && !(isBool && first.Query.Body.Random):
		return s.certainties()
	case isNumber && detail == SummaryOnly:
		return s.summaries()
	case isBool:
		return s.across(study.Headlines(results, 1))
	}
	measures := series.Chances(study.Subject{}, FewOutcomes+1)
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

func (s sweeper) certainties() *page.Table {
	t := s.Columns(s.bySetting())
	return s.rows(t, func(_ int, r study.Result) num.Num {
		v := r.Dist.Value(0)
		if v.Kind() == ir.Number && strings.Contains(s.Value(v), "/") {
			t.Add(s.Figure(v.Num(), 6)) // fractions are hard to compare down a column
		} else {
			t.Add(s.Cells(v)...)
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
	return s.rows(t, func(_ int, r study.Result) num.Num {
		t.Add(summaryCells(s.Format, r.Summary)...)
		if mayNotEnd {
			t.Add(r.Wait.Never.Percent())
		}
		return r.Summary.Mean.Num()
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
				t.Add(s.Number(f.Num()), "", "")
			}
			continue
		}
		t.Row(s.Cells(m.Outcome)...)
		for _, f := range m.Figures {
			t.Add(chance(f.Num())...).AddText(Bar(f.Float()/tallest, cells, m.Outcome))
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
		}
	}
	return s.rows(t, func(i int, _ study.Result) (bar num.Num) {
		for _, m := range measures {
			x := m.Figures[i].Num()
			if m.Statistic.IsChance() {
				t.Add(x.Percent()).AddText(page.Faint(show.OneIn(x)))
			} else {
				t.Add(s.Number(x))
			}
			if m.Statistic != study.ChanceOf {
				bar = x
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
			p := dist.Share(l.weight, r.Dist.Total())
			t.Row(SettingCells(s.varying[i])...).Add(l.cells...).Add(chance(p)...).AddText(Bar(p.Float64(), barCells, l.value))
		}
	}
	return t
}
