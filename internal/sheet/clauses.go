package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// Clauses are what a declaration says of how to read its table.
type Clauses struct {
	Sheet    string
	Numbered bool
	Blank    diag.Span // of the number that stands for an empty cell, if there is one
	// With has the columns to leave as they are written, unless they hold the keys.
	With map[string]*syntax.With
	// Header and Data are the lines of the names and of the first item, or 0.
	Header, Data int
	Columns      []*syntax.Ident // the names, if the file has none
}

// Lines are those of a file, or rows of a sheet, from First to Last. They count from 1.
type Lines struct{ First, Last int }

// Within reports whether a line is among some.
func Within(all []Lines, line int) bool {
	return slices.ContainsFunc(all, func(l Lines) bool { return l.First <= line && line <= l.Last })
}

// ignored returns the lines that are known to be no part of the table, before it is read.
func (c *Clauses) ignored() []Lines {
	switch {
	case c.Header > 0:
		return []Lines{{1, c.Header - 1}, {c.Header + 1, c.Data - 1}}
	case c.Columns != nil && c.Data > 0:
		return []Lines{{1, c.Data - 1}}
	}
	return nil
}

func (c *Clauses) guessesHeader() bool { return c.Header == 0 && c.Columns == nil }

// withoutIgnored empties the ignored lines, whose quotes and separators must not count.
func (c *Clauses) withoutIgnored(text string) string {
	ignored := c.ignored()
	if ignored == nil {
		return text
	}
	var kept strings.Builder
	number, inHeader := 0, false // a name in quotes may go on for several lines
	for line := range strings.Lines(text) {
		if number++; number == c.Header || inHeader {
			inHeader = inHeader != (strings.Count(line, `"`)%2 == 1)
		} else if Within(ignored, number) {
			line = "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// line returns that on which the ith row starts.
func (g *grid) line(i int) int { return g.rows[i][0].span.Line() }

// checkLines refuses a clause that names a line with nothing on it.
func (g *grid) checkLines(name string) *diag.Error {
	const hint = "Lines are counted from 1, blank ones included."
	switch {
	case g.Header > 0 && len(g.rows) == 0:
		return diag.Errorf(g.at, "`header` names line %d, but %s ends above it", g.Header, name).Hintf(hint)
	case g.Header > 0 && g.line(0) != g.Header:
		return diag.Errorf(g.at, "`header` names line %d of %s, which is blank", g.Header, name).
			Hintf("%s If the names are on line %d, write `header %[2]d`.", hint, g.line(0))
	case g.Data > 0 && (len(g.rows) == 0 || g.line(len(g.rows)-1) < g.Data):
		return diag.Errorf(g.at, "`data` names line %d, but %s ends above it", g.Data, name).Hintf(hint)
	}
	return nil
}

// skipToData drops the rows between the header and the line that data names.
func (g *grid) skipToData() *diag.Error {
	if g.Data == 0 {
		return nil
	}
	if g.line(0) >= g.Data {
		return diag.Errorf(g.rows[0][0].span, "this row is read as the header, but `data` says that the items start on line %d", g.Data).
			Hintf("Say where the names are, as in `header 1 data %d`, or give them with `columns`.", g.Data)
	}
	first := slices.IndexFunc(g.rows, func(row []cell) bool { return row[0].span.Line() >= g.Data })
	g.rows = slices.Delete(g.rows, 1, first)
	return nil
}

// names returns those of the columns clause, as a header.
func (g *grid) names() []cell {
	header := make([]cell, len(g.Columns))
	for j, name := range g.Columns {
		header[j] = cell{Entry{Text: name.Name}, name.Span, j}
	}
	return header
}

// putNames puts the columns clause above the items, in place of any titles and of the same names.
func (g *grid) putNames() {
	first := slices.IndexFunc(g.rows, func(row []cell) bool { return filled(row) > 1 })
	if first < 0 || len(g.Columns) == 1 || g.Data > 0 || g.isJSON {
		first = 0
	}
	header := g.names()
	written := slices.DeleteFunc(slices.Clone(g.rows[first]), func(c cell) bool { return c.Text == "" })
	if slices.EqualFunc(written, header, func(a, b cell) bool { return ColumnName(a.Text) == ColumnName(b.Text) }) && len(header) > 1 {
		first++
	} else if first > 0 && len(g.rows[first-1]) >= len(header) && !g.afterBlank(first) && !IsPreamble(g.rows[first-1][0].Text) {
		lone := g.rows[first-1][reach(g.rows[first-1])-1]
		g.warn(ir.DoubtfulHeader, lone, "%s %s is skipped as a title, but could be an item with empty cells", Quote(lone.Text), g.place(lone)).
			Hintf("Add `data %d` to the table's declaration if it is an item, or `data %d` if it is a title.", g.line(first-1), g.line(first))
	}
	g.rows = append([][]cell{header}, g.rows[first:]...)
}

// squareUnderNames is square for the columns clause, which may name the
// columns that are empty throughout or leave them all out.
func (g *grid) squareUnderNames() *diag.Error {
	body, width := g.rows[1:], len(g.Columns)
	var used []bool
	for _, row := range body {
		used = append(used, make([]bool, max(0, reach(row)-len(used)))...)
		for j := range reach(row) {
			used[j] = used[j] || row[j].Text != ""
		}
	}
	for i, row := range body {
		if len(used) > width {
			body[i] = slices.DeleteFunc(slices.Clone(row), func(c cell) bool { return c.column >= len(used) || !used[c.column] })
		}
		if has := len(body[i]); has < width || reach(body[i]) > width {
			return g.ragged(row, max(reach(body[i]), min(has, width)), width).
				Hintf("Give `columns` one name for each column, and every row one cell for each. %s%s", SeparatorHint, g.skipHint(i+1))
		}
		body[i] = body[i][:width]
	}
	return nil
}

// nearTop reports whether the ith row of a sheet may be one of its headers.
func (g *grid) nearTop(i int) bool { return !g.isJSON && i <= maxHeaders }

// linesClause writes the clause that takes the names from one row, and the items from another on.
func (g *grid) linesClause(names, firstItem int) string {
	switch {
	case g.Columns != nil:
		return fmt.Sprint("data ", g.line(firstItem))
	case firstItem == names+1:
		return fmt.Sprint("header ", g.line(names))
	}
	return fmt.Sprintf("header %d data %d", g.line(names), g.line(firstItem))
}

// skipHint is a further sentence for a fault in the ith row, if a clause could pass over it.
func (g *grid) skipHint(i int) string {
	if !g.nearTop(i) || i+1 == len(g.rows) || slices.ContainsFunc(g.rows[1:i+1], hasNumber) {
		return ""
	}
	return " " + g.secondHeaderHint(i+1)
}

// moveHint is a further sentence for the ith row, which is wider than the header and may be the real one.
func (g *grid) moveHint(i int) string {
	if !g.nearTop(i) || hasNumber(g.rows[i]) {
		return ""
	}
	return fmt.Sprintf(" If this row has the names, write `header %d` in the table's declaration.", g.line(i))
}

// namesHint follows a fault in a file's header, unless a doubt of it says more.
func (g *grid) namesHint() string {
	if g.isJSON && g.Columns == nil {
		return "To read only some fields, name them in `columns`."
	}
	if g.Columns != nil || g.headerDoubt() != nil || len(g.rows) < 2 || g.rows[0][0].span.File == g.at.File {
		return ""
	}
	return fmt.Sprintf("Or add `header N` to the table's declaration if the names are on another line, or `%s data %d` to give your own.",
		columnsClause(len(g.rows[0])), g.line(1))
}

// columnsClause writes one for so many columns, as an example.
func columnsClause(width int) string {
	return "columns " + []string{"item", "item, weight", "item, weight, …"}[min(max(width, 1), 3)-1]
}
