package stack

import (
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// race takes by weight, as a race of exponential clocks: each copy rings at a
// rate that is its weight, and the first n to ring are the hand.
//
// With z = eᵗ, a copy of weight w has rung by time t with odds of zʷ − 1 to 1.
// The product over the copies of 1 + y(zʷ − 1) so counts, in its powers of y,
// how many have rung. Its terms are far fewer than the hands.
type race struct {
	Calc
	total    int64 // of the weights
	product  polynomial
	holdings map[int64]num.Num
}

// polynomial holds coefficients by the power of y, below n, and then by that of z.
type polynomial []map[int64]num.Num

func (c Calc) newRace(cards []Card, n int) *race {
	r := &race{Calc: c, product: make(polynomial, n), holdings: map[int64]num.Num{}}
	r.product[0] = map[int64]num.Num{0: num.One}
	copies := map[int64]int64{}
	for _, card := range cards {
		copies[card.Weight] += card.Copies
		r.total += card.Weight * card.Copies
	}
	for _, weight := range slices.Sorted(maps.Keys(copies)) {
		r.product = r.times(r.product, weight, num.One, copies[weight])
	}
	return r
}

// times returns p × (1 + qy(zʷ − 1))ᵏ, by the binomial series. A k below 0 divides.
func (r *race) times(p polynomial, w int64, q num.Num, k int64) polynomial {
	const termCost = 60
	product, coefficient := make(polynomial, len(p)), num.One
	for rung := range product {
		product[rung] = map[int64]num.Num{}
	}
	add := func(to map[int64]num.Num, power int64, x num.Num) {
		r.Spend(termCost)
		to[power] = r.add(to[power], x)
		if to[power].Sign() == 0 {
			delete(to, power)
		}
	}
	for i := 0; len(p) > 0 && coefficient.Sign() != 0; i++ {
		next := make(polynomial, len(p)-1)
		for rung, terms := range p {
			for power, x := range terms {
				add(product[rung+i], power, r.mul(x, coefficient))
			}
		}
		coefficient = r.mul(r.mul(coefficient, q), num.Ratio(k-int64(i), int64(i)+1))
		for rung := 0; rung < len(next) && coefficient.Sign() != 0; rung++ {
			next[rung] = maps.Clone(p[rung])
			for power, x := range p[rung] {
				next[rung][power] = x.Neg()
			}
			for power, x := range p[rung] {
				add(next[rung], power+w, x)
			}
		}
		p = next
	}
	return product
}

// ringsInTime returns the chance that a copy rings while fewer than n have, as
// p counts the others: the integral over t of w × p ÷ z to the total weight.
func (r *race) ringsInTime(w int64, p polynomial) num.Num {
	byPower := map[int64]num.Num{}
	for _, terms := range p {
		for power, x := range terms {
			byPower[power] = r.add(byPower[power], x)
		}
	}
	var terms []num.Num
	for _, power := range slices.Sorted(maps.Keys(byPower)) {
		terms = append(terms, r.mul(byPower[power], num.Ratio(w, r.total-power)))
	}
	return r.sum(terms)
}

// sum adds by halves, so that few of the additions are of long fractions.
func (c Calc) sum(terms []num.Num) num.Num {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return c.add(c.sum(terms[:half]), c.sum(terms[half:]))
}

func (r *race) holds(weight int64) num.Num {
	if _, known := r.holdings[weight]; !known {
		r.holdings[weight] = r.ringsInTime(weight, r.times(r.product, weight, num.One, -1))
	}
	return r.holdings[weight]
}

// gives adds up each holder's chance of being the first to give the item.
func (r *race) gives(holders []holder) (chance num.Num) {
	blanks := r.product // of the ways in which none has yet
	for _, h := range holders {
		blanks = r.times(r.times(blanks, h.Weight, num.One, -h.Copies), h.Weight, r.sub(num.One, h.Chance), h.Copies)
	}
	for _, h := range holders {
		first := r.ringsInTime(h.Weight, r.times(blanks, h.Weight, r.sub(num.One, h.Chance), -1))
		chance = r.add(chance, r.mul(first, r.mul(h.Chance, num.Int(h.Copies))))
	}
	return chance
}
