package explore

import (
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/solve"
)

func TestShortcutsAgreeWithSolvingAfresh(t *testing.T) {
	compared := 0
	for seed := range uint64(80) {
		prog, err := check.Parse("test.luck", packgen.Pack(seed), check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		pack := New(prog, solve.Limits{Work: 1_000_000})
		sharing, plain := pack.Probe(), pack.Probe()
		sharing.Share()
		for place, group := range pack.Groups {
			for _, rule := range group {
				grid := pack.Settings(t.Context(), rule)
				for i := 0; grid != nil && i < min(grid.Len(), 8); i++ {
					setup := grid.Setup(grid.Point(i))
					want, wantErr := plain.Results(t.Context(), rule, setup)
					if diag.IsLimit(wantErr) {
						break
					}
					got, err := sharing.Results(t.Context(), rule, setup)
					if compared++; (err == nil) != (wantErr == nil) || err == nil && !got.Equal(want) || err != nil && sharing.Works(t.Context(), rule, setup) {
						t.Fatalf("seed %d, rule %s at %s: %v, afresh %v", seed, rule.Name, setup.Shown(), err, wantErr)
					}
				}
			}
			pack.Finish(place)
		}
		if slices.ContainsFunc(pack.memos, func(k memo) bool { return k.odds != nil }) {
			t.Errorf("seed %d: odds were kept after the last caller", seed)
		}
	}
	if compared < 500 {
		t.Errorf("compared only %d", compared)
	}
}
