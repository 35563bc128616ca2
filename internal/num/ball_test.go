package num

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestBallsEncloseExactResults(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() Num {
		x := Ratio(random.Int64()>>random.IntN(63)|1, random.Int64()>>random.IntN(63)|1)
		for range random.IntN(5) {
			x = x.Mul(Ratio(-(random.Int64() | 1), random.Int64()|1))
		}
		return x
	}
	encloses := func(what string, b Ball, want Num) {
		t.Helper()
		exactly := func(f float64) Num { return FromRat(new(big.Rat).SetFloat64(f)) }
		if exactly(b.Radius).Less(exactly(b.Hi).Add(exactly(b.Lo)).Sub(want).Abs()) || b.Hi+b.Lo != b.Hi {
			t.Fatalf("%s: %+v does not hold %s", what, b, want.Brief())
		}
	}
	for range 1000 {
		x, y, e := number(), number(), int64(random.IntN(9)-4)|1
		nearlyX := x.Mul(One.Add(Pow10(-random.IntN(40))))
		power, _ := x.powWhole(Int(e))
		encloses("x", x.Ball(), x)
		encloses("x + y", x.Ball().Add(y.Ball()), x.Add(y))
		encloses("x - nearly x", x.Ball().Add(nearlyX.Ball().Neg()), x.Sub(nearlyX))
		encloses("x / y", x.Ball().Mul(y.Ball().Inv()), x.Div(y))
		encloses("x ^ e", x.Ball().Pow(e), power)
		if b := x.Ball().Pow(e); b.Radius > math.Abs(b.Hi)*0x1p-90 {
			t.Fatalf("%+v is wide", b)
		}
	}
}
