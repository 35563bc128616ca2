package chain

import (
	"math/big"
	"math/bits"
)

// A prime is just below 2^primeBits, and is otherwise nothing special.
const (
	primeBits  = 60
	firstPrime = 0xfedcba98765431f
)

// prime is arithmetic modulo p. As a field, it holds x as x×2^64 (Montgomery's
// form), so that reducing needs no division.
type prime struct {
	p       uint64
	big     *big.Int
	inv     uint64 // of p, modulo 2^64
	squared uint64 // 2^128 modulo p
	// unlucky is set once 0 is inverted: p divides a pivot, so another is needed.
	unlucky bool
}

func newPrime(p uint64) *prime {
	m := &prime{p: p, big: new(big.Int).SetUint64(p), inv: p}
	for range 5 { // each round doubles the correct bits
		m.inv *= 2 - p*m.inv
	}
	m.squared = bits.Rem64(bits.Rem64(1, 0, p), 0, p)
	return m
}

// next returns the prime below m.
func (m *prime) next() *prime {
	p := m.p - 2
	for !new(big.Int).SetUint64(p).ProbablyPrime(0) { // which is exact below 2^64
		p -= 2
	}
	return newPrime(p)
}

// reduce returns (hi, lo) ÷ 2^64 modulo p, given that hi < p.
func (m *prime) reduce(hi, lo uint64) uint64 {
	over, _ := bits.Mul64(lo*m.inv, m.p)
	return m.lift(int64(hi - over))
}

// lift returns the residue of x, which lies between -p and p.
func (m *prime) lift(x int64) uint64 { return uint64(x) + m.p&uint64(x>>63) }

func (m *prime) add(x, y uint64) uint64 { return m.lift(int64(x + y - m.p)) }

func (m *prime) mul(x, y uint64) uint64 { return m.reduce(bits.Mul64(x, y)) }

// of returns x, which is not negative, as a member of the field.
func (m *prime) of(x *big.Int) uint64 {
	if !x.IsUint64() {
		x = new(big.Int).Mod(x, m.big)
	}
	return m.mul(x.Uint64(), m.squared)
}

func (m *prime) inverse(x uint64) uint64 {
	m.unlucky = m.unlucky || x == 0
	r0, r1, t0, t1 := int64(m.p), int64(m.reduce(0, x)), int64(0), int64(1)
	for r1 != 0 {
		q := r0 / r1
		r0, r1, t0, t1 = r1, r0-q*r1, t1, t0-q*t1
	}
	return m.mul(m.lift(t0), m.squared)
}

// sums is a list of sparse sums, laid out for speed.
type sums struct {
	heads []head
	terms []term[uint64]
}

// head says which unknown a sum is for, and where its terms end.
type head struct{ at, end int }

func (s *sums) close(at int) { s.heads = append(s.heads, head{at, len(s.terms)}) }

// run sets each sum's unknown in turn. The coefficients are members of the
// field, and the unknowns are plain residues.
func (m *prime) run(s *sums, x []uint64) {
	start := 0
	for _, h := range s.heads {
		var hi, lo, carry uint64
		for _, t := range s.terms[start:h.end] {
			high, low := bits.Mul64(t.by, x[t.at])
			lo, carry = bits.Add64(lo, low, 0)
			hi, _ = bits.Add64(hi, high, carry)
			if hi >= m.p {
				hi -= m.p
			}
		}
		x[h.at], start = m.reduce(hi, lo), h.end
	}
}

// denominatorOf is rational reconstruction: it looks for a fraction that equals
// x modulo m and is much shorter than m, as shown by a huge quotient in Euclid's
// algorithm. It returns the length of the numerator, and the denominator or nil.
func denominatorOf(x, m *big.Int, spend Meter) (numeratorBits int, denominator *big.Int, err error) {
	const hugeBits = 40
	r0, r1 := new(big.Int).Set(m), new(big.Int).Mod(x, m)
	t0, t1 := new(big.Int), big.NewInt(1)
	var q, u, v, w big.Int
	for r1.Sign() > 0 {
		if r0.BitLen()-r1.BitLen() > hugeBits {
			return r1.BitLen(), t1.Abs(t1), nil
		}
		if err := spend(12 * (bigCall + words(m)/2)); err != nil {
			return 0, nil, err
		}
		shift := uint(max(0, r0.BitLen()-62))
		a, b, c, d := lehmer(u.Rsh(r0, shift).Int64(), v.Rsh(r1, shift).Int64())
		if b == 0 {
			q.QuoRem(r0, r1, &u)
			r0, r1 = r1, r0.Set(&u)
			t0, t1 = t1, t0.Sub(t0, u.Mul(&q, t1))
			continue
		}
		for _, pair := range [][2]*big.Int{{r0, r1}, {t0, t1}} {
			u.Mul(pair[0], q.SetInt64(a))
			v.Mul(pair[0], q.SetInt64(c))
			pair[0].Add(&u, w.Mul(pair[1], q.SetInt64(b)))
			pair[1].Add(&v, w.Mul(pair[1], q.SetInt64(d)))
		}
	}
	return 0, nil, nil
}

// lehmer returns the matrix of as many steps of Euclid's algorithm as the
// leading bits of two numbers decide (Knuth's Algorithm 4.5.2L).
func lehmer(x, y int64) (a, b, c, d int64) {
	a, d = 1, 1
	for y+c > 0 && y+d > 0 {
		q := (x + a) / (y + c)
		if q != (x+b)/(y+d) {
			break
		}
		a, b, c, d, x, y = c, d, a-q*c, b-q*d, y, x-q*y
	}
	return a, b, c, d
}
