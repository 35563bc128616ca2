package solve

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/residual"
)

// source is a pool of dice, or the hands from one deck.
type source struct {
	faces   []ir.Value  // highest first
	heaps   []dist.Heap // whose Classes are those faces
	bag     *ir.Bag     // that it is the deck of
	numbers [][]int     // the variable for each hand and face; dice are one hand
	size    term        // of its one heap, if that is rolled itself
}

func (s *source) isDeck() bool { return s.heaps[0].Hand }

// variable is the count of one face.
type variable struct {
	face ir.Value
	most int
}

// isPool reports whether a list is best taken as independent rolls or a hand, instead of form by form.
func isPool(n *ir.Node) bool {
	switch n.Op {
	case ir.Repeat:
		return n.Args[0].Fixed()
	case ir.Map:
		return n.List().Fixed() && n.Filter() == nil
	}
	return n.Op == ir.MakeList || n.Op == ir.Dealt || n.Op == ir.Take
}

// solve solves a concrete node in the usual way.
func (e *executor) solve(n *ir.Node, with func(*node, []ir.Value) dist.Result) dist.Result {
	e.need(!n.Reads.Meets(e.drawn))
	planned := e.solver.planner.body(n, len(e.values), keepingMemory)
	frame := make([]ir.Value, planned.slots)
	copy(frame, e.values)
	return with(planned.node, frame)
}

func (e *executor) distOf(n *ir.Node) *dist.Dist {
	s := e.solver
	return s.calc.Reduce(s.calc.Values(e.solve(n, func(n *node, frame []ir.Value) dist.Result { return s.solve(n, frame, e.mem, nil) })))
}

func (e *executor) rollOne(n *ir.Node) []entry {
	return e.newSource(dist.Run{Dist: e.distOf(n), Count: 1})
}

func (e *executor) rollPool(n *ir.Node) *symbolicList {
	var dice []dist.Run
	list, length := new(symbolicList), 0
	e.solve(n, func(n *node, frame []ir.Value) dist.Result {
		pool := e.solver.poolView(n, frame, e.mem)
		e.need(pool.Dist == nil)
		for _, run := range e.solver.runs(n, pool.Value) {
			length += run.Count
			switch {
			case run.Dist.Len() == 1:
				list.entries = append(list.entries, entry{symbol{value: run.Dist.Value(0)}, e.Whole(run.Count)})
			case run.Hand:
				list.entries = append(list.entries, e.newSource(run)...)
			default:
				dice = append(dice, run)
			}
		}
		return pool
	})
	if dice != nil {
		list.entries = append(list.entries, e.newSource(dice...)...)
	}
	list.length = e.Whole(length)
	return list
}

// card is what the item of a Repeat gets when it draws from a bag.
type card struct {
	face   ir.Value
	guards int // that there are outside the item
	draws  int
}

// dealHand is for a Repeat whose item is a function of one draw from a bag.
func (e *executor) dealHand(n *ir.Node) *symbolicList {
	count := e.eval(n.Args[0])
	bag, isBag := e.solver.program.Cell(int(n.Sets[0])).(*ir.Bag)
	e.need(count.isKnown() && isBag && len(n.Sets) == 1)
	size := must(eval.RepeatCount(n, count.value.Num()))
	entries := e.hand(bag, size)
	e.shared = true
	for i, en := range entries {
		e.card = &card{face: en.item.value, guards: len(e.guards) + 1}
		entries[i].item = e.under(en.copies, n.Item())
		e.need(e.card.draws == 1)
	}
	e.shared, e.card = false, nil
	return &symbolicList{entries: entries, length: e.Whole(size)}
}

func (e *executor) draw(n *ir.Node) symbol {
	if e.card == nil {
		return e.nth(e.hand(n.Bag, 1), once, n.Type)
	}
	e.need(len(e.guards) == e.card.guards)
	e.card.draws++
	return symbol{value: e.card.face}
}

