package roll

import (
	"math"
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// A number beyond 63 bits, as 1.05 ^ level soon is, becomes a ball: the float
// nearest to it, 23 more bits, and a bound on their error. That nearly always
// settles a rounding, a comparison or a draw, and otherwise the roll gives up.
//
// D holds the bits of -|Hi|. N holds, from the top, the Lo and Radius of the
// number's magnitude in units of 2^-76 of Hi's leading bit, a bound on the
// number's exact length, and its sign.
const (
	loShift     = 40
	radiusShift = 17
	lengthShift = 1
	halfLastBit = 1 << 23 // of Hi, in those units
	unitShift   = 76
	// maxLength leaves room below num.MaxBits for the order in which eval multiplies.
	maxLength = 60_000

	fractionBits = 52
	exponentBias = 1023
)

// IsBig reports whether a number's word is not a fraction of 63 bits.
func (x Word) IsBig() bool { return x.D < 0 }

func powerOfTwo(biased uint64) float64 { return math.Float64frombits(biased << fractionBits) }

// pack returns the empty word unless it is sure which float is nearest.
func pack(b num.Ball, length int64) Word {
	const least = 120 // exponent, so that a Lo loses nothing to underflow
	size := math.Float64bits(b.Hi) &^ (1 << 63)
	exponent, sign := size>>fractionBits, int64(math.Float64bits(b.Hi)>>63)
	if exponent < least || exponent > 2*exponentBias || length > maxLength {
		return Word{}
	}
	perUnit, room := powerOfTwo(2*exponentBias+unitShift-exponent), float64(halfLastBit)
	lo, radius := b.Lo*perUnit, b.Radius*perUnit+3 // for cutting both short, and for rounding
	if size == exponent<<fractionBits {            // the float below is twice as near
		room /= 2
	}
	if !(math.Abs(lo)+radius < room) {
		return Word{}
	}
	return Word{(int64(lo)^-sign+sign)<<loShift | int64(radius)<<radiusShift | length<<lengthShift | sign, int64(size | 1<<63)}
}

// nearest returns the float nearest to a ball.
func (x Word) nearest() float64 { return math.Float64frombits(uint64(x.D ^ ^x.N<<63)) }

// length bounds a number's num.Bits.
func (x Word) length() int64 {
	if x.IsBig() {
		return int64(uint16(x.N >> lengthShift))
	}
	return int64(bits.Len64(uint64(max(x.N, -x.N) | x.D)))
}

// ball returns any number as a ball, with a bound on its length.
func (x Word) ball() (b num.Ball, length int64) {
	switch {
	case x.D == 1 && x.N == int64(int32(x.N)):
		return num.Ball{Hi: float64(x.N)}, 32
	case !x.IsBig():
		return num.BallOfInt(x.N).Mul(num.BallOfInt(x.D).Inv()), 63
	}
	unit := powerOfTwo(uint64(x.D)<<1>>(fractionBits+1) - unitShift)
	lo, sign := x.N>>loShift, x.N&1
	b = num.Ball{Hi: x.nearest(), Lo: float64(lo^-sign+sign) * unit, Radius: float64(x.N>>radiusShift&(halfLastBit-1)) * unit}
	return b, x.length()
}

// enclose gives up on a ball that is too wide. It spends as eval's meter would.
func (f *Frame) enclose(b num.Ball, length int64) Word {
	x, words := pack(b, length), length>>6
	if x.D == 0 || !f.spend(32+16*words+words*words>>3) {
		return f.giveUp()
	}
	return x
}

func (x Word) isZero() bool { return x.N == 0 && !x.IsBig() }

func (f *Frame) addBalls(x, y Word) Word {
	switch {
	case x.isZero():
		return y
	case y.isZero():
		return x
	}
	a, aLength := x.ball()
	b, bLength := y.ball()
	return f.enclose(a.Add(b), aLength+bLength+1)
}

func (f *Frame) mulBalls(x, y Word) Word {
	switch {
	case x.isZero() || y.isZero():
		return zero
	case y == one:
		return x
	}
	a, aLength := x.ball()
	b, bLength := y.ball()
	return f.enclose(a.Mul(b), aLength+bLength)
}

func (f *Frame) floorBall(x Word) Word {
	if near := x.nearest(); math.Floor(near) != near {
		return whole(int64(math.Floor(near)))
	}
	b, length := x.ball()
	least, most := math.Floor(b.Lo-b.Radius), math.Floor(b.Lo+b.Radius)
	switch {
	case math.Abs(b.Hi) >= 1<<62:
		return f.enclose(num.Ball{Hi: b.Hi, Lo: least, Radius: most - least}, length)
	case least != most:
		return f.giveUp()
	}
	return whole(int64(b.Hi) + int64(least))
}

// alignBalls is align. Rounding to floats keeps numbers in order, unless it makes them equal.
func (f *Frame) alignBalls(x, y Word) (int64, int64) {
	a, b := f.Float(x), f.Float(y)
	if a == b {
		f.giveUp()
	}
	return truth(a > b).N, truth(a < b).N
}

// bignum is a result beyond 63 bits that depends only on stats. It is kept
// exactly, so that it can be returned as a value.
type bignum struct {
	value   ir.Value
	nearest float64 // finite
}

const isBignum = -1 // as a word's D, which no ball has

// Float returns the float nearest to a number, which is finite.
func (f *Frame) Float(x Word) float64 {
	switch {
	case x.D == isBignum:
		return f.scratch.bignums[x.N].nearest
	case x.IsBig():
		return x.nearest()
	}
	return num.Nearest(x.N, x.D)
}

// orBig compiles a result that is not dynamic, to give a bignum where it would give a ball or give up.
func (c *compiler) orBig(n *ir.Node, compile func() *expr) *expr {
	index, scope := c.bignums, c.scope
	c.bignums++
	return c.memoise(c.statsOf(n), func() *expr {
		c.memoising = false
		x := compile()
		return code(func(f *Frame) Word { return f.exact(x.get(f)) })
	}, func(e *evaluator) Word {
		v := e.value(n, scope)
		if x := scalar(v); x.D > 0 {
			return x
		}
		nearest := v.Num().Float64()
		if math.IsInf(nearest, 0) {
			return Word{}
		}
		*placeIn(&e.frame.needScratch().bignums, index) = bignum{v, nearest}
		return Word{int64(index), isBignum}
	})
}

// exact gives up on a ball.
func (f *Frame) exact(x Word) Word {
	if x.IsBig() {
		return f.giveUp()
	}
	return x
}

// IsExact reports whether a result holds no ball, so that it has a Value.
func (f *Frame) IsExact(x Word, t *ir.Type) bool {
	if !hasParts(t) {
		return x.D >= isBignum
	}
	for i := range partsIn(x, t) {
		if !f.IsExact(f.Part(x, i), partType(t, i)) {
			return false
		}
	}
	return true
}
