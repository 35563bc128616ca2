package solve

import (
	"encoding/binary"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// faceLoop is the end of a block that rolls some lists and then counts their items
// in a loop, as the rules for matching sets, straights and poker hands do. Each
// turn of the loop sees only some faces, so the lists are dealt face by face.
type faceLoop struct {
	lets     []*node
	loop     *node       // a Map
	counters [][]counter // of each list
	branches bool        // some counter has branches, which a Watch would not all be told of
}

// counter is a Sum, Count, Len, Any, All or In of the items of a list, each taken
// by itself. Or it is an inner loop that has some.
type counter struct {
	*ir.Node
	inner []counter
}

// planFaceLoop returns the faceLoop at the end of a block, if it has one.
func (p *planner) planFaceLoop(block *node) *faceLoop {
	last := len(block.args) - 1
	loop := block.args[last]
	if loop.Op != ir.Map || !loop.Fixed() || loop.Asks {
		return nil
	}
	t, known := &faceLoop{}, loop.Locals
	for _, let := range slices.Backward(block.args[:last]) {
		if let.Op != ir.Let || let.lastRead != last || len(let.Sets) > 0 || !let.Random || let.args[0].Type.Kind != ir.List ||
			loop.Args[0].Locals.Has(let.Slot) || slices.ContainsFunc(t.lets, func(later *node) bool { return later.Locals.Has(let.Slot) }) {
			break
		}
		wider := &faceLoop{lets: append([]*node{let}, t.lets...), loop: &node{Node: loop.Node}}
		if known = known.Without(let.Slot); !wider.findCounters(ir.Union(known, ir.Indexes{int32(loop.Slot)})) {
			break
		}
		t = wider
	}
	if t.lets == nil {
		return nil
	}
	for _, arg := range loop.Args {
		t.loop.args = append(t.loop.args, p.plan(arg))
	}
	return t
}

// findCounters reports whether the lists are read only by counters, given the
// locals that are known at each turn of the loop.
func (t *faceLoop) findCounters(known ir.Indexes) bool {
	ok := true
	var find func(nodes []*ir.Node, slot int, known ir.Indexes) []counter
	find = func(nodes []*ir.Node, slot int, known ir.Indexes) (found []counter) {
		for _, n := range nodes {
			switch {
			case !n.Locals.Has(slot):
			case isCounter(n, slot) && isSubset(n.Locals.Without(slot), known):
				found = append(found, counter{Node: n})
				n.Walk(func(n *ir.Node) bool {
					t.branches = t.branches || n.Op == ir.If || n.Op == ir.Call
					return true
				})
			case n.Op == ir.Map && isSubset(n.Args[0].Locals, known):
				found = append(found, counter{n, find(n.Args[1:], slot, ir.Union(known, ir.Indexes{int32(n.Slot)}))})
			default:
				ok = ok && n.Op != ir.Local
				found = append(found, find(n.Args, slot, known)...)
			}
		}
		return found
	}
	for _, let := range t.lets {
		t.counters = append(t.counters, find(t.loop.Args[1:], let.Slot, known))
	}
	return ok
}

func isSubset(slots, known ir.Indexes) bool {
	return !slices.ContainsFunc(slots, func(slot int32) bool { return !known.Has(int(slot)) })
}

// isCounter reports whether n is a counter of the list in a slot.
func isCounter(n *ir.Node, slot int) bool {
	if n.Op != ir.Sum && n.Op != ir.Count && n.Op != ir.Len && !idempotent(n) {
		return false
	}
	for at := len(n.Args) - 1; ; n, at = n.Args[at], 0 {
		for i, arg := range n.Args {
			if i != at && arg.Locals.Has(slot) {
				return false
			}
		}
		if list := n.Args[at]; list.Op != ir.Map && list.Op != ir.Convert {
			return reads(list, slot)
		}
	}
}

// idempotent reports whether a counter gives the same for one copy of a face as for many.
func idempotent(n *ir.Node) bool { return n.Op == ir.Any || n.Op == ir.All || n.Op == ir.In }

func (s *Solver) solveFaceLoop(t *faceLoop, frame []ir.Value, mem memory, v *view) dist.Result {
	if v == nil {
		v = viewOfList(t.loop)
	}
	pools, ways, deals := make([]dist.Result, len(t.lets)), int64(1), v.certain()
	for i := 0; i < len(pools) && deals; i++ {
		list := t.lets[i].args[0]
		pools[i] = s.poolView(list, frame, mem)
		ways = dist.Times(ways, int64(pools[i].Len()))
		deals = ways <= fewPools && s.worthDealing(list, pools[i], dist.Multisets)
	}
	if !deals {
		return s.statements(t.lets, frame, mem, func(mem memory) dist.Result { return s.comprehend(t.loop, frame, mem, v) })
	}
	items := s.solve(t.loop.args[0], frame, mem, nil).Value.Items()
	poolAt := func(i int, _ memory) dist.Result { return pools[i] }
	return s.combinations(make([]ir.Value, len(pools)), 0, mem, poolAt, func(pools []ir.Value, mem memory) dist.Result {
		c := faceCounter{Solver: s, plan: t, frame: frame, mem: mem, view: v, items: items, seen: make([][]int, len(items))}
		for list, pool := range pools {
			c.classify(list, s.runs(t.lets[list].args[0], pool))
		}
		return s.deal(v, mem, dist.Deal{Heaps: c.heaps, Classes: c.classes, Steps: len(items), Read: c.read})
	})
}

// faceCounter is a faceLoop under way.
type faceCounter struct {
	*Solver
	plan  *faceLoop
	frame []ir.Value
	mem   memory
	view  *view
	items []ir.Value // of the loop

	heaps   []dist.Heap
	classes []dist.Class
	faces   []listFace // one of each class
	seen    [][]int    // the classes that each turn sees

	turn  int
	parts map[string]ir.Value // of that turn, by the counts seen
}

type listFace struct {
	face ir.Value
	list int
}

// signature is all that the loop makes of one face.
type signature struct {
	id    []byte
	turns []int
	most  int
}

// classify puts together the faces of a list that no counter tells apart.
func (c *faceCounter) classify(list int, runs []dist.Run) {
	faces, heaps := c.facesOf(runs, false)
	signatures, slot, serial := make([]signature, len(faces)), c.plan.lets[list].Slot, uint64(0)
	var probe func(counters []counter, turn int)
	probe = func(counters []counter, turn int) {
		for _, counter := range counters {
			if counter.inner != nil {
				items, _ := c.tryEvaluate(counter.Args[0], c.frame, c.mem)
				for _, item := range items.Items() {
					c.frame[counter.Slot] = item
					probe(counter.inner, turn)
				}
				continue
			}
			serial++
			c.frame[slot] = emptyList
			none, _ := c.tryEvaluate(counter.Node, c.frame, c.mem)
			for i := range faces {
				c.budget.Spend(itemCost)
				c.frame[slot] = ir.OfList(faces[i : i+1 : i+1])
				one, err := c.tryEvaluate(counter.Node, c.frame, c.mem)
				if err == nil && one.Equal(none) {
					continue
				}
				seen := &signatures[i]
				seen.id = binary.AppendUvarint(seen.id, serial)
				if err != nil {
					seen.id = faces[i].AppendID(append(seen.id, 0))
				} else {
					seen.id = one.AppendID(append(seen.id, 1))
				}
				seen.turns, seen.most = append(seen.turns, turn), max(seen.most, 1)
				if !idempotent(counter.Node) {
					seen.most = ir.MaxItems
				}
			}
		}
	}
	watch := c.Watch
	c.Watch = nil // no roll need come this way
	defer func() { c.Watch = watch }()
	for turn, item := range c.items {
		c.frame[c.plan.loop.Slot] = item
		probe(c.plan.counters[list], turn)
	}
	c.group(list, faces, heaps, signatures)
}

// group makes a class of each distinct signature.
func (c *faceCounter) group(list int, faces []ir.Value, heaps []dist.Heap, signatures []signature) {
	classOf, byID := make([]int, len(faces)), map[string]int{}
	for i, seen := range signatures {
		class, known := byID[string(seen.id)]
		if !known {
			class = len(c.classes)
			first, last := len(c.items), len(c.items)
			for _, turn := range slices.Compact(seen.turns) {
				first, last, c.seen[turn] = min(first, turn), turn, append(c.seen[turn], class)
			}
			byID[string(seen.id)] = class
			c.classes, c.faces = append(c.classes, dist.Class{First: first, Last: last, Most: seen.most}), append(c.faces, listFace{faces[i], list})
		}
		classOf[i] = class
	}
	for _, heap := range heaps {
		for i, face := range heap.Classes {
			heap.Classes[i] = classOf[face]
		}
	}
	c.heaps = append(c.heaps, heaps...)
}

// read evaluates a turn of the loop on lists of just the faces that it sees.
func (c *faceCounter) read(turn int, counts []int, _ int) ir.Value {
	if c.parts == nil || c.turn != turn {
		c.turn, c.parts = turn, map[string]ir.Value{}
	}
	c.key = c.key[:0]
	for _, class := range c.seen[turn] {
		c.key = binary.AppendUvarint(c.key, uint64(counts[class]))
	}
	if part, known := c.parts[string(c.key)]; known {
		return part
	}
	key, lists := string(c.key), make([][]ir.Value, len(c.plan.lets))
	for _, class := range c.seen[turn] {
		c.budget.Spend(itemCost * int64(1+counts[class]))
		of := c.faces[class]
		lists[of.list] = append(lists[of.list], slices.Repeat([]ir.Value{of.face}, counts[class])...)
	}
	for i, let := range c.plan.lets {
		c.frame[let.Slot] = ir.OfList(lists[i])
	}
	c.parts[key] = c.single(c.view, c.mapped(c.plan.loop, c.items[turn], c.frame, c.mem)).Value
	return c.parts[key]
}
