package show

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// CSV writes rows for a spreadsheet.
type CSV struct {
	rows  *csv.Writer
	start *bufio.Writer
	cells []string
}

// NewCSV starts with a header. Excel reads a file as UTF-8 only after a
// byte-order mark, which trips some other readers, so there is one just if the
// first megabyte needs it.
func NewCSV(out io.Writer, header ...string) *CSV {
	start := bufio.NewWriterSize(&marker{Writer: out}, 1<<20)
	c := &CSV{rows: csv.NewWriter(start), start: start}
	for _, title := range header {
		c.cells = append(c.cells, Cell(ir.OfText(title)))
	}
	c.EndRow()
	return c
}

type marker struct {
	io.Writer
	begun bool
}

func (m *marker) Write(data []byte) (int, error) {
	if !m.begun && utf8.RuneCount(data) != len(data) {
		if _, err := io.WriteString(m.Writer, "\ufeff"); err != nil {
			return 0, err
		}
	}
	m.begun = true
	return m.Writer.Write(data)
}

// Add adds cells to the row. A value that is none leaves its cell empty.
func (c *CSV) Add(values ...ir.Value) {
	for _, v := range values {
		c.cells = append(c.cells, Cell(v))
	}
}

// SettingTitles returns those of the columns that AddSettings fills.
func SettingTitles(at study.At) (titles []string) {
	for _, s := range at {
		titles = append(titles, s.Name())
	}
	return titles
}

// AddSettings adds a cell for each.
func (c *CSV) AddSettings(at study.At) {
	for _, s := range at {
		c.Add(s.Value())
	}
}

// AddFloat adds cells to the row.
func (c *CSV) AddFloat(values ...float64) {
	for _, f := range values {
		c.cells = append(c.cells, strconv.FormatFloat(f, 'g', -1, 64))
	}
}

// EndRow writes the row. Close reports if that failed.
func (c *CSV) EndRow() {
	if len(c.cells) > 0 && c.cells[0] == "" && strings.Join(c.cells, "") == "" {
		c.cells[0] = "'" // readers skip a blank row
	}
	_ = c.rows.Write(c.cells)
	c.cells = c.cells[:0]
}

// Close writes what is left.
func (c *CSV) Close() error {
	c.rows.Flush()
	if err := c.rows.Error(); err != nil {
		return err
	}
	return c.start.Flush()
}

// Cell writes a value for a spreadsheet. Numbers are decimals, since 1/8 would
// become a date, and text that could be taken for a formula gains a ' in front.
// Control characters, which would command a terminal, are written as \u001b.
func Cell(v ir.Value) string {
	switch v = v.Key(); v.Kind() {
	case ir.Never:
		return ""
	case ir.Number:
		if exact := v.Num().String(); !strings.Contains(exact, "/") {
			return exact
		}
		return Digits(v.Num(), 17)
	}
	text := v.Plain()
	// A list or a record has escaped its own. Most text is spared the pattern, which is slow.
	if v.Kind() == ir.Text && strings.ContainsFunc(text, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		text = escapeControls(text)
	}
	text = innerFormula.ReplaceAllString(text, "$1'$2")
	if trimmed := strings.TrimLeft(text, " "); trimmed != "" && strings.ContainsRune("=+-@'\t\n", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}

// A spreadsheet set to another separator, as in much of Europe, starts a cell
// in the middle of ours.
var (
	innerFormula = regexp.MustCompile(`([;\t\r\n])([ "]*[-=+@'])`)
	innerGuard   = regexp.MustCompile(`([;\t\r\n])'([ "]*[-=+@'])`)
)

// A tab or a line break is at home in a cell. Text that already looks like an
// escape has its backslash escaped, so that it reads back as it was.
const escapeSyntax = `\\u00(?:[0189][0-9a-f]|7f|5c)`

var (
	escaped   = regexp.MustCompile(escapeSyntax)
	escapable = regexp.MustCompile(`[^\P{Cc}\t\n]|` + escapeSyntax)
)

func escapeControls(text string) string {
	return escapable.ReplaceAllStringFunc(text, func(found string) string {
		first, size := utf8.DecodeRuneInString(found)
		return fmt.Sprintf(`\u%04x`, first) + found[size:]
	})
}

// Unguard returns the text that Cell was given.
func Unguard(cell string) string {
	text := innerGuard.ReplaceAllString(strings.TrimPrefix(cell, "'"), "$1$2")
	return escaped.ReplaceAllStringFunc(text, func(escape string) string {
		r, _, _, _ := strconv.UnquoteChar(escape, 0)
		return string(r)
	})
}

// Columns returns the titles under which values of a type are written: a
// record's fields, or else just this title.
func Columns(t *ir.Type, title string) []string {
	if t.Kind != ir.Record {
		return []string{title}
	}
	titles := make([]string, len(t.Fields))
	for i, slot := range t.Shape.Written {
		titles[i] = t.Shape.Names[slot]
	}
	return titles
}

// Cells returns a value's parts, to go under its type's Columns.
func Cells(t *ir.Type, v ir.Value) []ir.Value {
	if t.Kind != ir.Record {
		return []ir.Value{v}
	}
	cells := make([]ir.Value, len(t.Fields))
	for i, slot := range t.Shape.Written {
		cells[i] = v.Items()[slot]
	}
	return cells
}
