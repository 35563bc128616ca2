package check

import (
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

// constant checks and evaluates an expression of any type.
func (c *checker) constant(x syntax.Expr, what string) (ir.Value, bool) {
	c.enter(false)
	faults := c.faults
	return c.value(c.expr(x), what, faults)
}

func (c *checker) number(x syntax.Expr, what string) (num.Num, bool) {
	n, _, ok := c.quantity(x, what)
	return n, ok
}

// quantity is number, with the unit that it is written in.
func (c *checker) quantity(x syntax.Expr, what string) (num.Num, ir.Unit, bool) {
	c.enter(false)
	faults := c.faults
	n := c.typed(x, ir.NumberType)
	v, ok := c.value(n, what, faults)
	return v.Num(), writtenUnit(n), ok
}

// value evaluates a node that must be constant, unless there are more faults
// now than before it was checked.
func (c *checker) value(n *ir.Node, what string, faults int) (ir.Value, bool) {
	if !c.isConstant(n, what) || c.faults != faults {
		return ir.Value{}, false
	}
	return c.run(n)
}

func (c *checker) isConstant(n *ir.Node, what string) bool {
	if n.Constant() {
		if c.loader != nil {
			c.prog.Constants[c.current] = append(c.prog.Constants[c.current], n)
		}
		return true
	}
	why := c.whyNotSteady(n)
	if len(n.Stats) > 0 {
		why = "reads " + strings.TrimPrefix(titled(c.prog.Stat(int(n.Stats[0]))), "rank ")
	}
	c.errorf(n.Span, "%s must be a constant, but this %s", what, why).
		Hintf("A constant reads no stat, rank, state, bag or dice, even through rules.")
	return false
}

// whyNotSteady says what, apart from stats, makes a node's value vary.
func (c *checker) whyNotSteady(n *ir.Node) string {
	if cells := ir.Union(n.Reads, n.Sets); len(cells) > 0 {
		return "uses " + c.cellName(cells[0])
	}
	return "is random"
}

func titled(decl ir.Decl) string { return decl.About().Keyword + " " + decl.About().Name }

func (c *checker) cellName(cell int32) string {
	decl := c.prog.Cell(int(cell))
	if v, ok := decl.(*ir.Var); ok && v.Of != nil {
		decl = v.Of
	}
	return titled(decl)
}

// run evaluates a sound constant node, given its first slots.
func (c *checker) run(n *ir.Node, first ...ir.Value) (ir.Value, bool) {
	v, err := c.try(n, first...)
	if err != nil {
		c.report(diag.All(err)[0])
	}
	return v, v.Kind() != ir.Never
}

// try is run without reporting. It gives no value and no error once the
// load's work is spent.
func (c *checker) try(n *ir.Node, first ...ir.Value) (ir.Value, error) {
	const keepingCost = 8
	if !c.spend(n.Span, keepingCost) {
		return ir.Value{}, nil
	}
	v, err := c.machine.Run(&ir.Query{Body: n, Slots: c.slots}, first...)
	c.spend(n.Span, c.machine.Work())
	return v, err
}
