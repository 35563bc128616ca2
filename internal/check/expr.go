package check

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

// maxTypeParts stops types, which can double with each let, from growing past use.
const maxTypeParts = 2000

func (c *checker) expr(x syntax.Expr) *ir.Node {
	hoststack.Spare()
	return c.noteExpr(x, c.form(x))
}

func (c *checker) form(x syntax.Expr) *ir.Node {
	switch x := x.(type) {
	case *syntax.Number:
		return quantity(x.Span, x.Literal)
	case *syntax.Bool:
		return literal(x.Span, ir.OfBool(x.Value))
	case *syntax.String:
		return literal(x.Span, ir.OfText(x.Value))
	case *syntax.Dice:
		return c.node(ir.Dice, ir.NumberType, x.Span, literal(x.Span, ir.OfNum(x.Count)), literal(x.Span, ir.OfNum(x.Sides)))
	case *syntax.Ident:
		return c.name(x)
	case *syntax.Paren:
		return c.expr(x.X)
	case *syntax.Unary:
		return c.unary(x)
	case *syntax.Binary:
		return c.boundFirst(c.binary(x))
	case *syntax.Loop:
		return c.loop(x)
	case *syntax.Range:
		return c.makeRange(x)
	case *syntax.Repeat:
		count, body := c.typed(x.Count, ir.NumberType), c.expr(x.X)
		return c.node(ir.Repeat, ir.ListOf(body.Type), x.Span, count, body)
	case *syntax.If:
		args := []*ir.Node{c.typed(x.Cond, ir.BoolType), c.expr(x.Then), c.expr(x.Else)}
		return c.node(ir.If, c.joinAll("the branches of an if", args[1:]), x.Span, args...)
	case *syntax.PickArms:
		return c.pickArms(x)
	case *syntax.PickFrom:
		return c.pickFrom(x)
	case *syntax.List:
		items := c.exprs(x.Items)
		return c.makeList(x.Span, c.joinAll("the items of a list", items), items)
	case *syntax.Comprehension:
		return c.comprehension(x)
	case *syntax.Record:
		return c.record(x)
	case *syntax.Block:
		return c.block(x)
	case *syntax.Call:
		return c.call(x)
	case *syntax.Index:
		return c.index(x)
	case *syntax.Selector:
		return c.selector(x)
	}
	return c.bad(x.Where())
}

func (c *checker) exprs(xs []syntax.Expr) []*ir.Node {
	nodes := make([]*ir.Node, len(xs))
	for i, x := range xs {
		nodes[i] = c.expr(x)
	}
	return nodes
}

// bad stands for an expression whose mistake has been reported.
func (c *checker) bad(at diag.Span) *ir.Node {
	c.faults++
	return &ir.Node{Op: ir.Const, Type: ir.NeverType, Span: at}
}

// literal returns the node of a number, bool or text.
func literal(at diag.Span, v ir.Value) *ir.Node {
	types := [...]*ir.Type{ir.Never: ir.NeverType, ir.Number: ir.NumberType, ir.Bool: ir.BoolType, ir.Text: ir.TextType}
	return &ir.Node{Op: ir.Const, Type: types[v.Kind()], Span: at, Value: v}
}

func quantity(at diag.Span, written num.Literal) *ir.Node {
	n := literal(at, ir.OfNum(written.Value))
	n.Unit, n.Decimals = suffixes[written.Unit], uint16(written.Decimals)
	return n
}

// node returns a node with the effects of its operator and operands.
func (c *checker) node(op ir.Op, t *ir.Type, at diag.Span, args ...*ir.Node) *ir.Node {
	if t.Parts > maxTypeParts {
		c.report(diag.Limitf(at, "the type of this has more than %d parts", maxTypeParts).Hintf("Use fewer records and lists inside each other."))
		return c.bad(at)
	}
	if !c.spend(at, int64(t.Parts)) {
		return c.bad(at)
	}
	n := &ir.Node{Op: op, Type: t, Span: at, Args: args, Effects: c.combine(at, args)}
	n.Random, n.Unit = n.Random || op.Class() == ir.Drawing, unitOf(n)
	return n
}

