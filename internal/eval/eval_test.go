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

const pack = `
table ores
  | ore     | price |
  | stone   | 1     |
  | diamond | 80    |
stat wanted = "gold"
state n = 0 in 0..6 step 2
state mood = "glad" in ["glad", "sad"]
rule next { set n = n + 2; n }
rule down(left) = if left == 0 then 0 else 1 + down(left - 1)
rule deep(level = 1 in 1..50) = level
rule twice(text = "", times = 1) = if times == 0 then text else twice(text + text, times - 1)
`

// run evaluates with every draw just above 0.
func run(t *testing.T, text string) (ir.Value, error) {
	t.Helper()
	prog, err := check.Parse("p.luck", pack, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := check.Query(prog, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	env := eval.NewEnv(prog)
	machine := eval.Machine{Env: &env, Chooser: &draw.Roll{Words: func(uint64) uint64 { return 1 }}}
	return machine.Run(q)
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"[0.1 + 0.2 == 0.3, 5% == 1/20, 2min == 120]":                           "[true, true, true]",
		"[7 // -2, -7 mod 3, 7 mod -3, 5.5 mod 2, 0 ^ 0, 2 ^ -2, -2 ^ 2]":       "[-4, 2, -2, 1.5, 1, 0.25, -4]",
		"[floor(-2.5), ceil(-2.5), trunc(-2.5), round(-2.5), abs(-2.5)]":        "[-3, -2, -2, -3, 2.5]",
		"[round(1.005, 2), round(1250, -2), clamp(5, 1, 3), 2 ^ 64 / 2 ^ 63]":   "[1.01, 1300, 3, 2]",
		"[sqrt(2), ln(2), exp(1), 8 ^ (1/3)]":                                   "[1.41421356, 0.693147181, 2.71828183, 2]",
		"[1..3, 0..1 step 50%, 3..1, [1] + (2..3)]":                             "[[1, 2, 3], [0, 0.5, 1], [], [1, 2, 3]]",
		"[highest(2, [3, 9, 5]), lowest(9, [2, 1]), unique([3, 1, 3])]":         "[[9, 5], [1, 2], [3, 1]]",
		"{ s: sum([]), c: count([]), any: any([]), all: all([]) }":              "{ s: 0, c: 0, any: false, all: true }",
		"[2.5 in 1..6, { a: 1, b: 2 } == { b: 2, a: 1 }, false < true]":         "[false, true, true]",
		`[max(ores), min("diamond", ores[1]), ores[2] + "s"]`:                   `["diamond", "stone", "diamonds"]`,
		`[ores[1] == wanted, ores[2] > "stone", wanted in ores]`:                "[false, true, false]",
		"[x * x for x in 1..6 if x mod 2 == 0]":                                 "[4, 16, 36]",
		"[n, next, next - next, next]":                                          "[0, 2, -2, 6]",
		"{ let skipped = true or next > 0; let unread = next; n }":              "2",
		"[3d6, between(-5, 5), dice(0, 6)]":                                     "[3, -5, 0]",
		"[chance(0), chance(10 ^ -9), chance(-1)]":                              "[false, true, false]",
		"[pick { 0 => 1 / 0, 1 => 2 }, pick { 0 => 1, else => 3 }]":             "[2, 3]",
		`[pick o in ores by 1% otherwise "", pick o in ores by 0 otherwise ""]`: `["stone", ""]`,
		"pick x in 1..6 by x mod 2 take 5":                                      "[1, 3, 5]",
		"down(200)":                                                             "200",
		"len(pick x in 1..20000 take 20000)":                                    "20000",
	} {
		if got, err := run(t, text); err != nil || got.String() != want {
			t.Errorf("%s\ngave %v, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestErrorsNameTheirValues(t *testing.T) {
	for text, want := range map[string]string{
		"7 / 0":                                  "7 is divided by 0",
		"7 mod 0":                                "7 is divided by 0",
		"[1, 2][37]":                             "no item 37 in a list of 2",
		"[1, 2][1.5]":                            "no item 1.5",
		"ores[wanted]":                           `no row "gold"`,
		"max(1..0)":                              "max of an empty list",
		"-1 of 1":                                "this is -1",
		"highest(0.5, [1])":                      "this is 0.5",
		"pick x in [1] take -2":                  "this is -2",
		"dice(1, 0)":                             "0 sides",
		"between(2, 1)":                          "2 above its high end 1",
		"between(1, 2.5)":                        "1 and 2.5",
		"1..5 step 0":                            "this is 0",
		"clamp(1, 3, 2)":                         "3 above its high end 2",
		"round(1, 0.5)":                          "this is 0.5",
		"sqrt(-4)":                               "-4",
		"ln(0)":                                  "has 0",
		"(-8) ^ 0.5":                             "-8 to the fractional power 0.5",
		"0 ^ -1":                                 "negative power -1",
		"pick o in ores by 2 - o.price":          `weight of "diamond" is -78`,
		"pick { 0 => 1 }":                        "all the weights are 0",
		"pick x in 1..0":                         "list is empty",
		"pick { 60% => 1, 50% => 2, else => 3 }": "110%",
		"deep(51)":                               "level cannot be 51",
		"{ set n = 3; n }":                       "n cannot be 3",
		`{ set mood = wanted; n }`:               `mood cannot be "gold"`,
	} {
		_, err := run(t, text)
		if all := diag.All(err); len(all) != 1 || !strings.Contains(all[0].Message, want) || all[0].Span.Line() != 1 || all[0].Hint == "" || all[0].Limit {
			t.Errorf("%s\ngave %v\nwant %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"sum(1000000000 of d6)":            "limit is 100000",
		"1..10 ^ 30":                       "limit is 100000",
		"(1..100000) + [1]":                "limit is 100000",
		"1000001d6":                        "1000000 steps",
		"len(20 of len(1..99999))":         "1000000 steps",
		"9 ^ 9 ^ 9 ^ 9":                    "65536 bits",
		"2 ^ 65535 * 2":                    "65536 bits",
		"exp(10 ^ 9)":                      "65536 bits",
		"round(1, 10 ^ 9)":                 "65536 bits",
		"down(201)":                        "200 deep",
		`twice("ab", 100)`:                 "longer than",
		"{ let a = 1..99999; 99999 of a }": "1000000 parts",
		"{ let x = (2/3) ^ 20000; len(9999 of x * x / x) }":      "too much work",
		"{ let a = 1..99999; count([0 in a for x in 1..9999]) }": "too much work",
	} {
		if _, err := run(t, text); !diag.IsLimit(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v\nwant %s", text, err, want)
		}
	}
}
