package roll

import "github.com/luck-engine/luck/internal/ir"

// pass is the parts of one pass of an until, while or given.
type pass struct {
	body, condition *expr
	it              int // the register in which the condition sees the body's value; 0 for a while
	cost            int64
}

func (c *compiler) pass(n *ir.Node) *pass {
	c.invalidate(n)
	p := new(pass)
	p.cost = stepCost + c.loopCost(func() {
		p.body = c.expr(n.Repeated())
		if n.Op != ir.While {
			p.it = c.bindLocal(n.Slot)
		}
		p.condition = c.expr(n.Condition())
	})
	return p
}

// try evaluates the body, and then the condition on its value.
func (p *pass) try(f *Frame) (x Word, holds bool) {
	x = p.body.get(f)
	*f.reg(p.it) = x
	return x, !f.GaveUp() && p.condition.get(f).N != 0
}

// growingList is a list whose length is not known. What makes its items uses
// words too, so it moves when it is full.
type growingList struct{ at, length, room int }

func (l *growingList) add(f *Frame, x Word) {
	if l.length == ir.MaxItems {
		f.giveUp()
		return
	}
	if l.length == l.room {
		l.room = max(8, 2*l.room)
		moved := f.reserve(l.room)
		copy(f.regs[moved:], f.regs[l.at:l.at+l.length])
		l.at = moved
	}
	f.regs[l.at+l.length] = x
	l.length++
}

func (c *compiler) until(n *ir.Node) *expr {
	p := c.pass(n)
	return c.metered(func(f *Frame) Word {
		var items growingList
		for f.spend(p.cost) {
			x, ends := p.try(f)
			items.add(f, x)
			if ends && !f.GaveUp() {
				return list(items.at, items.length)
			}
		}
		return zero
	})
}

func (c *compiler) while(n *ir.Node) *expr {
	p := c.pass(n)
	return c.metered(func(f *Frame) Word {
		var items growingList
		for f.spend(p.cost) && p.condition.get(f).N != 0 {
			items.add(f, p.body.get(f))
		}
		if f.GaveUp() {
			return zero
		}
		return list(items.at, items.length)
	})
}

// given is rejection sampling. A rejected try leaves neither changes nor memory in use.
func (c *compiler) given(n *ir.Node) *expr {
	c.unit.scratch = true
	p := c.pass(n)
	return c.metered(func(f *Frame) Word {
		s := f.scratch
		words, changes, texts, shapes := len(f.regs), len(s.undo), len(s.texts), len(s.shapes)
		for f.spend(p.cost) {
			if x, holds := p.try(f); holds {
				return x
			}
			f.undoFrom(changes)
			f.regs, s.texts, s.shapes = f.regs[:words], s.texts[:texts], s.shapes[:shapes]
		}
		return zero
	})
}
