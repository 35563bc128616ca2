package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/packs"
)

// cost is nanoseconds or bytes.
type cost struct {
	name   string
	amount float64
	show   func(float64) string
}

// growth measures each thing at a usual size, and at ten times that.
func growth(s settings) (table, error) {
	t := table{{"What grows", "Usual", "Ten times", "Ratio"}}
	for _, g := range []struct {
		title   string
		usual   int
		measure func(settings, int) []cost
	}{
		{"1,000 and 10,000 rules", 1000, manyRules},
		{"A table of 10,000 and 100,000 rows", 10_000, manyRows},
		{"10,000 and 100,000 Starship actors", 10_000, manyActors},
		{"100 and 1,000 live buffs", 100, manyBuffs},
	} {
		t.add("**"+g.title+"**", "", "", "")
		small, large := g.measure(s, g.usual), g.measure(s, 10*g.usual)
		for i, c := range small {
			t.add(c.name, c.show(c.amount), c.show(large[i].amount), times(large[i].amount/c.amount))
		}
	}
	return t, nil
}

func parse(text string) *luck.Pack { return must(luck.Parse("growth.luck", text)) }

func loading(s settings, text string) []cost {
	return []cost{
		{"Load the pack", fastest(s.tries, func() { parse(text) }), duration},
		{"Memory of the pack", retained(func() any { return parse(text) }), size},
	}
}

// rollTime is the time of one roll, for the same actor.
func rollTime[T any](s settings, rule luck.Rule[T], a *luck.Actor) float64 {
	return race(s.rounds, func(n int) {
		for range n {
			must(rule.Roll(a))
		}
	})[0]
}

// manyRules has rules that each call another, in a tree, and a stat for every ten.
func manyRules(s settings, rules int) []cost {
	var text strings.Builder
	text.WriteString("rule r0 = d6\n")
	for i := range rules / 10 {
		fmt.Fprintf(&text, "stat s%d = %d\n", i, i%50)
	}
	for i := 1; i < rules; i++ {
		fmt.Fprintf(&text, "rule r%d = if chance(50%% + s%d * 1%%) then 2d6 + %d else r%d\n", i, i/10, i, i/10)
	}
	pack, last := parse(text.String()), fmt.Sprint("r", rules-1)
	rule := must(luck.Bind[int](pack, last))
	unbound := make([]*luck.Pack, s.tries)
	for i := range unbound {
		unbound[i] = parse(text.String())
	}
	binding := fastest(s.tries, func() {
		for i := range rules {
			must(luck.Bind[int](unbound[0], fmt.Sprint("r", i)))
		}
		unbound = unbound[1:]
	})
	return append(loading(s, text.String()),
		cost{"Bind every rule", binding, duration},
		cost{"Roll one", rollTime(s, rule, pack.NewActor(7)), duration},
		cost{"Memory of an actor, with a stat for every ten rules", perActor(100, func() *luck.Actor {
			a := pack.NewActor(7)
			must(rule.Roll(a))
			return a
		}), size})
}

func manyRows(s settings, rows int) []cost {
	var text strings.Builder
	text.WriteString("stat luck = 20\nrule drop = pick i in items by i.weight\n")
	text.WriteString("rule lucky_drop = pick i in items by i.weight * (1 + luck * i.bias)\n")
	text.WriteString("bag deck = i in items by i.weight\n")
	text.WriteString("table items\n| item | weight | bias |\n")
	for i := range rows {
		fmt.Fprintf(&text, "| item%d | %d | %d%% |\n", i, 1+i*7919%100, i%5)
	}
	pack := parse(text.String())
	var plain, tilted luck.Rule[string]
	binding := fastest(1, func() {
		plain, tilted = must(luck.Bind[string](pack, "drop")), must(luck.Bind[string](pack, "lucky_drop"))
	})
	a, stat := pack.NewActor(7), must(pack.Stat("luck"))
	changing := race(s.rounds, func(n int) {
		for i := range n {
			sure(a.Set(stat, luck.Int(i&255)))
			must(tilted.Roll(a))
		}
	})
	return append(loading(s, text.String()),
		cost{"Bind two rules that pick from it", binding, duration},
		cost{"Pick by constant weights", rollTime(s, plain, a), duration},
		cost{"Draw from it as a bag", rollTime(s, must(luck.Bind[string](pack, "deck")), a), duration},
		cost{"Change luck, and pick by weights that it tilts", changing[0], duration})
}

func manyActors(s settings, count int) []cost {
	pack := must(packs.Load("starship"))
	hunter, rarity := must(pack.Source("hunter")), must(luck.Bind[string](pack, "rarity"))
	var actors []*luck.Actor
	create := func() any {
		actors = make([]*luck.Actor, count)
		for i := range actors {
			actors[i] = pack.NewActor(uint64(i))
			sure(actors[i].SetRank(hunter, 1, 4))
			must(rarity.Roll(actors[i]))
		}
		return actors
	}
	memory := retained(create)
	return []cost{
		{"Make them, each with a source and a first roll", fastest(s.tries, func() { create() }), duration},
		{"Memory of them all", memory, size},
		{"Roll once for each", fastest(5*s.tries, func() {
			for _, a := range actors {
				must(rarity.Roll(a))
			}
		}), duration},
		{"Advance each by a frame", fastest(5*s.tries, func() {
			for _, a := range actors {
				sure(a.Advance(time.Second / 60))
			}
		}), duration},
	}
}

// manyBuffs has a source for each buff. One event starts them all, and another just one.
func manyBuffs(s settings, buffs int) []cost {
	var text strings.Builder
	text.WriteString("stat luck = 0\nevent all, one\nrule crit = chance(luck / 10000)\nsource brief { on one for 1ms { luck += 1 } }\n")
	for i := range buffs {
		fmt.Fprintf(&text, "source s%d { on all for %dh { luck += %d } }\n", i, 1000+i, 1+i%7)
	}
	pack := parse(text.String())
	all, one := must(pack.Event("all")), must(pack.Event("one"))
	buffed := func() *luck.Actor {
		a := pack.NewActor(7)
		for _, decl := range pack.Declarations() {
			if decl.Kind == "source" {
				sure(a.SetRank(must(pack.Source(decl.Name)), 1, 1))
			}
		}
		sure(a.Fire(all))
		return a
	}
	a := buffed()
	took := race(s.rounds, func(n int) {
		for range n {
			sure(a.Advance(time.Nanosecond))
		}
	}, func(n int) {
		for range n {
			sure(a.Fire(one))
			sure(a.Advance(time.Millisecond))
		}
	}, func(n int) {
		for range n {
			sure(a.Fire(all))
		}
	})
	return []cost{
		{"Advance, with no timer due", took[0], duration},
		{"Start one more, and advance past its end", took[1], duration},
		{"Refresh them all with one event", took[2], duration},
		{"Roll", rollTime(s, must(luck.Bind[bool](pack, "crit")), a), duration},
		{"Memory of the actor", perActor(10, buffed), size},
	}
}
