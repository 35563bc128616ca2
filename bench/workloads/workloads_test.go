package workloads

import (
	"math"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

// The probability of true, or the mean, as Icepool 2.2.2 gives it.
var answers = map[string]float64{
	"work-sum-100d100":              0.05976591545391562,
	"work-sum-1000d6":               0.0327049141072466,
	"work-keep-highest":             367.9991866176124,
	"work-keep-highest-mixed":       88.92697484268695,
	"work-exploding":                0.006558498852743293,
	"work-luck-enchantment":         45.40299437672887,
	"work-successes":                0.042168595370930734,
	"work-opposed-pools":            2.320363811903781,
	"work-damage-formula":           128.60707637656392,
	"work-draw-without-replacement": 842.7050345304825,
	"work-pity-one-copy":            93.44599805944645,
	"work-pity-seven-copies":        654.1219864161252,
	"work-coupon-collector":         107.0937368219868,
	"work-long-run-rate":            0.04998891878506953,
}

// prepare loads a workload, and returns what solves it afresh.
func prepare(t testing.TB, w Workload) func() *solve.Answer {
	program, err := check.Parse(w.ID+".luck", w.Pack, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := check.Query(program, w.Ask, nil)
	if err != nil {
		t.Fatal(err)
	}
	env := eval.NewEnv(program)
	return func() *solve.Answer {
		answer, err := solve.New(program, solve.Limits{}).Answer(t.Context(), q, &env)
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

func TestAnswers(t *testing.T) {
	if len(All()) != len(answers) {
		t.Errorf("there are %d workloads and %d answers", len(All()), len(answers))
	}
	for _, w := range All() {
		t.Run(w.ID, func(t *testing.T) {
			var got float64
			if answer := prepare(t, w)(); answer.Summary != nil {
				got = answer.Summary.Mean.Num().Float64()
			} else {
				got = answer.Dist.Of(ir.OfBool(true)).Float64()
			}
			if want := answers[w.ID]; math.Abs(got-want) > 1e-12*want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

// The command's cases hold their answers.
func TestPoolsAreSolvedAndHaveTimes(t *testing.T) {
	for _, w := range Pools() {
		if answer := prepare(t, w)(); answer.Dist.Len() < 2 || w.Icepool <= 0 {
			t.Errorf("%s has %d outcomes, and took Icepool %v", w.ID, answer.Dist.Len(), w.Icepool)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, w := range append(All(), Pools()...) {
		b.Run(w.ID, func(b *testing.B) {
			b.ReportAllocs()
			for solve := prepare(b, w); b.Loop(); {
				solve()
			}
		})
	}
}
