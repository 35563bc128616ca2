package stats

import (
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// Histogram counts the runs that gave each figure.
type Histogram map[float64]int64

// Figures returns those that some run gave, from the least.
func (h Histogram) Figures() []float64 { return slices.Sorted(maps.Keys(h)) }

// Runs returns how many it has counted.
func (h Histogram) Runs() (n int64) {
	for _, count := range h {
		n += count
	}
	return n
}

// Merge adds another's runs.
func (h Histogram) Merge(other Histogram) {
	for x, count := range other {
		h[x] += count
	}
}

// Quantile returns the least figure that at least a share of the runs do not pass.
func (h Histogram) Quantile(share num.Num) float64 {
	wanted, passed := share.Mul(num.Int(h.Runs())), int64(0)
	for _, x := range h.Figures() {
		passed += h[x]
		if !num.Int(passed).Less(wanted) {
			return x
		}
	}
	return 0
}

// Mean estimates the mean from one run or more. If they all agree, the interval is a point.
func (h Histogram) Mean() Interval {
	sum, squares := h.sums()
	return meanOf(sum, squares, h)
}

func (h Histogram) sums() (sum, squares num.Num) {
	for figure, count := range h {
		x := num.Shortest(figure)
		sum, squares = sum.Add(x.Mul(num.Int(count))), squares.Add(x.Mul(x).Mul(num.Int(count)))
	}
	return sum, squares
}

// Outlier returns the most or the least figure if it is beyond Reach, and otherwise nil.
func (h Histogram) Outlier() *float64 {
	figures, runs := h.Figures(), float64(h.Runs())
	mean, variance, _ := h.moments()
	for _, x := range []float64{figures[len(figures)-1], figures[0]} {
		if math.Abs(x-mean) > Reach(variance, runs, len(h)) {
			return &x
		}
	}
	return nil
}

// Reach returns how far from the mean a figure must be for the spread to rest on
// it: one run then gives over a fortieth of the sum of squares, and lies well
// past where an exponential tail would end.
func Reach(variance, runs float64, distinct int) float64 {
	const enoughRuns, enoughFigures = 1000, 8 // with fewer, there is no tail to judge
	if runs < enoughRuns || distinct < enoughFigures {
		return math.Inf(1)
	}
	return math.Sqrt(variance) * max(math.Sqrt(runs/40), 1.5*math.Log(runs))
}

// lean returns the third central moment over the second: how fast the variance
// would grow with the mean. It is 1 for a Poisson count.
func (h Histogram) lean() float64 {
	if len(h) < 2 {
		return 0
	}
	_, second, third := h.moments()
	if second == 0 {
		return 0
	}
	return third / second
}

// moments returns the mean, and the second and third central moments.
func (h Histogram) moments() (mean, second, third float64) {
	figures, runs := h.Figures(), float64(h.Runs())
	for _, x := range figures {
		mean += float64(x * (float64(h[x]) / runs))
	}
	for _, x := range figures {
		squares := float64((x - mean) * (x - mean) * (float64(h[x]) / runs))
		second, third = second+squares, third+float64(squares*(x-mean))
	}
	return mean, second, third
}

// MarshalJSON writes pairs of a figure and its count, which a float holds exactly.
func (h Histogram) MarshalJSON() ([]byte, error) {
	pairs := make([][2]float64, 0, len(h))
	for _, x := range h.Figures() {
		pairs = append(pairs, [2]float64{x, float64(h[x])})
	}
	return json.Marshal(pairs)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (h *Histogram) UnmarshalJSON(data []byte) error {
	var pairs [][2]float64
	err := json.Unmarshal(data, &pairs)
	*h = make(Histogram, len(pairs))
	for _, pair := range pairs {
		(*h)[pair[0]] = int64(pair[1])
	}
	return err
}
