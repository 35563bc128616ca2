package roll

import (
	"github.com/luck-engine/luck/internal/ir"
)

// count returns a whole number that is not negative, or gives up.
func (f *Frame) count(x Word) int64 {
	if n, ok := x.Int(); ok && n >= 0 {
		return n
	}
	return f.giveUp().N
}

// newList reserves a list whose items each have a cost beyond their step. If
// the roll gives up, it is empty.
func (f *Frame) newList(length, cost int64) (at, n int) {
	if length > ir.MaxItems || !f.spend(length*(stepCost+cost)) {
		f.giveUp()
		return 0, 0
	}
	return f.reserve(int(length)), int(length)
}

func (c *compiler) newList(n *ir.Node) *expr {
	switch n.Op {
	case ir.Repeat:
		return c.repeat(n)
	case ir.Range:
		args := c.exprs(n.Args)
		return c.metered(func(f *Frame) Word { return f.newRange(args[0].get(f), args[1].get(f), args[2].run(f)) })
	}
	args := each(n.Args, c.tail)
	if n.Op == ir.JoinList {
		return c.metered(func(f *Frame) Word {
			front, back := args[0].get(f), args[1].get(f)
			at, length := f.newList(front.D+back.D-2, 0)
			items := f.regs[at : at+length]
			copy(items[copy(items, f.Items(front)):], f.Items(back))
			return list(at, length)
		})
	}
	return c.charge(stepCost*int64(len(args)), code(func(f *Frame) Word { return list(f.evaluateAll(args), len(args)) }))
}

// evaluateAll puts the values of operands in new words, and returns their place.
func (f *Frame) evaluateAll(operands []expr) (at int) {
	at = f.reserve(len(operands))
	for i := range operands {
		x := operands[i].get(f) // this may move the registers
		f.regs[at+i] = x
	}
	return at
}

func isPlainRange(from, to, step Word) bool {
	return from.D|to.D == 1 && step == one && narrow(from, to)
}

func (f *Frame) newRange(from, to, step Word) Word {
	if isPlainRange(from, to, step) {
		at, length := f.newList(max(0, to.N-from.N+1), 0)
		for i := range length {
			f.regs[at+i] = whole(from.N + int64(i))
		}
		return list(at, length)
	}
	if step.IsBig() || step.N <= 0 {
		return f.giveUp()
	}
	last := f.exact(f.floor(f.div(f.add(to, from.neg()), step))).N
	at, length := f.newList(min(max(last, -1), ir.MaxItems)+1, 0)
	for i := range length {
		f.regs[at+i] = f.add(from, f.mul(step, whole(int64(i))))
	}
	return list(at, length)
}

func (c *compiler) repeat(n *ir.Node) *expr {
	times := c.expr(n.Args[0])
	c.invalidate(n)
	var item *expr
	cost := c.loopCost(func() { item = c.tail(n.Args[1]) })
	return c.metered(func(f *Frame) Word {
		at, length := f.newList(f.count(times.get(f)), cost)
		for i := range length {
			x := item.get(f)
			f.regs[at+i] = x
			if f.GaveUp() {
				return zero
			}
		}
		return list(at, length)
	})
}

func (c *compiler) comprehension(n *ir.Node) *expr {
	defer func(outer *scope) { c.scope = outer }(c.scope)
	b, conditions := new(block), n.Args[2:]
	var from *expr
	if n.Filter() != nil && c.bindingTimeOf(n.List()) == constant {
		c.invalidate(n)
		if s := c.newSelection(n); s != nil {
			from, conditions = s.byFilter(b)
		}
	}
	if from == nil {
		from = c.expr(n.List())
	} else if len(conditions) == 0 && n.Item().Op == ir.Local && n.Item().Slot == n.Slot {
		return b.ending(from)
	}
	local := c.bindLocal(n.Slot)
	c.invalidate(n)
	var item, filter *expr
	cost := c.loopCost(func() { item, filter = c.tail(n.Item()), allOf(c.exprs(conditions)) })
	return b.ending(c.metered(func(f *Frame) Word {
		source := from.get(f)
		at, length := f.newList(source.D-1, cost)
		items := f.Items(source)[:length]
		if filter == nil {
			return f.mapInto(at, items, local, item)
		}
		length = 0
		for i := range items {
			*f.reg(local) = items[i]
			if filter.get(f).N != 0 {
				x := item.get(f)
				f.regs[at+length] = x
				length++
			}
			if f.GaveUp() {
				return zero
			}
		}
		return list(at, length)
	}))
}

// mapInto evaluates x into words from a place on, with each item in a register.
func (f *Frame) mapInto(at int, items []Word, local int, x *expr) Word {
	for i := range items {
		*f.reg(local) = items[i]
		w := x.fn(f)
		if f.GaveUp() {
			return zero
		}
		f.regs[at+i] = w
	}
	return list(at, len(items))
}

// allOf returns nil for no conditions.
func allOf(conditions []expr) *expr {
	switch len(conditions) {
	case 0:
		return nil
	case 1:
		return &conditions[0]
	}
	return choice(&conditions[0], []expr{*constantWord(zero), *allOf(conditions[1:])})
}

func (c *compiler) last(n *ir.Node) *expr {
	from := c.expr(n.Args[0])
	return code(func(f *Frame) Word {
		source := from.get(f)
		if source.D == 1 || f.GaveUp() {
			return f.giveUp()
		}
		return f.Items(source)[source.D-2]
	})
}

// first shares the words of its list.
func (c *compiler) first(n *ir.Node) *expr {
	wanted, from := c.expr(n.Args[0]), c.expr(n.Args[1])
	return c.metered(func(f *Frame) Word {
		most, source := f.count(wanted.get(f)), from.get(f)
		kept := min(most, source.D-1)
		if !f.spend(stepCost * kept) {
			return zero
		}
		return Word{source.N, kept + 1}
	})
}

func (c *compiler) flatten(n *ir.Node) *expr {
	from := c.expr(n.Args[0])
	return c.metered(func(f *Frame) Word {
		lists, total := f.Items(from.get(f)), int64(0)
		if !f.spend(int64(len(lists))) {
			return zero
		}
		for _, inner := range lists {
			total += inner.D - 1
		}
		at, length := f.newList(total, 1)
		rest := f.regs[at : at+length]
		for _, inner := range lists {
			rest = rest[copy(rest, f.Items(inner)):]
		}
		return list(at, length)
	})
}
