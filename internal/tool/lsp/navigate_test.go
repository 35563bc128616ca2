package lsp

import (
	"strings"
	"testing"
)

func TestDefinitionAndReferences(t *testing.T) {
	e := start(t, map[string]string{
		"base.luck":   "stat luck = 0\nrule crit = chance(luck)\ntable ores from \"ores.csv\"\nexpect crit ignores luck\n",
		"winter.luck": "include \"base.luck\"\noverride rule crit = luck > 1 # luck\ntable veins with ore in ores\n | vein | ore |\n | luck | 钻石 |\n",
		"ores.csv":    "Ore,Base Weight\n钻石,1\n",
		"other.luck":  "stat luck = 1\n",
	})
	const head = "include \"base.luck\"\n"
	for typed, want := range map[string][2]string{
		"rule r = lu‸ck + { let luck = 1; luck }": {"base.luck:1:luck", "a.luck:2:luck base.luck:2:luck base.luck:4:luck winter.luck:2:luck"},
		"rule r(luck) = 1 + luck‸":                {"a.luck:2:luck", "a.luck:2:luck"},
		"rule r = crit‸":                          {"base.luck:2:crit", "a.luck:2:crit base.luck:4:crit"},
		"override rule ‸crit = true":              {"base.luck:2:crit", "base.luck:4:crit"},
		"rule r = ores[1].‸base_weight":           {"ores.csv:1:Base Weight", "a.luck:2:base_weight"},
		"rule r = ores[\"钻‸石\"]":                  {"ores.csv:2:钻石", "a.luck:2:\"钻石\" winter.luck:5:钻石"},
		"rule q = {n: 1}\nrule r = q.n‸ + nope":   {"a.luck:2:n", "a.luck:3:n"},
		"include \"‸other.luck\"":                 {"other.luck:1:", ""},
	} {
		at := e.show("a.luck", head+typed)
		same(t, "the definition in "+typed, e.places(e.ask("textDocument/definition", at)), want[0])
		same(t, "the references in "+typed, e.places(e.ask("textDocument/references", at)), want[1])
	}
	at := e.show("a.luck", head+"rule r = crit‸")
	at["context"] = object{"includeDeclaration": true}
	same(t, "with declarations", e.places(e.ask("textDocument/references", at)), "a.luck:2:crit base.luck:2:crit base.luck:4:crit winter.luck:2:crit")
}

func TestOutline(t *testing.T) {
	e := start(t, nil)
	var got []string
	for _, symbol := range e.ask("textDocument/documentSymbol", e.show("a.luck", "event a, b\nrule half = (\n@luck\nstat 运 = 1\nexpect 运 == 1\n???")).Array() {
		got = append(got, symbol.Get("detail").Str+" "+symbol.Get("name").Str+" "+e.covered("a.luck", symbol.Get("range")))
	}
	same(t, "the outline", strings.Join(got, "|"), "event a 1:a|event b 1:b|rule half 2:rule half = (|stat 运 4:stat 运 = 1| expect 运 == 1 5:expect 运 == 1")
}

func TestFormatting(t *testing.T) {
	e := start(t, nil)
	for typed, want := range map[string]string{
		"\uFEFFrule a=\"🎲\"\r\nrule b = 1\r\n": "\uFEFFrule a = \"🎲\"\r\nrule b = 1\r\n",
		"rule a = 1\n\n\n\nrule b = 1":         "rule a = 1\n\nrule b = 1\n",
		"rule a = 1\n\n\n":                     "rule a = 1\n",
		"rule a = 1\n":                         "rule a = 1\n",
		"rule a=(":                             "rule a=(",
	} {
		same(t, typed, edited(typed, e.ask("textDocument/formatting", e.show("a.luck", typed))), want)
	}
}
