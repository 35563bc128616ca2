package packgen_test

import (
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
)

func TestPacksLoadAndUseEveryForm(t *testing.T) {
	seen := map[ir.Op]bool{}
	recursive := false
	for seed := range uint64(500) {
		text := packgen.PackWith(seed, packgen.Forms(seed)&packgen.AllForms)
		if packgen.PackWith(seed, packgen.Forms(seed)&packgen.AllForms) != text {
			t.Fatalf("seed %d gives two packs", seed)
		}
		program, err := check.Parse("random.luck", text, check.Options{})
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		for _, rule := range program.Rules {
			if rule.NeedsArguments() {
				t.Errorf("seed %d: rule %s needs arguments", seed, rule.Name)
			}
			recursive = recursive || rule.Recursive
			rule.Body.Walk(func(n *ir.Node) bool {
				seen[n.Op] = true
				return true
			})
		}
	}
	for op := range ir.Ops() {
		if !seen[op] && op.Class() != ir.Question && op.Class() != ir.Planned {
			t.Errorf("no pack uses operator %s", op)
		}
	}
	if !recursive {
		t.Error("no rule calls itself")
	}
}
