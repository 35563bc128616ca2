package screen

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// sweeper lays several results out as one table, in the shape that suits them.
type sweeper struct {
	view
	results []study.Result
	varying []int // indexes into each At
}

func sweep(results []study.Result, detail Detail) string {
	const sideBySide, fewColumns = 4, 6
	s := sweeper{view: viewOf(results[0].Query), results: results}
	for i, first := range results[0].At {
		if slices.ContainsFunc(results, func(r study.Result) bool { return !r.At[i].Values[0].Equal(first.Values[0]) }) {
			s.varying = append(s.varying, i)
		}
	}
	isNumber := results[0].Summary != nil
	if results[0].Wait != nil {
		return s.summaries()
	}
	values := s.values(fewOutcomes)
	switch {
	case !slices.ContainsFunc(results, func(r study.Result) bool { return r.Dist.Len() > 1 }) && (s.typ.Kind != ir.Bool || !results[0].Query.Body.Random):
		return s.certainties()
	case isNumber && detail == SummaryOnly:
		return s.summaries()
	case s.typ.Kind == ir.Bool:
		return s.chances()
	case values != nil && len(results) <= sideBySide:
		return s.sideBySide(values)
	case values != nil && len(values) <= fewColumns && s.typ.Kind != ir.Record:
		return s.across(values)
	case isNumber && detail != All:
		return s.summaries()
	}
	return s.stacked(detail)
}

// values returns the outcomes of any result in order, or nil if there are more than that.
func (s sweeper) values(most int) (all []ir.Value) {
	for _, r := range s.results {
		for i := range r.Dist.Len() {
			v := r.Dist.Value(i)
			if at, found := slices.BinarySearchFunc(all, v, ir.Compare); !found {
				if all = slices.Insert(all, at, v); len(all) > most {
					return nil
				}
			}
		}
	}
	return all
}

// bySetting starts a table with a column for each setting that varies.
func (s sweeper) bySetting() *Table {
	t := new(Table)
	for _, i := range s.varying {
		setting := s.results[0].At[i]
		t.columns([]string{setting.Name()}, setting.Values[0].Key().Kind() == ir.Number)
	}
	return t
}

func (s sweeper) settings(r study.Result) (cells []string) {
	for _, i := range s.varying {
		cells = append(cells, show.FormatOfSetting(r.At[i]).Value(r.At[i].Values[0]))
	}
	return cells
}

// scaled draws each number beside the largest, if none is negative.
func scaled(numbers []num.Num) []string {
	bars := make([]string, len(numbers))
	if largest := slices.MaxFunc(numbers, num.Num.Cmp); largest.Sign() > 0 && slices.MinFunc(numbers, num.Num.Cmp).Sign() >= 0 {
		for i, x := range numbers {
			bars[i] = Bar(x.Float64()/largest.Float64(), barCells, ir.Value{})
		}
	}
	return bars
}

// rows finishes a table with a row for each result, and a bar for its number.
func (s sweeper) rows(t *Table, row func(study.Result) ([]string, num.Num)) string {
	cells, numbers := make([][]string, len(s.results)), make([]num.Num, len(s.results))
	for i, r := range s.results {
		cells[i], numbers[i] = row(r)
	}
	t.Left("")
	for i, bar := range scaled(numbers) {
		t.Row(slices.Concat(s.settings(s.results[i]), cells[i], []string{bar})...)
	}
	return t.String()
}

func (s sweeper) certainties() string {
	return s.rows(s.addColumns(s.bySetting()), func(r study.Result) ([]string, num.Num) {
		v := r.Dist.Value(0)
		if v.Kind() == ir.Number && strings.Contains(s.format.Value(v), "/") {
			return []string{s.format.Figure(v.Num(), 6)}, v.Num() // fractions are hard to compare down a column
		}
		return s.cells(v), v.Num()
	})
}

func (s sweeper) chances() string {
	return s.rows(s.bySetting().Right("true").Left(""), func(r study.Result) ([]string, num.Num) {
		p := show.ShareOf(r.Dist, ir.OfBool(true))
		return []string{p.Percent(), show.OneIn(p)}, p
	})
}

func (s sweeper) summaries() string {
	t := s.bySetting().Right(summaryTitles...)
	mayNotEnd := slices.ContainsFunc(s.results, func(r study.Result) bool { return r.Wait != nil && r.Wait.Never.Sign() != 0 })
	if mayNotEnd {
		t.Right("never")
	}
	return s.rows(t, func(r study.Result) ([]string, num.Num) {
		cells := summaryCells(s.format, r.Summary)
		if mayNotEnd {
			cells = append(cells, r.Wait.Never.Percent())
		}
		return cells, r.Summary.Mean.Num()
	})
}

// sideBySide has a row for each outcome, and columns for each setting.
func (s sweeper) sideBySide(values []ir.Value) string {
	const cells = 6
	t, tallest := s.table(), 0.0
	for _, r := range s.results {
		names := s.settings(r)
		for j, i := range s.varying {
			names[j] = r.At[i].Name() + "=" + names[j]
		}
		t.Right(strings.Join(names, " ")).Left("", "")
		for i := range r.Dist.Len() {
			tallest = max(tallest, r.Dist.Float(i))
		}
	}
	for _, v := range values {
		row := s.cells(v)
		for _, r := range s.results {
			p := show.ShareOf(r.Dist, v)
			row = append(row, p.Percent(), show.OneIn(p), Bar(p.Float64()/tallest, cells, v))
		}
		t.Row(row...)
	}
	if s.results[0].Summary != nil {
		row := s.label("mean")
		for _, r := range s.results {
			row = append(row, s.format.Number(r.Summary.Mean.Num()), "", "")
		}
		t.Row(row...)
	}
	return t.String()
}

// across has a row for each setting, and columns for each outcome.
func (s sweeper) across(values []ir.Value) string {
	t := s.bySetting()
	for _, v := range values {
		t.Right(s.format.Value(v)).Left("")
	}
	if s.results[0].Summary != nil {
		t.Right("mean")
	}
	return s.rows(t, func(r study.Result) (cells []string, mean num.Num) {
		for _, v := range values {
			p := show.ShareOf(r.Dist, v)
			cells = append(cells, p.Percent(), Faint(show.OneIn(p)))
		}
		if r.Summary != nil {
			mean = r.Summary.Mean.Num()
			cells = append(cells, s.format.Number(mean))
		}
		return cells, mean
	})
}

// stacked has a row for each setting and each of its likeliest outcomes.
func (s sweeper) stacked(detail Detail) string {
	t := s.addColumns(s.bySetting()).Right("chance").Left("", "")
	for _, r := range s.results {
		keep := 8
		if detail == All {
			keep = r.Dist.Len()
		}
		for _, l := range likeliest(s.view, r.Dist, keep) {
			p := show.Share(l.weight, r.Dist.Total())
			t.Row(slices.Concat(s.settings(r), l.cells, []string{p.Percent(), show.OneIn(p), Bar(p.Float64(), barCells, l.value)})...)
		}
	}
	return t.String()
}
