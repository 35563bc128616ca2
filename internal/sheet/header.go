package sheet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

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
		Hintf("If it is the header, name the first column too. If it is a title, put a blank row below it.")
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
	for _, row := range g.rows[1:] {
		if slices.EqualFunc(row, header, func(a, b cell) bool { return strings.EqualFold(a.Text, b.Text) }) {
			return diag.Errorf(row[0].span, "this row repeats the header on line %d", header[0].span.Line()).
				Hintf("Remove it, or give each table a file or a sheet of its own.")
		}
	}
	hasNumber := func(row []cell) bool { return slices.ContainsFunc(row, func(c cell) bool { return IsNumber(c.Text) }) }
	if len(g.rows) > 2 && g.afterBlank(1) && filled(g.rows[1]) == len(header) && !hasNumber(g.rows[1]) && hasNumber(g.rows[2]) {
		return diag.Errorf(header[0].span, "this row could be a title or the header, and so could line %d", g.rows[1][0].span.Line()).
			Hintf(TitleHint + " If this is the header, remove the blank row below it.")
	}
	return nil
}

// checkLoneTitle asks about a table of one column that may start with a title,
// which there looks like any other row.
func (g *grid) checkLoneTitle() *diag.Error {
	if len(g.rows[0]) > 1 || len(g.rows) < 3 {
		return nil
	}
	first, second, third := g.rows[0][0], g.rows[1][0], g.rows[2][0]
	if !IsPreamble(first.Text) && (second.span.Line() == first.span.Line()+1 || third.span.Line() > second.span.Line()+1) {
		return nil
	}
	return diag.Errorf(first.span, "%s could be a title, or the name of the only column", Quote(first.Text)).
		Hintf("Start the file with the column's name, and put its first value right below.")
}

// doubtHeader warns of a header that may be an item, or else of an item that may be a header.
func (g *grid) doubtHeader() {
	if c, isData := dataLike(g.rows[0], g.rows[1:]); isData {
		g.warn(ir.DoubtfulHeader, c, "line %d is read as the header, but %s looks like the data below it", c.span.Line(), Quote(c.Text)).
			Hintf("If the file has no header, add a first row that names the columns.")
	} else if c, found := g.secondHeader(); found {
		g.warn(ir.DoubtfulHeader, c, "line %d is read as an item, but %s looks like part of a second header", c.span.Line(), Quote(c.Text)).
			Hintf(secondHeaderHint)
	}
}

const secondHeaderHint = "Keep one row of names above the items, and remove rows of types, units or descriptions."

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
// words above each column of figures.
func (g *grid) secondHeader() (word cell, found bool) {
	body := g.rows[1:]
	if len(body) < 2 {
		return cell{}, false
	}
	first := body[0]
	if isTypeRow(first) && !isTypeRow(body[len(body)-1]) {
		return first[0], true
	}
	for j, c := range first {
		from := figuresFrom(body, j)
		switch {
		case isFigure(c.Text) || strings.IndexFunc(c.Text, unicode.IsDigit) == 0:
			return cell{}, false
		case !found && !isBlank(c.Text) && !g.isText(j) && from <= maxHeaders && from < len(body):
			word, found = c, true
		}
	}
	return word, found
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
