package dist

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// Rounder replaces distributions that are too long, or endless, by ones nearby.
//
// It works in fixed point and always rounds down, so each outcome has at least
// the mass that it is given. Whatever those masses lack of 1 therefore bounds
// how far any event's probability is off, and settle measures that. Its results
// are ordinary distributions, so a Calc can do anything with them.
type Rounder struct {
	*Calc
	// Limbs is the precision, in 64 bits after the point. It is 2 or more.
	Limbs int
	// Slack grows by a bound on the total variation distance of each result from
	// the true one, in units of the last place.
	Slack float64
	// Cut is set once a result may lack an outcome that is possible.
	Cut bool
}

// Round returns a result with weights of at most the precision, and the same outcomes.
func (r *Rounder) Round(x Result) Result {
	if x.Dist == nil || x.Dist.weights.limbs() <= r.Limbs {
		return x
	}
	r.Spend(distCost)
	x.Dist = r.settle(&Dist{values: x.Dist.values, tags: x.Dist.tags, weights: r.masses(x)})
	return x
}

// IsLong reports whether the odds of so many rolls of d have more digits than the precision.
func (r *Rounder) IsLong(n int, d *Dist) bool { return Times(n, d.total.bits()-1) > int64(64*r.Limbs) }

// Bound returns the slack as a chance. It is doubled, which covers the floats that added it up.
func (r *Rounder) Bound() num.Num {
	if !(r.Slack < math.MaxFloat64/2) {
		return num.One
	}
	units := new(big.Rat).SetFloat64(2 * r.Slack)
	return num.FromRat(units).Div(num.FromInt(r.one().view(new(big.Int))))
}

// Weights returns weights for some cases, given the least chance that each can
// have. One that may have none is cut.
func (r *Rounder) Weights(least ...num.Num) []*big.Int {
	one := num.FromInt(r.one().view(new(big.Int)))
	weights, lack := make([]*big.Int, len(least)), one
	for i, chance := range least {
		mass := chance.Mul(one).Floor()
		weights[i], lack = mass.Rat().Num(), lack.Sub(mass)
		r.Cut = r.Cut || mass.Sign() == 0
	}
	r.Slack += lack.Float64()
	return weights
}

// one returns the greatest number in fixed point, which stands for 1.
func (r *Rounder) one() natural {
	return slices.Repeat(natural{^big.Word(0)}, r.Limbs*wordsPerLimb)
}

// masses returns the probabilities of a result's outcomes, rounded down.
func (r *Rounder) masses(x Result) vector {
	if x.Dist == nil {
		return vector{r.one(), r.Limbs * wordsPerLimb}
	}
	var view big.Int
	d, masses := x.Dist, r.newVector(x.Len(), 64*r.Limbs)
	shift, cost := uint(d.total.bits()), bigCost+productCost(d.weights.limbs(), r.Limbs+1)
	r.Spend(4 * cost)
	r.z.Quo(r.x.Lsh(r.one().view(&view), shift), d.Total())
	for i := range d.values {
		r.Spend(cost)
		r.x.Mul(d.weights.at(i).view(&view), &r.z)
		copy(masses.at(i), r.x.Rsh(&r.x, shift).Bits())
	}
	return masses
}

// shorten rounds down a product of two masses, in place.
func (r *Rounder) shorten(product natural) natural { return product[r.Limbs*wordsPerLimb:] }

// shortened is shorten for each of some products, in a new vector.
func (r *Rounder) shortened(products vector) vector {
	masses := r.newVector(products.len(), 64*r.Limbs)
	for i := range products.len() {
		copy(masses.at(i), r.shorten(products.at(i)))
	}
	return masses
}

// settle makes a distribution of outcomes that have masses for weights. One of
// no mass is still possible, so it gets the least, and the likeliest makes up the total.
//
// The result and the truth share all the masses, less those raised, so their
// distance is at most what the masses lack of 1, plus those raised.
func (r *Rounder) settle(d *Dist) *Dist {
	r.Spend(Times(d.Len(), 10+4*r.Limbs))
	lack, raised, likeliest := r.one(), int64(0), d.weights.at(0)
	var x, y big.Int
	for i := range d.values {
		mass := d.weights.at(i)
		lack.sub(mass)
		if mass.isZero() {
			mass[0] = 1
			raised++
		} else if mass.view(&x).Cmp(likeliest.view(&y)) > 0 {
			likeliest = mass
		}
	}
	lacked, _ := lack.view(&x).Float64()
	r.Slack += 1 + lacked + float64(raised)
	likeliest.add(lack)
	likeliest.sub(big.NewInt(raised).Bits())
	d.total = r.one()
	return d
}
