package audit

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// unfoldLine reads a log whose results all stand on one line, and returns its first rows.
func (a *auditor) unfoldLine(sample []logs.Row) ([]logs.Row, error) {
	r, line := &a.rows, a.log.Header
	if len(a.log.Columns) == 1 && r.read == 1 && len(sample) == 1 && !a.known(line.Cell(0)) { // below a title
		line = sample[0]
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
		if letters := strings.Split(cells[0], ""); len(letters) >= fewestLetters && !slices.ContainsFunc(letters, func(c string) bool { return !a.known(c) }) {
			ways = append(ways, letters)
		}
	}
	for _, results := range ways {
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

// isNearOutcome reports whether a text looks like a misspelt outcome.
func (a *auditor) isNearOutcome(text string) bool {
	_, err := a.outcomes.parse(text, a.cellType())
	return err != nil && err.Meant != ""
}
