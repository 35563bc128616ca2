package solve

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

const streakPack = `
state misses = 0 in 0..3
state pulls = 0
state spent = 0 in 0..1000000000 step 1
state best = 0
state today = 0
state cursed = false
state side = 0
bag card = c in 1..3
bag deck = c in 1..52
rule hit {
  let won = misses == 3 or chance(1/2)
  set misses = if won then 0 else misses + 1
  won
}
rule pull {
  set pulls = pulls + 1
  set spent = spent + 160 * d2
  set best = if pulls > best then pulls else best
  { won: hit, number: pulls, flavour: deck }
}
rule open {
  let x = d4
  set cursed = cursed or x == 1
  not cursed and x >= 3
}
rule flip {
  set side = if side == 0 then pick { 1 => 1, 3 => 2 } else side
  chance(if side == 1 then 1/2 else 1/10)
}
rule fragile { set pulls = pulls + 1; let risk = 1 / (3 - pulls); true }
rule rank = deck mod 13 + 1
rule day { set today = d1000; today > 500 }
`

func TestChainQuestions(t *testing.T) {
	for expr, want := range map[string]string{
		// The waits 1 to 4 have the odds 1/2, 1/4, 1/8 and 1/8.
		"mean(tries(hit))":          "1.875",
		"mean(tries(hit, 10^9))":    "1875000000",
		"odds(long_run(hit))":       "8/15",
		"odds(tries(hit) < 3)":      "0.75",
		"odds(tries(hit) <= 2.5)":   "0.75",
		"odds(tries(hit) == 2.5)":   "0",
		"odds(tries(hit) != 1)":     "0.5",
		"odds(tries(hit) >= 4)":     "0.125",
		"odds(tries(hit) > -1)":     "1",
		"odds(tries(hit) < 10^30)":  "1",
		"odds(tries(hit, 2) <= 3)":  "0.5",
		"odds(tries(hit, 0) == 0)":  "1",
		"odds(tries(hit, 0) < 0.5)": "1",
		"mean(tries(1 / 0 > 1, 0))": "0",
		"odds(tries(open) > 2)":     "0.375", // 1 − 1/2 − 1/8, with the third that never ends
		"odds(tries(false) > 10^9)": "1",
		"odds(long_run(flip))":      "0.2", // 1/4 × 1/2 + 3/4 × 1/10
		"mean(long_run(card))":      "2",
		"mean(tries(card == 1, 5))": "14",
		// Over whole decks, each card comes up as often, however many are gone now.
		"{ let gone = deck; mean(long_run(deck)) }":   "26.5",
		"mean(long_run(if d4 == 1 then deck else 0))": "6.625",
		"odds(long_run(card == card))":                "1/9", // only across a refill, which is one pair in three
		"odds(long_run(len(unique(2 of card)) == 1))": "1/9",
		"mean(long_run(odds(card == 1) * card))":      "19/36", // (2/3 + 2/3 × 1/2 × 7/4 + 1/3) / 3
		// The mean of a run is the sum of its rolls' means: after three halves, the fourth hit is 1/2 + 1/16.
		"mean(count(4 of hit))":                                "2.0625",
		"[mean(sum(n of if hit then 2 else 0)) for n in 0..2]": "[0, 1, 2]",
		"mean(count(30 of hit)) == mean(count(30 of hit) + 0)": "true",
		"mean(count(3000 of hit)) // 1":                        "1599", // just under 3000 × 8/15
		"mean(sum(100000 of d6))":                              "350000",
		"mean(sum(0 of 1 / 0))":                                "0",
		// No die is too wide to compare.
		"odds(d1000000000 <= 5)": "0.000000005",
		// A question starts from the state of the moment, and sees locals.
		"{ set misses = 2; mean(tries(hit)) }":     "1.5",
		"[mean(tries(d6 <= n)) for n in 1..3]":     "[6, 3, 2]",
		"mean(tries(chance(odds(long_run(hit)))))": "1.875",
		// Items that a question does not tell apart count as one kind. The first of
		// k wanted cards among n is expected at (n + 1) / (k + 1).
		"mean(tries(deck == 1))":                          "26.5",
		"mean(tries(rank == 1, 2))":                       "21.2",
		"mean(tries({ let c = deck; c <= 2 or c > 50 }))": "10.6",
		"odds(long_run(all(2 of rank == 1)))":             "1/221",
		// State that cannot matter, or only after the last success, is not explored.
		"mean(tries(pull.won))":         "1.875",
		"odds(long_run(pull.won))":      "8/15",
		"mean(tries(pull.number == 5))": "5",
		"mean(tries(fragile, 2))":       "2",
		"odds(long_run(day))":           "0.5",
	} {
		program, q, env := parseQuestion(t, streakPack, expr)
		d, err := New(program, Limits{States: 500}).Dist(t.Context(), q, env)
		if err != nil || d.Len() != 1 || d.Value(0).String() != want {
			t.Errorf("%s: got %v and %v, want %s", expr, d, err, want)
		}
	}
}

