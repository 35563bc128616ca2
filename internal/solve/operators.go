package solve

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// operands goes on with each combination of the values of some nodes. Unless nil,
// validate sees each value before the next node is solved.
func (s *Solver) operands(nodes []*node, frame []ir.Value, mem memory,
	validate func(i int, v ir.Value), then func([]ir.Value, memory) dist.Result,
) dist.Result {
	return s.combinations(make([]ir.Value, len(nodes)), 0, mem, func(i int, mem memory) dist.Result {
		r := s.solve(nodes[i], frame, mem, nil)
		for j := 0; validate != nil && j < r.Len(); j++ {
			value, _ := r.At(j)
			validate(i, value)
		}
		return r
	}, then)
}

// combinations fills values from an index on, in every way that operand gives them.
func (s *Solver) combinations(values []ir.Value, from int, mem memory,
	operand func(int, memory) dist.Result, then func([]ir.Value, memory) dist.Result,
) dist.Result {
	// Until one leaves the memory in doubt, they are independent, and each is solved once.
	type uncertain struct {
		dist.Result
		index int
	}
	var open []uncertain
	ways := int64(1)
	for tagged := false; from < len(values) && !tagged; from++ {
		r := operand(from, mem)
		values[from], mem, tagged = r.Value, r.Tag, r.Tagged()
		if r.Dist != nil {
			open, ways = append(open, uncertain{r, from}), dist.Times(ways, int64(r.Len()))
			s.budget.Expect(dist.Times(ways, 2*nodeCost))
		}
	}
	if open == nil {
		return then(values, mem)
	}
	var fill func(open []uncertain, left memory) dist.Result
	fill = func(open []uncertain, left memory) dist.Result {
		if len(open) == 0 {
			return s.combinations(values, from, left, operand, then)
		}
		return s.calc.Bind(open[0].Result, func(value ir.Value, left memory) dist.Result {
			values[open[0].index] = value
			if !open[0].Tagged() {
				left = mem
			}
			return fill(open[1:], left)
		})
	}
	return fill(open, mem)
}

// operator solves a pure operator.
func (s *Solver) operator(n *node, frame []ir.Value, mem memory) dist.Result {
	pair, rounding := n, exactly
	if x := n.args[0]; rounds(n) && (x.Op == ir.Div || x.Op == ir.Mul) {
		pair, rounding = x, n.Op
	}
	if len(pair.args) != 2 {
		return s.operands(n.args, frame, mem, nil, func(args []ir.Value, mem memory) dist.Result {
			return dist.Result{Value: s.apply(n.Node, args...), Tag: mem}
		})
	}
	apply := func(x, y ir.Value) ir.Value {
		x = s.apply(pair.Node, x, y)
		if pair != n {
			return s.apply(n.Node, x)
		}
		return x
	}
	if r, ok := s.compareDie(pair, frame, mem); ok {
		return r
	}
	a := s.leftOperand(pair, frame, mem)
	if a.Tagged() {
		return s.calc.Join(a, func(mem memory) dist.Result { return s.solve(pair.args[1], frame, mem, nil) }, apply)
	}
	return s.binary(pair.Op, rounding, a, s.solve(pair.args[1], frame, a.Tag, nil), apply)
}

// exactly stands for no rounding.
const exactly = ir.Const

// rounds reports whether a node makes its one operand whole.
func rounds(n *node) bool {
	return n.Op == ir.Floor || n.Op == ir.Ceil || n.Op == ir.Trunc || n.Op == ir.Round && len(n.args) == 1
}

// binary combines independent operands: all at once if there is a way to, and otherwise pair by pair.
func (s *Solver) binary(op, rounding ir.Op, a, b dist.Result, apply func(x, y ir.Value) ir.Value) dist.Result {
	const fewPairs = 8
	pairs := dist.Times(a.Len(), b.Len())
	if !b.Tagged() && pairs > fewPairs {
		if d := s.vectorised(op, rounding, s.calc.Values(a), s.calc.Values(b)); d != nil {
			return d.With(b.Tag)
		}
	}
	if op == ir.MakeRecord {
		s.budget.Hold(pairs, 0)
	}
	s.budget.Expect(dist.Times(pairs, nodeCost+evalCost))
	return s.calc.Join(a, func(memory) dist.Result { return b }, apply)
}

func (s *Solver) vectorised(op, rounding ir.Op, a, b *dist.Dist) *dist.Dist {
	switch {
	case op == ir.Add:
		return s.calc.Add(a, b)
	case op == ir.Sub:
		return s.calc.Add(a, s.calc.Neg(b))
	case op == ir.Mul:
		return s.calc.Mul(a, b, rounding)
	case op == ir.FloorDiv:
		return s.calc.Quotient(a, b, ir.Floor)
	case op == ir.Div && rounding != exactly:
		return s.calc.Quotient(a, b, rounding)
	case op.Compares():
		return s.calc.Compare(a, b, eval.Holds(op, -1), eval.Holds(op, 0), eval.Holds(op, 1))
	}
	return nil
}

// apply is eval.Apply within the budget.
func (s *Solver) apply(n *ir.Node, args ...ir.Value) ir.Value {
	meter := eval.Meter{Left: eval.MaxWork}
	value := must(eval.Apply(n, args, &meter))
	made := 0
	if n.Op != ir.Field && n.Op != ir.Index {
		made = len(value.Items())
	}
	work := eval.MaxWork - meter.Left
	switch _, den, small := value.Small(); {
	case value.Kind() == ir.Number && !small:
		work *= 4 // the meter counts lowest terms lightly
	case den > 1:
		work += 4
	}
	s.budget.Spend(evalCost*(3+work) + itemCost*int64(made))
	return value
}
