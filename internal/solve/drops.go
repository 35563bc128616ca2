package solve

import (
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/hoststack"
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
}

// yields are those of a roll, by the memory that it leaves. They are shared, so nothing changes them.
type yields map[memory]*stack.Yield

// reader is what becomes of a value: it is taken apart to some depth of lists,
// and each part goes through a stage or, if there is none, is a stack.
type reader struct {
	depth int
	stage *dropStage
}

// dropStage is a Map or Convert that is applied to a list's items as they are made.
type dropStage struct {
	stage
	then reader // of what it makes of each
}

func (r reader) deeper(levels int) reader { return reader{r.depth + levels, r.stage} }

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
	}
	if len(q.Body.Sets) > 0 {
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
		d.budget.Spend(4*itemCost + r.ReducingCost())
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
func (d *dropper) inTurn(count int, mem memory, part func(i int, mem memory) yields) yields {
	if count == 1 {
		return part(0, mem)
	}
	soFar := yields{mem: stack.Nothing()}
	for i := range count {
		after := yields{}
		for from, before := range soFar.inOrder {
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
		soFar = after
	}
	return soFar
}

// walk returns the yields of what a reader makes of a node's value.
func (d *dropper) walk(n *node, frame []ir.Value, mem memory, r reader) yields {
	hoststack.Spare()
	outer := d.budget.at
	d.budget.at = n.Span
	d.budget.Spend(2 * nodeCost)
	var all yields
	if !n.Fixed() && (r.depth > 0 || r.stage == nil) {
		all = d.byParts(n, frame, mem, r)
	}
	if all == nil {
		all = d.read(d.solve(n, frame, mem, nil), r)
	}
	d.budget.at = outer
	return all
}

// byParts is walk, or nil for a form whose whole value must be solved.
func (d *dropper) byParts(n *node, frame []ir.Value, mem memory, r reader) yields {
	switch n.Op {
	case ir.If:
		return d.bind(d.solve(n.args[0], frame, mem, nil), func(condition ir.Value, mem memory) yields {
			taken := 1
			if condition.Bool() {
				taken = 0
			}
			d.note(eval.Note{Node: n.Node, Index: taken})
			return d.walk(n.args[1+taken], frame, mem, r)
		})
	case ir.PickArms:
		arms := d.pick(n, nil, frame, mem, func(arm int) dist.Result { return dist.Result{Value: ir.OfInt(int64(arm)), Tag: mem} })
		return d.bind(arms, func(arm ir.Value, mem memory) yields {
			d.note(eval.Note{Node: n.Node, Index: intOf(arm)})
			return d.walk(n.args[n.Slot+intOf(arm)], frame, mem, r)
		})
	case ir.Block:
		return d.walkBlock(n, frame, mem, r)
	case ir.Call:
		return d.walkCall(n, frame, mem, r)
	case ir.MakeRecord:
		return d.walkRecord(n, frame, mem)
	case ir.Convert:
		if r.stage == nil && !n.MakesRows() {
			return d.walk(n.args[0], frame, mem, r)
		}
	}
	if r.depth == 0 {
		return nil
	}
	return d.walkList(n, frame, mem, r)
}

// read returns the yields of whole values.
func (d *dropper) read(values dist.Result, r reader) yields {
	return d.bind(values, func(v ir.Value, mem memory) yields { return yields{mem: d.readValue(v, r)} })
}

func (d *dropper) readValue(v ir.Value, r reader) *stack.Yield {
	if r.stage != nil && r.depth == 0 {
		return d.throughStage(r.stage, v)
	}
	y := stack.Nothing()
	if r.stage == nil {
		d.budget.Spend(itemCost * int64(1+v.Size()))
		abort(d.fields.Each(v, func(item ir.Value, amount num.Num) { d.algebra.Append(y, stack.Surely(item, amount)) }))
		return y
	}
	for _, item := range v.Items() {
		d.algebra.Append(y, d.readValue(item, r.deeper(-1)))
	}
	return y
}

func (d *dropper) throughStage(st *dropStage, item ir.Value) *stack.Yield {
	if st.Op == ir.Convert {
		return d.readValue(d.applyStage(&st.stage, item).Value, st.then)
	}
	depth := d.depth
	d.depth = st.depth
	all := d.walkItem(st.node, item, st.frame, st.mem, st.then)
	d.depth = depth
	return all[st.mem] // a stage changes no memory
}

// walkBlock has the solver carry out the statements, for the lets that the result reads.
func (d *dropper) walkBlock(n *node, frame []ir.Value, mem memory, r reader) yields {
	last := len(n.args) - 1
	var held []int
	lets := &ir.Node{Op: ir.MakeList, Type: ir.ListOf(ir.NeverType), Span: n.Span}
	for _, statement := range n.args[:last] {
		if statement.lastRead == last {
			held, lets.Args = append(held, statement.Slot), append(lets.Args, local(statement.Slot, ir.NeverType))
		}
	}
	lets.Locals = n.args[last].Locals
	statements := &node{Node: n.Node, args: append(slices.Clip(n.args[:last]), d.planner.plan(lets)), merges: n.merges}
	return d.bind(d.block(statements, frame, mem, nil), func(values ir.Value, mem memory) yields {
		for i, slot := range held {
			frame[slot] = values.Items()[i]
		}
		return d.walk(n.args[last], frame, mem, r)
	})
}

func (d *dropper) walkCall(n *node, frame []ir.Value, mem memory, r reader) yields {
	rule := d.planner.called(n.Rule)
	validate := func(i int, arg ir.Value) { abort(eval.Argument(n.Node, i, arg)) }
	calls := d.operands(n.args, frame, mem, validate, func(args []ir.Value, mem memory) dist.Result {
		return dist.Result{Value: ir.OfList(slices.Clone(args)), Tag: mem}
	})
	return d.bind(calls, func(args ir.Value, mem memory) yields {
		if d.depth > ir.MaxCallDepth {
			abort(eval.TooDeep(n.Span, n.Rule))
		}
		d.budget.Spend(4*itemCost + 4*int64(rule.slots))
		own := make([]ir.Value, rule.slots)
		copy(own, args.Items())
		call := dropCall{string(d.keyOf(rule.node, own, mem, nil)), mem, d.depth, r}
		if all, known := d.calls[call]; known {
			return all
		}
		var active string
		if n.Rule.Recursive {
			active = d.enter(n, []byte(call.inputs))
		}
		d.depth++
		all := d.walk(rule.node, own, mem, r)
		d.depth--
		delete(d.activeCalls, active)
		d.calls[call] = all
		return all
	})
}

// walkRecord solves a stack's item and amount apart, and its other fields only for their effects.
func (d *dropper) walkRecord(n *node, frame []ir.Value, mem memory) yields {
	if len(n.Sets) > 0 {
		return d.walkFields(n, frame, mem, make([]ir.Value, len(n.args)), 0)
	}
	items, amounts := dist.Result{}, dist.Result{Value: ir.OfInt(1)}
	for i, slot := range n.Type.Shape.Written {
		switch {
		case slot == d.fields.Item && slot == d.fields.Count:
			return nil
		case slot == d.fields.Item:
			items = d.solve(n.args[i], frame, mem, nil)
		case slot == d.fields.Count:
			amounts = d.solve(n.args[i], frame, mem, nil)
		default:
			d.solve(n.args[i], frame, mem, effects)
		}
	}
	drop := d.dropOf(d.calc.Values(amounts))
	return d.bind(items, func(item ir.Value, mem memory) yields {
		drop.Item = item
		return yields{mem: stack.Only(drop)}
	})
}

// walkFields is walkRecord from the ith field on, for one whose fields can depend on each other through memory.
func (d *dropper) walkFields(n *node, frame []ir.Value, mem memory, fields []ir.Value, i int) yields {
	if i == len(fields) {
		return yields{mem: d.readValue(ir.OfRecord(n.Type.Shape, fields), reader{})}
	}
	slot, v := n.Type.Shape.Written[i], effects
	if slot == d.fields.Item || slot == d.fields.Count {
		v = nil
	}
	return d.bind(d.solve(n.args[i], frame, mem, v), func(value ir.Value, mem memory) yields {
		fields[slot] = value
		return d.walkFields(n, frame, mem, fields, i+1)
	})
}

// dropOf sums up the amounts of one stack.
func (d *dropper) dropOf(amounts *dist.Dist) stack.Drop {
	least, last := amounts.Value(0).Num(), amounts.Len()-1
	abort(d.fields.CheckAmount(least))
	drop := stack.Drop{Chance: num.One, Mean: d.calc.Mean(amounts), Min: least, Max: amounts.Value(last).Num()}
	if least.Sign() == 0 {
		drop.Chance, drop.Min = num.One.Sub(amounts.P(0)), amounts.Value(min(1, last)).Num()
	}
	return drop
}
