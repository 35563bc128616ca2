package chain

import (
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/num"
)

// Absorbing is a chain that ends when it reaches a state with no edges.
type Absorbing struct {
	// MayNeverEnd is set if the chance of that is above 0.
	MayNeverEnd bool
	// Bounded is set if no state can come twice, so that it ends within some number of steps.
	Bounded bool

	chain     Chain
	members   [][]int // the strongly connected components
	component []int
	doomed    []bool // for each state, whether it can never lead to an end
	acyclic   bool   // but for doomed states, and edges from a state to itself
}

// NewAbsorbing takes a chain whose first state is no end.
func NewAbsorbing(c Chain, spend Meter) (*Absorbing, error) {
	a := &Absorbing{Bounded: true, chain: c, doomed: make([]bool, len(c)), acyclic: true}
	a.members, a.component = c.components(func(Edge) bool { return true })
	for i, states := range a.members {
		doomed := !a.isEnd(states[0])
		for _, s := range states {
			for _, e := range c[s].Edges {
				if a.component[e.To] == i {
					a.Bounded = false
				} else if !a.doomed[e.To] {
					doomed = false
				}
			}
		}
		for _, s := range states {
			a.doomed[s] = doomed
		}
		a.MayNeverEnd = a.MayNeverEnd || doomed
		a.acyclic = a.acyclic && (doomed || len(states) == 1)
	}
	return a, spend(20 * c.size())
}

func (a *Absorbing) isEnd(state int) bool     { return a.chain[state].Edges == nil }
func (a *Absorbing) transient(state int) bool { return !a.isEnd(state) && !a.doomed[state] }

// Ends returns the ends that can be reached, and the chance of each over a denominator.
func (a *Absorbing) Ends(spend Meter) (states []int, weights []*big.Int, over *big.Int, err error) {
	if a.doomed[0] {
		return nil, nil, big.NewInt(1), nil
	}
	ends, err := a.count(startAt(0), func(_ int, e Edge) int {
		if a.isEnd(e.To) {
			return e.To
		}
		return uncounted
	}, spend)
	for _, end := range ends.tallies {
		states, weights = append(states, end.at), append(weights, end.by)
	}
	return states, weights, ends.over, err
}

// Never returns the probability that it does not end.
func (a *Absorbing) Never(spend Meter) (num.Num, error) {
	if !a.MayNeverEnd {
		return num.Zero, nil
	}
	_, weights, over, err := a.Ends(spend)
	if err != nil {
		return num.Zero, err
	}
	rest := new(big.Int).Set(over)
	for _, weight := range weights {
		rest.Sub(rest, weight)
	}
	return fraction(rest, over, spend)
}

// uncounted is the tally of edges that are of no interest.
const uncounted = -1

// count is expectedCounts until the chain ends or is doomed, from states that are transient.
func (a *Absorbing) count(start []term[*big.Int], tally func(from int, e Edge) int, spend Meter) (counts, error) {
	if a.acyclic {
		return a.propagate(start, tally, spend)
	}
	all, err := a.chain.expectedCounts(start, func(from int, e Edge) (bool, int) { return a.transient(e.To), tally(from, e) }, spend)
	all.tallies = slices.DeleteFunc(all.tallies, func(t term[*big.Int]) bool { return t.at == uncounted })
	return all, err
}

// propagate is count by forward substitution: in topological order, each state
// hands on all that will ever reach it.
func (a *Absorbing) propagate(start []term[*big.Int], tally func(from int, e Edge) int, spend Meter) (counts, error) {
	m := masses{over: big.NewInt(1), ofState: map[int]*big.Int{}, ofTally: map[int]*big.Int{}}
	for _, entry := range start {
		addTo(m.ofState, entry.at, entry.by)
	}
	var leaving, product big.Int
	for _, states := range slices.Backward(a.members) {
		s := states[0]
		if m.ofState[s] == nil {
			continue
		}
		state := a.chain[s]
		leaving.Set(state.Total)
		for _, e := range state.Edges {
			if e.To == s {
				leaving.Sub(&leaving, e.Weight)
			}
		}
		perWeight, err := m.take(s, &leaving, spend)
		if err == nil {
			err = spend(int64(len(state.Edges)+2) * (2*bigCall + words(perWeight) + cost.Product(words(perWeight), words(state.Total))))
		}
		if err != nil {
			return counts{}, err
		}
		for _, e := range state.Edges {
			product.Mul(perWeight, e.Weight)
			if e.To != s && a.transient(e.To) {
				addTo(m.ofState, e.To, &product)
			}
			if name := tally(s, e); name != uncounted {
				addTo(m.ofTally, name, &product)
			}
		}
	}
	all := counts{over: m.over}
	for name, mass := range m.ofTally {
		all.tallies = append(all.tallies, term[*big.Int]{name, mass})
	}
	slices.SortFunc(all.tallies, func(a, b term[*big.Int]) int { return a.at - b.at })
	return all, nil
}

// masses is whole numbers over one denominator, which grows only as it must.
type masses struct {
	over             *big.Int
	ofState, ofTally map[int]*big.Int
}

func addTo(sums map[int]*big.Int, at int, x *big.Int) {
	if sum := sums[at]; sum != nil {
		sum.Add(sum, x)
	} else {
		sums[at] = new(big.Int).Set(x)
	}
}

// take removes a state's mass, and returns it divided by a weight.
func (m *masses) take(state int, weight *big.Int, spend Meter) (*big.Int, error) {
	mass := m.ofState[state]
	delete(m.ofState, state)
	quotient, remainder := new(big.Int).QuoRem(mass, weight, new(big.Int))
	if remainder.Sign() == 0 {
		return quotient, nil
	}
	each := bigCall + 2*words(mass) + cost.Product(words(m.over), words(weight))
	if err := spend(gcdCost(weight, weight) + each*int64(2+len(m.ofState)+len(m.ofTally))); err != nil {
		return nil, err
	}
	factor := new(big.Int).Quo(weight, remainder.GCD(nil, nil, remainder, weight))
	m.over.Mul(m.over, factor)
	for _, sums := range []map[int]*big.Int{m.ofState, m.ofTally} {
		for _, sum := range sums {
			sum.Mul(sum, factor)
		}
	}
	return quotient.Quo(mass.Mul(mass, factor), weight), nil
}
