package solve

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

const hopelessPack = `
state purse = 0
rule endless = if d6 == 6 then 6 + endless else 1
rule growing(n) = if d2 == 1 then n else growing(n + d6) + growing(n + 1)
rule hoard { set purse = purse + d1000 / d1000; purse }
rule down(n) = if n == 0 then d2 else down(n - 1)
`

func TestHopelessQuestionsAreRefusedBeforeTheWork(t *testing.T) {
	for expr, cause := range map[string]string{
		"sum(1000000000 of d6)":         "1000000000 items",
		"200 of d1000":                  "different cases",
		"1000000d1000000":               "different cases",
		"between(1, 10^30)":             "different cases",
		"20000d6":                       "MB",
		"sum(100000 of d6)":             "combinations",
		"max(100000 of d100000)":        "MB",
		"sort(100 of d100)":             "different cases",
		"pick x in 1..100 take 50":      "different cases",
		"d100000 * d100000":             "combinations",
		"sum(highest(900, 999 of d99))": "combinations",
		"clamp(d1000, -d1000, d1000)":   "combinations",
		"endless":                       "depth parameter",
		"growing(0)":                    "depth parameter",
	} {
		program, q, env := parseQuestion(t, hopelessPack, expr)
		s := New(program, Limits{})
		_, err := s.Dist(t.Context(), q, env)
		if !diag.IsLimit(err) || !strings.Contains(err.Error(), cause) || diag.All(err)[0].Span.File == nil {
			t.Errorf("%s gives %v, want a placed refusal that says %q", expr, err, cause)
		}
		if spent := DefaultWork - s.budget.left; spent > DefaultWork/20 {
			t.Errorf("%s was refused only after %d units of work", expr, spent)
		}
	}
}

func TestLimitsCanBeLoweredAndRefuseAlikeEachTime(t *testing.T) {
	program, q, env := parseQuestion(t, hopelessPack, "sum(3 of hoard)")
	for _, limits := range []Limits{{Work: 5_000_000}, {Cases: 5000}} {
		s := New(program, limits)
		_, first := s.Dist(t.Context(), q, env)
		left := s.budget.left
		_, again := s.Dist(t.Context(), q, env)
		if !diag.IsLimit(first) || !diag.IsLimit(again) || again.Error() != first.Error() || s.budget.left != left {
			t.Errorf("with %+v: %v with %d left, then %v with %d left", limits, first, left, again, s.budget.left)
		}
	}
}

// The later call reaches, from 100 calls deep, what the earlier one has solved.
func TestCallsGoAsDeepAsInARoll(t *testing.T) {
	for expr, fails := range map[string]bool{"down(100) + down(200)": false, "down(100) + down(201)": true} {
		program, q, env := parseQuestion(t, hopelessPack, expr)
		_, err := New(program, Limits{}).Dist(t.Context(), q, env)
		if rolled := bruteForce(q, env, 10); rolled.limited != fails || diag.IsLimit(err) != fails {
			t.Errorf("%s gives %v, and rolls give %v", expr, err, rolled.errors)
		}
	}
}

// countdown is a context that ends when it has been looked at so often.
type countdown struct {
	context.Context
	looks int
}

func (c *countdown) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnEndedContextStopsTheWork(t *testing.T) {
	for _, expr := range []string{"3000d6", "d3000 * d3000 mod 7", "sum(3 of hoard)", "200d100 + 200d99", "mean(3000d6) + 1"} {
		program, q, env := parseQuestion(t, hopelessPack, expr)
		s := New(program, Limits{Cases: 10_000_000})
		if _, err := s.Dist(&countdown{t.Context(), 3}, q, env); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gives %v", expr, err)
		}
		_, small, _ := parseQuestion(t, "", "d6 + d6 == 7")
		if d, err := s.Dist(t.Context(), small, env); err != nil || d.Of(ir.OfBool(true)).Exact() != "1/6" {
			t.Errorf("after %s was stopped the solver gives %v, %v", expr, d, err)
		}
	}
}

func TestASummaryIsWithinTheLimitsToo(t *testing.T) {
	program, q, env := parseQuestion(t, "", "1 / d20000")
	s := New(program, Limits{})
	if _, err := s.Dist(t.Context(), q, env); err != nil {
		t.Fatal(err)
	}
	_, err := New(program, Limits{Work: s.Spent() + 1000}).Answer(t.Context(), q, env)
	if !diag.IsLimit(err) || !strings.Contains(err.Error(), "exact mean") {
		t.Errorf("got %v, want a refusal of the mean", err)
	}
}
