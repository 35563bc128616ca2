package chain

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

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
// mean. It is infinite if the wait from some state is beyond floats.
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
	cost := 200 + 20*c.size()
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
		if math.IsNaN(v[0]) {
			return math.Inf(1), nil
		}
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
			chances[s][i] = p
			if !fails(e) {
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
