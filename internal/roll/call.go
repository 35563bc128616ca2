package roll

import (
	"slices"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
)

// maxInlined is the nodes in a unit after which rules are no longer inlined,
// as a few rules that each call the next twice would make millions.
const maxInlined = 2000

// callDepth is what calls can do to the depth.
type callDepth struct {
	height   int // the longest chain of them that enters no recursive rule
	recurses bool
}

func (r *callDepth) include(s *Compiler, callee *ir.Rule) {
	below := callDepth{1, true}
	if !callee.Recursive {
		below = s.callDepthOfRule(callee)
	}
	r.height, r.recurses = max(r.height, below.height), r.recurses || below.recurses
}

func (s *Compiler) callDepthOfRule(rule *ir.Rule) callDepth {
	hoststack.Spare()
	r, known := s.callDepths[rule]
	if !known {
		for _, callee := range rule.Calls {
			r.include(s, callee)
		}
		r.height++
		s.callDepths[rule] = r
	}
	return r
}

func (s *Compiler) callDepthOf(n *ir.Node) (r callDepth) {
	n.Walk(func(n *ir.Node) bool {
		if n.Op == ir.Call {
			r.include(s, n.Rule)
		}
		return true
	})
	return r
}

func (s *Compiler) recurses(n *ir.Node) bool {
	if len(n.Args) == 0 && n.Op != ir.Call {
		return false
	}
	recurses, known := s.recursing[n]
	if !known {
		recurses = s.callDepthOf(n).recurses
		s.recursing[n] = recurses
	}
	return recurses
}

// function is a rule that is compiled once for a unit, and called.
type function struct {
	body   *expr
	locals []int // its registers, the parameters first
	cost   int64
}

func (c *compiler) call(n *ir.Node) *expr {
	c.cost += stepCost
	if n.Rule.Recursive || c.nodes > maxInlined {
		return c.callFunction(n)
	}
	return c.inline(n, 0, newScope(n.Rule.Slots))
}

// inline compiles a call from one of its arguments on.
func (c *compiler) inline(n *ir.Node, first int, inner *scope) *expr {
	b := new(block)
	for i := first; i < len(n.Args); i++ {
		domain := &n.Rule.Params[i].Domain
		if both := c.duplicateTail(inner, i, n.Args[i], domain, func(known *scope) *expr { return c.inline(n, i+1, known) }); both != nil {
			return b.ending(both)
		}
		c.bind(b, inner, i, n.Args[i], domain)
	}
	defer func(outer context) { c.context = outer }(c.context)
	c.scope = inner
	c.depth++
	return b.ending(c.tail(n.Rule.Body))
}

func (c *compiler) functionOf(rule *ir.Rule) *function {
	if known := c.functions[rule]; known != nil {
		return known
	}
	defer func(outer context, was assumption, spare []int) { c.context, c.assumed, c.spare = outer, was, spare }(c.context, c.assumed, c.spare)
	fn := new(function)
	c.assumed, c.spare = assumption{}, nil
	c.functions[rule], c.context = fn, context{scope: newScope(rule.Slots), function: fn, repeating: true}
	for slot := range rule.Params {
		c.bindLocal(slot)
	}
	fn.cost = c.costOf(func() { fn.body = c.expr(rule.Body) })
	fn.cost += copyCost * int64(len(fn.locals))
	return fn
}

func (c *compiler) callFunction(n *ir.Node) *expr {
	c.unit.scratch = true
	args := make([]expr, len(n.Args))
	for i, param := range n.Rule.Params {
		args[i] = *c.checkDomain(&param.Domain, param.Type, c.expr(n.Args[i]))
	}
	c.invalidate(n)
	fn, deeper, keeps := c.functionOf(n.Rule), c.depth+1, hasParts(n.Type)
	deepest := ir.MaxCallDepth - c.callDepthOfRule(n.Rule).height - c.depth
	isTailCall := fn == c.function && endsWith(n.Rule.Body, n)
	return c.metered(func(f *Frame) Word {
		hoststack.Spare()
		if !f.spend(fn.cost) || f.scratch.depth > deepest {
			return f.giveUp()
		}
		locals := fn.locals
		if isTailCall { // its caller needs none of them again
			locals = locals[:len(args)]
		}
		saved := f.reserve(len(locals))
		for i := range args {
			x := args[i].get(f)
			f.regs[saved+i] = x
		}
		f.swapLocals(locals, saved) // an outer call of the same rule may be using them
		f.scratch.depth += deeper
		result := fn.body.get(f)
		f.scratch.depth -= deeper
		if !isTailCall {
			f.swapLocals(locals, saved)
		}
		if !keeps {
			f.regs = f.regs[:saved]
		}
		return result
	})
}

