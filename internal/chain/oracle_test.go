package chain

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// The oracles below use plain rationals and dense matrices, and one state for
// each number of successes.

func free(int64) error { return nil }

func edge(to, label int, weight int64) Edge { return Edge{to, label, big.NewInt(weight)} }

// randomChain makes small chains, of which many cycle, split or get stuck.
func randomChain(r *rand.Rand, labels int) Chain {
	c := make(Chain, 1+r.IntN(6))
	heaviest, forwards := []int64{1, 3, 1000, 1 << 62}[r.IntN(4)], r.IntN(3) == 0
	for s := range c {
		edges := make([]Edge, 1+r.IntN(3))
		for i := range edges {
			edges[i] = edge(r.IntN(len(c)), r.IntN(labels), 1+r.Int64N(heaviest))
			if forwards && edges[i].Label != Success {
				edges[i].To = min(s+1+r.IntN(2), len(c)-1)
			}
		}
		c[s] = NewState(edges)
	}
	return c
}

// explored builds the chain of a function from states to edges.
func explored(times int64, edges func(state int) []Edge) Chain {
	var states numbering
	states.of(0)
	c, _ := Explore(times, func(s, _ int) (State, error) {
		var renumbered []Edge
		for _, e := range edges(states.names[s]) {
			if e.Weight.Sign() > 0 {
				renumbered = append(renumbered, Edge{states.of(e.To), e.Label, new(big.Int).Set(e.Weight)})
			}
		}
		if renumbered == nil {
			return State{}, nil
		}
		return NewState(renumbered), nil
	})
	return c
}

func (c Chain) edges(s int) []Edge { return c[s].Edges }

type matrix [][]*big.Rat

func zeros(n int) []*big.Rat {
	v := make([]*big.Rat, n)
	for i := range v {
		v[i] = new(big.Rat)
	}
	return v
}

func square(n int) matrix {
	m := make(matrix, n)
	for i := range m {
		m[i] = zeros(n)
	}
	return m
}

func add(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) }
func sub(x, y *big.Rat) *big.Rat { return new(big.Rat).Sub(x, y) }
func mul(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }

func (m matrix) times(v []*big.Rat) []*big.Rat {
	result := zeros(len(m))
	for i, row := range m {
		for j, x := range row {
			if x.Sign() != 0 {
				result[i].Add(result[i], mul(x, v[j]))
			}
		}
	}
	return result
}

// anySolution solves m x = b by Gauss-Jordan, with free unknowns at 0.
func (m matrix) anySolution(b []*big.Rat) []*big.Rat {
	rows := make(matrix, len(m))
	for i := range m {
		rows[i] = append(slices.Clone(m[i]), b[i])
	}
	var columns []int
	for column := range m {
		top := len(columns)
		at := slices.IndexFunc(rows[top:], func(row []*big.Rat) bool { return row[column].Sign() != 0 })
		if at < 0 {
			continue
		}
		rows[top], rows[top+at] = rows[top+at], rows[top]
		for i, row := range rows {
			if i != top && row[column].Sign() != 0 {
				factor := new(big.Rat).Quo(row[column], rows[top][column])
				for j := range row {
					row[j] = sub(row[j], mul(factor, rows[top][j]))
				}
			}
		}
		columns = append(columns, column)
	}
	x := zeros(len(m))
	for i, column := range columns {
		x[column].Quo(rows[i][len(m)], rows[i][column])
	}
	return x
}

func (m matrix) fromIdentity() matrix {
	result := square(len(m))
	for i := range m {
		for j := range m {
			result[i][j].Neg(m[i][j])
		}
		result[i][i].Add(result[i][i], big.NewRat(1, 1))
	}
	return result
}

// product returns the steps that do not end a wait, and the chance of one that does.
func (c Chain) product(times int) (q matrix, ends []*big.Rat) {
	q, ends = square(len(c)*times), zeros(len(c)*times)
	for from := range q {
		state := c[from%len(c)]
		for _, e := range state.Edges {
			to := ends[from]
			if successes := from/len(c) + e.Label; successes < times {
				to = q[from][successes*len(c)+e.To]
			}
			to.Add(to, new(big.Rat).SetFrac(e.Weight, state.Total))
		}
	}
	return q, ends
}

// lengths returns the chance that a wait takes 0, 1, 2 ... steps.
func (c Chain) lengths(times, most int) []*big.Rat {
	q, ends := c.product(times)
	chances := zeros(1)
	for range most {
		chances, ends = append(chances, ends[0]), q.times(ends)
	}
	return chances
}

// ending returns the chance that a wait ends and, if that is 1, its mean and variance.
func (c Chain) ending(times int) (ends, mean, variance *big.Rat) {
	q, last := c.product(times)
	hopeful := make([]bool, len(q))
	for range q {
		for i, row := range q {
			for j, p := range row {
				hopeful[i] = hopeful[i] || last[i].Sign() > 0 || p.Sign() > 0 && hopeful[j]
			}
		}
	}
	for i := range q {
		if !hopeful[i] {
			q[i] = zeros(len(q))
		}
	}
	a := q.fromIdentity()
	means := a.anySolution(slices.Repeat([]*big.Rat{big.NewRat(1, 1)}, len(q)))
	mean, second := means[0], a.anySolution(means)[0]
	return a.anySolution(last)[0], mean, sub(sub(add(second, second), mean), mul(mean, mean))
}

// gain returns the long-run share of a label: with A = I − P and r its chance
// in each state, r = g + A h where A g = 0, so A² h = A r.
func (c Chain) gain(label int) *big.Rat {
	p, r := square(len(c)), zeros(len(c))
	for s, state := range c {
		for _, e := range state.Edges {
			chance := new(big.Rat).SetFrac(e.Weight, state.Total)
			p[s][e.To].Add(p[s][e.To], chance)
			if e.Label == label {
				r[s].Add(r[s], chance)
			}
		}
	}
	a, twice := p.fromIdentity(), square(len(c))
	for i := range c {
		for j := range c {
			for k := range c {
				twice[i][j].Add(twice[i][j], mul(a[i][k], a[k][j]))
			}
		}
	}
	return sub(r[0], a.times(twice.anySolution(a.times(r)))[0])
}
