package roll

import (
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// A small unit is compiled a second time, trading size for speed in two ways.
// Specialisation gives it a variant for each value of a counter or a level, in
// which that is a constant. Tail duplication compiles what follows the binding
// of a random bool once for each outcome.
const (
	maxSpecialisedNodes = 200
	maxSpecialisedWork  = 5000
	maxVariants         = 128
	maxVariantsInAll    = 20_000 // in a pack, which bounds the time and memory that they take
	maxDuplications     = 3      // in a variant
	maxRegisters        = 16     // more than the plain unit's, as each actor pays for them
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
		if span := uint64(w.Hi - w.Lo); v.Type.Kind == ir.Number && w.Lo <= w.Hi && span < maxVariants && (best.Var == nil || w.Hi-w.Lo > best.Hi-best.Lo) {
			best = input{v, w, slot}
		}
	}
	for _, slot := range body.Locals {
		consider(params[slot], int(slot))
	}
	for _, cell := range body.Reads {
		if int(cell) < len(program.States) && program.States[cell].Of == nil { // one row is seldom the one that is read
			consider(program.States[cell], 0)
		}
	}
	return best
}

// assumption is a state whose value is known when compiling.
type assumption struct {
	state *ir.Var // nil if there is none
	value ir.Value
}

// readsOnlyAssumed reports whether all that a node reads of state is known.
func (c *compiler) readsOnlyAssumed(n *ir.Node) bool {
	return c.assumed.state != nil && len(n.Reads) == 1 && n.Reads.Has(c.assumed.state.Cell())
}

// invalidate drops the assumption if a node that is about to run, or has run, may set its state.
func (c *compiler) invalidate(n *ir.Node) {
	if c.assumed.state != nil && n.Sets.Has(c.assumed.state.Cell()) {
		c.assumed = assumption{}
	}
}

// into puts the state in an env, which it returns.
func (a assumption) into(env *eval.Env) *eval.Env {
	if a.state != nil {
		env.State = append(env.State, make([]ir.Value, max(0, a.state.Index+1-len(env.State)))...)
		env.State[a.state.Index] = a.value
	}
	return env
}

// branches compiles two branches, of which one will run.
func (c *compiler) branches(branch func(taken bool) *expr) []expr {
	before := c.assumed
	no := branch(false)
	after := c.assumed
	c.assumed = before
	yes := branch(true)
	if after.state == nil {
		c.assumed = after
	}
	return []expr{*no, *yes}
}

// specialise compiles a body for each value of an input. For any other it runs plain.
func (c *compiler) specialise(in input, body *ir.Node, plain *expr) *expr {
	variants, outer, most := make([]expr, in.Hi-in.Lo+1), c.scope, int64(0)
	for i := range variants {
		value := ir.OfInt(in.Lo + int64(i))
		c.scope, c.duplications, c.nodes, c.spare = outer.clone(), maxDuplications, 0, c.function.locals[len(c.unit.params):]
		if in.IsState {
			c.atStart = assumption{in.Var, value}
			c.assumed = c.atStart
		} else {
			c.scope.slots[in.slot], c.scope.values[in.slot] = binding{when: constant}, value
		}
		most = max(most, c.costOf(func() { variants[i] = *c.node(body, true) }))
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

// duplicateTail binds a slot to each outcome of a bool in turn, and compiles the rest
// for both. It returns nil if that is not worth it.
func (c *compiler) duplicateTail(to *scope, slot int, n *ir.Node, domain *ir.Domain, rest func(*scope) *expr) *expr {
	if c.duplications == 0 || n.Type.Kind != ir.Bool || !n.Random || domain.Restricts() {
		return nil
	}
	c.duplications--
	return choice(c.expr(n), c.branches(func(taken bool) *expr {
		known := to.clone()
		known.slots[slot], known.values[slot] = binding{when: constant}, ir.OfBool(taken)
		return rest(known)
	}))
}
