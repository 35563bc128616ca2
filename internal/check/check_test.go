package check_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

const prelude = `
table ores
  | ore    | weight | note |
  | stone  | 70     | 1    |
  | copper | 25     | 2O   |
table levels
  | level | xp |
  | 2     | 50 |
rule ore = pick o in ores by o.weight
stat luck = 0 in 0..6 step 1
state misses = 0
bag card = c in 1..3
event hit
source ring ranks 2 copies 2 { luck += rank }
`

// Each line that ends in #! must get one error with those words, and no other
// line any. They are loaded together, to show that one load finds them all.
const mistakes = `
rule a1 = lukc                                   #! Did you mean "luck"?
rule a2 = stone                                  #! written in quotes
rule a3 = floor                                  #! It is a function
rule a4 = ring                                   #! a source, which has no value
rule a5 = hit                                    #! has no value
rule a6 = rank                                   #! Only a source has a rank
rule a7 = flor(1)                                #! Did you mean "floor"?
rule a8 = luck(1)                                #! takes no arguments
rule a9 = a1 + a2 + a3.x[4]
rule a10 = D20 + 5                               #! small "d": d20
rule a11 = highest(3, 4d6)                       #! write 4 of d6
rule a12 = count(10d6 >= 5)                      #! write 10 of d6
rule a13 = if true then 3..5 else 0              #! between(lo, hi)
rule a14 = (3..5) * 2                            #! between(lo, hi)
rule a15 = "You hit for " + d6                   #! in a record
rule a16 = random(1, 6)                          #! between(lo, hi)
rule a17 = log(3)                                #! ln(x)
rule b1 = { let inner = 1; inner } + inner       #! unknown name inner
rule b2 = 1 + true                               #! expected a number, but this is a bool
rule b3 = if luck then 1 else 2                  #! expected a bool
rule b4 = [1, "one"]                             #! must have one type
rule b5 = ore * 2                                #! .weight
rule b6 = levels[2] + 1                          #! a row of levels
rule b7 = sum(levels)                            #! a list of numbers
rule b8 = ore.note * 2                           #! "2O"
rule b9 = max([o.note for o in ores])            #! "2O"
rule c1 = ore.note == 1                          #! "2O"
rule c2 = "a" < "b"                              #! no order
rule c3 = ore < levels[2]                        #! no order between them
rule c4 = ore == 1                               #! cannot compare
rule c5 = "coper" == ore                         #! Did you mean "copper"?
rule c6 = "coper" in ores                        #! Did you mean "copper"?
rule c7 = { item: ore } == { item: "coper" }     #! Did you mean "copper"?
rule c8 = max(ore, "coper")                      #! Did you mean "copper"?
rule c9 = worth(if d2 == 1 then "stone" else "x") #! no row "x"
rule worth(o in ores) = o.weight
rule e1 = levels[1]                              #! no row 1
rule e2 = { a: 1, a: 2 }                         #! two fields
rule e3(x, x) = x                                #! two parameters
rule e4 = { a: 1 }.b                             #! no field b
rule e5 = worth                                  #! needs an argument for o
rule e6 = worth("stone", 2)                      #! too many arguments
rule e7 = round(1, 2, 3)                         #! round(x, digits)
rule sum = 1                                     #! built-in function
rule e8 { set luck = 1; 0 }                      #! is a stat
rule e9 { let misses = 1; set misses = 2; 0 }    #! local name
rule f1 = pick { card => 1 }                     #! changes bag card
rule f2 = odds(d6 == 1)                          #! question about the pack
rule f3 = [f3]                                   #! no one type
stat f4 = f5                                     #! uses state misses
rule f5 = misses
stat g1 = g2                                     #! defined through
rule g2 = g1
stat g3 = 9 in 0..6                              #! from 0 to 6
stat g4 = 1 in 6..0                              #! above the upper limit
stat g5 = 1 in 0..6 step 0                       #! must be above 0
stat g6 = "hrd" in ["easy", "hard"]              #! Did you mean "hard"?
stat g7 = 1 in []                                #! allows nothing
stat g8 = 1 / 0                                  #! division by zero
bag h1 = x in 1..3 by 0                          #! nothing in it
bag h2 = x in 1..3 by -x                         #! cannot hold -1 copies
event luck                                       #! already declared
source i1 ranks 1001 { luck += 1 }               #! from 1 to 1000
source i2 ranks 3 { luck += [1, 2][rank] }       #! no item 3
source i3 { misses += 1 }                        #! misses is a state
source i4 { on hit every 0 { luck += 1 } }       #! every cannot be 0
source i5 { on hit stacks luck { luck += 1 } }   #! reads stat luck
source i6 { after -1s without hit { luck += 1 } } #! cannot be negative
source i7 { on hit until hti { luck += 1 } }     #! Did you mean "hit"?
source i8 ranks 2 { on hit if rank > 1 for 1 / (rank - 1) { luck += 1 } }
expect d6 > 3                                    #! cannot be random
expect luck == 7 given luck = 5..7               #! luck cannot be 7
expect luck == 0 given luck = 3..1               #! never be tested
expect luck > 0 given ring = 1, ring = 1, ring = 1 #! no copy 3
expect luck rises with ore                       #! ore is a rule
expect luck == 0 after hit*99_000_000            #! more than 10000000 events
expect mean(long_run(d6) + 1) > 0                #! whole expression
scenario j1 lasting 0s { at 1s: hit }            #! longer than 0s
scenario j2 lasting 1s { every 0s: hit }         #! never finish
scenario j3 lasting 1s { at 0s: luck = [1, 2] }  #! expected a number
@name 3                                          #! needs text
rule k1 = 1
@explore 5                                       #! @explore
stat k2 = 1
@was "ore"
rule k3 = 1                                      #! both be saved as ore
rule k4 = 1 1                                    #! expected
rule k5 = k4 + 1
`

