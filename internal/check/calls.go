package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// closedNames are the functions that no rule can be called after. Any other
// gives way to a pack's own rule or bag, which may be older than it.
var closedNames = strings.Fields(`floor ceil trunc abs round clamp sqrt ln exp min max sum len count any all
	highest lowest sort unique dice between chance odds mean tries long_run`)

// function returns the built-in function that a call of a name means, if any.
func (c *checker) function(name string) (ir.Op, bool) {
	op, found := ir.Function(name)
	if !found || slices.Contains(closedNames, name) {
		return op, found
	}
	switch c.prog.ByName[name].(type) {
	case *ir.Rule, *ir.Bag:
		return op, false
	case nil:
		return op, c.byName[name] == nil // a broken declaration may be either
	}
	return op, true
}

func functionNames() (names []string) {
	for op := range ir.Ops() {
		if op.Signature() != nil {
			names = append(names, op.String())
		}
	}
	slices.Sort(names)
	return names
}

// otherNames are hints for what other languages call a function.
var otherNames = map[string]string{
	"random": randomHint, "rand": randomHint, "randint": randomHint, "roll": randomHint,
	"avg": averageHint, "average": averageHint,
	"length": "Write len(list).", "size": "Write len(list).",
	"pow": "For a power, write x ^ y.",
	"log": "Write ln(x), or ln(x) / ln(10) for another base.",
	"int": "Write floor(x), trunc(x) or round(x).",
}

const (
	randomHint  = "Write between(lo, hi) for a whole number, chance(p) for true or false, or dice such as 2d6."
	averageHint = "Of a list, write sum(xs) / len(xs). Of a roll, ask for mean(x)."
)

func (c *checker) call(x *syntax.Call) *ir.Node {
	name := x.Name.Name
	if x.By != nil {
		return c.keyed(x)
	}
	if op, builtIn := c.function(name); builtIn {
		if !c.countArguments(x, op) {
			return c.bad(x.Span)
		}
		return c.builtIn(x, op)
	}
	args := c.exprs(x.Args)
	if !c.usable(x.Name) {
		return c.bad(x.Span)
	}
	switch decl := c.lookUp(x.Name).(type) {
	case *ir.Rule:
		return c.callRule(decl, x.Span, args)
	case nil:
		if c.listening() && !c.missingInclude() {
			names := c.prog.Names("rule")
			if otherNames[name] == "" {
				names = slices.Concat(names, functionNames())
			}
			c.errorf(x.Name.Span, "there is no rule or function called %s", diag.Shorten(name, 60)).
				Hintf("%s", cmp.Or(otherNames[name], "Declare it as a rule.")).Suggest(name, nearOnly(name, names))
		}
	default:
		if bag, ok := decl.(*ir.Bag); ok && len(args) == 0 {
			n := *bag.Body
			n.Span = x.Span
			return &n
		}
		c.errorf(x.Span, "%s is %s, which takes no arguments", name, ir.Article(decl.About().Keyword)).Hintf("Leave out the parentheses.")
	}
	return c.bad(x.Span)
}

func (c *checker) countArguments(x *syntax.Call, op ir.Op) bool {
	if given := len(x.Args); !op.Signature().Accepts(given) {
		c.errorf(x.Span, "wrong number of arguments for %s: %d", x.Name.Name, given).Hintf("Write %s.", op.Usage())
		c.noteArguments(x)
		return false
	}
	return true
}

