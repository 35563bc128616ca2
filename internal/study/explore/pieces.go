package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

const (
	mostForms = 1000
	mostPairs = 10_000
	// mostFormBits keeps repeated squaring from making huge numbers.
	mostFormBits = 256
)

// breakpoint is a value of the variable at which something may change.
type breakpoint struct {
	at    num.Num
	among int // how many pairs were compared; the fewer, the more telling it is
}

// pieces does piecewise linear arithmetic on forms, and gathers the breakpoints.
type pieces struct {
	limits   limits
	explored interval
	breaks   []breakpoint
	poles    []num.Num // where a divisor may be 0
	// unproved is set once the odds may change between two breakpoints.
	unproved bool
	curved   bool // the variable went through something that is not affine
	among    int
	work     int
}

// limits is the ends that a variable has.
type limits struct {
	interval
	hasLo, hasHi bool
}

func (l limits) inside(x num.Num) bool {
	return (!l.hasLo || l.lo.Less(x)) && (!l.hasHi || x.Less(l.hi))
}

// sample returns a point inside.
func (l limits) sample() num.Num {
	if l.hasHi {
		return middle(l.lo, l.hi)
	}
	return l.lo.Add(num.One)
}

func middle(x, y num.Num) num.Num { return x.Add(y).Div(num.Int(2)) }

// crosses reports whether two affine functions meet inside the limits, which is a breakpoint.
func (c *pieces) crosses(p, q affine) bool {
	gap := p.minus(q)
	if !gap.varies() || !c.limits.inside(gap.reaches(num.Zero)) {
		return false
	}
	c.breaks = append(c.breaks, breakpoint{gap.reaches(num.Zero), c.among})
	return true
}

// order compares two affine functions that do not cross.
func (c *pieces) order(p, q affine) int { return p.minus(q).at(c.limits.sample()).Sign() }

// guess gives up the proof, and notes where p is y. Such a point is written
// nowhere in the rules, so it does not lead a stat with no limits below zero:
// luck / (luck + 100) is not meant for -101.
func (c *pieces) guess(p affine, y num.Num) {
	c.unproved = true
	if c.limits.hasLo || !p.reaches(y).Less(num.Min(c.explored.lo, num.Zero)) {
		c.crosses(p, constant(y))
	}
}

// use notes that a value goes where the analysis cannot follow it.
func (c *pieces) use(f forms) { c.unproved = c.unproved || f.varies() }

func (c *pieces) union(sets ...forms) (f forms) {
	for _, set := range sets {
		f.all, f.open = append(f.all, set.all...), f.open || set.open
	}
	c.work += len(f.all)
	slices.SortFunc(f.all, compareAffine)
	f.all = slices.CompactFunc(f.all, func(p, q affine) bool { return compareAffine(p, q) == 0 })
	if slices.ContainsFunc(f.all, func(p affine) bool { return p.slope.Bits()+p.offset.Bits() > mostFormBits }) {
		c.use(f)
		return anyNumber
	}
	return c.thin(f, mostForms)
}

func (c *pieces) thin(f forms, most int) forms {
	if len(f.all) <= most {
		return f
	}
	c.use(f)
	return forms{Evenly(f.all, most), true}
}

// pairwise applies an operator to each form of a with each of b.
func (c *pieces) pairwise(a, b forms, apply func(p, q affine) forms) forms {
	const side = 30 // of what is kept of too many pairs
	varies := a.varies() || b.varies()
	if pairs := len(a.all) * len(b.all); pairs > mostPairs || pairs > mostForms && !varies {
		a, b = c.thin(a, side), c.thin(b, side)
	}
	c.among = len(a.all) * len(b.all)
	result := forms{open: a.open || b.open}
	c.unproved = c.unproved || result.open && varies
	for _, p := range a.all {
		for _, q := range b.all {
			one := apply(p, q)
			result.all, result.open = append(result.all, one.all...), result.open || one.open
		}
	}
	if result.open {
		result = result.opened()
	}
	return c.union(result)
}

func just(all ...affine) forms { return forms{all: all} }

