package study

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
)

// Only a sample can answer for spin, which is as good as uniform from 0 to 1.
const spinner = `
state spun = 0
rule spin = between(1, 10 ^ 9) / 10 ^ 9
rule under(p = 0) = spin + 0 * spin < p
rule counted { set spun = spun + 1; under(1 / (1 + spun)) }
rule twice(x = 0) = 2 * x
`

func ask(t *testing.T, expr string, e Estimates) (*Answer, error) {
	t.Helper()
	prog, err := check.Parse("p.luck", spinner, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := check.Query(prog, expr, nil)
	if err != nil {
		t.Fatal(err)
	}
	ladder := Ladder{Program: prog, Estimates: e}
	ladder.Limits.Work = 2_000_000
	return ladder.Answer(context.Background(), q, new(eval.NewEnv(prog)))
}

func estimate(t *testing.T, expr string) *Answer {
	t.Helper()
	a, err := ask(t, expr, Estimates{Allowed: true, Options: sample.Options{Runs: 4000, Seed: 2, Work: 1}})
	if err != nil {
		t.Fatalf("%s: %v", expr, err)
	}
	return a
}

func TestIntervalsAreCarriedThroughArithmetic(t *testing.T) {
	for expr, truth := range map[string]float64{
		"odds(under(30%))":                                 0.3,
		"mean(spin)":                                       0.5,
		"variance(spin)":                                   1.0 / 12,
		"quantile(spin, 90%)":                              0.9,
		"1 / odds(under(25%))":                             4,
		"1 - (1 - odds(under(10%))) ^ 3":                   0.271,
		"mean(d6) * odds(under(50%)) - mean(spin)":         1.25,
		"twice(mean(spin))":                                1,
		"abs(mean(spin) - 1/2) + 1":                        1,
		"sum([odds(under(i / 10)) for i in 1..4])":         1,
		"{ let p = odds(under(50%)); p * (1 - p) }":        0.25,
		"if mean(spin) > 0.1 then sqrt(mean(spin)) else 0": math.Sqrt(0.5),
		"odds(long_run(under(30%)))":                       0.3,
	} {
		a := estimate(t, expr)
		f := a.Sole()
		// Twice the interval is four standard errors.
		if reach := f.High - f.Low; a.Accuracy != Sampled || a.Runs != 4000 || a.NoInterval || math.Abs(f.Float()-truth) > reach || reach > truth/4 || f.Low > f.Float() || f.High < f.Float() {
			t.Errorf("%s is %v, %v in %v to %v; want %v", expr, a.Accuracy, f.Float(), f.Low, f.High, truth)
		}
	}
}

func TestComparisonIsSettledOnlyOutsideItsInterval(t *testing.T) {
	for expr, settled := range map[string]bool{
		"mean(spin) > 0.4": true, "mean(spin) == 0.4": true, "mean(spin) > 0.5": false, "mean(spin) != 0.5": false,
		"mean(spin) > 0.5 and mean(spin) > 0.6": true, "mean(spin) > 0.5 or mean(spin) > 0.6": false,
	} {
		if a := estimate(t, expr); a.IsSettled() != settled {
			t.Errorf("%s is between %s and %s", expr, a.Low.Brief(), a.High.Brief())
		}
	}
}

func TestPartsAreGivenWhereNoIntervalCanBeCarried(t *testing.T) {
	for expr, parts := range map[string]int{
		"1 / (mean(spin) - 1/2)":                 1,
		"if mean(spin) > 1/2 then 1 else 0":      1,
		"odds(spin > mean(spin))":                1,
		"d6 + mean(spin)":                        1,
		"{ let n = d3; odds(under(n / 4)) }":     3,
		"[mean(spin), odds(under(1/4))][d2] * 2": 2,
	} {
		if a := estimate(t, expr); !a.NoInterval || len(a.Parts) != parts || a.Low.Kind() != ir.Never {
			t.Errorf("%s has %d parts, and a low end of %s", expr, len(a.Parts), a.Low.Brief())
		}
	}
	if a := estimate(t, "under(odds(d4 == 1))"); a.NoInterval || math.Abs(a.Chance(ir.OfBool(true)).Float()-0.25) > 0.03 {
		t.Errorf("an exact part gave %+v", a)
	}
}

func TestRefusalNamesWhatWouldAnswer(t *testing.T) {
	const offer = "Ask for an estimate."
	for expr, want := range map[string]string{
		"under(1/2)":           offer,
		"2 * odds(under(1/2))": offer,
		"long_run(counted)":    "a stretch of rolls",
		"200000 of d6":         "Use fewer.", // which no roll gets past either
	} {
		_, err := ask(t, expr, Estimates{Offer: offer})
		if !diag.IsLimit(err) || !strings.Contains(err.Error(), want) || want != offer && strings.Contains(err.Error(), offer) {
			t.Errorf("%s: %v", expr, err)
		}
	}
}

func TestFailureOnAnEstimateIsNotCalledTheQuestionsOwn(t *testing.T) {
	for expr, blamed := range map[string]bool{
		"1 / odds(under(1 / 10 ^ 8))":                             true,
		"odds(under(1 / 2)) + mean(1 / count(1 of under(1 / 2)))": false,
	} {
		_, err := ask(t, expr, Estimates{Allowed: true, Options: sample.Options{Runs: 100}})
		if err == nil || strings.Contains(err.Error(), "fails on the estimates") != blamed {
			t.Errorf("%s: %v", expr, err)
		}
	}
}

// Doubling at each head, as in the St Petersburg game, has no mean at all.
func TestHeavyTailIsFlagged(t *testing.T) {
	for expr, heavy := range map[string]bool{
		"mean(2 ^ tries(under(1 / 2)))":        true,
		"1 + mean(-(2 ^ tries(under(1 / 2))))": true,
		"mean(tries(under(1 / 2)))":            false,
		"mean(spin + spin)":                    false,
	} {
		if got := estimate(t, expr).Outlier; (got.Kind() != ir.Never) != heavy {
			t.Errorf("%s has the outlier %v", expr, got)
		}
	}
}
