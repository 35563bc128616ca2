package lint

import (
	"maps"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// pickedTable is what all the picks of one table's rows do.
type pickedTable struct {
	offered   bool // a pick that was reached chooses among all its rows
	uncertain bool // a pick was not tried at every setting
	accounted map[int]bool
	pickers   []*trial
}

func (l *linter) pickedTables() map[*ir.Table]*pickedTable {
	tables := map[*ir.Table]*pickedTable{}
	for _, table := range l.Tables {
		tables[table] = &pickedTable{accounted: map[int]bool{}}
	}
	gather := func(body *ir.Node, t *trial) {
		each(body, func(n *ir.Node) {
			if n.Op.Picks() {
				if table := rowsPicked(n); table != nil {
					tables[table].add(n, l.paths[n], t)
				}
			}
		})
	}
	for _, t := range l.trials {
		gather(t.rule.Body, t)
	}
	for _, clause := range flow.Clauses(l.Sources...) {
		gather(clause.Body, nil)
	}
	for _, bag := range l.Bags {
		for _, item := range bag.Items {
			if table, row := item.Row(); table != nil {
				tables[table].accounted[row] = true
			}
		}
	}
	return tables
}

// rowsPicked returns the table whose rows a Pick or Take chooses among, if any.
func rowsPicked(n *ir.Node) *ir.Table {
	if elem := n.List().Type.Elem; elem != nil {
		return elem.Table
	}
	return nil
}

// rowsPassing returns, for each row of a loop's table, whether it passes a test. It is nil if the test reads more than the row.
func rowsPassing(loop term, test *ir.Node) (passing []bool) {
	table := rowsPicked(loop.Node)
	if table == nil || !test.Constant() || len(test.Locals.Without(loop.Slot)) > 0 {
		return nil
	}
	machine, locals := &eval.Machine{Env: &eval.Env{}}, make([]ir.Value, loop.in.query.Slots)
	for _, row := range table.Rows.Items() {
		locals[loop.Slot] = row
		passes, err := machine.Eval(test, locals)
		passing = append(passing, err == nil && passes.Bool())
	}
	return passing
}

// add takes in a pick of a rule or, with no trial, of a trigger.
func (p *pickedTable) add(n *ir.Node, seen *path, t *trial) {
	p.uncertain = p.uncertain || t == nil || !t.complete() || t.failing
	p.pickers = append(p.pickers, t)
	if column := columnOf(n.Weight(), n.Slot); column != nil {
		for row, weight := range column.Values {
			p.accounted[row] = p.accounted[row] || weight.Num().Sign() == 0
		}
	}
	if seen != nil {
		maps.Copy(p.accounted, seen.taken)
		// A list that names rows, or filters them by constants, leaves the rest out on purpose.
		list := n.List()
		p.offered = p.offered || list.Op == ir.Const || list.Op != ir.MakeList && (!list.Constant() || len(list.Locals) > 0)
	}
}

// undrawn returns the places of the rows that no pick drew, if that says anything.
func (p *pickedTable) undrawn(table *ir.Table) []int {
	if !p.offered || p.uncertain {
		return nil
	}
	return unaccounted(table, p.accounted)
}

func unaccounted(table *ir.Table, accounted map[int]bool) (rows []int) {
	for row := range table.Len() {
		if !accounted[row] {
			rows = append(rows, row)
		}
	}
	return rows
}

func (l *linter) findUndrawnRows() {
	covered, explored := map[*ir.Table]study.Coverage{}, l.pickedTables()
	for _, table := range l.Tables {
		if explored[table].undrawn(table) != nil {
			for _, t := range explored[table].pickers {
				covered[table] = covered[table].And(l.searchPaths(t))
			}
		}
	}
	searched := l.pickedTables()
	for _, table := range l.Tables {
		coverage, suspect := covered[table]
		if rows := searched[table].undrawn(table); suspect && rows != nil {
			l.blameRows(table, rows, "no pick ever draws", coverage, "Check the row's numbers against the limits of the stats that its weight reads, or remove it.")
		}
	}
}

const mostRowsListed = 6

// blameRows reports the rows of a table that never come, with a claim that their keys complete.
func (l *linter) blameRows(table *ir.Table, rows []int, claim string, coverage study.Coverage, hint string) {
	var keys []string
	for _, row := range rows {
		keys = append(keys, table.Columns[0].Values[row].Brief())
	}
	claim += " " + show.Listed(keys, "or", mostRowsListed) + " from table " + table.Name
	l.add(unreachable, &table.Info, diag.Errorf(table.Columns[0].Cells[rows[0]], "%s", show.Qualified(claim, coverage)).Hintf("%s", hint), nil)
}
