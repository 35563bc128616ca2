package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// spreadStates replaces, in the program's States, each that is per a table with one for each row.
func (c *checker) spreadStates() {
	var states []*ir.Var
	rows := 0
	for _, v := range c.prog.States {
		c.current, v.Index = v.Name, len(states)
		e := c.byName[v.Name]
		if per := e.Decl.(*syntax.Var).Per; per != nil {
			v.Per = c.tableOfStates(per, rows)
			e.broken = v.Per == nil
		}
		if v.Per == nil {
			states = append(states, v)
			continue
		}
		for _, key := range v.Per.Columns[0].Values {
			row := &ir.Var{Info: v.Info, IsState: true, Of: v, Type: ir.NeverType}
			row.Name, row.Index = rowName(v.Name, key), len(states)
			states, v.Rows = append(states, row), append(v.Rows, row)
		}
		rows += len(v.Rows)
	}
	c.prog.States = states
}

// tableOfStates returns the table after per, given the rows that have states so far, or nil after a mistake.
func (c *checker) tableOfStates(name *syntax.Ident, rows int) *ir.Table {
	switch table := find[*ir.Table](c, name, "table"); {
	case table == nil:
	case table.Len() == 0:
		c.errorf(name.Span, "table %s has no rows to keep a state for", table.Name).Hintf("Add a row to it.")
	case rows+table.Len() > ir.MaxItems:
		c.report(diag.Limitf(name.Span, "the pack has more than %d states for rows", ir.MaxItems).Hintf("Use shorter tables, or fewer states."))
	default:
		return table
	}
	return nil
}

func rowName(state string, key ir.Value) string {
	if syntax.IsName(key.Text()) {
		return state + "." + key.Text()
	}
	return state + "[" + key.String() + "]"
}

// perRow checks the default and limits of a state that is per a table.
func (c *checker) perRow(v *ir.Var, decl *syntax.Var) {
	faults := c.faults
	c.variable(v, nil, decl.In)
	c.enter(false)
	rowType := ir.NeverType
	if v.Per != nil {
		rowType = v.Per.RowType
	}
	c.bind(it, diag.Span{}, rowType, "")
	n := c.expr(decl.Default)
	if decl.In == nil {
		v.Type = concrete(n.Type, c.faults == faults)
	}
	if v.Type.Kind == ir.List || v.Type.Kind == ir.Record {
		c.errorf(decl.Per.Span, "a state for each row cannot be %s", v.Type).Hintf("It holds a number, a bool, a text or a row. Use several states.")
	}
	n = c.want(n, v.Type)
	c.isConstant(n, "a default")
	v.Unit = formatted(&decl.Header, cmp.Or(v.Unit, writtenUnit(n)))
	for i, row := range v.Rows {
		row.Type, row.Domain, row.Unit = v.Type, v.Domain, v.Unit
		if c.faults != faults || !c.spend(n.Span, int64(v.Domain.Work())) {
			continue
		}
		if value, ok := c.run(n, ir.OfRow(v.Per, i)); ok {
			row.Default = value
			c.reportAny(row.Check(n.Span, value))
		}
	}
	if len(v.Rows) > 0 {
		v.Default = v.Rows[0].Default
	}
}

// annotateRows hands a state's annotations on to its rows, apart from those that name it.
func annotateRows(v *ir.Var) {
	shared := slices.DeleteFunc(slices.Clone(v.Annotations), func(a ir.Annotation) bool {
		base, _, _ := strings.Cut(a.Key, ".")
		return base == "name" || base == "was"
	})
	for _, row := range v.Rows {
		row.Annotations = shared
	}
}

// read returns the node that reads a variable. For a state per a table, that is the list of its rows.
func (c *checker) read(v *ir.Var, at diag.Span) *ir.Node {
	n := &ir.Node{Op: ir.Stat, Type: v.Type, Unit: v.Unit, Span: at, Var: v}
	switch {
	case v.Per != nil:
		const nodeCost = 400 // these are nodes that the text does not pay for
		if !c.spend(at, nodeCost*int64(len(v.Rows))) {
			return c.bad(at)
		}
		rows := make([]*ir.Node, len(v.Rows))
		for i, row := range v.Rows {
			rows[i] = c.read(row, at)
		}
		n.Op, n.Type, n.Args, n.Reads = ir.MakeList, ir.ListOf(v.Type), rows, v.Cells()
	case v.IsState:
		n.Op, n.Reads = ir.State, v.Cells()
	default:
		n.Stats = ir.Indexes{int32(v.Index)}
	}
	return n
}

