package study_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/study"
)

func TestSampledDropsHoldTheExactOnes(t *testing.T) {
	prog, err := check.Parse("chest.luck", `state dry = 0 in 0..9 step 1
rule chest = 2 of pick { 6 => { item: "bone", count: d4 }, 1 => { item: "gem", count: 1 }, 5 => { item: "dust", count: 0 } }
rule boss { let won = dry == 9 or chance(20%); set dry = if won then 0 else dry + 1; [{ item: "pet", count: if won then d2 else 0 }] }`, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	held, all := 0, 0
	for _, expr := range []string{"chest", "boss"} {
		scene := study.Scene{Pack: actor.NewPack(prog), Within: []int64{3}}
		exact, err := scene.Drops(t.Context(), expr, nil, study.DropOptions{})
		if err != nil {
			t.Fatal(err)
		}
		scene.Limits.Work, scene.Estimates.Allowed, scene.Estimates.Runs, scene.Estimates.Work = 1, true, 400, 3_000_000
		for seed := range uint64(30) {
			scene.Estimates.Seed = seed
			sampled, err := scene.Drops(t.Context(), expr, nil, study.DropOptions{})
			if err != nil || sampled.Accuracy != study.Sampled {
				t.Fatal(sampled.Accuracy, err)
			}
			for _, rows := range (study.DropTables{exact, sampled}).ByItem() {
				truth, got := rows[0], rows[1]
				for _, pair := range [][2]study.Figure{{truth.Chance, got.Chance}, {truth.Mean, got.Mean}, {truth.Within[0], got.Within[0]}, {truth.By[0], got.By[0]}} {
					all++
					if x := pair[0].Float(); pair[1].Low <= x && x <= pair[1].High {
						held++
					}
				}
			}
		}
	}
	if held < all*9/10 {
		t.Errorf("only %d of %d intervals hold the truth", held, all)
	}
}

func TestSampledDropsNameWhatTheyMissed(t *testing.T) {
	for body, want := range map[string]string{
		`["bone", pick { 1 / 10 ^ 8 => "pet", else => "ash" }]`:             "[pet 1 1e-08]",
		`{ item: "gold", count: pick { 1 / 10 ^ 8 => 10 ^ 9, else => 1 } }`: "[gold 1000000000 1e-08]",
		`{ item: "gold", count: d6 + pick { 1 / 10 ^ 8 => 1, else => 0 } }`: "[]",
		`{ item: "gold", count: 1 / pick { 1 / 10 ^ 8 => 0, else => d2 } }`: "division by zero",
	} {
		prog, err := check.Parse("chest.luck", "rule chest = "+body, check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		scene := study.Scene{Pack: actor.NewPack(prog)}
		scene.Limits.Work, scene.Estimates.Allowed, scene.Estimates.Runs = 1, true, 400
		table, err := scene.Drops(t.Context(), "chest", nil, study.DropOptions{NoWaits: true})
		var missed []string
		for _, m := range table.Missed {
			missed = append(missed, fmt.Sprintf("%s %s %.1g", m.Item.Text(), m.Amount, m.Chance))
		}
		if got := fmt.Sprint(missed, err); !strings.Contains(got, want) || err == nil && table.Accuracy != study.Sampled {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}
