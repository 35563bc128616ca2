package bundle

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/packs"
)

func load(t *testing.T, files fs.FS, name string) *ir.Program {
	t.Helper()
	p, err := check.Load(files, name, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func folder(files map[string]string) fs.FS {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

// play lists a pack's tables, what an actor with every source rolls from a seed, and its save.
func play(p *ir.Program) (lines []string) {
	for _, table := range p.Tables {
		for _, c := range table.Columns {
			lines = append(lines, fmt.Sprint(table.Name, c.Name, c.Values, c.Rates))
		}
	}
	pack := actor.NewPack(p)
	hero := pack.NewActor(7)
	for _, source := range p.Sources {
		hero.SetRank(source, 1, source.Ranks)
	}
	for range 5 {
		for _, event := range p.Events {
			hero.Fire(event, nil)
		}
		for _, name := range p.Names("rule", "bag") {
			roll, _ := pack.Named(name)
			v, err := roll.Run(hero, actor.Hooks{})
			lines = append(lines, fmt.Sprint(name, v, err != nil))
		}
	}
	return append(lines, string(hero.Save()))
}

func same(t *testing.T, p *ir.Program) string {
	t.Helper()
	text, warnings, err := Bundle(p)
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	want, got := play(p), play(load(t, folder(map[string]string{"one.luck": text}), "one.luck"))
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q\nfrom:\n%s", got, want, text)
	}
	return text
}

func TestBuiltInPacksRollTheSame(t *testing.T) {
	for _, name := range packs.Names() {
		path, _ := packs.Path(name)
		t.Run(name, func(t *testing.T) { same(t, load(t, packs.Files(), path)) })
	}
}

func TestGeneratedPacksRollTheSame(t *testing.T) {
	for seed := range uint64(40) {
		for _, text := range []string{packgen.PackWith(seed, packgen.AllForms), packgen.PackWithSources(seed)} {
			declarations, rules, _ := strings.Cut(text, "rule ")
			same(t, load(t, folder(map[string]string{"base.luck": declarations, "main.luck": "include \"base.luck\"\nrule " + rules}), "main.luck"))
		}
	}
}

func TestOverridesKeepTheirPlace(t *testing.T) {
	got := same(t, load(t, folder(map[string]string{
		"hard.luck": `game "Hard"
include "lib/base.luck"
include "lib/../lib/base.luck"

## Rarer now.
@was "critical"
override rule crit = chance(1%) # was 5%
@hidden
override event hit
override table ores from "ores.csv" numbered
expect odds(crit) == 1%
`,
		"ores.csv": "Ore;Rate\ntin;12,5 %\ntin;Always\n",
		"lib/base.luck": "game \"Base\"\r\ninclude \"../hard.luck\"\r\n## Things that happen.\r\nevent hit, miss\r\n\r\n# Combat\r\n\r\n" +
			"## Common.\r\n@icon \"x\"\r\nrule crit = chance(5%)\r\nexpect odds(crit) == 5%\r\ntable ores\r\n| ore |\r\n| old |\r\nrule ore = pick o in ores\r\n## Documents nothing.",
	}), "hard.luck"))
	const want = `game "Hard"

# From base.luck

@hidden
event hit
## Things that happen.
event miss

# Combat

## Rarer now.
@was "critical"
rule crit = chance(1%) # was 5%
table ores numbered
  | Ore | Rate  |
  | tin | 12.5% |
  | tin | 100%  |
rule ore = pick o in ores
## Documents nothing.

# End of base.luck

expect odds(crit) == 1%
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func withTable(t *testing.T, csv, rules string) *ir.Program {
	return load(t, folder(map[string]string{"p.luck": "table t from \"t.csv\"\n" + rules, "t.csv": csv}), "p.luck")
}

func TestAwkwardCells(t *testing.T) {
	for _, csv := range []string{
		"a|b,v\n-,-\nx | y,a\\|b\nend\\,# no comment\n\"say \"\"hi\"\"\",\n",
		"k,\"Two\nLines\",flag\n1,\"1 in 2,500\",TRUE\n2,1E-30,False\n3,−1 250,true\n",
		"k;v\na;1.250\nb;0,5\nTotal;1250,5\n",
		"k,v\n",
	} {
		same(t, withTable(t, csv, "rule keys = [r for r in t]"))
	}
}

func TestCellsThatCannotBeInlined(t *testing.T) {
	for csv, want := range map[string]string{
		"k,v\na,\"one\ntwo\"\n": "t.csv:2:3: column v has a line break",
		"k;v\na;1.250\n":        "t.csv:2:3: column v is text, but inline it would hold numbers",
	} {
		for _, reader := range []string{"rule r = t[1].v", "stat s = t[1].v", `expect t[1].v != ""`, "scenario s lasting 1s { every 1s: t[1].v }"} {
			if _, _, err := Bundle(withTable(t, csv, reader)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("with %s: got %v, want %s", reader, err, want)
			}
		}
		if _, warnings, err := Bundle(withTable(t, csv, "rule r = {v: 1}.v # not t[1].v")); err != nil || !strings.Contains(warnings.Error(), want) {
			t.Errorf("when none does: got %v and %v, want %s", err, warnings, want)
		}
	}
	if _, _, err := Bundle(withTable(t, "k,v\na,b\n---,--\n", "")); err == nil || !strings.Contains(err.Error(), "t.csv:3:1:") {
		t.Errorf("a row of dashes: got %v", err)
	}
}

func TestCommentsOfLinesLeftOutStay(t *testing.T) {
	got := same(t, load(t, folder(map[string]string{
		"mod.luck":  "game \"Mod\"\n\n# Ours.\ninclude \"base.luck\" # shared\n# Again.\ninclude \"base.luck\"\nrule b = a\n",
		"base.luck": "# Licence.\n## The base game.\ngame \"Base\" # title\nrule a = d6\n",
	}), "mod.luck"))
	const want = `game "Mod"

# Ours.
# shared

# From base.luck

# Licence.
# The base game.
# title
rule a = d6

# End of base.luck

# Again.
rule b = a
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestControlCharactersAreBlankedOrEscaped(t *testing.T) {
	got := same(t, load(t, folder(map[string]string{
		"p.luck": "# a\x1b[2Jb\n## c\ad\nrule say = \"\x1b[31m\u009b\" # e\x1bf\ntable t\n| k | # g\x1bh\n| x |\n",
	}), "p.luck"))
	const want = "# a [2Jb\n## c d\nrule say = \"\\u001b[31m\\u009b\" # e f\ntable t\n| k | # g h\n| x |\n"
	if got != want {
		t.Errorf("got %q", got)
	}
}
