package lint

import (
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// A top rule that the solver refuses to roll at the defaults must not pass.
func TestGeneratedPacksThatFailAreCaught(t *testing.T) {
	limits, failing := solve.Limits{Work: 2_000_000}, 0
	for seed := range uint64(60) {
		pack := parse(t, packgen.PackWith(seed, packgen.AllForms*packgen.Forms(seed%2)))
		r, err := Check(t.Context(), pack, limits, study.Estimates{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		prog := pack.Program()
		fails := slices.ContainsFunc(prog.Rules, func(rule *ir.Rule) bool {
			var args []ir.Value
			for _, param := range rule.Params {
				args = append(args, param.Default)
			}
			_, err := solve.New(prog, limits).Dist(t.Context(), &rule.Query, pack.NewActor(0).Env(), args...)
			return err != nil && !diag.IsLimit(err) && explore.New(prog, limits).IsTop(rule)
		})
		if !fails {
			continue
		}
		if failing++; !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Code == canFail || f.Code == notChecked }) {
			t.Errorf("seed %d: got %v", seed, r.Findings)
		}
	}
	if failing == 0 {
		t.Error("no pack failed")
	}
}
