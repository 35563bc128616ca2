package num

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// maxDigits is the length of the longest decimal that can be within MaxBits.
const maxDigits = MaxBits + MaxBits/3

// units are what may follow the digits of a literal.
var units = map[string]Num{
	"": One, "%": Ratio(1, 100),
	"ms": Ratio(1, 1000), "s": One, "min": Int(60), "h": Int(3600),
}

// Literal is a number as it was written, such as 1_000, 12.5% or 500ms.
type Literal struct {
	Value    Num
	Unit     string // "", "%", "ms", "s", "min" or "h"
	Place    Num    // what 1 in the last written digit is worth: 1/1000 for 2.2%
	Decimals int    // the digits after its point
}

// ParseLiteral reads digits, perhaps with a decimal point and with single
// underscores between them, and then a unit. It takes no sign and no space.
// Its errors are strconv.ErrSyntax and ErrTooLarge.
func ParseLiteral(text string) (Literal, error) {
	unit := strings.TrimLeft(text, "0123456789_.")
	scale, known := units[unit]
	whole, decimals, pointed := strings.Cut(text[:len(text)-len(unit)], ".")
	if !known || !isDigits(whole) || pointed && !isDigits(decimals) {
		return Literal{}, strconv.ErrSyntax
	}
	decimals = strings.ReplaceAll(decimals, "_", "")
	digits := strings.ReplaceAll(whole, "_", "") + decimals
	if len(digits) > maxDigits {
		return Literal{}, ErrTooLarge
	}
	place := Pow10(-len(decimals)).Mul(scale)
	value := parseDigits(digits).Mul(place)
	if value.TooLarge() {
		return Literal{}, ErrTooLarge
	}
	return Literal{value, unit, place, len(decimals)}, nil
}

func isDigits(s string) bool {
	return s != "" && s[0] != '_' && s[len(s)-1] != '_' && !strings.Contains(s, "__") && !strings.Contains(s, ".")
}

func parseDigits(digits string) Num {
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return Int(n)
	}
	n, _ := new(big.Int).SetString(digits, 10)
	return FromInt(n)
}

// Parse reads what Exact and String write: a literal or a fraction of two,
// perhaps after a minus sign.
func Parse(text string) (Num, error) {
	text, negative := strings.CutPrefix(text, "-")
	top, bottom, isFraction := strings.Cut(text, "/")
	literal, err := ParseLiteral(top)
	if err != nil {
		return Zero, err
	}
	x := literal.Value
	if isFraction {
		divisor, err := ParseLiteral(bottom)
		if err != nil {
			return Zero, err
		}
		if divisor.Value.Sign() == 0 {
			return Zero, strconv.ErrSyntax
		}
		if x = x.Div(divisor.Value); x.TooLarge() {
			return Zero, ErrTooLarge
		}
	}
	if negative {
		x = x.Neg()
	}
	return x, nil
}

// Exact writes x in lowest terms: "25/69", "7", "-1/2".
func (x Num) Exact() string {
	switch {
	case x.big != nil:
		return x.big.RatString()
	case x.dLess == 0:
		return strconv.FormatInt(x.n, 10)
	}
	return strconv.FormatInt(x.n, 10) + "/" + strconv.FormatInt(x.dLess+1, 10)
}

// String writes x without loss: as a decimal if it has one of up to 20
// places, and otherwise as a fraction.
func (x Num) String() string {
	if x.IsInt() {
		return x.Exact()
	}
	if r := x.Rat(); r.Denom().BitLen() <= 70 {
		if places, exact := r.FloatPrec(); exact && places <= 20 {
			return r.FloatString(places)
		}
	}
	return x.Exact()
}

// Brief is String for a message: a number too long to read is rounded.
func (x Num) Brief() string {
	if x.Bits() <= 100 {
		return x.String()
	}
	return "about " + new(big.Float).SetPrec(64).SetRat(x.big).Text('g', 6)
}

// FromFloat returns f to 7 significant digits, which is all that a float32
// holds, but never loses a whole digit. It fails on NaN and the infinities.
func FromFloat(f float64) (Num, bool) {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return Zero, false
	case size >= 1<<62:
		return FromRat(new(big.Rat).SetFloat64(f)), true
	case size >= 1e6 || f == math.Trunc(f):
		return Int(int64(math.Round(f))), true
	}
	var buffer [16]byte
	text := strconv.AppendFloat(buffer[:0], size, 'e', 6, 64) // d.dddddde±xx
	var digits, exponent int
	for _, c := range text[:8] {
		if c != '.' {
			digits = digits*10 + int(c-'0')
		}
	}
	for _, c := range text[10:] {
		exponent = exponent*10 + int(c-'0')
	}
	if text[9] == '-' {
		exponent = -exponent
	}
	if f < 0 {
		digits = -digits
	}
	return Int(int64(digits)).Mul(Pow10(exponent - 6)), true
}
