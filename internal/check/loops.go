package check

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// it is the local that until, given, by and per bind.
const it = "it"

var loops = map[string]ir.Op{"until": ir.Until, "while": ir.While, "given": ir.Given}

func (c *checker) loop(x *syntax.Loop) *ir.Node {
	faults, op, body := c.faults, loops[x.Word], c.expr(x.X)
	if op == ir.While {
		return c.node(op, ir.ListOf(body.Type), x.Span, body, c.condition(x))
	}
	defer c.unbind(len(c.hidden))
	slot := c.bind(it, diag.Span{}, body.Type, body.Unit)
	condition, t := c.condition(x), ir.ListOf(body.Type)
	if op == ir.Given {
		t = body.Type
		if c.faults == faults && !condition.Locals.Has(slot) && !condition.Reads.Meets(body.Sets) {
			c.errorf(condition.Span, "this condition does not look at what was rolled: it reads neither it nor any state that the roll changes").
				Hintf("Each mention of a rule is a new roll. Test the result as it: (drop given it.rare).slot")
		}
	}
	return binding(c.node(op, t, x.Span, body, condition), slot, it)
}

func (c *checker) condition(x *syntax.Loop) *ir.Node {
	return c.leavesState(c.typed(x.Cond, ir.BoolType), "the condition of "+x.Word)
}

// keyedOps gives the operator for a function whose list has a by.
var keyedOps = map[ir.Op]ir.Op{ir.Min: ir.MinBy, ir.Max: ir.MaxBy, ir.Sort: ir.SortBy, ir.Highest: ir.HighestBy, ir.Lowest: ir.LowestBy}

// keyed checks a call such as max(offer by it.power).
func (c *checker) keyed(x *syntax.Call) *ir.Node {
	op, _ := c.function(x.Name.Name)
	by, found := keyedOps[op]
	if !found {
		c.errorf(x.By.Where(), "%s takes no by", diag.Shorten(x.Name.Name, 60)).
			Hintf(`Only min, max, sort, highest and lowest do. In a pick, "by W" comes before "take N".`)
		return c.bad(x.Span)
	}
	if len(x.Args) != len(op.Signature().Takes) {
		c.errorf(x.Span, "wrong number of arguments for %s with by: %d", op, len(x.Args)).
			Hintf("The by follows one list, as in max([a, b] by it.power) or highest(2, offer by it.power).")
		return c.bad(x.Span)
	}
	var args []*ir.Node
	if len(x.Args) > 1 {
		args = append(args, c.typed(x.Args[0], ir.NumberType))
	}
	list := c.typed(x.Args[len(args)], anyList)
	n := c.node(by, resultType(op.Signature().Gives, list.Type), x.Span, append(args, c.withKeys(list, x.By))...)
	n.Unit = list.Unit
	return n
}

// withKeys returns the list of the records { item, key } of a list.
func (c *checker) withKeys(list *ir.Node, written syntax.Expr) *ir.Node {
	defer c.unbind(len(c.hidden))
	slot := c.bind(it, diag.Span{}, elemOf(list.Type), list.Unit)
	key := c.leavesState(c.expr(written), "a key")
	c.hasOrder(key.Span, key.Type)
	item := c.local(it, key.Span)
	pair := c.node(ir.MakeRecord, ir.RecordOf(ir.KeyedShape, []*ir.Type{item.Type, key.Type}), key.Span, item, key)
	return binding(c.node(ir.Map, ir.ListOf(pair.Type), list.Span.To(key.Span), list, pair), slot, it)
}
