package main

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// These files cannot be written in a script, which is text with LF endings.
func TestFmtKeepsHowAFileWasSaved(t *testing.T) {
	for _, c := range []struct {
		name, saved, want string
		fails             bool
	}{
		{"CRLF and a byte-order mark", "\uFEFFstat a=1\r\nevent b", "\uFEFFstat a = 1\r\nevent b\r\n", false},
		{"UTF-16", "\xff\xfe#\x00\xe9\x00", "#é\n", false},
		{"Windows-1252", "stat a=1 # caf\xe9", "stat a=1 # caf\xe9", true},
		{"only space", " \n", "", false},
	} {
		name := filepath.Join(t.TempDir(), "mine.luck")
		if err := os.WriteFile(name, []byte(c.saved), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := new(fmtFlags).formatFile(name)
		if got, _ := os.ReadFile(name); string(got) != c.want || (err != nil) != c.fails {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestFmtKeepsLinksAndModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "mine.luck"), filepath.Join(dir, "link.luck")
	if err := os.WriteFile(target, []byte("stat a=1"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("mine.luck", link); err != nil {
		t.Fatal(err)
	}
	if _, err := new(fmtFlags).formatFile(link); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	mode := info.Mode()
	to, _ := os.Readlink(link)
	if entries, _ := os.ReadDir(dir); string(text) != "stat a = 1\n" || mode != 0o700 || to != "mine.luck" || len(entries) != 2 {
		t.Errorf("got %q with mode %v, a link to %q, and %d files", text, mode, to, len(entries))
	}
}

func TestFmtRefusesHugeFiles(t *testing.T) {
	name := filepath.Join(t.TempDir(), "huge.luck")
	if err := os.WriteFile(name, make([]byte, ir.MaxPackBytes+1), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := new(fmtFlags).formatFile(name); !diag.IsLimit(err) {
		t.Errorf("got %v", err)
	}
}
