package screen

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
)

// Values is how the results of one expression fill a table's columns: one for
// each field of a record, or else just one.
type Values struct {
	show.Format
	title string
	typ   *ir.Type
}

// ValuesOf returns the columns of a query's results.
func ValuesOf(q *ir.Query) Values {
	return Values{Format: show.FormatOf(q.Body), typ: q.Body.Type}.Titled(show.Source(q.Body.Span))
}

// Titled returns the columns under a title, if it is short.
func (v Values) Titled(title string) Values {
	v.title = title
	if len(title) > 24 {
		v.title = "result"
	}
	return v
}

// Columns adds the columns to a table.
func (v Values) Columns(t *page.Table) *page.Table {
	for i, title := range show.Columns(v.typ, v.title) {
		part := v.typ
		if part.Kind == ir.Record {
			part = part.Fields[part.Shape.Written[i]]
		}
		t.Columns(part.Key().Kind == ir.Number, title)
	}
	return t
}

// Cells fills the columns with a value.
func (v Values) Cells(value ir.Value) (cells []string) {
	for _, part := range show.Cells(v.typ, value) {
		cells = append(cells, v.Value(part))
	}
	return cells
}

// Remark fills the columns with some words.
func (v Values) Remark(text string) []string {
	cells := make([]string, len(show.Columns(v.typ, "")))
	cells[0] = text
	return cells
}

// SettingColumns adds a column for each setting to a table.
func SettingColumns(t *page.Table, at study.At) *page.Table {
	for _, s := range at {
		t.Columns(s.Values[0].Key().Kind() == ir.Number, s.Name())
	}
	return t
}

// SettingCells fills those columns.
func SettingCells(at study.At) (cells []string) {
	for _, s := range at {
		cells = append(cells, show.FormatOfSetting(s).Value(s.Values[0]))
	}
	return cells
}

// chance writes a probability in two cells, of which the second has its kind.
func chance(p study.Figure) (percent, aside string) {
	percent, aside = show.Chance(p)
	return percent, show.Marked(p.Accuracy, aside)
}
