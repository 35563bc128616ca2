package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/syntax"
)

// question checks a whole question, or the argument of one.
func (c *checker) question(x syntax.Expr) *ir.Node {
	switch x := syntax.Unparen(x).(type) {
	case *syntax.Call:
		if op, _ := c.function(x.Name.Name); op == ir.LongRun && x.By == nil {
			return c.noteExpr(x, c.longRun(x))
		}
	case *syntax.Binary:
		n := c.noteExpr(x, c.binary(x))
		if n.IsChain() {
			return n
		}
		return c.boundFirst(n)
	}
	return c.expr(x)
}

func (c *checker) longRun(x *syntax.Call) *ir.Node {
	if !c.countArguments(x, ir.LongRun) {
		return c.bad(x.Span)
	}
	body := c.expr(x.Args[0])
	n := c.node(ir.LongRun, body.Type, x.Span, body)
	n.Random, n.Asks = true, true
	return n
}

// boundFirst makes a comparison of tries with a number that is not random read that number first.
func (c *checker) boundFirst(n *ir.Node) *ir.Node {
	if !n.Op.Compares() || n.Args[0].Op != ir.Tries || n.Args[1].Random {
		return n
	}
	tries, bound := n.Args[0], n.Args[1]
	if bound.Fixed() && !bound.Reads.Meets(tries.Sets) {
		return n
	}
	defer c.unbind(len(c.hidden))
	const name = "bound"
	let := c.node(ir.Let, bound.Type, bound.Span, bound)
	let.Slot, let.Name = c.bind(name, diag.Span{}, bound.Type, bound.Unit), name
	comparison := c.node(n.Op, n.Type, n.Span, tries, c.local(name, bound.Span))
	return binding(c.node(ir.Block, n.Type, n.Span, let, comparison), let.Slot, "")
}

// ask checks a call of a question within an expression.
func (c *checker) ask(x *syntax.Call, op ir.Op) *ir.Node {
	switch {
	case !c.mayAsk:
		err := c.errorf(x.Name.Span, "%s is a question about the pack, so it cannot be used here", op).
			Hintf("Use it in an expect, or in the expression that you give to luck odds.")
		if op == ir.Tries {
			err.Hintf("To count tries in a rule, write len(C until it).")
		}
		return c.bad(x.Span)
	case op == ir.LongRun:
		c.errorf(x.Name.Span, "long_run must be the whole expression, or the whole argument of odds or mean").
			Hintf("For example: odds(long_run(crit)), or mean(long_run(gold)) * 60.")
		return c.bad(x.Span)
	case op == ir.Tries:
		return c.tries(x)
	}
	var n *ir.Node
	if op == ir.Quantile || op == ir.Median {
		n = c.quantile(x)
	} else {
		asked := c.want(c.question(x.Args[0]), resultType(op.Signature().Takes[0], nil))
		n = c.node(op, ir.NumberType, x.Span, asked)
		n.Slot = streamOf(x.Args[0], asked)
	}
	n.Random, n.Sets, n.Asks = false, nil, true
	return n
}

func (c *checker) tries(x *syntax.Call) *ir.Node {
	condition, times := c.typed(x.Args[0], ir.BoolType), literal(x.Span, ir.OfInt(1))
	if len(x.Args) == 2 {
		times = c.typed(x.Args[1], ir.NumberType)
	}
	n := c.node(ir.Tries, ir.NumberType, x.Span, condition, times)
	n.Random, n.Asks = true, true
	return n
}

func (c *checker) quantile(x *syntax.Call) *ir.Node {
	asked, share := c.ordered(c.question(x.Args[0]))[0], literal(x.Span, ir.OfNum(num.Ratio(1, 2)))
	if len(x.Args) == 2 {
		share = c.share(x.Args[1])
	}
	return c.node(ir.Quantile, asked.Type, x.Span, asked, share)
}

// share checks that of a quantile, and its value too if that is known.
func (c *checker) share(x syntax.Expr) *ir.Node {
	faults := c.faults
	n := c.fixed(c.typed(x, ir.NumberType), "the share of a quantile")
	if c.faults != faults || !n.Constant() || n.Asks || len(n.Locals) > 0 {
		return n
	}
	if p, ok := c.run(n); ok && (p.Num().Sign() <= 0 || num.One.Less(p.Num())) {
		c.errorf(n.Span, "the share of a quantile must be above 0 and up to 1, not %s", p.Brief()).Hintf("For the 90th percentile, write 90%%.")
	}
	return n
}
