package roll

import (
	"slices"

	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// A sum of so many terms, with factors of so many bits, cannot overflow while
// its operands are narrow.
const (
	maxTerms   = 64
	factorBits = 24
)

// linearForm is a constant plus terms, which are evaluated in order. Gathering sums,
// constant factors and dice into one saves a call for each operator.
type linearForm struct {
	constant num.Num
	terms    []term
}

// term is a factor times an operand or, if it draws, times the total of so
// many whole numbers drawn below the operand. Or it is a statement, which adds nothing.
type term struct {
	expr
	draws       int
	isStatement bool
	isOutside   bool  // it is added after its sum is rounded down
	into        int   // as for a statement
	scaled      int64 // the factor, over the common denominator
	factor      num.Num
}

func linearFormOf(x *expr) linearForm {
	switch {
	case x.isConstant() && !x.value.IsBig():
		return linearForm{constant: x.value.Num()}
	case x.sum != nil && len(x.sum.terms) < maxTerms/4:
		return linearForm{x.sum.constant, slices.Clone(x.sum.terms)}
	case x.block != nil && len(x.block.statements) < maxTerms/4:
		var first linearForm
		for _, s := range x.block.statements {
			first.terms = append(first.terms, term{expr: s.expr, isStatement: true, into: s.into})
		}
		return first.plus(linearFormOf(&x.block.result))
	}
	return linearForm{terms: []term{{expr: *x, factor: num.One}}}
}

func (s linearForm) times(factor num.Num) linearForm {
	s.constant = s.constant.Mul(factor)
	for i := range s.terms {
		s.terms[i].factor = s.terms[i].factor.Mul(factor)
	}
	return s
}

func (s linearForm) plus(t linearForm) linearForm {
	return linearForm{s.constant.Add(t.constant), append(s.terms, t.terms...)}
}

func (c *compiler) linear(n *ir.Node) *expr {
	switch n.Op {
	case ir.Floor:
		return c.operand(n.Args[0]).compile(true)
	case ir.FloorDiv:
		return quotient(c.operand(n.Args[0]), c.operand(n.Args[1])).compile(true)
	}
	return c.gather(n).compile(false)
}

func (c *compiler) operand(n *ir.Node) linearForm {
	if when := c.bindingTimeOf(n); when == dynamic || when == perStats && !c.isWorthMemoising(n) {
		switch n.Op {
		case ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Dice, ir.Between:
			c.nodes++
			c.cost++
			return c.gather(n)
		}
	}
	return linearFormOf(c.expr(n))
}

func (c *compiler) gather(n *ir.Node) linearForm {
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
	return linearFormOf(code(func(f *Frame) Word {
		x, y := left.get(f), right.get(f)
		if narrow(x, y) {
			return Word{x.N * y.N, x.D * y.D}
		}
		return f.mul(x, y)
	}))
}

// isFactorOf reports whether s is a constant to fold into t. Folding stops at
// numbers so long that eval might refuse them.
func (s linearForm) isFactorOf(t linearForm) bool {
	longest := t.constant.Bits()
	for i := range t.terms {
		longest = max(longest, t.terms[i].factor.Bits())
	}
	return len(s.terms) == 0 && s.constant.Bits()+longest < 128
}

func quotient(x, y linearForm) linearForm {
	if y.isFactorOf(x) && y.constant.Sign() != 0 {
		return x.times(y.constant.Inv())
	}
	left, right := x.compile(false), y.compile(false)
	return linearFormOf(code(func(f *Frame) Word { return f.div(left.get(f), right.get(f)) }))
}

// scale puts the constant and the factors over one denominator, if that keeps them short.
func (s linearForm) scale() (constant, denominator int64, ok bool) {
	_, common, _ := s.constant.Small()
	ok = len(s.terms) <= maxTerms && s.constant.Bits() <= factorBits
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
	constant = over(s.constant)
	return constant, common, ok
}

func (s linearForm) compile(floor bool) *expr {
	if len(s.terms) == 0 {
		if floor {
			s.constant = s.constant.Floor()
		}
		return constantWord(number(s.constant))
	}
	constant, denominator, short := s.scale()
	t := &s.terms[0]
	alone := len(s.terms) == 1 && !floor && !t.isStatement
	var x *expr
	switch {
	case !short:
		return s.compileGeneral(floor)
	case alone && t.draws == 0 && constant == 0 && t.scaled == denominator:
		return &t.expr
	case alone && t.draws == 0:
		x = t.compileAlone(constant, denominator)
	case alone && t.isSmallDice():
		x = t.compileDice(constant, denominator)
	default:
		x = (&shortSum{terms: slices.Clone(s.terms), constant: constant, denominator: denominator, floor: floor}).withFloor().compile()
	}
	if !floor {
		x.sum = &s
	}
	return x
}

// isOneDraw reports whether a short form is just a whole number and one small draw.
func (s *linearForm) isOneDraw() bool {
	t := &s.terms[0]
	return len(s.terms) == 1 && t.draws == 1 && t.isSmallDice() && t.factor.Equal(num.One) && s.constant.IsInt()
}

func (t *term) isSmallDice() bool {
	return t.draws > 0 && t.isConstant() && isNarrow(t.value.N) && isNarrow(t.value.N*int64(t.draws))
}

// unscaled returns the term's value without its factor, given its operand.
func (t *term) unscaled(f *Frame, x Word) Word {
	if t.into != 0 {
		*f.reg(t.into) = x
	}
	if t.draws == 0 && !t.isStatement {
		return x
	}
	total := zero
	for range t.draws {
		total = f.add(total, whole(f.below(uint64(x.N))))
	}
	return total
}

func (s linearForm) compileGeneral(floor bool) *expr {
	constant, factors := number(s.constant), make([]Word, len(s.terms))
	for i := range factors {
		factors[i] = number(s.terms[i].factor)
		if factors[i].D == 0 || constant.D == 0 {
			return alwaysGivesUp
		}
	}
	return code(func(f *Frame) Word {
		total := constant
		for i, factor := range factors {
			total = f.add(total, f.mul(s.terms[i].unscaled(f, s.terms[i].get(f)), factor))
		}
		if floor {
			return f.floor(total)
		}
		return total
	})
}
