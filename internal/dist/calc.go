package dist

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Meter is told of work, in units of about one multiplication of 64-bit words.
// It stops the work by panicking, after which the Calc must be Reset.
type Meter interface {
	// Spend comes with each stretch of work, of some milliseconds at most.
	Spend(units int64)
	// Expect comes before a job that will spend at least so much.
	Expect(units int64)
	// Hold comes before room is made for outcomes with weights of so many bits.
	Hold(cases, bits int64)
}

// What things cost beside their arithmetic.
const (
	distCost    = 200 // making a distribution
	outcomeCost = 60  // keeping an outcome
	limbCost    = 6   // keeping 64 bits of a weight
	lookupCost  = 25  // finding an outcome by its value
	bigCost     = 40  // a call of math/big
)

// Calc computes distributions from others. It belongs to one goroutine.
type Calc struct {
	Meter

	pending []part   // of every mixture under way, innermost last
	spare   []*table // emptied, to be used again
	scaled  vector
	nonzero [2][]int
	x, y, z big.Int
}

// Mark returns how much work is under way, for Reset.
func (c *Calc) Mark() int { return len(c.pending) }

// Reset forgets the work since a Mark, which the Meter has stopped.
func (c *Calc) Reset(mark int) { c.pending = c.pending[:mark] }

// Times multiplies counts, stopping at a number that is past every limit.
func Times[T int | int64](factors ...T) int64 {
	const most = math.MaxInt64 / 16
	result := int64(1)
	for _, factor := range factors {
		var ok bool
		if result, ok = num.Mul64(result, int64(factor)); !ok || result > most {
			return most
		}
	}
	return result
}

func productCost(a, b int) int64 { return cost.Product(int64(a), int64(b)) }
func gcdCost(a, b int) int64     { return cost.GCD(int64(a), int64(b)) }

func (c *Calc) newDist(n int, total natural) *Dist {
	c.Hold(int64(n), int64(total.bits()))
	c.Spend(distCost + Times(n, outcomeCost+limbCost*total.limbs()))
	return newDist(n, total)
}

func (c *Calc) newVector(length, bits int) vector {
	c.Hold(1, Times(length, 64*limbsFor(bits)))
	c.Spend(bigCost + Times(length, limbCost, limbsFor(bits)))
	return newVector(length, bits)
}

func (c *Calc) product(x, y natural) natural {
	c.Spend(bigCost + productCost(x.limbs(), y.limbs()))
	return product(x, y)
}

func (c *Calc) power(x natural, n int) natural {
	size := Times(x.bits(), n)
	c.Hold(1, size)
	half := int(size/128) + 1
	c.Spend(8*bigCost + 2*productCost(half, half))
	return power(x, n)
}

// Uniform returns count whole numbers from lo, all as likely.
func (c *Calc) Uniform(lo num.Num, count int64) *Dist {
	c.Hold(count, 64)
	c.Expect(Times(count, outcomeCost+int64(lo.Bits())))
	var total [wordsPerLimb]big.Word
	natural(total[:]).setSmall(count)
	d := c.newDist(int(count), total[:])
	for i := range d.values {
		if lo.Bits() >= 64 {
			c.Spend(8*bigCost + int64(lo.Bits()))
		}
		d.values[i], lo = ir.OfNum(lo), lo.Add(num.One)
		d.weights.at(i)[0] = 1
	}
	return d
}

// Chance returns true with probability p, which is above 0 and below 1.
func (c *Calc) Chance(p num.Num) *Dist {
	var room [2][wordsPerLimb]big.Word
	wins, total := natural(room[0][:]), natural(room[1][:])
	if n, d, ok := p.Small(); ok {
		wins.setSmall(n)
		total.setSmall(d)
	} else {
		wins, total = p.Rat().Num().Bits(), p.Rat().Denom().Bits()
	}
	return c.bools(wins, total)
}

func (c *Calc) bools(wins, total natural) *Dist {
	if wins.isZero() || slices.Equal(wins.trim(), total.trim()) {
		return Certain(ir.OfBool(!wins.isZero()))
	}
	d := c.newDist(2, total)
	d.values[0], d.values[1] = ir.OfBool(false), ir.OfBool(true)
	copy(d.weights.at(0), total)
	d.weights.at(0).sub(wins)
	copy(d.weights.at(1), wins)
	return d
}

// Split returns the odds that d gives any outcome but its first, and its
// distribution when it does. It has two outcomes or more, and no tags.
func (c *Calc) Split(d *Dist) (later, given *Dist) {
	given = c.rest(d)
	return c.bools(given.total, d.total), given
}

func (c *Calc) rest(d *Dist) *Dist {
	total := slices.Clone(d.total)
	total.sub(d.weights.at(0))
	rest := c.newDist(d.Len()-1, total)
	rest.values = d.values[1:]
	for i := range rest.values {
		copy(rest.weights.at(i), d.weights.at(i+1))
	}
	return rest
}

