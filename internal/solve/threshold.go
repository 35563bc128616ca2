package solve

import (
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// compareDie solves the comparison of one die with a number by counting faces,
// so the die may have more of them than could be listed.
func (s *Solver) compareDie(pair *node, frame []ir.Value, mem memory) (_ dist.Result, ok bool) {
	if s.unoptimised || !pair.Op.Compares() {
		return dist.Result{}, false
	}
	die, bound, side := pair.args[0], pair.args[1], 1
	if die.Fixed() {
		die, bound, side = bound, die, -1
	}
	single := die.Op == ir.Between || die.Op == ir.Dice && die.Args[0].Op == ir.Const && die.Args[0].Value.Num().Equal(num.One)
	if !single || !bound.Fixed() || !die.Args[0].Fixed() || !die.Args[1].Fixed() {
		return dist.Result{}, false
	}
	number := func(n *node) num.Num { return s.solve(n, frame, mem, nil).Value.Num() }
	lo, faces, x := number(die.args[0]), number(die.args[1]), number(bound)
	if die.Op == ir.Dice {
		must(eval.DiceCount(die.Node, lo, faces))
	} else {
		faces = must(eval.BetweenWidth(die.Node, lo, faces))
	}
	s.budget.Spend(8*evalCost + 16*int64(lo.Bits()+faces.Bits()+x.Bits()))
	below, atMost := x.Ceil().Sub(lo).Clamp(num.Zero, faces), x.Floor().Sub(lo).Add(num.One).Clamp(num.Zero, faces)
	wins := num.Zero
	for i, count := range [...]num.Num{below, atMost.Sub(below), faces.Sub(atMost)} {
		if eval.Holds(pair.Op, side*(i-1)) {
			wins = wins.Add(count)
		}
	}
	if wins.Sign() == 0 || wins.Equal(faces) {
		return dist.Result{Value: ir.OfBool(wins.Sign() > 0), Tag: mem}, true
	}
	return s.calc.Chance(wins.Div(faces)).With(mem), true
}

// leftOperand solves the first operand of a pair. A count that is compared with a
// number need not tell apart the counts above that, which for a rare drop are nearly all.
func (s *Solver) leftOperand(pair *node, frame []ir.Value, mem memory) dist.Result {
	x, bound := pair.args[0], pair.args[1]
	if s.unoptimised || !pair.Op.Compares() || !bound.Fixed() || len(bound.Locals)+len(bound.Reads) > 0 || !givesCount(x.Node) {
		return s.solve(x, frame, mem, nil)
	}
	above, _ := s.solve(bound, frame, mem, nil).Value.Num().Floor().Clamp(num.Zero, num.Int(ir.MaxItems)).Int64()
	return s.solve(x, frame, mem, &view{kind: capped, k: int(above) + 1, at: pair})
}

// givesCount reports whether n gives a Count, perhaps through rules and blocks.
func givesCount(n *ir.Node) bool {
	switch {
	case n.Op == ir.Call && !n.Rule.Recursive:
		return givesCount(n.Rule.Body)
	case n.Op == ir.Block:
		return givesCount(n.Args[len(n.Args)-1])
	}
	return n.Op == ir.Count
}

// countUpTo solves a Count for a capped view.
func (s *Solver) countUpTo(n *node, frame []ir.Value, mem memory, limit *view) dist.Result {
	v := viewFor(n)
	v.k = limit.k
	return s.solve(n.args[0], frame, mem, v)
}
