package formula

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
)

// Worked writes the arithmetic of a node with its numbers put in, as in
// 30 × (1 + 50 × 1%). The node is Fixed, and evaluates without an error.
func (w *Writer) Worked(n *ir.Node, m *eval.Machine, locals []ir.Value) page.Text {
	w.unfolded = 0
	return w.worked(n, m, slices.Clone(locals)).text
}

func (w *Writer) worked(n *ir.Node, m *eval.Machine, locals []ir.Value) term {
	value := func(n *ir.Node) ir.Value {
		v, _ := m.Eval(n, locals) // it was part of an evaluation that succeeded
		return v
	}
	_, arithmetic := infix[n.Op]
	switch {
	case n.Op == ir.Const:
		return literal(n.Value, w.Written(n.Value, n.Span))
	case n.Op == ir.Cell:
		_, row := value(n.Args[0]).Row()
		column := n.Column()
		return literal(column.Values[row], w.Written(column.Values[row], column.Cells[row]))
	case n.Op == ir.If && value(n.Args[0]).Bool():
		return w.worked(n.Args[1], m, locals)
	case n.Op == ir.If:
		return w.worked(n.Args[2], m, locals)
	case n.Op == ir.Block:
		for _, let := range n.Statements() {
			locals[let.Slot] = value(let.Args[0])
		}
		return w.worked(n.Args[len(n.Args)-1], m, locals)
	case n.Op == ir.Call && len(n.Args) > 0 && !n.Rule.Recursive && w.unfolded < mostUnfolded:
		w.unfolded++
		inner := make([]ir.Value, n.Rule.Slots)
		for i, arg := range n.Args {
			inner[i] = value(arg)
		}
		return w.worked(n.Rule.Body, m, inner)
	case arithmetic, n.Op == ir.Neg, n.Op == ir.FloorDiv, n.Op.Pure() && takesNumbers(n.Op):
		return w.operator(n, func(operand *ir.Node) term { return w.worked(operand, m, locals) })
	}
	return literal(value(n), w.Value(show.FormatOf(n), value(n)))
}

// takesNumbers reports whether an operator is a function whose arguments can be plain numbers.
func takesNumbers(op ir.Op) bool {
	s := op.Signature()
	return s != nil && !slices.ContainsFunc(s.Takes, func(p ir.Pattern) bool { return p != ir.ANumber && p != ir.Candidates })
}
