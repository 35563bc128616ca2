package roll

import (
	"math"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// weightPlan is affine weights, worked out when compiling: those of a constant
// list's items or, for any other list of rows, those of all their table's.
type weightPlan struct {
	*affine
	allowed interval // the x at which no weight is negative
	least   line     // the least base and slope above 0
	whole   *run     // of a constant list
	guide   *guide   // likewise, if a pick's weights are constant
	groups  []*run   // of an index, each at its first row
}

// run is the running totals of a constant list.
type run struct {
	list    Word
	running []line
	size    line // the totals of the magnitudes; 0 if the lines are whole and exact
	fits    bool // its weights are constant probabilities
}

type planKey struct {
	node  *ir.Node
	index *index
}

// planOf makes a plan once for a pack, if it is the same wherever its node stands.
func (c *compiler) planOf(key planKey, isShared bool, build func() *weightPlan) *weightPlan {
	w := c.weightPlans[key]
	if w == nil {
		w = build()
		if isShared {
			c.weightPlans[key] = w
		}
	}
	if w != nil { // though it was made before, so that a long table is never compiled for each variant
		c.work += int64(len(w.lines))
	}
	return w
}

// readsOnly reports whether a node reads no state, and no local but that one.
func readsOnly(n *ir.Node, slot int) bool { return len(n.Locals.Without(slot))+len(n.Reads) == 0 }

// plan returns nil unless the weights are affine.
func (c *compiler) plan(p candidates) *weightPlan {
	isShared := isClosed(p.node)
	if !p.isConstant {
		table := p.node.List().Type.Elem.Table
		if table == nil || !p.weight.Locals.Has(p.slot) {
			return nil
		}
		p.items, p.count, isShared = table.Rows.Items(), table.Len(), readsOnly(p.weight, p.slot)
	}
	isShared = isShared && (p.node.Op == ir.PickArms || p.weight == p.node.Weight())
	return c.planOf(planKey{p.node, p.from.index}, isShared && p.from.index.isShared(), func() *weightPlan {
		a := c.findAffine(p.slot, p.count, p.weightOf)
		if a == nil {
			return nil
		}
		defer func() { a.exact = nil }()
		return newWeightPlan(a, p)
	})
}

func newWeightPlan(a *affine, p candidates) *weightPlan {
	w := &weightPlan{affine: a, least: line{math.MaxFloat64, math.MaxFloat64}}
	if !w.bound(p.isTake()) {
		return nil
	}
	switch {
	case p.isConstant:
		w.whole = w.newRun(p.count, func(i int) int { return i }, p.fallback)
		if a.x != nil || p.isTake() {
			break
		}
		if w.guide = newGuide(w.totalsOf(w.whole, 0), p.fallback); w.guide == nil || p.fallback && !w.whole.fits {
			return nil
		}
		w.whole = nil
	case p.from.index != nil:
		w.groups = make([]*run, p.count)
		for _, g := range p.from.index.groups[1:] {
			rowAt := func(i int) int {
				_, row := g.items[i].Row()
				return row
			}
			r := w.newRun(len(g.items), rowAt, p.fallback)
			r.list, w.groups[rowAt(0)] = g.list, r
		}
	}
	return w
}

// bound finds where no weight is negative, and how small one can be. A take must
// know that to tell when none is left, and can only if no part is negative.
func (w *weightPlan) bound(isTake bool) bool {
	var lo, hi *num.Num
	if isTake {
		lo = new(num.Zero)
	}
	for i, l := range w.exact {
		switch {
		case l.slope.Sign() == 0 && l.base.Sign() < 0:
			w.lines[i] = failedLine
		case isTake && min(l.base.Sign(), l.slope.Sign()) < 0:
			return false
		case l.slope.Sign() != 0:
			root := l.base.Div(l.slope).Neg()
			if l.slope.Sign() > 0 && (lo == nil || lo.Less(root)) {
				lo = &root
			} else if l.slope.Sign() < 0 && (hi == nil || root.Less(*hi)) {
				hi = &root
			}
			w.least.slope = min(w.least.slope, w.lines[i].slope)
		}
		if l.base.Sign() > 0 {
			w.least.base = min(w.least.base, w.lines[i].base)
		}
	}
	if lo != nil {
		w.allowed.lo = number(*lo)
	}
	if hi != nil {
		w.allowed.hi = number(*hi)
	}
	return (lo == nil || w.allowed.lo.D != 0) && (hi == nil || w.allowed.hi.D != 0)
}

func (w *weightPlan) addUp(count int, itemAt func(int) int) *run {
	r := &run{running: make([]line, count)}
	var bases, slopes summer
	for i := range count {
		l := w.lines[itemAt(i)]
		bases, slopes = bases.plus(l.base), slopes.plus(l.slope)
		r.running[i], r.size = line{bases.total(), slopes.total()}, line{r.size.base + math.Abs(l.base), r.size.slope + math.Abs(l.slope)}
	}
	return r
}

// newRun is addUp, with what only the exact lines can tell.
func (w *weightPlan) newRun(count int, itemAt func(int) int, areProbabilities bool) *run {
	r, isWhole := w.addUp(count, itemAt), w.x == nil
	for i := range count {
		isWhole = isWhole && w.exact[itemAt(i)].base.IsInt()
	}
	if isWhole && r.size.base < 1<<53 {
		r.size = line{}
	}
	if t := w.totalsOf(r, 0); areProbabilities && w.x == nil && t.sum() <= 1+t.slack {
		weights := make([]num.Num, count)
		for i := range weights {
			weights[i] = w.exact[itemAt(i)].base
		}
		r.fits = t.isSurelyBelowOne() || isAtMostOne(weights)
	}
	return r
}

func (w *weightPlan) leastAt(x float64) float64 {
	if x > 0 && w.least.slope*x < w.least.base {
		return w.least.slope * x
	}
	return w.least.base
}

func (w *weightPlan) totalsOf(r *run, x float64) totals {
	return totals{r.running, x, r.size.at(math.Abs(x)) * floatSlack, w.leastAt(x)}
}

// runOf returns nil for a list that has none.
func (w *weightPlan) runOf(f *Frame, list Word) *run {
	if w.groups == nil || list.N >= 0 || list.D == 1 {
		return w.whole
	}
	if r := w.groups[f.Items(list)[0].N]; r != nil && r.list == list {
		return r
	}
	return nil
}

// gather adds up the weights of any rows.
func (w *weightPlan) gather(f *Frame, rows []Word, x float64) totals {
	t := totals{running: f.reserveLines(len(rows)), least: w.leastAt(x)}
	var size float64
	if w.x == nil {
		size = gatherBases(t.running, w.lines, rows)
	} else {
		size = gatherAt(t.running, w.lines, rows, x)
	}
	t.slack = size * floatSlack * float64(1+len(rows)/8)
	return t
}

// These return a bound on the sizes of all that they add.
//
//go:noinline
func gatherBases(running, lines []line, rows []Word) (sum float64) {
	running = running[:len(rows)]
	for i := range rows {
		sum += lines[rows[i].N].base
		running[i] = line{base: sum}
	}
	return sum
}

//go:noinline
func gatherAt(running, lines []line, rows []Word, x float64) float64 {
	running = running[:len(rows)]
	sum, bases := 0.0, 0.0
	for i := range rows {
		l := lines[rows[i].N]
		sum, bases = sum+l.at(x), bases+math.Abs(l.base)
		running[i] = line{base: sum}
	}
	return 2*bases + math.Abs(sum) // a slope's part is at most the weight and its base together
}

// weigher gives the running totals of a list's weights. They may be in new words.
type weigher func(f *Frame, list Word) totals

// planned uses a plan at the x that compileX gives, or else works the weights out.
func (c *compiler) planned(p candidates, w *weightPlan, x *expr) weigher {
	var general weigher
	cost := c.costOf(func() { general = c.unplanned(p) })
	c.spenders++
	return func(f *Frame, list Word) totals {
		if at := x.get(f); at.D != unfit.D && !f.GaveUp() {
			var t totals
			r := w.runOf(f, list)
			if r != nil {
				t = w.totalsOf(r, at.asFloat())
			} else {
				t = w.gather(f, f.Items(list), at.asFloat())
			}
			if !p.fallback || t.isSurelyBelowOne() || r != nil && r.fits {
				f.spend((1 + stepCost*w.mostSteps) * int64(len(t.running)))
				return t
			}
		}
		if !f.spend(cost) {
			return totals{}
		}
		return general(f, list)
	}
}

// unplanned works the weights out for each roll, or for each change of the stats that they read.
func (c *compiler) unplanned(p candidates) weigher {
	if !p.isConstant {
		return c.weighEachTime(p)
	}
	var stats []ir.Indexes
	for _, weight := range p.weights() {
		if c.bindingTimeOf(weight) == dynamic {
			return c.weighEachTime(p)
		}
		stats = append(stats, c.statsOf(weight))
	}
	c.work += int64(p.count)
	return c.weighMemoised(p, ir.Union(stats...))
}

func (c *compiler) weighEachTime(p candidates) weigher {
	if p.node.Op == ir.PickArms {
		weights := c.exprs(p.weights())
		return func(f *Frame, _ Word) totals {
			at := f.evaluateAll(weights)
			return f.addUp(f.regs[at:at+len(weights)], p.fallback)
		}
	}
	weigh := c.forEachItem(p.slot, p.weight)
	return func(f *Frame, list Word) totals { return f.addUp(f.Items(weigh(f, list)), p.fallback) }
}

func (c *compiler) weighMemoised(p candidates, stats ir.Indexes) weigher {
	table, scope := c.tables, c.scope
	c.tables++
	ready := c.memoise(stats, func() *expr {
		weigh := c.weighEachTime(p)
		return code(func(f *Frame) Word {
			mark := len(f.regs)
			t := weigh(f, p.from.get(f))
			kept := f.table(table)
			t.running = append(kept.running[:0], t.running...)
			*kept, f.regs = t, f.regs[:mark]
			return one
		})
	}, func(e *evaluator) Word {
		weights := make([]num.Num, p.count)
		for i := range weights {
			weights[i] = e.value(p.weightOf(i, e.localsOf(scope)), scope).Num()
		}
		t, ok := exactTotals(weights, p.fallback)
		if !ok {
			return Word{}
		}
		*e.frame.table(table) = t
		return one
	})
	return func(f *Frame, _ Word) totals {
		if ready.get(f) != one {
			return totals{}
		}
		return f.scratch.tables[table]
	}
}

func (f *Frame) table(i int) *totals { return placeIn(&f.needScratch().tables, i) }
