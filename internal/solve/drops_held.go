package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stack"
)

// A chest with a guarantee looks at its list before it gives it:
//
//	let loot = 10 of pull
//	if "rare" in loot then loot else loot + ["rare"]
//
// Such a list is not built either. Its yield is kept apart for each value of
// the summaries that the block reads, and stands in where the list is given.

// heldList is the plan of a block that starts with such a let.
type heldList struct {
	slot      int
	summaries *node    // a Summaries of the list
	standIn   *ir.Node // for the list, in rest
	rest      *node
}

// planHeld returns a block's plan, if it starts with a held list, or else a
// block that ends in one that does. Both are nil if it has none.
func (d *dropper) planHeld(n *node) (_ *heldList, split *node) {
	r, last := d.planner.newRewriter(0), len(n.args)-1
	for i, let := range n.Statements() {
		if let.Op != ir.Let || n.args[i].lastRead != last || !let.Args[0].Random || let.Args[0].Type.Kind != ir.List {
			continue
		}
		list := let.Args[0]
		standIn := &ir.Node{Op: ir.Const, Type: list.Type, Span: list.Span, Effects: ir.Effects{Random: true}}
		result, given := r.standIn(n.Args[last], let.Slot, standIn)
		if !given {
			continue
		}
		rest := r.before(result, n.Args[i+1:last]...)
		u := summarizer{rewriter: r, slot: let.Slot, known: rest.Locals}
		rest = u.replace([]*ir.Node{rest}, 1)[0]
		switch {
		case u.failed:
		case i > 0:
			return nil, d.planner.plan(r.with(n.Node, append(slices.Clone(n.Args[:i]), r.with(n.Node, n.Args[i:]...))...))
		default:
			summaries := r.with(&ir.Node{Op: ir.Summaries, Type: ir.NeverType, Span: list.Span}, append([]*ir.Node{list}, u.found...)...)
			return &heldList{let.Slot, d.planner.plan(summaries), standIn, d.planner.plan(rest)}, nil
		}
	}
	return nil, nil
}

// standIn replaces the list in a slot where it is a part of n's result, once at most in any one roll.
func (r *rewriter) standIn(n *ir.Node, slot int, by *ir.Node) (_ *ir.Node, found bool) {
	if reads(n, slot) {
		return by, true
	}
	joins := n.Op == ir.JoinList || n.Op == ir.MakeList || n.Op == ir.Flatten
	args, from := slices.Clone(n.Args), len(n.Args)-len(n.Results())
	if joins {
		from = 0
	}
	for i := from; i < len(args) && !(joins && found); i++ {
		if replaced, ok := r.standIn(args[i], slot, by); ok {
			args[i], found = replaced, true
		}
	}
	if !found {
		return n, false
	}
	return r.with(n, args...), true
}

func (d *dropper) walkHeld(h *heldList, frame []ir.Value, mem memory, r reader) yields {
	list, all := h.summaries.args[0], yields{}
	summary := d.tupleOf(h.summaries, frame, mem)
	outer := d.standIns[h.standIn]
	for tag, y := range d.walk(list, frame, mem, reader{depth: 1, summary: summary}).inOrder {
		given := new(stack.Yield)
		d.algebra.Mix(given, y, y.Mass.Inv())
		end := d.untag(tag, summary)
		frame[h.slot], d.standIns[h.standIn] = end.summary, given
		for left, after := range d.walk(h.rest, frame, end.mem, r) {
			d.mix(all, left, after, y.Mass)
		}
	}
	d.standIns[h.standIn] = outer
	return all
}

// heldSoFar is a memory, and the summary of a held list so far. In yields it has a tag below 0.
type heldSoFar struct {
	mem     memory
	summary ir.Value
}

func (d *dropper) tag(s heldSoFar) memory {
	id := string(s.summary.AppendID(ir.OfInt(int64(s.mem)).AppendID(nil)))
	d.budget.Spend(2*itemCost + 4*int64(len(id)))
	if _, known := d.tags[id]; !known {
		d.tagged = append(d.tagged, s)
		d.tags[id] = memory(-len(d.tagged))
	}
	return d.tags[id]
}

func (d *dropper) untag(tag memory, summary *view) heldSoFar {
	if tag >= 0 {
		return heldSoFar{tag, summary.empty}
	}
	return d.tagged[-tag-1]
}

// readSummed is read for a part of a held list.
func (d *dropper) readSummed(values dist.Result, r reader) yields {
	return d.bind(values, func(v ir.Value, mem memory) yields {
		return yields{d.tag(heldSoFar{mem, d.summarise(v, r, mem)}): d.readValue(v, reader{})}
	})
}

func (d *dropper) summarise(v ir.Value, r reader, mem memory) ir.Value {
	if r.depth == 0 {
		return d.single(r.summary, dist.Result{Value: v, Tag: mem}).Value
	}
	summary := r.summary.empty
	for _, item := range v.Items() {
		summary = d.merge(r.summary, summary, d.summarise(item, r.deeper(-1), mem))
	}
	return summary
}

// following returns a part of a held list whose summaries take in those of the parts before it.
func (d *dropper) following(summary *view, part func(int, memory) yields) func(int, memory) yields {
	return func(i int, tag memory) yields {
		before, all := d.untag(tag, summary), yields{}
		for tag, y := range part(i, before.mem).inOrder {
			end := d.untag(tag, summary)
			d.mix(all, d.tag(heldSoFar{end.mem, d.merge(summary, before.summary, end.summary)}), y, num.One)
		}
		return all
	}
}
