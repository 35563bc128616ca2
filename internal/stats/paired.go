package stats

import (
	"math"

	"github.com/luck-engine/luck/internal/num"
)

// Difference estimates the mean of paired differences, one from each run. If
// they all agree, the interval is a point.
func (s *Sample) Difference() Interval {
	e := differenceOf(s.Sum.Value(), s.Squares.Value(), s.Spread)
	return Interval{Tidy(e.Mean), Tidy(e.Low), Tidy(e.High)}
}

// Difference is that of a Sample.
func (h Histogram) Difference() Interval {
	sum, squares := h.sums()
	return differenceOf(sum, squares, h)
}

// differenceOf gives Student's interval. Where few runs differ, that alone is
// too sure of itself, so the variance gains up to one more such run each way.
// It then takes six runs that differ alike to leave 0 out, as in the sign test.
func differenceOf(sum, squares num.Num, spread Histogram) Interval {
	runs, ties := spread.Runs(), spread[0]
	mean := sum.Div(num.Int(runs))
	e := Interval{mean.Float64(), mean.Float64(), mean.Float64()}
	if runs == 1 || ties == runs {
		return e
	}
	added := squares.Mul(num.Ratio(2*ties, runs)).Div(num.Int(runs - ties))
	variance := max(0, squares.Sub(sum.Mul(mean)).Add(added).Div(num.Int(runs-1)).Float64())
	reach := float64(student(runs-1) * math.Sqrt(variance/float64(runs)))
	return Interval{e.Mean, e.Mean - reach, e.Mean + reach}
}
