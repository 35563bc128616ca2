package luck_test

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"testing"
	"time"

	"github.com/luck-engine/luck"
)

// fitted is what a number should be in a Go type, by math/big, or false if it does not fit.
func fitted[T any](x *big.Rat) (want T, fits bool) {
	to := reflect.ValueOf(&want).Elem()
	if to.Type() == reflect.TypeFor[time.Duration]() {
		down := new(big.Int).Mul(x.Num(), big.NewInt(-1e9))
		x = new(big.Rat).SetInt(down.Neg(down.Div(down, x.Denom())))
	}
	switch nearest, _ := x.Float64(); {
	case to.CanFloat():
		to.SetFloat(nearest)
		return want, !math.IsInf(to.Float(), 0)
	case to.CanInt():
		to.SetInt(x.Num().Int64())
		return want, x.IsInt() && x.Num().Cmp(big.NewInt(to.Int())) == 0
	}
	to.SetUint(x.Num().Uint64())
	return want, x.IsInt() && x.Num().Cmp(new(big.Int).SetUint64(to.Uint())) == 0
}

// rollsInto checks a rule by the roller and by the reference evaluator.
func rollsInto[T any](t *testing.T, pack *luck.Pack, name string, want T, fits bool) {
	t.Helper()
	rule, a := must(luck.Bind[T](pack, name)), pack.NewActor(1)
	var got, blank T
	if !fits {
		want = blank
	}
	err := rule.RollInto(a, &got)
	explained, _, explainErr := rule.Explain(a)
	if (err == nil) != fits || (explainErr == nil) != fits || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(explained, want) {
		t.Errorf("%s as %T gave %v, %v, and explained %v, %v; want %v", name, want, got, err, explained, explainErr, want)
	}
}

// fitsEverywhere puts bytes around each number, which a write of the wrong size would spoil.
func fitsEverywhere[T any](t *testing.T, pack *luck.Pack, x *big.Rat) {
	t.Helper()
	type box struct {
		After int8
		N     T
		Rest  string
	}
	type plain struct {
		N    T
		Rest string
	}
	type nest struct{ Boxes [][]box }
	n, fits := fitted[T](x)
	for _, name := range []string{"fixed", "rolled", "unreduced", "kept", "key"} {
		rollsInto(t, pack, name, n, fits)
	}
	rollsInto(t, pack, "items", []T{n, *new(T), n}, fits)
	rollsInto(t, pack, "fields", box{-1, n, "a"}, fits)
	rollsInto(t, pack, "fields", plain{n, "a"}, fits)
	rollsInto(t, pack, "key", box{-1, n, "a"}, fits)
	rollsInto(t, pack, "nested", nest{[][]box{{{-1, n, "a"}}, {{-1, n, "a"}, {-1, n, "a"}}}}, fits)
}

func TestEdgeNumbersFitEveryType(t *testing.T) {
	type gold int16
	numbers := []*big.Rat{new(big.Rat), big.NewRat(1, 3), big.NewRat(-5, 2), big.NewRat(1<<53+1, 3), big.NewRat(1, 1<<53+1), big.NewRat(9223372036, 1), big.NewRat(9223372037, 1)}
	for _, text := range []string{"9223372036854775807/1000000000", "-9223372036854775807/1000000000", "1/1000000000000000000000000000000", "-1/1000000000000000000000000000000", "3000000000000000000000000000001/1000000000000000000000000000000"} {
		x, _ := new(big.Rat).SetString(text)
		numbers = append(numbers, x)
	}
	for _, bits := range []uint{7, 8, 15, 16, 31, 32, 53, 63, 64, 128} {
		for _, by := range []int64{-1, 0, 1} {
			x := new(big.Rat).SetInt(new(big.Int).Add(new(big.Int).Lsh(big.NewInt(1), bits), big.NewInt(by)))
			numbers = append(numbers, x, new(big.Rat).Neg(x))
		}
	}
	for _, x := range numbers {
		pack := parse(t, fmt.Sprintf(`table t
  | n  | after | rest |
  | %s | -1    | a    |
stat kept_stat = %[1]s
rule fixed = %[1]s
rule rolled = fixed * d1
rule unreduced = rolled / (3 * d1) * (3 * d1)
rule kept = kept_stat
rule key = pick r in t
rule items = [rolled, 0, fixed]
rule fields = { n: rolled, after: -d1, rest: "a" }
rule nested = { boxes: [n of fields for n in 1..2] }`, x.RatString()))
		for _, test := range []func(*testing.T, *luck.Pack, *big.Rat){
			fitsEverywhere[int], fitsEverywhere[int8], fitsEverywhere[gold], fitsEverywhere[int32], fitsEverywhere[int64],
			fitsEverywhere[uint], fitsEverywhere[uint8], fitsEverywhere[uint16], fitsEverywhere[uint32], fitsEverywhere[uint64],
			fitsEverywhere[uintptr], fitsEverywhere[float32], fitsEverywhere[float64], fitsEverywhere[time.Duration],
		} {
			test(t, pack, x)
		}
		if t.Failed() {
			t.Fatalf("with %s", x.RatString())
		}
	}
}
