package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// slicer finds the stats, cells and locals on which changes to some cells can
// depend. Leaving out the rest keeps the search for states small: a pity
// counter does not depend on how many rolls were ever made, nor on the prize.
type slicer struct {
	cells ir.Indexes
	rules map[*ir.Rule]ir.Effects
}

func (s slicer) ofRule(rule *ir.Rule) ir.Effects {
	causes, known := s.rules[rule]
	if !known {
		if causes = rule.Body.Effects; !rule.Recursive {
			causes = s.of(rule.Body)
		}
		s.rules[rule] = causes
	}
	return causes
}

func (s slicer) changes(n *ir.Node) bool { return n.Sets.Meets(s.cells) }

func (s slicer) of(n *ir.Node) (causes ir.Effects) {
	if !s.changes(n) {
		return causes
	}
	// valued reports whether the value of an operand matters, and not just what it changes.
	valued := func(int) bool { return false }
	switch n.Op {
	case ir.Draw, ir.Map, ir.Pick, ir.Take:
		return n.Effects
	case ir.Set:
		valued = func(int) bool { return s.cells.Has(n.Var.Cell()) }
	case ir.Block:
		valued = func(i int) bool { return n.Args[i].Op == ir.Let && causes.Locals.Has(n.Args[i].Slot) }
	case ir.If, ir.And, ir.Or, ir.Repeat:
		valued = func(i int) bool { return i == 0 && slices.ContainsFunc(n.Args[1:], s.changes) }
	case ir.PickArms:
		valued = func(i int) bool { return i < n.Slot }
	case ir.Call:
		inner := s.ofRule(n.Rule)
		causes.Stats, causes.Reads, valued = inner.Stats, inner.Reads, inner.Locals.Has
	}
	for i, arg := range slices.Backward(n.Args) {
		more := arg.Effects
		if !valued(i) {
			more = s.of(arg)
		}
		causes.Stats, causes.Reads = ir.Union(causes.Stats, more.Stats), ir.Union(causes.Reads, more.Reads)
		causes.Locals = ir.Union(causes.Locals, more.Locals)
	}
	return causes
}
