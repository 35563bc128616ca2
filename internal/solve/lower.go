package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// lowerer makes the graph of a total, whose instructions emit its addends.
//
// It works in continuation-passing style: each method takes the instruction
// that comes after a node, and returns the one that starts it. Rules are
// inlined, so there is one frame. What it cannot take apart is one addend, and
// is solved in the usual way.
type lowerer struct {
	*rewriter
	at  *ir.Node // whose span new nodes have
	all []*instruction
}

func (p *planner) lower(key graphKey, slots int) *graph {
	l := lowerer{rewriter: p.newRewriter(slots), at: key.root}
	var entry *instruction
	if key.repeated {
		entry = l.instruct(emits, key.root, nil)
		entry.next[0], entry.pass = entry, one
	} else {
		entry = l.sum(key.root, one, nil)
	}
	if !slices.ContainsFunc(l.all, func(in *instruction) bool { return in.pass != nil }) {
		return nil
	}
	nodes := make([]*ir.Node, len(l.all))
	for i, in := range l.all {
		nodes[i] = in.node
	}
	g := &graph{entry, l.slots, key.repeated, l.op(ir.MakeList, ir.NeverType, nodes...)}
	p.findLive(l.all, flow.CellsBehind(g.all, nil))
	return g
}

func constant(v ir.Value, t *ir.Type) *ir.Node { return &ir.Node{Op: ir.Const, Type: t, Value: v} }
func integer(n int) *ir.Node                   { return constant(ir.OfInt(int64(n)), ir.NumberType) }
func boolean(b bool) *ir.Node                  { return constant(ir.OfBool(b), ir.BoolType) }

var zero, one = integer(0), integer(1)

func (l *lowerer) op(op ir.Op, t *ir.Type, args ...*ir.Node) *ir.Node {
	return l.with(&ir.Node{Op: op, Type: t, Span: l.at.Span}, args...)
}

func (l *lowerer) arithmetic(op ir.Op, args ...*ir.Node) *ir.Node {
	if op == ir.Mul && args[0] == one {
		return args[1]
	}
	return l.op(op, ir.NumberType, args...)
}

func (l *lowerer) let(slot int, value, body *ir.Node) *ir.Node {
	return l.before(body, l.with(&ir.Node{Op: ir.Let, Span: value.Span, Slot: slot}, value))
}

func (l *lowerer) newLocal(t *ir.Type) *ir.Node {
	l.slots++
	return local(l.slots-1, t)
}

func (l *lowerer) instruct(u use, n *ir.Node, next ...*instruction) *instruction {
	l.fuel--
	in := &instruction{node: n, use: u, next: next, number: len(l.all)}
	l.all = append(l.all, in)
	return in
}

func (l *lowerer) bind(slot int, value *ir.Node, next *instruction) *instruction {
	in := l.instruct(binds, value, next)
	in.slot = slot
	return in
}

// sum lowers a number that is multiplied by a scale, which is one or a local.
func (l *lowerer) sum(n, scale *ir.Node, next *instruction) *instruction {
	hoststack.Spare()
	if l.fuel > 0 && l.loops(n) {
		if entry := l.addends(n, scale, next); entry != nil {
			return entry
		}
	}
	return l.instruct(emits, l.arithmetic(ir.Mul, scale, n), next)
}

