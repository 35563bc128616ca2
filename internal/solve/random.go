package solve

import (
	"math"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// dice solves a Dice or a Between.
func (s *Solver) dice(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	return s.operands(n.args, frame, mem, nil, func(args []ir.Value, mem memory) dist.Result {
		count, lo, faces := 1, num.One, args[1].Num()
		if n.Op == ir.Dice {
			count = must(eval.DiceCount(n.Node, args[0].Num(), faces))
		} else {
			lo = args[0].Num()
			faces = must(eval.BetweenWidth(n.Node, lo, faces))
		}
		switch {
		case v == effects:
			return dist.Result{Tag: mem}
		case count == 0:
			return dist.Result{Value: ir.OfInt(0), Tag: mem}
		}
		width, _ := num.Min(faces, num.Int(math.MaxInt64)).Int64()
		s.budget.Hold(dist.Times(int64(count), width-1)+1, 0)
		return s.sumOf(count, s.calc.Uniform(lo, width)).With(mem)
	})
}

func (s *Solver) chance(n *node, frame []ir.Value, mem memory) dist.Result {
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(asked ir.Value, mem memory) dist.Result {
		p := asked.Num()
		s.note(eval.Note{Node: n.Node, Asked: p})
		if p.Sign() <= 0 || !p.Less(num.One) {
			return dist.Result{Value: ir.OfBool(p.Sign() > 0), Tag: mem}
		}
		return s.calc.Chance(p).With(mem)
	})
}

// weighted goes on with each index whose weight is above 0.
func (s *Solver) weighted(weights []num.Num, total num.Num, then func(int) dist.Result) dist.Result {
	s.budget.Spend(10 * int64(len(weights)))
	return s.calc.Bind(s.calc.Weighted(weights, total).With(0), func(index ir.Value, _ memory) dist.Result {
		i, _, _ := index.Small()
		return then(int(i))
	})
}

// weigh goes on with each way that the weights of a PickArms or, given its
// items, a Pick or Take can fall. No weight changes the memory.
func (s *Solver) weigh(n *node, items, frame []ir.Value, mem memory, then func([]num.Num, num.Num) dist.Result) dist.Result {
	count := len(items)
	if n.Op == ir.PickArms {
		count = n.Slot
	}
	weight := func(i int, mem memory) dist.Result {
		var item ir.Value
		from := n.args[1]
		if n.Op == ir.PickArms {
			from = n.args[i]
		} else {
			item = items[i]
			frame[n.Slot] = item
		}
		r := s.solve(from, frame, mem, nil)
		least, _ := r.At(0)
		abort(eval.Weight(from.Node, item, least.Num()))
		return r
	}
	return s.combinations(make([]ir.Value, count), 0, mem, weight, func(values []ir.Value, _ memory) dist.Result {
		weights, total := make([]num.Num, count, count+1), ir.OfInt(0)
		for i, value := range values {
			weights[i], total = value.Num(), s.add(n, total, value)
		}
		return then(weights, total.Num())
	})
}

// pick goes on with each index that a PickArms or Pick can choose. One past
// the last item stands for its fallback.
func (s *Solver) pick(n *node, items, frame []ir.Value, mem memory, then func(int) dist.Result) dist.Result {
	return s.weigh(n, items, frame, mem, func(weights []num.Num, total num.Num) dist.Result {
		abort(eval.TotalWeight(n.Node, len(weights), total))
		if n.Fallback() != nil {
			weights, total = append(weights, num.One.Sub(total)), num.One
		}
		return s.weighted(weights, total, then)
	})
}

func (s *Solver) pickArm(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	return s.pick(n, nil, frame, mem, func(arm int) dist.Result {
		s.note(eval.Note{Node: n.Node, Index: arm})
		return s.solve(n.args[n.Slot+arm], frame, mem, v)
	})
}

func (s *Solver) pickItem(n *node, frame []ir.Value, mem memory) dist.Result {
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(list ir.Value, mem memory) dist.Result {
		items := list.Items()
		return s.pick(n, items, frame, mem, func(i int) dist.Result {
			if i == len(items) {
				s.note(eval.Note{Node: n.Node, Index: i})
				return s.solve(n.args[2], frame, mem, nil)
			}
			s.note(eval.Note{Node: n.Node, Index: i, Value: items[i]})
			return dist.Result{Value: eval.Picked(n.Node, items[i]), Tag: mem}
		})
	})
}

// add returns the sum of two numbers, which is refused at a node if it is too large.
func (s *Solver) add(at *node, x, y ir.Value) ir.Value {
	s.budget.Spend(evalCost)
	sum := x.Num().Add(y.Num())
	if sum.Bits() >= 64 {
		return s.apply(&ir.Node{Op: ir.Add, Span: at.Span}, x, y)
	}
	return ir.OfNum(sum)
}
