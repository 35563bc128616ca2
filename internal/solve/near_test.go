package solve

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
)

const nearPack = `
state dry = 0 in 0..9 step 1
state streak = 0
rule prize { let won = chance(1/7 + dry / 13); set dry = if won then 0 else dry + 1; won }
rule payout = if prize then pick { 90% => 1, else => 2.5 } else -0.5
rule warming { let won = chance(streak / (streak + 2)); set streak = if won then 0 else streak + 1; won }
rule exploding = sum(d6 until it < 6)
rule capped(left = 60) { let x = d6; if x == 6 and left > 0 then 6 + capped(left - 1) else x }
`

func nearQuery(t *testing.T, pack, text string) (*ir.Program, *ir.Query, *eval.Env) {
	t.Helper()
	program, err := check.Parse("near.luck", pack, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := check.Query(program, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return program, q, new(eval.NewEnv(program))
}

// distance returns the total variation distance of two distributions, rounded down.
func distance(a, b *dist.Dist) float64 {
	excess := num.Zero
	for i := range a.Len() {
		excess = excess.Add(num.Max(num.Zero, a.P(i).Sub(b.Of(a.Value(i)))))
	}
	return excess.Float64() * (1 - 1e-15)
}

// faultOfNear compares a near answer with the exact one.
func faultOfNear(near *Near, exact *Answer) string {
	if off := distance(near.Dist, exact.Dist); off > near.Slack || near.Slack > 1e-9 {
		return fmt.Sprintf("it is off by %g, with a slack of %g", off, near.Slack)
	}
	for i := range near.Dist.Len() {
		if _, possible := exact.Dist.Find(near.Dist.Value(i)); !possible {
			return fmt.Sprintf("%s is not possible", near.Dist.Value(i))
		}
	}
	if !near.Cut && near.Dist.Len() != exact.Dist.Len() {
		return "it lacks outcomes, but is not cut"
	}
	if near.Summary == nil {
		return ""
	}
	got, want := near.Summary, exact.Summary
	for i, quantile := range got.Quantiles {
		if quantile.Kind() != ir.Never && !quantile.Equal(want.Quantiles[i]) {
			return fmt.Sprintf("a quantile is %s, not %s", quantile, want.Quantiles[i])
		}
	}
	if got.Mean.Kind() == ir.Never {
		return ""
	}
	off, size := got.Mean.Num().Sub(want.Mean.Num()).Float64(), want.Mean.Num().Float64()
	if math.Abs(off) > 1e-8*math.Abs(size)+1e-17 || math.Abs(got.SD-want.SD) > 1e-12*want.SD {
		return fmt.Sprintf("mean and sd are %g and %g, not %g and %g", size+off, got.SD, size, want.SD)
	}
	return ""
}

func TestNearAnswersOfRandomPacksAreWithinTheirSlack(t *testing.T) {
	forms := []string{
		"count(40 of (R == R or chance(1/1009)))",
		"any(70 of (chance(1/100003) and R != R))",
		"{ hits: count(12 of chance(1/10007)), result: R }",
		"R given count(30 of chance(1/10007)) > 2 or it != it",
		"min(3, len(R until chance(9/10)) + 0 * d2) == 3 or count(12 of chance(1/10007)) > 9",
	}
	var rounded, failing int
	for seed := *firstSeed; seed < *firstSeed+*seeds/2; seed++ {
		pack := packgen.PackWith(seed, packgen.AllForms)
		text := strings.ReplaceAll(forms[int(seed)%len(forms)], "R", fmt.Sprint("r", 1+seed%3))
		program, q, env := nearQuery(t, pack, text)
		s := New(program, Limits{Work: DefaultWork / 100})
		near, nearErr := s.Near(t.Context(), q, env)
		exact, err := s.Answer(t.Context(), q, env)
		switch {
		case diag.IsLimit(err) || diag.IsLimit(nearErr):
		case err != nil && nearErr != nil:
			failing++
		case err != nil || nearErr != nil:
			t.Fatalf("seed %d: %s gives %v exactly, but %v when near\n%s", seed, text, err, nearErr, pack)
		default:
			if fault := faultOfNear(near, exact); fault != "" {
				t.Fatalf("seed %d, %s: %s\n%s", seed, text, fault, pack)
			}
			if near.Slack > 0 {
				rounded++
			}
		}
	}
	t.Logf("%d were rounded, and %d can fail", rounded, failing)
	if rounded < int(*seeds/10) || failing == 0 {
		t.Error("too few packs were worth comparing")
	}
}

func TestNearAnswersAreWithinTheirSlack(t *testing.T) {
	for _, text := range []string{
		"80d6", "80d6 - 80d6", "max(300 of d20)", "min(301 of d20)", "count(400 of chance(1/5000))",
		"sum(60 of pick { 1/3 => 0.5, 1/7 => 40, else => 1 })",
		"count(60 of prize)", "count(60 of prize) >= 58", "sum(25 of payout)", "[count(30 of prize), dry]", "max(40 of payout)",
		"sum(highest(2, 5 of 60d2))", "sum([60d2 // x for x in 2 of d2])", "count(d40 of count(60 of d6 == 1) > 12)",
		"100d2 given it > 196",
	} {
		program, q, env := nearQuery(t, nearPack, text)
		s := New(program, Limits{})
		near, err := s.Near(t.Context(), q, env)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		exact, err := s.Answer(t.Context(), q, env)
		if err != nil {
			t.Fatal(err)
		}
		if fault := faultOfNear(near, exact); fault != "" || near.Cut {
			t.Errorf("%s: %s; cut: %t", text, fault, near.Cut)
		}
		if near.Summary != nil && near.Summary.Mean.Kind() == ir.Never {
			t.Errorf("%s has no mean", text)
		}
	}
}

// A die that explodes at most 60 times differs from an endless one once in 6^61 rolls.
func TestCutLoopsAreWithinTheirSlack(t *testing.T) {
	for _, text := range []string{"sum(highest(1, 3 of R))", "abs(R - R)", "R mod 5 + R // 2", "R given it > 40"} {
		program, q, env := nearQuery(t, nearPack, strings.ReplaceAll(text, "R", "exploding"))
		near, err := New(program, Limits{}).Near(t.Context(), q, env)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		program, q, env = nearQuery(t, nearPack, strings.ReplaceAll(text, "R", "capped"))
		exact, err := New(program, Limits{}).Answer(t.Context(), q, env)
		if err != nil {
			t.Fatal(err)
		}
		if fault := faultOfNear(near, exact); fault != "" {
			t.Errorf("%s: %s", text, fault)
		}
		if s := near.Summary; !near.Cut || s.Mean.Kind() != ir.Never || s.Max.Kind() != ir.Never {
			t.Errorf("%s claims a mean or a max of a tail that is cut off", text)
		}
	}
}

func TestNearFiguresKeepTheDigitsOfTinyChances(t *testing.T) {
	dry := func(rate, tries float64) float64 { return math.Exp(tries * math.Log1p(-rate)) }
	warmingMisses := 1.0 // the first 40 tries
	for streak := range 40 {
		warmingMisses *= 2 / float64(streak+2)
	}
	for text, want := range map[string]float64{
		"odds(tries(chance(1/32768)) > 100000)":                                  dry(1.0/32768, 1e5),
		"odds(tries(chance(1/32768)) > 10000000)":                                dry(1.0/32768, 1e7),
		"odds(tries(chance(1/32768)) == 3000001)":                                dry(1.0/32768, 3e6) / 32768,
		"odds(tries(chance(1/10^30)) <= 1000000)":                                1e-24,
		"odds(tries(chance(1/32768)) * 160 > 160000000)":                         dry(1.0/32768, 1e6),
		"odds(count(100000 of chance(1/500)) == 0)":                              dry(1.0/500, 1e5),
		"odds(max(2 of exploding) > 180)":                                        2 * math.Pow(6, -30),
		"odds(tries(warming) > 40)":                                              warmingMisses,
		"mean(count(100000 of chance(1/500)) + 1)":                               201,
		"mean(count(2000 of { set dry = 1 - dry; chance(dry / 7 + 1/11) }) * 2)": 2000.0/7 + 4000.0/11,
		"variance(count(100000 of chance(1/500)))":                               199.6,
		"median(count(100000 of chance(1/500)))":                                 200,
		"mean(count(2000 of { set dry = 1 - dry; chance(dry / 7 + 1/11) }))":     1000.0/7 + 2000.0/11,
	} {
		program, q, env := nearQuery(t, nearPack, text)
		low, high, err := New(program, Limits{States: 1000}).NearFigure(t.Context(), q, env)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		lo, hi := low.Num().Float64()/want, high.Num().Float64()/want
		if lo > 1+1e-12 || hi < 1-1e-12 || hi-lo > 1e-9 {
			t.Errorf("%s is from %g to %g times its true value", text, lo, hi)
		}
	}
}

func TestNearWithholdsWhatItCannotBound(t *testing.T) {
	for _, text := range []string{
		"mean(max(2 of exploding))",
		"mean(2 ^ max(2 of exploding))", // which is infinite
		"median(count(201 of chance(1/2)))",
		"odds((max(2 of exploding) given it > 100000) > 100003)",
		"mean(long_run(max(2 of exploding)))",
		"odds(chance(odds(max(2 of exploding * d2) > 9)))",
	} {
		program, q, env := nearQuery(t, nearPack, text)
		if low, _, err := New(program, Limits{Work: DefaultWork / 50}).NearFigure(t.Context(), q, env); !diag.IsLimit(err) {
			t.Errorf("%s gives %s and %v, not a limit", text, low, err)
		}
	}
}

func TestNearMeetsErrorsHoweverUnlikely(t *testing.T) {
	for _, text := range []string{"1 / (5000 - count(5000 of chance(1/100)))", "1 / (300 - count(300 of prize))", "1 / (abs(exploding) - 61)"} {
		program, q, env := nearQuery(t, nearPack, text)
		if _, err := New(program, Limits{}).Near(t.Context(), q, env); err == nil || diag.IsLimit(err) {
			t.Errorf("%s gives %v, not a division by zero", text, err)
		}
	}
}
