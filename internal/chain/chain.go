// Package chain answers questions about finite Markov chains, exactly: how
// long the wait for a success is, where a chain ends and what it earns on the
// way, and what share each result has in the long run. Chains may cycle, split, or never succeed.
//
// Means and shares are solutions of sparse linear systems, found modulo a
// prime and lifted to fractions. Quantiles come from rounded arithmetic
// with a bound on its error; where that cannot decide, exact arithmetic
// does. Only the standard deviation and the chances for curves are floats.
//
// All work is reported to a Meter, whose error stops it.
package chain

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/num"
)

// Success is the label of the edges that a wait is for.
const Success = 1

// Edge is one way to leave a state.
type Edge struct {
	To     int
	Label  int      // the result of this step, from 0
	Weight *big.Int // above 0
}

// State is what one step can do. The weights of its edges add up to Total, and
// no two have both the same label and the same end. A wait has only two labels.
// The zero State is an end, or was met but not explored.
type State struct {
	Total *big.Int
	Edges []Edge
}

// NewState joins the edges that are alike, and puts their weights in lowest
// terms. It keeps the edges and their weights, and may change them.
func NewState(edges []Edge) State {
	slices.SortFunc(edges, func(a, b Edge) int { return cmp.Or(a.To-b.To, a.Label-b.Label) })
	state := State{Total: new(big.Int), Edges: edges[:0]}
	for _, e := range edges {
		state.Total.Add(state.Total, e.Weight)
		if last := len(state.Edges) - 1; last >= 0 && state.Edges[last].To == e.To && state.Edges[last].Label == e.Label {
			state.Edges[last].Weight.Add(state.Edges[last].Weight, e.Weight)
		} else {
			state.Edges = append(state.Edges, e)
		}
	}
	divisor := new(big.Int).Set(state.Total)
	for _, e := range state.Edges {
		if divisor.GCD(nil, nil, divisor, e.Weight).BitLen() == 1 {
			return state
		}
	}
	state.Total.Quo(state.Total, divisor)
	for _, e := range state.Edges {
		e.Weight.Quo(e.Weight, divisor)
	}
	return state
}

// OverOneDenominator returns numbers as whole ones, over their least common denominator.
func OverOneDenominator(xs []num.Num) (whole []*big.Int, over *big.Int) {
	over = big.NewInt(1)
	for _, x := range xs {
		den := x.Rat().Denom()
		over.Mul(over, new(big.Int).Quo(den, new(big.Int).GCD(nil, nil, over, den)))
	}
	for _, x := range xs {
		scale := new(big.Int).Quo(over, x.Rat().Denom())
		whole = append(whole, scale.Mul(scale, x.Rat().Num()))
	}
	return whole, over
}

// Chain is a list of states. It starts in the first.
type Chain []State

// Meter is told of work, mostly before it is done. A unit is about one
// multiplication of machine words.
type Meter func(units int64) error

// expect fails if so much work could not be paid for, and otherwise costs nothing.
func (spend Meter) expect(units int64) error {
	if err := spend(units); err != nil {
		return err
	}
	return spend(-units)
}

// bigCall is the cost of a call to math/big, apart from its words.
const bigCall = 24

// words returns the length of x in 64-bit words, on any machine.
func words(x *big.Int) int64 { return int64(x.BitLen()/64 + 1) }

// fraction returns n/d, and pays for putting it in lowest terms.
func fraction(n, d *big.Int, spend Meter) (num.Num, error) {
	if err := spend(gcdCost(n, d)); err != nil {
		return num.Zero, err
	}
	return num.FromFrac(n, d), nil
}

func gcdCost(x, y *big.Int) int64 { return cost.GCD(words(x), words(y)) }

// numCost is the cost of adding or multiplying two fractions.
func numCost(x, y num.Num) int64 {
	length := int64(x.Bits()+y.Bits())/64 + 1
	return cost.GCD(length, length)
}

// Explore builds a chain, asking expand for each state that can be reached, and
// telling it how many are known to be so far. It is expand that numbers the
// states, counting up as it meets them. If times is above 0, states that lie
// only beyond that many successes are left out.
func Explore(times int64, expand func(state, reached int) (State, error)) (Chain, error) {
	c, queued, reached := Chain{{}}, []bool{true}, 1
	now := []int{0}                                 // the states that need the fewest successes, of those left
	var oldest, newest struct{ found, edges int64 } // what each end of that list has yielded
	enqueue := func(state int) {
		if !queued[state] {
			queued[state], now = true, append(now, state)
			reached++
		}
	}
	for successes := int64(1); len(now) > 0; successes++ {
		var later []int
		for len(now) > 0 {
			// The nearest states come first, so that an error is one that rolls soon
			// meet. Later the newest do if they lead to clearly more new states, as
			// with a counter that climbs, so that an endless chain is soon refused.
			const nearest = 1000
			at, end := now[0], &oldest
			last := len(now) - 1
			if reached > nearest && newest.found*oldest.edges >= 2*oldest.found*newest.edges {
				at, end, now = now[last], &newest, now[:last]
			} else {
				now = now[1:]
			}
			before := reached
			state, err := expand(at, reached)
			if err != nil {
				return nil, err
			}
			c[at] = state
			for _, e := range state.Edges {
				for len(c) <= e.To {
					c, queued = append(c, State{}), append(queued, false)
				}
				if times == 0 || fails(e) {
					enqueue(e.To)
				} else if successes < times {
					later = append(later, e.To)
				}
			}
			end.found, end.edges = end.found+int64(reached-before), end.edges+int64(len(state.Edges))
		}
		for _, state := range later {
			enqueue(state)
		}
	}
	return c, nil
}

// size returns the number of states and edges.
func (c Chain) size() int64 {
	size := int64(len(c))
	for _, state := range c {
		size += int64(len(state.Edges))
	}
	return size
}

// components numbers the strongly connected components of the edges that
// follow allows, so that none leads to a later one. It returns the states of
// each, and the component of each state. This is Tarjan's algorithm.
func (c Chain) components(follow func(Edge) bool) (members [][]int, of []int) {
	type frame struct{ state, edge, height int }
	var (
		path  []frame
		stack []int
		low   = make([]int, len(c)) // the least height in stack that a state reaches; 0 if unseen
		flat  = make([]int, 0, len(c))
	)
	of = make([]int, len(c))
	enter := func(state int) {
		stack = append(stack, state)
		low[state], of[state] = len(stack), -1
		path = append(path, frame{state, 0, len(stack)})
	}
	for root := range c {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if edges := c[top.state].Edges; top.edge < len(edges) {
				e := edges[top.edge]
				if follow(e) && low[e.To] == 0 {
					enter(e.To) // this edge is looked at again on the way back
					continue
				}
				if follow(e) && of[e.To] < 0 {
					low[top.state] = min(low[top.state], low[e.To])
				}
				top.edge++
				continue
			}
			if low[top.state] == top.height {
				group := stack[top.height-1:]
				for _, state := range group {
					of[state] = len(members)
				}
				flat = append(flat, group...)
				members = append(members, flat[len(flat)-len(group):])
				stack = stack[:top.height-1]
			}
			path = path[:len(path)-1]
		}
	}
	return members, of
}
