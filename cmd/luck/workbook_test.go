package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// packBeside copies a workbook, which a script cannot hold, and writes a pack that reads it.
func packBeside(t *testing.T, name string) (pack, book string) {
	folder := t.TempDir()
	pack = filepath.Join(folder, "mine.luck")
	if err := errors.Join(os.CopyFS(folder, os.DirFS("testdata/workbooks")), os.WriteFile(pack, []byte(`table ores from "`+name+`"`), 0o600)); err != nil {
		t.Fatal(err)
	}
	return pack, filepath.Join(folder, name)
}

// The first sheet gives stone 0.93 and gem 0.07. Sheet Seen tallies 930 and 70, with a title and a total.
func TestWorkbooksAsTablesAndLogs(t *testing.T) {
	pack, log := packBeside(t, "mine.xlsx")
	for want, args := range map[string][]string{
		"| gem   | 0.07  |":         {"bundle", pack},
		`"verdict":"fits","n":1000`: {"audit", pack, "pick o in ores by o.share", log, "--sheet", "seen", "--json"},
	} {
		var out strings.Builder
		root := newRoot()
		root.SetArgs(args)
		root.SetOut(&out)
		if err := root.Execute(); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got %s, %v; want %s", args[0], &out, err, want)
		}
	}
}

func TestErrorsOnACoverSheetNameTheOthers(t *testing.T) {
	pack, log := packBeside(t, "cover.xlsx")
	for _, args := range [][]string{{"odds", pack, "pick o in ores by o.share"}, {"audit", pack, "d6", log}} {
		root := newRoot()
		root.SetArgs(args)
		if err := root.Execute(); err == nil || !strings.Contains(err.Error(), `"Sheet1" was read. The workbook also has "Ores"`) {
			t.Errorf("%s: got %v", args[0], err)
		}
	}
}
