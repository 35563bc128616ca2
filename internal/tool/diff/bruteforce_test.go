package diff

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/solve"
)

// mutable is a pack in which each {{a¦b}} is a choice. Many choices change nothing.
const mutable = `
state hard = false
state n = 0 in 0..1 step 1
bag deck = c in [1, 2]
bag spare = c in [1, 2]
table ores
| ore | w | price |
| tin | 1 | {{5¦5.0¦6}} |
| gem | 3 | 80 |
event e
rule tick { set n = 1 - n; 0 }
rule sells = ores[d2].price > 0
rule ore = [pick o in ores by o.w]
rule hit = {{chance(x / 4)¦d4 <= x¦chance(min(x, 2) / 4)¦chance(min(x, 9) * 25%)¦chance(x * x / 4)¦chance(x / 4) and (not hard or x < 3)¦chance(x / 4 + if hard and n == 1 then 1/8 else 0)}}
rule p1 = {{deck¦deck + 0¦spare¦3 - deck¦if hard then spare else deck¦if x == 1 then spare else deck¦d2}}
rule p2 {{= 0¦= 0 * d2¦{ let c = deck; 0 }¦{ set n = 0; 0 }¦{ set n = n; 0 }¦{ let c = if x == 2 then spare else 0; 0 } }}
source s {
{{on e { y += 5 }; on e if y > 0 { z += 7 }¦on e if y > 0 { z += 7 }; on e { y += 5 }¦on e { y += 5 }; on e if y >= 0.5 - 0.5 and y != 0 { z += 7 } }}
}
stat y = 0 in 0..5 step 5
stat z = 0
`

// domains are those of x, each with values that stand for all that it allows.
var domains = []struct {
	text    string
	eighths []int64
	finite  bool
}{
	{"stat x = 0 in 0..3 step 1", []int64{0, 8, 16, 24}, true},
	{"@explore 0..1\nstat x = 0 in 0..3 step 1", []int64{0, 8, 16, 24}, true},
	{"stat x = 0 in 0..1", []int64{0, 3, 4, 8}, false},
	{"stat x = 0\nsource ring { x += 1 }", []int64{0, 4, 8, 16, 20, 24, 80}, false},
}

// mutants returns two versions of the mutable pack, which differ in one choice.
func mutants(random *rand.Rand) (versions both[string]) {
	parts := strings.Split(mutable, "{{")
	edited := 1 + random.IntN(len(parts)-1)
	versions = both[string]{parts[0], parts[0]}
	for i := 1; i < len(parts); i++ {
		written, rest, _ := strings.Cut(parts[i], "}}")
		choices := strings.Split(written, "¦")
		chosen := random.IntN(len(choices))
		versions[older] += choices[chosen] + rest
		if i == edited {
			chosen = (chosen + 1 + random.IntN(len(choices)-1)) % len(choices)
		}
		versions[newer] += choices[chosen] + rest
	}
	return versions
}

// observe returns the odds of all that a game can see of a pack in a few rolls, at every setting.
func observe(t *testing.T, prog *ir.Program, eighths []int64) map[string]num.Num {
	seen, solver := map[string]num.Num{}, solve.New(prog, solve.Limits{})
	var play func(trace string, p num.Num, env *eval.Env, names []string, rolls int)
	play = func(trace string, p num.Num, env *eval.Env, names []string, rolls int) {
		for _, name := range names {
			steps, err := solver.Steps(t.Context(), &asRule(prog.ByName[name]).Query, env)
			if err != nil {
				t.Fatal(err)
			}
			for _, step := range slices.Clone(steps) {
				longer, q := trace+name+cells(step.Value)+step.Env.State[1].String(), p.Mul(step.P)
				seen[longer] = q.Add(seen[longer])
				if rolls > 1 {
					play(longer, q, step.Env, names, rolls-1)
				}
			}
		}
	}
	for _, x := range eighths {
		for state := range 4 {
			env := eval.NewEnv(prog)
			env.Stats[0], env.State[0], env.State[1] = ir.OfNum(num.Ratio(x, 8)), ir.OfBool(state > 1), ir.OfInt(int64(state%2))
			play(fmt.Sprint(x, state), num.One, &env, []string{"hit", "ore"}, 1)
			play(fmt.Sprint(x, state), num.One, &env, []string{"p1", "p2", "deck", "spare"}, 3)
		}
	}
	player := actor.NewPack(prog).NewActor(1)
	if err := player.SetRank(prog.ByName["s"].(*ir.Source), 1, 1); err != nil {
		t.Fatal(err)
	}
	if err := player.Fire(prog.Events[0], nil); err != nil {
		t.Fatal(err)
	}
	z, _ := player.Get(prog.ByName["z"].(*ir.Var))
	seen["z"] = z.Num()
	return seen
}

// cells writes a value with the price of each row in it.
func cells(v ir.Value) string {
	text := v.String()
	if table, row := v.Row(); table != nil {
		text += table.Columns[2].Values[row].String()
	}
	for _, item := range v.Items() {
		text += cells(item)
	}
	return text
}

func TestClaimsAgreeWithBruteForce(t *testing.T) {
	counts := map[bool]int{}
	for seed := range uint64(60) {
		domain := domains[seed%uint64(len(domains))]
		texts := onBoth(mutants(rand.New(rand.NewPCG(seed, 0))), func(text string) string { return domain.text + text })
		seen := onBoth(texts, func(text string) map[string]num.Num { return observe(t, load(t, text), domain.eighths) })
		same := maps.EqualFunc(seen[older], seen[newer], num.Num.Equal)
		counts[same]++
		r := compare(t, texts[older], texts[newer])
		if same != (len(r.Changes) == 0) || same && domain.finite && len(r.NotCompared) > 0 {
			t.Errorf("seed %d: brute force finds them the same: %v, but diff says\n%s\nof\n%s\nand\n%s", seed, same, lines(r), texts[older], texts[newer])
		}
	}
	if counts[true] < 10 || counts[false] < 10 {
		t.Errorf("too few of one kind: %v", counts)
	}
}
