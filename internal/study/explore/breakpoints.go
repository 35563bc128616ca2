package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// mostAnalysisWork bounds the nodes and forms that one analysis goes through.
const mostAnalysisWork = 200_000

// analysis is an abstract interpretation of rules, as functions of one
// variable. It finds their breakpoints, and proves if it can that the odds are
// constant between them, whatever the other variables are. An operator that it
// does not know ends the proof if the variable reaches it.
type analysis struct {
	Reading
	pieces
	written []ir.Value // the texts that the rules hold
	sets    ir.Indexes // the cells that they may change
	known   map[any]forms
	stored  map[*ir.Var]forms
	calling map[*ir.Rule]bool
}

// frame holds the forms of a rule's locals, by slot.
type frame map[int]forms

func analyse(r Reading, explored interval) *analysis {
	d := &r.Var.Domain
	a := &analysis{Reading: r, known: map[any]forms{}, stored: map[*ir.Var]forms{}, calling: map[*ir.Rule]bool{}}
	a.explored, a.limits = explored, limits{interval{d.Lo, d.Hi}, d.Limited, d.Limited}
	if r.From.Kind() == ir.Number {
		a.limits.lo, a.limits.hasLo = d.Clamp(r.From.Num()), true
	}
	for _, rule := range r.Rules {
		a.sets = ir.Union(a.sets, rule.Body.Sets)
	}
	a.unproved = r.Var.Type.Kind != ir.Number || a.isSet(r.Var)
	for _, rule := range r.Rules {
		locals := frame{}
		for i, param := range rule.Params {
			locals[i] = a.variable(param)
		}
		a.use(a.of(rule.Body, locals))
	}
	return a
}

func (a *analysis) isSet(v *ir.Var) bool { return v.IsState && a.sets.Has(v.Cell()) }

func (a *analysis) once(key any, find func() forms) forms {
	f, known := a.known[key]
	if !known {
		f = find()
		a.known[key] = f
	}
	return f
}

// values returns the forms of some constants, and notes their texts.
func (a *analysis) values(values ...ir.Value) forms {
	for _, v := range values {
		if v.Kind() == ir.Text {
			a.written = append(a.written, v)
		} else if v.Kind() == ir.List && a.Var.Type.Kind != ir.Number {
			a.values(v.Items()...)
		}
	}
	return a.union(formsOf(values...))
}

// variable returns the forms of a stat's total, a state or a parameter.
func (a *analysis) variable(v *ir.Var) forms {
	return a.once(v, func() forms {
		given := slices.IndexFunc(a.Given, func(s ir.Setting) bool { return s.Var == v })
		all, listed := allValues(v)
		switch {
		case v == a.Var && v.Type.Kind == ir.Number:
			return a.withSources(v, just(affine{slope: num.One}))
		case v != a.Var && given >= 0 && !a.isSet(v):
			return a.withSources(v, a.values(a.Given[given].Values...))
		case listed && staysOnSteps(a.Program, v):
			return a.values(all...)
		case v.Type.Kind == ir.Text:
			return forms{}
		}
		return a.withSources(v, a.values(append(Evenly(Of(a.Program, v).Values, 2), v.Default)...).opened())
	})
}

// withSources guesses at a stat's total from its base, if a given source changes it.
func (a *analysis) withSources(v *ir.Var, base forms) forms {
	changes := changesTo(v, a.held()...)
	for _, multiply := range []bool{false, true} {
		apply := a.add
		if multiply {
			apply = a.multiply
		}
		for _, change := range changes {
			if change.Multiply == multiply {
				base = a.union(base, a.pairwise(base, constants(change.Amount...), apply)).opened()
			}
		}
	}
	return base
}

