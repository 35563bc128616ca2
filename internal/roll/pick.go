package roll

import (
	"math"

	"github.com/luck-engine/luck/internal/ir"
)

// candidates is the weights of a PickArms, or of a Pick from a constant list.
type candidates struct {
	pick     *ir.Node
	items    []ir.Value // of a Pick
	count    int
	fallback bool
}

// weight returns a weight's node, having put its item, if any, among the locals.
func (p candidates) weight(i int, locals []ir.Value) *ir.Node {
	if p.pick.Op == ir.PickArms {
		return p.pick.Args[i]
	}
	locals[p.pick.Slot] = p.items[i]
	return p.pick.Args[1]
}

// nodes returns the weights as they are written.
func (p candidates) nodes() []*ir.Node {
	if p.pick.Op == ir.PickArms {
		return p.pick.Args[:p.count]
	}
	return p.pick.Args[1:2]
}

func (c *compiler) pick(n *ir.Node) *expr {
	c.cost += stepCost
	p := candidates{pick: n, count: n.Slot, fallback: n.Fallback() != nil}
	if n.Op == ir.PickArms {
		return choice(c.chooseAmong(p, nil), each(n.Results(), c.tail))
	}
	from, elem := c.expr(n.Args[0]), n.Args[0].Type.Elem
	b := new(block)
	if !from.isConstant() {
		from = c.inLocal(b, from)
	}
	var index *expr
	switch {
	case n.Even() && !p.fallback:
		index = chooseEvenly(from)
	case c.bindingTimeOf(n.Args[0]) == constant:
		items := c.fold(n.Args[0]).value
		if items.Kind() != ir.List {
			return alwaysGivesUp
		}
		p.items, p.count = items.Items(), len(items.Items())
		index = c.chooseAmong(p, from)
	default:
		index = c.chooseEachTime(p, from)
	}
	if !p.fallback {
		return b.ending(itemAt(n.Args[0], from, index))
	}
	chosen := c.inLocal(b, index)
	item := itemAt(n.Args[0], from, chosen)
	if elem.Kind != ir.Never && !n.Type.Same(elem) {
		item = c.convert(item, elem, n.Type)
	}
	missed := code(func(f *Frame) Word { return truth(chosen.get(f).N == from.get(f).D-1) })
	return b.ending(choice(missed, []expr{*item, *c.tail(n.Fallback())}))
}

