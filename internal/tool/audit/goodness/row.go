package goodness

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// row is the counts of rolls at one set of odds.
type row struct {
	seen, expected []float64
	rolls          float64
}

func newRow(outcomes int) row {
	return row{seen: make([]float64, outcomes), expected: make([]float64, outcomes)}
}

func (r *row) add(outcome int, c Cell) {
	r.seen[outcome] += c.Seen
	r.expected[outcome] += c.Expected
	r.rolls += c.Seen
}

// weight is an outcome's term in the log of a multinomial probability.
func weight(count, logOdds float64) float64 {
	if count == 0 {
		return 0
	}
	logFactorial, _ := math.Lgamma(count + 1)
	return count*logOdds - logFactorial
}

// slack is how far rounding may part the logs of two equal probabilities.
func slack(rolls float64) float64 { return 1e-9 + 1e-14*rolls*math.Log1p(rolls) }

const (
	// maxLogs is how many sets of counts the exact test goes through.
	maxLogs = 200_000
	// largeCount is the least expected count at which the chi-square test is trusted.
	largeCount = 100
)

// exact adds up the probabilities of all counts that are no likelier than
// those seen, if there are few enough.
func (r row) exact() (p float64, ok bool) {
	logs, last := 1.0, len(r.seen)-1
	for k := 1.0; k <= float64(last); k++ {
		logs *= (r.rolls + k) / k
	}
	if logs > maxLogs {
		return 0, false
	}
	orders, _ := math.Lgamma(r.rolls + 1)
	logOdds, seen := make([]float64, last+1), orders
	for k, expected := range r.expected {
		logOdds[k] = math.Log(expected / r.rolls)
		seen += weight(r.seen[k], logOdds[k])
	}
	seen += slack(r.rolls)
	var deal func(k int, left, logP float64)
	deal = func(k int, left, logP float64) {
		if k == last || left == 0 {
			if logP += weight(left, logOdds[k]); logP <= seen {
				p += math.Exp(logP)
			}
			return
		}
		for count := 0.0; count <= left; count++ {
			deal(k+1, left-count, logP+weight(count, logOdds[k]))
		}
	}
	deal(0, r.rolls, orders)
	return min(p, 1), true
}

// chiSquare is Pearson's test, if all the counts should be large.
func (r row) chiSquare() (p float64, ok bool) {
	if slices.Min(r.expected) < largeCount {
		return 0, false
	}
	statistic := 0.0
	for k, expected := range r.expected {
		statistic += (r.seen[k] - expected) * (r.seen[k] - expected) / expected
	}
	return distuv.ChiSquared{K: float64(len(r.seen) - 1)}.Survival(statistic), true
}
