package audit

import (
	"context"
	"math"
	"strings"
	"testing"
)

const duck = heron + `
rule pair = [pick { 9 => "a", 1 => "b" }, pick { 1 => "a", 9 => "b" }]
rule gear = 1 of { item: "iron_ring", grade: d2 }
rule pairs = 2 of (if pearl then "pearl" else "sand")
rule pearls = 3 of (if pearl then "pearl" else "sand")
`

func TestWholeLists(t *testing.T) {
	lines := func(counts map[string]int) (log string) {
		for line, n := range counts {
			log += strings.Repeat(line+"\n", n)
		}
		return log
	}
	hero := newPack(duck).NewActor(1)
	for _, c := range []struct {
		name, expr, log string
		opts            Options
		verdict, first  string // that is the likeliest of the outcomes
	}{
		{"in the rule's order", "pair", lines(map[string]int{`["a","b"]`: 81, `["a","a"]`: 9, `["b","b"]`: 9, `["b","a"]`: 1}), Options{}, Fits, `["a", "b"]`},
		{"in the wrong order", "pair", lines(map[string]int{`["b","a"]`: 81, `["a","a"]`: 9, `["b","b"]`: 9, `["a","b"]`: 1}), Options{}, Misfit, `["a", "b"]`},
		{"sorted", "pair", lines(map[string]int{`["b","a"]`: 82, `["a","a"]`: 9, `["b","b"]`: 9}), Options{}, Fits, `["a", "b"]`},
		{"a list left out", "pair", lines(map[string]int{`["a","b"]`: 81, `["b","b"]`: 9, `["b","a"]`: 1}), Options{Without: []string{`["a","a"]`}}, Fits, `["a", "b"]`},
		{"too short", "pair", lines(map[string]int{`["a"]`: 2}), Options{}, Misfit, `["a", "b"]`},
		{"records for names", "pair", lines(map[string]int{`{"drops":[{"name":"A"},{"name":"B"}]}`: 5}), Options{}, Fits, `["a", "b"]`},
		{"merged stacks", "pair", lines(map[string]int{`{"drops":[{"name":"A"},{"name":"B"}]}`: 9, `{"drops":[{"name":"A","qty":2}]}`: 1}), Options{}, Fits, "a"},
		{"another field", "gear", lines(map[string]int{`[{"item":"Iron Ring","grade":1}]`: 40}), Options{}, Misfit, `[{ item: "iron_ring", grade: 1 }]`},
		{"as luck roll prints them", "gear", lines(map[string]int{`[{ item: "iron_ring", grade: 1 }]`: 20, `[{ item: "iron_ring", grade: 2 }]`: 20}), Options{}, Fits, `[{ item: "iron_ring", grade: 1 }]`},
		{"in another order", "loot", lines(map[string]int{`[{"item":"gem","count":1},{"item":"bones","count":1}]`: 1, `[{"item":"bones","count":1},{"item":"coins","count":20}]`: 4}), Options{}, Fits, "bones"},
		{"an amount between two that can come", "loot", lines(map[string]int{`[{"item":"bones","count":1},{"item":"coins","count":15}]`: 2}), Options{}, Misfit, `[{ item: "bones", count: 1 }, { item: "gem", count: 1 }]`},
		{"pity from one list to the next", "pearls", lines(map[string]int{`["pearl","sand","sand"]` + "\n" + `["sand","pearl","sand"]`: 1}), Options{}, Misfit, `["pearl", "sand", "sand"]`},
		{"pity that only sorting breaks", "pairs", lines(map[string]int{`["sand","sand"]` + "\n" + `["sand","pearl"]`: 1}), Options{}, Fits, `["pearl", "sand"]`},
	} {
		report, err := run(hero, c.expr, c.log, c.opts)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := report.Outcomes[0].Value.Plain(); (report.Verdict == Misfit) != (c.verdict == Misfit) || got != c.first {
			t.Errorf("%s: %s, with %s first\n%s", c.name, report.Verdict, got, report.Text())
		}
	}
}

// Three rolls of pearl give three hits 1 time in 64, two hits 9 times, and otherwise one.
func TestSeenWithState(t *testing.T) {
	hero := newPack(pier).NewActor(1)
	for _, c := range []struct {
		hits, rolls, verdict string
		p                    float64
	}{{"0", "3", Misfit, 0}, {"1", "3", TooFew, 1}, {"2", "3", TooFew, 10.0 / 64}, {"3", "3", TooFew, 1.0 / 64}, {"10", "10", Misfit, math.Pow(4, -10)}, {"500", "500", Misfit, 1e-190}} {
		s := subject(hero, "pearl")
		r := must(Run(context.Background(), s, must(Seen(s, c.hits, c.rolls)), Options{Level: 0.01}))
		if r.Verdict != c.verdict || math.Abs(r.P-c.p) > 1e-9*c.p {
			t.Errorf("%s of %s: %s with p = %g, want %g", c.hits, c.rolls, r.Verdict, r.P, c.p)
		}
	}
}

func TestTheItemAtFaultIsNamed(t *testing.T) {
	report := must(run(newPack(duck).NewActor(1), "loot", "kill,item\n1,bones\n1,gem\n4,coins\n", Options{Per: []string{"kill"}}))
	if text := report.Text(); !strings.Contains(text, `It lacks "bones"`) || !strings.Contains(text, "pass --trials 4.") {
		t.Error(text)
	}
}
