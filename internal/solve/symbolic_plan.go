package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// optimise rewrites a block as it was written. One that reads a rolled list
// more than once becomes an Either, which can also be solved face by face.
func (r *rewriter) optimise(block *ir.Node) *ir.Node {
	alternative, usual := r.throughFaces(block), r.block(block)
	if alternative == nil {
		return usual
	}
	return r.with(&ir.Node{Op: ir.Either, Type: block.Type, Span: block.Span}, usual, alternative)
}

// withHands returns a query that still changes memory as an Either, given its
// rewritten form, in case it only draws several hands from bags.
func (p *planner) withHands(written, usual *ir.Node, slots int) *ir.Node {
	if len(written.Sets) == 0 || p.loops(written) {
		return usual
	}
	r := p.newRewriter(slots)
	return r.with(&ir.Node{Op: ir.Either, Type: usual.Type, Span: usual.Span}, usual, r.with(&ir.Node{Op: ir.ByFaces, Type: usual.Type, Span: usual.Span}, written))
}

// throughFaces returns a block with a ByFaces for its statements from the first
// rolled list to the last that reads one, or nil.
func (r *rewriter) throughFaces(block *ir.Node) *ir.Node {
	first, last, reread := -1, -1, false
	var varying, lists ir.Indexes // the slots that depend on those lists, and those of them that are lists
	for i, statement := range block.Args {
		if statement.Locals.Meets(lists) {
			last = i
		}
		if statement.Op != ir.Let || statement.Slot == unread {
			continue
		}
		isList, slot := statement.Args[0].Type.Kind == ir.List, ir.Indexes{int32(statement.Slot)}
		if isList && statement.Random || statement.Locals.Meets(varying) {
			varying = ir.Union(varying, slot)
			if isList {
				lists, reread = ir.Union(lists, slot), reread || r.timesRead(statement.Slot, block.Args[i+1:]) > 1
			}
			if first < 0 {
				first = i
			}
		}
	}
	if !reread || r.fuel <= 0 {
		return nil
	}
	if !slices.ContainsFunc(block.Args[last+1:], func(n *ir.Node) bool { return !n.Fixed() }) {
		last = len(block.Args) - 1
	}
	part, later := block.Args[first:last+1], block.Args[last+1:]
	if slices.ContainsFunc(part, func(n *ir.Node) bool { return n.Op == ir.Set || r.loops(n) }) {
		return nil
	}
	wrap := func(result *ir.Node, statements ...*ir.Node) *ir.Node {
		return r.with(&ir.Node{Op: ir.ByFaces, Type: result.Type, Span: block.Span}, r.before(result, statements...))
	}
	if len(later) == 0 {
		return r.before(wrap(block.Args[last], part[:len(part)-1]...), block.Args[:first]...)
	}
	// The lets that are read later come out together, and are bound again.
	packed := local(r.slots, ir.NeverType)
	r.slots++
	var kept, unpacked []*ir.Node
	for _, let := range part {
		if t := let.Args[0].Type; r.readers(let.Slot, later) != nil {
			field := r.with(&ir.Node{Op: ir.Field, Type: t, Span: let.Span, Slot: len(kept)}, packed)
			kept, unpacked = append(kept, local(let.Slot, t)), append(unpacked, r.with(&ir.Node{Op: ir.Let, Span: let.Span, Slot: let.Slot}, field))
		}
	}
	all := wrap(r.with(&ir.Node{Op: ir.MakeList, Type: ir.NeverType, Span: block.Span}, kept...), part...)
	let := r.with(&ir.Node{Op: ir.Let, Span: block.Span, Slot: packed.Slot}, all)
	return r.block(r.with(block, slices.Concat(block.Args[:first], []*ir.Node{let}, unpacked, later)...))
}

// timesRead returns how often some nodes read a slot, with 2 for several.
func (r *rewriter) timesRead(slot int, nodes []*ir.Node) (times int) {
	const several = 2
	for _, i := range r.readers(slot, nodes) {
		n := nodes[i]
		if n.Op == ir.Local {
			times++
		}
		for _, j := range r.readers(slot, n.Args) {
			if n.Role(j) == ir.Each || n.Op == ir.Call {
				return several
			}
		}
		times += r.timesRead(slot, n.Args)
	}
	return min(times, several)
}
