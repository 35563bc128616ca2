package plot

import (
	"fmt"
	"math"
	"strconv"
	"strings"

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

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches x.
func roundStep(x float64) float64 {
	for e := int(math.Floor(math.Log10(x))); ; e++ {
		for _, factor := range []float64{1, 2, 5} {
			if step := factor * math.Pow10(e); step >= x*(1-slack) {
				return step
			}
		}
	}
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
func number(v float64, digits int, format show.Format, lang string) string {
	words, unit := WordsIn(lang), ""
	switch whole := int64(v); {
	case format == "percent":
		v, unit = v*100, "%"
	case format == Clock && float64(whole) == v && whole >= 3600:
		return fmt.Sprintf("%d:%02d:%02d", whole/3600, whole/60%60, whole%60)
	case format == Clock && float64(whole) == v:
		return fmt.Sprintf("%d:%02d", whole/60, whole%60)
	case format == Clock || format == "seconds":
		unit = words.second
	}
	text := strconv.FormatFloat(v, 'g', digits, 64)
	if size := math.Abs(v); size == 0 {
		text = "0"
	} else if size >= 1000 && size < 1e15 && (digits < tickDigits || math.Abs(v-math.Round(v)) < slack) {
		text = show.Grouped(strconv.FormatFloat(v, 'f', 0, 64))
	} else if size >= 1e-6 && size < 1e15 {
		short, _ := strconv.ParseFloat(text, 64)
		text = strconv.FormatFloat(short, 'f', -1, 64)
	}
	if format == "percent" && text == "100" && v < 100-slack {
		text = ">99.9"
	}
	return strings.NewReplacer(",", words.thousands, ".", words.point).Replace(text) + unit
}
