package sim

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/num"
)

// histogram counts the runs that gave each figure.
type histogram map[float64]int64

func (h histogram) figures() []float64 { return slices.Sorted(maps.Keys(h)) }

func (h histogram) runs() (n int64) {
	for _, count := range h {
		n += count
	}
	return n
}

func (h histogram) merge(other histogram) {
	for x, count := range other {
		h[x] += count
	}
}

// quantile returns the least figure that so many percent of the runs do not pass.
func (h histogram) quantile(percent int64) float64 {
	left := h.runs() * percent
	for _, x := range h.figures() {
		left -= 100 * h[x]
		if left <= 0 {
			return x
		}
	}
	return 0
}

// lean returns the third central moment over the second: how fast the variance
// would grow with the mean. It is 1 for a Poisson count.
func (h histogram) lean() float64 {
	if len(h) < 2 {
		return 0
	}
	var mean, second, third float64
	figures, runs := h.figures(), float64(h.runs())
	for _, x := range figures {
		mean += float64(x * (float64(h[x]) / runs))
	}
	for _, x := range figures {
		squares := float64((x - mean) * (x - mean) * (float64(h[x]) / runs))
		second, third = second+squares, third+float64(squares*(x-mean))
	}
	if second == 0 {
		return 0
	}
	return third / second
}

// MarshalJSON writes pairs of a figure and its count, which a float holds exactly.
func (h histogram) MarshalJSON() ([]byte, error) {
	pairs := make([][2]float64, 0, len(h))
	for _, x := range h.figures() {
		pairs = append(pairs, [2]float64{x, float64(h[x])})
	}
	return json.Marshal(pairs)
}

func (h *histogram) UnmarshalJSON(data []byte) error {
	var pairs [][2]float64
	err := json.Unmarshal(data, &pairs)
	*h = make(histogram, len(pairs))
	for _, pair := range pairs {
		(*h)[pair[0]] = int64(pair[1])
	}
	return err
}

// sample sums up a figure that each run gives.
type sample struct {
	Sum     exact     `json:"sum"`
	Squares exact     `json:"squares"`
	Spread  histogram `json:"spread"` // to 4 digits, so that it stops growing
}

func newSample() sample { return sample{Spread: make(histogram)} }

func (s *sample) add(x float64) {
	s.Sum.add(x)
	s.Squares.addSquare(x)
	s.Spread[fourDigits(x)]++
}

func (s *sample) merge(other *sample) {
	s.Sum.merge(&other.Sum)
	s.Squares.merge(&other.Squares)
	s.Spread.merge(other.Spread)
}

func fourDigits(x float64) float64 {
	size := math.Abs(x)
	if size < 1/largest {
		return 0
	}
	_, twos := math.Frexp(size)
	tens := (twos-1)*1233>>12 - 1 // just under log10(size)
	for size >= math.Pow10(tens+1) {
		tens++
	}
	if tens >= 3 {
		return float64(math.Round(x/math.Pow10(tens-3)) * math.Pow10(tens-3))
	}
	return math.Round(float64(x*math.Pow10(3-tens))) / math.Pow10(3-tens)
}

// tidy drops the last digits, where a run's own floats have left their rounding.
func tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 12, 64), 64)
	return x
}

func (s *sample) estimate() Estimate {
	e := estimate(s.Sum.value(), s.Squares.value(), s.Spread)
	e.Mean, e.Low, e.High = tidy(e.Mean), tidy(e.Low), tidy(e.High)
	if s.Spread.figures()[0] >= 0 {
		e.Low = max(e.Low, 0)
	}
	if e.Low == e.High {
		e.P5, e.P95 = e.Mean, e.Mean
	}
	return e
}

// estimate gives a score interval: the means m that lie within t standard
// errors of the one seen, each by the variance that m would have. For a rare
// outcome that is Wilson's interval, where mean ± t × error covers too seldom.
func estimate(sum, squares num.Num, spread histogram) Estimate {
	runs := spread.runs()
	mean := sum.Div(num.Int(runs))
	e := Estimate{Mean: mean.Float64(), P5: spread.quantile(5), P95: spread.quantile(95)}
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
