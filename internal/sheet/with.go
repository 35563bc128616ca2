package sheet

import (
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// Row reads a cell that holds a key of a table.
func Row(at diag.Span, text string, table *ir.Table) (ir.Value, *diag.Error) {
	key := ir.OfText(text)
	if x, err := Unsettled.Number(text); err == nil && table.RowType.Key().Kind == ir.Number {
		key = ir.OfNum(x)
	} else if b, ok := Unsettled.Bool(text); ok && table.RowType.Key().Kind == ir.Bool {
		key = ir.OfBool(b)
	}
	if index, found := table.Find(key); found {
		return ir.OfRow(table, index), nil
	}
	if text == "" {
		return ir.Value{}, diag.Errorf(at, "this cell is empty, but must name a row of %s", table.Name).
			Hintf("If a row may have none, read the column `as list in %s`.", table.Name)
	}
	return ir.Value{}, table.NoRow(at, key)
}

// List reads a cell such as "red, hot" as texts, or as rows of a table if that is not nil.
func List(at diag.Span, text string, table *ir.Table) (ir.Value, *diag.Error) {
	var items []ir.Value
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;|、", narrow(r)) }) {
		if part = Trim(part); part == "" {
			continue
		}
		if len(items) == ir.MaxItems {
			return ir.Value{}, tooLong(at)
		}
		item := ir.OfText(part)
		if table != nil {
			var err *diag.Error
			if item, err = Row(at, part, table); err != nil {
				return ir.Value{}, err
			}
		}
		items = append(items, item)
	}
	return ir.OfList(items), nil
}

func tooLong(at diag.Span) *diag.Error {
	return diag.Limitf(at, "this cell makes a list of more than %d items", ir.MaxItems).Hintf("Give the ends of a long range a column each.")
}

var dashes = strings.NewReplacer("–", "-", "—", "-", "‑", "-")

// Range reads a cell such as 01-45 as the whole numbers in it. As on
// percentile dice, 00 is 100 and 000 is 1000, unless a range starts with them.
func Range(at diag.Span, text string) (ir.Value, *diag.Error) {
	plain := dashes.Replace(strings.Map(narrow, text))
	if plain == "" || plain == "-" {
		return ir.OfList(nil), nil
	}
	from, to, isRange := strings.Cut(plain, "-")
	if !isRange {
		to = from
	}
	if to = Trim(to); len(to) > 1 && strings.Trim(to, "0") == "" {
		to = "1" + to
	}
	if !isRange {
		from = to
	}
	first, firstErr := strconv.ParseUint(Trim(from), 10, 62)
	last, lastErr := strconv.ParseUint(to, 10, 62)
	switch {
	case looksLikeDate(text):
		return ir.Value{}, diag.Errorf(at, "%s looks like a range that became a date", Quote(text)).
			Hintf("Spreadsheets turn 1-5 into a date. Format the column as text and type it again.")
	case firstErr != nil || lastErr != nil:
		return ir.Value{}, diag.Errorf(at, "%s is not a range", Quote(text)).Hintf("Write whole numbers, as in 01-45 or 99, or a dash for none.")
	case first > last:
		return ir.Value{}, diag.Errorf(at, "the range %s runs backward", Quote(text)).Hintf("Put the lower number first.")
	case last-first >= ir.MaxItems:
		return ir.Value{}, tooLong(at)
	}
	items := make([]ir.Value, last-first+1)
	for i := range items {
		items[i] = ir.OfInt(int64(first) + int64(i))
	}
	return ir.OfList(items), nil
}
