package explore

import (
	"math/big"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// Part returns the odds of one item of a list, or one field of a record. A
// longer path goes on into that.
func Part(d *dist.Dist, path ...int) *dist.Dist {
	if len(path) == 0 {
		return d
	}
	return Map(d, func(v ir.Value) ir.Value {
		for _, i := range path {
			v = v.Items()[i]
		}
		return v
	})
}

// Map returns the odds of a function of the outcomes.
func Map(d *dist.Dist, f func(ir.Value) ir.Value) *dist.Dist {
	values, weights := make([]ir.Value, d.Len()), make([]*big.Int, d.Len())
	for i := range values {
		values[i], weights[i] = f(d.Value(i)), d.Weight(i)
	}
	return dist.FromWeights(values, weights)
}
