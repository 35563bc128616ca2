package luck_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/packs"
)

func wantNoAllocations(t *testing.T, what string, do func() error) {
	t.Helper()
	many := func() {
		for range 200 {
			if err := do(); err != nil {
				t.Fatalf("%s: %v", what, err)
			}
		}
	}
	if allocations := testing.AllocsPerRun(5, many); allocations > 0 {
		t.Errorf("%s: %v allocations in 200 calls", what, allocations)
	}
}

const busyPack = `
table ores
  | ore   | weight | price |
  | stone | 70     | 1     |
  | tin   | 25     | 5/3   |
  | gold  | 5      | 80    |
stat luck = 0
stat mode = "easy" in ["easy", "hard"]
stat tool = "tin" in ores
state misses = 0
state last = "stone" in ores
state mood = "calm"
bag vein = o in ores
event hit, rest
rule ace(left) { let face = d6; if face == 6 and left > 0 then face + ace(left - 1) else face }
source charm ranks 3 copies 2 {
  luck *= 1.1
  on hit every 2 if chance(luck * 1% + rank / 4) for d4 + luck / 10 until rest stacks 3 { luck += 5 * rank }
  after 2s without hit until hit { luck += 35 }
}
source curse copies 40 { luck *= 1.01 }
`

func rollsWithoutAllocating[T any](t *testing.T, expr string) {
	t.Helper()
	pack := parse(t, busyPack+"rule r = "+expr)
	a, rule, stat := pack.NewActor(7), must(luck.Bind[T](pack, "r")), must(pack.Stat("luck"))
	var into T
	turn := 0
	wantNoAllocations(t, expr, func() error {
		turn++
		check(a.Set(stat, luck.Ratio(turn%7, 2)))
		if reflect.TypeFor[T]().Kind() != reflect.Slice {
			must(rule.Roll(a))
		}
		return rule.RollInto(a, &into)
	})
}

func TestRollsDoNotAllocate(t *testing.T) {
	type ore struct {
		Ore   string
		Price float32
	}
	type find struct {
		Item  ore
		Count uint8
		Lasts time.Duration
	}
	rollsWithoutAllocating[bool](t, `chance(luck / 9) and mode == "easy" or tool in ["tin", "gold"]`)
	rollsWithoutAllocating[int](t, "sum(highest(3, 4 of d6)) + ace(5) + len(unique(3 of d4))")
	rollsWithoutAllocating[int16](t, "{ set misses = (misses + d4) mod 9; set last = vein; misses }")
	rollsWithoutAllocating[float64](t, "round(sqrt(d20 + luck) * 1.5 ^ d4 + ln(d6), 2)")
	rollsWithoutAllocating[string](t, `{ set mood = pick { luck => "wild", 1 => mode }; mood }`)
	rollsWithoutAllocating[string](t, `pick o in ores by o.weight * luck * luck / 10000 otherwise "nothing"`)
	rollsWithoutAllocating[luck.Value](t, "pick o in ores by o.weight + d6")
	rollsWithoutAllocating[find](t, "{ item: ores[d3], count: 2d6, lasts: d8 / 3 }")
	rollsWithoutAllocating[[]ore](t, "pick o in ores by o.weight + luck take 2")
	rollsWithoutAllocating[[][]int](t, "[sort(n of d6) for n in 1..d4 if n != 2]")
}

func TestLongNumbersFromStatsDoNotAllocate(t *testing.T) {
	type card struct {
		Cost  float32
		Lasts time.Duration
		Exact luck.Value
		Steps []float64
	}
	pack := parse(t, `
stat level = 30
rule growth = 1.05 ^ level
rule fixed = 1.01 ^ 100
rule wide = sqrt(2) * sqrt(level) * between(90, 110) / 100
rule either = if d20 > growth then growth else pick { 1 => d6, 1 => fixed }
rule card { let cost = 100 * growth; { cost: cost, lasts: 10s / growth, exact: growth, steps: [growth] + (2 of cost) } }`)
	a := pack.NewActor(7)
	for _, name := range []string{"growth", "fixed", "wide", "either"} {
		rule := must(luck.Bind[float64](pack, name))
		wantNoAllocations(t, name, func() error { _, err := rule.Roll(a); return err })
	}
	rule := must(luck.Bind[card](pack, "card"))
	var into card
	wantNoAllocations(t, "card", func() error { return rule.RollInto(a, &into) })
	for level := range 200 {
		check(a.Set(must(pack.Stat("level")), luck.Int(level)))
		got := must(rule.Roll(a))
		if want, _, _ := rule.Explain(a); got.Cost != want.Cost || got.Lasts != want.Lasts || !slices.Equal(got.Steps, want.Steps) || !got.Exact.Equal(want.Exact) {
			t.Fatalf("level %d gave %v, want %v", level, got, want)
		}
	}
}

