package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// zip is the end of a block that rolls two lists and then goes through them
// side by side, as opposed pools do. It is solved a position at a time, without
// trying each list against each other.
type zip struct {
	lets      []*node
	loop      *node      // a Map
	positions [2][]*node // what each list is indexed by
}

// planZip returns the zip at the end of a block, if it has one.
func (p *planner) planZip(block *node) *zip {
	from := len(block.args) - 3
	if from < 0 {
		return nil
	}
	lets, loop := block.args[from:from+2], block.args[from+2]
	if loop.Op != ir.Map || !loop.Fixed() || lets[1].Locals.Has(lets[0].Slot) {
		return nil
	}
	z := &zip{lets: lets, loop: p.plan(loop.Node)}
	for side, let := range lets {
		if let.Op != ir.Let || let.lastRead == 0 || len(let.Sets) > 0 || let.args[0].Type.Kind != ir.List {
			return nil
		}
		for i, arg := range loop.Args {
			positions, ok := indexesOf(let.Slot, arg, loop.Node)
			if !ok || i == 0 && positions != nil {
				return nil
			}
			for _, position := range positions {
				z.positions[side] = append(z.positions[side], p.plan(position))
			}
		}
	}
	for _, arg := range loop.Args {
		z.loop.args = append(z.loop.args, p.plan(arg))
	}
	return z
}

// indexesOf returns the positions at which n reads the list in a slot, if it
// reads nothing else of it but its length, and each is known once a loop has its item.
func indexesOf(slot int, n, loop *ir.Node) (positions []*ir.Node, ok bool) {
	ok = true
	var visit func(n *ir.Node) bool
	visit = func(n *ir.Node) bool {
		switch {
		case n.Op == ir.Len && reads(n.Args[0], slot):
			return false
		case n.Op == ir.Index && reads(n.Args[0], slot):
			position := n.Args[1]
			positions, ok = append(positions, position), ok && speculatable(position) && knownIn(loop, position)
			position.Walk(visit)
			return false
		}
		ok = ok && !reads(n, slot)
		return n.Locals.Has(slot)
	}
	n.Walk(visit)
	return positions, ok
}

func reads(n *ir.Node, slot int) bool { return n.Op == ir.Local && n.Slot == slot }

// knownIn reports whether n reads no local that is bound inside a loop, but for its item.
func knownIn(loop, n *ir.Node) bool {
	return !slices.ContainsFunc(n.Locals, func(slot int32) bool { return int(slot) != loop.Slot && !loop.Locals.Has(int(slot)) })
}

func (s *Solver) zip(z *zip, frame []ir.Value, mem memory, v *view) dist.Result {
	if v == nil {
		v = viewOfList(z.loop)
	}
	var lists [2]*dist.Dist
	even := true
	for side, let := range z.lets {
		lists[side] = s.calc.Values(s.solve(let.args[0], frame, mem, nil))
		frame[let.Slot] = lists[side].Value(0)
		for i := range lists[side].Len() {
			even = even && len(lists[side].Value(i).Items()) == len(frame[let.Slot].Items())
		}
	}
	if !even || !v.certain() {
		return s.statements(z.lets, frame, mem, func(mem memory) dist.Result { return s.solve(z.loop, frame, mem, v) })
	}
	items := s.solve(z.loop.args[0], frame, mem, nil).Value.Items()
	a, asSeen := s.strand(z, 0, lists[0], items, frame, mem)
	b, bsSeen := s.strand(z, 1, lists[1], items, frame, mem)
	read := func(step, x, y int) ir.Value {
		frame[z.lets[0].Slot], frame[z.lets[1].Slot] = asSeen[step][x], bsSeen[step][y]
		return s.single(v, s.mapped(z.loop, items[step], frame, mem)).Value
	}
	return s.calc.Zip(a, b, v.empty, read, func(x, y ir.Value) ir.Value { return s.merge(v, x, y) }).With(mem)
}

// strand numbers what each step of a zip sees of one side's lists. For each
// step and part it also returns a list that has that part.
func (s *Solver) strand(z *zip, side int, lists *dist.Dist, items, frame []ir.Value, mem memory) (dist.Strand, [][]ir.Value) {
	strand, examples := dist.Strand{Dist: lists}, make([][]ir.Value, len(items))
	for step, item := range items {
		frame[z.loop.Slot] = item
		var seen []int
		for _, position := range z.positions[side] {
			if i, ok := indexIn(s.solve(position, frame, mem, nil).Value, len(lists.Value(0).Items())); ok {
				seen = append(seen, i)
			}
		}
		s.budget.Spend(dist.Times(lists.Len(), 1+len(seen), 2*nodeCost))
		parts, byID := make([]int32, lists.Len()), map[string]int32{}
		for i := range parts {
			s.key = s.key[:0]
			for _, at := range seen {
				s.key = lists.Value(i).Items()[at].AppendID(s.key)
			}
			part, known := byID[string(s.key)]
			if !known {
				part = int32(len(byID))
				byID[string(s.key)], examples[step] = part, append(examples[step], lists.Value(i))
			}
			parts[i] = part
		}
		strand.Parts = append(strand.Parts, parts)
	}
	return strand, examples
}

// indexIn returns a position as an index from 0, if a list of that length has it.
func indexIn(position ir.Value, length int) (int, bool) {
	i, ok := position.Num().Int64()
	return int(i - 1), ok && 1 <= i && i <= int64(length)
}
