package wiki_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/wiki"
)

// smallPack returns a pack whose luck is hidden in some corner, or does nothing.
func smallPack(random *rand.Rand) string {
	among := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	term := func() string {
		return among("0", "1", "luck - luck", "min(luck, 2)", "min(luck, 2) * boost", "max(luck, 5)", "luck * (1 - luck) * 0", "luck - floor(luck)",
			"(if luck == 5 then 1 else 0)", "(if luck > 1 and luck < 2 then 1 else 0)", "(if hard then luck else 0)", "(if boost == 2 then 1 else 0)",
			"(if luck > 99 and luck < 99 then 1 else 0)")
	}
	return fmt.Sprintf("@luck\n%s\n%s\nstate hard = false\nrule hit = d2 + %s + %s\n",
		among("stat luck = 0 in 0..6 step 1", "@explore 0..4\nstat luck = 0 in 0..6 step 1", "stat luck = 0 in 0..6", "stat luck = 0\nsource ring { luck += 4 }"),
		among("stat boost = 0 in 0..2 step 1", "@explore 0..1\nstat boost = 1 in 0..2 step 1"), term(), term())
}

func TestClaimsAgreeWithBruteForce(t *testing.T) {
	ceiling, claims := regexp.MustCompile(`Going from (\S+) to \S+ buys nothing more`), map[string]int{}
	for seed := range uint64(200) {
		text := smallPack(rand.New(rand.NewPCG(seed, 0)))
		pack := parse(t, text)
		prog, page := pack.Program(), wordsOf(write(t, pack, wiki.Options{}))
		solver := solve.New(prog, solve.Limits{})
		odds := func(luck num.Num, boost int64, hard bool) *dist.Dist {
			env := eval.NewEnv(prog)
			env.Stats[0], env.Stats[1], env.State[0] = ir.OfNum(luck), ir.OfInt(boost), ir.OfBool(hard)
			d, err := solver.Dist(t.Context(), &prog.Rules[0].Query, &env)
			if err != nil {
				t.Fatal(err)
			}
			return d
		}
		steadyFrom := func(from num.Num, boost int64, hard bool) bool {
			for luck := from; luck.Less(num.Int(8)); luck = luck.Add(num.Ratio(1, 8)) {
				if prog.Stats[0].Domain.Allows(ir.OfNum(luck)) && !odds(luck, boost, hard).Equal(odds(from, boost, hard)) {
					return false
				}
			}
			return true
		}
		idle, needsLuck := true, true
		for setting := range int64(6) {
			boost, hard := setting%3, setting > 2
			idle = idle && steadyFrom(num.Zero, boost, hard)
			needsLuck = needsLuck && odds(num.Zero, boost, hard).Equal(odds(num.Zero, 0, hard))
		}
		check := func(claim string, holds bool) {
			if regexp.MustCompile(claim).MatchString(page) {
				claims[claim]++
				if !holds {
					t.Errorf("seed %d: %q is false of\n%s", seed, claim, text)
				}
			}
		}
		check(`This is proved.*\n.*\n(Boost.*\n)?Hit`, idle)
		check("never changes", idle)
		check("No change was seen", idle)
		check("does nothing without", needsLuck)
		if match := ceiling.FindStringSubmatch(page); match != nil {
			from, _ := num.Parse(match[1])
			boost, _ := prog.Stats[1].Default.Num().Int64()
			if given := regexp.MustCompile(`Boost = (\d)`).FindStringSubmatch(page); given != nil {
				boost = int64(given[1][0] - '0')
			}
			check("buys nothing more", steadyFrom(from, boost, strings.Contains(page, "Hard = yes")))
		}
	}
	if len(claims) < 5 {
		t.Errorf("some claim was never made: %v", claims)
	}
}
