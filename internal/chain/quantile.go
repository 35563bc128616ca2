package chain

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// Quantiles returns, for each share above 0 and up to 1 in rising order, the
// least number of steps within which the wait ends that often, or nil if
// there is none. It needs the wait's chance of never ending, and else its mean.
func (w *Wait) Quantiles(shares []num.Num, never, mean num.Num, spend Meter) ([]*big.Int, error) {
	found := make([]*big.Int, len(shares))
	ends, open := num.One.Sub(never), 0
	for i, share := range shares {
		if order := ends.Cmp(share); order > 0 {
			open++
		} else if order == 0 && w.Longest != Unbounded {
			found[i] = big.NewInt(w.Longest)
		}
	}
	if open == 0 {
		return found, nil
	}
	q := quantiles{w, shares[:open], found[:open], spend}
	// The last quantile is mostly within five times the mean, where there is one.
	stepCost, squaringCost := w.stepCost(5*mean.Float64()), w.squaringCost(128, max(16, mean.Ceil().Bits()+3))
	if err := w.byTail(min(stepCost, squaringCost), spend, q.fromTail); err != nil || q.complete() {
		return found, err
	}
	exactCost := math.Inf(1)
	if stepCost < squaringCost {
		var err error
		if exactCost, err = q.inFixedPoint(squaringCost); err != nil {
			return nil, err
		}
	}
	if exactCost > squaringCost {
		if err := q.bySquaring(); err != nil {
			return nil, err
		}
	}
	return found, q.exactly()
}

// floorTimes and ceilTimes return a share of x, made whole.
func floorTimes(x *big.Int, share num.Num) *big.Int {
	product := new(big.Int).Mul(x, share.Rat().Num())
	return product.Div(product, share.Rat().Denom())
}

func ceilTimes(x *big.Int, share num.Num) *big.Int {
	negated := floorTimes(x, share.Neg())
	return negated.Neg(negated)
}

// quantiles is a search in which each method finds what it can of those left.
type quantiles struct {
	*Wait
	shares []num.Num
	found  []*big.Int
	spend  Meter
}

func (q quantiles) complete() bool { return !slices.Contains(q.found, nil) }

func (q quantiles) fromTail(t *tail) (complete bool) {
	for i, share := range q.shares {
		if q.found[i] == nil {
			q.found[i] = t.quantile(share)
		}
	}
	return q.complete()
}

// inFixedPoint steps until it has passed them all, or done that much work. It
// returns the cost of finding exactly those that it could not.
func (q quantiles) inFixedPoint(allowance float64) (exactCost float64, err error) {
	longest := 0
	for _, state := range q.chain {
		if state.Total != nil {
			longest = max(longest, state.Total.BitLen())
		}
	}
	r := q.fixedFrontier()
	for i, share := range q.shares {
		below := floorTimes(new(big.Int).SetUint64(fixedOne), share).Uint64()
		for r.done+r.errorBound < below {
			if float64(r.work) > allowance {
				return math.Inf(1), nil
			}
			if err := r.advance(q.spend); err != nil {
				return 0, err
			}
		}
		if r.done > below {
			q.found[i] = big.NewInt(r.steps)
		} else if q.found[i] == nil {
			exactCost = float64(r.errorBound/2) * (2*bigCall + float64(r.steps)*float64(longest)/128)
		}
	}
	if r.steps <= fixedHistory {
		q.stepped.Store(r)
	}
	return exactCost, nil
}

// bySquaring raises its precision for as long as a quantile is too far, but only
// once for one that it cannot tell from its neighbour, which may be a tie.
func (q quantiles) bySquaring() error {
	for precision, ties := 128, 0; ties < 2 && !q.complete(); precision *= 2 {
		l, err := q.squarer(precision, q.spend)
		if err != nil {
			return err
		}
		far := false
		for i := 0; i < len(q.found) && !far; i++ {
			if q.found[i] == nil {
				if q.found[i], far, err = l.quantile(q.shares[i]); err != nil {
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
	if q.complete() {
		return nil
	}
	f := q.exactFrontier()
	for i, share := range q.shares {
		for q.found[i] == nil {
			if f.done.Cmp(ceilTimes(f.over, share)) >= 0 {
				q.found[i] = big.NewInt(f.steps)
			} else if err := f.advance(q.spend); err != nil {
				return err
			}
		}
	}
	return nil
}
