package solve

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/residual"
)

// expandFaces solves the node of a ByFaces. It executes that symbolically, and
// then deals the faces of all its pools together. Cases that leave the same
// residual expression merge, so each keeps only what the rest can still tell apart.
func (s *Solver) expandFaces(n *ir.Node, frame []ir.Value, mem memory, v *view) dist.Result {
	if len(n.Sets) > 0 && int(n.Sets[0]) < len(s.program.States) {
		abort(errDeclined)
	}
	e := &executor{solver: s, mem: mem, final: v == final, drawn: n.Sets, functions: map[*ir.Node]int{}}
	e.Builder, e.scope = residual.NewBuilder(e), scope{slices.Clone(frame), make([]*symbol, len(frame))}
	x := e.root(n)
	var result term
	if x.list != nil && v != nil && v != final && !v.ordered() {
		result = e.sortedTerm(x.list, n.Type)
	} else {
		result = e.termOf(x, n.Type)
	}
	roots := []term{e.If(e.fails, e.Constant(ir.Value{}), result)}
	for _, source := range e.sources {
		roots = append(roots, source.size)
	}
	d := e.newDealing(roots)
	states, weights := s.calc.Expand(d.sources, d.levels, d.starts(), d)
	var values []ir.Value
	var kept []*big.Int
	for i, state := range states {
		if t := residual.Unpack(state); t != d.impossible {
			values, kept = append(values, e.of(t, n.Type).value), append(kept, weights[i])
		}
	}
	s.budget.Spend(4 * itemCost * int64(len(values)))
	return s.project(v, dist.FromWeights(values, kept).With(mem))
}

// dealing is the order in which an executor's variables are fixed. It is a dist.Automaton over terms.
type dealing struct {
	*executor
	sources    []dist.Source
	levels     []dist.Level
	most       []int  // by level, a count that none above it can be told from
	roots      []term // the result, and then the size of each source
	impossible term   // the result where a source was given a size that it does not have
	level      int
}

// faceClass is faces of a source of which only the sum of the counts is read.
type faceClass struct {
	source, index int
	first         int // of its faces, in the order of dealing
}

func (e *executor) newDealing(roots []term) *dealing {
	d := &dealing{executor: e, impossible: e.Constant(ir.OfList([]ir.Value{{}}))}
	uses := e.Uses(roots, len(e.variables))
	var classes []faceClass
	for at := range e.sources {
		classes = append(classes, d.classify(at, uses)...)
	}
	// A single roll comes first, as it is mostly what the pools are held against.
	slices.SortStableFunc(classes, func(a, b faceClass) int {
		x, y := e.sources[a.source], e.sources[b.source]
		if x.rolls() == 1 || y.rolls() == 1 {
			return cmp.Or(min(x.rolls(), 2)-min(y.rolls(), 2), a.source-b.source)
		}
		if e.ascending > 0 {
			return compareFaces(x.faces[a.first], y.faces[b.first])
		}
		return compareFaces(y.faces[b.first], x.faces[a.first])
	})
	renamed, dealt := make([]term, len(e.variables)), make([]int, len(e.sources))
	for _, class := range classes {
		e.need(class.index == dealt[class.source])
		dealt[class.source]++
		for hand, numbers := range e.sources[class.source].numbers {
			number := numbers[class.first]
			renamed[number] = e.Variable(len(d.levels), class.source, e.variables[number].most)
			d.levels, d.most = append(d.levels, dist.Level{Source: class.source, Class: class.index, Hand: hand}), append(d.most, e.variables[number].most)
		}
	}
	d.roots = e.Substitute(roots, renamed)
	for level, use := range e.Uses(d.roots, len(d.levels)) {
		d.most[level] = min(d.most[level], use.Most)
	}
	return d
}

// classify adds a source with its faces in classes, and returns those that are read.
func (d *dealing) classify(at int, uses []residual.Use) (classes []faceClass) {
	s := d.executor.sources[at]
	const unread = -1
	classOf, bySignature, order := make([]int, len(s.faces)), map[string]int{}, upTo(len(s.faces))
	if d.ascending > 0 && s.rolls() > 1 {
		slices.Reverse(order)
	}
	for _, face := range order {
		var signature []byte
		read := false
		for _, numbers := range s.numbers {
			own := uses[numbers[face]].Signature
			signature, read = append(binary.AppendUvarint(signature, uint64(len(own))), own...), read || len(own) > 0
		}
		class, met := bySignature[string(signature)]
		if !read {
			class = unread
		} else if !met {
			class = len(classes)
			bySignature[string(signature)], classes = class, append(classes, faceClass{at, class, face})
		}
		classOf[face] = class
	}
	source := dist.Source{Deck: s.isDeck()}
	for h, heap := range s.heaps {
		source.Counts = append(source.Counts, heap.Count)
		if h > 0 && source.Deck {
			continue
		}
		d.Spend(itemCost * int64(len(classes)+len(heap.Classes)))
		weights := make([]*big.Int, len(classes)+1)
		for i := range weights {
			weights[i] = new(big.Int)
		}
		for i, face := range heap.Classes {
			sum := weights[(classOf[face]+len(weights))%len(weights)]
			sum.Add(sum, heap.Dist.Weight(i))
		}
		source.Weights = append(source.Weights, weights)
	}
	d.sources = append(d.sources, source)
	return classes
}

// starts tries each size for a source whose size is rolled.
func (d *dealing) starts() []dist.Start {
	starts := []dist.Start{{State: d.roots[0].Pack()}}
	for at, source := range d.sources {
		size := d.roots[1+at]
		var longer []dist.Start
		for _, start := range starts {
			if size == d.Whole(d.executor.sources[at].rolls()) || source.Deck {
				longer = append(longer, dist.Start{State: start.State, Counts: append(slices.Clip(start.Counts), source.Counts)})
				continue
			}
			for count := range source.Counts[0] + 1 {
				d.Spend(8 * itemCost)
				state := d.If(d.Equal(size, d.Whole(count)), residual.Unpack(start.State), d.impossible)
				longer = append(longer, dist.Start{State: state.Pack(), Counts: append(slices.Clip(start.Counts), []int{count})})
			}
		}
		starts = longer
	}
	return starts
}

func (d *dealing) Begin(level int) {
	d.level = level
	d.Builder.Begin(level, d.most[level])
}

func (d *dealing) Next(state uint64, count int) (next uint64, possible bool) {
	t := d.Fix(residual.Unpack(state), min(count, d.most[d.level]))
	return t.Pack(), t != d.impossible
}

func (d *dealing) Reads(state uint64, source int) bool {
	return d.Builder.Reads(residual.Unpack(state), source)
}
