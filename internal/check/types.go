package check

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
)

var anyList = ir.ListOf(ir.NeverType)

// join returns the one type of two, or nil. Rows that meet anything but their
// own table's become keys.
func join(a, b *ir.Type) *ir.Type {
	switch {
	case a == b || b.Kind == ir.Never:
		return a
	case a.Kind == ir.Never:
		return b
	case a.Table != b.Table:
		return join(a.Key(), b.Key())
	case a.Kind != b.Kind:
		return nil
	case a.Kind == ir.List:
		if elem := join(a.Elem, b.Elem); elem != nil {
			return ir.ListOf(elem)
		}
		return nil
	case a.Kind == ir.Record:
		if !slices.Equal(a.Shape.Names, b.Shape.Names) {
			return nil
		}
		fields := make([]*ir.Type, len(a.Fields))
		for i := range fields {
			if fields[i] = join(a.Fields[i], b.Fields[i]); fields[i] == nil {
				return nil
			}
		}
		return ir.RecordOf(a.Shape, fields)
	case b.Column != nil:
		return b
	}
	return a
}

// converts reports whether values of one type must change to be of another
// that joins with it.
func converts(from, to *ir.Type) bool {
	switch {
	case from == to || from.Kind == ir.Never || to.Kind == ir.Never:
		return false
	case from.Kind == ir.List:
		return converts(from.Elem, to.Elem)
	case from.Kind == ir.Record:
		return !slices.EqualFunc(from.Fields, to.Fields, func(f, t *ir.Type) bool { return !converts(f, t) })
	}
	return from.Table != to.Table
}

// typed checks an expression that must have a type.
func (c *checker) typed(x syntax.Expr, t *ir.Type) *ir.Node { return c.want(c.expr(x), t) }

// want fits a node to a type. A key will do for a row, and a row for text.
func (c *checker) want(n *ir.Node, t *ir.Type) *ir.Node {
	if join(n.Type, t) != nil && (n.Type.Kind != ir.Row || t.Kind == ir.Row || t.Kind == ir.Text || t.Kind == ir.Never) {
		return c.convert(n, t)
	}
	if !c.textAsNumber(n.Span, n.Type, t) {
		c.errorf(n.Span, "expected %s, but this is %s", t, n.Type).Hint = mendNode(n, t)
	}
	return c.bad(n.Span)
}

// rangeHint is for a range that was meant as a roll.
const rangeHint = "A range is a list. For a random number from it, write between(lo, hi)."

// mendNode is mend, for forms that are often taken for others.
func mendNode(n *ir.Node, want *ir.Type) string {
	dice := n
	if n.Op.Compares() {
		dice = n.Args[0]
	}
	switch {
	case n.Op == ir.Range && want.Kind == ir.Number:
		return rangeHint
	case want.Kind == ir.List && dice.Op == ir.Dice && dice.Args[0].Op == ir.Const && dice.Args[1].Op == ir.Const:
		return fmt.Sprintf("%[1]sd%[2]s is the sum of its dice. For a list of them, write %[1]s of d%[2]s.", dice.Args[0].Value.Brief(), dice.Args[1].Value.Brief())
	}
	return mend(n.Type, want)
}

// mend says how to get from one type to another.
func mend(got, want *ir.Type) string {
	switch {
	case got.Kind == ir.Row:
		columns := got.Table.Columns
		at := slices.IndexFunc(columns, func(column *ir.Column) bool { return column.Type.Kind == want.Kind })
		return "Read one of its cells, as in ." + columns[max(at, 0)].Name + "."
	case got.Kind == ir.Record && want.Kind != ir.Record:
		return "Read one of its fields, as in ." + got.Shape.Names[0] + "."
	case got.Kind == ir.Number && want.Kind == ir.Bool:
		return "Compare it with something, as in x > 0, or roll it as a probability with chance(x)."
	case got.Kind == ir.Bool && want.Kind == ir.Number:
		return "Write if … then 1 else 0, or use count on a list of bools."
	case got.Kind == ir.List && want.Kind != ir.List:
		return "Take one value from the list, with sum, max, any or an index."
	case want.Kind == ir.Bool && got.Column != nil:
		return fmt.Sprintf(`Column %s holds bools only if every cell is true or false. Fill in the others, or compare it with a text, as in == "true".`, got.Column.Name)
	case want.Kind == ir.List && got.Column != nil:
		return sheet.ListHint(got.Column)
	case want.Kind == ir.List && got.Kind != ir.List:
		return "Write a list: [a, b], 1..6 or 4 of d6."
	}
	return "Change it to " + want.String() + "."
}

// textAsNumber reports the cell to blame, if a column of text meets a number.
func (c *checker) textAsNumber(at diag.Span, a, b *ir.Type) bool {
	switch {
	case a.Kind == ir.List && b.Kind == ir.List:
		return c.textAsNumber(at, a.Elem, b.Elem)
	case a.Kind == ir.Record && b.Kind == ir.Record && slices.Equal(a.Shape.Names, b.Shape.Names):
		return !slices.EqualFunc(a.Fields, b.Fields, func(f, g *ir.Type) bool { return !c.textAsNumber(at, f, g) })
	case a.Kind == ir.Number:
		a, b = b, a
	}
	if b.Kind != ir.Number || a.Column == nil || a.Column.NotNumber == nil {
		return false
	}
	cell := a.Column.NotNumber
	c.errorf(at, "column %s holds text, not numbers: %s: %s", a.Column.Name, cell.Span, cell.Message).Hint = cell.Hint
	return true
}

