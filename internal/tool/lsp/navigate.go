package lsp

import (
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/syntax"
	"github.com/luck-engine/luck/internal/tool/format"
)

// cursor returns the file that a position is in, or nil, and its offset there.
func (r *request) cursor(params positionParams) (*subject, int) {
	s := r.subjectOf(params.TextDocument.URI)
	if s == nil {
		return nil, 0
	}
	return s, r.of(s.tree.Source).offset(params.Position)
}

// mentioned returns what is named at a position, if anything is.
func (r *request) mentioned(params positionParams) (*subject, mention, bool) {
	s, offset := r.cursor(params)
	if s == nil {
		return nil, mention{}, false
	}
	m, ok := s.mentionAt(s.tree.Source, offset)
	return s, m, ok
}

func (r *request) definition(params positionParams) ([]location, error) {
	s, offset := r.cursor(params)
	if s == nil {
		return nil, nil
	}
	for _, decl := range s.tree.Decls {
		if path := pathIn(decl); path != nil && path.Start <= offset && offset <= path.End && s.reads[check.PathOf(path)].found {
			return []location{{URI: r.view.uriOf(s.reads[check.PathOf(path)].file)}}, nil
		}
	}
	m, ok := s.mentionAt(s.tree.Source, offset)
	if !ok {
		return nil, nil
	}
	if m.head != nil && m.head.Override { // go to what it replaces
		for _, other := range s.mentions() {
			if other.symbol == m.symbol && other.head != nil && !other.head.Override {
				return []location{r.locate(other.Span)}, nil
			}
		}
	}
	at, _ := s.visible(m.declared, "")
	return []location{r.locate(at)}, nil
}

type referenceParams struct {
	positionParams
	Context struct{ IncludeDeclaration bool }
}

func (r *request) references(params referenceParams) (found []location, _ error) {
	r.workspace.files.outdate() // not every editor tells of new files
	s, start, ok := r.mentioned(params.positionParams)
	if !ok {
		return nil, nil
	}
	all, _ := r.everywhere(s, start)
	for _, m := range all {
		if at, _ := s.visible(m.Span, ""); at == m.Span && (params.Context.IncludeDeclaration || !m.declares()) {
			found = append(found, r.locate(at))
		}
	}
	return found, nil
}

// keywordOf returns the word that a declaration starts with, even a broken one.
func keywordOf(head *syntax.Header) string {
	word := syntax.Scan(head.Text(), 0)
	if head.Override {
		word = syntax.Scan(head.Text(), word.End())
	}
	return word.Text
}

func (r *request) outline(params documentParams) (symbols []object, _ error) {
	s := r.subjectOf(params.TextDocument.URI)
	if s == nil {
		return nil, nil
	}
	for _, decl := range s.tree.Decls {
		head := decl.Head()
		name, whole, keyword := head.Span, head.Span, keywordOf(head)
		if _, broken := decl.(*syntax.BadDecl); head.Name != nil {
			name = head.Name.Span
		} else if broken {
			continue
		}
		if keyword == "event" || !encloses(whole, name) { // the events of a line share its span
			whole = name
		}
		symbol := object{"name": diag.Shorten(show.Source(name), 80), "kind": iconOf(keyword).symbol}
		if !r.client.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
			symbol["location"] = r.locate(whole)
		} else if symbol["range"], symbol["selectionRange"] = r.rangeOf(whole), r.rangeOf(name); head.Name != nil {
			symbol["detail"] = keyword
		}
		symbols = append(symbols, symbol)
	}
	return symbols, nil
}

// format leaves alone a file whose grammar is wrong, as its diagnostics already say why.
func (r *request) format(params documentParams) ([]textEdit, error) {
	s := r.subjectOf(params.TextDocument.URI)
	if s == nil {
		return nil, nil
	}
	src := s.tree.Source
	text, mistakes := format.Format(src)
	if mistakes != nil {
		return nil, nil
	}
	// The lines that stay at either end are left out, so the cursor and folds there stay too.
	was, now := strings.SplitAfter(src.Text, "\n"), strings.SplitAfter(text, "\n")
	at := diag.Span{File: src, End: len(src.Text)}
	for len(was) > 0 && len(now) > 0 && was[0] == now[0] {
		at.Start, was, now = at.Start+len(was[0]), was[1:], now[1:]
	}
	for len(was) > 0 && len(now) > 0 && was[len(was)-1] == now[len(now)-1] {
		at.End, was, now = at.End-len(was[len(was)-1]), was[:len(was)-1], now[:len(now)-1]
	}
	if text == src.Text {
		return []textEdit{}, nil
	}
	return []textEdit{{r.rangeOf(at), strings.Join(now, "")}}, nil
}
