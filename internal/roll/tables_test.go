package roll

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// lootTable returns a pack's start, with a table of so many rows.
func lootTable(random *rand.Rand, rows int) string {
	text := `stat luck = 0
stat zone = "m1"
state level = 3
state seen = ["i1"]
table kinds
  | kind | bonus |
  | m0   | 1     |
  | m1   | 2     |
  | m2   | 0     |
rule below(r in t, cap = 1 in -9..60) = r.tier <= cap
rule from(r in t, m = "") = r.monster == m
rule room(r in t, have in list of t) = not (r.item in [h.item for h in have]) and count([h.rare == r.rare for h in have]) < 2
rule lucky(r in t, m = "") = if from(r, m) then r.weight * (1 + luck * r.bias) else 0
rule loot(m = "") = [y for y in t if y.monster == m]
table t numbered
  | monster | item | tier | weight | bias | rate | rare |
`
	for range rows {
		text += fmt.Sprintf("  | m%d | i%d | %d | %d | %d%% | 1/%d | %v |\n", random.IntN(3), random.IntN(9), random.IntN(7),
			random.IntN(5)*random.IntN(50), random.IntN(4), 20*rows+random.IntN(900*rows), random.IntN(3) == 0)
	}
	return text
}

func anyOf(random *rand.Rand, options ...string) string { return options[random.IntN(len(options))] }

func condition(random *rand.Rand, depth int) string {
	if depth > 0 && random.IntN(3) > 0 {
		shape := anyOf(random, "(A and B)", "(A and B)", "(A and B)", "(A or B)", "(not A)", "(if A then B else C)")
		return strings.NewReplacer("A", condition(random, depth-1), "B", condition(random, depth-1), "C", condition(random, depth-1)).Replace(shape)
	}
	op := anyOf(random, "==", "!=", "<", "<=", ">", ">=")
	return "(" + anyOf(random, "x.monster == m", "x.monster == m", "m == x.monster", "x.monster != m", "x.monster == zone", "x.monster == kind",
		"from(x, m)", "from(x, kind)", "below(x, n)", "x.tier "+op+" n", "luck "+op+" x.tier", "x.bias "+op+" n / 100", "x.tier mod 3 "+op+" level",
		"x.rare", "x.rare == (n > 2)", "n > 2", "x.item in seen", "x.tier in [n, level]", "m in [x.monster]", "x == t[2]", "x in [t[1], t[level]]",
		"room(x, [t[1], t[level]])", "x.tier * n "+op+" x.weight", "6 / x.tier > n", "x.tier / n > 1", "kinds[x.monster].bonus "+op+" n",
		"x.tier "+op+" 1.01 ^ 30 * n", "chance(x.bias * 20)", "chance(1 - (1 - x.rate) ^ 99)", "chance(x.rate * (luck + n))",
		"chance(min(1, x.rate * luck * 99))", "chance(1 - (1 - x.rate) ^ floor(luck * 20))", "chance(luck / x.tier / (1 + luck) / 9)", "chance(x.rate * (9 + luck))", "chance(x.tier * n / 20 - 1/9)") + ")"
}

func filteredRule(random *rand.Rand) string {
	form := anyOf(random, "[x for x in t if C]", "[x.tier + d2 for x in t if C]", "[{ set level = d3; x } for x in t if C]",
		"pick x in [x for x in t if C] by W", "{ let pool = [x for x in t if C]; pick x in pool by W take 3 }", "pick x in loot(m) by W",
		"pick x in t by (if C then W else 0)", "pick x in t by (if C then 0 else W)",
		"pick x in t by x.weight * (if C then W else 0)", "pick x in t by (if C then 0 else 1) * x.rate take 2", "pick x in t by (if C then (if C then W else 0) else 0) take 4 distinct K",
		"pick x in t by (if C then R else 0) otherwise 0", "pick x in loot(m) by R otherwise 0", "pick x in t by R otherwise 0",
		"pick x in t by W take 200 distinct K", "pick x in loot(zone) by W take 200", "pick x in t by lucky(x, m)", "pick x in loot(m) take 2 distinct K")
	for strings.Contains(form, "C") {
		form = strings.Replace(form, "C", condition(random, 2), 1)
	}
	return strings.NewReplacer(
		"W", anyOf(random, "x.weight", "x.rate", "1", "x.weight * (1 + luck * x.bias)", "x.rate * luck", "x.weight + n * x.tier", "x.weight - n", "x.rate * (1 + n + luck)",
			"x.rate * luck * luck", "x.weight * d2", "1 / x.tier", "(if x.rare then x.rate * level else x.rate)", "0.9 ^ (20 * x.tier + n // 1)"),
		"R", anyOf(random, "x.rate", "x.rate * (1 + luck / 10)", "x.rate * n * 20", "min(1, x.rate * luck)"),
		"K", anyOf(random, "x.item", "x.tier", "x.bias", "x.tier + n", "[x.monster]", "6 / x.tier")).Replace(form)
}

