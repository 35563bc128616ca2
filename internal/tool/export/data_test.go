package export

import (
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
)

// If this must change, so must Version and every runtime.
func TestDataHasTheDocumentedFormat(t *testing.T) {
	prog, err := check.Parse("dir/p.luck", "## Крит.\nstat luck = 1/2 in 0..9\nrule crit = chance(luck / (2 * 5))\n", check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Join(strings.Fields(`
		1 'p.luck   2 ' 'crit   0
		5 'chance 'cached '%002f 'stat 'constant   0   2 number bool
		' ' 0
		1 'luck '%041a%0440%0438%0442. 0 0 1/2 1 0 9 0 0 0
		0 0 0
		1 'crit ' 0 0 1 0 1
			0 0:3:13 1 0 -1 1
				1 0:3:20 0 0 -1 1
					2 0:3:20 0 0 -1 2
						3 0:3:20 0 0 0 0
						4 0:3:28 0 0 -1 0 10
		0 0`), " ")
	head, body, _ := strings.Cut(Data(actor.NewPack(prog)), "\n")
	if got := strings.Join(strings.Fields(body), " "); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if want := fmt.Sprintf("luck-program 1 %08x", crc32.ChecksumIEEE([]byte(want))); head != want {
		t.Errorf("it starts with %s, want %s", head, want)
	}
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"hit_rate": "HitRate hitRate HIT_RATE", "Iron Ore": "IronOre ironOre IRON_ORE", "1st": "N1st n1st N_1ST",
		"_": "N n N", "𠮷": "U20BB7 u20BB7 U20BB7", "удача": "Удача удача УДАЧА", "a*/b": "AB aB A_B",
	} {
		if got := Pascal(text) + " " + Camel(text) + " " + Upper(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	scope := NewFileScope("Pack")
	if got := []string{scope.Claim("pack"), scope.Claim("Pack2"), scope.Claim("PACK")}; fmt.Sprint(got) != "[pack2 Pack22 PACK3]" {
		t.Errorf("got %v", got)
	}
}
