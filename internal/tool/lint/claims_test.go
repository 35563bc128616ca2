package lint

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study/explore"
)

// In the grammar of generated rules, N is a number, C a condition and K a constant.
var grammar = map[string][]string{
	"N": {
		"x", "x", "x", "y", "roll", "K", "x", "(N + N)", "(N - K)", "(N * K)", "(N / 4)", "(N * y)", "(-N)", "min(N, N)", "max(N, K)",
		"abs(N - K)", "clamp(N, 2, 5)", "(N // 3)", "(N mod 4)", "ceil(N / 2)", "round(N / 3)", "trunc(N / 2 - 2)",
		"(if C then N else N)", "twice(N)", "{ a: N, b: N }.a", "[N, N, N][roll]", "max([N + i for i in [1, 3]])", "sum([N, K])", "(x * x)",
	},
	"C": {
		"N > K", "N == K", "N <= N", "N >= K", "N != K", "N < K", "hard", "(C and C)", "(C or C)", "(not C)", "(N in [K, K])", "chance(N / 8)",
		"(pick { abs(N) => true, 2 => false })", "sqrt(abs(N)) > 2",
	},
	"K": {"0", "1", "2", "3", "4.5", "5", "7", "8", "11", "20"},
}

var (
	symbol   = regexp.MustCompile(`\b[NCK]\b`)
	mutable  = regexp.MustCompile(`[<>=] [\d.]+`)
	promised = regexp.MustCompile(`^expect .*(ignores|rises)`)
)

func expand(random *rand.Rand, text string, depth int) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		choices := grammar[name]
		if depth <= 0 && name != "K" {
			choices = choices[:7]
		}
		return expand(random, choices[random.IntN(len(choices))], depth-1)
	})
}

// generatedPack explores much less than it allows. Each result stands alone on its line.
func generatedPack(seed uint64, stepped bool) string {
	random := rand.New(rand.NewPCG(seed/2, 0))
	rules := expand(random, `rule r {
  let roll = d3
  if roll > 0 and C then
1
  else if roll > 0 and C then
2
  else
3
}
rule p { let roll = 2; pick row in t by if row.at == 0 or N >= row.at then 1 else 0 }
`, 3)
	if places := mutable.FindAllStringIndex(rules, -1); seed%2 == 1 {
		place := places[random.IntN(len(places))]
		rules = rules[:place[0]+2] + expand(random, "K", 0) + rules[place[1]:]
	}
	return "@luck\n@explore 0..1\nstat x = 0 in 0..9" + map[bool]string{true: " step 0.5"}[stepped] + `
stat y = 0 in 0..2 step 1
state hard = false
source ring { x += 1 }
table t
| k | at |
| a | 0 |
| b | 8 |
rule twice(n) = 2 * n
expect r ignores x
expect mean(r) rises with x
` + rules
}

// bruteForce solves a rule at every step of x, for each setting of the rest. It is nil if any fails.
func bruteForce(t *testing.T, pack *actor.Pack, name string, xs []ir.Value) (lines [][]*dist.Dist) {
	prog := pack.Program()
	solver, rule := solve.New(prog, solve.Limits{}), prog.ByName[name].(*ir.Rule)
	for rest := range 6 {
		env := pack.NewActor(0).Env().Clone()
		env.Stats[1], env.State[0] = ir.OfInt(int64(rest/2)), ir.OfBool(rest%2 == 1)
		var line []*dist.Dist
		for _, env.Stats[0] = range xs {
			d, err := solver.Dist(t.Context(), &rule.Query, &env)
			if err != nil {
				return nil
			}
			line = append(line, d)
		}
		lines = append(lines, line)
	}
	return lines
}

func stepsOfX(perUnit int64) (xs []ir.Value) {
	for i := range 9*perUnit + 1 {
		xs = append(xs, ir.OfNum(num.Ratio(i, perUnit)))
	}
	return xs
}

