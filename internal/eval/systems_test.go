package eval_test

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

const systems = `
table cards
  | card | power | group  |
  | whip | 3     | melee  |
  | axe  | 5     | melee  |
  | bow  | 5     | ranged |
source whip ranks 3 {}
source axe {}
state n = 0
state deck = it.power in 0..6 step 1 per cards
state hand = [] in list of cards
bag token = x in 1..3
rule next { set n = n + 1; n }
rule face = d6
rule small(xs in list of list of 1..2) = len(xs)
`

// faces gives a machine on which a d6 shows these in turn, and then 1s.
func faces(t *testing.T, text string, shown ...uint64) (*eval.Machine, *ir.Program, *ir.Query) {
	t.Helper()
	prog, err := check.Parse("p.luck", systems, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := check.Query(prog, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	env := eval.NewEnv(prog)
	env.Stats[prog.Sources[0].Rank.Index] = ir.OfInt(2)
	words := func(at uint64) uint64 {
		for i, face := range shown {
			if at == uint64(i)*draw.DrawStep {
				return (2*face - 1) * (1 << 64 / 12)
			}
		}
		return 1
	}
	return &eval.Machine{Env: &env, Chooser: &draw.Roll{Words: words}}, prog, q
}

func TestLoopsKeysAndRows(t *testing.T) {
	for _, c := range []struct {
		text  string
		shown []uint64
		want  string
	}{
		{"d6 until it < 6", []uint64{6, 6, 2}, "[6, 6, 2]"},
		{"[next while n < 3, next while n < 3]", nil, "[[1, 2, 3], []]"},
		{"[next + d6 given it > 5, n]", []uint64{1, 4, 5}, "[6, 1]"},
		{"[token given it == 3, token, token]", []uint64{1, 3, 6}, "[3, 1, 2]"},
		{"[tries(d6 == 6, 2), tries(d6 == 6, 0)]", []uint64{1, 6, 2, 3, 6}, "[5, 0]"},
		{"tries(next == 3) > n", nil, "true"},
		{"[tries(next == 3) > n]", nil, "[true]"},
		{"[max(cards by it.power), min(cards by it.power > 9)]", nil, `["axe", "whip"]`},
		{"[highest(2, cards by it.power), sort(cards by -it.power)]", nil, `[["axe", "bow"], ["axe", "bow", "whip"]]`},
		{"pick c in cards take 3 distinct c.group", []uint64{3}, `["axe", "bow"]`},
		{"[first(2, 4..9), flatten([[1], [], [2, 3]]), flatten([]), [last(1..7)]]", nil, "[[4, 5], [1, 2, 3], [], [7]]"},
		{"{ set deck[next] = next * 9; set deck.bow = 1; deck + [deck[n]] }", nil, "[6, 5, 1, 5]"},
		{"{ set deck = [-1, 2, 9]; deck }", nil, "[0, 2, 6]"},
		{`{ set hand = ["bow"]; hand[1].power }`, nil, "5"},
		{"[rank(whip), rank(axe)] + [rank(c) for c in first(2, cards)]", nil, "[2, 0, 2, 0]"},
	} {
		machine, _, q := faces(t, c.text, c.shown...)
		if got, err := machine.Run(q); err != nil || got.String() != c.want {
			t.Errorf("%s\ngave %v, %v\nwant %s", c.text, got, err, c.want)
		}
	}
}

func TestAFailedLoopOrRowLeavesStateAlone(t *testing.T) {
	for text, want := range map[string]string{
		"next until false":                       "until has not ended after 100000 passes",
		"len(next while true)":                   "while has not ended",
		"next given it > 1":                      "given has not held",
		"(d6 given it > 1) until false":          "given has not held",
		"(next given it > 0) + 50d6 until false": "until has not ended",
		"(next + len(1..5000)) given it < 0":     "given has not held",
		"tries(next < 0)":                        "tries has not ended",
		"last((next - 1) of 1)":                  "last of an empty list",
		"max((next - 1) of 1 by it)":             "the list is empty",
		"{ set deck = [next]; 1 }":               "3 values, one for each row of cards, but this list has 1",
		"{ set deck[next] = 1/2; 1 }":            "deck.whip cannot be 0.5",
		"small([[next], [2, 3]])":                "xs cannot hold 3",
		"rank(cards[next + 2])":                  `no source called "bow"`,
	} {
		machine, _, q := faces(t, text)
		_, err := machine.Run(q)
		if all := diag.All(err); len(all) != 1 || !strings.Contains(all[0].Message, want) || all[0].Hint == "" {
			t.Errorf("%s\ngave %v\nwant %s", text, err, want)
		}
		if got := ir.OfList(machine.Env.State).String(); got != "[0, 3, 5, 5, []]" {
			t.Errorf("%s left %s", text, got)
		}
	}
}

func TestARejectedTryUsesUpAForcedResult(t *testing.T) {
	machine, prog, q := faces(t, "face given it > 3")
	face := prog.ByName["face"]
	machine.Forced = map[ir.Decl][]ir.Value{face: {ir.OfInt(2), ir.OfInt(5)}}
	if got, err := machine.Run(q); err != nil || got.String() != "5" || len(machine.Forced) > 0 {
		t.Fatalf("gave %v, %v and left %v", got, err, machine.Forced)
	}
	machine.Undo()
	if got := ir.OfList(machine.Forced[face]).String(); got != "[2, 5]" {
		t.Errorf("undoing left %s forced", got)
	}
}