// itemAt returns the item at an index, from 0, of a list that is a constant or a local.
func itemAt(n *ir.Node, from, index *expr) *expr {
	if t := n.Type.Elem.Table; t != nil && t.Len() > 0 && n.Op == ir.Const && len(n.Value.Items()) == t.Len() && &n.Value.Items()[0] == &t.Rows.Items()[0] {
		return index
	}
	return code(func(f *Frame) Word {
		i := index.get(f).N
		if f.GaveUp() {
			return zero
		}
		return f.Items(from.get(f))[i]
	})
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

// weightPlan is what is known of a pick's weights when compiling.
type weightPlan struct {
	guide  *guide  // if they are constant
	affine *affine // if they are affine in one number
	steps  int64
}

// chooseAmong returns the index that a pick draws. One past the last is its fallback.
func (c *compiler) chooseAmong(p candidates, from *expr) *expr {
	if p.pick.Op == ir.Pick {
		c.scope.slots[p.pick.Slot] = binding{when: constant}
	}
	when, stats := constant, []ir.Indexes(nil)
	for _, weight := range p.nodes() {
		when = max(when, c.bindingTimeOf(weight))
		if when == perStats {
			stats = append(stats, c.statsOf(weight))
		}
	}
	w, known := c.weightPlans[p.pick]
	if !known {
		if when == constant {
			w = c.weighConstants(p)
		} else {
			w = c.weighAffine(p)
		}
		if isClosed(p.pick) && (w.guide != nil || w.affine != nil) {
			c.weightPlans[p.pick] = w
		}
	}
	c.work += int64(p.count) // though it was weighed before, so that a long table is never compiled for each variant
	general := func() *expr {
		if when == perStats {
			return c.chooseMemoised(p, from, ir.Union(stats...))
		}
		return c.chooseEachTime(p, from)
	}
	switch {
	case w.guide != nil:
		return c.charge(stepCost*w.steps, w.guide.compile())
	case w.affine != nil:
		return c.chooseAffine(w, general)
	case when == constant:
		return alwaysGivesUp
	}
	return general()
}

func (c *compiler) weighConstants(p candidates) (w weightPlan) {
	weights := make([]ir.Value, p.count)
	for i := range weights {
		weight := c.fold(p.weight(i, c.scope.values))
		weights[i], w.steps = weight.value, w.steps+weight.steps
	}
	if thresholds := exactThresholds(weights, p.fallback); thresholds != nil {
		w.guide = newGuide(thresholds)
	}
	return w
}

// weigh returns what evaluates the weights into new words, which it returns as
// a list. It takes the list of a Pick or Take.
func (c *compiler) weigh(n *ir.Node) func(*Frame, Word) (at, count int) {
	if n.Op == ir.PickArms {
		weights := c.exprs(n.Weights())
		return func(f *Frame, _ Word) (at, count int) { return f.evaluateAll(weights), len(weights) }
	}
	return c.forEachItem(n.Slot, n.Weight())
}

// forEachItem returns what evaluates a node into new words, once for each item
// of a list, which the node sees in a slot.
func (c *compiler) forEachItem(slot int, n *ir.Node) func(*Frame, Word) (at, count int) {
	local := c.bindLocal(slot)
	var each *expr
	cost := copyCost + c.loopCost(func() { each = c.expr(n) })
	c.spenders++
	return func(f *Frame, from Word) (at, count int) {
		if !f.spend(cost * (from.D - 1)) {
			return 0, 0
		}
		items := f.Items(from)
		at = f.reserve(len(items))
		for i, item := range items {
			*f.reg(local) = item
			x := each.get(f)
			f.regs[at+i] = x
			if f.GaveUp() {
				return 0, 0
			}
		}
		return at, len(items)
	}
}

// totals returns what gives a pick's running totals, and what they are shares
// of. They last until the next closure runs.
func (c *compiler) totals(p candidates, from *expr) func(*Frame) ([]Word, int64) {
	weigh := c.weigh(p.pick)
	return func(f *Frame) ([]Word, int64) {
		mark, items := len(f.regs), zero
		if from != nil {
			items = from.get(f)
		}
		at, count := weigh(f, items)
		running := f.regs[at : at+count]
		f.regs = f.regs[:mark]
		return running, f.runningTotals(running, p.fallback)
	}
}

func (c *compiler) chooseEachTime(p candidates, from *expr) *expr {
	totals := c.totals(p, from)
	return code(func(f *Frame) Word {
		running, total := totals(f)
		if f.GaveUp() {
			return zero
		}
		drawn, index := f.below(uint64(total)), int64(0)
		for _, sum := range running {
			index += truth(sum.N <= drawn).N
		}
		return whole(index)
	})
}

// chooseMemoised keeps thresholds for the actor, until one of the stats changes.
func (c *compiler) chooseMemoised(p candidates, from *expr, stats ir.Indexes) *expr {
	table, scope := c.tables, c.scope
	c.tables++
	ready := c.memoise(stats, func() *expr {
		totals := c.totals(p, from)
		return code(func(f *Frame) Word {
			running, total := totals(f)
			thresholds := f.table(table)
			*thresholds = (*thresholds)[:0]
			for _, sum := range running {
				*thresholds = append(*thresholds, threshold(Word{sum.N, total}))
			}
			if p.fallback {
				*thresholds = append(*thresholds, math.MaxUint64)
			}
			return one
		})
	}, func(e *evaluator) Word {
		weights := make([]ir.Value, p.count)
		for i := range weights {
			weights[i] = e.value(p.weight(i, e.localsOf(scope)), scope)
		}
		thresholds := exactThresholds(weights, p.fallback)
		*e.frame.table(table) = thresholds
		if thresholds == nil {
			return Word{}
		}
		return one
	})
	return code(func(f *Frame) Word {
		if ready.get(f) != one {
			return zero
		}
		return whole(f.search(f.scratch.tables[table]))
	})
}

func (f *Frame) table(i int) *[]uint64 { return placeIn(&f.needScratch().tables, i) }
