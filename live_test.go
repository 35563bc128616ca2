package luck_test

import (
	"strings"
	"testing"
	"time"

	"github.com/luck-engine/luck"
)

func TestACallWhoseAmountFailsChangesNothingAndTellsNobody(t *testing.T) {
	pack := parse(t, `stat hp = 0
		stat luck = 0
		event healed, hit, rest
		source spite { luck += 100 / hp }
		source potion { on healed for 5s until hit { hp += 4 } }
		source bandage { on healed cooldown 1s for 2s { luck += 1 }; after 1s without healed { luck += 1 } }
		source rot { after 0s without rest { hp -= 4 } }`)
	a := pack.NewActor(1)
	equip := func(name string, rank int) error { return a.SetRank(must(pack.Source(name)), 1, rank) }
	check(equip("potion", 1))
	check(equip("bandage", 1))
	check(a.Fire(must(pack.Event("healed"))))
	check(equip("spite", 1))
	news, before := overhear(a), string(a.Save())
	for what, call := range map[string]func() error{
		"a setting": func() error { return a.Set(must(pack.Stat("hp")), luck.Int(-4)) },
		"an event":  func() error { return a.Fire(must(pack.Event("hit"))) },
		"a wait":    func() error { return a.Advance(time.Hour) },
		"a removal": func() error { return equip("potion", 0) },
		"a gain":    func() error { return equip("rot", 1) },
	} {
		wantError(t, call(), "division by zero")
		if total := must(a.Get(must(pack.Stat("luck")))); string(a.Save()) != before || len(*news) > 0 || !total.Equal(luck.Int(26)) {
			t.Fatalf("%s left luck %v, news %v and\n%s", what, total, *news, a.Save())
		}
	}
}

func TestALiveTotalThatWouldGrowTooLongIsRefused(t *testing.T) {
	pack := parse(t, "stat x = 1\nstat n = 1\nevent hit\nsource s { on hit stacks 1000 { x *= n ^ 20000 } }")
	a := pack.NewActor(1)
	check(a.SetRank(must(pack.Source("s")), 1, 1))
	for range 1000 {
		check(a.Fire(must(pack.Event("hit"))))
	}
	wantError(t, a.Set(must(pack.Stat("n")), luck.Int(3)), "65536 bits")
}

func TestExplainShowsLiveAmountsRanksAndTries(t *testing.T) {
	pack := parse(t, `stat level = 3
		stat luck = 0
		state n = 0
		source clover ranks 2 { luck += level * rank }
		rule face = d6
		rule x = luck + rank(clover) + sum(face until it < 6) + ({ set n = n + 1; face } given it == 1)`)
	a := pack.NewActor(1)
	check(a.SetRank(must(pack.Source("clover")), 1, 2))
	for _, face := range []int{6, 2, 5, 4, 3, 2, 2, 1} {
		check(a.Force("face", luck.Int(face)))
	}
	got, trace, err := must(luck.Bind[int](pack, "x")).Explain(a)
	if err != nil || got != 6+2+8+1 || !must(a.Get(must(pack.State("n")))).Equal(luck.Int(1)) {
		t.Fatalf("got %v, %v", got, err)
	}
	var steps []string
	for _, step := range trace.Steps {
		if step.Kind != "forced" {
			steps = append(steps, step.Kind+" "+step.Result.String())
		}
	}
	const want = "read 2, pass 6, pass 2, read 0, set 1, rejected 5, read 0, set 1, rejected 4, read 0, set 1, rejected 3, omitted 2, read 0, set 1, pass 1"
	if got := strings.Join(steps, ", "); got != want || !trace.Stats[0].Parts[0].Amount.Equal(luck.Int(6)) {
		t.Errorf("got %s from\n%v", got, trace)
	}
}
