package export

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// Expressions are analysed here, once, so that no runtime has to: constants
// are folded, and what an actor may remember between rolls is marked.

const none = -1

func (e *encoder) optional(q *ir.Query) {
	if e.flag(q != nil) {
		e.query(q)
	}
}

func (e *encoder) query(q *ir.Query) {
	e.int(q.Slots)
	e.flag(len(q.Body.Stats) > 0)
	e.node(q.Body, true)
}

func (e *encoder) place(at diag.Span) {
	line, column := at.Position()
	e.word(fmt.Sprintf("%d:%d:%d", max(0, slices.Index(e.prog.Files, at.File)), line, column))
}

func (e *encoder) head(operator string, n *ir.Node, slot, target, operands int) {
	e.int(e.operators.add(tokens{Token(operator)}))
	e.place(n.Span)
	e.int(e.typeOf(n.Type), slot, target, operands)
}

// node writes an expression. With mayCache, the largest parts that are worth remembering are marked.
func (e *encoder) node(n *ir.Node, mayCache bool) {
	if v, ok := folded(n); ok {
		e.head(ir.Const.String(), n, 0, none, 0)
		e.value(v)
		return
	}
	if counter, ok := e.cacheKey(n); ok && mayCache {
		e.head("cached", n, 0, counter, 1)
		mayCache = false
	}
	e.head(n.Op.String(), n, n.Slot, target(n), len(n.Args))
	for _, operand := range n.Args {
		e.node(operand, mayCache)
	}
}

// folded returns the value of a constant that takes no step, and so calls no rule that could be forced.
func folded(n *ir.Node) (ir.Value, bool) {
	if n.Op == ir.Const {
		return n.Value, true
	}
	if !n.Op.Pure() || n.Type.Kind != ir.Number || slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !isArithmetic(arg) }) {
		return ir.Value{}, false
	}
	v, err := new(eval.Machine).Eval(n, nil)
	return v, err == nil && v.Size() == 0
}

func isArithmetic(n *ir.Node) bool {
	if n.Type.Kind != ir.Number || !n.Constant() || len(n.Locals) > 0 {
		return false
	}
	return n.Op == ir.Const || n.Op.Pure() && !slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !isArithmetic(arg) })
}

// cacheKey reports whether a node's value depends on nothing but stats, ranks
// and at most one state of numbers, and returns that state's cell.
func (e *encoder) cacheKey(n *ir.Node) (counter int, ok bool) {
	isValue := n.Op != ir.Let && n.Op != ir.Set
	if !isValue || len(n.Args) == 0 && n.Op != ir.Call || !n.Fixed() || len(n.Locals) > 0 || len(n.Reads) > 1 {
		return none, false
	}
	if len(n.Reads) == 0 {
		return none, true
	}
	state := e.prog.States[n.Reads[0]]
	return state.Index, state.Type.Kind == ir.Number
}

// target returns the index of what a node names. For a pick it is 1 if its
// items and weights depend on nothing but stats and ranks.
func target(n *ir.Node) int {
	switch {
	case n.Var != nil:
		return n.Var.Index
	case n.Rule != nil:
		return n.Rule.Index
	case n.Bag != nil:
		return n.Bag.Index
	case n.Op == ir.PickArms && !slices.ContainsFunc(n.Weights(), func(w *ir.Node) bool { return !isSteady(w, none) }),
		n.Op.Picks() && isSteady(n.List(), none) && isSteady(n.Weight(), n.Slot):
		return 1
	}
	return none
}

func isSteady(n *ir.Node, item int) bool {
	return n.Fixed() && len(n.Reads) == 0 && len(n.Locals.Without(item)) == 0
}
