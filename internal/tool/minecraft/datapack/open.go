package datapack

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
)

// Open lists the pack at a path: a folder, a zip, a jar, or one table. A table
// or a folder within data/ is chosen from the pack around it.
func Open(name string) (*Pack, error) {
	p := &Pack{tags: map[string]*Tag{}}
	if err := Guard(func() { p.open(name) }); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// listing is the files under a path that may hold loot.
type listing struct {
	*Pack
	name     string
	found    []*file
	metas    map[string]*file // each pack.mcmeta, by its root
	archives []*file
	listed   int
	bytes    uint64
}

func (p *Pack) open(name string) {
	info, err := os.Stat(name)
	abortIfUnreadable(name, err)
	if !info.IsDir() && !info.Mode().IsRegular() {
		Abort(diag.Errorf(diag.Span{}, "%s is neither a file nor a folder", diag.Printable(name)))
	}
	if p.newListing(name).chooseWithin(name) {
		return
	}
	l := p.newListing(name)
	switch {
	case info.IsDir():
		l.listFolder(name, "")
	case isArchive(name):
		l.listArchiveFile(name, info.Size())
	default:
		id := strings.ToLower(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
		p.Chosen, p.files[Tables] = []string{id}, map[string][]*file{id: {diskFile(name, info)}}
		return
	}
	l.stack()
	if p.Chosen = p.ids(Tables); len(p.Chosen) == 0 {
		Abort(l.noTables())
	}
}

// newListing starts the pack afresh.
func (p *Pack) newListing(name string) *listing {
	p.files, p.Warnings = map[Registry]map[string][]*file{}, nil
	return &listing{Pack: p, name: diag.Printable(name), metas: map[string]*file{}}
}

func isArchive(name string) bool {
	source, err := os.Open(name)
	abortIfUnreadable(name, err)
	defer source.Close()
	start, _ := io.ReadAll(io.LimitReader(source, 2))
	return string(start) == "PK" || hasArchiveName(name)
}

func hasArchiveName(name string) bool {
	return slices.Contains([]string{".zip", ".jar"}, strings.ToLower(path.Ext(name)))
}

func (l *listing) hasTables() bool {
	return slices.ContainsFunc(l.found, func(f *file) bool { return f.registry == Tables })
}

func (l *listing) noTables() *diag.Error {
	err := diag.Errorf(diag.Span{}, "%s has no loot tables", l.name)
	if len(l.archives) > 0 {
		return err.Hintf("It holds other archives, such as %s. Import one of those.", l.archives[0].name)
	}
	return err.Hintf("Java Edition keeps them in data/NAMESPACE/loot_table, or loot_tables. A table that is elsewhere can be imported alone.")
}

// chooseWithin lists the pack around a path within data/, and reports whether there are tables at the path.
func (l *listing) chooseWithin(name string) bool {
	data, below := enclosingData(name)
	if data == "" {
		return false
	}
	// A folder can be called data for other reasons, so only what a pack would have in it is listed.
	namespaces, _ := os.ReadDir(data)
	for _, namespace := range namespaces {
		folders, _ := os.ReadDir(filepath.Join(data, namespace.Name()))
		for _, folder := range folders {
			within := "data/" + namespace.Name() + "/" + folder.Name() + "/"
			if folder.IsDir() && (strings.EqualFold(folder.Name(), "tags") || locate(strings.ToLower(within)+"x.json").registry != "") {
				l.listFolder(filepath.Join(data, namespace.Name(), folder.Name()), within)
			}
		}
	}
	l.stack()
	for _, id := range l.ids(Tables) {
		asked := slices.DeleteFunc(slices.Clone(l.files[Tables][id]), func(f *file) bool { return !strings.HasPrefix(f.path+"/", below) })
		if len(asked) > 0 {
			l.Chosen, l.files[Tables][id] = append(l.Chosen, id), asked
		}
	}
	return len(l.Chosen) > 0
}

// enclosingData returns the data folder in which a path would hold tables, and the path from there in lower case.
func enclosingData(name string) (data, below string) {
	whole, err := filepath.Abs(name)
	abortIfUnreadable(name, err)
	for data = name; filepath.Dir(whole) != whole; data, whole = filepath.Join(data, ".."), filepath.Dir(whole) {
		below = strings.ToLower(filepath.Base(whole)) + "/" + below
		if parts := strings.Split(below, "/"); parts[0] == "data" && (len(parts) <= 3 || registryOf(parts[2]) == Tables) {
			return data, below
		}
	}
	return "", ""
}

func diskFile(name string, info fs.FileInfo) *file {
	return &file{name: diag.Printable(name), size: uint64(info.Size()), open: func() (io.ReadCloser, error) { return os.Open(name) }}
}

func (l *listing) listFolder(folder, prefix string) {
	entries, err := os.ReadDir(folder)
	abortIfUnreadable(folder, err)
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		l.count()
		if isLitter(entry.Name()) {
			continue
		}
		info, err := os.Stat(name)
		switch {
		case entry.IsDir():
			l.listFolder(name, prefix+entry.Name()+"/")
		case err == nil && info.Mode().IsRegular():
			l.add(prefix+entry.Name(), diskFile(name, info))
		case entry.Type() == fs.ModeSymlink:
			l.Warnings = append(l.Warnings, diag.Printable(name)+" is a link that does not lead to a file, and was not read")
		}
	}
}

// isLitter reports whether a file or folder is one that macOS or version control adds.
func isLitter(name string) bool {
	return name == "__MACOSX" || name == ".git" || strings.HasPrefix(name, "._")
}

func (l *listing) listArchiveFile(name string, size int64) {
	if size > maxArchiveBytes {
		Abort(diag.Limitf(diag.Span{}, "%s is larger than %d GB", l.name, maxArchiveBytes>>30).Hintf(importLess))
	}
	source, err := os.Open(name)
	abortIfUnreadable(name, err)
	l.archive = source
	l.listArchive(l.name, source, size)
	// Since 1.18, the server's jar holds the game in another.
	inner := slices.IndexFunc(l.archives, func(f *file) bool { return strings.HasPrefix(f.path, "meta-inf/versions/") })
	if inner >= 0 && !l.hasTables() {
		data := l.archives[inner].read(maxTotalBytes)
		l.listArchive(l.archives[inner].name, bytes.NewReader(data), int64(len(data)))
	}
}

func (l *listing) listArchive(name string, source io.ReaderAt, size int64) {
	archive, err := zip.NewReader(source, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		Abort(diag.Errorf(diag.Span{}, "cannot read %s: %v", name, err).Hintf("It may be cut short, or be another kind of archive. Unpack it, and import the folder."))
	}
	for _, entry := range archive.File {
		l.count()
		within := strings.TrimPrefix(path.Clean(strings.ReplaceAll(entry.Name, `\`, "/")), "/")
		f := &file{name: name + "/" + diag.Printable(within), size: entry.UncompressedSize64, open: entry.Open}
		const encrypted = 1 // the bit of the flags
		switch {
		case !entry.Mode().IsRegular() || slices.ContainsFunc(strings.Split(within, "/"), isLitter):
		case strings.Contains("/"+strings.ReplaceAll(entry.Name, `\`, "/"), "/../"):
			l.Warnings = append(l.Warnings, name+"/"+diag.Shorten(entry.Name, 200)+` has ".." in its name, and was not read`)
		case entry.Flags&encrypted != 0:
			f.open = func() (io.ReadCloser, error) { return nil, errors.New("it has a password") }
			fallthrough
		default:
			l.add(within, f)
		}
	}
}

func (l *listing) count() {
	if l.listed++; l.listed > maxListed {
		Abort(diag.Limitf(diag.Span{}, "%s holds more than %s files", l.name, show.Whole(maxListed)).Hintf(importLess))
	}
}

func (l *listing) add(within string, f *file) {
	f.location = locate(strings.ToLower(within))
	switch folder, base := path.Split(f.path); {
	case f.registry != "":
		if f.size > maxTotalBytes-l.bytes {
			Abort(diag.Limitf(diag.Span{}, "%s holds more than %d MB of loot tables, tags and recipes", l.name, maxTotalBytes>>20).Hintf(importLess))
		}
		l.found, l.bytes = append(l.found, f), l.bytes+f.size
	case base == "pack.mcmeta":
		l.metas[folder] = f
	case hasArchiveName(base):
		l.archives = append(l.archives, f)
	}
}
