package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stack"
)

// walkList is byParts for the forms that make a list.
func (d *dropper) walkList(n *node, frame []ir.Value, mem memory, r reader) yields {
	each := r.deeper(-1)
	switch n.Op {
	case ir.MakeList:
		return d.inTurn(len(n.args), mem, r, func(i int, mem memory) yields { return d.walk(n.args[i], frame, mem, each) })
	case ir.JoinList:
		return d.inTurn(len(n.args), mem, r, func(i int, mem memory) yields { return d.walk(n.args[i], frame, mem, r) })
	case ir.Flatten:
		return d.walk(n.args[0], frame, mem, r.deeper(1))
	case ir.Sort:
		return d.walk(n.args[0], frame, mem, r)
	case ir.Map:
		return d.walkMap(n, frame, mem, each)
	case ir.Repeat:
		return d.walkRepeat(n, frame, mem, each)
	}
	if r.summary != nil {
		return nil
	}
	switch n.Op {
	case ir.Convert:
		return d.walkThrough(n, frame, mem, each)
	case ir.Until, ir.While:
		return d.walkLoop(n, frame, mem, each)
	case ir.Take, ir.TakeDistinct:
		return d.walkTake(n, frame, mem, each)
	case ir.Dealt:
		return d.walkDealt(n, frame, mem, each)
	}
	return nil
}

// walkThrough walks the list of a Map or Convert, with that as a stage.
func (d *dropper) walkThrough(n *node, frame []ir.Value, mem memory, each reader) yields {
	st := &dropStage{stage{node: n, frame: frame, mem: mem, depth: d.depth}, each}
	return d.walk(n.args[0], frame, mem, reader{depth: 1, stage: st})
}

func (d *dropper) walkMap(n *node, frame []ir.Value, mem memory, each reader) yields {
	list := n.args[0]
	entangled := slices.ContainsFunc(n.args[1:], func(x *node) bool { return len(x.Sets) > 0 || x.Reads.Meets(list.Sets) })
	if !entangled && each.summary == nil {
		return d.walkThrough(n, frame, mem, each)
	}
	return d.bind(d.solve(list, frame, mem, nil), func(list ir.Value, mem memory) yields {
		items := list.Items()
		return d.inTurn(len(items), mem, each, func(i int, mem memory) yields { return d.walkItem(n, items[i], frame, mem, each) })
	})
}

// walkItem walks what a Map makes of one item.
func (d *dropper) walkItem(n *node, item ir.Value, frame []ir.Value, mem memory, each reader) yields {
	frame[n.Slot] = item
	kept := dist.Result{Value: ir.OfBool(true), Tag: mem}
	if n.Filter() != nil {
		kept = d.solve(n.args[2], frame, mem, nil)
	}
	return d.bind(kept, func(keep ir.Value, mem memory) yields {
		if !keep.Bool() {
			return yields{mem: stack.Nothing()}
		}
		return d.walk(n.args[1], frame, mem, each)
	})
}

func (d *dropper) walkRepeat(n *node, frame []ir.Value, mem memory, each reader) yields {
	known := map[memory]yields{}
	once := func(_ int, mem memory) yields {
		if known[mem] == nil {
			known[mem] = d.walk(n.args[1], frame, mem, each)
		}
		return known[mem]
	}
	return d.bind(d.solve(n.args[0], frame, mem, nil), func(times ir.Value, mem memory) yields {
		count := must(eval.RepeatCount(n.Node, times.Num()))
		if count > 0 && len(once(0, mem)) == 1 && known[mem][mem] != nil {
			return yields{mem: d.algebra.Repeat(known[mem][mem], count)}
		}
		return d.inTurn(count, mem, each, once)
	})
}

// walkLoop solves an Until or While by state elimination: each memory with
// which a pass can start gives way, in turn, to the paths that lead through it.
func (d *dropper) walkLoop(n *node, frame []ir.Value, mem memory, each reader) yields {
	type paths struct{ onward, ended yields }
	entry := &paths{yields{mem: stack.Nothing()}, yields{}}
	from, order := map[memory]*paths{}, []memory{mem}
	sources := map[memory][]*paths{mem: {entry}} // those that lead onward to each
	for i := 0; i < len(order); i++ {
		if i == d.limits.States {
			abort(diag.Limitf(n.Span, "this loop passes through more than %d states", i).Hintf("Give the state that it changes narrower limits."))
		}
		p := new(paths)
		p.onward, p.ended = d.pass(n, frame, order[i], each)
		from[order[i]] = p
		for next := range p.onward.inOrder {
			if sources[next] == nil {
				order = append(order, next)
			}
			sources[next] = append(sources[next], p)
		}
	}
	for _, through := range order {
		p, again := from[through], stack.Nothing()
		if cycle := p.onward[through]; cycle != nil && cycle.Mass.Equal(num.One) {
			abort(diag.Errorf(n.Span, "this %s may never end", n.Op).Hintf("Check that its condition can always end it."))
		} else if cycle != nil {
			again = d.algebra.Star(cycle)
		}
		onward := p.onward
		delete(onward, through)
		p.onward = nil
		for _, source := range sources[through] {
			if source.onward[through] == nil {
				continue // it has given way itself
			}
			arrived := d.algebra.Then(source.onward[through], again)
			delete(source.onward, through)
			for next, y := range onward {
				if source.onward[next] == nil {
					sources[next] = append(sources[next], source)
				}
				d.mix(source.onward, next, d.algebra.Then(arrived, y), num.One)
			}
			for left, y := range p.ended {
				d.mix(source.ended, left, d.algebra.Then(arrived, y), num.One)
			}
		}
	}
	return entry.ended
}

