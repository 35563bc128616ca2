package solve

import (
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// A total is a number that adds up the passes of loops, such as a Tries or the
// Sum of an Until. It may have endless outcomes, so its questions are put to a
// chain instead of a distribution.

// isTotal reports whether n, in a frame of so many slots, is written as one.
// Under a Watch only a wait is, as a chain leaves out what cannot change its result.
func (s *Solver) isTotal(n *ir.Node, slots int) bool {
	return isWait(n) || n.Type.Kind == ir.Number && s.Watch == nil && s.planner.graphOf(graphKey{root: n}, slots) != nil
}

// IsTotal reports whether a query is written as a total, so that its Answer has a Wait.
func (s *Solver) IsTotal(q *ir.Query) bool {
	s.planner.evict()
	return s.isTotal(q.Body, q.Slots)
}

// errPlain is how a question declines a chain, in favour of a distribution.
var errPlain = errors.New("a distribution is cheaper")

// either answers a question from the total that build gives, or else plainly,
// from a distribution. Bounded loops may have that even if their chain is too large.
func either[T any](s *Solver, n *ir.Node, build func() (*chain.Total, error), byChain func(*chain.Total) (T, error), plainly func() (T, error)) (answer T, _ error) {
	t, refusal := build()
	switch {
	case refusal != nil && (!diag.IsLimit(refusal) || s.budget.left < 0 || isWait(n)):
		return answer, refusal
	case refusal == nil && t != nil:
		if answer, err := byChain(t); err != errPlain {
			return answer, err
		}
	}
	answer, err := plainly()
	if refusal != nil && diag.IsLimit(err) {
		return answer, refusal
	}
	return answer, err
}

// totalOf returns what builds the total of a node, which is nil if it is none.
func (s *Solver) totalOf(n *ir.Node, locals []ir.Value, env *eval.Env) func() (*chain.Total, error) {
	return func() (*chain.Total, error) {
		if !s.isTotal(n, len(locals)) {
			return nil, nil
		}
		if s.isNear() {
			return s.totalIfExact(n, locals, env)
		}
		return s.sharedTotal(n, locals, env)
	}
}

// outcomes returns the distribution of a total, or nil if it cannot be listed.
func (s *Solver) outcomes(n *ir.Node, t *chain.Total) (*dist.Dist, error) {
	if t.IsPlainSum() {
		return nil, errPlain
	}
	totals, weights, err := t.Outcomes(int64(s.limits.Cases), s.limits.Work/2, s.meter(n))
	if totals == nil || err != nil {
		return nil, err
	}
	values := make([]ir.Value, len(totals))
	for i, total := range totals {
		values[i] = ir.OfNum(total)
	}
	return dist.FromWeights(values, weights), nil
}

// listed is outcomes for a question that needs them.
func (s *Solver) listed(n *ir.Node, t *chain.Total) (*dist.Dist, error) {
	d, err := s.outcomes(n, t)
	if d != nil || err != nil {
		return d, err
	}
	how := "too many"
	if t.Least == nil || t.Most == nil || t.MayNeverEnd {
		how = "endless"
	}
	return nil, diag.Limitf(n.Span, "this %s has %s outcomes, so they cannot be listed", nounFor(n), how).
		Hintf("Ask for its mean, or compare it with a number.")
}

func nounFor(total *ir.Node) string {
	if total.Op == ir.Tries {
		return "wait"
	}
	return "total"
}

// comparedTotal returns which operand of a comparison is a total that can be
// held against the other, as that is known before it starts, or else -1.
func (s *Solver) comparedTotal(n *ir.Node, slots int) int {
	if !n.Op.Compares() {
		return -1
	}
	for side, total := range n.Args {
		bound := n.Args[1-side]
		early := side == 1 || n.IsChain() || !bound.Reads.Meets(total.Sets)
		if early && len(bound.Sets) == 0 && s.isTotal(total, slots) && (bound.Fixed() || !s.isTotal(bound, slots)) {
			return side
		}
	}
	return -1
}

// compareTotal solves a comparison, given its comparedTotal.
func (s *Solver) compareTotal(n *ir.Node, side int, locals []ir.Value, env *eval.Env, plainly func() (*dist.Dist, error)) (*dist.Dist, error) {
	total := n.Args[side]
	return either(s, total, s.totalOf(total, locals, env), func(t *chain.Total) (d *dist.Dist, err error) {
		if t.IsPlainSum() {
			return nil, errPlain
		}
		holds := make([]ir.Value, 3) // below, at and above the bound
		for i := range holds {
			holds[i] = ir.OfBool(eval.Holds(n.Op, (i-1)*(1-2*side)))
		}
		err = s.guard(func() {
			bounds := must(s.plainDist(n.Args[1-side], locals, env))
			d = s.calc.Values(s.calc.Bind(bounds.With(0), func(bound ir.Value, _ memory) dist.Result {
				weights, err := s.sides(total, t, bound.Num())
				abort(refusedComparison(n, total, bound, err))
				return dist.FromWeights(holds, weights).With(0)
			}))
		})
		return d, err
	}, plainly)
}

func refusedComparison(n, total *ir.Node, bound ir.Value, err error) error {
	switch {
	case errors.Is(err, chain.ErrNoLeast):
		return noLeast(total.Span)
	case !gaveUp(err):
		return err
	case total.Op == ir.Tries:
		return diag.Limitf(n.Span, "the exact chance within %s tries has too many digits to work out", bound.Brief()).
			Hintf("Ask about fewer, or for %s alone, which gives its quantiles.", diag.Shorten(total.Span.Text(), 60))
	}
	return diag.Limitf(n.Span, "this total has too many ways to reach %s, or they have too many digits, to work out exactly", bound.Brief()).
		Hintf("%s Or ask for %s alone, which gives its quantiles.", coarserHint, diag.Shorten(total.Span.Text(), 60))
}

const coarserHint = "Round its items to a coarser unit, as in round(cost, -6)."

func noLeast(total diag.Span) error {
	return diag.Limitf(total, "this total can fall without limit, so only its mean and variance are exact").
		Hintf("Ask for one of those, or keep its items from going below 0.")
}

// compareInPlace solves a comparison of a total within a larger expression. It
// gives no memory, so the total must change none, or none that is looked at.
func (s *Solver) compareInPlace(n *node, side int, frame []ir.Value, mem memory) dist.Result {
	return must(s.compareTotal(n.Node, side, frame, s.memories.all[mem], func() (d *dist.Dist, err error) {
		err = s.guard(func() { d = s.calc.Values(s.operator(n, frame, mem)) })
		return d, err
	})).With(mem)
}

// boundFirst returns a comparison of a wait with a number the other way round,
// since that number is read before the first try. It returns any other node as it is.
func boundFirst(n *ir.Node) *ir.Node {
	if !n.Op.Compares() || !n.IsChain() {
		return n
	}
	turned := *n
	turned.Args = []*ir.Node{n.Args[1], n.Args[0]}
	orders := []ir.Op{ir.Lt, ir.Le, ir.Ge, ir.Gt}
	if i := slices.Index(orders, n.Op); i >= 0 {
		turned.Op = orders[len(orders)-1-i]
	}
	return &turned
}