func TestChainRefusals(t *testing.T) {
	for _, test := range []struct {
		expr, mention string
		limit         bool
	}{
		{"tries(fragile, 3)", "division by zero", false},
		{"mean(count(3 of fragile))", "division by zero", false},
		{"mean(count(-1 of hit))", "whole number", false},
		{"long_run(fragile)", "division by zero", false},
		{"mean(tries(open))", "may never end", false},
		{"tries(hit, 1.5)", "whole number", false},
		{"tries(hit, -1)", "whole number", false},
		{"tries(hit, 10^10)", "at most 1000000000 successes", true},
		{"long_run({ set pulls = pulls + 1; hit and pulls > 3 })", "state pulls = 0 in 0..", true},
		{"tries({ set spent = spent + 1; chance(1 / (1 + spent)) })", "Give spent fewer values", true},
		{"tries(deck == deck)", "bag deck", true},
		{"tries(d6 == 6) <= 10^9", "too many digits", true},
		{"tries(d6 == 6, 2) <= 10^9", "too many digits", true},
	} {
		program, q, env := parseQuestion(t, streakPack, test.expr)
		_, err := New(program, Limits{States: 200}).Answer(t.Context(), q, env)
		if err == nil || diag.IsLimit(err) != test.limit || !strings.Contains(err.Error(), test.mention) {
			t.Errorf("%s: got %v, want an error with %q", test.expr, err, test.mention)
		}
	}
}

func TestWaitWithTooManyOutcomesKeepsItsSummary(t *testing.T) {
	program, q, env := parseQuestion(t, streakPack, "tries(hit, 200)")
	listed := must(New(program, Limits{}).Answer(t.Context(), q, env))
	brief := must(New(program, Limits{Cases: 100}).Answer(t.Context(), q, env))
	show := func(s *Summary) string {
		return fmt.Sprintf("%v %.9f %v %v %v", s.Mean, s.SD, s.Min, s.Max, s.Quantiles)
	}
	if listed.Dist == nil || brief.Dist != nil || show(listed.Summary) != show(brief.Summary) {
		t.Errorf("from the outcomes %s, from the chain %s", show(listed.Summary), show(brief.Summary))
	}
}

// randomStreak writes a rule over three small states, in which any may matter or fail.
func randomStreak(r *rand.Rand) string {
	oneOf := func(forms ...string) string { return forms[r.IntN(len(forms))] }
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		before, after, found := strings.Cut(text, "_")
		if !found {
			return text
		}
		part := oneOf("a", "b", "c", "1", "2", "d2", "coin")
		if depth > 0 && r.IntN(3) > 0 {
			part = expand(oneOf("(_ + _)", "(_ - _)", "(_ / 2)", "(2 // _)", "max(_, _)", "(if _ > 1 then _ else _)",
				"{ set a = _; _ }", "{ set b = _; _ }", "{ set c = _; _ }", "{ let x = _; _ }", "{ let x = _; x }",
				"first(_, _)", "small(_)", "bump", "{ p: _, q: _ }.p", "{ q: _, p: _ }.p", "pick { _ => _, 1 => _ }",
				"pick { 1 => _, 1 => _ }", "count([_ > 0 and _ > 1])", "len(min(_, 2) of _)", "sum([_ for i in 1..2 if _ > 0])",
				"mean(_)", "count([chance(_ / 2)])"), depth-1)
		}
		return before + part + expand(after, depth)
	}
	return expand(`
state a = 0 in 0..2 step 1
state b = 0 in 0..2 step 1
state c = 0 in [0, 1, 2]
bag coin = x in 0..1
rule first(x, y) = x
rule small(x in 0..2) = x
rule bump { set b = b + 1; 1 }
rule go { set a = _; let unread = _; _ > 0 }`, 2)
}

// Memories that agree on the cells that matter must fail alike, or else give
// the same results and leave those cells alike.
func TestCellsThatDoNotMatterChangeNothing(t *testing.T) {
	r, dropped := rand.New(rand.NewPCG(1, 1)), 0
	for range 600 {
		pack := randomStreak(r)
		program, err := check.Parse("test.luck", pack, check.Options{})
		if err != nil {
			continue // such as a weight that sets state
		}
		_, q, env := parseQuestion(t, pack, "go")
		cells, s := flow.CellsThatMatter(q.Body), New(program, Limits{})
		dropped += len(q.Body.Reads) - len(cells)
		seen := map[string]map[string]num.Num{}
		for memory := range int64(54) {
			env.State = []ir.Value{ir.OfInt(memory % 3), ir.OfInt(memory / 3 % 3), ir.OfInt(memory / 9 % 3)}
			if memory == 27 {
				env.Bags[0].Take(program.Bags[0], 0)
			}
			steps, _ := s.Steps(t.Context(), q, env)
			odds := map[string]num.Num{}
			for _, step := range steps {
				key := string(AppendKey(step.Value.AppendID(nil), step.Env, cells))
				odds[key] = odds[key].Add(step.P)
			}
			key := string(AppendKey(nil, env, cells))
			if earlier, ok := seen[key]; ok && !maps.EqualFunc(odds, earlier, num.Num.Equal) {
				t.Fatalf("more than the cells %v matter at %v in%s", cells, env.State, pack)
			}
			seen[key] = odds
		}
	}
	if dropped < 100 {
		t.Errorf("only %d cells were found not to matter", dropped)
	}
}

