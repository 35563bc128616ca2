package bridge

import (
	"errors"
	"io/fs"
	"strings"
)

// folder is the files that a game passed, by name. testing/fstest has the like,
// but would add much to a WebAssembly build.
type folder map[string]string

func (f folder) Open(name string) (fs.File, error) {
	text, given := f[name]
	if !given {
		return nil, errors.New("it is not among the files that were given")
	}
	return file{strings.NewReader(text)}, nil
}

type file struct{ *strings.Reader }

func (file) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (file) Close() error               { return nil }
