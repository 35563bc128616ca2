package words

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/luck-engine/luck/internal/num"
)

func TestRussianHasJustThePhrasesInUse(t *testing.T) {
	said, slot := regexp.MustCompile(`(?:\.Say|\.Phrase|\bsaid)\(("(?:\\.|[^"])*")`), regexp.MustCompile(`\{\d\}`)
	slots := func(phrase string) []string { return slices.Sorted(slices.Values(slot.FindAllString(phrase, -1))) }
	used := map[string]bool{}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if entry != nil && entry.Name() == "node_modules" { // npm may be rewriting it
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		code, err := os.ReadFile(path)
		for _, match := range said.FindAllSubmatch(code, -1) {
			phrase, _ := strconv.Unquote(string(match[1]))
			used[phrase] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for phrase := range used {
		if russian[phrase] == "" && strings.ContainsFunc(phrase, unicode.IsLetter) {
			t.Errorf("%q has no translation", phrase)
		}
	}
	for phrase, translation := range russian {
		if !used[phrase] || !slices.Equal(slots(phrase), slots(translation)) {
			t.Errorf("%q is not in use, or %q has other parts", phrase, translation)
		}
	}
}

func TestChancesNeverRoundToACertainty(t *testing.T) {
	for p, want := range map[[2]int64]string{
		{0, 1}: "0%", {1, 1}: "100%", {25, 69}: "36.2%", {1, 16}: "6.25%", {1, 30000}: "0.0033%", {29999, 30000}: "99.9967%",
	} {
		if got := new(Lang).Chance(num.Ratio(p[0], p[1])).String(); got != want {
			t.Errorf("%d/%d is %s, want %s", p[0], p[1], got, want)
		}
	}
}
