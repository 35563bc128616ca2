package lsp

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestHover(t *testing.T) {
	e := start(t, nil)
	for typed, want := range map[string][]string{
		"## A *big* <b>hit</b>.\nrule cr‸it = chance(5% + luck)": {"rule crit", `A \*big\* \<b\>hit`, "Type: a bool", "5.00%", "1 in 20", "At luck = 0.", "!\x1b"},
		"rule r = lu‸ck":                                        {"stat luck = 0", "How lucky.", "Type: a number"},
		"rule r = ca‸st":                                        {"a row of fish", "33.33%", "66.67%"},
		"rule r = cast.base_‸weight":                            {"Base Weight of fish", "33.33%"},
		"rule r = fish[\"k‸oi\"]":                               {"base_weight: 1"},
		"rule r = fi‸sh":                                        {"2 rows"},
		"rule r = 1 + (d4 ‸+ d4)":                               {"d4 + d4", "2   6.25%", "8   6.25%"},
		"rule r = cha‸nce(1/8)":                                 {"chance(p)", "12.50%"},
		"rule f(n) = dice(n, 2)\nrule r = ‸f(3)":                {"rule f(n)", "37.50%"},
		"rule f‸(n) = dice(n, 2)":                               {"The odds depend on n."},
		"rule r(n = 2) { let x = dice(n, 2); x ‸* x }":          {"16 ", "25.00%", "At n = 2.", "statements above"},
		"rule r(f = \"koi\" in fish) = f.base_weight ‸* d2":     {"50.00%"},
		"rule r { let x = 1; [x ‸* 2 for x in 1..3] }":          {"The odds depend on x."},
		"rule r(luck) = luck ‸+ d2":                             {"The odds depend on luck."},
		"expect od‸ds(chance(luck / 8)) > 0 given luck = 2":     {"25%", "At luck = 2."},
		"rule r‸ = 1 / (d2 - 1)":                                {"No odds: ", "by zero"},
		"rule r‸ = d6 + q\nrule q = nope":                       {"No odds until line 2 of a.luck"},
		"rule q = nope\nrule r { let x = d2; x ‸* luck + 1 }":   {"At luck = 0."},
		"state n = 0\nrule r { set n = n + 1; cha‸nce(n / 8) }": {"12.50%", "At n = 0.", "statements above"},
		"rule r‸ = sum(unique(30 of d1000)) > 15000":            {"sampled"},
	} {
		holds(t, e.ask("textDocument/hover", e.show("a.luck", typed+pond)).Get("contents.value").Str, want...)
	}
	for _, typed := range []string{"rule r = (d6 # a ‸comment\n+ 1)", "rule r = 1‸2", "‸"} {
		same(t, typed, e.ask("textDocument/hover", e.show("a.luck", typed)).Raw, "null")
	}
}

func TestOddsOfASelection(t *testing.T) {
	e := start(t, nil)
	at := e.show("a.luck", "rule r = len([\"🎲\"]) + ‸d4 + d4‸ + 100")
	at["selection"] = at["range"]
	hover := e.ask("textDocument/hover", at)
	holds(t, hover.Get("contents.value").Str, "2   6.25%", "8   6.25%")
	same(t, "the range", e.covered("a.luck", hover.Get("range")), "1:d4 + d4")

	ask := e.ask("textDocument/codeAction", at).Get("0.command")
	same(t, "the action", ask.Get("title").Str, "Show the odds of d4 + d4")
	e.ask("workspace/executeCommand", ask.Value())
	same(t, "the message", e.await("window/showMessage", gjson.Result.Exists).Get("message").Str, "d4 + d4: mean 5, from 2 to 8")

	for _, typed := range []string{"rule r = ‸d4 +‸ d4", "rule r = 1 # ‸d4‸", "rule r = ‸d1‸2"} {
		same(t, typed, e.ask("textDocument/codeAction", e.show("a.luck", typed)).Raw, "null")
	}
}

func lenses(e *editor, name string) string {
	var all []string
	for _, lens := range e.ask("textDocument/codeLens", object{"textDocument": e.id(name)}).Array() {
		all = append(all, e.covered(name, lens.Get("range"))+" "+e.ask("codeLens/resolve", lens.Value()).Get("command.title").Str)
	}
	return strings.Join(all, "\n")
}

func TestLenses(t *testing.T) {
	e := start(t, nil)
	e.show("a.luck", `stat luck = 10
rule crit = chance(luck / 200)
rule gold = 2d6
rule gem = pick { 3 => "ruby", 1 => "opal" }
rule twice = 2 * luck
rule sure = chance(2)
rule heal(amount) = amount + d4
bag card = n in 1..3
rule chest = { coins: d100, gems: d4 }
rule pair = 2 of d6`)
	same(t, "lenses", lenses(e, "a.luck"), `2:crit 5.00%, 1 in 20 at luck = 10
3:gold mean 7, from 2 to 12
4:gem opal 25.00%, ruby 75.00%
5:twice 20 at luck = 10
6:sure always true
7:heal the odds depend on amount
8:card mean 2, from 1 to 3 at a full bag
9:chest mean coins 50.5, mean gems 2.5
10:pair 36 outcomes`)

	e.show("a.luck", "rule big = sum(unique(30 of d1000))")
	holds(t, lenses(e, "a.luck"), "(sampled)", "!from")
}

func TestAMistakeTakesOnlyTheOddsThatRestOnIt(t *testing.T) {
	e := start(t, map[string]string{"base.luck": "stat bonus = 1", "ores.csv": "ore,weight\ntin,1\ngold"})
	const odds, none = "mean 3.5", "no odds until"
	for text, want := range map[string][]string{
		"rule a = d6\nrule b = (\nrule c = b\nrule e = c":                    {odds, none, none, none},
		"@format \"percent\"\nrule b = nope\nrule a = d6":                    {none, odds + ","},
		"event x, y\nsource s { on x { nope += 1 } }\nrule a = d6":           {odds},
		"table ores from \"ores.csv\"\nrule a = d6\nrule b = pick o in ores": {odds, none},
		"stat s = 1\nstat s = 2\nrule a = s\nrule b = d6":                    {none, odds},
		// With the mistake left out, each of these would load and mean something else.
		"include \"base.luck\"\noverride stat bonus = nope\nrule a = bonus\nrule b = d6": {none, odds},
		"include \"base.luck\"\noveride stat bonus = 2\nrule a = bonus":                  {none},
		"include \"base.luck\"\ninclude \"lost.luck\"\nrule a = bonus":                   {none},
		"table t\n| key |\n| tin |\ngold |\nrule a = pick x in t":                        {none},
	} {
		e.show("a.luck", text)
		got := strings.Split(lenses(e, "a.luck"), "\n")
		if !slices.EqualFunc(got, want, strings.Contains) {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}
