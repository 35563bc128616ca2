package luck_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/luck-engine/luck"
)

// busy has every kind of thing that an actor remembers.
const busy = `game "Busy"
stat luck = 0
stat power = 1 in 0..40
stat mode = "easy" in ["easy", "hard \"mode\""]
state misses = 0 in 0..9 step 1
state seen = [{ at: 1/3, by: "nobody" }]
table pieces
  | piece | copies |
  | T     | 2      |
  | L, J  | 1      |
bag piece = p in pieces by p.copies
bag card = c in [1, 2, 1, 1]
event hit, shot, healed

rule crit {
  let won = chance(10% * misses + luck * 1%)
  set misses = if won then 0 else misses + 1
  won
}
rule deal {
  set seen = [{ at: card / 3, by: mode + piece }]
  seen
}
rule risky {
  set misses = misses + 1
  card / (d3 - 1)
}
rule plain = d1000

source clover ranks 3 copies 2 {
  luck += 2 * rank
  on shot every 4 - rank if chance(60%) for d4 * 1s stacks rank { power *= 1.5 }
  on healed until hit stacks 2 { luck += rank }
  after rank * 1s without hit for 2500ms { luck += 7 }
}
source curse {
  on hit for 3s { power *= 0 }
  after 2s without shot until healed { luck -= 1 }
  on healed if 1 / (d4 - 1) > 0 for 1s { luck += 1 }
}
`

// action does something to an actor, and says what came of it.
type action func(a *luck.Actor) (string, error)

func randomAction(pack *luck.Pack, r *rand.Rand) action {
	choose := func(names ...string) string { return names[r.IntN(len(names))] }
	quietly := func(do func(a *luck.Actor) error) action {
		return func(a *luck.Actor) (string, error) { return "", do(a) }
	}
	switch n := r.IntN(12); r.IntN(8) {
	case 0:
		stat := must(pack.Stat(choose("luck", "power", "mode")))
		value := []luck.Value{luck.Ratio(n-2, 3), luck.Text(`hard "mode"`)}[r.IntN(2)]
		return quietly(func(a *luck.Actor) error { return a.Set(stat, value) })
	case 1:
		source := must(pack.Source(choose("clover", "clover", "curse")))
		return quietly(func(a *luck.Actor) error { return a.SetRank(source, 1+n/4%source.Copies(), n%(source.Ranks()+1)) })
	case 2, 3, 4:
		event := must(pack.Event(choose("hit", "shot", "shot", "healed")))
		return quietly(func(a *luck.Actor) error { return a.Fire(event) })
	case 5:
		return quietly(func(a *luck.Actor) error { return a.Advance(time.Duration(n) * 250 * time.Millisecond) })
	}
	rule := choose("crit", "deal", "risky", "piece", "card")
	return func(a *luck.Actor) (string, error) {
		v, err := a.Roll(rule)
		return v.String(), err
	}
}

// portrait is all that can be seen of an actor.
func portrait(pack *luck.Pack, a *luck.Actor) string {
	return fmt.Sprint(string(a.Save()), a.Buffs(), must(a.Get(must(pack.Stat("luck")))), must(a.Get(must(pack.Stat("power")))))
}

func eachHistory(t *testing.T, test func(pack *luck.Pack, a *luck.Actor, r *rand.Rand)) {
	pack := parse(t, busy)
	for seed := uint64(0); seed < 40 && !t.Failed(); seed++ {
		test(pack, pack.NewActor(seed), rand.New(rand.NewPCG(seed, 0)))
	}
}

func TestSavingAndCloningChangeNothing(t *testing.T) {
	eachHistory(t, func(pack *luck.Pack, a *luck.Actor, r *rand.Rand) {
		twin := a.Clone()
		for step := range 150 {
			if r.IntN(2) == 0 {
				twin = twin.Clone()
			} else if restored, notes, err := pack.Restore(twin.Save()); err != nil || notes != nil {
				t.Fatalf("restoring gave %v, %v from\n%s", notes, err, twin.Save())
			} else {
				twin = restored
			}
			act := randomAction(pack, r)
			want, got := fmt.Sprint(act(a)), fmt.Sprint(act(twin))
			if want, got = want+portrait(pack, a), got+portrait(pack, twin); got != want {
				t.Fatalf("step %d: the twin has\n%s\nand the original\n%s", step, got, want)
			}
		}
	})
}

func TestACallThatFailsChangesNothing(t *testing.T) {
	failures := 0
	eachHistory(t, func(pack *luck.Pack, a *luck.Actor, r *rand.Rand) {
		told := false
		tell := func(luck.Buff) { told = true }
		a.Observe(luck.Observer{Rolled: func(luck.Roll) { told = true }, BuffStarted: tell, BuffEnded: tell})
		for range 150 {
			before := portrait(pack, a)
			told = false
			if _, err := randomAction(pack, r)(a); err != nil {
				if failures++; portrait(pack, a) != before || told {
					t.Fatalf("%v\nchanged\n%s\ninto\n%s", err, before, portrait(pack, a))
				}
			}
		}
	})
	if failures < 200 {
		t.Errorf("only %d calls failed", failures)
	}
}

