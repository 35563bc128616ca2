package roll

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// scope is the locals of one copy of a rule's body.
type scope struct {
	slots  []binding
	values []ir.Value // of the constant slots; eval uses the rest as it likes
}

func newScope(slots int) *scope { return &scope{make([]binding, slots), make([]ir.Value, slots)} }

// binding is what a local stands for.
type binding struct {
	stage stage
	expr  *expr // unless it is constant
	// One that is prepared is this node, in this scope, and reads these stats.
	node  *ir.Node
	scope *scope
	stats ir.Indexes
}

// local returns a new register, which is always written before it is read.
func (c *compiler) local() *expr {
	reg := c.register()
	c.function.locals = append(c.function.locals, reg)
	return &expr{reg: reg, fn: func(f *Frame) Word { return f.regs[reg] }}
}

// bindLocal gives a slot of the current scope a register.
func (c *compiler) bindLocal(slot int) (reg int) {
	x := c.local()
	c.scope.slots[slot] = binding{stage: dynamic, expr: x}
	return x.reg
}

// statement runs an expr, and keeps its value in a register unless that is 0.
type statement struct {
	expr
	into int
}

// block is statements and then a result, none of which is itself a block.
type block struct {
	statements []statement
	result     expr
}

func (b *block) add(x *expr, into int) {
	if x.block != nil {
		b.statements, x = append(b.statements, x.block.statements...), &x.block.result
	}
	b.statements = append(b.statements, statement{*x, into})
}

func (b *block) ending(result *expr) *expr {
	if len(b.statements) == 0 {
		return result
	}
	if result.block != nil {
		b.statements, result = append(b.statements, result.block.statements...), &result.block.result
	}
	b.result = *result
	return &expr{block: b, fn: func(f *Frame) Word {
		for i := range b.statements {
			s := &b.statements[i]
			if x := s.get(f); s.into != 0 {
				f.regs[s.into] = x
			}
		}
		return b.result.get(f)
	}}
}

func (c *compiler) block(n *ir.Node) *expr {
	b, last := new(block), len(n.Args)-1
	for _, s := range n.Args[:last] {
		if s.Op == ir.Let {
			c.bind(b, c.scope, s.Slot, s.Args[0], new(ir.Domain))
		} else {
			b.add(c.set(s), 0)
		}
	}
	return b.ending(c.expr(n.Args[last]))
}

// bind makes a slot stand for a node of the current scope, whose value a domain
// must allow. Even if the slot is never read, the block fails where eval would.
func (c *compiler) bind(b *block, to *scope, slot int, n *ir.Node, domain *ir.Domain) {
	stage, scope := c.stageOf(n), c.scope
	if stage == constant {
		if result := c.fold(n); result.value.Kind() != ir.Never && domain.Allows(result.value) {
			to.slots[slot], to.values[slot] = binding{stage: constant}, result.value
			if charged := c.charge(stepCost*result.steps, constantWord(zero)); !charged.isConstant() {
				b.add(charged, 0)
			}
			return
		}
	}
	var x *expr
	if stage == prepared && isScalar(n.Type) && !c.preparing {
		stats := c.statsOf(n)
		check := c.prepare(stats, func() *expr {
			c.preparing = false
			x = c.expr(n)
			return c.within(domain, n.Type, x)
		}, func(e *exact) Word {
			if !domain.Allows(e.value(n, scope)) {
				return Word{}
			}
			return one
		})
		if n.Op != ir.Stat && n.Op != ir.Local || restricts(domain) {
			b.add(check, 0)
		}
		to.slots[slot] = binding{stage: prepared, expr: x, node: n, scope: scope, stats: stats}
		return
	}
	if x = c.within(domain, n.Type, c.expr(n)); n.Op != ir.Local || x.reg == 0 {
		local := c.local()
		b.add(x, local.reg)
		x = local
	}
	to.slots[slot] = binding{stage: dynamic, expr: x}
}

func restricts(d *ir.Domain) bool { return d.Limited || d.Items != nil && !d.WholeTable }

// within gives up on a value that a domain does not allow.
func (c *compiler) within(d *ir.Domain, t *ir.Type, x *expr) *expr {
	if !restricts(d) {
		return x
	}
	c.cost += int64(d.Work())
	wholes := d.Wholes()
	return code(func(f *Frame) Word {
		w := x.get(f)
		if t.Kind == ir.Number && w.D == 1 && wholes.Has(w.N) || !f.GaveUp() && d.Allows(f.Value(w, t)) {
			return w
		}
		return f.giveUp()
	})
}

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

func (c *compiler) set(n *ir.Node) *expr {
	c.unit.scratch = true
	c.cost += 2*copyCost + int64(n.Var.Domain.Work())
	x, t, index, wholes := c.expr(n.Args[0]), n.Var.Type, n.Var.Index, n.Var.Domain.Wholes()
	return code(func(f *Frame) Word {
		var v ir.Value
		if w := x.get(f); t.Kind == ir.Number && w.D == 1 && wholes.Has(w.N) {
			v = ir.OfSmall(w.N, 1)
		} else if v = f.stored(n, w); f.GaveUp() {
			return zero
		}
		cell := &f.env.State[index]
		f.scratch.undo = append(f.scratch.undo, change{index: index, old: *cell})
		*cell = v
		return zero
	})
}

// stored returns what a Set keeps of a word, or gives up.
func (f *Frame) stored(n *ir.Node, x Word) (v ir.Value) {
	if t := n.Var.Type; f.spend(copyCost * f.size(x, t)) {
		var err error
		if v, err = eval.Stored(n, f.Value(x, t)); err != nil {
			f.giveUp()
		}
	}
	return v
}

// logic compiles not, and, or and if.
func (c *compiler) logic(n *ir.Node) *expr {
	condition := c.expr(n.Args[0])
	if n.Op == ir.Not {
		return code(func(f *Frame) Word { return whole(condition.get(f).N ^ 1) })
	}
	arm := func(taken bool) *expr {
		switch {
		case n.Op == ir.If:
			return c.expr(n.Args[2-truth(taken).N])
		case taken == (n.Op == ir.Or):
			return constantWord(truth(taken))
		}
		return c.expr(n.Args[1])
	}
	if condition.isConstant() {
		return arm(condition.value == one)
	}
	return choice(condition, []expr{*arm(false), *arm(true)})
}

// choice runs the arm at an index. Between constants or locals it does not branch.
func choice(index *expr, arms []expr) *expr {
	if !slices.ContainsFunc(arms, func(x expr) bool { return !x.isConstant() }) {
		values := make([]Word, len(arms))
		for i := range arms {
			values[i] = arms[i].value
		}
		return lookUp(values, index)
	}
	return code(func(f *Frame) Word {
		arm := &arms[index.get(f).N]
		if arm.isConstant() {
			return arm.value
		}
		return arm.get(f)
	})
}

// lookUp gives up on a word that is empty, or not there.
func lookUp(words []Word, index *expr) *expr {
	return code(func(f *Frame) Word {
		if i := index.get(f).N; uint64(i) < uint64(len(words)) && words[i].D != 0 {
			return words[i]
		}
		return f.giveUp()
	})
}
