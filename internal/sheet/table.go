package sheet

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// cell is an entry with its place.
type cell struct {
	Entry
	span   diag.Span
	column int // in the file, from 0
}

// grid is a header and rows on their way to being a table.
type grid struct {
	Clauses
	at        diag.Span // the declaration
	rows      [][]cell
	sheetRead string // its name, in a workbook
	others    string // the Sheet's Doubt
	isJSON    bool
	notation  Notation
	witness   cell // the one that settled the notation, if any did
	// separator is that of a text file.
	separator rune
	// pointed has the file's columns that keep decimal points, whatever the notation.
	pointed map[int]bool
	doubts  []ir.Doubt
}

// Inline makes the table that is declared at a span, from its header and rows.
// The caller sets its Info.
func Inline(at diag.Span, rows [][]syntax.Cell, clauses Clauses) (*ir.Table, diag.List) {
	if clauses.Columns != nil {
		names := make([]syntax.Cell, len(clauses.Columns))
		for j, name := range clauses.Columns {
			names[j] = syntax.Cell{At: name.At, Value: name.Name}
		}
		rows = append([][]syntax.Cell{names}, rows...)
	}
	if len(rows) == 0 || len(rows[0]) == 0 {
		return nil, diag.List{diag.Errorf(at, "the table has no header").
			Hintf("Name its columns on the next line, as in | item | weight |.")}
	}
	g := &grid{Clauses: clauses, at: at, rows: make([][]cell, len(rows))}
	var errs diag.List
	for i, row := range rows {
		g.rows[i] = make([]cell, len(row))
		for j, c := range row {
			g.rows[i][j] = cell{Entry{Text: c.Value}, c.Span, j}
		}
		if len(row) != len(rows[0]) && len(errs) < diag.MaxErrors {
			errs = append(errs, g.ragged(g.rows[i], len(row), len(rows[0])).
				Hintf(`Give every row one cell for each column. Write a bar inside a cell as \|.`))
		}
	}
	if errs != nil {
		return nil, errs
	}
	return g.table()
}

func (g *grid) ragged(row []cell, has, want int) *diag.Error {
	at, noun := g.at, "cells"
	if len(row) > 0 {
		at = row[0].span.To(row[len(row)-1].span)
	}
	if has == 1 {
		noun = "cell"
	}
	if g.Columns != nil {
		return diag.Errorf(at, "this row has %d %s, but `columns` names %d", has, noun, want)
	}
	return diag.Errorf(at, "this row has %d %s, but the header has %d", has, noun, want)
}

func tooManyRows(at diag.Span) *diag.Error {
	return diag.Limitf(at, "the table has more than %d rows", ir.MaxItems).Hintf("Split it into several tables.")
}

// table types the columns of a grid whose rows are of one length.
func (g *grid) table() (*ir.Table, diag.List) {
	body := g.rows[1:]
	if len(body) > ir.MaxItems {
		return nil, diag.List{tooManyRows(g.at)}
	}
	if errs := g.checkHeader(); errs != nil {
		return nil, diag.All(WithHint(errs, g.namesHint()))
	}
	var columns []*ir.Column
	if g.Numbered {
		columns = append(columns, rowNumbers(body))
	}
	for j := range g.rows[0] {
		columns = append(columns, g.column(j))
	}
	table, first, second := ir.NewTable(columns)
	if table == nil {
		keys := columns[0]
		where := fmt.Sprintf("on lines %d and %d", keys.Cells[first].Line(), keys.Cells[second].Line())
		if keys.Cells[first].Line() == keys.Cells[second].Line() {
			where = fmt.Sprintf("of items %d and %d", first+1, second+1)
		}
		return nil, diag.List{diag.Errorf(keys.Cells[second], "%s is the key %s", keys.Values[second].Brief(), where).
			Hintf("The first column holds the keys, which must differ. If no column is unique, add `numbered` to the table's declaration.")}
	}
	return table, nil
}

func (g *grid) checkHeader() (errs diag.List) {
	titles := map[string]string{}
	for _, c := range g.rows[0] {
		name := ColumnName(c.Text)
		earlier, clashes := titles[name]
		titles[name] = c.Text
		switch {
		case len(errs) == diag.MaxErrors:
			return errs
		case name == "":
			errs = append(errs, diag.Errorf(c.span, "column %d has no name", c.column+1).
				Hintf("Give it a name with a letter or digit in it, or remove the column."))
		case clashes:
			errs = append(errs, diag.Errorf(c.span, "columns %s and %s are both named %s", Quote(earlier), Quote(c.Text), name).
				Hintf("Rename one of them. Case and punctuation do not tell names apart."))
		case g.Numbered && name == "row":
			errs = append(errs, diag.Errorf(c.span, "a numbered table already has a column named row").
				Hintf("Rename this column, or drop `numbered`."))
		}
	}
	return errs
}