func TestOneLongStepEqualsManyShortOnes(t *testing.T) {
	eachHistory(t, func(pack *luck.Pack, a *luck.Actor, r *rand.Rand) {
		for range 60 {
			_, _ = randomAction(pack, r)(a)
			long, short := a.Clone(), a.Clone()
			longNews, shortNews := overhear(long), overhear(short)
			var total time.Duration
			for range r.IntN(30) {
				step := time.Duration(r.IntN(3)) * 250 * time.Millisecond
				total += step
				check(short.Advance(step))
			}
			check(long.Advance(total))
			if got, want := portrait(pack, long), portrait(pack, short); got != want || !slices.Equal(*longNews, *shortNews) {
				t.Fatalf("after %v at once:\n%s\n%v\nin steps:\n%s\n%v", total, got, *longNews, want, *shortNews)
			}
		}
	})
}

func overhear(a *luck.Actor) *[]string {
	news := new([]string)
	a.Observe(luck.Observer{
		BuffStarted: func(b luck.Buff) { *news = append(*news, fmt.Sprint("+", b)) },
		BuffEnded:   func(b luck.Buff) { *news = append(*news, fmt.Sprint("-", b)) },
	})
	return news
}

func TestOneRuleNeverShiftsAnother(t *testing.T) {
	eachHistory(t, func(pack *luck.Pack, a *luck.Actor, r *rand.Rand) {
		undisturbed := a.Clone()
		for range 60 {
			_, _ = randomAction(pack, r)(a)
			must(a.Clone().Roll("plain"))
			if got, want := must(a.Roll("plain")), must(undisturbed.Roll("plain")); !got.Equal(want) {
				t.Fatalf("rolled %v, want %v", got, want)
			}
		}
	})
}

// Totals are kept by adding and removing changes. Here they are worked out
// afresh, from the ranks and buffs that the actor says it has.
func TestTotalsFollowFromWhatIsHeld(t *testing.T) {
	eachHistory(t, func(pack *luck.Pack, a *luck.Actor, r *rand.Rand) {
		luckStat, power, clover := must(pack.Stat("luck")), must(pack.Stat("power")), must(pack.Source("clover"))
		for range 150 {
			_, _ = randomAction(pack, r)(a)
			check(a.Set(luckStat, luck.Int(1)))
			check(a.Set(power, luck.Int(8)))
			wantLuck, wantPower := 1+2*(must(a.Rank(clover, 1))+must(a.Rank(clover, 2))), big.NewRat(8, 1)
			for _, b := range a.Buffs() {
				for range b.Stacks {
					switch key := fmt.Sprint(b.Source, b.Trigger); key {
					case "clover1":
						wantPower.Mul(wantPower, big.NewRat(3, 2))
					case "curse1":
						wantPower.SetInt64(0)
					default:
						wantLuck += map[string]int{"clover2": must(a.Rank(clover, b.Copy)), "clover3": 7, "curse2": -1, "curse3": 1}[key]
					}
				}
			}
			if limit := big.NewRat(40, 1); wantPower.Cmp(limit) > 0 {
				wantPower = limit
			}
			if !must(a.Get(luckStat)).Equal(luck.Int(wantLuck)) || must(a.Get(power)).Rat().Cmp(wantPower) != 0 {
				t.Fatalf("want luck %v and power %v, but have\n%s", wantLuck, wantPower, portrait(pack, a))
			}
		}
	})
}

func TestRankChangesAndRemoval(t *testing.T) {
	pack := parse(t, `stat luck = 0
		event shot
		source s ranks 3 { on shot every 2 for rank * 10s stacks rank { luck += rank } }`)
	a, s, shot := pack.NewActor(1), must(pack.Source("s")), must(pack.Event("shot"))
	fire := func(times int) {
		for range times {
			check(a.Fire(shot))
		}
	}
	want := func(total int, left time.Duration) {
		t.Helper()
		var longest time.Duration
		for _, b := range a.Buffs() {
			longest = b.Left
		}
		if got := must(a.Get(must(pack.Stat("luck")))); !got.Equal(luck.Int(total)) || longest != left {
			t.Errorf("luck %v for %v, want %d for %v", got, longest, total, left)
		}
	}
	check(a.SetRank(s, 1, 3))
	fire(7)
	want(9, 30*time.Second)
	check(a.SetRank(s, 1, 2)) // amounts and stacks follow the rank, but timers do not
	want(4, 30*time.Second)
	check(a.SetRank(s, 1, 0))
	check(a.SetRank(s, 1, 1))
	fire(1) // the seventh shot was forgotten
	want(0, 0)
	fire(1)
	want(1, 10*time.Second)
}

func TestTimeNeverOverflows(t *testing.T) {
	pack := parse(t, "stat luck = 0\nevent hit\nsource s { after 1000000h without hit for 2000000h { luck += 1 } }")
	a := pack.NewActor(1)
	check(a.SetRank(must(pack.Source("s")), 1, 1))
	for range 5 {
		check(a.Fire(must(pack.Event("hit"))))
		check(a.Advance(2_500_000 * time.Hour))
		if buffs := a.Buffs(); len(buffs) != 1 || buffs[0].Left != 500_000*time.Hour {
			t.Fatalf("got %v", buffs)
		}
	}
}

