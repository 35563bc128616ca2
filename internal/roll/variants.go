package roll

import (
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// A small unit is compiled a second time, trading size for speed in two ways.
// It gets a variant for each value of a counter or a level, in which that is a
// constant. And after a random bool is bound, what follows is compiled once
// for each outcome.
const (
	mostTunedNodes    = 200
	mostTunedWork     = 5000
	mostVariants      = 128
	mostVariantsInAll = 20_000 // in a pack, which bounds the time and memory that they take
	mostSplits        = 3      // in a variant
	mostRegisters     = 16     // more than the plain unit's, as each actor pays for them
)

// input is a state or a parameter that has only a few whole values.
type input struct {
	*ir.Var
	ir.Wholes
	slot int // of a parameter
}

func findInput(program *ir.Program, body *ir.Node, params []*ir.Var) (best input) {
	consider := func(v *ir.Var, slot int) {
		w := v.Domain.Wholes()
		if span := uint64(w.Hi - w.Lo); v.Type.Kind == ir.Number && w.Lo <= w.Hi && span < mostVariants && (best.Var == nil || w.Hi-w.Lo > best.Hi-best.Lo) {
			best = input{v, w, slot}
		}
	}
	for _, slot := range body.Locals {
		consider(params[slot], int(slot))
	}
	for _, cell := range body.Reads {
		if int(cell) < len(program.States) {
			consider(program.States[cell], 0)
		}
	}
	return best
}

// given is a state whose value is known when compiling.
type given struct {
	state *ir.Var // nil if there is none
	value ir.Value
}

// readsGiven reports whether all that a node reads of state is known.
func (c *compiler) readsGiven(n *ir.Node) bool {
	return c.given.state != nil && len(n.Reads) == 1 && n.Reads.Has(c.given.state.Cell())
}

// changing notes that a node is about to run, or has run, and may set the given state.
func (c *compiler) changing(n *ir.Node) {
	if c.given.state != nil && n.Sets.Has(c.given.state.Cell()) {
		c.given = given{}
	}
}

// into puts the state in an env, which it returns.
func (g given) into(env *eval.Env) *eval.Env {
	if g.state != nil {
		env.State = append(env.State, make([]ir.Value, max(0, g.state.Index+1-len(env.State)))...)
		env.State[g.state.Index] = g.value
	}
	return env
}

// either compiles two branches, of which one will run.
func (c *compiler) either(branch func(taken bool) *expr) []expr {
	before := c.given
	no := branch(false)
	after := c.given
	c.given = before
	yes := branch(true)
	if after.state == nil {
		c.given = after
	}
	return []expr{*no, *yes}
}

// variants compiles a body for each value of an input. For any other it runs plain.
func (c *compiler) variants(in input, body *ir.Node, plain *expr) *expr {
	variants, outer, most := make([]expr, in.Hi-in.Lo+1), c.scope, int64(0)
	for i := range variants {
		value := ir.OfInt(in.Lo + int64(i))
		c.scope, c.splits, c.nodes, c.spare = outer.clone(), mostSplits, 0, c.function.locals[len(c.unit.params):]
		if in.IsState {
			c.variant = given{in.Var, value}
			c.given = c.variant
		} else {
			c.scope.slots[in.slot], c.scope.values[in.slot] = binding{stage: constant}, value
		}
		most = max(most, c.apart(func() { variants[i] = *c.node(body, true) }))
	}
	c.cost = max(c.cost, most)
	c.variantsInAll += len(variants)
	if steps := counterSteps(in, variants); steps != nil {
		c.unit.counter = counter{c.register(), in.Index}
		return c.unit.counter.compile(in.Lo, steps, plain)
	}
	return dispatch(in, variants, plain)
}

//go:noinline
func dispatch(in input, variants []expr, plain *expr) *expr {
	lo, index := in.Lo, in.Index
	if !in.IsState {
		reg := 1 + in.slot
		return code(func(f *Frame) Word {
			if x := f.reg(reg); x.D == 1 && uint64(x.N-lo) < uint64(len(variants)) {
				return variants[x.N-lo].fn(f)
			}
			return plain.fn(f)
		})
	}
	return code(func(f *Frame) Word {
		if n, d, _ := f.env.State[index].Small(); d == 1 && uint64(n-lo) < uint64(len(variants)) {
			return variants[n-lo].fn(f)
		}
		return plain.fn(f)
	})
}

// split binds a slot to each outcome of a bool in turn, and compiles the rest
// for both. It returns nil if that is not worth it.
func (c *compiler) split(to *scope, slot int, n *ir.Node, domain *ir.Domain, rest func(*scope) *expr) *expr {
	if c.splits == 0 || n.Type.Kind != ir.Bool || !n.Random || restricts(domain) {
		return nil
	}
	c.splits--
	return choice(c.expr(n), c.either(func(taken bool) *expr {
		known := to.clone()
		known.slots[slot], known.values[slot] = binding{stage: constant}, ir.OfBool(taken)
		return rest(known)
	}))
}
