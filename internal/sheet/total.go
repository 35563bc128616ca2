package sheet

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// totals are what people call a row of sums.
var totals = []string{
	"total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "gesamtergebnis", "total général", "total general",
	"totale", "totaal", "suma", "razem", "итого", "всего", "общий итог", "合计", "总计", "合計", "総計", "합계",
}

// IsLabel reports whether a cell is words, and not a number or a time.
func IsLabel(text string) bool { return text != "" && text[0] > '9' }

// IsTotal reports whether a row's first label calls it the sum of those above.
func IsTotal(label string) bool {
	label = strings.TrimSpace(strings.TrimSuffix(label, ":"))
	return slices.ContainsFunc(totals, func(word string) bool { return len(word) == len(label) && strings.EqualFold(word, label) })
}

// totalLabel returns the cell that calls a row a total.
func totalLabel(row []cell) (cell, bool) {
	at := slices.IndexFunc(row, func(c cell) bool { return IsLabel(c.Text) })
	if at < 0 || len(row) == 1 {
		return cell{}, false
	}
	return row[at], IsTotal(row[at].Text)
}

// dropTotal drops a last row called Total whose numbers are the column sums.
// If they are not, it is an item, unless it is laid out as no item is.
func (g *grid) dropTotal() *diag.Error {
	last := len(g.rows) - 1
	if last < 2 {
		return nil
	}
	row := g.rows[last]
	label, isTotal := totalLabel(row)
	if !isTotal && row[0].Text != "" && !g.namesSum(label.Text) {
		return nil
	}
	right, wrong, want := g.compareSums(1, last)
	setApart := g.afterBlank(last) || filled(row) < filled(g.rows[last-1])
	switch {
	case !isTotal && right > 0 && wrong < 0 && last > 2 && label.Text == "":
		return diag.Errorf(row[0].span, "this row has no name, and its numbers are the sums of the rows above it").
			Hintf("Call it Total to have it skipped, or give it the name of its item.")
	case !isTotal && right > 0 && wrong < 0 && g.namesSum(label.Text):
		g.rows = g.rows[:last]
	case !isTotal:
	case wrong < 0 && (right > 0 || filled(row) == 1):
		g.rows = g.rows[:last]
	case wrong >= 0 && (right > 0 || setApart):
		return diag.Errorf(row[wrong].span, "row %s looks like a total, but %s %s is not its column's sum, %s",
			Quote(label.Text), Quote(row[wrong].Text), g.place(row[wrong]), want.Brief()).
			Hintf("Correct or clear the cell, or remove the row. If it is an item, move it up.")
	}
	return nil
}

// sumWords may be part of a total's name, or of an item's.
var sumWords = slices.Concat(totals, strings.Fields("all overall subtotals σ σύνολο итог 小计 小計 소계"))

// fillers leave no doubt in a total's name.
var fillers = strings.Fields("of the all grand sub weight weights chance chances rate rates probability odds items drops")

// nameWords returns the words of a cell in lower case.
func nameWords(text string) []string { return strings.Split(ColumnName(text), "_") }

// namesSum is true of a label such as "Total weight" or "Sum of rates", which no item would have.
func (g *grid) namesSum(label string) bool {
	words := nameWords(label)
	return IsTotal(label) || slices.ContainsFunc(words, IsTotal) && !slices.ContainsFunc(words, func(word string) bool {
		isColumn := slices.ContainsFunc(g.rows[0], func(c cell) bool { return slices.Contains(nameWords(c.Text), word) })
		return !IsTotal(word) && !slices.Contains(fillers, word) && !isColumn
	})
}

// mayNameSum is true of "Wolf total" and "Gesamtgewicht", but of "Total Eclipse" too.
func mayNameSum(label string) bool {
	return IsLabel(label) && slices.ContainsFunc(nameWords(label), func(word string) bool {
		return slices.ContainsFunc(sumWords, func(sum string) bool {
			return word == sum || len(sum) > 4 && (strings.HasPrefix(word, sum) || strings.HasSuffix(word, sum))
		})
	})
}

