package roll

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// scope is the locals of one copy of a rule's body.
type scope struct {
	slots  []binding
	values []ir.Value // of the constant slots; eval uses the rest as it likes
}

func newScope(slots int) *scope { return &scope{make([]binding, slots), make([]ir.Value, slots)} }

func (s *scope) clone() *scope { return &scope{slices.Clone(s.slots), slices.Clone(s.values)} }

// withConstant returns a copy in which a slot, unless it is -1, is a constant.
func (s *scope) withConstant(slot int) *scope {
	s = s.clone()
	if slot >= 0 {
		s.slots[slot] = binding{when: constant}
	}
	return s
}

// grow adds slots, and returns the first.
func (s *scope) grow(slots int) int {
	s.slots, s.values = append(s.slots, make([]binding, slots)...), append(s.values, make([]ir.Value, slots)...)
	return len(s.slots) - slots
}

// binding is what a local stands for.
type binding struct {
	when bindingTime
	expr *expr // unless it is constant
	// One that is perStats is this node, in this scope, and reads these stats.
	node  *ir.Node
	scope *scope
	stats ir.Indexes
}

// local returns a new register, which is always written before it is read.
//
//go:noinline
func (c *compiler) local() *expr {
	var reg int
	switch {
	case c.memoising: // it may run amid any variant, but never twice at once
		reg = c.register()
	case len(c.spare) > 0:
		reg, c.spare = c.spare[0], c.spare[1:]
	default:
		reg = c.register()
		c.function.locals = append(c.function.locals, reg)
	}
	return &expr{reg: reg, isLocal: true, fn: func(f *Frame) Word { return *f.reg(reg) }}
}

// bindLocal gives a slot of the current scope a register.
func (c *compiler) bindLocal(slot int) (reg int) {
	x := c.local()
	c.scope.slots[slot] = binding{when: dynamic, expr: x}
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

// absorb takes the statements of x, if it is a block, and returns the rest of it.
func (b *block) absorb(x *expr) *expr {
	if x.block == nil {
		return x
	}
	b.statements = append(b.statements, x.block.statements...)
	return &x.block.result
}

func (b *block) add(x *expr, into int) {
	x = b.absorb(x)
	b.statements = append(b.statements, statement{*x, into})
}

//go:noinline
func (b *block) ending(result *expr) *expr {
	if len(b.statements) == 0 {
		return result
	}
	result = b.absorb(result)
	// A value that is kept must be written, as a constant record may read its register.
	if s := b.statements[0]; s.assignment != nil && s.into == 0 && len(b.statements) == 1 && result.isConstant() {
		return s.assignment.before(result.value)
	}
	b.result = *result
	return &expr{block: b, index: result.index, fn: b.compile()}
}

// compile unrolls the shortest blocks, which are most of them.
//
//go:noinline
func (b *block) compile() closure {
	first, last, statements := &b.statements[0], &b.statements[len(b.statements)-1], b.statements
	switch {
	case slices.ContainsFunc(statements, func(s statement) bool { return s.reg != 0 || s.into == 0 }) || len(statements) > 2:
	case first == last:
		return func(f *Frame) Word {
			x := first.fn(f)
			*f.reg(first.into) = x
			return b.result.run(f)
		}
	default:
		return func(f *Frame) Word {
			x := first.fn(f)
			*f.reg(first.into) = x
			x = last.fn(f)
			*f.reg(last.into) = x
			return b.result.run(f)
		}
	}
	return func(f *Frame) Word {
		for i := range statements {
			s := &statements[i]
			x := s.get(f)
			if s.into != 0 {
				*f.reg(s.into) = x
			}
		}
		return b.result.run(f)
	}
}

// block compiles statements and then a result.
func (c *compiler) block(nodes []*ir.Node) *expr {
	b, last := new(block), len(nodes)-1
	for i, s := range nodes[:last] {
		if s.Op == ir.Set {
			b.add(c.set(s), 0)
			continue
		}
		if s.Args[0].Op.Assigns() { // of a state's rows, in a Let that nothing reads
			b.add(c.expr(s.Args[0]), 0)
			continue
		}
		rest := func(known *scope) *expr {
			defer func(outer *scope) { c.scope = outer }(c.scope)
			c.scope = known
			return c.block(nodes[i+1:])
		}
		if both := c.duplicateTail(c.scope, s.Slot, s.Args[0], new(ir.Domain), rest); both != nil {
			return b.ending(both)
		}
		c.bind(b, c.scope, s.Slot, s.Args[0], new(ir.Domain))
	}
	return b.ending(c.tail(nodes[last]))
}

// bind makes a slot stand for a node of the current scope, whose value a domain
// must allow. Even if the slot is never read, the block fails where eval would.
func (c *compiler) bind(b *block, to *scope, slot int, n *ir.Node, domain *ir.Domain) {
	when, scope := c.bindingTimeOf(n), c.scope
	if when == constant {
		if result := c.fold(n); result.value.Kind() != ir.Never && domain.Allows(result.value) {
			to.slots[slot], to.values[slot] = binding{when: constant}, result.value
			if charged := c.charge(stepCost*result.steps, constantWord(zero)); !charged.isConstant() {
				b.add(charged, 0)
			}
			return
		}
	}
	var x *expr
	if when == perStats && isScalar(n.Type) && !c.memoising {
		stats := c.statsOf(n)
		check := c.memoise(stats, func() *expr {
			c.memoising = false
			x = c.expr(n)
			return c.checkDomain(domain, n.Type, x)
		}, func(e *evaluator) Word {
			if !domain.Allows(e.value(n, scope)) {
				return Word{}
			}
			return one
		})
		if n.Op != ir.Stat && n.Op != ir.Local || domain.Restricts() {
			b.add(check, 0)
		}
		to.slots[slot] = binding{when: perStats, expr: x, node: n, scope: scope, stats: stats}
		return
	}
	to.slots[slot] = binding{when: dynamic, expr: c.inLocal(b, c.checkDomain(domain, n.Type, c.expr(n)))}
}

// inLocal returns a local that holds x from here in a block on.
func (c *compiler) inLocal(b *block, x *expr) *expr {
	if x.isLocal {
		return x
	}
	local := c.local()
	local.index = x.index
	b.add(x, local.reg)
	return local
}

// checkDomain gives up on a value that a domain does not allow.
func (c *compiler) checkDomain(d *ir.Domain, t *ir.Type, x *expr) *expr {
	if !d.Restricts() {
		return x
	}
	c.cost += int64(d.Work())
	wholes := d.Wholes()
	if d.Each != nil {
		c.spenders++
	}
	return code(func(f *Frame) Word {
		w := x.get(f)
		if t.Kind == ir.Number && w.D == 1 && wholes.Has(w.N) || f.allows(d, w, t) {
			return w
		}
		return f.giveUp()
	})
}

// allows is Domain.Allows, but makes no value of a list of.
func (f *Frame) allows(d *ir.Domain, x Word, t *ir.Type) bool {
	if f.GaveUp() {
		return false
	}
	if t.Kind == ir.Number && d.Limited && d.Items == nil && d.Step.Sign() == 0 && x.IsBig() {
		lo, hi := number(d.Lo), number(d.Hi)
		return lo.D != 0 && hi.D != 0 && f.less(lo, x) && f.less(x, hi)
	}
	if d.Each == nil {
		return d.Allows(f.Value(x, t)) && !f.GaveUp()
	}
	items := f.Items(x)
	return f.spend(int64(len(items))*int64(1+d.Each.Work())) &&
		!slices.ContainsFunc(items, func(item Word) bool { return !f.allows(d.Each, item, t.Elem) })
}