// WithoutFirst conditions a result of two outcomes or more on not giving its first.
func (c *Calc) WithoutFirst(r Result) Result {
	_, first := r.At(1)
	rest := c.rest(r.Dist)
	if _, last := r.At(r.Len() - 1); last != first {
		rest.tags = r.Dist.tags[1:]
	}
	return rest.With(first)
}

// Weighted returns an index of the weights, from 0, by its share of their
// total. None is negative, and the total is above 0.
func (c *Calc) Weighted(weights []num.Num, total num.Num) *Dist {
	common, count := int64(1), 0
	for _, weight := range weights {
		count += weight.Sign()
		if common > 0 {
			common = denominatorWith(common, weight)
		}
	}
	whole, ok := total.Mul(num.Int(common)).Int64()
	if common == 0 || !ok {
		return c.weightedLong(weights)
	}
	var room [wordsPerLimb]big.Word
	natural(room[:]).setSmall(whole)
	d, at := c.newDist(count, room[:]), 0
	for i, weight := range weights {
		if n, den, _ := weight.Small(); n > 0 {
			d.values[at] = ir.OfInt(int64(i))
			d.weights.at(at).setSmall(n * (common / den))
			at++
		}
	}
	return d
}

// denominatorWith returns the least multiple of common that makes x whole too,
// or 0 if either is past 63 bits.
func denominatorWith(common int64, x num.Num) int64 {
	_, d, small := x.Small()
	if !small {
		return 0
	}
	if multiple, ok := num.Mul64(common, d/num.GCD(common, d)); ok {
		return multiple
	}
	return 0
}

func (c *Calc) weightedLong(weights []num.Num) *Dist {
	common := big.NewInt(1)
	for _, weight := range weights {
		c.lcm(common, weight.Rat().Denom().Bits())
		c.Hold(int64(len(weights)), int64(common.BitLen()+weight.Bits()))
	}
	values, whole := make([]ir.Value, len(weights)), make([]*big.Int, len(weights))
	for i, weight := range weights {
		c.Spend(8*bigCost + 4*productCost(limbsFor(common.BitLen()), limbsFor(weight.Bits())))
		r := weight.Rat()
		values[i], whole[i] = ir.OfInt(int64(i)), new(big.Int).Mul(r.Num(), c.x.Quo(common, r.Denom()))
	}
	return FromWeights(values, whole)
}

// lcm makes z the least common multiple of itself and x.
func (c *Calc) lcm(z *big.Int, x natural) {
	if b, ok := x.small(); ok && z.BitLen() < 64 {
		if multiple, ok := num.Mul64(z.Int64(), b/num.GCD(z.Int64(), b)); ok {
			z.SetInt64(multiple)
			return
		}
	}
	var view big.Int
	divisor := x.view(&view)
	limbs := x.limbs()
	c.Spend(2*bigCost + 4*productCost(max(1, limbsFor(z.BitLen())-limbs), limbs))
	c.x.QuoRem(z, divisor, &c.y)
	if c.y.Sign() != 0 {
		c.Spend(gcdCost(limbs, limbsFor(c.y.BitLen())))
		z.Set(c.y.Mul(z, cofactor(&c.x, &c.y, divisor)))
	}
}

// Plus adds two exact results, which may be far longer than any value.
func (c *Calc) Plus(x, y num.Num) num.Num {
	limbs := limbsFor(x.Bits() + y.Bits())
	c.Spend(gcdCost(limbs, limbs))
	return x.Add(y)
}

// Reduce returns d with no factor common to all its weights, which is worth
// the time before they are raised to a power.
func (c *Calc) Reduce(d *Dist) *Dist {
	if total, ok := d.total.small(); ok {
		for i := 0; i < d.Len() && total > 1; i++ {
			weight, _ := d.weights.at(i).small()
			total = num.GCD(total, weight)
		}
		if total == 1 {
			return d
		}
	}
	var weight big.Int
	common := new(big.Int).Set(d.total.view(&weight))
	for i := 0; i < d.Len() && common.BitLen() > 1; i++ {
		c.Spend(gcdCost(d.weights.limbs(), limbsFor(common.BitLen())))
		common.GCD(nil, nil, common, d.weights.at(i).view(&weight))
	}
	if common.BitLen() == 1 {
		return d
	}
	reduced := c.newDist(d.Len(), c.x.Quo(d.total.view(&weight), common).Bits())
	reduced.values, reduced.tags = d.values, d.tags
	for i := range d.values {
		c.Spend(bigCost + 4*productCost(reduced.weights.limbs(), limbsFor(common.BitLen())))
		copy(reduced.weights.at(i), c.x.Quo(d.weights.at(i).view(&weight), common).Bits())
	}
	return reduced
}