func TestFilteredTablesAgree(t *testing.T) {
	var total tally
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		text := lootTable(random, []int{4, 30, 64, 65, 270}[seed%5])
		for i := range 12 {
			text += fmt.Sprintf("rule r%d(m = \"m0\" in [\"m0\", \"m1\", \"m2\", \"m9\"], n = 2, kind = \"m1\" in kinds) = %s\n", i, filteredRule(random))
		}
		w := parse(t, text)
		w.program.Rules, w.tally = w.program.Rules[5:], &total
		w.exercise(seed, 12, everyday)
	}
	if t.Logf("%+v", total); total.givenUp > total.sound/100 {
		t.Errorf("the roller gave up on %d of %d sound rolls", total.givenUp, total.sound)
	}
}

// Draws are put on the exact end of a row, and ever further from it on both sides.
func TestDrawsAroundTheThresholdsOfRates(t *testing.T) {
	const rows = 40
	table := lootTable(rand.New(rand.NewPCG(1, 2)), rows)
	luck := num.Ratio(7, 3)
	for form, factor := range map[string]num.Num{
		"pick x in t by x.rate otherwise 0": num.One, "pick x in t by x.rate * luck otherwise 0": luck,
		"pick x in t by x.rate * luck * luck otherwise 0": luck.Mul(luck), "pick x in t by x.rate * level * level otherwise 0": num.Int(9),
		"pick x in t by (if x.tier < 99 + level then x.rate * luck else 0) otherwise 0":   luck,
		"pick x in t by (if (x.tier < 99) == (level > 0) then x.rate else 0) otherwise 0": num.One,
		"[x for x in t if chance(x.rate * luck)]":                                         luck,
		"pick x in t by (if x.tier < 99 + level then x.rate * (1 + luck) else 0)":         num.Zero,
		"pick x in t by x.rate": num.Zero, "pick x in t by x.rate * (1 + luck)": num.Zero, "pick x in t by x.rate take 2": num.Zero,
	} {
		w := parse(t, table+"rule r = "+form)
		w.set(w.program.Stats[0], ir.OfNum(luck))
		loot := w.program.ByName["t"].(*ir.Table)
		column, _ := loot.Column("rate")
		running := []num.Num{num.Zero}
		for i, rate := range loot.Columns[column].Values {
			running = append(running, running[i].Add(rate.Num()))
		}
		if factor.Sign() == 0 {
			factor = running[rows].Inv()
		}
		for _, row := range []int{0, 1, 2, rows / 2, rows - 1, rows} {
			end := exactThreshold(running[row].Mul(factor))
			for bit := 0; bit < 32; bit++ {
				for _, word := range []uint64{end - 1<<bit>>1, end + 1<<bit} {
					if _, gaveUp, _ := w.roll(w.rule("r"), unmix(word)); gaveUp && bit > 22 {
						t.Fatalf("%s gave up 2^%d from the end of row %d", form, bit, row)
					}
				}
			}
		}
	}
}

// The rows that are left out must not blur the totals of those that are kept.
func TestLightRowsAmongHeavyOnes(t *testing.T) {
	w := parse(t, `
rule r(most = 2) = pick x in t by (if x.w < most then x.w else 0)
table t numbered
  | w |
  | 1000000000000000000 |
  | 1/3 |
  | 1000000000000000000 |
  | 1/7 |`)
	for next := range uint64(200) {
		if _, gaveUp, err := w.roll(w.rule("r"), draw.Mix(next+1)); gaveUp || err != nil {
			t.Fatalf("gave up %v, %v", gaveUp, err)
		}
	}
}

func TestLongTablesOfRatesAreNotGivenUp(t *testing.T) {
	w := parse(t, lootTable(rand.New(rand.NewPCG(1, 2)), 6000)+`
rule a = pick x in t by x.rate otherwise 0
rule b = pick x in t by x.rate * (1 + luck / 100) take 3
rule c = pick x in t by x.rate * (1 + luck * luck)
rule e = [x for x in t if chance(x.rate * (1 + luck)) or chance(1 - (1 - x.rate) ^ (4 + d2))]`)
	w.program.Rules = w.program.Rules[5:]
	if w.exercise(1, 3, []num.Num{num.Int(3), num.Ratio(1, 7)}); w.tally.sound != 12 || w.tally.givenUp > 0 {
		t.Errorf("%+v", w.tally)
	}
}
