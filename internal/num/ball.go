package num

import (
	"math"
	"math/big"
	"math/bits"
)

// Ball encloses a number: it is within Radius of Hi + Lo, a double-double whose
// Hi is the float nearest to that sum. Its arithmetic allocates nothing. It holds
// while no Hi comes near the ends of the floats' range, which callers check.
type Ball struct{ Hi, Lo, Radius float64 }

// ballRounding is far above what one operation loses, relative to its operands.
const ballRounding = 0x1p-100

// TwoSum returns a+b as a float, and what that leaves out.
func TwoSum(a, b float64) (sum, rest float64) {
	sum = a + b
	ofB := sum - a
	return sum, (a - (sum - ofB)) + (b - ofB)
}

// BallOfInt returns n exactly.
func BallOfInt(n int64) Ball {
	if n == int64(int32(n)) {
		return Ball{Hi: float64(n)}
	}
	hi, lo := TwoSum(float64(n>>32<<32), float64(uint32(n)))
	return Ball{Hi: hi, Lo: lo}
}

// Ball encloses x. Its Hi is 0 or infinite if x is beyond the floats.
func (x Num) Ball() Ball {
	if x.big == nil {
		return BallOfInt(x.n).Mul(BallOfInt(x.dLess + 1).Inv())
	}
	b, exponent := leadingBits(x.big.Num())
	if !x.big.IsInt() {
		below, dropped := leadingBits(x.big.Denom())
		b, exponent = b.Mul(below.Inv()), exponent-dropped
	}
	b = Ball{math.Ldexp(b.Hi, exponent), math.Ldexp(b.Lo, exponent), math.Ldexp(b.Radius, exponent)}
	if x.Sign() < 0 {
		return b.Neg()
	}
	return b
}

// leadingBits encloses |n| / 2^dropped.
func leadingBits(n *big.Int) (b Ball, dropped int) {
	const kept, half = 192 / bits.UintSize, bits.UintSize / 2
	words := n.Bits()
	first := max(0, len(words)-kept)
	for i := len(words) - 1; i >= first; i-- {
		for _, part := range [...]big.Word{words[i] >> half, words[i] << half >> half} {
			b = b.Mul(Ball{Hi: 1 << half}).Add(Ball{Hi: float64(part)})
		}
	}
	b.Radius += float64(min(first, 1))
	return b, first * bits.UintSize
}

// Neg returns -a.
func (a Ball) Neg() Ball { return Ball{-a.Hi, -a.Lo, a.Radius} }

// Add returns a+b.
func (a Ball) Add(b Ball) Ball {
	sum, rest := TwoSum(a.Hi, b.Hi)
	hi, lo := TwoSum(sum, rest+(a.Lo+b.Lo))
	return Ball{hi, lo, a.Radius + b.Radius + (math.Abs(a.Hi)+math.Abs(b.Hi))*ballRounding}
}

// Mul returns a×b. Each radius must be less than the last bit of its Hi.
func (a Ball) Mul(b Ball) Ball {
	product := float64(a.Hi * b.Hi) // the conversion keeps it from being fused
	rest := math.FMA(a.Hi, b.Hi, -product) + (a.Hi*b.Lo + a.Lo*b.Hi)
	hi := product + rest
	return Ball{hi, rest - (hi - product), math.Abs(a.Hi)*b.Radius + math.Abs(b.Hi)*a.Radius + math.Abs(hi)*ballRounding}
}

// Inv returns 1/a, on the same condition.
func (a Ball) Inv() Ball {
	first := 1 / a.Hi
	hi, lo := TwoSum(first, float64((math.FMA(-first, a.Hi, 1)-first*a.Lo)*first))
	return Ball{hi, lo, (a.Radius*math.Abs(hi) + ballRounding) * math.Abs(hi)}
}

// Pow returns a to a whole power, which is not 0.
func (a Ball) Pow(e int64) Ball {
	if e < 0 {
		a, e = a.Inv(), -e
	}
	power := a
	for bit := bits.Len64(uint64(e)) - 2; bit >= 0; bit-- {
		power = power.Mul(power)
		if e>>bit&1 != 0 {
			power = power.Mul(a)
		}
	}
	return power
}
