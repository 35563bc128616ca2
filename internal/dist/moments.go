package dist

import (
	"math"
	"math/big"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// unmetered is the Meter of work that nothing stops.
type unmetered struct{}

func (unmetered) Spend(int64)       {}
func (unmetered) Expect(int64)      {}
func (unmetered) Hold(int64, int64) {}

// Mean returns the mean of a distribution of numbers.
func (d *Dist) Mean() num.Num { return (&Calc{Meter: unmetered{}}).Mean(d) }

// Quantile returns the least outcome whose cumulative probability reaches p.
func (d *Dist) Quantile(p num.Num) ir.Value { return (&Calc{Meter: unmetered{}}).Quantiles(d, p)[0] }

// Quantiles is Quantile for several probabilities, in rising order.
func (c *Calc) Quantiles(d *Dist, ps ...num.Num) []ir.Value {
	found, soFar, passed := make([]ir.Value, len(ps)), make(natural, len(d.total)), 0
	var needed, view big.Int
	for i, p := range ps {
		r := p.Neg().Rat()
		needed.Neg(needed.Div(c.x.Mul(r.Num(), d.Total()), r.Denom()))
		for ; passed < d.Len() && (passed == 0 || soFar.view(&view).Cmp(&needed) < 0); passed++ {
			c.Spend(int64(10 + d.weights.limbs()))
			soFar.add(d.weights.at(passed))
		}
		found[i] = d.values[passed-1]
	}
	return found
}

// Mean returns the mean of a distribution of numbers.
func (c *Calc) Mean(d *Dist) num.Num { return c.meanOf(d, c.moments(d, false)) }

// MeanAndSD also returns the standard deviation, which is infinite if no float is that large.
func (c *Calc) MeanAndSD(d *Dist) (mean num.Num, sd float64) {
	m := c.moments(d, true)
	variance, over := c.varianceOf(d, m)
	var x, y big.Float
	const precision = 128
	x.Quo(x.SetPrec(precision).SetInt(variance), y.SetPrec(precision).SetInt(over))
	if f, _ := x.Float64(); f > 1e-300 && f < 1e300 {
		sd = math.Sqrt(f)
	} else {
		sd, _ = x.Sqrt(&x).Float64()
	}
	return c.meanOf(d, m), sd
}

// Variance returns that of a distribution of numbers.
func (c *Calc) Variance(d *Dist) num.Num {
	variance, over := c.varianceOf(d, c.moments(d, true))
	c.Spend(gcdCost(limbsFor(variance.BitLen()), limbsFor(over.BitLen())))
	return num.FromFrac(variance, over)
}

func (c *Calc) varianceOf(d *Dist, m *moments) (variance, over *big.Int) {
	over = c.mul(&m.den, d.Total())
	variance = c.mul(&m.squares, d.Total())
	return variance.Sub(variance, c.mul(&m.sum, &m.sum)), c.mul(over, over)
}

func (c *Calc) meanOf(d *Dist, m *moments) num.Num {
	over := c.mul(&m.den, d.Total())
	c.Spend(gcdCost(limbsFor(m.sum.BitLen()), limbsFor(over.BitLen())))
	return num.FromFrac(&m.sum, over)
}

// moments is weighted sums of some outcomes, over den, and of their squares, over den².
type moments struct{ sum, squares, den big.Int }

// moments adds up the outcomes of each denominator, and then those sums by
// halves, so that few of the additions are of long fractions.
func (c *Calc) moments(d *Dist, squares bool) *moments {
	var groups []*moments
	var m *moments
	var byDen map[int64]*moments
	var n, den, weight big.Int
	for i, v := range d.values {
		small, smallDen, ok := v.Small()
		if ok {
			n.SetInt64(small)
			den.SetInt64(smallDen)
		} else {
			r := v.Num().Rat()
			n.Set(r.Num())
			den.Set(r.Denom())
		}
		if m == nil || m.den.Cmp(&den) != 0 {
			c.Spend(lookupCost)
			if m = byDen[smallDen]; m == nil || !ok {
				c.Spend(distCost)
				m = new(moments)
				m.den.Set(&den)
				groups = append(groups, m)
			}
			if ok && len(groups) > 1 {
				if byDen == nil {
					byDen = map[int64]*moments{}
				}
				byDen[smallDen] = m
			}
		}
		c.Spend(bigCost + 3*productCost(limbsFor(n.BitLen()), d.weights.limbs()+limbsFor(n.BitLen())))
		m.sum.Add(&m.sum, c.x.Mul(&n, d.weights.at(i).view(&weight)))
		if squares {
			m.squares.Add(&m.squares, c.y.Mul(&c.x, &n))
		}
	}
	return c.addMoments(groups)
}

func (c *Calc) addMoments(groups []*moments) *moments {
	if len(groups) == 1 {
		return groups[0]
	}
	a, b := c.addMoments(groups[:len(groups)/2]), c.addMoments(groups[len(groups)/2:])
	c.Spend(gcdCost(limbsFor(a.den.BitLen()), limbsFor(b.den.BitLen())))
	common := new(big.Int).GCD(nil, nil, &a.den, &b.den)
	forA, forB := new(big.Int).Quo(&b.den, common), new(big.Int).Quo(&a.den, common)
	a.sum.Add(c.mul(&a.sum, forA), c.mul(&b.sum, forB))
	a.squares.Add(c.mul(c.mul(&a.squares, forA), forA), c.mul(c.mul(&b.squares, forB), forB))
	a.den.Set(c.mul(&a.den, forA))
	return a
}

func (c *Calc) mul(x, y *big.Int) *big.Int {
	c.Spend(bigCost + productCost(limbsFor(x.BitLen()), limbsFor(y.BitLen())))
	return new(big.Int).Mul(x, y)
}
