// Package sim plays a scenario many times, with the same actors and rolls as a game.
//
// A run's seed comes from its number, and runs are added up exactly, so their
// order cannot matter. A report is therefore the same, to the last bit, on any
// platform, for any number of jobs, and however the runs were sliced. Products
// of floats are wrapped in float64(), which stops a compiler from fusing them.
package sim

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stats"
)

// DefaultRuns is enough for most figures to be right to about 1%.
const DefaultRuns = 10_000

// Limits of a simulation.
const (
	maxRuns    = stats.MaxRuns
	maxActions = 10_000_000         // in one run
	maxAtOnce  = 10_000             // turns in one nanosecond beyond one for each line, if they cannot be foreseen
	maxWork    = 10_000_000_000_000 // actions in all the runs and builds of a slice: weeks of a core
	maxBuilds  = 1000               // combinations of settings
	maxYears   = 100
	maxJobs    = 256
)

// Spec is a simulation. It alone decides the report.
type Spec struct {
	Pack     *actor.Pack
	Scenario *ir.Scenario
	// Settings replace those of the same names after given. Each combination of
	// their values is a build, and all builds are played from the same seeds.
	Settings []ir.Setting
	Seed     uint64
	Runs     int64
	// Percentiles, from 0 to 100, are reported beside the 5th and the 95th.
	Percentiles []num.Num
}

// Options say how to go about it. The zero value uses all cores, in silence.
type Options struct {
	Jobs int
	// Release is that of luck. A slice has it, since another may draw other samples.
	Release string
	// Progress is called ten times a second, on the caller's goroutine.
	Progress func(done, total int64)
}

// FindScenario returns a pack's scenario by its name.
func FindScenario(prog *ir.Program, name string) (*ir.Scenario, error) {
	if s, ok := prog.ByName[name].(*ir.Scenario); ok {
		return s, nil
	}
	if len(prog.Scenarios) == 0 {
		return nil, diag.Errorf(diag.Span{}, "this pack has no scenario").
			Hintf("Add one, as in: scenario fight lasting 1min { every 2s: d20 }")
	}
	return nil, prog.NotFound(diag.Span{}, name, "scenario")
}

// Run plays a simulation. If ctx ends first, it returns ctx's error together
// with a report of the runs that were finished, or nil if there are none.
func Run(ctx context.Context, spec Spec, opts Options) (*Report, error) {
	p, err := newPlan(spec)
	if err != nil {
		return nil, err
	}
	report, _, err := p.run(ctx, 0, spec.Runs, opts)
	return report, err
}

// run plays the runs from first up to end, counting from 0.
func (p *plan) run(ctx context.Context, first, end int64, opts Options) (*Report, *ledger, error) {
	const batchActions = 20_000 // so that jobs seldom meet at the counter
	each := (p.actions + 1) * int64(len(p.builds))
	if end-first > maxWork/each {
		return nil, nil, diag.Limitf(diag.Span{}, "these runs would take more than 10^13 actions in all, which is weeks of work").
			Hintf("Ask for at most %d runs, or spread them over machines with --shard.", maxWork/each)
	}
	if opts.Jobs <= 0 {
		opts.Jobs = runtime.GOMAXPROCS(0)
	}
	q := &queue{batch: 1 + batchActions/((p.actions+timeSlices)*int64(len(p.builds)))}
	if p.open { // a run may take far more than is foreseen
		q.batch = 1
	}
	q.next.Store(first)
	q.end.Store(end)
	ledgers := make([]*ledger, min(int64(min(opts.Jobs, maxJobs)), (end-first)/q.batch+1))
	var jobs sync.WaitGroup
	for i := range ledgers {
		jobs.Go(func() { ledgers[i] = p.work(ctx, q) })
	}
	await(&jobs, func() {
		if opts.Progress != nil {
			opts.Progress(q.done.Load(), end-first)
		}
	})
	if q.err != nil {
		return nil, nil, q.err
	}
	all := ledgers[0]
	for _, other := range ledgers[1:] {
		all.merge(other)
	}
	switch all.Runs {
	case end - first:
		return p.report(all), all, nil
	case 0:
		return nil, nil, ctx.Err()
	}
	report := p.report(all)
	report.Interrupted = true
	return report, nil, ctx.Err()
}

func await(jobs *sync.WaitGroup, meanwhile func()) {
	finished := make(chan struct{})
	go func() {
		jobs.Wait()
		close(finished)
	}()
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-finished:
			return
		case <-ticker.C:
			meanwhile()
		}
	}
}

// queue hands out runs in order. A failure moves its end back to that run, and
// those before it are still played, so the error is always the earliest run's.
type queue struct {
	next, end, done atomic.Int64
	batch           int64
	failing         sync.Mutex
	err             error
}

func (q *queue) fail(run int64, err error) {
	q.failing.Lock()
	defer q.failing.Unlock()
	if run < q.end.Load() {
		q.end.Store(run)
		q.err = err
	}
}

// work plays runs until none is left. A run counts once every build has played it.
func (p *plan) work(ctx context.Context, q *queue) *ledger {
	l := p.newLedger()
	players := make([]*player, len(p.builds))
	for i, b := range p.builds {
		players[i] = newPlayer(p, b, &l.Builds[i])
	}
	for {
		first := q.next.Add(q.batch) - q.batch
		for run := first; run < first+q.batch; run++ {
			if run >= q.end.Load() || ctx.Err() != nil {
				return l
			}
			for _, player := range players {
				if err := player.play(ctx, run); err != nil {
					if _, inRun := err.(*diag.Error); inRun {
						q.fail(run, err)
					}
					return l
				}
			}
			for _, player := range players {
				player.commit(&players[0].watch)
			}
			for _, player := range players {
				player.forget()
			}
			l.Runs++
		}
		q.done.Add(q.batch)
	}
}
