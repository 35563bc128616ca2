package odds_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/odds"
)

const rules = `
stat luck = 0
state cursed = false
state count = 0
bag card = c in 1..3
source clover { luck += 25 }
rule crit = chance(luck * 1%)
rule open {
  let x = d4
  set cursed = cursed or x == 1
  not cursed and x >= 3
}
rule next { set count = count + d2; count }
rule share = 1 / (d6 - 1)
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var pack = must(luck.Parse("test.luck", rules))

func TestResults(t *testing.T) {
	for expr, want := range map[string]string{
		"d4 > 1":              "2 outcomes, true 0.75, mean nothing, sd 0.000, nothing to nothing, map[], never nothing",
		"false":               "1 outcomes, true 0, mean nothing, sd 0.000, nothing to nothing, map[], never nothing",
		"2d6":                 "11 outcomes, true nothing, mean 7, sd 2.415, 2 to 12, map[50:7 90:10 95:11 99:12], never nothing",
		"[d2]":                "2 outcomes, true nothing, mean nothing, sd 0.000, nothing to nothing, map[], never nothing",
		"tries(d6 == 6)":      "0 outcomes, true nothing, mean 6, sd 5.477, 1 to nothing, map[50:4 90:13 95:17 99:26], never 0",
		"tries(card == 1)":    "3 outcomes, true nothing, mean 2, sd 0.816, 1 to 3, map[50:2 90:3 95:3 99:3], never 0",
		"tries(open)":         "0 outcomes, true nothing, mean nothing, sd 0.000, 1 to nothing, map[50:1], never 1/3",
		"tries(false)":        "0 outcomes, true nothing, mean nothing, sd 0.000, nothing to nothing, map[], never 1",
		"tries(share > 0, 0)": "1 outcomes, true nothing, mean 0, sd 0.000, 0 to 0, map[50:0 90:0 95:0 99:0], never 0",
	} {
		r := must(odds.Of(t.Context(), pack.NewActor(1), expr))
		got := fmt.Sprintf("%d outcomes, true %v, mean %v, sd %.3f, %v to %v, %v, never %v",
			len(r.Outcomes), r.True, r.Mean, r.SD, r.Min, r.Max, r.Quantiles, r.Never)
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", expr, got, want)
		}
	}
}

func TestOddsStartFromTheActorAndLeaveItAlone(t *testing.T) {
	a := pack.NewActor(1)
	must(0, a.SetRank(must(pack.Source("clover")), 1, 1))
	drawn := must(a.Roll("card"))
	must(0, a.Force("crit", luck.Bool(true)))
	before := a.Save()
	for expr, want := range map[string]string{
		"odds(crit)":                              "0.25",
		fmt.Sprintf("odds(card == %v)", drawn):    "0",
		fmt.Sprintf("tries(card == %v)", drawn):   "4", // the two that are left, and half of the next bag
		"long_run({ let n = next; card + card })": "4",
		"next + next":                             "4.5",
	} {
		if got := must(odds.Of(t.Context(), a, expr)).Mean.String(); got != want {
			t.Errorf("%s has the mean %s, want %s", expr, got, want)
		}
	}
	if !bytes.Equal(a.Save(), before) || !must(a.Roll("crit")).Bool() {
		t.Errorf("the actor changed from\n%s\nto\n%s", before, a.Save())
	}
}

func TestErrors(t *testing.T) {
	a := pack.NewActor(1)
	for _, test := range []struct {
		actor   *luck.Actor
		expr    string
		option  odds.Option
		mention string
		limit   bool
	}{
		{nil, "d6", odds.Option{}, "no actor", false},
		{&luck.Actor{}, "d6", odds.Option{}, "no actor", false},
		{a, "crti", odds.MaxCases(-1), `"crit"`, false},
		{a, "share", odds.MaxWork(1 << 30), "test.luck:14:", false},
		{a, "mean(tries(open))", odds.MaxStates(-1), "never end", false},
		{a, "long_run(next)", odds.MaxStates(50), "state count", true},
		{a, "3 of d6", odds.MaxCases(100), "100", true},
	} {
		_, err := odds.Of(t.Context(), test.actor, test.expr, test.option)
		if e, ok := errors.AsType[*luck.Error](err); !ok || e.Limit != test.limit || !strings.Contains(e.Error(), test.mention) {
			t.Errorf("%s: got %#v, want an error with %q", test.expr, err, test.mention)
		}
	}
	if _, err := must(odds.Of(t.Context(), a, "d6")).Within(t.Context(), 1); err == nil {
		t.Error("Within answered for what is not a wait")
	}
}

func TestContextEndsAQuestion(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err := odds.Of(ctx, pack.NewActor(1), "tries(d6 == 6, 2) <= 10000000", odds.MaxWork(1<<20))
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}
