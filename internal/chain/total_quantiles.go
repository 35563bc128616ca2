package chain

import (
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/luck-engine/luck/internal/num"
)

// Quantiles returns, for shares above 0 and up to 1 in rising order, the least
// total that so many do not exceed, or nil if there is none. It needs the
// chance of never ending, and else the mean.
func (t *Total) Quantiles(shares []num.Num, never, mean num.Num, allowance int64, spend Meter) ([]*num.Num, error) {
	found, open := t.settled(shares, never)
	switch {
	case len(open) == 0:
		return found, nil
	case t.wait != nil:
		steps, err := t.wait.Quantiles(open, never, num.Max(num.Zero, t.stepsTo(mean)), spend)
		for i := 0; i < len(steps) && err == nil; i++ {
			found[i] = t.after(num.FromInt(steps[i]))
		}
		return found, err
	case t.Least == nil:
		return nil, ErrNoLeast
	}
	l, err := t.exactLattice(spend)
	if err != nil {
		return nil, err
	}
	crossings, err := l.crossings(open, t.reach(open, mean)/2/l.unit.Float64(), allowance, spend)
	for i := 0; i < len(crossings) && err == nil; i++ {
		found[i] = new(t.at(l, crossings[i].level))
		if !crossings[i].sure {
			found[i], err = t.quantileFrom(*found[i], open[i], l.unit, spend)
		}
	}
	return found, err
}

// settled finds the quantiles that need no search, and returns the first shares, which do.
func (t *Total) settled(shares []num.Num, never num.Num) (found []*num.Num, open []num.Num) {
	found = make([]*num.Num, len(shares))
	for i, share := range shares {
		switch num.One.Sub(never).Cmp(share) {
		case 1:
			open = shares[:i+1]
		case 0:
			found[i] = t.Most
		}
	}
	return found, open
}

// reach guesses how far above the least total the last quantile is, as if the tail were exponential.
func (t *Total) reach(shares []num.Num, mean num.Num) float64 {
	if t.MayNeverEnd {
		return 0
	}
	return (mean.Float64() - t.Least.Float64()) * -math.Log(num.One.Sub(shares[len(shares)-1]).Float64())
}

func (t *Total) at(l *lattice, level int64) num.Num { return t.Least.Add(l.unit.Mul(num.Int(level))) }

// crossing is the first level by which a share of the totals may have ended, and whether it surely has.
type crossing struct {
	level int64
	sure  bool
}

func (l *lattice) crossings(shares []num.Num, reach float64, allowance int64, spend Meter) (found []crossing, err error) {
	err = l.search(reach, allowance, spend, func() func(band) bool {
		found = nil
		return func(b band) bool {
			for len(found) < len(shares) {
				share, margin := shares[len(found)].Float64(), b.errorBound+2*rounding
				i := sort.SearchFloat64s(b.done, share-margin)
				if i == len(b.done) {
					return true
				}
				found = append(found, crossing{b.first + int64(i), b.done[i] >= share+margin})
			}
			return false
		}
	})
	return found, err
}

// quantileFrom finds a quantile in exact numbers, given a total that is no greater.
func (t *Total) quantileFrom(bound, share, unit num.Num, spend Meter) (*num.Num, error) {
	for ; ; bound, unit = bound.Add(unit), unit.Add(unit) {
		totals, weights, over, err := t.upTo(bound, true, spend)
		if err != nil {
			return nil, err
		}
		outcomes := make([]term[num.Num], len(totals))
		for i, total := range totals {
			outcomes[i] = term[num.Num]{i, total}
		}
		slices.SortFunc(outcomes, func(a, b term[num.Num]) int { return a.by.Cmp(b.by) })
		done, needed := new(big.Int), ceilTimes(over, share)
		for _, outcome := range outcomes {
			if done.Add(done, weights[outcome.at]).Cmp(needed) >= 0 {
				return &outcome.by, nil
			}
		}
	}
}

// Bracket is two numbers that a third is proved to lie between.
type Bracket struct{ Low, High num.Num }

