package sim

import (
	"context"
	"fmt"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// player plays runs of one build, for one job.
type player struct {
	watch
	build    *build
	observer actor.Observer
	agenda   agenda
	actions  int64      // so far in this run
	lets     []ir.Value // that the next statement can see
	// intercept, if set, makes each roll in the player's place.
	intercept func(s *statement, args []ir.Value) (ir.Value, error)
}

func newPlayer(p *plan, b *build, s *sums) *player {
	pl := &player{watch: newWatch(p, s), build: b, agenda: make(agenda, len(p.lines))}
	pl.observer.Buff = func(actor.BuffNews) { pl.changed = true }
	return pl
}

var runsStream = draw.Hash("run")

// play fails with a *diag.Error, or with ctx's error.
func (pl *player) play(ctx context.Context, run int64) error {
	seed := draw.Mix(draw.Start(draw.Key(pl.plan.Seed), runsStream, uint64(run)))
	pl.actor = pl.build.start.Clone()
	pl.actor.Reseed(seed)
	if len(pl.buffs) > 0 {
		pl.actor.Observe(pl.observer)
	}
	pl.now, pl.looked, pl.changed, pl.actions = 0, 0, true, 0
	err := pl.playLines(ctx, seed)
	if err == nil {
		err = pl.stopClock()
	}
	for i := 0; err == nil && i < len(pl.plan.atEnd); i++ {
		err = pl.playLine(&pl.plan.atEnd[i])
	}
	if err == nil || err == ctx.Err() {
		return err
	}
	blamed := placed(err, pl.plan.Scenario.Span)
	blamed.Message += fmt.Sprintf(", %v into run %d with seed %d", pl.now, run+1, pl.plan.Seed)
	return pl.build.at.Blame(blamed)
}

// placed returns a copy of an error, at a place unless it has its own.
func placed(err error, at diag.Span) *diag.Error {
	problem := *diag.All(err)[0]
	if problem.Span.File == nil {
		problem.Span = at
	}
	return &problem
}

// playLines plays until the goal is met, or the time is up.
func (pl *player) playLines(ctx context.Context, seed uint64) error {
	if err := pl.testGoal(); err != nil || pl.atGoal {
		return err
	}
	if err := pl.agenda.start(pl, seed); err != nil {
		return err
	}
	for still := 0; len(pl.agenda) > 0 && pl.agenda[0].due != over; still++ {
		next := &pl.agenda[0]
		l := &pl.plan.lines[next.line]
		if err := ctx.Err(); err != nil {
			return err
		}
		if next.due > pl.now {
			still = 0
		} else if still > maxAtOnce+len(pl.agenda) && pl.plan.open {
			return diag.Limitf(l.Span, "time stands still: lines have run %s times in one nanosecond", show.Whole(maxAtOnce)).
				Hintf("Keep this period longer, as in max(10ms, …).")
		}
		if err := pl.wait(next.due); err != nil {
			return placed(err, l.Span)
		}
		if l.event != nil && !pl.plan.open { // the commonest line, by the shortest way
			if err := pl.actor.Fire(l.event, nil); err != nil {
				return placed(err, l.Span)
			}
		} else if err := pl.playLine(l); err != nil {
			return err
		} else if err := pl.testGoal(); err != nil || pl.atGoal {
			return err
		}
		if err := next.advance(pl); err != nil {
			return err
		}
		pl.agenda.sink(0)
	}
	return pl.wait(pl.plan.lasting)
}

func (pl *player) testGoal() error {
	if pl.plan.until == nil {
		return nil
	}
	met, err := pl.plan.until.Run(pl.actor, actor.Hooks{Uncounted: true})
	pl.atGoal = err == nil && met.Bool()
	return err
}

// wait lets time pass, stopping at each timer to see what it changes. Those
// that are due at the end are settled too.
func (pl *player) wait(until time.Duration) error {
	for pl.now < until {
		if pl.changed {
			if err := pl.look(); err != nil {
				return err
			}
		}
		step := until - pl.now
		if due, running := pl.actor.Due(); running {
			step = min(step, due)
		}
		if err := pl.actor.Advance(step); err != nil {
			return err
		}
		pl.now += step
	}
	return nil
}

func (pl *player) playLine(l *line) error {
	if len(l.body) == 0 {
		pl.actions++
	}
	if err := pl.carryOut(l.body); err != nil {
		return err
	}
	if pl.actions > maxActions && pl.plan.open {
		return diag.Limitf(l.Span, "a run of %s has passed the limit of %s actions", pl.plan.Scenario.Name, show.Whole(int64(maxActions))).
			Hintf("Make this happen less often, or the run end sooner.")
	}
	return nil
}

// carryOut does the statements between one pair of braces.
func (pl *player) carryOut(body []statement) error {
	outer := len(pl.lets)
	for i := range body {
		if err := pl.act(&body[i]); err != nil {
			return placed(err, body[i].Span)
		}
	}
	pl.actions, pl.lets = pl.actions+int64(len(body)), pl.lets[:outer]
	return nil
}

func (pl *player) act(s *statement) (err error) {
	var v ir.Value
	if s.roll != nil {
		args := pl.lets
		if s.Action == ir.SetBase {
			args = append(args, pl.actor.Base(s.Setting.Var))
		}
		if pl.intercept == nil {
			v, err = s.roll.Run(pl.actor, actor.Hooks{}, args...)
		} else {
			v, err = pl.intercept(s, args)
		}
		if err != nil {
			return err
		}
	}
	switch s.Action {
	case ir.Fire:
		return pl.actor.Fire(s.Event, nil)
	case ir.Tally:
		return pl.count(s, v)
	case ir.Keep:
		pl.lets = append(pl.lets, v)
	case ir.Choose:
		return pl.carryOut(s.branch(v))
	case ir.Apply, ir.SetBase, ir.SetRank, ir.Equip:
		pl.changed = true
		return s.change(pl.actor, v)
	}
	return nil
}
