package solve

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

const loopsPack = `
stat stuck = true
state purse = 3 in 0..8 step 1
state bets = 0
state shown = 0
state cursed = false
state star = 0 in 0..3 step 1
state gold = 12
bag deck = c in 1..52
table mods
  | name | group | weight |
  | a1   | a     | 4      |
  | a2   | a     | 2      |
  | b1   | b     | 3      |
  | c1   | c     | 1      |
state got = false per mods
rule exploding = sum(d6 until it < 6)
rule rolls(sides) = dice(1, sides) until it < sides
rule bet { set bets = bets + 1; set shown = d100; set purse = purse + 2 * d2 - 3; purse }
rule treasure { let x = d4; set cursed = cursed or x == 1; not cursed and x >= 3 }
rule digs = len(treasure until it)
rule tap { let paid = 10 * (star + 1); set star = star + d2 - 1; { cost: paid } }
rule cost(goal) { let taps = tap while star < goal; sum([t.cost for t in taps]) }
rule affordable(budget) = cost(2) <= budget
rule play { set gold = gold - 1; chance(1/2) }
rule has(xs = [1], x = 1) = any([y == x for y in xs])
rule forever = 1 until not stuck
`

func TestLoopsAndTotals(t *testing.T) {
	for expr, want := range map[string]string{
		// A fair ruin from 3 of 8 is won 3 times in 8, after 3 × 5 bets. The count of bets has no bound, and does not matter.
		"odds(last(bet until it == 0 or it == 8) == 8)":                            "0.375",
		"odds({ let all = bet while purse > 0 and purse < 8; purse == 8 })":        "0.375",
		"mean({ let xs = bet until it == 0 or it == 8; last(xs) + last(xs) })":     "6",
		"mean(len(bet until it == 0 or it == 8))":                                  "15",
		"mean(count(100 of last(d6 until it > 4) == 6))":                           "50",
		"odds(any([x == 8 for x in (bet until it == 0 or it == 8)]))":              "0.375",
		"odds(max(d6 until it == 1) < 6)":                                          "0.5",
		"odds(first(2, d2 until it == 1) == [2, 2])":                               "0.25",
		"odds(last([x for x in [0] + (d3 until it == 1) if x != 1]) == 3)":         "1/3",
		"odds({ let wait = tries(treasure or cursed); cursed })":                   "1/3",
		"mean(len(deck until it mod 13 == 0))":                                     "10.6",
		"mean(sum(100000 of exploding))":                                           "420000",
		"mean(sum([sum(rolls(n)) for n in [4, 6]]))":                               "113/15", // n(n + 1) / 2(n − 1)
		"mean(exploding - exploding)":                                              "0",
		"variance(exploding - 2 * exploding + d2)":                                 "53.45", // 5 × 10.64 + 1/4
		"mean(sum(exploding while chance(1/2)))":                                   "4.2",
		"[mean(cost(3)), variance(cost(3))]":                                       "[120, 2800]", // each star takes 2 taps, with a variance of 2
		"odds(affordable(40))":                                                     "0.375",
		"odds(40 >= cost(2))":                                                      "0.375",
		"odds(exploding > 6 and d2 == 1)":                                          "1/12",
		"odds(exploding > d6)":                                                     "4/9", // 1/6 + 5/6 × 1/3
		"mean(count(12 of exploding > 6))":                                         "2",
		"odds(exploding / 4 == 1.75)":                                              "1/36",
		"[odds(exploding == 6), odds(exploding != 7), odds(exploding > -1)]":       "[0, 35/36, 1]",
		"[median(digs), quantile(digs, 5/8), odds(len(forever) > 10^9)]":           "[1, 2, 1]",
		"[variance(tries(d6 == 6, 3)), mean(tries(d6 == 6, d3))]":                  "[90, 12]",
		"median(160 * tries(chance(1/10^9)) + 5)":                                  "110903548965", // 160 × 693147181 + 5
		"quantile(tries(d2 == 1), 1 - 1/2^80)":                                     "80",
		"quantile(exploding, 1 - 1/6^30)":                                          "179",
		"[quantile(d6, 1/10^30), median(long_run(d6)), variance(long_run(d2))]":    "[1, 3, 0.25]",
		"{ set gold = 2; [odds(tries(play) <= gold), odds(gold >= tries(play))] }": "[0.75, 0.75]",
		"{ set gold = 1; odds({ let k = d2; tries(play) < gold + k }) }":           "0.625",
		"mean(tries({ set got[pick m in mods] = true; all(got) }))":                "25/3",
		// Neither of these could list its rolls.
		"odds(sum(30 of d6 given min(it) == 6) == 180)":                                       "1",
		"mean(count([x == 1 for x in (40 of d2 given has(it, 1))])) * (1 - 1/2^40)":           "20",
		"mean(sum(flatten(20 of 20 of d6)))":                                                  "1400",
		"odds(max(30 of d6 by -it) == 6) * 6^30":                                              "1",
		"odds((pick m in mods by m.weight take 2 distinct m.group) == [\"c1\", \"a2\"]) * 45": "1", // 1/10 × 2/9
	} {
		program, q, env := parseQuestion(t, loopsPack, expr)
		d, err := New(program, Limits{States: 500}).Dist(t.Context(), q, env)
		if err != nil {
			t.Errorf("%s: %v", expr, err)
		} else if d.Len() != 1 || d.Value(0).String() != want {
			t.Errorf("%s: got %v, want %s", expr, d.Value(0), want)
		}
	}
}