// endsWith reports whether nothing is left of a body to run after one of its nodes.
func endsWith(body, n *ir.Node) bool {
	return body == n || slices.ContainsFunc(body.Results(), func(result *ir.Node) bool { return endsWith(result, n) })
}

//go:noinline
func (f *Frame) swapLocals(locals []int, at int) {
	others := f.regs[at:][:len(locals)]
	for i, reg := range locals {
		local := f.reg(reg)
		*local, others[i] = others[i], *local
	}
}

// param is a parameter of a unit. They are its first registers.
type param struct {
	*ir.Var
	wholes    ir.Wholes // that it allows; none unless it is a number
	anyNumber bool
	byDefault Word // empty if it has none
}

func (c *compiler) param(slot int, v *ir.Var) param {
	c.bindLocal(slot)
	c.unit.scratch = c.unit.scratch || !isScalar(v.Type)
	p := param{Var: v, wholes: ir.NoWholes}
	if v.Type.Kind == ir.Number {
		p.wholes, p.anyNumber = v.Domain.Wholes(), !v.Domain.Restricts()
	}
	if v.Default.Kind() != ir.Never {
		p.byDefault = c.intern(v.Default)
	}
	return p
}

// Pass takes the arguments, which may come from outside the pack.
func (f *Frame) Pass(args []ir.Value) {
	params := f.unit.params
	if len(args) > len(params) {
		f.giveUp()
	}
	for i := range params {
		p := &params[i]
		x := p.byDefault
		if i < len(args) {
			var small bool
			x.N, x.D, small = args[i].Small()
			if !(small && p.anyNumber || x.D == 1 && p.wholes.Has(x.N)) {
				x = f.accept(p.Var, args[i])
			}
		} else if x.D == 0 {
			x = f.giveUp()
		}
		*f.reg(1 + i) = x
	}
}

func (f *Frame) accept(param *ir.Var, arg ir.Value) Word {
	x := f.loadAs(arg, param.Type)
	if param.Domain.Restricts() && !f.allows(&param.Domain, x, param.Type) {
		return f.giveUp()
	}
	return x
}

// loadAs is load after ir.Fit, but makes no new list or record on the way.
func (f *Frame) loadAs(v ir.Value, t *ir.Type) Word {
	if text := v.Text(); t.Kind == ir.Text && text != "" && len(text) <= ir.MaxTextBytes && utf8.ValidString(text) {
		return f.loadText(text)
	}
	if !hasParts(t) {
		fitted, err := ir.Fit(diag.Span{}, v, t)
		if err != nil {
			return f.giveUp()
		}
		return f.load(fitted)
	}
	parts := v.Items()
	if v.Kind() != t.Kind || t.Kind == ir.Record && !slices.Equal(v.Shape().Names, t.Shape.Names) ||
		v.Size() > ir.MaxSteps || len(parts) > ir.MaxItems || !f.spend(copyCost*int64(len(parts))) {
		return f.giveUp()
	}
	at := f.reserve(len(parts))
	for i := 0; i < len(parts) && !f.GaveUp(); i++ {
		x := f.loadAs(parts[i], partType(t, i))
		f.regs[at+i] = x
	}
	switch {
	case f.GaveUp(): // some parts are rubbish
		return zero
	case t.Kind == ir.List:
		return list(at, len(parts))
	}
	return f.newRecord(at, t.Shape)
}
