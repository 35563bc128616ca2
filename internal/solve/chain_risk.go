package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// These judge, without solving, whether an evaluation can fail other than at a
// limit. When in doubt, it can.

// risky reports whether n, or anything that it evaluates, can fail.
func (f *flow) risky(n *ir.Node, in *ir.Rule) bool {
	risk, known := f.risks[n]
	if known {
		return risk
	}
	switch n.Op {
	case ir.Const, ir.Local, ir.Stat, ir.State, ir.Draw, ir.If, ir.And, ir.Or, ir.Let:
	case ir.Block:
		f.bind(n, in)
	case ir.Set:
		risk = f.refuses(n, in)
	case ir.Call:
		risk = n.Rule.Recursive || f.risky(n.Rule.Body, n.Rule)
		for i, arg := range n.Args {
			risk = risk || restricts(n.Rule.Params[i], arg)
		}
	default:
		risk = !safe(n)
	}
	risk = risk || slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return f.risky(arg, in) })
	f.risks[n] = risk
	return risk
}

// safe reports whether an operator or a draw accepts whatever its operands give.
func safe(n *ir.Node) bool {
	switch n.Op {
	case ir.Neg, ir.Not, ir.Add, ir.Sub, ir.Mul, ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.In,
		ir.JoinText, ir.JoinList, ir.MakeList, ir.MakeRecord, ir.Field, ir.Cell, ir.Floor, ir.Ceil, ir.Trunc,
		ir.Abs, ir.Sum, ir.Len, ir.Count, ir.Any, ir.All, ir.Sort, ir.Unique, ir.Chance:
		return true
	case ir.Div, ir.FloorDiv, ir.Mod:
		return n.Args[1].Op == ir.Const && n.Args[1].Value.Num().Sign() != 0
	case ir.Min, ir.Max:
		return n.Args[0].Op == ir.MakeList && len(n.Args[0].Args) > 0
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
		for _, weight := range n.Args[:n.Slot] {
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
	return param.Domain.Limited || param.Domain.Items != nil
}

// refuses reports whether a Set can be given a value that its state does not allow.
func (f *flow) refuses(set *ir.Node, in *ir.Rule) bool {
	domain, value := &set.Var.Domain, set.Args[0]
	if domain.Items != nil {
		return restricts(set.Var, value)
	}
	return domain.Step.Sign() != 0 && !(domain.Step.Equal(num.One) && domain.Lo.IsInt() && f.whole(value, in))
}

// whole reports whether n always gives a whole number, or a list of them.
func (f *flow) whole(n *ir.Node, in *ir.Rule) bool {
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
	case ir.State:
		domain := &n.Var.Domain
		is = domain.Step.Sign() != 0 && domain.Step.IsInt() && domain.Lo.IsInt()
	case ir.Local:
		bound := f.lets[place{in, n.Slot}]
		is = bound != nil && f.whole(bound, in)
	case ir.Cell:
		values := n.Args[0].Type.Table.Columns[n.Slot].Values
		is = !slices.ContainsFunc(values, func(v ir.Value) bool { return !v.Num().IsInt() })
	case ir.Neg, ir.Abs, ir.Add, ir.Sub, ir.Mul, ir.Mod, ir.Clamp, ir.Min, ir.Max, ir.Sum, ir.MakeList:
		is = all(n.Args)
	case ir.Round:
		is = len(n.Args) == 1
	case ir.If, ir.Repeat:
		is = all(n.Args[1:])
	case ir.PickArms:
		is = all(n.Args[n.Slot:])
	case ir.Block:
		f.bind(n, in)
		is = all(n.Args[len(n.Args)-1:])
	case ir.Call:
		is = !n.Rule.Recursive && f.whole(n.Rule.Body, n.Rule)
	}
	f.wholes[n] = is
	return is
}
