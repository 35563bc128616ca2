package num

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// randomInt favours small numbers and those next to a power of two, where
// 64-bit arithmetic overflows.
func randomInt(r *rand.Rand) *big.Int {
	n := big.NewInt(r.Int64N(7) - 3)
	switch r.IntN(4) {
	case 0:
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), []uint{31, 32, 53, 62, 63, 64, 130}[r.IntN(7)]))
	case 1:
		n.SetUint64(r.Uint64() >> r.IntN(64))
	case 2:
		n.SetInt64(r.Int64N(360))
	}
	if r.IntN(2) == 0 {
		n.Neg(n)
	}
	return n
}

func randomRat(r *rand.Rand) *big.Rat {
	n, d := randomInt(r), randomInt(r)
	if d.Sign() == 0 || r.IntN(3) == 0 {
		return new(big.Rat).SetInt(n)
	}
	return new(big.Rat).SetFrac(n, d)
}

func floorRat(x *big.Rat) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom()))
}

// withSign applies round to the size of x, and then gives it x's sign.
func withSign(x *big.Rat, round func(*big.Rat) *big.Rat) *big.Rat {
	size := round(new(big.Rat).Abs(x))
	return size.Mul(size, big.NewRat(int64(x.Sign()), 1))
}

func roundRat(x *big.Rat) *big.Rat {
	return withSign(x, func(size *big.Rat) *big.Rat { return floorRat(size.Add(size, big.NewRat(1, 2))) })
}

func TestAgainstBigRat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	rat := func() *big.Rat { return new(big.Rat) }
	for range 10_000 {
		a, b := randomRat(random), randomRat(random)
		x, y := FromFrac(a.Num(), a.Denom()), FromRat(rat().Set(b))
		// The text shows lowest terms, and Small that the short form is used.
		same := func(op string, got Num, want *big.Rat) {
			bits := max(want.Num().BitLen(), want.Denom().BitLen())
			if _, _, small := got.Small(); got.Exact() != want.RatString() || small != (bits < 64) || got.Bits() != bits {
				t.Fatalf("%s of %v and %v is %s (small: %v), want %v", op, a, b, got.Exact(), small, want)
			}
		}
		same("Add", x.Add(y), rat().Add(a, b))
		same("Sub", x.Sub(y), rat().Sub(a, b))
		same("Sub of itself", x.Sub(x), rat())
		same("Mul", x.Mul(y), rat().Mul(a, b))
		same("Abs", x.Abs(), rat().Abs(a))
		same("Floor", x.Floor(), floorRat(a))
		same("Ceil", x.Ceil(), rat().Neg(floorRat(rat().Neg(a))))
		same("Trunc", x.Trunc(), withSign(a, floorRat))
		same("Round", x.Round(), roundRat(a))
		if b.Sign() != 0 {
			quotient, unit := rat().Quo(a, b), rat().Abs(b)
			same("Div", x.Div(y), quotient)
			same("FloorDiv", x.FloorDiv(y), floorRat(quotient))
			same("Mod", x.Mod(y), rat().Sub(a, rat().Mul(b, floorRat(quotient))))
			same("RoundTo", x.RoundTo(y.Abs()), rat().Mul(unit, roundRat(rat().Quo(a, unit))))
		}
		if n, d := a.Num(), b.Num(); n.IsInt64() && d.IsInt64() && d.Sign() != 0 {
			same("Int", Int(n.Int64()), rat().SetInt(n))
			same("Ratio", Ratio(n.Int64(), d.Int64()), rat().SetFrac(n, d))
		}
		cube, _ := Pow(x, Int(3), new(Effort))
		same("Pow", cube, rat().Mul(a, rat().Mul(a, a)))
		for _, text := range []string{x.Exact(), x.String()} {
			parsed, _ := Parse(text)
			same("Parse", parsed, a)
		}
		same("the first operand", x, a)
		same("the second operand", y, b)

		nearest, _ := a.Float64()
		if x.Cmp(y) != a.Cmp(b) || x.Equal(y) != (a.Cmp(b) == 0) || !x.Equal(FromRat(a)) ||
			x.Sign() != a.Sign() || x.IsInt() != a.IsInt() || x.Float64() != nearest {
			t.Fatalf("%v and %v compare or convert wrongly", a, b)
		}
	}
}

func TestClamp(t *testing.T) {
	for x, want := range map[int64]int64{math.MinInt64: -1, 0: 0, 3: 2} {
		if got := Int(x).Clamp(Int(-1), Int(2)); !got.Equal(Int(want)) {
			t.Errorf("%d clamps to %v", x, got)
		}
	}
}

func TestEverydaySumsDoNotAllocate(t *testing.T) {
	x, y := Ratio(25, 69), Ratio(-7, 100)
	if n := testing.AllocsPerRun(10, func() { x.Add(y).Mul(x).Div(y).Mod(x).Round().Cmp(y) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestNearestIsWhatBigRatGives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 20_000 {
		n, d := random.Int64()>>random.IntN(20), max(1, random.Int64()>>random.IntN(63))
		if i%2 == 0 { // at or beside a tie
			n, d = n&^0x3ff|0x200+int64(i%3-1), 1<<random.IntN(63)
		}
		for _, x := range [][2]int64{{n, d}, {-n, d}, {d, n + 1}, {0, d}} {
			if want, _ := big.NewRat(x[0], x[1]).Float64(); Nearest(x[0], x[1]) != want {
				t.Fatalf("%d/%d gave %v, want %v", x[0], x[1], Nearest(x[0], x[1]), want)
			}
		}
	}
}
