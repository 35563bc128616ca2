package lsp

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tidwall/gjson"
)

func codeOf(_ gjson.Result, err error) int64 {
	if coded, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return coded.Code
	}
	return 0
}

// The codes are the specification's.
func TestLifecycle(t *testing.T) {
	e := connect(t, nil)
	refuses := func(method string, params any, want int64) {
		t.Helper()
		if got := codeOf(e.try(method, params)); got != want {
			t.Errorf("%s gave the code %d, want %d", method, got, want)
		}
	}
	refuses("textDocument/hover", object{}, -32002)
	e.initialize(`{}`)
	refuses("initialize", object{}, -32600)
	refuses("$/unknown", nil, -32601)
	refuses("textDocument/hover", object{"position": "here"}, -32602)
	refuses("workspace/executeCommand", object{"command": "other"}, -32602)
	e.tell("$/unknown", object{})
	same(t, "a hover in no file", e.ask("textDocument/hover", object{"textDocument": e.id("none.luck")}).Raw, "null")
	same(t, "shutdown", e.ask("shutdown", nil).Raw, "null")
	refuses("textDocument/hover", object{}, -32600)
	e.tell("exit", nil)
	if err := <-e.served; err != nil {
		t.Error(err)
	}

	e = start(t, nil)
	e.tell("exit", nil)
	if err := <-e.served; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("an exit with no shutdown gave %v", err)
	}
}

func TestAPlainClientGetsPlainForms(t *testing.T) {
	e := connect(t, nil).initialize(`{}`)
	at := e.show("a.luck", "rule r‸ = d2")
	same(t, "hover", e.ask("textDocument/hover", at).Get("contents.kind").Str, "plaintext")
	same(t, "outline", e.places(e.ask("textDocument/documentSymbol", at).Get("#.location")), "a.luck:1:rule r = d2")
	at["newName"] = "s"
	same(t, "rename", edited("rule r = d2", e.ask("textDocument/rename", at).Get("changes").Map()[e.uri("a.luck")]), "@was \"r\"\nrule s = d2")
	same(t, "a command", e.ask("textDocument/codeAction", e.show("a.luck", "rule r = ‸d2‸")).Get("0.command").Str, oddsCommand)
}

func TestURIs(t *testing.T) {
	for _, c := range []struct {
		uri, path string
		windows   bool
		canonical bool
	}{
		{"file:///home/me/my%20game/%D0%B0.luck", "/home/me/my game/а.luck", false, true},
		{"file:///a/100%25%23%3F.luck", "/a/100%#?.luck", false, true},
		{"file://localhost/a/b+c.luck", "/a/b+c.luck", false, false},
		{"file:/a.luck", "/a.luck", false, false},
		{"file:///C:/My%20Game/a.luck", `C:\My Game\a.luck`, true, true},
		{"file:///c%3A/My%20Game/a.luck", `C:\My Game\a.luck`, true, false},
		{"file:///c:/My Game/a.luck", `C:\My Game\a.luck`, true, false},
		{"file://c:/a.luck", `C:\a.luck`, true, false},
		{"file://nas/share/loot%20tables/a.luck", `\\nas\share\loot tables\a.luck`, true, true},
		{"file:////nas/share/a.luck", `\\nas\share\a.luck`, true, false},
		{"file://wsl%24/Debian/a.luck", `\\wsl$\Debian\a.luck`, true, false},
	} {
		path, _ := pathOf(c.uri, c.windows)
		same(t, c.uri, path, c.path)
		if c.canonical {
			same(t, c.path, uriOf(c.path, c.windows), c.uri)
		}
	}
	for _, uri := range []string{"untitled:Untitled-1", "git:/a.luck?ref", "", "file://%zz/a"} {
		if path, ok := pathOf(uri, true); ok {
			t.Errorf("%s has the path %s", uri, path)
		}
	}
}

