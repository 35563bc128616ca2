package roll

import (
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// variable reads a stat or a state.
func (c *compiler) variable(n *ir.Node) *expr {
	index := n.Var.Index
	c.willLoad(n.Type)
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

// willLoad provides for Frame.load of a type.
func (c *compiler) willLoad(t *ir.Type) {
	if !isScalar(t) {
		c.unit.scratch = true
		c.spenders++
	}
}

func (c *compiler) stateAt(n *ir.Node) *expr {
	c.willLoad(n.Type)
	row, first := c.expr(n.Args[0]), int64(n.Var.Index)
	return code(func(f *Frame) Word {
		cell := first + row.get(f).N
		if f.GaveUp() {
			return zero
		}
		if n, d, ok := f.env.State[cell].Small(); ok {
			return Word{n, d}
		}
		return f.load(f.env.State[cell])
	})
}

// partOfState loads one item or field, counted from 1, and not the rest.
//
//go:noinline
func (c *compiler) partOfState(n *ir.Node, position *expr) *expr {
	c.willLoad(n.Type)
	cell := n.Args[0].Var.Index
	return code(func(f *Frame) Word {
		items := f.env.State[cell].Items()
		if i, ok := position.run(f).Int(); ok && 1 <= i && i <= int64(len(items)) {
			return f.load(items[i-1])
		}
		return f.giveUp()
	})
}

// rankOf looks a text up as it runs, and every row of a table now.
func (c *compiler) rankOf(n *ir.Node) *expr {
	key, table := c.expr(n.Args[0]), n.Args[0].Type.Table
	var byRow []*ir.Var
	if table != nil {
		c.work += int64(table.Len())
		for _, name := range table.Columns[0].Values {
			byRow = append(byRow, n.Ranks[name.Text()])
		}
	}
	return code(func(f *Frame) Word {
		var rank *ir.Var
		switch x := key.get(f); {
		case f.GaveUp():
		case table != nil:
			rank = byRow[x.N]
		default:
			rank = n.Ranks[f.Text(x)]
		}
		if rank == nil {
			return f.giveUp()
		}
		return scalar(f.env.Stats[rank.Index])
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

// setter stores words in the state of an assignment, or in its rows.
type setter struct {
	node   *ir.Node
	wholes ir.Wholes // that it keeps as they are
}

func (c *compiler) setter(n *ir.Node) *setter {
	c.unit.scratch = true
	if n.Var.Type.Kind != ir.Number {
		return &setter{n, ir.NoWholes}
	}
	return &setter{n, n.Var.Domain.Wholes()}
}

func (s *setter) cost() int64 { return 2*copyCost + int64(s.node.Var.Domain.Work()) }

func (s *setter) store(f *Frame, cell int, x Word) {
	if x.D == 1 && s.wholes.Has(x.N) {
		f.assign(cell, ir.OfSmall(x.N, 1))
	} else if v := f.stored(s.node, cell, x); !f.GaveUp() {
		f.assign(cell, v)
	}
}

func (c *compiler) set(n *ir.Node) *expr {
	s, x, t, index := c.setter(n), c.expr(n.Args[0]), n.Var.Type, n.Var.Index
	c.cost += s.cost()
	c.invalidate(n)
	if x.isConstant() && !hasParts(t) && !x.value.IsBig() {
		v, err := eval.Stored(n, (&Frame{unit: &Unit{pool: c.pool}}).Value(x.value, t))
		if err != nil {
			return alwaysGivesUp
		}
		return assignment{index: index, value: v}.before(zero)
	}
	return code(func(f *Frame) Word {
		s.store(f, index, x.get(f))
		return zero
	})
}

func (c *compiler) setAt(n *ir.Node) *expr {
	s, row, x := c.setter(n), c.expr(n.Args[0]), c.expr(n.Args[1])
	c.cost += s.cost()
	return code(func(f *Frame) Word {
		cell, value := n.Var.Index+int(row.get(f).N), x.get(f)
		if !f.GaveUp() {
			s.store(f, cell, value)
		}
		return one
	})
}

func (c *compiler) setAll(n *ir.Node) *expr {
	s, from := c.setter(n), c.expr(n.Args[0])
	return c.metered(func(f *Frame) Word {
		values := f.Items(from.get(f))
		if len(values) != len(n.Var.Rows) || !f.spend(s.cost()*int64(len(values))) {
			return f.giveUp()
		}
		for i, x := range values {
			s.store(f, n.Var.Index+i, x)
		}
		return one
	})
}

// stored returns what a Set keeps of a word, or gives up.
func (f *Frame) stored(n *ir.Node, cell int, x Word) (v ir.Value) {
	if n.Var.Type.Kind == ir.Bool && n.Var.Domain.Items == nil {
		return ir.OfBool(x.N != 0)
	}
	t := n.Var.Type
	size := f.size(x, t)
	if !f.spend(copyCost * size) {
		return v
	}
	var arena *ir.Arena
	if hasParts(t) {
		arena = f.arenaOf(cell)
		arena.Reserve(int(size))
	}
	if v = f.valueIn(arena, x, t); !n.Var.Domain.Restricts() {
		return v
	}
	v, err := eval.Stored(n, v)
	if err != nil || n.Var.Domain.Each != nil && !f.spend(int64(n.Var.Domain.WorkOn(v))) {
		f.giveUp()
	}
	return v
}

// doubleBuffer is the memory of a state that is a list or a record. A roll
// writes to the arena that does not hold the value which Undo would put back.
type doubleBuffer struct {
	arenas [2]ir.Arena
	inUse  *ir.Arena
	roll   uint64 // that chose it
}

func (f *Frame) arenaOf(cell int) *ir.Arena {
	s := f.scratch
	if s.buffers == nil || s.isShared.Load() {
		s.buffers = map[int]*doubleBuffer{}
		s.isShared.Store(false)
	}
	b := s.buffers[cell]
	if b == nil {
		b = new(doubleBuffer)
		s.buffers[cell] = b
	}
	if b.inUse == nil || b.roll != s.rolls {
		b.inUse, b.roll = &b.arenas[truth(b.arenas[0].Holds(f.env.State[cell])).N], s.rolls
		b.inUse.Reset()
	}
	return b.inUse
}

// ShareState must come before anything else keeps a list or record of the
// state, whose memory the frame would otherwise use again. Goroutines may call it at once.
func (f *Frame) ShareState() {
	if f.scratch != nil {
		f.scratch.isShared.Store(true)
	}
}