func TestKindsOfItemChangeNoWait(t *testing.T) {
	const pack = `
stat limit = 2
state last = 0
bag tile = n in 1..4 by 1 + n mod 2
rule doubled = 2 * tile
rule odd(n) = n mod 2 == 1
rule redraw = if tile == 1 then redraw else 4`
	for _, condition := range []string{
		"tile <= limit", "doubled == 4", "doubled > 2 and doubled < 8", "odd(tile)", "tile == tile", "tile > d3", "redraw == 4",
		"{ let t = tile; let u = t // 2; u == 1 and t != 3 }", "{ let t = tile; t * t == t + 2 }", "[5, 5, 6, 6][tile] == 6",
		"{ let hit = tile == last; set last = tile // 2; hit }", "{ let unread = tile; tile == 1 }", "any([tile == n for n in 1..2])",
		"odds(tile == 2) > 0 and tile == 1", "(if d2 == 1 then tile else 4) == 4",
	} {
		expr := fmt.Sprintf("odds(tries(%s, 3) <= 8) - odds(count(8 of (%[1]s)) >= 3)", condition)
		program, q, env := parseQuestion(t, pack, expr)
		env.Bags[0].Take(program.Bags[0], 2)
		if d, err := New(program, Limits{}).Dist(t.Context(), q, env); err != nil || d.Value(0).Num().Sign() != 0 {
			t.Errorf("%s: got %v and %v, want 0", expr, d, err)
		}
	}
}

func TestWaitsAgreeWithRepeats(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(2, 2)), 0
	for range 600 {
		pack, times, tries := randomStreak(r), 1+r.IntN(3), r.IntN(7)
		if _, err := check.Parse("test.luck", pack, check.Options{}); err != nil {
			continue
		}
		program, q, env := parseQuestion(t, pack, fmt.Sprintf("odds(tries(go, %d) <= %d) - odds(count(%[2]d of go) >= %[1]d)", times, tries))
		if d, err := New(program, Limits{}).Dist(t.Context(), q, env); err == nil {
			compared++
			if d.Value(0).Num().Sign() != 0 {
				t.Fatalf("%s is %s in%s", q.Body.Span.Text(), d.Value(0), pack)
			}
		}
	}
	if compared < 200 {
		t.Errorf("only %d packs were free of errors", compared)
	}
}

// Each question differs from the one before in one thing, or only in its bound.
func TestSharedWaitsChangeNoAnswerAndNoRefusal(t *testing.T) {
	program, _, _ := parseQuestion(t, shortcutPack+"stat luck = 0", "1")
	waits := new(Waits)
	for _, step := range []struct {
		expr         string
		misses, luck int64
	}{
		{"tries(wish, 3) <= 7", 0, 0}, {"tries(wish, 3) <= 9", 0, 0}, {"tries(wish, 3) == 5", 0, 0}, {"tries(wish, 3) <= 10", 0, 0},
		{"tries(wish, 3) <= 7", 2, 0}, {"tries(wish, 4) <= 7", 2, 0},
		{"tries(piece > luck, 4) <= 6", 2, 1}, {"tries(piece > luck, 4) <= 6", 2, 2},
		{"tries(piece > 1, 4) <= 5", 0, 0}, {"tries(coin > 1, 4) <= 5", 0, 0},
		{"[odds(tries(wish, n) <= 6) for n in 1..3]", 0, 0},
	} {
		q := must(check.Query(program, step.expr, nil))
		env := eval.NewEnv(program)
		env.State[0], env.Stats[0] = ir.OfInt(step.misses), ir.OfInt(step.luck)
		alone, sharing := New(program, Limits{}), New(program, Limits{})
		alone.Waits, sharing.Waits = new(Waits), waits
		want, got := must(alone.Dist(t.Context(), q, &env)), must(sharing.Dist(t.Context(), q, &env))
		if !got.Equal(want) || sharing.Spent() != alone.Spent() {
			t.Errorf("%+v: equal answers: %t; work: %d, alone %d", step, got.Equal(want), sharing.Spent(), alone.Spent())
		}
	}
}
