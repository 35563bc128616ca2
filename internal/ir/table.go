package ir

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// Table is rows of data. Its first column holds their keys.
type Table struct {
	Info
	Columns []*Column
	RowType *Type
	Rows    Value // the list of them
	// Origin says, for messages, where in a file its header was found.
	Origin string
	Doubts []Doubt

	byKey map[string]int
}

// Doubt is a place where a file may not mean what was read. @allow accepts it by its code.
type Doubt struct {
	Code    string
	Problem *diag.Error
}

// The codes of doubts.
const (
	DoubtfulHeader = "doubtful-header"
	DoubtfulTotal  = "doubtful-total"
	DoubtfulNumber = "doubtful-number"
)

// Column is one column of a table.
type Column struct {
	Name   string // as rules write it: base_weight
	Title  string // as the header has it: Base Weight
	Type   *Type  // a number, a bool or text; by a with clause, a row or a list
	Values []Value
	Cells  []diag.Span // where each value is written
	Header diag.Span   // where its title is, if it is written
	// Forms, in a column of numbers that are written, is how each is.
	Forms []Form
	// Rates is set if every cell is written as a probability: 5%, 1/8 or 1 in 8.
	Rates bool
	// Rounding, beside Rates, is how far each may be from the rate that it was
	// rounded from: half its last decimal, or nothing if it has no decimals.
	Rounding []num.Num
	// Keys is set if it is its table's first column.
	Keys bool
	// Counted is set if it is the column of row numbers that `numbered` adds.
	Counted bool
	// NotNumber, in a column of text, points at the first cell that is no
	// number and says why.
	NotNumber *diag.Error

	index columnIndex
}

// Form is how a cell's number is written.
type Form uint8

// The forms.
const (
	EitherForm Form = iota // such as 1/8, which suits a weight as well as a probability
	PlainForm              // 6 or 0.25
	RateForm               // 5% or 1 in 8
)

// NewTable indexes columns of equal length. If two rows have one key it
// returns nil, and their indexes.
func NewTable(columns []*Column) (t *Table, first, second int) {
	keys := columns[0].Values
	columns[0].Keys = true
	t = &Table{Columns: columns, byKey: make(map[string]int, len(keys))}
	t.RowType = &Type{Kind: Row, Table: t}
	rows := make([]Value, len(keys))
	for i, key := range keys {
		id := key.ID()
		if earlier, repeated := t.byKey[id]; repeated {
			return nil, earlier, i
		}
		t.byKey[id], rows[i] = i, OfRow(t, i)
	}
	t.Rows = OfList(rows)
	return t, 0, 0
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Columns[0].Values) }

// Numbered reports whether the keys are only the rows' positions.
func (t *Table) Numbered() bool { return t.Columns[0].Counted }

// Find returns the index of the row with a key.
func (t *Table) Find(key Value) (int, bool) {
	if key.Kind() != t.Columns[0].Type.Kind {
		return 0, false
	}
	var buffer [64]byte
	index, ok := t.byKey[string(key.AppendID(buffer[:0]))]
	return index, ok
}

// Column returns the index of a column.
func (t *Table) Column(name string) (int, bool) {
	for i, column := range t.Columns {
		if column.Name == name {
			return i, true
		}
	}
	return 0, false
}

// NoRow returns the error for a key that the table lacks.
func (t *Table) NoRow(at diag.Span, key Value) *diag.Error {
	keys := make([]string, t.Len())
	for i, known := range t.Columns[0].Values {
		keys[i] = known.Plain()
	}
	word := key.Plain()
	if key.Kind() == Number {
		word = "" // a nearby spelling of a number is no help
	}
	return diag.Errorf(at, "table %s has no row %s", t.Name, key.Brief()).Suggest(word, keys)
}
