package luck_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"testing"
)

// testdata/saves holds a save of each format, with its pack. They are never
// changed: every release must open them all.
func fixture(t testing.TB) (pack, save string) {
	t.Helper()
	return string(must(os.ReadFile("testdata/saves/format-1.luck"))), string(must(os.ReadFile("testdata/saves/format-1.save")))
}

// seal ends a save's facts with their checksum.
func seal(facts string) []byte {
	return fmt.Appendf(nil, "%send %08x\n", facts, crc32.ChecksumIEEE([]byte(facts)))
}

func TestFormat1OpensWhole(t *testing.T) {
	text, save := fixture(t)
	pack := parse(t, text)
	for _, saved := range []string{save, "\ufeff" + strings.ReplaceAll(save, "\n", "\r\n") + "\r\n"} {
		a, notes, err := pack.Restore([]byte(saved))
		if err != nil || notes != nil {
			t.Fatal(notes, err)
		}
		if got := string(a.Save()); got != save {
			t.Errorf("saved again as\n%s", got)
		}
		got := fmt.Sprint(must(a.Get(must(pack.Stat("luck")))), a.Buffs(), must(a.Roll("dig")))
		if want := "46 [{rabbit_foot 1 cave_in 1 1 4.5s false} {rabbit_foot 1 cave_in 2 1 0s true}] 4"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestASaveOpensUnderAnEditedPack(t *testing.T) {
	text, save := fixture(t)
	for _, c := range []struct {
		edits []string // old, new, …
		notes string
		keeps string // in the next save
	}{
		{[]string{"rule dig", "rule other = d6\nstat fresh = 1\nrule dig"}, "", save},
		{[]string{"stat depth = 1 in 1..50\n", "", "event", "stat depth = 1\nevent"}, "", save},
		{[]string{"state misses", "@was \"misses\"\nstate dry", "rule dig", "@was \"dig\"\nrule mine"}, "", save},
		{[]string{"cave_in", "quake", "event", "@was \"cave_in\"\nevent", "source rabbit_foot", "@was \"rabbit_foot\"\nsource paw"}, "", save},
		{[]string{"Deep Mine", "Deeper Mine"}, "game Deep Mine", "stat depth 12"},
		{[]string{"1..50", "1..10"}, "clamped depth", "stat depth 10"},
		{[]string{"1..50", "1..50 step 5"}, "clamped depth", "stat depth 11"},
		{[]string{"1..50", "[1, 2]"}, "dropped depth", "seed 7\nstate"},
		{[]string{"misses = 0", "misses = false"}, "dropped misses", "state misses false"},
		{[]string{"state misses", "state hits"}, "dropped misses, new hits", "state hits 0"},
		{[]string{"rule dig", "rule dug"}, "", `rolls "dig" 1041`},
		{[]string{`["I", "T"]`, `["T", "O", "I"]`}, "", `bag next_piece "T" 1`},
		{[]string{`["I", "T"]`, `["I"]`}, "dropped next_piece", "1041\nsource"},
		{[]string{`["I", "T"] by 2`, `["T"]`}, "clamped next_piece", "1041\nsource"},
		{[]string{"ranks 3", "ranks 1"}, "clamped rabbit_foot", "rank 1\ntrigger rabbit_foot 1 \"cave_in/1\" count 0 wait 0 stacks 4500000000"},
		{[]string{"rabbit_foot", "clover"}, "dropped rabbit_foot", "\"T\" 1\nend"},
		{[]string{"after 20s without cave_in {", "on cave_in {"}, "dropped rabbit_foot", `"cave_in/2" count 0 wait 0 stacks -`},
		{[]string{"without cave_in {", "without cave_in for 1s {"}, "dropped rabbit_foot", "wait 14500000000 stacks\n"},
		{[]string{"on cave_in for", "after 3s without cave_in for"}, "new rabbit_foot", "wait 3000000000 stacks 4500000000"},
		{[]string{"event cave_in", "event cave_in, hit", "without cave_in", "without hit"}, "dropped rabbit_foot, new rabbit_foot", `"hit/1" count 0 wait 20000000000 stacks`},
	} {
		a, notes, err := parse(t, strings.NewReplacer(c.edits...).Replace(text)).Restore([]byte(save))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, note := range notes {
			got = append(got, note.Kind+" "+note.Name)
		}
		if strings.Join(got, ", ") != c.notes || !strings.Contains(string(a.Save()), c.keeps) {
			t.Errorf("after %q: notes %v, want %q; and %q in\n%s", c.edits, notes, c.notes, c.keeps, a.Save())
		}
	}
}

func TestEveryCutAndFlippedBitIsAnError(t *testing.T) {
	text, save := fixture(t)
	pack := parse(t, text)
	for i := range len(save) - 1 { // the last line break carries nothing
		flipped := []byte(save)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{[]byte(save[:i]), flipped} {
			if a, _, err := pack.Restore(damaged); err == nil || a != nil {
				t.Fatalf("this opened:\n%s", damaged)
			}
		}
	}
	const start = "luck-save 1\ngame \"Deep Mine\"\nseed 7\n"
	for facts, words := range map[string]string{
		"luck-save 3\n":                          "newer release",
		"luck-save 1\nseed 7\n":                  "lacks its game",
		start + "seed 8\n":                       "save:4:1",
		start + "stat depth d6\n":                "malformed",
		start + "stat depth 9 ^ 9 ^ 9\n":         "malformed",
		start + "source rabbit_foot 0 rank 1\n":  "malformed",
		start + "rolls \"dig\" -1\n":             "malformed",
		start + "trigger a 1 \"e/1\" count 0 \n": "malformed",
	} {
		_, _, err := pack.Restore(seal(facts))
		wantError(t, err, words)
	}
}

// FuzzRestore seals what it is given, since a checksum would stop all else.
// Whatever opens must be usable, and must then be saved without loss.
func FuzzRestore(f *testing.F) {
	text, save := fixture(f)
	pack := parse(f, text+"state seen = [{ at: 1, by: \"\" }]\nsource pile copies 2 { on cave_in stacks 3 { luck *= 1.5 } }")
	f.Add(save[:strings.LastIndex(save, "end")])
	f.Add("luck-save 1\ngame \"\"\nseed 1\nstate seen [{ at: -1/3, by: \"\\n\" }]\nsource pile 2 rank 1\ntrigger pile 2 \"cave_in/1\" count 9 wait 0 stacks - 5 -\n")
	f.Fuzz(func(t *testing.T, facts string) {
		a, _, err := pack.Restore(seal(facts))
		if err != nil {
			return
		}
		check(a.Fire(must(pack.Event("cave_in"))))
		check(a.Advance(1 << 33))
		must(a.Roll("next_piece"))
		again, notes, err := pack.Restore(a.Save())
		if err != nil || notes != nil || !bytes.Equal(again.Save(), a.Save()) {
			t.Fatalf("got %v, %v from\n%s", notes, err, a.Save())
		}
	})
}
