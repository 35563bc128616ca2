package roll

import (
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// bindingTime is how often a node's value can change, and so when it is worked out.
type bindingTime uint8

const (
	constant bindingTime = iota // never
	perStats                    // with stats
	dynamic                     // with each roll
)

func (c *compiler) bindingTimeOf(n *ir.Node) bindingTime {
	if !n.Fixed() || len(n.Reads) > 0 && !c.readsOnlyAssumed(n) {
		return dynamic
	}
	s := constant
	if len(n.Stats) > 0 {
		s = perStats
	}
	for _, slot := range n.Locals {
		s = max(s, c.scope.slots[slot].when)
	}
	if s != dynamic && c.recurses(n) { // whether it goes too deep depends on where it is called
		return dynamic
	}
	return s
}

// statsOf returns the stats that a node reads, through its locals too.
func (c *compiler) statsOf(n *ir.Node) ir.Indexes {
	stats := n.Stats
	for _, slot := range n.Locals {
		stats = ir.Union(stats, c.scope.slots[slot].stats)
	}
	return stats
}

// isClosed reports whether a node that is not dynamic has the same value wherever it stands.
func isClosed(n *ir.Node) bool { return len(n.Locals)+len(n.Reads) == 0 }

func isBareCall(n *ir.Node) bool { return n.Op == ir.Call && len(n.Args) == 0 }

// identity returns a key that is the same for mentions of one variable or one
// rule without parameters.
func identity(n *ir.Node) any {
	switch {
	case n.Op == ir.Stat || n.Op == ir.State:
		return n.Var
	case isBareCall(n):
		return n.Rule
	}
	return n
}

// folded is a constant's value, which is none if it fails, and eval's steps for it.
type folded struct {
	value ir.Value
	steps int64
}

// fold evaluates a constant node.
func (c *compiler) fold(n *ir.Node) folded {
	switch {
	case n.Op == ir.Const:
		return folded{value: n.Value}
	case n.Op == ir.Local:
		return folded{value: c.scope.values[n.Slot]}
	case !isClosed(n):
		return c.evaluate(n)
	}
	result, known := c.folded[identity(n)]
	if !known {
		result = c.evaluate(n)
		if result.value.Kind() != ir.Never {
			c.folded[identity(n)] = result
		}
	}
	return result
}

func (c *compiler) evaluate(n *ir.Node) folded {
	if c.work > eval.MaxWork { // compiling must not take much longer than a roll may
		return folded{}
	}
	if len(n.Reads) > 0 {
		c.machine.Env = c.assumed.into(&c.env)
	}
	v, _ := c.machine.Eval(n, c.scope.values)
	c.work += c.machine.Work()
	return folded{v, int64(c.machine.Steps())}
}

func (c *compiler) constant(n *ir.Node) *expr {
	result := c.fold(n)
	if result.value.Kind() == ir.Never {
		return alwaysGivesUp
	}
	return c.charge(stepCost*result.steps, constantWord(c.intern(result.value)))
}

// commonSubexpr is something memoised that all its mentions use.
type commonSubexpr struct {
	*expr
	cost     int64
	spenders int
}

func (c *compiler) memoised(n *ir.Node) *expr {
	s, known := c.shared[identity(n)]
	if !known {
		scope, before := c.scope, c.spenders
		s.cost = c.costOf(func() {
			s.expr = c.memoise(c.statsOf(n), func() *expr { return c.form(n) }, func(e *evaluator) Word {
				if v := e.value(n, scope); v.Kind() != ir.Never {
					return scalar(v)
				}
				return Word{}
			})
		})
		s.spenders = c.spenders - before
		if isClosed(n) {
			c.shared[identity(n)] = s
		}
	}
	c.cost += s.cost
	c.spenders += s.spenders
	return s.expr
}

// memoRegister returns a new register, which is emptied when one of the stats changes.
func (c *compiler) memoRegister(stats ir.Indexes) int {
	reg := c.register()
	for _, stat := range stats {
		c.readers[int(stat)] = append(c.readers[int(stat)], reg)
	}
	return reg
}

// isWorthMemoising reports whether a perStats node gets a register. Inside
// another, it does if it has several mentions, or reads fewer stats.
func (c *compiler) isWorthMemoising(n *ir.Node) bool {
	return isScalar(n.Type) && (!c.memoising || isBareCall(n) || len(n.Args) > 0 && len(n.Locals) == 0 && len(n.Stats) < c.memoStats)
}

// memoise keeps a scalar in the frame until one of the stats changes. If the compiled form
// gives up, exactly works it out, or returns the empty word. So big numbers
// cost once for each change, and not for each roll.
func (c *compiler) memoise(stats ir.Indexes, compile func() *expr, exactly func(*evaluator) Word) *expr {
	outer, spenders := c.context, c.spenders
	c.memoising, c.memoStats = true, len(stats)
	m := &struct { // as one capture, so that only what is used is loaded
		expr
		into    int
		assumed assumption
		exactly func(*evaluator) Word
	}{assumed: c.atStart, exactly: exactly}
	m.expr = *compile()
	c.context = outer
	reg := c.memoRegister(stats)
	m.into = reg
	fill := func(f *Frame) Word {
		if w := *f.reg(m.into); w.D != 0 {
			return w
		}
		left := f.left
		if left < 0 {
			return zero
		}
		w := m.get(f)
		if f.GaveUp() {
			if m.exactly == nil {
				return zero
			}
			f.left = left
			if w = m.exactly(&evaluator{frame: f, assumed: m.assumed}); w.D == 0 || f.GaveUp() {
				return f.giveUp()
			}
		}
		*f.reg(m.into) = w
		return w
	}
	if c.spenders == spenders {
		return &expr{reg: reg, fn: fill}
	}
	spent := c.register() // eval takes the steps at every mention
	return code(func(f *Frame) Word {
		if w := f.regs[reg]; w.D != 0 {
			f.spend(f.regs[spent].N)
			return w
		}
		left := f.left
		w := fill(f)
		f.regs[spent].N = left - f.left
		return w
	})
}

// evaluator evaluates nodes that depend only on stats, through eval.
type evaluator struct {
	frame   *Frame
	assumed assumption
	env     eval.Env
	machine eval.Machine
	locals  map[*scope][]ir.Value
}

func (e *evaluator) localsOf(s *scope) []ir.Value {
	if e.locals == nil {
		e.locals = make(map[*scope][]ir.Value)
	}
	if e.locals[s] == nil {
		e.locals[s] = make([]ir.Value, len(s.slots))
	}
	return e.locals[s]
}

// value returns none if the node fails.
func (e *evaluator) value(n *ir.Node, s *scope) ir.Value {
	locals := e.localsOf(s)
	for _, slot := range n.Locals {
		switch b := &s.slots[slot]; {
		case b.when == constant:
			locals[slot] = s.values[slot]
		case locals[slot].Kind() == ir.Never:
			locals[slot] = e.value(b.node, b.scope)
		}
	}
	if e.frame.GaveUp() {
		return ir.Value{}
	}
	e.env.Stats = e.frame.env.Stats
	e.machine.Env = e.assumed.into(&e.env) // the actor's state may have been set since
	v, err := e.machine.Eval(n, locals)
	e.frame.spend(stepCost*int64(e.machine.Steps()) + e.machine.Work()/2)
	if err != nil {
		e.frame.giveUp()
	}
	return v
}
