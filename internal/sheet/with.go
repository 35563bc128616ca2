package sheet

import (
	"fmt"
	"slices"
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
	for _, part := range listParts(text) {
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

func listParts(text string) []string {
	if parts, ok := printedList(text); ok {
		return parts
	}
	return strings.FieldsFunc(text, partsList)
}

// printedList reads a list of texts as JSON or Python writes it, which is how pandas saves one in a cell.
func printedList(text string) (parts []string, ok bool) {
	rest, opened := strings.CutPrefix(text, "[")
	rest, closed := strings.CutSuffix(rest, "]")
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		quote := rest[:1]
		part, after, ended := strings.Cut(rest[1:], quote)
		after, parted := strings.CutPrefix(strings.TrimSpace(after), ",")
		if quote != `"` && quote != "'" || !ended || strings.Contains(part, `\`) || parted == (after == "") {
			return nil, false
		}
		parts, rest = append(parts, part), after
	}
	return parts, opened && closed
}

func partsList(r rune) bool { return strings.ContainsRune(",;|、", narrow(r)) }

// ListHint names the clause that makes lists of a column of text.
func ListHint(column *ir.Column) string {
	if !slices.ContainsFunc(column.Values, func(v ir.Value) bool { return isRange(v.Text()) }) {
		return fmt.Sprintf("If each cell holds several texts, add `with %s as list` to the table's declaration.", column.Name)
	}
	return rangesHint(column.Name, column.Keys)
}

func rangesHint(column string, isKey bool) string {
	clause := "with " + column + " as ranges"
	if isKey {
		clause = "numbered " + clause
	}
	return fmt.Sprintf("To read a cell such as 1-5 as the list of those numbers, add `%s` to the table's declaration.", clause)
}

const datedRangeHint = "Spreadsheets turn 1-5 into a date. Format the column as text and type it again."

// isRange is true of two whole numbers with a dash between them.
func isRange(text string) bool {
	from, to, _ := strings.Cut(dashes.Replace(strings.Map(narrow, text)), "-")
	return isDigits(Trim(from)) && isDigits(Trim(to))
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// DoubtRanges warns of a last 0 below a range that ends at 99: spreadsheets save 00 so.
func DoubtRanges(cells []diag.Span, ranges []ir.Value) []ir.Doubt {
	for i := 1; i < len(ranges); i++ {
		above, faces := ranges[i-1].Items(), ranges[i].Items()
		if len(above) == 0 || len(faces) != 1 || faces[0].Num().Sign() != 0 {
			continue
		}
		if end := above[len(above)-1].Plain(); strings.Trim(end, "9") == "" {
			top := "1" + strings.Repeat("0", len(end))
			return []ir.Doubt{{Code: ir.DoubtfulNumber, Problem: diag.Errorf(cells[i], "this 0 is read as 0, but follows a range that ends at %s", end).
				Hintf("Spreadsheets turn 00 into 0. If it is the die's highest face, write %s.", top)}}
		}
	}
	return nil
}

func tooLong(at diag.Span) *diag.Error {
	return diag.Limitf(at, "this cell makes a list of more than %d items", ir.MaxItems).Hintf("Give the ends of a long range a column each.")
}

var dashes = strings.NewReplacer("–", "-", "—", "-", "‑", "-", "‒", "-", "‐", "-", "―", "-")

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
		return ir.Value{}, diag.Errorf(at, "%s looks like a range that became a date", Quote(text)).Hintf(datedRangeHint)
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
