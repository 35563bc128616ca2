package lsp

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// VS Code writes file:///c%3A/…, and an include may differ from its file in case and slashes.
func TestWindowsHasManyNamesForOneFile(t *testing.T) {
	e := start(t, map[string]string{"main.luck": "include \"PARTS\\\\Gems.luck\"\nstat luck = 0\nrule r = gem\n", "parts/gems.luck": "rule gem = 1"})
	drive, rest, _ := strings.Cut(strings.TrimPrefix(e.uri("parts/gems.luck"), "file:///"), ":")
	uri := "file:///" + strings.ToLower(drive) + "%3A" + rest
	e.tell("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "luck", "text": "rule jewel = luck + nope"}})
	last := e.await(uri, gjson.Result.Exists)
	same(t, "its mistakes", last.Get("diagnostics.#.range.start.character").Raw, "[20]")
	e.sees("main.luck", "3:gem load")
	definition := e.ask("textDocument/definition", object{"textDocument": resource{uri}, "position": position{0, 14}})
	same(t, "the definition", e.places(definition), "main.luck:2:luck")
}
