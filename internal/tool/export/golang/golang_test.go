package golang

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/tool/export"
)

const game = `package main

import "fmt"

func main() {
	a := NewActor(7)
	fmt.Println(a.Save2(2, true, "y", Pack2IronOre, []float64{1, 2, 3}, SaveX{Type: 10}))
	fmt.Println(a.List([]Pack2{Pack2钻石, Pack2N1st}))
	fmt.Println(a.SetRank(Sources.Default, 1, 2), must(a.Get(Stats.Class)), must(a.Get(States.Wait)), Pack2Rows()[1].Class)
	typed, byName := must(a.Clone().Clone2()), must(a.Roll("clone"))
	fmt.Println(typed.Class == byName.Field("class").Float(), typed.HitRate, typed.HitRate2)
}
`

func TestAwkwardNamesBuildAndRoll(t *testing.T) {
	prog, err := check.LoadFile("../testdata/awkward.luck", check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	files, err := Export(export.Job{Pack: actor.NewPack(prog), Package: "main"})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, file := range append(files, export.File{Path: "game.go", Text: game}) {
		if err := os.WriteFile(filepath.Join(dir, file.Path), []byte(file.Text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	// Files that are named one by one are built against this module.
	out, err := exec.Command("go", "run", filepath.Join(dir, "rules.go"), filepath.Join(dir, "game.go")).CombinedOutput()
	if want := "15 <nil>\n2 <nil>\n<nil> 3 1 \"\ntrue 2 1\n"; string(out) != want {
		t.Errorf("%v\n%s", err, out)
	}
}
