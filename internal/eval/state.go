package eval

import (
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

func (m *Machine) read(n *ir.Node, v *ir.Var, values []ir.Value) ir.Value {
	if m.Watch != nil {
		m.note(Note{Node: n, Var: v, Value: values[v.Index]})
	}
	return values[v.Index]
}

func (m *Machine) rankOf(n *ir.Node, key ir.Value) (ir.Value, error) {
	rank, err := RankNamed(n, key)
	if err != nil {
		return ir.Value{}, err
	}
	return m.read(n, rank, m.Env.Stats), nil
}

// RankNamed returns the rank that a RankOf reads, given its operand.
func RankNamed(n *ir.Node, key ir.Value) (*ir.Var, error) {
	if rank := n.Ranks[key.Key().Text()]; rank != nil {
		return rank, nil
	}
	return nil, ir.NoSource(n.Span, key, slices.Sorted(maps.Keys(n.Ranks)))
}

// set carries out an assignment to one state.
func (m *Machine) set(n *ir.Node, state *ir.Var, v ir.Value) error {
	const undoCost = 16 // keeps the journal's memory within bounds too
	if err := m.meter.Spend(n.Span, undoCost+state.Domain.WorkOn(v)); err != nil {
		return err
	}
	v, err := StoredIn(n, state, v)
	if err != nil {
		return err
	}
	cell := &m.Env.State[state.Index]
	m.undo = append(m.undo, change{decl: state, old: *cell})
	*cell = v
	m.note(Note{Node: n, Var: state, Value: v})
	return nil
}

func (m *Machine) setAll(n *ir.Node, list ir.Value) error {
	if err := OneForEachRow(n, list); err != nil {
		return err
	}
	for i, item := range list.Items() {
		if err := m.set(n, n.Var.Rows[i], item); err != nil {
			return err
		}
	}
	return nil
}

// OneForEachRow judges the length of the list that a SetAll is given.
func OneForEachRow(n *ir.Node, list ir.Value) error {
	if got, want := len(list.Items()), len(n.Var.Rows); got != want {
		return diag.Errorf(n.Span, "state %s has %d values, one for each row of %s, but this list has %d", n.Var.Name, want, n.Var.Per.Name, got).
			Hintf("Build it from the table, as in [0 for r in %s].", n.Var.Per.Name)
	}
	return nil
}

// Stored returns what a Set keeps of a value.
func Stored(n *ir.Node, v ir.Value) (ir.Value, error) { return StoredIn(n, n.Var, v) }

// StoredIn returns what any assignment keeps of a value for one state.
func StoredIn(n *ir.Node, state *ir.Var, v ir.Value) (ir.Value, error) {
	domain := &state.Domain
	if domain.Limited && domain.Items == nil {
		v = ir.OfNum(domain.Clamp(v.Num()))
	}
	if err := state.Check(n.Span, v); err != nil {
		return ir.Value{}, err
	}
	return v, nil
}
