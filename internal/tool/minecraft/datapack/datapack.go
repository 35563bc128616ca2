// Package datapack reads the loot of a Minecraft data pack, as the game would find it.
//
// A pack is a folder, a zip or a jar, or one table. Its files are listed
// first, and each is parsed when it is first asked for. No name in an archive
// is ever used as a path on the disk.
package datapack

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
)

// The limits of a pack.
const (
	maxArchiveBytes = 1 << 30
	maxListed       = 500_000   // files of any kind
	maxFileBytes    = 16 << 20  // of one JSON file
	maxTotalBytes   = 128 << 20 // of them all, or of a server's inner jar
	maxValues       = 2_000_000
	maxTagged       = 2_000_000
	maxDepth        = 512
)

const importLess = "Unpack it if need be, and import one folder of its loot tables at a time."

// Registry is a kind of file, by the singular name of its folder.
type Registry string

// The registries that loot reads.
const (
	Tables     Registry = "loot_table"
	Predicates Registry = "predicate"
	Modifiers  Registry = "item_modifier"
	recipes    Registry = "recipe"
	itemTags   Registry = "tags/item"
)

// Pack is an open data pack. Methods that read its files may call Abort.
type Pack struct {
	// Chosen are the ids of the tables at the path that was opened, in order.
	Chosen []string
	// Warnings tell of files that were passed over.
	Warnings []string

	files    map[Registry]map[string][]*file // each id's, from the lowest layer up
	archive  io.Closer
	values   int // parsed so far
	tagged   int // items read from tags so far
	tags     map[string]*Tag
	smelting *Smelting
}

// file is one that may hold loot.
type file struct {
	location
	name string // for messages
	size uint64
	open func() (io.ReadCloser, error)

	parsed *Value
	fault  *diag.Error
}

// Close releases the pack's archive, if it has one.
func (p *Pack) Close() error {
	if p.archive == nil {
		return nil
	}
	return p.archive.Close()
}

// Find returns what the file with an id holds, or nil if there is none.
func (p *Pack) Find(registry Registry, id string) *Value {
	layers := p.files[registry][id]
	if len(layers) == 0 {
		return nil
	}
	return p.parse(layers[len(layers)-1])
}

// Has reports whether there is a file with an id.
func (p *Pack) Has(registry Registry, id string) bool { return len(p.files[registry][id]) > 0 }

func (p *Pack) ids(registry Registry) []string { return slices.Sorted(maps.Keys(p.files[registry])) }

func (p *Pack) parse(f *file) *Value {
	if f.parsed == nil && f.fault == nil {
		f.fault = Guard(func() { f.parsed = parse(f.name, f.read(maxFileBytes), &p.values) })
	}
	if f.fault != nil {
		Abort(f.fault)
	}
	return f.parsed
}

// read goes by the size that was listed, which archive/zip enforces.
func (f *file) read(limit uint64) []byte {
	if f.size > limit {
		Abort(diag.Limitf(diag.Span{}, "%s holds more than %d MB", f.name, limit>>20))
	}
	source, err := f.open()
	abortIfUnreadable(f.name, err)
	defer source.Close()
	data, err := io.ReadAll(io.LimitReader(source, int64(f.size)+1))
	abortIfUnreadable(f.name, err)
	return data
}

func abortIfUnreadable(name string, err error) {
	if err == nil {
		return
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	Abort(diag.Errorf(diag.Span{}, "cannot read %s: %v", diag.Printable(name), err))
}
