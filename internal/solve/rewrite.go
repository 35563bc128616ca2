package solve

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
)

// rewriter makes an expression cheaper to solve. Its distribution stays the
// same, and so does whether it can fail; only the order of its draws changes.
//
// The rolls held in lets multiply, so each let sinks into the least part of
// its block that reads it. One that is read once disappears.
type rewriter struct {
	*planner
	slots int
	fuel  int // bounds the work, and how much deeper the expression gets
}

// unread is the slot of a let that is kept only for its errors.
const unread = -1

// rewrite returns a body, and how many slots it now needs.
func (p *planner) rewrite(root *ir.Node, slots int) (*ir.Node, int) {
	r := p.newRewriter(slots)
	root = r.rewrite(root)
	return root, r.slots
}

func (p *planner) newRewriter(slots int) *rewriter {
	return &rewriter{planner: p, slots: slots, fuel: 20_000}
}

// rule returns a rule with its body rewritten.
func (p *planner) rule(rule *ir.Rule) *ir.Rule {
	if p.rewritten == nil {
		p.rewritten = map[*ir.Rule]*ir.Rule{}
	}
	if p.rewritten[rule] == nil {
		again := *rule
		p.rewritten[rule] = &again
		again.Body, again.Slots = p.rewrite(rule.Body, rule.Slots)
	}
	return p.rewritten[rule]
}

func (r *rewriter) rewrite(n *ir.Node) *ir.Node {
	hoststack.Spare()
	if n.Fixed() || len(n.Args) == 0 && n.Op != ir.Call || n.Op == ir.Either {
		return n
	}
	n = boundFirst(n)
	args := make([]*ir.Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = r.rewrite(arg)
	}
	if n = r.with(n, args...); n.Op == ir.Call {
		n.Rule = r.rule(n.Rule)
	}
	if n.Op == ir.Block {
		return r.optimise(n)
	}
	return r.simplify(n)
}

// simplify rewrites a node whose operands are rewritten already.
func (r *rewriter) simplify(n *ir.Node) *ir.Node {
	switch {
	case n.Fixed():
		return n
	case n.Op == ir.Block:
		return r.block(n)
	case n.Op == ir.Field:
		return r.pushField(n, n.Args[0])
	case n.Op == ir.Call:
		return r.inline(n)
	case n.Op == ir.Given:
		return r.narrowGiven(n)
	case n.Op == ir.Mul && len(n.Sets) == 0:
		return r.divideLast(n)
	}
	return n
}

// divideLast makes a / b * c into a * c / b if b is rolled. The product has
// far fewer outcomes than the quotient, which can then be rounded as it is made.
func (r *rewriter) divideLast(n *ir.Node) *ir.Node {
	for i, quotient := range n.Args {
		if quotient.Op == ir.Div && quotient.Args[1].Random {
			return r.with(quotient, r.divideLast(r.with(n, quotient.Args[0], n.Args[1-i])), quotient.Args[1])
		}
	}
	return n
}

func local(slot int, t *ir.Type) *ir.Node {
	return &ir.Node{Op: ir.Local, Type: t, Slot: slot, Effects: ir.Effects{Locals: ir.Indexes{int32(slot)}}}
}

// bindsSlot reports whether a node binds its Slot for its own operands.
func bindsSlot(n *ir.Node) bool { return n.Op.Binds() != ir.BindsNothing && n.Op != ir.Let }

// with returns a copy of n with other operands.
func (r *rewriter) with(n *ir.Node, args ...*ir.Node) *ir.Node { return r.rebind(n, n.Slot, args...) }

// rebind is with, for another Slot too.
func (r *rewriter) rebind(n *ir.Node, slot int, args ...*ir.Node) *ir.Node {
	again := *n
	again.Args, again.Slot = args, slot
	if !computes(n.Op) { // notes name these forms
		r.origins[&again] = cmp.Or(r.origins[n], n)
	}
	reads, sets, locals := []ir.Indexes{n.Reads}, []ir.Indexes{n.Sets}, []ir.Indexes(nil)
	bound := map[int32]bool{}
	for _, arg := range args {
		again.Random, again.Asks = again.Random || arg.Random, again.Asks || arg.Asks
		reads, sets, locals = append(reads, arg.Reads), append(sets, arg.Sets), append(locals, arg.Locals)
		if arg.Op == ir.Let {
			bound[int32(arg.Slot)] = true
		}
	}
	if bindsSlot(n) {
		bound[int32(slot)] = true
	}
	again.Reads, again.Sets = ir.Union(reads...), ir.Union(sets...)
	again.Locals = slices.DeleteFunc(slices.Clone(ir.Union(locals...)), func(slot int32) bool { return bound[slot] })
	return &again
}

