package chain

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// solve returns the tallies over one denominator, by Dixon's p-adic lifting: once the
// system is factored modulo a prime, each digit of the solution in that base
// costs one pass over the factors.
//
// The digits of a random blend of the unknowns give a guess at their common
// denominator. Scaled by that, the solution is whole, so its digits come to an
// end, which both gives the numerators and proves them.
func (p *transientSystem) solve(spend Meter) (numerators []*big.Int, denominator *big.Int, err error) {
	l := lifter{transientSystem: p, spend: spend}
	for l.prime = newPrime(firstPrime); ; l.prime = l.prime.next() {
		if l.forStates, l.forTallies, err = p.factor(l.prime, spend); err != nil {
			return nil, nil, err
		}
		if !l.prime.unlucky {
			break
		}
	}
	// A blend loses a prime factor f of the denominator one time in f, so small ones are thrown in.
	spare := new(big.Int).MulRange(1, 32)
	random := rand.NewPCG(1, 1)
	denominator = big.NewInt(1)
	for numerators == nil {
		length, factor, err := l.guess(denominator, random)
		if err != nil {
			return nil, nil, err
		}
		denominator.Mul(denominator, factor.Mul(factor, spare))
		if numerators, err = l.prove(denominator, length+spare.BitLen()); err != nil {
			return nil, nil, err
		}
	}
	return numerators, denominator, nil
}

// lifter gives the digits of a system's solution, lowest first.
type lifter struct {
	*transientSystem
	spend                 Meter
	prime                 *prime
	forStates, forTallies *sums

	digits []uint64 // the latest, for each unknown
	cost   int64    // of a digit
	// What is left of each right side, after the digits so far, stays as short
	// as its equation's weights. Mostly that is a word.
	short     sums
	remainder []int64
	long      []term[*big.Int]
	scratch   [2]big.Int
}

// begin starts on the first so many equations, with their right sides scaled.
func (l *lifter) begin(equations int, scale *big.Int) {
	l.digits, l.remainder = make([]uint64, equations), make([]int64, equations)
	l.short, l.long = sums{}, nil
	l.cost = int64(3*len(l.forStates.terms) + 6*equations)
	for i, q := range l.equations[:equations] {
		start, load := new(big.Int), total(q.terms)
		if q.start != nil {
			start.Mul(q.start, scale)
		}
		if load.Add(load, q.own).Add(load, start).BitLen() >= primeBits-1 {
			l.long = append(l.long, term[*big.Int]{i, start})
			l.cost += 6*words(load) + int64(len(q.terms)+2)*3*bigCall
			for _, t := range q.terms {
				l.cost += 2 * words(t.by)
			}
			continue
		}
		l.remainder[i] = start.Int64()
		l.short.terms = append(l.short.terms, term[uint64]{i, -q.own.Uint64()})
		for _, t := range q.terms {
			l.short.terms = append(l.short.terms, term[uint64]{t.at, t.by.Uint64()})
		}
		l.short.close(i)
		l.cost += int64(2 * len(q.terms))
	}
}

// advance finds the next digits, and reports whether all after them are 0.
func (l *lifter) advance() (ended bool) {
	m, digits := l.prime, l.digits
	x, y := &l.scratch[0], &l.scratch[1]
	for i, left := range l.remainder {
		digits[i] = m.lift(left)
	}
	for _, left := range l.long {
		x.QuoRem(left.by, m.big, y)
		digits[left.at] = m.lift(y.Int64())
	}
	m.run(l.forStates, digits)
	if len(digits) > l.states {
		m.run(l.forTallies, digits)
	}
	var seen uint64
	start := 0
	for _, h := range l.short.heads {
		// The sum divides by the prime exactly and the quotient is short, so its low word is enough.
		sum := uint64(l.remainder[h.at])
		for _, t := range l.short.terms[start:h.end] {
			sum += t.by * digits[t.at]
		}
		l.remainder[h.at], start = int64(sum*m.inv), h.end
		seen |= sum
	}
	for _, left := range l.long {
		q := &l.equations[left.at]
		left.by.Sub(left.by, x.Mul(q.own, y.SetUint64(digits[left.at])))
		for _, t := range q.terms {
			left.by.Add(left.by, x.Mul(t.by, y.SetUint64(digits[t.at])))
		}
		left.by.QuoRem(left.by, m.big, y)
		seen |= uint64(left.by.Sign())
	}
	return seen == 0
}

// guess returns what is most likely the denominator of the states' unknowns
// times scale, and a bound on the length of their numerators.
func (l *lifter) guess(scale *big.Int, random rand.Source) (length int, denominator *big.Int, err error) {
	l.begin(l.states, scale)
	shares := make([]uint64, l.states)
	for i := range shares {
		shares[i] = random.Uint64()>>32 + 1
	}
	blend, power := new(big.Int), big.NewInt(1)
	var digit, x big.Int
	for count, look := int64(1), int64(3); denominator == nil; count++ {
		if err := l.spend(l.cost + 4*count); err != nil {
			return 0, nil, err
		}
		l.advance()
		var hi, lo, carry uint64
		for i, share := range shares {
			high, low := bits.Mul64(share, l.digits[i])
			lo, carry = bits.Add64(lo, low, 0)
			hi += high + carry
		}
		digit.Lsh(digit.SetUint64(hi), 64).Add(&digit, x.SetUint64(lo))
		blend.Add(blend, x.Mul(&digit, power))
		power.Mul(power, l.prime.big)
		if count == look {
			if length, denominator, err = denominatorOf(blend, power, l.spend); err != nil {
				return 0, nil, err
			}
			// Look again when the digits since have cost about as much as looking does.
			look += min(count, max(count/6+1, 8*count*(count+2*bigCall)/l.cost))
		}
	}
	return length, denominator, nil
}

// prove returns the tallies times scale, or nil unless that makes every
// state's unknown a whole number of at most so many bits.
func (l *lifter) prove(scale *big.Int, length int) ([]*big.Int, error) {
	l.begin(len(l.equations), scale)
	numerators := make([]*big.Int, len(l.equations)-l.states)
	longest := 0
	for i := range numerators {
		numerators[i] = new(big.Int)
		longest = max(longest, total(l.equations[l.states+i].terms).BitLen())
	}
	power := big.NewInt(1)
	var digit, x big.Int
	for range (length+longest)/(primeBits-1) + 2 {
		cost := l.cost + int64(3*len(l.forTallies.terms)) + int64(len(numerators))*2*(bigCall+words(power))
		if err := l.spend(cost); err != nil {
			return nil, err
		}
		ended := l.advance()
		for i, n := range numerators {
			n.Add(n, x.Mul(power, digit.SetUint64(l.digits[l.states+i])))
		}
		if ended {
			return numerators, nil
		}
		power.Mul(power, l.prime.big)
	}
	return nil, nil
}
