package roll

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/num"
)

func bigExpression(random *rand.Rand, depth int) string {
	if depth == 0 {
		return anyOf(random, "1.05 ^ (20 + d60)", "0.93 ^ (14 + d9)", "(-1.5) ^ (d20 - 70)", "(1.05 ^ level)", "7 ^ (15 + d20)", "growth", "x", "d6",
			"(d6 - 3) / 7", "1.01 ^ 40", "t[d2].cost", "2 ^ (60 + d9)", "(1 + 1 / 2 ^ (50 + d20))")
	}
	form := anyOf(random, "(A + B)", "(A - B)", "(A * B)", "(A / B)", "(A // B)", "(A mod B)", "(-A)", "(3 * A + d4 - B / 7)", "(A) ^ (d7 - 4)",
		"sqrt(A)", "ln(A)", "exp(clamp(A, -9, 9))", "abs(A) ^ -0.8", "count([chance(A - (B) ^ d3)])", "floor(A)", "ceil(A)", "trunc(A)", "round(A)", "round(A, 3)", "abs(A)", "max(A, B)", "min([A, B, 1])", "sum([A, B])", "clamp(A, 1, 1.1 ^ 50)",
		"sort([A, B, 2])[2]", "max([1, 2] by A * it)", "(if A < B then 1 else 2)", "(if A == B then 1 else 2)", "(if chance(A) then 1 else 2)",
		"pick { abs(A) => 1, abs(B) => 2 }", "pick { abs(A) => 1, else => 2 }", "share(A)", "{ let v = A; v * v - v }", "len(unique([A, B]))",
		"count([A in 1..9])", "len(0..min(abs(A), 9))", "between(0, floor(abs(A)))")
	return strings.NewReplacer("A", bigExpression(random, depth-1), "B", bigExpression(random, random.IntN(depth))).Replace(form)
}

func TestBigNumbersAgree(t *testing.T) {
	var total tally
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 3))
		text := `stat level = 30
state kept = 0
table t
  | n | cost                       |
  | 1 | 123456789012345678901234.5 |
  | 2 | 0.25                       |
rule share(p in 0..1) = p
rule growth = 1.07 ^ 25 * level
`
		for i := range 40 {
			body := bigExpression(random, 1+i%3)
			if i%10 == 0 {
				body = "{ set kept = " + body + "; kept }"
			}
			text += fmt.Sprintf("rule r%d(x = 1) = %s\n", i, body)
		}
		w := parse(t, text)
		w.tally = &total
		w.exercise(seed, 12, []num.Num{num.Int(14), num.Int(15), num.Int(50), num.Int(-33), num.Int(200)})
	}
	// Many of these are exact ties, or lose all their digits in a difference.
	if t.Logf("%+v", total); total.givenUp > total.sound/4 {
		t.Errorf("the roller gave up on %d of %d sound rolls", total.givenUp, total.sound)
	}
}

func TestBallsLeaveTiesAndLimitsToEval(t *testing.T) {
	for _, body := range []string{
		"floor(1.05 ^ (30 * d1) / 1.05 ^ 29 * 20)", "round(1.05 ^ (30 * d1) / 1.05 ^ 30 / 2)", "1.05 ^ (30 * d1) == 1.05 ^ 30",
		"1.05 ^ (30 * d1) < 1.05 ^ 30 + 0.1 ^ 40", "1 / (1.05 ^ (30 * d1) - 1.05 ^ 30)", "1.0001 ^ (5000 * d1)", "(1.0001 ^ (3000 * d1)) ^ 2",
		"{ let x = 1.0001 ^ (3000 * d1); x * x }", "10 ^ (400 * d1)", "0.1 ^ (400 * d1)", "2 ^ (64 * d1) + 2 ^ 11",
	} {
		w := parse(t, "rule r = "+body)
		if _, gaveUp, _ := w.roll(w.rule("r"), 1); !gaveUp {
			t.Errorf("%s was settled", body)
		}
	}
}
