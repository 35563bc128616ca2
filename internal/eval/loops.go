package eval

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// loop evaluates an Until or a While.
func (m *Machine) loop(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	var items []ir.Value
	err := m.loopItems(n, locals, ir.MaxItems, func(item ir.Value) error {
		items = append(items, item)
		return nil
	})
	if err != nil {
		return ir.Value{}, err
	}
	return CheckSize(n.Span, ir.OfList(items))
}

// loopItems hands over the items of an Until or a While, of which there may be so many.
func (m *Machine) loopItems(n *ir.Node, locals []ir.Value, most int, take func(ir.Value) error) error {
	count := 0
	return m.passes(n, func() (ended bool, err error) {
		if n.Op == ir.While {
			if goesOn, err := m.eval(n.Condition(), locals); err != nil || !goesOn.Bool() {
				return true, err
			}
		}
		if count == most {
			return true, endless(n, count)
		}
		item, ended, err := m.pass(n, count, locals)
		if err != nil {
			return true, err
		}
		count++
		return ended, take(item)
	})
}

func (m *Machine) given(n *ir.Node, locals []ir.Value) (v ir.Value, err error) {
	tries := 0
	err = m.passes(n, func() (holds bool, err error) {
		before := len(m.undo)
		v, holds, err = m.pass(n, tries, locals)
		tries++
		if err == nil && !holds {
			m.reject(before)
		}
		return holds, err
	})
	return v, err
}

// reject takes back the changes to state and bags from a place in the journal
// on. Forced results stay used up, or one that is rejected would come for ever.
func (m *Machine) reject(from int) {
	for _, c := range slices.Backward(m.undo[from:]) {
		if c.queue == nil {
			m.revert(c)
		}
	}
	forced := slices.DeleteFunc(m.undo[from:], func(c change) bool { return c.queue == nil })
	m.undo = m.undo[:from+len(forced)]
}

// pass evaluates a loop's body and then, unless it is a While, its condition.
func (m *Machine) pass(n *ir.Node, index int, locals []ir.Value) (item ir.Value, holds bool, err error) {
	if err := m.step(n.Span, 1); err != nil {
		return item, false, err
	}
	item, err = m.eval(n.Repeated(), locals)
	if err == nil && n.Op != ir.While {
		var condition ir.Value
		locals[n.Slot] = item
		condition, err = m.eval(n.Condition(), locals)
		holds = condition.Bool()
	}
	if err == nil {
		m.note(Note{Node: n, Value: item, Index: index, Rejected: n.Op == ir.Given && !holds})
	}
	return item, holds, err
}

func (m *Machine) tries(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	times, err := m.eval(n.Args[1], locals)
	if err != nil {
		return times, err
	}
	left, tries := times.Num(), int64(0)
	if err := Count(n.Args[1], left); err != nil || left.Sign() == 0 {
		return times, err
	}
	err = m.passes(n, func() (bool, error) {
		if err := m.step(n.Span, 1); err != nil {
			return true, err
		}
		tries++
		won, err := m.eval(n.Args[0], locals)
		if won.Bool() {
			left = left.Sub(num.One)
		}
		return left.Sign() == 0, err
	})
	return ir.OfInt(tries), err
}

// compareTries reads the number that a Tries is compared with before the first try.
func (m *Machine) compareTries(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	bound, err := m.eval(n.Args[1], locals)
	if err != nil {
		return bound, err
	}
	tries, err := m.eval(n.Args[0], locals)
	if err != nil {
		return tries, err
	}
	return ir.OfBool(Holds(n.Op, ir.Compare(tries, bound))), nil
}

// passes calls pass until it ends the loop. If the roll runs out of steps or
// work, the innermost loop to have used most of that in many passes takes the blame.
func (m *Machine) passes(n *ir.Node, pass func() (ended bool, err error)) error {
	if m.Pace != nil && !m.looping {
		return m.pacedPasses(pass)
	}
	const many = 10
	steps, work := m.steps, m.meter.Left
	for count := 0; ; count++ {
		ended, err := pass()
		if err == nil && !ended {
			continue
		}
		usedUp := m.steps > ir.MaxSteps && steps < ir.MaxSteps/2 || m.meter.Left < 0 && work > MaxWork/2
		if err != nil && usedUp && count >= many && !m.blamed {
			m.blamed = true
			return endless(n, count)
		}
		return err
	}
}

func endless(n *ir.Node, passes int) error {
	if n.Op == ir.Given {
		return diag.Limitf(n.Span, "this given has not held in %d tries, which is the limit for one roll", passes).
			Hintf("Check that its condition can be true. If it is only very rare, pick from what it allows instead.")
	}
	return diag.Limitf(n.Span, "this %s has not ended after %d passes, which is the limit for one roll", n.Op, passes).
		Hintf("Check that its condition can end it, or count the passes in a state and stop at some number.")
}
