package roll

import (
	"math"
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
	draws, sides, scaled := t.draws, t.value.N, t.scaled
	return code(func(f *Frame) Word {
		total, next := int64(0), f.next
		for range draws {
			total += f.scaleNarrow(draw.Mix(next), sides)
			next += draw.DrawStep
		}
		f.next = next
		return Word{constant + scaled*total, denominator}
	})
}

// termKind is how a short sum takes a term.
type termKind uint8

const (
	adding termKind = iota
	drawingOnce
	rollingDice
	running
	keepingDie
	takingSlowly
)

// shortTerm is in a linked list, which takes the fewest registers to walk.
type shortTerm struct {
	kind          termKind
	next          *shortTerm
	lowest, sides int64 // of a keepingDie
	term
}

type shortSum struct {
	first                 *shortTerm
	constant, denominator int64
	floor                 bool
}

func newShortSum(terms []term, constant, denominator int64, floor bool) *shortSum {
	s := &shortSum{constant: constant, denominator: denominator, floor: floor}
	for _, t := range slices.Backward(terms) {
		short := &shortTerm{kind: takingSlowly, next: s.first, term: t}
		switch {
		case t.isStatement && t.into != 0 && t.sum != nil && t.sum.isOneDraw():
			short.kind, short.sides = keepingDie, t.sum.terms[0].value.N
			short.lowest, _ = t.sum.constant.Int64()
		case t.isStatement:
			short.kind = running
		case t.isSmallDice():
			short.kind = rollingDice
		case t.draws == 0:
			short.kind = adding
		case t.draws == 1:
			short.kind = drawingOnce
		}
		s.first = short
	}
	return s
}

//go:noinline
func (s *shortSum) compile() *expr {
	return code(func(f *Frame) Word {
		total := s.constant
		for t := s.first; t != nil; t = t.next {
			switch t.kind {
			case adding:
				x := t.get(f)
				if x.D != 1 || x.N != int64(int32(x.N)) {
					return s.finish(f, whole(total), t, x)
				}
				total += t.scaled * x.N
			case drawingOnce:
				x := t.get(f)
				if x.N > math.MaxInt32 {
					return s.finish(f, whole(total), t, x)
				}
				total += t.scaled * f.belowNarrow(x.N)
			case running:
				x := t.get(f)
				if t.into != 0 {
					*f.reg(t.into) = x
				}
			case keepingDie:
				*f.reg(t.into) = whole(t.lowest + f.belowNarrow(t.sides))
			case rollingDice:
				for range t.draws {
					total += t.scaled * f.belowNarrow(t.value.N)
				}
			default:
				return s.finish(f, whole(total), t, t.get(f))
			}
		}
		if s.floor {
			return Word{total, s.denominator}.floor()
		}
		return Word{total, s.denominator}
	})
}

// finish goes on from a term whose operand, x, is large or a fraction.
func (s *shortSum) finish(f *Frame, total Word, t *shortTerm, x Word) Word {
	for {
		if t.kind != adding {
			x = t.unscaled(f, x)
		}
		if y := (Word{x.N * t.scaled, x.D}); narrow(x, x) && narrow(total, y) {
			total = Word{total.N*y.D + y.N*total.D, total.D * y.D}
		} else {
			total = f.add(total, f.mul(x, whole(t.scaled)))
		}
		t = t.next
		if t == nil {
			break
		}
		x = t.get(f)
	}
	if s.denominator != 1 {
		total = f.mul(total, Word{1, s.denominator})
	}
	if s.floor {
		return f.floor(total)
	}
	return total
}
