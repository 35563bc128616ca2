package audit

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// unfoldLine reads a log whose results all stand on one line, and returns its first rows.
func (a *auditor) unfoldLine(sample []logs.Row) ([]logs.Row, error) {
	r, line := &a.rows, a.log.Header
	if len(a.log.Columns) == 1 && r.read == 1 && len(sample) == 1 && !a.known(line.Cell(0)) { // below a title
		line = sample[0]
	} else if joined := a.joinLines(sample); joined != nil {
		line.Cells = joined
	} else if r.read > 0 {
		return sample, nil
	}
	if a.log.JSON || !r.ended || len(r.named) > 0 || a.Column != "" || a.items != nil || a.known(strings.Join(line.Cells, "")) && len(line.Cells) == 1 {
		return sample, nil
	}
	cells := slices.DeleteFunc(slices.Clone(line.Cells), func(cell string) bool { return cell == "" && !a.known("") })
	ways := [][]string{cells}
	if len(cells) == 1 {
		const fewestLetters = 10 // or a word could be taken for them
		ways = [][]string{strings.FieldsFunc(cells[0], func(c rune) bool { return c == ',' || c == ';' }), strings.Fields(cells[0])}
		for _, between := range []string{"|", " - ", "/"} {
			ways = append(ways, strings.Split(cells[0], between))
		}
		if letters := strings.Split(cells[0], ""); len(letters) >= fewestLetters && !slices.ContainsFunc(letters, func(c string) bool { return !a.known(c) }) {
			ways = append(ways, letters)
		}
	}
	for _, results := range ways {
		for i := range results {
			results[i] = sheet.Trim(results[i])
		}
		known := 0
		for _, text := range results[:min(len(results), sampleRows)] {
			if a.known(text) {
				known++
			}
		}
		if len(results) < 3 || 3*known < 2*min(len(results), sampleRows) {
			continue
		}
		if first := results[0]; !a.known(first) && !strings.ContainsAny(first, "0123456789") && !a.isNearOutcome(first) {
			a.note("%s, at the start of the line, was taken as its label.", sheet.Quote(first))
			results = results[1:]
		}
		if len(cells) > 1 && slices.Contains(line.Cells[slices.Index(line.Cells, cells[1]):], "") && !a.known("") {
			a.note("Empty cells along the line were passed over. If they stand for an outcome, pass --map =OUTCOME.")
		}
		a.log.Header.Line = line.Line
		a.log.Unfold("result of each roll", results)
		a.rows, a.layout.oneLine = rows{}, true
		err := a.sample(sampleRows)
		return a.rows.ahead, err
	}
	return sample, nil
}

// joinLines returns the results of one line that was wrapped onto several, or else nil. A first
// line or column that only rises would be the names of outcomes, or the numbers of rolls.
func (a *auditor) joinLines(sample []logs.Row) (results []string) {
	const fewestOnALine = 5
	if len(sample) == 0 || len(sample) < a.rows.read || !a.rows.ended || a.log.JSON || len(a.log.Titles) > 0 {
		return nil
	}
	var firsts []string
	for i, row := range append([]logs.Row{a.log.Header}, sample...) {
		cells := row.Cells
		if len(cells) == 1 {
			cells = strings.Fields(cells[0])
		}
		if len(cells) < fewestOnALine && i < len(sample) || slices.ContainsFunc(cells, func(cell string) bool { return !a.known(cell) }) || i == 0 && couldBeNames(cells) {
			return nil
		}
		results, firsts = append(results, cells...), append(firsts, cells[0])
	}
	if len(firsts) > 2 && rises(firsts) {
		return nil
	}
	return results
}

// couldBeNames is true of numbers that rise, and of words that all differ.
func couldBeNames(cells []string) bool {
	return rises(cells) || !sheet.IsNumber(cells[0]) && len(slices.Compact(slices.Sorted(slices.Values(cells)))) == len(cells)
}

func rises(cells []string) bool {
	for i := 1; i < len(cells); i++ {
		if before, next := sheet.Value(cells[i-1]), sheet.Value(cells[i]); next.Kind() != ir.Number || !before.Num().Less(next.Num()) {
			return false
		}
	}
	return true
}

// isNearOutcome reports whether a text looks like a misspelt outcome.
func (a *auditor) isNearOutcome(text string) bool {
	_, err := a.outcomes.parse(text, a.cellType())
	return err != nil && err.Meant != ""
}
