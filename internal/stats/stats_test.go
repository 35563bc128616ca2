package stats

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/luck-engine/luck/internal/num"
)

func anyFloat(r *rand.Rand) float64 { return r.NormFloat64() * math.Pow10(r.IntN(60)-30) }

func TestExactSumsMatchBigRat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var halves [2]Sum
	want := new(big.Rat)
	for i := range 2000 {
		x := anyFloat(r)
		halves[i%2].Add(x)
		halves[i%2].addSquare(x)
		term := new(big.Rat).SetFloat64(x)
		want.Add(want, term).Add(want, term.Mul(term, term))
	}
	halves[0].Merge(&halves[1])
	if halves[0].Value().Rat().Cmp(want) != 0 {
		t.Errorf("got %v, want %v", halves[0].Value(), want)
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

func TestShareIsWilsonsInterval(t *testing.T) {
	for _, c := range [][2]int64{{81, 263}, {0, 20}, {1, 29}, {29, 29}} {
		hits, runs := float64(c[0]), float64(c[1])
		centre, reach := (hits+z*z/2)/(runs+z*z), z/(runs+z*z)*math.Sqrt(hits*(runs-hits)/runs+z*z/4)
		if got := Share(c[0], c[1]); math.Abs(got.Low-(centre-reach)) > 1e-12 || math.Abs(got.High-(centre+reach)) > 1e-12 {
			t.Errorf("%v: got %v, want %v ± %v", c, got, centre, reach)
		}
	}
}

func TestQuantileIsTheLeastFigureThatEnoughRunsDoNotPass(t *testing.T) {
	h := Histogram{1: 5, 2: 90, 7: 4, 9: 1}
	for permille, want := range map[int64]float64{1: 1, 50: 1, 51: 2, 950: 2, 990: 7, 991: 9, 1000: 9} {
		if got := h.Quantile(num.Ratio(permille, 1000)); got != want {
			t.Errorf("at %d in 1000 got %v, want %v", permille, got, want)
		}
	}
}

func TestItTakesSixRunsThatDifferToLeaveZeroOut(t *testing.T) {
	for differing, want := range map[int64]bool{1: false, 5: false, 6: true} {
		if got := (Histogram{0: 10_000, 2: differing}).Difference(); (got.Low > 0) != want {
			t.Errorf("%d runs differ, and the interval is %+v", differing, got)
		}
	}
}
