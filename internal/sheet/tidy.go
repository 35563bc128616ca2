package sheet

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
)

// tidy leaves a file's header and rows: no titles, empty columns or total.
func (g *grid) tidy(name string) *diag.Error {
	if len(g.rows) == 0 {
		return diag.Errorf(g.at, "%s is empty", name).Hintf("Its first row should name the columns.")
	}
	counts := make([]int, len(g.rows))
	for i, row := range g.rows {
		counts[i] = filled(row)
	}
	g.rows = g.rows[HeaderRow(counts):]
	if slices.Max(counts) == 1 && len(g.rows) > 2 && reach(g.rows[0]) < reach(g.rows[1]) {
		g.rows = g.rows[1:] // a title, left of the only column
	}
	if err := g.square(); err != nil {
		return err
	}
	if err := g.checkLoneTitle(); err != nil {
		return err
	}
	if err := g.checkOneHeader(); err != nil {
		return err
	}
	g.settleNotation()
	if err := g.dropTotal(); err != nil {
		return err
	}
	return g.checkSubtotals()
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

// afterBlank reports whether a blank row stands right above a row.
func (g *grid) afterBlank(i int) bool {
	above := g.rows[i-1][len(g.rows[i-1])-1].span
	return strings.Count(above.File.Text[above.End:g.rows[i][0].span.Start], "\n") > 1
}

// checkKeys refuses a row with no key, which is more often a note, units or sums than an item.
func (g *grid) checkKeys() *diag.Error {
	for _, row := range g.rows[1:] {
		if row[0].Text == "" {
			return diag.Errorf(row[0].span, "the key %s, in column %s, is empty", g.place(row[0]), Quote(g.rows[0][0].Text)).
				Hintf("Name the row, or remove it if it holds units, notes or sums. If the first column is not the keys, add `numbered`.")
		}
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

// IsPreamble reports whether a first cell is a comment, or Excel's sep= line.
func IsPreamble(text string) bool {
	return strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "sep=")
}

func filled(row []cell) (n int) {
	for _, c := range row {
		if c.Text != "" {
			n++
		}
	}
	return n
}

// reach returns the length of a row without the empty cells at its end.
func reach(row []cell) int {
	n := len(row)
	for n > 0 && row[n-1].Text == "" {
		n--
	}
	return n
}

// square makes the rows of one length, without the columns that are empty throughout.
func (g *grid) square() *diag.Error {
	header := g.rows[0]
	width, used := reach(header), make([]bool, len(header))
	for _, row := range g.rows {
		if reach(row) > len(header) {
			return g.ragged(row, reach(row), width).Hintf(SeparatorHint + " " + TitleHint)
		}
		if len(row) < width {
			return g.ragged(row, len(row), width).Hintf("Give every row one cell for each column, and remove notes around the table.")
		}
		for j, c := range row[:reach(row)] {
			if c.Text != "" && header[j].Text == "" {
				return diag.Errorf(c.span, "%s %s is in a column with no name", Quote(c.Text), g.place(c)).
					Hintf("Name the column in the header, on line %d, or clear the cell. "+TitleHint, header[0].span.Line())
			}
			used[j] = used[j] || c.Text != ""
		}
	}
	for i, row := range g.rows {
		g.rows[i] = slices.DeleteFunc(row[:width], func(c cell) bool { return !used[c.column] })
	}
	return nil
}

func (g *grid) settleNotation() {
	body := g.rows[1:]
	shown, i, j := Settle(len(body), len(g.rows[0]), func(i, j int) string {
		if body[i][j].Number {
			return ""
		}
		return body[i][j].Text
	})
	if shown != Unsettled {
		g.notation, g.witness = shown, body[i][j]
	}
}
