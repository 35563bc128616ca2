package odds_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/odds"
)

// A chest's tooltip has a line for each item. Both picks miss the diamond 98% × 98% of the time.
func ExampleDrops() {
	pack, err := luck.Parse("crypt.luck", `
rule chest = 2 of pick {
  50%  => { item: "bone", count: d4 }
  2%   => { item: "diamond", count: 1 }
  else => { item: "dust", count: 0 }
}`)
	if err != nil {
		log.Fatal(err)
	}
	drops, err := odds.Drops(context.Background(), pack.NewActor(7), "chest")
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range drops {
		fmt.Printf("%s ×%v–%v: %.2f%%, and half have one by chest %v\n", d.Item.Text(), d.Min, d.Max, 100*d.Chance.Float(), d.Within[50])
	}
	// Output:
	// bone ×1–8: 75.00%, and half have one by chest 1
	// diamond ×1–2: 3.96%, and half have one by chest 18
}

func TestDropsAreSampledOnlyWhenThatIsAllowed(t *testing.T) {
	pack, err := luck.Parse("p.luck", `rule chest = if d4 == 1 then ["gem"] + chest else []`)
	if err != nil {
		t.Fatal(err)
	}
	_, err = odds.Drops(t.Context(), pack.NewActor(1), "chest")
	if refusal, ok := errors.AsType[*luck.Error](err); !ok || !refusal.Limit {
		t.Errorf("got %v, want a limit", err)
	}
	drops, err := odds.Drops(t.Context(), pack.NewActor(1), "chest", odds.Estimate(), odds.Runs(5000))
	if err != nil || len(drops) != 1 {
		t.Fatal(drops, err)
	}
	// A quarter of chests have a gem, and 1/4 + 1/16 + … is a third.
	if d := drops[0]; d.Runs != 5000 || !(d.Low < 0.25 && 0.25 < d.High && d.MeanLow < 1.0/3 && 1.0/3 < d.MeanHigh) {
		t.Errorf("got %+v", d)
	}
	if _, err := odds.Drops(t.Context(), pack.NewActor(1), "d6", odds.Estimate()); err == nil {
		t.Error("a die has a drop table")
	}
}

func TestASampleSaysWhatItCannotVouchFor(t *testing.T) {
	pack, err := luck.Parse("p.luck", `
rule dart = between(1, 10 ^ 9) ^ 2 + between(1, 10 ^ 9) ^ 2 <= 10 ^ 18
rule chest = [{ item: "bone", count: 1 }] + (if dart then [prize] else [])
rule prize = pick {
  1 / 10 ^ 8 => { item: "crown", count: 1 }
  1 / 10 ^ 8 => { item: "gold", count: 10 ^ 9 }
  else       => { item: "gold", count: d6 }
}`)
	if err != nil {
		t.Fatal(err)
	}
	drops, err := odds.Drops(t.Context(), pack.NewActor(1), "chest", odds.Estimate(), odds.Runs(2000))
	if err != nil || len(drops) != 3 {
		t.Fatal(drops, err)
	}
	bone, gold, crown := drops[0], drops[1], drops[2]
	if bone.Missed.Kind() != luck.KindNone || gold.Missed.Float() != 1e9 || crown.Missed.Float() != 1 || crown.Chance.Kind() != luck.KindNone || crown.High < 1e-8 {
		t.Errorf("got %+v", drops)
	}
	// Doubling at each hit has no mean at all.
	for expr, heavy := range map[string]bool{"2 ^ tries(not dart)": true, "tries(not dart)": false} {
		result, err := odds.Of(t.Context(), pack.NewActor(1), expr, odds.Estimate(), odds.Runs(2000))
		if err != nil || (result.Outlier.Kind() != luck.KindNone) != heavy {
			t.Errorf("%s: got %+v, %v", expr, result, err)
		}
	}
}
