package eval_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// exactChooser hides PickNear, so that totals are never rounded.
type exactChooser struct{ eval.Chooser }

// traced returns a roll's result or error, and the probabilities of its draws.
func traced(t *testing.T, text string, chooser eval.Chooser) string {
	t.Helper()
	prog, err := check.Parse("p.luck", "rule r = "+text, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	env, odds := eval.NewEnv(prog), ""
	machine := eval.Machine{Env: &env, Chooser: chooser, Watch: func(note eval.Note) { odds += " " + note.P.Exact() }}
	v, err := machine.Call(prog.Rules[0], nil)
	if err != nil {
		return err.Error()
	}
	return v.String() + odds
}

func TestLongTotalsPickAsExactOnesDo(t *testing.T) {
	for _, text := range []string{
		"pick n in 1..60 by 1 / (1000 + n)",
		"pick n in 1..60 by (n mod 3) / (100 + n) otherwise 0",
		"pick n in 1..60 by 1 / (10 + n) otherwise 0",
		"pick n in 1..60 by (n mod 7) / (1000 + n) take 60",
		"pick n in 1..60 by 1 / (1000 + n) take 9 distinct n mod 5",
		"pick n in 1..20 by 1 / 1000 ^ (20 * n) take 20",
		"pick n in 1..120 by (if n <= 60 then 1 / (1000 + n) else 1/60 - 1 / (940 + n)) otherwise 0",
		"pick n in 1..120 by (if n <= 60 then 1 / (1000 + n) else 1/60 - 1 / (940 + n) + 0.1 ^ 60) otherwise 0",
	} {
		for seed := range uint64(12) {
			near, exact := draw.Roll{Next: seed}, draw.Roll{Next: seed}
			if got, want := traced(t, text, &near), traced(t, text, exactChooser{&exact}); got != want || near.Next != exact.Next {
				t.Fatalf("%s, from %d:\n got %.200s\nwant %.200s", text, seed, got, want)
			}
		}
	}
}

// The draw has the first four digits of the end of the 40th row, and then falls on either side.
func TestADrawOnALongThresholdIsSettled(t *testing.T) {
	end := new(big.Rat)
	for n := range int64(40) {
		end.Add(end, big.NewRat(1, 1001+n))
	}
	const digits = 4
	scaled := new(big.Int).Quo(new(big.Int).Lsh(end.Num(), 64*digits), end.Denom())
	for next, want := range map[uint64]string{1: "40 ", 1<<64 - 2: "41 "} {
		words := func(at uint64) uint64 {
			for i := range uint64(digits) {
				if at == i*draw.DigitStep {
					digit := new(big.Int).Rsh(scaled, uint(64*(digits-1-i)))
					return digit.And(digit, new(big.Int).SetUint64(1<<64-1)).Uint64()
				}
			}
			return next
		}
		if got := traced(t, "pick n in 1..60 by 1 / (1000 + n) otherwise 0", &draw.Roll{Words: words}); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The weights are nearly even, so a draw just above a half gives the middle row.
func TestATotalPastTheLongestNumberIsPickedAndExplained(t *testing.T) {
	const rows = 10_001
	prog, err := check.Parse("p.luck", fmt.Sprintf("rule r = pick n in 1..%d by 1 / (10 ^ 12 + n)", rows), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	env, p := eval.NewEnv(prog), num.Zero
	machine := eval.Machine{Env: &env, Chooser: &draw.Roll{Words: func(uint64) uint64 { return 1 << 63 }}}
	machine.Watch = func(note eval.Note) { p = num.Max(p, note.P) }
	v, err := machine.Call(prog.Rules[0], nil)
	if err != nil || !v.Equal(ir.OfInt(rows/2+1)) || num.Pow10(-12).Less(p.Sub(num.Ratio(1, rows)).Abs()) {
		t.Errorf("got %v with odds %s, %v", v, p.Brief(), err)
	}
}
