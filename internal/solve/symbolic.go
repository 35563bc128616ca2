package solve

import (
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/residual"
)

// errDeclined stops a symbolic execution that meets what it cannot express.
var errDeclined = errors.New("this is not a function of the counts of faces")

// executor is symbolic execution. It evaluates a block once, with a variable
// for how many of each pool's rolls show each face.
type executor struct {
	*residual.Builder
	solver *Solver
	mem    memory
	final  bool       // the memory left will not be looked at
	drawn  ir.Indexes // the cells that the whole block changes
	scope

	guards    []term // all are above 0 wherever the node under way is evaluated
	fails     term   // whether the roll does
	shared    bool   // the node under way stands for several evaluations, so it may not roll
	functions map[*ir.Node]int

	card      *card // that is being dealt to a hand
	sources   []*source
	variables []variable
	ascending int // votes for dealing the lowest faces first
}

type term = residual.Term

// scope is a frame, in which a slot has a symbol or else a value.
type scope struct {
	values  []ir.Value
	symbols []*symbol
}

// symbol is a value that may depend on the counts. It is the first of these that it has.
type symbol struct {
	value  ir.Value
	list   *symbolicList
	fields []symbol
	term   term
}

func (x symbol) isKnown() bool { return x.value.Kind() != ir.Never }

// Spend and GiveUp make the executor a residual.Meter.
func (e *executor) Spend(units int64) { e.solver.budget.Spend(units) }
func (e *executor) GiveUp()           { abort(errDeclined) }

func (e *executor) need(possible bool) {
	if !possible {
		e.GiveUp()
	}
}

func (e *executor) bind(slot int, x symbol) {
	e.values[slot], e.symbols[slot] = x.value, nil
	if !x.isKnown() {
		e.symbols[slot] = new(x)
	}
}

// isConcrete reports whether a node reads no symbol.
func (e *executor) isConcrete(n *ir.Node) bool {
	return !slices.ContainsFunc(n.Locals, func(slot int32) bool { return e.symbols[slot] != nil })
}

// of returns a term of some type as a symbol.
func (e *executor) of(t term, typ *ir.Type) symbol {
	v, known := e.Value(t, typ.Kind == ir.Bool)
	e.need(!known || v.Kind() != ir.Never)
	return symbol{value: v, term: t}
}

// termOf returns a symbol of some type as one term.
func (e *executor) termOf(x symbol, t *ir.Type) term {
	switch {
	case x.isKnown():
		return e.Constant(x.value)
	case x.list != nil:
		return e.listTerm(x.list, t)
	case x.fields == nil:
		return x.term
	}
	fields, bools := make([]term, len(x.fields)), make([]bool, len(x.fields))
	for i, field := range x.fields {
		fields[i], bools[i] = e.termOf(field, t.Fields[i]), t.Fields[i].Kind == ir.Bool
	}
	return e.Apply(e.Define(residual.Function{Bools: bools, Call: func(fields []ir.Value) ir.Value {
		e.Spend(itemCost * int64(len(fields)))
		return ir.OfRecord(t.Shape, fields)
	}}), fields...)
}

func (e *executor) scalar(n *ir.Node) term { return e.termOf(e.eval(n), n.Type) }

// failIf notes that the roll fails if it comes here and a condition holds.
func (e *executor) failIf(condition term) {
	for i := 0; i < len(e.guards) && condition != residual.False; i++ {
		condition = e.Min(condition, e.Positive(e.guards[i]))
	}
	e.fails = e.Max(e.fails, condition)
}

// under evaluates a node that a roll only comes to if a guard is above 0.
func (e *executor) under(guard term, n *ir.Node) symbol {
	e.guards = append(e.guards, guard)
	x := e.eval(n)
	e.guards = e.guards[:len(e.guards)-1]
	return x
}

