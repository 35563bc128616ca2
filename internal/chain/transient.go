package chain

import (
	"math/big"
	"slices"
)

// transientSystem is the part of a chain that a walk leaves sooner or later, with
// tallies of the edges that it takes on the way.
//
// It is a linear system. A state's unknown is its expected visits over its
// total weight, and a tally's is its expected count; each equation says
//
//	own × unknown − Σ weight × unknown of a state that leads here = start.
type transientSystem struct {
	states    int // the first equations; those of the tallies follow
	equations []equation
	exits     []*big.Int // for each state, the weight that leaves the system
}

type equation struct {
	own   *big.Int
	terms []term[*big.Int]
	start *big.Int // nil for 0
}

// add gives the equation more weight from a state. States come in order.
func (q *equation) add(from int, weight *big.Int) {
	if last := len(q.terms) - 1; last >= 0 && q.terms[last].at == from {
		q.terms[last].by = new(big.Int).Add(q.terms[last].by, weight)
	} else {
		q.terms = append(q.terms, term[*big.Int]{from, weight})
	}
}

// route says whether a walk goes on after an edge, and which tally counts the
// edge. Tallies may have any numbers.
type route func(from int, e Edge) (goesOn bool, tally int)

// counts is the expected count of each tally that can be met, over a denominator.
type counts struct {
	tallies []term[*big.Int]
	over    *big.Int
}

func total(weights []term[*big.Int]) *big.Int {
	sum := new(big.Int)
	for _, weight := range weights {
		sum.Add(sum, weight.by)
	}
	return sum
}

// expectedCounts counts the edges that are taken from some states, with those weights,
// until the route stops, which it must with probability 1.
func (c Chain) expectedCounts(start []term[*big.Int], follow route, spend Meter) (counts, error) {
	p, names, size := c.transientSystem(start, follow)
	if err := spend(10_000 + 200*size); err != nil {
		return counts{}, err
	}
	numerators, denominator, err := p.solve(spend)
	if err != nil {
		return counts{}, err
	}
	result := counts{make([]term[*big.Int], len(names)), denominator}
	for i, name := range names {
		result.tallies[i] = term[*big.Int]{name, numerators[i]}
	}
	slices.SortFunc(result.tallies, func(a, b term[*big.Int]) int { return a.at - b.at })
	return result, nil
}

// transientSystem also returns the numbers of its tallies, and how many edges it has.
func (c Chain) transientSystem(start []term[*big.Int], follow route) (p *transientSystem, names []int, size int64) {
	var states, tallied numbering
	var rows, tallies []equation
	for _, entry := range start {
		states.of(entry.at)
		rows = append(rows, equation{start: entry.by})
	}
	p = &transientSystem{}
	one := big.NewInt(1)
	for i := 0; i < len(states.names); i++ {
		state := c[states.names[i]]
		own, exit := state.Total, new(big.Int)
		for _, e := range state.Edges {
			goesOn, name := follow(states.names[i], e)
			tally := tallied.of(name)
			if tally == len(tallies) {
				tallies = append(tallies, equation{own: one})
			}
			tallies[tally].add(i, e.Weight)
			if !goesOn {
				exit.Add(exit, e.Weight)
			} else if to := states.of(e.To); to == i {
				own = new(big.Int).Sub(own, e.Weight)
			} else {
				if to == len(rows) {
					rows = append(rows, equation{})
				}
				rows[to].add(i, e.Weight)
			}
		}
		rows[i].own = own
		p.exits = append(p.exits, exit)
		size += int64(len(state.Edges))
	}
	p.states, p.equations = len(rows), append(rows, tallies...)
	return p, tallied.names, size
}

// numbering counts names in the order that they are met.
type numbering struct {
	names   []int
	numbers map[int]int
}

func (n *numbering) of(name int) int {
	number, ok := n.numbers[name]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[int]int{}
		}
		number = len(n.names)
		n.names, n.numbers[name] = append(n.names, name), number
	}
	return number
}

// factor returns sums that, run on the right sides, solve the states modulo a
// prime, and then others that solve the tallies.
func (p *transientSystem) factor(m *prime, spend Meter) (states, tallies *sums, err error) {
	nodes := make([]node[uint64], p.states)
	for to, q := range p.equations[:p.states] {
		nodes[to].exit = m.of(p.exits[to])
		for _, t := range q.terms {
			nodes[t.at].outs = append(nodes[t.at].outs, term[uint64]{to, m.of(t.by)})
		}
	}
	pivots, err := eliminate(m, nodes, spend)
	if err != nil {
		return nil, nil, err
	}
	// Going forwards, what enters a state is passed on to those that outlast it.
	one := m.of(big.NewInt(1))
	states, tallies = &sums{}, &sums{}
	passed := make([][]term[uint64], p.states)
	for _, k := range pivots {
		if from := passed[k.state]; from != nil {
			states.terms = append(append(states.terms, from...), term[uint64]{k.state, one})
			states.close(k.state)
		}
		for _, out := range k.outs {
			passed[out.at] = append(passed[out.at], term[uint64]{k.state, m.mul(out.by, k.inverse)})
		}
	}
	// Going backwards, those are known.
	for _, k := range slices.Backward(pivots) {
		states.terms = append(states.terms, term[uint64]{k.state, k.inverse})
		for _, in := range k.ins {
			states.terms = append(states.terms, term[uint64]{in.at, m.mul(in.by, k.inverse)})
		}
		states.close(k.state)
	}
	for i := p.states; i < len(p.equations); i++ {
		tallies.terms = append(tallies.terms, term[uint64]{i, one})
		for _, t := range p.equations[i].terms {
			tallies.terms = append(tallies.terms, term[uint64]{t.at, m.of(t.by)})
		}
		tallies.close(i)
	}
	return states, tallies, nil
}