// addends is sum for a form that it can take apart, and otherwise nil.
func (l *lowerer) addends(n, scale *ir.Node, next *instruction) *instruction {
	switch n.Op {
	case ir.Add:
		return l.sum(n.Args[0], scale, l.sum(n.Args[1], scale, next))
	case ir.Sub:
		return l.sum(n.Args[0], scale, l.scaled(n.Args[1], l.arithmetic(ir.Neg, scale), next))
	case ir.Neg:
		return l.scaled(n.Args[0], l.arithmetic(ir.Neg, scale), next)
	case ir.Mul, ir.Div:
		left, right := n.Args[0], n.Args[1]
		if n.Op == ir.Mul && !l.loops(left) {
			return l.scaled(right, l.arithmetic(ir.Mul, scale, left), next)
		}
		if len(right.Sets) == 0 && !right.Reads.Meets(left.Sets) && (!l.loops(right) || right.Fixed()) {
			return l.scaled(left, l.with(&ir.Node{Op: n.Op, Type: n.Type, Span: n.Span}, scale, right), next)
		}
	case ir.Sum, ir.Count, ir.Len:
		return l.items(n.Args[0], func(item *ir.Node) *ir.Node { return l.worth(n.Op, item) }, scale, next)
	case ir.Tries:
		test := func(times num.Num) error { _, err := successes(n, times); return err }
		return l.times(n.Args[1], test, next, func(_ *ir.Node, again *instruction) *instruction {
			return l.count(n.Args[0], scale, again)
		})
	case ir.Call:
		if !n.Rule.Recursive {
			l.fuel -= sizeOf(n.Rule, l.fuel)
			return l.sum(l.expand(n), scale, next)
		}
	case ir.Block:
		return l.statements(n, scale, next)
	case ir.If:
		return l.instruct(branches, n.Args[0], l.sum(n.Args[2], scale, next), l.sum(n.Args[1], scale, next))
	case ir.PickArms:
		args, arms := slices.Clone(n.Weights()), []*instruction{}
		for i, result := range n.Results() {
			args, arms = append(args, integer(i)), append(arms, l.sum(result, scale, next))
		}
		return l.instruct(branches, l.with(n, args...), arms...)
	}
	return nil
}

func (l *lowerer) scaled(n, scale *ir.Node, next *instruction) *instruction {
	held := l.newLocal(ir.NumberType)
	return l.bind(held.Slot, scale, l.sum(n, held, next))
}

// worth returns what an item adds to a Sum, Count or Len.
func (l *lowerer) worth(op ir.Op, item *ir.Node) *ir.Node {
	switch {
	case op == ir.Sum:
		return item
	case op == ir.Count:
		return l.op(ir.If, ir.NumberType, item, one, zero)
	case item.Op == ir.Local:
		return one
	}
	return l.before(one, l.forErrors(item))
}

// valuer returns the number that an item adds. That evaluates the item once, or not at all if it is a local.
type valuer func(item *ir.Node) *ir.Node

// sumOver returns the sum of what each item of a list adds, as one expression.
func (l *lowerer) sumOver(list *ir.Node, worth valuer) *ir.Node {
	if list.Type.Kind != ir.List {
		return list // it gives no value
	}
	item := l.newLocal(list.Type.Elem)
	loop := &ir.Node{Op: ir.Map, Type: ir.ListOf(ir.NumberType), Span: list.Span, Slot: item.Slot}
	return l.arithmetic(ir.Sum, l.with(loop, list, worth(item)))
}

// items is sum for all that the items of a list add.
func (l *lowerer) items(list *ir.Node, worth valuer, scale *ir.Node, next *instruction) *instruction {
	hoststack.Spare()
	switch {
	case l.fuel <= 0 || !l.loops(list):
	case list.Op == ir.Until || list.Op == ir.While:
		return l.loop(list, worth, scale, next)
	case list.Op == ir.Repeat:
		test := func(count num.Num) error { _, err := eval.RepeatCount(list, count); return err }
		return l.times(list.Args[0], test, next, func(_ *ir.Node, again *instruction) *instruction {
			return l.sum(worth(list.Item()), scale, again)
		})
	case list.Op == ir.Map:
		return l.comprehension(list, worth, scale, next)
	case list.Op == ir.MakeList:
		for _, item := range slices.Backward(list.Args) {
			next = l.sum(worth(item), scale, next)
		}
		return next
	case list.Op == ir.JoinList:
		return l.items(list.Args[0], worth, scale, l.items(list.Args[1], worth, scale, next))
	case list.Op == ir.Sort:
		return l.items(list.Args[0], worth, scale, next)
	case list.Op == ir.Flatten:
		return l.items(list.Args[0], func(inner *ir.Node) *ir.Node { return l.sumOver(inner, worth) }, scale, next)
	case list.Op == ir.Convert:
		return l.items(list.Args[0], func(item *ir.Node) *ir.Node {
			return worth(l.with(&ir.Node{Op: ir.Convert, Type: list.Type.Elem, Span: list.Span}, item))
		}, scale, next)
	case list.Op == ir.Call && !list.Rule.Recursive:
		l.fuel -= sizeOf(list.Rule, l.fuel)
		return l.items(l.expand(list), worth, scale, next)
	case list.Results() != nil:
		args := slices.Clone(list.Args)
		for i := len(args) - len(list.Results()); i < len(args); i++ {
			args[i] = l.sumOver(args[i], worth)
		}
		n := l.with(list, args...)
		n.Type = ir.NumberType
		return l.sum(n, scale, next)
	}
	return l.instruct(emits, l.arithmetic(ir.Mul, scale, l.sumOver(list, worth)), next)
}

