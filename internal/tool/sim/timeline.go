package sim

import (
	"slices"
	"time"

	"github.com/luck-engine/luck/internal/ir"
)

// timeline averages a stat over one run, and over each of some equal slices of it.
type timeline struct {
	stat  *ir.Var
	value float64 // that it has now
	// A run with a goal keeps its history, since its slices are not known until it ends.
	hasGoal bool
	history []stretch

	edges []time.Duration // of the slices
	since time.Duration   // how far they are filled
	slice int             // that since is in
	means []float64       // of each slice
	mean  float64
}

// stretch is a value that held from the end of the stretch before.
type stretch struct {
	value float64
	until time.Duration
}

func newTimeline(stat *ir.Var, p *plan) timeline {
	return timeline{stat: stat, hasGoal: p.until != nil, edges: slices.Clone(p.edges), means: make([]float64, len(p.edges)-1)}
}

// divide spaces edges evenly from 0 to a length.
func divide(length time.Duration, edges []time.Duration) {
	parts := time.Duration(len(edges) - 1)
	for i := range parts + 1 {
		edges[i] = length/parts*i + length%parts*i/parts
	}
}

// hold notes that the value has lasted until now.
func (t *timeline) hold(now time.Duration) {
	if !t.hasGoal {
		t.fill(stretch{t.value, now})
		return
	}
	t.history = append(t.history, stretch{t.value, now})
	if len(t.history) == longestHistory {
		t.shorten(now / (longestHistory / 4))
	}
}

const longestHistory = 4096

// shorten averages neighbours that together last no longer than a limit, which
// leaves about half at the most. It keeps the mean, and barely blurs the slices.
func (t *timeline) shorten(limit time.Duration) {
	kept, start := t.history[:1], time.Duration(0)
	for _, next := range t.history[1:] {
		last := &kept[len(kept)-1]
		if next.until == last.until {
			continue
		}
		if next.until-start > limit {
			kept, start = append(kept, next), last.until
			continue
		}
		share := float64(next.until-last.until) / float64(next.until-start)
		*last = stretch{last.value + float64((next.value-last.value)*share), next.until}
	}
	t.history = kept
}

// fill shares a stretch among the slices.
func (t *timeline) fill(s stretch) {
	for t.since < s.until {
		start, end := t.edges[t.slice], t.edges[t.slice+1]
		until := min(s.until, end)
		t.means[t.slice] += float64(s.value * (float64(until-t.since) / float64(end-start)))
		t.since = until
		if until == end {
			t.slice++
		}
	}
}

// end works out the means of a run of that length.
func (t *timeline) end(length time.Duration) {
	length = max(length, 1)
	t.hold(length)
	if t.hasGoal {
		scale := time.Duration(1)
		if length < timeSlices {
			scale = timeSlices // so that no slice is empty
		}
		length *= scale
		divide(length, t.edges)
		for _, s := range t.history {
			t.fill(stretch{s.value, s.until * scale})
		}
	}
	area := 0.0
	for slice, mean := range t.means {
		area += float64(mean * float64(t.edges[slice+1]-t.edges[slice]))
	}
	t.mean = area / float64(length)
}

func (t *timeline) forget() {
	clear(t.means)
	t.value, t.history, t.since, t.slice = 0, t.history[:0], 0, 0
}