func (c *checker) combine(at diag.Span, nodes []*ir.Node) (all ir.Effects) {
	var buffer [4]ir.Indexes
	union := func(part func(*ir.Node) ir.Indexes) ir.Indexes {
		sets, size := buffer[:0], 0
		for _, n := range nodes {
			if set := part(n); len(set) > 0 && (len(sets) == 0 || &set[0] != &sets[len(sets)-1][0] || len(set) != len(sets[len(sets)-1])) {
				sets, size = append(sets, set), size+len(set)
			}
		}
		if len(sets) > 1 && !c.spend(at, int64(size)) {
			return nil
		}
		return ir.Union(sets...)
	}
	for _, n := range nodes {
		all.Random, all.Asks = all.Random || n.Random, all.Asks || n.Asks
	}
	all.Stats = union(func(n *ir.Node) ir.Indexes { return n.Stats })
	all.Reads = union(func(n *ir.Node) ir.Indexes { return n.Reads })
	all.Sets = union(func(n *ir.Node) ir.Indexes { return n.Sets })
	all.Locals = union(func(n *ir.Node) ir.Indexes { return n.Locals })
	return all
}

// binding notes that a node binds the slots from that one on. That one is its own if it has a name.
func binding(n *ir.Node, slot int, name string) *ir.Node {
	if name != "" {
		n.Slot, n.Name = slot, name
	}
	outer, _ := slices.BinarySearch(n.Locals, int32(slot))
	n.Locals = n.Locals[:outer]
	return n
}

func (c *checker) makeRange(x *syntax.Range) *ir.Node {
	from, to, step := c.typed(x.From, ir.NumberType), c.typed(x.To, ir.NumberType), literal(x.Span, ir.OfInt(1))
	if x.Step != nil {
		step = c.typed(x.Step, ir.NumberType)
	}
	return c.node(ir.Range, ir.ListOf(ir.NumberType), x.Span, from, to, step)
}

func (c *checker) makeList(at diag.Span, elem *ir.Type, items []*ir.Node) *ir.Node {
	if _, err := eval.CheckLength(at, num.Int(int64(len(items)))); err != nil {
		c.report(diag.All(err)[0])
	}
	return c.node(ir.MakeList, ir.ListOf(elem), at, items...)
}

func (c *checker) comprehension(x *syntax.Comprehension) *ir.Node {
	from := c.typed(x.From, anyList)
	defer c.unbind(len(c.hidden))
	slot := c.bindItem(x.Name, from)
	args := []*ir.Node{from, c.expr(x.X)}
	if x.Cond != nil {
		args = append(args, c.typed(x.Cond, ir.BoolType))
	}
	return binding(c.node(ir.Map, ir.ListOf(args[1].Type), x.Span, args...), slot, x.Name.Name)
}

func (c *checker) record(x *syntax.Record) *ir.Node {
	var names []string
	var args []*ir.Node
	seen := make(map[string]bool)
	for _, field := range x.Fields {
		value := c.expr(field.X)
		if name := field.Name.Name; seen[name] {
			c.errorf(field.Name.Span, "this record has two fields called %s", name).Hintf("Rename or remove one of them.")
		} else {
			seen[name], names, args = true, append(names, name), append(args, value)
		}
	}
	shape, types := ir.NewShape(names), make([]*ir.Type, len(args))
	for i, slot := range shape.Written {
		types[slot] = args[i].Type
	}
	return c.node(ir.MakeRecord, ir.RecordOf(shape, types), x.Span, args...)
}

func (c *checker) block(x *syntax.Block) *ir.Node {
	defer c.unbind(len(c.hidden))
	first := c.slots
	var args []*ir.Node
	for _, statement := range x.Statements {
		if statement.Set {
			set, _ := c.set(statement)
			args = append(args, set)
			continue
		}
		value := c.expr(statement.X)
		let := c.node(ir.Let, value.Type, statement.Span, value)
		let.Name = statement.Name.Name
		let.Slot = c.bind(let.Name, statement.Name.Span, value.Type, value.Unit)
		args = append(args, let)
	}
	result := c.expr(x.Result)
	if args == nil {
		return result
	}
	return binding(c.node(ir.Block, result.Type, x.Span, append(args, result)...), first, "")
}

