package audit

import (
	"cmp"
	"maps"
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
	if a.gathers() || a.Per != nil && a.items != nil && a.Count == "" {
		return a.findAmount()
	}
	return a.findCount()
}

// noteNewestFirst looks for ids that fall, in a log that would be replayed in the order of the file.
func (a *auditor) noteNewestFirst(sample []logs.Row) {
	const fewest = 5
	if len(a.OrderBy) > 0 || len(sample) < fewest || !a.InOrder && !a.model.replays() {
		return
	}
	for _, index := range a.find("id") {
		falls := 0
		for i, row := range sample[1:] {
			x, err := sheet.Strict.Number(row.Cell(index))
			if before, _ := sheet.Strict.Number(sample[i].Cell(index)); err == nil && x.Less(before) {
				falls++
			}
		}
		if 10*falls >= 9*(len(sample)-1) {
			a.note("Column %s falls from row to row. If the log is newest first, pass --order-by %s.", a.columnName(index), shellText(a.log.Columns[index]))
		}
	}
}

// checkPlayers looks for several players in a log that would be replayed as one's.
func (a *auditor) checkPlayers(sample []logs.Row) error {
	if a.log.Accounts > 1 && a.Player == "" && (a.model.replays() || a.ordered()) && !slices.ContainsFunc(a.find("uid"), a.hasJob) {
		return a.log.Errorf(logs.Row{}, "the log has %d accounts, each with a history of its own", a.log.Accounts).
			Hintf("Tell them apart with --player uid, or keep one with --where uid=UID. Put the pulls in order with --order-by id.")
	}
	for index := range a.log.Columns {
		if a.Player != "" || !a.model.replays() || !a.namedLike(index, playerWords) || a.hasJob(index) || a.inResult(index) ||
			!slices.ContainsFunc(sample, func(row logs.Row) bool { return row.Cell(index) != sample[0].Cell(index) }) {
			continue
		}
		if a.log.Many(a.layout.result[0]) && a.items == nil && len(a.Has) == 0 {
			return a.log.Errorf(logs.Row{}, "column %s has several values, each with a list of rolls", a.columnName(index)).
				Hintf("%s has state, so tell players apart with --player, or keep one with --where.", a.name())
		}
		a.note("All rolls were taken as one player's. If column %s tells players apart, name it with --player.", a.columnName(index))
		break
	}
	return nil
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

// candidate is a column that may hold the results.
type candidate struct {
	index          int
	filled, hits   int
	mapped         bool // some cell is a word of --map
	varies, digits bool // its cells are not all the same; are all 0 or 1
}

func (a *auditor) score(sample []logs.Row, index int) candidate {
	c := candidate{index: index, digits: true}
	for _, row := range sample {
		c.varies = c.varies || row.Cell(index) != sample[0].Cell(index)
		for _, text := range a.results(row, []int{index}) {
			c.filled, c.digits = c.filled+1, c.digits && (text == "0" || text == "1")
			c.mapped = c.mapped || text != "" && a.outcomes.translate(text) != text
			if a.known(text) {
				c.hits++
			}
		}
	}
	return c
}

// findResult finds the one column whose values are outcomes. It allows for a
// few that are not, which will be reported with their rows.
func (a *auditor) findResult(sample []logs.Row) ([]int, error) {
	t := a.target.typ()
	switch {
	case a.layout.result != nil:
		return a.layout.result, nil
	case len(a.Has) > 0:
		return []int{max(0, a.rows.has[0].index)}, nil
	case a.rows.observed && (a.target.bare || a.Query.Body.Op == ir.Call || a.Query.Body.Op == ir.Draw):
		return []int{a.rows.result}, nil
	case len(a.log.Columns) <= 1 || len(sample) == 0 && a.log.JSON:
		return []int{0}, nil
	case len(sample) == 0:
		sample = []logs.Row{a.log.Header}
	}
	if fields := a.fieldColumns(t); fields != nil && !a.rolledByLuck(0) && a.items == nil {
		return fields, nil
	}
	var all []candidate
	for index, name := range a.log.Columns {
		if slices.ContainsFunc(a.layout.stats, func(c statColumn) bool { return c.index == index }) {
			continue
		}
		if slices.ContainsFunc(a.rows.per, func(c *column) bool { return c.index == index }) {
			continue
		}
		if t.Kind == ir.Bool && !a.target.waits && a.namedLike(index, stackWords) { // stacks of 1 are not hits
			continue
		}
		if c := a.score(sample, index); c.hits > 0 && (2*c.hits >= c.filled || a.items != nil || a.gathers()) && !(a.log.JSON && strings.HasSuffix(name, "[]")) {
			all = append(all, c)
		}
	}
	// Each test drops some columns, unless it would drop them all.
	for _, unlikely := range []func(candidate) bool{
		func(c candidate) bool { return a.hasJob(c.index) },
		func(c candidate) bool { return !a.rolledByLuck(c.index) },
		func(c candidate) bool { return !c.mapped },
		func(c candidate) bool { return t.Kind == ir.Bool && c.digits },
		func(c candidate) bool { return a.target.waits && len(a.rows.ahead) > 0 && !a.holdsCounts(c.index) },
		func(c candidate) bool { return a.target.waits && a.namedLike(c.index, tallyWords) },
		func(c candidate) bool { return a.items != nil && a.log.Many(c.index) },
		func(c candidate) bool { return 2*c.filled < len(sample) },
		func(c candidate) bool {
			return 10*c.hits < 9*c.filled && !slices.ContainsFunc(all, func(o candidate) bool { return o.hits == o.filled && !o.varies })
		},
	} {
		if rest := slices.DeleteFunc(slices.Clone(all), unlikely); len(rest) > 0 {
			all = rest
		}
	}
	indexes := make([]int, len(all))
	for i, c := range all {
		indexes[i] = c.index
	}
	switch {
	case len(all) == 1:
		return indexes, nil
	case len(all) > 1:
		return nil, a.log.Errorf(logs.Row{}, "the results of %s could be in column %s", a.name(), a.columnNames(indexes, "or")).
			Hintf("Say which with --column.")
	case a.rows.read == 0 || a.rows.matched == 0 || a.rows.observed && len(a.rows.ahead) == 0:
		return nil, a.noRows()
	}
	for index := range a.log.Columns {
		indexes = append(indexes, index)
	}
	return nil, a.log.Errorf(logs.Row{}, "no column holds results of %s%s", a.name(), a.suchAs()).
		Hintf("Name the right one with --column. The log has %s.\n  If it has words of its own, pass --map WORD=OUTCOME.%s", a.columnNames(indexes, "and"), a.otherShapes())
}

// otherShapes names the ways to audit a chance against a log that has no true and false.
func (a *auditor) otherShapes() string {
	if a.target.typ().Kind != ir.Bool || a.target.waits {
		return ""
	}
	return "\n  If it lists what dropped, pass --has COLUMN=VALUE, with --per COLUMN if several rows make one roll." +
		"\n  If it has how many tries each hit took, audit tries(" + a.name() + ")."
}

func (a *auditor) suchAs() string {
	if len(a.model.explored) == 0 || a.target.waits {
		return ""
	}
	return ", such as " + a.outcomes.values[slices.Min(slices.Collect(maps.Keys(a.model.explored)))].Brief()
}

// fieldColumns returns a column for each field of a record, if the log has them all.
func (a *auditor) fieldColumns(t *ir.Type) (columns []int) {
	for i := range t.Fields {
		found := findName(a.log.Columns, t.Shape.Names[i])
		if found == nil { // of two, the second is the count of a tally
			return nil
		}
		columns = append(columns, found[0])
	}
	return columns
}

// hasJob reports whether a flag names a column, or it is named after a stat.
func (a *auditor) hasJob(index int) bool {
	name := lastPart(a.log.Columns[index])
	return slices.ContainsFunc(a.rows.named, func(c *column) bool { return c.index == index }) ||
		a.Count != "" && slices.Contains(a.find(a.Count), index) || findName(a.program().Names("stat"), name) != nil
}

// rolledByLuck reports whether a column holds the results of a log that luck itself wrote.
func (a *auditor) rolledByLuck(index int) bool {
	if a.rows.observed {
		return strings.HasPrefix(a.log.Columns[index], "result")
	}
	columns := a.log.Columns
	return index == 0 && isResultName(columns[0]) && slices.Contains(columns, "count")
}

func (a *auditor) resultName() string { return a.columnNames(a.layout.result, "and") }
