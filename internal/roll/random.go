package roll

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

func (c *compiler) dice(n *ir.Node) linearForm {
	const handful = 1000
	count, sides := c.expr(n.Args[0]), c.expr(n.Args[1])
	if dice := count.value.N; count.value.D == 1 && 0 < dice && dice <= handful && sides.value.D == 1 && sides.value.N > 0 {
		c.cost += stepCost * dice
		return linearForm{num.Int(dice), []term{{expr: *sides, draws: int(dice), factor: num.One}}}
	}
	return linearFormOf(c.metered(func(f *Frame) Word {
		dice, faces := f.count(count.get(f)), f.count(sides.get(f))
		if _, fits := num.Mul64(dice, faces); !fits || faces == 0 || dice > ir.MaxSteps || !f.spend(stepCost*dice) {
			return f.giveUp()
		}
		total := dice
		for range dice {
			total += f.below(uint64(faces))
		}
		return whole(total)
	}))
}

// width returns how many whole numbers there are from lo to hi, or gives up and returns 0.
func (f *Frame) width(lo, hi Word) Word {
	from, fromWhole := lo.Int()
	to, toWhole := hi.Int()
	if width := to - from + 1; fromWhole && toWhole && from <= to && width > 0 {
		return whole(width)
	}
	return f.giveUp()
}

func (c *compiler) between(n *ir.Node) linearForm {
	c.cost += stepCost
	spenders, lo := c.spenders, c.expr(n.Args[0])
	var width *expr
	switch when := max(c.bindingTimeOf(n.Args[0]), c.bindingTimeOf(n.Args[1])); {
	case when == dynamic || c.spenders != spenders:
		hi := c.expr(n.Args[1])
		return linearFormOf(code(func(f *Frame) Word {
			from := lo.get(f)
			width := f.width(from, hi.get(f))
			return whole(f.floor(from).N + f.below(uint64(width.N)))
		}))
	case when == constant:
		hi := c.expr(n.Args[1])
		if !lo.isConstant() || !hi.isConstant() {
			return linearFormOf(alwaysGivesUp)
		}
		width = constantWord(new(Frame).width(lo.value, hi.value))
		if width.value == zero {
			return linearFormOf(alwaysGivesUp)
		}
	default:
		width = c.memoise(c.statsOf(n), func() *expr {
			c.memoising = false
			hi := c.expr(n.Args[1])
			return code(func(f *Frame) Word { return f.width(lo.get(f), hi.get(f)) })
		}, nil)
	}
	return linearFormOf(lo).plus(linearForm{terms: []term{{expr: *width, draws: 1, factor: num.One}}})
}

// A threshold is floor(2^64 × p), or the greatest uint64 from 1 on. A draw is
// below p if its first digit is below that, and undecided if they are equal.
func threshold(p Word) uint64 {
	switch {
	case p.N <= 0:
		return 0
	case p.N >= p.D:
		return math.MaxUint64
	}
	t, _ := bits.Div64(uint64(p.N), 0, uint64(p.D))
	return t
}

func exactThreshold(p num.Num) uint64 {
	if n, d, ok := p.Clamp(num.Zero, num.One).Small(); ok {
		return threshold(Word{n, d})
	}
	t := new(big.Int).Lsh(p.Rat().Num(), 64)
	return t.Quo(t, p.Rat().Denom()).Uint64()
}

func (f *Frame) under(threshold uint64) Word {
	digit := f.digit()
	if digit == threshold {
		f.left = -1
	}
	return truth(digit < threshold)
}

// underFloat draws against a probability that is known to within slack, and a few of its last bits.
func (f *Frame) underFloat(p, slack float64) Word {
	gap := f.fraction() - p
	if !(math.Abs(gap) > slack+floatSlack) {
		f.left = -1
	}
	return truth(gap < 0)
}