// before returns a block of statements and then n.
func (r *rewriter) before(n *ir.Node, statements ...*ir.Node) *ir.Node {
	switch {
	case len(statements) == 0:
		return n
	case n.Op == ir.Block:
		return r.with(n, slices.Concat(statements, n.Args)...)
	}
	return r.with(&ir.Node{Op: ir.Block, Type: n.Type, Span: n.Span}, append(slices.Clip(statements), n)...)
}

// forErrors returns a statement that only fails if x does. It counts as random,
// which keeps its slot from eval.
func (r *rewriter) forErrors(x *ir.Node) *ir.Node {
	return r.with(&ir.Node{Op: ir.Let, Span: x.Span, Slot: unread, Effects: ir.Effects{Random: true}}, x)
}

// block sinks the lets of a block, last first, so that each follows its readers.
func (r *rewriter) block(n *ir.Node) *ir.Node {
	varies := map[int32]bool{} // the lets that may differ between cases
	for _, statement := range n.Args {
		if statement.Op == ir.Let {
			varies[int32(statement.Slot)] = statement.Random ||
				slices.ContainsFunc(statement.Locals, func(slot int32) bool { return varies[slot] })
		}
	}
	statements := slices.Clone(n.Args)
	for i := len(statements) - 2; i >= 0 && r.fuel > 0; i-- {
		let, rest := statements[i], statements[i+1:]
		if let.Op != ir.Let || let.Slot == unread || !varies[int32(let.Slot)] {
			continue
		}
		copy(rest, r.knownLength(let, rest))
		readers := r.readers(let.Slot, rest)
		if len(readers) == 1 && len(let.Sets) == 0 && !let.Reads.Meets(n.Sets) {
			rest[readers[0]] = r.sink(let, rest[readers[0]])
			statements = slices.Delete(statements, i, i+1)
		} else if len(readers) > 0 {
			statements[i] = r.narrow(let, rest)
		}
	}
	last := len(statements) - 1
	return r.before(statements[last], statements[:last]...)
}

// substitute returns n with another node wherever it reads a slot.
func (r *rewriter) substitute(n *ir.Node, slot int, by *ir.Node) *ir.Node {
	if reads(n, slot) {
		placed := *by
		placed.Span = n.Span
		return &placed
	}
	readers := r.readers(slot, n.Args)
	if readers == nil {
		return n
	}
	args := slices.Clone(n.Args)
	for _, i := range readers {
		args[i] = r.substitute(args[i], slot, by)
	}
	again := r.with(n, args...)
	if n.Op.Class() == ir.Question && n.Fixed() {
		again.Random, again.Sets = false, nil
	}
	return again
}

// readers returns the indexes of the nodes that read a slot.
func (r *rewriter) readers(slot int, nodes []*ir.Node) (readers []int) {
	r.fuel -= len(nodes)
	for i, n := range nodes {
		if n.Locals.Has(slot) {
			readers = append(readers, i)
		}
	}
	return readers
}

// sink returns n with a let sunk as far into it as it can go.
func (r *rewriter) sink(let, n *ir.Node) *ir.Node {
	if n.Op == ir.Local {
		return let.Args[0]
	}
	readers, args := r.readers(let.Slot, n.Args), slices.Clone(n.Args)
	first, stated := readers[0], n.Op == ir.Let || n.Op == ir.Set
	switch {
	case stated || r.fuel > 0 && len(readers) == 1 && first < n.Leading() && !loopsOver(let.Slot, n):
		args[first] = r.sink(let, args[first])
		if last := len(args) - 1; n.Op == ir.Block && first == last {
			return r.before(args[last], args[:last]...)
		}
		if moved := args[first]; n.Op == ir.Field && moved.Op == ir.Block && len(moved.Args) == 2 && moved.Args[1].Fixed() {
			// Simplifying would move the field back in, and the let after it, without end.
			return r.before(r.with(n, moved.Args[1]), moved.Args[0])
		}
		return r.simplify(r.with(n, args...))
	case r.fuel > 0 && let.Random && !n.Loops() && first >= n.Leading():
		for _, i := range readers {
			args[i] = r.sink(let, args[i])
		}
		return r.before(r.with(n, args...), r.forErrors(let.Args[0]))
	}
	if chosen := r.selectItems(let, n); chosen != nil {
		return chosen
	}
	reader := []*ir.Node{n}
	let = r.narrow(let, reader)
	return r.before(reader[0], let)
}

// neverFails reports whether an operator only computes, and can meet no error but a limit.
func neverFails(op ir.Op) bool { return computes(op) && !op.CanFail() }

func computes(op ir.Op) bool { return op.Pure() || op.Class() == ir.Reading }

// speculatable reports whether leaving nodes unevaluated could hide nothing.
func speculatable(nodes ...*ir.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *ir.Node) bool {
		return !neverFails(n.Op) && n.Op != ir.Map && n.Op != ir.And && n.Op != ir.Or || !speculatable(n.Args...)
	})
}
