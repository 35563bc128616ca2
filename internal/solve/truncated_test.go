package solve

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/packgen"
)

// truncated is the likelier paths of a roll that has endless ones.
type truncated struct {
	values  []ir.Value
	chances []num.Num
	states  []string // the value and the memory left
	unseen  num.Num  // the chance of all other paths
	fails   bool
}

// pruner gives up a path once it is less likely than some chance.
type pruner struct {
	odometer
	least num.Num
}

type pruned struct{}

func (p *pruner) check() {
	if p.p.Less(p.least) {
		panic(pruned{})
	}
}

func (p *pruner) Below(n num.Num) num.Num { p.check(); return p.odometer.Below(n) }
func (p *pruner) Chance(x num.Num) bool   { p.check(); return p.odometer.Chance(x) }

func (p *pruner) Pick(n int, running func(int) num.Num) int {
	p.check()
	return p.odometer.Pick(n, running)
}

func enumerate(q *ir.Query, start *eval.Env, paths int64) truncated {
	all, chooser := truncated{unseen: num.One}, &pruner{least: num.Ratio(1, paths)}
	for more := true; more && paths > -5000; more, paths = chooser.advance(), paths-1 {
		func() {
			defer func() {
				if stop := recover(); stop != nil && stop != (pruned{}) {
					panic(stop)
				}
			}()
			chooser.at, chooser.p = 0, num.One
			env := start.Clone()
			v, err := (&eval.Machine{Env: &env, Chooser: chooser}).Run(q)
			if all.fails = all.fails || err != nil; err == nil {
				all.values, all.chances, all.states = append(all.values, v), append(all.chances, chooser.p), append(all.states, describe(v, &env))
				all.unseen = all.unseen.Sub(chooser.p)
			}
		}()
	}
	return all
}

// allows reports whether p can be the chance of the paths that some test picks.
func (t truncated) allows(p num.Num, picks func(path int) bool) bool {
	seen := num.Zero
	for i, chance := range t.chances {
		if picks(i) {
			seen = seen.Add(chance)
		}
	}
	return !p.Less(seen) && !seen.Add(t.unseen).Less(p)
}

func TestRandomRetriesFitTruncatedEnumeration(t *testing.T) {
	tight := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds/2; seed++ {
		program, env := randomPack(t, seed, packgen.AllForms)
		for _, rule := range program.Rules {
			if !strings.Contains(rule.Span.Text(), "chance(1/2)") {
				continue
			}
			q := mention(t, program, rule)
			steps, err := New(program, Limits{Work: DefaultWork / 200, States: 300}).Steps(t.Context(), q, env)
			if err != nil {
				continue // it may be an error that only a rare path meets
			}
			want, sum := enumerate(q, env, 200), num.Zero
			for _, step := range steps[:min(len(steps), 50)] {
				state := describe(step.Value, step.Env)
				if sum = sum.Add(step.P); want.fails || !want.allows(step.P, func(i int) bool { return want.states[i] == state }) {
					t.Fatalf("seed %d, rule %s: %s has %v\n%s", seed, rule.Name, state, step.P, program.Files[0].Text)
				}
			}
			if want.unseen.Sign() > 0 && want.unseen.Less(num.Ratio(1, 10)) && len(steps) > 1 {
				tight++
			}
		}
	}
	if tight < int(*seeds/40) {
		t.Errorf("only %d rules were enumerated closely", tight)
	}
}

const totalsPack = `
state a = 0 in 0..2 step 1
state rolls = 0
bag coin = x in 0..1
rule bump { set a = a + d2 - 1; set rolls = rolls + 1; a }
rule shake { set a = d3 - 1; a }
rule bursts(sides) = dice(1, sides) until it < sides
rule twice(x) = 2 * x
`

// randomTotal writes a total of small loops, in all the ways that one can be put together.
func randomTotal(r *rand.Rand) string {
	forms := map[byte][]string{
		'T': {"sum(L)", "len(L)", "count([x > 0 for x in (L)])", "sum([x + 1 for x in (L) if x != 1])", "tries(N > 0)", "tries(d3 > 1, d2)",
			"T + N", "N + T", "(T) - 1", "T + T", "(T) * 3", "(T) / 2", "d2 * (T)", "twice(T)", "sum(2 of (T))", "sum([i * (T) for i in 1..2])",
			"(if N > 0 then T else N)", "pick { 1 => T, 2 => N }", "{ set a = N; T }", "{ let k = N; sum(k + N until d3 > 1) }",
			"{ let t = T; set a = 0; 2 * t + a }", "{ let xs = L; sum(xs) + 2 * len(xs) + 1 }", "sum((T) while chance(1/4))"},
		'L': {"N until it > 0", "N until d3 > 1", "N while chance(1/3)", "shake while a == 0", "bump until a > 0", "shake until it != 1",
			"bursts(3)", "(L) + [N]", "flatten([N, 1] until d3 > 1)", "(if a == 0 then (L) else [2])"},
		'N': {"d2", "d2 - 1", "coin", "shake", "bump", "a + d2 - 1", "(d3 given it > 1)", "last(d3 until it > 1)"},
	}
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		at := strings.IndexAny(text, "TLN")
		if at < 0 {
			return text
		}
		choices := forms[text[at]]
		if depth <= 0 {
			choices = choices[:6]
		}
		return text[:at] + "(" + expand(choices[r.IntN(len(choices))], depth-1) + ")" + expand(text[at+1:], depth)
	}
	return expand("T", 1+r.IntN(2))
}

func TestRandomTotalsFitTruncatedEnumeration(t *testing.T) {
	r, tight := rand.New(rand.NewPCG(*firstSeed, 3)), 0
	for range *seeds {
		expr := randomTotal(r)
		program, q, env := parseQuestion(t, totalsPack, expr)
		answer, err := New(program, Limits{}).Answer(t.Context(), q, env)
		if err != nil {
			t.Fatalf("%s: %v", expr, err)
		}
		if answer.Summary.Min.Kind() == ir.Never {
			continue // it can fall without limit
		}
		want, s := enumerate(q, env, 1000), answer.Summary
		if want.unseen.Less(num.Ratio(1, 20)) {
			tight++
		}
		for _, v := range want.values {
			if ir.Compare(v, s.Min) < 0 || s.Max.Kind() != ir.Never && ir.Compare(v, s.Max) > 0 {
				t.Fatalf("%s gives %s, outside %+v", expr, v, s)
			}
		}
		for i, share := range shares[:2] {
			bound := s.Quantiles[i]
			// Through a block, so that the comparison is met in the middle of a solve too.
			ask := fmt.Sprintf("[odds(%s <= %s), odds({ let b = %[2]s; b > %[1]s })]", expr, bound.Num().Exact())
			program, q, env := parseQuestion(t, totalsPack, ask)
			d, err := New(program, Limits{}).Dist(t.Context(), q, env)
			if err != nil {
				t.Fatalf("%s: %v", ask, err)
			}
			atMost, below := d.Value(0).Items()[0].Num(), d.Value(0).Items()[1].Num()
			if atMost.Less(share) || !below.Less(share) ||
				!want.allows(atMost, func(i int) bool { return ir.Compare(want.values[i], bound) <= 0 }) ||
				!want.allows(below, func(i int) bool { return ir.Compare(want.values[i], bound) < 0 }) {
				t.Fatalf("%s is %s, at the quantile of %v", ask, d.Value(0), share)
			}
		}
	}
	if tight < int(*seeds/3) {
		t.Errorf("only %d totals were enumerated closely", tight)
	}
}