func (c *checker) callRule(rule *ir.Rule, at diag.Span, args []*ir.Node) *ir.Node {
	if len(args) > len(rule.Params) {
		c.report(rule.TooManyArguments(at, len(args)))
		return c.bad(at)
	}
	for i, param := range rule.Params {
		switch {
		case i < len(args):
			args[i] = c.want(args[i], param.Type)
		case param.Default.Kind() == ir.Never:
			c.report(rule.MissingArgument(at, param))
			return c.bad(at)
		default:
			args = append(args, &ir.Node{Op: ir.Const, Type: param.Type, Span: at, Value: param.Default})
		}
	}
	body := new(ir.Node)
	if e := c.byName[rule.Name]; e != nil {
		body.Type, body.Effects = e.typ, e.effects
	} else {
		body.Type, body.Effects = rule.Body.Type, rule.Body.Effects
	}
	body.Locals = nil
	c.spend(at, 8*int64(len(args))) // defaults are nodes that the text does not pay for
	n := c.node(ir.Call, body.Type, at, append(args, body)...)
	if n.Op == ir.Call {
		n.Rule, n.Args, n.Unit = rule, args, rule.Unit
	}
	return n
}

// builtIn checks a call by its function's signature.
func (c *checker) builtIn(x *syntax.Call, op ir.Op) *ir.Node {
	signature := op.Signature()
	var args []*ir.Node
	switch {
	case op == ir.RankOf:
		return c.rank(x)
	case op.Class() == ir.Question:
		return c.ask(x, op)
	case len(x.Args) > len(signature.Takes):
		args = append(args, c.orderedItems(x.Span, x.Args))
	default:
		for i, arg := range x.Args {
			args = append(args, c.argument(arg, signature.Takes[i]))
		}
	}
	return c.node(op, resultType(signature.Gives, args[len(args)-1].Type), x.Span, args...)
}

func (c *checker) argument(x syntax.Expr, pattern ir.Pattern) *ir.Node {
	switch pattern {
	case ir.ANumber:
		return c.typed(x, ir.NumberType)
	case ir.ABool:
		return c.typed(x, ir.BoolType)
	case ir.AList:
		return c.typed(x, anyList)
	case ir.AnOrderedList, ir.Candidates:
		return c.orderedList(x)
	case ir.Numbers:
		return c.listOf(x, ir.NumberType)
	case ir.Bools:
		return c.listOf(x, ir.BoolType)
	case ir.Lists:
		return c.lists(x)
	}
	return c.expr(x)
}

// resultType returns what a function gives, when its last argument has a type.
func resultType(pattern ir.Pattern, last *ir.Type) *ir.Type {
	switch pattern {
	case ir.ANumber:
		return ir.NumberType
	case ir.ABool:
		return ir.BoolType
	case ir.Numbers:
		return ir.ListOf(ir.NumberType)
	case ir.Bools:
		return ir.ListOf(ir.BoolType)
	case ir.AnItem:
		return elemOf(last)
	}
	return last
}

// lists checks a list of lists. An empty one is taken for such.
func (c *checker) lists(x syntax.Expr) *ir.Node {
	n := *c.typed(x, ir.ListOf(anyList))
	if n.Type.Kind == ir.List && n.Type.Elem.Kind == ir.Never {
		n.Type = ir.ListOf(anyList)
	}
	return &n
}

// listOf checks a list of numbers or bools, for which rows will not do.
func (c *checker) listOf(x syntax.Expr, elem *ir.Type) *ir.Node {
	n, got := c.list(x)
	if got.Kind == elem.Kind || got.Kind == ir.Never {
		return n
	}
	if !c.textAsNumber(n.Span, got, elem) {
		hint := mend(got, elem)
		c.errorf(n.Span, "expected %s, but this is %s", ir.ListOf(elem), n.Type).
			Hintf("For each item, %s%s", strings.ToLower(hint[:1]), hint[1:])
	}
	return c.bad(n.Span)
}

func (c *checker) orderedList(x syntax.Expr) *ir.Node {
	if list, ok := syntax.Unparen(x).(*syntax.List); ok && len(list.Items) > 0 {
		return c.orderedItems(list.Span, list.Items)
	}
	n, elem := c.list(x)
	if !c.hasOrder(n.Span, elem) {
		return c.bad(n.Span)
	}
	return n
}

func (c *checker) orderedItems(at diag.Span, written []syntax.Expr) *ir.Node {
	items := c.ordered(c.exprs(written)...)
	return c.makeList(at, c.joinAll("the items of a list", items), items)
}
