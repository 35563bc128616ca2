package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// findWide sees whether the log is wide: it has a column for each outcome, named
// after it. Those hold tallies or, with --count none, the stacks of one roll.
func (a *auditor) findWide(sample []logs.Row) (bool, error) {
	if a.Column != "" || a.Count != "" && a.Count != None || len(a.Has) > 0 || a.target.waits || a.rows.observed || len(sample) == 0 || a.cellType().Key().Kind == ir.Number {
		return false, nil
	}
	columns, stacks := a.outcomeColumns(), a.Count == None
	holdsNoCount := func(index int) bool {
		return !slices.ContainsFunc(sample, func(row logs.Row) bool { _, ok := count(row.Cell(index)); return ok })
	}
	if len(columns) == 0 || len(columns) == 1 && (!stacks || a.cellType().Kind == ir.Bool || len(a.log.Columns) == 1 && holdsNoCount(0)) {
		return false, nil
	}
	for index := range a.log.Columns { // beside a column of results, those are running counts, or "No" and "y"
		if c := a.score(sample, index); 2*c.hits > c.filled && !slices.Contains(columns, index) && !a.hasJob(index) {
			return false, nil
		}
	}
	for _, index := range columns { // results below a result: there is no header
		if a.cellType().Kind != ir.Bool && slices.ContainsFunc(sample, func(row logs.Row) bool {
			cell := row.Cell(index)
			return a.known(cell) && !isNoStack(cell) && (!sheet.IsNumber(cell) || stacks && sheet.IsNumber(a.log.Columns[index]))
		}) {
			return false, nil
		}
	}
	several := slices.ContainsFunc(sample, func(row logs.Row) bool {
		return len(slices.DeleteFunc(slices.Clone(columns), func(index int) bool { return isNoStack(row.Cell(index)) })) > 1
	})
	switch {
	case stacks:
	case a.cellType().Kind == ir.Bool && slices.ContainsFunc(columns, holdsNoCount):
		return false, nil
	case a.items != nil || !several && len(sample) > 1:
		return false, a.log.Errorf(a.log.Header, "the number under %s could be a tally or the size of a stack", a.columnNames(columns, "or")).
			Hintf("If each row is one roll, pass --count %s. Otherwise write a row for each outcome, with its tally.", None)
	}
	a.layout.result, a.layout.wide, a.layout.stacks = columns, true, stacks
	return true, a.checkCovered()
}

// checkCovered refuses a wide log that lacks an outcome's column, unless a row of no stacks can only be that.
func (a *auditor) checkCovered() error {
	covered := maps.Clone(a.without)
	for _, index := range a.layout.result {
		if id, err := a.outcomes.find(a.outcomeOf(index), a.cellType()); err == nil {
			covered[id] = true
		}
	}
	lacking := slices.DeleteFunc(slices.Sorted(maps.Keys(a.model.explored)), func(id int) bool { return covered[id] })
	if len(lacking) == 0 || a.log.JSON && a.layout.stacks {
		return nil
	}
	v := a.outcomes.values[lacking[0]]
	if len(lacking) == 1 && a.layout.stacks && a.items == nil && len(a.Without) == 0 {
		a.layout.blank = v.Plain()
		return nil
	}
	return a.log.Errorf(a.log.Header, "columns %s are named after outcomes, but none is named %s", a.resultName(), v.Brief()).
		Hintf("Add or rename its column, with 0 if it never came. If it was not logged, pass --without %s.", shellWord(v))
}

// isNoStack reports whether a cell of a wide log says that its item did not come.
func isNoStack(cell string) bool {
	n, isCount := count(cell)
	return isCount && n == 0 || slices.Contains([]string{"", "-", "–", "—", "no", "n", "false"}, strings.ToLower(cell))
}

// stacksOf returns the drops of a row of a wide log. A cell may be a mark in place of a number.
func (a *auditor) stacksOf(row logs.Row) (drops []drop, _ error) {
	for _, index := range a.layout.result {
		switch cell := row.Cell(index); {
		case isNoStack(cell):
		case sheet.IsNumber(cell) && cell[0] != '-':
			drops = append(drops, drop{item: a.outcomeOf(index), amount: cell})
		case slices.Contains([]string{"x", "×", "✓", "✔", "yes", "y", "true"}, strings.ToLower(cell)):
			drops = append(drops, drop{item: a.outcomeOf(index), amount: anyAmount})
		default:
			return nil, a.log.Errorf(row, "%s, in column %s, is not the size of a stack", sheet.Quote(cell), a.columnName(index)).
				Hintf("Write a number or x if the item came, and 0 or nothing if it did not.")
		}
	}
	return drops, nil
}

func (a *auditor) outcomeColumns() (columns []int) {
	for index := range a.log.Columns {
		if name := a.outcomeOf(index); name != "" && !a.log.Many(index) && !a.hasJob(index) && a.known(name) {
			columns = append(columns, index)
		}
	}
	return columns
}

// outcomeOf returns the name of the outcome that a column of a wide log counts.
func (a *auditor) outcomeOf(index int) string {
	if name := a.log.Columns[index]; !a.log.JSON || a.known(name) {
		return name
	}
	return lastPart(a.log.Columns[index])
}

// readWide plays the tallies of a row. JSON may leave out those that are 0.
func (a *auditor) readWide(r roll, play func(roll) error) (err error) {
	for _, index := range a.layout.result {
		if a.log.JSON && r.Cell(index) == "" {
			continue
		}
		if r.count, err = a.tally(r.Row, index); err != nil {
			return err
		}
		r.result, a.tallied = a.outcomeOf(index), a.tallied+r.count
		if err := play(r); err != nil {
			return err
		}
	}
	return nil
}
