// Package num is exact arithmetic on rational numbers.
//
// A number is a fraction of two int64s in lowest terms while it fits, and a
// big.Rat otherwise, so everyday sums allocate nothing and none overflows.
// Numbers are immutable. Nothing here enforces MaxBits, except the functions
// that could take long to exceed it; callers check the rest with TooLarge.
package num

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// MaxBits is the most that a value's numerator or denominator may take.
const MaxBits = 65536

// Num is an exact rational. The zero value is 0.
type Num struct {
	_     [0]func() // equal big numbers differ by pointer, so == would mislead
	n     int64     // never math.MinInt64, so it can always be negated
	dLess int64     // the denominator less one
	big   *big.Rat  // set only if the number does not fit above
}

// Zero and One are 0 and 1.
var (
	Zero = Num{}
	One  = Num{n: 1}
)

// Int returns n.
func Int(n int64) Num {
	if n == math.MinInt64 {
		return Num{big: new(big.Rat).SetInt64(n)}
	}
	return Num{n: n}
}

// Ratio returns n/d. The denominator must not be 0.
func Ratio(n, d int64) Num {
	if n == math.MinInt64 || d == math.MinInt64 {
		return FromRat(big.NewRat(n, d))
	}
	if d < 0 {
		n, d = -n, -d
	}
	g := GCD(n, d)
	return Reduced(n/g, d/g)
}

// Reduced returns n/d, which must be as Small returns them.
func Reduced(n, d int64) Num { return Num{n: n, dLess: d - 1} }

// FromRat returns r, which the caller must not change afterwards.
func FromRat(r *big.Rat) Num {
	if n := r.Num(); n.BitLen() < 64 {
		if r.IsInt() {
			return Num{n: n.Int64()}
		}
		if d := r.Denom(); d.BitLen() < 64 {
			return Reduced(n.Int64(), d.Int64())
		}
	}
	return Num{big: r}
}

// FromInt returns a copy of n.
func FromInt(n *big.Int) Num {
	if n.BitLen() < 64 {
		return Num{n: n.Int64()}
	}
	return Num{big: new(big.Rat).SetInt(n)}
}

// FromFrac returns n/d in lowest terms. The denominator must not be 0.
func FromFrac(n, d *big.Int) Num {
	if n.BitLen() < 64 && d.BitLen() < 64 {
		return Ratio(n.Int64(), d.Int64())
	}
	return FromRat(new(big.Rat).SetFrac(n, d))
}

// Small returns x in lowest terms with d > 0, if both parts fit in 63 bits.
func (x Num) Small() (n, d int64, ok bool) { return x.n, x.dLess + 1, x.big == nil }

// Int64 returns x if it is whole and fits in 63 bits.
func (x Num) Int64() (int64, bool) { return x.n, x.big == nil && x.dLess == 0 }

// Rat returns x as a big.Rat, which the caller must not change.
func (x Num) Rat() *big.Rat {
	if x.big != nil {
		return x.big
	}
	// Denom is a reference to the denominator; setting it spares a gcd.
	r := new(big.Rat).SetInt64(x.n)
	r.Denom().SetInt64(x.dLess + 1)
	return r
}

// Float64 returns the nearest float, or an infinity if x is beyond them all.
func (x Num) Float64() float64 {
	if x.big == nil {
		return Nearest(x.n, x.dLess+1)
	}
	f, _ := x.big.Float64()
	return f
}

// Nearest returns the float nearest to n/d, which need not be in lowest terms.
// d must be above 0, and n above math.MinInt64.
func Nearest(n, d int64) float64 {
	const exact = 1 << 53
	if n == 0 || abs(n) <= exact && d <= exact {
		return float64(n) / float64(d)
	}
	up, down := bits.LeadingZeros64(uint64(abs(n))), bits.LeadingZeros64(uint64(d))
	quotient, rest := bits.Div64(uint64(abs(n))<<(up-1), 0, uint64(d)<<down)
	quotient |= min(rest, 1) // of its 63 bits or more, the last can only break a tie
	return math.Copysign(math.Ldexp(float64(quotient), down-up-63), float64(n))
}

// IsInt reports whether x is whole.
func (x Num) IsInt() bool {
	if x.big != nil {
		return x.big.IsInt()
	}
	return x.dLess == 0
}

// Sign returns -1, 0 or 1.
func (x Num) Sign() int {
	if x.big != nil {
		return x.big.Sign()
	}
	return cmp.Compare(x.n, 0)
}

// Bits returns the length of the longer of x's numerator and denominator.
func (x Num) Bits() int {
	if x.big != nil {
		return max(x.big.Num().BitLen(), x.big.Denom().BitLen())
	}
	return bits.Len64(uint64(abs(x.n) | (x.dLess + 1)))
}

// TooLarge reports whether x is past MaxBits.
func (x Num) TooLarge() bool { return x.big != nil && x.Bits() > MaxBits }

// Equal reports whether x and y are the same number.
func (x Num) Equal(y Num) bool {
	if x.big == nil || y.big == nil {
		return x.big == y.big && x.n == y.n && x.dLess == y.dLess
	}
	return x.big.Num().Cmp(y.big.Num()) == 0 && x.big.Denom().Cmp(y.big.Denom()) == 0
}

// Cmp returns -1, 0 or 1 as x is below, equal to or above y.
func (x Num) Cmp(y Num) int {
	if x.big != nil || y.big != nil {
		return x.Rat().Cmp(y.Rat())
	}
	if x.dLess == y.dLess {
		return cmp.Compare(x.n, y.n)
	}
	sign := x.Sign()
	if other := y.Sign(); sign != other {
		return cmp.Compare(sign, other)
	}
	xHi, xLo := bits.Mul64(uint64(abs(x.n)), uint64(y.dLess+1))
	yHi, yLo := bits.Mul64(uint64(abs(y.n)), uint64(x.dLess+1))
	return sign * cmp.Or(cmp.Compare(xHi, yHi), cmp.Compare(xLo, yLo))
}

// Less reports whether x < y.
func (x Num) Less(y Num) bool { return x.Cmp(y) < 0 }

// GCD returns the greatest common divisor of a and b, neither math.MinInt64.
func GCD(a, b int64) int64 {
	u, v := uint64(abs(a)), uint64(abs(b))
	if u == 0 || v == 0 {
		return int64(u | v)
	}
	if u == 1 || v == 1 {
		return 1
	}
	shift := bits.TrailingZeros64(u | v)
	u >>= bits.TrailingZeros64(u)
	for v != 0 {
		v >>= bits.TrailingZeros64(v)
		u, v = min(u, v), max(u, v)-min(u, v)
	}
	return int64(u << shift)
}

func abs(n int64) int64 { return max(n, -n) }
