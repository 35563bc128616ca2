package plot

import (
	"fmt"
	"math"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// scale maps values from lo to hi onto coordinates, with a tick every step.
type scale struct {
	lo, hi, step float64
	from, to     int
}

// newScale has at most so many steps, which are whole if that is asked.
func newScale(lo, hi float64, steps int, format show.Format, whole bool) scale {
	if size := max(math.Abs(lo), math.Abs(hi)); size < 1e-290 {
		lo, hi = 0, 1
	} else if hi-lo < size*1e-12 {
		lo, hi = lo-size/2, hi+size/2
	}
	least := (hi - lo) / float64(steps)
	if whole {
		least = max(least, 1)
	}
	s := scale{lo: lo, hi: hi, step: roundStep(least)}
	if format == Clock && least > 10 {
		s.step = 3600 * roundStep(least/3600)
		for _, step := range []float64{3600, 1800, 900, 600, 300, 120, 60, 30, 15} {
			if step >= least {
				s.step = step
			}
		}
	}
	return s
}

func roundStep(least float64) float64 {
	return show.RoundStep(num.Shortest(least * (1 - slack))).Float64()
}

// slack keeps the rounding of floats from adding or losing a tick.
const slack = 1e-9

// rounded widens the scale to end on ticks.
func (s scale) rounded() scale {
	s.lo, s.hi = math.Floor(s.lo/s.step+slack)*s.step, math.Ceil(s.hi/s.step-slack)*s.step
	return s
}

func (s scale) at(v float64) int {
	return s.from + int(math.Round((v-s.lo)/(s.hi-s.lo)*float64(s.to-s.from)+slack))
}

func (s scale) ticks() (all []float64) {
	for i := math.Ceil(s.lo/s.step - slack); i <= s.hi/s.step+slack; i++ {
		all = append(all, i*s.step)
	}
	return all
}

// tickDigits is enough for any tick, and too few to show a float's error.
const tickDigits = 14

// number writes a value to so many significant digits, but with all its whole ones.
func (c *Chart) number(v float64, digits int, format show.Format) string {
	switch whole := int64(v); {
	case format == Clock && float64(whole) == v && whole >= 3600:
		return fmt.Sprintf("%d:%02d:%02d", whole/3600, whole/60%60, whole%60)
	case format == Clock && float64(whole) == v:
		return fmt.Sprintf("%d:%02d", whole/60, whole%60)
	case format == Clock:
		format = show.Seconds
	case math.Abs(v-1) < 1e-14: // floats that should add up to 100%
		v = 1
	}
	return c.Words().Signs(show.Grouped(format.Figure(num.Shortest(v), digits)))
}
