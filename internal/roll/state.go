package roll

import (
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// variable reads a stat or a state.
func (c *compiler) variable(n *ir.Node) *expr {
	index := n.Var.Index
	if !isScalar(n.Type) {
		c.unit.scratch = true
		c.spenders++
	}
	if n.Op == ir.Stat {
		return code(func(f *Frame) Word {
			if n, d, ok := f.env.Stats[index].Small(); ok {
				return Word{n, d}
			}
			return f.load(f.env.Stats[index])
		})
	}
	return code(func(f *Frame) Word {
		if n, d, ok := f.env.State[index].Small(); ok {
			return Word{n, d}
		}
		return f.load(f.env.State[index])
	})
}

// assignment is a set whose value is known, and then a constant result.
type assignment struct {
	index  int
	value  ir.Value
	result Word
}

func (f *Frame) assign(index int, v ir.Value) {
	cell := &f.env.State[index]
	c := f.logChange()
	c.bag, c.index, c.old, *cell = nil, index, *cell, v
}

//go:noinline
func (a assignment) before(result Word) *expr {
	a.result = result
	return &expr{assignment: &a, fn: func(f *Frame) Word {
		f.assign(a.index, a.value)
		return result
	}}
}

func (c *compiler) set(n *ir.Node) *expr {
	c.unit.scratch = true
	c.cost += 2*copyCost + int64(n.Var.Domain.Work())
	x, t, index, wholes := c.expr(n.Args[0]), n.Var.Type, n.Var.Index, n.Var.Domain.Wholes()
	c.invalidate(n)
	if x.isConstant() && !hasParts(t) {
		v, err := eval.Stored(n, (&Frame{unit: &Unit{pool: c.pool}}).Value(x.value, t))
		if err != nil {
			return alwaysGivesUp
		}
		return assignment{index: index, value: v}.before(zero)
	}
	return code(func(f *Frame) Word {
		if w := x.get(f); t.Kind == ir.Number && w.D == 1 && wholes.Has(w.N) {
			f.assign(index, ir.OfSmall(w.N, 1))
		} else if v := f.stored(n, w); !f.GaveUp() {
			f.assign(index, v)
		}
		return zero
	})
}

// stored returns what a Set keeps of a word, or gives up.
func (f *Frame) stored(n *ir.Node, x Word) (v ir.Value) {
	if n.Var.Type.Kind == ir.Bool && n.Var.Domain.Items == nil {
		return ir.OfBool(x.N != 0)
	}
	if t := n.Var.Type; f.spend(copyCost * f.size(x, t)) {
		var err error
		if v, err = eval.Stored(n, f.Value(x, t)); err != nil {
			f.giveUp()
		}
	}
	return v
}
