package check

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
)

// Options adjust loading. The zero value works.
type Options struct {
	// Workbook reads xlsx files, which are refused without it.
	Workbook sheet.Workbook
	// Opening is told of each file that loading tries, even if it then fails.
	Opening func(name string)
	// Overlay gives a file's text in place of what is stored, as for an editor's unsaved changes.
	Overlay func(name string) (text string, found bool)
	// Index is filled in, unless it is nil.
	Index *Index
}

// Unreadable is the error when the pack's own file cannot be read. Every other
// failure to load is a diag.List.
type Unreadable struct {
	Name string
	Err  error
}

func (u *Unreadable) Error() string { return fmt.Sprintf("cannot read %s: %v", u.Name, u.Err) }
func (u *Unreadable) Unwrap() error { return u.Err }

// Load loads a pack, and what it includes, from a file system.
func Load(fsys fs.FS, name string, opts Options) (*ir.Program, error) {
	return (&loader{Options: opts, store: fsStore{fsys}}).load(path.Clean(name))
}

// LoadFile loads a pack from the disk.
func LoadFile(name string, opts Options) (*ir.Program, error) {
	return (&loader{Options: opts, store: diskStore{}}).load(name)
}

// Parse loads a pack that needs no other file.
func Parse(name, text string, opts Options) (*ir.Program, error) {
	return (&loader{Options: opts, store: fsStore{}}).check(name, []byte(text))
}

// store is where a pack's files are.
type store interface {
	open(name string) (io.ReadCloser, error)
	// resolve returns the name of a file that another mentions.
	resolve(from, mention string) string
	// identify is the same for all the names of one file.
	identify(name string) string
}

type fsStore struct{ fs.FS }

func (s fsStore) open(name string) (io.ReadCloser, error) {
	if s.FS == nil {
		return nil, errors.New("this pack was given as text, without other files (luck bundle puts them all in one)")
	}
	if !fs.ValidPath(name) {
		return nil, errors.New("it is outside the file system that the pack is loaded from")
	}
	return s.Open(name)
}
func (fsStore) resolve(from, mention string) string { return path.Join(path.Dir(from), mention) }
func (fsStore) identify(name string) string         { return path.Clean(name) }

type diskStore struct{}

func (diskStore) open(name string) (io.ReadCloser, error) {
	// Opening a pipe or a terminal could wait for ever.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	return os.Open(name)
}

func (diskStore) resolve(from, mention string) string {
	if filepath.IsAbs(mention) {
		return mention
	}
	return filepath.Join(filepath.Dir(from), mention)
}

func (diskStore) identify(name string) string {
	whole, _ := filepath.Abs(name)
	if real, err := filepath.EvalSymlinks(whole); err == nil {
		return real
	}
	return whole
}

// file is a parsed file of the pack.
type file struct {
	*syntax.File
	includes []*file
	depth    int // the fewest includes that lead to it
}

// placed is a declaration, with the file that holds it.
type placed struct {
	syntax.Decl
	file *file
}

// loader reads a pack's files.
type loader struct {
	Options
	store      store
	bytes      int
	files      []*file
	byIdentity map[string]*file
	decls      []placed // in file order, with each include where it is first met
	errs       diag.List
	incomplete bool // an include is missing, so unknown names prove nothing
}

func (l *loader) load(name string) (*ir.Program, error) {
	data, err := l.read(name)
	if err != nil {
		return nil, &Unreadable{name, err}
	}
	return l.check(name, data)
}

func (l *loader) check(name string, data []byte) (*ir.Program, error) {
	if err := l.count(diag.Span{File: &diag.File{Name: name}}, data); err != nil {
		return nil, diag.List{err}
	}
	l.byIdentity = make(map[string]*file)
	if root := l.parse(name, data); root == nil {
		return nil, l.errs
	}
	return checkPack(l)
}

// read stops one byte past the limit, which count then refuses.
func (l *loader) read(name string) ([]byte, error) {
	if l.Opening != nil {
		l.Opening(name)
	}
	if l.Overlay != nil {
		if text, found := l.Overlay(name); found {
			return []byte(text), nil
		}
	}
	f, err := l.store.open(name)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, int64(max(0, ir.MaxPackBytes-l.bytes))+1))
}

func (l *loader) count(at diag.Span, data []byte) *diag.Error {
	if l.bytes += len(data); l.bytes > ir.MaxPackBytes {
		return diag.Limitf(at, "the pack, with its includes and tables, is larger than %d MB", ir.MaxPackBytes>>20).
			Hintf("Split it into packs that load apart.")
	}
	return nil
}

func (l *loader) nameOf(from *file, mention *syntax.String) string {
	return l.store.resolve(from.Source.Name, strings.ReplaceAll(mention.Value, `\`, "/"))
}

// PathOf returns the file on the disk that an include or a table's from names.
func PathOf(mention *syntax.String) string {
	return (&loader{store: diskStore{}}).nameOf(&file{File: &syntax.File{Source: mention.File}}, mention)
}

// fetch reads a file that the pack mentions.
func (l *loader) fetch(name string, mention *syntax.String) ([]byte, *diag.Error) {
	data, err := l.read(name)
	if err != nil {
		return nil, diag.Errorf(mention.Span, "cannot read %s: %v", diag.Shorten(name, 200), err).
			Hintf("The path starts from the folder of the file that it is written in.")
	}
	return data, l.count(mention.Span, data)
}

func (l *loader) parse(name string, data []byte) *file {
	text, err := sheet.Decode(name, data)
	if err != nil {
		l.errs = append(l.errs, err)
		return nil
	}
	tree, errs := syntax.Parse(text)
	l.errs = append(l.errs, errs...)
	f := &file{File: tree}
	l.files = append(l.files, f)
	l.byIdentity[l.store.identify(name)] = f
	for _, decl := range tree.Decls {
		if include, ok := decl.(*syntax.Include); !ok {
			l.decls = append(l.decls, placed{decl, f})
		} else if included := l.include(f, include.Path); included != nil {
			f.includes = append(f.includes, included)
		} else {
			l.incomplete = true
		}
	}
	return f
}

func (l *loader) include(from *file, mention *syntax.String) *file {
	if len(l.errs) >= diag.MaxErrors {
		return nil
	}
	name := l.nameOf(from, mention)
	if known, ok := l.byIdentity[l.store.identify(name)]; ok {
		return known
	}
	data, err := l.fetch(name, mention)
	if err != nil {
		l.errs = append(l.errs, err)
		return nil
	}
	return l.parse(name, data)
}

// distances returns how many includes lead from f to each file that it reaches.
func (f *file) distances() map[*file]int {
	found := map[*file]int{f: 0}
	for queue := []*file{f}; len(queue) > 0; queue = queue[1:] {
		for _, included := range queue[0].includes {
			if _, seen := found[included]; !seen {
				found[included] = found[queue[0]] + 1
				queue = append(queue, included)
			}
		}
	}
	return found
}
