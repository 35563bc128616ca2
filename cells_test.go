package luck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
)

const linkedPack = `
table bases with next in bases with kin as list in bases
  | base  | level | next  | kin          |
  | sword | 10    | staff |              |
  | staff | 25    | sword | staff, sword |
table uniques with base in bases with roll as ranges with tags as list
  | name | base  | roll | tags     | weight |
  | Dawn | sword | 1-2  | old      | 0      |
  | Dusk | staff | 3-5  | red; hot | 1      |
rule drop = pick u in uniques by u.weight
`

func TestCellsThatAreRowsAndListsFillGoTypes(t *testing.T) {
	type Unique struct {
		Base struct {
			Level int
			Next  string
			Kin   []struct{ Level uint8 }
		}
		Roll []int
		Tags []string
	}
	const want = "{{25 sword [{25} {10}]} [3 4 5] [red hot]}"
	pack := must(luck.Parse("linked.luck", linkedPack))
	if got := fmt.Sprint(must(luck.Table[Unique](pack, "uniques"))[1]); got != want {
		t.Errorf("the table has %s", got)
	}
	drop, hero := must(luck.Bind[Unique](pack, "drop")), pack.NewActor(1)
	var got Unique
	allocations := testing.AllocsPerRun(10, func() {
		if err := drop.RollInto(hero, &got); err != nil {
			t.Fatal(err)
		}
	})
	if fmt.Sprint(got) != want || allocations > 0 {
		t.Errorf("rolled %v with %v allocations", got, allocations)
	}
	if level, _ := must(hero.Roll("drop")).Field("base").Field("next").Field("level").Int(); level != 10 {
		t.Errorf("the next base has level %d", level)
	}
}

func TestAGoTypeThatHoldsItselfIsRefused(t *testing.T) {
	type Base struct{ Kin []Base }
	_, err := luck.Table[Base](must(luck.Parse("linked.luck", linkedPack)), "bases")
	if err == nil || !strings.Contains(err.Error(), "holds itself") {
		t.Errorf("got %v", err)
	}
}
