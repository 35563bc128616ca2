package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// findHeader leaves the names of the columns in the first row.
func (g *grid) findHeader(name string) *diag.Error {
	if err := g.checkLines(name); err != nil {
		return err
	}
	switch {
	case len(g.rows) == 0:
		return diag.Errorf(g.at, "%s is empty", name).Hintf("Its first row should name the columns.")
	case g.Columns != nil:
		g.putNames()
		return nil
	case g.Header == 0:
		counts := make([]int, len(g.rows))
		for i, row := range g.rows {
			counts[i] = filled(row)
		}
		g.rows = g.rows[g.headerAt(HeaderRow(counts)):]
		if slices.Max(counts) == 1 && len(g.rows) > 2 && reach(g.rows[0]) < reach(g.rows[1]) {
			g.rows = g.rows[1:] // a title, left of the only column
		}
	}
	if err := g.skipToData(); err != nil {
		return err
	}
	g.nameCorner()
	return nil
}

// headerAt returns the index of the header, given that of the first row with
// several cells. Above two columns, a header with an empty corner has only one.
func (g *grid) headerAt(first int) int {
	row := g.rows[first]
	if first == 0 || filled(row) != 2 || reach(g.rows[first-1]) != reach(row) || g.afterBlank(first) {
		return first
	}
	above := g.rows[first-1][reach(row)-1]
	if _, isData := dataLike(row, g.rows[first+1:]); isData || isFigure(row[above.column].Text) {
		return first - 1
	}
	if figuresFrom(g.rows[first+1:], above.column) == 0 {
		return first // a name above figures
	}
	g.warn(ir.DoubtfulHeader, above, "%s %s is skipped as a title, but could be a header whose first cell is empty", Quote(above.Text), g.place(above)).
		Hintf("Add `header %d` to the table's declaration if it is the header, or `header %d` if it is a title.", above.span.Line(), g.line(first))
	return first
}

// nameCorner names the first column if the header does not, as pandas and R leave it.
func (g *grid) nameCorner() {
	header := g.rows[0]
	if len(g.rows) < 2 || filled(g.rows[1]) < 2 {
		return
	}
	corner := slices.IndexFunc(g.rows[1], func(c cell) bool { return c.Text != "" })
	if corner < len(header) && filled(header[:corner+1]) == 0 {
		header[corner].Text = "key"
	}
}

// checkOneHeader refuses a header among the rows: that of a second table, or
// the real one, set off from a title that fills as many cells.
func (g *grid) checkOneHeader() *diag.Error {
	header := g.rows[0]
	if len(header) == 1 {
		return nil
	}
	for i, row := range g.rows {
		if i == 0 || !slices.EqualFunc(row, header, func(a, b cell) bool { return strings.EqualFold(a.Text, b.Text) }) {
			continue
		}
		names := fmt.Sprintf("the header on line %d", g.line(0))
		if g.Columns != nil {
			names = "the names in `columns`"
		}
		return diag.Errorf(row[0].span, "this row repeats %s", names).
			Hintf("Remove it, or give each table a file or a sheet of its own.%s", g.skipHint(i))
	}
	if g.guessesHeader() && g.Data == 0 && len(g.rows) > 2 && g.afterBlank(1) && filled(g.rows[1]) == len(header) && !hasNumber(g.rows[1]) && hasNumber(g.rows[2]) {
		return diag.Errorf(header[0].span, "this row could be a title or the header, and so could line %d", g.rows[1][0].span.Line()).
			Hintf(whichHeaderHint, g.line(1), g.line(0))
	}
	return nil
}

func hasNumber(row []cell) bool {
	return slices.ContainsFunc(row, func(c cell) bool { return IsNumber(c.Text) })
}

const whichHeaderHint = "Add `header %d` to the table's declaration if it is a title, or `header %d` if it is the header."

// checkLoneTitle asks about a table of one column that may start with a title,
// which there looks like any other row.
func (g *grid) checkLoneTitle() *diag.Error {
	if len(g.rows[0]) > 1 || len(g.rows) < 3 || !g.guessesHeader() || g.Data > 0 {
		return nil
	}
	first, second, third := g.rows[0][0], g.rows[1][0], g.rows[2][0]
	if !IsPreamble(first.Text) && (second.span.Line() == first.span.Line()+1 || third.span.Line() > second.span.Line()+1) {
		return nil
	}
	return diag.Errorf(first.span, "%s could be a title, or the name of the only column", Quote(first.Text)).
		Hintf(whichHeaderHint, g.line(1), g.line(0))
}

// doubtHeader warns of a header that may be an item, or else of an item that may be a header.
func (g *grid) doubtHeader() {
	if c, isData := dataLike(g.rows[0], g.rows[1:]); isData && g.Columns == nil && g.Header != 1 {
		hint := fmt.Sprintf("If the file has no header, add `%s` to the table's declaration, with a name for each column.", columnsClause(len(g.rows[0])))
		if g.Header > 1 {
			hint = "If lines were added or removed above it, correct the number after `header`."
		}
		g.warn(ir.DoubtfulHeader, c, "line %d is read as the header, but %s looks like the data below it", c.span.Line(), Quote(c.Text)).Hint = hint
	} else if c, end := g.secondHeader(); end > 0 {
		which := "part of a second header"
		if g.Columns != nil {
			which = "part of a header"
		}
		g.warn(ir.DoubtfulHeader, c, "line %d is read as an item, but %s looks like %s", c.span.Line(), Quote(c.Text), which).
			Hintf("%s", g.secondHeaderHint(end))
	}
}

