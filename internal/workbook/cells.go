package workbook

import (
	"encoding/xml"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
)

// stored is a c element of a worksheet.
type stored struct {
	Ref     string   `xml:"r,attr"`
	Type    string   `xml:"t,attr"`
	Style   int      `xml:"s,attr"`
	Formula *string  `xml:"f"`
	Value   *string  `xml:"v"`
	Inline  richText `xml:"is"`
	Rich    string   `xml:"vm,attr"` // set if the value stands in for one kept elsewhere
	Spills  string   `xml:"cm,attr"` // set for an array formula, whose errors are Rich too
}

// picture matches the formulas by which Excel, Google Sheets and WPS show one.
var picture = regexp.MustCompile(`(?i)\b(IMAGE|DISPIMG)\(`)

// isPicture is true of one placed in a cell, which Excel saves as the error #VALUE!.
func (c *stored) isPicture() bool {
	return c.Type == "e" && c.Rich != "" && c.Spills == "" || c.Formula != nil && picture.MatchString(*c.Formula)
}

// walker gathers the cells of a sheet.
type walker struct {
	*book
	sheet.Sheet
	row, column       int // of the last cell met, from 1
	filledRows, width int
	size              int         // of the texts, and of the work of filling merged cells
	firstZero         *diag.Error // at the first formula, if all so far are saved as 0
	calculated        bool        // some formula is saved as something else
}

func (b *book) walk(name, partName string) (*sheet.Sheet, error) {
	part, err := b.archive.open(partName)
	if err != nil {
		return nil, err
	}
	defer part.Close()
	w := &walker{book: b, Sheet: sheet.Sheet{Name: name}}
	for decoder := newDecoder(part); ; {
		token, err := decoder.Token()
		if err == io.EOF && b.Values.Stale && w.firstZero != nil && !w.calculated {
			return nil, w.firstZero // XlsxWriter saves 0 for every formula
		}
		if err == io.EOF {
			return &w.Sheet, nil
		}
		if start, ok := token.(xml.StartElement); ok {
			err = w.element(decoder, start)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (w *walker) element(decoder *xml.Decoder, start xml.StartElement) (err error) {
	switch start.Name.Local {
	case "worksheet", "sheetData", "mergeCells":
		return nil
	case "row":
		w.row, w.column = w.row+1, 0
		if number := attribute(start, "r"); number != "" {
			w.row, err = strconv.Atoi(number)
		}
		if w.row > lastRow {
			return strconv.ErrRange
		}
		return err
	case "c":
		var c stored
		if err := decoder.DecodeElement(&c, &start); err != nil {
			return err
		}
		return w.cell(&c)
	case "mergeCell":
		return w.fillDown(attribute(start, "ref"))
	}
	return decoder.Skip()
}

func attribute(start xml.StartElement, name string) string {
	for _, a := range start.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// The size of a sheet.
const lastRow, lastColumn = 1 << 20, 1 << 14

// position reads a name such as B3. It gives 0 for a part that is missing.
func position(ref string) (row, column int) {
	digits := strings.TrimLeftFunc(ref, unicode.IsLetter)
	for _, letter := range strings.ToUpper(strings.TrimSuffix(ref, digits)) {
		column = min(column*26+int(letter-'A')+1, lastColumn+1)
	}
	row, _ = strconv.Atoi(digits)
	return row, column
}

func (w *walker) cell(c *stored) error {
	w.column++
	if c.Ref != "" {
		w.row, w.column = position(c.Ref)
	}
	if w.row < 1 || w.row > lastRow || w.column < 1 || w.column > lastColumn {
		return strconv.ErrRange
	}
	disguised := w.Disguised
	entry, err := w.entry(c)
	ignored := sheet.Within(w.ignored, w.row) // but kept, as it may be merged with a cell below
	if ignored {
		w.Disguised, err = disguised, nil
	}
	if err != nil || entry.Text == "" {
		return err
	}
	if c.Formula != nil && (c.Value == nil || *c.Value != "0") {
		w.calculated = true
	} else if c.Formula != nil && w.firstZero == nil && !ignored {
		w.firstZero = w.uncalculated()
	}
	return w.put(w.row, w.column, entry)
}

func (w *walker) entry(c *stored) (sheet.Entry, error) {
	value := ""
	if c.Value != nil {
		value = sheet.Trim(*c.Value)
	}
	switch {
	case c.isPicture():
		return sheet.Entry{}, nil
	case c.Type == "inlineStr":
		return sheet.Entry{Text: c.Inline.String() + value}, nil
	case c.Formula != nil && value == "" && (c.Value == nil || c.Type != "str"):
		return sheet.Entry{}, w.uncalculated()
	case value == "" || c.Type == "str" || c.Type == "d":
		return sheet.Entry{Text: unescape(value)}, nil
	case c.Type == "e":
		return sheet.Entry{}, w.fault("holds the error " + diag.Shorten(value, 20)).Hintf("Mend its formula, or clear the cell.")
	case c.Type == "b":
		return sheet.Entry{Text: strconv.FormatBool(value == "1" || value == "true")}, nil
	case c.Type == "s":
		index, err := strconv.Atoi(value)
		if err != nil || index < 0 || index >= len(w.texts) {
			return sheet.Entry{}, strconv.ErrRange
		}
		return sheet.Entry{Text: w.texts[index]}, nil
	}
	return w.number(value, c.Style, c.Formula != nil)
}

func (w *walker) uncalculated() *diag.Error {
	return w.fault("is a formula with no saved value").
		Hintf("A program wrote this workbook without calculating it. Open it in a spreadsheet, recalculate it, and save it again.")
}

func (w *walker) fault(what string) *diag.Error {
	ref := sheet.CellName(w.column-1, w.row)
	return diag.Errorf(diag.Span{}, "in %s, cell %s of sheet %s %s", w.archive.name, ref, sheet.Quote(w.Name), what)
}

func (w *walker) put(row, column int, entry sheet.Entry) error {
	w.Rows = lengthen(w.Rows, row)
	if len(w.Rows[row-1]) == 0 {
		w.filledRows++
	}
	w.width, w.size = max(w.width, column), w.size+len(entry.Text)+16
	if w.filledRows > maxCells/w.width {
		return diag.Limitf(diag.Span{}, "sheet %s of %s spans more than %d cells", sheet.Quote(w.Name), w.archive.name, maxCells).
			Hintf("Clear any stray cells far to the right. " + saveAsCSV)
	}
	if w.size > MaxBytes {
		return diag.Limitf(diag.Span{}, "sheet %s of %s holds more than %d MB", sheet.Quote(w.Name), w.archive.name, MaxBytes>>20).Hintf(saveAsCSV)
	}
	w.Rows[row-1] = lengthen(w.Rows[row-1], column)
	w.Rows[row-1][column-1] = entry
	return nil
}

func lengthen[T any](items []T, length int) []T {
	return append(items, make([]T, max(0, length-len(items)))...)
}

// fillDown gives each filled row of a merged range the value that it shows.
// Cells merged across stay one cell, as a title is.
func (w *walker) fillDown(ref string) error {
	from, to, _ := strings.Cut(ref, ":")
	top, column := position(from)
	bottom, _ := position(to)
	if top < 1 || column < 1 {
		return strconv.ErrRange
	}
	if top > len(w.Rows) || column > len(w.Rows[top-1]) {
		return nil
	}
	entry := w.Rows[top-1][column-1]
	for row := top + 1; row <= min(bottom, len(w.Rows)) && len(w.Rows[row-1]) > 0; row++ {
		if err := w.put(row, column, entry); err != nil {
			return err
		}
	}
	return nil
}
