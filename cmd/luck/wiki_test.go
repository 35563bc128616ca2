package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func runWiki(args ...string) (string, error) {
	var out strings.Builder
	root := newRoot()
	root.SetOut(&out)
	root.SetArgs(append([]string{"wiki"}, args...))
	err := root.Execute()
	return out.String(), err
}

func TestGamePagesAreFresh(t *testing.T) {
	t.Chdir("../..")
	for _, args := range []string{
		"starship --out docs/games/starship.md",
		"swlor-2020 --out docs/games/swlor-2020.md",
		"remixed-dungeon --out docs/games/remixed-dungeon.md",
		"remixed-dungeon --lang ru --out docs/games/remixed-dungeon.ru.md",
	} {
		if out, err := runWiki(strings.Fields(args + " --check")...); err != nil {
			t.Errorf("%v\n%sThat is: go run ./cmd/luck wiki %s", err, out, args)
		}
	}
}

func TestCheckAllowsWindowsLineEnds(t *testing.T) {
	text, err := runWiki("reroll-luck")
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "luck.md")
	if err := os.WriteFile(file, []byte("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := runWiki("reroll-luck", "--out", file, "--check"); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
