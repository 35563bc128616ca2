package eval

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
)

func (m *Machine) eval(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	hoststack.Spare()
	if err := m.meter.Spend(n.Span, 1); err != nil {
		return ir.Value{}, err
	}
	switch n.Op {
	case ir.Const:
		return n.Value, nil
	case ir.Local:
		return locals[n.Slot], nil
	case ir.Stat:
		return m.read(n, n.Var, m.Env.Stats), nil
	case ir.State:
		return m.read(n, n.Var, m.Env.State), nil
	case ir.And, ir.Or:
		left, err := m.eval(n.Args[0], locals)
		if err != nil || left.Bool() == (n.Op == ir.Or) {
			return left, err
		}
		return m.eval(n.Args[1], locals)
	case ir.If, ir.Block:
		result, err := m.result(n, locals)
		if err != nil {
			return ir.Value{}, err
		}
		return m.eval(result, locals)
	case ir.Call:
		return m.call(n, locals)
	case ir.Sum, ir.Count, ir.Len, ir.Last:
		if m.Pace != nil && !m.looping {
			return m.total(n, locals)
		}
	case ir.Repeat:
		return m.repeat(n, locals)
	case ir.Map:
		return m.comprehend(n, locals)
	case ir.Draw:
		return m.drawFromBag(n)
	case ir.PickArms:
		return m.pickArm(n, locals)
	case ir.Pick:
		return m.pickItem(n, locals)
	case ir.Take, ir.TakeDistinct:
		return m.take(n, locals)
	case ir.Until, ir.While:
		return m.loop(n, locals)
	case ir.Given:
		return m.given(n, locals)
	case ir.Tries:
		return m.tries(n, locals)
	}
	if n.Asks && n.Op.Compares() && n.IsChain() {
		return m.compareTries(n, locals)
	}
	if n.Op.Class() == ir.Question {
		return m.ask(n, locals)
	}
	return m.strict(n, locals)
}

// strict evaluates a form that starts by evaluating all its operands.
func (m *Machine) strict(n *ir.Node, locals []ir.Value) (v ir.Value, err error) {
	args := m.reserve(len(n.Args))
	for i, arg := range n.Args {
		if args[i], err = m.eval(arg, locals); err != nil {
			return v, err
		}
	}
	m.top -= len(args)
	switch n.Op {
	case ir.Dice:
		return m.dice(n, args[0].Num(), args[1].Num())
	case ir.Between:
		return m.between(n, args[0].Num(), args[1].Num())
	case ir.Chance:
		return m.chance(n, args[0].Num())
	case ir.StateAt:
		return m.read(n, n.Var.At(args[0]), m.Env.State), nil
	case ir.RankOf:
		return m.rankOf(n, args[0])
	case ir.SetAt:
		return ir.OfBool(true), m.set(n, n.Var.At(args[0]), args[1])
	case ir.SetAll:
		return ir.OfBool(true), m.setAll(n, args[0])
	}
	if v, err = Apply(n, args, &m.meter); err != nil {
		return v, err
	}
	if v.Kind() == ir.List && !givesPart(n.Op) {
		return v, m.step(n.Span, len(v.Items()))
	}
	return v, nil
}

// givesPart reports whether a pure operator gives a part of its operand, and so makes no new list.
func givesPart(op ir.Op) bool {
	return op == ir.Field || op == ir.Cell || op == ir.Index || op == ir.Last || op == ir.MinBy || op == ir.MaxBy
}

// result evaluates an If or a Block up to the operand that gives its value.
func (m *Machine) result(n *ir.Node, locals []ir.Value) (*ir.Node, error) {
	if n.Op == ir.If {
		return m.branch(n, locals)
	}
	for _, statement := range n.Statements() {
		v, err := m.eval(statement.Args[0], locals)
		if err != nil {
			return nil, err
		}
		if statement.Op == ir.Let {
			locals[statement.Slot] = v
		} else if err := m.set(statement, statement.Var, v); err != nil {
			return nil, err
		}
	}
	return n.Results()[0], nil
}

