package luck_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/luck-engine/luck"
)

var fingerprints = regexp.MustCompile(`#[0-9a-f.,]{17,}`)

// asFirstReleased returns a save as the first release would have written it.
func asFirstReleased(save []byte) []byte {
	facts := string(save[:strings.LastIndex(string(save), "end ")])
	return seal(fingerprints.ReplaceAllString(facts, ""))
}

func kinds(notes []luck.Note) string {
	var all []string
	for _, note := range notes {
		all = append(all, note.Kind)
	}
	return strings.Join(all, " ")
}

func restore(t *testing.T, text string, save []byte) (*luck.Actor, []luck.Note) {
	t.Helper()
	a, notes, err := parse(t, text).Restore(save)
	if err != nil {
		t.Fatal(err)
	}
	return a, notes
}

func withTriggers(triggers ...string) string {
	return "stat a = 0\nstat b = 0\nstat c = 0\nstat luck = 60\nstat skill = 3 in 1..3\nevent e\n" +
		"rule totals = [a, b, c]\nrule long(x) = x * 2\nsource s ranks 2 {\n" + strings.Join(triggers, "\n") + "\n}"
}

// fired returns the save of an actor that held s at rank 2, met e, and fell to rank 1.
func fired(t *testing.T, text string) []byte {
	t.Helper()
	pack := parse(t, text)
	a, s := pack.NewActor(1), must(pack.Source("s"))
	check(a.SetRank(s, 1, 2))
	check(a.Fire(must(pack.Event("e"))))
	check(a.SetRank(s, 1, 1))
	return a.Save()
}

func TestABuffStaysWithItsOwnTrigger(t *testing.T) {
	const (
		a9    = "on e for 9s { a += 5 }"
		b9    = "on e for 9s { b += 70 }"
		b1    = "on e for 1s { b += 70 }"
		idle  = "on e every 2 for 9s { c += 900 }"
		after = "after 5s without e { c += 900 }"
	)
	for _, c := range []struct {
		old, edited       []string
		want, wantFromOld string // the totals, then the notes
	}{
		{[]string{a9}, []string{b1, a9}, "[0, 0, 0] dropped new new", "[0, 0, 0] dropped new new"},
		{[]string{a9}, []string{after, a9}, "[5, 0, 0] new", "[5, 0, 0] new"},
		{[]string{a9, after}, []string{after, a9}, "[5, 0, 0] ", "[5, 0, 0] "},
		{[]string{a9, b9}, []string{b9}, "[0, 70, 0] dropped", "[0, 0, 0] dropped dropped new"},
		{[]string{a9, b9}, []string{idle, a9, b9}, "[5, 70, 0] new", "[0, 0, 0] dropped dropped new new new"},
		{[]string{a9, b1}, []string{b1, a9}, "[5, 70, 0] ", "[0, 0, 0] dropped dropped new new"},
		{[]string{a9, idle}, []string{idle, a9}, "[5, 0, 0] ", ""}, // the old save is just that of the edited pack
		{[]string{a9, b9}, []string{idle, b9}, "[0, 70, 0] dropped new", ""},
		{[]string{a9, idle}, []string{idle, "on e for 9s { a += 6 }"}, "[6, 0, 0] ", ""},
		{[]string{a9, b9}, []string{"on  e for 9s {\n a += 5 # five\n}", b9}, "[5, 70, 0] ", "[5, 70, 0] "},
	} {
		save := fired(t, withTriggers(c.old...))
		for want, save := range map[*string][]byte{&c.want: save, &c.wantFromOld: asFirstReleased(save)} {
			a, notes := restore(t, withTriggers(c.edited...), save)
			if got := fmt.Sprint(must(a.Roll("totals")), " ", kinds(notes)); *want != "" && got != *want {
				t.Errorf("%q edited to %q gave %s, want %s, from\n%s", c.old, c.edited, got, *want, save)
			}
		}
	}
}

