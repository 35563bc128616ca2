package bridge

import (
	"io/fs"
	"path"
	"strings"

	"github.com/luck-engine/luck"
)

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
	return newPack(loaded), nil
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
	name, err := e.pack.find(word)
	if err != nil {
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
