package sim_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/sim"
	"github.com/luck-engine/luck/packs"
)

func TestOrderOfActions(t *testing.T) {
	const pack = `
stat luck = 0
state count = 0
event hit
source charm ranks 2 { on hit for 2s { luck += 10 * rank } }
source calm { after 3s without hit until hit { luck += 1 } }
rule next { set count = count + 1; count }
scenario s lasting 10s given charm = 1 { `
	for lines, want := range map[string]float64{
		"every 2s: 1":                               5, // not at 0s, but at the end
		"every 3s: 1":                               3,
		"every 1s/3: 1":                             30,
		"at 0s: 1; at 10s: 1; at 11s: 1":            2,
		"at 1s: hit; at 1s: luck":                   10,
		"at 1s: luck; at 1s: hit":                   0,
		"at 1s: hit; at 3s: luck":                   0, // timers come first
		"at 1s: hit; at 2.999s: luck":               10,
		"at 1s: charm = 2; at 1s: hit; at 2s: luck": 20,
		"at 1s: calm = 1; every 1s: luck":           7,
		"every 5s: next":                            3, // every run starts afresh
		"at 6s: count = 10; every 5s: next":         12,
	} {
		total := play(t, written(pack+lines+" }", 3)).Results[0].Tallies[0].Total
		if total.Mean != want || total.Low != want || total.High != want {
			t.Errorf("%s: the total is %+v, want %v", lines, total, want)
		}
	}
}

func TestUptimeCountsOverlapsOnce(t *testing.T) {
	r := play(t, written(`
stat luck = 0 in 0..25
event hit, idle
source charm copies 2 { on hit for 3s stacks 2 { luck += 10 } }
source unused { on idle { luck += 1 } }
scenario s lasting 10s given charm = 1, charm = 1 { at 1s: hit; at 2s: hit; at 9s: hit }`, 2)).Results[0]
	// Up from 1s to 5s and from 9s; luck is 20, but 40 clamped to 25 from 2s to 4s.
	if r.Uptime["charm"] != 0.5 || r.Uptime["unused"] != 0 || r.Stats["luck"].Mean != (3*20+2*25)/10.0 {
		t.Errorf("got %v and %v", r.Uptime, r.Stats["luck"].Mean)
	}
}

func TestJobsChangeNothing(t *testing.T) {
	for _, spec := range []sim.Spec{builtIn("starship", "ten_minutes", 41, "hunter=0,4"), written(varied, 2001)} {
		want := asJSON(must(sim.Run(t.Context(), spec, sim.Options{Jobs: 1})))
		for _, jobs := range []int{2, 3, 64} {
			if asJSON(must(sim.Run(t.Context(), spec, sim.Options{Jobs: jobs}))) != want {
				t.Errorf("%s differs on %d jobs", spec.Scenario.Name, jobs)
			}
		}
		if spec.Seed++; asJSON(play(t, spec).Results) == want[strings.Index(want, "["):len(want)-1] {
			t.Errorf("%s ignores its seed", spec.Scenario.Name)
		}
	}
}

func TestBuildsShareSeeds(t *testing.T) {
	sweep := play(t, builtIn("starship", "ten_minutes", 30, "hunter=0,4")).Results
	alone := play(t, builtIn("starship", "ten_minutes", 30, "hunter=4")).Results[0]
	if asJSON(sweep[1]) != asJSON(alone) {
		t.Error("a build in a sweep differs from that build alone")
	}
	if sweep[0].Uptime["hunter"] != 0 || sweep[1].Uptime["hunter"] == 0 {
		t.Error("the setting did not replace the scenario's")
	}
	if asJSON(sweep[0].Buffs["caretaker"]) != asJSON(sweep[1].Buffs["caretaker"]) {
		t.Error("the builds were healed at different moments")
	}
}

