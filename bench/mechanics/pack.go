package mechanics

import (
	"fmt"
	"strings"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/packs"
)

func bind[T any](pack *luck.Pack, name string, stats map[string]int) (luck.Rule[T], *luck.Actor) {
	a := pack.NewActor(7)
	for stat, value := range stats {
		check(a.Set(must(pack.Stat(stat)), luck.Int(value)))
	}
	return must(luck.Bind[T](pack, name)), a
}

func builtIn(name string) *luck.Pack { return must(packs.Load(name)) }

func written(text string) *luck.Pack { return must(luck.Parse("bench.luck", text)) }

var (
	starshipStats = map[string]int{"luck": playerLuck}
	swlorStats    = map[string]int{"lucky": playerLucky, "gear_luck": gearLuck}
)

// Inlining these would copy their closures, into which the compiler then inlines nothing.
//
//go:noinline
func textLoop(rule luck.Rule[string], a *luck.Actor) Loop {
	return func(n int) float64 {
		total := 0
		for range n {
			total += textScore(must(rule.Roll(a)))
		}
		return float64(total)
	}
}

//go:noinline
func intLoop(rule luck.Rule[int], a *luck.Actor) Loop {
	return func(n int) float64 {
		total := 0
		for range n {
			total += must(rule.Roll(a))
		}
		return float64(total)
	}
}

func packRarity() Loop { return textLoop(bind[string](builtIn("starship"), "rarity", starshipStats)) }
func packPity() Loop   { return textLoop(bind[string](builtIn("soft-pity"), "wish", nil)) }
func packBag() Loop    { return textLoop(bind[string](builtIn("shuffle-bag"), "next_piece", nil)) }
func packNested() Loop { return textLoop(bind[string](builtIn("nested-tables"), "fire_giant", nil)) }
func packDice() Loop   { return intLoop(bind[int](written("rule damage = 3d6 + 2"), "damage", nil)) }

func packTable() Loop {
	var text strings.Builder
	text.WriteString("rule drop = pick item in items by item.weight\ntable items\n| id | weight |\n")
	for row := range tableRows {
		fmt.Fprintf(&text, "| %d | %d |\n", row, rowWeight(row))
	}
	return intLoop(bind[int](written(text.String()), "drop", nil))
}

func packCard() Loop {
	rule, a := bind[card](builtIn("starship"), "card", starshipStats)
	t := new(turn)
	return func(n int) float64 {
		total := 0.0
		for range n {
			total += must(rule.Roll(a, luck.Int(t.base()))).score()
		}
		return total
	}
}

func packTranquilizer() Loop {
	rule, a := bind[effect](builtIn("swlor-2020"), "tranquilizer", swlorStats)
	t := new(turn)
	return func(n int) float64 {
		total := 0.0
		for range n {
			total += must(rule.Roll(a, luck.Int(t.seconds()))).score()
		}
		return total
	}
}

func packBlocking() Loop {
	rule, a := bind[int](builtIn("swlor-2020"), "blocking_recovery", swlorStats)
	t := new(turn)
	return func(n int) float64 {
		total := 0
		for range n {
			total += must(rule.Roll(a, luck.Int(t.level())))
		}
		return float64(total)
	}
}

func packHit() Loop {
	rule, a := bind[hit](builtIn("remixed-dungeon"), "hit", map[string]int{"level": weaponLevel})
	return func(n int) float64 {
		total := 0
		for range n {
			total += must(rule.Roll(a)).score()
		}
		return float64(total)
	}
}

func packCrit() Loop {
	rule, a := bind[bool](written("stat luck = 0\nrule crit = chance(5% + luck * 0.1%)"), "crit", starshipStats)
	return func(n int) float64 {
		total := 0
		for range n {
			total += boolScore(must(rule.Roll(a)))
		}
		return float64(total)
	}
}

func packChanging() Loop {
	pack := builtIn("starship")
	rule, a := bind[string](pack, "rarity", nil)
	stat := must(pack.Stat("luck"))
	t := new(turn)
	return func(n int) float64 {
		total := 0
		for range n {
			check(a.Set(stat, luck.Int(t.luck())))
			total += textScore(must(rule.Roll(a)))
		}
		return float64(total)
	}
}
