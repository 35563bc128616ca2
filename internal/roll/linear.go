package roll

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// A sum of so many terms, with factors of so many bits, cannot overflow while
// its operands are narrow.
const (
	mostTerms  = 64
	factorBits = 24
)

// sum is a constant plus terms, which are evaluated in order. Gathering sums,
// constant factors and dice into one saves a call for each operator.
type sum struct {
	constant num.Num
	terms    []term
}

// term is a factor times an operand or, if it draws, times the total of so
// many whole numbers drawn below the operand.
type term struct {
	expr
	draws  int
	scaled int64 // the factor, over the common denominator
	factor num.Num
}

func sumOf(x *expr) sum {
	if x.isConstant() {
		return sum{constant: x.value.Num()}
	}
	return sum{terms: []term{{expr: *x, factor: num.One}}}
}

func (s sum) times(factor num.Num) sum {
	s.constant = s.constant.Mul(factor)
	for i := range s.terms {
		s.terms[i].factor = s.terms[i].factor.Mul(factor)
	}
	return s
}

func (s sum) plus(t sum) sum { return sum{s.constant.Add(t.constant), append(s.terms, t.terms...)} }

func (c *compiler) linear(n *ir.Node) *expr {
	switch n.Op {
	case ir.Floor:
		return c.operand(n.Args[0]).compile(true)
	case ir.FloorDiv:
		return quotient(c.operand(n.Args[0]), c.operand(n.Args[1])).compile(true)
	}
	return c.gather(n).compile(false)
}

func (c *compiler) operand(n *ir.Node) sum {
	if stage := c.stageOf(n); stage == dynamic || stage == prepared && c.preparing {
		switch n.Op {
		case ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Dice, ir.Between:
			c.nodes++
			c.cost++
			return c.gather(n)
		}
	}
	return sumOf(c.expr(n))
}

func (c *compiler) gather(n *ir.Node) sum {
	hoststack.Spare()
	switch n.Op {
	case ir.Dice:
		return c.dice(n)
	case ir.Between:
		return c.between(n)
	case ir.Neg:
		return c.operand(n.Args[0]).times(num.Int(-1))
	}
	x, y := c.operand(n.Args[0]), c.operand(n.Args[1])
	switch {
	case n.Op == ir.Add:
		return x.plus(y)
	case n.Op == ir.Sub:
		return x.plus(y.times(num.Int(-1)))
	case n.Op == ir.Div:
		return quotient(x, y)
	case y.isFactorOf(x):
		return x.times(y.constant)
	case x.isFactorOf(y):
		return y.times(x.constant)
	}
	left, right := x.compile(false), y.compile(false)
	return sumOf(code(func(f *Frame) Word {
		x, y := left.get(f), right.get(f)
		if narrow(x, y) {
			return Word{x.N * y.N, x.D * y.D}
		}
		return f.mul(x, y)
	}))
}

// isFactorOf reports whether s is a constant to fold into t. Folding stops at
// numbers so long that eval might refuse them.
func (s sum) isFactorOf(t sum) bool {
	longest := t.constant.Bits()
	for i := range t.terms {
		longest = max(longest, t.terms[i].factor.Bits())
	}
	return len(s.terms) == 0 && s.constant.Bits()+longest < 128
}

func quotient(x, y sum) sum {
	if y.isFactorOf(x) && y.constant.Sign() != 0 {
		return x.times(y.constant.Inv())
	}
	left, right := x.compile(false), y.compile(false)
	return sumOf(code(func(f *Frame) Word { return f.div(left.get(f), right.get(f)) }))
}

// scale puts the constant and the factors over one denominator, if that keeps them short.
func (s sum) scale() (constant, denominator int64, ok bool) {
	common := s.constant.Rat().Denom().Int64()
	ok = len(s.terms) <= mostTerms && s.constant.Bits() <= factorBits
	for i := 0; ok && i < len(s.terms); i++ {
		_, d, _ := s.terms[i].factor.Small()
		common *= d / num.GCD(common, d)
		ok = s.terms[i].factor.Bits() <= factorBits && common < 1<<factorBits
	}
	over := func(x num.Num) int64 {
		x = x.Mul(num.Int(common))
		n, _ := x.Int64()
		ok = ok && x.Bits() <= factorBits
		return n
	}
	for i := 0; ok && i < len(s.terms); i++ {
		s.terms[i].scaled = over(s.terms[i].factor)
	}
	return over(s.constant), common, ok
}