func (a *analysis) of(n *ir.Node, locals frame) forms {
	a.work++
	if a.work > mostAnalysisWork {
		a.unproved = true
		return anyNumber
	}
	operand := func(i int) forms { return a.of(n.Args[i], locals) }
	switch n.Op {
	case ir.Const:
		if n.Type.Kind == ir.List && n.Type.Elem.Kind == ir.Row { // which have no forms, and may be many
			return forms{}
		}
		return a.once(n, func() forms { return a.values(n.Value) })
	case ir.Local:
		if f, bound := locals[n.Slot]; bound {
			return f
		}
		return anyNumber
	case ir.Stat, ir.State:
		return a.union(a.variable(n.Var), a.stored[n.Var])
	case ir.StateAt, ir.RankOf:
		a.use(operand(0))
		a.unproved = a.unproved || reads(n, a.Var)
		return anyNumber
	case ir.Draw:
		return a.once(n.Bag, func() forms { return a.values(n.Bag.Items...) })
	case ir.Cell:
		operand(0)
		return a.column(n.Args[0].Type.Table, n.Slot)
	case ir.Let:
		locals[n.Slot] = operand(0)
		return forms{}
	case ir.Set:
		a.stored[n.Var] = a.union(a.stored[n.Var], operand(0))
		a.use(a.stored[n.Var])
		return forms{}
	case ir.If:
		condition, taken := operand(0), forms{}
		if !condition.is(false) {
			taken = operand(1)
		}
		if !condition.is(true) {
			taken = a.union(taken, operand(2))
		}
		return taken
	case ir.Map, ir.Pick, ir.Take:
		return a.overItems(n, locals)
	case ir.Min, ir.Max:
		return a.extremeOf(n, locals)
	case ir.Sum:
		if list := n.Args[0]; list.Op == ir.MakeList {
			sum := constants(num.Zero)
			for _, item := range list.Args {
				sum = a.pairwise(sum, a.of(item, locals), a.add)
			}
			return sum
		}
	}
	args := make([]forms, len(n.Args))
	for i := range args {
		args[i] = operand(i)
		if i == 0 && n.Op.Binds() != ir.BindsNothing {
			locals[n.Slot] = args[0]
		}
	}
	return a.apply(n, args)
}

func (a *analysis) column(t *ir.Table, i int) forms {
	c := t.Columns[i]
	if c.Type.Kind == ir.Text && a.Var.Type.Kind == ir.Number {
		return forms{}
	}
	return a.once(c, func() forms { return a.values(t.ValuesIn(c)...) })
}

func (a *analysis) overItems(n *ir.Node, locals frame) forms {
	items := a.of(n.Args[0], locals)
	locals[n.Slot] = items
	each, last := a.of(n.Args[1], locals), forms{}
	if len(n.Args) > 2 {
		last = a.of(n.Args[2], locals) // a filter, an otherwise or a count
	}
	switch n.Op {
	case ir.Map:
		return each
	case ir.Pick:
		items = a.union(items, last)
	default:
		a.use(last)
	}
	a.use(each) // the weight
	return items
}

func (a *analysis) extremeOf(n *ir.Node, locals frame) forms {
	list, sign := n.Args[0], 1
	if n.Op == ir.Min {
		sign = -1
	}
	if list.Op != ir.MakeList || len(list.Args) == 0 {
		items := a.of(list, locals)
		if items.varies() {
			a.extreme(items, items, sign)
		}
		return items
	}
	best := a.of(list.Args[0], locals)
	for _, item := range list.Args[1:] {
		best = a.extreme(best, a.of(item, locals), sign)
	}
	return best
}

