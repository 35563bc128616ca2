package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

// shortcut is form, unless the node has a choice of methods, or one that gives no memory will do.
func (s *Solver) shortcut(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	if n.isFinal && v == nil {
		v = final
	}
	switch {
	case n.Op == ir.Either:
		return s.race(n, frame, mem, v)
	case n.Op == ir.ByFaces:
		return s.expandFaces(n.Args[0], frame, mem, v)
	case v != final || n.Fixed() || n.loops || n.passesOn():
		return s.form(n, frame, mem, v)
	case n.Op == ir.Count || n.Op == ir.Sum || n.Op == ir.Len:
		if d := s.countByWaits(n.Node, frame, mem); d != nil {
			return d.With(mem)
		}
	}
	rolled := n.soleRolled()
	if rolled < 0 {
		return s.form(n, frame, mem, nil)
	}
	return s.combinations(make([]ir.Value, len(n.args)), 0, mem, func(i int, mem memory) dist.Result {
		if i == rolled {
			return s.solve(n.args[i], frame, mem, final)
		}
		return s.solve(n.args[i], frame, mem, nil)
	}, func(args []ir.Value, mem memory) dist.Result {
		return dist.Result{Value: s.apply(n.Node, args...), Tag: mem}
	})
}

// soleRolled returns the one operand of a pure operator that touches memory or
// draws, if no view of that would be cheaper than its value, or else -1.
func (n *node) soleRolled() int {
	touches := func(arg *node) bool { return !arg.Fixed() || len(arg.Reads) > 0 }
	at := slices.IndexFunc(n.args, touches)
	if !n.Op.Pure() || len(n.Sets) == 0 || slices.ContainsFunc(n.args[at+1:], touches) ||
		n.Args[at].Type.Kind == ir.List && (n.Args[at].Op != ir.MakeList || n.args[at].soleRolled() < 0) ||
		n.Op.Compares() && givesCount(n.Args[at]) {
		return -1
	}
	return at
}

// passesOn reports whether a node ends by solving an operand, or a rule, with its own view.
func (n *node) passesOn() bool {
	switch n.Op {
	case ir.And, ir.Or, ir.If, ir.PickArms, ir.Call, ir.Either:
		return true
	}
	return n.Op == ir.Block && n.zip == nil && n.faceLoop == nil
}

// speculates reports whether methods may be tried that tell a Watch nothing, and are never rounded.
func (s *Solver) speculates() bool { return s.Watch == nil && !s.isNear() && !s.unoptimised }

// speculate runs work that may prove too much, within an allowance. If it
// fails, its cost comes out of a reserve beside the question's budget, so that
// trying a method never makes the usual one fail.
func (s *Solver) speculate(allowance int64, work func()) error {
	before := s.budget.left
	withheld := before - max(0, min(allowance, before, s.limits.Work/3-s.budget.wasted))
	s.budget.left -= withheld
	s.budget.nextPoll = s.budget.left
	err := s.guard(work)
	s.budget.left = max(0, s.budget.left) + withheld
	if err != nil {
		s.budget.wasted += before - s.budget.left
		s.budget.left = before
		abort(s.budget.ctx.Err())
	}
	s.budget.nextPoll = s.budget.left
	return err
}

// The operands of an Either.
const (
	viaRolls = iota
	viaFaces
)

// race solves an Either as a portfolio: its methods take turns, with allowances
// that grow, so it costs a few times what the better one does.
func (s *Solver) race(n *node, frame []ir.Value, mem memory, v *view) (r dist.Result) {
	if s.budget.winners == nil {
		s.budget.winners = map[*node]int{}
	}
	method, decided := s.budget.winners[n]
	if !decided {
		method = n.favourite
	}
	work := s.limits.Work
	allowances := []int64{work / 50, work / 100, work / 7, work / 7}
	if !s.speculates() || decided && method == viaRolls {
		allowances = nil
	}
	for _, allowance := range allowances {
		err := s.speculate(allowance, func() { r = s.solve(n.args[method], frame, mem, v) })
		if err == nil {
			s.budget.winners[n] = method
			return r
		}
		if !diag.IsLimit(err) {
			break // the usual way words a roll's error
		}
		method = viaRolls + viaFaces - method
	}
	s.budget.winners[n] = viaRolls
	return s.solve(n.args[viaRolls], frame, mem, v)
}

// holdsList reports whether a node keeps every outcome of some list in a let.
func holdsList(n *ir.Node) (holds bool) {
	n.Walk(func(n *ir.Node) bool {
		holds = holds || n.Op == ir.Let && n.Slot != unread && n.Args[0].Random && n.Args[0].Type.Kind == ir.List
		return n.Random && !holds
	})
	return holds
}
