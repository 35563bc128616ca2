package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// Entry is what a cell of a workbook holds.
type Entry struct {
	Text   string // trimmed
	Number bool   // it is stored as a number, so Text has a decimal point if any
}

// Sheet is one sheet of a workbook. Rows[0][0] is cell A1; rows may be short.
type Sheet struct {
	Name string
	Rows [][]Entry
	// Doubt names the other sheets, if this one was read for being the first.
	Doubt string
	// Disguised tells of the first number whose format may give it another meaning.
	Disguised *diag.Error
}

// Workbook reads a sheet of an xlsx file. If sheet is "", that is the
// first that holds anything. A *diag.Error with no place gets the declaration's.
// No cell in the ignored rows is an error.
type Workbook func(name string, data []byte, sheet string, ignored ...Lines) (*Sheet, error)

// IsWorkbook reports whether a file starts as a spreadsheet's own formats do:
// a zip archive, or the compound file of xls and of encrypted workbooks.
func IsWorkbook(start []byte) bool {
	return bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0"))
}

// Read makes the table that is declared at a span from a CSV, TSV, JSON or xlsx
// file, which it tells apart by content. The caller sets its Info.
func Read(at diag.Span, name string, data []byte, clauses Clauses, workbook Workbook) (*ir.Table, diag.List) {
	g := &grid{Clauses: clauses, at: at}
	var err *diag.Error
	switch {
	case len(data) > ir.MaxPackBytes:
		err = diag.Limitf(at, "%s is larger than the %d MB that a pack may take", name, ir.MaxPackBytes>>20)
	case IsWorkbook(data):
		err = g.readWorkbook(name, data, workbook)
	default:
		err = g.readText(name, data)
	}
	if err == nil && !g.isJSON {
		err = g.tidy(name)
	}
	if err == nil && !g.Numbered {
		err = g.checkKeys()
	}
	if err != nil {
		return nil, diag.All(WithHint(err, g.causes()))
	}
	table, errs := g.table()
	if errs != nil {
		return nil, diag.All(WithHint(errs, g.causes()))
	}
	table.Origin, table.Doubts = strings.TrimSpace(g.origin(name)+" "+g.causes()), g.doubts
	return table, nil
}

// origin says where the names of the columns came from.
func (g *grid) origin(name string) string {
	switch {
	case g.Columns != nil:
		return "Its columns are those that `columns` names."
	case g.isJSON:
		return fmt.Sprintf("Its columns are the fields in %s.", name)
	case g.headerDoubt() != nil:
		return fmt.Sprintf("Its header starts %s of %s.", g.place(g.rows[0][0]), name)
	}
	return fmt.Sprintf("Its header starts %s of %s; `header N` names another line.", g.place(g.rows[0][0]), name)
}

// causes says how the wrong sheet or header may have been read, since an error hides the warnings.
func (g *grid) causes() string {
	if doubt := g.headerDoubt(); doubt != nil {
		return strings.TrimSpace(fmt.Sprintf("Note that %s. %s %s", doubt.Message, doubt.Hint, g.others))
	}
	return g.others
}

// WithHint adds a sentence to the hint of an error's first *diag.Error.
func WithHint(err error, hint string) error {
	if fault, ok := errors.AsType[*diag.Error](err); ok {
		fault.Hint = strings.TrimSpace(fault.Hint + " " + hint)
	}
	return err
}

// spareRows is room past the limit for titles, a header and a total.
const spareRows = 100

// add keeps the row that starts on a line, unless it is blank or a clause passes over it.
func (g *grid) add(row []cell, line int) *diag.Error {
	if filled(row) > 0 && !Within(g.ignored(), line) {
		g.rows = append(g.rows, row)
	}
	if len(g.rows) > ir.MaxItems+spareRows {
		return tooManyRows(g.at)
	}
	return nil
}

func (g *grid) readText(name string, data []byte) *diag.Error {
	file, fault := Decode(name, data)
	if fault != nil {
		return fault
	}
	if EndsLinesWithCR(file.Text) {
		file.Text = strings.ReplaceAll(file.Text, "\r", "\n")
	}
	switch root, fault := parseJSON(file); {
	case fault != nil:
		return fault
	case root != nil:
		return g.readJSON(root)
	case g.Sheet != "":
		return diag.Errorf(g.at, "%s is a text file, so it has no sheet %s", name, Quote(g.Sheet)).
			Hintf("Leave out `sheet`, or name an xlsx file.")
	}
	starts := []int{0, 0} // of lines, from 1
	for line := range strings.Lines(file.Text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	wanted := g.withoutIgnored(file.Text)
	dialect := g.sniff(wanted)
	g.notation, g.separator = dialect.Notation(), dialect.separator
	for reader := dialect.Reader(strings.NewReader(wanted)); ; {
		record, err := Next(reader)
		if err == io.EOF {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return diag.Errorf(diag.Span{File: file, Start: starts[bad.StartLine], End: starts[bad.StartLine+1]}, QuoteFault).Hintf(QuoteHint)
		}
		row := make([]cell, len(record))
		for j, raw := range record {
			line, column := reader.FieldPos(j)
			start, text := min(starts[line]+column-1, len(file.Text)), Trim(raw)
			length := len(strings.TrimRight(raw, " "))
			if strings.HasPrefix(file.Text[start:], `"`) {
				length = len(raw) + strings.Count(raw, `"`) + len(`""`)
			}
			row[j] = cell{Entry{Text: text}, diag.Span{File: file, Start: start, End: min(start+length, len(file.Text))}, j}
		}
		line, _ := reader.FieldPos(0)
		if err := g.add(row, line); err != nil {
			return err
		}
	}
}

// readWorkbook draws the sheet as a text file, a row to a line, for messages to show.
func (g *grid) readWorkbook(name string, data []byte, workbook Workbook) *diag.Error {
	if workbook == nil {
		return diag.Errorf(g.at, "%s is a workbook, and this program does not read them", name).
			Hintf("Pass xlsx.Option() when loading the pack, or ship the one file that `luck bundle` prints.")
	}
	found, err := workbook(name, data, g.Sheet, g.ignored()...)
	if err != nil {
		fault := diag.All(err)[0]
		if fault.Span.File == nil {
			fault.Span = g.at
		}
		return fault
	}
	g.sheetRead, g.others, g.notation = found.Name, found.Doubt, Unsettled
	if found.Disguised != nil {
		found.Disguised.Span = g.at
		g.doubts = append(g.doubts, ir.Doubt{Code: ir.DoubtfulNumber, Problem: found.Disguised})
	}
	width := 0
	for _, entries := range found.Rows {
		width = max(width, len(entries))
	}
	file := &diag.File{Name: name}
	var text strings.Builder
	for i, entries := range found.Rows {
		var row []cell
		if len(entries) > 0 {
			row = make([]cell, width)
		}
		for j := range row {
			if j < len(entries) {
				row[j].Entry = entries[j]
			}
			if j > 0 {
				text.WriteString(" | ")
			}
			start := text.Len()
			text.WriteString(diag.Shorten(row[j].Text, 60))
			row[j].span, row[j].column = diag.Span{File: file, Start: start, End: text.Len()}, j
		}
		text.WriteByte('\n')
		if err := g.add(row, i+1); err != nil {
			return err
		}
	}
	file.Text = text.String()
	return nil
}
