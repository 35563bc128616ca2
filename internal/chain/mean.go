package chain

import (
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/num"
)

// Mean returns the mean of a wait that always ends.
func (w *Wait) Mean(spend Meter) (num.Num, error) {
	mean := num.Zero
	err := w.interarrivals(spend, func(l interarrival, repeats int64) error {
		steps, err := fraction(l.steps, l.over, spend)
		if err != nil {
			return err
		}
		steps = multiple(steps, repeats)
		if mean.Sign() == 0 {
			mean = steps
		} else if err = spend(numCost(mean, steps)); err == nil {
			mean = mean.Add(steps)
		}
		return err
	})
	return mean, err
}

func multiple(x num.Num, times int64) num.Num {
	if times == 1 {
		return x // which spares a long fraction its gcd
	}
	return x.Mul(num.Int(times))
}

// Never returns the probability that the wait does not end.
func (w *Wait) Never(spend Meter) (num.Num, error) {
	switch {
	case !w.MayNeverEnd:
		return num.Zero, nil
	case w.Shortest == Impossible:
		return num.One, nil
	}
	ends, over := big.NewInt(1), big.NewInt(1)
	err := w.interarrivals(spend, func(l interarrival, repeats int64) error {
		p, err := fraction(l.successes, l.over, spend)
		if err != nil || p.Equal(num.One) {
			return err
		}
		length := float64(p.Bits())*float64(repeats)/64 + float64(words(over))
		if err := spend(cost.Units(length * length)); err != nil {
			return err
		}
		exponent := big.NewInt(repeats)
		ends.Mul(ends, new(big.Int).Exp(p.Rat().Num(), exponent, nil))
		over.Mul(over, new(big.Int).Exp(p.Rat().Denom(), exponent, nil))
		return nil
	})
	if err != nil {
		return num.Zero, err
	}
	return fraction(ends.Sub(over, ends), over, spend)
}

// interarrival is the part of a wait from one success to the next, given that it gets
// so far: its expected steps and its chance of success, over a denominator.
type interarrival struct{ steps, successes, over *big.Int }

// interarrivals visits each in turn. Once one ends as it began, all the rest are
// alike, and it is visited once for them all.
func (w *Wait) interarrivals(spend Meter, visit func(l interarrival, repeats int64) error) error {
	const failure = -1 // the other tallies are the states that successes lead to
	start := startAt(0)
	for left := w.times; left > 0; left-- {
		taken, err := w.chain.expectedCounts(start, func(_ int, e Edge) (bool, int) {
			switch {
			case fails(e):
				return !w.doomed[e.To], failure
			case left == 1:
				return false, 0
			case w.doomed[e.To]:
				return false, failure
			}
			return false, e.To
		}, spend)
		if err != nil {
			return err
		}
		l := interarrival{steps: total(taken.tallies), over: taken.over.Mul(taken.over, total(start))}
		next := slices.DeleteFunc(taken.tallies, func(t term[*big.Int]) bool { return t.at == failure })
		l.successes = total(next)
		if err := visit(l, 1); err != nil || left == 1 {
			return err
		}
		if err := simplify(next, spend); err != nil {
			return err
		}
		// The last differs if it may succeed into doom, so it is always walked.
		if left > 2 && slices.EqualFunc(start, next, sameWeight) {
			if err := visit(l, left-2); err != nil {
				return err
			}
			left = 2
		}
		start = next
	}
	return nil
}

func sameWeight(a, b term[*big.Int]) bool { return a.at == b.at && a.by.Cmp(b.by) == 0 }

// simplify divides weights by their greatest common divisor.
func simplify(weights []term[*big.Int], spend Meter) error {
	divisor := new(big.Int)
	for _, weight := range weights {
		if err := spend(gcdCost(weight.by, divisor)); err != nil {
			return err
		}
		divisor.GCD(nil, nil, divisor, weight.by)
	}
	for _, weight := range weights {
		weight.by.Quo(weight.by, divisor)
	}
	return nil
}
