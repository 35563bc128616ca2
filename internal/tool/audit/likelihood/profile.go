package likelihood

import (
	"math"
	"slices"
)

// Estimate is what is known of one parameter.
type Estimate struct {
	Value, Low, High float64
	// Idle is set if every value of it is as likely.
	Idle bool
	// Traded holds the axes that can make up for it, as far as the ranges go.
	Traded []int
}

// Maximise returns an estimate for each axis.
func Maximise(f Func, axes []Axis) ([]Estimate, error) {
	s := &search{f: f, axes: axes, costs: map[Point]float64{}, best: trial{cost: worst}}
	if s.survey(); s.err == nil && s.best.cost == worst {
		return nil, ErrNowhere
	}
	estimates := make([]Estimate, len(axes))
	const mostRestarts = 10
	for restarts := 0; s.err == nil; restarts++ {
		s.settle()
		peak := s.best
		// Profiles go far afield, and may come upon a higher peak.
		beaten := func() bool { return s.best.cost < peak.cost-0.05 && restarts < mostRestarts }
		for i := 0; i < len(axes) && !beaten(); i++ {
			estimates[i] = (&profile{search: s, axis: i, peak: peak}).estimate()
		}
		if !beaten() {
			break
		}
	}
	return estimates, s.err
}

// profile follows the best that the other parameters can do as one moves.
type profile struct {
	*search
	axis    int
	peak    trial
	cutoff  float64 // the loss at which the interval ends
	visited []trial
}

func (p *profile) loss(t trial) float64 { return max(0, t.cost-p.peak.cost) }

func (p *profile) estimate() Estimate {
	axis, value := p.axes[p.axis], p.peak.at[p.axis]
	find := p.solve
	switch {
	case axis.Threshold:
		// Wilks's theorem fails here: the longest wait always looks like a limit.
		// This holds for any likelihood, by Markov's inequality on its mean over the axis.
		p.cutoff, find = math.Log(20*(axis.Length+1)), p.walk
	case value == 0 || value == axis.Length:
		p.cutoff = math.Log(20) // the rule of three, for a rate that was never seen
	default:
		p.cutoff = 3.841459 / 2 // chi-square, on one degree of freedom
	}
	low, high := find(-1), find(1)
	e := Estimate{Value: value, Low: low.at[p.axis], High: high.at[p.axis]}
	for at, cost := range p.costs { // the search may have met another peak, as where two stats can swap
		if cost-p.peak.cost <= p.cutoff {
			e.Low, e.High = min(e.Low, at[p.axis]), max(e.High, at[p.axis])
		}
	}
	alone := func(to float64) float64 { return math.Abs(p.moved(p.peak.at, p.axis, to).cost - p.peak.cost) }
	e.Idle = e.Low == 0 && e.High == axis.Length && max(alone(0), alone(axis.Length/3), alone(axis.Length)) < 1e-9
	if p.isCut(low) && p.isCut(high) {
		e.Traded = p.traded(alone)
	}
	return e
}

// isCut reports whether some parameter is at the end of its range, or as good as there.
func (p *profile) isCut(t trial) bool {
	for i, axis := range p.axes {
		if min(t.at[i], axis.Length-t.at[i]) <= p.widths[i]/4 {
			return true
		}
	}
	return false
}

// traded returns the axes whose moves made up for nine tenths of what this one's would have lost alone.
func (p *profile) traded(alone func(to float64) float64) (axes []int) {
	for _, t := range p.visited {
		if loss := p.loss(t); loss > p.cutoff || alone(t.at[p.axis]) < 10*max(loss, fair) {
			continue
		}
		for _, i := range p.others(p.axis) {
			if !slices.Contains(axes, i) && p.moved(t.at, i, p.peak.at[i]).cost-t.cost > 5*max(p.loss(t), fair) {
				axes = append(axes, i)
			}
		}
	}
	return axes
}

// at returns the best point with a value on the axis, starting in line with two that are known.
func (p *profile) at(value float64, a, b trial) trial {
	start := p.moved(b.at, p.axis, value)
	if run := b.at[p.axis] - a.at[p.axis]; run != 0 {
		guess := start.at
		for _, i := range p.others(p.axis) {
			guess[i] += (b.at[i] - a.at[i]) * (start.at[p.axis] - b.at[p.axis]) / run
		}
		start = slices.MinFunc([]trial{start, p.try(guess)}, byCost)
	}
	t := p.descend(start, p.others(p.axis), fair)
	p.visited = append(p.visited, t)
	return t
}

// isEnd reports whether a point is the last of the axis in a direction.
func (p *profile) isEnd(t trial, direction float64) bool {
	return t.at[p.axis] == max(0, direction*p.axes[p.axis].Length)
}

// solve finds an end of the interval by false position. The root of the loss is nearly linear.
func (p *profile) solve(direction float64) trial {
	root := func(t trial) float64 { return math.Sqrt(p.loss(t) / p.cutoff) }
	far := func(t trial) float64 { return math.Abs(t.at[p.axis] - p.peak.at[p.axis]) }
	whole := p.axes[p.axis].Whole
	before, inside, outside := p.peak, p.peak, (*trial)(nil)
	distance := 2 * p.widths[p.axis]
	for step := 0; step < 60 && !p.isEnd(inside, direction); step++ {
		if whole {
			distance = max(math.Floor(distance), far(inside)+1)
		}
		t := p.at(p.peak.at[p.axis]+direction*distance, before, inside)
		if !whole && math.Abs(root(t)-1) < 0.01 && !p.isEnd(t, direction) {
			t.at[p.axis] = min(max(p.peak.at[p.axis]+direction*far(t)/root(t), 0), p.axes[p.axis].Length)
			return t
		}
		if root(t) <= 1 {
			before, inside = inside, t
		} else {
			outside = &t
		}
		if outside == nil {
			distance = far(t) * min(4, 1.01/root(t))
			continue
		}
		gap := far(*outside) - far(inside)
		if whole && gap <= 1 {
			break
		}
		if !whole && gap < far(*outside)/200 {
			return *outside
		}
		share := (1 - root(inside)) / (root(*outside) - root(inside))
		if root(*outside) > 4 { // past a cliff, which says nothing of where it is
			share = 0.5
		}
		distance = far(inside) + gap*min(max(share, 0.05), 0.95)
	}
	return inside
}

// walk finds the furthest value that is likely enough, along an axis that may have several peaks.
func (p *profile) walk(direction float64) trial {
	const hopeless, mostSteps = 10, 200
	stride := math.Ceil(p.axes[p.axis].Length / mostSteps)
	end, before, last := p.peak, p.peak, p.peak
	for !p.isEnd(last, direction) && p.loss(last) < p.cutoff+hopeless {
		next := p.moved(last.at, p.axis, last.at[p.axis]+direction*stride)
		if p.loss(next) > p.cutoff { // or the others need not move to show that it is inside
			next = p.at(next.at[p.axis], before, last)
		}
		if before, last = last, next; p.loss(last) <= p.cutoff {
			end = last
		}
	}
	// The values that a stride skipped are not ruled out.
	end.at[p.axis] = min(max(end.at[p.axis]+direction*(stride-1), 0), p.axes[p.axis].Length)
	return end
}
