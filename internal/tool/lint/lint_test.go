package lint

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

func parse(t *testing.T, text string) *actor.Pack {
	t.Helper()
	prog, err := check.Parse("test.luck", text, check.Options{})
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	return actor.NewPack(prog)
}

func lint(t *testing.T, text string) Report {
	t.Helper()
	r, err := Check(t.Context(), parse(t, text), solve.Limits{}, study.Estimates{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const (
	luck  = "@luck\nstat luck = 0 in 0..10\n"
	found = "@luck\nstat luck = 0\n"
	wish  = `rule wish = pick { 1 => "gold", 9 => "iron" }` + "\n"
	tiers = "@ranked\ntable tiers\n| tier | w | from | kind |\n| low | 6 | 1 | rock |\n| mid | 3 | 5 | rock |\n| top | 1 | 9 | gem |\n"
	tier  = tiers + "rule tier = pick t in tiers by t.w\n"
	count = "state n = 0\n"
)

// Each case gives its one finding as: code, name, setting, and part of the message.
func TestFindings(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"stat n = 2 in 0..5\nrule share = 6 / n\nrule a = chance(share / 9)\nrule b = share", "can-fail|share|n = 0|when a is rolled"},
		{"rule die(n in 1..3) = dice(n, 6)\nrule a = die(d4)", "can-fail|a||cannot be 4"},
		{"rule at(i) = [1, 2][i]\nrule a = at(d3)", "can-fail|at||"},
		{"rule die(n in 0..3) = between(1, n)", "can-fail|die|n = 0|"},
		{"bag b = x in [1, 2]\nrule a = 1 / (b - b + 1)", "can-fail|a||"},
		{"stat n = 0 in 0..9\nrule a = 30d30 + 30d20 / (n - 4)", "can-fail|a|n = 4|"},
		{"rule die(n in 0..3) = d6 + n\nrule a = 1 / (die(0) - die(3) - 1)", "can-fail|a||"},
		{"rule boom { let x = d6; if x == 6 then x + boom else x }\nrule hit = boom + 1", "not-checked|boom||without end"},
		{"rule a = if d2 == 1 then b else 0\nrule b = a + 1", "not-checked|a||"},
		{"rule deep(n = 300) = if n == 0 then 0 else deep(n - 1)", "not-checked|deep||"},
		{found + "rule a = chance(luck)", "not-checked|luck|luck = 0|no range"},

		{"rule say(text = \"\") = { message: if d2 == 1 then text else \"\" }\nrule shot(word = \"Lucky!\") = say(word)\nrule a = shot.message == \"lucky!\"", `unknown-text|a||shot.message can never be "lucky!"`},
		{"rule say(text = \"\") = text\nrule tell(text = \"\") = say(text)\nrule a = (if d2 == 1 then tell(\"x\") else tell(\"y\")) in [\"x\", \"y\", \"z\"]", `unknown-text|a||can never be "z"`},
		{wish + `rule a = wish in ["gold", "irn"]`, `unknown-text|a||wish can never be "irn"`},
		{wish + `rule a = "Gold" in (2 of wish)`, `unknown-text|a||can never hold "Gold"`},
		{wish + `rule a = count([w == "god" for w in 2 of wish])`, "unknown-text|a||"},
		{tier + `rule a = tier.kind == "gems"`, "unknown-text|a||"},
		{tiers + `rule a = (pick t in tiers by 10% otherwise "none") == "tpo"`, "unknown-text|a||"},
		{`stat mode = "easy" in ["easy", "hard"]` + "\nrule a = mode != \"hrad\"", "unknown-text|a||"},
		{`rule r(n in 0..2 step 1) = if n == 0 then "end" else r(n - 1)` + "\nrule a = r(2) == \"and\"", "unknown-text|a||"},
		{wish + "stat x = 0\nevent e\nsource s { on e if wish == \"tin\" { x += 1 } }", "unknown-text|s||"},
		{wish + `scenario s lasting 1s { every 1s: wish == "tin" }`, "unknown-text|s||"},
		{"@nmae.ru \"a\"\nrule a = 1", "misspelt-annotation|a||@nmae.ru"},
		{"@asumed.ru \"a\"\nrule a = 1", "misspelt-annotation|a||@asumed.ru"},
		{"@term.ru { a: \"b\" }\ngame \"G\"", "misspelt-annotation|G||@term.ru"},
		{"@LINK \"a\"\ngame \"G\"", "misspelt-annotation|G||@LINK"},

		{"rule rate = 25\nrule a = chance(rate)", "chance-range|a||is 25 (2500%)"},
		{"rule a(unranged) = chance(-5%) and unranged > 0", "chance-range|a||never succeeds"},
		{"stat x = 0\nevent e\nsource s { on e if chance(25) { x += 1 } }", "chance-range|s||is 25"},
		{"stat n = 2 in 2..4\nrule a = chance(n)", "chance-range|a||never from 0 to 1"},
		{tiers + "rule a(t in tiers) = chance(t.w)", `chance-range|a|t = "low"|can be 6`},
		{"rule a = pick { 33% => 1, 33% => 2, 33% => 3 }", "percent-total|a||total 99%"},
		{"rule a = pick { 33.2% => 1, 33.3% => 2, 33.3% => 3 }", "percent-total|a||total 99.8%"},
		{"table t\n| k | p |\n| a | 1/2 |\n| b | 25% |\nrule a = pick r in t by r.p", "percent-total|a||total 75%"},
		{"rule roll = d20\nrule a = roll >= 5 and roll <= 10", "rolled-twice|a||roll >= 5 and roll <= 10"},
		{tier + `rule a = if tier.w > 4 then tiers["low"] else if chance(5%) then "x" else if tier in ["top"] then "y" else "z"`, "rolled-twice|a||"},

		{"rule a = pick { 50% => 1, 50% => 2, else => 3 }", "unreachable|a||else arm"},
		{"stat n = 1 in 1..5\nrule a = pick { 1 => 1, max(0, n - 5) => 2 }", "unreachable|a||gives 2"},
		{"rule a = [if x > 6 then 1 else 0 for x in 2 of d6]", "unreachable|a||x > 6 is always false"},
		{tiers + "stat level = 1 in 1..8\nrule a = pick t in [t for t in tiers if t.from <= level]", `unreachable|tiers||draws "top"`},
		{luck + "rule points = luck // 20\nrule a = chance(5% + points)\nrule b = a and a", "dead-luck|points|luck = 10|from 0 to 10"},
		{luck + "rule a = d100 <= 5 + luck / 20", "dead-luck|a|luck = 10|"},
		{luck + "rule a = d6 + abs(luck - 4)", "luck-hurts|a|luck = 1|mean of a goes from 7.5 to 6.5 as luck goes from 0 to 1"},
		{luck + "@better \"lower\"\nrule a = chance(luck * 1%)", "luck-hurts|a|luck = 1|from 0% to 1%"},
		{"@luck\nstat blessed = false\nrule a = chance(if blessed then 1% else 2%)", "luck-hurts|a|blessed = true|"},
		{luck + tiers + "rule a = { n: 1, got: pick t in tiers by t.w + (if t == \"low\" then luck else 0) }", `luck-hurts|a|luck = 1|a.got is "top" go from 10% to 9.09%`},
		{luck + "stat x = 0 in 0..999\nstat y = 0 in 0..999\nrule a = chance(50% + (if x + y == 1998 then -luck else luck) * 1%)", "luck-hurts|a|luck = 1, x = 999, y = 999|"},
		{tiers + "rule a = pick t in tiers by abs(t.from - 5) + 1\nrule b = a", "rarity-inverted|a||45.5% against 9.09%"},
		{found + "source s ranks 3 { luck += rank }\nrule a = d10 <= 1 + (luck + 1) // 2", "wasted-luck|s|s = 2|from 1 to 2"},
		{luck + "event e\nsource s ranks 3 { on e stacks rank { luck += 5 } }\nrule a = chance(luck * 1%)", "wasted-luck|s|s = 3|from 10 to 15"},
		{count + "rule a { set n = n + 1; chance(n * 10%) }", "pity-stuck|n|n = 9|10% of the time"},
		{count + "rule won = n >= 5 or chance(1%)\nrule pull { set n = n + 1; if won then 9 else 1 }", "pity-stuck|n|n = 5|won"},
		{tiers + "state n = 0 in 0..3\nrule a { set n = n + 1; if n == 3 then tiers[\"top\"] else pick t in tiers by t.w }", `pity-stuck|n|n = 2|"top"`},

		{"@allow \"chance-range\"\nrule a = if chance(2) then 1 else 0", "unreachable|a||"},
		{"@allow \"broken-promise\"\nrule a = 1\nexpect a == 2", "broken-promise|a||a is 1"},
	} {
		want, got := strings.Split(c.want, "|"), lint(t, c.text).Findings
		if len(got) != 1 || !slices.Equal([]string{got[0].Code, got[0].Name, got[0].At.String()}, want[:3]) ||
			!strings.Contains(got[0].Message, want[3]) || got[0].Hint == "" || got[0].Line == 0 {
			t.Errorf("%s\nwant %s\n got %v", c.text, c.want, got)
		}
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for why, text := range map[string]string{
		"a parameter may hold any text":            `rule say(text = "a") = text` + "\nrule a = say(\"b\") == \"b\"",
		"the game may set a state":                 "state last = \"a\"\nrule a = last == \"b\"",
		"a chance from a caller":                   "rule roll(p) = chance(p)\nrule a = roll(2)",
		"large cells are filtered out":             tiers + "rule a = [t for t in tiers if t.w <= 1 and chance(t.w)]",
		"rounded ratios":                           "table t\n| k | p |\n| a | 1 in 1.4 |\n| b | 1 in 3.3 |\nrule a = pick r in t by r.p",
		"some of the rates":                        "table t\n| k | p |\n| a | 5% |\n| b | 9% |\nrule a = pick r in t by r.p take 1\nrule b = pick r in [t[1]] by r.p",
		"other arguments":                          "rule roll(n) = dice(n, 6)\nrule a = roll(1) == 1 or roll(2) == 2",
		"a mirrored second try":                    "rule roll = d6\nrule a = roll > 4 or 4 < roll",
		"a new roll inside a branch":               "rule roll = d6\nrule a = if roll > 4 then (if roll > 5 then 2 else 1) else 0",
		"rows left out by a constant":              tiers + `rule a = pick t in [t for t in tiers if t.kind == "rock"]`,
		"rows shared between picks":                tiers + "rule a = pick t in tiers by max(0, t.w - 1)\nrule b = pick t in tiers by max(0, 2 - t.w)",
		"a pick that cannot be tried":              tiers + "rule a = pick t in tiers by max(0, t.w - 1)\nrule b(n) = pick t in tiers by n",
		"a state seen only inside a roll":          count + "rule won = if n == 3 then true else chance(1%)\nrule a { set n = n + 1; let w = won; set n = if w then 0 else n; w }",
		"an axis that is thinned":                  "stat n = 0 in 0..5000\nrule a = if d2 + n == 5003 then 1 else 0",
		"luck that changes only state":             luck + "state n = 0 in 0..20\nrule a { set n = luck; d6 }",
		"luck that only a trigger reads":           luck + "stat x = 0\nevent e\nsource s { on e for 1s + luck { x += 1 } }\nsource u ranks 2 { luck += rank }",
		"a number in a record":                     luck + "rule a = { cost: d6 - luck }",
		"ranks that need another source":           found + "source s { luck += 1 }\nsource u { luck += 1 }\nrule a = d10 <= 1 + luck // 2",
		"a source that does more":                  luck + "stat x = 0\nsource s ranks 2 { luck += 10 * rank; x += rank }\nrule a = chance(luck * 1%)",
		"a reset in another rule":                  count + "rule a { set n = n + 1; n > 5 or chance(5%) }\nrule rest { set n = 0; true }",
		"a reset that cannot be tried":             count + "rule a { set n = n + 1; n > 5 or chance(5%) }\nrule spend(k) { set n = n - k; true }",
		"a reset that reads nothing":               count + "rule a { set n = min(n + 1, 9); n > 5 or chance(5%) }\nrule rest { set n = d2; true }",
		"a branch between the ends of a dear rule": "stat n = 0 in 0..9\nrule a = 30d30 * (if d2 == 1 and n == 4 then 30d20 else 3d6)",
		"a branch inside a rule that is known":     "rule roll = if d6 == 1 then 0 else 1\nrule a = roll + roll",
		"a milestone":                              count + "rule a { set n = n + d2 - 1; n >= 3 }",
		"a streak of 99":                           count + "rule a { set n = n + 1; n in 10..108 or chance(5%) }",
		"every tenth, through a caller":            count + "rule won = n mod 10 == 9 or chance(5%)\nrule a { set n = n + 1; won }",
		"another state makes it sure":              count + "state on = false\nrule a { set n = n + 1; on or chance(5% + min(n, 5) * 1%) }\nrule flip { set on = not on; on }",
		"an allowed failure":                       "stat n = 0 in 0..1\n@allow \"can-fail\"\nrule a = 1 / n\nrule b = chance(5) and a > 0",
		"an allowed limit":                         "@allow \"not-checked\"\nrule a = 200 of d1000\nrule b = a",
	} {
		for _, f := range lint(t, text).Findings {
			t.Errorf("%s: %s", why, f)
		}
	}
}

func TestRulesNotTriedInFullAreNamed(t *testing.T) {
	r := lint(t, "stat wave = 1\nrule a = d6 + wave\nrule b = d6\nrule c(n) = n")
	if !slices.Equal(r.PartlyTried, []string{"a", "c"}) || len(r.Findings) != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestRunningOutOfWorkIsSaid(t *testing.T) {
	r, err := Check(t.Context(), parse(t, "stat n = 1 in 1..900\nrule a = d20 / n"), solve.Limits{Work: 20_000}, study.Estimates{}, nil)
	if err != nil || len(r.Findings) != 1 || r.Findings[0].Code != "not-checked" || !strings.Contains(r.Findings[0].Message, "of its 900 settings") {
		t.Errorf("got %v %v", r.Findings, err)
	}
}

func TestEveryStepIsTold(t *testing.T) {
	pack, told := parse(t, "rule a = d6\nrule b(n) = a + n\nexpect mean(a) == 3.5"), atomic.Int64{}
	if _, err := Check(t.Context(), pack, solve.Limits{}, study.Estimates{}, func() { told.Add(1) }); err != nil || told.Load() != 3 || Steps(pack) != 3 {
		t.Errorf("told of %d of %d steps: %v", told.Load(), Steps(pack), err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Check(ctx, parse(t, luck+"rule a = chance(luck)"), solve.Limits{}, study.Estimates{}, nil); err != context.Canceled {
		t.Errorf("got %v", err)
	}
}
