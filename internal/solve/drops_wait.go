package solve

import (
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stack"
)

// DropPercents are the shares of players for which a drop table gives the rolls needed.
var DropPercents = [...]int{50, 90}

// DropWait is how many rolls in a row it takes to get an item.
type DropWait struct {
	Item ir.Value
	// Within is the rolls by which each of DropPercents have one, or none if so many never do.
	Within [len(DropPercents)]ir.Value
	// By is the chance of one by each number of rolls that was asked about, to
	// nine decimal places. It is 0 or 1 only if that is so.
	By []num.Num
}

// DropWaits returns the wait for each item of a query's Drops, and then for
// those that only later rolls are found to give. At a limit, it returns those
// that it has found beside the error.
func (s *Solver) DropWaits(ctx context.Context, q *ir.Query, fields *stack.Fields, env *eval.Env, next []stack.Drop, by ...int64) (waits []DropWait, err error) {
	s.begin(ctx, env)
	err = s.guard(func() {
		w := s.newWaiter(q, fields, env)
		for _, drop := range next {
			w.expect(drop.Item)
		}
		chainOf := w.chains(next)
		for i := 0; i < len(w.items); i++ {
			wait := w.solveChain(chainOf(i), by)
			wait.Item = w.items[i]
			waits = append(waits, wait)
		}
	})
	return waits, err
}

// waiter finds the waits of a drop table, each from a chain whose successes give the item.
type waiter struct {
	*dropper
	carried ir.Indexes // the needed cells that one roll leaves to the next
	items   []ir.Value
	ids     map[string]bool
	steps   map[memory]yields
	solved  map[string]DropWait // by chain, since many items are alike
}

func (s *Solver) newWaiter(q *ir.Query, fields *stack.Fields, env *eval.Env) *waiter {
	w := &waiter{dropper: s.newDropper(q, fields, env, nil), ids: map[string]bool{}, steps: map[memory]yields{}, solved: map[string]DropWait{}}
	exposed := new(flow.Liveness).Of(q.Body).Exposed
	w.carried = slices.DeleteFunc(slices.Clone(w.needed), func(cell int32) bool { return !exposed.Has(int(cell)) })
	return w
}

// chains returns what builds the chain of the ith item, and looks for the items that later rolls give.
func (w *waiter) chains(next []stack.Drop) func(i int) chain.Chain {
	if !w.carried.Meets(w.query.Body.Sets) {
		return func(i int) chain.Chain { return w.steadyChain(next[i].Chance) }
	}
	if bag := w.largeBag(); bag != nil {
		if l := w.newLumper(bag); l != nil {
			return l.chain
		}
		return w.sharedChain
	}
	triedAll := w.lookAhead()
	return func(i int) chain.Chain {
		if chance, same := w.steadyChance(i); same && triedAll {
			return w.steadyChain(chance)
		}
		return w.sharedChain(i)
	}
}

// steadyChain is that of an item which every roll gives with the same chance.
func (w *waiter) steadyChain(chance num.Num) chain.Chain {
	return chain.Chain{w.state(splitEdges(0, num.One, chance))}
}

// steadyChance returns the ith item's, if it is the same from every memory that has been tried.
func (w *waiter) steadyChance(i int) (chance num.Num, same bool) {
	id := stack.ID(w.items[i])
	from := func(mem memory) (sum num.Num) {
		for _, y := range w.steps[mem] {
			sum = sum.Add(y.Chance(id))
		}
		return sum
	}
	w.budget.Spend(8 * itemCost * int64(len(w.steps)))
	chance = from(w.start)
	for mem := range w.steps {
		if !from(mem).Equal(chance) {
			return chance, false
		}
	}
	return chance, true
}

func (w *waiter) expect(item ir.Value) {
	if id := stack.ID(item); !w.ids[id] {
		w.ids[id], w.items = true, append(w.items, item)
	}
}

func (w *waiter) expectAll(y *stack.Yield) {
	if !y.Within(w.ids) {
		for _, drop := range y.Drops(w.fields) {
			w.expect(drop.Item)
		}
	}
}

// step returns the yields of one roll, by the memory that the next starts with.
func (w *waiter) step(mem memory) yields {
	if w.steps[mem] == nil {
		all := yields{}
		for left, y := range w.roll(mem, keepingMemory).inOrder {
			w.mix(all, w.keeping(w.carried, left), y, num.One)
			w.expectAll(y)
		}
		w.steps[mem] = all
		maps.DeleteFunc(w.calls, func(call dropCall, _ yields) bool { return call.mem != w.start || call.stage != nil })
	}
	return w.steps[mem]
}

