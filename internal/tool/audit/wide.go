package audit

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// findWide sees whether the log is wide: it has a column of tallies for each outcome, named after it.
func (a *auditor) findWide(sample []logs.Row) (bool, error) {
	if a.Column != "" || a.Count != "" || a.rows.observed || len(sample) == 0 || a.target.typ().Key().Kind == ir.Number {
		return false, nil
	}
	columns := a.outcomeColumns()
	if len(columns) < 2 || slices.ContainsFunc(columns, func(index int) bool {
		return !slices.ContainsFunc(sample, func(row logs.Row) bool { _, ok := count(row.Cell(index)); return ok })
	}) {
		return false, nil
	}
	for index := range a.log.Columns { // beside a column of results, those are running counts, or "No" and "y"
		if c := a.score(sample, index); 2*c.hits > c.filled && !slices.Contains(columns, index) && !a.hasJob(index) {
			return false, nil
		}
	}
	covered := map[int]bool{}
	for _, index := range columns {
		id, err := a.outcomes.find(a.outcomeOf(index), a.target.typ())
		if err != nil || covered[id] {
			return false, nil
		}
		covered[id] = true
	}
	for _, name := range a.Without {
		if id, err := a.outcomes.find(name, a.target.typ()); err == nil {
			covered[id] = true
		}
	}
	for id, v := range a.outcomes.values {
		if !covered[id] {
			return false, a.log.Errorf(a.log.Header, "columns %s are named after outcomes, but none is named %s", a.columnNames(columns, "and"), v.Brief()).
				Hintf("Add or rename its column, with 0 if it never came. If it was not logged, pass --without %s.", shellWord(v))
		}
	}
	several := slices.ContainsFunc(sample, func(row logs.Row) bool {
		return len(slices.DeleteFunc(slices.Clone(columns), func(index int) bool { n, _ := count(row.Cell(index)); return n == 0 })) > 1
	})
	if !several && len(sample) > 1 {
		return false, a.log.Errorf(a.log.Header, "no row has more than one of %s, so its number could be a tally or the size of a stack", a.columnNames(columns, "and")).
			Hintf("Write each roll's result in one column.")
	}
	a.layout.result, a.layout.wide = columns, true
	return true, nil
}

func (a *auditor) outcomeColumns() (columns []int) {
	for index := range a.log.Columns {
		if name := a.outcomeOf(index); name != "" && !a.log.Many(index) && !a.hasJob(index) && a.outcomes.known(name, a.target.typ()) {
			columns = append(columns, index)
		}
	}
	return columns
}

// outcomeOf returns the name of the outcome that a column of a wide log counts.
func (a *auditor) outcomeOf(index int) string {
	if name := a.log.Columns[index]; !a.log.JSON || a.outcomes.known(name, a.target.typ()) {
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
		r.result = a.outcomeOf(index)
		if err := play(r); err != nil {
			return err
		}
	}
	return nil
}
