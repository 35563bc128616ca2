package roll

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/luck-engine/luck/internal/num"
)

// Word is any value, whose type only the compiler knows. D is never 0, except
// in an empty register.
//
//	number  N/D with D > 0, perhaps not in lowest terms; N is never math.MinInt64
//	        or a ball, with D < -1; or, only as a result, N refers to a bignum and D is -1
//	bool    N is 0 or 1, and D is 1
//	row     N is its index, and D is 1
//	text    N refers to it, and D is 1
//	list    N is the place of its items, and D is one more than their count
//	record  N is the place of its fields, and D refers to its shape
//
// A place or reference that is 0 or more is in the frame. One below 0 is the
// complement of an index into the pool of constants. A record there may have
// empty fields, whose N is the register that holds the value.
type Word struct{ N, D int64 }

var (
	zero = Word{0, 1}
	one  = Word{1, 1}
)

func whole(n int64) Word { return Word{n, 1} }

func truth(b bool) Word {
	var n int64
	if b {
		n = 1
	}
	return Word{n, 1}
}

// number returns a ball for a number beyond 63 bits, or the empty word if it cannot.
func number(x num.Num) Word {
	if n, d, ok := x.Small(); ok {
		return Word{n, d}
	}
	return pack(x.Ball(), int64(x.Bits()))
}

// Int returns a number, and whether it is known to be whole.
func (x Word) Int() (int64, bool) {
	if x.D == 1 {
		return x.N, true
	}
	if x.IsBig() {
		return 0, false
	}
	return x.N / x.D, x.N%x.D == 0
}

// Num returns a number that is not big, in lowest terms.
func (x Word) Num() num.Num {
	if x.D == 1 {
		return num.Reduced(x.N, 1)
	}
	return num.Ratio(x.N, x.D)
}

// narrow reports whether both numbers are so short that their cross products,
// and the sum of those, stay below 2^62.
func narrow(x, y Word) bool {
	const half = 1 << 30
	return uint64((x.N+half)|(y.N+half)|x.D|y.D) < 2*half
}

func isNarrow(n int64) bool { return uint64(n+1<<30) < 1<<31 }

// lowest returns a number that is not big in lowest terms.
func (x Word) lowest() Word {
	n, d, _ := x.Num().Small()
	return Word{n, d}
}

func (f *Frame) add(x, y Word) Word {
	switch {
	case x.D|y.D < 0:
		return f.addBalls(x, y)
	case x.D == y.D:
		if n, ok := num.Add64(x.N, y.N); ok {
			return Word{n, x.D}
		}
	case narrow(x, y):
		return Word{x.N*y.D + y.N*x.D, x.D * y.D}
	}
	x, y = x.lowest(), y.lowest()
	if sum, ok := num.AddFractions(x.N, x.D, y.N, y.D); ok {
		return number(sum)
	}
	return f.addBalls(x, y)
}

func (f *Frame) mul(x, y Word) Word {
	switch {
	case narrow(x, y):
		return Word{x.N * y.N, x.D * y.D}
	case x.D|y.D < 0:
		return f.mulBalls(x, y)
	}
	n, nFits := num.Mul64(x.N, y.N)
	if d, dFits := num.Mul64(x.D, y.D); nFits && dFits {
		return Word{n, d}
	}
	x, y = x.lowest(), y.lowest()
	if product, ok := num.MulFractions(x.N, x.D, y.N, y.D); ok {
		return number(product)
	}
	return f.mulBalls(x, y)
}

func (f *Frame) div(x, y Word) Word {
	switch {
	case y.IsBig():
		b, length := y.ball()
		return f.mulBalls(x, f.enclose(b.Inv(), length))
	case y.N > 0:
		return f.mul(x, Word{y.D, y.N})
	case y.N < 0:
		return f.mul(x, Word{-y.D, -y.N})
	}
	return f.giveUp()
}

func (x Word) neg() Word {
	if x.IsBig() {
		return Word{x.N ^ 1, x.D}
	}
	return Word{-x.N, x.D}
}

func (x Word) isNegative() bool {
	if x.IsBig() {
		return x.N&1 != 0
	}
	return x.N < 0
}

// withSignOf returns x, negated if y is negative.
func (x Word) withSignOf(y Word) Word {
	if y.isNegative() {
		return x.neg()
	}
	return x
}

// floor takes a number that is not big.
func (x Word) floor() Word {
	if x.D&(x.D-1) == 0 {
		return Word{x.N >> (bits.TrailingZeros64(uint64(x.D)) & 63), 1}
	}
	return Word{x.N/x.D + x.N%x.D>>63, 1}
}

func (f *Frame) floor(x Word) Word {
	if x.IsBig() {
		return f.floorBall(x)
	}
	return x.floor()
}

// round takes halves away from zero.
func (f *Frame) round(x Word) Word {
	if x.IsBig() {
		if near := x.nearest(); math.Abs(near) < 1<<51 && math.Abs(near-math.RoundToEven(near)) != 0.5 {
			return whole(int64(math.RoundToEven(near)))
		}
		return f.floor(f.add(x.withSignOf(x), Word{1, 2})).withSignOf(x)
	}
	n, rest := x.N/x.D, x.N%x.D
	if size := max(rest, -rest); size >= x.D-size {
		n += rest>>63 | 1
	}
	return Word{n, 1}
}

// float returns a number to within two of its last bits.
func (x Word) float() float64 {
	switch {
	case x.D == 1:
		return float64(x.N)
	case x.IsBig():
		return x.nearest()
	}
	return float64(x.N) / float64(x.D)
}

// align returns two whole numbers in the order of two numbers, bools or rows.
func (f *Frame) align(x, y Word) (int64, int64) {
	switch {
	case x.D|y.D < 0:
		return f.alignBalls(x, y)
	case x.D == y.D:
		return x.N, y.N
	case narrow(x, y):
		return x.N * y.D, y.N * x.D
	}
	return int64(x.Num().Cmp(y.Num())), 0
}

func (f *Frame) compare(x, y Word) int { return cmp.Compare(f.align(x, y)) }

func (f *Frame) less(x, y Word) bool {
	a, b := f.align(x, y)
	return a < b
}
