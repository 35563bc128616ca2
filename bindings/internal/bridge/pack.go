package bridge

import (
	"io/fs"
	"path"
	"strings"
	"sync/atomic"

	"github.com/luck-engine/luck"
	core "github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// Name stands for a declaration: the top bit, its pack's serial number, and its
// place in that pack. It needs no freeing.
type Name uint64

// A pack is at most 2^24 bytes, so it has fewer declarations than that.
const placeBits = 24

var packsLoaded atomic.Uint64

type pack struct {
	*luck.Pack
	first  Name
	decls  []decl
	byName map[string]Name
}

// sort is which calls a name is good for.
type sort int

const (
	other sort = iota
	rollable
	variable
	source
	event
)

var keywords = [...][]string{rollable: {"rule", "bag"}, variable: {"stat", "state"}, source: {"source"}, event: {"event"}}

// decl holds the one handle that its sort allows.
type decl struct {
	name     string
	sort     sort
	rule     luck.Rule[luck.Value]
	variable luck.Var
	source   luck.Source
	event    luck.Event
}

func newPack(loaded *luck.Pack) (p *pack, err error) {
	p = &pack{Pack: loaded, first: 1<<63 | Name(packsLoaded.Add(1))<<placeBits, byName: make(map[string]Name)}
	for i, declared := range p.program().Decls {
		d := decl{name: declared.About().Name, sort: other}
		switch declared.About().Keyword {
		case "rule", "bag":
			d.sort = rollable
			d.rule, err = luck.Bind[luck.Value](loaded, d.name)
		case "stat":
			d.sort = variable
			d.variable, err = loaded.Stat(d.name)
		case "state":
			d.sort = variable
			d.variable, err = loaded.State(d.name)
		case "source":
			d.sort = source
			d.source, err = loaded.Source(d.name)
		case "event":
			d.sort = event
			d.event, err = loaded.Event(d.name)
		}
		if err != nil {
			return nil, err
		}
		p.decls, p.byName[d.name] = append(p.decls, d), p.first+Name(i)
	}
	return p, nil
}

func (p *pack) program() *ir.Program { return (*core.Pack)(p.Pack).Program() }

// decl returns what a name stands for, or nil unless it is of that sort.
func (p *pack) decl(name Name, wanted sort) *decl {
	if i := name - p.first; i < Name(len(p.decls)) && p.decls[i].sort == wanted {
		return &p.decls[i]
	}
	return nil
}

// notA says why decl returned nil.
func (p *pack) notA(name Name, wanted sort) error {
	if name-p.first >= Name(len(p.decls)) {
		return handleError("this name is not from the actor's pack; after loading a pack again, find its names again")
	}
	return p.program().NotFound(diag.Span{}, p.decls[name-p.first].name, keywords[wanted]...)
}

// Load is luck_load.
//
//go:wasmexport load
func Load(files *Cell, count uint32, loaded *Handle, r *Reply) (status Status) {
	defer r.rescue(&status)
	p, err := load(files, count)
	if err != nil {
		return r.fail(err)
	}
	return r.hand(&entry{pack: p}, loaded, luck.Value{})
}

func load(files *Cell, count uint32) (*pack, error) {
	cells, err := view(files, count)
	if err != nil || count == 0 {
		return nil, &luck.Error{Message: "there is no file to load"}
	}
	texts, main := make(folder), ""
	for i := range cells {
		name, err := terminated(at[byte](cells[i].name))
		if err != nil || cells[i].kind != kindText {
			return nil, &luck.Error{Message: "each file must be a text with a name"}
		}
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		if _, repeated := texts[name]; repeated {
			return nil, &luck.Error{Message: "two files are called " + name}
		}
		if !fs.ValidPath(name) {
			return nil, &luck.Error{Message: "a file cannot be called " + name, Hint: "Name each by its path from a folder that holds them all, as in rules/mine.luck."}
		}
		if texts[name], err = cells[i].text(); err != nil {
			return nil, err
		}
		if i == 0 {
			main = name
		}
	}
	loaded, err := luck.Load(texts, main)
	if err != nil {
		return nil, err
	}
	return newPack(loaded)
}

// hand ends a call that makes a handle.
func (r *Reply) hand(e *entry, to *Handle, answer luck.Value) Status {
	if to == nil {
		return r.fail(errNull)
	}
	status := r.answer(answer, nil)
	if status == OK {
		*to = handles.add(e)
	}
	return status
}

// Find is luck_find.
//
//go:wasmexport find
func Find(owner Handle, text *byte, found *Name, r *Reply) (status Status) {
	defer r.rescue(&status)
	e := handles.find(owner)
	if e == nil {
		return r.fail(handleError("this pack or actor was freed, or the handle is not one's"))
	}
	word, err := terminated(text)
	if err != nil || found == nil {
		return r.fail(errNull)
	}
	name, known := e.pack.byName[word]
	if !known {
		_, err = e.pack.Info(word)
		return r.fail(err)
	}
	*found = name
	return r.done(nil)
}

func packOf(h Handle) *pack {
	if e := handles.find(h); e != nil && e.actor == nil {
		return e.pack
	}
	return nil
}

// NewActor is luck_new_actor.
//
//go:wasmexport newActor
func NewActor(h Handle, seed uint64, made *Handle, r *Reply) (status Status) {
	defer r.rescue(&status)
	p := packOf(h)
	if p == nil {
		return r.fail(errNoPack)
	}
	return r.hand(p.adopt(p.NewActor(seed)), made, luck.Value{})
}

// Restore is luck_restore.
//
//go:wasmexport restore
func Restore(h Handle, save *byte, length uint32, made *Handle, r *Reply) (status Status) {
	defer r.rescue(&status)
	p := packOf(h)
	if p == nil {
		return r.fail(errNoPack)
	}
	data, err := view(save, length)
	if err != nil {
		return r.fail(err)
	}
	restored, notes, err := p.Restore(append([]byte(nil), data...))
	if err != nil {
		return r.fail(err)
	}
	return r.hand(p.adopt(restored), made, listOf(notes, describeNote))
}

// Seed is luck_seed.
//
//go:wasmexport seed
func Seed(world uint64, name *byte) uint64 {
	text, _ := terminated(name)
	return luck.Seed(world, text)
}
