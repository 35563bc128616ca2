package sim

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/num"
)

// exact is a sum of floats that never rounds, so their order cannot change it.
// Floats of like size share a bin, so adding is cheap.
type exact struct {
	bins   []bin
	merged num.Num
}

// bin is a signed 128-bit number of units of 2^exponent. Each term takes under
// 64+binBits bits, which leaves room for twice maxRuns of them.
type bin struct {
	exponent int
	hi, lo   uint64
}

const binBits = 16

// split returns |x| as mantissa × 2^exponent.
func split(x float64) (mantissa uint64, exponent int) {
	fraction, exponent := math.Frexp(math.Abs(x))
	return uint64(int64(fraction * (1 << 53))), exponent - 53
}

func (e *exact) add(x float64) {
	mantissa, exponent := split(x)
	e.addTerm(mantissa, exponent, x < 0)
}

func (e *exact) addSquare(x float64) {
	mantissa, exponent := split(x)
	hi, lo := bits.Mul64(mantissa, mantissa)
	e.addTerm(hi, 2*exponent+64, false)
	e.addTerm(lo, 2*exponent, false)
}

func (e *exact) addTerm(size uint64, exponent int, negative bool) {
	if size == 0 {
		return
	}
	shift, at := exponent&(binBits-1), 0
	for at < len(e.bins) && e.bins[at].exponent != exponent-shift {
		at++
	}
	if at == len(e.bins) {
		e.bins = append(e.bins, bin{exponent: exponent - shift})
	}
	b, hi, lo := &e.bins[at], size>>(64-shift), size<<shift
	var carry uint64
	if negative {
		b.lo, carry = bits.Sub64(b.lo, lo, 0)
		b.hi -= hi + carry
	} else {
		b.lo, carry = bits.Add64(b.lo, lo, 0)
		b.hi += hi + carry
	}
}

func (e *exact) merge(other *exact) { e.merged = e.merged.Add(other.value()) }

func (e *exact) value() num.Num {
	sum := e.merged
	for _, b := range e.bins {
		units := big.NewInt(int64(b.hi))
		units.Lsh(units, 64).Add(units, new(big.Int).SetUint64(b.lo)).Lsh(units, uint(max(0, b.exponent)))
		sum = sum.Add(num.FromFrac(units, new(big.Int).Lsh(big.NewInt(1), uint(max(0, -b.exponent)))))
	}
	return sum
}

func (e *exact) MarshalText() ([]byte, error) { return []byte(e.value().Exact()), nil }

func (e *exact) UnmarshalText(text []byte) (err error) {
	e.merged, err = num.Parse(string(text))
	return err
}
