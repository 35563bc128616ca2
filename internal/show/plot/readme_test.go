package plot_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/packs"
)

var update = flag.Bool("update", false, "redraw the chart in docs/images")

func TestReadmeChartIsFresh(t *testing.T) {
	const file = "../../../docs/images/rarity"
	path, _ := packs.Path("starship")
	prog := must(check.Load(packs.Files(), path, check.Options{}))
	scene := &study.Scene{Pack: actor.NewPack(prog)}
	results := must(scene.Sweep(t.Context(), "rarity", must(study.Settings(prog, []string{"luck=0..500:10"}, nil, true))))
	chart := must(plot.Odds(t.Context(), results, ""))
	svg := must(chart.SVG(plot.Light))
	if *update {
		for extension, data := range map[string][]byte{".svg": svg, ".png": must(chart.PNG(plot.Light))} {
			if err := os.WriteFile(file+extension, data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	if !bytes.Equal(must(os.ReadFile(file+".svg")), svg) {
		t.Error("the chart is stale; run go test ./internal/tool/plot -update")
	}
}
