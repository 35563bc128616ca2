package solve

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// statements is sum for a Block. A let of a loop or a total has endless values,
// so where the result only adds it up, it is added as it is rolled instead.
func (l *lowerer) statements(block, scale *ir.Node, next *instruction) *instruction {
	statements, result := block.Statements(), block.Results()[0]
	addends := make([]*ir.Node, len(statements))
	for i, let := range statements {
		if let.Op == ir.Let && result.Locals.Has(let.Slot) && l.loops(let) && l.readers(let.Slot, statements[i+1:]) == nil {
			addends[i], result = l.extract(let, statements[i+1:], result)
		}
	}
	next = l.sum(result, scale, next)
	for i, statement := range slices.Backward(statements) {
		switch {
		case addends[i] != nil:
			next = l.sum(addends[i], scale, next)
		case statement.Op == ir.Let && l.readers(statement.Slot, block.Args[i+1:]) != nil:
			next = l.bind(statement.Slot, statement.Args[0], next)
		default:
			next = l.instruct(branches, l.before(zero, statement), next)
		}
	}
	return next
}

// extract returns what a let adds to a block's result, and the rest of that. The
// first is nil unless it is all that reads the let, and is known before the later statements.
func (l *lowerer) extract(let *ir.Node, later []*ir.Node, result *ir.Node) (addend, rest *ir.Node) {
	linear, rest := l.split(result, let)
	if linear == nil || rest.Locals.Has(let.Slot) || !linear.Fixed() || len(linear.Reads) > 0 ||
		slices.ContainsFunc(later, func(n *ir.Node) bool { return n.Op == ir.Let && linear.Locals.Has(n.Slot) }) {
		return nil, result
	}
	value := let.Args[0]
	if value.Type.Kind == ir.Number {
		return l.arithmetic(ir.Mul, l.substitute(linear, let.Slot, one), value), rest
	}
	list := value
	if value.Op == ir.Summaries {
		list = value.Args[0]
	}
	// What is linear in a list is the sum of what it makes of each item alone.
	return l.sumOver(list, func(item *ir.Node) *ir.Node {
		alone := l.op(ir.MakeList, list.Type, item)
		if value.Op == ir.Summaries {
			alone = l.with(&ir.Node{Op: ir.Summaries, Type: value.Type, Span: value.Span}, append([]*ir.Node{alone}, value.Args[1:]...)...)
		}
		return l.substitute(linear, let.Slot, alone)
	}), rest
}

// split returns a part of a number that is linear in a let, or nil, and the rest.
func (l *lowerer) split(n, let *ir.Node) (linear, rest *ir.Node) {
	if additive(n, let) {
		return n, zero
	}
	readers := l.readers(let.Slot, n.Args)
	switch {
	case readers == nil:
	case n.Op == ir.Add || n.Op == ir.Sub:
		x, restOfX := l.split(n.Args[0], let)
		y, restOfY := l.split(n.Args[1], let)
		if x != nil || y != nil {
			return l.arithmetic(n.Op, cmp.Or(x, zero), cmp.Or(y, zero)), l.with(n, restOfX, restOfY)
		}
	case len(readers) == 1 && (n.Op == ir.Mul || n.Op == ir.Neg || n.Op == ir.Div && readers[0] == 0):
		linears, rests := slices.Clone(n.Args), slices.Clone(n.Args)
		at := readers[0]
		if linears[at], rests[at] = l.split(n.Args[at], let); linears[at] != nil {
			return l.with(&ir.Node{Op: n.Op, Type: n.Type, Span: n.Span}, linears...), l.with(n, rests...)
		}
	}
	return nil, n
}

// additive reports whether n is a let of a number, or a sum, count or length of a let of a list.
func additive(n, let *ir.Node) bool {
	if value := let.Args[0]; value.Op == ir.Summaries {
		if n.Op != ir.Field || !reads(n.Args[0], let.Slot) {
			return false
		}
		reader := value.Args[1+n.Slot]
		return reader.Op == ir.Sum || reader.Op == ir.Count || reader.Op == ir.Len
	}
	return reads(n, let.Slot) || isCounter(n, let.Slot) && !idempotent(n)
}
