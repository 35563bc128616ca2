package roll

import (
	"math"
	"math/bits"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// arithmetic compiles the common operators on numbers that are not linear.
func (c *compiler) arithmetic(n *ir.Node) *expr {
	if n.Op == ir.Round && len(n.Args) == 2 {
		return c.roundToDigits(n)
	}
	args := c.exprs(n.Args)
	x, y := &args[0], &args[len(args)-1]
	switch n.Op {
	case ir.Ceil:
		return code(func(f *Frame) Word { return f.floor(x.get(f).neg()).neg() })
	case ir.Round:
		return code(func(f *Frame) Word { return f.round(x.get(f)) })
	case ir.Trunc:
		return code(func(f *Frame) Word {
			w := x.get(f)
			return f.floor(w.withSignOf(w)).withSignOf(w)
		})
	case ir.Abs:
		return code(func(f *Frame) Word {
			w := x.get(f)
			return w.withSignOf(w)
		})
	case ir.Mod:
		return code(func(f *Frame) Word {
			a, b := x.get(f), y.get(f)
			return f.add(a, f.mul(f.floor(f.div(a, b)), b).neg())
		})
	}
	return code(func(f *Frame) Word {
		w, lo, hi := x.get(f), args[1].get(f), y.get(f)
		switch {
		case f.less(hi, lo):
			return f.giveUp()
		case f.less(w, lo):
			return lo
		case f.less(hi, w):
			return hi
		}
		return w
	})
}

// power returns x to a whole power.
func (f *Frame) power(x Word, exponent int64) Word {
	const longest = 63
	if exponent < 0 {
		x, exponent = f.div(one, x), -exponent
	}
	if exponent == 0 {
		return one
	}
	if exponent > maxLength {
		return f.giveUp()
	}
	length := x.length()
	if !x.IsBig() && length*exponent > longest {
		x = x.lowest()
		length = x.length()
	}
	if x.IsBig() || (length-1)*exponent >= longest {
		b, _ := x.ball()
		return f.enclose(b.Pow(exponent), length*exponent)
	}
	result := x
	for bit := bits.Len64(uint64(exponent)) - 2; bit >= 0; bit-- {
		result = f.mul(result, result)
		if exponent>>bit&1 != 0 {
			result = f.mul(result, x)
		}
	}
	return result
}

// powersOf returns a table of a constant's first powers, as growth by level needs.
func (s *Compiler) powersOf(base Word) []Word {
	const most = 256
	powers, known := s.powers[base]
	for f := (Frame{left: budget}); !known && len(powers) < most; {
		x := f.power(base, int64(len(powers)))
		if f.GaveUp() {
			break
		}
		powers = append(powers, x)
	}
	s.powers[base] = powers
	return powers
}

func (c *compiler) power(n *ir.Node) *expr {
	base, exponent := c.expr(n.Args[0]), c.expr(n.Args[1])
	var powers []Word
	if base.isConstant() {
		powers = c.powersOf(base.value)
	}
	return code(func(f *Frame) Word {
		x, y := base.run(f), exponent.get(f)
		if y.D == 1 && uint64(y.N) < uint64(len(powers)) {
			return powers[y.N]
		}
		if e, isWhole := y.Int(); isWhole {
			return f.power(x, e)
		}
		return f.applyMonotonic(n, x, y)
	})
}

// rounded compiles sqrt, ln and exp.
func (c *compiler) rounded(n *ir.Node) *expr {
	x := c.expr(n.Args[0])
	return c.metered(func(f *Frame) Word { return f.applyMonotonic(n, x.get(f), zero) })
}

// applyMonotonic applies a function that rounds its result, and that only rises
// or only falls with x. A ball has the result that fractions on both sides of it have.
func (f *Frame) applyMonotonic(n *ir.Node, x, y Word) Word {
	at := func(x Word) Word {
		return f.apply(n, []ir.Value{f.Value(x, n.Type), f.Value(y, n.Type)}[:len(n.Args)])
	}
	if !x.IsBig() {
		return at(x)
	}
	_, exponent := math.Frexp(x.nearest())
	if exponent > 62 {
		return f.giveUp()
	}
	shift := min(62, max(0, 52-exponent))
	scaled, margin := int64(math.Ldexp(x.nearest(), shift)), int64(2)<<max(0, exponent-52)
	if below := at(Word{scaled - margin, 1 << shift}); below == at(Word{scaled + margin, 1 << shift}) && !below.IsBig() && max(scaled, -scaled) > margin {
		return below
	}
	return f.giveUp()
}

func (c *compiler) roundToDigits(n *ir.Node) *expr {
	const most = 18
	digits, d, _ := n.Args[1].Value.Small()
	if n.Args[1].Op != ir.Const || d != 1 || digits < 0 || digits > most {
		return c.applied(n)
	}
	x, scale := c.expr(n.Args[0]), number(num.Pow10(int(digits)))
	return code(func(f *Frame) Word { return f.mul(f.round(f.mul(x.get(f), scale)), Word{1, scale.N}) })
}

// applied leaves a pure operator to eval.Apply. It allocates only for lists and records.
func (c *compiler) applied(n *ir.Node) *expr {
	c.unit.scratch = c.unit.scratch || !isScalar(n.Type)
	args := c.exprs(n.Args)
	return c.metered(func(f *Frame) Word {
		values := make([]ir.Value, 0, 3)
		for i := range args {
			x, t := args[i].get(f), n.Args[i].Type
			if f.GaveUp() || !f.spend(copyCost*f.size(x, t)) {
				return zero
			}
			values = append(values, f.Value(x, t))
		}
		return f.apply(n, values)
	})
}

func (f *Frame) apply(n *ir.Node, args []ir.Value) Word {
	if f.GaveUp() {
		return zero
	}
	f.needScratch().applied++
	meter := eval.Meter{Left: f.left}
	v, err := eval.Apply(n, args, &meter)
	f.left = meter.Left
	if err != nil || !f.spend(stepCost*int64(v.Size())) {
		return f.giveUp()
	}
	return f.load(v)
}

func (c *compiler) comparison(n *ir.Node) *expr {
	t := n.Args[0].Type
	left, right := c.expr(n.Args[0]), c.expr(n.Args[1])
	if !isScalar(t) {
		wanted := n.Op == ir.Eq
		isText := t.Kind == ir.Text
		return c.metered(func(f *Frame) Word {
			x, y := left.get(f), right.run(f)
			if isText && x.N&y.N < 0 { // both are in the pool
				return truth(x.N == y.N == wanted)
			}
			return truth(f.equal(x, y, t) == wanted)
		})
	}
	var holds [4]int64 // if below, equal or above
	for i := range 3 {
		holds[i] = truth(eval.Holds(n.Op, i-1)).N
	}
	return code(func(f *Frame) Word {
		x, y := left.get(f), right.run(f)
		a, b := x.N, y.N
		if x.D != y.D || x.IsBig() {
			a, b = f.align(x, y)
		}
		return whole(holds[(truth(a >= b).N+truth(a > b).N)&3])
	})
}

func (c *compiler) record(n *ir.Node) *expr {
	c.cost += copyCost * int64(len(n.Args))
	if !c.repeating {
		return c.recordInPlace(n)
	}
	fields, shape := make([]statement, len(n.Args)), c.internShape(n.Type.Shape)
	for i, slot := range n.Type.Shape.Written {
		fields[i] = statement{*c.tail(n.Args[i]), slot}
	}
	return code(func(f *Frame) Word {
		at := f.reserve(len(fields))
		for i := range fields {
			field := &fields[i]
			x := field.value
			if x.D == 0 {
				x = field.get(f)
			}
			f.regs[at+field.into] = x
		}
		return Word{int64(at), shape}
	})
}

// recordInPlace compiles a record that is made at most once in a roll, so its
// fields can stay in the registers where they are.
func (c *compiler) recordInPlace(n *ir.Node) *expr {
	b, fields := new(block), make([]Word, len(n.Args))
	for i, slot := range n.Type.Shape.Written {
		x := c.tail(n.Args[i])
		if x.isConstant() {
			fields[slot] = x.value
			continue
		}
		fields[slot].N = int64(c.inLocal(b, x).reg)
	}
	c.pool.words = append(c.pool.words, fields...)
	return b.ending(constantWord(Word{^int64(len(c.pool.words) - len(fields)), c.internShape(n.Type.Shape)}))
}

//go:noinline
func field(record *expr, slot int) *expr {
	return code(func(f *Frame) Word {
		x := record.get(f)
		if f.GaveUp() {
			return zero
		}
		return f.Part(x, slot)
	})
}

// convert makes rows keys and keys rows, as ir.Fit does.
func (c *compiler) convert(x *expr, from, to *ir.Type) *expr {
	if from.Kind == ir.Row && to.Kind != ir.Row {
		return lookUp(c.column(from.Table.Columns[0]), x)
	}
	if from.Kind == ir.Number && c.countsUp(to.Table) {
		first, rows := scalar(to.Table.Columns[0].Values[0]).N, uint64(to.Table.Len())
		return code(func(f *Frame) Word {
			if key, ok := x.get(f).Int(); ok && uint64(key-first) < rows {
				return whole(key - first)
			}
			return f.giveUp()
		})
	}
	c.unit.scratch = c.unit.scratch || !isScalar(to)
	return c.metered(func(f *Frame) Word { return f.fit(x.get(f), from, to) })
}

// countsUp reports whether a table's keys are whole numbers that count up by one, as levels do.
func (s *Compiler) countsUp(t *ir.Table) bool {
	counts, known := s.consecutive[t]
	if !known && t != nil {
		keys := t.Columns[0].Values
		counts = len(keys) > 0
		for i := 0; counts && i < len(keys); i++ {
			key := keys[i].Num()
			counts = keys[i].Kind() == ir.Number && key.Bits() < 62 && key.IsInt() && key.Equal(keys[0].Num().Add(num.Int(int64(i))))
		}
		s.consecutive[t] = counts
	}
	return counts
}

func (f *Frame) fit(x Word, from, to *ir.Type) Word {
	if !f.spend(copyCost) {
		return zero
	}
	if !hasParts(from) {
		v, err := ir.Fit(diag.Span{}, f.Value(x, from), to)
		if err != nil || !f.spend(copyCost*int64(v.Size())) {
			return f.giveUp()
		}
		return f.load(v)
	}
	parts := partsIn(x, from)
	at := f.reserve(parts)
	for i := range parts {
		fitted := f.fit(f.Part(x, i), partType(from, i), partType(to, i))
		f.regs[at+i] = fitted
	}
	if from.Kind == ir.List {
		f.spend(stepCost * int64(parts))
		return list(at, parts)
	}
	return f.newRecord(at, to.Shape)
}