// convert makes a node's rows keys, or its keys rows, to fit a type that joins
// with its own. It goes down to the literals, so that a wrong key shows at load.
func (c *checker) convert(n *ir.Node, t *ir.Type) *ir.Node {
	if !converts(n.Type, t) {
		return n
	}
	fitted := *n
	fitted.Type, fitted.Args = t, slices.Clone(n.Args)
	switch results := fitted.Results(); {
	case n.Op == ir.Const && n.Type.Kind != ir.List:
		if !c.hasKey(n, t.Table) {
			return c.bad(n.Span)
		}
		fitted.Value, _ = ir.Fit(n.Span, n.Value, t)
	case n.Op == ir.MakeList && n.Var == nil:
		for i, item := range n.Args {
			fitted.Args[i] = c.convert(item, t.Elem)
		}
	case n.Op == ir.MakeRecord:
		fitted.Type = ir.RecordOf(n.Type.Shape, t.Fields)
		for i, slot := range n.Type.Shape.Written {
			fitted.Args[i] = c.convert(n.Args[i], t.Fields[slot])
		}
	case results != nil:
		for i, result := range results {
			results[i] = c.convert(result, t)
		}
	default:
		return c.node(ir.Convert, t, n.Span, n)
	}
	return &fitted
}

// hasKey reports a literal key that a table lacks. The table may be nil.
func (c *checker) hasKey(key *ir.Node, table *ir.Table) bool {
	if table == nil {
		return true
	}
	c.noteKey(key.Span, table, key.Value.Key())
	if _, found := table.Find(key.Value.Key()); found {
		return true
	}
	if c.listening() {
		c.report(table.NoRow(key.Span, key.Value.Key()))
	} else {
		c.faults++
	}
	return false
}

// checkKeys looks for the literals in n that are compared with rows in t. It
// reports whether n is nothing but sound literals.
func (c *checker) checkKeys(n *ir.Node, t *ir.Type) (literals bool) {
	literals = true
	switch {
	case n.Op == ir.Const && n.Type.Kind == ir.Row:
		return n.Type.Table == t.Table // another table's row is no misspelling
	case n.Op == ir.Const:
		return n.Type.Kind != ir.Never && n.Type.Kind != ir.List && c.hasKey(n, t.Table)
	case n.Op == ir.MakeList && t.Kind == ir.List:
		for _, item := range n.Args {
			literals = c.checkKeys(item, t.Elem) && literals
		}
	case n.Op == ir.MakeRecord && t.Kind == ir.Record:
		for i, slot := range n.Type.Shape.Written {
			literals = c.checkKeys(n.Args[i], t.Fields[slot]) && literals
		}
	default:
		return false
	}
	return literals
}

// joinAll returns the one type of several nodes, and converts them to it.
func (c *checker) joinAll(what string, nodes []*ir.Node) *ir.Type {
	t := ir.NeverType
	for i, n := range nodes {
		if joined := join(t, n.Type); joined != nil {
			t = joined
			continue
		}
		if !c.textAsNumber(n.Span, t, n.Type) {
			err := c.errorf(n.Span, "%s must have one type, but this is %s and an earlier one is %s", what, n.Type, t)
			if err.Hint = mendNode(n, t); nodes[0].Op == ir.Range && n.Type.Kind == ir.Number {
				err.Hint = rangeHint
			}
		}
		nodes[i] = c.bad(n.Span)
	}
	for i, n := range nodes {
		nodes[i] = c.convert(n, t)
	}
	return t
}

// ordered fits nodes to one type that has an order. Beside a row, a key becomes a row.
func (c *checker) ordered(nodes ...*ir.Node) []*ir.Node {
	t := ir.NeverType
	for _, n := range nodes {
		if t.Kind == ir.Never || n.Type.Kind == ir.Row && t.Kind != ir.Row || n.Type.Kind == ir.Number && t.Kind == ir.Text {
			t = n.Type
		}
	}
	if !c.hasOrder(nodes[0].Span.To(nodes[len(nodes)-1].Span), t) {
		// With no type, they cannot mislead the guess at a recursive rule's.
		for i, n := range nodes {
			nodes[i] = c.bad(n.Span)
		}
		return nodes
	}
	for i, n := range nodes {
		if n.Type.Kind == ir.Row && n.Type.Table != t.Table {
			c.errorf(n.Span, "rows of %s and of %s have no order between them", t.Table.Name, n.Type.Table.Name).
				Hintf("Compare a column that both tables have.")
			n = c.bad(n.Span)
		}
		nodes[i] = c.want(n, t)
	}
	return nodes
}

func (c *checker) hasOrder(at diag.Span, t *ir.Type) bool {
	if !t.Ordered() && !c.textAsNumber(at, t, ir.NumberType) {
		c.errorf(at, "%s has no order", t).Hintf("Numbers, bools and the rows of one table have. Put the values in a table, from least to greatest.")
	}
	return t.Ordered()
}

// list checks an expression that must be a list, and returns its items' type too.
func (c *checker) list(x syntax.Expr) (*ir.Node, *ir.Type) {
	n := c.typed(x, anyList)
	return n, elemOf(n.Type)
}

func elemOf(list *ir.Type) *ir.Type {
	if list.Kind == ir.List {
		return list.Elem
	}
	return ir.NeverType
}