// ColumnName returns the name by which rules read a column: base_weight for "Base Weight".
func ColumnName(title string) string {
	name := strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "_")
	if strings.IndexFunc(name, unicode.IsDigit) == 0 {
		return "_" + name
	}
	return name
}

func rowNumbers(body [][]cell) *ir.Column {
	column := &ir.Column{Name: "row", Title: "row", Type: ir.NumberType, Counted: true}
	for i, row := range body {
		column.Values = append(column.Values, ir.OfInt(int64(i+1)))
		column.Cells = append(column.Cells, row[0].span)
	}
	return column
}

// isText reports whether a clause keeps a column as it is written.
func (g *grid) isText(j int) bool {
	return len(g.With) > 0 && !g.isKey(j) && g.With[ColumnName(g.rows[0][j].Text)] != nil
}

func (g *grid) isKey(j int) bool { return j == 0 && !g.Numbered }

// column reads numbers if every cell is one, bools if every cell is one, and
// otherwise text.
func (g *grid) column(j int) *ir.Column {
	title, body := g.rows[0][j].Text, g.rows[1:]
	column := &ir.Column{
		Name: ColumnName(title), Title: title, Header: g.rows[0][j].span, Type: ir.NumberType, Rates: len(body) > 0,
		Values: make([]ir.Value, len(body)), Cells: make([]diag.Span, len(body)), Forms: make([]ir.Form, len(body)),
	}
	var notNumber *diag.Error
	var blanks []int
	bools, isText := true, g.isText(j)
	for i, row := range body {
		c := row[j]
		column.Cells[i] = c.span
		_, isBool := g.notation.Bool(c.Text)
		bools = bools && isBool
		if notNumber != nil || isText {
			continue
		}
		if g.Blank.File != nil && !g.isKey(j) && isBlank(c.Text) {
			blanks = append(blanks, i)
			continue
		}
		x, err := g.notationOf(c).Number(c.Text)
		if err != nil {
			notNumber = g.whyNotNumber(c, j, err)
		}
		column.Values[i], column.Forms[i] = ir.OfNum(x), g.notation.formOf(c.Text)
		column.Rates = column.Rates && err == nil && g.notation.isRate(c.Text)
	}
	switch {
	case notNumber == nil && !isText:
		g.fillBlanks(column, blanks)
		for i := 0; column.Rates && i < len(body); i++ {
			column.Rounding = append(column.Rounding, g.notationOf(body[i][j]).rateRounding(body[i][j].Text, column.Values[i].Num()))
		}
	case bools && !isText:
		column.Type = ir.BoolType
		for i, row := range body {
			b, _ := g.notation.Bool(row[j].Text)
			column.Values[i] = ir.OfBool(b)
		}
	default:
		column.Type, column.NotNumber, column.Rates = &ir.Type{Kind: ir.Text, Column: column}, notNumber, false
		for i, row := range body {
			column.Values[i] = ir.OfText(row[j].Text)
		}
	}
	return column
}

// fillBlanks puts the number of the blank clause in some rows, or 0 if it is not written as a cell
// would be. That clause is then where their values are written.
func (g *grid) fillBlanks(column *ir.Column, rows []int) {
	if rows == nil {
		return
	}
	blank := ir.OfNum(Value(g.Blank.Text()).Num())
	for _, i := range rows {
		column.Values[i], column.Cells[i], column.Forms[i] = blank, g.Blank, Strict.formOf(g.Blank.Text())
	}
	column.Rates = column.Rates && len(rows) < len(column.Values) && (blank.Num().Sign() == 0 || Strict.isRate(g.Blank.Text()))
}

func (g *grid) notationOf(c cell) Notation {
	if c.Number || g.pointed[c.column] {
		return Point
	}
	return g.notation
}

// warn notes a reading that may not be what was meant, and returns it for a hint to be added.
func (g *grid) warn(code string, c cell, format string, args ...any) *diag.Error {
	problem := diag.Errorf(c.span, format, args...)
	g.doubts = append(g.doubts, ir.Doubt{Code: code, Problem: problem})
	return problem
}

// place names where a cell is, to follow its text in a message.
func (g *grid) place(c cell) string {
	if g.sheetRead != "" {
		return fmt.Sprintf("at %s of sheet %s", CellName(c.column, c.span.Line()), Quote(g.sheetRead))
	}
	return fmt.Sprintf("on line %d", c.span.Line())
}

// CellName returns a name such as B3, for a column from 0 and a row from 1.
func CellName(column, row int) string {
	letters := ""
	for ; column >= 0; column = column/26 - 1 {
		letters = string(rune('A'+column%26)) + letters
	}
	return fmt.Sprint(letters, row)
}

// Quote returns a cell's text for a message.
func Quote(text string) string { return `"` + diag.Shorten(text, 60) + `"` }

// QuoteSome lists the first few of some texts for a message.
func QuoteSome(texts []string) string {
	const most = 8
	var quoted []string
	for _, text := range texts[:min(len(texts), most)] {
		quoted = append(quoted, Quote(text))
	}
	if len(texts) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
