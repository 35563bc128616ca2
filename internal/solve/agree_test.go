package solve

import (
	"flag"
	"math"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
)

var (
	seeds     = flag.Uint64("seeds", 200, "how many random packs to compare with brute force")
	firstSeed = flag.Uint64("first-seed", 0, "the first of those")
)

func randomPack(t *testing.T, seed uint64, forms packgen.Forms) (*ir.Program, *eval.Env) {
	program, err := check.Parse("random.luck", packgen.PackWith(seed, forms), check.Options{})
	if err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	env := eval.NewEnv(program)
	return program, &env
}

func mention(t *testing.T, program *ir.Program, rule *ir.Rule) *ir.Query {
	q, err := check.Query(program, rule.Name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestRandomPacksEqualBruteForce(t *testing.T) {
	compareWithBruteForce(t, 0)
	compareWithBruteForce(t, packgen.AllForms&^packgen.Retries)
}

func compareWithBruteForce(t *testing.T, forms packgen.Forms) {
	var rules, compared, failing, uncertain int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		program, env := randomPack(t, seed, forms)
		s := New(program, Limits{})
		for _, rule := range program.Rules {
			q := mention(t, program, rule)
			want := bruteForce(q, env, 1000)
			rules++
			if want.limited {
				continue
			}
			if fault := disagreement(t, s, q, env, want); fault != "" {
				t.Fatalf("seed %d, rule %s: %s\n%s", seed, rule.Name, fault, program.Files[0].Text)
			}
			compared++
			if len(want.errors) > 0 {
				failing++
			} else if len(want.odds) > 1 {
				uncertain++
			}
		}
	}
	t.Logf("%d rules: %d compared, of which %d can fail and %d others have several outcomes", rules, compared, failing, uncertain)
	if failing < rules/50 || uncertain < rules/4 {
		t.Error("too few rules were worth comparing")
	}
}

// This reaches rules with too many paths for brute force.
func TestRollsFitTheSolvedOdds(t *testing.T) {
	const rolls = 1000
	tested := 0
	for seed := range *seeds / 10 {
		program, env := randomPack(t, *firstSeed+seed, packgen.Forms(seed%2)*packgen.AllForms)
		q := mention(t, program, program.Rules[len(program.Rules)-1])
		d, err := New(program, Limits{Work: DefaultWork / 50}).Dist(t.Context(), q, env)
		if err != nil {
			continue
		}
		counts := make([]float64, d.Len())
		for n := range uint64(rolls) {
			m := eval.Machine{Env: env, Chooser: &draw.Roll{Next: draw.Start(draw.Key(seed), 0, n)}}
			v, err := m.Run(q)
			if err != nil {
				t.Fatalf("seed %d: the solver missed %v", seed, err)
			}
			i, possible := d.Find(v)
			if !possible {
				t.Fatalf("seed %d: the solver missed %s", seed, v)
			}
			counts[i]++
			m.Undo()
		}
		// By the Dvoretzky–Kiefer–Wolfowitz inequality, honest rolls stray this far once in 10⁹ times.
		gap, allowed := 0.0, math.Sqrt(math.Log(2e9)/(2*rolls))
		for i, count := range counts {
			if gap += count/rolls - d.Float(i); math.Abs(gap) > allowed {
				t.Fatalf("seed %d: the share of rolls up to %s is off by %.3f", seed, d.Value(i), gap)
			}
		}
		tested++
	}
	if tested < int(*seeds/20) {
		t.Errorf("only %d packs could be solved", tested)
	}
}