func TestTotalsThatWouldGrowTooLongAreRefused(t *testing.T) {
	pack := parse(t, "stat x = 1\nevent hit\nsource s { on hit stacks 1000 { x *= 3 ^ 20000 } }")
	a := pack.NewActor(1)
	check(a.SetRank(must(pack.Source("s")), 1, 1))
	var err error
	for fired := 0; err == nil && fired < 10; fired++ {
		err = a.Fire(must(pack.Event("hit")))
	}
	wantError(t, err, "65536 bits")
}

func TestForce(t *testing.T) {
	pack := parse(t, `state n = 0
		rule inner { set n = n + 1; d1 }
		rule pair = [inner, inner]
		rule ratio = 1 / inner`)
	a := pack.NewActor(1)
	check(a.Force("inner", luck.Int(0), luck.Int(8)))
	check(a.Force("inner", luck.Int(9)))
	_, err := a.Roll("ratio")
	wantError(t, err, "division by zero") // and the 0 stays queued
	clone := a.Clone()
	for _, each := range []*luck.Actor{a, clone} {
		got := fmt.Sprint(must(each.Roll("pair")), must(each.Roll("pair")), must(each.Get(must(pack.State("n")))))
		if got != "[0, 8] [9, 1] 1" {
			t.Errorf("got %s", got)
		}
	}
	check(a.Force("inner", luck.Int(5)))
	check(a.Force("inner"))
	if got := must(a.Roll("inner")); !got.Equal(luck.Int(1)) {
		t.Errorf("an emptied queue gave %v", got)
	}
}

func TestAWarmHandleHeedsForceAndObserve(t *testing.T) {
	pack := must(luck.Parse("test.luck", "rule die = d6"))
	die, a, told := must(luck.Bind[int](pack, "die")), pack.NewActor(1), 0
	must(die.Roll(a))
	check(a.Force("die", luck.Int(8), luck.Int(9)))
	if got := []int{must(die.Roll(a)), must(die.Roll(a)), must(die.Roll(a))}; got[0] != 8 || got[1] != 9 || got[2] > 6 {
		t.Errorf("rolled %v", got)
	}
	a.Observe(luck.Observer{Rolled: func(luck.Roll) { told++ }})
	for range 3 {
		must(die.Roll(a))
	}
	if told != 3 {
		t.Errorf("the observer was told of %d rolls of 3", told)
	}
}

func TestAnObserverMayUseItsActor(t *testing.T) {
	pack := parse(t, `stat luck = 0
		event hit, faded
		source s {
		  on hit for 1s { luck += 1 }
		  on faded { luck += 10 }
		}`)
	a := pack.NewActor(1)
	var news []string
	a.Observe(luck.Observer{
		BuffStarted: func(b luck.Buff) { news = append(news, "+"+b.Event) },
		BuffEnded: func(b luck.Buff) {
			check(a.Fire(must(pack.Event("faded"))))
			news = append(news, "-"+b.Event)
		},
	})
	check(a.SetRank(must(pack.Source("s")), 1, 1))
	check(a.Fire(must(pack.Event("hit"))))
	check(a.Advance(time.Hour))
	if got := strings.Join(news, " "); got != "+hit -hit +faded" {
		t.Errorf("got %s", got)
	}
}

func TestExplainIsARealRoll(t *testing.T) {
	pack := parse(t, `stat luck = 2 in 0..9
		state n = 0
		source s ranks 2 { luck += 3; luck *= rank }
		rule x { set n = n + 1; pick { luck => d4, 1 => 0 } }`)
	a, x := pack.NewActor(3), must(luck.Bind[int](pack, "x"))
	check(a.SetRank(must(pack.Source("s")), 1, 2))
	twin := a.Clone()
	check(a.Force("x", luck.Int(7)))
	if _, trace, _ := x.Explain(a.Clone()); len(trace.Steps) != 1 || trace.Steps[0].Kind != "forced" {
		t.Errorf("a forced roll gave %v", trace)
	}
	check(a.Force("x"))
	got, trace, err := x.Explain(a)
	if err != nil || got != must(x.Roll(twin)) || string(a.Save()) != string(twin.Save()) {
		t.Fatalf("Explain gave %v, %v, which Roll did not", got, err)
	}
	if stats := fmt.Sprint(trace.Stats); stats != "[{luck 2 9 [{s 1 2  1 false 3} {s 1 2  1 true 2}] true}]" {
		t.Errorf("stats: %s", stats)
	}
	var steps []string
	for _, step := range trace.Steps {
		steps = append(steps, fmt.Sprint(step.Kind, " ", step.P))
	}
	if want := []string{"read nothing", "set nothing", "draw 0.9", "draw 0.25"}; !slices.Equal(steps, want) {
		t.Errorf("steps: %q", steps)
	}
}
