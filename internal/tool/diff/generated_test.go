package diff

import (
	"regexp"
	"slices"
	"testing"

	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/solve"
)

var quick = Options{Limits: solve.Limits{Work: 2_000_000}}

// generated takes turns between plain packs, those with sources, and those with every form.
func generated(seed uint64) string {
	switch seed % 4 {
	case 1:
		return packgen.PackWithSources(seed)
	case 2:
		return packgen.PackWith(seed, packgen.AllForms)
	}
	return packgen.Pack(seed)
}

// Wrapping each rule's body in a list changes its form and nothing else.
func TestGeneratedRewritesAreNoChange(t *testing.T) {
	for seed := range uint64(40) {
		text := generated(seed)
		rewritten := regexp.MustCompile(`(?m)^(rule \w+ =) (.*)$`).ReplaceAllString(text, "$1 [$2][1]")
		if rewritten == text {
			continue
		}
		r, err := Compare(t.Context(), load(t, text), load(t, rewritten), quick)
		if err != nil || len(r.Changes) > 0 {
			t.Errorf("seed %d: %v %s", seed, err, lines(r))
		}
	}
}

// Unrelated packs share their names, and so pair values of every type.
func TestGeneratedPacksDifferBothWays(t *testing.T) {
	for seed := range uint64(40) {
		a, b := load(t, generated(seed)), load(t, generated(seed+1000))
		forth, _ := Compare(t.Context(), a, b, quick)
		back, _ := Compare(t.Context(), b, a, quick)
		if len(forth.Changes) == 0 || len(back.Changes) == 0 || slices.ContainsFunc(forth.Changes, func(c Change) bool { return c.Message == "" }) {
			t.Errorf("seed %d:\n%s\n%s", seed, lines(forth), lines(back))
		}
		if !slices.ContainsFunc(forth.Changes, func(c Change) bool { return len(c.gist) > 0 }) {
			t.Errorf("seed %d: players are told none of\n%s", seed, lines(forth))
		}
	}
}
