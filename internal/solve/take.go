package solve

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

func (s *Solver) take(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(list ir.Value, mem memory) dist.Result {
		items := list.Items()
		return s.weigh(n, items, frame, mem, func(weights []num.Num, total num.Num) dist.Result {
			return s.calc.Bind(s.solve(n.args[2], frame, mem, nil), func(wanted ir.Value, mem memory) dist.Result {
				count := must(eval.AtMost(n.Args[2], wanted.Num(), len(items)))
				groups := s.groups(n, items, frame, mem)
				if count == 0 || total.Sign() == 0 {
					return dist.Result{Value: v.empty, Tag: mem}
				}
				t := taking{Solver: s, view: v, mem: mem, total: total, byID: map[string]int{}}
				for i, item := range items {
					if groups == nil {
						t.include(n, i, item, weights[i], 1)
					} else if groups[i] != nil {
						t.includeGroup(n, groups[i], items, weights)
					}
				}
				return t.solve(count)
			})
		})
	})
}

// groups returns the indexes of the items that have each key of a TakeDistinct,
// at the first of them. It is nil for a Take.
func (s *Solver) groups(n *node, items, frame []ir.Value, mem memory) [][]int {
	if n.Distinct() == nil {
		return nil
	}
	groups, firsts := make([][]int, len(items)), map[string]int{}
	for i, item := range items {
		frame[n.Slot] = item
		key := s.solve(n.args[3], frame, mem, nil).Value.ID()
		s.budget.Spend(itemCost + int64(len(key)))
		if _, met := firsts[key]; !met {
			firsts[key] = i
		}
		groups[firsts[key]] = append(groups[firsts[key]], i)
	}
	return groups
}

// taking is a Take under way. A hand is the classes of the items taken so far,
// as a text; they are sorted unless the view needs their order.
type taking struct {
	*Solver
	view    *view
	mem     memory
	total   num.Num
	classes []class
	byID    map[string]int
	size    int // the items that can be taken
}

// class is items that neither the draw nor the view can tell apart.
type class struct {
	weight  num.Num
	summary dist.Result
	count   int
}

const classBytes = 4

// include adds copies of the ith item of a Take or a bag.
func (t *taking) include(n *node, i int, item ir.Value, weight num.Num, copies int) {
	if weight.Sign() == 0 || copies == 0 {
		return
	}
	t.note(eval.Note{Node: n.Node, Index: i, Value: item})
	t.classify(dist.Result{Value: item, Tag: t.mem}, weight, copies)
}

// includeGroup adds items with one key. They are taken as one, by their whole
// weight, and which of them it was is an independent draw.
func (t *taking) includeGroup(n *node, group []int, items []ir.Value, weights []num.Num) {
	own, total := make([]num.Num, len(group)), ir.OfInt(0)
	for j, i := range group {
		own[j], total = weights[i], t.add(n, total, ir.OfNum(weights[i]))
	}
	if total.Num().Sign() == 0 {
		return
	}
	t.classify(t.weighted(own, total.Num(), func(j int) dist.Result {
		t.note(eval.Note{Node: n.Node, Index: group[j], Value: items[group[j]]})
		return dist.Result{Value: items[group[j]], Tag: t.mem}
	}), total.Num(), 1)
}

func (t *taking) classify(item dist.Result, weight num.Num, copies int) {
	t.size += copies
	summary := t.single(t.view, item)
	if summary.Dist != nil {
		summary.Dist = t.calc.Reduce(summary.Dist)
	}
	id := t.calc.Values(summary).AppendID(ir.OfNum(weight).AppendID(nil))
	t.budget.Spend(8*nodeCost + 8*int64(len(id)))
	if _, known := t.byID[string(id)]; !known {
		t.byID[string(id)] = len(t.classes)
		t.classes = append(t.classes, class{weight: weight, summary: summary})
	}
	t.classes[t.byID[string(id)]].count += copies
}

