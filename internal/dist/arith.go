package dist

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// These work in machine words. Like Add, they return nil unless the outcomes
// are small numbers whose results lie close enough together.

// Neg returns the distribution of −d, for any numbers.
func (c *Calc) Neg(d *Dist) *Dist {
	negated := c.newDist(d.Len(), d.total)
	for i, v := range d.values {
		at := d.Len() - 1 - i
		negated.values[at] = ir.OfNum(v.Num().Neg())
		copy(negated.weights.at(at), d.weights.at(i))
	}
	return negated
}

// Mul returns the distribution of a×b.
func (c *Calc) Mul(a, b *Dist) *Dist {
	ga, okA := c.narrowGridOf(a)
	gb, okB := c.narrowGridOf(b)
	if !okA || !okB {
		return nil
	}
	xs, ys := ga.numerators(a), gb.numerators(b)
	times := func(x, y int64) int64 { return x * y }
	lo, hi := corners(xs, ys, times)
	return c.pairs(a, b, xs, ys, times, grid{lo, 1, ga.den * gb.den}, hi)
}

// Quotient returns the distribution of a/b made whole by ir.Floor, Ceil, Trunc
// or Round. It is nil too unless b is always above 0.
func (c *Calc) Quotient(a, b *Dist, rounding ir.Op) *Dist {
	g, ok := c.gridOf(a, b)
	if !ok || b.values[0].Num().Sign() <= 0 {
		return nil
	}
	divide := floorDiv
	switch rounding {
	case ir.Ceil:
		divide = func(x, y int64) int64 { return -floorDiv(-x, y) }
	case ir.Trunc:
		divide = func(x, y int64) int64 { return x / y }
	case ir.Round:
		divide = func(x, y int64) int64 { return x/y + 2*(x%y)/y }
	}
	xs, ys := g.numerators(a), g.numerators(b)
	lo, hi := corners(xs, ys, divide)
	return c.pairs(a, b, xs, ys, divide, grid{lo, 1, 1}, hi)
}

// Mod returns the distribution of a mod b. It is nil too unless b is always above 0.
func (c *Calc) Mod(a, b *Dist) *Dist {
	g, ok := c.gridOf(a, b)
	if !ok || b.values[0].Num().Sign() <= 0 {
		return nil
	}
	mod := func(x, y int64) int64 { return x - floorDiv(x, y)*y }
	return c.pairs(a, b, g.numerators(a), g.numerators(b), mod, grid{0, 1, g.den}, g.numerator(b.last()))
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

// corners returns the range of a function that is monotone in each operand.
func corners(xs, ys []int64, f func(x, y int64) int64) (lo, hi int64) {
	x0, x1, y0, y1 := xs[0], xs[len(xs)-1], ys[0], ys[len(ys)-1]
	return min(f(x0, y0), f(x0, y1), f(x1, y0), f(x1, y1)), max(f(x0, y0), f(x0, y1), f(x1, y0), f(x1, y1))
}

// pairs applies f to every pair of numerators. Its results are on g, up to hi.
func (c *Calc) pairs(a, b *Dist, xs, ys []int64, f func(x, y int64) int64, g grid, hi int64) *Dist {
	if !worthSpreading(hi-g.lo, Times(len(xs), len(ys))) {
		return nil
	}
	total := c.product(a.total, b.total)
	rowCost := int64(len(xs)) * (6 + productCost(a.weights.limbs(), b.weights.limbs()))
	c.Expect(Times(rowCost, int64(len(ys))))
	results := c.newVector(int(hi-g.lo)+1, total.bits())
	// Neighbours often give one result, as in a division, and share a multiplication.
	run := make(natural, a.weights.width)
	for j, y := range ys {
		c.Spend(rowCost)
		current := f(xs[0], y)
		for i, x := range xs {
			if result := f(x, y); result != current {
				results.at(int(current-g.lo)).addProduct(run, b.weights.at(j))
				current = result
				clear(run)
			}
			run.add(a.weights.at(i))
		}
		results.at(int(current-g.lo)).addProduct(run, b.weights.at(j))
		clear(run)
	}
	return c.gather(g, results, total)
}
