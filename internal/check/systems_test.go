package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
)

const systemMistakes = `
state owned = 0 in 0..5 per ores
rule tick { set misses = misses + 1; misses }
rule a1 = ore.weight given ore == "stone"        #! does not look at what was rolled
rule a2 = d6 until tick > 3                      #! changes state misses
rule a3 = d6 while it < 6                        #! tested before there is a result
rule a4 = tries(d6 == 6)                         #! len(C until it)
rule a5 = d6 given it > nothing                  #! unknown name
rule b1 = sum(ores by it.weight)                 #! sum takes no by
rule b2 = max(1, 2 by it)                        #! follows one list
rule b3 = max(ores by [it.weight])               #! has no order
rule b4 = sort(ores by card)                     #! changes bag card
rule b5 = pick o in ores take 2 distinct d2      #! cannot be random
rule b6 = flatten([1, 2])                        #! expected a list of lists
stat c1 = [] in list of ores                     #! cannot limit a stat
state c2 = [7] in list of 1..5                   #! cannot hold 7
state c3 = [] in list of 1..5 per ores           #! cannot be a list
state c4 = 0 per oars                            #! ores
table bare
  | key |
state c0 = 0 per bare                            #! has no rows
rule c5 { set c4["x"] = c4[1]; c4 }
state c6 = it.weight in 0..30 per ores           #! c6.stone cannot be 70
rule c7 = owned["coper"]                         #! copper
rule c8 { set misses[1] = 1; 1 }                 #! has one value
rule c9 { set owned = 1; 1 }                     #! expected a list
expect true given owned.tin = 1                  #! no row "tin"
expect true given luck.x = 1                     #! declared with per
rule e1 = rank("rign")                           #! ring
rule e2 = rank(3)                                #! expected a source
stat e3 = rank(ring)                             #! reads rank(ring)
source e4 { luck += misses }                     #! uses state misses
source e5 { on hit cooldown 0 { luck += 1 } }    #! above 0
stat f1 = 0
stat f2 = 0
source f3 { f1 += f2 }                           #! f1 depends on itself: it follows f2, which follows f1
source f4 { on hit { f2 *= f1 } }
expect mean(tries(d2 == 1)) > 1 over 10 runs     #! only odds and mean
expect ore ignores luck over 10 runs             #! ignores cannot
expect true over 0 runs                          #! cannot be 0
expect quantile(d6, d2 / 2) > 1                  #! cannot be random
expect quantile(d6, 90) > 1                      #! above 0 and up to 1, not 90
expect quantile(d6, 1 - 1) > 1                   #! above 0 and up to 1, not 0
table h1 blank luck                              #! must be a constant
  | key |
table h2 blank h2[1].price                       #! itself defined through
  | key | price |
  | a   |       |
table h3 blank "none"                            #! expected a number
  | key |
scenario g lasting 1s until tick > 3 {           #! changes state misses
  every d6: hit                                  #! cannot be random
  at luck: hit                                   #! must be a constant
  at end { let x = 1; set x = 2 }                #! local name
  at end { if true { let y = 1 }; tally y }      #! unknown name y
  at end { tally 1 as "n"; tally true as "n" }   #! tallies called n
  at end { fire ore }                            #! not an event
  at end { set ore = 1 }                         #! not a stat, state or source
}
`

func TestMistakesInWholeSystems(t *testing.T) { expectMistakes(t, prelude+systemMistakes) }

func parse(t *testing.T, text string) *ir.Program {
	t.Helper()
	prog, err := check.Parse("p.luck", text, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

func TestANewFunctionYieldsToARuleOrBag(t *testing.T) {
	for _, name := range strings.Fields("last first flatten rank median variance quantile") {
		prog := parse(t, fmt.Sprintf("rule r = %s(1)\nrule %[1]s(x) = x", name))
		if body := prog.Rules[0].Body; body.Op != ir.Call {
			t.Errorf("beside a rule, %s is %s", name, body.Op)
		}
		prog = parse(t, fmt.Sprintf("rule r = %s()\nbag %[1]s = x in [1]", name))
		if body := prog.Rules[0].Body; body.Op != ir.Draw {
			t.Errorf("beside a bag, %s is %s", name, body.Op)
		}
	}
}

func TestUnitsFollowArithmetic(t *testing.T) {
	prog := parse(t, `
stat crit = 0.1 in 0..50%
stat haste = 2
stat cast = 500ms
@format "percent"
rule share = 1/3
@format "plain"
rule bare = 5%`)
	for text, want := range map[string]ir.Unit{
		"crit": "percent", "1 - crit": "percent", "share": "percent", "odds(d2 == 1)": "percent", "max(crit, 0)": "percent",
		"cast / haste": "seconds", "cast * crit": "seconds", "{ let t = 2s; mean(if d2 == 1 then t else 0) }": "seconds",
		"haste": "", "bare": "", "d6 * 150%": "", "cast / 1s": "", "crit + cast": "", "len([crit])": "",
	} {
		if q, err := check.Query(prog, text, nil); err != nil || q.Body.Unit != want {
			t.Errorf("%s: %v, %v; want unit %q", text, q, err, want)
		}
	}
}

func TestAPackWithAMistakeStillSaysWhereNamesAreUsed(t *testing.T) {
	const text = "stat luck = 0\nrule broken = lcuk\nrule r(a) { let luck = a + luck; luck + broken }\n"
	prog, err := check.Parse("p.luck", text, check.Options{})
	if err == nil || prog == nil {
		t.Fatalf("gave %v, %v", prog, err)
	}
	var got []string
	for _, use := range prog.UsesIn(prog.ByName["r"].About().Span) {
		line, column := use.Declared.Position()
		got = append(got, fmt.Sprintf("%s %d:%d %t", use.Span.Text(), line, column, use.Decl != nil))
	}
	if want := "a 3:8 false, luck 1:6 true, luck 3:17 false, broken 2:6 true"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestLiveStatsComeAfterThoseThatTheyFollow(t *testing.T) {
	prog := parse(t, "stat a = 0\nstat b = 0\nstat c = 0\nsource s { a += b; b -= c + rank(s); c += 1 }")
	if live := prog.LiveStats; len(live) != 2 || live[0].Name != "b" || live[1].Name != "a" {
		t.Errorf("got %v", live)
	}
}

// Each reader comes before the table, and reaches it in another way.
func TestBlankIsAnyConstant(t *testing.T) {
	prog := parse(t, `
stat linked = shelves[1].ware.price
state stock = it.price per wares
table shelves with ware in wares
  | shelf | ware |
  | top   | rope |
table wares blank 2 * usual
  | ware | price |
  | rope |       |
  | lamp | 3     |
rule usual = 10`)
	if got := fmt.Sprint(prog.Stats[0].Default, prog.States[0].Default, prog.States[1].Default); got != "20 20 3" {
		t.Errorf("got %s", got)
	}
}
