package solve

import (
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stack"
)

// Drops returns the drop table of a query that gives stacks, with these values in its first slots.
func (s *Solver) Drops(ctx context.Context, q *ir.Query, fields *stack.Fields, env *eval.Env, first ...ir.Value) (drops []stack.Drop, err error) {
	s.begin(ctx, env)
	if q.Body.IsChain() {
		return s.longRunDrops(q, fields, env)
	}
	err = s.guard(func() { drops = s.newDropper(q, fields, env, first).nextRoll(s.intern(env)).Drops(fields) })
	return drops, err
}

func (s *Solver) longRunDrops(q *ir.Query, fields *stack.Fields, env *eval.Env) (drops []stack.Drop, err error) {
	results, err := s.dist(q.Body, slots(q, nil), env)
	if err != nil {
		return nil, err
	}
	err = s.guard(func() {
		d := s.newDropper(q, fields, env, nil)
		drops = d.total(d.read(results.With(d.start), reader{})).Drops(fields)
	})
	return drops, err
}

// dropper solves a roll for its yield, which it builds from those of the
// roll's parts. All that is not a stack, it leaves to the solver.
type dropper struct {
	*Solver
	algebra stack.Calc
	query   *ir.Query
	first   []ir.Value
	fields  *stack.Fields

	start     memory
	needed    ir.Indexes // the cells that can change a stack, or cause an error
	forgotten map[memory]memory
	calls     map[dropCall]yields
	onDeal    func(*ir.Bag, []stack.Card) // if set, it is told of the cards of each hand

	// These are for held lists.
	blocks   map[*node]blockPlan
	standIns map[*ir.Node]*stack.Yield
	tags     map[string]memory
	tagged   []heldSoFar
}

// yields are those of a roll, by the memory that it leaves. They are shared, so nothing changes them.
type yields map[memory]*stack.Yield

// reader is what becomes of a value: it is taken apart to some depth of lists,
// and each part goes through a stage or, if there is none, is a stack.
type reader struct {
	depth   int
	stage   *dropStage
	summary *view // of a held list, whose items those parts are
}

// plain reports whether the reader needs nothing but the items and amounts.
func (r reader) plain() bool { return r.stage == nil && r.summary == nil }

// dropStage is a Map or Convert that is applied to a list's items as they are made.
type dropStage struct {
	stage
	then reader // of what it makes of each
}

func (r reader) deeper(levels int) reader { return reader{r.depth + levels, r.stage, r.summary} }

type dropCall struct {
	inputs string
	mem    memory
	depth  int
	reader
}

func (s *Solver) newDropper(q *ir.Query, fields *stack.Fields, env *eval.Env, first []ir.Value) *dropper {
	s.budget.at = q.Body.Span
	d := &dropper{
		Solver: s, algebra: stack.Calc{Spend: s.budget.Spend}, query: q, first: first, fields: fields,
		start: s.intern(env), forgotten: map[memory]memory{}, calls: map[dropCall]yields{},
		blocks: map[*node]blockPlan{}, standIns: map[*ir.Node]*stack.Yield{}, tags: map[string]memory{},
	}
	if len(q.Body.Sets) > 0 {
		r := s.planner.newRewriter(q.Slots)
		d.query = &ir.Query{Body: r.inlineDraws(q.Body, len(env.State))}
		d.query.Slots = r.slots
		d.needed = flow.CellsBehind(q.Body, fields.Needed())
	}
	return d
}

// roll returns the yields of the whole query.
func (d *dropper) roll(mem memory, mode rewriteMode) yields {
	planned := d.planner.body(d.query.Body, d.query.Slots, mode)
	frame := make([]ir.Value, planned.slots)
	copy(frame, d.first)
	return d.walk(planned.node, frame, mem, reader{depth: d.fields.Depth})
}

func (d *dropper) nextRoll(mem memory) *stack.Yield { return d.total(d.roll(mem, valuesOnly)) }

func (d *dropper) total(all yields) *stack.Yield {
	total := new(stack.Yield)
	for _, y := range all.inOrder {
		d.algebra.Mix(total, y, num.One)
	}
	return total
}

// sole returns the one yield of a part that changes no memory.
func (all yields) sole() (y *stack.Yield) {
	for _, y = range all {
	}
	return y
}

// inOrder ranges over the yields alike on every run, so that errors and work are the same too.
func (all yields) inOrder(visit func(memory, *stack.Yield) bool) {
	for _, mem := range slices.Sorted(maps.Keys(all)) {
		if !visit(mem, all[mem]) {
			return
		}
	}
}

// keeping returns a memory in which all but some cells are as they were at the start.
func (d *dropper) keeping(cells ir.Indexes, mem memory) memory {
	if mem == d.start {
		return mem
	}
	env, kept := d.memories.all[d.start].Clone(), d.memories.all[mem]
	for _, cell := range cells {
		if bag := int(cell) - len(env.State); bag >= 0 {
			env.Bags[bag] = kept.Bags[bag]
		} else {
			env.State[cell] = kept.State[cell]
		}
	}
	return d.intern(&env)
}

// forget merges the memories that differ only in cells that are not needed.
func (d *dropper) forget(mem memory) memory {
	kept, known := d.forgotten[mem]
	if !known {
		kept = d.keeping(d.needed, mem)
		d.forgotten[mem] = kept
	}
	return kept
}

// bind returns the mixture of what follows each outcome.
func (d *dropper) bind(r dist.Result, next func(ir.Value, memory) yields) yields {
	if r.Dist == nil {
		return next(r.Value, d.forget(r.Tag))
	}
	all := yields{}
	for i := range r.Len() {
		d.budget.Spend(8*itemCost + r.ReducingCost())
		value, mem := r.At(i)
		p := r.P(i)
		for left, y := range next(value, d.forget(mem)) {
			d.mix(all, left, y, p)
		}
	}
	return all
}

func (d *dropper) mix(into yields, mem memory, y *stack.Yield, p num.Num) {
	if into[mem] == nil {
		into[mem] = new(stack.Yield)
	}
	d.algebra.Mix(into[mem], y, p)
}

// inTurn returns the yields of so many parts of a roll, each from the memory that the last leaves.
func (d *dropper) inTurn(count int, mem memory, r reader, part func(i int, mem memory) yields) yields {
	if count == 1 {
		return part(0, mem)
	}
	if r.summary != nil {
		part = d.following(r.summary, part)
	}
	soFar, growth := yields{mem: stack.Nothing()}, 1
	for i := range count {
		after, started, done := yields{}, d.Spent(), 0
		for from, before := range soFar.inOrder {
			const fairSample = 200
			if done == fairSample { // so that a hopeless attempt gives way early
				const farthest = 8
				ahead := min(1+(count-i-1)*growth, farthest) // the work to come, in parts like this one
				d.budget.Expect(dist.Times((d.Spent()-started)/fairSample, int64(len(soFar)), int64(ahead)))
			}
			done++
			next := part(i, from)
			for left, y := range next {
				if len(soFar) == 1 && len(next) == 1 {
					d.algebra.Append(before, y)
					after[left] = before
				} else {
					d.mix(after, left, d.algebra.Then(before, y), num.One)
				}
			}
		}
		soFar, growth = after, len(after)/len(soFar)
	}
	return soFar
}
