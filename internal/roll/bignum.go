package roll

import (
	"cmp"
	"math"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// bignum is a number beyond 63 bits that depends only on stats, as 1.05 ^ level
// soon is. Nothing can compute with one, but it can be a result or be compared.
type bignum struct {
	value   ir.Value
	nearest float64 // finite
}

// IsBig reports whether a number's word refers to one beyond 63 bits.
func (x Word) IsBig() bool { return x.D < 0 }

// Float returns the float nearest to a number, which is finite.
func (f *Frame) Float(x Word) float64 {
	if x.IsBig() {
		return f.scratch.bignums[x.N].nearest
	}
	return num.Nearest(x.N, x.D)
}

// orBig compiles a number that is not dynamic, to give a bignum where it would give up.
func (c *compiler) orBig(n *ir.Node, compile func() *expr) *expr {
	index, scope := c.bignums, c.scope
	c.bignums++
	return c.memoise(c.statsOf(n), func() *expr {
		c.memoising = false
		return compile()
	}, func(e *evaluator) Word {
		v := e.value(n, scope)
		if x := scalar(v); x.D != 0 {
			return x
		}
		nearest := v.Num().Float64()
		if math.IsInf(nearest, 0) {
			return Word{}
		}
		*placeIn(&e.frame.needScratch().bignums, index) = bignum{v, nearest}
		return Word{int64(index), -1}
	})
}

// order is align for numbers that may be bignums. Rounding to floats keeps their
// order, unless it makes them equal.
func (f *Frame) order(x, y Word) (int64, int64) {
	if !x.IsBig() && !y.IsBig() {
		return align(x, y)
	}
	order := cmp.Compare(f.Float(x), f.Float(y))
	if order == 0 {
		f.giveUp()
	}
	return int64(order), 0
}
