package dist

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// grid is evenly spaced numbers: the one at a position is (lo + position×step)/den.
// On a grid a distribution is a polynomial, and adding two is multiplying them.
type grid struct{ lo, step, den int64 }

// gridReach bounds a grid's numerators, so that a million of them still add up in 63 bits.
const gridReach = 1 << 40

// gridOf returns the coarsest grid that holds each distribution once that is
// moved to start at 0, if their outcomes are all small numbers.
func (c *Calc) gridOf(dists ...*Dist) (g grid, ok bool) {
	g.den = 1
	for _, d := range dists {
		c.Spend(Times(d.Len(), 8))
		for _, v := range d.values {
			n, den, small := v.Small()
			if !small || max(n, -n) > gridReach {
				return g, false
			}
			if den > 1 {
				if g.den = denominatorWith(g.den, v.Num()); g.den == 0 {
					return g, false
				}
			}
		}
	}
	for _, d := range dists {
		for _, end := range [...]ir.Value{d.values[0], d.last()} {
			n, den, _ := end.Small()
			if n, ok := num.Mul64(n, g.den/den); !ok || max(n, -n) > gridReach {
				return g, false
			}
		}
		for i := 1; i < d.Len() && g.step != 1; i++ {
			g.step = num.GCD(g.step, g.numerator(d.values[i])-g.numerator(d.values[0]))
		}
	}
	g.step = max(g.step, 1)
	return g, true
}

func (d *Dist) last() ir.Value { return d.values[d.Len()-1] }

func (g grid) numerator(v ir.Value) int64 {
	n, den, _ := v.Small()
	if den == g.den {
		return n
	}
	return n * (g.den / den)
}

func (g grid) numerators(d *Dist) []int64 {
	all := make([]int64, d.Len())
	for i, v := range d.values {
		all[i] = g.numerator(v)
	}
	return all
}

// degree returns how many steps lie between a distribution's ends.
func (g grid) degree(d *Dist) int64 {
	return (g.numerator(d.last()) - g.numerator(d.values[0])) / g.step
}

// densify returns d's weights at each step from its least outcome.
func (c *Calc) densify(g grid, d *Dist) vector {
	length := int(g.degree(d)) + 1
	if length == d.Len() {
		return d.weights
	}
	dense, lo := c.newVector(length, d.total.bits()), g.numerator(d.values[0])
	for i, v := range d.values {
		copy(dense.at(int((g.numerator(v)-lo)/g.step)), d.weights.at(i))
	}
	return dense
}

// compact returns the distribution with those weights on a grid, and takes them over.
func (c *Calc) compact(g grid, dense vector, total natural) *Dist {
	length, count := dense.len(), 0
	for i := range length {
		if !dense.at(i).isZero() {
			count++
		}
	}
	c.Hold(int64(count), int64(total.bits()))
	c.Spend(distCost + Times(count, outcomeCost))
	d := &Dist{values: make([]ir.Value, 0, count), weights: dense, total: make(natural, total.limbs()*wordsPerLimb)}
	copy(d.total, total)
	moved := count < length || dense.width != len(d.total)
	if moved {
		d.weights = c.newVector(count, total.bits())
	}
	for i := range length {
		if weight := dense.at(i); !weight.isZero() {
			if moved {
				copy(d.weights.at(d.Len()), weight)
			}
			d.values = append(d.values, g.value(i))
		}
	}
	return d
}

func (g grid) value(position int) ir.Value {
	n := g.lo + int64(position)*g.step
	if g.den == 1 {
		return ir.OfSmall(n, 1)
	}
	return ir.OfNum(num.Ratio(n, g.den))
}

// worthDensifying reports whether so many steps of a grid are cheaper to go
// through than so many outcomes are to look up.
func worthDensifying(steps, outcomes int64) bool {
	const most = 1 << 23
	return steps <= min(most, 64+8*outcomes)
}