// curve stands for a function of the variable that is not linear.
func (c *pieces) curve() forms {
	c.unproved, c.curved = true, true
	return just(affine{slope: num.One}).opened()
}

func (c *pieces) add(p, q affine) forms      { return just(p.plus(q)) }
func (c *pieces) subtract(p, q affine) forms { return just(p.minus(q)) }

func (c *pieces) multiply(p, q affine) forms {
	switch {
	case !q.varies():
		return just(p.times(q.offset))
	case !p.varies():
		return just(q.times(p.offset))
	}
	return c.curve()
}

func (c *pieces) divide(p, q affine) forms {
	switch {
	case q.varies():
		c.guess(q, num.Zero)
		c.poles = append(c.poles, q.reaches(num.Zero))
		return c.curve()
	case q.offset.Sign() == 0:
		return forms{} // the roll fails
	}
	return just(p.times(q.offset.Inv()))
}

func (c *pieces) modulo(p, q affine) (f forms) {
	switch {
	case q.varies() || q.offset.Sign() == 0:
		return c.divide(p, q)
	case !p.varies():
		return constants(p.offset.Mod(q.offset))
	}
	quotients := c.floors(p.times(q.offset.Inv()))
	for _, k := range quotients.all {
		f.all = append(f.all, p.minus(k.times(q.offset)))
	}
	f.open = quotients.open
	return f
}

// floors returns the whole numbers that p rounds down to, and notes where it
// passes them. If they are too many, it is open and holds those explored first.
func (c *pieces) floors(p affine) forms {
	const mostGuessed = 16
	if !p.varies() {
		return constants(p.offset.Floor())
	}
	over := func(x interval) interval { return point(p.at(x.lo).Floor()).or(point(p.at(x.hi).Floor())) }
	steps := over(c.limits.interval)
	f, note := wholes(steps), func(k num.Num) { c.crosses(p, constant(k)) }
	if f.open || !c.limits.hasHi {
		steps = over(c.explored)
		steps.hi = num.Min(steps.hi.Add(num.One), steps.lo.Add(num.Int(mostGuessed)))
		f, note = wholes(steps).opened(), func(k num.Num) { c.guess(p, k) }
	}
	c.among = len(f.all)
	for _, k := range f.all {
		note(k.offset)
	}
	return f
}

// wholes returns the whole numbers of an interval.
func wholes(x interval) (f forms) {
	if !x.hi.Sub(x.lo).Less(num.Int(mostForms)) {
		return constants(x.lo, x.hi).opened()
	}
	for k := x.lo.Ceil(); !x.hi.Less(k); k = k.Add(num.One) {
		f.all = append(f.all, constant(k))
	}
	return f
}

// floor rounds down each form plus a shift.
func (c *pieces) floor(f forms, shift num.Num) forms {
	return c.pairwise(f, constants(shift), func(p, q affine) forms {
		p = p.plus(q)
		if steps := c.floors(p); !steps.open {
			return steps
		}
		return just(p, p.minus(constant(num.One))).opened() // it lies between these
	})
}

// extreme returns the greater of two values if sign is 1, and the lesser if it is -1.
func (c *pieces) extreme(a, b forms, sign int) forms {
	return c.pairwise(a, b, func(p, q affine) forms {
		switch {
		case c.crosses(p, q):
			return just(p, q)
		case c.order(p, q) == sign:
			return just(p)
		}
		return just(q)
	})
}

func (c *pieces) compare(op ir.Op, a, b forms) forms {
	result := c.pairwise(a, b, func(p, q affine) forms {
		if c.crosses(p, q) {
			return eitherBool
		}
		return truth(eval.Holds(op, c.order(p, q)))
	})
	if result.open {
		return eitherBool
	}
	return result
}

// chance uses a probability, unless it is below 0 or above 1 all the way.
func (c *pieces) chance(f forms) {
	c.pairwise(f, constants(num.Zero, num.One), func(p, end affine) forms {
		if !p.varies() {
			return forms{}
		}
		reached := c.limits.inside(p.reaches(end.offset))
		if reached || c.order(p, constant(num.Zero)) > 0 && c.order(p, constant(num.One)) < 0 {
			c.guess(p, end.offset)
		}
		return forms{}
	})
}
