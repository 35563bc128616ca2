package lsp

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
)

func (e *editor) rename(name, marked, to string) error {
	at := e.show(name, marked)
	at["newName"] = to
	edit, err := e.try("textDocument/rename", at)
	e.apply(edit)
	return err
}

func TestRename(t *testing.T) {
	e := start(t, nil)
	for typed, want := range map[string]string{
		"## Doc\r\n@luck\r\nstat o‸ld = 0 # old\r\nrule r = \"🎲old\" == \"\" and old > {old: 1}.old\r\n": "## Doc\r\n@luck\r\n@was \"old\"\r\nstat new = 0 # old\r\nrule r = \"🎲old\" == \"\" and new > {old: 1}.old\r\n",
		"\uFEFFrule old‸ = 1":                                                  "\uFEFF@was \"old\"\nrule new = 1",
		"@was \"first\"\nrule old‸ = 1":                                        "@was \"first\"\nrule new = 1",
		"@was \"new\"\nrule old‸ = 1":                                          "rule new = 1",
		"stat old = 0\nrule r(old‸) = old + 1":                                 "stat old = 0\nrule r(new) = new + 1",
		"rule r { let old = 1; let old = old‸; old }":                          "rule r { let new = 1; let old = new; old }",
		"rule r = [old for ‸old in 1..2]":                                      "rule r = [new for new in 1..2]",
		"bag b = old‸ in 1..2 by old":                                          "bag b = new in 1..2 by new",
		"event old‸, b":                                                        "@was \"old\"\nevent new\nevent b",
		"## Hits\n@hidden\nevent a, # one\n  old‸, c # end":                    "## Hits\n@hidden\nevent a # one\n## Hits\n@hidden\n@was \"old\"\nevent new\n## Hits\n@hidden\nevent c # end",
		"stat old‸ = 0\nscenario s lasting 1s { at 0s { set old = old + 1 } }": "@was \"old\"\nstat new = 0\nscenario s lasting 1s { at 0s { set new = new + 1 } }",
		"scenario s lasting 1s { at 0s { let old‸ = d6; tally old } }":         "scenario s lasting 1s { at 0s { let new = d6; tally new } }",
	} {
		if err := e.rename("a.luck", typed, "new"); err != nil {
			t.Errorf("%s: %v", typed, err)
		}
		same(t, typed, e.text("a.luck"), want)
	}
}

func TestRenameRefuses(t *testing.T) {
	e := start(t, map[string]string{"b.luck": "include \"a.luck\"\nstat theirs = 0"})
	const table = "\ntable t\n | key | w |\n | whip | 1 |\n"
	for _, c := range [][3]string{
		{"rule a‸ = 1", "pick", "cannot be a name"},
		{"rule a‸ = 1", "d6", "cannot be a name"},
		{"rule a‸ = 1", "two words", "cannot be a name"},
		{"rule a‸ = 1", "floor", "built-in function"},
		{"rule a‸ = 1\nstat b = 0", "b", "already a stat called b, on line 2 of a.luck"},
		{"rule a‸ = 1", "theirs", "line 2 of b.luck"},
		{"rule a‸ = 1\nrule r(b) = a + b", "b", "hide another"},
		{"stat b = 0\nrule r(a‸) = a + b", "b", "hide another"},
		{"rule r { let b = 1; let a‸ = 2; b }", "b", "hide another"},
		{"rule r(a‸, b) = a", "b", "two parameters"},
		{"stat a‸ = 0\nrule r = d6 until it > a", "it", "hide another"},
		{"rule a‸(xs in list of 1..2) = 1\nrule r = last([1, 2])", "last", "already used"},
		{"rule a‸ = 1\nscenario s lasting 1s { at end: 1 }", "end", "already used"},
		{"rule a‸ = 1\nrule r = a +", "b", "Mend line 2 of a.luck"},
		{"rule r = t[1].w‸" + table, "b", "A column cannot"},
		{"rule r = t[\"whip‸\"]" + table, "b", "A row cannot"},
		{"rule r = {a‸: 1}", "b", "A field cannot"},
		{"source whip‸ {}\nrule r(c in t) = rank(c)" + table, "b", "looks sources up by text"},
		{"source whip‸ {}\nscenario s lasting 1s { at 0s { equip pick c in t } }" + table, "b", "looks sources up by text"},
		{"rule r = flo‸or(1)", "b", "nothing to rename"},
	} {
		holds(t, c[0]+": "+fmt.Sprint(e.rename("a.luck", c[0], c[1])), c[2])
	}
	if _, err := e.try("textDocument/prepareRename", e.show("a.luck", "rule r = t[1].w‸"+table)); err == nil {
		t.Error("a column was offered for renaming")
	}
	same(t, "prepared", e.covered("a.luck", e.ask("textDocument/prepareRename", e.show("a.luck", "rule уда‸ча = 1"))), "1:удача")
}

// Every name is renamed, twice. A save from before must then go on as if nothing had happened.
func TestSavesAndRollsSurviveRenaming(t *testing.T) {
	e := start(t, map[string]string{
		"base.luck": `stat luck = 0
state misses = 0
state seen = 0 per cards
event healed, shot, hit
table cards numbered
  | card | copies |
  | whip | 5 |
  | axe  | 7 |
bag deck = c in cards by c.copies
source charm ranks 2 {
  on shot if chance(50%) for 100s until hit stacks 9 { luck += rank }
  on shot every 3 { luck += 2 }
}
rule prize = d1000
expect mean(prize) > 1 given charm = 1
`,
		"game.luck": `include "base.luck"
override rule prize {
  let card = deck
  set misses = misses + 1
  set seen[card] = seen[card] + 1
  [d1000, luck, misses, seen[card], card.copies]
}
`})
	load := func() *luck.Pack { return must(luck.LoadFile(e.path("game.luck"))) }
	play := func(p *luck.Pack, a *luck.Actor, suffix string) (rolls string) {
		for range 8 {
			must(0, a.Fire(must(p.Event("shot"+suffix))))
			rolls += must(a.Roll("prize" + suffix)).String()
		}
		return rolls
	}
	begin := func(p *luck.Pack, suffix string) (*luck.Actor, string) {
		a := p.NewActor(7)
		must(0, a.Set(must(p.Stat("luck"+suffix)), luck.Int(3)))
		must(0, a.SetRank(must(p.Source("charm"+suffix)), 1, 2))
		return a, play(p, a, suffix)
	}
	before := load()
	original, opening := begin(before, "")
	save := original.Save()
	sequel := play(before, original, "")

	for _, step := range [][2]string{{"", "_2"}, {"_2", "_3"}} {
		for _, declared := range []string{"stat luck", "state misses", "state seen", "table cards", "bag deck", "source charm", "rule prize", " shot", " healed", " hit"} {
			_, name, _ := strings.Cut(declared, " ")
			must(0, e.rename("base.luck", strings.Replace(e.text("base.luck"), declared+step[0], declared+step[0]+caret, 1), name+step[1]))
		}
	}
	holds(t, e.text("game.luck"), "@was \"prize\"\noverride rule prize_3", "seen_3[card]", "!_2")
	holds(t, e.text("base.luck"), "expect mean(prize_3) > 1 given charm_3 = 1", "!_2")

	after := load()
	_, again := begin(after, "_3")
	same(t, "rolls from the seed", again, opening)
	restored, notes, err := after.Restore(save)
	if must(0, err); len(notes) > 0 {
		t.Errorf("restored with notes: %v", notes)
	}
	same(t, "rolls from the save", play(after, restored, "_3"), sequel)
	same(t, "the save", string(restored.Save()), string(original.Save()))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
