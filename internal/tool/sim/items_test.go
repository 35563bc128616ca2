package sim_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/tool/sim"
)

const hoard = `stat luck = 0
rule chest = (12 of { item: "coin", count: d20 }) + [{ item: "gem", count: (d2 - 1) * (1.5 + luck) }]
scenario s lasting 10s { every 1s: chest }`

func TestItemsAreCountedWhereListsAreTooMany(t *testing.T) {
	r := play(t, written(hoard, 1200, "luck=0,1"))
	tally := r.Results[0].Tallies[0]
	if !tally.TooMany || len(tally.Items) != 2 {
		t.Fatalf("got %s", asJSON(tally))
	}
	coin, gem := tally.Items[0], tally.Items[1]
	if coin.P != 1 || coin.Low > 1260 || coin.High < 1260 || math.Abs(coin.Mean-126) > 1 {
		t.Errorf("ten chests of 12d20 coins give %+v", coin)
	}
	if math.Abs(gem.P-0.5) > 0.02 || gem.Min != 1.5 || gem.Max != 1.5 || gem.Low > 7.5 || gem.High < 7.5 {
		t.Errorf("ten coin flips for 1.5 gems give %+v", gem)
	}
	if d := r.Differences[0].Tallies[0].Items; d[0].Mean != 0 || d[1].Low > 5 || d[1].High < 5 {
		t.Errorf("one more gem in half of ten chests gives %+v", d)
	}
	if text := r.Text(false); !strings.Contains(text, "chance a roll") || strings.Contains(text, "Too many") {
		t.Errorf("got\n%s", text)
	}
}

func TestSlicesOfItemsMergeToTheWhole(t *testing.T) {
	spec := written(hoard, 30, "luck=0,1")
	var merger sim.Merger
	for i := range int64(3) {
		slice := must(sim.RunShard(t.Context(), spec, sim.Shard{Index: i + 1, Of: 3}, sim.Options{}))
		if err := merger.Read("slice", bytes.NewBufferString(asJSON(slice))); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := asJSON(must(merger.Report())), asJSON(play(t, spec)); got != want || !strings.Contains(got, `"items":[{"item":"coin"`) {
		t.Errorf("got  %.300s\nwant %.300s", got, want)
	}
}

func TestAnAmountBelowZeroLeavesJustTheOutcomes(t *testing.T) {
	tally := play(t, written(`scenario s lasting 9s { every 1s: [{ item: "gold", count: d3 - 2 }] }`, 20)).Results[0].Tallies[0]
	if tally.Items != nil || len(tally.Outcomes) != 3 {
		t.Errorf("got %s", asJSON(tally))
	}
}
