package chain

import (
	"math/big"
	"slices"
)

// LongRun weighs each label by its expected share of endless steps. Labels
// that die out have the weight 0.
func (c Chain) LongRun(labels int, spend Meter) (weights []*big.Int, err error) {
	members, component := c.components(func(Edge) bool { return true })
	// A walk ends up in a component that it cannot leave.
	closed := make([]bool, len(members))
	var fates []term[*big.Int]
	for i, states := range members {
		closed[i] = !slices.ContainsFunc(states, func(s int) bool {
			return slices.ContainsFunc(c[s].Edges, func(e Edge) bool { return component[e.To] != i })
		})
		if closed[i] {
			fates = append(fates, term[*big.Int]{i, big.NewInt(1)})
		}
	}
	if len(fates) > 1 {
		const undecided = -1
		ends, err := c.walk(startAt(0), func(e Edge) (bool, int) {
			if closed[component[e.To]] {
				return false, component[e.To]
			}
			return true, undecided
		}, spend)
		if err != nil {
			return nil, err
		}
		fates = slices.DeleteFunc(ends.tallies, func(t term[*big.Int]) bool { return t.at == undecided })
	}

	// Within one, the shares are those of a round trip from any of its states.
	trips := make([][]term[*big.Int], len(fates))
	common := big.NewInt(1) // a multiple of the length of every trip
	var x big.Int
	for i, fate := range fates {
		if trips[i], err = c.roundTrip(members[fate.at], spend); err != nil {
			return nil, err
		}
		length := total(trips[i])
		if err := spend(gcdCost(common, length)); err != nil {
			return nil, err
		}
		common.Mul(common, length.Quo(length, x.GCD(nil, nil, common, length)))
	}
	weights = make([]*big.Int, labels)
	for i := range weights {
		weights[i] = new(big.Int)
	}
	for i, fate := range fates {
		scale := new(big.Int).Quo(common, total(trips[i]))
		scale.Mul(scale, fate.by)
		for _, share := range trips[i] {
			if err := spend(2*bigCall + words(scale)*(words(share.by)+words(fate.by))); err != nil {
				return nil, err
			}
			weights[share.at].Add(weights[share.at], x.Mul(scale, share.by))
		}
	}
	return weights, nil
}

// roundTrip weighs the labels of a component that cannot be left.
func (c Chain) roundTrip(states []int, spend Meter) ([]term[*big.Int], error) {
	home := slices.Min(states)
	if len(states) == 1 {
		shares := make([]term[*big.Int], len(c[home].Edges))
		for i, e := range c[home].Edges {
			shares[i] = term[*big.Int]{e.Label, e.Weight}
		}
		return shares, nil
	}
	trip, err := c.walk(startAt(home), func(e Edge) (bool, int) { return e.To != home, e.Label }, spend)
	return trip.tallies, err
}

func startAt(state int) []term[*big.Int] { return []term[*big.Int]{{state, big.NewInt(1)}} }
