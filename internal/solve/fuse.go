package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// fuse is horizontal loop fusion, for a let of a list that is read only by
// several loops over the same items, such as one that counts wins and one
// losses. It returns a let of one loop that does the work of all, which can be
// a zip or a faceLoop, and changes the readers to match. Otherwise it returns nil.
func (r *rewriter) fuse(let *ir.Node, readers []*ir.Node, known ir.Indexes) *ir.Node {
	f := fuser{rewriter: r, slot: let.Slot, known: known, item: r.slots, results: r.slots + 1}
	r.slots += 2
	again := f.replace(readers, len(readers))
	if f.failed || len(f.bodies) < 2 || len(let.Sets) > 0 {
		r.slots = f.item
		return nil
	}
	copy(readers, again)
	turn := r.with(&ir.Node{Op: ir.MakeList, Type: ir.NeverType, Span: let.Span}, f.bodies...)
	loop := r.with(&ir.Node{Op: ir.Map, Type: ir.ListOf(turn.Type), Span: let.Span, Slot: f.item}, f.items, turn)
	return r.rebind(let, f.results, r.sink(let, loop))
}

type fuser struct {
	*rewriter
	slot          int
	known         ir.Indexes // locals that are bound before the list
	item, results int        // the slots of the one loop's item, and of its list
	items         *ir.Node
	bodies        []*ir.Node
	failed        bool
}

// replace returns nodes whose loops read the results of the one. The first few are sure to be evaluated.
func (f *fuser) replace(nodes []*ir.Node, sure int) []*ir.Node {
	nodes = slices.Clone(nodes)
	for _, i := range f.readers(f.slot, nodes) {
		n := nodes[i]
		if f.joins(n) && (i < sure || speculatable(n.Args[1]) && (f.items != nil || speculatable(n.Args[0]))) {
			turn := local(f.slots, ir.NeverType)
			f.slots++
			result := f.with(&ir.Node{Op: ir.Field, Type: n.Args[1].Type, Span: n.Span, Slot: len(f.bodies)}, turn)
			f.items, f.bodies = n.Args[0], append(f.bodies, f.substitute(n.Args[1], n.Slot, local(f.item, n.List().Type.Elem)))
			nodes[i] = f.rebind(n, turn.Slot, local(f.results, ir.ListOf(turn.Type)), result)
			continue
		}
		f.failed = f.failed || n.Op == ir.Local || n.Asks
		sureWithin := 0
		if i < sure {
			sureWithin = n.Leading()
		}
		nodes[i] = f.with(n, f.replace(n.Args, sureWithin)...)
	}
	return nodes
}

// joins reports whether n is a loop over the same items as the others, and could run as soon as the list is made.
func (f *fuser) joins(n *ir.Node) bool {
	return n.Op == ir.Map && len(n.Args) == 2 && n.Fixed() && !n.Asks && len(n.Reads) == 0 && isSubset(n.Locals, f.known) &&
		!n.Args[0].Locals.Has(f.slot) && (f.items == nil || sameTree(f.items, n.Args[0]))
}

// sameTree reports whether two nodes are written the same.
func sameTree(a, b *ir.Node) bool {
	return a.Op == b.Op && a.Slot == b.Slot && a.Var == b.Var && a.Rule == b.Rule && a.Bag == b.Bag &&
		(a.Type == b.Type || a.Type.String() == b.Type.String()) && a.Value.ID() == b.Value.ID() && slices.EqualFunc(a.Args, b.Args, sameTree)
}
