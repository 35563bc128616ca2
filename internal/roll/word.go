package roll

import (
	"cmp"
	"math/bits"

	"github.com/luck-engine/luck/internal/num"
)

// Word is any value, whose type only the compiler knows. D is never 0, except
// in an empty register.
//
//	number  N/D with D > 0, perhaps not in lowest terms; N is never math.MinInt64
//	        or, where only results and comparisons meet it, N refers to a bignum and D is -1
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

// Int returns a number, and whether it is whole.
func (x Word) Int() (int64, bool) {
	if x.D == 1 {
		return x.N, true
	}
	return x.N / x.D, x.N%x.D == 0
}

// Num returns a number in lowest terms.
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

func (f *Frame) number(x num.Num) Word {
	if n, d, ok := x.Small(); ok {
		return Word{n, d}
	}
	return f.giveUp()
}

func (f *Frame) add(x, y Word) Word {
	switch {
	case x.D == y.D:
		if n, ok := num.Add64(x.N, y.N); ok {
			return Word{n, x.D}
		}
	case narrow(x, y):
		return Word{x.N*y.D + y.N*x.D, x.D * y.D}
	}
	return f.number(x.Num().Add(y.Num()))
}

func (f *Frame) mul(x, y Word) Word {
	if narrow(x, y) {
		return Word{x.N * y.N, x.D * y.D}
	}
	n, nFits := num.Mul64(x.N, y.N)
	if d, dFits := num.Mul64(x.D, y.D); nFits && dFits {
		return Word{n, d}
	}
	return f.number(x.Num().Mul(y.Num()))
}

func (f *Frame) div(x, y Word) Word {
	switch {
	case y.N > 0:
		return f.mul(x, Word{y.D, y.N})
	case y.N < 0:
		return f.mul(x, Word{-y.D, -y.N})
	}
	return f.giveUp()
}

func (x Word) neg() Word { return Word{-x.N, x.D} }

func (x Word) floor() Word {
	if x.D&(x.D-1) == 0 {
		return Word{x.N >> (bits.TrailingZeros64(uint64(x.D)) & 63), 1}
	}
	return Word{x.N/x.D + x.N%x.D>>63, 1}
}

// round takes halves away from zero.
func (x Word) round() Word {
	n, rest := x.N/x.D, x.N%x.D
	if size := max(rest, -rest); size >= x.D-size {
		n += rest>>63 | 1
	}
	return Word{n, 1}
}

// align returns two whole numbers in the order of two numbers, bools or rows.
func align(x, y Word) (int64, int64) {
	if x.D == y.D {
		return x.N, y.N
	}
	if narrow(x, y) {
		return x.N * y.D, y.N * x.D
	}
	return int64(x.Num().Cmp(y.Num())), 0
}

func compare(x, y Word) int { return cmp.Compare(align(x, y)) }

func less(x, y Word) bool {
	a, b := align(x, y)
	return a < b
}
