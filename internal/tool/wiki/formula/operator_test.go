package formula

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/show/words"
)

// Between them, the generated packs use every operator that a rule can hold.
func TestEveryOperatorHasAPhrase(t *testing.T) {
	reported := map[ir.Op]bool{}
	for seed := range uint64(300) {
		program, err := check.Parse("random.luck", packgen.PackWith(seed, packgen.AllForms), check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range program.Rules {
			var page strings.Builder
			for _, line := range (&Writer{Lang: new(words.Lang)}).Rule(rule) {
				page.WriteString(line.Text.String())
			}
			rule.Body.Walk(func(n *ir.Node) bool {
				if n.Op != ir.Convert && !reported[n.Op] && strings.Contains(page.String(), unworded(n).text.String()) {
					reported[n.Op] = true
					t.Errorf("operator %s has no phrase", n.Op)
				}
				return true
			})
		}
	}
}
