package chain

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"
)

// MaxTimes is the most successes that can be waited for.
const MaxTimes = 1_000_000_000

// Lengths of waits that are not numbers.
const (
	// Impossible is the length of a wait that cannot end.
	Impossible = -1
	// Unbounded is the greatest length of a wait that can last beyond any number and still end.
	Unbounded = math.MaxInt64
)

// Wait is the number of steps until a chain has had some successes.
// Goroutines may share it.
//
// It holds one copy of the chain however many successes it needs. Most
// questions go from one success to the next until that starts to repeat.
type Wait struct {
	// Shortest and Longest are the extremes of the waits that end.
	Shortest, Longest int64
	// MayNeverEnd is set if the chance of that is above 0.
	MayNeverEnd bool

	chain      Chain
	times      int64
	doomed     []bool // for each state, whether it can never lead to a success
	trajectory trajectory
	stepped    atomic.Pointer[fixedFrontier] // never changed once it is here
}

// NewWait takes a chain that was explored for that many successes, from 1 to MaxTimes.
func NewWait(c Chain, times int64, spend Meter) (w *Wait, err error) {
	w = &Wait{chain: c, times: times, doomed: make([]bool, len(c))}
	members, component := c.components(fails)
	for s, length := range c.longest(members, component, make([]int64, len(c))) {
		w.doomed[s] = length == Impossible && c[s].Total != nil
		w.MayNeverEnd = w.MayNeverEnd || w.doomed[s]
	}
	w.Longest, err = w.extreme(spend, func(after []int64) []int64 { return c.longest(members, component, after) })
	if err != nil {
		return nil, err
	}
	sources := make([][]int, len(c))
	for s, state := range c {
		for _, e := range state.Edges {
			if fails(e) {
				sources[e.To] = append(sources[e.To], s)
			}
		}
	}
	w.Shortest, err = w.extreme(spend, func(after []int64) []int64 { return c.shortest(sources, after) })
	return w, err
}

func fails(e Edge) bool { return e.Label != Success }

// Bounded reports whether the wait always ends within some number of steps.
func (w *Wait) Bounded() bool { return !w.MayNeverEnd && w.Longest != Unbounded }

// extreme returns a length of the whole wait, given a way to find each state's
// from those that need one success less.
func (w *Wait) extreme(spend Meter, oneMore func(after []int64) []int64) (int64, error) {
	cost := 500 + 30*w.chain.size()
	lengths := make([]int64, len(w.chain))
	for left := w.times; left > 0 && lengths[0] != Impossible; left-- {
		if err := spend(cost); err != nil {
			return 0, err
		}
		next := oneMore(lengths)
		gain := int64(0)
		if isLength(lengths[0]) && isLength(next[0]) {
			gain = next[0] - lengths[0]
		}
		if slices.EqualFunc(lengths, next, func(old, now int64) bool {
			return isLength(old) && isLength(now) && (now-old == gain || lengths[0] == Unbounded) || !isLength(old) && now == old
		}) {
			return lengths[0] + left*gain, nil
		}
		lengths = next
	}
	return lengths[0], nil
}

func isLength(n int64) bool { return n != Impossible && n != Unbounded }

// longest returns each state's longest wait, given those after its next
// success and the components of the edges that fail.
func (c Chain) longest(members [][]int, component []int, after []int64) []int64 {
	lengths := make([]int64, len(c))
	for i, states := range members {
		most, loops := int64(Impossible), false
		for _, s := range states {
			for _, e := range c[s].Edges {
				rest := after[e.To]
				if fails(e) {
					rest = lengths[e.To]
					if component[e.To] == i {
						loops = true
						continue
					}
				}
				if isLength(rest) {
					rest++
				}
				most = max(most, rest)
			}
		}
		if loops && most != Impossible {
			most = Unbounded
		}
		for _, s := range states {
			lengths[s] = most
		}
	}
	return lengths
}

// shortest returns each state's shortest wait, given those after its next
// success and the states that lead to it by failing.
func (c Chain) shortest(sources [][]int, after []int64) []int64 {
	var seeds, queue []term[int64]
	for s, state := range c {
		for _, e := range state.Edges {
			if !fails(e) && after[e.To] != Impossible {
				seeds = append(seeds, term[int64]{s, after[e.To] + 1})
			}
		}
	}
	slices.SortFunc(seeds, func(a, b term[int64]) int { return cmp.Compare(a.by, b.by) })
	lengths := slices.Repeat([]int64{Impossible}, len(c))
	for len(seeds)+len(queue) > 0 { // both lists stay in order of length
		var next term[int64]
		if len(queue) == 0 || len(seeds) > 0 && seeds[0].by < queue[0].by {
			next, seeds = seeds[0], seeds[1:]
		} else {
			next, queue = queue[0], queue[1:]
		}
		if lengths[next.at] == Impossible {
			lengths[next.at] = next.by
			for _, s := range sources[next.at] {
				queue = append(queue, term[int64]{s, next.by + 1})
			}
		}
	}
	return lengths
}
