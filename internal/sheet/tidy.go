package sheet

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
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
	if err := g.square(); err != nil {
		return err
	}
	if err := g.checkLoneTitle(); err != nil {
		return err
	}
	g.settleNotation()
	return g.dropTotal()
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

// totals are what people call the row of sums.
var totals = []string{"total", "totals", "grand total", "summe", "gesamt", "итого", "всего", "合计", "总计", "合計"}

// IsLabel reports whether a cell is words, and not a number or a time.
func IsLabel(text string) bool { return text != "" && text[0] > '9' }

// IsTotal reports whether a row's first label calls it the sum of those above.
func IsTotal(label string) bool {
	label = strings.TrimSpace(strings.TrimSuffix(label, ":"))
	return slices.ContainsFunc(totals, func(word string) bool { return len(word) == len(label) && strings.EqualFold(word, label) })
}

// dropTotal drops a last row called Total whose numbers are the column sums.
func (g *grid) dropTotal() *diag.Error {
	last := len(g.rows) - 1
	row := g.rows[last]
	at := slices.IndexFunc(row, func(c cell) bool { return IsLabel(c.Text) })
	if last < 2 || len(row) == 1 || at < 0 || !IsTotal(row[at].Text) {
		return nil
	}
	right, wrong := 0, -1
	var want num.Num
	for j, c := range row {
		total, err := g.notationOf(c).Number(c.Text)
		if err != nil {
			continue
		}
		if sum, slack := g.sum(j); !slack.Less(sum.Sub(total).Abs()) {
			right++
		} else {
			wrong, want = j, sum
		}
	}
	switch {
	case wrong < 0 && (right > 0 || filled(row) == 1):
		g.rows = g.rows[:last]
	case right > 0:
		return diag.Errorf(row[wrong].span, "row %s looks like a total, but %s %s is not its column's sum, %s",
			Quote(row[at].Text), Quote(row[wrong].Text), g.place(row[wrong]), want.Brief()).
			Hintf("Correct or clear the cell, or remove the row. If it is an item, move it up.")
	}
	return nil
}

// sum adds up a column above the last row, skipping text as spreadsheets do.
// slack is how far the total may be from it because cells were saved rounded.
func (g *grid) sum(j int) (sum, slack num.Num) {
	for i, row := range g.rows[1:] {
		c := row[j]
		notation := g.notationOf(c)
		x, err := notation.Number(c.Text)
		if err != nil || sum.TooLarge() {
			continue
		}
		if i < len(g.rows)-2 {
			sum = sum.Add(x)
		}
		if written, err := notation.parseLiteral(strings.TrimPrefix(c.Text, "-")); err == nil && written.Place.Less(num.One) {
			slack = slack.Add(written.Place.Div(num.Int(2)))
		}
	}
	return sum, slack
}
