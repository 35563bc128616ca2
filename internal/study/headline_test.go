package study_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

func TestGreatestAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		heights, most := make([]int, random.IntN(12)), random.IntN(12)
		var want []int
		for i := range heights {
			heights[i], want = random.IntN(5), append(want, i)
		}
		slices.SortStableFunc(want, func(i, j int) int { return heights[j] - heights[i] })
		want = slices.Sorted(slices.Values(want[:min(most, len(want))]))
		got := study.TopIndexes(len(heights), most, func(i, j int) int { return cmp.Compare(heights[i], heights[j]) })
		if !slices.Equal(got, want) {
			t.Fatalf("the greatest %d of %v are at %v, not %v", most, heights, want, got)
		}
	}
}

func TestHeadlinesSuitTheType(t *testing.T) {
	prog, err := check.Parse("pack.luck", "stat n = 0", check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scene, settings := study.Scene{Pack: actor.NewPack(prog)}, []ir.Setting{{Var: prog.Stats[0], Values: []ir.Value{ir.OfInt(0), ir.OfInt(2)}}}
	for expr, want := range map[string]string{
		"d6 + n":  "3.5 5.5",
		"d4 <= n": "true 0 0.5",
		// "c" is the rarest at first, but reaches a higher chance than "b" ever has.
		`pick { 3 => "a", 1 => "b", 2 * n => "c" }`: `"a" 0.75 0.375; "c" 0 0.5`,
		// The rarest is the one that n helps.
		`pick { 9 => "a", 6 => "b", 1 + n * 2 => "c" }`:         `"a" 0.5625 0.45; "c" 0.0625 0.25`,
		`{ item: if d4 <= n then "gem" else "rock", gold: d6 }`: `item "gem" 0 0.5; item "rock" 1 0.5`,
		`{ hit: d2 == 1, gold: d4 * n }`:                        "gold 0 5",
	} {
		results, err := scene.Sweep(t.Context(), expr, settings)
		if err != nil {
			t.Fatal(err)
		}
		var rows []string
		for _, m := range study.Headlines(results, 2) {
			row := slices.Clone(m.Fields)
			if m.Statistic.IsChance() {
				row = append(row, m.Outcome.String())
			}
			row = append(row, fmt.Sprint(m.Figures[0].Float(), m.Figures[1].Float()))
			if m.Figures[0].Accuracy == study.Near {
				row = append(row, "near")
			}
			rows = append(rows, strings.Join(row, " "))
		}
		if got := strings.Join(rows, "; "); got != want {
			t.Errorf("%s has %s, not %s", expr, got, want)
		}
	}
}

func TestAFieldsMeanIsNearIfItsExactSumIsLong(t *testing.T) {
	prog, err := check.Parse("pack.luck", "", check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scene := study.Scene{Pack: actor.NewPack(prog)}
	results, err := scene.Sweep(t.Context(), "{ share: 1 / d10000 }", nil)
	if err != nil {
		t.Fatal(err)
	}
	const harmonic = 9.787606036044382 // of 10,000
	if f := study.FieldMeans(results, 1)[0].Figures[0]; f.Accuracy != study.Near || math.Abs(f.Low-harmonic/10000) > 1e-12 || f.High != f.Low {
		t.Errorf("got %+v", f)
	}
}