func anyStep(lines [][]*dist.Dist, test func(from, to *dist.Dist) bool) bool {
	return slices.ContainsFunc(lines, func(line []*dist.Dist) bool {
		for i := 1; i < len(line); i++ {
			if test(line[i-1], line[i]) {
				return true
			}
		}
		return false
	})
}

func differ(from, to *dist.Dist) bool { return !from.Equal(to) }

func gives(lines [][]*dist.Dist, outcome string) bool {
	return slices.ContainsFunc(slices.Concat(lines...), func(d *dist.Dist) bool {
		for i := range d.Len() {
			if d.Value(i).Plain() == outcome {
				return true
			}
		}
		return false
	})
}

// With steps, brute force sees all that is allowed, so every verdict must be
// right. Without, it sees a fine grid, and must not refute an unqualified claim.
func TestClaimsAgreeWithBruteForce(t *testing.T) {
	judged := map[string]int{}
	for seed := range uint64(300) {
		stepped := seed%4 < 2
		text, xs := generatedPack(seed, stepped), stepsOfX(map[bool]int64{true: 2, false: 4}[stepped])
		pack, source := parse(t, text), strings.Split(text, "\n")
		odds := map[string][][]*dist.Dist{"r": bruteForce(t, pack, "r", xs), "p": bruteForce(t, pack, "p", xs)}
		if odds["r"] == nil || odds["p"] == nil {
			continue
		}
		judge := func(kind string, qualified, holds bool) {
			if qualified && !stepped {
				return
			}
			judged[kind]++
			if qualified || !holds {
				t.Errorf("seed %d: %s is claimed wrongly (qualified: %t)\n%s", seed, kind, qualified, text)
			}
		}
		report := lint(t, text)
		kept := map[string]bool{
			"ignores": !anyStep(odds["r"], differ),
			"rises": anyStep(odds["r"], func(from, to *dist.Dist) bool { return from.Mean().Less(to.Mean()) }) &&
				!anyStep(odds["r"], func(from, to *dist.Dist) bool { return to.Mean().Less(from.Mean()) }),
		}
		for i, line := range source {
			match := promised.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			if slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Line == i+1 }) {
				judge("not "+match[1], !stepped, !kept[match[1]])
			} else {
				judge(match[1], slices.ContainsFunc(report.PartlyProved, func(p PartlyProved) bool { return p.Line == i+1 }), kept[match[1]])
			}
		}
		for _, f := range report.Findings {
			qualified, line := strings.Contains(f.Message, "at the values tried"), source[f.Line-1]
			switch {
			case f.Code == deadLuck && odds[f.Name] != nil:
				judge(f.Code, qualified, !anyStep(odds[f.Name], differ))
			case f.Code == unreachable && f.Name == "t":
				judge("an undrawn row", qualified, !gives(odds["p"], strings.Fields(line)[1]))
			case f.Code == unreachable && len(line) == 1:
				judge("an untaken branch", qualified, !gives(odds["r"], line))
			case f.Code == wastedLuck:
				totals := []ir.Value{ir.OfInt(0), ir.OfInt(1)}
				judge(f.Code, qualified, !anyStep(slices.Concat(bruteForce(t, pack, "r", totals), bruteForce(t, pack, "p", totals)), differ))
			}
		}
	}
	if len(judged) != 8 {
		t.Errorf("some kinds of claim never came up: %v", judged)
	}
}

