package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// node is an ir.Node with what the solver notes about it.
type node struct {
	*ir.Node
	args       []*node // none if it is Fixed, since eval then takes over
	serial     uint64
	generation uint64 // see memo

	lastRead  int       // of a Let: the last statement of its block to read it, or 0
	merges    []int     // of a Block: the statements before which cases are worth merging
	zip       *zip      // of a Block, or nil
	faceLoop  *faceLoop // likewise
	loops     bool      // of a comparison: it may be of a total
	favourite int       // of an Either: the operand to try first
	isFinal   bool      // it is a whole query that changes memory, which nobody will look at
}

// body is a rule or query, ready to solve.
type body struct {
	*node
	slots int
	loops bool
}

// planner prepares bodies as they are first needed. No plan depends on a
// question's stats or on other plans' order, so they are kept between questions.
type planner struct {
	bodies    map[bodyKey]body
	rewritten map[*ir.Rule]*ir.Rule
	fields    map[fieldKey]*ir.Rule
	origins   map[*ir.Node]*ir.Node // the program's own node for a rewritten one
	graphs    map[graphKey]*graph
	looping   map[*ir.Rule]bool
	liveness  *flow.Liveness
	serials   uint64
}

type bodyKey struct {
	root *ir.Node
	rewriteMode
}

// rewriteMode is how freely a body may be rewritten.
type rewriteMode uint8

const (
	asWritten rewriteMode = iota
	keepingMemory
	valuesOnly // nobody will look at the memory that it leaves
)

// evict keeps a solver that is asked ever new queries from growing without end.
func (p *planner) evict() {
	if p.bodies == nil || len(p.bodies)+len(p.graphs) > 50_000 {
		*p = planner{bodies: map[bodyKey]body{}, origins: map[*ir.Node]*ir.Node{}, liveness: new(flow.Liveness)}
	}
}

// body plans a query.
func (p *planner) body(root *ir.Node, slots int, m rewriteMode) body {
	key := bodyKey{root, m}
	planned, known := p.bodies[key]
	if !known {
		if m == valuesOnly {
			root, slots = p.dealBags(root, slots)
		}
		written := root
		if m != asWritten {
			root, slots = p.rewrite(root, slots)
		}
		if m == valuesOnly {
			root = p.withHands(written, root, slots)
		}
		planned = body{p.plan(root), slots, p.loops(key.root)}
		planned.isFinal = m == valuesOnly && len(root.Sets) > 0 && !planned.loops
		p.bodies[key] = planned
	}
	return planned
}

// called plans a rule. Rewritten queries call rules that are rewritten already.
func (p *planner) called(rule *ir.Rule) body { return p.body(rule.Body, rule.Slots, asWritten) }

func (p *planner) plan(n *ir.Node) *node {
	p.serials++
	n = boundFirst(n)
	planned := &node{Node: n, serial: p.serials, loops: n.Op.Compares() && p.loops(n)}
	if n.Fixed() && n.Op != ir.Let || n.Op == ir.ByFaces {
		return planned
	}
	planned.args = make([]*node, len(n.Args))
	for i, arg := range n.Args {
		planned.args[i] = p.plan(arg)
	}
	if n.Op == ir.Either && (len(n.Sets) > 0 || holdsList(n.Args[viaRolls])) {
		planned.favourite = viaFaces
	}
	if n.Op == ir.Block {
		planned.planBlock()
		if planned.zip = p.planZip(planned); planned.zip != nil {
			planned.merges = slices.DeleteFunc(planned.merges, func(at int) bool { return at > len(n.Args)-3 })
		} else if planned.faceLoop = p.planFaceLoop(planned); planned.faceLoop != nil {
			planned.merges = slices.DeleteFunc(planned.merges, func(at int) bool { return at >= len(n.Args)-len(planned.faceLoop.lets) })
		}
	}
	return planned
}

// planBlock finds, by the liveness of its lets, where cases may come to agree
// while there is still more to roll.
func (n *node) planBlock() {
	lets, lastRandom := map[int32]*node{}, 0
	for i, statement := range n.args {
		for _, slot := range statement.Locals {
			if let := lets[slot]; let != nil {
				let.lastRead = i
			}
		}
		if statement.Op == ir.Let {
			lets[int32(statement.Slot)] = statement
		}
		if statement.Random {
			lastRandom = i
		}
	}
	for i, statement := range n.args[:lastRandom] {
		forgets := slices.ContainsFunc(statement.Locals, func(slot int32) bool {
			return lets[slot] != nil && lets[slot].lastRead == i
		})
		if i > 0 && (forgets || len(statement.Sets) > 0) {
			n.merges = append(n.merges, i+1)
		}
	}
}