func TestSummariesOfTotals(t *testing.T) {
	for expr, want := range map[string]string{
		"exploding":                              "4.2 from 1 to none, [3 9 11 16]",
		"exploding - 10":                         "-5.8 from -9 to none, [-7 -1 1 6]",
		"digs * 2":                               "none from 2 to none, [2 none none none], never 1/3",
		"len(forever)":                           "none from none to none, [none none none none], never 1",
		"sum(d2 - 2 until it == 0)":              "-1 from none to 0, unsolved",
		"count(d6 == 6 until it)":                "1 from 1 to 1, [1 1 1 1], 1 outcomes",
		"sum(bet - purse while purse < 0)":       "0 from 0 to 0, [0 0 0 0], 1 outcomes",
		"count(d3 == 1 until it or d2 == 1)":     "0.5 from 0 to 1, [0 1 1 1], 2 outcomes",
		"sum(200 of len(d1 until chance(1)))":    "200 from 200 to 200, [200 200 200 200], 1 outcomes",
		"sum(purse - bet while purse mod 8 > 0)": "0 from -5 to 3, [3 3 3 3], 2 outcomes",
	} {
		program, q, env := parseQuestion(t, loopsPack, expr)
		a, err := New(program, Limits{}).Answer(t.Context(), q, env)
		if err != nil {
			t.Errorf("%s: %v", expr, err)
			continue
		}
		text := func(v ir.Value) string {
			if v.Kind() == ir.Never {
				return "none"
			}
			return v.String()
		}
		s, quantiles := a.Summary, []string{}
		for _, quantile := range s.Quantiles {
			quantiles = append(quantiles, text(quantile))
		}
		got := fmt.Sprintf("%s from %s to %s, ", text(s.Mean), text(s.Min), text(s.Max))
		if s.Unsolved {
			got += "unsolved"
		} else {
			got += fmt.Sprint(quantiles)
		}
		if a.Wait.Never.Sign() != 0 {
			got += ", never " + a.Wait.Never.Exact()
		}
		if a.Dist != nil {
			got += fmt.Sprintf(", %d outcomes", a.Dist.Len())
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", expr, got, want)
		}
	}
}

func TestUnsolvedQuantilesAreBracketed(t *testing.T) {
	program, q, env := parseQuestion(t, "", "sum(pick { 1 => 10^6 + 1, 1 => 3 * 10^6 + 7 } until chance(1/100))")
	exact := must(New(program, Limits{}).Answer(t.Context(), q, env)).Summary
	near := must(New(program, Limits{Work: 3e7}).Answer(t.Context(), q, env)).Summary
	if exact.Unsolved || !near.Unsolved || near.Brackets == nil || !near.Mean.Equal(exact.Mean) {
		t.Fatalf("with much work %+v, and with little %+v", exact, near)
	}
	for i, b := range near.Brackets {
		if x := exact.Quantiles[i].Num(); x.Less(b.Low) || b.High.Less(x) || math.Abs(b.High.Div(b.Low).Float64()-1) > 0.2 {
			t.Errorf("%v is not closely within %v", x, b)
		}
	}
}

func TestLoopRefusals(t *testing.T) {
	for _, test := range []struct {
		expr, mention string
		limit         bool
	}{
		{"d6 given it > 6", "no chance of holding", false},
		{"{ let n = d6; d6 given it > n }", "no chance of holding", false},
		{"(12 / (d4 - 1)) given it < 12", "division by zero", false},
		{"last(d6 until it > 6)", "may never end", false},
		{"treasure until it", "may never end", false},
		{"max(digs, 3)", "may never end", false},
		{"10 - digs", "may never end", false},
		{"variance(digs)", "no variance", false},
		{"mean(tries(treasure) + 1)", "no mean", false},
		{"quantile(digs, 90%)", "no number", false},
		{"quantile(exploding, 100%)", "no number", false},
		{"quantile(d6, gold)", "at most 100%", false},
		{"sum(1 / (d6 - 1) until it == 1)", "division by zero", false},
		{"sum((d2 - 2) of exploding)", "whole number", false},
		{"tries(d6 == 6, d2 / 2)", "whole number", false},
		{"last(d6 while chance(1/2))", "empty list", false},
		{"d6 until it == 6", "any number of passes", true},
		{"exploding * exploding", "any number of passes", true},
		{"median(sum(d6 - 4 until it == 2))", "fall without limit", true},
		{"last({ let p = bet; bets } until it < 0)", "state bets", true},
	} {
		program, q, env := parseQuestion(t, loopsPack, test.expr)
		_, err := New(program, Limits{States: 200}).Answer(t.Context(), q, env)
		if err == nil || diag.IsLimit(err) != test.limit || !strings.Contains(err.Error(), test.mention) {
			t.Errorf("%s: got %v, want an error with %q", test.expr, err, test.mention)
		}
	}
}
