package eval

import "github.com/luck-engine/luck/internal/ir"

// candidates returns the items of a list that a Map's filter may keep. In the
// likes of [x for x in drops if x.monster == m and …] the column's index finds
// them, and each row that is passed over is charged what its test would cost.
func (m *Machine) candidates(n *ir.Node, items, locals []ir.Value) ([]ir.Value, error) {
	const fewest = 32
	test := n.Filter()
	if test == nil || len(items) < fewest {
		return items, nil
	}
	ands := 0
	for ; test.Op == ir.And; ands++ {
		test = test.Args[0]
	}
	table, _ := items[0].Row()
	if test.Op != ir.Eq || table == nil || len(items) != table.Len() || &items[0] != &table.Rows.Items()[0] {
		return items, nil
	}
	isItem := func(part *ir.Node) bool { return part.Op == ir.Local && part.Slot == n.Slot }
	cell, wanted := test.Args[0], test.Args[1]
	if cell.Op != ir.Cell {
		cell, wanted = wanted, cell
	}
	if cell.Op != ir.Cell || !isItem(cell.Args[0]) || wanted.Op != ir.Const && (wanted.Op != ir.Local || isItem(wanted)) {
		return items, nil
	}
	value := wanted.Value
	if wanted.Op == ir.Local {
		value = locals[wanted.Slot]
	}
	rows, indexed := table.RowsWith(cell.Column(), value)
	if !indexed {
		return items, nil
	}
	const testCost = 4 // its nodes
	return rows, m.meter.Spend(test.Span, (len(items)-len(rows))*(ands+testCost))
}
