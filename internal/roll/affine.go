package roll

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// affine is weights that are each base + slope × x for one number x, as in a
// table skewed by luck. Their running totals are affine in x too, so a pick
// needs no pass over the rows when x changes, and no memory for each actor.
type affine struct {
	x       *ir.Node  // it reads no local
	running []line    // scaled to whole numbers
	lo, hi  Word      // the x for which no weight is negative; empty if there is no such end
	plain   ir.Wholes // values of x that need no more checking
	room    int       // the bits that x's parts may have
}

type line struct{ base, slope int64 }

func (l line) at(x Word) int64 { return l.base*x.D + l.slope*x.N }

type exactLine struct{ base, slope num.Num }

func (l exactLine) plus(m exactLine) exactLine {
	return exactLine{l.base.Add(m.base), l.slope.Add(m.slope)}
}

func (l exactLine) times(k num.Num) exactLine { return exactLine{l.base.Mul(k), l.slope.Mul(k)} }

func (l exactLine) isShort() bool { return max(l.base.Bits(), l.slope.Bits()) < 63 }

// lineFinder finds the lines of weights.
type lineFinder struct {
	*compiler
	x        *ir.Node
	mentions int64 // of x
	steps    int64 // apart from those of x
}

func (t *lineFinder) line(n *ir.Node) (l exactLine, ok bool) {
	t.work++
	if t.work > budget {
		return l, false
	}
	if t.bindingTimeOf(n) == constant {
		result := t.fold(n)
		t.steps += result.steps
		return exactLine{base: result.value.Num()}, result.value.Kind() == ir.Number
	}
	switch {
	case n.Op == ir.Call && !isBareCall(n):
		return t.call(n)
	case n.Op == ir.Add || n.Op == ir.Sub,
		n.Op == ir.Mul && min(t.bindingTimeOf(n.Args[0]), t.bindingTimeOf(n.Args[1])) == constant,
		n.Op == ir.Div && t.bindingTimeOf(n.Args[1]) == constant:
		l, ok = t.operator(n)
		return l, ok && l.isShort()
	case len(n.Locals) > 0 || !n.Fixed() || t.x != nil && identity(t.x) != identity(n):
		return l, false
	}
	t.x = n
	t.mentions++
	return exactLine{slope: num.One}, true
}

func (t *lineFinder) operator(n *ir.Node) (l exactLine, ok bool) {
	if l, ok = t.line(n.Args[0]); !ok {
		return l, false
	}
	m, ok := t.line(n.Args[1])
	switch {
	case n.Op == ir.Add:
		return l.plus(m), ok
	case n.Op == ir.Sub:
		return l.plus(m.times(num.Int(-1))), ok
	case n.Op == ir.Mul && m.slope.Sign() == 0:
		return l.times(m.base), ok
	case n.Op == ir.Mul:
		return m.times(l.base), ok
	case m.base.Sign() == 0:
		return l, false
	}
	return l.times(m.base.Inv()), ok
}

func (t *lineFinder) call(n *ir.Node) (l exactLine, ok bool) {
	if n.Rule.Recursive {
		return l, false
	}
	inner := newScope(n.Rule.Slots)
	for i, arg := range n.Args {
		if t.bindingTimeOf(arg) != constant {
			return l, false
		}
		result := t.fold(arg)
		if result.value.Kind() == ir.Never || !n.Rule.Params[i].Domain.Allows(result.value) {
			return l, false
		}
		inner.values[i], t.steps = result.value, t.steps+result.steps
	}
	t.steps++
	defer func(outer *scope) { t.scope = outer }(t.scope)
	t.scope = inner
	return t.line(n.Rule.Body)
}

func (c *compiler) weighAffine(p candidates) weightPlan {
	t, total := lineFinder{compiler: c}, exactLine{}
	var lines []exactLine
	for i := range p.count {
		l, ok := t.line(p.weight(i, c.scope.values))
		total = total.plus(l)
		if !ok || !total.isShort() {
			return weightPlan{}
		}
		lines = append(lines, l)
	}
	if p.fallback {
		lines = append(lines, total.times(num.Int(-1)).plus(exactLine{base: num.One}))
	}
	if t.x == nil {
		return weightPlan{}
	}
	steps, bounded := c.maxSteps(t.x)
	if !bounded {
		return weightPlan{}
	}
	return weightPlan{affine: newAffine(t.x, lines), steps: t.steps + t.mentions*steps}
}

// maxSteps bounds eval's steps for a node, unless it has a loop or many calls.
func (c *compiler) maxSteps(n *ir.Node) (steps int64, bounded bool) {
	const many = 1000
	bounded = true
	var visit func(*ir.Node) bool
	visit = func(n *ir.Node) bool {
		switch {
		case !bounded:
		case n.Op == ir.Call:
			steps++
			if steps > many {
				bounded = false
			}
			n.Rule.Body.Walk(visit)
		case n.Op == ir.MakeList:
			steps += int64(len(n.Args))
		case n.Type.Kind == ir.List && n.Op != ir.Const:
			bounded = false
		}
		return bounded
	}
	n.Walk(visit)
	return steps, bounded && !c.recurses(n)
}

