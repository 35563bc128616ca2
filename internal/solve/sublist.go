package solve

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// sublist solves an operator that gives the same for a few of a list's items as
// for them all: a Last, a First, or a choice by key. Its view keeps just those.
func (s *Solver) sublist(n *node, frame []ir.Value, mem memory) dist.Result {
	counts, list := n.args[:len(n.args)-1], n.args[len(n.args)-1]
	if list.Fixed() {
		return s.operator(n, frame, mem)
	}
	return s.operands(counts, frame, mem, nil, func(count []ir.Value, mem memory) dist.Result {
		v := viewFor(n)
		if len(count) > 0 {
			v.k, _ = eval.AtMost(n.Args[0], count[0].Num(), ir.MaxItems+1) // the operator itself refuses a bad count
		}
		return s.calc.Bind(s.solve(list, frame, mem, v), func(kept ir.Value, mem memory) dist.Result {
			return dist.Result{Value: s.apply(n.Node, append(count[:len(count):len(count)], kept)...), Tag: mem}
		})
	})
}

// byKeys orders records of ir.KeyedShape.
func byKeys(x, y ir.Value) int { return ir.Compare(x.Items()[1], y.Items()[1]) }