// secondHeaderHint names the clauses that pass over the rows above one.
func (g *grid) secondHeaderHint(firstItem int) string {
	if g.isJSON {
		return "If it holds names, give the same ones in `columns`."
	}
	hint := fmt.Sprintf("If the items start on line %d, write `%s` in the table's declaration", g.line(firstItem), g.linesClause(0, firstItem))
	for i := firstItem - 1; i > 0 && g.Columns == nil; i-- {
		if !isTypeRow(g.rows[i]) && filled(g.rows[i]) > 1 {
			return hint + fmt.Sprintf(", or `%s` if the names are on line %d.", g.linesClause(i, firstItem), g.line(i))
		}
	}
	return hint + "."
}

func (g *grid) headerDoubt() *diag.Error {
	for _, doubt := range g.doubts {
		if doubt.Code == ir.DoubtfulHeader {
			return doubt.Problem
		}
	}
	return nil
}

// dataLike returns a cell of a header that is like those below it, unless
// another cell is a name above figures.
func dataLike(header []cell, body [][]cell) (like cell, found bool) {
	var figures []cell
	for j, c := range header {
		switch {
		case figuresFrom(body, j) > 0:
			if !found && c.Text != "" && slices.ContainsFunc(body, func(row []cell) bool { return j < len(row) && row[j].Text == c.Text }) {
				like, found = c, true
			}
		case isFigure(c.Text):
			figures = append(figures, c)
		case c.Text != "":
			return cell{}, false
		}
	}
	if len(figures) > 0 && !countsUp(figures) {
		return figures[0], true
	}
	return like, found
}

// countsUp is true of names such as the levels 1, 2, 3 or 10, 20, 30.
func countsUp(names []cell) bool {
	if len(names) < 3 {
		return false
	}
	step := Value(names[1].Text).Num().Sub(Value(names[0].Text).Num())
	for i, c := range names[1:] {
		if !Value(names[i].Text).Num().Add(step).Equal(Value(c.Text).Num()) {
			return false
		}
	}
	return step.Sign() > 0
}

// maxHeaders is the most rows of names, types and notes that stand below a header.
const maxHeaders = 4

// secondHeader returns a cell of the first item, if that is all types, or has
// words above each column of figures. End is then the first row that is not like it.
func (g *grid) secondHeader() (word cell, end int) {
	body := g.rows[1:]
	if len(body) < 2 {
		return cell{}, 0
	}
	first := body[0]
	for j, c := range first {
		if isFigure(c.Text) || strings.IndexFunc(c.Text, unicode.IsDigit) == 0 {
			end = 0
			break
		}
		if from := figuresFrom(body, j); end == 0 && !isBlank(c.Text) && g.holdsFigures(j) && from <= maxHeaders && from < len(body) {
			word, end = c, 1+from
		}
	}
	if isTypeRow(first) && !isTypeRow(body[len(body)-1]) {
		return first[0], max(end, 2)
	}
	return word, end
}

// holdsFigures is false for a column that a clause reads as words.
func (g *grid) holdsFigures(j int) bool {
	return !g.isText(j) || g.With[ColumnName(g.rows[0][j].Text)].As == "ranges"
}

// figuresFrom returns the first row from which a column holds figures and
// blanks alone, or one past every row if it ends with no figure.
func figuresFrom(rows [][]cell, j int) int {
	from, seen := len(rows), false
	for ; from > 0; from-- {
		if row := rows[from-1]; j < len(row) && !isBlank(row[j].Text) {
			if !isFigure(row[j].Text) {
				break
			}
			seen = true
		}
	}
	if !seen {
		return len(rows) + 1
	}
	return from
}

// isFigure is true of numbers, bools, and the likes of 20-45.
func isFigure(text string) bool {
	_, isBool := Point.Bool(text)
	return isBool || IsNumber(text) || strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter)
}

// isBlank is true of the ways to write that a cell has no value.
func isBlank(text string) bool {
	return slices.ContainsFunc([]string{"", "-", "–", "—", "null", "n/a"}, func(blank string) bool { return strings.EqualFold(text, blank) })
}

var typeWords = strings.Fields(`text string str char varchar int uint integer long short byte float double
	decimal number numeric num real percent bool boolean enum list array id key`)

// isTypeRow is true of a row of words such as int, int32, string[] and list<int>.
func isTypeRow(row []cell) bool {
	return len(row) > 1 && !slices.ContainsFunc(row, func(c cell) bool {
		word := strings.ToLower(c.Text)
		if end := strings.IndexAny(word, "0123456789[(<?:"); end > 0 {
			word = word[:end]
		}
		return word != "" && !slices.Contains(typeWords, word) && !strings.HasPrefix(word, "#")
	})
}
