package roll

import (
	"slices"

	"github.com/luck-engine/luck/internal/draw"
)

// These run sums whose constant and factors are short whole numbers over one denominator.

//go:noinline
func (t *term) compileAlone(constant, denominator int64) *expr {
	return code(func(f *Frame) Word {
		x := t.get(f)
		if narrow(x, x) {
			return Word{t.scaled*x.N + constant*x.D, denominator * x.D}
		}
		return f.add(f.mul(x, Word{t.scaled, denominator}), Word{constant, denominator})
	})
}

//go:noinline
func (t *term) compileDice(constant, denominator int64) *expr {
	d := &struct { // as one capture, so that the loop has registers to spare
		span                                 uint64
		sides, scaled, constant, denominator int64
	}{uint64(t.draws) * draw.DrawStep, t.value.N, t.scaled, constant, denominator}
	return code(func(f *Frame) Word {
		total, next := int64(0), f.next
		for f.next += d.span; next != f.next; next += draw.DrawStep {
			total += f.scaleNarrow(draw.Mix(next), d.sides)
		}
		return Word{d.constant + d.scaled*total, d.denominator}
	})
}

// shortTerm is in a linked list, which takes the fewest registers to walk.
type shortTerm struct {
	next *shortTerm // nil in an empty term that ends the list
	// At most one of these is above 0, and then the term needs no call.
	ready int   // the register of an operand that is added, or drawn below once
	sides int64 // of constant dice
	// lowest is that of a die which a statement keeps.
	lowest int64
	term
}

// shortSum is the total of its constant and its terms, over its denominator.
type shortSum struct {
	terms                 []term
	constant, denominator int64
	floor                 bool
	first                 *shortTerm
}

// withFloor takes in a term that rounds a sum down, since a + floor(b / d) is
// floor((a × d + b) / d) while a is whole.
func (s *shortSum) withFloor() *shortSum {
	at := slices.IndexFunc(s.terms, func(t term) bool { return t.floored != nil && t.scaled == 1 && t.draws == 0 })
	if at < 0 || s.floor || s.denominator != 1 {
		return s
	}
	inner, outer := s.terms[at].floored, slices.Clone(s.terms)
	d := inner.denominator
	joined := &shortSum{constant: s.constant*d + inner.constant, denominator: d, floor: true}
	longest := max(joined.constant, -joined.constant)
	for i := range outer {
		t := &outer[i]
		t.scaled, t.isOutside = t.scaled*d, true
		longest = max(longest, t.scaled, -t.scaled)
	}
	joined.terms = slices.Replace(outer, at, at+1, inner.terms...)
	if longest >= 1<<factorBits || len(joined.terms) > maxTerms {
		return s
	}
	return joined
}

func (s *shortSum) link() {
	s.first = new(shortTerm)
	for _, t := range slices.Backward(s.terms) {
		s.first = &shortTerm{next: s.first, term: t}
		switch short := s.first; {
		case t.into != 0 && t.sum != nil && t.sum.isOneDraw():
			short.sides = t.sum.terms[0].value.N
			short.lowest, _ = t.sum.constant.Int64()
		case t.isSmallDice():
			short.sides = t.value.N
		case t.into == 0 && t.draws <= 1: // a statement's factor is 0
			short.ready = t.reg
		}
	}
}

//go:noinline
func (s *shortSum) compile() *expr {
	s.link()
	x := code(func(f *Frame) Word {
		total := s.constant
		for t := s.first; t.next != nil; t = t.next {
			if t.sides|int64(t.ready) != 0 {
				if t, total = f.addReady(t, total); t.next == nil {
					break
				}
			}
			switch x := t.get(f); {
			case t.into != 0:
				*f.reg(t.into) = x
			case t.draws == 0 && isShortWhole(x):
				total += t.scaled * x.N
			case !t.isStatement:
				return s.finish(f, whole(total), t, x)
			}
		}
		if s.floor {
			return Word{total, s.denominator}.floor()
		}
		return Word{total, s.denominator}
	})
	if s.floor {
		x.floored = s
	}
	return x
}

func isShortWhole(x Word) bool { return x.D == 1 && x.N == int64(int32(x.N)) }

// addReady adds terms up to the first that needs a call, which it returns. As
// it makes none, its values stay in the processor's registers.
func (f *Frame) addReady(t *shortTerm, total int64) (*shortTerm, int64) {
	for {
		x := *f.reg(t.ready)
		for t.draws == 0 && isShortWhole(x) {
			total, t = total+t.scaled*x.N, t.next
			x = *f.reg(t.ready)
		}
		switch {
		case isShortWhole(x):
			total += t.scaled * f.belowNarrow(x.N)
		case t.sides == 0:
			return t, total
		case t.into != 0:
			*f.reg(t.into) = whole(t.lowest + f.belowNarrow(t.sides))
		default:
			for range t.draws {
				total += t.scaled * f.belowNarrow(t.sides)
			}
		}
		t = t.next
	}
}

// finish goes on from a term whose operand, x, is large or a fraction.
func (s *shortSum) finish(f *Frame, total Word, t *shortTerm, x Word) Word {
	outside := zero
	for {
		if t.draws != 0 || t.isStatement {
			x = t.unscaled(f, x)
		}
		switch y := (Word{x.N * t.scaled, x.D}); {
		case t.isOutside:
			outside = f.add(outside, f.mul(x, whole(t.scaled/s.denominator)))
		case narrow(x, x) && narrow(total, y):
			total = Word{total.N*y.D + y.N*total.D, total.D * y.D}
		default:
			total = f.add(total, f.mul(x, whole(t.scaled)))
		}
		t = t.next
		if t.next == nil {
			break
		}
		x = t.get(f)
	}
	if s.denominator != 1 {
		total = f.mul(total, Word{1, s.denominator})
	}
	if s.floor {
		total = f.floor(total)
	}
	if outside != zero {
		return f.add(total, outside)
	}
	return total
}
