package chain

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/num"
)

// Outcomes returns the weight of each length of a bounded wait, from the
// shortest to the longest. It returns nil as soon as that looks like taking
// more than the allowance.
func (w *Wait) Outcomes(allowance int64, spend Meter) (weights []*big.Int, err error) {
	f := w.exactFrontier()
	var growths []*big.Int
	for f.steps < w.Longest {
		left := float64(w.Longest - f.steps)
		if allowance -= f.cost; cost.Units(float64(f.cost)*left/4) > allowance {
			return nil, nil
		}
		if err := f.advance(spend); err != nil {
			return nil, err
		}
		// Each outcome is in the end multiplied up to the last denominator.
		allowance -= words(f.ended) * cost.Units(left*float64(f.growth.BitLen())/64)
		if f.steps >= w.Shortest {
			weights, growths = append(weights, f.ended), append(growths, f.growth)
		}
	}
	since := big.NewInt(1) // how much the denominator grew after an outcome
	for i, weight := range slices.Backward(weights) {
		if err := spend(2*bigCall + words(weight)*words(since)); err != nil {
			return nil, err
		}
		weights[i] = new(big.Int).Mul(weight, since)
		since.Mul(since, growths[i])
	}
	return weights, nil
}

// Within returns the exact chance that the wait ends in at most so many steps,
// and that it ends in just that many, over a denominator. It pays for putting
// them in lowest terms too, which can be most of the work. The caller must not change them.
func (w *Wait) Within(steps int64, spend Meter) (atMost, exactly, over *big.Int, err error) {
	switch {
	case w.Shortest == Impossible || steps < w.Shortest:
		return new(big.Int), new(big.Int), big.NewInt(1), nil
	case w.Longest != Unbounded && steps > w.Longest:
		never, err := w.Never(spend)
		ends := num.One.Sub(never).Rat()
		return new(big.Int).Set(ends.Num()), new(big.Int), new(big.Int).Set(ends.Denom()), err
	case w.times == 1 && w.Longest == Unbounded && w.memoryless():
		return w.chain[0].geometric(steps, spend)
	}
	if err := spend(cost.Units(float64(steps) * 8 * bigCall)); err != nil {
		return nil, nil, nil, err
	}
	p, err := w.after(steps, spend)
	if err != nil {
		return nil, nil, nil, err
	}
	return p.done, p.ended, p.over, spend(gcdCost(p.over, p.over))
}

// memoryless reports whether a failure changes nothing.
func (w *Wait) memoryless() bool {
	return !slices.ContainsFunc(w.chain[0].Edges, func(e Edge) bool { return fails(e) && e.To != 0 })
}

// geometric is Within for a state that has one failing edge, back to itself.
func (s State) geometric(steps int64, spend Meter) (atMost, exactly, over *big.Int, err error) {
	length := float64(s.Total.BitLen()) * float64(steps) / 64
	if err := spend(cost.Units(6 * length * length)); err != nil {
		return nil, nil, nil, err
	}
	miss := s.Edges[slices.IndexFunc(s.Edges, fails)].Weight
	misses := new(big.Int).Exp(miss, big.NewInt(steps-1), nil)
	over = new(big.Int).Exp(s.Total, big.NewInt(steps), nil)
	exactly = new(big.Int).Sub(s.Total, miss)
	exactly.Mul(exactly, misses)
	return misses.Sub(over, misses.Mul(misses, miss)), exactly, over, nil
}

// Chances returns the chance that the wait ends within each number of steps,
// to nine decimal places at the least.
func (w *Wait) Chances(steps []int64, spend Meter) ([]float64, error) {
	chances := make([]float64, len(steps))
	var order []int
	for i, n := range steps {
		if w.Bounded() && n >= w.Longest {
			chances[i] = 1
		} else if w.Shortest != Impossible && n >= w.Shortest {
			order = append(order, i)
		}
	}
	if order == nil {
		return chances, nil
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(steps[i], steps[j]) })
	const precision, cheap = 192, 1e5
	last := steps[order[len(order)-1]]
	squaringCost := w.squaringCost(precision, bits.Len64(uint64(last)))
	err := w.byTail(min(squaringCost, w.stepCost(float64(last))), spend, func(t *tail) bool {
		order = slices.DeleteFunc(order, func(i int) (known bool) {
			chances[i], known = t.within(steps[i])
			return known
		})
		return len(order) == 0
	})
	if err != nil || len(order) == 0 {
		return chances, err
	}
	// Squaring is preferred while it is cheap, since it keeps the digits of tiny chances.
	for r := w.resumed(); squaringCost > cheap && float64(r.work) < squaringCost; {
		if n, done := steps[order[0]], r.done; n <= r.steps || r.lo == r.hi {
			if n < r.steps {
				done = r.earlier[n]
			}
			chances[order[0]], order = float64(done)/fixedOne, order[1:]
			if len(order) == 0 {
				return chances, nil
			}
		} else if err := r.advance(spend); err != nil {
			return nil, err
		}
	}
	l, err := w.squarer(precision, spend)
	if err != nil {
		return nil, err
	}
	for _, i := range order {
		if chances[i], err = l.within(steps[i]); err != nil {
			return nil, err
		}
	}
	return chances, nil
}
