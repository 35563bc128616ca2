package chain

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/num"
)

// Around is Compare where the fractions are too long. It brackets the chance of
// being below a bound, and that of not exceeding it. It works to so many bits
// after the point, a multiple of 64, where it can, and else in floats.
func (t *Total) Around(bound num.Num, precision int, allowance int64, spend Meter) (below, atMost Bracket, err error) {
	var both []Bracket
	switch {
	case t.wait != nil:
		both, err = t.wait.brackets(straddle(t.stepsTo(bound)), precision, spend)
	case t.Least == nil:
		err = ErrNoLeast
	default:
		both, err = t.bracketsOnLattice(bound, allowance, spend)
	}
	if err != nil {
		return below, atMost, err
	}
	return both[0], both[1], nil
}

// straddle returns the greatest whole number below x, and the greatest not above it.
func straddle(x num.Num) []int64 {
	return []int64{wholeSteps(x.Ceil().Sub(num.One)), wholeSteps(x)}
}

func (t *Total) bracketsOnLattice(bound num.Num, allowance int64, spend Meter) ([]Bracket, error) {
	l, err := t.exactLattice(spend)
	if err != nil {
		return nil, err
	}
	chances, errorBound, err := l.chances(straddle(bound.Sub(*t.Least).Div(l.unit)), allowance, spend)
	var brackets []Bracket
	for _, chance := range chances {
		brackets = append(brackets, give(chance, errorBound+2*rounding))
	}
	return brackets, err
}

// give returns the chances that are within a margin of one.
func give(chance, margin float64) Bracket {
	middle, half := num.FromRat(new(big.Rat).SetFloat64(chance)), num.FromRat(new(big.Rat).SetFloat64(margin))
	return Bracket{num.Max(num.Zero, middle.Sub(half)), num.Min(num.One, middle.Add(half))}
}

// opposite brackets the chance that something does not happen.
func (b Bracket) opposite() Bracket { return Bracket{num.One.Sub(b.High), num.One.Sub(b.Low)} }

// brackets bounds the chance that the wait ends within each number of steps, in rising order.
func (w *Wait) brackets(steps []int64, precision int, spend Meter) ([]Bracket, error) {
	last := steps[len(steps)-1]
	if last == farthest {
		return nil, ErrTooMuch
	}
	const cheap = 2e7
	precision += 64 // for the loss of each step
	squaringCost, stepCost := w.squaringCost(precision, bits.Len64(uint64(max(1, last)))), w.stepCost(float64(last))
	if squaringCost > cheap {
		if found, err := w.bracketsByTail(steps, min(squaringCost, stepCost), spend); found != nil || err != nil {
			return found, err
		}
		if stepCost < squaringCost {
			return w.bracketsInFloats(steps, spend)
		}
	}
	l, err := w.squarer(precision, spend)
	if err != nil {
		return nil, err
	}
	found := make([]Bracket, len(steps))
	for i, n := range steps {
		if n > 0 {
			if found[i], err = l.bracket(n); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// bracketsByTail is nil unless a tail bounds them all to ten digits.
func (w *Wait) bracketsByTail(steps []int64, otherCost float64, spend Meter) (found []Bracket, err error) {
	const accuracy = 34 // bits
	err = w.byTail(otherCost, spend, func(t *tail) bool {
		for _, n := range steps {
			lo, hi := t.bounds(max(0, n))
			width := new(big.Int).Sub(hi, lo).BitLen() + accuracy
			if width > lo.BitLen() || width > new(big.Int).Sub(wideOne(), lo).BitLen() {
				found = nil
				return false
			}
			found = append(found, Bracket{num.FromFrac(lo, wideOne()), num.FromFrac(hi, wideOne())}.opposite())
		}
		return true
	})
	return found, err
}

// bracket bounds the chance that the wait is over in so many steps, 1 or more.
func (l *squarer) bracket(steps int64) (Bracket, error) {
	most, err := l.doneAfter(steps)
	if err != nil {
		return Bracket{}, err
	}
	least := new(big.Int).Mul(big.NewInt(steps), l.loss)
	least.Sub(most, least)
	return Bracket{num.Max(num.Zero, num.FromFrac(least, l.one)), num.FromFrac(most, l.one)}, nil
}

// floatFrontier steps in floats, which keep the digits of a tiny chance.
//
// Nothing is subtracted, so each operation adds at most one rounding to the
// relative error. In a step, mass meets three in a product and one for each
// edge into its state; in the sums at the end, one for each step and cell.
type floatFrontier struct {
	frontier[float64]
	chances [][]float64
	done    float64
}

const (
	faint     = 0x1p-900 // mass that is dropped, before floats lose digits and speed
	faintLoss = 0x1p-830 // more than all of that, in any work that can be paid for
)

func (w *Wait) bracketsInFloats(steps []int64, spend Meter) (found []Bracket, err error) {
	f := floatFrontier{frontier: newFrontier[float64](w, 1)}
	f.chances, _ = w.chain.floats()
	entering, perStep := make([]int, len(w.chain)), 0
	for _, state := range w.chain {
		for _, e := range state.Edges {
			if fails(e) || w.times > 1 {
				entering[e.To]++
				perStep = max(perStep, entering[e.To])
			}
		}
	}
	for _, n := range steps {
		for f.steps < n && f.lo < f.hi {
			if err := spend(f.advance()); err != nil {
				return nil, err
			}
		}
		roundings := float64(f.steps)*float64(perStep+4) + float64(w.chain.size()) + float64(len(f.now)+len(f.next))
		relative, waiting := 1.01*roundings*rounding, 0.0
		for _, mass := range f.now[f.lo:f.hi] {
			waiting += mass
		}
		// The lesser chance has the lesser error, but the doomed are not counted as waiting.
		if waiting < f.done && !w.MayNeverEnd {
			found = append(found, give(waiting, float64(waiting*relative)+faintLoss).opposite())
		} else {
			found = append(found, give(f.done, float64(f.done*relative)+faintLoss))
		}
	}
	return found, nil
}

// advance takes a step, and returns its cost.
func (f *floatFrontier) advance() int64 {
	shift := f.begin()
	now, moves := f.now[shift:f.hi], 0
	lo, hi := math.MaxInt, -1
	for cell, s := f.lo-shift, f.lo-shift; cell < len(now); cell, s = cell+1, s+1 {
		if s == len(f.hops) {
			s = 0
		}
		mass := now[cell]
		now[cell] = 0
		if mass < faint {
			continue
		}
		moves += len(f.hops[s])
		for i, h := range f.hops[s] {
			to := cell + h.by
			f.next[to] += float64(mass * f.chances[s][i]) // the conversion keeps any machine from fusing the two
			lo, hi = min(lo, to), max(hi, to)
		}
	}
	cost := int64(2*moves + (f.hi-f.lo)/2 + 32)
	ended, sum := f.end(lo, hi+1), 0.0
	for _, mass := range ended {
		sum += mass
	}
	clear(ended)
	f.done += sum
	return cost
}
