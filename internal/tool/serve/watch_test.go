package serve

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

// answers waits until the pack loads, and an expression has a value.
func (s *site) answers(expr, value string) {
	s.t.Helper()
	browsertest.Eventually(s.t, expr+" = "+value, func() (string, bool) {
		status, _ := s.library.news()
		_, reply := s.post("odds", fmt.Sprintf(`{"questions": [{"expr": %q}]}`, expr))
		return fmt.Sprint(status.Mistakes, reply), status.Mistakes == nil && strings.Contains(reply, `"text":"`+value+`"`)
	})
}

func (s *site) complains(of string) {
	s.t.Helper()
	browsertest.Eventually(s.t, "a mistake: "+of, func() (string, bool) {
		status, _ := s.library.news()
		saw := fmt.Sprint(status.Mistakes)
		return saw, strings.Contains(saw, of)
	})
}

func TestFollowsEveryWayOfSaving(t *testing.T) {
	s := start(t, "pack.luck", "rule x = 1")
	s.write("pack.luck", "rule x = 2")
	s.answers("x", "2")
	for _, x := range []string{"3", "4"} { // a watch on the file itself would see only the first
		s.save("pack.luck", "rule x = "+x)
		s.answers("x", x)
	}
	must(t, os.Rename(s.path("pack.luck"), s.path("pack.luck~")))
	s.complains("cannot read")
	s.write("pack.luck", "rule x = 5")
	s.answers("x", "5")
}

func TestFollowsDrivesThatSendNoEvents(t *testing.T) {
	s := start(t, "pack.luck", "rule x = 1")
	for _, folder := range s.library.watcher.folders.WatchList() {
		must(t, s.library.watcher.folders.Remove(folder))
	}
	s.write("pack.luck", "rule x = 22")
	s.answers("x", "22")
}

// book returns a workbook in which tin has a price of 1 or 2.
func book(t *testing.T, price int) string {
	data, err := os.ReadFile(fmt.Sprintf("testdata/tin-at-%d.xlsx", price))
	must(t, err)
	return string(data)
}

func TestFollowsIncludesAndSpreadsheets(t *testing.T) {
	s := start(t, "pack.luck", `include "parts/more.luck"`+"\n"+`rule x = base + gems["opal"].price + ores["tin"].price`,
		"parts/more.luck", "rule base = 100\ntable gems from \"../data/gems.csv\"\ntable ores from \"ores.xlsx\"",
		"data/gems.csv", "gem,price\nopal,10\n", "parts/ores.xlsx", book(t, 1))
	s.answers("x", "111")
	s.save("data/gems.csv", "gem,price\nopal,20\n")
	s.answers("x", "121")
	s.save("parts/ores.xlsx", book(t, 2))
	s.answers("x", "122")
	s.save("parts/more.luck", "rule base = 200\ntable gems from \"../data/gems.csv\"\ntable ores from \"ores.xlsx\"")
	s.answers("x", "222")
}

func TestFollowsATableThatCellsReferTo(t *testing.T) {
	s := start(t, "pack.luck", `table ores from "ores.csv" with next in ores with roll as ranges
rule x = ores["tin"].next.next.roll[2]`, "ores.csv", "ore,next,roll\ntin,gem,1-5\ngem,tin,6-9\n")
	s.answers("x", "2")
	s.save("ores.csv", "ore,next,roll\ntin,gem,1-5\ngem,gem,6-9\n")
	s.answers("x", "7")
	s.save("ores.csv", "ore,next,roll\ntin,gen,1-5\ngem,gem,6-9\n")
	s.complains("has no row")
}

func TestFollowsFoldersThatComeAndGo(t *testing.T) {
	s := start(t, "pack.luck", "rule x = 1")
	s.save("pack.luck", `include "a/b/more.luck"`)
	s.complains("more.luck")
	s.write("a/b/more.luck", "rule x = 2")
	s.answers("x", "2")

	must(t, os.Rename(s.path("a/b"), s.path("a/old")))
	s.write("a/b/more.luck", "rule x = 3")
	s.answers("x", "3")
	s.save("a/b/more.luck", "rule x = 4")
	s.answers("x", "4")
}

func TestFollowsLinks(t *testing.T) {
	s := start(t, "pack.luck", "rule x = 1", "far/away/real.luck", "rule x = 2")
	if err := os.Symlink(s.path("far/away/real.luck"), s.path("link.luck")); err != nil {
		t.Skip(err)
	}
	s.save("pack.luck", `include "link.luck"`)
	s.answers("x", "2")
	s.save("far/away/real.luck", "rule x = 3")
	s.answers("x", "3")
}

func TestPinnedVersionOutlivesLaterSaves(t *testing.T) {
	s := start(t, "pack.luck", "rule x = 0")
	ask := func(version string) string {
		_, reply := s.post("odds", fmt.Sprintf(`{"pin": {"version": %q}, "questions": [{"expr": "x"}]}`, version))
		return reply
	}
	pinned := s.library.current().id
	ask(pinned)
	for x := 1; x <= mostPinned+2; x++ {
		s.save("pack.luck", fmt.Sprint("rule x = ", x))
		s.answers("x", fmt.Sprint(x))
	}
	if reply := ask(pinned); !strings.Contains(reply, `"was":"0"`) {
		t.Errorf("the pin was lost: %s", reply)
	}
	if reply := ask("unknown"); !strings.Contains(reply, "no longer kept") {
		t.Errorf("a lost pin goes unmentioned: %s", reply)
	}
	if again := start(t, "pack.luck", "rule x = 0").library.current().id; again != pinned {
		t.Errorf("one pack is version %s and, after a restart, %s", pinned, again)
	}
}