// times runs a body so many times. It has a local with the number of turns left after its own.
func (l *lowerer) times(count *ir.Node, test func(num.Num) error, next *instruction, body func(left *ir.Node, again *instruction) *instruction) *instruction {
	left := l.newLocal(ir.NumberType)
	head := l.instruct(branches, l.op(ir.Gt, ir.BoolType, left, zero), next, nil)
	head.next[1] = l.bind(left.Slot, l.arithmetic(ir.Sub, left, one), body(left, head))
	entry := l.bind(left.Slot, count, head)
	entry.test = test
	return entry
}

// comprehension is items for a Map. Over a loop, it is fused with that.
func (l *lowerer) comprehension(n *ir.Node, worth valuer, scale *ir.Node, next *instruction) *instruction {
	if l.loops(n.List()) && fusable(n) {
		return l.items(n.List(), l.throughMap(n, worth), scale, next)
	}
	list, body := l.newLocal(n.List().Type), l.turnOf(n, worth)
	length := l.arithmetic(ir.Len, list)
	return l.bind(list.Slot, n.List(), l.times(length, nil, next, func(left *ir.Node, again *instruction) *instruction {
		return l.bind(n.Slot, l.op(ir.Index, list.Type.Elem, list, l.arithmetic(ir.Sub, length, left)), l.sum(body, scale, again))
	}))
}

// turnOf returns what one turn of a Map adds.
func (l *lowerer) turnOf(n *ir.Node, worth valuer) *ir.Node {
	if n.Filter() == nil {
		return worth(n.Item())
	}
	return l.op(ir.If, ir.NumberType, n.Filter(), worth(n.Item()), zero)
}

// throughMap returns what an item of a Map's list adds, given what one of its results does.
func (l *lowerer) throughMap(n *ir.Node, worth valuer) valuer {
	body := l.turnOf(n, worth)
	return func(item *ir.Node) *ir.Node { return l.let(n.Slot, item, body) }
}

// loop is items for an Until or a While. Where it can, it makes each pass one
// step, so that a count of passes is a wait.
func (l *lowerer) loop(n *ir.Node, worth valuer, scale *ir.Node, next *instruction) *instruction {
	x, condition := n.Repeated(), n.Condition()
	pair := func(reward, ends *ir.Node) *ir.Node {
		return l.op(ir.MakeList, ir.NeverType, l.arithmetic(ir.Mul, scale, reward), ends)
	}
	if n.Op == ir.Until && condition.Locals.Has(n.Slot) {
		reward := worth(local(n.Slot, x.Type))
		if reward == one {
			return l.count(l.let(n.Slot, x, condition), scale, next)
		}
		return l.until(l.let(n.Slot, x, pair(reward, condition)), scale, next)
	}
	reward := worth(x)
	nested := l.loops(reward)
	switch {
	case n.Op == ir.Until && !nested:
		return l.until(pair(reward, condition), scale, next)
	case n.Op == ir.Until:
		test := l.instruct(branches, condition, nil, next)
		test.pass, test.next[0] = scale, l.sum(reward, scale, test)
		return test.next[0]
	case condition.Random && !nested:
		return l.until(l.op(ir.If, ir.NeverType, condition, pair(reward, boolean(false)), pair(zero, boolean(true))), scale, next)
	}
	test := l.instruct(branches, condition, next, nil)
	test.next[1] = l.sum(reward, scale, test)
	if nested {
		test.pass = scale
	} else {
		test.next[1].pass = scale
	}
	return test
}

// count repeats a condition until it holds, and emits the scale each time.
func (l *lowerer) count(condition, scale *ir.Node, next *instruction) *instruction {
	in := l.instruct(branches, condition, nil, l.instruct(emits, scale, next))
	in.pass, in.next[0] = scale, l.instruct(emits, scale, in)
	return in
}

// until repeats a pair of a reward and whether to end.
func (l *lowerer) until(pair, scale *ir.Node, next *instruction) *instruction {
	in := l.instruct(emitsAndBranches, pair, nil, next)
	in.pass, in.next[0] = scale, in
	return in
}
