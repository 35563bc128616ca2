package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// A list in a let has far more outcomes than its readers can tell apart. These
// rewrites are demand analysis: they keep only what the readers need, by the
// operators of class ir.Planned.

// narrow returns a let of a list that keeps only what its readers need, and changes those to match.
func (r *rewriter) narrow(let *ir.Node, readers []*ir.Node) *ir.Node {
	list := let.Args[0]
	if list.Type.Kind != ir.List || !list.Random || r.fuel <= 0 {
		return let
	}
	last := len(readers) - 1
	u := summarizer{rewriter: r, slot: let.Slot, known: r.before(readers[last], readers[:last]...).Locals}
	again := u.replace(readers, len(readers))
	if !u.failed {
		copy(readers, again)
		return r.with(let, u.summaries(list))
	}
	if fused := r.fuse(let, readers, u.known); fused != nil {
		return r.narrow(fused, readers)
	}
	if list.Op == ir.Sort || slices.ContainsFunc(readers, func(n *ir.Node) bool { return seesOrder(n, let.Slot, true) }) {
		return let
	}
	return r.with(let, r.with(&ir.Node{Op: ir.Sort, Type: list.Type, Span: list.Span}, list))
}

// knownLength returns nodes that read N in place of the length of a let of N of X.
func (r *rewriter) knownLength(let *ir.Node, nodes []*ir.Node) []*ir.Node {
	list := let.Args[0]
	if list.Op != ir.Repeat || !slices.Contains([]ir.Op{ir.Const, ir.Local, ir.Stat}, list.Args[0].Op) {
		return nodes
	}
	nodes = slices.Clone(nodes)
	for _, i := range r.readers(let.Slot, nodes) {
		if n := nodes[i]; n.Op == ir.Len && reads(n.Args[0], let.Slot) {
			nodes[i] = list.Args[0]
		} else if n.Op != ir.Local && !n.Asks {
			nodes[i] = r.with(n, r.knownLength(let, n.Args)...)
		}
	}
	return nodes
}

// loopsOver reports whether n sums up a loop over the list in a slot that reads
// the list again. The let then stays outside n, where its order is seen not to matter.
func loopsOver(slot int, n *ir.Node) bool {
	if len(n.Args) != 1 || n.Args[0].Op != ir.Map || seesOrder(n, slot, true) {
		return false
	}
	has := func(n *ir.Node) bool { return n.Locals.Has(slot) }
	loop := n.Args[0]
	return has(loop.Args[0]) && slices.ContainsFunc(loop.Args[1:], has)
}

// summarizer finds the readers of a list that need only a summary of it.
type summarizer struct {
	*rewriter
	slot   int
	known  ir.Indexes // locals that are bound before the list
	found  []*ir.Node
	failed bool // some reader needs more
}

// summaries returns those of a list that its readers have been found to need.
func (u *summarizer) summaries(list *ir.Node) *ir.Node {
	return u.with(&ir.Node{Op: ir.Summaries, Type: ir.NeverType, Span: list.Span}, append([]*ir.Node{list}, u.found...)...)
}

// replace returns nodes that read summaries instead of the list. The first few are sure to be evaluated.
func (u *summarizer) replace(nodes []*ir.Node, sure int) []*ir.Node {
	nodes = slices.Clone(nodes)
	for _, i := range u.readers(u.slot, nodes) {
		n := u.reduce(nodes[i])
		reader := u.detach(n, i < sure)
		if reader == nil {
			u.failed = u.failed || n.Op == ir.Local || n.Op.Class() == ir.Question
			sureWithin := 0
			if i < sure {
				sureWithin = n.Leading()
			}
			nodes[i] = u.with(n, u.replace(n.Args, sureWithin)...)
			continue
		}
		summary := u.with(&ir.Node{Op: ir.Field, Type: n.Type, Span: n.Span, Slot: len(u.found)}, local(u.slot, ir.NeverType))
		u.found, nodes[i] = append(u.found, reader), summary
		if n.Op == ir.Min || n.Op == ir.Max || n.Op == ir.Last {
			summary.Type = n.Args[0].Type // the list of that item, since it may have none
			nodes[i] = u.with(n, summary)
		}
	}
	return nodes
}

// detach returns a reader as summaries holds it, or nil if n is not one that
// can be worked out as soon as the list is.
func (u *summarizer) detach(n *ir.Node, sure bool) *ir.Node {
	switch n.Op {
	case ir.Min, ir.Max, ir.Sum, ir.Len, ir.Count, ir.Any, ir.All, ir.Last:
	case ir.In:
		if sought := n.Args[0]; !sought.Fixed() || sought.Locals.Has(u.slot) || !isSubset(sought.Locals, u.known) ||
			len(sought.Reads) > 0 || !speculatable(sought) {
			return nil
		}
	case ir.Highest, ir.Lowest:
		if _, ok := indexIn(n.Args[0].Value, ir.MaxItems); !ok || n.Args[0].Op != ir.Const {
			return nil
		}
	default:
		return nil
	}
	last := len(n.Args) - 1
	list := u.stages(n.Args[last], sure)
	if list == nil || list.Locals.Has(u.slot) || !isSubset(list.Locals, u.known) {
		return nil
	}
	return u.with(n, append(slices.Clone(n.Args[:last]), list)...)
}

