package residual

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// These take terms of any type.

// If chooses by a bool.
func (b *Builder) If(condition, then, otherwise Term) Term {
	switch {
	case condition == True || then == otherwise:
		return then
	case condition == False:
		return otherwise
	case b.isNegation(condition):
		return b.If(b.Not(condition), otherwise, then)
	case !b.IsWhole(then, otherwise):
		return b.intern(node{kind: choice}, condition, then, otherwise)
	case then.id == otherwise.id:
		return b.Sum(otherwise, b.times(condition, int64(then.add)-int64(otherwise.add)))
	}
	shift := int64(otherwise.add)
	then, otherwise = b.Plus(then, -shift), b.Plus(otherwise, -shift)
	x0, x1 := b.Range(then)
	y0, y1 := b.Range(otherwise)
	if tested := b.argsOf(condition.id); b.nodes[condition.id].kind == positive && tested[0].id == otherwise.id {
		y1 = min(y1, int64(-tested[0].add)) // since it is only chosen when that is not above 0
	}
	return b.Plus(b.intern(b.wholeNode(choice, min(x0, y0), max(x1, y1)), condition, then, otherwise), shift)
}

// isNegation reports whether a bool is 1 less another node.
func (b *Builder) isNegation(t Term) bool {
	parts := b.argsOf(t.id)
	return t.add == 1 && b.nodes[t.id].kind == sum && len(parts) == 1 && parts[0].add == -1
}

// Function is an operation that waits until all its arguments are known. It is
// not called on a failure, which it passes on, or as a bool makes false.
type Function struct {
	Call      func(args []ir.Value) ir.Value
	Bools     []bool // which arguments are
	GivesBool bool
}

// Define returns the number of a new function.
func (b *Builder) Define(f Function) int {
	b.functions = append(b.functions, f)
	return len(b.functions) - 1
}

// Apply calls the function that has a number.
func (b *Builder) Apply(number int, args ...Term) Term {
	f := &b.functions[number]
	if slices.ContainsFunc(args, func(arg Term) bool { return b.nodes[arg.id].kind != constant }) {
		n := node{kind: applied}
		if f.GivesBool {
			n = b.wholeNode(applied, 0, 1)
		}
		n.aux = int32(number)
		return b.intern(n, args...)
	}
	values := make([]ir.Value, len(args))
	for i, arg := range args {
		values[i], _ = b.Value(arg, f.Bools[i])
	}
	var result ir.Value
	if !slices.ContainsFunc(values, isFailure) {
		result = f.Call(values)
	}
	if f.GivesBool {
		result = ir.OfBool(result.Bool())
	}
	return b.Constant(result)
}

func isFailure(v ir.Value) bool { return v.Kind() == ir.Never }

// Sorted returns the sorted list of some items, which are no bools, given pairs of each and its copies.
func (b *Builder) Sorted(pairs ...Term) Term {
	return b.sorted(b.Constant(ir.OfList(nil)), pairs)
}

func (b *Builder) sorted(known Term, pairs []Term) Term {
	list, _ := b.Value(known, false)
	items, open := slices.Clip(list.Items()), []Term{known}
	for pair := range slices.Chunk(pairs, 2) {
		item, isConstant := b.Value(pair[0], false)
		switch copies, counted := pair[1].Int(); {
		case counted && (copies <= 0 || isFailure(item) && isConstant):
		case counted && isConstant:
			b.meter.Spend(40 * int64(copies+len(items)))
			items = append(items, slices.Repeat([]ir.Value{item}, copies)...)
		default:
			open = append(open, pair...)
		}
	}
	if len(items) > len(list.Items()) {
		slices.SortFunc(items, ir.Compare)
		open[0] = b.Constant(ir.OfList(items))
	}
	if len(open) == 1 {
		return open[0]
	}
	return b.intern(node{kind: multiset}, open...)
}