// Brackets bounds the quantiles of a total that always ends, where they are
// too much work to find. Rounding every reward down to a coarse unit can only
// lower a quantile, and rounding up can only raise it.
func (t *Total) Brackets(shares []num.Num, mean num.Num, allowance int64, spend Meter) ([]Bracket, error) {
	if t.wait != nil || t.Least == nil || t.MayNeverEnd {
		return nil, ErrTooMuch
	}
	const slack = 1e-7 // of a share, which is far more than a sweep's error
	brackets, reach := make([]Bracket, len(shares)), t.reach(shares, mean)
	for side, round := range []func(num.Num) num.Num{num.Num.Floor, num.Num.Ceil} {
		l, err := t.coarseLattice(reach, round, allowance/2, spend)
		if err != nil {
			return nil, err
		}
		shifted := slices.Clone(shares)
		for i := range shifted {
			shifted[i] = shifted[i].Add(num.Ratio(int64(side), 1/slack))
		}
		crossings, err := l.crossings(shifted, 0, allowance/2, spend)
		if err != nil {
			return nil, err
		}
		for i, c := range crossings {
			if side == 0 {
				brackets[i].Low = t.at(l, c.level)
			} else {
				brackets[i].High = t.at(l, c.level)
			}
		}
	}
	return brackets, nil
}

// coarseLattice has a unit at which reaching so far takes about half of an allowance.
func (t *Total) coarseLattice(reach float64, round func(num.Num) num.Num, allowance int64, spend Meter) (*lattice, error) {
	levels := float64(allowance/2) / float64(t.process.chain.size())
	for {
		unit, finite := num.FromFloat(math.Exp2(math.Ceil(math.Log2(reach / levels))))
		if !finite || unit.Sign() == 0 {
			return nil, ErrTooMuch
		}
		l, err := t.lattice(unit, round, spend)
		if err != nil || l.cost(reach/unit.Float64()) <= float64(allowance/2) {
			return l, err
		}
		levels /= 2
	}
}

// Chances returns the chance of not exceeding each bound, to nine decimal places at the least.
func (t *Total) Chances(bounds []int64, allowance int64, spend Meter) ([]float64, error) {
	if t.wait != nil {
		steps := slices.Clone(bounds)
		for i := 0; i < len(steps) && t.process != nil; i++ {
			steps[i] = wholeSteps(t.stepsTo(num.Int(steps[i])))
		}
		return t.wait.Chances(steps, spend)
	}
	if t.process.doomed[0] || len(bounds) == 0 {
		return make([]float64, len(bounds)), nil
	}
	if t.Least == nil {
		return nil, ErrNoLeast
	}
	l, err := t.exactLattice(spend)
	if err != nil {
		return nil, err
	}
	return t.chancesOn(l, bounds, 1e-10, allowance, spend)
}

// Sketch is for where Chances gives ErrTooMuch. It rounds the rewards, which will do for a chart.
func (t *Total) Sketch(bounds []int64, allowance int64, spend Meter) ([]float64, error) {
	if t.wait != nil {
		return nil, ErrTooMuch
	}
	if t.Least == nil {
		return nil, ErrNoLeast
	}
	l, err := t.coarseLattice(float64(slices.Max(bounds))-t.Least.Float64(), num.Num.Round, allowance/2, spend)
	if err != nil {
		return nil, err
	}
	return t.chancesOn(l, bounds, 1, allowance/2, spend)
}

func (t *Total) chancesOn(l *lattice, bounds []int64, tolerance float64, allowance int64, spend Meter) ([]float64, error) {
	levels := make([]int64, len(bounds))
	for i, bound := range bounds {
		levels[i] = wholeSteps(num.Int(bound).Sub(*t.Least).Div(l.unit))
	}
	chances, errorBound, err := l.chances(levels, allowance, spend)
	if err == nil && errorBound > tolerance {
		return nil, ErrTooMuch
	}
	return chances, err
}

// chances returns the chance of having ended by each level, and a bound on their error.
func (l *lattice) chances(levels []int64, allowance int64, spend Meter) (chances []float64, errorBound float64, err error) {
	sorted := slices.Sorted(slices.Values(levels))
	var passed []float64 // the chance at each of the first sorted levels
	var done float64
	err = l.search(float64(slices.Max(levels)), allowance, spend, func() func(band) bool {
		passed, done = nil, 0
		return func(b band) bool {
			for _, level := range sorted[len(passed):] {
				if level >= b.first+int64(len(b.done)) {
					break
				}
				if level >= b.first {
					done = b.done[level-b.first]
				}
				passed = append(passed, done)
			}
			done, errorBound = b.done[len(b.done)-1], b.errorBound
			return len(passed) < len(sorted)
		}
	})
	if err != nil {
		return nil, 0, err
	}
	passed = append(passed, slices.Repeat([]float64{done}, len(sorted)-len(passed))...)
	chances = make([]float64, len(levels))
	for i, level := range levels {
		at, _ := slices.BinarySearch(sorted, level)
		chances[i] = passed[at]
	}
	return chances, errorBound, nil
}
