package flow

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Influence is all that one stat may change, over any number of rolls and
// events: its forward slice.
type Influence struct {
	program  *ir.Program
	stat     *ir.Var
	affected map[ir.Decl]bool
}

// InfluenceOf follows a stat. Its answer means nothing if the context ends.
func InfluenceOf(ctx context.Context, p *ir.Program, stat *ir.Var) *Influence {
	in := &Influence{p, stat, map[ir.Decl]bool{}}
	for known := -1; known < len(in.affected) && ctx.Err() == nil; {
		known = len(in.affected)
		for _, rule := range p.Rules {
			t := taint{in, map[int]bool{}}
			for i := range rule.Params {
				t.locals[i] = in.affected[rule]
			}
			t.follow(rule.Body, false)
		}
		for change := range Changes(p.Sources...) {
			if change.Live != nil && in.Reaches(change.Live.Body) {
				in.affected[change.Stat] = true
			}
		}
		for trigger, clause := range Clauses(p.Sources...) {
			taint{in, map[int]bool{}}.follow(clause.Body, false)
			if in.Reaches(clause.Body) {
				for _, change := range trigger.Changes {
					in.affected[change.Stat] = true
				}
			}
		}
	}
	return in
}

// Affects reports whether the stat may change another by a buff or an amount, a state or bag
// by a roll, or a rule by its arguments.
func (in *Influence) Affects(decl ir.Decl) bool { return in.affected[decl] }

// Through returns the other inputs of a node that the stat may change.
func (in *Influence) Through(n *ir.Node) []ir.Decl {
	return slices.DeleteFunc(Inputs(in.program, n), func(d ir.Decl) bool { return !in.affected[d] || d == in.stat })
}

// Reaches reports whether the stat has any way to a node but its locals. If not,
// that proves the node the same at every value of it, whatever came before.
func (in *Influence) Reaches(n *ir.Node) bool {
	return n.Stats.Has(in.stat.Index) || len(in.Through(n)) > 0
}

// taint follows a stat through one rule.
type taint struct {
	*Influence
	locals map[int]bool // the slots whose values it may change
}

func (t taint) tainted(n *ir.Node) bool {
	return t.Reaches(n) || slices.ContainsFunc(n.Locals, func(slot int32) bool { return t.locals[int(slot)] })
}

// follow marks what a node lets the stat change. If the stat decides whether it
// runs at all, that is everything it sets.
func (t taint) follow(n *ir.Node, decided bool) {
	if n.Op.Binds() != ir.BindsNothing {
		t.locals[n.Slot] = t.tainted(n.Args[0])
	}
	if n.Op == ir.Call && slices.ContainsFunc(n.Args, t.tainted) {
		t.affected[n.Rule] = true
	}
	if decided || n.Op.Assigns() && slices.ContainsFunc(n.Args, t.tainted) {
		for _, cell := range n.Sets {
			t.affected[t.program.Cell(int(cell))] = true
		}
	}
	for i, arg := range n.Args {
		t.follow(arg, len(arg.Sets) > 0 && t.decides(n, i))
	}
}

// decides reports whether the stat may change whether, or how often, n evaluates its ith operand.
func (t taint) decides(n *ir.Node, i int) bool {
	if n.Role(i) == ir.Once {
		return false
	}
	for j, other := range n.Args {
		if (j != i || n.Op.Retries()) && n.Role(j) != ir.Branch && t.tainted(other) {
			return true
		}
	}
	return false
}
