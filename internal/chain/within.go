package chain

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// Outcomes returns the weight of each length of a bounded wait, from the
// shortest to the longest. It returns nil as soon as that looks like taking
// more than the allowance.
func (w *Wait) Outcomes(allowance int64, spend Meter) (weights []*big.Int, err error) {
	f := w.exact()
	var growths []*big.Int
	for f.steps < w.Longest {
		left := float64(w.Longest - f.steps)
		if allowance -= f.cost; estimate(float64(f.cost)*left/4) > allowance {
			return nil, nil
		}
		if err := f.advance(spend); err != nil {
			return nil, err
		}
		// Each outcome is in the end multiplied up to the last denominator.
		allowance -= words(f.ended) * estimate(left*float64(f.growth.BitLen())/64)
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
// them in lowest terms too, which can be most of the work.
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
	if err := spend(estimate(float64(steps) * 8 * bigCall)); err != nil {
		return nil, nil, nil, err
	}
	f := w.exact()
	for f.steps < steps {
		if err := f.advance(spend); err != nil {
			return nil, nil, nil, err
		}
	}
	return f.done, f.ended, f.over, spend(gcdCost(f.over, f.over))
}

// memoryless reports whether a failure changes nothing.
func (w *Wait) memoryless() bool {
	return !slices.ContainsFunc(w.chain[0].Edges, func(e Edge) bool { return fails(e) && e.To != 0 })
}

// geometric is Within for a state that has one failing edge, back to itself.
func (s State) geometric(steps int64, spend Meter) (atMost, exactly, over *big.Int, err error) {
	length := float64(s.Total.BitLen()) * float64(steps) / 64
	if err := spend(estimate(6 * length * length)); err != nil {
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
	// Leaping is preferred while it is cheap, since it keeps the digits of tiny chances.
	if allowance := w.leapCost(precision, bits.Len64(uint64(slices.Max(steps)))); allowance > cheap {
		r := w.rough()
		for len(order) > 0 && float64(r.work) < allowance {
			if r.steps == steps[order[0]] || r.lo == r.hi {
				chances[order[0]], order = float64(r.done)/roughOne, order[1:]
			} else if err := r.advance(spend); err != nil {
				return nil, err
			}
		}
		if len(order) == 0 {
			return chances, nil
		}
	}
	l, err := w.leaper(precision, spend)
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

// Quantiles returns, for each percentage from 1 to 99 in rising order, the
// least number of steps within which the wait ends that often, or nil if
// there is none. It needs the wait's chance of never ending, and else its mean.
func (w *Wait) Quantiles(percents []int, never, mean num.Num, spend Meter) ([]*big.Int, error) {
	found := make([]*big.Int, len(percents))
	ends, open := num.One.Sub(never), 0
	for i, percent := range percents {
		if order := ends.Cmp(num.Ratio(int64(percent), 100)); order > 0 {
			open++
		} else if order == 0 && w.Longest != Unbounded {
			found[i] = big.NewInt(w.Longest)
		}
	}
	if open == 0 {
		return found, nil
	}
	q := quantiles{w, percents[:open], found[:open], spend}
	leapCost := w.leapCost(128, max(16, mean.Ceil().Bits()+3))
	exactCost := math.Inf(1)
	if mean.Float64()*32 < leapCost {
		var err error
		if exactCost, err = q.roughly(leapCost); err != nil {
			return nil, err
		}
	}
	if exactCost > leapCost {
		if err := q.byLeaps(); err != nil {
			return nil, err
		}
	}
	return found, q.exactly()
}

// quantiles is a search in which each method finds what it can of those left.
type quantiles struct {
	*Wait
	percents []int
	found    []*big.Int
	spend    Meter
}

// roughly steps until it has passed them all, or done that much work. It
// returns the cost of finding exactly those that it could not.
func (q quantiles) roughly(allowance float64) (exactCost float64, err error) {
	longest := 0
	for _, state := range q.chain {
		if state.Total != nil {
			longest = max(longest, state.Total.BitLen())
		}
	}
	r := q.rough()
	for i, percent := range q.percents {
		below, _ := bits.Div64(uint64(percent)>>1, uint64(percent)<<63, 100)
		for r.done+r.doubt < below {
			if float64(r.work) > allowance {
				return math.Inf(1), nil
			}
			if err := r.advance(q.spend); err != nil {
				return 0, err
			}
		}
		if r.done > below {
			q.found[i] = big.NewInt(r.steps)
		} else {
			exactCost = float64(r.doubt/2) * (2*bigCall + float64(r.steps)*float64(longest)/128)
		}
	}
	return exactCost, nil
}

// byLeaps raises its precision for as long as a quantile is too far, but only
// once for one that it cannot tell from its neighbour, which may be a tie.
func (q quantiles) byLeaps() error {
	for precision, ties := 128, 0; ties < 2 && slices.Contains(q.found, nil); precision *= 2 {
		l, err := q.leaper(precision, q.spend)
		if err != nil {
			return err
		}
		far := false
		for i := 0; i < len(q.found) && !far; i++ {
			if q.found[i] == nil {
				if q.found[i], far, err = l.quantile(q.percents[i]); err != nil {
					return err
				}
			}
		}
		if !far {
			ties++
		}
	}
	return nil
}

func (q quantiles) exactly() error {
	if !slices.Contains(q.found, nil) {
		return nil
	}
	f := q.exact()
	var have, need big.Int
	for i, percent := range q.percents {
		for q.found[i] == nil {
			if have.Mul(f.done, big.NewInt(100)).Cmp(need.Mul(f.over, big.NewInt(int64(percent)))) >= 0 {
				q.found[i] = big.NewInt(f.steps)
			} else if err := f.advance(q.spend); err != nil {
				return err
			}
		}
	}
	return nil
}
