package dist

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Neg returns the distribution of −d, for any numbers.
func (c *Calc) Neg(d *Dist) *Dist {
	negated := c.newDist(d.Len(), d.total)
	negated.dice = d.dice
	for i, v := range d.values {
		at := d.Len() - 1 - i
		negated.values[at] = ir.OfNum(v.Num().Neg())
		copy(negated.weights.at(at), d.weights.at(i))
	}
	return negated
}

// These work in machine words. Like Add, they return nil unless the outcomes are small numbers.

// Mul returns the distribution of a×b, made whole if rounding is ir.Floor, Ceil, Trunc or Round.
func (c *Calc) Mul(a, b *Dist, rounding ir.Op) *Dist {
	ga, okA := c.narrowGridOf(a)
	gb, okB := c.narrowGridOf(b)
	if !okA || !okB {
		return nil
	}
	den := ga.den * gb.den
	if divide := divider(rounding); divide != nil {
		return c.pairs(a, b, ga, gb, 1, func(x, y int64) int64 { return divide(x*y, den) })
	}
	return c.pairs(a, b, ga, gb, den, func(x, y int64) int64 { return x * y })
}

// Quotient returns the distribution of a/b made whole by ir.Floor, Ceil, Trunc
// or Round. It is nil too unless b is always above 0.
func (c *Calc) Quotient(a, b *Dist, rounding ir.Op) *Dist {
	g, ok := c.gridOf(a, b)
	if !ok || b.values[0].Num().Sign() <= 0 {
		return nil
	}
	return c.pairs(a, b, g, g, 1, divider(rounding))
}

// divider returns what divides by a number above 0 and rounds, or nil if op is no rounding.
func divider(op ir.Op) func(x, y int64) int64 {
	switch op {
	case ir.Floor:
		return floorDiv
	case ir.Ceil:
		return func(x, y int64) int64 { return -floorDiv(-x, y) }
	case ir.Trunc:
		return func(x, y int64) int64 { return x / y }
	case ir.Round:
		return func(x, y int64) int64 { return x/y + 2*(x%y)/y }
	}
	return nil
}

func floorDiv(x, y int64) int64 {
	if (x|y)>>32 == 0 { // many processors divide narrow words several times faster
		return int64(uint32(x) / uint32(y))
	}
	floor, _ := num.Int(x).FloorDiv(num.Int(y)).Int64()
	return floor
}

// narrowGridOf is gridOf for numbers that are to be multiplied.
func (c *Calc) narrowGridOf(d *Dist) (grid, bool) {
	g, ok := c.gridOf(d)
	return g, ok && max(g.den, -g.numerator(d.values[0]), g.numerator(d.last())) < 1<<30
}

// pairs applies f, which is monotone in each operand, to every pair of
// numerators on two grids. Its results are numerators over den.
func (c *Calc) pairs(a, b *Dist, ga, gb grid, den int64, f func(x, y int64) int64) *Dist {
	xs, ys := ga.numerators(a), gb.numerators(b)
	x0, x1, y0, y1 := xs[0], xs[len(xs)-1], ys[0], ys[len(ys)-1]
	corners := []int64{f(x0, y0), f(x0, y1), f(x1, y0), f(x1, y1)}
	g, total := grid{slices.Min(corners), 1, den}, c.product(a.total, b.total)
	steps, cost := slices.Max(corners)-g.lo, 6+productCost(a.weights.limbs(), b.weights.limbs())
	each := func(cost int64, weightOf func(result int64) natural) {
		c.Expect(Times(cost, int64(len(xs)), int64(len(ys))))
		// Neighbours often give one result, as in a division, and share a multiplication.
		run := make(natural, a.weights.width)
		for j, y := range ys {
			c.Spend(cost * int64(len(xs)))
			current := f(x0, y)
			for i, x := range xs {
				if result := f(x, y); result != current {
					weightOf(current).addProduct(run, b.weights.at(j))
					current = result
					clear(run)
				}
				run.add(a.weights.at(i))
			}
			weightOf(current).addProduct(run, b.weights.at(j))
			clear(run)
		}
	}
	if worthDensifying(steps, Times(len(xs), len(ys))) {
		dense := c.newVector(int(steps)+1, total.bits())
		each(cost, func(result int64) natural { return dense.at(int(result - g.lo)) })
		return c.compact(g, dense, total)
	}
	t := c.newTable(total)
	each(cost+lookupCost, func(result int64) natural { return c.find(t, ir.OfSmall(result, 1), 0) })
	d := c.collectAll(t)
	for i := 0; i < d.Len() && den > 1; i++ {
		d.values[i] = ir.OfNum(d.values[i].Num().Div(num.Int(den)))
	}
	return d
}
