package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stack"
)

// walk returns the yields of what a reader makes of a node's value.
func (d *dropper) walk(n *node, frame []ir.Value, mem memory, r reader) yields {
	hoststack.Spare()
	outer := d.budget.at
	d.budget.at = n.Span
	d.budget.Spend(2 * nodeCost)
	var all yields
	if !n.Fixed() && (r.depth > 0 || r.plain()) {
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
	case ir.Const:
		return yields{mem: d.standIns[n.Node]}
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
	case ir.Either:
		return d.walk(n.args[viaRolls], frame, mem, r)
	case ir.Block:
		return d.walkBlock(n, frame, mem, r)
	case ir.Call:
		return d.walkCall(n, frame, mem, r)
	case ir.MakeRecord:
		return d.walkRecord(n, frame, mem)
	case ir.Convert:
		if r.plain() && !n.MakesRows() {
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
	if r.summary != nil {
		return d.readSummed(values, r)
	}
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
	return all.sole()
}

// walkBlock has the solver carry out the statements, for the lets that the result reads.
func (d *dropper) walkBlock(n *node, frame []ir.Value, mem memory, r reader) yields {
	plan, known := d.blocks[n]
	if !known {
		plan = d.planStatements(n)
		plan.held, plan.split = d.planHeld(n)
		d.blocks[n] = plan
	}
	switch {
	case plan.held != nil && r.plain():
		return d.walkHeld(plan.held, frame, mem, r)
	case plan.split != nil && r.plain():
		return d.walk(plan.split, frame, mem, r)
	}
	return d.bind(d.block(plan.statements, frame, mem, nil), func(values ir.Value, mem memory) yields {
		for i, slot := range plan.slots {
			frame[slot] = values.Items()[i]
		}
		return d.walk(n.args[len(n.args)-1], frame, mem, r)
	})
}

type blockPlan struct {
	statements *node // a block that gives the list of what is in the slots
	slots      []int
	held       *heldList
	split      *node
}

func (d *dropper) planStatements(n *node) (plan blockPlan) {
	last := len(n.args) - 1
	lets := &ir.Node{Op: ir.MakeList, Type: ir.ListOf(ir.NeverType), Span: n.Span, Effects: ir.Effects{Locals: n.args[last].Locals}}
	for _, statement := range n.args[:last] {
		if statement.lastRead == last {
			plan.slots, lets.Args = append(plan.slots, statement.Slot), append(lets.Args, local(statement.Slot, ir.NeverType))
		}
	}
	plan.statements = &node{Node: n.Node, args: append(slices.Clip(n.args[:last]), d.planner.plan(lets)), merges: n.merges}
	return plan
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
		changesNothing := len(rule.Sets) == 0 && r.summary == nil
		if changesNothing {
			call.mem = d.start // its inputs hold all that it reads
		}
		if all, known := d.calls[call]; known && changesNothing {
			return yields{mem: all.sole()}
		} else if known {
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