// Where candidates stand for all values, any other gives the odds of a neighbour among them.
func TestWholeCandidatesMissNothing(t *testing.T) {
	proved := 0
	for seed := range uint64(300) {
		text := generatedPack(seed, false)
		if seed%3 == 0 {
			text = strings.Replace(text, " in 0..9", "", 1)
		}
		pack := parse(t, text)
		prog := pack.Program()
		from := ir.OfInt(int64(seed % 5))
		d := explore.Candidates(explore.Reading{Program: prog, Var: prog.Stats[0], Rules: []*ir.Rule{prog.ByName["r"].(*ir.Rule)}, From: from})
		if !d.Whole {
			continue
		}
		proved++
		tried := map[string]bool{}
		xs := slices.DeleteFunc(stepsOfX(6), func(x ir.Value) bool { return ir.Compare(x, from) < 0 })
		for _, option := range d.Options {
			xs, tried[option[0].Value().ID()] = append(xs, option[0].Value()), true
		}
		slices.SortFunc(xs, ir.Compare)
		lines := bruteForce(t, pack, "r", xs)
		for i, x := range xs {
			isLikeNearest := func(way int) bool {
				j := i
				for 0 <= j && j < len(xs) && !tried[xs[j].ID()] {
					j += way
				}
				return 0 <= j && j < len(xs) && !slices.ContainsFunc(lines, func(line []*dist.Dist) bool { return differ(line[i], line[j]) })
			}
			if !isLikeNearest(-1) && !isLikeNearest(1) {
				t.Fatalf("seed %d: no candidate stands for %s\n%s", seed, x, text)
			}
		}
	}
	if proved < 100 {
		t.Errorf("only %d were proved", proved)
	}
}

func TestNeverIsNotSaidOfWhatThePackAllows(t *testing.T) {
	for why, text := range map[string]string{
		"past @explore":                "@luck\n@explore 0..10\nstat luck = 0\nrule a = d100 <= 5 + luck // 20",
		"between whole numbers":        "@luck\nstat luck = 0 in 0..1\nrule a = chance(10% + luck * (1 - luck))",
		"a total between steps":        "stat n = 0 in 0..3 step 1\nsource s { n += 0.5 }\nrule a = if d2 + n == 2.5 then 1 else 0",
		"state that the game sets":     luck + "state hard = false\nrule a = chance(if hard then luck * 1% else 5%)",
		"a list that the game fills":   "state hand = [] in list of 1..6\nrule a = if sum(hand) > 10 then d6 else 0",
		"charges that the game gives":  "state n = 0 in 0..3\nrule a { let won = if n > 0 then true else chance(5%); set n = n - 1; won }",
		"a row past what sources give": tiers + "stat level = 1\nsource s { level += 4 }\nrule a = pick t in [t for t in tiers if t.from <= level]",
		"a chance in a narrow band":    "stat n = 0 in 0..1\nrule a = chance(10 * n - 4.5)",
		"a rank for hard mode":         found + "state hard = false\nsource s ranks 2 { luck += rank }\nrule a = chance((if hard then luck else min(luck, 1)) * 1%)",
		"a reset that the game asks":   count + "state fresh = false\nrule a { set n = if fresh then 0 else n + 1; n > 5 or chance(5%) }",
		"a rank that a rule reads":     found + "source s ranks 2 { luck += rank }\nrule a = chance((min(luck, 1) + rank(s)) * 1%)",
		"luck that an amount reads":    luck + "stat x = 0\nsource s { x += luck }\nrule a = chance(x * 1%)",
		"a reset far away":             count + "rule a { set n = if n == 5000 then 0 else n + 1; n > 5 or chance(5%) }",
	} {
		for _, f := range lint(t, text).Findings {
			t.Errorf("%s: %s", why, f)
		}
	}
}

func TestAFindingSaysWhatItRestsOn(t *testing.T) {
	for text, want := range map[string]string{
		luck + "rule a = d100 <= 5 + luck / 20":                                        "the same for every value from 0 to 10",
		luck + "rule a = pick { 1 + luck => 1, 2 + 2 * luck => 2 }":                    "the same, at the values tried: 13 values of luck from 0 to 10",
		count + "rule a { set n = (n + 1) mod 3; if n > 5 then true else chance(5%) }": "always false, at the values tried: 3 values of n from 0 to 2",
		"state hand = [] in list of 1..6\nrule a = if len(hand) > 50 then d6 else 0":   "always false, at the values tried: 8 values of hand",
	} {
		if got := lint(t, text).Findings; len(got) != 1 || !strings.HasSuffix(got[0].Message, want) {
			t.Errorf("%s\nwant %s\n got %v", text, want, fmt.Sprint(got))
		}
	}
}
