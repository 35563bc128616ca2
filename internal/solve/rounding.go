package solve

import (
	"math/big"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// nearness is what a near question adds to an exact one: a result that is too
// long, or endless, is replaced by a distribution within some total variation
// distance of it, its slack. Its Limbs are 0 while the solver is exact.
//
// A roll that draws from the replacement can be coupled with a true one so that
// they part with a chance of at most that slack. So a node's slack is at most
// the sum of the slacks of all that one evaluation of it can draw from. Slack
// holds that sum for the node being solved, over all its branches, and grows
// again whenever a result is used again: by the memo, by reused and by repeatedly.
// Two things are no such draws. A condition divides the slack by its chance,
// and a chain has no bound on its steps, so it is built exactly.
type nearness struct {
	dist.Rounder
	// whole is set if the question needs every outcome, so that no loop may be cut.
	whole bool
	// reserve is work that is held back until rounding is seen to help.
	reserve int64
	// refused is the attempts that took long to fail.
	refused map[attempt]error
}

// attempt is exact work on a loop or a total: building its chain, or else comparing that with a number.
type attempt struct {
	at        diag.Span
	comparing bool
}

func (s *Solver) isNear() bool { return s.near.Limbs > 0 }

// commit releases the reserve.
func (s *Solver) commit() {
	s.budget.left += s.near.reserve
	s.budget.nextPoll, s.near.reserve = s.budget.left, 0
}

// round shortens a result's weights, if the question is near and they are long.
func (s *Solver) round(r dist.Result) dist.Result {
	if !s.isNear() {
		return r
	}
	rounded := s.near.Round(r)
	if rounded.Dist != r.Dist {
		s.commit()
	}
	return rounded
}

// repeatedly solves what one roll may draw from so many times.
func (s *Solver) repeatedly(times int, solve func() dist.Result) dist.Result {
	r, slack := s.measured(solve)
	s.near.Slack += float64(times) * slack
	return r
}

// measured returns a result with its own slack, which it leaves for the caller to add.
func (s *Solver) measured(solve func() dist.Result) (r dist.Result, slack float64) {
	outer := s.near.Slack
	s.near.Slack = 0
	r = solve()
	slack, s.near.Slack = s.near.Slack, outer
	return r, slack
}

// reused is cached for results, each use of which adds its slack.
func (s *Solver) reused(solve func(memory) dist.Result) func(memory) dist.Result {
	if !s.isNear() {
		return cached(solve)
	}
	known := cached(func(mem memory) (e memoEntry) {
		e.Result, e.slack = s.measured(func() dist.Result { return solve(mem) })
		return e
	})
	return func(mem memory) dist.Result {
		e := known(mem)
		s.near.Slack += e.slack
		return e.Result
	}
}

// conditioned accounts for keeping only the tries that are accepted, which are
// all but the outcome that has no value. That divides their slack by their chance.
func (s *Solver) conditioned(tries dist.Result) {
	if s.near.Slack == 0 {
		return
	}
	s.near.Slack *= 2 // as that chance is itself off by the slack
	if first, _ := tries.At(0); first.Kind() == ir.Never {
		accepted := new(big.Int).Sub(tries.Total(), tries.Weight(0))
		s.near.Slack /= dist.Share(accepted, tries.Total()).Float64()
	}
}

// exactly is guard for a part of a near question that is not to be rounded. It
// keeps back some of the work, for another way.
func (s *Solver) exactly(work func()) error {
	outer, withheld := s.near, min(s.budget.left, max(s.budget.left/3, s.budget.left-trialWork))
	s.near = nearness{}
	s.budget.left -= withheld
	s.budget.nextPoll = s.budget.left
	err := s.guard(work)
	s.near, s.budget.left = outer, max(0, s.budget.left)+withheld
	s.budget.nextPoll = s.budget.left
	return err
}

// try is exactly for an attempt, which is not made again if it was too much work.
func (s *Solver) try(a attempt, work func()) error {
	const long = 10_000_000
	if refusal := s.near.refused[a]; refusal != nil {
		return refusal
	}
	before := s.budget.left
	err := s.exactly(work)
	if gaveUp(err) && before-s.budget.left > long {
		s.near.refused[a] = err
	}
	return err
}

// nearPasses is passes for a near question. A loop that cannot be solved exactly
// is followed until it has all but surely ended.
func (s *Solver) nearPasses(n *node, frame []ir.Value, mem memory, v *view) (r dist.Result) {
	refusal := s.try(attempt{at: n.Span}, func() { r = s.passes(n, frame, mem, v) })
	if !diag.IsLimit(refusal) || s.near.whole {
		abort(refusal)
		return r
	}
	l := s.newLooper(n, frame, mem, v)
	loop := dist.Loop{Start: dist.Result{Value: v.empty, Tag: mem}, Pass: l.pass}
	loop.Merge = func(soFar, part ir.Value) ir.Value { return s.merge(v, soFar, part) }
	loop.Next = func(p progress) (memory, bool) {
		if hasEnded(p) {
			s.commit()
		}
		return p / 2, hasEnded(p)
	}
	return s.near.Unroll(loop)
}

// walk is several for a near sum of parts that change the memory, if that has a faster way.
func (s *Solver) walk(count int, mem memory, v *view, part func(memory) dist.Result) (dist.Result, bool) {
	if !s.isNear() || v.kind != summed && v.kind != length || count < 2 {
		return dist.Result{}, false
	}
	w := s.near.NewWalk(count, mem, func(mem memory) dist.Result {
		return s.repeatedly(count, func() dist.Result { return part(mem) })
	})
	if w == nil {
		return dist.Result{}, false
	}
	s.commit()
	return w.Sum(), true
}

// isLong reports whether the question is near, and the odds of so many rolls need rounding.
func (s *Solver) isLong(count int, d *dist.Dist) bool { return s.isNear() && s.near.IsLong(count, d) }

// sumOf returns the sum of some rolls of d, or nil if it takes adding them one by one.
func (s *Solver) sumOf(count int, d *dist.Dist) *dist.Dist {
	if !s.isLong(count, d) {
		return s.calc.SumOf(count, d)
	}
	s.commit()
	return s.near.SumOf(count, d)
}

// byHalves returns the summary of some copies of a part, rounded at each doubling.
func (f *folding) byHalves(one *dist.Dist, count int) dist.Result {
	if count == 1 {
		return one.With(0)
	}
	half := f.repeatedly(2, func() dist.Result { return f.byHalves(one, count/2) })
	all := f.round(f.combine(f.view, half, half))
	if count%2 == 1 {
		return f.round(f.combine(f.view, all, one.With(0)))
	}
	return all
}

// totalIfExact returns the chain of a total for a near question, or nil if it is to be unrolled.
func (s *Solver) totalIfExact(n *ir.Node, locals []ir.Value, env *eval.Env) (t *chain.Total, _ error) {
	err := s.try(attempt{at: n.Span}, func() { t = must(s.sharedTotal(n, locals, env)) })
	if diag.IsLimit(err) {
		return nil, nil
	}
	return t, err
}

// sides returns the weights of a total's being below, at and above a bound.
func (s *Solver) sides(n *ir.Node, t *chain.Total, bound num.Num) (weights []*big.Int, err error) {
	if !s.isNear() {
		return t.Compare(bound, s.meter(n))
	}
	err = s.try(attempt{n.Span, true}, func() { weights = must(s.sides(n, t, bound)) })
	if !gaveUp(err) {
		return weights, err
	}
	s.commit()
	below, atMost, err := t.Around(bound, 64*s.near.Limbs, s.budget.left, s.meter(n))
	if gaveUp(err) {
		return nil, errPlain
	} else if err != nil {
		return nil, err
	}
	return s.near.Weights(below.Low, num.Max(num.Zero, atMost.Low.Sub(below.High)), num.One.Sub(atMost.High)), nil
}
