package dist

import (
	"math/big"
	"slices"
)

// Add returns the distribution of a+b, or nil if their outcomes are not small numbers.
func (c *Calc) Add(a, b *Dist) *Dist {
	g, ok := c.gridOf(a, b)
	if !ok {
		return nil
	}
	if !worthDensifying(g.degree(a)+g.degree(b), Times(a.Len(), b.Len())) {
		return c.pairs(a, b, g, g, g.den, func(x, y int64) int64 { return x + y })
	}
	total := c.product(a.total, b.total)
	c.Hold(int64(a.Len()+b.Len()-1), int64(total.bits()))
	sums := c.newVector(int(g.degree(a)+g.degree(b))+1, total.bits())
	if a.dice > 0 && (b.dice == 0 || a.dice < b.dice) {
		a, b = b, a
	}
	dieByDie := Times(b.dice, sums.len(), 8+3*sums.limbs())
	if b.dice > 0 && g.degree(b) < int64(b.Len()) && dieByDie < packedCost(a.Len(), b.Len(), sums.limbs()) {
		c.Expect(dieByDie / 2)
		c.addDice(sums, c.densify(g, a), b.dice, (b.Len()-1)/b.dice+1)
	} else {
		c.convolve(sums, c.densify(g, a), c.densify(g, b))
	}
	g.lo = g.numerator(a.values[0]) + g.numerator(b.values[0])
	return c.compact(g, sums, total)
}

// addDice fills sums with a polynomial times those of some fair dice. Each is
// (1 − xˢ)/(1 − x), so it takes one pass of adding and one of subtracting.
func (c *Calc) addDice(sums, a vector, dice, sides int) {
	length := a.len()
	for i := range length {
		copy(sums.at(i), a.at(i))
	}
	for range dice {
		length += sides - 1
		c.Spend(Times(length, 8+3*sums.limbs()))
		for i := 1; i < length; i++ {
			sums.at(i).add(sums.at(i - 1))
		}
		for i := length - 1; i >= sides; i-- {
			sums.at(i).sub(sums.at(i - sides))
		}
	}
}

// convolve adds the product of two polynomials to sums, by the cheapest method.
func (c *Calc) convolve(sums, a, b vector) {
	as, bs := c.terms(0, a), c.terms(1, b)
	const worthSliding = 4
	switch {
	case len(as) == 0 || len(bs) == 0:
		return
	case len(bs) >= worthSliding && isFlat(b):
		c.slide(sums, a, b)
		return
	case len(as) >= worthSliding && isFlat(a):
		c.slide(sums, b, a)
		return
	}
	each := int64(1)
	if sums.limbs() > 1 {
		each = productCost(a.limbs(), b.limbs())
	}
	slot := min(sums.limbs(), a.limbs()+b.limbs()+1)
	if packed := packedCost(a.len(), b.len(), slot); packed < Times(int64(len(as)), int64(len(bs)), each) {
		c.Expect(packed)
		c.multiplyPacked(sums, a, b, slot)
		return
	}
	c.Expect(Times(int64(len(as)), int64(len(bs)), each))
	for _, i := range as {
		c.Spend(int64(len(bs)) * each)
		if sums.width == 1 {
			row, factor := sums.words[i:], a.at(i)[0]
			for _, j := range bs {
				row[j] += factor * b.words[j*b.width]
			}
			continue
		}
		factor := a.at(i).trim()
		for _, j := range bs {
			sums.at(i+j).addProduct(factor, b.at(j))
		}
	}
}

// terms returns the positions of a polynomial that are not 0, in one of two buffers.
func (c *Calc) terms(buffer int, v vector) []int {
	terms, length := c.nonzero[buffer][:0], v.len()
	c.Spend(bigCost + 2*int64(length))
	for i := range length {
		if !v.at(i).isZero() {
			terms = append(terms, i)
		}
	}
	c.nonzero[buffer] = terms
	return terms
}

func isFlat(v vector) bool { return slices.Equal(v.words[v.width:], v.words[:len(v.words)-v.width]) }

// slide convolves with a fair die by keeping the sum of a moving window.
func (c *Calc) slide(sums, a, flat vector) {
	window, factor := make(natural, a.width+wordsPerLimb), flat.at(0).trim()
	length, sides := a.len(), flat.len()
	each := 10 + 3*productCost(a.limbs(), factor.limbs())
	for i := range length + sides - 1 {
		if i%1024 == 0 {
			c.Spend(each * int64(min(1024, length+sides-i)))
		}
		if i < length {
			window.add(a.at(i))
		}
		if i >= sides {
			window.sub(a.at(i - sides))
		}
		sums.at(i).addProduct(window, factor)
	}
}

// packedLimbs bounds one long multiplication to some milliseconds.
const packedLimbs = 1 << 14

func packedCost(a, b, slot int) int64 {
	piece := max(1, packedLimbs/slot)
	one := 8*bigCost + productCost(min(a, piece)*slot, min(b, piece)*slot) + Times(min(a, piece)+min(b, piece), slot, 4*limbCost)
	return Times(int64((a+piece-1)/piece), int64((b+piece-1)/piece), one)
}

// multiplyPacked is Kronecker substitution: with its terms far enough apart,
// a polynomial is one long number, which math/big multiplies faster.
func (c *Calc) multiplyPacked(sums, a, b vector, slot int) {
	piece := max(1, packedLimbs/slot)
	pack := func(v vector, from int) (*big.Int, int) {
		length := min(piece, v.len()-from)
		packed := newVector(length, 64*slot)
		for i := range length {
			copy(packed.at(i), v.at(from+i))
		}
		return new(big.Int).SetBits(packed.words), length
	}
	for i := 0; i < a.len(); i += piece {
		x, xLength := pack(a, i)
		for j := 0; j < b.len(); j += piece {
			y, yLength := pack(b, j)
			c.Spend(packedCost(xLength, yLength, slot))
			at := i + j
			for term := range slices.Chunk(c.x.Mul(x, y).Bits(), slot*wordsPerLimb) {
				sums.at(at).add(term)
				at++
			}
		}
	}
}
