package chain

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// Mean returns the mean of a wait that always ends.
func (w *Wait) Mean(spend Meter) (num.Num, error) {
	mean := num.Zero
	err := w.legs(spend, func(l leg, repeats int64) error {
		steps, err := fraction(l.steps, l.over, spend)
		if err != nil {
			return err
		}
		if steps = multiple(steps, repeats); mean.Sign() == 0 {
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
	err := w.legs(spend, func(l leg, repeats int64) error {
		p, err := fraction(l.successes, l.over, spend)
		if err != nil || p.Equal(num.One) {
			return err
		}
		length := float64(p.Bits())*float64(repeats)/64 + float64(words(over))
		if err := spend(estimate(length * length)); err != nil {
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

// estimate turns a cost that may be astronomical into units.
func estimate(cost float64) int64 { return int64(min(cost, 1<<56)) }

// leg is the part of a wait from one success to the next, given that it gets
// so far: its expected steps and its chance of success, over a denominator.
type leg struct{ steps, successes, over *big.Int }

// legs visits each leg in turn. Once a leg ends as it began, all the rest are
// alike, and it is visited once for them all.
func (w *Wait) legs(spend Meter, visit func(l leg, repeats int64) error) error {
	const failure = -1 // the other tallies are the states that successes lead to
	start := startAt(0)
	for left := w.times; left > 0; left-- {
		taken, err := w.chain.walk(start, func(e Edge) (bool, int) {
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
		l := leg{steps: total(taken.tallies), over: taken.over.Mul(taken.over, total(start))}
		next := slices.DeleteFunc(taken.tallies, func(t term[*big.Int]) bool { return t.at == failure })
		l.successes = total(next)
		if err := visit(l, 1); err != nil || left == 1 {
			return err
		}
		if err := simplify(next, spend); err != nil {
			return err
		}
		// The last leg differs if it may succeed into doom, so it is always walked.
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

// reals is the field of floats.
type reals struct{}

func (reals) add(x, y float64) float64  { return x + y }
func (reals) mul(x, y float64) float64  { return x * y }
func (reals) inverse(x float64) float64 { return 1 / x }

// ratio returns n/d as a float.
func ratio(n, d *big.Int) float64 {
	if d.BitLen() <= 53 {
		return float64(n.Int64()) / float64(d.Int64())
	}
	var x, y big.Float
	f, _ := x.Quo(x.SetPrec(64).SetInt(n), y.SetPrec(64).SetInt(d)).Float64()
	return f
}

// noise is the relative difference below which two floats may stand for one number.
const noise = 1e-12

// SD returns the standard deviation of a wait that always ends, given its
// mean. It is infinite if the mean is beyond floats.
//
// A state's variance is the expected sum of the squares of the surprises still
// to come, each the change that one step makes to the expected total. No two
// large numbers cancel in that, as they would with the mean square.
func (w *Wait) SD(mean num.Num, spend Meter) (float64, error) {
	unit := mean.Float64() // of time, so that squares do not overflow
	if w.Shortest == w.Longest {
		return 0, nil
	} else if unit > 1e300 {
		return math.Inf(1), nil
	}
	c := w.chain
	chances, nodes := c.floats()
	pivots, err := eliminate(reals{}, nodes, spend)
	if err != nil {
		return 0, err
	}
	cost := 20 * c.size()
	for _, k := range pivots {
		cost += 6 * int64(len(k.ins)+len(k.outs))
	}
	means, variances := make([]float64, len(c)), make([]float64, len(c)) // with one success less to go
	for left := w.times; left > 0; left-- {
		if err := spend(cost); err != nil {
			return 0, err
		}
		m := expect(c, chances, pivots, func(_ int, e Edge) float64 {
			if fails(e) {
				return 1 / unit
			}
			return 1/unit + means[e.To]
		})
		v := expect(c, chances, pivots, func(s int, e Edge) float64 {
			rest, later := m[e.To], 0.0
			if !fails(e) {
				rest, later = means[e.To], variances[e.To]
			}
			if surprise := 1/unit + (rest - m[s]); math.Abs(surprise) > noise*m[s] {
				later += surprise * surprise
			}
			return later
		})
		if growsEvenly(means, m) && growsEvenly(variances, v) {
			return unit * math.Sqrt(v[0]+float64(left-1)*max(0, v[0]-variances[0])), nil
		}
		means, variances = m, v
	}
	return unit * math.Sqrt(variances[0]), nil
}

// floats returns the probability of each edge, and the nodes of a walk to the next success.
func (c Chain) floats() (chances [][]float64, nodes []node[float64]) {
	chances, nodes = make([][]float64, len(c)), make([]node[float64], len(c))
	for s, state := range c {
		if state.Total == nil {
			nodes[s].exit = 1
		}
		chances[s] = make([]float64, len(state.Edges))
		for i, e := range state.Edges {
			p := ratio(e.Weight, state.Total)
			if chances[s][i] = p; !fails(e) {
				nodes[s].exit += p
			} else if e.To != s {
				nodes[s].outs = append(nodes[s].outs, term[float64]{e.To, p})
			}
		}
	}
	return chances, nodes
}

// expect returns, for each state, the expected sum of what the edges gain up
// to and including the next success.
func expect(c Chain, chances [][]float64, pivots []pivot[float64], gain func(from int, e Edge) float64) []float64 {
	x := make([]float64, len(c))
	for s, state := range c {
		for i, e := range state.Edges {
			x[s] += chances[s][i] * gain(s, e)
		}
	}
	for _, k := range pivots {
		for _, in := range k.ins {
			x[in.at] += in.by * k.inverse * x[k.state]
		}
	}
	for _, k := range slices.Backward(pivots) {
		for _, out := range k.outs {
			x[k.state] += out.by * x[out.at]
		}
		x[k.state] *= k.inverse
	}
	return x
}

func growsEvenly(old, now []float64) bool {
	for s := range old {
		if math.Abs((now[s]-old[s])-(now[0]-old[0])) > noise*max(now[s], now[0]) {
			return false
		}
	}
	return true
}
