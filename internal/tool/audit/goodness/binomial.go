package goodness

import (
	"math"
	"sort"
)

// maxBinomial is the most rolls for which the logs of factorials keep enough digits.
const maxBinomial = 1e10

// binomial is the exact test of a row with two outcomes. It returns the log of
// the p-value, which may be far too small for a float.
func (r row) binomial() (logP float64, ok bool) {
	if len(r.seen) != 2 || r.rolls > maxBinomial {
		return 0, false
	}
	n := r.rolls
	orders, _ := math.Lgamma(n + 1)
	hit, miss := math.Log(r.expected[0]/n), math.Log(r.expected[1]/n)
	logChance := func(k float64) float64 { return orders + weight(k, hit) + weight(n-k, miss) }
	seen := logChance(r.seen[0])
	mode := min(n, math.Floor((n+1)*r.expected[0]/n))
	if logChance(mode) <= seen+slack(n) {
		return 0, true
	}
	sum := 0.0 // in units of the chance of what was seen
	for _, side := range []struct{ step, counts float64 }{{-1, mode}, {1, n - mode}} {
		// Counts are searched in two stages, since an int may have 32 bits.
		skipped := 0.0
		for _, unit := range []float64{1e5, 1} {
			skipped += unit * float64(sort.Search(int(min(1e5, (side.counts-skipped)/unit)), func(i int) bool {
				return logChance(mode+side.step*(skipped+unit*float64(i+1))) <= seen+slack(n)
			}))
		}
		for away := skipped + 1; away <= side.counts; away++ {
			term := math.Exp(logChance(mode+side.step*away) - seen)
			if sum += term; term <= sum*1e-17 {
				break
			}
		}
	}
	return min(0, seen+math.Log(sum)), true
}

// Bounded adds up figures that each lie between 0 and 1, to test their mean.
type Bounded struct{ N, Seen, Expected float64 }

// P bounds the two-sided p-value of the sum, by Hoeffding's inequality.
func (b Bounded) P() float64 {
	return min(1, 2*math.Exp(-divergence(b.Seen, b.Expected)-divergence(b.N-b.Seen, b.N-b.Expected)))
}
