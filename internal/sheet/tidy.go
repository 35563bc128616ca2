package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
)

// tidy leaves a file's header and rows: no titles, empty columns or total.
func (g *grid) tidy(name string) *diag.Error {
	if err := g.findHeader(name); err != nil {
		return err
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
	g.doubtHeader()
	g.doubtTotals()
	return g.checkSubtotals()
}

// afterBlank reports whether a blank row stands right above a row.
func (g *grid) afterBlank(i int) bool {
	above, at := g.rows[i-1][len(g.rows[i-1])-1].span, g.rows[i][0].span
	return above.File == at.File && strings.Count(at.File.Text[above.End:at.Start], "\n") > 1
}

// checkKeys refuses a row with no key, which is more often a note, units or sums than an item.
func (g *grid) checkKeys() *diag.Error {
	for i, row := range g.rows {
		if i > 0 && row[0].Text == "" {
			return diag.Errorf(row[0].span, "the key %s, in column %s, is empty", g.place(row[0]), Quote(g.rows[0][0].Text)).
				Hintf("Name the row, or remove it if it holds units, notes or sums. If the first column is not the keys, add `numbered`.%s", g.skipHint(i))
		}
	}
	return nil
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
	if g.Columns != nil {
		return g.squareUnderNames()
	}
	header := g.rows[0]
	width, used := reach(header), make([]bool, len(header))
	for i, row := range g.rows {
		if reach(row) > len(header) {
			return g.ragged(row, reach(row), width).Hintf("%s%s", SeparatorHint, g.moveHint(i))
		}
		if len(row) < width {
			return g.ragged(row, len(row), width).Hintf("Give every row one cell for each column, and remove notes around the table.%s", g.skipHint(i))
		}
		for j, c := range row[:reach(row)] {
			if c.Text != "" && header[j].Text == "" {
				return diag.Errorf(c.span, "%s %s is in a column with no name", Quote(c.Text), g.place(c)).
					Hintf("Name the column in the header, on line %d, or clear the cell.%s", header[0].span.Line(), cmp.Or(g.moveHint(i), " "+g.namesHint()))
			}
			used[j] = used[j] || c.Text != ""
		}
	}
	for i, row := range g.rows {
		g.rows[i] = slices.DeleteFunc(row[:width], func(c cell) bool { return !used[c.column] })
	}
	return nil
}
