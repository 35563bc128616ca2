package flow

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// failures judges whether an evaluation can fail other than at a limit. When in doubt, it can.
type failures struct {
	known  map[*ir.Node]bool
	lets   map[place]*ir.Node
	wholes map[*ir.Node]bool
}

func newFailures() *failures {
	return &failures{map[*ir.Node]bool{}, map[place]*ir.Node{}, map[*ir.Node]bool{}}
}

// CanFail reports whether evaluating a node might fail, other than at a limit.
func CanFail(n *ir.Node) bool { return newFailures().canFail(n, nil) }

func (f *failures) canFail(n *ir.Node, in *ir.Rule) bool {
	hoststack.Spare()
	can, known := f.known[n]
	if known {
		return can
	}
	if n.Op == ir.Block {
		f.bind(n, in)
	}
	can = f.refuses(n, in) || slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return f.canFail(arg, in) })
	f.known[n] = can
	return can
}

// bind notes the lets of a block, unless f is nil.
func (f *failures) bind(block *ir.Node, in *ir.Rule) {
	for _, statement := range block.Statements() {
		if f != nil && statement.Op == ir.Let {
			f.lets[place{in, statement.Slot}] = statement.Args[0]
		}
	}
}

// refuses reports whether n itself can fail on what its operands give.
func (f *failures) refuses(n *ir.Node, in *ir.Rule) bool {
	switch n.Op {
	case ir.Set, ir.SetAt:
		domain, value := &n.Var.Domain, n.Args[len(n.Args)-1]
		if domain.Items != nil || domain.Each != nil {
			return restricts(n.Var, value)
		}
		return domain.Step.Sign() != 0 && !(domain.Step.Equal(num.One) && domain.Lo.IsInt() && f.whole(value, in))
	case ir.Call:
		for i, arg := range n.Args {
			if restricts(n.Rule.Params[i], arg) {
				return true
			}
		}
		return n.Rule.Recursive || f.canFail(n.Rule.Body, n.Rule)
	}
	return n.Op.CanFail() && !safeAsWritten(n)
}

// safeAsWritten reports whether literal operands keep an operator from failing.
func safeAsWritten(n *ir.Node) bool {
	switch n.Op {
	case ir.Div, ir.FloorDiv, ir.Mod:
		return n.Args[1].Op == ir.Const && n.Args[1].Value.Num().Sign() != 0
	case ir.Min, ir.Max:
		return n.Args[0].Op == ir.MakeList && len(n.Args[0].Args) > 0
	case ir.Convert:
		return !n.MakesRows()
	case ir.Round:
		return len(n.Args) == 1 || isCount(n.Args[1])
	case ir.Clamp:
		return inOrder(n.Args[1], n.Args[2])
	case ir.Repeat:
		return isCount(n.Args[0])
	case ir.Dice:
		return isCount(n.Args[0]) && isCount(n.Args[1]) && n.Args[1].Value.Num().Sign() > 0
	case ir.Between:
		return isCount(n.Args[0]) && isCount(n.Args[1]) && inOrder(n.Args[0], n.Args[1])
	case ir.PickArms:
		total := num.Zero
		for _, weight := range n.Weights() {
			if weight.Op != ir.Const || weight.Value.Num().Sign() < 0 {
				return false
			}
			total = total.Add(weight.Value.Num())
		}
		return eval.TotalWeight(n, n.Slot, total) == nil
	}
	return false
}

func divides(n *ir.Node) bool { return n.Op == ir.Div || n.Op == ir.FloorDiv || n.Op == ir.Mod }

func isCount(n *ir.Node) bool { return n.Op == ir.Const && eval.Count(n, n.Value.Num()) == nil }

func inOrder(lo, hi *ir.Node) bool {
	return lo.Op == ir.Const && hi.Op == ir.Const && !hi.Value.Num().Less(lo.Value.Num())
}

// restricts reports whether a parameter can refuse an argument.
func restricts(param *ir.Var, arg *ir.Node) bool {
	if arg.Op == ir.Const {
		return !param.Domain.Allows(arg.Value)
	}
	return param.Domain.Restricts()
}

// whole reports whether n always gives a whole number, or a list of them.
func (f *failures) whole(n *ir.Node, in *ir.Rule) bool {
	hoststack.Spare()
	is, known := f.wholes[n]
	if known {
		return is
	}
	all := func(args []*ir.Node) bool {
		return !slices.ContainsFunc(args, func(arg *ir.Node) bool { return !f.whole(arg, in) })
	}
	switch n.Op {
	case ir.Dice, ir.Between, ir.Floor, ir.Ceil, ir.Trunc, ir.FloorDiv, ir.Len, ir.Count:
		is = true
	case ir.Const:
		is = n.Type.Kind == ir.Number && n.Value.Num().IsInt()
	case ir.State, ir.StateAt:
		domain := &n.Var.Domain
		is = domain.Step.Sign() != 0 && domain.Step.IsInt() && domain.Lo.IsInt()
	case ir.Local:
		bound := f.lets[place{in, n.Slot}]
		is = bound != nil && f.whole(bound, in)
	case ir.Cell:
		values := n.Column().Values
		is = !slices.ContainsFunc(values, func(v ir.Value) bool { return !v.Num().IsInt() })
	case ir.Neg, ir.Abs, ir.Add, ir.Sub, ir.Mul, ir.Mod, ir.Clamp, ir.Min, ir.Max, ir.Sum, ir.MakeList:
		is = all(n.Args)
	case ir.Round:
		is = len(n.Args) == 1
	case ir.Repeat:
		is = f.whole(n.Item(), in)
	case ir.If, ir.PickArms:
		is = all(n.Results())
	case ir.Block:
		f.bind(n, in)
		is = all(n.Results())
	case ir.Call:
		is = !n.Rule.Recursive && f.whole(n.Rule.Body, n.Rule)
	}
	f.wholes[n] = is
	return is
}