// apply returns the forms of an operator, given those of all its operands.
func (a *analysis) apply(n *ir.Node, args []forms) forms {
	negated := func(f forms) forms { return a.pairwise(constants(num.Zero), f, a.subtract) }
	switch n.Op {
	case ir.Call:
		return a.call(n, args)
	case ir.Block:
		return args[len(args)-1]
	case ir.MakeList, ir.MakeRecord, ir.JoinList, ir.Field:
		return a.union(args...)
	case ir.Index:
		a.compare(ir.Eq, args[1], constants(num.One, num.Int(int64(len(n.Args[0].Args)))))
		a.use(args[1])
		return args[0]
	case ir.Repeat:
		a.use(args[0])
		return args[1]
	case ir.PickArms:
		a.use(a.union(args[:n.Slot]...))
		return a.union(args[n.Slot:]...)
	case ir.Chance:
		a.chance(args[0])
		return eitherBool
	case ir.Neg:
		return negated(args[0])
	case ir.Abs:
		return a.extreme(args[0], negated(args[0]), 1)
	case ir.Clamp:
		a.compare(ir.Lt, args[1], args[2]) // where it begins to fail
		return a.extreme(a.extreme(args[0], args[1], 1), args[2], -1)
	case ir.Add:
		return a.pairwise(args[0], args[1], a.add)
	case ir.Sub:
		return a.pairwise(args[0], args[1], a.subtract)
	case ir.Mul:
		return a.pairwise(args[0], args[1], a.multiply)
	case ir.Div:
		return a.pairwise(args[0], args[1], a.divide)
	case ir.Mod:
		return a.pairwise(args[0], args[1], a.modulo)
	case ir.FloorDiv:
		return a.floor(a.pairwise(args[0], args[1], a.divide), num.Zero)
	case ir.Floor:
		return a.floor(args[0], num.Zero)
	case ir.Ceil:
		return negated(a.floor(negated(args[0]), num.Zero))
	case ir.Trunc, ir.Round:
		if len(args) == 1 {
			shift := map[ir.Op]num.Num{ir.Round: num.Ratio(1, 2)}[n.Op]
			return a.union(a.floor(args[0], shift), negated(a.floor(negated(args[0]), shift)))
		}
	case ir.Not:
		return a.pairwise(alwaysTrue, args[0], a.subtract)
	case ir.And:
		return a.extreme(args[0], args[1], -1)
	case ir.Or:
		return a.extreme(args[0], args[1], 1)
	case ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.In:
		result := a.compare(n.Op, args[0], args[1])
		if n.Op == ir.In || n.Args[0].Type.Kind != ir.Number {
			return eitherBool
		}
		return result
	}
	return a.opaque(n, a.union(args...))
}

// opaque returns the forms of an operator that the variable cannot be followed through.
func (a *analysis) opaque(n *ir.Node, operands forms) forms {
	a.use(operands)
	switch {
	case n.Op == ir.Convert && n.Type.Kind == ir.Row:
		a.compare(ir.Eq, operands, a.column(n.Type.Table, 0))
		return forms{}
	case n.Type.Kind == ir.Bool:
		return eitherBool
	case n.Type.Kind == ir.Text || n.Type.Kind == ir.Row:
		return forms{}
	case n.Op == ir.Convert && n.Args[0].Type.Kind == ir.Row:
		return a.column(n.Args[0].Type.Table, 0)
	case operands.varies() || len(operands.all) == 0:
		a.curved = a.curved || n.Op == ir.Pow || n.Op == ir.Sqrt
		return operands.opened()
	}
	x := interval{operands.all[0].offset, operands.all[len(operands.all)-1].offset}
	switch {
	case operands.open:
	case n.Op == ir.Between:
		return wholes(x)
	case n.Op == ir.Dice && n.Args[0].Op == ir.Const && n.Args[1].Op == ir.Const:
		count := n.Args[0].Value.Num()
		return wholes(interval{count, count.Mul(n.Args[1].Value.Num())})
	}
	return operands.opened()
}

func (a *analysis) call(n *ir.Node, args []forms) forms {
	rule, locals := n.Rule, frame{}
	for i, arg := range args {
		if rule.Params[i].Domain.Restricts() {
			a.use(arg) // the call may fail
		}
		locals[i] = arg
	}
	if !rule.Recursive {
		if len(args) == 0 {
			return a.once(rule, func() forms { return a.of(rule.Body, locals) })
		}
		return a.of(rule.Body, locals)
	}
	// One pass through a recursive rule finds some breakpoints, and proves nothing of what varies.
	a.use(a.union(args...))
	a.unproved = a.unproved || reads(rule.Body, a.Var)
	if a.calling[rule] {
		return anyNumber
	}
	a.calling[rule] = true
	defer delete(a.calling, rule)
	return a.of(rule.Body, locals).opened()
}