// hand draws one of several hands from a bag, which is not refilled on the way.
// By exchangeability, one that a roll never comes to changes no other.
func (e *executor) hand(bag *ir.Bag, count int) (entries []entry) {
	left := e.solver.memories.all[e.mem].Bags[bag.Index]
	e.Spend(itemCost * int64(len(bag.Items)))
	if at := slices.IndexFunc(e.sources, func(s *source) bool { return s.bag == bag }); at >= 0 {
		deck := e.sources[at]
		heap := deck.heaps[0]
		heap.Count = count
		deck.heaps = append(deck.heaps, heap)
		entries, count = e.newHand(at, count), deck.rolls()
	} else {
		copies := make([]*big.Int, len(bag.Items))
		for i := range copies {
			copies[i] = big.NewInt(left.Left(bag, i))
		}
		entries = e.newSource(dist.Run{Dist: dist.FromWeights(bag.Items, copies), Count: count, Hand: true})
		e.sources[len(e.sources)-1].bag = bag
	}
	e.need(e.final && !e.shared && int64(count) <= bag.Total-left.Count)
	return entries
}

func (s *source) rolls() (count int) {
	for _, heap := range s.heaps {
		count += heap.Count
	}
	return count
}

func (e *executor) newSource(runs ...dist.Run) []entry {
	e.need(!e.shared && len(e.sources) < residual.MaxSources)
	s := new(source)
	s.faces, s.heaps = e.solver.facesOf(runs, true)
	s.size = e.Whole(s.rolls())
	e.sources = append(e.sources, s)
	return e.newHand(len(e.sources)-1, s.rolls())
}

// newHand makes a variable for each face of a source.
func (e *executor) newHand(at, most int) []entry {
	s := e.sources[at]
	entries, numbers := make([]entry, len(s.faces)), make([]int, len(s.faces))
	for i, face := range s.faces {
		numbers[i] = len(e.variables)
		entries[i] = entry{symbol{value: face}, e.Variable(numbers[i], at, most)}
		e.variables = append(e.variables, variable{face, most})
	}
	s.numbers = append(s.numbers, numbers)
	return entries
}

// reroll is a number of rolls that depends on earlier ones.
type reroll struct {
	of    *dist.Dist
	count term
}

// spread evaluates an item so many times. Where that rolls, it adds to the rerolls instead of the entries.
func (e *executor) spread(n *ir.Node, copies term, entries []entry, rerolls []reroll) ([]entry, []reroll) {
	switch {
	case copies == residual.False:
		return entries, rerolls
	case !n.Random:
		return append(entries, entry{e.under(copies, n), copies}), rerolls
	case n.Op == ir.If && !n.Args[0].Random:
		condition := e.termOf(e.under(copies, n.Args[0]), ir.BoolType)
		entries, rerolls = e.spread(n.Args[1], e.Times(condition, copies), entries, rerolls)
		return e.spread(n.Args[2], e.Times(e.Not(condition), copies), entries, rerolls)
	}
	e.need(e.isConcrete(n))
	d := e.distOf(n)
	at := slices.IndexFunc(rerolls, func(r reroll) bool { return r.of.Equal(d) })
	if at < 0 {
		return entries, append(rerolls, reroll{d, copies})
	}
	rerolls[at].count = e.Sum(rerolls[at].count, copies)
	return entries, rerolls
}

// rollMany makes the source for a reroll of at most so many.
func (e *executor) rollMany(r reroll, most int64) []entry {
	_, hi := e.Range(r.count)
	entries := e.newSource(dist.Run{Dist: r.of, Count: int(max(0, min(most, hi)))})
	e.sources[len(e.sources)-1].size = r.count
	return entries
}

// vote asks for faces to be dealt in the order of some entries, so that the first are known first.
func (e *executor) vote(entries []entry) {
	var faces []ir.Value
	for _, en := range entries {
		if number, depends := e.First(en.copies); depends && e.variables[number].most > 1 {
			faces = append(faces, e.variables[number].face)
		}
	}
	if len(faces) > 1 {
		e.ascending -= compareFaces(faces[0], faces[len(faces)-1])
	}
}

// compareFaces orders values of any types.
func compareFaces(x, y ir.Value) int {
	if x.Kind() != y.Kind() {
		return cmp.Compare(x.Kind(), y.Kind())
	}
	return ir.Compare(x, y)
}
