package chain

import (
	"math/big"
	"slices"
)

// LongRun weighs each label by its expected share of endless steps. Labels
// that die out have the weight 0.
func (c Chain) LongRun(labels int, spend Meter) (weights []*big.Int, err error) {
	members, component := c.components(func(Edge) bool { return true })
	// A walk ends up in a recurrent class: a component that it cannot leave.
	closed := make([]bool, len(members))
	var recurrent []term[*big.Int]
	for i, states := range members {
		closed[i] = !slices.ContainsFunc(states, func(s int) bool {
			return slices.ContainsFunc(c[s].Edges, func(e Edge) bool { return component[e.To] != i })
		})
		if closed[i] {
			recurrent = append(recurrent, term[*big.Int]{i, big.NewInt(1)})
		}
	}
	if len(recurrent) > 1 {
		ends, err := c.expectedCounts(startAt(0), func(_ int, e Edge) (bool, int) {
			if closed[component[e.To]] {
				return false, component[e.To]
			}
			return true, uncounted
		}, spend)
		if err != nil {
			return nil, err
		}
		recurrent = slices.DeleteFunc(ends.tallies, func(t term[*big.Int]) bool { return t.at == uncounted })
	}

	// Within one, the shares are those of a regeneration cycle: from any state back to it.
	cycles := make([][]term[*big.Int], len(recurrent))
	common := big.NewInt(1) // a multiple of the length of every cycle
	var x big.Int
	for i, class := range recurrent {
		if cycles[i], err = c.stationary(members[class.at], spend); err != nil {
			return nil, err
		}
		length := total(cycles[i])
		if err := spend(gcdCost(common, length)); err != nil {
			return nil, err
		}
		common.Mul(common, length.Quo(length, x.GCD(nil, nil, common, length)))
	}
	weights = make([]*big.Int, labels)
	for i := range weights {
		weights[i] = new(big.Int)
	}
	for i, class := range recurrent {
		scale := new(big.Int).Quo(common, total(cycles[i]))
		scale.Mul(scale, class.by)
		for _, share := range cycles[i] {
			if err := spend(2*bigCall + words(scale)*(words(share.by)+words(class.by))); err != nil {
				return nil, err
			}
			weights[share.at].Add(weights[share.at], x.Mul(scale, share.by))
		}
	}
	return weights, nil
}

// stationary weighs the labels of a component that cannot be left.
func (c Chain) stationary(states []int, spend Meter) ([]term[*big.Int], error) {
	home := slices.Min(states)
	if len(states) == 1 {
		shares := make([]term[*big.Int], len(c[home].Edges))
		for i, e := range c[home].Edges {
			shares[i] = term[*big.Int]{e.Label, e.Weight}
		}
		return shares, nil
	}
	cycle, err := c.expectedCounts(startAt(home), func(_ int, e Edge) (bool, int) { return e.To != home, e.Label }, spend)
	return cycle.tallies, err
}

func startAt(state int) []term[*big.Int] { return []term[*big.Int]{{state, big.NewInt(1)}} }
