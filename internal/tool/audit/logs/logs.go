// Package logs reads the rows of a log: CSV, TSV, xlsx, JSON or JSON lines.
//
// It tells formats apart by their content, and gives them all as rows of text
// cells under named columns. It knows nothing of what the cells mean. Text and
// JSON lines are streamed, and so is a JSON array.
package logs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/workbook"
)

// Limits of a log.
const (
	maxRowBytes   = 16 << 20
	maxWholeBytes = 256 << 20 // of a workbook or a JSON object, which are read whole
	maxColumns    = 2000
	// peekBytes is how much of a file decides its format.
	peekBytes = 1 << 20
)

// Log is a file that is being read.
type Log struct {
	Name  string
	Sheet string // of a workbook
	Doubt string // see sheet.Sheet
	// Columns are the header's cells. In JSON they are paths such as stats.luck
	// and drops[].name, and are added as they are met.
	Columns  []string
	Header   Row   // not in JSON
	Titles   []Row // the rows above the header
	JSON     bool
	Array    string // the path of the rows, if they are an array in a JSON object
	Accounts int    // of a UIGF export, whose rows then have a column uid
	Notation sheet.Notation

	next func() (Row, error)
	stop func()
}

// Row is a row that is not blank.
type Row struct {
	Line  int
	Entry int // its position in a JSON array or along a line, from 1, or 0
	// Cells are trimmed. A JSON array or object is its source, and null is empty.
	// A column such as drops[].name holds an array of what the items have there.
	Cells []string

	sources []string // of the cells, in JSON
}

// Has reports whether a row has a field, even an empty one. Only JSON can lack one.
func (r Row) Has(column int) bool {
	return r.sources == nil || column < len(r.sources) && r.sources[column] != ""
}

// IsNull reports whether a field of JSON is null, and not just an empty text.
func (r Row) IsNull(column int) bool { return column < len(r.sources) && r.sources[column] == "null" }

// Cell returns a cell, which is empty if the row or the log lacks it.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Clone returns a row that outlives the next call of Next.
func (r Row) Clone() Row {
	r.Cells, r.sources = slices.Clone(r.Cells), slices.Clone(r.sources)
	return r
}

// Options choose a part of a file that holds several.
type Options struct {
	Sheet  string // of a workbook
	Column string // in a JSON object with several arrays, a path that starts with one's name
}

// startsRecords matches JSON objects with a quoted name, alone or in an array.
var startsRecords = regexp.MustCompile(`^[\s\[]*\{\s*"`)

// packValues matches lines of records, or lists of them, as `luck roll` prints them: their names have no quotes.
var packValues = regexp.MustCompile(`^(\[\]\s+)*\[*\{ [\pL_][\pL\d_]*: .*[}\]]\r?\n`)

// Open reads the start of a log.
func Open(name string, file io.Reader, opts Options) (*Log, error) {
	log := &Log{Name: name, Notation: sheet.Point, stop: func() {}}
	raw := bufio.NewReader(file)
	if start, _ := raw.Peek(4); sheet.IsWorkbook(start) {
		return log, log.openWorkbook(raw, opts.Sheet)
	}
	if start, _ := raw.Peek(2); string(start) == "\x1f\x8b" {
		return nil, log.Errorf(Row{}, "the log is compressed").Hintf("Unpack it, or pipe it in through zcat and give - as the log.")
	}
	if opts.Sheet != "" {
		return nil, log.Errorf(Row{}, "the log is not a workbook, so it has no sheet %s", sheet.Quote(opts.Sheet))
	}
	text := &meter{reader: transform.NewReader(raw, sheet.Decoder()), limit: maxRowBytes}
	start, err := io.ReadAll(io.LimitReader(text, peekBytes))
	if err != nil {
		return nil, log.readError(text, err)
	}
	if bytes.IndexByte(start, 0) >= 0 {
		return nil, log.Errorf(Row{}, "the log is not UTF-8 text: it holds a zero byte").
			Hintf("If it is compressed, unpack it. If it is UTF-16 without a byte-order mark, save it as UTF-8.")
	}
	if packValues.Match(start) {
		log.openLines(io.MultiReader(bytes.NewReader(start), text), text)
		return log, nil
	}
	if looksLikeJSON(start) {
		return log, log.openJSON(start, text, opts.Column)
	}
	if _, below, _ := bytes.Cut(bytes.TrimSpace(start), []byte("\n")); startsRecords.Match(below) {
		return nil, log.Errorf(Row{Line: 1}, "this is not JSON, though the lines below are").Hintf("Remove what stands before the JSON.")
	}
	return log, log.openText(string(start), text)
}

