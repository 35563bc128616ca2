package lsp

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
	"github.com/luck-engine/luck/internal/tool/lint"
)

// pack is one load of a file, with all that it needs.
type pack struct {
	root     file
	prog     *ir.Program // partial if there are mistakes, and then not to be evaluated
	mistakes diag.List
	index    check.Index
	reads    map[string]read // by the names that spans have

	ctx     context.Context // ends when the pack is outdated
	outdate context.CancelFunc

	mentions func() []mention
	runnable func() *actor.Pack
	sound    func() *pack      // the part that can give odds, or nil
	lenses   map[string]string // their titles, by name; guarded by the workspace's lensTurn
	linting  sync.Once
	findings atomic.Pointer[[]lint.Finding]
}

type read struct {
	file
	content
}

func (p *pack) holds(key string) bool {
	for _, r := range p.reads {
		if r.key == key {
			return true
		}
	}
	return false
}

// treeOf returns that of one of the pack's files, or nil for any other.
func (p *pack) treeOf(key string) *syntax.File {
	for _, tree := range p.index.Files {
		if p.reads[tree.Source.Name].key == key {
			return tree
		}
	}
	return nil
}

// declarations yields those of all its files, with any that are overridden or broken.
func (p *pack) declarations(yield func(syntax.Decl) bool) {
	for _, tree := range p.index.Files {
		for _, decl := range tree.Decls {
			if !yield(decl) {
				return
			}
		}
	}
}

func (p *pack) isInside(outer *pack) bool { return outer.holds(p.root.key) && !p.holds(outer.root.key) }

// leansOn reports whether the pack stumbles on a name that only an outer one declares.
func (p *pack) leansOn(outer *pack) bool {
	if len(p.mistakes) == 0 || !p.isInside(outer) {
		return false
	}
	unknown := map[string]bool{}
	for _, mistake := range p.mistakes {
		unknown[strings.Trim(mistake.Span.Text(), `"`)] = true
	}
	for decl := range outer.declarations {
		if name := decl.Head().Name; name != nil && unknown[name.Name] && !p.holds(outer.reads[name.File.Name].key) {
			return true
		}
	}
	return false
}

// whole drops the fragments: files that make sense only as part of another of the packs.
func whole(packs []*pack) []*pack {
	return slices.DeleteFunc(slices.Clone(packs), func(p *pack) bool { return slices.ContainsFunc(packs, p.leansOn) })
}
