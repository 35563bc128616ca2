package study

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

// Scene is what all the actors of a question share.
type Scene struct {
	Pack  *actor.Pack
	After []ir.Step
	// Seed is what triggers roll with. Without one, a trigger that leaves
	// anything to chance is an error, with Unseeded as its hint.
	Seed     *uint64
	Unseeded string
	Limits   solve.Limits

	waits *solve.Waits
}

// Solver returns a new solver with the scene's limits.
func (s *Scene) Solver() *solve.Solver {
	solver := solve.New(s.Pack.Program(), s.Limits)
	solver.Waits = s.waits
	return solver
}

// Sharing returns a copy whose solvers reuse each other's waits, for a run of like questions.
func (s *Scene) Sharing() *Scene {
	shared := *s
	shared.waits = new(solve.Waits)
	return &shared
}

// Actor returns a new actor with the settings, after the events and waits.
func (s *Scene) Actor(ctx context.Context, at At) (*actor.Actor, error) {
	a := s.Pack.NewActor(0)
	if s.Seed != nil {
		a.Reseed(*s.Seed)
	}
	return a, s.Play(ctx, a, at)
}

// Play gives an actor the settings, and then plays the events and waits.
func (s *Scene) Play(ctx context.Context, a *actor.Actor, at At) error {
	if err := at.Apply(a); err != nil {
		return err
	}
	var decide actor.Decider
	if s.Seed == nil && len(s.After) > 0 {
		decide = s.certainOnly(ctx)
	}
	for _, step := range s.After {
		if step.Event == nil {
			if err := a.Advance(ir.Duration(step.Wait)); err != nil {
				return err
			}
			continue
		}
		for range step.Times {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := a.Fire(step.Event, decide); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Scene) certainOnly(ctx context.Context) actor.Decider {
	solver := s.Solver()
	return func(t *ir.Trigger, clause *ir.Query, env *eval.Env, rank ir.Value) (ir.Value, error) {
		d, err := solver.Dist(ctx, clause, env, rank)
		if err != nil {
			return ir.Value{}, err
		}
		if d.Len() > 1 {
			err := diag.Errorf(clause.Body.Span, "what source %s does %s is left to chance", t.Source.Name, t)
			err.Hint = s.Unseeded
			return ir.Value{}, err
		}
		return d.Value(0), nil
	}
}

// Result is the answer to an expression at one combination of settings.
type Result struct {
	At    At
	Query *ir.Query
	*solve.Answer
}

// Answer solves an expression at one combination of settings.
func (s *Scene) Answer(ctx context.Context, expr string, at At) (Result, error) {
	q, err := check.Query(s.Pack.Program(), expr, at.Free())
	if err != nil {
		return Result{}, err
	}
	a, err := s.Actor(ctx, at)
	if err != nil {
		return Result{}, at.Blame(err)
	}
	answer, err := s.Solver().Answer(ctx, q, a.Env())
	return Result{at, q, answer}, at.Blame(err)
}

// Sweep solves an expression at every combination of settings, on all cores.
func (s *Scene) Sweep(ctx context.Context, expr string, settings []ir.Setting) ([]Result, error) {
	combinations, err := Combinations(settings)
	if err != nil {
		return nil, err
	}
	results, shared := make([]Result, len(combinations)), s.Sharing()
	return results, InParallel(len(results), func(i int) (err error) {
		results[i], err = shared.Answer(ctx, expr, combinations[i])
		return err
	})
}

// InParallel runs jobs 0 to n-1 on all cores. After a failure it starts no
// more, and it returns the error of the lowest that failed, as a loop would.
func InParallel(n int, job func(i int) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0))
	errs := make([]error, n)
	for i := 0; i < n && failed.Err() == nil; i++ {
		group.Go(func() error {
			errs[i] = job(i)
			return errs[i]
		})
	}
	if group.Wait() != nil {
		for _, err := range errs {
			if err != nil {
				return err
			}
		}
	}
	return nil
}
