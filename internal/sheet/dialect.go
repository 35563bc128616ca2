package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

// Dialect is how a text file splits into cells.
type Dialect struct {
	separator  rune
	bareQuotes bool // quotes stand inside unquoted cells, as in 6" nail
}

const (
	// sniffRows and sniffBytes are how much of a file decides its separator.
	sniffRows  = 200
	sniffBytes = 1 << 20
	// noSeparator splits nothing, for a file of one column with commas in it.
	noSeparator = '\uFFFF'
)

// Sniff finds the dialect of a file from its text, or the start of it. The
// separator is the one that splits the most rows alike.
func Sniff(text string) Dialect {
	start := text[:min(len(text), sniffBytes)]
	best, most := Dialect{separator: ','}, 0
	for _, separator := range "\t;," {
		if alike := rowsAlike(start, separator); alike > most {
			best.separator, most = separator, alike
		}
	}
	if most == 0 && best.splitsAny(start) {
		best.separator = noSeparator
	}
	return dialectOf(text, best.separator)
}

func dialectOf(text string, separator rune) Dialect {
	for reader := (Dialect{separator: separator}).Reader(strings.NewReader(text)); ; {
		if _, err := reader.Read(); err != nil {
			return Dialect{separator, errors.Is(err, csv.ErrBareQuote)}
		}
	}
}

// sniff is Sniff, but for a file with no header and with lists, whose commas or semicolons
// may be as regular as its separator. That gives the named cells, and is in no other.
func (c *Clauses) sniff(text string) Dialect {
	isList := func(j int) bool {
		with := c.With[ColumnName(c.Columns[j].Name)]
		return with != nil && with.As == "list"
	}
	tidyRows := func(separator rune) (tidy int) {
		reader := Dialect{separator, true}.Reader(strings.NewReader(text[:min(len(text), sniffBytes)]))
		for range sniffRows {
			record, err := reader.Read()
			ok := err == nil && len(record) == len(c.Columns)
			for j := 0; ok && j < len(record); j++ {
				ok = isList(j) || !strings.ContainsAny(record[j], ",;") || IsNumber(Trim(record[j]))
			}
			if ok {
				tidy++
			}
		}
		return tidy
	}
	best, hasList := Sniff(text), false
	for j := range c.Columns {
		hasList = hasList || isList(j)
	}
	for _, separator := range "\t;," {
		if hasList && tidyRows(separator) > tidyRows(best.separator) {
			best = dialectOf(text, separator)
		}
	}
	return best
}

// rowsAlike counts the rows that a separator splits into the commonest number
// of cells. It gives 0 if the file is better read as one column.
func rowsAlike(text string, separator rune) (most int) {
	reader := Dialect{separator, true}.Reader(strings.NewReader(text))
	widths := map[int]int{}
	split, gaps, last := 0, 0, 0
	for row := range sniffRows {
		record, err := reader.Read()
		if err != nil {
			break
		}
		if len(record) == 1 {
			widths[1]++
			continue
		}
		if split++; split == 1 && row > 0 && separator == ',' && IsNumber(Trim(strings.Join(record, ","))) {
			return 0 // not a header, but 62,5 split at its comma
		}
		if split > 1 && row > last+1 {
			gaps++
		}
		last = row
		widths[len(record)]++
		most = max(most, widths[len(record)])
	}
	// Below a title, a table has a header and a row, and few rows that do not split.
	if first, _, _ := strings.Cut(text, "\n"); !strings.ContainsRune(first, separator) && (split < 2 && widths[1] > 1 || gaps > 1) {
		return 0
	}
	return most
}

func (d Dialect) splitsAny(text string) bool {
	for reader := d.Reader(strings.NewReader(text)); ; {
		record, err := reader.Read()
		if err != nil || len(record) > 1 {
			return err == nil
		}
	}
}

// Reader returns a reader of the dialect that reuses its records.
func (d Dialect) Reader(text io.Reader) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.LazyQuotes = d.separator, d.bareQuotes
	reader.TrimLeadingSpace = d.separator != '\t' // it would swallow empty cells
	reader.FieldsPerRecord, reader.ReuseRecord = -1, true
	return reader
}

// Next returns a reader's next record. An error in quoting is a *csv.ParseError.
func Next(reader *csv.Reader) ([]string, error) {
	record, err := reader.Read()
	if err != nil || !reader.LazyQuotes {
		return record, err
	}
	// A lenient reader lets an open quote swallow the rows below it.
	for i, text := range record {
		if strings.Contains(text, "\n") {
			line, _ := reader.FieldPos(i)
			return nil, &csv.ParseError{StartLine: line, Line: line, Err: csv.ErrQuote}
		}
	}
	return record, nil
}

// EndsLinesWithCR reports whether a file's lines end as Excel for Mac ends
// them, which a reader does not understand.
func EndsLinesWithCR(start string) bool {
	return strings.Count(start, "\r") > 2*strings.Count(start, "\n")+strings.Count(start, "\r\n")
}

// Words for faults in a row of a text file.
const (
	SeparatorHint = `A cell with the separator in it, such as "1,250", needs quotes around it.`
	TitleHint     = "A title above the header must keep to one cell."
	QuoteFault    = "a quote in this row is not closed, or has text beside it"
	QuoteHint     = `Put the whole cell in quotes, and double each quote inside it: "the ""big"" one".`
)

// Notation returns how the file's numbers are read if none of them settles it.
func (d Dialect) Notation() Notation {
	if d.separator == ',' {
		return Point
	}
	return Unsettled
}

// HeaderRow returns the index of the header among rows that are not blank,
// given how many cells each has filled. Those above it are titles.
func HeaderRow(filled []int) int {
	for i, n := range filled {
		if n > 1 {
			return i
		}
	}
	return 0
}