func (s sum) compile(floor bool) *expr {
	if len(s.terms) == 0 {
		if floor {
			s.constant = s.constant.Floor()
		}
		return constantWord(scalar(ir.OfNum(s.constant)))
	}
	constant, denominator, short := s.scale()
	switch t := &s.terms[0]; {
	case !short:
		return s.compileLong(floor)
	case len(s.terms) > 1 || floor:
	case t.draws == 0 && constant == 0 && t.scaled == denominator:
		return &t.expr
	case t.draws == 0:
		return t.compileAlone(constant, denominator)
	case t.isConstant() && narrow(t.value, whole(t.value.N*int64(t.draws))):
		return t.compileDice(constant, denominator)
	}
	return (&shortSum{s.terms, constant, denominator, floor}).compile()
}

func (t *term) compileAlone(constant, denominator int64) *expr {
	return code(func(f *Frame) Word {
		x := t.get(f)
		if narrow(x, x) {
			return Word{t.scaled*x.N + constant*x.D, denominator * x.D}
		}
		return f.add(f.mul(x, Word{t.scaled, denominator}), Word{constant, denominator})
	})
}

func (t *term) compileDice(constant, denominator int64) *expr {
	draws, sides, scaled := t.draws, uint64(t.value.N), t.scaled
	return code(func(f *Frame) Word {
		var total int64
		for range draws {
			face, fraction := bits.Mul64(f.digit(), sides)
			if fraction > -sides {
				face = uint64(f.settle(face, fraction, sides))
			}
			total += int64(face)
		}
		return Word{constant + scaled*total, denominator}
	})
}

// unscaled returns the term's value without its factor.
func (t *term) unscaled(f *Frame) Word {
	x := t.get(f)
	if t.draws == 0 {
		return x
	}
	total := zero
	for range t.draws {
		total = f.add(total, whole(f.below(uint64(x.N))))
	}
	return total
}

func (s sum) compileLong(floor bool) *expr {
	constant, factors := scalar(ir.OfNum(s.constant)), make([]Word, len(s.terms))
	for i := range factors {
		if factors[i] = scalar(ir.OfNum(s.terms[i].factor)); factors[i].D == 0 || constant.D == 0 {
			return declined
		}
	}
	return code(func(f *Frame) Word {
		total := constant
		for i, factor := range factors {
			total = f.add(total, f.mul(s.terms[i].unscaled(f), factor))
		}
		if floor {
			return total.floor()
		}
		return total
	})
}

// shortSum is a sum whose factors have been scaled.
type shortSum struct {
	terms                 []term
	constant, denominator int64
	floor                 bool
}

func (s *shortSum) compile() *expr {
	return code(func(f *Frame) Word {
		total := s.constant
		for i := range s.terms {
			t := &s.terms[i]
			x := t.value
			if x.D == 0 {
				x = t.get(f)
			}
			if t.draws == 1 {
				n := uint64(x.N)
				face, fraction := bits.Mul64(f.digit(), n)
				if x.N = int64(face); fraction > -n {
					x.N = f.settle(face, fraction, n)
				}
			} else if t.draws > 1 {
				x = t.unscaled(f)
			}
			if x.D != 1 || !narrow(x, x) {
				return s.finish(f, whole(total), i, x)
			}
			total += t.scaled * x.N
		}
		if s.floor {
			return Word{total, s.denominator}.floor()
		}
		return Word{total, s.denominator}
	})
}

// finish goes on from a term whose operand, x, is long or a fraction.
func (s *shortSum) finish(f *Frame, total Word, i int, x Word) Word {
	for {
		if y := (Word{x.N * s.terms[i].scaled, x.D}); narrow(x, x) && narrow(total, y) {
			total = Word{total.N*y.D + y.N*total.D, total.D * y.D}
		} else {
			total = f.add(total, f.mul(x, whole(s.terms[i].scaled)))
		}
		if i++; i == len(s.terms) {
			break
		}
		x = s.terms[i].unscaled(f)
	}
	if s.denominator != 1 {
		total = f.mul(total, Word{1, s.denominator})
	}
	if s.floor {
		return total.floor()
	}
	return total
}
