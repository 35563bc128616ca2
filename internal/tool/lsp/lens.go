package lsp

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
)

// codeLenses puts one above each rule, even a broken one, so that lines do not jump while it is typed.
func (r *request) codeLenses(params documentParams) (lenses []codeLens, _ error) {
	s := r.subjectOf(params.TextDocument.URI)
	if s == nil {
		return nil, nil
	}
	for _, decl := range s.tree.Decls {
		if head := decl.Head(); head.Name != nil && slices.Contains([]string{"rule", "bag"}, keywordOf(head)) {
			lens := codeLens{Range: r.rangeOf(head.Name.Span)}
			lens.Data.URI, lens.Data.Rule = params.TextDocument.URI, head.Name.Name
			lenses = append(lenses, lens)
		}
	}
	return lenses, nil
}

func (r *request) resolveLens(lens codeLens) (codeLens, error) {
	outdated := &jsonrpc2.Error{Code: codeContentModified, Message: "the pack has changed"}
	s := r.subjectOf(lens.Data.URI)
	if s == nil {
		return lens, outdated
	}
	name := lens.Data.Rule
	switch decl := s.prog.ByName[name]; {
	case decl == nil && len(s.mistakes) == 0:
		return lens, outdated
	case decl != nil && decl.About().Span.File != s.tree.Source:
		lens.Command = &command{Title: "overridden in " + filepath.Base(decl.About().Span.FileName())}
	default:
		r.workspace.lensTurn.Lock()
		defer r.workspace.lensTurn.Unlock()
		if _, known := s.lenses[name]; !known {
			o := s.oddsOf(r.ctx, name)
			if errors.Is(o.err, context.Canceled) {
				return lens, outdated
			}
			s.lenses[name] = o.sentence()
		}
		lens.Command = &command{Title: s.lenses[name]}
	}
	return lens, nil
}
