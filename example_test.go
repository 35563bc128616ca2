package luck_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/luck-engine/luck"
)

const mine = `game "Deep Mine"

## Raises the odds of better ore.
@luck
@icon "🍀"
stat luck = 0
stat depth = 1 in 1..50 step 1

table ores
  | ore     | weight | bias | price |
  | stone   | 70     | 0    | 1     |
  | copper  | 25     | 1%   | 5     |
  | diamond | 5      | 4%   | 80    |

rule ore = pick o in ores by o.weight * (1 + luck * o.bias)

rule dig {
  let found = ore
  { item: found, gold: found.price * d4 }
}

rule haul(picks = 3) = picks of ore

event cave_in
source rabbit_foot ranks 3 {
  luck += 5 * rank
  on cave_in for 10s { luck += [20, 35, 50][rank] }
}
`

// files would be an embed.FS in a game.
var files = fstest.MapFS{"mine.luck": {Data: []byte(mine)}}

// must keeps these examples short. A game handles its errors.
func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Load a pack, look up handles once, and roll for an actor.
func Example() {
	type Dig struct {
		Item string
		Gold int
	}

	pack := must(luck.Load(files, "mine.luck"))
	dig := must(luck.Bind[Dig](pack, "dig")) // types are checked here, once
	luckStat := must(pack.Stat("luck"))

	hero := pack.NewActor(7)
	check(hero.Set(luckStat, luck.Int(50)))
	for range 2 {
		fmt.Println(must(dig.Roll(hero)))
	}
	// Output:
	// {stone 4}
	// {copper 15}
}

func ExampleLoadFile() {
	pack := must(luck.LoadFile("packs/games/swlor-2020.luck"))
	fmt.Println(pack.Game().Name)
	// Output: Star Wars: Legends of the Old Republic (guide, January 2020)
}

// A mistake comes with its place, and a way to mend it.
func ExampleError() {
	_, err := luck.Parse("crit.luck", "stat luck = 0\nrule crit = chance(lukc * 1%)")
	if mistake, ok := errors.AsType[*luck.Error](err); ok {
		fmt.Println(mistake.Line, mistake.Column)
	}
	fmt.Println(err)
	// Output:
	// 2 20
	// crit.luck:2:20: unknown name lukc
	//   2 | rule crit = chance(lukc * 1%)
	//     |                    ^^^^
	//   Did you mean "luck"?
}

// A pity counter makes the third chest a sure win.
func ExampleActor_Roll() {
	pack := must(luck.Parse("chest.luck", `
state opened = 0
rule prize { set opened = opened + 1; chance(opened // 3) }`))
	player := pack.NewActor(7)
	for range 3 {
		fmt.Println(must(player.Roll("prize")))
	}
	// Output:
	// false
	// false
	// true
}

// Equip a source, fire an event, and let time pass.
func ExampleActor_Fire() {
	pack := must(luck.Load(files, "mine.luck"))
	luckStat, foot, caveIn := must(pack.Stat("luck")), must(pack.Source("rabbit_foot")), must(pack.Event("cave_in"))
	hero := pack.NewActor(7)

	check(hero.SetRank(foot, 1, 2)) // the first copy, at rank 2
	check(hero.Fire(caveIn))
	check(hero.Advance(4 * time.Second))
	fmt.Println("luck", must(hero.Get(luckStat)))
	for _, buff := range hero.Buffs() {
		fmt.Println(buff.Source, "has", buff.Left, "left")
	}

	check(hero.SetRank(foot, 1, 0)) // takes it off, with its buff
	fmt.Println("luck", must(hero.Get(luckStat)))
	// Output:
	// luck 45
	// rabbit_foot has 6s left
	// luck 0
}

// RollInto reuses a slice, and arguments are positional.
func ExampleRule_RollInto() {
	pack := must(luck.Load(files, "mine.luck"))
	haul := must(luck.Bind[[]string](pack, "haul"))
	hero := pack.NewActor(7)

	var found []string
	check(haul.RollInto(hero, &found, luck.Int(5)))
	fmt.Println(len(found))
	check(haul.RollInto(hero, &found))
	fmt.Println(len(found))
	// Output:
	// 5
	// 3
}

// At luck 10 the weights are 70, 27.5 and 7.
func ExampleRule_Explain() {
	pack := must(luck.Load(files, "mine.luck"))
	ore := must(luck.Bind[string](pack, "ore"))
	hero := pack.NewActor(7)
	check(hero.SetRank(must(pack.Source("rabbit_foot")), 1, 2))

	found, trace, err := ore.Explain(hero)
	check(err)
	fmt.Print(found, "\n", trace)
	// Output:
	// stone
	// luck = 10
	//     0 base
	//   + 10 rabbit_foot rank 2
	// pick o in ores by o.weight * (1 + luck * o.bias) gave "stone" (odds 140/209, 66.99%)
}

func ExampleTable() {
	type Ore struct {
		Name  string `luck:"ore"`
		Price int
	}
	pack := must(luck.Load(files, "mine.luck"))
	fmt.Println(must(luck.Table[Ore](pack, "ores")))
	// Output: [{stone 1} {copper 5} {diamond 80}]
}

