package roll

import (
	"math"

	"github.com/luck-engine/luck/internal/ir"
)

// candidates is what a PickArms, Pick or Take chooses among.
type candidates struct {
	node       *ir.Node
	from       *expr    // the list, as a constant or a local, unless isSiftedPick
	slot       int      // of the item; -1 for a PickArms
	weight     *ir.Node // less any conditions that have gone into from
	isConstant bool     // it has arms or a constant list, and so these:
	items      []ir.Value
	count      int
	fallback   bool
}

func (p candidates) isTake() bool { return p.node.Op == ir.Take || p.node.Op == ir.TakeDistinct }

func (p candidates) isSiftedPick() bool {
	return p.from.sift != nil && p.node.Op == ir.Pick && !p.fallback
}

// weightOf returns a weight's node, having put its item, if any, among the locals.
func (p candidates) weightOf(i int, locals []ir.Value) *ir.Node {
	if p.node.Op == ir.PickArms {
		return p.node.Args[i]
	}
	locals[p.slot] = p.items[i]
	return p.weight
}

// weights returns them as they are written.
func (p candidates) weights() []*ir.Node {
	if p.node.Op == ir.PickArms {
		return p.node.Weights()
	}
	return []*ir.Node{p.weight}
}

// candidatesOf compiles the list of a Pick or Take into a block. It may change the scope.
func (c *compiler) candidatesOf(b *block, n *ir.Node) candidates {
	p := candidates{node: n, slot: n.Slot, weight: n.Weight(), fallback: n.Fallback() != nil}
	if s := c.newSelection(n); s != nil {
		if p.from, p.weight = s.byWeight(b); p.from == nil {
			p.isConstant, p.items, p.count = true, s.items, len(s.items)
		}
	}
	if p.from == nil {
		p.from = b.absorb(c.expr(n.List()))
	}
	if !p.from.isConstant() && !p.isSiftedPick() {
		p.from = c.inLocal(b, p.from)
	}
	if p.isConstant { // what is memoised from it must not read a local
		p.from = constantWord(c.intern(ir.OfList(p.items)))
	}
	return p
}

func (c *compiler) pick(n *ir.Node) *expr {
	c.cost += stepCost
	if n.Op == ir.PickArms {
		p := candidates{node: n, from: constantWord(zero), slot: -1, isConstant: true, count: n.Slot, fallback: n.Fallback() != nil}
		return choice(c.choose(p), each(n.Results(), c.tail))
	}
	defer func(outer *scope) { c.scope = outer }(c.scope)
	b, elem := new(block), n.List().Type.Elem
	p := c.candidatesOf(b, n)
	if p.isSiftedPick() {
		return b.ending(c.pickSifted(p))
	}
	if !p.fallback {
		return b.ending(p.itemAt(c.choose(p)))
	}
	index, chosen := c.choose(p), c.local()
	item := p.itemAt(chosen)
	if elem.Kind != ir.Never && !n.Type.Same(elem) {
		item = c.convert(item, elem, n.Type)
	}
	from, otherwise := p.from, c.tail(n.Fallback())
	return b.ending(code(func(f *Frame) Word {
		i := index.fn(f)
		if i.N == from.run(f).D-1 {
			return otherwise.run(f)
		}
		*f.reg(chosen.reg) = i
		return item.get(f)
	}))
}

// itemAt returns the item at an index, from 0.
func (p candidates) itemAt(index *expr) *expr {
	if t := p.node.List().Type.Elem.Table; t != nil && p.isConstant && p.count == t.Len() && &p.items[0] == &t.Rows.Items()[0] {
		return index
	}
	from := p.from
	return code(func(f *Frame) Word {
		i := index.get(f).N
		if f.GaveUp() {
			return zero
		}
		return f.Items(from.get(f))[i]
	})
}

// choose returns the index that a pick draws. One past the last is its fallback.
func (c *compiler) choose(p candidates) *expr {
	if p.node.Op == ir.Pick && p.node.Even() && !p.fallback {
		return chooseEvenly(p.from)
	}
	w := c.plan(p)
	switch {
	case w == nil:
		return chooseBy(c.unplanned(p), p.from, p.fallback)
	case w.guide != nil:
		return c.charge(stepCost*w.steps, w.guide.compile())
	}
	x := c.compileX(w.affine, w.allowed)
	general := chooseBy(c.planned(p, w, x), p.from, p.fallback)
	if w.whole == nil {
		return general
	}
	return c.charge(stepCost*w.steps, w.whole.choose(x, p.fallback, general))
}

//go:noinline
func chooseEvenly(from *expr) *expr {
	return code(func(f *Frame) Word {
		if length := from.get(f).D - 1; length > 0 {
			return whole(f.below(uint64(length)))
		}
		return f.giveUp()
	})
}

//go:noinline
func chooseBy(weigh weigher, from *expr, fallback bool) *expr {
	return code(func(f *Frame) Word {
		mark := len(f.regs)
		index := f.choose(weigh(f, from.get(f)), fallback)
		f.regs = f.regs[:mark]
		return whole(index)
	})
}

// choose is general in fewer calls, while x is fit.
//
//go:noinline
func (r *run) choose(x *expr, fallback bool, general *expr) *expr {
	reg, fill, running, all := x.reg, x.fn, r.running, r.running[len(r.running)-1]
	slack := line{2*floatSlack*r.size.base + underflow, 2 * floatSlack * r.size.slope}
	isFinite := r.size.at(largestX) < math.MaxFloat64/2
	if fallback || len(running) > shortSearch || !isFinite {
		return code(func(f *Frame) Word {
			at := f.fetch(reg, fill)
			t := totals{running: running, x: at.asFloat(), slack: slack.at(math.Abs(at.asFloat()))}
			if at.D == unfit.D || fallback && !(all.at(t.x)+t.slack < 1) {
				return general.fn(f)
			}
			return whole(f.choose(t, fallback))
		})
	}
	short := &shortRun{x: *x, general: general.fn, all: all, slack: slack, isLong: len(running) > 5}
	for i := range short.running {
		short.running[i] = running[min(i, len(running)-1)]
	}
	return short.compile()
}

// shortRun is laid out so that a search needs no loop, and no check of bounds.
type shortRun struct {
	x          expr
	general    closure
	all, slack line
	running    [shortSearch]line // with the last repeated, which no draw passes
	isLong     bool              // a draw may pass more than four
}

//go:noinline
func (r *shortRun) compile() *expr {
	return code(func(f *Frame) Word {
		at := r.x.get(f)
		if at.D != 1 {
			return r.general(f)
		}
		x := at.asFloat()
		drawn, slack := f.fraction()*r.all.at(x), r.slack.at(math.Abs(x))
		passed := func(i int) int { return r.running[i].below(x, drawn-slack) }
		place := passed(0) + passed(1) + passed(2) + passed(3)
		if r.isLong {
			place += passed(4) + passed(5) + passed(6)
		}
		return whole(f.settle(r.running[:], place&(shortSearch-1), x, drawn+slack))
	})
}

// forEachItem returns what evaluates a node into a new list, once for each item
// of another, which the node sees in a slot.
func (c *compiler) forEachItem(slot int, n *ir.Node) func(f *Frame, from Word) Word {
	local := c.bindLocal(slot)
	var each *expr
	cost := copyCost + c.loopCost(func() { each = c.expr(n) })
	c.spenders++
	return func(f *Frame, from Word) Word {
		if !f.spend(cost * (from.D - 1)) {
			return zero
		}
		items := f.Items(from)
		return f.mapInto(f.reserve(len(items)), items, local, each)
	}
}