// doubtTotals warns of the first item that is named as a total is, or is named
// a little like one and adds up its group or all the rows above it.
func (g *grid) doubtTotals() {
	const labels = 3 // an id, a group and an item
	from, last := 1, len(g.rows)-1
	for i := 1; i <= last; i++ {
		row := g.rows[i]
		at := slices.IndexFunc(row[:min(len(row), labels)], func(c cell) bool { return mayNameSum(c.Text) })
		if at < 0 || !slices.ContainsFunc(row, func(c cell) bool { return IsNumber(c.Text) }) {
			continue
		}
		addsUp := func(start int) bool {
			right, _, _ := g.compareSums(start, i)
			return right > 0 && i > start+1
		}
		if label, _ := totalLabel(row); g.namesSum(label.Text) || addsUp(from) || i == last && addsUp(1) {
			g.warn(ir.DoubtfulTotal, row[at], "%s %s is read as an item, but looks like a total", Quote(row[at].Text), g.place(row[at])).
				Hintf("Remove it if it is one. Only a last row called Total, with the sums of its columns, is skipped.")
			return
		}
		from = i + 1
	}
}

// checkSubtotals refuses a row of sums that has more rows below it.
func (g *grid) checkSubtotals() *diag.Error {
	from := 1
	for i := 2; i < len(g.rows); i++ {
		if label, isTotal := totalLabel(g.rows[i]); isTotal {
			if right, wrong, _ := g.compareSums(from, i); right > 0 && wrong < 0 && i > from+1 {
				return diag.Errorf(label.span, "row %s %s adds up the rows above it, but is not the last", Quote(label.Text), g.place(label)).
					Hintf("Only a last row of sums is skipped. Remove this one, or what stands below it.")
			}
			from = i + 1
		}
	}
	return nil
}

// compareSums counts the numbers in row end that are the sums of the rows from
// start, and returns a column in which one is not, or -1, with its sum.
func (g *grid) compareSums(start, end int) (right, wrong int, want num.Num) {
	if g.notation == Unsettled { // sums such as 1.250 may be the only numbers with a mark
		for _, notation := range []Notation{Point, Comma} {
			settled := *g
			settled.notation = notation
			if right, wrong, _ := settled.compareSums(start, end); right > 0 && wrong < 0 {
				return right, wrong, want
			}
		}
	}
	label, _ := totalLabel(g.rows[end])
	wrong = -1
	for j, c := range g.rows[end] {
		total, err := g.notationOf(c).Number(c.Text)
		if err != nil {
			continue
		}
		sum, slack := num.Zero, g.rounding(c, total)
		numbers, texts := 0, 0
		for _, row := range g.rows[start:end] {
			if x, err := g.notationOf(row[j]).Number(row[j].Text); err == nil && !sum.TooLarge() {
				sum, slack, numbers = sum.Add(x), slack.Add(g.rounding(row[j], x)), numbers+1
			} else if row[j].Text != "" {
				texts++
			}
		}
		switch {
		case !slack.Less(sum.Sub(total).Abs()):
			if total.Sign() != 0 || IsTotal(label.Text) { // a column of zeros adds up in any row
				right++
			}
		case numbers > 0 && texts > 0: // the fault is the spoilt cell's, which is named when the column is used
		default:
			wrong, want = j, sum
		}
	}
	return right, wrong, want
}

// rounding is how far a number may be from its cell's true value, as it was saved.
func (g *grid) rounding(c cell, x num.Num) num.Num {
	written, err := g.notationOf(c).parseLiteral(strings.TrimPrefix(c.Text, "-"))
	switch {
	case err == nil && written.Place.Less(num.One):
		return written.Place.Div(num.Int(2))
	case c.Number && !x.IsInt(): // a float that was read as a fraction
		return num.Pow10(-9)
	}
	return num.Zero
}
