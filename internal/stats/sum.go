package stats

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/luck-engine/luck/internal/num"
)

// Sum is a sum of floats that never rounds, so their order cannot change it.
// Floats of like size share a bin, so adding is cheap.
type Sum struct {
	bins   []bin
	merged num.Num
}

// bin is a signed 128-bit number of units of 2^exponent. Each term takes under
// 64+binBits bits, which leaves room for twice MaxRuns of them.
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

// Add adds a finite number.
func (s *Sum) Add(x float64) {
	mantissa, exponent := split(x)
	s.addTerm(mantissa, exponent, x < 0)
}

func (s *Sum) addSquare(x float64) {
	mantissa, exponent := split(x)
	hi, lo := bits.Mul64(mantissa, mantissa)
	s.addTerm(hi, 2*exponent+64, false)
	s.addTerm(lo, 2*exponent, false)
}

func (s *Sum) addTerm(size uint64, exponent int, negative bool) {
	if size == 0 {
		return
	}
	shift, at := exponent&(binBits-1), 0
	for at < len(s.bins) && s.bins[at].exponent != exponent-shift {
		at++
	}
	if at == len(s.bins) {
		s.bins = append(s.bins, bin{exponent: exponent - shift})
	}
	b, hi, lo := &s.bins[at], size>>(64-shift), size<<shift
	var carry uint64
	if negative {
		b.lo, carry = bits.Sub64(b.lo, lo, 0)
		b.hi -= hi + carry
	} else {
		b.lo, carry = bits.Add64(b.lo, lo, 0)
		b.hi += hi + carry
	}
}

// Merge adds another sum.
func (s *Sum) Merge(other *Sum) { s.merged = s.merged.Add(other.Value()) }

// Value returns the sum so far.
func (s *Sum) Value() num.Num {
	sum := s.merged
	for _, b := range s.bins {
		units := big.NewInt(int64(b.hi))
		units.Lsh(units, 64).Add(units, new(big.Int).SetUint64(b.lo)).Lsh(units, uint(max(0, b.exponent)))
		sum = sum.Add(num.FromFrac(units, new(big.Int).Lsh(big.NewInt(1), uint(max(0, -b.exponent)))))
	}
	return sum
}

// MarshalText writes it without loss.
func (s *Sum) MarshalText() ([]byte, error) { return []byte(s.Value().Exact()), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Sum) UnmarshalText(text []byte) (err error) {
	s.merged, err = num.Parse(string(text))
	return err
}