func TestOneLoadReportsEveryMistakeOnce(t *testing.T) { expectMistakes(t, prelude+mistakes) }

// expectMistakes wants one error, with a hint, on each line that has #! and some of its words.
func expectMistakes(t *testing.T, text string) {
	t.Helper()
	_, err := check.Parse("p.luck", text, check.Options{})
	found := make(map[int][]*diag.Error)
	for _, e := range diag.All(err) {
		found[e.Span.Line()] = append(found[e.Span.Line()], e)
	}
	for i, line := range strings.Split(text, "\n") {
		_, words, wanted := strings.Cut(line, "#! ")
		switch errs := found[i+1]; {
		case !wanted && errs != nil:
			t.Errorf("unwanted: %v", diag.List(errs))
		case wanted && (len(errs) != 1 || errs[0].Hint == "" || !strings.Contains(errs[0].Message+errs[0].Hint, strings.TrimSpace(words))):
			t.Errorf("%s\ngot: %v", line, diag.List(errs))
		}
	}
}

func load(files ...string) (*ir.Program, error) {
	fsys := make(fstest.MapFS)
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return check.Load(fsys, files[0], check.Options{})
}

func TestIncludesAndOverrides(t *testing.T) {
	const base = "game \"Base\"\nrule first = 0\n## Old.\nrule x = 1\nrule last = 0\nexpect nonsense"
	for name, c := range map[string]struct {
		files []string
		want  string // the title, names and x's text, or else an error
	}{
		"keeps its place": {[]string{"a", "override rule x = 2\nrule own = 0\ninclude \"b\"", "b", base}, "Base [own first x last] 2"},
		"outermost wins": {[]string{"a", "include \"b\"\ninclude \"lib/c\"\ngame \"A\"",
			"lib/c", "include \"d\"\noverride rule x = 3", "lib/d", "include \"../b\"\noverride rule x = 4", "b", base}, "A [first x last] 3"},
		"includer wins at one depth": {[]string{"a", "include \"c\"\ninclude \"d\"",
			"c", "include \"b\"\noverride rule x = 3", "d", "include \"c\"\noverride rule x = 4", "b", base}, "Base [first x last] 4"},
		"cycle": {[]string{"a", "include \"b\"\ninclude \"a\"", "b", "include \"a\"\n" + base}, "Base [first x last] 1"},
		"rivals": {[]string{"a", "include \"c\"\ninclude \"d\"",
			"c", "include \"b\"\noverride rule x = 3", "d", "include \"b\"\noverride rule x = 4", "b", base}, "d:2:15: x is also overridden at c:2:15"},
		"same file":       {[]string{"a", "rule x = 1\noverride rule x = 2"}, "a:2:15: override needs"},
		"from inside":     {[]string{"a", "rule x = 1\ninclude \"b\"", "b", "override rule x = 2"}, "b:1:15: override needs"},
		"twice":           {[]string{"a", "include \"b\"\noverride rule x = 2\noverride rule x = 3", "b", base}, "a:3:15: this file overrides x twice"},
		"clash":           {[]string{"a", "rule x = 2\ninclude \"b\"", "b", base}, "a:1:6: x is already declared, at b:4:6"},
		"missing include": {[]string{"a", "rule x = from_there\ninclude \"gone\""}, "a:2:9: cannot read gone"},
		"outside":         {[]string{"a", "include \"../up\""}, "a:1:9: cannot read ../up: it is outside"},
	} {
		prog, err := load(c.files...)
		got := fmt.Sprint(err)
		if err == nil {
			x := prog.ByName["x"].(*ir.Rule)
			got = fmt.Sprint(prog.Game.Name, " ", prog.Names(), " ", x.Body.Span.Text())
			if overridden := x.Body.Span.Text() != "1"; overridden == (x.Doc == "Old.") {
				t.Errorf("%s: x has the docs %q", name, x.Doc)
			}
		}
		if !strings.HasPrefix(got, c.want) || len(diag.All(err)) > 1 {
			t.Errorf("%s: got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestTypesAndEffects(t *testing.T) {
	prog, err := check.Parse("p.luck", prelude+`
		rule even(n) = if n == 0 then true else odd(n - 1)
		rule odd(n) = if n == 0 then luck > 0 else even(n - 1)
		rule widen(n) = if n == 0 then { item: ore } else if n == 1 then widen(0) else { item: "none" }
		rule gather(n) = if n == 0 then [] else gather(n - 1) + [card]
		rule better(n) = if n == 0 then ore else max(better(n - 1), "copper")
		table gems
		  | gem  |
		  | ruby |
		rule bump { set misses = 0; 1 }`, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"even(3)":                               "a bool stats[0]",
		"widen(2)":                              "a record { item: text } random",
		"gather(2)":                             "a list of numbers random reads[1] sets[1]",
		"better(2)":                             "a row of ores random",
		`ores["stone"] == gems["ruby"]`:         "a bool",
		`gems["ruby"] in ores`:                  "a bool",
		`[{ a: ore }] != [{ a: gems["ruby"] }]`: "a bool random",
		"[ore, ores[1]]":                        "a list of rows of ores random",
		"[levels[2], 7]":                        "a list of numbers",
		`max([ore, "stone"])`:                   "a row of ores random",
		"pick l in levels by 1% otherwise 0":    "a number random",
		"bump":                                  "a number sets[0]",
		"{ let luck = 1; luck + misses }":       "a number reads[0]",
		"[odds(card > n + bump) for n in 1..2]": "a list of numbers reads[1]",
		"free + 1":                              "a number",
	} {
		q, err := check.Query(prog, text, map[string]ir.Value{"free": ir.OfInt(1)})
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		n := q.Body
		got := fmt.Sprintf("%v random%v stats%v reads%v sets%v locals%v", n.Type, n.Random, n.Stats, n.Reads, n.Sets, n.Locals)
		if got = regexp.MustCompile(` \w+(\[\]|false)|true`).ReplaceAllString(got, ""); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestOnlyARuleNamedOrCalledLendsItsStream(t *testing.T) {
	prog, err := check.Parse("p.luck", prelude, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"ore": "ore", "(ore())": "ore", "card": "card", "{ ore }": "", "({ card })": "", "ore.weight": ""} {
		if q, err := check.Query(prog, text, nil); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := prog.Streams[q.Stream]; got != want {
			t.Errorf("%s rolls on the stream %q, want %q", text, got, want)
		}
	}
}

func TestHugePacksLoadOrAreRefused(t *testing.T) {
	lines := func(n int, format string) (text string) {
		var out strings.Builder
		for i := range n {
			fmt.Fprintf(&out, format+"\n", i, i+1)
		}
		return out.String()
	}
	for name, c := range map[string]struct{ text, refusal string }{
		"a long chain":      {lines(20000, "rule r%d = r%d") + "rule r20000 = 1", ""},
		"a long cycle":      {lines(5000, "rule r%d = r%d") + "rule r5000 = if d2 == 1 then r0 else 1", ""},
		"doubling types":    {lines(60, "rule r%d = { a: r%[2]d, b: r%[2]d }") + "rule r60 = 1", "more than 2000 parts"},
		"costly constants":  {lines(2000, "stat s%d = len(1..100000) + %d"), "too much work"},
		"doubling calls":    {lines(60, "rule r%d = r%[2]d + r%[2]d") + "rule r60 = 1\nstat s = r0", "1000000 steps"},
		"a large file":      {strings.Repeat(" ", ir.MaxPackBytes+1), "16 MB"},
		"endless constants": {"rule r = r + 1\nstat s = r", "200 deep"},
	} {
		_, err := check.Parse("p.luck", c.text, check.Options{})
		if (err == nil) != (c.refusal == "") || err != nil && !(diag.IsLimit(err) && strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s: got %.300v, want %q", name, err, c.refusal)
		}
	}
}
