package lsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/syntax"
)

// oddsCommand shows the odds of the expression at a location.
const oddsCommand = "luck.odds"

const quickFix = "quickfix"

type codeActionParams struct {
	documentParams
	Range   textRange
	Context struct{ Only []string }
}

// codeActions offers the nearest name for a misspelt one, and the odds of a selection.
// This is the one request that carries a selection in every editor.
func (r *request) codeActions(params codeActionParams) (actions []any, _ error) {
	uri, only := params.TextDocument.URI, params.Context.Only
	literals := r.client.TextDocument.CodeAction.CodeActionLiteralSupport != nil
	f := r.view.fileOf(uri)
	if literals && (only == nil || slices.Contains(only, quickFix)) {
		packs := whole(r.packsOf(r.workspace.files.graph(r.view), f.key))
		slices.Reverse(packs)
		for _, p := range r.problems(packs) {
			if p.uri != r.view.uriOf(f) || !p.Range.touches(params.Range) {
				continue
			}
			if fix, ok := fixOf(p.cause); ok && p.Range == r.rangeOf(p.cause.Span) {
				actions = append(actions, codeAction{
					Title: fmt.Sprintf("Change to %s", p.cause.Meant), Kind: quickFix,
					Diagnostics: []diagnostic{p.diagnostic}, IsPreferred: true, Edit: r.workspaceEdit([]edit{fix}),
				})
			}
		}
	}
	if s := r.subjectOf(uri); s != nil && only == nil {
		if at := r.spanOf(s.tree.Source, params.Range); s.isExpression(at) {
			ask := &command{"Show the odds of " + diag.Shorten(show.Source(at), 40), oddsCommand, []any{location{uri, params.Range}}}
			if literals {
				return append(actions, codeAction{Title: ask.Title, Command: ask}), nil
			}
			return append(actions, ask), nil
		}
	}
	return actions, nil
}

// fixOf returns the edit that an error suggests, if it suggests one.
func fixOf(err *diag.Error) (edit, bool) {
	at, found := wordIn(err.Span, err.Typed)
	if !found {
		return edit{}, false
	}
	quoted := ir.OfText(err.Meant).String()
	switch before := at.File.Text[:at.Start]; {
	case strings.HasSuffix(before, ".") && !syntax.IsName(err.Meant): // a row, after a state's name
		at.Start--
		return edit{at, "[" + quoted + "]"}, true
	case isPackName(at.File.Name) && strings.HasSuffix(before, `"`):
		return edit{at, quoted[1 : len(quoted)-1]}, true
	}
	return edit{at, err.Meant}, true
}

// wordIn finds a word in a span, which may have quotes around it or be a list of words.
func wordIn(within diag.Span, word string) (diag.Span, bool) {
	isInk := func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	text := within.Text()
	for at := range text {
		rest, found := strings.CutPrefix(text[at:], word)
		if found && word != "" && !isInk(utf8.DecodeLastRuneInString(text[:at])) && !isInk(utf8.DecodeRuneInString(rest)) {
			return diag.Span{File: within.File, Start: within.Start + at, End: within.Start + at + len(word)}, true
		}
	}
	return diag.Span{}, false
}

type executeParams struct {
	Command   string
	Arguments []location
}

func (r *request) execute(params executeParams) (any, error) {
	if params.Command != oddsCommand || len(params.Arguments) != 1 {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "the one command is " + oddsCommand + ", which takes a location"}
	}
	s := r.subjectOf(params.Arguments[0].URI)
	if s == nil {
		return nil, nil
	}
	at := r.spanOf(s.tree.Source, params.Arguments[0].Range)
	const info = 3
	message := diag.Shorten(show.Source(at), 60) + ": " + s.oddsAt(r.ctx, at).sentence()
	return nil, r.conn.Notify(r.ctx, "window/showMessage", object{"type": info, "message": message})
}

// edit replaces what is written in a span.
type edit struct {
	diag.Span
	text string
}

// workspaceEdit has the documents' versions if the editor can use them, to refuse one that is outdated.
func (r *request) workspaceEdit(edits []edit) object {
	byURI, versions := map[string][]textEdit{}, map[string]any{}
	for _, e := range edits {
		at := r.locate(e.Span)
		byURI[at.URI] = append(byURI[at.URI], textEdit{at.Range, e.text})
		if d, open := r.view.documents[r.of(e.File).key]; open {
			versions[at.URI] = d.version
		}
	}
	if !r.client.Workspace.WorkspaceEdit.DocumentChanges {
		return object{"changes": byURI}
	}
	var changes []object
	for _, uri := range slices.Sorted(maps.Keys(byURI)) {
		changes = append(changes, object{"textDocument": object{"uri": uri, "version": versions[uri]}, "edits": byURI[uri]})
	}
	return object{"documentChanges": changes}
}
