// Package lsp is the language server: it tells an editor what the checker,
// lint and the solver know of the packs that are open in it.
//
// Messages are read in order. One that changes a document only makes a new
// view, which is immutable, so it never waits. Each request is answered in a
// goroutine of its own, from the view that stood when it came. Lint and odds
// belong to one load of a pack, and are cancelled when that is outdated.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/luck-engine/luck/internal/check"
)

// ErrNoShutdown is returned if the editor left without asking for a shutdown.
var ErrNoShutdown = errors.New("the editor did not shut the server down")

type phase int32

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	version   string
	workspace *workspace
	client    clientCapabilities // set before any request starts
	phase     atomic.Int32
	wake      chan struct{} // tells the publisher to look again
	requests  sync.WaitGroup
	cancels   sync.Map // by the IDs of requests in progress
}

// Serve talks to an editor until that leaves. It loads packs with these options.
func Serve(ctx context.Context, stream io.ReadWriteCloser, opts check.Options, version string) error {
	s := newServer(opts, version)
	defer func() { s.workspace.keep(s.workspace.latest.Load(), nil) }()
	conn := jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(stream, jsonrpc2.VSCodeObjectCodec{}), s)
	<-conn.DisconnectNotify()
	if ctx.Err() == nil && phase(s.phase.Load()) != shutDown {
		return ErrNoShutdown
	}
	return ctx.Err()
}

func newServer(opts check.Options, version string) *server {
	return &server{version: version, workspace: newWorkspace(opts), wake: make(chan struct{}, 1)}
}

// request is one that is being answered.
type request struct {
	*server
	*locator
	ctx  context.Context
	conn *jsonrpc2.Conn
}

type handler func(r *request, params json.RawMessage) (any, error)

func taking[P, R any](answer func(*request, P) (R, error)) handler {
	return func(r *request, raw json.RawMessage) (any, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		return answer(r, params)
	}
}

var handlers = map[string]handler{
	"textDocument/completion":     taking((*request).complete),
	"textDocument/hover":          taking((*request).hover),
	"textDocument/definition":     taking((*request).definition),
	"textDocument/references":     taking((*request).references),
	"textDocument/documentSymbol": taking((*request).outline),
	"textDocument/formatting":     taking((*request).format),
	"textDocument/prepareRename":  taking((*request).prepareRename),
	"textDocument/rename":         taking((*request).rename),
	"textDocument/codeAction":     taking((*request).codeActions),
	"textDocument/codeLens":       taking((*request).codeLenses),
	"codeLens/resolve":            taking((*request).resolveLens),
	"workspace/executeCommand":    taking((*request).execute),
}

// Handle is called for each message in turn, and no other is read until it returns.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, message *jsonrpc2.Request) {
	params := json.RawMessage("null")
	if message.Params != nil {
		params = *message.Params
	}
	refuse := func(code int64, why string) {
		reply(ctx, conn, message.ID, nil, &jsonrpc2.Error{Code: code, Message: why})
	}
	switch now, method := phase(s.phase.Load()), message.Method; {
	case method == "exit":
		_ = conn.Close()
	case message.Notif && now == running:
		if err := guarded(func() error { return s.notified(ctx, conn, method, params) }); err != nil {
			log.Printf("%s: %v", method, err)
		}
	case message.Notif:
	case now == starting && method == "initialize":
		result, err := taking((*request).initialize)(&request{server: s, ctx: ctx, conn: conn}, params)
		reply(ctx, conn, message.ID, result, err)
	case now == starting:
		refuse(codeServerNotInitialized, "initialize must come first")
	case now == shutDown:
		refuse(jsonrpc2.CodeInvalidRequest, "the server has been shut down")
	case method == "initialize":
		refuse(jsonrpc2.CodeInvalidRequest, "initialize may come only once")
	case method == "shutdown":
		s.shutDown()
		reply(ctx, conn, message.ID, nil, nil)
	case handlers[method] == nil:
		refuse(jsonrpc2.CodeMethodNotFound, "the server has no method "+method)
	default:
		s.start(ctx, conn, message.ID, handlers[method], params)
	}
}

func (s *server) start(ctx context.Context, conn *jsonrpc2.Conn, id jsonrpc2.ID, answer handler, params json.RawMessage) {
	ctx, cancel := context.WithCancel(ctx)
	s.cancels.Store(id, cancel)
	r := &request{s, newLocator(s.workspace.latest.Load()), ctx, conn}
	s.requests.Go(func() {
		defer cancel()
		var result any
		err := guarded(func() (err error) { result, err = answer(r, params); return err })
		if s.cancels.Delete(id); ctx.Err() != nil {
			err = &jsonrpc2.Error{Code: codeRequestCancelled, Message: "cancelled"}
		}
		reply(ctx, conn, id, result, err)
	})
}

