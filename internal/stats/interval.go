// Package stats sums up sampled runs: means and shares with their 95%
// intervals, and percentiles.
//
// Sums never round, so they can be merged in any order, and an estimate is the
// same to the last bit on any platform and however the runs were shared out.
// Products of floats are wrapped in float64(), which stops a compiler from fusing them.
package stats

import (
	"math"

	"github.com/luck-engine/luck/internal/num"
)

// Interval is an estimate, with its 95% interval.
type Interval struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Unseen is the rule of three: what comes more often than this in a run is
// missed by all the runs less than 5% of the time.
func Unseen(runs int64) float64 { return 3 / float64(runs) }

// Share estimates the chance of what happened in some of the runs, by Wilson's interval.
func Share(hits, runs int64) Interval {
	p, k := float64(hits)/float64(runs), z*z/float64(runs)
	low, high := scoreInterval(p, float64(p*(1-p))/(1+k), (1-float64(2*p))/(1+k), k)
	return Interval{p, min(max(low, 0), p), max(min(high, 1), p)}
}

// Count estimates the mean of a count of rare things that one run gave, by Poisson's law.
func Count(n float64) Interval {
	low, high := scoreInterval(n, n, 1, z*z)
	return Interval{n, low, high}
}

// meanOf gives a score interval: the means m that lie within t standard
// errors of the one seen, each by the variance that m would have. For a rare
// outcome that is Wilson's interval, where mean ± t × error covers too seldom.
func meanOf(sum, squares num.Num, spread Histogram) Interval {
	runs := spread.Runs()
	mean := sum.Div(num.Int(runs))
	e := Interval{Mean: mean.Float64()}
	e.Low, e.High = e.Mean, e.Mean
	if runs > 1 {
		variance := max(0, squares.Sub(sum.Mul(mean)).Div(num.Int(runs-1)).Float64())
		t := student(runs - 1)
		e.Low, e.High = scoreInterval(e.Mean, variance, spread.lean(), t*t/float64(runs))
	}
	return e
}

// scoreInterval solves d² = k × (variance + lean × d) for the distance d from the mean.
func scoreInterval(mean, variance, lean, k float64) (low, high float64) {
	shift := float64(k * lean / 2)
	reach := math.Sqrt(float64(k*variance) + float64(shift*shift))
	return mean + (shift - reach), mean + (shift + reach)
}

// z is where 2.5% of a normal distribution lies beyond.
const z = 1.959964

// student returns the same for Student's t, by its series in 1/freedom.
// gonum's goes through math.Exp and math.Log, which differ between platforms.
func student(freedom int64) float64 {
	if freedom <= 3 {
		return []float64{12.7062, 4.3027, 3.1824}[freedom-1]
	}
	f := float64(freedom)
	return z + (2.372271+(2.822499+(2.555850+1.589534/f)/f)/f)/f
}
