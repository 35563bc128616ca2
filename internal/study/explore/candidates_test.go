package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

func reading(x *Pack, name string) Reading {
	return Reading{Program: x.Program, Var: x.ByName[name].(*ir.Var), Rules: []*ir.Rule{x.rule("r")}}
}

func tried(d Dim) (values []string) {
	for _, option := range d.Options {
		values = append(values, option[0].Value().Plain())
	}
	return values
}

func TestCandidates(t *testing.T) {
	const free, tiers = "stat x = 0\n", "table t\n| k | from |\n| a | 40 |\n| b | 900 |\n"
	for _, c := range []struct {
		text, has string
		whole     bool
	}{
		{free + "rule r = d6", "0", true},
		{free + "rule r = x == 777", "776 777 778", true},
		{free + "rule r = x * 2 + 1 > 155", "76 77 78", true},
		{free + "rule r = x > 0.2 and x < 0.3", "0.25", true},
		{free + "rule r = d20 <= x / 10", "9 10 11 199 200 201", true},
		{free + "rule r = min(x, 30) == 12 or abs(x) == 99", "12 30 -99", true},
		{free + "rule over(a, b) = a > b\nrule r { let y = x - 5; over(y, 10) }", "15 16", true},
		{free + tiers + "rule r = [row for row in t if x >= row.from]", "39 40 900 901", true},
		{free + "stat y = 0 in 0..2 step 1\nrule r = x + y == 50", "48 49 50", true},
		{free + "stat y = 0\nrule r = x + y == 50", "50", false},
		{free + "rule r = chance(x * 1%)", "0.25 100 101", false},
		{free + "rule r = sum([x, 3]) == 80", "77", true},
		{free + "rule r = x * x == 144 or sqrt(x) == 30", "12 900", false},
		{free + "rule r = x // 50 == 7", "350", false},
		{free + "rule r = x mod 100 == 77", "77", false},
		{free + "state n = 0\nrule r { set n = 2 * x; n == 154 }", "77", false},
		{free + "rule r(n = 3) = if n == 0 then x > 8 else r(n - 1)", "8 9", false},
		{"stat x = 0 in 0..100\nrule r = x // 40", "0 39 40 80 100", true},
		{"stat x = 0 in 0..1\nrule r = chance(x * (1 - x))", "0.25", false},
		{"stat x = 0 in 0..1_000_000 step 10\nrule r = x > 775", "770 780", true},
		{"stat x = 0 in 0..3 step 1\nrule r = chance(x / 3)", "0 1 2 3", true},
		{"stat x = 0 in 0..3 step 1\nsource s { x += 0.5 }\nrule r = chance(x / 3)", "0.5 2.5", false},
		{"state x = false\nrule r = x", "false true", true},
		{"stat x = \"a\"\nrule r = x == \"b\"", "b", false},
		{"state x = [] in list of 1..6\nrule r = sum(x) > 10", "[] [1] [6]", false},
		{tiers + "state x = [] in list of t\nrule r = len(x) > 0", `[] ["a"] ["b"]`, false},
	} {
		d := Candidates(reading(load(t, c.text), "x"))
		missing := slices.ContainsFunc(strings.Fields(c.has), func(v string) bool { return !slices.Contains(tried(d), v) })
		if missing || d.Whole != c.whole {
			t.Errorf("%s\ngives %v, whole: %t; want %s among them, and %t", c.text, tried(d), d.Whole, c.has, c.whole)
		}
	}
}

func TestAPoleDoesNotLeadBelowZero(t *testing.T) {
	d := Candidates(reading(load(t, "stat x = 0\nrule r = chance(x / (x + 100))"), "x"))
	if slices.Contains(tried(d), "-101") {
		t.Errorf("got %v", tried(d))
	}
}

func TestCandidatesOfTwoPrograms(t *testing.T) {
	d := Candidates(reading(load(t, "stat x = 0\nrule r = x > 30"), "x"), reading(load(t, "stat x = 0\nrule r = x > 30.5"), "x"))
	if !d.Whole || !slices.Contains(tried(d), "30.25") {
		t.Errorf("got %v, whole: %t", tried(d), d.Whole)
	}
}

func TestNothingChangesAboveACap(t *testing.T) {
	r := reading(load(t, "stat x = 0\nrule r = chance(min(x, 30) * 1%)"), "x")
	for from, want := range map[int64]bool{29: false, 30: true} {
		r.From = ir.OfInt(from)
		if d := Candidates(r); d.Whole != want || tried(d)[0] != fmt.Sprint(from) {
			t.Errorf("from %d: %v, whole: %t", from, tried(d), d.Whole)
		}
	}
}

