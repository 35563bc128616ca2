package main

import (
	"math"
	"runtime"
	"time"
)

// job does something n times.
type job func(n int)

// turnLength is short enough for some turns to run undisturbed on a busy machine.
const turnLength = 250 * time.Microsecond

// race returns the nanoseconds that each job takes to do its thing once. The
// jobs take turns, so that they meet the same noise, and each keeps its best.
func race(rounds int, jobs ...job) []float64 {
	sizes, best := make([]int, len(jobs)), make([]float64, len(jobs))
	for i, do := range jobs {
		sizes[i], best[i] = 1, math.Inf(1)
		for min(timed(do, sizes[i]), timed(do, sizes[i]), timed(do, sizes[i])) < turnLength {
			sizes[i] *= 2
		}
	}
	for range rounds {
		for i, do := range jobs {
			best[i] = min(best[i], float64(timed(do, sizes[i]))/float64(sizes[i]))
		}
	}
	return best
}

func timed(do job, n int) time.Duration {
	start := time.Now()
	do(n)
	return time.Since(start)
}

// fastest returns the least nanoseconds that something slow takes in a few tries.
func fastest(tries int, do func()) float64 {
	best := math.Inf(1)
	for range tries {
		runtime.GC()
		best = min(best, float64(timed(func(int) { do() }, 1)))
	}
	return best
}

// allocations returns how many a warm job makes each time.
func allocations(do job) float64 {
	const times = 10_000
	var before, after runtime.MemStats
	do(times)
	runtime.ReadMemStats(&before)
	do(times)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / times
}

// retained returns the bytes of heap that what is made keeps alive.
func retained(build func() any) float64 {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only ages pooled memory
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, made := live(), build()
	defer runtime.KeepAlive(made)
	return live() - before
}

func geomean(xs []float64) float64 {
	logs := 0.0
	for _, x := range xs {
		logs += math.Log(x)
	}
	return math.Exp(logs / float64(len(xs)))
}