func TestEveryGameHasAScenario(t *testing.T) {
	played := make(map[string]bool)
	for _, name := range packs.Names() {
		path, _ := packs.Path(name)
		prog := must(check.Load(packs.Files(), path, check.Options{}))
		for _, s := range prog.Scenarios {
			r := play(t, specOf(prog, s.Name, 20, nil))
			played[name] = played[name] || len(r.Stats) > 0 && len(r.Values(0)) > 1
		}
	}
	for _, game := range []string{"starship", "swlor-2020", "remixed-dungeon"} {
		if !played[game] {
			t.Errorf("%s has no scenario with a tally and a stat that changes", game)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		spec sim.Spec
		want string
	}{
		{written("scenario s lasting 1h { every 0.000001s: d6 }", 1), "3,600,000,000 actions"},
		{written("scenario s lasting 1h { about every 1s / 10^400: d6 }", 1), "actions"},
		{written("scenario s lasting 10^30 { at 1s: d6 }", 1), "100 years"},
		{written("stat a = 0\nscenario s lasting 1s { at 1s: d6 }", 1, "a=0..1000"), "1001 ways"},
		{written("scenario s lasting 1s { at 1s: d6 }", 1<<60), "cannot play"},
		{written("scenario s lasting 1h { every 1ms: d6 }", 1_000_000_000), "in all"},
		{written("scenario s lasting 1s { at 1s: 10^200 }", 1), "too large"},
	} {
		if _, err := sim.Run(t.Context(), c.spec, sim.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error about %q", err, c.want)
		}
	}
}

func TestErrorIsThatOfTheEarliestRun(t *testing.T) {
	spec := written("scenario s lasting 9s {\n  every 3s: 1 / between(0, 3000)\n}", 100_000)
	_, want := sim.Run(t.Context(), spec, sim.Options{Jobs: 1})
	if problem, ok := want.(*diag.Error); !ok || !strings.HasPrefix(want.Error(), "test.luck:2:") || !strings.Contains(problem.Message, "s into run ") {
		t.Fatalf("got %v", want)
	}
	for range 10 {
		if _, err := sim.Run(t.Context(), spec, sim.Options{Jobs: 8}); err == nil || err.Error() != want.Error() {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
}

func TestInterruptionKeepsWholeRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reported int64
	r, err := sim.Run(ctx, written("stat a = 0\nscenario s lasting 500s { every 1s: d2 }", 1_000_000_000, "a=0,1"),
		sim.Options{Progress: func(done, _ int64) {
			if reported = done; done > 0 {
				cancel()
			}
		}})
	if !errors.Is(err, context.Canceled) || !r.Interrupted || r.Runs < reported {
		t.Fatalf("got %+v and %v after %d runs", r, err, reported)
	}
	for _, result := range r.Results {
		if o := result.Tallies[0].Outcomes; o[0].Count+o[1].Count != 500*r.Runs {
			t.Errorf("%d runs counted %+v", r.Runs, o)
		}
	}
	if r, err := sim.Run(ctx, written(varied, 10), sim.Options{}); r != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("with no run finished, got %v and %v", r, err)
	}
}

func TestMemoryDoesNotGrowWithRuns(t *testing.T) {
	const pack = `
stat luck = 0
event hit
source charm { on hit for 3s { luck += 1 } }
scenario s lasting 10s given charm = 1 { about every 1s: hit; at 1s: between(10^12, 10^13) }`
	// A slice holds all that the runs left behind.
	held := func(runs int64) int64 {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&before)
		slice := must(sim.RunShard(t.Context(), written(pack, runs), sim.Shard{Index: 1, Of: 1}, sim.Options{}))
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&after)
		if tally := slice.Results[0].Tallies[0]; !tally.TooMany || tally.Total.Mean < 5e12 {
			t.Errorf("past the limit on outcomes, got %+v", tally)
		}
		return int64(after.HeapAlloc) - int64(before.HeapAlloc)
	}
	if few, many := held(50_000), held(300_000); many-few > 250_000 {
		t.Errorf("50,000 runs hold %d bytes, and 300,000 hold %d", few, many)
	}
}

func TestCommonestKeepsOrder(t *testing.T) {
	measures, leftOut := play(t, written("scenario s lasting 100s { every 1s: 2d6 }", 200)).Commonest(0, 3)
	var values []ir.Value
	for _, m := range measures {
		values = append(values, m.Outcome)
	}
	if !slices.EqualFunc(values, []ir.Value{ir.OfInt(6), ir.OfInt(7), ir.OfInt(8)}, ir.Value.Equal) || leftOut != 8 {
		t.Errorf("got %v, and %d more", values, leftOut)
	}
}
