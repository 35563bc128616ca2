package packs_test

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/promise"
	"github.com/luck-engine/luck/packs"
)

func ExampleLoad() {
	starship, err := packs.Load("starship")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(starship.Game().Name)
	// Output: Starship Survivors
}

func TestEveryPackKeepsItsPromises(t *testing.T) {
	for _, name := range packs.Names() {
		pack, err := packs.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		core := (*actor.Pack)(pack)
		if len(core.Program().Expects) == 0 {
			t.Errorf("%s promises nothing", name)
		}
		for _, expect := range core.Program().Expects {
			if broken, _, err := promise.Prove(t.Context(), core, expect, solve.Limits{}); broken != nil || err != nil {
				t.Errorf("%s: %v %v", name, broken, err)
			}
		}
	}
}

func TestOnlyWholePacksAreListed(t *testing.T) {
	if names := packs.Names(); !slices.Contains(names, "swlor-2020") || slices.Contains(names, "swlor-base") {
		t.Errorf("got %v", names)
	}
	if _, err := packs.Load("swlor-base"); err == nil || !strings.Contains(err.Error(), "starship") {
		t.Errorf("got %v", err)
	}
}
