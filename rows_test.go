package luck_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/luck-engine/luck"
)

func format2(t testing.TB) (pack, save string) {
	t.Helper()
	return string(must(os.ReadFile("testdata/saves/format-2.luck"))), string(must(os.ReadFile("testdata/saves/format-2.save")))
}

func TestFormat2OpensWhole(t *testing.T) {
	text, save := format2(t)
	pack := parse(t, text)
	a, notes, err := pack.Restore([]byte(save))
	if err != nil || notes != nil || string(a.Save()) != save {
		t.Fatalf("%v, %v; saved again as\n%s", notes, err, a.Save())
	}
	kill, luckStat := must(pack.Event("kill")), must(pack.Stat("luck"))
	got := fmt.Sprint(must(a.Get(must(pack.State("owned")))), must(a.Get(must(pack.State("opened")))), must(a.Get(luckStat)))
	for _, wait := range []time.Duration{9*time.Second - 1, 1} { // the cooldown has 9 seconds left
		check(a.Advance(wait))
		check(a.Fire(kill))
		got += " " + must(a.Get(luckStat)).String()
	}
	if want := "[4, 1] [false, true] 6 0 6"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFormat1IsWrittenWhenItWillDo(t *testing.T) {
	text, _ := format2(t)
	plain := strings.NewReplacer(" per cards", "", " per chests", "").Replace(text)
	if save := parse(t, plain).NewActor(1).Save(); !strings.HasPrefix(string(save), "luck-save 1\n") {
		t.Errorf("got\n%s", save)
	}
	const start = "game \"\"\nseed 7\n"
	for _, facts := range []string{
		"luck-save 1\n" + start + "row owned [\"whip\", 1]\n",
		"luck-save 2\n" + start + "row owned [\"whip\"]\n",
		"luck-save 2\n" + start + "row owned [\"whip\", 1]\nrow owned [\"whip\", 2]\n",
	} {
		_, _, err := parse(t, text).Restore(seal(facts))
		wantError(t, err, "malformed or repeated")
	}
}

func TestRowsListsAndCooldownsOpenUnderAnEditedPack(t *testing.T) {
	text, save := format2(t)
	const whip = "  | whip     | 2      |\n"
	for _, c := range []struct {
		edits        []string // old, new, …
		notes, keeps string
	}{
		{[]string{whip, "", "table chests", whip + "table chests"}, "", save},
		{[]string{"state owned", "@was \"owned\"\nstate has"}, "", save},
		{[]string{whip, whip + "| axe | 1 |\n"}, "new", `row owned ["axe", 0]`},
		{[]string{whip, ""}, "dropped dropped", "state hand [\"Iron Ore\"]\n"},
		{[]string{"0..5", "0..3"}, "clamped", `row owned ["whip", 3]`},
		{[]string{" per cards", ""}, "dropped new", "state owned 0\n"},
		{[]string{"state owned", "state has"}, "dropped new", `row has ["whip", 0]`},
		{[]string{"| kind |\n", "| kind |\n| gold |\n"}, "clamped clamped new", "row opened [3, true]"},
		{[]string{"list of cards", `list of ["whip"]`}, "dropped", `state hand ["whip", "whip"]`},
		{[]string{"cooldown 10s", "cooldown 2s"}, "clamped", "wait 2000000000 stacks 3000000000"},
		{[]string{"cooldown 10s", ""}, "dropped", "wait 0 stacks 3000000000"},
		{[]string{"+= level", "+= 1 / (level - 6)"}, "dropped", "wait 9000000000 stacks\n"},
		{[]string{"rush {", "rush { luck += 1 / (level - 6);"}, "dropped", "1\" 1\nend"},
	} {
		a, notes := restore(t, strings.NewReplacer(c.edits...).Replace(text), []byte(save))
		if kinds(notes) != c.notes || !strings.Contains(string(a.Save()), c.keeps) {
			t.Errorf("after %q: notes %v, want %q; and %q in\n%s", c.edits, notes, c.notes, c.keeps, a.Save())
		}
	}
	nested := seal("luck-save 1\ngame \"\"\nseed 1\nstate x [[1, 9], [], [7, 2]]\n")
	if a, notes := restore(t, "state x = [] in list of list of 0..3", nested); kinds(notes) != "dropped" || !strings.Contains(string(a.Save()), "[[1], [], [2]]") {
		t.Errorf("nested lists: %v\n%s", notes, a.Save())
	}
}

func TestAGameGetsAndSetsRows(t *testing.T) {
	text, _ := format2(t)
	pack := parse(t, text)
	a, owned := pack.NewActor(1), must(pack.State("owned"))
	want := func(values string) {
		t.Helper()
		if got := must(a.Get(owned)).String(); got != values {
			t.Errorf("owned is %s, want %s", got, values)
		}
	}
	check(a.Set(owned, luck.Int(2)))
	want("[2, 2]")
	check(a.Set(must(pack.State("owned.whip")), luck.Int(3)))
	check(a.Set(must(pack.State(`owned["Iron Ore"]`)), luck.Int(5)))
	want("[3, 5]")
	check(a.Set(owned, luck.List(luck.Int(1), luck.Int(0))))
	wantError(t, a.Set(owned, luck.List(luck.Int(4), luck.Int(9))), "cannot be 9")
	wantError(t, a.Set(owned, luck.List(luck.Int(4))), "has 2 values")
	want("[1, 0]")
	whip := must(owned.Row(must(luck.Table[luck.Value](pack, "cards"))[0]))
	if whip != must(owned.Row(luck.Text("whip"))) || !must(a.Get(whip)).Equal(luck.Int(1)) {
		t.Errorf("the whip has %v", must(a.Get(whip)))
	}
	_, err := owned.Row(luck.Text("wip"))
	wantError(t, err, `Did you mean "whip"?`)
	_, err = pack.State("owned.wip")
	wantError(t, err, `Did you mean "whip"?`)
	_, err = whip.Row(luck.Text("whip"))
	wantError(t, err, "each row")
	other := parse(t, text).NewActor(1)
	wantError(t, other.Set(owned, luck.Int(1)), "another pack")
	wantError(t, other.Set(whip, luck.Int(1)), "another pack")
}

// FuzzRestoreRows is FuzzRestore for what format 2 holds.
func FuzzRestoreRows(f *testing.F) {
	text, save := format2(f)
	pack := parse(f, text+"source spite { luck += 1 / level; after 1s without kill { level -= 6 } }")
	f.Add(save[:strings.LastIndex(save, "end")])
	f.Add("luck-save 2\ngame \"\"\nseed 1\nstat level 0\nrow opened [2, 1]#1.2,3.4\nsource spite 1 rank 1\ntrigger spite 1 \"kill/1\" count 0 wait 5 stacks\n")
	f.Fuzz(func(t *testing.T, facts string) {
		a, _, err := pack.Restore(seal(facts))
		if err != nil {
			return
		}
		before := string(a.Save())
		if err := a.Advance(time.Minute); err != nil && string(a.Save()) != before {
			t.Fatalf("%v changed\n%s\ninto\n%s", err, before, a.Save())
		}
		again, notes, err := pack.Restore(a.Save())
		if err != nil || notes != nil || string(again.Save()) != string(a.Save()) {
			t.Fatalf("got %v, %v from\n%s", notes, err, a.Save())
		}
	})
}
