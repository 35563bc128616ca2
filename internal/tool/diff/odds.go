package diff

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// shift is an outcome whose probability changed.
type shift struct {
	value   ir.Value
	weights both[*big.Int] // over the product of the two totals
}

// weigh adds each outcome's weight to the things that it counts towards, and returns those whose weights differ.
func weigh(odds both[*dist.Dist], things func(ir.Value) []ir.Value) (moved []shift, total *big.Int) {
	places := map[string]int{}
	for _, side := range []int{newer, older} {
		d, scale := odds[side], odds[1-side].Total()
		for i := range d.Len() {
			weight := new(big.Int).Mul(d.Weight(i), scale)
			for _, v := range things(d.Value(i)) {
				id := idOf(v)
				if _, known := places[id]; !known {
					places[id], moved = len(moved), append(moved, shift{v, both[*big.Int]{new(big.Int), new(big.Int)}})
				}
				sum := moved[places[id]].weights[side]
				sum.Add(sum, weight)
			}
		}
	}
	moved = slices.DeleteFunc(moved, func(s shift) bool { return s.weights[older].Cmp(s.weights[newer]) == 0 })
	return moved, new(big.Int).Mul(odds[older].Total(), odds[newer].Total())
}

func itself(v ir.Value) []ir.Value { return []ir.Value{v} }

func (s shift) size() *big.Int {
	gap := new(big.Int).Sub(s.weights[older], s.weights[newer])
	return gap.Abs(gap)
}

// distance returns about how much probability moved, and whether any did.
func distance(odds both[*dist.Dist]) (gap float64, differ bool) {
	// Equal is quick, but sees no names of fields, and tells the rows of two packs apart.
	if last := odds[newer].Len() - 1; odds[older].Equal(odds[newer]) && sameValue(odds[older].Value(last), odds[newer].Value(last)) {
		return 0, false
	}
	moved, total := weigh(odds, itself)
	sum := new(big.Int)
	for _, s := range moved {
		sum.Add(sum, s.size())
	}
	const grain = 1e9 // gaps that are equal must stay so
	return math.Round(dist.Share(sum, total.Lsh(total, 1)).Float64()*grain) / grain, len(moved) > 0
}

func differ(odds both[*dist.Dist]) bool {
	_, moved := distance(odds)
	return moved
}

func kindOf(d *dist.Dist) ir.Kind { return d.Value(0).Key().Kind() }
