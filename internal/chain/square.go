package chain

import (
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/num"
)

// squarer crosses waits too long to step through, by squaring the chain's matrix.
//
// An entry is a polynomial in the number of successes, whose coefficients are
// in fixed point and always rounded down. A whole row is packed into one
// integer, with gaps wide enough that multiplying integers multiplies and adds
// the polynomials.
type squarer struct {
	*Wait
	spend     Meter
	precision int      // bits after the point, a multiple of 64
	half      int      // the words of a coefficient, which is followed by as many of gap
	stride    int      // the words of an entry
	powers    [][]row  // the matrix, its square, and so on
	loss      *big.Int // the most that rounding takes from a row in each step
	one       *big.Int
}

// row holds, for each state, the chance of being there with the wait not yet over.
type row []big.Word

// squaringCost estimates the work of reaching 2^doublings steps.
func (w *Wait) squaringCost(precision, doublings int) float64 {
	states, length := float64(len(w.chain)), float64(2*w.times-1)*float64(precision)/32
	// A row only reaches the components that come before its own.
	entries, before := 0.0, 0.0
	members, _ := w.chain.components(func(e Edge) bool { return fails(e) || w.times > 1 })
	for _, group := range members {
		before += float64(len(group))
		entries += float64(len(group)) * before
	}
	return float64(doublings) * entries * (2*bigCall + states*entryCost(length))
}

// entryCost is the work of multiplying two entries of that many words, half of which are gaps.
func entryCost(length float64) float64 {
	words := cost.Units(length)
	return float64(cost.Product(words, words)+3*words) / 2
}

func (w *Wait) squarer(precision int, spend Meter) (*squarer, error) {
	states := len(w.chain)
	// Memory is dearer than time, so that a huge matrix is refused before it is made.
	if err := spend(cost.Units(float64(states) * float64(states) * float64(w.times) * float64(8*precision))); err != nil {
		return nil, err
	}
	l := &squarer{Wait: w, spend: spend, precision: precision, half: precision / bits.UintSize}
	l.stride = 2 * l.half * int(2*w.times-1)
	l.one = new(big.Int).Lsh(big.NewInt(1), uint(precision))
	l.loss = big.NewInt(4 * int64(states) * w.times)
	matrix := make([]row, states)
	for s, state := range w.chain {
		matrix[s] = make(row, states*l.stride)
		for _, e := range state.Edges {
			if fails(e) || w.times > 1 {
				copy(matrix[s][e.To*l.stride+e.Label*2*l.half:], fixed(e.Weight, state.Total, precision).Bits())
			}
		}
	}
	l.powers = [][]row{matrix}
	return l, nil
}

// after returns where r is 2^power steps later. A nil row is the start.
func (l *squarer) after(r row, power int) (row, error) {
	for len(l.powers) <= power {
		last := len(l.powers) - 1
		square := make([]row, len(l.chain))
		for s, from := range l.powers[last] {
			var err error
			if square[s], err = l.after(from, last); err != nil {
				return nil, err
			}
		}
		l.powers = append(l.powers, square)
	}
	if r == nil {
		return l.powers[power][0], nil
	}
	length := float64(l.stride) * bits.UintSize / 64
	each := 2*bigCall + cost.Units(float64(len(l.chain))*entryCost(length))
	if err := l.spend(cost.Units(40 * float64(len(l.chain)) * length)); err != nil {
		return nil, err
	}
	var sum, product, entry, onward big.Int
	for s, from := range l.powers[power] {
		entry.SetBits(r[s*l.stride : (s+1)*l.stride])
		if entry.Sign() != 0 {
			if err := l.spend(each); err != nil {
				return nil, err
			}
			sum.Add(&sum, product.Mul(onward.SetBits(from), &entry))
		}
	}
	result, wide := make(row, len(r)), sum.Bits()
	for at := range l.coefficients {
		copy(result[at:at+l.half], wide[min(at+l.half, len(wide)):])
	}
	return result, nil
}

// coefficients yields where each starts in a row.
func (l *squarer) coefficients(yield func(int) bool) {
	for s := range l.chain {
		for successes := range int(l.times) {
			if !yield(s*l.stride + successes*2*l.half) {
				return
			}
		}
	}
}

// done returns, in fixed point, a chance that the wait is over which is too
// high by at most the loss of each step so far.
func (l *squarer) done(r row) *big.Int {
	done := new(big.Int).Set(l.one)
	var x big.Int
	for at := range l.coefficients {
		done.Sub(done, x.SetBits(r[at:at+l.half]))
	}
	return done
}

// quantile returns the least number of steps by which a share of the waits
// are over. It is nil if the precision cannot tell, and then far says
// whether that is only because the number is so large.
func (l *squarer) quantile(share num.Num) (steps *big.Int, far bool, err error) {
	goal := ceilTimes(l.one, share)
	var short row // the latest that surely falls short
	steps = new(big.Int)
	// leap goes 2^power steps on, if that still falls short, and else returns how far it would be.
	leap := func(power int) (*big.Int, error) {
		r, err := l.after(short, power)
		if err != nil {
			return nil, err
		}
		if done := l.done(r); done.Cmp(goal) >= 0 {
			return done, nil
		}
		short, steps = r, steps.Add(steps, new(big.Int).Lsh(big.NewInt(1), uint(power)))
		return nil, nil
	}
	var reached *big.Int
	power := -1
	for reached == nil {
		if power++; 2*power+l.loss.BitLen()+24 > l.precision {
			return nil, true, nil
		}
		if reached, err = leap(power); err != nil {
			return nil, false, err
		}
	}
	for power--; power >= 0; power-- {
		done, err := leap(power)
		if err != nil {
			return nil, false, err
		} else if done != nil {
			reached = done
		}
	}
	steps.Add(steps, big.NewInt(1))
	if reached.Sub(reached, new(big.Int).Mul(steps, l.loss)).Cmp(goal) < 0 {
		return nil, false, nil
	}
	return steps, false, nil
}

// within returns the chance that the wait is over in so many steps, 1 or more.
func (l *squarer) within(steps int64) (float64, error) {
	done, err := l.doneAfter(steps)
	if err != nil {
		return 0, err
	}
	return ratio(done, l.one), nil
}

// doneAfter is done after so many steps, 1 or more.
func (l *squarer) doneAfter(steps int64) (_ *big.Int, err error) {
	var r row
	for power := 0; steps>>power > 0; power++ {
		if steps>>power&1 == 1 {
			if r, err = l.after(r, power); err != nil {
				return nil, err
			}
		}
	}
	return l.done(r), nil
}
