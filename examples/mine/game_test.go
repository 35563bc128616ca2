package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
)

// play types the commands. Each load takes the next of the packs.
func play(t *testing.T, saveFile, commands string, packs ...string) string {
	t.Helper()
	packs = append([]string{builtInRules}, packs...)
	load := func() (*luck.Pack, error) {
		text := packs[0]
		packs = packs[1:]
		return luck.Parse("mine.luck", text)
	}
	var out strings.Builder
	if err := run(strings.NewReader(strings.ReplaceAll(commands, ",", "\n")), &out, load, 7, saveFile); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func all(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func wantSame(t *testing.T, count int, got, want []string) {
	t.Helper()
	if len(got) != count || !slices.Equal(got, want) {
		t.Errorf("got %q, want the %d of %q", got, count, want)
	}
}

const finds = `You find (.*)\.`

func TestPeekForetellsTheDig(t *testing.T) {
	out := play(t, "", strings.Repeat("peek,dig,", 15))
	wantSame(t, 15, all(`You sense (\w+)`, out), all(`You find (\w+)`, out))
}

func TestUndoAndExplainingNeverReroll(t *testing.T) {
	got := all(finds, play(t, "", strings.Repeat("dig,undo,why,", 8)))
	var want []string
	for _, find := range all(finds, play(t, "", strings.Repeat("dig,", 8))) {
		want = append(want, find, find)
	}
	wantSame(t, 16, got, want)
}

func TestSavedMinerGoesOn(t *testing.T) {
	file, digs := filepath.Join(t.TempDir(), "miner.save"), strings.Repeat("dig,", 6)
	wantSame(t, 12, all(finds, play(t, file, digs+"quit")+play(t, file, digs)), all(finds, play(t, "", digs+digs)))
}

func TestChestsHoldTheSameInAnyOrder(t *testing.T) {
	const holds = `It holds (\d+)`
	backwards := all(holds, play(t, "", "chest 3,dig,chest 2,chest 1,chest 1"))
	slices.Reverse(backwards)
	wantSame(t, 3, backwards, all(holds, play(t, "", "chest 1,chest 2,chest 3")))
}

func TestWhatThePlayerSees(t *testing.T) {
	richer := strings.Replace(builtInRules, "| stone   | 70 ", "| stone   | 20 ", 1)
	for _, c := range []struct {
		commands, want string
		reloaded       []string
	}{
		{commands: "odds", want: "diamond    5.0%"},
		{commands: "cheat,dig", want: "You find diamond"},
		{commands: "buy", want: "no better foot"},
		{commands: "cheat,dig,buy," + strings.Repeat("dig,", 14), want: "Your rabbit_foot glows for 10s."},
		{commands: "cheat,dig,buy," + strings.Repeat("dig,", 24), want: "Your rabbit_foot fades."},
		{commands: strings.Repeat("dig,", 10), want: "A bat"},
		{commands: "reload,odds", want: "diamond   10.0%", reloaded: []string{richer}},
		{commands: "reload,odds", want: "diamond    5.0%", reloaded: []string{"rule broken ="}},
	} {
		if out := play(t, "", c.commands, c.reloaded...); !strings.Contains(out, c.want) {
			t.Errorf("%s did not show %q:\n%s", c.commands, c.want, out)
		}
	}
}
