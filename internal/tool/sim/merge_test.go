package sim_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/luck-engine/luck/internal/tool/sim"
)

// varied has every type of value, and figures that floats cannot add exactly.
const varied = `
stat luck = 1/3
stat ore = "tin" in ores
event hit
table ores
  | ore    | weight |
  | tin    | 9      |
  | 钻石 "x" | 1      |
source charm ranks 2 copies 2 { on hit if chance(2/3) for d4 / 7 stacks 3 { luck *= 1.1 * rank } }
scenario s lasting 7s given charm = 1 {
  about every 1s: hit
  every 2s: pick o in ores by o.weight
  about every 3s: { found: pick o in ores, also: [ore], if: chance(1/2), size: -d3 / 3 }
  every 3s: luck * d6 - 2
  at 1s: [x for x in 1..2 if chance(1/2)]
  at 2s: pick { 1 => "a\n\u0000<b>", 1 => "" }
  at 3s: [d2 / 10^500, 10^300]
  at 8s: d6
}`

func slicesOf(t *testing.T, spec sim.Spec, n int64) (all []string) {
	for i := range n {
		all = append(all, asJSON(must(sim.RunShard(t.Context(), spec, sim.Shard{Index: i + 1, Of: n}, sim.Options{}))))
	}
	return all
}

func merge(files ...string) (*sim.Report, error) {
	var m sim.Merger
	for i, text := range files {
		if err := m.Read(fmt.Sprint("file", i+1), strings.NewReader(text)); err != nil {
			return nil, err
		}
	}
	return m.Report()
}

func TestSlicesMergeIntoTheWholeRun(t *testing.T) {
	for name, spec := range map[string]sim.Spec{
		"every type":            written(varied, 301),
		"a sweep":               written(varied, 50, "charm=1,2", "charm=2", `ore=tin,钻石 "x"`, "luck=-1/7"),
		"a goal and a jackpot":  written(jackpots+`until purse > 30 { about every 2s { set purse = purse + gold; tally d4 } }`, 60, "purse=0,9,31"),
		"more slices than runs": written(varied, 2),
		"too many outcomes":     written("scenario s lasting 100s { every 1s: d1000000 }", 120),
		"a pack with includes":  builtIn("swlor-2020", "field_medic", 10),
	} {
		want := asJSON(play(t, spec))
		for _, n := range []int64{1, 7} {
			files := slicesOf(t, spec, n)
			slices.Reverse(files)
			if r, err := merge(files...); err != nil || asJSON(r) != want {
				t.Errorf("%s, in %d slices: %v\n got %.2000s\nwant %.2000s", name, n, err, asJSON(r), want)
			}
		}
	}
}

func TestSlicesAsPeopleSaveThem(t *testing.T) {
	spec := written(varied, 20)
	files := slicesOf(t, spec, 2)
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(files[1]), "", "  "); err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string][]string{
		"in one file":       {files[0] + "\r\n" + files[1] + "\n\n"},
		"indented":          {files[0], indented.String()},
		"with a mark":       {files[0], "\ufeff" + files[1]},
		"by PowerShell":     {files[0], must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(files[1]))},
		"played on Windows": {files[0], slicesOf(t, written(strings.ReplaceAll(varied, "\n", "\r\n"), 20), 2)[1]},
	} {
		if r, err := merge(saved...); err != nil || asJSON(r) != asJSON(play(t, spec)) {
			t.Errorf("%s: the result differs, or %v", name, err)
		}
	}
}

func TestMergeRefusals(t *testing.T) {
	const pack = "stat luck = 0\nscenario s lasting 1s { at 1s: d6 }\nscenario other lasting 1s { at 1s: d6 }"
	good, reseeded, other := slicesOf(t, written(pack, 10), 2), written(pack, 10), written(pack, 10)
	reseeded.Seed, other.Scenario = 8, other.Pack.Program().Scenarios[1]
	for want, second := range map[string]string{
		"file1 and file2 are slices of different packs":      slicesOf(t, written(strings.Replace(pack, "d6", "d8", 1), 10), 2)[1],
		"different seeds, 7 and 8":                           slicesOf(t, reseeded, 2)[1],
		"different scenarios, s and other":                   slicesOf(t, other, 2)[1],
		"different numbers of runs, 10 and 11":               slicesOf(t, written(pack, 11), 2)[1],
		"different --set":                                    slicesOf(t, written(pack, 10, "luck=1"), 2)[1],
		"different splits":                                   slicesOf(t, written(pack, 10), 3)[1],
		"1/2 is repeated: it is in file1 and again in file2": good[0],
		"file2 is empty":                                     "\n",
		"file2 is cut short":                                 good[1][:len(good[1])/2],
		"file2 is not a slice":                               asJSON(play(t, written(pack, 10))),
		"file2 is damaged":                                   strings.Replace(good[1], `"sum":"`, `"sum":"1`, 1),
		"file2 was played by luck v0":                        strings.Replace(good[1], `"release":"`, `"release":"v0`, 1),
	} {
		if _, err := merge(good[0], second); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	for n, want := range map[int64]string{2: "slice 2/2 is missing", 3: "2 slices are missing: 2/3, 3/3", 20: "19 slices are missing: 2/20, "} {
		if _, err := merge(slicesOf(t, written(pack, 10), n)[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestInterruptedSliceIsRefused(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	slice, _ := sim.RunShard(ctx, written("scenario s lasting 1s { at 1s: d6 }", 1e11), sim.Shard{Index: 1, Of: 1},
		sim.Options{Progress: func(done, _ int64) {
			if done > 0 {
				cancel()
			}
		}})
	if _, err := merge(asJSON(slice)); err == nil || !strings.Contains(err.Error(), "was interrupted") {
		t.Errorf("got %v", err)
	}
}

func TestSlicesOfAnotherReleaseAreRefused(t *testing.T) {
	slice := must(sim.RunShard(t.Context(), written(hoard, 2), sim.Shard{Index: 1, Of: 1}, sim.Options{Release: "v1.0.0"}))
	m := sim.Merger{Release: "v1.1.0"}
	if err := m.Read("slice", strings.NewReader(asJSON(slice))); err == nil || !strings.Contains(err.Error(), "played by luck v1.0.0, and this is v1.1.0") {
		t.Errorf("got %v", err)
	}
}
