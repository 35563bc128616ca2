package eval

import (
	"math"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// pacedPasses is passes for an outermost loop under Pace.
func (m *Machine) pacedPasses(pass func() (ended bool, err error)) error {
	m.looping = true
	defer func() { m.looping = false }()
	for {
		if ended, err := pass(); err != nil || ended {
			return err
		}
		if err := m.Pace(m.Work()); err != nil {
			return err
		}
		m.meter.Left, m.steps, m.undo = MaxWork, 0, m.undo[:0]
	}
}

// total evaluates a Sum, Count, Len or Last, and keeps no list of a loop's items.
func (m *Machine) total(n *ir.Node, locals []ir.Value) (v ir.Value, err error) {
	var sum num.Num
	err = m.eachItem(n.Args[0], locals, func(item ir.Value) error {
		switch {
		case n.Op == ir.Last:
			v = item
		case n.Op == ir.Sum:
			sum = sum.Add(item.Num())
		case n.Op == ir.Len || item.Bool():
			sum = sum.Add(num.One)
		}
		return m.meter.number(n.Span, sum)
	})
	switch {
	case err != nil:
		return ir.Value{}, err
	case n.Op != ir.Last:
		return ir.OfNum(sum), nil
	case v.Kind() == ir.Never:
		return Apply(n, []ir.Value{ir.OfList(nil)}, &m.meter) // for its error
	}
	return v, nil
}

// eachItem evaluates a list and hands its items over, as they come if a loop makes them.
func (m *Machine) eachItem(n *ir.Node, locals []ir.Value, take func(ir.Value) error) error {
	switch {
	case n.Op == ir.Until || n.Op == ir.While:
		return m.loopItems(n, locals, math.MaxInt, take)
	case n.Op == ir.If || n.Op == ir.Block:
		result, err := m.result(n, locals)
		if err != nil {
			return err
		}
		return m.eachItem(result, locals, take)
	case n.Op == ir.Call:
		frame, err := m.frame(n, locals)
		if err != nil {
			return err
		}
		m.depth++
		err = m.eachItem(n.Rule.Body, frame, take)
		m.depth--
		m.top -= len(frame)
		return err
	case n.Op == ir.Map && isTimeless(n.Item()) && (n.Filter() == nil || isTimeless(n.Filter())):
		return m.eachItem(n.List(), locals, func(item ir.Value) error {
			v, kept, err := m.mapItem(n, item, locals)
			if err != nil || !kept {
				return err
			}
			return take(v)
		})
	}
	list, err := m.eval(n, locals)
	if err != nil {
		return err
	}
	for _, item := range list.Items() {
		if err := take(item); err != nil {
			return err
		}
	}
	return m.meter.Spend(n.Span, len(list.Items()))
}

// isTimeless reports whether a node gives the same at any point of a roll.
func isTimeless(n *ir.Node) bool { return n.Fixed() && len(n.Reads) == 0 }