func (c *compiler) chance(n *ir.Node) *expr {
	c.cost += stepCost
	from, scope := n.Args[0], c.scope
	switch c.bindingTimeOf(from) {
	case constant:
		p := c.fold(from)
		if p.value.Kind() == ir.Never {
			return alwaysGivesUp
		}
		t := exactThreshold(p.value.Num())
		return c.charge(stepCost*p.steps, &expr{threshold: constantWord(whole(int64(t))), fn: func(f *Frame) Word { return f.under(t) }})
	case perStats:
		t := c.memoise(c.statsOf(from), func() *expr {
			p := c.expr(from)
			return code(func(f *Frame) Word { return whole(int64(threshold(f.exact(p.get(f))))) })
		}, func(e *evaluator) Word { return whole(int64(exactThreshold(e.value(from, scope).Num()))) })
		reg, fill := t.reg, t.fn
		return &expr{threshold: t, fn: func(f *Frame) Word { return f.under(uint64(f.fetch(reg, fill).N)) }}
	}
	if byRow := c.chanceByRow(from); byRow != nil {
		return byRow
	}
	return c.chanceEachTime(from)
}

func (c *compiler) chanceEachTime(from *ir.Node) *expr {
	if cancels(from) {
		near := c.nearOdds(from)
		return code(func(f *Frame) Word { return f.underFloat(near(f)) })
	}
	odds := c.expr(from)
	return code(func(f *Frame) Word { return f.chance(odds.get(f)) })
}

// cancels reports whether a node is like 1 - (1 - p) ^ n, whose ball has too few digits if p is small.
func cancels(n *ir.Node) bool { return n.Op == ir.Sub && n.Args[1].Op == ir.Pow }

// nearOdds compiles the arguments of underFloat.
//
//go:noinline
func (c *compiler) nearOdds(n *ir.Node) func(*Frame) (p, slack float64) {
	if !cancels(n) {
		odds := c.expr(n)
		return func(f *Frame) (p, slack float64) { return odds.get(f).float(), 0 }
	}
	c.cost++
	left, right := c.expr(n.Args[0]), c.expr(n.Args[1])
	return func(f *Frame) (p, slack float64) {
		x, y := left.run(f), right.get(f)
		if x.length()+y.length() > maxLength {
			f.giveUp()
		}
		return x.float() - y.float(), math.Abs(y.float()) * floatSlack
	}
}

func (f *Frame) chance(p Word) Word {
	if p.IsBig() {
		return f.underFloat(p.nearest(), 0)
	}
	drawn, fraction := bits.Mul64(f.digit(), uint64(p.D))
	if fraction > -uint64(p.D) {
		return truth(f.secondDigit(drawn, fraction, uint64(p.D)) < p.N)
	}
	return truth(int64(drawn) < p.N)
}

func (c *compiler) drawFromBag(of *ir.Bag) *expr {
	const handful = 16
	c.unit.scratch = true
	kept := c.internParts(of.Items)
	if kept.D == 0 {
		return alwaysGivesUp
	}
	items, small := c.pool.words[^kept.N:], len(of.Items) <= handful && isNarrow(of.Total)
	copies := of.Copies[:len(of.Copies)-1]
	c.cost += stepCost + copyCost + int64(len(of.Items))/of.Total // a refill clears them all
	return code(func(f *Frame) Word {
		bag := &f.env.Bags[of.Index]
		item := 0
		if drawn := bag.Drawn; drawn != nil && small {
			position := f.belowNarrow(of.Total - bag.Count)
			drawn = drawn[:len(copies)]
			for i := range copies { // counts the items before it, without a branch
				position -= copies[i] - drawn[i]
				item += int(uint64(^position) >> 63)
			}
		} else if small {
			item = bag.Find(of, f.below(uint64(of.Total-bag.Count)))
		} else {
			item = bag.Search(of, f.below(uint64(of.Total-bag.Count)))
		}
		bag.Take(of, item)
		undo := f.logChange()
		undo.bag, undo.index = of, item
		return items[item]
	})
}
