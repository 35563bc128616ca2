package sim

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func anyFloat(r *rand.Rand) float64 { return r.NormFloat64() * math.Pow10(r.IntN(60)-30) }

func TestExactSumsMatchBigRat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var halves [2]exact
	want := new(big.Rat)
	for i := range 2000 {
		x := anyFloat(r)
		halves[i%2].add(x)
		halves[i%2].addSquare(x)
		term := new(big.Rat).SetFloat64(x)
		want.Add(want, term).Add(want, term.Mul(term, term))
	}
	if halves[0].merge(&halves[1]); halves[0].value().Rat().Cmp(want) != 0 {
		t.Errorf("got %v, want %v", halves[0].value(), want)
	}
}

func TestFourDigitsMatchesStrconv(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		x := anyFloat(r)
		if want, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 3, 64), 64); math.Abs(fourDigits(x)/want-1) > 1e-15 {
			t.Fatalf("%v became %v, want %v", x, fourDigits(x), want)
		}
	}
}

func TestStudentMatchesGonum(t *testing.T) {
	for _, freedom := range []int64{1, 2, 3, 4, 5, 10, 100, 10_000} {
		if want := (distuv.StudentsT{Sigma: 1, Nu: float64(freedom)}).Quantile(0.975); math.Abs(student(freedom)-want) > 0.001 {
			t.Errorf("at %d degrees of freedom got %v, want %v", freedom, student(freedom), want)
		}
	}
}
