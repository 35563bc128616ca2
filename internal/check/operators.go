package check

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

var operators = map[string]ir.Op{
	"or": ir.Or, "and": ir.And, "in": ir.In,
	"==": ir.Eq, "!=": ir.Ne, "<": ir.Lt, "<=": ir.Le, ">": ir.Gt, ">=": ir.Ge,
	"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "/": ir.Div, "//": ir.FloorDiv, "mod": ir.Mod, "^": ir.Pow,
}

func (c *checker) unary(x *syntax.Unary) *ir.Node {
	if x.Op == "not" {
		return c.node(ir.Not, ir.BoolType, x.Span, c.typed(x.X, ir.BoolType))
	}
	if number, ok := x.X.(*syntax.Number); ok {
		negated := number.Literal
		negated.Value = negated.Value.Neg()
		return quantity(x.Span, negated)
	}
	return c.node(ir.Neg, ir.NumberType, x.Span, c.typed(x.X, ir.NumberType))
}

func (c *checker) binary(x *syntax.Binary) *ir.Node {
	op, left, right := operators[x.Op], c.expr(x.X), c.expr(x.Y)
	switch op {
	case ir.And, ir.Or:
		return c.node(op, ir.BoolType, x.Span, c.want(left, ir.BoolType), c.want(right, ir.BoolType))
	case ir.Eq, ir.Ne:
		t := c.comparedAs(x, left, right)
		return c.node(op, ir.BoolType, x.Span, c.convert(left, t), c.convert(right, t))
	case ir.In:
		right = c.want(right, anyList)
		t := c.comparedAs(x, left, right)
		return c.node(op, ir.BoolType, x.Span, c.convert(left, t), c.convert(right, ir.ListOf(t)))
	case ir.Lt, ir.Le, ir.Gt, ir.Ge:
		return c.node(op, ir.BoolType, x.Span, c.ordered(left, right)...)
	case ir.Add:
		return c.plus(x, left, right)
	}
	return c.node(op, ir.NumberType, x.Span, c.want(left, ir.NumberType), c.want(right, ir.NumberType))
}

// comparedAs returns the type in which left is tested for equality with right
// or, for `in`, with its items. Literal keys become rows; beside any other
// key, a row becomes its key.
func (c *checker) comparedAs(x *syntax.Binary, left, right *ir.Node) *ir.Type {
	other, wanted := right.Type, left.Type
	if x.Op == "in" {
		other, wanted = elemOf(right.Type), ir.ListOf(left.Type)
	}
	t := join(left.Type, other)
	if t == nil {
		if !c.textAsNumber(x.Span, left.Type, other) {
			c.errorf(x.Span, "cannot compare %s with %s", left.Type, other).Hint = mend(left.Type, other)
		}
		return ir.NeverType
	}
	leftLiteral, rightLiteral := c.checkKeys(left, other), c.checkKeys(right, wanted)
	switch {
	case rightLiteral && left.Type.Kind == ir.Row:
		return left.Type
	case leftLiteral && other.Kind == ir.Row:
		return other
	}
	return t
}

// plus adds numbers, or joins lists or texts.
func (c *checker) plus(x *syntax.Binary, left, right *ir.Node) *ir.Node {
	either := func(kind ir.Kind) bool { return left.Type.Kind == kind || right.Type.Kind == kind }
	isText := func(n *ir.Node) bool { return n.Type.Key().Kind == ir.Text }
	isWords := func(n *ir.Node) bool { return n.Type.Kind == ir.Text && n.Type.Column == nil } // a column may be meant as numbers
	switch {
	case left.Type.Kind == ir.Never && right.Type.Kind == ir.Never:
		return c.node(ir.Add, ir.NeverType, x.Span, left, right)
	case either(ir.List):
		lists := []*ir.Node{c.want(left, anyList), c.want(right, anyList)}
		return c.node(ir.JoinList, c.joinAll("lists that are joined", lists), x.Span, lists...)
	case !either(ir.Number) && (isText(left) || isText(right)):
		left, right = c.want(left, ir.TextType), c.want(right, ir.TextType)
		return c.node(ir.JoinText, join(left.Type, right.Type), x.Span, left, right)
	case isWords(left) || isWords(right):
		c.errorf(x.Span, "a text and a number cannot be joined").Hintf(`Keep them apart in a record: { message: "Hit!", damage: d6 }.`)
		return c.bad(x.Span)
	}
	return c.node(ir.Add, ir.NumberType, x.Span, c.want(left, ir.NumberType), c.want(right, ir.NumberType))
}
