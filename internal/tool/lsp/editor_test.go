package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tidwall/gjson"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/workbook"
)

// caret marks the cursor in a text, or two of them a selection.
const caret = "‸"

const capable = `{
	"workspace": {"workspaceEdit": {"documentChanges": true}, "codeLens": {"refreshSupport": true}},
	"textDocument": {
		"hover": {"contentFormat": ["markdown"]}, "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {"codeActionLiteralSupport": {}}, "rename": {"prepareSupport": true}}}`

// editor drives a server over a pipe. It counts positions in its own way, in UTF-16.
type editor struct {
	t       testing.TB
	conn    *jsonrpc2.Conn
	served  chan error
	dir     string
	buffers map[string]string
	version int

	mu    sync.Mutex
	heard map[string]gjson.Result // the last params, by method or, for diagnostics, by URI
	news  chan struct{}
}

func connect(t testing.TB, disk map[string]string) *editor {
	scratch := must(os.MkdirTemp("", "lsp"))
	t.Cleanup(func() { _ = os.RemoveAll(scratch) }) // Wine 8 cannot, for which t.TempDir would fail the test
	e := &editor{t: t, dir: filepath.Join(scratch, "my игра"), served: make(chan error, 1),
		buffers: map[string]string{}, heard: map[string]gjson.Result{}, news: make(chan struct{}, 1)}
	for name, text := range disk {
		e.write(name, text)
	}
	near, far := net.Pipe()
	go func() { e.served <- Serve(context.Background(), far, check.Options{Workbook: workbook.Read}, "test") }()
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(near, jsonrpc2.VSCodeObjectCodec{}), e, jsonrpc2.SetLogger(quiet{}))
	t.Cleanup(func() { _ = e.conn.Close() })
	return e
}

type quiet struct{}

func (quiet) Printf(string, ...any) {}

func start(t testing.TB, disk map[string]string) *editor { return connect(t, disk).initialize(capable) }

func (e *editor) initialize(capabilities string) *editor {
	e.ask("initialize", object{"rootUri": e.uri(""), "capabilities": json.RawMessage(capabilities)})
	e.tell("initialized", object{})
	return e
}

func (e *editor) Handle(ctx context.Context, conn *jsonrpc2.Conn, message *jsonrpc2.Request) {
	var params gjson.Result
	if message.Params != nil {
		params = gjson.ParseBytes(*message.Params)
	}
	key := message.Method
	if key == "textDocument/publishDiagnostics" {
		key = params.Get("uri").Str
	}
	e.mu.Lock()
	e.heard[key] = params
	e.mu.Unlock()
	select {
	case e.news <- struct{}{}:
	default:
	}
	if !message.Notif {
		go func() { _ = conn.Reply(ctx, message.ID, nil) }()
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.dir, name) }
func (e *editor) uri(name string) string  { return uriOf(e.path(name), onWindows) }
func (e *editor) id(name string) object   { return object{"uri": e.uri(name)} }

func (e *editor) nameOf(uri string) string {
	path, _ := pathOf(uri, onWindows)
	name, _ := filepath.Rel(e.dir, path)
	return filepath.ToSlash(name)
}

func (e *editor) write(name, text string) {
	if err := os.MkdirAll(filepath.Dir(e.path(name)), 0o755); err != nil {
		e.t.Fatal(err)
	}
	if err := os.WriteFile(e.path(name), []byte(text), 0o644); err != nil {
		e.t.Fatal(err)
	}
}

// text is what the editor would show of a file: it hides the mark of one that it opens itself.
func (e *editor) text(name string) string {
	if text, open := e.buffers[name]; open {
		return text
	}
	data, _ := os.ReadFile(e.path(name))
	return strings.TrimPrefix(string(data), "\uFEFF")
}

func (e *editor) tell(method string, params any) {
	if err := e.conn.Notify(context.Background(), method, params); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) try(method string, params any) (gjson.Result, error) {
	var raw json.RawMessage
	err := e.conn.Call(context.Background(), method, params, &raw)
	return gjson.ParseBytes(raw), err
}

