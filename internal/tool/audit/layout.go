package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// layout is what the columns of a log are.
type layout struct {
	result     []int  // one column, or one for each field of a record
	count      int    // or -1
	amount     int    // the size of each row's stack, or -1
	rollColumn int    // one that may say which rows make one roll, or -1
	wide       bool   // instead, result holds a column for each outcome
	stacks     bool   // and those hold the stacks of one roll, not tallies
	blank      string // the outcome of such a row that has none
	numbered   bool   // the first column holds numbers
	oneLine    bool
	stats      []statColumn
	overruled  []int // columns of totals that give way to --set
	varied     []int // and those that give way to --vary
	headless   bool  // the first row is a roll too
}

func (l layout) tallies() bool { return l.count >= 0 || l.wide && !l.stacks }

// findLayout settles the layout from the rows read ahead.
func (a *auditor) findLayout(sample []logs.Row) (err error) {
	a.layout.count, a.layout.amount, a.layout.rollColumn = -1, -1, -1
	if len(a.log.Columns) == 0 && len(sample) > 0 {
		return a.log.Errorf(sample[0], "the rows of the log have no fields")
	}
	a.layout.numbered = !a.log.JSON && isNumbered(sample)
	if sample, err = a.unfoldLine(sample); err != nil || a.layout.oneLine {
		a.layout.result = []int{0}
		return err
	}
	if wide, err := a.findWide(sample); wide || err != nil {
		return cmp.Or(err, a.checkPlayers(sample))
	}
	if a.layout.result, err = a.findResult(sample); err != nil {
		return err
	}
	for _, title := range a.log.Titles {
		if a.holdsOutcome(title, a.layout.result) {
			return a.log.Errorf(title, "this row looks like a roll, but line %d looks like the header", a.log.Header.Line).
				Hintf("Start the log with a row that names every column.")
		}
	}
	a.skipLoneTitles()
	if a.layout.headless = a.isHeadless(); a.layout.headless {
		a.rows.ahead = slices.Insert(a.rows.ahead, 0, a.log.Header)
	}
	// Under --trials an empty log is a dry streak, but not one that was emptied here.
	isDry := a.Trials > 0 && a.Query != nil && (a.rows.read == 0 || len(a.Where) == 0 && !a.rows.observed)
	if len(sample) == 0 && !a.layout.headless && a.rows.ended && !isDry {
		return a.noRows()
	}
	a.findStats()
	if err := cmp.Or(a.checkPlayers(sample), a.checkPer(sample)); err != nil {
		return err
	}
	a.noteNewestFirst(sample)
	a.noteBanners(sample)
	if a.gathers() || a.Per != nil && a.items != nil && a.Count == "" {
		return a.findAmount()
	}
	err = a.findCount()
	a.noteRunningTotal(sample)
	return err
}

func isNumbered(sample []logs.Row) bool {
	words := 0
	for _, row := range sample {
		if !sheet.IsNumber(row.Cell(0)) {
			words++
		}
	}
	return 10*words <= len(sample)
}

// ownRows returns those rows read ahead that are rolls of the target, and
// meets the outcomes that they could have had.
func (a *auditor) ownRows() (own []logs.Row, err error) {
	if a.Column != "" && (a.rows.read > 0 || !a.log.JSON) {
		index, err := a.mustFind("--column", a.Column)
		if err != nil {
			return nil, err
		}
		a.layout.result = []int{index}
		a.findStats()
	}
	explored := map[string]bool{}
	for _, row := range a.rows.ahead {
		if a.isHeader(row) {
			continue
		}
		s, err := a.situation(row)
		if err != nil {
			return nil, err
		}
		if s == nil || s.other {
			continue
		}
		own = append(own, row)
		if !explored[s.key] && len(explored) < maxExplored {
			explored[s.key] = true
			if err := a.model.explore(s); err != nil {
				return nil, a.during(row, err)
			}
		}
	}
	if len(own) > 0 || a.rows.observed || a.Query == nil {
		return own, nil
	}
	return nil, a.model.explore(a.unlogged())
}

