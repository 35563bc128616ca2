package bridge

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck"
)

func TestEverySpellingOfARowFindsItsState(t *testing.T) {
	loaded, err := luck.Parse("cards.luck", "table cards\n| card |\n| whip |\n| Iron Ore |\nstate owned = 0 per cards")
	if err != nil {
		t.Fatal(err)
	}
	p, a := newPack(loaded), loaded.NewActor(1)
	add := func(text string, n int) {
		t.Helper()
		name, err := p.find(text)
		if err != nil {
			t.Fatal(err)
		}
		v := p.decl(name).variable
		had, _ := a.Get(v)
		if err := a.Set(v, luck.Float(had.Float()+float64(n))); err != nil {
			t.Fatal(err)
		}
	}
	add("owned.whip", 1)
	add(`owned["whip"]`, 2)
	add(`owned["Iron Ore"]`, 7)
	whole, _ := p.find("owned")
	if got, _ := a.Get(p.decl(whole).variable); got.String() != "[3, 7]" {
		t.Errorf("owned is %v", got)
	}
	if _, err := p.find("owned.wip"); err == nil || !strings.Contains(err.Error(), `no row "wip"`) {
		t.Errorf("a misspelt row gave %v", err)
	}
}
