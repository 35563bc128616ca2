package roll

import "github.com/luck-engine/luck/internal/ir"

// logic compiles not, and, or and if.
func (c *compiler) logic(n *ir.Node) *expr {
	byStats := c.bindingTimeOf(n.Args[0]) == perStats
	condition := c.expr(n.Args[0])
	if n.Op == ir.Not {
		return code(func(f *Frame) Word { return whole(condition.get(f).N ^ 1) })
	}
	arm := func(taken bool) *expr {
		switch {
		case n.Op == ir.If:
			return c.tail(n.Args[2-truth(taken).N])
		case taken == (n.Op == ir.Or):
			return constantWord(truth(taken))
		}
		return c.expr(n.Args[1])
	}
	if condition.isConstant() {
		return arm(condition.value == one)
	}
	arms := c.branches(arm)
	if byStats && condition.reg != 0 && (arms[0].isConstant() || arms[1].isConstant()) {
		return c.toggle(c.statsOf(n.Args[0]), condition, arms)
	}
	return choice(condition, arms)
}

// toggle is a choice by stats alone. While it takes a constant arm, it is as
// good as memoised.
//
//go:noinline
func (c *compiler) toggle(stats ir.Indexes, condition *expr, arms []expr) *expr {
	reg := c.memoRegister(stats)
	return &expr{reg: reg, fn: func(f *Frame) Word {
		arm := &arms[condition.get(f).N]
		if arm.isConstant() && !f.GaveUp() {
			*f.reg(reg) = arm.value
		}
		return arm.run(f)
	}}
}

// fork is a choice by a chance with constant odds.
type fork struct {
	threshold uint64
	arms      [2]expr
}

// choice runs the arm at an index. Between constants it does not branch, and
// it makes the draw itself where it can.
//
//go:noinline
func choice(index *expr, arms []expr) *expr {
	if index.block != nil {
		b := new(block)
		return b.ending(choice(b.absorb(index), arms))
	}
	threshold, guide := index.threshold, index.guide
	switch {
	case threshold != nil && threshold.isConstant():
		k := &fork{uint64(threshold.value.N), [2]expr(arms)}
		return &expr{fork: k, fn: func(f *Frame) Word { return k.arms[f.under(k.threshold).N&1].run(f) }}
	case threshold != nil && arms[0].isConstant() && arms[1].isConstant():
		k := &struct {
			expr
			results [2]Word
		}{*threshold, [2]Word{arms[0].value, arms[1].value}}
		return code(func(f *Frame) Word { return k.results[f.under(uint64(k.get(f).N)).N&1] })
	case threshold != nil:
		both, reg, fill := (*[2]expr)(arms), threshold.reg, threshold.fn
		return code(func(f *Frame) Word { return both[f.under(uint64(f.fetch(reg, fill).N)).N&1].run(f) })
	case guide != nil && guide.usual.width > 0 && arms[guide.usual.index].isConstant():
		from, width, usual := guide.usual.from, guide.usual.width, arms[guide.usual.index].value
		return code(func(f *Frame) Word {
			digit := f.digit()
			if digit-from < width {
				return usual
			}
			return arms[guide.search(f, digit)].run(f)
		})
	case guide != nil:
		return code(func(f *Frame) Word { return arms[guide.search(f, f.digit())].run(f) })
	}
	return code(func(f *Frame) Word { return arms[index.get(f).N].run(f) })
}

// lookUp gives up on a word that is empty, or not there.
//
//go:noinline
func lookUp(words []Word, index *expr) *expr {
	if reg := index.reg; index.isLocal { // a closure that makes no call needs no stack
		return code(func(f *Frame) Word { return f.wordAt(words, f.reg(reg).N) })
	}
	return code(func(f *Frame) Word { return f.wordAt(words, index.get(f).N) })
}

func (f *Frame) wordAt(words []Word, i int64) Word {
	if uint64(i) < uint64(len(words)) && words[i].D != 0 {
		return words[i]
	}
	return f.giveUp()
}
