package num

import (
	"errors"
	"math"
	"math/big"

	"github.com/cockroachdb/apd/v3"
)

// The functions here give the true value rounded to 9 significant digits.
// Floats answer when their error cannot reach a rounding boundary, so the
// result is the same on every platform; otherwise ever longer decimals do.

const (
	significant = 9
	floatError  = 1e-14 // relative, far above what math's functions lose
	maxDecimals = 640   // digits tried before giving up
	maxExponent = MaxBits * math.Ln2
)

// ErrUndecided means that a result is too near a half to be rounded in time.
var ErrUndecided = errors.New("too near a half to round")

// Effort adds up the digits of slow arithmetic, for callers with a budget.
type Effort int

// Sqrt returns the square root of x, which must not be negative.
func Sqrt(x Num) Num {
	if x.Sign() == 0 {
		return Zero
	}
	if root, ok := roundFloat(math.Sqrt(normalFloat(x)), floatError); ok {
		return root
	}
	// A root cut short after its tenth digit rounds as the true one does.
	shift := significant + 2 - magnitude(x)/2
	scaled := x.Mul(Pow10(2 * shift)).Floor().Rat().Num()
	return roundSignificant(FromInt(new(big.Int).Sqrt(scaled)).Mul(Pow10(-shift)))
}

// Ln returns the natural logarithm of x, which must be above 0.
func Ln(x Num, effort *Effort) (Num, error) {
	if x.Equal(One) {
		return Zero, nil
	}
	if log, ok := roundFloat(floatLn(x), floatError); ok {
		return log, nil
	}
	// ln(1+y) is a shade below a tiny y, which decimals cannot show if y is a half.
	if y := x.Sub(One); y.Abs().Less(Pow10(-18)) && y.Equal(y.RoundTo(Pow10(magnitude(y)-significant))) {
		return roundSignificant(y.Sub(y.Abs().Mul(Pow10(-18)))), nil
	}
	return settle(effort, func(c *apd.ErrDecimal) Num { return fromDecimal(decimalLn(c, x)) })
}

// Exp returns e to the power x.
func Exp(x Num, effort *Effort) (Num, error) {
	f := x.Float64()
	if power, ok := roundFloat(math.Exp(f), floatError*(1+math.Abs(f))); ok {
		return power, nil
	}
	if math.Abs(f) > maxExponent {
		return Zero, ErrTooLarge
	}
	return settle(effort, func(c *apd.ErrDecimal) Num { return decimalExp(c, toDecimal(c, x)) })
}

// Pow returns x to the power y, exactly if y is whole. x must not be 0 if y
// is negative, nor negative if y is a fraction.
func Pow(x, y Num, effort *Effort) (Num, error) {
	if y.IsInt() {
		return x.powWhole(y)
	}
	if x.Bits() == 1 { // 0 or 1
		return x, nil
	}
	log := floatLn(x) * normalFloat(y)
	if power, ok := roundFloat(math.Exp(log), floatError*(1+math.Abs(log))); ok {
		return power, nil
	}
	// Only a rational result can be exactly a half, which no decimal settles.
	if root, ok := exactRoot(x, y.Rat().Denom(), effort); ok {
		if power, err := root.powWhole(FromInt(y.Rat().Num())); err == nil {
			return roundSignificant(power), nil
		}
	}
	return settle(effort, func(c *apd.ErrDecimal) Num {
		return decimalExp(c, c.Mul(new(apd.Decimal), decimalLn(c, x), toDecimal(c, y)))
	})
}

// normalFloat returns x as a float, or NaN if that would lose precision.
func normalFloat(x Num) float64 {
	if f := x.Float64(); math.Abs(f) > 1e-290 && math.Abs(f) < 1e290 {
		return f
	}
	return math.NaN()
}

func floatLn(x Num) float64 {
	f := normalFloat(x)
	if f > 0.5 && f < 2 {
		return math.Log1p(normalFloat(x.Sub(One)))
	}
	return math.Log(f)
}

// roundFloat rounds f, unless an error of that relative size could matter.
func roundFloat(f, relativeError float64) (Num, bool) {
	size := math.Abs(f)
	if !(size > 1e-280 && size < 1e280) {
		return Zero, false
	}
	exponent := int(math.Floor(math.Log10(size))) - significant + 1
	scaled := size / math.Pow10(exponent)
	if _, fraction := math.Modf(scaled); math.Abs(fraction-0.5) <= scaled*relativeError {
		return Zero, false
	}
	return Int(int64(math.Copysign(math.Round(scaled), f))).Mul(Pow10(exponent)), true
}