// Next returns the next row, whose Cells it may reuse, or io.EOF.
func (l *Log) Next() (Row, error) { return l.next() }

// Unfold makes a log that is only a header into one column, which has these cells below a name.
func (l *Log) Unfold(name string, cells []string) {
	l.Columns, l.Titles = []string{name}, nil
	l.Header.Cells = l.Columns
	entry := 0
	l.next = func() (Row, error) {
		if entry == len(cells) {
			return Row{}, io.EOF
		}
		entry++
		return Row{Line: l.Header.Line, Entry: entry, Cells: cells[entry-1 : entry]}, nil
	}
}

// Close frees what the log holds, but not its file.
func (l *Log) Close() { l.stop() }

// Many reports whether a column holds a JSON array of values from the items of an array.
func (l *Log) Many(column int) bool { return l.JSON && strings.Contains(l.Columns[column], "[]") }

// ArrayOf returns the path of the JSON array that a column is, or lies in.
func (l *Log) ArrayOf(column int) string {
	path, _, _ := strings.Cut(l.Columns[column], "[]")
	return path
}

// Errorf returns an error at a row, or in the whole log for the zero Row.
func (l *Log) Errorf(at Row, format string, args ...any) *diag.Error {
	place := l.Name
	if at.Line > 0 {
		place = fmt.Sprintf("%s:%d", place, at.Line)
	}
	if l.Sheet != "" {
		place += ": sheet " + sheet.Quote(l.Sheet)
	}
	if at.Entry > 0 {
		place = fmt.Sprintf("%s: entry %d", place, at.Entry)
	}
	return diag.Errorf(diag.Span{File: &diag.File{Name: place}}, format, args...)
}

func (l *Log) limitf(at Row, format string, args ...any) *diag.Error {
	err := l.Errorf(at, format, args...)
	err.Limit = true
	return err
}

func (l *Log) readError(text *meter, err error) error {
	at := Row{Line: text.lines + 1}
	switch {
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return l.Errorf(at, "the log is not UTF-8 text").Hintf(sheet.EncodingHint)
	case errors.Is(err, errTooLong):
		return l.limitf(Row{}, "the log has a row or a JSON value of more than %d MB", text.limit>>20).
			Hintf("Write one roll to a line, as CSV or JSON lines: those may be of any length.")
	}
	return err
}

func (l *Log) openWorkbook(file io.Reader, sheetName string) error {
	data, err := io.ReadAll(io.LimitReader(file, maxWholeBytes+1))
	if err != nil {
		return err
	}
	if len(data) > maxWholeBytes {
		return l.limitf(Row{}, "the workbook is larger than %d MB", maxWholeBytes>>20).Hintf(`Save it as "CSV UTF-8".`)
	}
	found, err := workbook.Read(l.Name, data, sheetName)
	if err != nil {
		return err
	}
	l.Sheet, l.Doubt = found.Name, found.Doubt
	var row Row
	return l.openRows(false, func() (Row, error) {
		if row.Line == len(found.Rows) {
			return Row{}, io.EOF
		}
		row.Cells = row.Cells[:0]
		for _, entry := range found.Rows[row.Line] {
			row.Cells = append(row.Cells, entry.Text)
		}
		row.Line++
		return row, nil
	})
}

var errTooLong = errors.New("row too long")

// meter counts lines, and keeps a parser from swallowing a whole file as one row.
type meter struct {
	reader       io.Reader
	lines        int
	taken, limit int // bytes since the last row, and the most allowed
}

func (m *meter) Read(p []byte) (int, error) {
	if m.taken > m.limit {
		return 0, errTooLong
	}
	n, err := m.reader.Read(p)
	m.taken += n
	m.lines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}
