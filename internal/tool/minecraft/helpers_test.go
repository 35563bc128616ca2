package minecraft_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/tool/format"
	"github.com/luck-engine/luck/internal/tool/minecraft"
	"github.com/luck-engine/luck/odds"
)

// files are those of a data pack, by their paths in data/minecraft, or from the top if they start with a slash.
type files map[string]string

var bareWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.e-]*|[#a-zA-Z_][\w/.-]*(?::[a-z][\w/.-]*)?`)

// quoted makes JSON of a text whose words have no quotes. A colon with no space after it is part of an id.
func quoted(text string) string {
	return bareWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsAny(word[:1], `"-0123456789`) || word == "true" || word == "false" {
			return word
		}
		return `"` + word + `"`
	})
}

func (all files) write(t testing.TB) (folder string) {
	folder = t.TempDir()
	for name, text := range all {
		if !strings.HasPrefix(name, "/") {
			name = "data/minecraft/" + name
		}
		name = filepath.Join(folder, filepath.FromSlash(name)+".json")
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(quoted(text)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// load imports a small pack, which must come out formatted.
func (all files) load(t *testing.T) (*minecraft.Result, *luck.Pack) {
	t.Helper()
	result, err := minecraft.Import(t.Context(), all.write(t), "parts")
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := format.Format(&diag.File{Text: result.Main}); again != result.Main {
		t.Errorf("it is not formatted:\n%s", result.Main)
	}
	pack, err := luck.Parse("imported.luck", result.Main)
	if err != nil {
		t.Fatal(err)
	}
	return result, pack
}

// drops words a drop table as "item chance mean min-max; …", for a question such as "chest luck=2 tool=shears".
func drops(t *testing.T, pack *luck.Pack, question string) string {
	t.Helper()
	words, actor := strings.Fields(question), pack.NewActor(1)
	for _, setting := range words[1:] {
		name, text, _ := strings.Cut(setting, "=")
		value := luck.Text(strings.Trim(text, `"`))
		var number float64
		if _, err := fmt.Sscan(text, &number); err == nil {
			value = luck.Float(number)
		} else if text == "true" || text == "false" {
			value = luck.Bool(text == "true")
		}
		stat, err := pack.Stat(name)
		if err != nil {
			t.Fatal(err)
		}
		if err := actor.Set(stat, value); err != nil {
			t.Fatal(err)
		}
	}
	table, err := odds.Drops(t.Context(), actor, words[0])
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, d := range table {
		rows = append(rows, fmt.Sprintf("%s %s %s %s-%s", d.Item.Text(), d.Chance.Rat().RatString(), d.Mean.Rat().RatString(), d.Min, d.Max))
	}
	slices.Sort(rows)
	return strings.Join(rows, "; ")
}

func pool(entries string) string { return `{pools: [{rolls: 1, entries: [` + entries + `]}]}` }

func item(name string, more ...string) string {
	return `{` + strings.Join(append([]string{"type: item", "name: " + name}, more...), ", ") + `}`
}

func when(conditions string) string { return "conditions: [" + conditions + "]" }
func with(functions string) string  { return "functions: [" + functions + "]" }
func count(n string) string         { return "{function: set_count, count: " + n + "}" }
func nested(value string) string    { return "{type: loot_table, value: " + value + "}" }

const coin = `{condition: random_chance, chance: 0.5}`
