package lsp

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/syntax"
)

// file is a path, or the URI of a document that has none.
type file struct {
	path string
	key  string // the same for all the paths of one file
}

func fileAt(path string) file {
	key, err := filepath.EvalSymlinks(path)
	if err != nil { // it may be about to be saved
		folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
		if key = filepath.Clean(path); folder != "" {
			key = filepath.Join(folder, filepath.Base(path))
		}
	}
	if onWindows {
		key = strings.ToLower(key)
	}
	return file{path, key}
}

func isPackName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".luck") }

// content is the bytes of a file, if a pack could read it.
type content struct {
	text  string
	found bool
}

// files knows the packs on the disk, and which file needs which.
type files struct {
	mu       sync.Mutex
	stored   map[string]storedFile // by key
	parsed   map[string]parsedFile // by key
	searched map[search][]file
}

type storedFile struct {
	content
	size     int64
	modified time.Time
}

type parsedFile struct {
	text             string
	includes, tables []file
}

// search is a folder in which to look for packs, and whether to look below it.
type search struct {
	folder string
	deep   bool
}

func newFiles() *files {
	return &files{stored: map[string]storedFile{}, parsed: map[string]parsedFile{}, searched: map[search][]file{}}
}

// outdate has the folders searched again. A change to a known file is noticed without it.
func (all *files) outdate() {
	all.mu.Lock()
	defer all.mu.Unlock()
	clear(all.searched)
}

func (all *files) read(v *view, f file) content {
	if d, ok := v.documents[f.key]; ok {
		return content{d.text, true}
	}
	info, err := os.Stat(f.path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > ir.MaxPackBytes {
		return content{}
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	known := all.stored[f.key]
	if !known.found || known.size != info.Size() || !known.modified.Equal(info.ModTime()) {
		data, err := os.ReadFile(f.path)
		known = storedFile{content{string(data), err == nil}, info.Size(), info.ModTime()}
		all.stored[f.key] = known
	}
	return known.content
}

// needs returns what a pack's file names.
func (all *files) needs(v *view, f file) parsedFile {
	text := all.read(v, f).text
	all.mu.Lock()
	defer all.mu.Unlock()
	if known := all.parsed[f.key]; known.text == text {
		return known
	}
	if !strings.Contains(text, "include") && !strings.Contains(text, "from") {
		return parsedFile{} // which spares a pack in one file a parse at each keystroke
	}
	parsed := parsedFile{text: text}
	if src, err := sheet.Decode(f.path, []byte(text)); err == nil {
		tree, _ := syntax.Parse(src)
		for _, decl := range tree.Decls {
			switch path := pathIn(decl); {
			case path == nil:
			case decl.Head().Name == nil:
				parsed.includes = append(parsed.includes, fileAt(check.PathOf(path)))
			default:
				parsed.tables = append(parsed.tables, fileAt(check.PathOf(path)))
			}
		}
	}
	all.parsed[f.key] = parsed
	return parsed
}

// pathIn returns where a declaration names a file, or nil.
func pathIn(decl syntax.Decl) *syntax.String {
	switch decl := decl.(type) {
	case *syntax.Include:
		return decl.Path
	case *syntax.Table:
		return decl.From
	}
	return nil
}

// candidates returns the packs that might need an open document: those that
// are open, in the workspace, in its folder, or in the folder above that.
func (all *files) candidates(v *view) (found []file) {
	searches := map[search]bool{}
	for _, folder := range v.folders {
		searches[search{folder, true}] = true
	}
	for _, d := range v.documents {
		if d.isPack {
			found = append(found, d.file)
		}
		if folder := filepath.Dir(d.path); filepath.IsAbs(folder) {
			searches[search{folder, false}], searches[search{filepath.Dir(folder), false}] = true, true
		}
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	maps.DeleteFunc(all.searched, func(s search, _ []file) bool { return !searches[s] })
	for s := range searches {
		if _, done := all.searched[s]; !done || !s.deep { // one folder is quick to list
			all.searched[s] = s.run()
		}
		found = append(found, all.searched[s]...)
	}
	return found
}

// maxSearched bounds the folders of one search, in case the workspace is a whole disk.
const maxSearched = 20_000

// run goes breadth first, so that what it leaves out is the deepest.
func (s search) run() (found []file) {
	for i, folders := 0, []string{s.folder}; i < min(len(folders), maxSearched); i++ {
		entries, _ := os.ReadDir(folders[i]) // what cannot be read has no packs for us
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, "."):
			case entry.Type()&fs.ModeDir == 0 && isPackName(name):
				found = append(found, fileAt(filepath.Join(folders[i], name)))
			case entry.IsDir() && s.deep && name != "node_modules":
				folders = append(folders, filepath.Join(folders[i], name))
			}
		}
	}
	return found
}

// graph is which files need which, by their keys.
type graph struct {
	packs    map[string]file
	neededBy map[string][]string
}

func (all *files) graph(v *view, also ...file) graph {
	g := graph{map[string]file{}, map[string][]string{}}
	for queue := append(all.candidates(v), also...); len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		if _, seen := g.packs[f.key]; seen {
			continue
		}
		g.packs[f.key] = f
		parsed := all.needs(v, f)
		for _, needed := range slices.Concat(parsed.includes, parsed.tables) {
			g.neededBy[needed.key] = append(g.neededBy[needed.key], f.key)
		}
		queue = append(queue, parsed.includes...)
	}
	return g
}

// rootsOf returns the files whose packs hold a file, the nearest first.
func (g graph) rootsOf(key string) (roots []file) {
	seen := map[string]bool{key: true}
	for queue := []string{key}; len(queue) > 0; queue = queue[1:] {
		if f, isPack := g.packs[queue[0]]; isPack {
			roots = append(roots, f)
		}
		for _, outer := range slices.Sorted(slices.Values(g.neededBy[queue[0]])) {
			if !seen[outer] {
				seen[outer], queue = true, append(queue, outer)
			}
		}
	}
	return roots
}
