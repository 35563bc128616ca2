package study

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// Scene is what all the actors of a question share.
type Scene struct {
	Pack  *actor.Pack
	After []ir.Step
	// Seed is what triggers roll with. Without one, a trigger that leaves
	// anything to chance is an error, with Unseeded as its hint.
	Seed      *uint64
	Unseeded  string
	Limits    solve.Limits
	Estimates Estimates
	// Within has numbers of tries after which to say how a wait stands.
	Within []int64

	waits *solve.Waits
}

// Ladder returns what answers the scene's questions.
func (s *Scene) Ladder() Ladder {
	return Ladder{Program: s.Pack.Program(), Limits: s.Limits, Estimates: s.Estimates, Waits: s.waits}
}

// Solver returns a new solver with the scene's limits.
func (s *Scene) Solver() *solve.Solver { return s.Ladder().Solver() }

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
	*Answer
	Streaks []Streak // one for each of the scene's Within
}

// Answer answers an expression at one combination of settings.
func (s *Scene) Answer(ctx context.Context, expr string, at At) (Result, error) {
	q, err := check.Query(s.Pack.Program(), expr, at.Free())
	if err != nil {
		return Result{}, err
	}
	a, err := s.Actor(ctx, at)
	if err != nil {
		return Result{}, at.Blame(err)
	}
	r := Result{At: at, Query: q}
	if r.Answer, err = s.Ladder().Answer(ctx, q, a.Env()); err != nil {
		return r, at.Blame(err)
	}
	for _, tries := range s.Within {
		if r.Wait == nil {
			return r, diag.Errorf(q.Body.Span, "--within is about a wait, and this is not one").Hintf("Ask for the likes of tries(C) alone, where C is what is waited for.")
		}
		streak, err := s.Ladder().streak(ctx, r, a.Env(), tries)
		if err != nil {
			return r, at.Blame(err)
		}
		r.Streaks = append(r.Streaks, streak)
	}
	return r, nil
}

// Sweep answers an expression at every combination of settings, on all cores.
//
// Once a point has had to be estimated, the solver gives way sooner at those
// that are well past it, and they share the work of sampling.
func (s *Scene) Sweep(ctx context.Context, expr string, settings []ir.Setting) ([]Result, error) {
	combinations, err := Combinations(settings)
	if err != nil {
		return nil, err
	}
	results, shared := make([]Result, len(combinations)), s.Sharing()
	shared.Estimates.Work = sample.DefaultWork / int64(min(len(results), mostShares))
	for from, size := 0, 1; from < len(results); from, size = from+size, 2*size {
		if !s.Estimates.Allowed {
			size = len(results)
		}
		wave := results[from:min(from+size, len(results))]
		if err := InParallel(len(wave), func(i int) (err error) {
			wave[i], err = shared.Answer(ctx, expr, combinations[from+i])
			return err
		}); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(wave, func(r Result) bool { return r.Accuracy != Exact }) {
			shared.Estimates.FailFast = true
		}
	}
	return results, nil
}

// mostShares is the most ways in which a sweep splits the work of sampling.
const mostShares = 20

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
	_ = group.Wait() // which is the first in time
	return cmp.Or(errs...)
}
