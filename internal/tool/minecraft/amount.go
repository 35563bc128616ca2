package minecraft

import (
	"math"

	"github.com/luck-engine/luck/internal/num"
)

// amount is a number with what is known of it, which keeps needless tests and clamps out of the rules.
type amount struct {
	expr
	low, high float64  // it is never outside these
	exact     *num.Num // its value, if it has only one
	even      bool     // it is each whole number from low to high, equally often
}

var (
	zero, one = constant(num.Zero), constant(num.One)
	unbounded = math.Inf(1)
)

func constant(x num.Num) amount {
	return amount{expr: literal(x), low: x.Float64(), high: x.Float64(), exact: &x, even: x.IsInt()}
}

// rate is constant, for a probability.
func rate(p num.Num) amount {
	a := constant(p)
	a.expr = percentage(p)
	return a
}

func ranging(e expr, low, high float64) amount { return amount{expr: e, low: low, high: high} }

func (a amount) is(x num.Num) bool { return a.exact != nil && a.exact.Equal(x) }

// as returns the amount under another spelling.
func (a amount) as(e expr) amount {
	if a.expr == e {
		return a
	}
	return ranging(e, a.low, a.high)
}

func (a amount) plus(b amount) amount {
	switch {
	case a.exact != nil && b.exact != nil:
		return constant(a.exact.Add(*b.exact))
	case a.is(num.Zero):
		return b
	case b.is(num.Zero):
		return a
	case b.exact != nil && b.exact.Sign() < 0:
		return ranging(binary(a.expr, "-", literal(b.exact.Neg()), addition), a.low+b.low, a.high+b.high)
	}
	return ranging(binary(a.expr, "+", b.expr, addition), a.low+b.low, a.high+b.high)
}

func (a amount) times(b amount) amount {
	switch {
	case a.exact != nil && b.exact != nil:
		return constant(a.exact.Mul(*b.exact))
	case a.is(num.Zero) || b.is(num.One):
		return a
	case b.is(num.Zero) || a.is(num.One):
		return b
	}
	product := ranging(binary(a.expr, "*", b.expr, multiplication), -unbounded, unbounded)
	if a.low >= 0 && b.low >= 0 {
		product.low = a.low * b.low
	}
	return product
}

func (a amount) atLeast(b amount) amount {
	switch {
	case a.low >= b.high:
		return a
	case b.low >= a.high:
		return b
	}
	return ranging(call("max", b.expr, a.expr), max(a.low, b.low), max(a.high, b.high))
}

func (a amount) atMost(b amount) amount {
	switch {
	case a.high <= b.low:
		return a
	case b.high <= a.low:
		return b
	}
	return ranging(call("min", a.expr, b.expr), min(a.low, b.low), min(a.high, b.high))
}

func (a amount) floor() amount {
	if a.exact != nil {
		return constant(a.exact.Floor())
	}
	return ranging(call("floor", a.expr), math.Floor(a.low), a.high)
}

// when gives the amount if a condition holds, and otherwise another.
func (a amount) when(condition expr, otherwise amount) amount {
	switch e := ifElse(condition, a.expr, otherwise.expr); e {
	case a.expr:
		return a
	case otherwise.expr:
		return otherwise
	default:
		return ranging(e, min(a.low, otherwise.low), max(a.high, otherwise.high))
	}
}
