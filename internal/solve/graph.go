package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// graph is a control-flow graph of evaluations. A state of its chain is an
// instruction, with the locals and the cells that are live there.
type graph struct {
	entry    *instruction
	slots    int
	repeated bool
	all      *ir.Node // the list of all that it evaluates
}

// instruction evaluates a node and goes on to one of the next. Nil is the end.
type instruction struct {
	node *ir.Node
	use  use
	slot int                 // that it binds
	next []*instruction      // by the bool or the index that it branches on
	test func(num.Num) error // of what it binds, or nil
	// pass is the factor on all that a loop earns, in the one instruction that
	// makes each pass a step of the chain. It is nil in others.
	pass *ir.Node

	number       int
	slots, cells ir.Indexes // live before it
}

// use is what an instruction does with its value.
type use uint8

const (
	emits            use = iota // as the label of its edge, which in a total is the reward
	binds                       // it to the slot
	branches                    // on it
	emitsAndBranches            // on the two items of a list
)

// graphKey is a node, and whether it is rolled again and again or else is a total.
type graphKey struct {
	root     *ir.Node
	repeated bool
}

// graphOf returns the graph for a key, which is nil for a total that is none.
func (p *planner) graphOf(key graphKey, slots int) *graph {
	g, known := p.graphs[key]
	if known {
		return g
	}
	if key.repeated || p.loops(key.root) {
		g = p.lower(key, slots)
	}
	if p.graphs == nil {
		p.graphs = map[graphKey]*graph{}
	}
	p.graphs[key] = g
	return g
}

// loops reports whether n holds an Until, While or Tries, perhaps in rules that are not recursive.
func (p *planner) loops(n *ir.Node) bool {
	hoststack.Spare()
	if n.Op.Retries() && n.Op != ir.Given || slices.ContainsFunc(n.Args, p.loops) {
		return true
	}
	if n.Op != ir.Call || n.Rule.Recursive {
		return false
	}
	loops, known := p.looping[n.Rule]
	if !known {
		loops = p.loops(n.Rule.Body)
		if p.looping == nil {
			p.looping = map[*ir.Rule]bool{}
		}
		p.looping[n.Rule] = loops
	}
	return loops
}

// findLive gives each instruction its live locals, and the live cells that can
// matter, by a backward analysis that runs until nothing grows.
func (p *planner) findLive(all []*instruction, needed ir.Indexes) {
	accesses := make([]flow.Access, len(all))
	for i, in := range all {
		accesses[i] = p.liveness.Of(in.node)
	}
	for grew := true; grew; {
		grew = false
		for i, in := range all {
			var slots, cells ir.Indexes
			for _, next := range in.next {
				if next != nil {
					slots, cells = ir.Union(slots, next.slots), ir.Union(cells, next.cells)
				}
			}
			if in.use == binds {
				slots = slots.Without(in.slot)
			}
			slots = ir.Union(slots, in.node.Locals)
			cells = ir.Union(difference(cells, accesses[i].Killed), accesses[i].Exposed)
			grew = grew || len(slots) > len(in.slots) || len(cells) > len(in.cells)
			in.slots, in.cells = slots, cells
		}
	}
	for _, in := range all {
		in.cells = difference(in.cells, difference(in.cells, needed))
	}
}
