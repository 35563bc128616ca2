package syntax_test

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/syntax"
)

func TestEndingFinishesADeclaration(t *testing.T) {
	for text, want := range map[string]string{
		"rule r = x":                              "",
		"rule r = sum([f(x":                       ")])",
		"rule r = if x":                           " then 0 else 0",
		"rule r {\n  let a = x":                   "; 0}",
		"rule r = pick {\n  1 => 2\n  x":          " => 0}",
		"rule r(a = x":                            ") = 0",
		"source s { on x":                         " {}}",
		"source s { x":                            " += 0}",
		"scenario s lasting 1s { every 1s { if x": " {}}}",
	} {
		if got, found := syntax.Ending(text); !found || got != want {
			t.Errorf("%q ends with %q, %t; want %q", text, got, found, want)
		}
	}
	if got, found := syntax.Ending("rule r = ) x"); found {
		t.Errorf("a mistake was mended with %q", got)
	}
}

func TestNextWordsAreThoseThatTheParserTakes(t *testing.T) {
	for text, want := range map[string]string{
		"rule r = ":                 "false if not pick true",
		"rule r = if a ":            "and in mod of or then",
		"source s ":                 "copies ranks",
		"source s { ":               "after on",
		"table t with a as ":        "list ranges",
		"scenario s lasting 1s {\n": "about at every",
		"rule ":                     "",
		"override ":                 "bag event rule scenario source stat state table",
	} {
		if got := strings.Join(syntax.NextWords(text), " "); got != want {
			t.Errorf("after %q come %q, want %q", text, got, want)
		}
	}
}
