package num

import (
	"math/big"
	"strconv"
	"strings"
)

// Percent writes a probability for people, to two decimal places.
func (x Num) Percent() string { return x.PercentTo(2) }

// PercentTo writes a probability to at least so many decimal places. Only 0
// gives 0% and only 1 gives 100%: near those it adds digits, and then an
// exponent or a >.
func (x Num) PercentTo(places int) string {
	const mostPlaces = 8
	hundred := Int(100)
	percent := x.Mul(hundred)
	if x.IsInt() {
		return percent.Exact() + "%"
	}
	// Two digits of the distance from 0 or 100% must show.
	gap := Min(percent.Abs(), hundred.Sub(percent).Abs())
	for ; places <= mostPlaces; places++ {
		if !gap.Less(Pow10(1 - places)) {
			return percent.Rat().FloatString(places) + "%"
		}
	}
	if x.Less(Ratio(1, 2)) {
		return new(big.Float).SetPrec(64).SetRat(percent.Rat()).Text('e', 1) + "%"
	}
	return ">99." + strings.Repeat("9", mostPlaces-2) + "%"
}

// Shortest returns the shortest decimal that a float stands for, or 0 if it is not finite.
func Shortest(f float64) Num {
	if r, finite := new(big.Rat).SetString(strconv.FormatFloat(f, 'g', -1, 64)); finite {
		return FromRat(r)
	}
	return Zero
}
