package sim

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/stats"
)

// player plays runs of one build, for one job. What a run finds stays apart
// from the sums until it is committed, so a run can be abandoned.
type player struct {
	plan     *plan
	build    *build
	sums     *sums
	actor    *actor.Actor
	observer actor.Observer
	agenda   agenda
	now      time.Duration
	changed  bool          // stats or buffs may differ from when they were last looked at
	looked   time.Duration // when that was
	buffs    []buffWatch
	stats    []statWatch
	tallies  []tallyWatch
	id       []byte
}

type buffWatch struct {
	live   bool
	uptime time.Duration
}

type statWatch struct {
	stat  *ir.Var
	value float64
	since time.Duration
	slice int       // of time, that since is in
	areas []float64 // for each slice, the part of its average so far
}

type tallyWatch struct {
	rolls int64
	total float64
	seen  []*outcome
}

func newPlayer(p *plan, b *build, s *sums) *player {
	pl := &player{plan: p, build: b, sums: s, agenda: make(agenda, len(p.lines)),
		buffs: make([]buffWatch, len(p.sources)), tallies: make([]tallyWatch, len(p.tallies))}
	pl.observer.Buff = func(actor.BuffNews) { pl.changed = true }
	for _, stat := range p.watched() {
		pl.stats = append(pl.stats, statWatch{stat: stat, areas: make([]float64, len(p.edges)-1)})
	}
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
	pl.agenda.start(pl.plan, seed)
	pl.now, pl.looked, pl.changed = 0, 0, true
	for len(pl.agenda) > 0 && pl.agenda[0].due != over {
		next := &pl.agenda[0]
		l := &pl.plan.lines[next.line]
		if err := ctx.Err(); err != nil {
			return err
		}
		err := pl.wait(next.due)
		if err == nil {
			err = pl.act(l)
		}
		if err != nil {
			return pl.blame(err, l.Span, run)
		}
		next.advance(pl.plan)
		pl.agenda.sink(0)
	}
	if err := pl.wait(pl.plan.lasting); err != nil {
		return pl.blame(err, pl.plan.Scenario.Span, run)
	}
	return nil
}

func (pl *player) blame(err error, at diag.Span, run int64) error {
	blamed := *diag.All(err)[0]
	if blamed.Span.File == nil {
		blamed.Span = at
	}
	blamed.Message += fmt.Sprintf(", %v into run %d with seed %d", pl.now, run+1, pl.plan.Seed)
	return pl.build.at.Blame(&blamed)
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

// look notes the buffs and stats that hold from now on.
func (pl *player) look() error {
	pl.creditBuffs()
	for i, source := range pl.plan.sources {
		pl.buffs[i].live = pl.actor.Boosted(source)
	}
	for i := range pl.stats {
		w := &pl.stats[i]
		v, err := pl.actor.Get(w.stat)
		if err != nil {
			return err
		}
		if value := v.Num().Float64(); !(math.Abs(value) <= stats.Largest) {
			return tooLarge(w.stat.Span, "stat "+w.stat.Name)
		} else if value != w.value {
			w.credit(pl.plan.edges, pl.now)
			w.value = value
		}
	}
	pl.changed = false
	return nil
}

func tooLarge(at diag.Span, what string) error {
	return diag.Limitf(at, "%s passes 10^100, which is too large to average", what).Hintf("Give it limits, or count it in larger units.")
}

func (pl *player) creditBuffs() {
	for i := range pl.buffs {
		if w := &pl.buffs[i]; w.live {
			w.uptime += pl.now - pl.looked
		}
	}
	pl.looked = pl.now
}

// credit shares the time for which the value has held among the slices.
func (w *statWatch) credit(edges []time.Duration, now time.Duration) {
	for w.since < now {
		start, end := edges[w.slice], edges[w.slice+1]
		until := min(now, end)
		w.areas[w.slice] += float64(w.value * (float64(until-w.since) / float64(end-start)))
		w.since = until
		if until == end {
			w.slice++
		}
	}
}

func (pl *player) act(l *line) error {
	switch s := l.Setting; {
	case l.Event != nil:
		return pl.actor.Fire(l.Event, nil)
	case s == nil:
		return pl.tally(l)
	case s.Var != nil:
		pl.changed = true
		return pl.actor.Set(s.Var, s.Values[0])
	default:
		pl.changed = true
		rank, _ := s.Values[0].Num().Int64()
		return pl.actor.SetRank(s.Source, 1, int(rank))
	}
}

func (pl *player) tally(l *line) error {
	v, err := pl.plan.tallies[l.tally].roll.Run(pl.actor, actor.Hooks{})
	if err != nil {
		return err
	}
	w, sums := &pl.tallies[l.tally], &pl.sums.Tallies[l.tally]
	w.rolls++
	if v.Kind() == ir.Number {
		w.total += v.Num().Float64()
		if !(math.Abs(w.total) <= stats.Largest) {
			return tooLarge(l.Span, "the total of this")
		}
	}
	if sums.TooMany {
		return nil
	}
	pl.id = v.AppendID(pl.id[:0])
	o := sums.find(pl.id, v)
	o.inThisRun++
	if o.inThisRun == 1 {
		w.seen = append(w.seen, o)
	}
	return nil
}

// commit adds the run that was just played to the sums, and forgets it.
func (pl *player) commit() {
	edges, lasting := pl.plan.edges, float64(pl.plan.lasting)
	pl.creditBuffs()
	for i, w := range pl.buffs {
		pl.sums.Buffs[i].Add(float64(w.uptime) / lasting)
	}
	clear(pl.buffs)
	for i := range pl.stats {
		w, sums, area := &pl.stats[i], &pl.sums.Stats[i], 0.0
		w.credit(edges, pl.now)
		for slice, average := range w.areas {
			sums.Slices[slice].Add(average)
			area += float64(average * float64(edges[slice+1]-edges[slice]))
		}
		sums.Average.Add(area / lasting)
		clear(w.areas)
		*w = statWatch{stat: w.stat, areas: w.areas}
	}
	for i := range pl.tallies {
		w, sums := &pl.tallies[i], &pl.sums.Tallies[i]
		sums.Rolls.Add(float64(w.rolls))
		sums.Total.Add(w.total)
		for _, o := range w.seen {
			o.Times[float64(o.inThisRun)]++
			o.inThisRun = 0
		}
		*w = tallyWatch{seen: w.seen[:0]}
	}
}
