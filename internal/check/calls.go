package check

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// function is a built-in function. These names are closed to rules for good;
// one that is added later must give way to a pack's rule instead.
type function struct {
	op          ir.Op
	least, most int // arguments
	usage       string
}

var functions = map[string]function{
	"floor":    {ir.Floor, 1, 1, "floor(x)"},
	"ceil":     {ir.Ceil, 1, 1, "ceil(x)"},
	"trunc":    {ir.Trunc, 1, 1, "trunc(x)"},
	"abs":      {ir.Abs, 1, 1, "abs(x)"},
	"round":    {ir.Round, 1, 2, "round(x) or round(x, digits)"},
	"clamp":    {ir.Clamp, 3, 3, "clamp(x, lo, hi)"},
	"sqrt":     {ir.Sqrt, 1, 1, "sqrt(x)"},
	"ln":       {ir.Ln, 1, 1, "ln(x)"},
	"exp":      {ir.Exp, 1, 1, "exp(x)"},
	"min":      {ir.Min, 1, math.MaxInt, "min(a, b) or min(list)"},
	"max":      {ir.Max, 1, math.MaxInt, "max(a, b) or max(list)"},
	"sum":      {ir.Sum, 1, 1, "sum(list)"},
	"len":      {ir.Len, 1, 1, "len(list)"},
	"count":    {ir.Count, 1, 1, "count(list of bools)"},
	"any":      {ir.Any, 1, 1, "any(list of bools)"},
	"all":      {ir.All, 1, 1, "all(list of bools)"},
	"highest":  {ir.Highest, 2, 2, "highest(k, list)"},
	"lowest":   {ir.Lowest, 2, 2, "lowest(k, list)"},
	"sort":     {ir.Sort, 1, 1, "sort(list)"},
	"unique":   {ir.Unique, 1, 1, "unique(list)"},
	"dice":     {ir.Dice, 2, 2, "dice(n, sides)"},
	"between":  {ir.Between, 2, 2, "between(lo, hi)"},
	"chance":   {ir.Chance, 1, 1, "chance(p)"},
	"odds":     {ir.Odds, 1, 1, "odds(condition)"},
	"mean":     {ir.Mean, 1, 1, "mean(x)"},
	"tries":    {ir.Tries, 1, 2, "tries(condition) or tries(condition, times)"},
	"long_run": {ir.LongRun, 1, 1, "long_run(x)"},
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
	if f, builtIn := functions[name]; builtIn {
		if !c.countArguments(x) {
			return c.bad(x.Span)
		}
		return c.builtIn(x, f.op)
	}
	args := c.exprs(x.Args)
	if !c.usable(x.Name) {
		return c.bad(x.Span)
	}
	switch decl := c.prog.ByName[name].(type) {
	case *ir.Rule:
		return c.callRule(decl, x.Span, args)
	case nil:
		if c.listening() && !c.missingInclude() {
			names := c.prog.Names("rule")
			if otherNames[name] == "" {
				names = slices.Concat(names, slices.Sorted(maps.Keys(functions)))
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

func (c *checker) countArguments(x *syntax.Call) bool {
	f := functions[x.Name.Name]
	if given := len(x.Args); given < f.least || given > f.most {
		c.errorf(x.Span, "wrong number of arguments for %s: %d", x.Name.Name, given).Hintf("Write %s.", f.usage)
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
		n.Rule, n.Args = rule, args
	}
	return n
}

func (c *checker) builtIn(x *syntax.Call, op ir.Op) *ir.Node {
	switch op {
	case ir.Odds, ir.Mean, ir.Tries, ir.LongRun:
		return c.ask(x, op)
	case ir.Min, ir.Max:
		list := c.candidates(x)
		return c.node(op, elemOf(list.Type), x.Span, list)
	case ir.Sum:
		return c.node(op, ir.NumberType, x.Span, c.listOf(x.Args[0], ir.NumberType))
	case ir.Len:
		return c.node(op, ir.NumberType, x.Span, c.typed(x.Args[0], anyList))
	case ir.Count:
		return c.node(op, ir.NumberType, x.Span, c.listOf(x.Args[0], ir.BoolType))
	case ir.Any, ir.All:
		return c.node(op, ir.BoolType, x.Span, c.listOf(x.Args[0], ir.BoolType))
	case ir.Highest, ir.Lowest:
		count, list := c.typed(x.Args[0], ir.NumberType), c.orderedList(x.Args[1])
		return c.node(op, list.Type, x.Span, count, list)
	case ir.Sort:
		list := c.orderedList(x.Args[0])
		return c.node(op, list.Type, x.Span, list)
	case ir.Unique:
		list := c.typed(x.Args[0], anyList)
		return c.node(op, list.Type, x.Span, list)
	}
	args := make([]*ir.Node, len(x.Args))
	for i, arg := range x.Args {
		args[i] = c.typed(arg, ir.NumberType)
	}
	if op == ir.Chance {
		return c.node(op, ir.BoolType, x.Span, args...)
	}
	return c.node(op, ir.NumberType, x.Span, args...)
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

// candidates returns the list that min or max chooses from.
func (c *checker) candidates(x *syntax.Call) *ir.Node {
	if len(x.Args) == 1 {
		return c.orderedList(x.Args[0])
	}
	return c.orderedItems(x.Span, x.Args)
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
