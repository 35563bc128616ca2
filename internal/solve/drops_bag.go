package solve

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/stack"
)

// inlineDraws returns n with the rules that draw from bags written out, so
// that N of a rule that draws once can be dealt as a hand.
func (r *rewriter) inlineDraws(n *ir.Node, firstBag int) *ir.Node {
	draws := func(n *ir.Node) bool { return len(n.Sets) > 0 && int(n.Sets[len(n.Sets)-1]) >= firstBag }
	if !draws(n) || n.Op == ir.Draw || r.fuel <= 0 {
		return n
	}
	args := make([]*ir.Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = r.inlineDraws(arg, firstBag)
	}
	restricts := func(param *ir.Var) bool { return param.Domain.Restricts() }
	if n.Op != ir.Call || !draws(n.Rule.Body) || n.Rule.Recursive || slices.ContainsFunc(n.Rule.Params, restricts) {
		return r.with(n, args...)
	}
	base := r.slots
	r.slots += n.Rule.Slots
	for i, arg := range args {
		args[i] = r.with(&ir.Node{Op: ir.Let, Span: arg.Span, Slot: base + i}, arg)
	}
	n.Rule.Body.Walk(func(*ir.Node) bool {
		r.fuel -= 4
		return true
	})
	return r.before(r.inlineDraws(r.shift(n.Rule.Body, base), firstBag), args...)
}

// walkDealt takes what is left of a bag, and then from as many full ones as it needs.
func (d *dropper) walkDealt(n *node, frame []ir.Value, mem memory, each reader) yields {
	return d.bind(d.solve(n.args[0], frame, mem, nil), func(times ir.Value, mem memory) yields {
		all, bag := stack.Nothing(), d.memories.all[mem].Bags[n.Bag.Index]
		for count := int64(must(eval.RepeatCount(n.Node, times.Num()))); count > 0; bag = (eval.Bag{}) {
			var cards []stack.Card
			for i, item := range n.Bag.Items {
				if left := bag.Left(n.Bag, i); left > 0 {
					d.note(eval.Note{Node: n.Node, Index: i, Value: item})
					cards = append(cards, stack.Card{Yield: d.readValue(item, each), Weight: 1, Copies: left})
				}
			}
			size, hands := min(count, n.Bag.Total-bag.Count), int64(1)
			if bag.Count == 0 {
				hands = count / size
			}
			if d.onDeal != nil {
				d.onDeal(n.Bag, cards)
			}
			d.algebra.Append(all, d.algebra.Repeat(d.algebra.Hand(cards, int(size)), int(hands)))
			count -= hands * size
		}
		return yields{mem: all}
	})
}

// largeBag returns a bag that rolls can leave in too many ways to follow, or nil.
func (w *waiter) largeBag() *ir.Bag {
	const mostWays = 256
	for _, cell := range w.carried {
		if bag, ok := w.program.Cell(int(cell)).(*ir.Bag); ok {
			ways := int64(1)
			for _, copies := range bag.Copies {
				ways = dist.Times(ways, copies+1)
			}
			if ways > mostWays {
				return bag
			}
		}
	}
	return nil
}

// lumper builds chains for rolls that deal one hand from a bag, and carry nothing
// else. A card then matters to an item only by its chance of giving it, so the
// cards with the same chances are lumped together.
type lumper struct {
	*waiter
	bag    *ir.Bag
	deals  [][]stack.Card // the full bag, at each place where it is dealt
	chains map[string]chain.Chain
}

// newLumper also looks for the items that a full bag gives. It returns nil if the rolls do not suit it.
func (w *waiter) newLumper(bag *ir.Bag) *lumper {
	l := &lumper{waiter: w, bag: bag, chains: map[string]chain.Chain{}}
	w.onDeal = func(from *ir.Bag, cards []stack.Card) {
		if from == bag {
			l.deals = append(l.deals, cards)
		}
	}
	start := w.memories.all[w.start]
	full := w.forget(w.intern(&eval.Env{State: start.State, Bags: make([]eval.Bag, len(start.Bags))}))
	w.expectAll(w.nextRoll(full))
	if l.deals == nil { // it may draw just once, which is a hand of one
		body, one := w.query.Body, &ir.Node{Op: ir.Const, Type: ir.NumberType, Value: ir.OfInt(1)}
		once := w.planner.newRewriter(0).with(&ir.Node{Op: ir.Repeat, Type: ir.ListOf(body.Type), Span: body.Span}, one, body)
		planned := w.planner.body(once, w.query.Slots, valuesOnly)
		w.walk(planned.node, make([]ir.Value, planned.slots), full, reader{depth: w.fields.Depth + 1})
	}
	w.onDeal = nil
	if l.deals == nil || len(w.carried) > 1 || len(l.deals[0]) < len(bag.Items) {
		return nil
	}
	return l
}

// chain returns that of the ith item.
func (l *lumper) chain(i int) chain.Chain {
	id, held := stack.ID(l.items[i]), l.memories.all[l.start].Bags[l.bag.Index]
	classes, places := partition{of: make([]int, len(l.bag.Items))}, map[string]int{}
	var keys []string
	var copies, left []int64
	var key []byte
	for card := range classes.of {
		l.budget.Spend(nodeCost * int64(len(l.deals)))
		key = key[:0]
		for _, cards := range l.deals {
			key = ir.OfNum(cards[card].Yield.Chance(id)).AppendID(key)
		}
		class, known := places[string(key)]
		if !known {
			class, keys, copies, left = len(keys), append(keys, string(key)), append(copies, 0), append(left, 0)
			places[keys[class]] = class
		}
		classes.of[card], classes.count = class, len(keys)
		copies[class] += l.bag.Copies[card]
		left[class] += held.Left(l.bag, card)
	}
	for class := range keys {
		keys[class] += ir.OfInt(copies[class]).ID() + ir.OfInt(left[class]).ID()
	}
	slices.Sort(keys)
	alike := strings.Join(keys, "")
	if l.chains[alike] == nil {
		l.planner.serials++
		l.abstraction = abstraction{partitions: map[*ir.Bag]partition{l.bag: classes}, serial: l.planner.serials}
		clear(l.steps)
		clear(l.calls)
		l.chains[alike] = l.sharedChain(i)
	}
	return l.chains[alike]
}
