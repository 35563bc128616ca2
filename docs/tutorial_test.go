package docs_test

import (
	"os"
	"testing"
	"time"

	"github.com/luck-engine/luck"
)

// The tutorial says that the library lands what the command did.
func TestTutorialInGo(t *testing.T) {
	text := string(must(os.ReadFile("tutorial.md")))
	t.Chdir(t.TempDir())
	for _, block := range fence.FindAllStringSubmatch(text, -1) {
		if block[1] == "luck" {
			check(os.WriteFile(block[2], []byte(block[3]), 0o644))
		}
	}

	type Cast struct {
		Fish  string
		Coins int
	}

	pack := must(luck.LoadFile("pond.luck"))
	cast := must(luck.Bind[Cast](pack, "cast"))
	hat, baitThrown := must(pack.Source("lucky_hat")), must(pack.Event("bait_thrown"))

	angler := pack.NewActor(7)
	check(angler.SetRank(hat, 1, 2))
	check(angler.Fire(baitThrown))
	check(angler.Advance(10 * time.Second))
	landed := must(cast.Roll(angler))

	if landed != (Cast{"perch", 7}) {
		t.Errorf("landed %v, where the page has a perch and 7 coins", landed)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