func (t *taking) solve(count int) dist.Result {
	if count = min(count, t.size); t.view.kind == nothing || count == t.size && !t.view.ordered() {
		f := t.fold(t.view, t.mem)
		for _, c := range t.classes {
			f.add(c.summary, c.count)
		}
		return f.result()
	}
	if even := !slices.ContainsFunc(t.classes, func(c class) bool { return !c.weight.Equal(t.classes[0].weight) }); even {
		if cards := t.cards(); cards != nil {
			return dist.Result{Value: t.poolOf(dist.Run{Dist: cards, Count: count, Hand: true}), Tag: t.mem}
		}
		if !t.view.ordered() && t.hands(count-1) > dist.Times(len(t.classes), count) {
			return t.hypergeometric(count)
		}
	}
	t.budget.Hold(t.hands(count-1), 0)
	hands := dist.Result{Value: ir.OfText("")}
	for range count - 1 {
		hands = t.calc.Bind(hands, func(hand ir.Value, _ memory) dist.Result {
			return t.next(hand.Text(), func(class int) dist.Result { return dist.Result{Value: t.holding(hand.Text(), class)} })
		})
	}
	// Nothing is drawn after the last item, so its hands need not be told apart.
	return t.calc.Bind(hands, func(hand ir.Value, _ memory) dist.Result {
		f := t.fold(t.view, t.mem)
		for class := range slices.Chunk([]byte(hand.Text()), classBytes) {
			f.add(t.classes[binary.BigEndian.Uint32(class)].summary, 1)
		}
		f.add(t.next(hand.Text(), func(class int) dist.Result { return t.classes[class].summary }), 1)
		return f.result()
	})
}

// cards returns the items by their copies, if a pool view is wanted and each is certain.
func (t *taking) cards() *dist.Dist {
	if t.view.kind != pool {
		return nil
	}
	values, copies := make([]ir.Value, len(t.classes)), make([]*big.Int, len(t.classes))
	for i, c := range t.classes {
		pair := c.summary.Value.Items()
		if c.summary.Dist != nil || len(pair) == 0 || t.pools.all[intOf(pair[0])].Dist.Len() > 1 {
			return nil
		}
		values[i], copies[i] = t.pools.all[intOf(pair[0])].Dist.Value(0), big.NewInt(int64(c.count))
	}
	return dist.FromWeights(values, copies)
}

// hypergeometric takes among equal weights, when every set is as likely: it decides how
// many come from each class in turn. The tag is how many are still to be taken.
func (t *taking) hypergeometric(count int) dist.Result {
	cases, left := dist.Result{Value: t.view.empty, Tag: dist.Tag(count)}, t.size
	for _, c := range t.classes {
		left -= c.count
		cases = t.calc.Join(cases, func(wanted dist.Tag) dist.Result {
			return t.calc.Bind(t.calc.Hypergeometric(int(wanted), c.count, left).With(0), func(taken ir.Value, _ memory) dist.Result {
				f := t.fold(t.view, t.mem)
				if intOf(taken) > 0 {
					f.add(c.summary, intOf(taken))
				}
				r := f.result()
				r.Tag = wanted - dist.Tag(intOf(taken))
				return r
			})
		}, func(x, y ir.Value) ir.Value { return t.merge(t.view, x, y) })
	}
	cases.Tag = t.mem
	return cases
}

// hands returns a number of hands that taking so many items is sure to reach.
func (t *taking) hands(count int) int64 {
	classes := len(t.classes)
	if !t.view.ordered() {
		count = min(count, classes/2)
		return dist.Multisets(classes-count+1, count)
	}
	ways := int64(1)
	for i := range min(count, classes) {
		ways = dist.Times(ways, int64(classes-i))
	}
	return ways
}

// next goes on with each class that can be drawn after a hand.
func (t *taking) next(hand string, then func(class int) dist.Result) dist.Result {
	t.budget.Spend(evalCost * int64(len(t.classes)+len(hand)) * int64(1+t.total.Bits()/16))
	weights, total := make([]num.Num, len(t.classes)), t.total
	for i, c := range t.classes {
		weights[i] = c.weight.Mul(num.Int(int64(c.count)))
	}
	for class := range slices.Chunk([]byte(hand), classBytes) {
		i := binary.BigEndian.Uint32(class)
		weights[i], total = weights[i].Sub(t.classes[i].weight), total.Sub(t.classes[i].weight)
	}
	return t.weighted(weights, total, then)
}

// holding returns a hand with one more item.
func (t *taking) holding(hand string, class int) ir.Value {
	t.budget.Spend(itemCost + int64(len(hand)))
	added, at := string(binary.BigEndian.AppendUint32(make([]byte, 0, classBytes), uint32(class))), len(hand)
	for !t.view.ordered() && at > 0 && hand[at-classBytes:at] > added {
		at -= classBytes
	}
	return ir.OfText(hand[:at] + added + hand[at:])
}
