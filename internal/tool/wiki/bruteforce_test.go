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
		prog, page := pack.Program(), wordsOf(write(t, pack, folded))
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
		check("This is proved.*Hit", idle)
		check("never changes", idle)
		check("No change was seen", idle)
		check("does nothing without", needsLuck)
		if match := ceiling.FindStringSubmatch(page); match != nil {
			from, _ := num.Parse(match[1])
			boost, _ := prog.Stats[1].Default.Num().Int64()
			if given := regexp.MustCompile(`(?:[Ww]ith|and) Boost (\d)`).FindStringSubmatch(page); given != nil {
				boost = int64(given[1][0] - '0')
			}
			check("buys nothing more", steadyFrom(from, boost, strings.Contains(page, "Hard on")))
		}
	}
	if len(claims) < 5 {
		t.Errorf("some claim was never made: %v", claims)
	}
}

// What a page says in words must hold at every argument and stat. The pack with
// its roll replaced by true and by false gives the two results to compare.
func TestWordsAgreeWithBruteForce(t *testing.T) {
	const head = "@luck\nstat luck = 0 in 0..3 step 1\nstat boost = 1 in 0..2 step 1\nrule blow = d2 + boost\n@hidden\nrule twice(x, won = false) = if won then x + x else x\n"
	claims := map[string]int{}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		among := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		amount := func() string {
			return among("base", "base", "blow", "d2", "2", "boost", "base * boost", "luck", "min(base, 2)", "(d2 - d2)")
		}
		usual := amount()
		better := strings.ReplaceAll(among("2 * X", "X + X", "X * 3", "X / 2", "X + 1", "X - 1", "2 * X + 1", "X + "+amount(), amount()), "X", usual)
		body := among("if proc then "+better+" else "+usual, "if not proc then "+usual+" else "+better, "twice("+usual+", proc) + "+among("0", amount()),
			usual+" + count([proc, "+among("proc", "d2 == 1")+"])", "("+usual+") * if proc then 2 else 1")
		steady := among("2 * luck", "luck / 2", "luck * boost", "min(luck, 2)", "-luck", "luck * luck") + " + " + among("1", "boost", "base", "luck", "3 - boost")
		rules := "\nrule hit(base = 1 in 1..3 step 1) = " + body + "\nrule time(base = 1 in 1..3 step 1) = " + steady
		page := wordsOf(write(t, parse(t, head+"rule proc = chance(luck / 8)"+rules), wiki.Options{}))
		won, lost := parse(t, head+"rule proc = true"+rules).Program(), parse(t, head+"rule proc = false"+rules).Program()
		odds := func(prog *ir.Program, rule string, luck, boost, base int64) *dist.Dist {
			env := eval.NewEnv(prog)
			env.Stats[0], env.Stats[1] = ir.OfInt(luck), ir.OfInt(boost)
			d, err := solve.New(prog, solve.Limits{}).Dist(t.Context(), &prog.ByName[rule].(*ir.Rule).Query, &env, ir.OfInt(base))
			if err != nil {
				t.Fatal(err)
			}
			return d
		}
		check := func(claim string, holds func(x num.Num, luck, boost, base int64) bool) {
			match := regexp.MustCompile(claim).FindStringSubmatch(page)
			if match == nil {
				return
			}
			claims[claim]++
			x, _ := num.Parse(match[len(match)-1])
			for at := range int64(4 * 3 * 3) {
				if !holds(x, at%4, at/4%3, 1+at/12) {
					t.Fatalf("seed %d: %q is false of%s", seed, match[0], rules)
				}
			}
		}
		changes := func(times num.Num, sign int64) func(num.Num, int64, int64, int64) bool {
			return func(x num.Num, luck, boost, base int64) bool {
				changed := func(v ir.Value) ir.Value { return ir.OfNum(v.Num().Mul(times).Add(x.Mul(num.Int(sign)))) }
				return odds(won, "hit", luck, boost, base).Equal(odds(lost, "hit", 0, boost, base).Map(changed))
			}
		}
		check("Hit — Doubles", changes(num.Int(2), 0))
		check("Hit — Triples", changes(num.Int(3), 0))
		check("Hit — Halves", changes(num.Ratio(1, 2), 0))
		check(`Hit — Adds (\d+)\.`, changes(num.One, 1))
		check(`Hit — Takes off (\d+)\.`, changes(num.One, -1))
		check(`Time — Adds (\S+) a point`, func(x num.Num, luck, boost, base int64) bool {
			return odds(won, "time", luck, boost, base).Mean().Sub(odds(won, "time", 0, boost, base).Mean()).Equal(x.Mul(num.Int(luck)))
		})
		check(`The total is (\S+) at most`, func(x num.Num, luck, boost, base int64) bool {
			return !x.Less(odds(won, "time", luck, boost, base).Mean())
		})
	}
	if len(claims) < 7 {
		t.Errorf("some claim was never made: %v", claims)
	}
}
