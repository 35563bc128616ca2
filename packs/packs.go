// Package packs holds the built-in packs: three real games, and recipes for
// common kinds of luck.
package packs

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/public"
)

//go:embed games recipes
var files embed.FS

// Files returns the packs' text, as games/NAME.luck and recipes/NAME.luck. A
// file whose name ends in -base is only included by others.
func Files() fs.FS { return files }

func paths() []string {
	all, _ := fs.Glob(files, "*/*.luck")
	all = slices.DeleteFunc(all, func(file string) bool { return strings.HasSuffix(file, "-base.luck") })
	slices.SortFunc(all, func(a, b string) int {
		return strings.Compare(strings.TrimSuffix(a, ".luck"), strings.TrimSuffix(b, ".luck"))
	})
	return all
}

func nameOf(file string) string { return strings.TrimSuffix(path.Base(file), ".luck") }

// Names returns the names of the built-in packs, games first.
func Names() (names []string) {
	for _, file := range paths() {
		names = append(names, nameOf(file))
	}
	return names
}

// Path returns where a built-in pack is in [Files], and whether there is one of that name.
func Path(name string) (string, bool) {
	for _, file := range paths() {
		if nameOf(file) == name {
			return file, true
		}
	}
	return "", false
}

// Load loads a built-in pack by name, such as "starship".
func Load(name string) (*luck.Pack, error) {
	file, found := Path(name)
	if !found {
		err := diag.Errorf(diag.Span{}, "there is no built-in pack called %s", name).Hintf("Choose from: %s.", strings.Join(Names(), ", "))
		return nil, public.Error(diag.CodeName, err)
	}
	return luck.Load(files, file)
}
