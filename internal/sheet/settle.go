package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
)

// isSeries is true of lists and versions, but not of dates such as 01.08.2024.
func isSeries(cell string) bool {
	numbers := func(parts []string) bool {
		return len(parts) >= 3 && !slices.ContainsFunc(parts, func(p string) bool { return !isDigits(p) })
	}
	if cell == "" || cell[0] < '0' || cell[0] > '9' {
		return false
	}
	if version := strings.Split(cell, "."); numbers(version) {
		return len(version[1]) == 1 && !slices.ContainsFunc(version[2:], func(p string) bool { return len(p) > 3 })
	}
	return numbers(strings.Split(strings.ReplaceAll(cell, ", ", ","), ","))
}

// Settle finds a number among a file's cells that can be read in only one
// notation, and returns that and its place, or Unsettled. Decimal commas win.
// Columns of nothing but numbers are asked first, since "1,2" among notes may
// be a list. It is one beside "3,4,5", as "1.2" is a version beside "1.2.3".
func Settle(rows, columns int, text func(i, j int) string) (best Notation, row, column int) {
	best = Unsettled
	strongest := 0
	for j := range columns {
		found, first, numbers := Unsettled, 0, true
		for i := range rows {
			cell := text(i, j)
			if cell != "" && !IsNumber(cell) {
				if numbers = false; isSeries(cell) {
					found = Unsettled
					break
				}
			}
			if n := shown(cell); n != Unsettled && n != found && found != Comma {
				found, first = n, i
			}
		}
		strength := 1
		if found == Comma {
			strength++
		}
		if numbers {
			strength += 2
		}
		if found != Unsettled && strength > strongest {
			best, row, column, strongest = found, first, j, strength
		}
	}
	return best, row, column
}

// shown returns the only notation in which a cell is a number, or Unsettled.
func shown(text string) Notation {
	if !strings.ContainsAny(text, marks) {
		return Unsettled
	}
	_, pointErr := Point.Number(text)
	_, commaErr := Comma.Number(text)
	switch {
	case pointErr == nil && commaErr != nil:
		return Point
	case pointErr != nil && commaErr == nil:
		return Comma
	}
	return Unsettled
}

func (g *grid) settleNotation() {
	body := g.rows[1:]
	isText := make([]bool, len(g.rows[0]))
	for j := range isText {
		isText[j] = g.isText(j)
	}
	text := func(i, j int) string {
		if body[i][j].Number || isText[j] {
			return ""
		}
		return body[i][j].Text
	}
	if notation, i, j := Settle(len(body), len(g.rows[0]), text); notation != Unsettled {
		g.notation, g.witness = notation, body[i][j]
		g.doubtNotation(text)
	}
}

// doubtNotation warns of a number such as 1.125 whose value hangs on cells that
// may be no numbers: the list "1,2", or the version 1.2. Where a comma-separated
// file has only rising lists, its other columns keep their decimal points.
func (g *grid) doubtNotation(text func(i, j int) string) {
	var ambiguous *cell
	witnesses, rising, listed := 0, true, map[int]bool{}
	for i, row := range g.rows[1:] {
		for j, c := range row {
			if !strings.ContainsAny(text(i, j), marks) {
				continue
			}
			if _, err := Unsettled.Number(c.Text); err == ErrAmbiguous && ambiguous == nil {
				ambiguous = &row[j]
			} else if shown(c.Text) == g.notation {
				first, second, isPair := pair(c.Text)
				if !isPair {
					return
				}
				witnesses, rising, listed[c.column] = witnesses+1, rising && first < second, true
			}
		}
	}
	// Spreadsheets put semicolons between cells where decimals have commas.
	customary := (g.separator == ';') == (g.notation == Comma)
	if ambiguous == nil || customary && (g.notation == Point || witnesses > 1 || !rising) {
		return
	}
	if g.separator == ',' && rising {
		g.pointed = map[int]bool{}
		for _, c := range g.rows[0] {
			g.pointed[c.column] = !listed[c.column]
		}
	}
	x, _ := g.notationOf(*ambiguous).Number(ambiguous.Text)
	g.warn(ir.DoubtfulNumber, *ambiguous, "%s %s is read as %s, but the file's decimal mark depends on whether %s %s is a number",
		Quote(ambiguous.Text), g.place(*ambiguous), x.Brief(), Quote(g.witness.Text), g.place(g.witness)).
		Hintf("Declare a column of lists as in `with zones as list`, write a version as v1.2, and put no mark between thousands.")
}

// pair reads two whole numbers with a mark between them, neither starting with 0.
func pair(text string) (first, second int, ok bool) {
	before, after, _ := strings.Cut(strings.ReplaceAll(text, ".", ","), ",")
	first, firstErr := strconv.Atoi(before)
	second, secondErr := strconv.Atoi(after)
	return first, second, firstErr == nil && secondErr == nil && before[0] > '0' && after[0] > '0'
}
