package sim_test

import (
	"encoding/json"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/sim"
	"github.com/luck-engine/luck/packs"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func specOf(prog *ir.Program, scenario string, runs int64, sets []string) sim.Spec {
	return sim.Spec{Pack: actor.NewPack(prog), Scenario: must(sim.FindScenario(prog, scenario)),
		Settings: must(study.Settings(prog, sets, nil, true)), Seed: 7, Runs: runs}
}

func builtIn(name, scenario string, runs int64, sets ...string) sim.Spec {
	path, _ := packs.Path(name)
	return specOf(must(check.Load(packs.Files(), path, check.Options{})), scenario, runs, sets)
}

// written is the scenario s of a pack's text.
func written(text string, runs int64, sets ...string) sim.Spec {
	return specOf(must(check.Parse("test.luck", text, check.Options{})), "s", runs, sets)
}

func play(t *testing.T, spec sim.Spec) *sim.Report {
	t.Helper()
	r, err := sim.Run(t.Context(), spec, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func asJSON(v any) string { return string(must(json.Marshal(v))) }
