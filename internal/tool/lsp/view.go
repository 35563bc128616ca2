package lsp

import (
	"maps"
	"slices"
)

// document is a file that the editor has open. Its text wins over the disk's.
type document struct {
	file
	uri     string
	text    string
	version int
	isPack  bool // and not a table
	// changed and saved are the numbers of the views in which it last was.
	changed, saved int
}

// view is what the editor has open at one moment. It does not change once it is shared.
type view struct {
	number    int
	documents map[string]document // by their files' keys
	folders   []string
}

func (v *view) next() *view {
	next := &view{v.number + 1, map[string]document{}, v.folders}
	maps.Copy(next.documents, v.documents)
	return next
}

// fileOf returns the file that a URI means. One that is open stays the same
// file even if the disk changes under it.
func (v *view) fileOf(uri string) file {
	for _, d := range v.documents {
		if d.uri == uri {
			return d.file
		}
	}
	if path, ok := pathOf(uri, onWindows); ok {
		return fileAt(path)
	}
	return file{uri, uri}
}

// fileAt is the function of that name, for a path that an open document may have.
func (v *view) fileAt(path string) file {
	for _, d := range v.documents {
		if d.path == path {
			return d.file
		}
	}
	return fileAt(path)
}

// uriOf spells that of an open file as the editor does.
func (v *view) uriOf(f file) string {
	if d, ok := v.documents[f.key]; ok {
		return d.uri
	}
	return uriOf(f.path, onWindows)
}

func (v *view) open(params syncParams) {
	opened := params.TextDocument
	f := v.fileOf(opened.URI)
	v.documents[f.key] = document{file: f, uri: opened.URI, text: opened.Text, version: opened.Version, isPack: opened.LanguageID == "luck" || isPackName(f.path)}
}

func (v *view) change(params syncParams) {
	v.edit(params.TextDocument.URI, func(d *document) {
		for _, change := range params.ContentChanges {
			if change.Range == nil {
				d.text = change.Text
				continue
			}
			start, end := newLines(d.text).offsets(*change.Range)
			d.text = d.text[:start] + change.Text + d.text[end:]
		}
		d.version, d.changed = params.TextDocument.Version, v.number
	})
}

func (v *view) save(uri string) { v.edit(uri, func(d *document) { d.saved = v.number }) }

func (v *view) close(uri string) { delete(v.documents, v.fileOf(uri).key) }

func (v *view) edit(uri string, change func(*document)) {
	if d, ok := v.documents[v.fileOf(uri).key]; ok {
		change(&d)
		v.documents[d.key] = d
	}
}

// with returns a view in which some files have other texts, for trying an edit out.
func (v *view) with(texts map[file]string) *view {
	tried := v.next()
	for f, text := range texts {
		tried.documents[f.key] = document{file: f, text: text}
	}
	return tried
}

func (v *view) changeFolders(added, removed []resource) {
	v.folders = slices.Clone(v.folders)
	for _, folder := range removed {
		path, _ := pathOf(folder.URI, onWindows)
		v.folders = slices.DeleteFunc(v.folders, func(known string) bool { return known == path })
	}
	for _, folder := range added {
		if path, ok := pathOf(folder.URI, onWindows); ok {
			v.folders = append(v.folders, path)
		}
	}
}

// isSaved reports whether a pack has not been typed in since one of its files was saved.
func (v *view) isSaved(p *pack) bool {
	changed, saved := 0, 0
	for _, read := range p.reads {
		d := v.documents[read.key]
		changed, saved = max(changed, d.changed), max(saved, d.saved)
	}
	return saved >= changed
}
