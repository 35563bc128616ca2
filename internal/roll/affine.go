package roll

import (
	"math"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// affine is a number for each item that is base + slope × x, for one x that
// they all share, as in a table skewed by luck. Running totals of such weights
// are affine too, so a pick needs no pass over the rows when x changes, and no
// memory for each actor.
type affine struct {
	x     *ir.Node // nil if they are constant
	exact []exactLine
	lines []line // not a number where an item's fails
	// eval's steps, for all the items and for the costliest
	steps, mostSteps int64
}

type exactLine struct{ base, slope num.Num }

func (l exactLine) plus(m exactLine) exactLine {
	return exactLine{l.base.Add(m.base), l.slope.Add(m.slope)}
}

func (l exactLine) times(k num.Num) exactLine { return exactLine{l.base.Mul(k), l.slope.Mul(k)} }

// isShort reports whether eval's work with the line, at any ball, stays within num.MaxBits.
func (l exactLine) isShort() bool { return max(l.base.Bits(), l.slope.Bits()) < 1000 }

var failedLine = line{base: math.NaN()}

// findAffine returns nil unless count nodes are affine. The ith is what nodeOf
// returns, having put its item, if any, in that slot of the locals.
func (c *compiler) findAffine(slot, count int, nodeOf func(i int, locals []ir.Value) *ir.Node) *affine {
	defer func(outer *scope) { c.scope = outer }(c.scope)
	c.scope = c.scope.withConstant(slot)
	t := lineFinder{compiler: c, top: c.scope, slot: slot}
	if a := t.lines(count, nodeOf); a != nil {
		return a
	}
	t.x, t.wantsLargest = nil, true
	return t.lines(count, nodeOf)
}

func (t *lineFinder) lines(count int, nodeOf func(i int, locals []ir.Value) *ir.Node) *affine {
	a := new(affine)
	var stepsOfX int64
	for i := range count {
		t.steps, t.mentions, t.fails = 0, 0, false
		l, ok := t.line(nodeOf(i, t.scope.values))
		if t.x != a.x {
			var bounded bool
			if stepsOfX, bounded = t.maxSteps(t.x); !bounded {
				return nil
			}
			a.x = t.x
		}
		switch {
		case ok:
			a.exact, a.lines = append(a.exact, l), append(a.lines, line{l.base.Float64(), l.slope.Float64()})
		case t.fails && t.work <= eval.MaxWork:
			a.exact, a.lines = append(a.exact, exactLine{}), append(a.lines, failedLine)
		default:
			return nil
		}
		steps := t.steps + t.mentions*stepsOfX
		a.steps, a.mostSteps = a.steps+steps, max(a.mostSteps, steps)
	}
	return a
}

// lineFinder finds the line of one item at a time.
type lineFinder struct {
	*compiler
	top      *scope // outside any call
	slot     int    // of the item there
	x        *ir.Node
	mentions int64 // of x
	steps    int64 // apart from those of x
	fails    bool  // as eval would, for this item
	// wantsLargest makes x all of 1 + luck + bonus, and not its first term.
	wantsLargest bool
}

func (t *lineFinder) constant(n *ir.Node) (v ir.Value, ok bool) {
	result := t.fold(n)
	t.steps, t.fails = t.steps+result.steps, result.value.Kind() == ir.Never
	return result.value, !t.fails
}

func (t *lineFinder) line(n *ir.Node) (l exactLine, ok bool) {
	t.work++
	if t.work > budget {
		return l, false
	}
	isConstant := func(i int) bool { return t.bindingTimeOf(n.Args[i]) == constant }
	switch {
	case t.bindingTimeOf(n) == constant:
		v, ok := t.constant(n)
		return exactLine{base: v.Num()}, ok
	case t.wantsLargest && t.isShared(n):
	case n.Op == ir.Call && !isBareCall(n):
		return t.call(n)
	case n.Op == ir.If && isConstant(0):
		holds, ok := t.constant(n.Args[0])
		if !ok {
			return l, false
		}
		return t.line(n.Args[2-truth(holds.Bool()).N])
	case n.Op == ir.Add || n.Op == ir.Sub, n.Op == ir.Mul && (isConstant(0) || isConstant(1)), n.Op == ir.Div && isConstant(1):
		l, ok = t.operator(n)
		return l, ok && l.isShort()
	}
	if !t.isShared(n) || t.x != nil && !isSame(t.x, n) {
		return l, false
	}
	if t.x == nil {
		t.x = n
	}
	t.mentions++
	return exactLine{slope: num.One}, true
}

// isShared reports whether a node has one value for all the items, and can be compiled outside any call.
func (t *lineFinder) isShared(n *ir.Node) bool {
	return n.Fixed() && (len(n.Locals) == 0 || t.scope == t.top && !n.Locals.Has(t.slot))
}

func isSame(m, n *ir.Node) bool {
	return identity(m) == identity(n) || m.Op == ir.Local && n.Op == ir.Local && m.Slot == n.Slot
}

func (t *lineFinder) operator(n *ir.Node) (l exactLine, ok bool) {
	if l, ok = t.line(n.Args[0]); !ok {
		return l, false
	}
	m, ok := t.line(n.Args[1])
	switch {
	case !ok:
		return l, false
	case n.Op == ir.Add:
		return l.plus(m), true
	case n.Op == ir.Sub:
		return l.plus(m.times(num.Int(-1))), true
	case n.Op == ir.Mul && m.slope.Sign() == 0:
		return l.times(m.base), true
	case n.Op == ir.Mul:
		return m.times(l.base), true
	case m.base.Sign() == 0:
		t.fails = true
		return l, false
	}
	return l.times(m.base.Inv()), true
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
		if inner.values[i], ok = t.constant(arg); !ok || !n.Rule.Params[i].Domain.Allows(inner.values[i]) {
			t.fails = true
			return l, false
		}
	}
	t.steps++
	defer func(outer *scope) { t.scope = outer }(t.scope)
	t.scope = inner
	return t.line(n.Rule.Body)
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

// interval is the numbers from lo to hi. An end that is empty is not there.
type interval struct{ lo, hi Word }

const largestX = 1e15 // so that a slope's underflow stays harmless

// unfit stands for an x at which the lines will not do.
var unfit = Word{0, -1}

// asFloat returns the number whose bits compileX put in a word.
func (x Word) asFloat() float64 { return math.Float64frombits(uint64(x.N)) }

// compileX gives the bits of x as a float if it is in an interval, and otherwise unfit.
func (c *compiler) compileX(a *affine, in interval) *expr {
	if a.x == nil {
		return constantWord(zero)
	}
	lo, hi := -largestX, largestX // any float between these is surely in it
	if in.lo.D != 0 {
		lo = max(lo, in.lo.float()+math.Abs(in.lo.float())*floatSlack)
	}
	if in.hi.D != 0 {
		hi = min(hi, in.hi.float()-math.Abs(in.hi.float())*floatSlack)
	}
	compile := func() *expr {
		defer func(outer context) { c.context = outer }(c.context)
		c.inTail = false
		x := &struct {
			expr
			lo, hi float64
			in     interval
		}{lo: lo, hi: hi, in: in}
		if len(a.x.Locals) > 0 {
			x.expr = *c.expr(a.x)
		} else {
			c.scope = newScope(slotsIn(a.x))
			x.expr = *c.form(a.x)
		}
		return code(func(f *Frame) Word {
			w := x.get(f)
			near := w.float()
			if x.lo < near && near < x.hi || math.Abs(near) < largestX && f.isIn(w, x.in) {
				return whole(int64(math.Float64bits(near)))
			}
			return unfit
		})
	}
	if c.bindingTimeOf(a.x) == perStats {
		return c.memoise(c.statsOf(a.x), compile, func(*evaluator) Word { return unfit })
	}
	return compile()
}

func (f *Frame) isIn(x Word, in interval) bool {
	return (in.lo.D == 0 || !f.less(x, in.lo)) && (in.hi.D == 0 || !f.less(in.hi, x))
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
