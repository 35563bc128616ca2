package dist

import (
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
)

// fromWorst returns the index of d's ith outcome, counting from the worst.
func (d *Dist) fromWorst(i int, highest bool) int {
	if highest {
		return i
	}
	return d.Len() - 1 - i
}

// Best returns the distribution of the higher, or the lower, of a and b.
func (c *Calc) Best(a, b *Dist, highest bool) *Dist {
	t := c.newTable(c.product(a.total, b.total))
	aSoFar, bSoFar := make(natural, len(a.total)), make(natural, len(b.total))
	cost := lookupCost + 2*productCost(a.weights.limbs(), b.weights.limbs())
	for i, j := 0, 0; i < a.Len() || j < b.Len(); {
		c.Spend(cost)
		// A pair of rolls is counted when the later of the two in this order is reached.
		ai, bj := a.fromWorst(i, highest), b.fromWorst(j, highest)
		if j == b.Len() || i < a.Len() && (compare(a.values[ai], b.values[bj]) <= 0) == highest {
			c.addLast(t, a.values[ai], a.weights.at(ai), bSoFar)
			aSoFar.add(a.weights.at(ai))
			i++
		} else {
			c.addLast(t, b.values[bj], b.weights.at(bj), aSoFar)
			bSoFar.add(b.weights.at(bj))
			j++
		}
	}
	return c.collectAll(t)
}

// addLast adds x×y to a table whose outcomes come in order, so need no search.
func (c *Calc) addLast(t *table, v ir.Value, x, y natural) {
	if y.isZero() {
		return
	}
	if n := len(t.values); n == 0 || !t.values[n-1].Equal(v) {
		c.extend(t, v, 0)
	}
	t.weights.at(len(t.values)-1).addProduct(x, y)
}

// BestOf returns the distribution of the highest, or the lowest, of n rolls of d.
func (c *Calc) BestOf(n int, d *Dist, highest bool) *Dist {
	d = c.Reduce(d)
	size := Times(n, d.total.bits()-1)
	c.Hold(int64(d.Len()), size)
	c.Expect(Times(int64(d.Len()), productCost(int(size/128), int(size/128))))
	best := c.newDist(d.Len(), c.power(d.total, n))
	best.values = d.values
	soFar, worse := make(natural, len(d.total)), natural(nil)
	for i := range d.values {
		i = d.fromWorst(i, highest)
		soFar.add(d.weights.at(i))
		noBetter := c.power(soFar, n)
		copy(best.weights.at(i), noBetter)
		best.weights.at(i).sub(worse)
		worse = noBetter
	}
	return best
}

// Compare returns the distribution of a comparison of a with b, given whether
// it holds when a is below, equal to and above b.
func (c *Calc) Compare(a, b *Dist, below, equal, above bool) *Dist {
	total := c.product(a.total, b.total)
	wins := make(natural, len(total))
	under, beaten := make(natural, len(b.total)), make(natural, len(b.total))
	c.Spend(Times(b.Len(), 10+b.weights.limbs()))
	j := 0
	for i, v := range a.values {
		c.Spend(lookupCost*int64(2+v.Size()) + 4*productCost(a.weights.limbs(), b.weights.limbs()))
		for ; j < b.Len() && compare(b.values[j], v) < 0; j++ {
			under.add(b.weights.at(j))
		}
		var level natural
		if j < b.Len() && b.values[j].Equal(v) {
			level = b.weights.at(j)
		}
		clear(beaten)
		if below {
			copy(beaten, b.total)
			beaten.sub(under)
			beaten.sub(level)
		}
		if equal {
			beaten.add(level)
		}
		if above {
			beaten.add(under)
		}
		wins.addProduct(a.weights.at(i), beaten)
	}
	return c.bools(wins, total)
}

// BestOfEach is BestOf for rolls whose outcomes have a rank on each of several
// axes, from 0 for the worst, of which the best on each is wanted. The chance
// that no roll is better than a point is a product of powers, and
// inclusion–exclusion gives the rest.
func (c *Calc) BestOfEach(runs []Run, sizes []int, rank func(v ir.Value, axis int) int, value func(ranks []int) ir.Value) *Dist {
	cells, total := int(Times(sizes...)), natural{1}
	for _, run := range runs {
		total = c.product(total, c.power(run.Dist.total, run.Count))
	}
	all := c.newVector(cells, total.bits())
	for r, run := range runs {
		noBetter := c.newVector(cells, run.Dist.total.bits())
		for i, v := range run.Dist.values {
			cell := 0
			for axis := len(sizes) - 1; axis >= 0; axis-- {
				cell = cell*sizes[axis] + rank(v, axis)
			}
			noBetter.at(cell).add(run.Dist.weights.at(i))
		}
		c.alongAxes(noBetter, sizes, true)
		var view big.Int
		cost := 4*bigCost + productCost(total.limbs(), total.limbs())
		for cell := range cells {
			if noBetter.at(cell).isZero() {
				clear(all.at(cell))
				continue
			}
			c.Spend(cost)
			ways := c.scratchPower(noBetter.at(cell).view(&view), run.Count)
			if r > 0 {
				ways = c.z.Mul(ways, all.at(cell).view(&view))
				clear(all.at(cell))
			}
			copy(all.at(cell), ways.Bits())
		}
	}
	c.alongAxes(all, sizes, false)
	t, ranks := c.newTable(total), make([]int, len(sizes))
	for cell := range cells {
		if all.at(cell).isZero() {
			continue
		}
		for axis, rest := 0, cell; axis < len(sizes); axis, rest = axis+1, rest/sizes[axis] {
			ranks[axis] = rest % sizes[axis]
		}
		copy(c.extend(t, value(ranks), 0), all.at(cell))
	}
	return c.collectAll(t)
}

// scratchPower returns a power from 1, in c.x or c.y. Unlike Exp, it allocates nothing once they have grown.
func (c *Calc) scratchPower(base *big.Int, n int) *big.Int {
	power, spare := c.x.Set(base), &c.y
	for bit := bits.Len(uint(n)) - 2; bit >= 0; bit-- {
		power, spare = spare.Mul(power, power), power
		if n>>bit&1 == 1 {
			power, spare = spare.Mul(power, base), power
		}
	}
	return power
}

// alongAxes makes an array's cells its running sums in every direction, or undoes that.
func (c *Calc) alongAxes(v vector, sizes []int, summing bool) {
	cells, stride := v.len(), 1
	c.Spend(Times(cells, len(sizes), 8+2*v.limbs()))
	for _, size := range sizes {
		for from := 0; from < cells; from += stride * size {
			for i := stride; i < stride*size; i++ {
				if summing {
					v.at(from + i).add(v.at(from + i - stride))
				} else {
					last := from + stride*(size+1) - 1 - i
					v.at(last).sub(v.at(last - stride))
				}
			}
		}
		stride *= size
	}
}