// lookAhead tries the nearest memories that rolls reach, for the items that
// they give. A roll that fails there is left to any wait that comes to it.
// It reports whether all that rolls can reach were solved.
func (w *waiter) lookAhead() bool {
	const mostStates = 10_000
	queue, seen := []memory{w.start}, map[memory]bool{w.start: true}
	for i := 0; i < min(len(queue), mostStates) && w.Spent() < w.limits.Work/2; i++ {
		_ = w.guard(func() { w.step(queue[i]) })
		for next := range w.steps[queue[i]].inOrder {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return len(w.steps) == len(queue)
}

// dropEdge is an edge of a chain, with its probability.
type dropEdge struct {
	to, label int
	p         num.Num
}

// splitEdges splits the ways to a state by whether they give the item.
func splitEdges(to int, mass, chance num.Num) []dropEdge {
	return []dropEdge{{to, 0, mass.Sub(chance)}, {0, chain.Success, chance}}
}

func (w *waiter) state(all []dropEdge) chain.State {
	const edgeCost = 600
	all = slices.DeleteFunc(all, func(e dropEdge) bool { return e.p.Sign() == 0 })
	chances, edges := make([]num.Num, len(all)), make([]chain.Edge, len(all))
	for i, e := range all {
		w.budget.Spend(edgeCost + 16*int64(e.p.Bits()))
		chances[i] = e.p
	}
	weights, _ := chain.OverOneDenominator(chances)
	for i, weight := range weights {
		edges[i] = chain.Edge{To: all[i].to, Label: all[i].label, Weight: weight}
	}
	return chain.NewState(edges)
}

// sharedChain returns the chain of the ith item from the steps that all share.
func (w *waiter) sharedChain(i int) chain.Chain {
	id, memories, states := stack.ID(w.items[i]), []memory{w.start}, map[memory]int{w.start: 0}
	return must(chain.Explore(1, func(state, reached int) (chain.State, error) {
		if reached > w.limits.States {
			return chain.State{}, diag.Limitf(w.query.Body.Span, "these rolls pass through more than %d states", w.limits.States).
				Hintf("Give the state that they change narrower limits.")
		}
		var edges []dropEdge
		for next, y := range w.step(memories[state]).inOrder {
			if _, known := states[next]; !known {
				states[next], memories = len(memories), append(memories, next)
			}
			edges = append(edges, splitEdges(states[next], y.Mass, y.Chance(id))...)
		}
		return w.state(edges), nil
	}))
}

// solveChain returns the wait for a chain's first success.
func (w *waiter) solveChain(c chain.Chain, by []int64) (solved DropWait) {
	var key []byte
	for _, state := range c {
		for _, e := range state.Edges {
			key = ir.OfNum(num.FromInt(e.Weight)).AppendID(ir.OfInt(int64(2*e.To + e.Label)).AppendID(key))
		}
		key = ir.OfInt(-1).AppendID(key)
	}
	if known, ok := w.solved[string(key)]; ok {
		return known
	}
	meter, mean := w.meter(w.query.Body), num.Zero
	wait := must(chain.NewWait(c, 1, meter))
	if !wait.MayNeverEnd {
		mean = must(wait.Mean(meter))
	}
	rolls := must(wait.Quantiles(sharesOf(DropPercents[:]), must(wait.Never(meter)), mean, meter))
	for i, count := range rolls {
		if count != nil {
			solved.Within[i] = ir.OfNum(num.FromInt(count))
		}
	}
	if by != nil {
		for i, p := range must(wait.Chances(by, meter)) {
			solved.By = append(solved.By, chanceBy(wait, by[i], p))
		}
	}
	w.solved[string(key)] = solved
	return solved
}

// chanceBy keeps a float that has been rounded to 0 or 1 from passing for a certainty.
func chanceBy(wait *chain.Wait, rolls int64, p float64) num.Num {
	switch {
	case wait.Shortest == chain.Impossible || rolls < wait.Shortest:
		return num.Zero
	case wait.Bounded() && rolls >= wait.Longest:
		return num.One
	}
	return num.Shortest(p).Clamp(num.Pow10(-18), num.One.Sub(num.Pow10(-9)))
}
