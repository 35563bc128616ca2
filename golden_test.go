package luck_test

import (
	"math"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/packs"
)

// These rolls were worked out from the draw protocol by a separate program.
// They bind every release and platform: never regenerate them.

const pinned = `
rule die = d20
rule pool = 3d6 + 2
rule wide = between(-(10 ^ 25), 10 ^ 25)
rule third = chance(1/3)
rule arms = pick { 20% => d4, 1/3 => 50, else => 100 }
rule taken = pick x in 1..5 by x take 3
bag deck = x in 1..3 by x
state misses = 0
rule pity {
  let won = chance((misses + 1) / 5)
  set misses = if won then 0 else misses + 1
  won
}
rule удача = d100
@was "old"
rule renamed = d100

stat luck = 0
event shot
source charm { on shot every 2 if chance(50%) stacks 99 { luck += 1 } }
`

// wantRolls rolls until it has as much text as is wanted.
func wantRolls(t *testing.T, a *luck.Actor, rule, field, want string) {
	t.Helper()
	handle := func() luck.Value {
		v := must(a.Roll(rule))
		if field != "" {
			return v.Field(field)
		}
		return v
	}
	var got []string
	for len(strings.Join(got, " ")) < len(want) {
		got = append(got, handle().String())
	}
	if strings.Join(got, " ") != want {
		t.Errorf("%s rolled\n%s, want\n%s", rule, strings.Join(got, " "), want)
	}
}

func TestPinnedRolls(t *testing.T) {
	pack := parse(t, pinned)
	for _, c := range []struct {
		rule string
		seed uint64
		want string
	}{
		{"die", 7, "14 4 15 16 15 13 7 2 13 3 3 8"},
		{"pool", math.MaxUint64, "17 11 8 6 11 8 9 9"},
		{"wide", 1, "7914723168669284927637330 7913767267081859856423208 3591151465766750020271325 847532798131845639674571"},
		{"third", 2, "false false true false false false false false false false false false"},
		{"arms", 3, "100 50 50 1 50 50 100 100 50 50 50 4"},
		{"taken", 4, "[5, 1, 3] [4, 2, 5] [4, 1, 3] [3, 4, 5] [5, 3, 1]"},
		{"deck", 5, "1 2 2 3 3 3 3 2 3 3 1 2 1 2"},
		{"pity", 6, "false false true false false false false true true false false false"},
		{"удача", 8, "98 84 70 60 23 8"},
		{"renamed", 9, "26 96 41 45 67 85"},
	} {
		wantRolls(t, pack.NewActor(c.seed), c.rule, "", c.want)
	}
}

func TestPinnedTriggerRolls(t *testing.T) {
	pack := parse(t, pinned)
	hero := pack.NewActor(10)
	check(hero.SetRank(must(pack.Source("charm")), 1, 1))
	for range 100 {
		check(hero.Fire(must(pack.Event("shot"))))
	}
	if got := must(hero.Get(must(pack.Stat("luck")))); !got.Equal(luck.Int(21)) {
		t.Errorf("%v of 50 rolls passed, want 21", got)
	}
}

func TestPinnedRollsOfTheGames(t *testing.T) {
	starship := must(packs.Load("starship"))
	ship := starship.NewActor(7)
	check(ship.SetRank(must(starship.Source("caretaker")), 1, 4))
	check(ship.Fire(must(starship.Event("healed"))))
	wantRolls(t, ship, "rarity", "", "rare legendary uncommon uncommon epic uncommon rare uncommon uncommon uncommon")

	swlor := must(packs.Load("swlor-2020"))
	hunter := swlor.NewActor(0)
	check(hunter.SetRank(must(swlor.Source("lucky_perk")), 1, 6))
	wantRolls(t, hunter, "tranquilizer", "seconds",
		"12 12 12 24 12 12 12 12 12 12 12 12 12 24 12 12 12 24 12 12 12 12 12 12 12 24 24 12 12 12 12 12 12 12 12 12 12 12 24 12")

	dungeon := must(packs.Load("remixed-dungeon"))
	hero := dungeon.NewActor(7)
	check(hero.Set(must(dungeon.Stat("level")), luck.Int(5)))
	wantRolls(t, hero, "hit", "total", "24 20 22 29 22 24 27 24 24 30")
}

func TestPinnedSeed(t *testing.T) {
	if got := luck.Seed(7, "ore"); got != 0x0cd6748ea3aba963 {
		t.Errorf("got %#x", got)
	}
}