// maxExplored is how many settings of the stats are solved to learn the outcomes.
const maxExplored = 50

func (a *auditor) noRows() error {
	a.empty = true
	switch r := &a.rows; {
	case r.read > 0 && r.matched == 0:
		return a.nonePass()
	case r.otherRule != "":
		return a.log.Errorf(logs.Row{}, "the log has no rolls of %s", a.name()).Hintf("It has rolls of %s.", sheet.Quote(r.otherRule))
	case r.observed:
		return a.log.Errorf(logs.Row{}, "the log has no rolls of %s", a.name())
	}
	return a.log.Errorf(logs.Row{}, "the log has no rolls")
}

// results returns the results in a row: none, one, or the items of a JSON array.
func (a *auditor) results(row logs.Row, columns []int) []string {
	t, text := a.target.typ(), row.Cell(columns[0])
	switch {
	case a.items != nil:
		a.cells = a.cells[:0]
		for _, d := range a.listed(row, columns[0]) {
			if d.item != "" {
				a.cells = append(a.cells, d.item)
			}
		}
		return a.cells
	case len(columns) > 1 || len(t.Fields) == 1 && findName(a.log.Columns[columns[0]:columns[0]+1], t.Shape.Names[0]) != nil:
		object := []byte{'{'}
		for i, index := range columns {
			object = append(ir.AppendQuoted(object, t.Shape.Names[i]), ':')
			object = append(ir.AppendQuoted(object, row.Cell(index)), ',')
		}
		text = string(object[:len(object)-1]) + "}"
	case text == "" && t.Kind == ir.List && a.log.JSON:
		text = "[]"
	case text == "" && a.outcomes.spellings(t)[""] == nil && a.outcomes.translate("") == "":
		return nil
	case t.Kind != ir.List && a.log.JSON && strings.HasPrefix(text, "["):
		if _, items, ok := logs.Items(text); ok {
			return items
		}
	}
	a.cells = append(a.cells[:0], text)
	return a.cells
}

func (a *auditor) holdsOutcome(row logs.Row, columns []int) bool {
	results := a.results(row, columns)
	return len(results) > 0 && a.known(results[0])
}

// skipLoneTitles moves the header of a log of one column below a title, which
// there is known only by a blank line after it, or by being a comment.
func (a *auditor) skipLoneTitles() {
	const most = 10
	above, ahead := a.log.Header, a.rows.ahead
	if a.log.JSON || len(a.log.Columns) > 1 {
		return
	}
	for i, row := range ahead[:min(most, len(ahead))] {
		if a.holdsOutcome(above, a.layout.result) || a.holdsOutcome(row, a.layout.result) || !sheet.IsLabel(row.Cell(0)) && !sheet.IsPreamble(row.Cell(0)) {
			return
		}
		if row.Line > above.Line+1 || sheet.IsPreamble(above.Cell(0)) {
			a.log.Header, a.log.Columns, a.rows.ahead = row, row.Cells, ahead[i+1:]
		}
		above = row
	}
}

// isHeadless reports whether the header is really a roll. A header such as
// "Time, Hit" is not, though hit may be an outcome.
func (a *auditor) isHeadless() bool {
	header := a.log.Header
	if a.log.JSON || a.Column != "" || len(a.rows.named) > 0 || !a.holdsOutcome(header, a.layout.result) {
		return false
	}
	if len(header.Cells) == 1 {
		return !isResultName(header.Cells[0]) && header.Cells[0] != a.Text
	}
	return slices.ContainsFunc(header.Cells, func(cell string) bool {
		return cell != "" && '0' <= cell[0] && cell[0] <= '9'
	}) || slices.ContainsFunc(a.rows.ahead, a.isHeader)
}

// isResultName reports whether a column has a name that `luck roll` gives to results.
func isResultName(name string) bool {
	return name == "result" || name == "value"
}
