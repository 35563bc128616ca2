package chain

import (
	"math"
	"math/big"

	"github.com/luck-engine/luck/internal/cost"
)

// Successes returns the weight of each number of successes in so many steps,
// from 0. It returns nil unless they all lead to one state, and this looks
// like less work than following every count in every state.
//
// The waits between them are then a renewal process. With F the generating
// function of the first wait and W that of each later one, the chance of more
// than k is the sum of the first terms of F × Wᵏ. Baby steps and giant steps
// give all those sums from about 2√steps products of series.
func (c Chain) Successes(steps int, spend Meter) ([]*big.Int, error) {
	renewed, growth := -1, big.NewInt(1)
	for _, state := range c {
		for _, e := range state.Edges {
			if !fails(e) && renewed >= 0 && e.To != renewed {
				return nil, nil
			} else if !fails(e) {
				renewed = e.To
			}
		}
		if state.Total != nil {
			if err := spend(gcdCost(growth, state.Total)); err != nil {
				return nil, err
			}
			growth.Mul(growth, new(big.Int).Quo(state.Total, new(big.Int).GCD(nil, nil, growth, state.Total)))
		}
	}
	if renewed < 0 {
		return []*big.Int{big.NewInt(1)}, nil
	}
	n := float64(steps)
	length := n * float64(growth.BitLen()) / 64
	if math.Sqrt(n)*(bigCall+length*length/12) > float64(c.size())*(100+length) {
		return nil, nil
	}
	r := renewal{c, steps, growth, spend}
	first, err := r.wait(0)
	if err != nil {
		return nil, err
	}
	later, err := r.wait(renewed)
	if err != nil {
		return nil, err
	}
	return r.counts(first, later)
}

// series is a power series, cut off. Its nth term is a chance times growthⁿ.
type series []big.Int

type renewal struct {
	chain  Chain
	steps  int
	growth *big.Int // a multiple of each state's total
	spend  Meter
}

// wait returns the series of the wait for a success from a state.
func (r renewal) wait(from int) (series, error) {
	wait, now := make(series, r.steps+1), map[int]*big.Int{from: big.NewInt(1)}
	var product big.Int
	for step := 1; step <= r.steps; step++ {
		next, work := map[int]*big.Int{}, int64(0)
		for s, mass := range now {
			state := r.chain[s]
			if state.Total == nil {
				continue // it lies beyond the last success
			}
			work += int64(2+len(state.Edges)) * (4*bigCall + cost.Product(words(mass), words(r.growth)))
			mass.Mul(mass, product.Quo(r.growth, state.Total))
			for _, e := range state.Edges {
				product.Mul(mass, e.Weight)
				if fails(e) {
					addTo(next, e.To, &product)
				} else {
					wait[step].Add(&wait[step], &product)
				}
			}
		}
		if err := r.spend(work); err != nil {
			return nil, err
		}
		now = next
	}
	return wait, nil
}

// addTerm adds the nth term of x × y to a sum.
func (r renewal) addTerm(sum *big.Int, x, y series, n int) error {
	var product big.Int
	work := int64(n)
	for i := range n + 1 {
		if a, b := &x[i], &y[n-i]; a.Sign() != 0 && b.Sign() != 0 {
			work += bigCall + cost.Product(words(a), words(b))
			sum.Add(sum, product.Mul(a, b))
		}
	}
	return r.spend(work)
}

func (r renewal) times(x, y series) (series, error) {
	product := make(series, len(x))
	for n := range product {
		if err := r.addTerm(&product[n], x, y, n); err != nil {
			return nil, err
		}
	}
	return product, nil
}

func (r renewal) counts(first, later series) (weights []*big.Int, err error) {
	// Each baby step is Wᵇ, and each giant step the running sums of F × Wᵃᵐ.
	babies := []series{make(series, r.steps+1)}
	babies[0][0].SetInt64(1)
	for range int(math.Sqrt(float64(r.steps))) {
		baby, err := r.times(babies[len(babies)-1], later)
		if err != nil {
			return nil, err
		}
		babies = append(babies, baby)
	}
	stride, giant := babies[len(babies)-1], first
	for n := 1; n <= r.steps; n++ {
		giant[n].Add(&giant[n], new(big.Int).Mul(&giant[n-1], r.growth))
	}
	atLeast := new(big.Int).Exp(r.growth, big.NewInt(int64(r.steps)), nil)
	for {
		for _, baby := range babies[:len(babies)-1] {
			more := new(big.Int)
			if err := r.addTerm(more, giant, baby, r.steps); err != nil {
				return nil, err
			}
			weights, atLeast = append(weights, atLeast.Sub(atLeast, more)), more
			if more.Sign() == 0 {
				return weights, nil
			}
		}
		if giant, err = r.times(giant, stride); err != nil {
			return nil, err
		}
	}
}