// shutDown gives the requests in progress a moment to be answered.
func (s *server) shutDown() {
	s.phase.Store(int32(shutDown))
	defer time.AfterFunc(time.Second, func() {
		for _, cancel := range s.cancels.Range {
			cancel.(context.CancelFunc)()
		}
	}).Stop()
	s.requests.Wait()
}

// guarded makes a panic an error, since one fault of ours should not cost the user the whole server.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("%v\n%s", cause, debug.Stack())
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprintf("This is a fault in luck: please report it, with the pack: %v", cause)}
		}
	}()
	return work()
}

// reply drops a failure to write, as the reader is about to find the editor gone.
func reply(ctx context.Context, conn *jsonrpc2.Conn, id jsonrpc2.ID, result any, err error) {
	if err == nil {
		_ = conn.Reply(ctx, id, result)
		return
	}
	coded, ok := errors.AsType[*jsonrpc2.Error](err)
	if !ok {
		coded = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: err.Error()}
	}
	_ = conn.ReplyWithError(ctx, id, coded)
}

func (r *request) initialize(params initializeParams) (object, error) {
	r.client = params.Capabilities
	if params.WorkspaceFolders == nil && params.RootURI != "" {
		params.WorkspaceFolders = []resource{{params.RootURI}}
	}
	r.update(func(v *view) { v.changeFolders(params.WorkspaceFolders, nil) })
	r.phase.Store(int32(running))
	var rename any = true
	if r.client.TextDocument.Rename.PrepareSupport {
		rename = object{"prepareProvider": true}
	}
	go r.publish(r.ctx, r.conn)
	return object{
		"serverInfo": object{"name": "luck", "version": r.version},
		"capabilities": object{
			"positionEncoding":           "utf-16",
			"textDocumentSync":           object{"openClose": true, "change": incrementalSync, "save": object{}},
			"completionProvider":         object{"triggerCharacters": []string{".", "@", `"`}},
			"hoverProvider":              true,
			"definitionProvider":         true,
			"referencesProvider":         true,
			"documentSymbolProvider":     true,
			"documentFormattingProvider": true,
			"renameProvider":             rename,
			"codeActionProvider":         true,
			"codeLensProvider":           object{"resolveProvider": true},
			"executeCommandProvider":     object{"commands": []string{oddsCommand}},
			"workspace":                  object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		},
	}, nil
}

const incrementalSync = 2

// register asks to be told of new packs on the disk, and of the text of open tables.
func (s *server) register(ctx context.Context, conn *jsonrpc2.Conn) error {
	var all []object
	add := func(method string, options object) {
		all = append(all, object{"id": method, "method": method, "registerOptions": options})
	}
	if s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		const createdOrDeleted = 1 | 4
		add("workspace/didChangeWatchedFiles", object{"watchers": []object{{"globPattern": "**/*.luck", "kind": createdOrDeleted}}})
	}
	if s.client.TextDocument.Synchronization.DynamicRegistration {
		tables := []object{{"scheme": "file", "pattern": "**/*.{csv,tsv,json,CSV,TSV,JSON}"}}
		add("textDocument/didOpen", object{"documentSelector": tables})
		add("textDocument/didChange", object{"documentSelector": tables, "syncKind": incrementalSync})
		add("textDocument/didSave", object{"documentSelector": tables})
		add("textDocument/didClose", object{"documentSelector": tables})
	}
	if all == nil {
		return nil
	}
	_, err := conn.DispatchCall(ctx, "client/registerCapability", object{"registrations": all})
	return err
}

func (s *server) notified(ctx context.Context, conn *jsonrpc2.Conn, method string, raw json.RawMessage) error {
	var params struct {
		syncParams
		ID    jsonrpc2.ID
		Event struct{ Added, Removed []resource }
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		return err
	}
	switch method {
	case "initialized":
		return s.register(ctx, conn)
	case "$/cancelRequest":
		if cancel, ok := s.cancels.Load(params.ID); ok {
			cancel.(context.CancelFunc)()
		}
	case "textDocument/didOpen":
		s.update(func(v *view) { v.open(params.syncParams) })
	case "textDocument/didChange":
		s.update(func(v *view) { v.change(params.syncParams) })
	case "textDocument/didSave":
		s.update(func(v *view) { v.save(params.TextDocument.URI) })
	case "textDocument/didClose":
		s.update(func(v *view) { v.close(params.TextDocument.URI) })
	case "workspace/didChangeWorkspaceFolders":
		s.update(func(v *view) { v.changeFolders(params.Event.Added, params.Event.Removed) })
	case "workspace/didChangeWatchedFiles":
		s.workspace.files.outdate()
		s.update(func(*view) {})
	}
	return nil
}

// update replaces the view with a changed copy.
func (s *server) update(change func(*view)) {
	next := s.workspace.latest.Load().next()
	change(next)
	s.workspace.latest.Store(next)
	s.lookAgain()
}

func (s *server) lookAgain() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}
