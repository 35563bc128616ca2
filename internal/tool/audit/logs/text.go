package logs

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/luck-engine/luck/internal/sheet"
)

// headRows is how many rows decide the header and the notation.
const headRows = 200

func (l *Log) openText(start string, rest *meter) error {
	text := io.MultiReader(strings.NewReader(start), rest)
	if sheet.EndsLinesWithCR(start) {
		start = strings.ReplaceAll(start, "\r", "\n")
		text = transform.NewReader(text, runes.Map(func(r rune) rune {
			if r == '\r' {
				return '\n'
			}
			return r
		}))
	}
	dialect := sheet.Sniff(start)
	reader := dialect.Reader(text)
	l.Notation = dialect.Notation()
	return l.openRows(true, func() (Row, error) {
		rest.taken = 0
		cells, err := sheet.Next(reader)
		if err != nil {
			if bad, ok := errors.AsType[*csv.ParseError](err); ok && rest.taken <= rest.limit {
				return Row{}, l.Errorf(Row{Line: bad.StartLine}, sheet.QuoteFault).Hintf(sheet.QuoteHint)
			}
			return Row{}, l.readError(rest, err)
		}
		for i, cell := range cells {
			cells[i] = sheet.Trim(cell)
		}
		line, _ := reader.FieldPos(0)
		return Row{Line: line, Cells: cells}, nil
	})
}

// openLines reads each line as one cell. There is no header, so the column is named as that of bare JSON values is.
func (l *Log) openLines(text io.Reader, rest *meter) {
	lines, number := bufio.NewReader(text), 0
	read := func() (Row, error) {
		rest.taken = 0
		line, err := lines.ReadString('\n')
		if err != nil && (err != io.EOF || line == "") {
			return Row{}, l.readError(rest, err)
		}
		number++
		return Row{Line: number, Cells: []string{sheet.Trim(line)}}, nil
	}
	l.Columns = []string{"value"}
	l.Header.Cells, l.next = l.Columns, func() (Row, error) { return nextFilled(read) }
}

// openRows finds the header among the rows of a sheet or a text file.
func (l *Log) openRows(isText bool, read func() (Row, error)) error {
	var head []Row
	var filled []int
	for len(head) < headRows {
		row, err := nextFilled(read)
		if err == io.EOF {
			break
		}
		if err != nil {
			return err
		}
		if last := len(head) - 1; last >= 0 && len(head[last].Cells) > maxColumns { // alone, it may be a line of results
			return l.limitf(head[last], "the log has more than %d columns", maxColumns)
		}
		head, filled = append(head, row.Clone()), append(filled, len(slices.DeleteFunc(row.Cells, isEmpty)))
	}
	if len(head) == 0 {
		return l.Errorf(Row{}, "the log is empty")
	}
	header := sheet.HeaderRow(filled)
	l.Titles, l.Header, l.Columns, head = head[:header], head[header], head[header].Cells, head[header+1:]
	if isText {
		if shown, _, _ := sheet.Settle(len(head), len(l.Columns), func(i, j int) string { return head[i].Cell(j) }); shown != sheet.Unsettled {
			l.Notation = shown
		}
	}
	l.next = func() (row Row, err error) {
		if len(head) > 0 {
			row, head = head[0], head[1:]
		} else if row, err = nextFilled(read); err != nil {
			return row, err
		}
		if isText && len(row.Cells) > len(l.Columns) {
			return row, l.Errorf(row, "this row has %d cells, but the header on line %d has %d", len(row.Cells), l.Header.Line, len(l.Columns)).
				Hintf(sheet.SeparatorHint + " " + sheet.TitleHint)
		}
		return row, nil
	}
	return nil
}

func isEmpty(cell string) bool { return cell == "" }

// nextFilled returns the next row that is not blank, without the empty cells at its end.
func nextFilled(read func() (Row, error)) (Row, error) {
	for {
		row, err := read()
		for len(row.Cells) > 0 && row.Cells[len(row.Cells)-1] == "" {
			row.Cells = row.Cells[:len(row.Cells)-1]
		}
		if err != nil || len(row.Cells) > 0 {
			return row, err
		}
	}
}
