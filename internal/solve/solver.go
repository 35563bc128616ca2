// Package solve finds the exact distribution of a checked expression.
//
// It follows every branch of a roll and merges those that reach the same
// value and state, so cost grows with distinct results, not with paths.
// Nothing is rounded or cut off: past its budget, it returns an error.
//
// It never changes a program, so goroutines may solve one at the same time,
// each with a Solver of its own.
package solve

import (
	"cmp"
	"context"
	"errors"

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

	program *ir.Program
	limits  Limits
	ctx     context.Context
	left    int64
}

// New returns a solver.
func New(p *ir.Program, limits Limits) *Solver {
	return &Solver{program: p, limits: Limits{
		Cases:  cmp.Or(limits.Cases, DefaultCases),
		States: cmp.Or(limits.States, DefaultStates),
		Work:   cmp.Or(limits.Work, DefaultWork),
	}}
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

// Asker returns what answers Odds and Mean for an eval.Machine, each as a question of its own.
func (s *Solver) Asker(ctx context.Context) eval.Asker {
	return func(n *ir.Node, locals []ir.Value, env *eval.Env) (ir.Value, error) {
		s.begin(ctx, env)
		return s.ask(n, locals, env)
	}
}

// AppendKey appends bytes that are the same for two memories just if they agree on these cells.
func AppendKey(key []byte, env *eval.Env, cells ir.Indexes) []byte {
	for _, cell := range cells {
		key = appendCell(key, env, int(cell))
	}
	return key
}

func appendCell(key []byte, env *eval.Env, cell int) []byte {
	if cell < len(env.State) {
		return env.State[cell].AppendID(key)
	}
	bag := &env.Bags[cell-len(env.State)]
	key = ir.OfInt(bag.Count).AppendID(key)
	if bag.Count > 0 {
		for _, drawn := range bag.Drawn {
			key = ir.OfInt(drawn).AppendID(key)
		}
	}
	return key
}

func slots(q *ir.Query, first []ir.Value) []ir.Value {
	locals := make([]ir.Value, q.Slots)
	copy(locals, first)
	return locals
}

// begin starts a question. Every Env in it has the stats of this one.
func (s *Solver) begin(ctx context.Context, _ *eval.Env) { s.ctx, s.left = ctx, s.limits.Work }

// spend takes work from the question's budget, and fails if that runs out or the context ends.
func (s *Solver) spend(at diag.Span, units int64) error {
	if s.left -= units; s.left < 0 {
		return diag.Limitf(at, "this is too much work to solve exactly")
	}
	return s.ctx.Err()
}

// dist is Dist within the question under way, for a node given all its query's slots.
func (s *Solver) dist(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	if n.IsChain() {
		return s.chainDist(n, locals, env)
	}
	return nil, errors.ErrUnsupported
}

// steps is Steps within the question under way.
func (s *Solver) steps(n *ir.Node, locals []ir.Value, env *eval.Env) ([]Step, error) {
	return nil, errors.ErrUnsupported
}

// ask answers an Odds or a Mean within the question under way.
func (s *Solver) ask(n *ir.Node, locals []ir.Value, env *eval.Env) (ir.Value, error) {
	if n.Op == ir.Mean && n.Args[0].IsChain() {
		mean, err := s.chainMean(n.Args[0], locals, env)
		return ir.OfNum(mean), err
	}
	d, err := s.dist(n.Args[0], locals, env)
	switch {
	case err != nil:
		return ir.Value{}, err
	case n.Op == ir.Mean:
		return ir.OfNum(d.Mean()), nil
	}
	return ir.OfNum(d.Of(ir.OfBool(true))), nil
}
