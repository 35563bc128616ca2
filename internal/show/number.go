package show

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/num"
)

// Digits writes x to so many significant digits, but with all its whole ones
// unless there are very many.
func Digits(x num.Num, digits int) string {
	size := x.Abs()
	if x.Sign() != 0 && (size.Less(num.Pow10(-6)) || !size.Less(num.Pow10(18))) {
		return new(big.Float).SetPrec(128).SetRat(x.Rat()).Text('g', digits)
	}
	places := digits - 1
	for unit := num.Int(10); !size.Less(unit) && places > 0; unit = unit.Mul(num.Int(10)) {
		places--
	}
	for unit := num.One; size.Less(unit) && size.Sign() != 0; unit = unit.Div(num.Int(10)) {
		places++
	}
	text := x.Rat().FloatString(places)
	if places > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// Grouped puts the whole digits of a written number in threes: 16,384.5.
func Grouped(number string) string {
	whole := len(number) - len(strings.TrimLeft(number, "-0123456789"))
	for at := whole - 3; at > 0 && number[at-1] != '-'; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

// Whole writes a count: 16,384.
func Whole[T int | int64](n T) string { return Grouped(strconv.FormatInt(int64(n), 10)) }

// Counted writes a count with its noun: "1 run", "1,000 runs".
func Counted[T int | int64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Whole(n) + " " + noun
}

// OneIn writes a probability as "1 in 46". Only a certainty is "always".
func OneIn(p num.Num) string {
	switch {
	case p.Sign() == 0:
		return "never"
	case p.Equal(num.One):
		return "always"
	}
	n := Digits(p.Inv(), 3)
	if n == "1" {
		return "nearly always"
	}
	return "1 in " + Grouped(n)
}

// RoundStep returns the least of 1, 2 or 5 times a power of ten that reaches x.
func RoundStep(x num.Num) num.Num {
	if x.Sign() == 0 {
		return num.One
	}
	r := x.Rat()
	for e := (r.Num().BitLen()-r.Denom().BitLen())*30103/100000 - 2; ; e++ {
		for _, factor := range []int64{1, 2, 5} {
			if step := num.Pow10(e).Mul(num.Int(factor)); !step.Less(x) {
				return step
			}
		}
	}
}

// Scale writes like estimates, such as those of a column, in one format and to
// the decimal places that their intervals leave worth reading.
type Scale struct {
	Format
	places int
	varies bool // some interval has a width, so places counts
}

// Fitting returns the scale with the places for one more interval.
func (s Scale) Fitting(low, high float64) Scale {
	const most = 3 // a rarer figure than this shows takes more on its own
	return s.fitting(low, high, most)
}

func (s Scale) fitting(low, high float64, most int) Scale {
	if low == high {
		return s
	}
	return Scale{s.Format, max(s.places, min(most, -s.magnitude((high-low)/3))), true}
}

// magnitude returns the power of ten of a number's first digit, as it is written.
func (s Scale) magnitude(x float64) int {
	if s.Format == Percent {
		x *= 100
	}
	return int(math.Floor(math.Log10(min(max(math.Abs(x), 1e-300), 1e300))))
}

func (s Scale) write(x float64) string {
	if !s.varies || s.places > 12 || math.Abs(x) > 1e15 {
		return s.Number(num.Shortest(x))
	}
	return s.Places(num.Shortest(x), s.places)
}

// Interval writes an estimate, and its interval unless that has no width.
func (s Scale) Interval(x, low, high float64) (estimate, interval string) {
	if low == high {
		return s.write(x), ""
	}
	s = s.fitting(low, high, math.MaxInt)
	return s.write(x), s.write(low) + " to " + s.write(high)
}

// Rough writes a percentile, to no more than the four digits that it has.
func (s Scale) Rough(x float64) string {
	s.places = min(s.places, max(0, 3-s.magnitude(x)))
	return s.write(x)
}
