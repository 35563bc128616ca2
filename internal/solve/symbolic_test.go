package solve

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
)

const facesPack = `
table gems
  | gem  | worth |
  | opal | 1.5   |
  | jet  | 2     |
  | ruby | 5     |
bag card = r in 1..3 by 2
rule pairs(xs = [1]) = count([count([x == f for x in xs]) >= 2 for f in unique(xs)])
rule lows(n) = [x for x in n of d4 if x < 4]
`

// randomPoolRule writes a block that rolls two small pools and reads them in many ways.
func randomPoolRule(r *rand.Rand) string {
	oneOf := func(forms ...string) string { return forms[r.IntN(len(forms))] }
	forms := map[byte][]string{
		'L': {"a", "b", "a", "b", "L + L", "[x for x in L if x != N]", "[x for x in L if x in b]", "[N - x for x in L]", "[0] + L",
			"highest(2, L)", "lowest(N, L)", "sort(L)", "unique(L)", "[count([x == f for x in L]) for f in 1..3]", "[N, N]",
			"if B then L else L", "[x / 2 for x in L]", "[i for i in 1..N]", "[n for n in [count([x == f for x in a]) for f in 1..4] if n > 0]"},
		'N': {"sum(a)", "max(b + [0])", "1", "2", "sum(L)", "len(L)", "max(L)", "min(L + [9])", "count([x > N for x in L])", "N + N", "N - N", "N * N",
			"N // 2", "N mod 3", "abs(N)", "6 / N", "if B then N else N", "sort(L)[2]", "highest(3, L + [0, 0])[N]", "pairs(L)", "max(N, N)",
			"gems[clamp(len(L), 1, 3)].worth", "last(sort(L + [1]))", "{ p: N, q: B }.p", "sum(first(2, sort(L)))"},
		'B': {"2 in a", "len(b) > 1", "true", "false", "N > N", "N == N", "N <= N", "N != N", "N in L", "B and B", "B or B", "not (B)",
			"any([x > N for x in L])", "all([x in L for x in a])", "sort(L) == sort(L)"},
	}
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		at := strings.IndexAny(text, "LNB")
		if at < 0 {
			return text
		}
		choices := forms[text[at]]
		if depth <= 0 {
			choices = choices[:4]
		}
		return text[:at] + "(" + expand(oneOf(choices...), depth-1) + ")" + expand(text[at+1:], depth)
	}
	pool := oneOf("3 of d3", "[d2, d3, d4]", "2 of d3 + d2", "lows(2)", "highest(2, 3 of d3)", "2 of card", "pick x in 1..4 take 2", "d2 of d3")
	other := oneOf("2 of d4", "[d3, 2]", "2 of card", "2 of card mod 2", "[card, card]", "2 of (if card > 1 then card else 0)", "[if x == 1 then d2 else x for x in a]", "count([x > 2 for x in a]) of d2", "lows(1) + lows(1)")
	rest := oneOf("N", "N", "B", "[N, N]", "{ x: N, y: B }", "sort(L)", "let k = d2; N + k", "let k = N; let m = N; k + m * d2", "if B then d2 else N")
	return fmt.Sprintf("{ let a = %s; let b = %s; let n = len(a + a + b); %s }", pool, other, expand(rest, 1+r.IntN(3)))
}

// The race would hide a wrong refusal, and never try the faces of so small a pool.
func TestDealingFacesEqualsBruteForce(t *testing.T) {
	r, dealt, failing := rand.New(rand.NewPCG(*firstSeed, 5)), 0, 0
	for range 2 * *seeds {
		expr := randomPoolRule(r)
		program, q, env := parseQuestion(t, facesPack, expr)
		want, s := bruteForce(q, env, 2000), New(program, Limits{})
		s.begin(t.Context(), env)
		planned := s.planner.body(q.Body, q.Slots, keepingMemory)
		if want.limited || planned.Op != ir.Either {
			continue
		}
		var d *dist.Dist
		err := s.guard(func() {
			d = s.calc.Values(s.solve(planned.args[viaFaces], make([]ir.Value, planned.slots), s.intern(env), final))
		})
		switch {
		case len(want.errors) > 0 && err == nil || diag.IsLimit(err):
			t.Fatalf("%s: got the error %v, want %v", expr, err, want.errors)
		case len(want.errors) > 0:
			failing++
		case err == nil:
			dealt++
			for i := range d.Len() {
				if !d.P(i).Equal(want.values[show(d.Value(i))]) {
					t.Fatalf("%s: %s has %v, want %v", expr, d.Value(i), d.P(i), want.values)
				}
			}
		}
		if fault := disagreement(t, s, q, env, want); fault != "" {
			t.Fatalf("%s: %s", expr, fault)
		}
	}
	t.Logf("%d were dealt, and %d can fail", dealt, failing)
	if dealt < int(*seeds) || failing < int(*seeds/10) {
		t.Error("too few were worth comparing")
	}
}

// The second of each pair is written so that it takes no shortcut.
func TestCountsByWaitsAndJointExtremes(t *testing.T) {
	const pack = `
state dry = 2 in 0..40
state owed = false
rule pull {
  let top = dry == 40 or chance(1/10)
  let star = top and (owed or chance(50%))
  set dry = if top then 0 else dry + 1
  set owed = if top then not star else owed
  if star then "star" else "other"
}
rule hero { let scores = 3 of d4; { worst: min(scores), best: max(scores), even: 2 in scores } }`
	for fast, slow := range map[string]string{
		`count(36 of pull == "star")`:                           `count(36 of pull == "star") + d1 - 1`,
		`count([x == "star" for x in 33 of pull])`:              `count(33 of pull == "star") + d1 - 1`,
		`min(2, len([x for x in 34 of pull if x == "star"]))`:   `min(2 * d1, count(34 of pull == "star"))`,
		`sum(32 of (if pull == "star" then 1 else 0))`:          `count(32 of pull == "star") + d1 - 1`,
		`sum(32 of (if pull == "star" then 2 else 0))`:          `2 * d1 * count(32 of pull == "star")`,
		`{ let xs = (2 of d5) + (2 of d7); max(xs) - min(xs) }`: `{ let a = d5; let b = d5; let c = d7; let e = d7; max(a, b, c, e) - min(a, b, c, e) }`,
		`count(35 of pull == "star" and dry > 100)`:             `0`,
		`{ let all = 3 of hero; [max([h.worst for h in all]), min([h.best for h in all if h.even] + [9]), count([any([h.even for h in all])])] }`: `{ let a = hero; let b = hero; let c = hero
			[max(a.worst, b.worst, c.worst), min([h.best for h in [a, b, c] if h.even] + [9]), count([a.even or b.even or c.even])] }`,
		`{ let xs = 3 of hero; [max([h.worst for h in xs]), min([h.best for h in xs]), count([all([h.even for h in xs])])] }`: `{ let a = hero; let b = hero; let c = hero
			[max(a.worst, b.worst, c.worst), min(a.best, b.best, c.best), count([a.even and b.even and c.even])] }`,
	} {
		var both []*dist.Dist
		for _, expr := range []string{fast, slow} {
			program, q, env := parseQuestion(t, pack, expr)
			both = append(both, must(New(program, Limits{}).Dist(t.Context(), q, env)))
		}
		if !both[0].Equal(both[1]) {
			t.Errorf("%s differs from %s", fast, slow)
		}
	}
}
