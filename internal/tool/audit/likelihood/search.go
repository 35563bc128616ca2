// Package likelihood finds the likeliest values of a few parameters, and their
// 95% intervals by profile likelihood.
//
// The likelihood may have kinks, jumps and cliffs, as pity gives it, so the
// search is Nelder and Mead's, which needs no gradient. It draws nothing at
// random: the same likelihood always gets the same answer.
package likelihood

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// MaxAxes is the most parameters.
const MaxAxes = 4

// Point has a value for each parameter.
type Point [MaxAxes]float64

// Axis is the range of a parameter, from 0 to Length.
type Axis struct {
	Length float64
	Whole  bool // it takes only whole numbers
	// Threshold is set if the likelihood jumps along it, as at a pity's limit.
	Threshold bool
}

// Func returns the log of the likelihood, which is -Inf where there is none. An error ends the search.
type Func func(Point) (float64, error)

// ErrNowhere means that no point tried had a likelihood.
var ErrNowhere = errors.New("no values could be tried")

// Tolerances, in the log of the likelihood.
const (
	rough = 0.1
	fair  = 0.005
	fine  = 1e-7
)

// worst stands for an infinite cost, which the optimiser cannot subtract.
const worst = 1e200

// trial is a point with its cost: the log of its likelihood, negated.
type trial struct {
	at   Point
	cost float64
}

func byCost(a, b trial) int { return cmp.Compare(a.cost, b.cost) }

type search struct {
	f     Func
	axes  []Axis
	costs map[Point]float64
	best  trial
	// widths are how far each parameter can move from the best, alone, at a cost of about 1/2.
	widths Point
	err    error
}

// try returns the nearest point that the axes allow.
func (s *search) try(at Point) trial {
	for i, axis := range s.axes {
		if at[i] = min(max(at[i], 0), axis.Length); axis.Whole {
			at[i] = math.Round(at[i])
		}
	}
	cost, known := s.costs[at]
	if s.err != nil {
		return trial{at, worst}
	}
	if !known {
		cost, s.err = s.f(at)
		cost = min(-cost, worst)
		s.costs[at] = cost
	}
	if s.err == nil && cost < s.best.cost {
		s.best = trial{at, cost}
	}
	return trial{at, cost}
}

func (s *search) moved(at Point, axis int, to float64) trial {
	at[axis] = to
	return s.try(at)
}

// others returns every axis but one, or all for -1.
func (s *search) others(but int) (free []int) {
	for i := range s.axes {
		if i != but {
			free = append(free, i)
		}
	}
	return free
}

// survey tries points all over the ranges, and goes downhill from two of the best.
func (s *search) survey() {
	var trials []trial
	for n := 1; n <= 16*len(s.axes); n++ {
		var at Point
		for i, axis := range s.axes {
			share := halton(n, [MaxAxes]int{2, 3, 5, 7}[i])
			if n%2 == 0 && !axis.Whole { // a rate is often far below the top of its range
				share = math.Pow(halton(n/2, [MaxAxes]int{2, 3, 5, 7}[i]), 3)
			}
			at[i] = share * axis.Length
		}
		trials = append(trials, s.try(at))
	}
	slices.SortStableFunc(trials, byCost)
	for i, axis := range s.axes {
		s.widths[i] = axis.Length / 8
	}
	// The second start is the best in another part of the ranges.
	first := s.simplex(trials[0], s.others(-1), rough)
	for _, start := range trials[1:] {
		if slices.ContainsFunc(s.others(-1), func(i int) bool { return math.Abs(start.at[i]-first.at[i]) > s.widths[i] }) {
			s.simplex(start, s.others(-1), rough)
			break
		}
	}
}

// halton returns the nth of a sequence that fills 0 to 1 evenly.
func halton(n, base int) (share float64) {
	for digit := 1.0; n > 0; n /= base {
		digit /= float64(base)
		share += digit * float64(n%base)
	}
	return share
}

