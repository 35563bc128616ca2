package num

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
)

// ErrTooLarge means that a result would be past MaxBits.
var ErrTooLarge = errors.New("number too large")

// Add64 returns a+b, and whether that fits in 63 bits.
func Add64(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0 && sum != math.MinInt64
}

// Mul64 returns a×b, and whether that fits in 63 bits.
func Mul64(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

// Add returns x+y.
func (x Num) Add(y Num) Num {
	if x.big == nil && y.big == nil {
		if x.dLess|y.dLess == 0 {
			if sum, ok := Add64(x.n, y.n); ok {
				return Num{n: sum}
			}
		} else if sum, ok := AddFractions(x.n, x.dLess+1, y.n, y.dLess+1); ok {
			return sum
		}
	}
	return FromRat(new(big.Rat).Add(x.Rat(), y.Rat()))
}

// AddFractions returns a/b + c/d, which are as Small returns them, if no part passes 63 bits.
func AddFractions(a, b, c, d int64) (Num, bool) {
	g := GCD(b, d)
	left, ok1 := Mul64(a, d/g)
	right, ok2 := Mul64(c, b/g)
	n, ok3 := Add64(left, right)
	if !ok1 || !ok2 || !ok3 {
		return Zero, false
	}
	common := GCD(n, g)
	den, ok := Mul64(b/g, d/common)
	return Reduced(n/common, den), ok
}

// Sum returns the total, unless that of some run of the terms is past MaxBits.
// It adds halves, as a long total makes each further fraction slow to add.
func Sum(terms []Num) (total Num, fits bool) {
	switch len(terms) {
	case 0:
		return Zero, true
	case 1:
		return terms[0], true
	}
	front, fits := Sum(terms[:len(terms)/2])
	if !fits {
		return Zero, false
	}
	back, fits := Sum(terms[len(terms)/2:])
	total = front.Add(back)
	return total, fits && !total.TooLarge()
}

// Sub returns x-y.
func (x Num) Sub(y Num) Num { return x.Add(y.Neg()) }

// Neg returns -x.
func (x Num) Neg() Num {
	if x.big != nil {
		return Num{big: new(big.Rat).Neg(x.big)}
	}
	x.n = -x.n
	return x
}

// Abs returns x without its sign.
func (x Num) Abs() Num {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Mul returns x×y.
func (x Num) Mul(y Num) Num {
	if x.big == nil && y.big == nil {
		if x.dLess|y.dLess == 0 {
			if product, ok := Mul64(x.n, y.n); ok {
				return Num{n: product}
			}
		} else if product, ok := MulFractions(x.n, x.dLess+1, y.n, y.dLess+1); ok {
			return product
		}
	}
	return FromRat(new(big.Rat).Mul(x.Rat(), y.Rat()))
}

// MulFractions is AddFractions for a/b × c/d.
func MulFractions(a, b, c, d int64) (Num, bool) {
	if g := GCD(a, d); g > 1 {
		a, d = a/g, d/g
	}
	if g := GCD(c, b); g > 1 {
		c, b = c/g, b/g
	}
	n, ok1 := Mul64(a, c)
	den, ok2 := Mul64(b, d)
	return Reduced(n, den), ok1 && ok2
}

// Inv returns 1/x. x must not be 0.
func (x Num) Inv() Num {
	switch {
	case x.big != nil:
		return Num{big: new(big.Rat).Inv(x.big)}
	case x.n < 0:
		return Reduced(-x.dLess-1, -x.n)
	}
	return Reduced(x.dLess+1, x.n)
}

// Div returns x/y. y must not be 0.
func (x Num) Div(y Num) Num { return x.Mul(y.Inv()) }

// FloorDiv returns x/y rounded down. y must not be 0.
func (x Num) FloorDiv(y Num) Num {
	if x.big == nil && y.big == nil && x.dLess|y.dLess == 0 && y.n > 0 {
		return Num{n: floorDiv(x.n, y.n)}
	}
	return x.Div(y).Floor()
}

// Mod returns what FloorDiv leaves, which has the sign of y. y must not be 0.
func (x Num) Mod(y Num) Num { return x.Sub(x.FloorDiv(y).Mul(y)) }

func floorDiv(n, d int64) int64 {
	q := n / d
	if n%d < 0 {
		q--
	}
	return q
}

// Floor rounds down.
func (x Num) Floor() Num {
	if x.big == nil {
		return Num{n: floorDiv(x.n, x.dLess+1)}
	}
	return FromInt(new(big.Int).Div(x.big.Num(), x.big.Denom()))
}

// Ceil rounds up.
func (x Num) Ceil() Num { return x.Neg().Floor().Neg() }

// Trunc rounds towards zero.
func (x Num) Trunc() Num {
	if x.Sign() < 0 {
		return x.Ceil()
	}
	return x.Floor()
}

// Round rounds to a whole number, halves away from zero.
func (x Num) Round() Num {
	return x.Add(Ratio(int64(x.Sign()), 2)).Trunc()
}

// RoundTo rounds to a multiple of unit, which is above 0, halves away from zero.
func (x Num) RoundTo(unit Num) Num { return x.Div(unit).Round().Mul(unit) }

// Min returns the lesser of x and y.
func Min(x, y Num) Num {
	if y.Less(x) {
		return y
	}
	return x
}

// Max returns the greater of x and y.
func Max(x, y Num) Num {
	if x.Less(y) {
		return y
	}
	return x
}

// Clamp returns x, or the nearer of lo and hi if it is not between them.
func (x Num) Clamp(lo, hi Num) Num { return Min(Max(x, lo), hi) }

// Pow10 returns 10 to the power e.
func Pow10(e int) Num {
	if e < 0 {
		return Pow10(-e).Inv()
	}
	if e <= 18 {
		return Num{n: int64(math.Pow10(e))}
	}
	return FromInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(e)), nil))
}

// powWhole returns x to a whole power. x is not 0 if e is negative.
func (x Num) powWhole(e Num) (Num, error) {
	switch {
	case e.Sign() == 0:
		return One, nil
	case e.Sign() < 0:
		return x.Inv().powWhole(e.Neg())
	case x.Bits() == 1: // -1, 0 or 1, whose powers never grow
		if e.Mod(Int(2)).Sign() == 0 {
			return x.Abs(), nil
		}
		return x, nil
	}
	times, ok := e.Int64()
	if !ok || times > MaxBits || int64(x.Bits()-1)*times > MaxBits {
		return Zero, ErrTooLarge
	}
	if n, d, small := x.Small(); small {
		if n, ok := pow64(n, times); ok {
			if d, ok := pow64(d, times); ok {
				return Reduced(n, d), nil
			}
		}
	}
	r, exponent := x.Rat(), big.NewInt(times)
	power := new(big.Rat).SetInt(new(big.Int).Exp(r.Num(), exponent, nil))
	power.Denom().Exp(r.Denom(), exponent, nil) // powers of coprime numbers are coprime
	result := FromRat(power)
	if result.TooLarge() {
		return Zero, ErrTooLarge
	}
	return result, nil
}

func pow64(base, times int64) (int64, bool) {
	result, ok := int64(1), true
	for ; times > 0 && ok && base != 1; times-- {
		result, ok = Mul64(result, base)
	}
	return result, ok
}
