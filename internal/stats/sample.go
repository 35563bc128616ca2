package stats

import (
	"math"
	"strconv"
)

// Limits of a Sample.
const (
	MaxRuns = 1_000_000_000_000
	Largest = 1e100 // of a figure, which leaves room among the floats for its variance
)

// Sample sums up a figure that each run gives, in bounded memory. The zero value has no runs.
type Sample struct {
	Sum     Sum       `json:"sum"`
	Squares Sum       `json:"squares"`
	Spread  Histogram `json:"spread"` // to 4 digits, so that it stops growing
}

// Add counts one run.
func (s *Sample) Add(x float64) {
	if s.Spread == nil {
		s.Spread = make(Histogram)
	}
	s.Sum.Add(x)
	s.Squares.addSquare(x)
	s.Spread[fourDigits(x)]++
}

// Merge adds another's runs.
func (s *Sample) Merge(other *Sample) {
	if s.Spread == nil {
		s.Spread = make(Histogram)
	}
	s.Sum.Merge(&other.Sum)
	s.Squares.Merge(&other.Squares)
	s.Spread.Merge(other.Spread)
}

// Mean estimates the mean from one run or more. If they all agree, the interval is a point.
func (s *Sample) Mean() Interval {
	e := meanOf(s.Sum.Value(), s.Squares.Value(), s.Spread)
	return Interval{Tidy(e.Mean), Tidy(e.Low), Tidy(e.High)}
}

func fourDigits(x float64) float64 {
	size := math.Abs(x)
	if size < 1/Largest {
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

// Tidy drops the last digits, where a run's own floats have left their rounding.
func Tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 12, 64), 64)
	return x
}