// newTilt returns nil if the numbers are too long, or some weight is always negative.
func newAffine(x *ir.Node, lines []exactLine) *affine {
	t, common, fits := &affine{x: x, room: 61}, int64(1), true
	for _, l := range lines {
		for _, part := range []num.Num{l.base, l.slope} {
			_, d, small := part.Small()
			common, fits = num.Mul64(common, d/num.GCD(common, d))
			if !fits || !small {
				return nil
			}
		}
		if !t.keepPositive(l) {
			return nil
		}
	}
	var total exactLine
	for _, l := range lines {
		total = total.plus(l.times(num.Int(common)))
		base, _ := total.base.Int64()
		slope, _ := total.slope.Int64()
		t.running, t.room = append(t.running, line{base, slope}), min(t.room, 62-max(total.base.Bits(), total.slope.Bits()))
	}
	if t.room < 8 {
		return nil
	}
	t.plain = ir.Wholes{Lo: 1 - 1<<t.room, Hi: 1<<t.room - 1}
	if t.lo.D != 0 {
		t.plain.Lo = max(t.plain.Lo, min(t.lo.floor().N, t.plain.Hi)+1)
	}
	if t.hi.D != 0 {
		t.plain.Hi = min(t.plain.Hi, -t.hi.neg().floor().N-1)
	}
	if t.running[len(lines)-1] == (line{}) { // otherwise some weight is above 0 between the ends
		return nil
	}
	return t
}

// keepPositive narrows the range of x to where a weight is not negative.
func (t *affine) keepPositive(l exactLine) bool {
	if l.slope.Sign() == 0 {
		return l.base.Sign() >= 0
	}
	root := scalar(ir.OfNum(l.base.Div(l.slope).Neg()))
	switch {
	case root.D == 0:
		return false
	case l.slope.Sign() > 0 && (t.lo.D == 0 || less(t.lo, root)):
		t.lo = root
	case l.slope.Sign() < 0 && (t.hi.D == 0 || less(root, t.hi)):
		t.hi = root
	}
	return true
}

// unfit stands for an x at which the lines will not do.
var unfit = Word{0, -1}

// admit returns x in a form short enough for the lines, or unfit.
func (t *affine) admit(x Word) Word {
	if !t.hasRoom(x) {
		x.N, x.D, _ = x.Num().Small()
		if !t.hasRoom(x) {
			return unfit
		}
	}
	if t.lo.D != 0 && less(x, t.lo) || t.hi.D != 0 && less(t.hi, x) || t.running[len(t.running)-1].at(x) == 0 {
		return unfit
	}
	return x
}

func (t *affine) hasRoom(x Word) bool { return bits.Len64(uint64(max(x.N, -x.N)|x.D)) <= t.room }

func (c *compiler) chooseAffine(w weightPlan, general func() *expr) *expr {
	t := w.affine
	admitted := func() *expr {
		defer func(outer context) { c.context = outer }(c.context)
		c.scope, c.inTail = newScope(slotsIn(t.x)), false
		x := c.form(t.x)
		return code(func(f *Frame) Word {
			at := x.get(f)
			if at.D == 1 && t.plain.Has(at.N) {
				return at
			}
			return t.admit(at)
		})
	}
	var x, otherwise *expr
	if c.bindingTimeOf(t.x) == perStats {
		x = c.memoise(t.x.Stats, admitted, func(*evaluator) Word { return unfit })
	} else {
		x = admitted()
	}
	cost := c.costOf(func() { otherwise = general() })
	c.spenders++
	reg, fill, running, all := x.reg, x.fn, t.running, t.running[len(t.running)-1]
	return c.charge(stepCost*w.steps, code(func(f *Frame) Word {
		at := f.fetch(reg, fill)
		if at.D == unfit.D || f.GaveUp() {
			if !f.spend(cost) {
				return zero
			}
			return otherwise.get(f)
		}
		total := uint64(all.at(at))
		drawn, fraction := bits.Mul64(f.digit(), total)
		if fraction > -total {
			drawn = uint64(f.secondDigit(drawn, fraction, total))
		}
		// This finds the first running total above drawn, without a branch on it.
		const handful = 8 // comparisons that do not wait for each other beat halving
		first, n, next := 0, len(running), int64(drawn)+1
		for ; n > handful; n -= n / 2 {
			first += n / 2 & int((running[first+n/2-1].at(at)-next)>>63)
		}
		index := int64(first)
		for i := first; i < first+n-1; i++ {
			index -= (running[i].at(at) - next) >> 63
		}
		return whole(index)
	}))
}

// slotsIn returns how many slots a node that reads no outer local needs.
func slotsIn(n *ir.Node) (slots int) {
	n.Walk(func(n *ir.Node) bool {
		if n.Op.Binds() != ir.BindsNothing {
			slots = max(slots, n.Slot+1)
		}
		return true
	})
	return slots
}
