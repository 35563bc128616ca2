package solve

import (
	"encoding/binary"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
)

// memo memoises the results that were dear to find, by all that they depend on.
// Cheap ones are found again, which costs less than keeping them.
type memo struct {
	results    map[string]memoEntry
	bytes      int64
	generation uint64 // nodes marked with this may have a result here
}

type memoEntry struct {
	dist.Result
	height int // how much deeper its calls went
	slack  float64
}

const (
	worthMemoising = 1500 // units of work
	memoBytes      = 128 << 20
)

func (m *memo) reset() {
	m.results, m.bytes = emptied(m.results), 0
	m.generation++
}

// solve returns the distribution of a view of a node's value, tagged with the
// memory left. A nil view is the value itself. It writes only those slots of
// the frame that are bound inside the node.
func (s *Solver) solve(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	hoststack.Spare()
	if v == nil {
		switch n.Op {
		case ir.Const:
			return dist.Result{Value: n.Value, Tag: mem}
		case ir.Local:
			return dist.Result{Value: frame[n.Slot], Tag: mem}
		}
	}
	outer, deepest, left, slack := s.budget.at, s.deepest, s.budget.left, s.near.Slack
	s.budget.at, s.deepest, s.near.Slack = n.Span, s.depth, 0
	s.budget.Spend(nodeCost)
	r, known := s.recall(n, frame, mem, v)
	if !known {
		r = s.round(s.shortcut(n, frame, mem, v))
		// A call that is solved here is kept as its rule's body.
		if left-s.budget.left > worthMemoising && (n.Op != ir.Call || n.Fixed()) {
			s.keep(n, s.keyOf(n, frame, mem, v), r)
		}
	}
	s.budget.at, s.deepest, s.near.Slack = outer, max(deepest, s.deepest), slack+s.near.Slack
	return r
}

func (s *Solver) recall(n *node, frame []ir.Value, mem memory, v *view) (dist.Result, bool) {
	if n.generation != s.memo.generation {
		return dist.Result{}, false
	}
	r, known := s.memo.results[string(s.keyOf(n, frame, mem, v))]
	if !known || s.depth+r.height > ir.MaxCallDepth+1 || r.slack > 0 && !s.isNear() {
		return dist.Result{}, false
	}
	s.deepest, s.near.Slack = s.depth+r.height, r.slack
	if len(n.Sets) == 0 {
		r.Tag = mem
	}
	return r.Result, true
}

func (s *Solver) keep(n *node, key []byte, r dist.Result) {
	size := int64(200 + len(key) + 24*r.Value.Size())
	if r.Dist != nil {
		size += r.Dist.Bytes()
	}
	if s.memo.bytes+size > memoBytes {
		s.memo.reset()
	}
	s.budget.Spend(300)
	s.memo.results[string(key)] = memoEntry{r, s.deepest - s.depth, s.near.Slack}
	s.memo.bytes += size
	n.generation = s.memo.generation
}

// keyOf returns bytes for all that a result depends on. They last until its next call.
func (s *Solver) keyOf(n *node, frame []ir.Value, mem memory, v *view) []byte {
	key := binary.LittleEndian.AppendUint64(s.key[:0], n.serial)
	for _, slot := range n.Locals {
		key = frame[slot].AppendID(key)
	}
	if len(n.Sets) > 0 {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(mem)), s.abstraction.serial)
	} else {
		key = AppendKey(key, s.memories.all[mem], n.Reads)
	}
	s.key = v.appendID(key)
	s.budget.Spend(20 + 4*int64(len(s.key)))
	return s.key
}
