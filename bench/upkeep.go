package main

import (
	"fmt"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/packs"
)

// must stops on an error in one of the benchmark's own packs or calls.
func must[T any](v T, err error) T {
	sure(err)
	return v
}

func sure(err error) {
	if err != nil {
		panic(err)
	}
}

// ship returns a Starship actor that holds the first so many sources at their
// top rank. If it has played, its buffs are live and it has rolled cards and crits.
func ship(pack *luck.Pack, sources int, played bool) *luck.Actor {
	a := pack.NewActor(7)
	for _, decl := range pack.Declarations() {
		if decl.Kind == "source" && sources > 0 {
			source := must(pack.Source(decl.Name))
			sure(a.SetRank(source, 1, source.Ranks()))
			sources--
		}
	}
	if played {
		for _, event := range []string{"healed", "kill_streak", "crate_broken"} {
			sure(a.Fire(must(pack.Event(event))))
		}
		for range 30 {
			sure(a.Fire(must(pack.Event("shot"))))
		}
		sure(a.Advance(3 * time.Second))
		must(a.Roll("card"))
		must(a.Roll("crit"))
	}
	return a
}

func upkeep(s settings) (table, error) {
	const allSources = 10
	pack := must(packs.Load("starship"))
	stat, healed, shot := must(pack.Stat("luck")), must(pack.Event("healed")), must(pack.Event("shot"))
	calls := []struct {
		name string
		do   func(a *luck.Actor, n int)
	}{
		{"Set a stat", func(a *luck.Actor, n int) {
			for i := range n {
				sure(a.Set(stat, luck.Int(i&255)))
			}
		}},
		{"Fire an event that mostly counts", func(a *luck.Actor, n int) {
			for range n {
				sure(a.Fire(shot))
			}
		}},
		{"Fire an event that refreshes a buff", func(a *luck.Actor, n int) {
			for range n {
				sure(a.Fire(healed))
			}
		}},
		{"Advance, with no timer due", func(a *luck.Actor, n int) {
			for range n {
				sure(a.Advance(time.Nanosecond))
			}
		}},
		{"Start a buff, and advance past its end", func(a *luck.Actor, n int) {
			for range n {
				sure(a.Fire(healed))
				sure(a.Advance(time.Minute))
			}
		}},
	}
	t := table{{"A Starship actor with all ten sources", "Cost", "Allocations"}}
	for _, call := range calls {
		a := ship(pack, allSources, true)
		do := func(n int) { call.do(a, n) }
		t.add(call.name, duration(race(s.rounds, do)[0]), fmt.Sprintf("%.0f", allocations(do)))
	}
	for _, played := range []bool{false, true} {
		name, sources := "Memory when new, before any source", 0
		if played {
			name, sources = "Memory with five buffs live, after cards and crits", allSources
		}
		t.add(name, size(perActor(1000, func() *luck.Actor { return ship(pack, sources, played) })), "")
	}
	return t, nil
}

func perActor(count int, build func() *luck.Actor) float64 {
	build() // compiles what it rolls
	actors := make([]*luck.Actor, count)
	return retained(func() any {
		for i := range actors {
			actors[i] = build()
		}
		return actors
	}) / float64(count)
}
