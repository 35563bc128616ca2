package bridge

import (
	"sync/atomic"

	"github.com/luck-engine/luck"
	core "github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
)

// Name stands for a declaration: the top bit, its pack's serial number, and its
// place in that pack. The rows of states come after the declarations. It needs no freeing.
type Name uint64

// A pack is at most 2^24 bytes, so it has fewer declarations than that.
const placeBits = 24

var packsLoaded atomic.Uint64

type pack struct {
	*luck.Pack
	first  Name
	places map[string]int
	// Each is nil until the game finds it, since binding a rule compiles it.
	decls []atomic.Pointer[decl]
}

// sort is which calls a name is good for.
type sort int

const (
	rollable sort = iota + 1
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

func newPack(loaded *luck.Pack) *pack {
	prog := (*core.Pack)(loaded).Program()
	names := prog.Names()
	for _, v := range prog.States {
		if v.Of != nil {
			names = append(names, v.Name)
		}
	}
	p := &pack{loaded, 1<<63 | Name(packsLoaded.Add(1))<<placeBits, make(map[string]int), make([]atomic.Pointer[decl], len(names))}
	for place, name := range names {
		p.places[name] = place
	}
	return p
}

// identify returns what a name is of, and its usual spelling, since a row has several.
func (p *pack) identify(name string) (kind, usual string, _ error) {
	switch row, err := check.Row((*core.Pack)(p.Pack).Program(), name); {
	case err != nil:
		return "", "", err
	case row != nil:
		return "state", row.Name, nil
	}
	info, err := p.Info(name)
	return info.Kind, name, err
}

func (p *pack) find(name string) (Name, error) {
	kind, name, err := p.identify(name)
	if err != nil {
		return 0, err
	}
	d := &decl{name: name}
	switch kind {
	case "rule", "bag":
		d.sort = rollable
		d.rule, err = luck.Bind[luck.Value](p.Pack, name)
	case "stat":
		d.sort = variable
		d.variable, err = p.Stat(name)
	case "state":
		d.sort = variable
		d.variable, err = p.State(name)
	case "source":
		d.sort = source
		d.source, err = p.Source(name)
	case "event":
		d.sort = event
		d.event, err = p.Event(name)
	}
	if err != nil {
		return 0, err
	}
	p.decls[p.places[name]].Store(d)
	return p.first + Name(p.places[name]), nil
}

// decl returns what a name stands for, or nil.
func (p *pack) decl(name Name) *decl {
	if place := name - p.first; place < Name(len(p.decls)) {
		return p.decls[place].Load()
	}
	return nil
}

// declOf is decl, but an error unless the name is of one sort.
func (p *pack) declOf(name Name, wanted sort) (*decl, error) {
	d := p.decl(name)
	if d == nil {
		return nil, handleError("this name is not from the actor's pack; after loading a pack again, find its names again")
	}
	if d.sort != wanted {
		return nil, (*core.Pack)(p.Pack).Program().NotFound(diag.Span{}, d.name, keywords[wanted]...)
	}
	return d, nil
}
