package chain

import (
	"math/big"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/num"
)

// Mean returns the mean of a total that always ends.
func (t *Total) Mean(spend Meter) (num.Num, error) {
	if t.process == nil {
		return t.wait.Mean(spend)
	}
	rewards, unit := OverOneDenominator(t.rewards)
	earned, over, err := t.earnings(startAt(0), rewards, spend)
	if err != nil {
		return num.Zero, err
	}
	mean, err := fraction(earned, over.Mul(over, unit), spend)
	return mean.Add(t.start), err
}

// earnings returns the expected sum of rewards from some states, with those weights.
func (t *Total) earnings(start []term[*big.Int], rewards []*big.Int, spend Meter) (earned, over *big.Int, err error) {
	taken, err := t.process.count(start, func(_ int, e Edge) int { return e.Label }, spend)
	if err != nil {
		return nil, nil, err
	}
	earned = new(big.Int)
	for _, label := range taken.tallies {
		if err := spend(cost.Product(words(label.by), words(rewards[label.at]))); err != nil {
			return nil, nil, err
		}
		earned.Add(earned, new(big.Int).Mul(label.by, rewards[label.at]))
	}
	return earned, taken.over, nil
}

// Variance returns that of a total from NewTotal that always ends.
//
// The square of a sum is the squares of its rewards, and twice each reward
// times all that come later. The latter is the earnings of a chain that starts
// in each state with the rewards that are expected to lead there.
func (t *Total) Variance(spend Meter) (num.Num, error) {
	a := t.process
	visits, err := a.count(startAt(0), func(from int, _ Edge) int { return from }, spend)
	if err != nil {
		return num.Zero, err
	}
	rewards, unit := OverOneDenominator(t.rewards)
	var sum, squares, earned, square big.Int
	arriving := make([]big.Int, len(a.chain))
	for _, visited := range visits.tallies {
		state := a.chain[visited.at]
		perWeight := new(big.Int).Quo(visited.by, state.Total)
		for _, e := range state.Edges {
			if err := spend(4 * (bigCall + cost.Product(words(perWeight), words(e.Weight)+words(rewards[e.Label])))); err != nil {
				return num.Zero, err
			}
			earned.Mul(perWeight, square.Mul(e.Weight, rewards[e.Label]))
			sum.Add(&sum, &earned)
			squares.Add(&squares, square.Mul(&earned, rewards[e.Label]))
			arriving[e.To].Add(&arriving[e.To], &earned)
		}
	}
	later, over, err := t.signedEarnings(arriving, rewards, spend)
	if err != nil {
		return num.Zero, err
	}
	// With v for visits.over, this is (squares + 2 × later/over)/v − (sum/v)².
	variance := squares.Mul(&squares, over)
	variance.Add(variance, later.Lsh(later, 1)).Mul(variance, visits.over)
	variance.Sub(variance, square.Mul(square.Mul(&sum, &sum), over))
	unit.Mul(unit, visits.over)
	return fraction(variance, over.Mul(over, unit.Mul(unit, unit)), spend)
}

// signedEarnings is earnings for a weight in each state, of either sign.
func (t *Total) signedEarnings(weights []big.Int, rewards []*big.Int, spend Meter) (earned, over *big.Int, err error) {
	earned, over = new(big.Int), big.NewInt(1)
	for _, sign := range []int{1, -1} {
		var start []term[*big.Int]
		for s := range weights {
			if weights[s].Sign() == sign && t.process.transient(s) {
				start = append(start, term[*big.Int]{s, new(big.Int).Abs(&weights[s])})
			}
		}
		if start == nil {
			continue
		}
		part, partOver, err := t.earnings(start, rewards, spend)
		if err != nil {
			return nil, nil, err
		}
		part.Mul(part, over).Mul(part, big.NewInt(int64(sign)))
		earned.Add(earned.Mul(earned, partOver), part)
		over.Mul(over, partOver)
	}
	return earned, over, nil
}

// SD returns the standard deviation of a total that always ends, given its
// mean. It is infinite if no float is that large.
func (t *Total) SD(mean num.Num, spend Meter) (float64, error) {
	if t.wait != nil {
		sd, err := t.wait.SD(t.stepsTo(mean), spend)
		return sd * t.each.Float64(), err
	}
	variance, err := t.Variance(spend)
	root := new(big.Float).SetPrec(64).SetRat(variance.Rat())
	sd, _ := root.Sqrt(root).Float64()
	return sd, err
}

// stepsTo returns the steps in which a Wait earns a total.
func (t *Total) stepsTo(total num.Num) num.Num {
	if t.process == nil {
		return total // which spares a long fraction its gcd
	}
	return total.Sub(t.base).Div(t.each)
}
