package luck

import (
	"io/fs"
	"reflect"
	"unsafe"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
)

// Pack is one game's checked rules. It is immutable, and goroutines may share it.
type Pack actor.Pack

// Option adjusts how a pack is loaded. The package xlsx has one.
type Option func(*check.Options)

// Load loads a pack from a file system, such as an embed.FS. The files that it
// includes, and its tables, come from there too.
func Load(fsys fs.FS, path string, opts ...Option) (*Pack, error) {
	return newPack(check.Load(fsys, path, gather(opts)))
}

// LoadFile loads a pack from the disk. Its includes may start with ../
func LoadFile(path string, opts ...Option) (*Pack, error) {
	return newPack(check.LoadFile(path, gather(opts)))
}

// Parse loads a pack that needs no other file. Errors call it by that name.
func Parse(name, text string, opts ...Option) (*Pack, error) {
	return newPack(check.Parse(name, text, gather(opts)))
}

func gather(opts []Option) (all check.Options) {
	for _, opt := range opts {
		if opt != nil {
			opt(&all)
		}
	}
	return all
}

func newPack(prog *ir.Program, err error) (*Pack, error) {
	if err != nil {
		return nil, publicAs(diag.CodeLoad, err)
	}
	return (*Pack)(actor.NewPack(prog)), nil
}

var emptyPack = actor.NewPack(new(ir.Program))

// core treats a pack that was never loaded as one with nothing in it.
func (p *Pack) core() *actor.Pack {
	if core := (*actor.Pack)(p); core != nil && core.Program() != nil {
		return core
	}
	return emptyPack
}

// Seed derives the seed of one chest or monster from its world's seed and a
// name, so that each rolls alike whatever order the player meets them in.
func Seed(world uint64, name string) uint64 { return draw.Seed(world, name) }

// Stat is the handle of a stat: an input that the game sets and sources add to.
type Stat struct{ decl *ir.Var }

// State is the handle of something that the rules remember, such as a pity counter.
type State struct{ decl *ir.Var }

// Row returns the handle of one row's value in a state that is per a table.
func (s State) Row(key Value) (State, error) {
	if s.decl == nil || s.decl.Per == nil {
		return State{}, misuse("this is not the handle of a state with a value for each row", "Look up a state that is declared with per.")
	}
	row, err := ir.Fit(diag.Span{}, ir.Value(key), s.decl.Per.RowType)
	if err != nil {
		return State{}, public(err)
	}
	return State{s.decl.At(row)}, nil
}

// Var is a [Stat] or a [State].
type Var interface{ variable() *ir.Var }

func (s Stat) variable() *ir.Var  { return s.decl }
func (s State) variable() *ir.Var { return s.decl }

// Source is the handle of a perk, an item or anything else that changes stats.
type Source struct{ decl *ir.Source }

// Ranks returns the source's highest rank.
func (s Source) Ranks() int {
	if s.decl == nil {
		return 0
	}
	return s.decl.Ranks
}

// Copies returns how many of the source an actor can hold.
func (s Source) Copies() int {
	if s.decl == nil {
		return 0
	}
	return s.decl.Copies
}

// Event is the handle of something that happens to an actor.
type Event struct{ decl *ir.Event }

// Stat looks a stat up by name.
func (p *Pack) Stat(name string) (Stat, error) {
	decl, err := find[*ir.Var](p, name, "stat")
	return Stat{decl}, err
}

// State looks a state up by name. One row of a state that is per a table is
// named as in a pack: owned.whip or owned["Iron Ore"].
func (p *Pack) State(name string) (State, error) {
	switch row, err := check.Row(p.core().Program(), name); {
	case err != nil:
		return State{}, publicAs(diag.CodeName, err)
	case row != nil:
		return State{row}, nil
	}
	decl, err := find[*ir.Var](p, name, "state")
	return State{decl}, err
}

// Source looks a source up by name.
func (p *Pack) Source(name string) (Source, error) {
	decl, err := find[*ir.Source](p, name, "source")
	return Source{decl}, err
}

// Event looks an event up by name.
func (p *Pack) Event(name string) (Event, error) {
	decl, err := find[*ir.Event](p, name, "event")
	return Event{decl}, err
}

func find[T ir.Decl](p *Pack, name, keyword string) (T, error) {
	decl, err := ir.Find[T](p.core().Program(), name, keyword)
	if err != nil {
		return decl, publicAs(diag.CodeName, err)
	}
	return decl, nil
}

// Table returns the rows of a table. T is as for [Bind]: a struct whose fields
// are columns, the type of the keys, or [Value].
func Table[T any](p *Pack, name string) ([]T, error) {
	table, err := find[*ir.Table](p, name, "table")
	if err != nil {
		return nil, err
	}
	decode, err := decoderFor(reflect.TypeFor[[]T](), ir.ListOf(table.RowType), &table.Info)
	if err != nil {
		return nil, err
	}
	if err := decode.accept(table.Rows); err != nil {
		return nil, publicAs(diag.CodeType, err)
	}
	var rows []T
	decode.write(unsafe.Pointer(&rows), table.Rows)
	return rows, nil
}
