package flow

import (
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
)

// Access is how an evaluation meets memory.
type Access struct {
	Exposed ir.Indexes // the cells that it may read before it sets them
	Killed  ir.Indexes // those that it is sure to set
}

// then returns the access of one evaluation followed by another.
func (a Access) then(next Access) Access {
	exposed := slices.DeleteFunc(slices.Clone(next.Exposed), func(cell int32) bool { return a.Killed.Has(int(cell)) })
	return Access{ir.Union(a.Exposed, exposed), ir.Union(a.Killed, next.Killed)}
}

// Liveness finds what is read before it is written. The zero value works, and
// goroutines may share it.
type Liveness struct{ rules sync.Map }

// Of returns the access of a node.
func (l *Liveness) Of(n *ir.Node) (a Access) {
	hoststack.Spare()
	if len(n.Sets) == 0 || n.Op == ir.Draw || n.Op.Class() == ir.Reading || n.Op == ir.Call && n.Rule.Recursive {
		return Access{Exposed: n.Reads}
	}
	if n.Op == ir.Tries { // its operands are not evaluated in order
		return Access{Exposed: n.Reads}
	}
	for i, arg := range n.Args {
		operand := l.Of(arg)
		if n.Role(i) != ir.Once {
			operand.Killed = nil
		}
		a = a.then(operand)
	}
	switch n.Op {
	case ir.Set, ir.SetAll:
		return a.then(Access{Killed: n.Var.Cells()})
	case ir.Call:
		body, known := l.rules.Load(n.Rule)
		if !known {
			body, _ = l.rules.LoadOrStore(n.Rule, l.Of(n.Rule.Body))
		}
		return a.then(body.(Access))
	}
	return a
}