// settle goes on from the best point until nothing is gained.
func (s *search) settle() {
	for range 20 {
		before := s.best.cost
		s.measure()
		if s.descend(s.best, s.others(-1), fair); before-s.best.cost < 2*fair {
			break
		}
	}
	s.simplex(s.best, slices.DeleteFunc(s.others(-1), s.isCoarse), fine)
	for i, axis := range s.axes {
		steps := []float64{0, axis.Length} // a simplex only comes near an end
		if axis.Whole {
			steps = append(steps, s.best.at[i]-1, s.best.at[i]+1)
		}
		for _, to := range steps {
			if math.Abs(to-s.best.at[i]) <= s.widths[i] {
				s.moved(s.best.at, i, to)
			}
		}
	}
}

// measure finds the widths.
func (s *search) measure() {
	from := s.best
	for i, axis := range s.axes {
		width := s.widths[i]
		for range 16 {
			if axis.Whole {
				width = max(1, math.Round(width))
			}
			up, down := s.moved(from.at, i, from.at[i]+width), s.moved(from.at, i, from.at[i]-width)
			rise := math.Abs(up.cost-from.cost) + math.Abs(down.cost-from.cost)
			if rise > 3 && !(axis.Whole && width == 1) {
				width /= min(math.Sqrt(rise), 8)
			} else if rise < 0.3 && width < axis.Length/2 {
				width *= 2
			} else {
				break
			}
		}
		s.widths[i] = width
	}
}

// isCoarse reports whether an axis has steps on which a simplex would stick.
func (s *search) isCoarse(i int) bool {
	return s.axes[i].Whole && (s.axes[i].Threshold || s.widths[i] < 4)
}

// descend finds the best that some free axes can do near a point. It walks
// along the coarse ones, and fits the rest anew at each step.
func (s *search) descend(best trial, free []int, tolerance float64) trial {
	smooth := slices.DeleteFunc(slices.Clone(free), s.isCoarse)
	// A point that is far short of its goal is not worth fitting closely.
	refit := func(t trial, goal float64) trial {
		for { // a simplex that has come far may have collapsed on the way
			from, slack := t, max(tolerance, (t.cost-goal)/100)
			if t = s.simplex(from, smooth, slack); from.cost-t.cost < max(3, 20*slack) && slack <= max(tolerance, (t.cost-goal)/20) {
				return t
			}
		}
	}
	best = refit(best, worst)
	tried := map[Point]bool{}
	for improved := true; improved; {
		improved = false
		for _, i := range free {
			for _, stride := range []float64{-1, 1} {
				for ; s.isCoarse(i); stride *= 2 {
					tried[s.coarsePart(best.at)] = true
					next := s.moved(best.at, i, best.at[i]+stride)
					if tried[s.coarsePart(next.at)] {
						break
					}
					tried[s.coarsePart(next.at)] = true
					if next.cost == best.cost { // the step changes nothing
						break
					}
					if next = refit(next, best.cost); next.cost >= best.cost {
						break
					}
					best, improved = next, true
				}
			}
		}
	}
	return best
}

func (s *search) coarsePart(at Point) (part Point) {
	for i := range s.axes {
		if s.isCoarse(i) {
			part[i] = at[i]
		}
	}
	return part
}

// simplex runs the optimiser on some axes, each in units of its width, until
// its latest trials all come within a tolerance of the best.
func (s *search) simplex(start trial, free []int, tolerance float64) trial {
	if len(free) == 0 {
		return start
	}
	best, near := start, 0
	problem := optimize.Problem{
		Func: func(z []float64) float64 {
			at, outside := start.at, 0.0
			for k, i := range free {
				// The first simplex points inwards.
				at[i] += z[k] * math.Copysign(s.widths[i], s.axes[i].Length/2-start.at[i])
				outside += max(0, -at[i], at[i]-s.axes[i].Length) / s.widths[i]
			}
			t := s.try(at)
			if near++; math.Abs(t.cost+outside-best.cost) > tolerance {
				near = 0
			}
			if t.cost < best.cost {
				best = t
			}
			return t.cost + outside
		},
		Status: func() (optimize.Status, error) {
			if near > len(free)+2 {
				return optimize.FunctionConvergence, nil
			}
			return optimize.NotTerminated, nil
		},
	}
	settings := &optimize.Settings{Converger: optimize.NeverTerminate{}, FuncEvaluations: 150 * len(free)}
	if _, err := optimize.Minimize(problem, make([]float64, len(free)), settings, &optimize.NelderMead{SimplexSize: 1}); s.err == nil {
		s.err = err
	}
	return best
}
