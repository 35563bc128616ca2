package sim

import (
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// scout finds what the runs of a build could have rolled. It plays a few of them
// again, and asks the solver about each statement as it comes. All this is so
// small a part of a simulation that it needs no context.
type scout struct {
	summary
	build    *build
	solver   *solve.Solver
	possible map[*statement][]ir.Value // the results of tallies, where they can be listed
	whatIfs  []whatIf
}

// scoutWork bounds each question.
const scoutWork = 20_000_000

// site is a statement that rolls, as the scout met it.
type site struct {
	*statement
	run    int64   // the first to reach it
	visits int64   // in that run
	perRun float64 // visits on average
}

func newScout(s summary, b *build) *scout {
	sc := &scout{summary: s, build: b, possible: make(map[*statement][]ir.Value),
		solver: solve.New(s.Pack.Program(), solve.Limits{Cases: 20 * mostForeseen, Work: scoutWork})}
	byRun := make(map[int64][]*site)
	for _, at := range sc.findSites() {
		byRun[at.run] = append(byRun[at.run], at)
	}
	for _, run := range slices.Sorted(maps.Keys(byRun)) {
		sc.examine(run, byRun[run])
	}
	sc.playWhatIfs()
	return sc
}

// replay plays a run again, and returns what it found, or nil if it failed.
// Each random roll is first shown to meet, which may return a roll to take its place.
func (sc *scout) replay(run int64, meet func(a *actor.Actor, s *statement, visit int64, args []ir.Value) *solve.Step) *watch {
	pl, visits := newPlayer(sc.plan, sc.build, new(sc.newSums())), make(map[*statement]int64)
	pl.intercept = func(s *statement, args []ir.Value) (ir.Value, error) {
		var forced *solve.Step
		if s.X.Body.Random {
			visits[s]++
			forced = meet(pl.actor, s, visits[s], args)
		}
		v, err := s.roll.Run(pl.actor, actor.Hooks{}, args...) // even if it is forced, so that later rolls stay the same
		if err != nil || forced == nil {
			return v, err
		}
		for _, cell := range s.X.Body.Sets {
			if state, ok := sc.Pack.Program().Cell(int(cell)).(*ir.Var); ok && err == nil {
				err = pl.actor.Set(state, forced.Env.State[state.Index])
			}
		}
		return forced.Value, err
	}
	if pl.play(context.Background(), run) != nil {
		return nil
	}
	return &pl.watch
}

func (sc *scout) findSites() (all []*site) {
	runs, sites := min(1+sc.runs/100, 100), make(map[*statement]*site)
	for run := range runs {
		sc.replay(run, func(_ *actor.Actor, s *statement, visit int64, _ []ir.Value) *solve.Step {
			if sites[s] == nil {
				sites[s] = &site{statement: s, run: run}
				all = append(all, sites[s])
			}
			if sites[s].run == run {
				sites[s].visits = visit
			}
			sites[s].perRun++
			return nil
		})
	}
	for _, at := range all {
		at.perRun /= float64(runs)
	}
	return all
}

// examine solves each site in the middle of a run and, unless its odds never change, at either end.
func (sc *scout) examine(run int64, sites []*site) {
	type moment struct {
		*statement
		visit int64
	}
	perRun := make(map[moment]float64) // the visits that each stands for
	for _, at := range sites {
		visits := []int64{(at.visits + 1) / 2}
		if body := at.X.Body; !sc.isSteady(body) || len(body.Locals) > 0 {
			visits = append(visits, 1, at.visits)
		}
		for _, visit := range visits {
			perRun[moment{at.statement, visit}] += at.perRun / float64(len(visits))
		}
	}
	known := len(sc.whatIfs)
	usual := sc.replay(run, func(a *actor.Actor, s *statement, visit int64, args []ir.Value) *solve.Step {
		if times := perRun[moment{s, visit}]; times > 0 {
			steps := sc.solve(s, a, args)
			for i, rare := range sc.rareAmong(s, steps, times) {
				sc.whatIfs = append(sc.whatIfs, whatIf{rare: rare, statement: s, run: run, visit: visit, rank: i})
			}
		}
		return nil
	})
	for i := known; i < len(sc.whatIfs); i++ {
		sc.whatIfs[i].usual = usual
	}
}

// solve returns the ways in which a statement's roll can end, or if that is too hard, some rare ones.
func (sc *scout) solve(s *statement, a *actor.Actor, args []ir.Value) []solve.Step {
	env := new(a.Env().Clone())
	steps, err := sc.solver.Steps(context.Background(), s.X, env, args...)
	if err != nil {
		return sc.detours(s, env, args)
	}
	if s.Action == ir.Tally {
		values := slices.Clone(sc.possible[s])
		for _, step := range steps {
			values = append(values, step.Value)
		}
		if values = ir.Distinct(values); len(values) <= mostForeseen {
			sc.possible[s] = values
		}
	}
	return steps
}

func (sc *scout) detours(s *statement, env *eval.Env, args []ir.Value) (steps []solve.Step) {
	const rarest = 1e-3 // commoner ways overlap too much to be added up
	if !s.mayMoveAMean() {
		return nil
	}
	q := &ir.Query{Body: s.X.Body.With(args), Slots: s.X.Slots, Stream: s.X.Stream}
	job := sample.Job{Program: sc.Pack.Program(), Query: q, Env: env, Options: sample.Options{Runs: 1, Work: scoutWork}}
	for r, left := range sample.Detours(context.Background(), job) {
		if r.Chance < rarest {
			steps = append(steps, solve.Step{Value: r.Value, P: num.Shortest(r.Chance), Env: new(left.Clone())})
		}
	}
	return steps
}