func (e *executor) eval(n *ir.Node) symbol {
	hoststack.Spare()
	switch {
	case n.Op == ir.Const:
		return symbol{value: n.Value}
	case n.Op == ir.Local && e.symbols[n.Slot] != nil:
		return *e.symbols[n.Slot]
	case n.Op == ir.Local:
		return symbol{value: e.values[n.Slot]}
	case !e.isConcrete(n):
	case n.Fixed():
		e.need(!n.Reads.Meets(e.drawn)) // as a question about the bag would
		return symbol{value: must(e.solver.tryEvaluate(n, e.values, e.mem))}
	case len(n.Sets) > 0:
	case n.Type.Kind != ir.List:
		return e.nth(e.rollOne(n), e.Whole(1), n.Type)
	case isPool(n):
		return symbol{list: e.rollPool(n)}
	}
	return e.form(n)
}

// root is eval for the node of a ByFaces, which is itself no source.
func (e *executor) root(n *ir.Node) symbol {
	if n.Op == ir.Field {
		return e.operate(n, []symbol{e.root(n.Args[0])})
	}
	return e.form(n)
}

func (e *executor) form(n *ir.Node) symbol {
	e.Spend(nodeCost)
	switch n.Op {
	case ir.Block:
		for _, statement := range n.Statements() {
			e.need(statement.Op == ir.Let)
			if x := e.eval(statement.Args[0]); statement.Slot != unread {
				e.bind(statement.Slot, x)
			}
		}
		return e.eval(n.Results()[0])
	case ir.If:
		return e.branch(n)
	case ir.And, ir.Or:
		return e.logic(n)
	case ir.Call:
		return e.call(n)
	case ir.Map:
		return symbol{list: e.comprehend(n)}
	case ir.Repeat:
		if len(n.Sets) > 0 {
			return symbol{list: e.dealHand(n)}
		}
		return symbol{list: e.repeat(n)}
	case ir.Draw:
		return e.draw(n)
	}
	e.need(n.Op.Pure())
	args := make([]symbol, len(n.Args))
	for i, arg := range n.Args {
		args[i] = e.eval(arg)
	}
	return e.operate(n, args)
}

func (e *executor) branch(n *ir.Node) symbol {
	switch condition := e.scalar(n.Args[0]); condition {
	case residual.True:
		return e.eval(n.Args[1])
	case residual.False:
		return e.eval(n.Args[2])
	default:
		return e.choose(condition, e.under(condition, n.Args[1]), e.under(e.Not(condition), n.Args[2]), n.Type)
	}
}

// choose returns one of two symbols by a bool.
func (e *executor) choose(condition term, x, y symbol, t *ir.Type) symbol {
	if x.list != nil || y.list != nil {
		return symbol{list: e.chooseList(condition, e.listOf(x), e.listOf(y), t.Elem)}
	}
	return e.of(e.If(condition, e.termOf(x, t), e.termOf(y, t)), t)
}

func (e *executor) logic(n *ir.Node) symbol {
	left := e.scalar(n.Args[0])
	goesOn, join := left, e.Min
	if n.Op == ir.Or {
		goesOn, join = e.Not(left), e.Max
	}
	if goesOn == residual.False {
		return e.of(left, n.Type)
	}
	return e.of(join(left, e.termOf(e.under(goesOn, n.Args[1]), n.Type)), n.Type)
}

func (e *executor) call(n *ir.Node) symbol {
	e.need(!n.Rule.Recursive && e.solver.depth < ir.MaxCallDepth)
	args := make([]symbol, len(n.Args))
	for i, arg := range n.Args {
		args[i] = e.eval(arg)
		e.need(e.allows(&n.Rule.Params[i].Domain, args[i]))
	}
	outer := e.scope
	e.Spend(itemCost + 8*int64(n.Rule.Slots))
	e.scope = scope{make([]ir.Value, n.Rule.Slots), make([]*symbol, n.Rule.Slots)}
	for i, arg := range args {
		e.bind(i, arg)
	}
	e.solver.depth++
	x := e.eval(n.Rule.Body)
	e.solver.depth--
	e.scope = outer
	return x
}

