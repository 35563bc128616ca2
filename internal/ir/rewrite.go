package ir

import "slices"

// Rewrite returns a copy of a node in which each part has become what replace
// returns for it. Where that is nil the part stays, with its own parts
// rewritten. It does not enter the rules that are called.
func (n *Node) Rewrite(replace func(*Node) *Node) *Node {
	if replaced := replace(n); replaced != nil {
		return replaced
	}
	if len(n.Args) == 0 {
		return n
	}
	copied := *n
	copied.Args, copied.Asks = make([]*Node, len(n.Args)), n.Op.Class() == Question
	var read Indexes
	for i, arg := range n.Args {
		arg = arg.Rewrite(replace)
		copied.Args[i], copied.Asks, read = arg, copied.Asks || arg.Asks, Union(read, arg.Locals)
	}
	copied.Locals = slices.DeleteFunc(slices.Clone(n.Locals), func(slot int32) bool { return !read.Has(int(slot)) })
	return &copied
}

// As returns the constant that stands for a node whose value is known.
func (n *Node) As(v Value) *Node {
	return &Node{Op: Const, Type: n.Type, Unit: n.Unit, Span: n.Span, Value: v}
}

// With returns a node in which the locals bound outside it have their values.
func (n *Node) With(locals []Value) *Node {
	if len(n.Locals) == 0 {
		return n
	}
	return n.Rewrite(func(part *Node) *Node {
		if part.Op == Local && n.Locals.Has(part.Slot) {
			return part.As(locals[part.Slot])
		}
		return nil
	})
}