// indexed returns the state per a table that x names a row of, as owned[c] or owned.whip, or nil.
func (c *checker) indexed(x syntax.Expr) *ir.Var {
	name, key := syntax.Target(x)
	if key == nil || c.isLocal(name.Name) {
		return nil
	}
	if v, ok := c.prog.ByName[name.Name].(*ir.Var); ok && v.Per != nil {
		return v
	}
	return nil
}

// readRow checks a mention of one row's state.
func (c *checker) readRow(v *ir.Var, x syntax.Expr) *ir.Node {
	name, key := syntax.Target(x)
	c.lookUp(name)
	row := c.rowOf(v.Per, c.expr(key), x.Where())
	switch {
	case !c.usable(name) || row.Type.Kind == ir.Never || !c.spend(row.Span, 4*int64(len(v.Rows))):
		return c.bad(x.Where())
	case row.Op == ir.Const:
		return c.read(v.At(row.Value), x.Where())
	}
	n := c.node(ir.StateAt, v.Type, x.Where(), row)
	n.Var, n.Unit, n.Reads = v, v.Unit, ir.Union(n.Reads, v.Cells())
	return n
}

// rowOf returns the row of a table that a row, a key or a position stands for.
func (c *checker) rowOf(table *ir.Table, key *ir.Node, at diag.Span) *ir.Node {
	if key.Type.Kind == ir.Number && table.RowType.Key().Kind != ir.Number {
		return c.node(ir.Index, table.RowType, at, tableNode(table, at), key)
	}
	return c.want(key, table.RowType)
}

func tableNode(table *ir.Table, at diag.Span) *ir.Node {
	return &ir.Node{Op: ir.Const, Type: ir.ListOf(table.RowType), Span: at, Value: table.Rows}
}

// assignment checks a set of a state, given the row if it has one, and its value.
func (c *checker) assignment(state *ir.Var, x *syntax.Statement, key, value *ir.Node) *ir.Node {
	var n *ir.Node
	switch {
	case state.Per == nil && key != nil:
		c.errorf(x.Row.Where(), "state %s has one value, so it is set as a whole", state.Name).
			Hintf("For a value for each row of a table, declare it with per: state owned = 0 per cards")
		return c.bad(x.Span)
	case state.Per == nil:
		n = c.node(ir.Set, state.Type, x.Span, c.want(value, state.Type))
	case key == nil:
		n = c.node(ir.SetAll, ir.BoolType, x.Span, c.want(value, ir.ListOf(state.Type)))
	default:
		row := c.rowOf(state.Per, key, x.Row.Where())
		if row.Op == ir.Const && row.Type.Kind == ir.Row {
			return c.assignment(state.At(row.Value), x, nil, value)
		}
		n = c.node(ir.SetAt, ir.BoolType, x.Span, row, c.want(value, state.Type))
	}
	if !c.spend(x.Span, 4*int64(len(state.Rows))) {
		return c.bad(x.Span)
	}
	n.Var, n.Sets = state, ir.Union(n.Sets, state.Cells())
	if n.Op == ir.Set {
		return n
	}
	let := c.node(ir.Let, n.Type, x.Span, n)
	let.Slot = c.unnamedSlot()
	return let
}

// constantRow returns the state that a setting such as owned.whip or owned["Iron Ore"] is for.
func (c *checker) constantRow(v *ir.Var, key syntax.Expr, at diag.Span) *ir.Var {
	if v == nil || v.Per == nil {
		c.errorf(at, "only a state that is declared with per has rows to set").Hintf("Give its name alone.")
		return nil
	}
	c.enter(false)
	faults := c.faults
	if row, ok := c.value(c.rowOf(v.Per, c.expr(key), at), "the row of a setting", faults); ok {
		return v.At(row)
	}
	return nil
}

// Row returns the state that a tool's setting means by owned.whip or
// owned["Iron Ore"]. It returns neither that nor an error for other text.
func Row(prog *ir.Program, text string) (*ir.Var, *diag.Error) {
	x, _ := syntax.ParseExpr(&diag.File{Text: text})
	c := &checker{prog: prog}
	v := c.indexed(x)
	if v == nil {
		return nil, nil
	}
	_, key := syntax.Target(x)
	if row := c.constantRow(v, key, x.Where()); row != nil {
		return row, nil
	}
	c.found[0].Span = diag.Span{}
	return nil, c.found[0]
}

// lacksTable reports whether a state is per a table that has a mistake, so has no type worth judging.
func (c *checker) lacksTable(v *ir.Var) bool {
	e := c.byName[v.Name]
	return e != nil && v.Per == nil && e.Decl.(*syntax.Var).Per != nil
}
