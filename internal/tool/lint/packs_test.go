package lint

import (
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/packs"
)

func checkBuiltIn(t testing.TB, name string) Report {
	t.Helper()
	pack, err := packs.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Check(t.Context(), (*actor.Pack)(pack), solve.Limits{}, study.Estimates{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestBuiltInPacksAreClean(t *testing.T) {
	for _, name := range packs.Names() {
		for _, f := range checkBuiltIn(t, name).Findings {
			t.Errorf("%s: %s", name, f)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, name := range packs.Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				checkBuiltIn(b, name)
			}
		})
	}
}
