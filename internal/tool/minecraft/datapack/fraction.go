package datapack

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/num"
)

// fraction reads a JSON number. The game writes 32-bit floats, so one with more
// than six significant digits stands for the simplest fraction near it: 0.14285715 is 1/7.
func fraction(literal string) (_ num.Num, ok bool) {
	const longest, exactDigits = 100, 6
	float, err := strconv.ParseFloat(literal, 32)
	if err != nil || len(literal) > longest {
		return num.Zero, false
	}
	if float == 0 {
		return num.Zero, true
	}
	exact, _ := new(big.Rat).SetString(literal)
	x := num.FromRat(exact)
	mantissa, _, _ := strings.Cut(strings.ToLower(literal), "e")
	if digits := strings.Trim(strings.ReplaceAll(mantissa, ".", ""), "-0"); x.IsInt() || len(digits) <= exactDigits {
		return x, true
	}
	margin := x.Abs().Div(num.Pow10(exactDigits))
	if !margin.Less(x.Round().Sub(x).Abs()) {
		return x.Round(), true // the nearest, where several whole numbers would do
	}
	return simplest(x.Abs().Sub(margin), x.Abs().Add(margin)).Mul(num.Int(int64(x.Sign()))), true
}

// simplest returns the fraction with the least denominator from low to high, which are above 0.
func simplest(low, high num.Num) num.Num {
	if !high.Less(low.Ceil()) {
		return low.Ceil()
	}
	whole := low.Floor()
	return whole.Add(simplest(high.Sub(whole).Inv(), low.Sub(whole).Inv()).Inv())
}
