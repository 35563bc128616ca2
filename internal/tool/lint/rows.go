package lint

import (
	"fmt"
	"maps"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// pickedTable is what all the picks of one table's rows do.
type pickedTable struct {
	offered   bool // a pick that was reached chooses among all its rows
	uncertain bool // a pick was not tried at every setting
	accounted map[int]bool
}

func (l *linter) pickedTables() map[*ir.Table]*pickedTable {
	tables := map[*ir.Table]*pickedTable{}
	for _, table := range l.Tables {
		tables[table] = &pickedTable{accounted: map[int]bool{}}
	}
	gather := func(body *ir.Node, complete bool) {
		each(body, func(n *ir.Node) {
			if n.Op == ir.Pick || n.Op == ir.Take {
				if table := rowsPicked(n); table != nil {
					tables[table].add(n, l.paths[n], complete)
				}
			}
		})
	}
	for _, t := range l.trials {
		gather(t.rule.Body, t.complete() && !t.failing)
	}
	for _, source := range l.Sources {
		for _, clause := range flow.Clauses(source) {
			gather(clause.Body, false)
		}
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
	if elem := n.Args[0].Type.Elem; elem != nil {
		return elem.Table
	}
	return nil
}

// bareColumn returns the column that is the whole weight of a Pick or Take, if any.
func bareColumn(n *ir.Node) *ir.Column {
	if weight := n.Args[1]; weight.Op == ir.Cell && weight.Args[0].Op == ir.Local && weight.Args[0].Slot == n.Slot {
		return rowsPicked(n).Columns[weight.Slot]
	}
	return nil
}

func (p *pickedTable) add(n *ir.Node, seen *path, complete bool) {
	p.uncertain = p.uncertain || !complete
	if column := bareColumn(n); column != nil {
		for row, weight := range column.Values {
			p.accounted[row] = p.accounted[row] || weight.Num().Sign() == 0
		}
	}
	if seen != nil {
		maps.Copy(p.accounted, seen.taken)
		// A list that names rows, or filters them by constants, leaves the rest out on purpose.
		list := n.Args[0]
		p.offered = p.offered || list.Op == ir.Const || list.Op != ir.MakeList && (!list.Constant() || len(list.Locals) > 0)
	}
}

func (l *linter) findUndrawnRows() {
	const mostNamed = 5
	picked := l.pickedTables()
	for _, table := range l.Tables {
		p, first := picked[table], table.Span
		if !p.offered || p.uncertain {
			continue
		}
		var keys []string
		for row, key := range table.Columns[0].Values {
			if !p.accounted[row] {
				if keys = append(keys, key.Brief()); len(keys) == 1 {
					first = table.Columns[0].Cells[row]
				}
			}
		}
		if len(keys) > mostNamed {
			keys = append(keys[:mostNamed], fmt.Sprintf("%d more", len(keys)-mostNamed))
		}
		if keys != nil {
			l.add(unreachable, &table.Info, diag.Errorf(first, "no pick ever draws %s from table %s", strings.Join(keys, " or "), table.Name).
				Hintf("Check the row's numbers against the limits of the stats that its weight reads, or remove it."), nil)
		}
	}
}
