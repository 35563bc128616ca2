package dist

import (
	"math/big"

	"github.com/luck-engine/luck/internal/ir"
)

// Part returns the distribution of one item of a list, or one field of a
// record. A longer path goes on into that.
func (d *Dist) Part(path ...int) *Dist {
	if len(path) == 0 {
		return d
	}
	return d.Map(func(v ir.Value) ir.Value {
		for _, i := range path {
			v = v.Items()[i]
		}
		return v
	})
}

// Map returns the distribution of a function of the outcomes.
func (d *Dist) Map(f func(ir.Value) ir.Value) *Dist {
	values, weights := make([]ir.Value, d.Len()), make([]*big.Int, d.Len())
	for i := range values {
		values[i], weights[i] = f(d.Value(i)), d.Weight(i)
	}
	return FromWeights(values, weights)
}
