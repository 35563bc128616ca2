package dist

import (
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// SumOf returns the distribution of the sum of n rolls of d, for n from 1, or
// nil if its outcomes are not small numbers that lie close enough together.
func (c *Calc) SumOf(n int, d *Dist) *Dist {
	if n == 1 {
		return d
	}
	g, ok := c.gridOf(d)
	if !ok || !worthDensifying(Times(int64(n), g.degree(d)), Times(int64(n), Multisets(d.Len(), n))) {
		return nil
	}
	total := c.power(d.total, n)
	base := c.densify(g, d)
	length, limbs := n*(base.len()-1)+1, total.limbs()
	g.lo = int64(n) * g.numerator(d.values[0])

	stencil, terms := c.stencil(base)
	stepCost := Times(int64(terms+2), 2*bigCost+2*productCost(limbs, base.limbs()))
	byRecurrence := Times(int64(length), stepCost)
	var sums vector
	if 2*packedCost(length/2+1, length/2+1, limbs) < byRecurrence {
		sums, _ = c.square(base, d.total, n)
	} else {
		c.Expect(byRecurrence / 2)
		sums = c.newVector(length, total.bits())
		c.recur(sums, base, n, c.recurrence(base, n, stencil), stepCost)
	}
	sum := c.compact(g, sums, total)
	if isFlat(base) && base.at(0).bits() == 1 {
		sum.dice = n
	}
	return sum
}

// CountUpTo is SumOf for a distribution of 0 and 1, with every sum from k up as k. k is from 1 to n.
func (c *Calc) CountUpTo(n int, d *Dist, k int) *Dist {
	total := c.power(d.total, n)
	c.Expect(Times(int64(k), int64(total.limbs())))
	counts, rest := c.newDist(k+1, total), slices.Clone(total)
	var miss, hit, factor big.Int
	d.weights.at(0).view(&miss)
	d.weights.at(1).view(&hit)
	ways := new(big.Int).SetBits(c.power(miss.Bits(), n))
	for j := range k {
		c.Spend(4*bigCost + 8*productCost(total.limbs(), d.weights.limbs()))
		counts.values[j] = ir.OfInt(int64(j))
		copy(counts.weights.at(j), ways.Bits())
		rest.sub(ways.Bits())
		c.x.Mul(ways, factor.Mul(&hit, c.y.SetInt64(int64(n-j))))
		ways.Quo(&c.x, factor.Mul(&miss, c.y.SetInt64(int64(j+1))))
	}
	counts.values[k] = ir.OfInt(int64(k))
	copy(counts.weights.at(k), rest)
	return counts
}

// Multisets returns the ways to take n of so many kinds of thing with order
// ignored, stopping at a number that is past every limit.
func Multisets(kinds, n int) int64 {
	const most = 1 << 40
	ways := int64(1)
	for i := 1; i <= min(n, kinds-1) && ways < most; i++ {
		ways = Times(ways, int64(max(n, kinds-1)+i)) / int64(i)
	}
	return min(ways, most)
}

// square raises a polynomial and the sum of its terms to a power, by halves.
func (c *Calc) square(base vector, total natural, n int) (vector, natural) {
	if n == 1 {
		return base, total
	}
	var a vector
	var aTotal natural
	b, bTotal := base, total
	if n%2 == 0 {
		a, aTotal = c.square(base, total, n/2)
		b, bTotal = a, aTotal
	} else {
		a, aTotal = c.square(base, total, n-1)
	}
	total = c.product(aTotal, bTotal)
	sums := c.newVector(a.len()+b.len()-1, total.bits())
	c.convolve(sums, a, b)
	return sums, total
}

// term is one of a recurrence. From position back on, its factor falls by the
// slope and then multiplies the weight that lies so far back.
type term struct {
	back          int
	factor, slope *big.Int
}

// stencil returns the factor, 1 or (1−x)², that leaves p's recurrence with
// fewer terms, and about how many. Runs of equal weights cancel under the
// second, so a fair die of any size has three terms.
func (c *Calc) stencil(p vector) (factor []int64, terms int) {
	cancelled := 3
	for i := 1; i < p.len(); i++ {
		if !slices.Equal(p.at(i), p.at(i-1)) {
			cancelled += 2
		}
	}
	if plain := len(c.terms(0, p)) - 1; plain <= cancelled {
		return []int64{1}, plain
	}
	return []int64{1, -2, 1}, cancelled
}

// recurrence returns the terms of Miller's recurrence for q = pⁿ. It comes
// from p·q′ = n·p′·q, with both sides multiplied by the stencil.
func (c *Calc) recurrence(p vector, n int, stencil []int64) []term {
	length := p.len()
	c.Spend(Times(length, 4*bigCost+8*p.limbs()))
	var terms []term
	var view, factor, x, y, fixed, slope big.Int
	for back := 1; back < length+len(stencil)-1; back++ {
		fixed.SetInt64(0)
		slope.SetInt64(0)
		for shift, times := range stencil {
			if i := back - shift; i >= 0 && i < length {
				x.Mul(p.at(i).view(&view), factor.SetInt64(times))
				slope.Add(&slope, &x)
				fixed.Add(&fixed, y.Mul(&x, factor.SetInt64(int64(n)*int64(i)+1)))
			}
		}
		if fixed.Sign() != 0 || slope.Sign() != 0 {
			terms = append(terms, term{back, new(big.Int).Set(&fixed), new(big.Int).Set(&slope)})
		}
	}
	return terms
}

// recur fills q with pⁿ: the terms at position k add up to k × p[0] × q[k].
func (c *Calc) recur(q, p vector, n int, terms []term, stepCost int64) {
	last := q.len() - 1
	end := last
	if isPalindrome(p) {
		end = last / 2
	}
	copy(q.at(0), c.power(p.at(0), n))
	var view, k, factor, sum big.Int
	for at := 1; at <= end; at++ {
		c.Spend(stepCost)
		sum.SetInt64(0)
		for _, t := range terms {
			if t.back > at {
				break
			}
			t.factor.Sub(t.factor, t.slope)
			sum.Add(&sum, c.x.Mul(q.at(at-t.back).view(&view), t.factor))
		}
		factor.Mul(k.SetInt64(int64(at)), p.at(0).view(&view))
		c.x.QuoRem(&sum, &factor, &c.y)
		copy(q.at(at), c.x.Bits())
	}
	for at := end + 1; at <= last; at++ {
		copy(q.at(at), q.at(last-at))
	}
}

func isPalindrome(v vector) bool {
	for i, j := 0, v.len()-1; i < j; i, j = i+1, j-1 {
		if !slices.Equal(v.at(i), v.at(j)) {
			return false
		}
	}
	return true
}