// pass returns the yields of the passes of a loop after which it goes on, and of those that end it.
func (d *dropper) pass(n *node, frame []ir.Value, mem memory, each reader) (onward, ended yields) {
	onward, ended = yields{}, yields{}
	repeated, condition := n.args[0], n.args[1]
	// decide follows a pass, or for a While comes before one, with the loop's condition.
	decide := func(before *stack.Yield, mem memory, p num.Num) {
		holds := d.solve(condition, frame, mem, nil)
		for i := range holds.Len() {
			value, _ := holds.At(i) // a condition changes no memory
			into, after := ended, yields{mem: before}
			if value.Bool() == (n.Op == ir.While) {
				into = onward
			}
			if value.Bool() && n.Op == ir.While {
				after = d.walk(repeated, frame, mem, each)
			}
			for left, y := range after {
				d.mix(into, left, y, p.Mul(holds.P(i)))
			}
		}
	}
	switch {
	case n.Op == ir.While:
		decide(stack.Nothing(), mem, num.One)
	case !condition.Locals.Has(n.Slot):
		for left, y := range d.walk(repeated, frame, mem, each).inOrder {
			decide(y, left, num.One)
		}
	default:
		results := d.solve(repeated, frame, mem, nil)
		for i := range results.Len() {
			d.budget.Spend(4*itemCost + 2*results.ReducingCost())
			value, left := results.At(i)
			y := d.readValue(value, each)
			frame[n.Slot] = value
			decide(y, d.forget(left), results.P(i))
		}
	}
	return onward, ended
}

func (d *dropper) walkTake(n *node, frame []ir.Value, mem memory, each reader) yields {
	if key := n.Distinct(); key != nil && !key.Fixed() {
		return nil
	}
	return d.bind(d.solve(n.args[0], frame, mem, nil), func(list ir.Value, mem memory) yields {
		items := list.Items()
		weighings := d.weigh(n, items, frame, mem, func(weights []num.Num, _ num.Num) dist.Result {
			values := make([]ir.Value, len(weights))
			for i, weight := range weights {
				values[i] = ir.OfNum(weight)
			}
			return dist.Result{Value: ir.OfList(values), Tag: mem}
		})
		return d.bind(weighings, func(weights ir.Value, mem memory) yields {
			return d.bind(d.solve(n.args[2], frame, mem, nil), func(wanted ir.Value, mem memory) yields {
				count := must(eval.AtMost(n.Wanted(), wanted.Num(), len(items)))
				groups := d.groups(n, items, weights.Items(), frame, mem)
				if count == 0 || len(groups) == 0 {
					return yields{mem: stack.Nothing()}
				}
				return yields{mem: d.algebra.Hand(d.cards(n, groups, items, weights.Items(), each), min(count, len(groups)))}
			})
		})
	})
}

// groups returns the positions of the items that can be taken, with those that exclude each other together.
func (d *dropper) groups(n *node, items, weights, frame []ir.Value, mem memory) (groups [][]int) {
	places := map[string]int{}
	for i, item := range items {
		key := ir.OfInt(int64(i))
		if n.Distinct() != nil {
			frame[n.Slot] = item
			key = d.solve(n.args[3], frame, mem, nil).Value
		}
		if weights[i].Num().Sign() == 0 {
			continue
		}
		id := key.ID()
		if _, known := places[id]; !known {
			places[id], groups = len(groups), append(groups, nil)
		}
		groups[places[id]] = append(groups[places[id]], i)
	}
	return groups
}

// cards makes a card of each group. Which of its items is taken does not depend on when that is.
func (d *dropper) cards(n *node, groups [][]int, items, weights []ir.Value, each reader) []stack.Card {
	cards, shares := make([]stack.Card, len(groups)), make([]num.Num, len(groups))
	total := ir.OfInt(0)
	for g, group := range groups {
		for _, i := range group {
			shares[g], total = shares[g].Add(weights[i].Num()), d.add(n, total, weights[i])
		}
		cards[g] = stack.Card{Yield: new(stack.Yield), Copies: 1}
		for _, i := range group {
			d.note(eval.Note{Node: n.Node, Index: i, Value: items[i]})
			d.algebra.Mix(cards[g].Yield, d.readValue(items[i], each), weights[i].Num().Div(shares[g]))
		}
	}
	whole := d.calc.Reduce(d.calc.Weighted(shares, total.Num()))
	if !whole.Total().IsInt64() {
		abort(diag.Limitf(n.Span, "these weights have too many digits to take several by them exactly").Hintf("Round them."))
	}
	for g := range cards {
		cards[g].Weight = whole.Weight(g).Int64()
	}
	return cards
}