func (u *summarizer) stages(n *ir.Node, sure bool) *ir.Node {
	if reads(n, u.slot) {
		return &ir.Node{Op: ir.Const, Type: n.Type, Effects: ir.Effects{Random: true}}
	}
	if n.Op != ir.Map || !n.Fixed() || len(n.Reads) > 0 || !sure && !speculatable(n.Args[1:]...) {
		return nil
	}
	if list := u.stages(n.Args[0], sure); list != nil {
		return u.with(n, append([]*ir.Node{list}, n.Args[1:]...)...)
	}
	return nil
}

// seesOrder reports whether the order of the list in a slot can matter to n,
// given whether the order of n's own list matters.
func seesOrder(n *ir.Node, slot int, matters bool) bool {
	if n.Op == ir.Local || !n.Locals.Has(slot) {
		return matters && n.Locals.Has(slot)
	}
	for i, arg := range n.Args {
		inner := true
		switch last := i == len(n.Args)-1; n.Op {
		case ir.Min, ir.Max, ir.Sum, ir.Len, ir.Count, ir.Any, ir.All, ir.Sort, ir.Highest, ir.Lowest, ir.In:
			inner = !last
		case ir.JoinList, ir.Unique, ir.Convert:
			inner = matters
		case ir.Map:
			inner = i > 0 || matters || len(n.Sets) > 0
		}
		if seesOrder(arg, slot, inner) {
			return true
		}
	}
	return false
}

// selectItems returns n with a let's list in it, if n only adds up some of the
// list's items or maps them: xs[1] + xs[2], or [2 * xs[i] for i in 3..5].
func (r *rewriter) selectItems(let, n *ir.Node) *ir.Node {
	list := let.Args[0]
	items := func(positions *ir.Node) *ir.Node {
		return r.with(&ir.Node{Op: ir.ItemsAt, Type: list.Type, Span: n.Span}, list, positions)
	}
	numbers := &ir.Node{Op: ir.MakeList, Type: ir.ListOf(ir.NumberType), Span: n.Span}
	switch {
	case !list.Random || !n.Fixed():
	case n.Op == ir.Add:
		if positions := addedItems(n, let.Slot); positions != nil {
			return r.with(&ir.Node{Op: ir.Sum, Type: n.Type, Span: n.Span}, items(r.with(numbers, positions...)))
		}
	case n.Op == ir.Map && n.Filter() == nil && !n.List().Locals.Has(let.Slot):
		var position *ir.Node
		body := r.replaceIndex(n.Args[1], let.Slot, func(index *ir.Node) *ir.Node {
			position = index.Args[1]
			return local(r.slots, index.Type)
		})
		if body.Locals.Has(let.Slot) || body.Locals.Has(n.Slot) || position.Locals.Has(let.Slot) || !speculatable(position) || !knownIn(n, position) {
			return nil
		}
		numbers.Op, numbers.Slot = ir.Map, n.Slot
		r.slots++
		return r.rebind(n, r.slots-1, items(r.with(numbers, n.Args[0], position)), body)
	}
	return nil
}

// addedItems returns the positions in a sum of items of the list in a slot, or nil if n is no such sum.
func addedItems(n *ir.Node, slot int) []*ir.Node {
	if n.Op == ir.Index && reads(n.Args[0], slot) && !n.Args[1].Locals.Has(slot) {
		return n.Args[1:]
	}
	if n.Op == ir.Add {
		if left, right := addedItems(n.Args[0], slot), addedItems(n.Args[1], slot); left != nil && right != nil {
			return slices.Concat(left, right)
		}
	}
	return nil
}

// replaceIndex replaces the first read of the list in a slot, if that is an
// Index that is sure to be evaluated.
func (r *rewriter) replaceIndex(n *ir.Node, slot int, by func(index *ir.Node) *ir.Node) *ir.Node {
	if n.Op == ir.Index && reads(n.Args[0], slot) {
		return by(n)
	}
	readers, args := r.readers(slot, n.Args), slices.Clone(n.Args)
	if len(readers) == 0 || readers[0] >= n.Leading() {
		return n
	}
	args[readers[0]] = r.replaceIndex(args[readers[0]], slot, by)
	return r.with(n, args...)
}