func TestSearchSaysWhatItCovered(t *testing.T) {
	for _, c := range []struct {
		text   string
		failAt int // the first variable's option, if not 0
		points int
		want   string
	}{
		{"rule r(a = 1 in 1..9 step 1, b = 1 in 1..7 step 1, c = true) = if c then a else b", 0, 9 * 7 * 2, ""},
		{"bag b = x in [1, 2, 3]\nrule r = b", 0, 7, ""},
		{"rule r(a = 1 in 1..3 step 1) = a", 1, 3, "at the values tried: 2 values of a from 1 to 3"},
		{"rule r(a = 1 in 1..99 step 1, b = 1 in 1..99 step 1) = a + b", 0, 1 + 2*98 + mostMixed, "at the values tried: not every combination"},
	} {
		x := load(t, c.text)
		visited := map[string]int{}
		dims := Inputs(Reading{Program: x.Program, Rules: x.Rules})
		_, coverage := Search(dims, func(at study.At) (bool, error) {
			visited[at.ID()]++
			if visited[at.ID()] > 1 {
				t.Errorf("%s: %v came twice", c.text, at)
			}
			if c.failAt > 0 && at[0].Value().Equal(dims[0].Value(c.failAt)) {
				return false, errors.New("it fails")
			}
			return false, nil
		})
		if len(visited) != c.points || show.Tried(coverage) != c.want {
			t.Errorf("%s: %d points, %q; want %d, %q", c.text, len(visited), show.Tried(coverage), c.points, c.want)
		}
	}
}

func TestEffect(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"stat x = 0\nstate hard = false\nrule r = chance(if hard and x == 777 then 50% else 5%)", "hard = true: 777"},
		{"stat x = 0\nstate n = 0\nrule r { set n = if x > 5 then 1 else 0; d6 }", ": 6"},
		{"stat x = 0 in 0..10\nrule r = d100 <= 5 + x / 20", ""},
		{"stat x = 0 in 0..1\nrule r = pick { 1 + x => 1, 2 + 2 * x => 2 }", "at the values tried: 5 values of x from 0 to 1"},
	} {
		x := load(t, c.text)
		step, coverage := x.Effect(t.Context(), reading(x, "x"))
		got := show.Tried(coverage)
		if step != nil {
			got = fmt.Sprintf("%s: %s %s", step.Rest.Shown(), step.From.Value, step.To.Value)
		}
		rest, value, _ := strings.Cut(c.want, ": ")
		if step == nil && got != c.want || step != nil && !(strings.HasPrefix(got, rest+":") && slices.Contains(strings.Fields(got), value)) {
			t.Errorf("%s\ngives %q, want %q", c.text, got, c.want)
		}
	}
}

// Generated packs use every form, so this guards the default of each operator that the analysis does not follow.
func TestProofsHoldOnGeneratedPacks(t *testing.T) {
	proved := 0
	for seed := range uint64(600) {
		x := load(t, packgen.PackWith(seed, packgen.Lists|packgen.Rows|packgen.Ranks|packgen.BoundedLoops))
		luck, probe := x.ByName["luck"].(*ir.Var), x.SearchProbe()
		for _, rule := range x.Rules {
			r := Reading{Program: x.Program, Var: luck, Rules: []*ir.Rule{rule}}
			d := Candidates(r)
			if !r.IsRead() || !d.Whole || rule.NeedsArguments() {
				continue
			}
			proved++
			sweep := study.Sweep[*dist.Dist]{Solve: func(v ir.Value) (*dist.Dist, error) {
				return probe.Outcomes(t.Context(), rule, study.At{ir.SettingOf(luck, v)}, rule.Body.Sets)
			}}
			for _, option := range d.Options {
				sweep.Try(option[0].Value())
			}
			for _, sevenths := range []int64{-7000, -24, -7, -3, 0, 1, 7, 10, 14, 21, 30, 70, 7000} {
				beside := sweep
				beside.Points = slices.Clone(sweep.Points)
				i := beside.Try(ir.OfNum(num.Ratio(sevenths, 7)))
				isNew, tried := len(beside.Points) > len(sweep.Points), beside.Points[i]
				alike := func(p study.Point[*dist.Dist]) bool {
					return diag.IsLimit(p.Err) || (p.Err == nil) == (tried.Err == nil) && (p.Err != nil || p.Answer.Equal(tried.Answer))
				}
				if isNew && !diag.IsLimit(tried.Err) && !slices.ContainsFunc(sweep.Points[max(0, i-1):min(i+1, len(sweep.Points))], alike) {
					t.Errorf("seed %d, rule %s: no candidate stands for %s", seed, rule.Name, tried.Value)
				}
			}
		}
	}
	if proved < 20 {
		t.Errorf("only %d were proved", proved)
	}
}
