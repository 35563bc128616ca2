package sample_test

import (
	"context"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

const pack = `
state thrown = 0
state stuck = false
bag side = x in [true, false, false]
rule throw { set thrown = thrown + 1; { n: thrown, hit: side } }
rule throws(most = 0) { let last_one = most; if most > 0 then (throw while thrown < last_one) else [] }
rule doomed { set stuck = stuck or chance(1/2); not stuck }
`

func jobOf(t *testing.T, source, expr string, opts sample.Options) sample.Job {
	t.Helper()
	prog, err := check.Parse("p.luck", source, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := check.Query(prog, expr, nil)
	if err != nil {
		t.Fatal(err)
	}
	return sample.Job{Program: prog, Query: q, Env: new(eval.NewEnv(prog)), Options: opts}
}

func run(t *testing.T, expr string, opts sample.Options) *sample.Tally {
	t.Helper()
	tally, err := sample.Run(context.Background(), jobOf(t, pack, expr, opts))
	if err != nil {
		t.Fatalf("%s: %v", expr, err)
	}
	return tally
}

func TestIntervalsHoldTheExactAnswer(t *testing.T) {
	var held, asked [3]float64
	judge := func(kind int, low, truth, high float64) {
		if asked[kind]++; low <= truth && truth <= high {
			held[kind]++
		}
	}
	for seed := range uint64(250) {
		prog, err := check.Parse("random.luck", packgen.PackWith(seed, packgen.AllForms), check.Options{})
		if err != nil {
			continue
		}
		for _, rule := range prog.Rules {
			q, _ := check.Query(prog, rule.Name, nil)
			env := new(eval.NewEnv(prog))
			exact, err := solve.New(prog, solve.Limits{Work: 1_000_000}).Dist(context.Background(), q, env)
			if err != nil || exact.Len() < 2 {
				continue
			}
			for trial := range uint64(2) {
				opts := sample.Options{Runs: 400, Seed: 1 + trial + 2*(uint64(rule.Index)+10*seed), Work: 1}
				tally, err := sample.Run(context.Background(), sample.Job{Program: prog, Query: q, Env: env, Options: opts})
				if err != nil {
					t.Fatalf("seed %d, %s: %v", seed, rule.Name, err)
				}
				i := int(trial) * (exact.Len() / 2)
				hits, _ := tally.Dist.Of(exact.Value(i)).Mul(num.Int(tally.Runs)).Int64()
				judge(0, tally.Chance(hits).Low, exact.Float(i), tally.Chance(hits).High)
				if q.Body.Type.Kind == ir.Number {
					judge(1, tally.Mean.Low, exact.Mean().Float64(), tally.Mean.High)
					_, low, high := tally.Quantile(num.Ratio(9, 10))
					judge(2, low.Num().Float64(), exact.Quantile(num.Ratio(9, 10)).Num().Float64(), high.Num().Float64())
				}
			}
		}
	}
	for kind, name := range []string{"chances", "means", "quantiles"} {
		share := held[kind] / asked[kind]
		t.Logf("%s: %.1f%% of %.0f", name, 100*share, asked[kind])
		// A quantile of few outcomes is more often right than its interval promises.
		if asked[kind] < 150 || share < 0.92 || share > 0.98 && name != "quantiles" {
			t.Errorf("%.1f%% of %.0f intervals of %s hold the truth", 100*share, asked[kind], name)
		}
	}
}

func TestRunsAreRollsOfActorsSeededFromOne(t *testing.T) {
	for _, expr := range []string{
		"throw", "4 of side", "tries(throw.hit)", "tries(side, d3)", "tries(side, 3) <= 6", "tries(side) < 2.5", "tries(side, 0)",
		"tries(throw.hit) > thrown + 1", "[tries(side) + tries(d6 == 6, 2), thrown]", "not (tries(throw.hit) > thrown + 1)",
		"sum([t.n * 10 ^ 30 for t in throws(d6) if t.hit])", "last(throw until it.hit) given it.n > 1",
	} {
		job := jobOf(t, pack, expr, sample.Options{Runs: 200})
		game := actor.NewPack(job.Program)
		var rolls []dist.Outcome
		for seed := range uint64(job.Runs) {
			v, err := game.Prepare(job.Query).Run(game.NewActor(seed+1), actor.Hooks{})
			if err != nil {
				t.Fatal(err)
			}
			rolls = append(rolls, dist.Outcome{Value: v, P: num.One})
		}
		if tally, err := sample.Run(context.Background(), job); err != nil || !tally.Dist.Equal(dist.New(rolls...)) {
			t.Errorf("%s is sampled otherwise than it is rolled: %v", expr, err)
		}
	}
}

func TestSampleIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, expr := range []string{"sum(20 of between(1, 10 ^ 6)) / 7", "tries(doomed)"} {
		runtime.GOMAXPROCS(1)
		one := run(t, expr, sample.Options{Work: 20_000_000})
		runtime.GOMAXPROCS(7)
		if seven := run(t, expr, sample.Options{Work: 20_000_000}); !reflect.DeepEqual(one, seven) {
			t.Errorf("%s gives %+v on one core, and %+v on seven", expr, one, seven)
		}
	}
}

func TestSeedsShareNoRuns(t *testing.T) {
	a, b := run(t, "between(1, 10 ^ 15)", sample.Options{Runs: 100, Seed: 1}), run(t, "between(1, 10 ^ 15)", sample.Options{Runs: 100, Seed: 2})
	for i := range a.Dist.Len() {
		if _, shared := b.Dist.Find(a.Dist.Value(i)); shared {
			t.Fatalf("both seeds gave %s", a.Dist.Value(i).Brief())
		}
	}
}

func TestLongLoopsBuildNoList(t *testing.T) {
	const passes = 102_000 // more than a list holds; the bag has one hit in three
	for expr, want := range map[string]int64{
		"len(throws(102000))":                                  passes,
		"last(throw until it.n == 102000).n":                   passes,
		"count([t.hit for t in throws(102000)])":               passes / 3,
		"sum([2 for t in throws(102000) if t.hit]) + 1":        2*passes/3 + 1,
		"tries(throw.n == 102000)":                             passes,
		"0 + tries(len(1..400) > 0 and throw.n == 3000)":       3000, // more steps than a roll has
		"count((len(1..400) > 0 and throw.n > 2999) until it)": 1,
	} {
		if d := run(t, expr, sample.Options{Runs: 1, Work: 1}).Dist; d.Len() != 1 || !d.Value(0).Equal(ir.OfInt(want)) {
			t.Errorf("%s is %s, want %d", expr, d.Value(0).Brief(), want)
		}
	}
}

// Half of all players are stuck at their first try, and the others are done then.
func TestRunsThatDoNotEndAreReported(t *testing.T) {
	tally := run(t, "tries(doomed)", sample.Options{Work: 40_000_000})
	if share := float64(tally.Unended) / float64(tally.Runs); math.Abs(share-0.5) > 0.1 || tally.Passes < 1000 {
		t.Errorf("%+v", tally.Count)
	}
	if p := tally.Chance(tally.Runs - tally.Unended); p.Mean > 0.6 || p.High != 1 {
		t.Errorf("the chance of 1 is %+v", p)
	}
	if late, _, _ := tally.Quantile(num.Ratio(99, 100)); late.Kind() != ir.Never {
		t.Errorf("99%% are done within %s", late.Brief())
	}
	if compared := run(t, "tries(doomed) <= 5", sample.Options{Runs: 100}); compared.Unended > 0 {
		t.Errorf("a wait went on past its bound: %+v", compared.Count)
	}
	_, err := sample.Run(context.Background(), jobOf(t, pack, "tries(d6 == 7)", sample.Options{Work: 1_000_000}))
	if !diag.IsLimit(err) || !strings.Contains(err.Error(), "sampled runs had ended") {
		t.Errorf("got %v", err)
	}
}

func TestFailingRollIsAnError(t *testing.T) {
	for expr, want := range map[string]string{
		"1 / (d100 - 1)":                           "divi",
		"tries(1 / (d100 - 1) == 1)":               "divi",
		"chance(1 / 10 ^ 12) and 1 / (d1 - 1) > 0": "divi", // too rare for any run to meet
		"last(throws(d2 - 1))":                     "empty",
		"tries(side, 1 / 2)":                       "whole",
		"len(len(d6 until it == 7) until it > 0)":  "has not ended", // only the outermost loop is free of limits
	} {
		_, err := sample.Run(context.Background(), jobOf(t, pack, expr, sample.Options{Runs: 2000}))
		if err == nil || !strings.Contains(diag.All(err)[0].Message, want) {
			t.Errorf("%s: got %v, want %q", expr, err, want)
		}
	}
}

func TestUnseenJackpotIsFound(t *testing.T) {
	for expr, chance := range map[string]float64{
		"pick { 1/10^7 => 10^9, else => d6 }":                                                  1e-7,
		"sum(10 of (if chance(1/10^8) then 10^9 else 0))":                                      1e-7,
		"if between(1, 10^7) == 1 then 10^9 else d6":                                           1e-7,
		"pick { 1% => pick { 1% => pick { 0.1% => 10^9, else => 1 }, else => 2 }, else => 3 }": 1e-7,
		"pick { 1/10^7 => 7, else => d6 }":                                                     0, // it would not move the mean
		"pick { 1/10 => 10^9, else => d6 }":                                                    0, // it is seen
		"between(1, 10^9)":                                                                     0,
	} {
		missed := run(t, expr, sample.Options{Runs: 2000}).Missed
		if (missed != nil) != (chance > 0) || missed != nil && (!missed.Value.Equal(ir.OfInt(1e9)) || math.Abs(missed.Chance/chance-1) > 0.1) {
			t.Errorf("%s: missed %+v, want a chance of %g", expr, missed, chance)
		}
	}
}

func TestSamplingStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(context.Background())
	stop()
	if _, err := sample.Run(ctx, jobOf(t, pack, "d6", sample.Options{Runs: 1e12})); err != context.Canceled {
		t.Errorf("got %v", err)
	}
}
