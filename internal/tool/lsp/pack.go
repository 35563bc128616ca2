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
	lenses   map[ir.Decl]string // their titles, guarded by the workspace's lensTurn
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

// workspace loads packs, and keeps each until one of its files changes.
type workspace struct {
	opts  check.Options
	files *files

	mu     sync.Mutex
	loaded map[string]*pack // by their roots' keys
	newest int              // the number of the last view that was loaded from

	// These admit one lint and one lens at a time, which leaves room for typing.
	lintTurn, lensTurn sync.Mutex
}

func newWorkspace(opts check.Options) *workspace {
	return &workspace{opts: opts, files: newFiles(), loaded: map[string]*pack{}}
}

// packsOf returns all that hold a file, the nearest first. For a pack's file, that is its own.
func (w *workspace) packsOf(v *view, g graph, key string) (packs []*pack) {
	for _, root := range g.rootsOf(key) {
		packs = append(packs, w.pack(v, root))
	}
	return packs
}

func (w *workspace) pack(v *view, root file) *pack {
	w.mu.Lock()
	defer w.mu.Unlock()
	late := v.number < w.newest
	w.newest = max(w.newest, v.number)
	old := w.loaded[root.key]
	if old != nil && w.isCurrent(v, old) {
		return old
	}
	if late {
		p := w.load(v, root)
		p.outdate()
		return p
	}
	if old != nil {
		old.outdate()
	}
	w.loaded[root.key] = w.load(v, root)
	return w.loaded[root.key]
}

func (w *workspace) isCurrent(v *view, p *pack) bool {
	for _, r := range p.reads {
		if w.files.read(v, r.file) != r.content {
			return false
		}
	}
	return true
}

// keep forgets every pack but these.
func (w *workspace) keep(wanted []*pack) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for key, p := range w.loaded {
		if !slices.ContainsFunc(wanted, func(other *pack) bool { return other.root.key == key }) {
			p.outdate()
			delete(w.loaded, key)
		}
	}
}

// load does not keep the pack.
func (w *workspace) load(v *view, root file) *pack {
	p := &pack{root: root, reads: map[string]read{}, lenses: map[ir.Decl]string{}}
	p.ctx, p.outdate = context.WithCancel(context.Background())
	p.mentions = sync.OnceValue(p.findMentions)
	p.runnable = sync.OnceValue(func() *actor.Pack { return actor.NewPack(p.prog) })
	opts := w.opts
	opts.Index, opts.Overlay = &p.index, func(name string) (string, bool) {
		f := v.fileAt(name)
		c := w.files.read(v, f)
		p.reads[name] = read{f, c}
		return c.text, c.found
	}
	prog, err := check.LoadFile(root.path, opts)
	if p.prog, p.mistakes = prog, diag.All(err); prog == nil {
		p.prog = new(ir.Program)
	}
	return p
}

// subject is the file that a request is about.
type subject struct {
	file
	graph graph
	all   []*pack // that hold it
	*pack         // the nearest that is whole
	tree  *syntax.File
}

// subjectOf returns nil for a file that is no pack, or cannot be read.
func (r *request) subjectOf(uri string) *subject {
	s := &subject{file: r.view.fileOf(uri)}
	var unopened []file
	if isPackName(s.path) {
		unopened = append(unopened, s.file)
	}
	s.graph = r.workspace.files.graph(r.view, unopened...)
	s.all = r.workspace.packsOf(r.view, s.graph, s.key)
	for _, p := range whole(s.all) {
		if s.pack, s.tree = p, p.treeOf(s.key); s.tree != nil {
			return s
		}
	}
	return nil
}