func ExamplePack_Info() {
	pack := must(luck.Load(files, "mine.luck"))
	info := must(pack.Info("luck"))
	fmt.Println(info.Kind, info.Annotations["icon"], info.Doc)
	// Output: stat 🍀 Raises the odds of better ore.
}

// Test the rare drop without waiting for it.
func ExampleActor_Force() {
	pack := must(luck.Load(files, "mine.luck"))
	hero := pack.NewActor(7)

	check(hero.Force("ore", luck.Text("diamond")))
	fmt.Println(must(hero.Roll("dig")).Field("item"))
	// Output: diamond
}

// A clone shows what is coming, and the original still gets it.
func ExampleActor_Clone() {
	hero := must(luck.Load(files, "mine.luck")).NewActor(7)

	preview := must(hero.Clone().Roll("dig"))
	fmt.Println(preview.Equal(must(hero.Roll("dig"))))
	// Output: true
}

// A save opens under an edited pack, and says what did not carry over.
func ExamplePack_Restore() {
	pack := must(luck.Parse("v1.luck", "stat depth = 1 in 1..50\nstate misses = 0"))
	hero := pack.NewActor(7)
	check(hero.Set(must(pack.Stat("depth")), luck.Int(40)))

	edited := must(luck.Parse("v2.luck", "stat depth = 1 in 1..30\n@was \"misses\"\nstate dry_spell = 0"))
	hero, notes, err := edited.Restore(hero.Save())
	check(err)
	for _, note := range notes {
		fmt.Println(note)
	}
	fmt.Println(must(hero.Get(must(edited.Stat("depth")))))
	// Output:
	// stat depth was 40, and is now 30 to fit its limits
	// 30
}

// Log rolls for luck audit, and show buffs as they come and go.
func ExampleActor_Observe() {
	pack := must(luck.Load(files, "mine.luck"))
	hero := pack.NewActor(7)

	rollLog := json.NewEncoder(os.Stdout)
	hero.Observe(luck.Observer{
		Rolled:      func(roll luck.Roll) { check(rollLog.Encode(roll)) },
		BuffStarted: func(buff luck.Buff) { fmt.Println(buff.Source, "glows for", buff.Left) },
		BuffEnded:   func(buff luck.Buff) { fmt.Println(buff.Source, "fades") },
	})

	check(hero.SetRank(must(pack.Source("rabbit_foot")), 1, 1))
	check(hero.Fire(must(pack.Event("cave_in"))))
	must(hero.Roll("ore"))
	check(hero.Advance(time.Minute))
	// Output:
	// rabbit_foot glows for 10s
	// {"rule":"ore","args":[],"result":"stone","stats":{"luck":25}}
	// rabbit_foot fades
}

// A chest holds the same loot whenever, and however often, the player finds it.
func ExampleSeed() {
	pack := must(luck.Load(files, "mine.luck"))
	const world = 2024

	open := func(name string) luck.Value {
		chest := pack.NewActor(luck.Seed(world, name))
		return must(chest.Roll("haul"))
	}
	first := open("level 3, chest 1")
	open("level 3, chest 2")
	fmt.Println(first.Equal(open("level 3, chest 1")))
	// Output: true
}

// One actor rolls, and the other's stats are its arguments.
func Example_opposed() {
	pack := must(luck.Parse("duel.luck", `
stat aim = 0
stat dodge = 0
rule hits(their_dodge) = d20 + aim > 10 + their_dodge`))
	hits, aim, dodge := must(luck.Bind[bool](pack, "hits")), must(pack.Stat("aim")), must(pack.Stat("dodge"))
	archer, ghost := pack.NewActor(1), pack.NewActor(2)
	check(archer.Set(aim, luck.Int(5)))
	check(ghost.Set(dodge, luck.Int(15)))

	hit := must(hits.Roll(archer, must(ghost.Get(dodge))))
	fmt.Println(hit) // 25 at best, which is not above 25
	// Output: false
}

// A state that is per a table has a value for each row.
func ExampleState_Row() {
	pack := must(luck.Parse("cards.luck", `
table cards
  | card |
  | whip |
  | axe  |
state owned = 0 in 0..5 step 1 per cards`))
	hero := pack.NewActor(7)

	owned := must(pack.State("owned"))
	whip := must(owned.Row(luck.Text("whip")))
	check(hero.Set(whip, luck.Int(2)))
	fmt.Println(must(hero.Get(whip)), "in", must(hero.Get(owned)))
	// Output: 2 in [2, 0]
}

// A settings screen can be built from the pack.
func ExampleInfo_Input() {
	pack := must(luck.Load(files, "mine.luck"))

	depth := must(pack.Info("depth")).Input
	fmt.Println(depth.Name, "starts at", depth.Default, "and goes from", depth.Min, "to", depth.Max)
	for _, param := range must(pack.Info("haul")).Params {
		fmt.Println("haul takes", param.Name, "=", param.Default)
	}
	// Output:
	// depth starts at 1 and goes from 1 to 50
	// haul takes picks = 3
}

// A game tells a damaged save from its own bugs.
func ExampleError_Code() {
	pack := must(luck.Load(files, "mine.luck"))
	save := pack.NewActor(7).Save()

	_, _, err := pack.Restore(save[:len(save)/2])
	if problem, ok := errors.AsType[*luck.Error](err); ok && problem.Code == "save" {
		fmt.Println("Trying the backup.")
	}
	// Output: Trying the backup.
}