// magnitude returns floor(log10 |x|) for x other than 0.
func magnitude(x Num) int {
	x = x.Abs()
	r := x.Rat()
	e := int(float64(r.Num().BitLen()-r.Denom().BitLen())*math.Ln2/math.Ln10) + 1
	for x.Less(Pow10(e)) {
		e--
	}
	return e
}

func roundSignificant(x Num) Num {
	return x.RoundTo(Pow10(magnitude(x) - significant + 1))
}

// settle computes with more and more digits until both ends of the error
// round alike. compute returns 0 for a result beyond MaxBits.
func settle(effort *Effort, compute func(*apd.ErrDecimal) Num) (Num, error) {
	const guard = 12 // covers an exponent as large as maxExponent
	for digits := 20; digits <= maxDecimals; digits *= 2 {
		*effort += Effort(digits)
		c := apd.MakeErrDecimal(apd.BaseContext.WithPrecision(uint32(digits + guard)))
		near := compute(&c)
		if c.Err() != nil || near.Sign() == 0 {
			return Zero, ErrTooLarge
		}
		slack := near.Mul(Pow10(-digits))
		if low := roundSignificant(near.Sub(slack)); low.Equal(roundSignificant(near.Add(slack))) {
			return low, nil
		}
	}
	return Zero, ErrUndecided
}

func toDecimal(c *apd.ErrDecimal, x Num) *apd.Decimal {
	if x.Sign() == 0 {
		return new(apd.Decimal)
	}
	shift := int(c.Ctx.Precision) - magnitude(x)
	digits := x.Mul(Pow10(shift)).Trunc().Rat().Num()
	return apd.NewWithBigInt(new(apd.BigInt).SetMathBigInt(digits), int32(-shift))
}

func fromDecimal(d *apd.Decimal) Num {
	x := FromInt(d.Coeff.MathBigInt()).Mul(Pow10(int(d.Exponent)))
	if d.Negative {
		return x.Neg()
	}
	return x
}

func decimalLn(c *apd.ErrDecimal, x Num) *apd.Decimal {
	excess := x.Sub(One)
	if !excess.Abs().Less(Ratio(1, 2)) {
		return c.Ln(new(apd.Decimal), toDecimal(c, x))
	}
	// Near 1 the digits that matter are those of x-1.
	near := toDecimal(c, excess)
	if magnitude(excess) < -int(c.Ctx.Precision) {
		return near
	}
	wide := apd.MakeErrDecimal(c.Ctx.WithPrecision(2*c.Ctx.Precision + 2))
	return c.Ln(new(apd.Decimal), wide.Add(new(apd.Decimal), near, apd.New(1, 0)))
}

// decimalExp takes out a power of ten first, as apd refuses large arguments.
func decimalExp(c *apd.ErrDecimal, x *apd.Decimal) Num {
	f := fromDecimal(x).Float64()
	if math.Abs(f) > maxExponent {
		return Zero
	}
	tens := int(f / math.Ln10)
	rest := c.Ln(new(apd.Decimal), apd.New(10, 0))
	c.Sub(rest, x, c.Mul(rest, rest, apd.New(int64(tens), 0)))
	return fromDecimal(c.Exp(new(apd.Decimal), rest)).Mul(Pow10(tens))
}

// exactRoot returns the root of x of that degree, if it is rational.
func exactRoot(x Num, degree *big.Int, effort *Effort) (Num, bool) {
	if !degree.IsInt64() || degree.Int64() > int64(x.Bits()) {
		return Zero, false
	}
	n, ok1 := wholeRoot(x.Rat().Num(), degree, effort)
	d, ok2 := wholeRoot(x.Rat().Denom(), degree, effort)
	return FromFrac(n, d), ok1 && ok2
}

// wholeRoot returns the root rounded down, and reports whether it is exact.
// Newton's method comes down to it from a float's estimate that is just above.
func wholeRoot(n, degree *big.Int, effort *Effort) (*big.Int, bool) {
	const floatBits = 52
	*effort += Effort(n.BitLen() / 256)
	dropped := max(0, n.BitLen()-floatBits)
	log := (math.Log2(float64(new(big.Int).Rsh(n, uint(dropped)).Int64())) + float64(dropped)) / float64(degree.Int64())
	shift := max(0, int(log)-floatBits)
	root := big.NewInt(int64(math.Exp2(log-float64(shift))*(1+1e-9)) + 1)
	root.Lsh(root, uint(shift))
	less := big.NewInt(degree.Int64() - 1)
	for {
		next, rest := new(big.Int).QuoRem(n, new(big.Int).Exp(root, less, nil), new(big.Int))
		if order := next.Cmp(root); order >= 0 {
			return root, order == 0 && rest.Sign() == 0
		}
		root.Quo(next.Add(next, root.Mul(root, less)), degree)
	}
}
