package flow_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/solve"
)

const tiltHelpers = `
rule bonus = luck / 10
rule lands(p) = chance(p + bonus)
`

func TestTilt(t *testing.T) {
	for body, want := range map[string]flow.Tilt{
		"d6 + level":               flow.Level,
		"chance(5% + luck * crit)": flow.Monotone,
		"{ let p = a * bonus; if chance(p) then d6 else 0 }":   flow.Monotone,
		"pick c in cards by 1 + luck * len([c])":               flow.Monotone,
		"pity == 9 or lands(a)":                                flow.Monotone,
		"lands(d4 / 10)":                                       flow.OneDraw,
		"chance(luck * (pity - 5))":                            flow.OneDraw,
		"if d2 == 1 then chance(bonus) else chance(1 - bonus)": flow.OneDraw,
		"chance(bonus) and chance(1 - bonus)":                  flow.Arbitrary,
		"count(2 of chance(bonus))":                            flow.Arbitrary,
		"{ let p = bonus; chance(p * luck) }":                  flow.Arbitrary,
		"{ let p = bonus; if chance(p) then p else 0 }":        flow.Arbitrary,
		"chance(1 / luck)":                                     flow.Arbitrary,
		"d20 + luck > 10":                                      flow.Arbitrary,
		"lands(bonus)":                                         flow.Arbitrary,
	} {
		p, rule := load(t, tiltHelpers, body)
		if got := flow.TiltOf(rule, p.Stats[0]); got != want {
			t.Errorf("%s: got %d, want %d", body, got, want)
		}
	}
}

// In generated rules, R is a result, W a weight and K a constant.
var tiltGrammar = map[string][]string{
	"R": {
		"K", "d2", "(if chance(W) then R else R)", "(if chance(W) then R else R)", "(pick { W => R, W => R })", "(pick { W => R, else => R })",
		"(R + 10 * R)", "(pick i in [1, 2, 3] by W + i * W)", "(if lands(K / 4 - 1) then R else R)", "sum(2 of R)", "(6 / R)", "(if d2 == 1 then R else R)",
	},
	"W": {"(K / 4)", "bonus", "kept", "(1 - W)", "(W * K)", "(W - 0.4)", "(W * W)", "(W * (roll - 2))", "(if roll == 1 then W else W)", "abs(W)"},
	"K": {"0", "1", "2", "3"},
}

func TestTiltsAgreeWithBruteForce(t *testing.T) {
	symbol, seen := regexp.MustCompile(`\b[RWK]\b`), map[flow.Tilt]int{}
	random := rand.New(rand.NewPCG(1, 1))
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		return symbol.ReplaceAllStringFunc(text, func(name string) string {
			choices := tiltGrammar[name]
			if depth <= 0 && name != "K" {
				choices = choices[:2]
			}
			return expand(choices[random.IntN(len(choices))], depth-1)
		})
	}
	for range 2000 {
		body := expand("{ let roll = d3; let kept = bonus - K / 4; R }", 3)
		p, rule := load(t, tiltHelpers, body)
		tilt := flow.TiltOf(rule, p.Stats[0])
		if tilt == flow.Arbitrary {
			continue
		}
		seen[tilt]++
		solver, env := solve.New(p, solve.Limits{}), eval.NewEnv(p)
		var line []*dist.Dist // nil where it fails
		for luck := range int64(11) {
			env.Stats[0] = ir.OfInt(luck)
			d, _ := solver.Dist(t.Context(), &rule.Query, &env, ir.OfInt(1), ir.OfInt(2))
			line = append(line, d)
		}
		first, last := line[0], line[10]
		if first == nil || last == nil {
			continue
		}
		if slices.Contains(line, nil) {
			t.Fatalf("%s fails only inside the range", body)
		}
		for step, d := range line[1:] {
			for i := range d.Len() {
				if first.Of(d.Value(i)).Add(last.Of(d.Value(i))).Equal(num.Zero) {
					t.Fatalf("%s gives %s only inside the range", body, d.Value(i).Brief())
				}
			}
			way := d.Mean().Cmp(line[step].Mean())
			if tilt <= flow.Monotone && way != 0 && way != last.Mean().Cmp(first.Mean()) || tilt == flow.Level && !d.Equal(first) {
				t.Fatalf("%s has tilt %d, but turns at luck %d", body, tilt, step)
			}
		}
	}
	if seen[flow.Monotone] < 100 || seen[flow.OneDraw] < 50 {
		t.Errorf("too few rules were judged: %v", seen)
	}
}