func (m *Machine) branch(n *ir.Node, locals []ir.Value) (*ir.Node, error) {
	condition, err := m.eval(n.Args[0], locals)
	if err != nil {
		return nil, err
	}
	taken := 1
	if condition.Bool() {
		taken = 0
	}
	if m.Watch != nil {
		m.note(Note{Node: n, Index: taken})
	}
	return n.Args[1+taken], nil
}

func (m *Machine) call(n *ir.Node, locals []ir.Value) (v ir.Value, err error) {
	frame, err := m.frame(n, locals)
	if err != nil {
		return v, err
	}
	v, err = m.enter(n, n.Rule, frame)
	m.top -= len(frame)
	return v, err
}

// frame reserves the slots of a Call, and fills in its arguments.
func (m *Machine) frame(n *ir.Node, locals []ir.Value) (frame []ir.Value, err error) {
	if err := m.meter.Spend(n.Span, 2*n.Rule.Slots); err != nil {
		return nil, err
	}
	frame = m.reserve(n.Rule.Slots)
	for i, arg := range n.Args {
		if frame[i], err = m.eval(arg, locals); err != nil {
			return nil, err
		}
		if err := Argument(n, i, frame[i]); err != nil {
			return nil, err
		}
		m.meter.Left -= int64(n.Rule.Params[i].Domain.WorkOn(frame[i]))
	}
	if m.depth > ir.MaxCallDepth {
		return nil, TooDeep(n.Span, n.Rule)
	}
	return frame, m.step(n.Span, 1)
}

func (m *Machine) enter(n *ir.Node, rule *ir.Rule, frame []ir.Value) (ir.Value, error) {
	if v, ok := m.forced(n, rule); ok {
		return v, nil
	}
	m.depth++
	v, err := m.eval(rule.Body, frame)
	m.depth--
	if m.Watch != nil && err == nil {
		m.note(Note{Node: n, Value: v})
	}
	return v, err
}

func (m *Machine) repeat(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	v, err := m.eval(n.Args[0], locals)
	if err != nil {
		return v, err
	}
	count, err := RepeatCount(n, v.Num())
	if err != nil {
		return v, err
	}
	if err := m.step(n.Span, count); err != nil {
		return v, err
	}
	items := make([]ir.Value, count)
	for i := range items {
		if items[i], err = m.eval(n.Item(), locals); err != nil {
			return v, err
		}
	}
	return CheckSize(n.Span, ir.OfList(items))
}

func (m *Machine) comprehend(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	list, err := m.eval(n.List(), locals)
	if err != nil {
		return list, err
	}
	candidates, err := m.candidates(n, list.Items(), locals)
	if err != nil {
		return ir.Value{}, err
	}
	var items []ir.Value
	for _, item := range candidates {
		v, kept, err := m.mapItem(n, item, locals)
		if err != nil {
			return v, err
		}
		if kept {
			items = append(items, v)
		}
	}
	return CheckSize(n.Span, ir.OfList(items))
}

// mapItem returns what a Map makes of one item, unless its filter drops that.
func (m *Machine) mapItem(n *ir.Node, item ir.Value, locals []ir.Value) (v ir.Value, kept bool, err error) {
	locals[n.Slot] = item
	if filter := n.Filter(); filter != nil {
		if keep, err := m.eval(filter, locals); err != nil || !keep.Bool() {
			return v, false, err
		}
	}
	if v, err = m.eval(n.Item(), locals); err != nil {
		return v, false, err
	}
	return v, true, m.step(n.Span, 1)
}

func (m *Machine) ask(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	if m.Ask == nil || n.Op == ir.LongRun {
		return ir.Value{}, diag.Errorf(n.Span, "this is a question about many rolls, so it cannot be rolled").
			Hintf("Ask for its odds instead.")
	}
	return m.Ask(n, locals, m.Env)
}
