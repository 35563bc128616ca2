package lsp

import (
	"strings"
	"testing"
)

const pond = `
## How lucky.
stat luck = 0
state misses = 0
state caught = 0 per fish
event healed
source charm { luck += 1 }
table fish
  | Fish | Base Weight |
  | koi  | 1           |
  | Big "Pike" | 2     |
stat target = "koi" in fish
rule cast = pick f in fish by f.base_weight
rule haul = { fish: cast, coins: d6 }
`

func labels(e *editor, at object) string {
	var all []string
	for _, item := range e.ask("textDocument/completion", at).Array() {
		all = append(all, item.Get("label").Str)
	}
	return strings.Join(all, " ")
}

func TestCompletionOffersJustWhatFits(t *testing.T) {
	e := start(t, nil)
	const columns, keys = "fish base_weight", `koi Big \"Pike\"`
	for typed, want := range map[string]string{
		"rule r = cast.‸":                                           columns,
		"rule r = haul.co‸":                                         "fish coins",
		"rule r = haul.fish.‸ + 1":                                  columns,
		"rule r = pick x in fish by x.‸":                            columns,
		"rule r = [x.‸ for x in fish]":                              columns,
		"rule r = sum([x.‸ for x in fish":                           columns,
		"rule r = clamp(cast.‸":                                     columns,
		"rule r = max(fish by it.‸":                                 columns,
		"rule r {\n  let c = cast\n  if c.‸":                        columns,
		"rule r {\n  let c = cast\n  let w = c.‸\n}":                columns,
		"rule r = pick {\n  1 => 2\n  cast.‸\n}":                    columns,
		"rule r(f in fish) = (1 + f.‸ # why":                        columns,
		"table t with ‸\n | a | b |\n | 1 | 2 |":                    "a b",
		"stat mode = \"b\" in [\"a\", \"b\"]\nrule r = mode == \"‸": "a b",
		"rule w = { got: if d2 > 1 then \"rare\" else \"dust\" }\nexpect odds(w.got != \"‸": "dust rare",
		"rule r = caught.‸":                                "koi",
		"rule r = cast == \"‸":                             keys,
		"rule r = if cast in [\"koi\", \"B‸\"]":            keys,
		"rule r = fish[\"‸\"].base_weight":                 keys,
		"rule r { set caught[\"‸":                          keys,
		"expect luck == 0 given target = \"‸":              keys,
		"table t with f in fish\n | a | f |\n | 1 | ‸":     `koi Big "Pike"`,
		"table t columns a, f with f in fish\n | 1 | k‸ |": `koi Big "Pike"`,
		"rule r { set ‸":                                   "misses caught",
		"source s { on ‸":                                  "healed",
		"source s { ‸ }":                                   "luck target after on",
		"state s = 0 per ‸":                                "fish",
		"rule r = pick x in fish b‸":                       "and by given in mod of or take until while",
		"ru‸":                                              "bag event expect game include override rule scenario source stat state table",
		"rule ‸":                                           "",
		"rule r = 1 # cast.‸":                              "",
		"rule r = 1‸":                                      "",
		"rule r = \"‸\"":                                   "",
	} {
		same(t, typed, labels(e, e.show("a.luck", typed+pond)), want)
		same(t, "at the end, "+typed, labels(e, e.show("a.luck", pond+typed)), want)
	}
}

func TestCompletionOfNames(t *testing.T) {
	e := start(t, map[string]string{"main.luck": "include \"part.luck\"" + pond, "part.luck": ""})
	got := labels(e, e.show("a.luck", "rule r(depth) {\n  let gone = [n for n in 1..2]\n  let x = floor(‸\n  let later = 1\n}"+pond))
	if !strings.HasPrefix(got, "gone depth r luck") {
		t.Errorf("locals do not come first: %s", got)
	}
	holds(t, got+" ", " chance ", " cast ", " pick ", "! n ", "! x ", "!later", "!healed")
	holds(t, labels(e, e.show("a.luck", pond+"scenario s lasting 1s { every 1s: ‸")), "healed", "cast")
	holds(t, labels(e, e.show("a.luck", pond+"rule r = ) + ‸")), "luck")
	holds(t, labels(e, e.show("a.luck", "@wiki_id 3\nrule r = 1\n@‸"+pond)), "luck", "explore", "wiki_id", "!cast")
	holds(t, labels(e, e.show("part.luck", "rule r = ‸")), "luck", "cast")
	same(t, "in a fragment", labels(e, e.show("part.luck", "rule r = haul.‸")), "fish coins")

	item := e.ask("textDocument/completion", e.show("a.luck", pond+"rule r = len([\"🎲\"]) + lu‸")).Get(`#(label=="luck")`)
	same(t, "what is replaced", e.covered("a.luck", item.Get("textEdit.range")), "15:lu")
	same(t, "its documentation", item.Get("documentation").Str, "How lucky.")

	at := e.show("a.luck", pond+"rule r = 1..‸")
	at["context"] = object{"triggerCharacter": "."}
	same(t, "the dots of a range", labels(e, at), "")
}