// Each trigger changes a stat of its own, so a total shows whose buff it has.
func TestShuffledTriggersKeepTheirBuffsCountsAndWaits(t *testing.T) {
	pool := []string{"on e every 2 for 1h { x0 += 1 }", "on e every 3 for 4s stacks 3 { x1 += 1 }", "on e for 2s stacks 2 { x2 += 1 }",
		"after 1s without e for 3s { x3 += 1 }", "after 2s without e until e { x4 += 1 }"}
	for i := len(pool); i < 14; i++ { // so that there is an e/10
		pool = append(pool, fmt.Sprintf("on e every %d for 9s { x%d += 1 }", i-3, i))
	}
	load := func(order []int) *luck.Pack {
		var stats, triggers string
		for i := range pool {
			stats += fmt.Sprintf("stat x%d = 0\n", i)
		}
		for _, i := range order {
			triggers += pool[i] + "\n"
		}
		return parse(t, stats+"event e\nsource s {\n"+triggers+"}")
	}
	play := func(pack *luck.Pack, a *luck.Actor, steps []int) {
		for _, step := range steps {
			check(a.Fire(must(pack.Event("e"))))
			check(a.Advance(time.Duration(step) * 400 * time.Millisecond))
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		before, after := r.Perm(len(pool))[:8+r.IntN(7)], r.Perm(len(pool))[:1+r.IntN(14)]
		old, edited := load(before), load(after)
		original := old.NewActor(1)
		check(original.SetRank(must(old.Source("s")), 1, 1))
		play(old, original, r.Perm(7))
		if whole, notes, err := old.Restore(asFirstReleased(original.Save())); err != nil || notes != nil || !slices.Equal(whole.Save(), original.Save()) {
			t.Fatalf("under its own pack: %v, %v", notes, err)
		}
		restored, _, err := edited.Restore(original.Save())
		check(err)
		later := r.Perm(7)[:r.IntN(3)]
		play(old, original, later)
		play(edited, restored, later)
		for _, i := range after {
			name := fmt.Sprint("x", i)
			got, want := must(restored.Get(must(edited.Stat(name)))), must(original.Get(must(old.Stat(name))))
			if slices.Contains(before, i) && !got.Equal(want) {
				t.Fatalf("%v edited to %v: %s is %v, want %v", before, after, name, got, want)
			}
		}
	}
}

func TestABuffDoesNotOutlastItsNewDuration(t *testing.T) {
	old := fired(t, withTriggers("on e for 2h { a += 5 }"))
	for duration, want := range map[string]time.Duration{
		"2s": 2, "rank * 3s": 3, "d4 * 1s": 4, "2d6 + rank": 14, "between(1, 5) / 2 + 0.5": 3, "[3, 4][rank] + skill": 7,
		"min(5s, luck)": 5, "clamp(luck, 1, 8)": 8, "long(d3)": 6, "{ let x = d3; x * x }": 9, "10 - d4": 9,
		"if luck > 3 then 1 else 2": 2, "pick { 1 => 3s, 2 => 7s }": 7, "pick x in [2, 6]": 6, "ceil(d3 / 2)": 2,
	} {
		edited := withTriggers("on e for (" + duration + ") { a += 5 }")
		a, notes := restore(t, edited, old)
		if buffs := a.Buffs(); len(buffs) != 1 || buffs[0].Left != want*time.Second || kinds(notes) != "clamped" {
			t.Errorf("for %s: %v, %v; want %d seconds", duration, buffs, notes, want)
		}
		own := fired(t, edited)
		if a, notes := restore(t, edited, own); notes != nil || !slices.Equal(a.Save(), own) {
			t.Errorf("for %s, under its own pack: %v", duration, notes)
		}
	}
	if a, notes := restore(t, withTriggers("on e for 0s { a += 5 }"), old); a.Buffs() != nil || notes == nil {
		t.Errorf("for 0s: %v, %v", a.Buffs(), notes)
	}
	stretched := withTriggers("on e for luck * 1min { a += 5 }")
	for _, save := range [][]byte{fired(t, stretched), asFirstReleased(fired(t, stretched))} {
		if a, notes := restore(t, stretched, save); notes != nil || a.Buffs()[0].Left != time.Hour {
			t.Errorf("a stretched buff, under its own pack: %v, %v", a.Buffs(), notes)
		}
	}
	if a, notes := restore(t, withTriggers("on e for luck * 1s { a += 5 }"), fired(t, stretched)); a.Buffs() != nil || kinds(notes) != "dropped" {
		t.Errorf("a stretched buff, shortened: %v, %v", a.Buffs(), notes)
	}
	a, notes := restore(t, withTriggers("after 2s without e { a += 5 }"), fired(t, withTriggers("after 2h without e { a += 5 }")))
	check(a.Advance(2 * time.Second))
	if len(a.Buffs()) != 1 || kinds(notes) != "clamped" {
		t.Errorf("a shortened wait: %v, %v", a.Buffs(), notes)
	}
}

func TestRowsOfANumberedTableAreFollowed(t *testing.T) {
	withRows := func(rows string) string {
		return "table t numbered\n| n | w |\n| " + strings.NewReplacer(" ", " |\n| ", ":", " | ").Replace(rows) + ` |
			stat x = 1 in t
			state kept = [{ item: t[1] }]
			bag deck = r in t by (if r.n == "b" then 2 else if r.n == "a" then 0 else 1)
			rule keep { set kept = [{ item: t[2] }]; 0 }
			rule names = x.n + kept[1].item.n`
	}
	old := withRows("a:1 b:1")
	pack := parse(t, old)
	a := pack.NewActor(1)
	check(a.Set(must(pack.Stat("x")), luck.Int(1)))
	must(a.Roll("keep"))
	must(a.Roll("deck"))
	for rows, want := range map[string]string{
		"a:1 b:1":     "ab  bag deck 2",
		"a:7 b:9 c:1": "ab  bag deck 2",
		"z:1 a:1 b:1": "ab clamped clamped clamped bag deck 3",
		"b:5 a:1":     "ab clamped clamped clamped bag deck 1",
		"a:1 z:1 y:1": "aa dropped dropped ",
	} {
		restored, notes := restore(t, withRows(rows), a.Save())
		drawn := regexp.MustCompile(`bag deck \d`).Find(restored.Save())
		if got := fmt.Sprintf("%v %s %s", must(restored.Roll("names")), kinds(notes), drawn); got != want {
			t.Errorf("with rows %s: %s, want %s: %v", rows, got, want, notes)
		}
	}
	// An old save cannot show whether rows have moved, so it says so either way.
	restored, notes := restore(t, old, asFirstReleased(a.Save()))
	if !slices.Equal(restored.Save(), a.Save()) || len(notes) != 3 || !strings.Contains(notes[0].Message, "row number alone") {
		t.Errorf("an old save gave %v and\n%s", notes, restored.Save())
	}
}

func TestANilHandleIsAnError(t *testing.T) {
	type embedding struct{ *luck.Stat }
	pack := parse(t, "stat x = 1")
	a, x := pack.NewActor(1), must(pack.Stat("x"))
	for _, v := range []luck.Var{(*luck.Stat)(nil), (*luck.State)(nil), embedding{}, (*embedding)(nil), struct{ luck.Var }{}} {
		wantError(t, a.Set(v, luck.Int(1)), "empty")
		_, err := a.Get(v)
		wantError(t, err, "empty")
	}
	check(a.Set(&x, luck.Int(4)))
	if got := must(a.Get(embedding{&x})); !got.Equal(luck.Int(4)) {
		t.Errorf("through a pointer: %v", got)
	}
	wantError(t, (*luck.Actor)(nil).Advance(1), "no actor")
	wantError(t, new(luck.Actor).Set(x, luck.Int(1)), "another pack")
	_, _, err := (*luck.Pack)(nil).Restore(a.Save())
	wantError(t, err, "no pack")
}
