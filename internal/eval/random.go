package eval

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// uniform draws one of width whole numbers from lo. Its step is already counted.
func (m *Machine) uniform(n *ir.Node, lo, width num.Num) (num.Num, error) {
	x := lo.Add(m.Chooser.Below(width))
	if m.Watch != nil {
		m.note(Note{Node: n, Value: ir.OfNum(x), P: width.Inv()})
	}
	if width.Bits() >= 64 {
		return x, m.meter.number(n.Span, width.Inv()) // reading so many digits costs as a fraction does
	}
	return x, m.meter.number(n.Span, x)
}

func (m *Machine) dice(n *ir.Node, count, sides num.Num) (ir.Value, error) {
	dice, err := DiceCount(n, count, sides)
	if err != nil {
		return ir.Value{}, err
	}
	if err := m.step(n.Span, dice); err != nil {
		return ir.Value{}, err
	}
	total := num.Zero
	for range dice {
		face, err := m.uniform(n, num.One, sides)
		if err != nil {
			return ir.Value{}, err
		}
		total = total.Add(face)
	}
	return ir.OfNum(total), m.meter.number(n.Span, total)
}

func (m *Machine) between(n *ir.Node, lo, hi num.Num) (ir.Value, error) {
	width, err := BetweenWidth(n, lo, hi)
	if err != nil {
		return ir.Value{}, err
	}
	if err := m.step(n.Span, 1); err != nil {
		return ir.Value{}, err
	}
	x, err := m.uniform(n, lo, width)
	return ir.OfNum(x), err
}

func (m *Machine) chance(n *ir.Node, asked num.Num) (ir.Value, error) {
	p := asked.Clamp(num.Zero, num.One)
	if err := m.meter.number(n.Span, p); err != nil {
		return ir.Value{}, err
	}
	won := m.Chooser.Chance(p)
	if m.Watch != nil {
		if !won {
			p = num.One.Sub(p)
		}
		m.note(Note{Node: n, Value: ir.OfBool(won), P: p, Asked: asked})
	}
	return ir.OfBool(won), m.step(n.Span, 1)
}

func (m *Machine) drawFromBag(n *ir.Node) (ir.Value, error) {
	if v, ok := m.forced(n, n.Bag); ok {
		return v, nil
	}
	if err := m.meter.Spend(n.Span, 16+len(n.Bag.Items)/16); err != nil {
		return ir.Value{}, err
	}
	bag := &m.Env.Bags[n.Bag.Index]
	left := n.Bag.Total - bag.Count
	position, _ := m.Chooser.Below(num.Int(left)).Int64()
	item := bag.Find(n.Bag, position)
	if m.Watch != nil {
		m.note(Note{Node: n, Value: n.Bag.Items[item], Index: item, P: num.Ratio(bag.Left(n.Bag, item), left)})
	}
	bag.Take(n.Bag, item)
	m.undo = append(m.undo, change{decl: n.Bag, item: item})
	return n.Bag.Items[item], m.step(n.Span, 1)
}

// choose makes the draw of a PickArms or Pick. An index past the last item
// stands for its fallback.
func (m *Machine) choose(n *ir.Node, items, locals []ir.Value) (int, error) {
	u, err := m.weigh(n, items, locals)
	if err != nil {
		return 0, err
	}
	if err := u.judgeTotal(); err != nil {
		return 0, err
	}
	return m.drawFrom(u, items)
}

func (m *Machine) chooseEvenly(n *ir.Node, items []ir.Value) (int, error) {
	chosen := m.Chooser.Pick(len(items), func(i int) num.Num { return num.Int(int64(i + 1)) })
	if m.Watch != nil {
		m.notePick(n, items, chosen, num.Ratio(1, int64(len(items))))
	}
	return chosen, m.step(n.Span, 1)
}

func (m *Machine) pickArm(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	arm, err := m.choose(n, nil, locals)
	if err != nil {
		return ir.Value{}, err
	}
	return m.eval(n.Results()[arm], locals)
}

func (m *Machine) pickItem(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	list, err := m.eval(n.List(), locals)
	if err != nil {
		return list, err
	}
	items := list.Items()
	var chosen int
	if n.Even() && n.Fallback() == nil && len(items) > 0 {
		chosen, err = m.chooseEvenly(n, items)
	} else {
		chosen, err = m.choose(n, items, locals)
	}
	switch {
	case err != nil:
		return list, err
	case chosen == len(items):
		return m.eval(n.Fallback(), locals)
	}
	return Picked(n, items[chosen]), nil
}

// Picked returns a Pick's result when it chooses an item. Beside an otherwise
// of another type, the item's rows become keys.
func Picked(n *ir.Node, item ir.Value) ir.Value {
	if n.Type.Same(n.List().Type.Elem) {
		return item
	}
	item, _ = ir.Fit(n.Span, item, n.Type) // making keys cannot fail
	return item
}

func (m *Machine) take(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	list, err := m.eval(n.List(), locals)
	if err != nil {
		return list, err
	}
	items := list.Items()
	u, err := m.weigh(n, items, locals)
	if err != nil {
		return list, err
	}
	wanted, err := m.eval(n.Wanted(), locals)
	if err != nil {
		return list, err
	}
	count, err := AtMost(n.Wanted(), wanted.Num(), len(items))
	if err != nil {
		return list, err
	}
	alike, err := m.alike(n, items, locals)
	if err != nil {
		return list, err
	}
	var taken []ir.Value
	for len(taken) < count && u.left > 0 {
		chosen, err := m.drawFrom(u, items)
		if err != nil {
			return list, err
		}
		for gone := chosen; ; {
			if err := m.meter.Spend(n.Span, 4*bits.Len(uint(len(items)))); err != nil {
				return list, err
			}
			u.remove(gone)
			if alike == nil || alike[gone] == chosen {
				break
			}
			gone = alike[gone]
		}
		taken = append(taken, items[chosen])
	}
	return ir.OfList(taken), nil
}

// alike evaluates the keys of a TakeDistinct, and links the items of each key
// in a ring: it returns the position of the next for each. It is nil for a Take.
func (m *Machine) alike(n *ir.Node, items, locals []ir.Value) ([]int, error) {
	if n.Distinct() == nil {
		return nil, nil
	}
	next, firsts := make([]int, len(items)), map[string]int{}
	for i, item := range items {
		locals[n.Slot] = item
		key, err := m.eval(n.Distinct(), locals)
		if err != nil {
			return nil, err
		}
		if err := m.meter.Spend(n.Span, 4+4*key.Size()); err != nil {
			return nil, err
		}
		next[i] = i
		if first, seen := firsts[key.ID()]; seen {
			next[i], next[first] = next[first], i
		} else {
			firsts[key.ID()] = i
		}
	}
	return next, nil
}
