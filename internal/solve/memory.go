package solve

import (
	"encoding/binary"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// memory stands for the contents of every state and bag. It tags the outcomes that leave them so.
type memory = dist.Tag

// memories numbers those that a question has met.
type memories struct {
	stats    []ir.Value
	defaults []ir.Value // of the states
	all      []*eval.Env
	byKey    map[string]memory
	state    []ir.Value // scratch
	// copies outlives a question, since a sweep meets the same few memories at
	// each setting, and a copy is as long as the program has states.
	copies map[string]eval.Env
}

const mostCopies = 64

func (m *memories) reset(stats []ir.Value) {
	clear(m.all)
	m.stats, m.all, m.byKey = stats, m.all[:0], emptied(m.byKey)
	if m.copies == nil || len(m.copies) == mostCopies {
		m.copies = map[string]eval.Env{}
	}
}

// copyOf returns an Env that has the question's stats and another's memory, and that nothing changes.
func (m *memories) copyOf(env *eval.Env, key string) *eval.Env {
	kept, ok := m.copies[key]
	if !ok {
		kept = (&eval.Env{State: env.State, Bags: env.Bags}).Clone()
		if len(m.copies) < mostCopies {
			m.copies[key] = kept
		}
	}
	kept.Stats = m.stats
	return &kept
}

// appendKey appends bytes for the cells that are not as a new actor's are.
func (m *memories) appendKey(key []byte, env *eval.Env) []byte {
	for cell, usual := range m.defaults {
		if v := env.State[cell]; !v.Identical(usual) && !v.Equal(usual) {
			key = v.AppendID(binary.AppendUvarint(key, uint64(cell)))
		}
	}
	for i := range env.Bags {
		if cell := len(env.State) + i; env.Bags[i].Count > 0 {
			key = appendCell(binary.AppendUvarint(key, uint64(cell)), env, cell)
		}
	}
	return key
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
	m, cells := &s.memories, int64(len(env.State)+len(env.Bags))
	s.key = m.appendKey(s.key[:0], env)
	s.budget.Spend(50 + 2*cells + 8*int64(len(s.key)))
	known, ok := m.byKey[string(s.key)]
	if !ok {
		key := string(s.key)
		size := max(2*cells, int64(len(key)))
		s.budget.Hold(int64(len(m.all)+1), 64*size)
		const cached = 1 << 17 // past so many, each is a wait for the machine's memory
		s.budget.Spend(500 + 30*size + 2000*min(1, int64(len(m.all)/cached)))
		known = memory(len(m.all))
		m.all, m.byKey[key] = append(m.all, m.copyOf(env, key)), known
	}
	return known
}

// set returns the memory that an assignment leaves, given a value for each of some states.
func (s *Solver) set(n *node, states []*ir.Var, values []ir.Value, mem memory) memory {
	env, changed := *s.memories.all[mem], false
	for i, state := range states {
		s.budget.Spend(nodeCost + 4*int64(state.Domain.WorkOn(values[i])))
		v := must(eval.StoredIn(n.Node, state, values[i]))
		if env.State[state.Index].Equal(v) {
			continue
		}
		if !changed {
			s.memories.state = append(s.memories.state[:0], env.State...)
			env.State, changed = s.memories.state, true
		}
		env.State[state.Index] = v
	}
	if !changed {
		return mem
	}
	return s.intern(&env)
}

// access solves a form that reads or sets what its operands choose.
func (s *Solver) access(n *node, frame []ir.Value, mem memory) dist.Result {
	return s.operands(n.args, frame, mem, nil, func(args []ir.Value, mem memory) dist.Result {
		switch env := s.memories.all[mem]; n.Op {
		case ir.StateAt:
			return dist.Result{Value: env.State[n.Var.At(args[0]).Index], Tag: mem}
		case ir.RankOf:
			return dist.Result{Value: env.Stats[must(eval.RankNamed(n.Node, args[0])).Index], Tag: mem}
		case ir.SetAt:
			mem = s.set(n, []*ir.Var{n.Var.At(args[0])}, args[1:], mem)
		case ir.SetAll:
			abort(eval.OneForEachRow(n.Node, args[0]))
			mem = s.set(n, n.Var.Rows, args[0].Items(), mem)
		}
		return dist.Result{Value: ir.OfBool(true), Tag: mem}
	})
}

// restorer returns what puts some cells of a memory back as they are in another.
func (s *Solver) restorer(from memory, cells ir.Indexes) func(memory) memory {
	if len(cells) == 0 {
		return func(mem memory) memory { return mem }
	}
	old := s.memories.all[from]
	return cached(func(mem memory) memory {
		env := *s.memories.all[mem]
		env.State, env.Bags = slices.Clone(env.State), slices.Clone(env.Bags)
		for _, cell := range cells {
			if bag := int(cell) - len(env.State); bag >= 0 {
				env.Bags[bag] = old.Bags[bag]
			} else {
				env.State[cell] = old.State[cell]
			}
		}
		return s.intern(&env)
	})
}

// cached returns a function of memory that works out each of its results once.
func cached[T any](f func(memory) T) func(memory) T {
	var known map[memory]T
	return func(mem memory) T {
		result, ok := known[mem]
		if !ok {
			result = f(mem)
			if known == nil {
				known = map[memory]T{}
			}
			known[mem] = result
		}
		return result
	}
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
