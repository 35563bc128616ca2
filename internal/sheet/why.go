package sheet

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// whyNotNumber explains a cell of the jth column that did not read as a number.
func (g *grid) whyNotNumber(c cell, j int, err error) *diag.Error {
	column := ColumnName(g.rows[0][j].Text)
	fault := func(format string, args ...any) *diag.Error {
		return diag.Errorf(c.span, "in column %s, %s %s "+format, append([]any{column, Quote(c.Text), g.place(c)}, args...)...)
	}
	point, pointErr := Point.Number(c.Text)
	comma, commaErr := Comma.Number(c.Text)
	switch {
	case c.Text == "":
		return diag.Errorf(c.span, "in column %s, the cell %s is empty", column, g.place(c)).
			Hintf("An empty cell is not 0. If that is meant, write 0 there, or add `blank 0` to the table's declaration.")
	case isBlank(c.Text) && !g.isKey(j):
		return fault("is not a number").Hintf("If it means 0, add `blank 0` to the table's declaration.")
	case errors.Is(err, num.ErrTooLarge):
		return fault("is too large a number").Hintf("A number may take %d bits.", num.MaxBits)
	case g.notation == Strict && pointErr == nil && commaErr == nil && !point.Equal(comma):
		return fault("is not a number").Hintf("In a pack, write %s or %s.", num.Max(point, comma).Brief(), num.Min(point, comma).Brief())
	case errors.Is(err, ErrAmbiguous):
		return fault("could be %s or %s", num.Max(point, comma).Brief(), num.Min(point, comma).Brief()).
			Hintf("The file does not settle whether its decimal mark is a point or a comma. Write numbers without a mark between thousands, and decimals with other than three digits.")
	case g.notation == Strict && (pointErr == nil || commaErr == nil):
		x, _ := Unsettled.Number(c.Text)
		return fault("is not a number").Hintf("In a pack, write it as %s.", x.Brief())
	case pointErr == nil:
		return fault("has a decimal point, but %s %s has a decimal comma", Quote(g.witness.Text), g.place(g.witness)).
			Hintf("Use one decimal mark in the whole file.")
	case g.headerDoubt() != nil && g.headerDoubt().Span.Line() == c.span.Line():
		return fault("is not a number, and may be part of a second header").Hintf("%s If that row is an item, mend the cell.", g.headerDoubt().Hint)
	case isRange(c.Text):
		return fault("is not a number").Hintf("%s", rangesHint(column, g.isKey(j)))
	case looksLikeDate(c.Text) && slices.ContainsFunc(g.rows[1:], func(row []cell) bool { return isRange(row[j].Text) }):
		return fault("looks like a range that became a date").Hintf("%s %s", datedRangeHint, rangesHint(column, g.isKey(j)))
	case looksLikeDate(c.Text):
		return fault("looks like a fraction that became a date").
			Hintf("Spreadsheets turn 1/8 into a date. Format the column as text and type it again, or write 1 in 8.")
	case strings.HasPrefix(c.Text, "="):
		return fault("is a formula, not its value").Hintf("Save the file from a spreadsheet, with values shown and not formulas.")
	}
	return fault("is not a number").Hintf("A column holds numbers only if every cell is one, such as 12, 0.5, 5%%, 1/128 or 1 in 300.")
}

// months holds the starts of their names, in the languages most often met.
var months = strings.Fields(`jan feb mar apr may jun jul aug sep oct nov dec
	mär mrz mai okt dez fév avr jui aoû déc ene abr ago dic
	янв фев мар апр май мая июн июл авг сен окт ноя дек 月`)

// looksLikeDate reports whether text is like 8-Jan, Jan-64, 1/8/2024 or 2024-01-08.
func looksLikeDate(text string) bool {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 {
		return len(numbers) >= 3 && (len(numbers[0]) == 4 || len(numbers[2]) == 4) && strings.ContainsAny(text, "-/.")
	}
	return len(numbers) > 0 && strings.ContainsAny(text, "-./月") &&
		slices.ContainsFunc(months, func(month string) bool { return strings.HasPrefix(words[0], month) })
}
