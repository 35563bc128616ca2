// Package solve finds the exact distribution of a checked expression.
//
// It follows every branch of a roll and merges those that reach the same
// value and state, so cost grows with distinct results, not with paths.
// Nothing is rounded or cut off, unless a question is asked as Near: past its
// budget, it returns an error.
//
// It never changes a program, so goroutines may solve one at the same time,
// each with a Solver of its own.
package solve

import (
	"cmp"
	"context"
	"errors"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// The limits that a zero stands for.
const (
	DefaultCases  = 2_000_000
	DefaultStates = 100_000
	DefaultWork   = 2_000_000_000
)

// Limits bounds one question.
type Limits struct {
	Cases  int   // outcomes held in one distribution
	States int   // of a chain
	Work   int64 // a unit is about one multiplication of 64-bit words, or a nanosecond
}

// Solver answers questions about one program. It belongs to one goroutine.
// Each question has a fresh budget, and none depends on those before it.
type Solver struct {
	// Watch, if set, is told at least once in each question of every branch of
	// an If, arm of a PickArms and item of a Pick, Take or Draw that has a
	// probability above 0, and of every operand of a Chance. Only a note's
	// Node, Index, Asked and an item's Value are to be relied on.
	Watch func(eval.Note)
	// Waits, if set, spares it building a total that another solver just has.
	Waits *Waits
	// Known, if set, may return the odds of a call that has no memory and goes
	// at most half of ir.MaxCallDepth deep, which is then not solved.
	Known func(rule *ir.Rule, args []ir.Value, env *eval.Env) *dist.Dist

	program *ir.Program
	limits  Limits
	budget  budget
	calc    dist.Calc
	planner planner

	// These last for one question.
	memories    memories
	memo        memo
	pools       pools
	abstraction abstraction
	activeCalls map[string]bool // the calls of recursive rules that are under way
	depth       int             // of calls
	deepest     int             // the greatest depth within the node being solved
	near        nearness
	unoptimised bool // everything is solved in the order in which it is written

	machines []*eval.Machine // for what is not random; one that asks needs the next
	running  int             // how many of them are
	key      []byte
}

// New returns a solver.
func New(p *ir.Program, limits Limits) *Solver {
	s := &Solver{program: p, limits: Limits{
		Cases:  cmp.Or(limits.Cases, DefaultCases),
		States: cmp.Or(limits.States, DefaultStates),
		Work:   cmp.Or(limits.Work, DefaultWork),
	}}
	s.calc.Meter = &s.budget
	for _, state := range p.States {
		s.memories.defaults = append(s.memories.defaults, state.Default)
	}
	return s
}

// Step is one way for an evaluation to end.
type Step struct {
	Value ir.Value
	P     num.Num
	// Env is the memory left, and must not be changed. Within one question,
	// equal memories are one pointer.
	Env *eval.Env
}

// Dist returns the distribution of a query, with these values in its first slots.
func (s *Solver) Dist(ctx context.Context, q *ir.Query, env *eval.Env, first ...ir.Value) (*dist.Dist, error) {
	s.begin(ctx, env)
	return s.dist(q.Body, slots(q, first), env)
}

// Steps returns the joint distribution of a query's value and the memory it leaves.
func (s *Solver) Steps(ctx context.Context, q *ir.Query, env *eval.Env, first ...ir.Value) ([]Step, error) {
	s.begin(ctx, env)
	return s.steps(q.Body, slots(q, first), env)
}

// LimitWork changes the limit on the work of later questions.
func (s *Solver) LimitWork(work int64) { s.limits.Work = work }

// Spent returns the work that the latest question took, in the units of Limits.Work.
func (s *Solver) Spent() int64 { return s.budget.limits.Work - s.budget.left }

// Asker returns what answers Odds, Mean and the like for an eval.Machine, each as a question of its own.
func (s *Solver) Asker(ctx context.Context) eval.Asker {
	return func(n *ir.Node, locals []ir.Value, env *eval.Env) (ir.Value, error) {
		s.begin(ctx, env)
		return s.ask(n, locals, env)
	}
}

func slots(q *ir.Query, first []ir.Value) []ir.Value {
	locals := make([]ir.Value, q.Slots)
	copy(locals, first)
	return locals
}

// begin starts a question. Every Env in it has the stats of this one.
func (s *Solver) begin(ctx context.Context, env *eval.Env) {
	s.budget = budget{ctx: ctx, limits: s.limits, left: s.limits.Work, nextPoll: s.limits.Work}
	s.memories.reset(env.Stats)
	s.memo.reset()
	s.pools, s.abstraction = pools{}, abstraction{}
	s.planner.evict()
}

// spend takes work from the question's budget, and fails if that runs out or the context ends.
func (s *Solver) spend(at diag.Span, units int64) error {
	s.budget.at = at
	return s.budget.take(units)
}

// dist is Dist within the question under way, for a node given all its query's slots.
func (s *Solver) dist(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	return either(s, n, s.totalOf(n, locals, env),
		func(t *chain.Total) (*dist.Dist, error) { return s.listed(n, t) },
		func() (*dist.Dist, error) { return s.directDist(n, locals, env) })
}

// directDist is dist for a node that is not to be taken as a total.
func (s *Solver) directDist(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	if n.Op == ir.LongRun {
		return s.longRun(n, locals, env)
	}
	if side := s.comparedTotal(n, len(locals)); side >= 0 {
		return s.compareTotal(n, side, locals, env, func() (*dist.Dist, error) { return s.plainDist(n, locals, env) })
	}
	return s.plainDist(n, locals, env)
}

// plainDist follows every branch of a node.
func (s *Solver) plainDist(n *ir.Node, locals []ir.Value, env *eval.Env) (d *dist.Dist, err error) {
	err = s.answer(n, locals, env, valuesOnly, func(r dist.Result) { d = s.calc.Values(r) })
	return d, err
}

// steps is Steps within the question under way.
func (s *Solver) steps(n *ir.Node, locals []ir.Value, env *eval.Env) (steps []Step, err error) {
	if n.Op == ir.LongRun {
		return nil, diag.Errorf(n.Span, "this is a question about many rolls, so it is not one step").
			Hintf("Give just what is rolled.")
	}
	err = s.answer(n, locals, env, keepingMemory, func(r dist.Result) {
		steps = make([]Step, r.Len())
		for i := range steps {
			s.budget.Spend(r.ReducingCost())
			value, left := r.At(i)
			steps[i] = Step{value, r.P(i), s.memories.all[left]}
		}
	})
	return steps, err
}

// answer solves a node and hands over the result.
func (s *Solver) answer(n *ir.Node, locals []ir.Value, env *eval.Env, m rewriteMode, use func(dist.Result)) error {
	outer := s.abstraction
	defer func() { s.abstraction = outer }()
	run := func() {
		how := m
		s.budget.at = n.Span
		if s.unoptimised {
			how = asWritten
		}
		planned := s.planner.body(n, len(locals), how)
		var v *view
		if m == valuesOnly {
			s.abstract(n, planned.Sets, planned.loops, len(locals), env)
			if planned.loops && n.Type.Kind == ir.Bool && !n.Op.Compares() {
				v = final
			}
		}
		frame := make([]ir.Value, planned.slots)
		copy(frame, locals)
		use(s.solve(planned.node, frame, s.intern(env), v))
	}
	err := s.guard(run)
	if _, ofRoll := errors.AsType[*diag.Error](err); !ofRoll || diag.IsLimit(err) || s.unoptimised {
		return err
	}
	// Shortcuts change the order of work, so they can meet an error that an
	// earlier one always hides from a roll.
	s.unoptimised = true
	withheld := max(0, s.budget.left-DefaultWork/10)
	s.budget.left -= withheld
	s.budget.nextPoll = s.budget.left
	if first := s.guard(run); first != nil && !diag.IsLimit(first) {
		err = first
	}
	s.unoptimised = false
	s.budget.left += withheld
	return err
}

// failure carries an error up from deep in a solve. No answer survives one,
// so every caller on the way would only pass it on.
type failure struct{ error }

func must[T any](v T, err error) T {
	abort(err)
	return v
}

func abort(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// guard returns the failure of work, if any.
func (s *Solver) guard(work func()) (err error) {
	depth, running, mark := s.depth, s.running, s.calc.Mark()
	slack := s.near.Slack
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case failure:
			err, s.depth, s.running, s.activeCalls = stop.error, depth, running, nil
			s.calc.Reset(mark)
			s.near.Slack = slack
		default:
			panic(stop)
		}
	}()
	work()
	return nil
}
