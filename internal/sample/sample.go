// Package sample rolls a question on many fresh copies of an actor.
//
// Each run has a seed of its own, and how many are made follows from counted
// work. So a sample is the same on any machine, with any number of cores.
package sample

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

const (
	// DefaultWork is about a second on one core, in the units of solve.Limits.
	DefaultWork = 800_000_000
	// Unless they are asked for, there are from fewestRuns to mostRuns runs, or
	// just the firstRuns if they are very long.
	firstRuns, fewestRuns, mostRuns = 2, 10, 1_000_000
)

// Options say how much to sample. The zero value takes about a second.
type Options struct {
	Runs int64  // all of which are made; 0 for as many as Work allows
	Seed uint64 // under 0, the runs have the seeds 1, 2, 3 and so on
	Work int64
}

// Job is a question to roll.
type Job struct {
	Program *ir.Program
	Query   *ir.Query    // it reads no local that it does not bind
	Env     *eval.Env    // what each run starts from; it is not changed
	Ask     eval.Asker   // answers the questions within a run; several goroutines call it at once
	Limits  solve.Limits // higher ones allow more results to be held, and longer runs if Runs is given
	Options
}

// Accumulator sums up the results of runs, alike in any order.
type Accumulator[A any] interface {
	Add(ir.Value) error
	Merge(A)
	// Held returns about how many values it holds.
	Held() int64
}

// Count is how many runs were made.
type Count struct {
	Runs int64
	// Unended is how many of them were still in a loop when their work was
	// spent, which was after Passes passes at the least.
	Unended, Passes int64
}

// Fold makes a job's runs on all cores. Its error is that of the first run to fail.
func Fold[A Accumulator[A]](ctx context.Context, job Job, fresh func() A) (A, Count, error) {
	job.Work = cmp.Or(job.Work, DefaultWork)
	plan, all := newPlan(job), fresh()
	var done effort
	for next := min(firstRuns, cmp.Or(job.Runs, firstRuns)); next > done.Runs; {
		round, err := foldRound(ctx, plan, done, next, all, fresh)
		if err != nil {
			return all, done.Count, err
		}
		done.add(round)
		next = job.nextRound(done, round, all.Held())
		if most := int64(cmp.Or(job.Limits.Cases, solve.DefaultCases)); job.Runs > 0 && all.Held() > 8*max(most, solve.DefaultCases) {
			return all, done.Count, diag.Limitf(job.Query.Body.Span, "%d runs have given too many different results to hold", done.Runs).
				Hintf("Ask for fewer runs, or round the result, or ask about a sum, a count or one field of it.")
		}
	}
	if done.Unended == done.Runs {
		return all, done.Count, diag.Limitf(job.Query.Body.Span, "none of %d sampled runs had ended after %d passes", done.Runs, done.Passes).
			Hintf("Check that it can end. If it is only very slow, ask about a limited number of passes, as in tries(C) <= 1000, or give a number of runs and a higher limit on work.")
	}
	return all, done.Count, nil
}

// effort is what some runs took.
type effort struct {
	Count
	work    int64
	longest int64 // the work of the dearest that ended
}

func (e *effort) add(more effort) {
	if more.Unended > 0 && (e.Unended == 0 || more.Passes < e.Passes) {
		e.Passes = more.Passes
	}
	e.Runs, e.Unended = e.Runs+more.Runs, e.Unended+more.Unended
	e.work, e.longest = e.work+more.work, max(e.longest, more.longest)
}

// nextRound returns how many runs there will be after one more round. A round
// is kept small beside those before it, by which its cost is judged.
func (job Job) nextRound(done, latest effort, held int64) int64 {
	const growth, holdingCost, largestRound = 5, 400, 2_000_000
	next := min(growth*done.Runs, done.Runs+largestRound)
	if job.Runs > 0 {
		return min(next, job.Runs)
	}
	each := max(1, done.work/done.Runs+holdingCost*held/done.Runs)
	switch {
	case done.Unended == done.Runs && done.Runs >= fewestRuns:
		return done.Runs
	case done.Unended > 0 && done.Runs < growth*fewestRuns:
		return next // the first that did not end took far more than the others will
	case done.Unended > 0:
		each = max(1, latest.work/latest.Runs)
	}
	affordable := max(job.Work/each, min(fewestRuns, 2*DefaultWork/each))
	return roundDown(min(next, affordable, mostRuns))
}

// roundDown keeps the first two digits of a count.
func roundDown(n int64) int64 {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return n - n%unit
}

// patience returns the work that a run of the next round may take. Once some
// have not ended, there is no point in waiting as long for each of the others.
func (p *plan) patience(done effort) int64 {
	shortest, full := int64(100_000), p.Work/2
	if p.wait == nil {
		shortest = abandonedRun / 2
	}
	if p.Runs > 0 {
		full = max(p.Limits.Work, solve.DefaultWork)
	}
	switch {
	case done.Runs == 0:
		return full
	case done.Unended == done.Runs && done.Runs < fewestRuns:
		return full / 16
	case done.Unended > 0:
		return min(max(20*done.longest, shortest), max(full, done.longest))
	}
	return max(full/4, 10*done.longest)
}

// foldRound makes the runs after those that are done, up to the last.
func foldRound[A Accumulator[A]](ctx context.Context, p *plan, done effort, last int64, all A, fresh func() A) (round effort, err error) {
	var (
		mutex    sync.Mutex
		workers  sync.WaitGroup
		taken    atomic.Int64
		failed   atomic.Bool
		failedAt int64
	)
	cores := int64(runtime.GOMAXPROCS(0))
	batch, patience := max(1, min(1000, (last-done.Runs)/(8*cores))), p.patience(done)
	taken.Store(done.Runs)
	for range min(cores, last-done.Runs) {
		workers.Go(func() {
			r, results := p.newRunner(ctx, patience), fresh()
			var failure error
			var end int64
			for failure == nil && !failed.Load() && end < last {
				end = taken.Add(batch)
				failure = r.runAll(end-batch+1, min(end, last), results.Add)
			}
			mutex.Lock()
			defer mutex.Unlock()
			if failure != nil && (!failed.Swap(true) || end < failedAt) {
				err, failedAt = failure, end
			}
			round.add(r.effort)
			all.Merge(results)
		})
	}
	workers.Wait()
	return round, cmp.Or(ctx.Err(), err)
}

// runAll makes the runs from one number to another.
func (r *runner) runAll(first, last int64, add func(ir.Value) error) error {
	for number := first; number <= last; number++ {
		v, err := r.run(number)
		switch {
		case errors.Is(err, errUnended):
			r.effort.add(effort{Count: Count{Runs: 1, Unended: 1, Passes: r.passes}, work: r.work})
			continue
		case err != nil:
			return err
		}
		r.effort.add(effort{Count: Count{Runs: 1}, work: r.work + runCost + partCost*int64(v.Size()), longest: r.work})
		if err := add(v); err != nil {
			return err
		}
	}
	return r.ctx.Err()
}