// allows reports whether a domain is sure to allow an argument.
func (e *executor) allows(d *ir.Domain, x symbol) bool {
	switch {
	case !d.Restricts():
		return true
	case x.isKnown():
		return d.Allows(x.value)
	}
	return x.list != nil && d.Each != nil && !slices.ContainsFunc(x.list.entries, func(en entry) bool { return !e.allows(d.Each, en.item) })
}

// operate applies a pure operator.
func (e *executor) operate(n *ir.Node, args []symbol) symbol {
	if !slices.ContainsFunc(args, func(x symbol) bool { return !x.isKnown() }) {
		values := make([]ir.Value, len(args))
		for i, arg := range args {
			values[i] = arg.value
		}
		return symbol{value: e.solver.apply(n, values...)}
	}
	switch {
	case n.Op == ir.Field && args[0].fields != nil:
		return args[0].fields[n.Slot]
	case n.Op == ir.MakeRecord:
		fields := make([]symbol, len(args))
		for i, slot := range n.Type.Shape.Written {
			fields[slot] = args[i]
		}
		return symbol{fields: fields}
	}
	if x, ok := e.operateOnList(n, args); ok {
		return x
	}
	terms := make([]term, len(args))
	for i, arg := range args {
		terms[i] = e.termOf(arg, n.Args[i].Type)
	}
	return e.of(e.operateOnTerms(n, terms...), n.Type)
}

func (e *executor) operateOnTerms(n *ir.Node, args ...term) term {
	if e.IsWhole(args...) {
		if t, ok := e.arithmetic(n.Op, args[0], args[len(args)-1]); ok {
			return t
		}
	}
	number, known := e.functions[n]
	if !known {
		number = e.define(n)
		e.functions[n] = number
	}
	if n.Op.CanFail() {
		e.failIf(e.Apply(number+1, args...))
	}
	return e.Apply(number, args...)
}

// arithmetic applies an operator to whole terms, if it is one that keeps a range.
func (e *executor) arithmetic(op ir.Op, x, y term) (t term, ok bool) {
	divisor, fixed := y.Int()
	switch op {
	case ir.Add:
		return e.Sum(x, y), true
	case ir.Sub:
		return e.Minus(x, y), true
	case ir.Mul:
		return e.Times(x, y), true
	case ir.Neg:
		return e.Minus(e.Whole(0), x), true
	case ir.Abs:
		return e.Max(x, e.Minus(e.Whole(0), x), e.Whole(0)), true
	case ir.Not:
		return e.Not(x), true
	case ir.FloorDiv, ir.Mod:
		if !fixed || divisor <= 0 {
			return t, false
		}
		if t = e.Quotient(x, divisor); op == ir.Mod {
			t = e.Minus(x, e.Times(t, y))
		}
		return t, true
	case ir.Eq:
		return e.Equal(x, y), true
	case ir.Ne:
		return e.Not(e.Equal(x, y)), true
	case ir.Gt:
		return e.Positive(e.Minus(x, y)), true
	case ir.Ge:
		return e.Positive(e.Plus(e.Minus(x, y), 1)), true
	case ir.Lt:
		return e.arithmetic(ir.Gt, y, x)
	case ir.Le:
		return e.arithmetic(ir.Ge, y, x)
	}
	return t, false
}

// define returns the number of the function for an operator. The next is whether it fails.
func (e *executor) define(n *ir.Node) int {
	bools := make([]bool, len(n.Args))
	for i, arg := range n.Args {
		bools[i] = arg.Type.Kind == ir.Bool
	}
	apply := func(args []ir.Value) ir.Value {
		meter := eval.Meter{Left: eval.MaxWork}
		v, err := eval.Apply(n, args, &meter)
		e.Spend(evalCost*(4+eval.MaxWork-meter.Left) + itemCost*int64(len(v.Items())))
		if err != nil {
			e.need(n.Op.CanFail())
			return ir.Value{}
		}
		return v
	}
	number := e.Define(residual.Function{Call: apply, Bools: bools, GivesBool: n.Type.Kind == ir.Bool})
	e.Define(residual.Function{Bools: bools, GivesBool: true, Call: func(args []ir.Value) ir.Value { return ir.OfBool(apply(args).Kind() == ir.Never) }})
	return number
}
