package actor

import (
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// unbounded is the longest stack of a trigger whose for has no known limit.
const unbounded time.Duration = math.MaxInt64

// longestStack returns a time that no stack of a trigger with a for can
// outlast. It covers every rank, since a change of rank leaves timers alone.
func (p *Pack) longestStack(t *ir.Trigger) time.Duration {
	if t.Lasts != nil {
		return slices.Max(t.Lasts)
	}
	return p.longestStacks.get(t, func(t *ir.Trigger) (longest time.Duration) {
		analysis := intervals{budget: 100_000}
		for rank := 1; rank <= t.Source.Ranks; rank++ {
			locals := newScope(t.For.Slots)
			locals[0] = exactly(ir.OfInt(int64(rank)))
			longest = max(longest, ir.Duration(analysis.of(t.For.Body, locals).hi))
		}
		return longest
	})
}

// interval holds every number that an expression can give. For a list, it holds
// every item.
type interval struct {
	lo, hi num.Num
	only   ir.Value // none unless the expression is sure to give this
}

// far stands for infinity: no formula for a time brings it back within 292 years.
var far = num.FromRat(new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), 1024)))

var anything = interval{lo: far.Neg(), hi: far}

// hull returns the least interval that holds the numbers.
func hull(xs ...num.Num) interval {
	if len(xs) == 0 {
		return anything
	}
	lo, hi := slices.MinFunc(xs, num.Num.Cmp), slices.MaxFunc(xs, num.Num.Cmp)
	if lo.TooLarge() || hi.TooLarge() {
		return anything
	}
	return interval{lo: lo, hi: hi}
}

func exactly(v ir.Value) interval {
	items := []ir.Value{v}
	if v.Kind() == ir.List {
		items = v.Items()
	}
	known := covering(items)
	known.only = v
	return known
}

func covering(values []ir.Value) interval {
	numbers := make([]num.Num, len(values))
	for i, v := range values {
		if v.Kind() != ir.Number {
			return anything
		}
		numbers[i] = v.Num()
	}
	return hull(numbers...)
}

func (x interval) times(y interval) interval {
	return hull(x.lo.Mul(y.lo), x.lo.Mul(y.hi), x.hi.Mul(y.lo), x.hi.Mul(y.hi))
}

// scope is what is known of the locals of a rule or clause.
type scope []interval

func newScope(slots int) scope { return slices.Repeat(scope{anything}, slots) }

// intervals is an interval analysis. Of a form that it does not know, or past
// its budget, it claims nothing.
type intervals struct{ budget int64 }

func (in *intervals) of(n *ir.Node, locals scope) interval {
	in.budget -= 1 + int64(len(locals))
	if in.budget < 0 {
		return anything
	}
	if v, ok := in.constant(n, locals); ok {
		return exactly(v)
	}
	operand := func(i int) interval { return in.of(n.Args[i], locals) }
	switch n.Op {
	case ir.Local:
		return locals[n.Slot]
	case ir.Stat, ir.State:
		if d := &n.Var.Domain; d.Limited {
			return hull(d.Lo, d.Hi)
		}
	case ir.Cell:
		return covering(n.Args[0].Type.Table.Columns[n.Slot].Values)
	case ir.Index:
		return in.union(n.Args[:1], locals)
	case ir.Pick:
		return in.union(slices.Concat(n.Args[:1], n.Args[2:]), locals)
	case ir.MakeList, ir.Between:
		return in.union(n.Args, locals)
	case ir.If:
		return in.union(n.Args[1:], locals)
	case ir.PickArms:
		return in.union(n.Args[n.Slot:], locals)
	case ir.Block:
		for _, statement := range n.Args {
			if statement.Op == ir.Let {
				locals[statement.Slot] = in.of(statement.Args[0], locals)
			}
		}
		return operand(len(n.Args) - 1)
	case ir.Call:
		if n.Rule.Recursive {
			return anything
		}
		frame := newScope(n.Rule.Slots)
		for i := range n.Args {
			frame[i] = operand(i)
		}
		return in.of(n.Rule.Body, frame)
	case ir.Dice:
		return operand(0).times(hull(num.One, operand(1).hi))
	case ir.Add:
		x, y := operand(0), operand(1)
		return hull(x.lo.Add(y.lo), x.hi.Add(y.hi))
	case ir.Sub:
		x, y := operand(0), operand(1)
		return hull(x.lo.Sub(y.hi), x.hi.Sub(y.lo))
	case ir.Mul:
		return operand(0).times(operand(1))
	case ir.Div:
		if y := operand(1); y.lo.Sign()*y.hi.Sign() > 0 {
			return operand(0).times(hull(y.lo.Inv(), y.hi.Inv()))
		}
	case ir.Floor, ir.Ceil, ir.Trunc, ir.Round:
		if len(n.Args) == 1 {
			x := operand(0)
			return hull(x.lo.Floor(), x.hi.Ceil())
		}
	case ir.Clamp:
		return hull(operand(1).lo, operand(2).hi)
	case ir.Min, ir.Max:
		return in.extreme(n, locals)
	}
	return anything
}

func (in *intervals) union(nodes []*ir.Node, locals scope) interval {
	var ends []num.Num
	for _, n := range nodes {
		x := in.of(n, locals)
		ends = append(ends, x.lo, x.hi)
	}
	return hull(ends...)
}

// extreme bounds min and max.
func (in *intervals) extreme(n *ir.Node, locals scope) interval {
	list := n.Args[0]
	if list.Op != ir.MakeList || len(list.Args) < 2 {
		return in.union(n.Args, locals)
	}
	better := num.Max
	if n.Op == ir.Min {
		better = num.Min
	}
	best := in.of(list.Args[0], locals)
	for _, item := range list.Args[1:] {
		x := in.of(item, locals)
		best = hull(better(best.lo, x.lo), better(best.hi, x.hi))
	}
	return best
}

// constant evaluates a node that depends only on locals whose values are known.
func (in *intervals) constant(n *ir.Node, locals scope) (ir.Value, bool) {
	if !n.Constant() {
		return ir.Value{}, false
	}
	values := make([]ir.Value, len(locals))
	for _, slot := range n.Locals {
		values[slot] = locals[slot].only
		if values[slot].Kind() == ir.Never {
			return ir.Value{}, false
		}
	}
	var machine eval.Machine
	v, err := machine.Eval(n, values)
	in.budget -= machine.Work()
	return v, err == nil
}
