package lsp

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// workspace loads packs, and keeps each until one of its files changes.
type workspace struct {
	opts  check.Options
	files *files

	latest atomic.Pointer[view]

	mu     sync.Mutex
	loaded map[string]*pack // by their roots' keys

	// Each admits one at a time, which leaves room for typing.
	lintTurn, lensTurn, lateTurn sync.Mutex
}

func newWorkspace(opts check.Options) *workspace {
	w := &workspace{opts: opts, files: newFiles(), loaded: map[string]*pack{}}
	w.latest.Store(new(view))
	return w
}

// pack returns nil if the view has been overtaken, so that what is kept may be newer than it.
func (w *workspace) pack(v *view, root file) *pack {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch old := w.loaded[root.key]; {
	case old == nil:
	case w.isCurrent(v, old):
		return old
	case v != w.latest.Load():
		return nil
	default:
		old.outdate()
	}
	w.loaded[root.key] = w.load(v, root)
	return w.loaded[root.key]
}

// packsOf returns all that hold a file, the nearest first. For a pack's file, that is its own.
func (r *request) packsOf(g graph, key string) (packs []*pack) {
	for _, root := range g.rootsOf(key) {
		p := r.workspace.pack(r.view, root)
		if p == nil {
			p = r.latePack(root)
		}
		if p == nil {
			return nil
		}
		packs = append(packs, p)
	}
	return packs
}

// latePack serves a request that typing has overtaken, without holding the diagnostics up.
// It returns nil if the editor has cancelled that meanwhile.
func (r *request) latePack(root file) *pack {
	r.workspace.lateTurn.Lock()
	defer r.workspace.lateTurn.Unlock()
	if r.ctx.Err() != nil {
		return nil
	}
	p := r.workspace.load(r.view, root)
	p.outdate()
	return p
}

func (w *workspace) isCurrent(v *view, p *pack) bool {
	for _, r := range p.reads {
		if w.files.read(v, r.file) != r.content {
			return false
		}
	}
	return true
}

// keep forgets every pack but those that a view needs, unless that has been overtaken.
func (w *workspace) keep(v *view, wanted []*pack) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for key, p := range w.loaded {
		if v == w.latest.Load() && !slices.ContainsFunc(wanted, func(other *pack) bool { return other.root.key == key }) {
			p.outdate()
			delete(w.loaded, key)
		}
	}
}

// load does not keep the pack.
func (w *workspace) load(v *view, root file) *pack {
	p := &pack{root: root, reads: map[string]read{}, lenses: map[string]string{}}
	p.ctx, p.outdate = context.WithCancel(context.Background())
	p.mentions = sync.OnceValue(p.findMentions)
	p.runnable = sync.OnceValue(func() *actor.Pack { return actor.NewPack(p.prog) })
	p.sound = sync.OnceValue(func() *pack { return w.soundPart(v, p) })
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
	s.all = r.packsOf(s.graph, s.key)
	for _, p := range whole(s.all) {
		if s.pack, s.tree = p, p.treeOf(s.key); s.tree != nil {
			return s
		}
	}
	return nil
}