func (e *editor) ask(method string, params any) gjson.Result {
	e.t.Helper()
	result, err := e.try(method, params)
	if err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func endOf(text string) position {
	all := strings.Split(text, "\n")
	return position{len(all) - 1, len(utf16.Encode([]rune(all[len(all)-1])))}
}

func offsetIn(text string, p gjson.Result) int {
	all := strings.SplitAfter(text, "\n")
	line := p.Get("line").Int()
	return len(strings.Join(all[:line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(all[line]))[:p.Get("character").Int()])))
}

// show opens a file with a text, or changes it to that, and returns the params of a request at its carets.
func (e *editor) show(name, marked string) object {
	parts := strings.Split(marked, caret)
	text := strings.Join(parts, "")
	e.version++
	if _, open := e.buffers[name]; open {
		e.tell("textDocument/didChange", object{"textDocument": object{"uri": e.uri(name), "version": e.version}, "contentChanges": []object{{"text": text}}})
	} else {
		e.tell("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "version": e.version, "languageId": filepath.Ext(name)[1:], "text": text}})
	}
	e.buffers[name] = text
	at := textRange{endOf(parts[0]), endOf(strings.Join(parts[:max(1, len(parts)-1)], ""))}
	return object{"textDocument": e.id(name), "position": at.Start, "range": at}
}

func (e *editor) save(name string) {
	e.write(name, e.buffers[name])
	e.tell("textDocument/didSave", object{"textDocument": e.id(name)})
}

func (e *editor) close(name string) {
	delete(e.buffers, name)
	e.tell("textDocument/didClose", object{"textDocument": e.id(name)})
}

// covered returns the text that a range covers, after its line from 1.
func (e *editor) covered(name string, r gjson.Result) string {
	text := e.text(name)
	return fmt.Sprintf("%d:%s", r.Get("start.line").Int()+1, text[offsetIn(text, r.Get("start")):offsetIn(text, r.Get("end"))])
}

func (e *editor) places(locations gjson.Result) string {
	var all []string
	for _, at := range locations.Array() {
		name := e.nameOf(at.Get("uri").Str)
		all = append(all, name+":"+e.covered(name, at.Get("range")))
	}
	return strings.Join(all, " ")
}

// await returns the last message under a key, once that passes a test.
func (e *editor) await(key string, passes func(gjson.Result) bool) gjson.Result {
	e.t.Helper()
	for timeout := time.After(time.Minute); ; {
		e.mu.Lock()
		last, heard := e.heard[key]
		e.mu.Unlock()
		if heard && passes(last) {
			return last
		}
		select {
		case <-e.news:
		case <-timeout:
			e.t.Fatalf("the last of %s is %s", key, last.Raw)
		}
	}
}

// sees waits for a file's diagnostics to be just these, each as the start of "line:text code: message".
func (e *editor) sees(name string, want ...string) gjson.Result {
	e.t.Helper()
	return e.await(e.uri(name), func(last gjson.Result) bool {
		if version := last.Get("version"); version.Exists() && len(e.buffers) == 1 && int(version.Int()) != e.version {
			return false
		}
		return slices.EqualFunc(last.Get("diagnostics").Array(), want, func(d gjson.Result, want string) (same bool) {
			defer func() { _ = recover() }() // it may be of an older text
			return strings.HasPrefix(e.covered(name, d.Get("range"))+" "+d.Get("code").Str+": "+d.Get("message").Str, want)
		})
	})
}

func edited(text string, edits gjson.Result) string {
	all := edits.Array()
	slices.SortStableFunc(all, func(a, b gjson.Result) int {
		return offsetIn(text, a.Get("range.start")) - offsetIn(text, b.Get("range.start"))
	})
	out, done := "", 0
	for _, edit := range all {
		out += text[done:offsetIn(text, edit.Get("range.start"))] + edit.Get("newText").Str
		done = offsetIn(text, edit.Get("range.end"))
	}
	return out + text[done:]
}

// apply carries out a workspace edit, and saves its files.
func (e *editor) apply(edit gjson.Result) {
	for _, change := range edit.Get("documentChanges").Array() {
		name := e.nameOf(change.Get("textDocument.uri").Str)
		e.show(name, edited(e.text(name), change.Get("edits")))
		e.save(name)
	}
}

func same(t testing.TB, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func holds(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if unwanted, lacks := strings.CutPrefix(part, "!"); strings.Contains(got, unwanted) == lacks {
			t.Errorf("wanted %q in:\n%s", part, got)
		}
	}
}