func TestPositionsCountUTF16(t *testing.T) {
	l := newLines("я钻🎲x\r\ny\rz\n")
	for offset, want := range map[int]position{0: {0, 0}, 2: {0, 1}, 5: {0, 2}, 9: {0, 4}, 10: {0, 5}, 12: {1, 0}, 14: {2, 0}, 16: {3, 0}} {
		if got := l.position(offset); got != want || l.offset(want) != offset {
			t.Errorf("offset %d is %v, and back %d; want %v", offset, got, l.offset(want), want)
		}
	}
	for p, want := range map[position]int{{0, 3}: 5, {0, 99}: 10, {9, 0}: 16, {-1, -1}: 0} {
		if got := l.offset(p); got != want {
			t.Errorf("%v is at %d, want %d", p, got, want)
		}
	}
}

func TestChangesApplyInOrder(t *testing.T) {
	e := start(t, nil)
	e.show("a.luck", "\uFEFFrule 运 = \"🎲\" == a\r\nrule b = 1")
	e.sees("a.luck", "1:a load: unknown name a")
	change := func(line, from, endLine, to int, text string) object {
		return object{"range": textRange{position{line, from}, position{endLine, to}}, "text": text}
	}
	e.version++
	e.tell("textDocument/didChange", object{"textDocument": object{"uri": e.uri("a.luck"), "version": e.version},
		"contentChanges": []object{change(0, 18, 1, 0, "\"я\"\r\n\r\n"), change(2, 9, 2, 10, "удача")}})
	e.buffers["a.luck"] = "\uFEFFrule 运 = \"🎲\" == \"я\"\r\n\r\nrule b = удача"
	e.sees("a.luck", "3:удача load: unknown name удача")
}

func TestADocumentWithNoPath(t *testing.T) {
	e := start(t, nil)
	const uri = "untitled:Untitled-1"
	e.tell("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "luck", "text": "rule r = nope"}})
	e.await(uri, func(last gjson.Result) bool { return last.Get("diagnostics.0.range.start.character").Int() == 9 })
}

func TestTablesAreSyncedWhereTheEditorCan(t *testing.T) {
	e := connect(t, nil).initialize(`{"textDocument": {"synchronization": {"dynamicRegistration": true}}}`)
	holds(t, e.await("client/registerCapability", gjson.Result.Exists).Raw, "textDocument/didChange", "csv", "!didChangeWatchedFiles")
}

func TestARequestIsAnsweredFromTheTextThatItCameWith(t *testing.T) {
	e := start(t, nil)
	var waiters []jsonrpc2.Waiter
	for i := range 20 {
		at := e.show("a.luck", fmt.Sprintf("rule r%d = 1", i))
		waiters = append(waiters, must(e.conn.DispatchCall(context.Background(), "textDocument/documentSymbol", at)))
	}
	for i, waiter := range waiters {
		var symbols []struct{ Name string }
		must(0, waiter.Wait(context.Background(), &symbols))
		same(t, "the outline", fmt.Sprint(symbols), fmt.Sprintf("[{r%d}]", i))
	}
	e.sees("a.luck")
}

// Its promise takes hours, so the test ends only if typing cancels that.
func TestSlowWorkGivesWayToTyping(t *testing.T) {
	const slow = "rule r = sum(100_000 of d6 * d6 mod 7)\nexpect mean(r) > 0 over 10_000_000 runs\n"
	e := start(t, nil)
	at := e.show("a.luck", "rule q‸ = d2\n"+slow)
	e.sees("a.luck")
	holds(t, e.ask("textDocument/hover", at).Raw, "50.00%")

	id := jsonrpc2.ID{Str: "slow", IsString: true}
	at["position"] = position{1, 5}
	waiter, err := e.conn.DispatchCall(context.Background(), "textDocument/hover", at, jsonrpc2.PickID(id))
	if err != nil {
		t.Fatal(err)
	}
	e.tell("$/cancelRequest", object{"id": id})
	if code := codeOf(gjson.Result{}, waiter.Wait(context.Background(), nil)); code != -32800 {
		t.Errorf("a cancelled hover gave the code %d", code)
	}

	e.show("a.luck", slow+"rule q = nope")
	e.sees("a.luck", "3:nope load")
	e.show("a.luck", "expect 1 == 2")
	e.save("a.luck")
	e.sees("a.luck", "1:expect 1 == 2 broken-promise") // lints take turns, so the first has stopped
}
