package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// weight checks a weight. One that is left out is 1, with no place.
func (c *checker) weight(x syntax.Expr) *ir.Node {
	if x == nil {
		return literal(diag.Span{}, ir.OfInt(1))
	}
	return c.typed(x, ir.NumberType)
}

func (c *checker) leavesState(n *ir.Node, what string) *ir.Node {
	if len(n.Sets) > 0 {
		c.errorf(n.Span, "%s may read state but not change it, and this changes %s", what, c.cellName(n.Sets[0])).
			Hintf("Make the change apart, and only read the result here.")
	}
	return n
}

// fixed sees that a node neither rolls nor changes state.
func (c *checker) fixed(n *ir.Node, what string) *ir.Node {
	if n.Random {
		c.errorf(n.Span, "%s cannot be random", what).Hintf("It can read stats and state. Roll apart, and only read the result here.")
		return n
	}
	return c.leavesState(n, what)
}

func (c *checker) pickArms(x *syntax.PickArms) *ir.Node {
	var weights, results []*ir.Node
	for _, arm := range x.Arms {
		weights = append(weights, c.leavesState(c.weight(arm.Weight), "a weight"))
		results = append(results, c.expr(arm.X))
	}
	if x.Else != nil {
		results = append(results, c.expr(x.Else))
	}
	t := c.joinAll("the arms of a pick", results)
	n := c.node(ir.PickArms, t, x.Span, append(weights, results...)...)
	n.Slot, n.Unit = len(weights), sharedUnit(results)
	return n
}

func (c *checker) pickFrom(x *syntax.PickFrom) *ir.Node {
	from, elem := c.list(x.From)
	bound := len(c.hidden)
	slot := c.bindItem(x.Name, from)
	weight := c.leavesState(c.weight(x.By), "a weight")
	var key *ir.Node
	if x.Distinct != nil {
		key = c.fixed(c.expr(x.Distinct), "the key of distinct")
	}
	c.unbind(bound)

	var n *ir.Node
	switch {
	case key != nil:
		n = c.node(ir.TakeDistinct, ir.ListOf(elem), x.Span, from, weight, c.typed(x.Take, ir.NumberType), key)
	case x.Take != nil:
		n = c.node(ir.Take, ir.ListOf(elem), x.Span, from, weight, c.typed(x.Take, ir.NumberType))
	case x.Otherwise != nil:
		item := &ir.Node{Op: ir.Local, Type: elem, Span: x.Name.Span} // only its type matters
		results := []*ir.Node{item, c.expr(x.Otherwise)}
		t := c.joinAll("the items of a pick and its otherwise", results)
		n = c.node(ir.Pick, t, x.Span, from, weight, results[1])
	default:
		n = c.node(ir.Pick, elem, x.Span, from, weight)
	}
	return binding(n, slot, x.Name.Name)
}
