package lint

import (
	"slices"
	"strings"
	"testing"
)

const (
	cards = "table cards\n| card | max |\n| whip | 2 |\n| axe | 1 |\n| bow | 1 |\n"
	boom  = "rule boom = sum(d6 until it < 6)\n"
)

// Each case gives the codes of all its findings.
func TestWholeSystems(t *testing.T) {
	for _, c := range [][2]string{
		{boom + "rule hit = boom >= 8\nrule damage = boom + 2", ""},
		{luck + "rule haul = len(d6 until chance(50% - luck * 1%))", ""},
		{luck + "rule haul = len(d6 until chance(50% + luck * 1%))", "luck-hurts"},
		{luck + boom + "rule hit = boom >= 8 + luck", "luck-hurts"},
		{"stat n = 1 in 0..2 step 1\nrule share = sum(d6 / n until it < 6)", "can-fail"},
		{"rule stuck = sum(d6 until it > 6)", "can-fail"},
		{"rule stuck = last(d6 until it > 6)", "can-fail"},
		{"rule never = d6 given it > 6", "can-fail"},
		{"rule high { let x = d6 given it > 3; if x < 3 then 0 else x }", "unreachable"},
		{luck + "rule high = (d20 + luck) given it > 3", ""},

		{cards + "state owned = 0 in 0..1 step 1 per cards\nrule learn { let c = pick c in cards; set owned[c] = 1; c }\n" +
			"rule prize = if all([n > 0 for n in owned]) then 1 else 0", ""},
		{cards + "state owned = 1 in 0..1 step 1 per cards\nrule spend(c in cards) { set owned[c] = 0; 1 / owned[c] }", "can-fail"},
		{cards + "state dry = 0 in 0..3 step 1 per cards\n" +
			"rule wish(c in cards) { let won = dry[c] == 3 or chance(10%); set dry[c] = dry[c] + 1; won }", "pity-stuck"},
		{cards + "state dry = 0 in 0..3 step 1 per cards\n" +
			"rule wish(c in cards) { let won = dry[c] == 3 or chance(10%); set dry[c] = if won then 0 else dry[c] + 1; won }", ""},
		{cards + "state seen = false per cards\nrule repeat { let c = pick c in cards; let was = seen[c]; set seen[c] = true; c }", ""},
		{cards + "source whip ranks 2 {}\nsource axe {}\nsource bow {}\n" +
			"rule offer = pick c in cards by (if rank(c) < c.max then 1 else 0) take 2 distinct c.max", ""},
		{"source s ranks 3 {}\nrule share = 6 / (rank(s) - 2)", "can-fail"},

		{luck + "stat hp = 10 in 0..10\nsource s ranks 2 { luck += rank * (10 - hp) / 2 }\nrule crit = chance(luck / 10)", ""},
		{luck + "stat might = 0\nsource s { might += luck }\nrule hit = d6 + might", ""},
		{luck + "event e\nsource s { on e if chance(luck / 10) cooldown 1s {} }", ""},
		{luck + "scenario day lasting 1s { at end { if chance(luck / 10) { tally 1 } } }", ""},
		{luck + "scenario day lasting 1s { at end: luck }", "dead-luck"},
		{luck + "source s ranks 2 { luck += rank }\nrule lucky = chance(min(luck, 1) / 2)\nscenario day lasting 9s { every 3s / (1 + luck): lucky }", ""},
	} {
		var codes []string
		r := lint(t, c[0])
		for _, f := range r.Findings {
			codes = append(codes, f.Code)
		}
		if got := strings.Join(codes, " "); got != c[1] {
			t.Errorf("%s\ngot %v, want %q", c[0], r.Findings, c[1])
		}
	}
}

func TestDivisionByZeroBetweenTheSettings(t *testing.T) {
	for text, fails := range map[string]bool{
		"stat x = 0 in 0..1\nrule r = 10 / (2 * x - 1)":                                         true,
		"stat x = 0 in 0..9\nrule gap = 3 * x - 1\nrule share = 1 mod gap\nrule r = d6 + share": true,
		"rule r(x = 0 in 0..1) = 10 / (2 * x - 1)":                                              true,
		"stat x = 0 in 0..1 step 1\nrule r = 10 / (2 * x - 1)":                                  false,
		"stat x = 1 in 1..9\nrule r = 10 / (2 * x - 1)":                                         false,
		"stat x = 0 in 0..1\nrule r = if x == 0.5 then 0 else 10 / (2 * x - 1)":                 false,
	} {
		findings := lint(t, text).Findings
		if got := slices.ContainsFunc(findings, func(f Finding) bool { return f.Code == canFail }); got != fails {
			t.Errorf("%s\ngot %v", text, findings)
		}
	}
}

// Lint skips the settings of a stat that only moves the result. These faults each need just one setting of both.
func TestFaultsAtOneSettingOfTwoStats(t *testing.T) {
	const stats = "stat a = 0 in 0..9 step 1\nstat b = 0 in 0..9 step 1\nrule base = d4 + a\n"
	for body, want := range map[string]string{
		"base + b":           "",
		"b + 1 / (base - 9)": "can-fail",
		"a + (if b == 4 then 1 / (a - 6) else 0)":          "can-fail",
		"pick { 1 => b, 1 => [1 / (a * 10 + b - 47)][1] }": "can-fail",
		"b + (if base + b == 17 and a == 5 then 1 else 0)": "",
		"b + (if base > 13 then 1 else 0)":                 "unreachable",
	} {
		var codes []string
		for _, f := range lint(t, stats+"rule r = "+body).Findings {
			codes = append(codes, f.Code)
		}
		if got := strings.Join(codes, " "); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}