// set checks a set statement, and returns its right side too.
func (c *checker) set(x *syntax.Statement) (statement, value *ir.Node) {
	var key *ir.Node
	if x.Row != nil {
		_, written := syntax.Target(x.Row)
		key = c.expr(written)
	}
	value = c.expr(x.X)
	state := c.settable(x.Name)
	if state == nil {
		return c.bad(x.Span), value
	}
	return c.assignment(state, x, key, value), value
}

// settable returns the state that a set names, or reports that it is none.
func (c *checker) settable(x *syntax.Ident) *ir.Var {
	if c.isLocal(x.Name) {
		c.errorf(x.Span, "set changes only state, but %s is a local name here", x.Name).
			Hintf("Write another let, or rename the local if it hides a state.")
		return nil
	}
	if v, ok := c.prog.ByName[x.Name].(*ir.Var); ok && !v.IsState {
		c.errorf(x.Span, "%s is a stat, and only the game and its sources change those", x.Name).
			Hintf("Declare it with state if the rules should change it.")
		return nil
	}
	state := find[*ir.Var](c, x, "state")
	if state == nil || !c.usable(x) || c.lacksTable(state) {
		return nil
	}
	return state
}

func (c *checker) index(x *syntax.Index) *ir.Node {
	if v := c.indexed(x); v != nil {
		return c.readRow(v, x)
	}
	list, elem := c.list(x.X)
	key := c.expr(x.Key)
	if _, named := syntax.Unparen(x.X).(*syntax.Ident); named && list.Op == ir.Const && elem.Kind == ir.Row {
		if key.Type.Kind != ir.Number || elem.Key().Kind == ir.Number {
			row := *c.want(key, elem)
			if row.Op == ir.Const || row.Op == ir.Convert {
				row.Span = x.Span
			}
			return &row
		}
	}
	if elem.Kind == ir.Row && key.Type.Kind == ir.Text {
		c.errorf(key.Span, "only a table's own name takes a key; a list takes a position").Hintf("Write %s[%s].", elem.Table.Name, diag.Shorten(key.Span.Text(), 40))
		return c.bad(x.Span)
	}
	return c.node(ir.Index, elem, x.Span, list, c.want(key, ir.NumberType))
}

func (c *checker) selector(x *syntax.Selector) *ir.Node {
	if v := c.indexed(x); v != nil {
		return c.readRow(v, x)
	}
	of, name := c.expr(x.X), x.Name.Name
	var n *ir.Node
	switch t := of.Type; t.Kind {
	case ir.Never:
		return of // it gives no value to read from
	case ir.Row:
		at, found := t.Table.Column(name)
		if !found {
			c.noColumn(t.Table, x.Name)
			return c.bad(x.Span)
		}
		column := t.Table.Columns[at]
		cell := column.Type
		if cell.Kind == ir.Text {
			cell = &ir.Type{Kind: ir.Text, Column: column}
		}
		n = c.node(ir.Cell, cell, x.Span, of)
		n.Slot = at
		if column.Rates {
			n.Unit = ir.InPercent
		}
	case ir.Record:
		at, found := t.Shape.Find(name)
		if !found {
			c.errorf(x.Name.Span, "this record has no field %s", name).Suggest(name, t.Shape.Names)
			return c.bad(x.Span)
		}
		n = c.node(ir.Field, t.Fields[at], x.Span, of)
		n.Slot = at
	default:
		err := c.errorf(x.Name.Span, "%s has no field %s", t, name)
		if t.Kind == ir.List {
			err.Hintf("Read it from each item: [x.%s for x in …].", name)
		} else if t.Column != nil {
			err.Hintf("If column %s names the rows of a table, add `with %[1]s in TABLE` to its own table's declaration.", t.Column.Name)
		} else {
			err.Hintf("Only rows and records have fields. A row becomes its plain key where it meets one in an if, a pick or a list.")
		}
		return c.bad(x.Span)
	}
	return n
}
