package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// memory stands for the contents of every state and bag. It tags the outcomes that leave them so.
type memory = dist.Tag

// memories numbers those that a question has met.
type memories struct {
	stats []ir.Value
	all   []*eval.Env
	byKey map[string]memory
	state []ir.Value // scratch
}

func (m *memories) reset(stats []ir.Value) {
	clear(m.all)
	m.stats, m.all, m.byKey = stats, m.all[:0], emptied(m.byKey)
}

// emptied returns an empty map, without keeping a large one for small questions to clear.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 64 {
		return map[K]V{}
	}
	clear(m)
	return m
}

// intern returns the number of an Env's memory, of which it keeps a copy.
func (s *Solver) intern(env *eval.Env) memory {
	m, key := &s.memories, s.key[:0]
	for cell := range len(env.State) + len(env.Bags) {
		key = appendCell(key, env, cell)
	}
	s.key = key
	s.budget.Spend(50 + 8*int64(len(key)))
	known, ok := m.byKey[string(key)]
	if !ok {
		s.budget.Hold(int64(len(m.all)+1), 64*int64(len(key)))
		const cached = 1 << 17 // past so many, each is a wait for the machine's memory
		s.budget.Spend(500 + 30*int64(len(key)) + 2000*min(1, int64(len(m.all)/cached)))
		kept := (&eval.Env{State: env.State, Bags: env.Bags}).Clone()
		kept.Stats = m.stats
		known = memory(len(m.all))
		m.all, m.byKey[string(key)] = append(m.all, &kept), known
	}
	return known
}

// set returns the memory that a Set leaves.
func (s *Solver) set(n *node, v ir.Value, mem memory) memory {
	s.budget.Spend(nodeCost + 4*int64(len(n.Var.Domain.Items)))
	v = must(eval.Stored(n.Node, v))
	env := *s.memories.all[mem]
	if env.State[n.Var.Index].Equal(v) {
		return mem
	}
	s.memories.state = append(s.memories.state[:0], env.State...)
	env.State = s.memories.state
	env.State[n.Var.Index] = v
	return s.intern(&env)
}

// takeFrom returns the memory that drawing an item from a bag leaves.
func (s *Solver) takeFrom(bag *ir.Bag, item int, mem memory) memory {
	env := *s.memories.all[mem]
	env.Bags = slices.Clone(env.Bags)
	left := &env.Bags[bag.Index]
	left.Drawn = slices.Clone(left.Drawn)
	left.Take(bag, item)
	return s.intern(&env)
}

// AppendKey appends bytes that are the same for two memories just if they agree on these cells.
func AppendKey(key []byte, env *eval.Env, cells ir.Indexes) []byte {
	for _, cell := range cells {
		key = appendCell(key, env, int(cell))
	}
	return key
}

func appendCell(key []byte, env *eval.Env, cell int) []byte {
	if cell < len(env.State) {
		return env.State[cell].AppendID(key)
	}
	bag := &env.Bags[cell-len(env.State)]
	key = ir.OfInt(bag.Count).AppendID(key)
	if bag.Count > 0 {
		for _, drawn := range bag.Drawn {
			key = ir.OfInt(drawn).AppendID(key)
		}
	}
	return key
}
