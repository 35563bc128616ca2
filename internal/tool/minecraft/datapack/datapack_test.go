package datapack

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
)

func TestFractions(t *testing.T) {
	for literal, want := range map[string]string{
		"0.14285715": "1/7", "0.060000002": "3/50", "0.142857": "142857/1000000", "0.33333334": "1/3", "-0.6666667": "-2/3",
		"5.0E-4": "1/2000", "8.333334E-4": "1/1200", "0.12345600": "1929/15625", "123456789": "123456789", "2.0000002": "2",
		"1234567.75": "1234568", "1e-999999999": "0", "-0.0": "0",
	} {
		if got, ok := fraction(literal); !ok || got.Exact() != want {
			t.Errorf("%s is %s, not %s", literal, got.Exact(), want)
		}
	}
}

func zipped(t *testing.T, files map[string]string, stated ...*zip.FileHeader) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, _ := archive.Create(name)
		entry.Write([]byte(files[name]))
	}
	for _, header := range stated {
		archive.CreateRaw(header)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func written(t *testing.T, files map[string]string) (folder string) {
	folder = t.TempDir()
	for name, text := range files {
		name = filepath.Join(folder, filepath.FromSlash(name))
		os.MkdirAll(filepath.Dir(name), 0o777)
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// contents words what is at a path: each table's id and text, the tag t if there is one, and the warnings or the error.
func contents(name string) string {
	p, err := Open(name)
	if err != nil {
		return err.Error()
	}
	defer p.Close()
	var words []string
	if err := Guard(func() {
		for _, id := range p.Chosen {
			words = append(words, id+"="+p.Find(Tables, id).Compact())
		}
		words = append(words, p.Tag("t").Items...)
	}); err != nil {
		return err.Error()
	}
	return strings.Join(append(words, p.Warnings...), " ")
}

const table = "data/mod/loot_table/a.json"

func TestArchivesAsPeopleMakeThem(t *testing.T) {
	for _, c := range []struct {
		files map[string]string
		want  string
	}{
		{map[string]string{"My Pack/" + table: "1", "__MACOSX/My Pack/" + table: "\x00", "My Pack/data/mod/loot_table/._a.json": "\x00"}, "mod:a=1"},
		{map[string]string{`.\Data\Mod\Loot_Tables\A.JSON`: "\uFEFF[\r\n1]\r\n"}, "mod:a=[1]"},
		{map[string]string{"data/" + table: "1"}, "mod:a=1"},
		{map[string]string{table: "1", "data/mod/loot_tables/a.json": "2"}, "mod:a=1"},
		{map[string]string{"src/main/" + table: "1", "src/generated/data/minecraft/loot_table/b.json": "2"}, "b=2 mod:a=1"},
		{map[string]string{"META-INF/versions/1.21/server.jar": zipped(t, map[string]string{table: "1"})}, "mod:a=1"},
		{map[string]string{table: "1", "data/minecraft/datapacks/trial/" + table: "2"},
			"mod:a=1 1 inner pack left out, as optional or for other versions of the game: data/minecraft/datapacks/trial"},
		{map[string]string{
			"pack.mcmeta": `{"pack": {"pack_format": 48, "supported_formats": [48, 71]}, "overlays": {"entries": [
				{"directory": "old", "formats": 48}, {"directory": "z", "formats": {"min_inclusive": 57, "max_inclusive": 99}},
				{"directory": "new", "min_format": [71, 0], "max_format": 99}]}}`,
			table: "1", "old/" + table: "2", "z/" + table: "3", "new/" + table: "4",
			"data/minecraft/tags/item/t.json": `{"values": ["lost"]}`, "z/data/minecraft/tags/item/t.json": `{"replace": true, "values": ["x"]}`,
			"new/data/minecraft/tags/item/t.json": `{"values": ["y"]}`,
		}, "mod:a=4 x y 1 inner pack left out, as optional or for other versions of the game: old"},
	} {
		if got := contents(filepath.Join(written(t, map[string]string{"pack": zipped(t, c.files)}), "pack")); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.files, got, c.want)
		}
	}
}

func TestArchivesThatAreNotRead(t *testing.T) {
	for want, data := range map[string]string{
		"not a valid zip file":            zipped(t, map[string]string{table: "1"})[:60],
		"has no loot tables":              zipped(t, map[string]string{"assets/a.json": "1"}),
		"such as":                         zipped(t, map[string]string{"packs/inner.zip": ""}),
		"have the same id":                zipped(t, map[string]string{"one/" + table: "1", "two/" + table: "2"}),
		`has ".." in its name`:            zipped(t, map[string]string{table: "1", "data/mod/loot_table/../../../../b.json": "2"}),
		"has a password":                  zipped(t, nil, &zip.FileHeader{Name: table, Flags: 1}),
		"a.json holds more than 16 MB":    zipped(t, nil, &zip.FileHeader{Name: table, UncompressedSize64: 17 << 20}),
		"pack.zip holds more than 128 MB": zipped(t, nil, &zip.FileHeader{Name: table, UncompressedSize64: 1 << 40}),
	} {
		if got := contents(filepath.Join(written(t, map[string]string{"pack.zip": data}), "pack.zip")); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestAnArchiveCannotUnderstateASize(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	entry, _ := archive.CreateRaw(&zip.FileHeader{Name: table, UncompressedSize64: 2, CompressedSize64: 1000})
	entry.Write(bytes.Repeat([]byte("1"), 1000))
	archive.Close()
	if got := contents(filepath.Join(written(t, map[string]string{"pack.zip": data.String()}), "pack.zip")); !strings.HasPrefix(got, "cannot read") {
		t.Error(got)
	}
}

func TestPathsWithinAPack(t *testing.T) {
	folder := written(t, map[string]string{
		"data/pack/data/mod/loot_table/chests/a.json": "1", "data/pack/data/mod/loot_table/chests_b.json": "2",
		"data/pack/data/mod/datapacks/extra/" + table: "3", "data/pack/data/minecraft/tags/item/t.json": `{"values": ["x"]}`,
		"data/pack/My Chest.JSON": "4",
	})
	for within, want := range map[string]string{
		"data":                              "mod:chests/a=1 mod:chests_b=2 x",
		"data/mod":                          "mod:chests/a=1 mod:chests_b=2 x",
		"data/mod/loot_table/chests":        "mod:chests/a=1 x",
		"data/mod/loot_table/chests_b.json": "mod:chests_b=2 x",
		"My Chest.JSON":                     "my chest=4",
	} {
		if got := contents(filepath.Join(folder, "data", "pack", filepath.FromSlash(within))); got != want {
			t.Errorf("%s\n got %s\nwant %s", within, got, want)
		}
	}
}

func TestTooManyValuesAreALimit(t *testing.T) {
	values := maxValues - 2
	if err := Guard(func() { parse("a.json", []byte("[1, 2]"), &values) }); !diag.IsLimit(err) {
		t.Errorf("got %v", err)
	}
}