func TestListsAndRecordsArePassedWithoutAllocating(t *testing.T) {
	pack := parse(t, busyPack+`rule r(foes = [{ ore: ores["tin"], hp: 1 }]) { let foe = pick x in foes; foe.ore.price * foe.hp }`)
	a, rule := pack.NewActor(7), must(luck.Bind[int](pack, "r"))
	foe := func(ore string, hp luck.Value) luck.Value {
		return luck.Record(map[string]luck.Value{"ore": luck.Text(ore), "hp": hp})
	}
	foes := luck.List(foe("gold", luck.Int(1)), foe("tin", luck.Int(48)))
	wantNoAllocations(t, "r", func() error { _, err := rule.Roll(a, foes); return err })
	if got := must(rule.Roll(a, foes)); got != 80 {
		t.Errorf("got %d, want 80", got)
	}
	for _, bad := range []luck.Value{luck.Int(1), {}, foe("lead", luck.Int(1)), foe("tin", luck.Bool(true)), luck.Record(nil)} {
		if _, err := rule.Roll(a, luck.List(foe("tin", luck.Int(3)), bad)); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func TestOddsFromAHugeTotalDoNotAllocate(t *testing.T) {
	pack := parse(t, busyPack+`
rule lucky(p) = chance(p)
rule r {
  let share = luck / 100
  count([lucky(share), share > 1/3, (pick o in ores by o.weight * (1 + luck * o.price)) == "tin"])
}`)
	a, rule := pack.NewActor(7), must(luck.Bind[int](pack, "r"))
	check(a.Set(must(pack.Stat("luck")), luck.Int(20)))
	for copy := 1; copy <= 40; copy++ {
		check(a.SetRank(must(pack.Source("curse")), copy, 1))
	}
	if total := must(a.Get(must(pack.Stat("luck")))); total.Rat().Denom().IsInt64() {
		t.Fatalf("%v is not huge", total)
	}
	wantNoAllocations(t, "r", func() error { _, err := rule.Roll(a); return err })
}

func TestBuiltInRulesDoNotAllocate(t *testing.T) {
	for _, name := range packs.Names() {
		pack := must(packs.Load(name))
		for _, decl := range pack.Declarations() {
			a := pack.NewActor(7)
			v, err := a.Roll(decl.Name)
			if err == nil && v.Kind() != luck.KindList && v.Kind() != luck.KindRecord {
				wantNoAllocations(t, name+" "+decl.Name, func() error { _, err := a.Roll(decl.Name); return err })
			}
		}
	}
}

func TestUpkeepDoesNotAllocate(t *testing.T) {
	pack := parse(t, busyPack)
	a, charm := pack.NewActor(7), must(pack.Source("charm"))
	stat, mode, misses := must(pack.Stat("luck")), must(pack.Stat("mode")), must(pack.State("misses"))
	hit, rest := must(pack.Event("hit")), must(pack.Event("rest"))
	check(a.SetRank(charm, 1, 3))
	turn := 0
	wantNoAllocations(t, "a turn", func() error {
		turn++
		check(a.Set(stat, luck.Float(float64(turn%50)/4)))
		check(a.Set(mode, luck.Text("hard")))
		check(a.Set(misses, luck.Int(turn)))
		check(a.SetRank(charm, 2, turn/8%4))
		check(a.Fire(hit))
		if turn%20 == 0 {
			check(a.Fire(rest))
		}
		return a.Advance(time.Duration(turn%6) * 500 * time.Millisecond)
	})
}

// The oracle is the reference evaluator, which makes every roll, those of
// triggers too, while a forced result is waiting.
func TestQuickRollsFollowTheActor(t *testing.T) {
	pack := parse(t, busyPack+`
rule drop = pick o in ores by o.weight * (1 + luck * o.price)
rule swing = if luck > 20 then between(1, floor(luck)) else 0
rule streak { set misses = if chance(luck / 200) then 0 else misses + 1; [misses, vein.price] }
`)
	quick, charm := pack.NewActor(7), must(pack.Source("charm"))
	check(quick.SetRank(charm, 1, 2))
	slow := quick.Clone()
	check(slow.Force("ace", luck.Int(1))) // nothing takes it
	for turn := range 600 {
		for _, a := range []*luck.Actor{quick, slow} {
			switch turn % 5 {
			case 0:
				check(a.Set(must(pack.Stat("luck")), luck.Int(turn%31)))
			case 1, 2:
				check(a.Fire(must(pack.Event("hit"))))
			case 3:
				check(a.Advance(time.Duration(turn%4) * time.Second))
			}
			if turn%200 == 150 {
				check(a.Force("vein", luck.Text("gold")))
			}
		}
		if turn%97 == 0 {
			quick = quick.Clone()
		}
		name := []string{"drop", "swing", "streak", "vein"}[turn*turn/3%4]
		rule := must(luck.Bind[luck.Value](pack, name))
		if got, want := must(rule.Roll(quick)), must(rule.Roll(slow)); !got.Equal(want) {
			t.Fatalf("turn %d: %s gave %v, want %v", turn, name, got, want)
		}
	}
	if got, want := string(quick.Save()), string(slow.Save()); got != want {
		t.Errorf("got the save\n%s\nwant\n%s", got, want)
	}
}

func TestAResultThatDoesNotFitUndoesAPityCount(t *testing.T) {
	pack := parse(t, `
state misses = 0 in 0..9 step 1
rule r { let won = chance(0); set misses = if won then 0 else misses + 1; if misses == 99 then 0 else 1/2 }
rule plain { let won = chance(0); set misses = if won then 0 else misses + 1; 1/2 }`)
	for _, name := range []string{"r", "plain"} {
		a := pack.NewActor(7)
		must(a.Roll(name))
		before := string(a.Save())
		_, err := must(luck.Bind[int](pack, name)).Roll(a)
		if wantError(t, err, "does not fit"); string(a.Save()) != before {
			t.Errorf("%s left\n%s", name, a.Save())
		}
	}
}

func TestARecordThatDoesNotFitLeavesDstAlone(t *testing.T) {
	type loot struct {
		Name  string
		Coins []int
		Gems  int
	}
	pack := parse(t, `rule r = { name: "new", coins: [d6], gems: d1 / 2 }`)
	dst := loot{"old", []int{9}, 9}
	err := must(luck.Bind[loot](pack, "r")).RollInto(pack.NewActor(7), &dst)
	if wantError(t, err, "does not fit"); !reflect.DeepEqual(dst, loot{"old", []int{9}, 9}) {
		t.Errorf("got %v", dst)
	}
}

func TestAFullStarshipActorIsSmall(t *testing.T) {
	pack := must(packs.Load("starship"))
	play := func() *luck.Actor {
		a := pack.NewActor(7)
		for _, decl := range pack.Declarations() {
			if source, err := pack.Source(decl.Name); err == nil {
				check(a.SetRank(source, 1, source.Ranks()))
			}
		}
		for _, name := range strings.Fields("healed kill_streak crate_broken" + strings.Repeat(" shot", 30)) {
			check(a.Fire(must(pack.Event(name))))
		}
		check(a.Advance(3 * time.Second))
		must(a.Roll("card"))
		must(a.Roll("crit"))
		return a
	}
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	actors := make([]*luck.Actor, 500)
	if live := len(play().Buffs()); live != 5 {
		t.Fatalf("%d buffs are live", live)
	}
	before := heap()
	for i := range actors {
		actors[i] = play()
	}
	if each := (heap() - before) / len(actors); each >= 1900 {
		t.Errorf("an actor takes %d bytes", each)
	}
	runtime.KeepAlive(actors)
}

func TestGoroutinesMayCompileAndRollAtOnce(t *testing.T) {
	rollAll := func(pack *luck.Pack, first int) map[string]string {
		results, decls := make(map[string]string), pack.Declarations()
		for i := range decls {
			name, a := decls[(first+i)%len(decls)].Name, pack.NewActor(7)
			for range 20 {
				if v, err := a.Roll(name); err == nil {
					results[name] += v.String() + ";"
				}
			}
		}
		return results
	}
	want, shared := rollAll(must(packs.Load("swlor-2020")), 0), must(packs.Load("swlor-2020"))
	var all sync.WaitGroup
	for first := range 4 {
		all.Go(func() {
			if got := rollAll(shared, 13*first); len(got) < 20 || !maps.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	all.Wait()
}

func TestLoopsKeysRowsAndRanksDoNotAllocate(t *testing.T) {
	const more = `
state mined = 0 in 0..5 step 1 per ores
state seen = "no" per ores
source stone {}
source tin ranks 2 {}
source gold {}
rule has(os in list of ores, ns in list of 0..6) = len(os) + sum(ns)`
	for _, expr := range []string{
		"sum(highest(3, 4 of d6)) given it >= 12",
		`{ set misses = misses + 1; set mood = "wild"; vein }.price given chance(it / 100 + 0.2)`,
		"sum(d6 until it == 6)", "len({ n: d4, kind: mode } while chance(90%))", "last(3 of d6 until sum(it) > 12)[1]",
		"sum(first(d3, flatten([2 of d6, [], 3 of d4])))", "max(3 of vein by it.price * d4).price", `len(min([mode, "x"] by d2) in ["x"] until it)`,
		"sort(30 of d20 by -it)[1] + lowest(2, ores by it.weight)[2].price",
		"len(pick o in ores by o.weight + luck take 2 distinct o.weight > 10)", `len(pick n in 1..9 take 5 distinct { a: n mod 3, b: mode })`,
		"{ let o = pick o in ores by 1 + mined[o]; set mined[o] = (mined[o] + 1) mod 4; set seen[o] = mode; sum(mined) }",
		"{ set mined = [d3 for o in ores]; mined[tool] }", `rank(vein) + rank(tin) + rank(["tin", "gold"][d2])`, "has([vein], 3 of d6)",
	} {
		rollsWithoutAllocating[float64](t, expr+more)
	}
}

func TestLiveAmountsAndCooldownsDoNotAllocate(t *testing.T) {
	pack := parse(t, `stat level = 1
		stat luck = 0
		stat power = 1
		event kill
		source rush ranks 2 { power *= 1 + luck / 100 + rank(rush); on kill if chance(power / 2) cooldown 1s for 4s stacks 3 { luck += level } }`)
	a, level, rush, kill := pack.NewActor(1), must(pack.Stat("level")), must(pack.Source("rush")), must(pack.Event("kill"))
	turn := 0
	wantNoAllocations(t, "upkeep", func() error {
		turn++
		return errors.Join(a.Set(level, luck.Int(turn%7)), a.SetRank(rush, 1, turn/20%3), a.Fire(kill), a.Advance(700*time.Millisecond))
	})
}

const hoardPack = `
state found = ["none"]
state best = { name: "none", rolls: [0] }
rule find { set found = first(d5, [pick x in ["axe", "bow", "cap"]] + found); len(found) }
rule beat { set best = { name: found[1], rolls: d3 of d6 }; set best = { name: best.name, rolls: best.rolls + [9] } ; len(best.rolls) }
rule retry = { set found = ["cap"] + first(3, found); d4 } given it == 4
rule fail { set found = ["lost"]; set best = { name: "lost", rolls: [] }; 1 / (d2 - 1) }
rule read = found`

func TestSettingListsAndRecordsDoesNotAllocate(t *testing.T) {
	a := parse(t, hoardPack).NewActor(7)
	for _, name := range []string{"find", "beat", "retry"} {
		wantNoAllocations(t, name, func() error { _, err := a.Roll(name); return err })
	}
}

// The oracle is the reference evaluator, which never uses a value's memory again.
func TestAStateThatWasHandedOutNeverChanges(t *testing.T) {
	pack := parse(t, hoardPack+"\nrule unused = d2")
	quick, slow := pack.NewActor(7), pack.NewActor(7)
	check(slow.Force("unused", luck.Int(1)))
	found, best := must(pack.State("found")), must(pack.State("best"))
	random := rand.New(rand.NewPCG(1, 2))
	var checks []func() (got, want luck.Value)
	keep := func(got, want luck.Value) {
		checks = append(checks, func() (_, _ luck.Value) { return got, want })
	}
	for range 3000 {
		switch random.IntN(25) {
		case 0:
			keep(must(quick.Get(best)), must(slow.Get(best)))
		case 1:
			clone, want := quick.Clone(), must(slow.Get(found))
			checks = append(checks, func() (_, _ luck.Value) { return must(clone.Get(found)), want })
		case 2:
			explained, _, _ := must(luck.Bind[luck.Value](pack, "read")).Explain(quick)
			keep(explained, must(slow.Roll("read")))
		default:
			name := []string{"find", "find", "beat", "beat", "retry", "fail", "read"}[random.IntN(7)]
			got, err := quick.Roll(name)
			if want, _ := slow.Roll(name); err == nil {
				keep(got, want)
			}
		}
	}
	for i, both := range checks {
		if got, want := both(); !got.Equal(want) {
			t.Fatalf("value %d is now %v, want %v", i, got, want)
		}
	}
}

func TestBigNumbersMeetDiceWithoutAllocating(t *testing.T) {
	const more = "\nstat level = 40\nrule odds_of(p in 0..1) = chance(p)"
	for _, expr := range []string{
		"1.05 ^ level * d6", "floor(1.05 ^ level * d6)", "round(1.07 ^ (level + d20) / 3, 2)", "floor(10 * 1.15 ^ (300 + d200))",
		"max(3 of 1.05 ^ level * d6)", "count(3 of odds_of(0.97 ^ (level + d6)))", "pick n in 1..9 by 0.9 ^ (level + n * d2)",
		"{ let hit = 1.05 ^ level * d6; if hit > 20 then hit - 20 else -hit }",
	} {
		rollsWithoutAllocating[float64](t, expr+more)
	}
}
