package audit

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const heron = pier + `
rule loot = [{ item: "bones", count: 1 }, pick { 3 => { item: "coins", count: 10 * d3 }, 1 => { item: "gem", count: 1 } }]
rule one = pick { 3 => { item: "coins", count: 10 * d3 }, 1 => { item: "gem", count: 1 } }
rule maybe = [x for x in ["gem", "key"] if chance(50%)]
rule hoard = 12 of pick { 1 => { item: "gem", count: 1 }, 9 => { item: "coins", count: d20 }, 10 => { item: "dust", count: 1 } }
state made = 0
rule counted { set made = made + 1; chance(50%) }
rule shell = if pearl then ["shell", "pearl"] else ["shell"]
`

func TestShapes(t *testing.T) {
	const four, twoKills = "boot 1/2, cod 2/1.6, Sun Fish 1/0.4", "bones 2/2, coins 1/1.5, gem 1/0.5"
	const oneOfThree = "false 2/1.5, true 1/1.5"
	perKill, stacks := Options{Per: []string{"kill"}}, Options{Count: None}
	hasGem := Options{Per: []string{"kill"}, Has: []Filter{{"item", "Gem"}}}
	stars := Options{Map: []Mapping{{"3", "boot"}, {"4", "boot"}, {"5", "cod"}}}
	account := func(uid string) string {
		return `{"uid":"` + uid + `","list":[{"count":"1","p":"yes","id":"3"},{"count":"1","p":"no","id":"2"},{"count":"1","p":"no","id":"1"}]}`
	}
	hero := newPack(heron).NewActor(1)
	for _, c := range []example{
		{"files of two kinds", "fish", "fish,count\ncod,2\nboot,1\n\f[\"Sun Fish\"]", Options{}, four},
		{"a file for each player", "pearl", "p\nno\nno\n\fp\nno\nno\n", Options{}, "false 4/3, true 0/1"},
		{"one player in two files", "pearl", "who,at,p\nA,3,yes\nA,1,no\n\fat,p,who\n2,no,a\n", Options{Player: "who", OrderBy: []string{"at"}}, "false 2/1.5, true 1/1.5"},
		{"a file that --where empties", "fish", "at,fish\nsea,cod\n\fat,fish\npier,cod\npier,cod\npier,boot\npier,Sun Fish\n", Options{Where: []Filter{{"at", "pier"}}}, four},
		{"decimal marks by file", "d2 / 2", "at;x\na;0,5\n\fat,x\na,0.5\n", Options{}, "0.5 2/1, 1 0/1"},
		{"words", "fish", "id,stars\n7,3\n8,4.0\n9,5\n", stars, "boot 2/1.5, cod 1/1.2, Sun Fish 0/0.3"},
		{"words with no header", "fish", "3\n4\n5\n", Options{Map: stars.Map, Count: None}, "boot 2/1.5, cod 1/1.2, Sun Fish 0/0.3"},
		{"tallies of a rule whose state bears on nothing", "counted", "got,count\nyes,1\nno,2\n", Options{}, oneOfThree},
		{"tallies of words", "fish", "stars,count\n3,4\n4,2\n5,4\n", stars, "boot 6/5, cod 4/4, Sun Fish 0/1"},
		{"an empty cell", "fish", "at,fish\na,cod\nb,\nc,cod\nd,Sun Fish\n", Options{Map: []Mapping{{"", "boot"}}}, four},
		{"words for true and false", "chance(50%)", "count,stars\n1,5\n1,3\n1,3\n", Options{Map: []Mapping{{"5", "true"}, {"3", "false"}}}, oneOfThree},

		{"has", "chance(50%)", "kill,item\n1,bones\n1,gem\n1,gem\n2,bones\n3,bones\n", hasGem, oneOfThree},
		{"has, sorted by item", "chance(50%)", "kill,item\n1,bones\n2,bones\n3,bones\n1,gem\n", hasGem, oneOfThree},
		{"has, by two columns", "chance(50%)", "boss,kill,item\na,1,gem\nb,1,bones\nb,2,bones\n", Options{Per: []string{"boss", "kill"}, Has: hasGem.Has}, oneOfThree},
		{"has, by player", "chance(50%)", "who,kill,item\na,1,gem\nb,1,bones\nb,2,bones\n", Options{Per: perKill.Per, Has: hasGem.Has, Player: "who"}, oneOfThree},
		{"has, with kills left out", "chance(50%)", "kill,item\n2,gem\n", Options{Per: perKill.Per, Has: hasGem.Has, Without: []string{"false"}, Trials: 3}, oneOfThree},
		{"has, in arrays", "chance(50%)", `[{"d":[{"item":"gem"},{"item":"x"}]},{"d":[]},{"d":[{"item":"x"}]}]`, Options{Has: hasGem.Has}, oneOfThree},
		{"has, in tallies", "chance(50%)", "item,count\ngem,1\nrock,2\n", Options{Has: hasGem.Has}, oneOfThree},
		{"has, in a cell of several", "chance(50%)", "at,item\na,\"bones, gem x2\"\nb,gem dust; bones\nc,gem (0)\n", Options{Has: hasGem.Has}, oneOfThree},
		{"has, with stacks of 0", "chance(50%)", "kill,item,qty\n1,gem,2\n2,gem,0\n3,gem,0\n", hasGem, oneOfThree},
		{"has any stack", "chance(50%)", "day,gem\na,0\nb,\nc,25\n", Options{Has: []Filter{{"gem", ""}}}, oneOfThree},
		{"one result among a kill's rows", "fish", "kill,got\n1,bait\n1,cod\n2,cod\n2,bait\n3,boot\n3,bait\n4,Sun Fish\n4,bait\n4,line\n", perKill, four},

		{"a list by rows", "loot", "kill,item,qty\n1,Bones,1\n1,coins,10\n1,coins,20\n2,gem,1\n2,bones,1\n", perKill, twoKills},
		{"a list in JSON", "loot", `{"name":"Heron","drops":[{"name":"Gem","quantity":1},{"name":"Bones","quantity":1}]}
			{"name":"Heron","drops":[{"name":"Bones","quantity":1},{"name":"Coins","quantity":20}]}`, Options{}, twoKills},
		{"a list by its path", "loot", `[{"d":[{"is":{"n":"gem"}},{"is":{"n":"bones"}}]},{"d":[{"is":{"n":"bones"}},{"is":{"n":"coins"}}]}]`, Options{Column: "d[].is.n"}, twoKills},
		{"a list in a cell", "loot", "at,drops\na,\"Bones, Coins x 20\"\nb,1 gem; bones\n", Options{}, twoKills},
		{"a list on lines of a cell", "loot", "at,drops\na,\"Bones\nCoins: 20\"\nb,gem:1|bones:1\n", Options{}, twoKills},
		{"a list in slots", "maybe", "at,first,second\na,gem,\nb,key,gem\nc,gem,\nd,,\n", Options{}, "gem 3/2, key 1/2"},
		{"a list of amounts", "loot", `[{"got":{"bones":1,"coins":30}},{"got":{"bones":1,"gem":1}}]`, Options{Column: "got"}, twoKills},
		{"a list by columns", "loot", "day,Bones,Coins,Gem\na,1,30,\nb,1,0,x\n", stacks, twoKills},
		{"an item that only the log has", "loot", "kill,item\n1,bones\n1,coins\n1,ash\n2,gem\n2,bones\n", Options{Per: perKill.Per, Without: []string{"Ash"}}, twoKills},
		{"an item that only the pack has", "loot", "kill,item\n1,coins\n2,gem\n", Options{Per: perKill.Per, Without: []string{"bones"}}, "coins 1/1.5, gem 1/0.5"},
		{"too large a stack", "loot", "kill,item,qty\n1,bones,1\n1,coins,40\n", perKill, "bones 1/1, coins 1/0.75, gem 0/0.25, impossible on 2"},
		{"amounts by a longer name", "loot", "kill,item,Drop_Quantity\n1,bones,1\n1,coins,40\n", perKill, "bones 1/1, coins 1/0.75, gem 0/0.25, impossible on 2"},
		{"hits in a column named like stacks", "chance(50%)", "day,qty\nmon,1\nmon,0\ntue,0\n", Options{}, oneOfThree},
		{"items that cannot meet", "loot", `[["bones","coins","gem"]]`, Options{Count: None}, "bones 1/1, coins 1/0.75, gem 1/0.25, impossible on 1"},
		{"as luck roll prints them", "if chance(50%) then [one] else []", "[]\n[{ item: \"gem\", count: 1 }]\n[]\n[]\n", Options{}, "coins 0/1.5, gem 1/0.5"},
		{"empty lists left out", "maybe", `[["gem"],["gem"],["key","gem"]]`, Options{Without: []string{"[]"}}, "gem 3/2, key 1/2"},
		{"empty lists counted", "maybe", `[["gem"],["gem"],["key","gem"]]`, Options{Trials: 8}, "gem 3/4, key 1/4"},
		{"a list with state", "shell", `[["shell"],["shell"],["pearl","shell"]]`, Options{}, "shell 3/3, pearl 1/1.5"},
		{"too many lists to follow", "hoard", `[{"coins":50,"dust":7}]`, stacks, "dust 1/1, coins 1/0.999, gem 0/0.46"},

		{"stacks by column", "fish", "Bait,Boot,Cod,Sun Fish\n1,1,,\n1,,25,\n1,0,3,0\n1,,,x\n", stacks, four},
		{"no column for a miss", "fish", "day,Cod,Sun Fish\na,,\nb,25,\nc,3,\nd,,1\n", stacks, four},
		{"one stack by column", "one", "Coins,Gem\n30,\n,1\n", stacks, "coins 1/1.5, gem 1/0.5"},

		{"waits", "tries(chance(25%))", "n,swings\n1,3\n2,5\n3,4\n", Options{}, "false 9/9, true 3/3"},
		{"waits with no header", "tries(chance(25%))", "3\n5\n4\n", Options{}, "false 9/9, true 3/3"},
		{"waits above their sums", "tries(chance(25%))", "run,wait\n1,3\n2,5\n3,4\nTotal,12\nAverage,4\n", Options{}, "false 9/9, true 3/3"},
		{"misses", "tries(chance(25%)) - 1", "dry\n0\n9\n0\n", Options{}, "false 9/9, true 3/3"},
		{"tallies of waits", "tries(pearl)", "wait,count\n1,2\n3,4\n", Options{}, "false 8/7.5, true 6/6.5"},
		{"tallies of every wait", "tries(chance(25%))", "pulls,count\n1,2\n2,0\n3,2\n", Options{}, "false 4/6, true 4/2"},
		{"a wait past the pity", "tries(pearl)", "wait\n2\n4\n", Options{}, "false 4/3.75, true 2/2.25, impossible on 3"},
		{"a very long wait", "tries(chance(1/1000000000))", "wait\n2000000000\n", Options{}, "false 1999999999/2e+09, true 1/2"},

		{"one line", "fish", "cod,boot,cod,Sun Fish\n", Options{}, four},
		{"one line, with a label", "fish", "Saturday;cod;boot;;cod;Sun Fish", Options{}, four},
		{"one line, below a title", "d2", "My rolls\n1 2 2 2\n", Options{}, "1 1/2, 2 3/2"},
		{"one line of letters", "chance(50%)", "HTTHTHHHTH", Options{Map: []Mapping{{"H", "true"}, {"T", "false"}}}, "false 4/5, true 6/5"},
		{"one line of waits", "tries(chance(25%))", "3, 5, 4", Options{}, "false 9/9, true 3/3"},
		{"one line, with bars", "fish", "cod | boot | cod | Sun Fish\n", Options{}, four},
		{"one line, wrapped", "d2", "1 2 2 1 2\n2 2 1 2 2\n1 2\n", Options{}, "1 4/6, 2 8/6"},
		{"a long line", "d2", strings.Repeat("1,2,", 1500) + "1", Options{}, "1 1501/1.5e+03, 2 1500/1.5e+03"},

		{"accounts", "pearl", `{"info":{},"hk4e":[` + account("1") + "," + account("2") + "]}", Options{Player: "uid", OrderBy: []string{"id"}}, "false 4/3, true 2/3"},
		{"one of the accounts", "pearl", `{"hk4e":[` + account("1") + "," + account("2") + "]}", Options{Where: []Filter{{"uid", "2"}}, OrderBy: []string{"id"}, Column: "list[].p"}, "false 2/1.5, true 1/1.5"},
	} {
		if report, err := run(hero, c.expr, c.log, c.opts); err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := summary(report); got != c.want {
			t.Errorf("%s: got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAMissingFlagIsNamed(t *testing.T) {
	const kills = "kill,item\n1,bones\n1,coins\n2,bones\n2,gem\n"
	per, has := []string{"kill"}, []Filter{{"item", "gem"}}
	hero := newPack(heron).NewActor(1)
	for _, c := range []example{
		{"", "fish", "stars\n3\n4\n", Options{}, "--map"},
		{"", "fish", "at,stars\na,3\nb,4\n", Options{}, "--map"},
		{"", "fish", "stars\n3\n", Options{Map: []Mapping{{"3", "bot"}}}, `--map: the pack has no outcome called "bot"`},
		{"", "fish", "stars\n3\n", Options{Map: []Mapping{{"3", "boot"}, {"3", "cod"}}}, "as both"},
		{"", "bite", kills, Options{}, "--has"},
		{"", "bite", kills, Options{Per: per}, "--has"},
		{"", "bite", kills, Options{Has: has}, "--per kill"},
		{"", "loot", kills, Options{}, "--per kill"},
		{"", "fish", "kill,got\n1,cod\n1,ash\n2,cod\n3,cod\n", Options{}, "--per kill"},
		{"", "bite", kills, Options{Per: per, Has: []Filter{{"item", "gme"}}}, `Did you mean "gem"?`},
		{"", "bite", kills, Options{Per: per, Has: has, Where: has}, "would go uncounted"},
		{"", "bite", kills + "1,bones\n", Options{Per: per, Has: has}, "log:6: column \"kill\" is as on line 2"},
		{"", "bite", kills + ",ash\n", Options{Per: per, Has: has}, "log:6: this row has no value"},
		{"", "bite", "kill,item\n(no.),(name)\n1,a\n2,a\n3,a\n4,a\n5,a\n6,a\n7,a\n8,a\n9,gem\n", Options{Per: per, Has: has}, `log:2: "(no.)" is not a number`},
		{"", "bite", "n,item\n(no.),(name)\n1,a\n2,a\n3,a\n4,a\n5,a\n6,a\n7,a\n8,a\n9,gem\n", Options{Has: has}, `log:2: "(no.)" is not a number`},
		{"", "fish", kills, Options{Has: has}, "--has makes each roll true or false"},
		{"", "fish", "kill,got\n1,cod\n1,boot\n", Options{Per: per}, "gives one result"},
		{"", "loot", `[[{"name":"bones","qty":1},{"name":null,"qty":20}]]`, Options{}, "an amount, but no item"},
		{"", "loot", kills + "2,ash\n", Options{Per: per}, "--without ITEM"},
		{"", "loot", kills, Options{Per: per, Without: []string{"bnes"}}, `Did you mean "bones"?`},
		{"", "loot", kills, Options{Per: per, Where: has}, "--without ITEM"},
		{"", "loot", "bones,coins,gem\n1,10,\n1,,1\n", Options{}, "--count none"},
		{"", "loot", "bones,coins\n1,10\n1,\n", Options{Count: None}, `none is named "gem"`},
		{"", "fish", "boot,cod,Sun Fish\n1,,\n,3,\n", Options{}, "--count none"},
		{"", "fish", "boot,cod,Sun Fish\n1,,\n,lots,\n", Options{Count: None}, `log:3: "lots", in column "cod"`},
		{"", "hoard", `[["dust"]]`, Options{Without: []string{"[]"}}, "--trials"},
		{"", "pearl", "swings\n3\n2\n", Options{}, "tries(pearl)"},
		{"", "tries(pearl)", "swings\n3\n0\n", Options{}, "tries(pearl) - 1"},
		{"", "tries(pearl)", `{"1":5,"2":3,"3":9}`, Options{}, "--column"},
		{"", "tries(pearl, 2)", "swings\n3\n", Options{}, "the wait for one hit"},
		{"", `tries(omen == "sun")`, "wait,count\n3,5\n1,7\n", Options{}, "one wait to a row"},
		{"", "fish", "cod,boot,cod,Sun Fsh,cod", Options{}, "log:1: entry 4: the pack has no outcome"},
		{"", "fish", "Sun Fsh,boot,cod,cod,cod", Options{}, "log:1: entry 1: the pack has no outcome"},
		{"", "d6", "1,2,3,4,5,6\n2,3,1,2,4,2\n", Options{}, "--column"},
		{"", "fish", "f\ncod\n\ff\ncod\nbot\n", Options{}, "log+:3:"},
	} {
		if _, err := run(hero, c.expr, c.log, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %q: got %v\nwant %s", c.expr, c.log, err, c.want)
		}
	}
}

func TestRates(t *testing.T) {
	hero := newPack(heron).NewActor(1)
	for _, c := range []example{
		{"by a stat", "bite", "bait,bit\n1,no\n5,yes\n1,no\n5,no\n", Options{}, "bait [true]: 1 0/2 (0.2), 5 1/2 (1)"},
		{"by wait, from the first hit", "chance(50%)", "r\nn\nn\ny\nn\ny\ny\nn\n", Options{InOrder: true}, "wait [true]: 1 1/3 (1.5), 2 1/1 (0.5)"},
		{"by wait, from a fresh start", "pearl", "r\nn\nn\ny\ny\n\fr\nn\n", Options{}, "wait [true]: 1 1/3 (0.75), 2 0/1 (0.25), 3 1/1 (1)"},
		{"of the rarest", "fish", `["Sun Fish","cod","Sun Fish"]`, Options{InOrder: true}, "wait [Sun Fish]: 1 0/1 (0.1), 2 1/1 (0.1)"},
		{"of --hit", "fish", `["cod","boot","Sun Fish","cod"]`, Options{InOrder: true, Hits: []string{"cod", "sunfish"}}, "wait [cod Sun Fish]: 1 1/2 (1), 2 1/1 (0.5)"},
		{"of an item", "shell", `[["shell"],["shell","pearl"]]`, Options{}, "wait [pearl]: 1 0/1 (0.25), 2 1/1 (0.25)"},
		{"not where rolls are missing", "fish", `["Sun Fish","cod","Sun Fish"]`, Options{InOrder: true, Without: []string{"boot"}}, ""},
	} {
		got := ""
		for _, b := range must(run(hero, c.expr, c.log, c.opts)).Rates {
			var names, rows []string
			for _, v := range b.Outcomes {
				names = append(names, v.Plain())
			}
			for _, row := range b.Rows {
				rows = append(rows, fmt.Sprintf("%s %d/%d (%.3g)", row.From.Plain(), row.Observed, row.N, row.Expected))
			}
			got += fmt.Sprintf("%s %v: %s", strings.Replace(b.By, "stat", b.Stat, 1), names, strings.Join(rows, ", "))
		}
		if got != c.want {
			t.Errorf("%s: got %s\nwant %s", c.name, got, c.want)
		}
	}
}

// hoardLog simulates rule hoard, with a gem's chance and the faces of the coins' die.
func hoardLog(kills int, gem float64, faces int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		log := "gem,coins,dust\n"
		for range kills {
			var got [3]int
			for range 12 {
				switch x := r.Float64(); {
				case x < gem:
					got[0]++
				case x < 0.5:
					got[1] += 1 + r.IntN(faces)
				default:
					got[2]++
				}
			}
			log += fmt.Sprintf("%d,%d,%d\n", got[0], got[1], got[2])
		}
		return log
	}
}

// lootLog simulates rule loot, with a row for each stack.
func lootLog(kills int, gem float64, faces int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		log := "kill,item,qty\n"
		for i := range kills {
			if log += fmt.Sprintf("%d,bones,1\n", i); r.Float64() < gem {
				log += fmt.Sprintf("%d,gem,1\n", i)
			} else {
				log += fmt.Sprintf("%d,coins,%d\n", i, 10+10*r.IntN(faces))
			}
		}
		return log
	}
}

func sortedWaits(n int, chance func(dry float64) float64) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		waits := asWaits(pulls(50*n+500, chance)(r), n)
		slices.Sort(waits)
		return "wait\n" + strings.Join(waits, "\n")
	}
}

func TestNewShapesKeepToTheLevelAndCatchFaults(t *testing.T) {
	const level = 0.1
	flat := func(p float64) func(float64) float64 { return func(float64) float64 { return p } }
	pearl := func(dry float64) float64 { return max(0.25, dry-1) }
	pairs := func(together bool) func(*rand.Rand) string {
		return func(r *rand.Rand) (log string) {
			for range 60 {
				gem := r.IntN(2)
				key := map[bool]int{true: gem, false: r.IntN(2)}[together]
				log += fmt.Sprintf("%d,%d\n", gem, key)
			}
			return "gem,key\n" + log
		}
	}
	per := []string{"kill"}
	hero := newPack(heron).NewActor(1)
	for _, c := range []struct {
		name, expr     string
		opts           Options
		honest, faulty func(*rand.Rand) string
	}{
		{"waits", "tries(chance(8%))", Options{}, sortedWaits(60, flat(0.08)), sortedWaits(60, func(dry float64) float64 { return max(0, dry-11) })},
		{"few waits", "tries(chance(8%))", Options{}, sortedWaits(3, flat(0.08)), sortedWaits(3, flat(1))},
		{"waits with pity", "tries(pearl)", Options{}, sortedWaits(80, pearl), sortedWaits(80, func(dry float64) float64 { return max(0.6, dry-1) })},
		{"files", "pearl", Options{InOrder: true}, func(r *rand.Rand) string { return pulls(40, pearl)(r) + "\f" + pulls(50, pearl)(r) }, pulls(90, flat(0.9))},
		{"has", "chance(25%)", Options{Per: per, Has: []Filter{{"item", "gem"}}}, lootLog(80, 0.25, 3), lootLog(80, 0.6, 3)},
		{"lists", "loot", Options{Per: per}, lootLog(80, 0.25, 3), lootLog(80, 0.25, 2)},
		{"lists in order", "loot", Options{Per: per, InOrder: true}, lootLog(80, 0.25, 3), lootLog(80, 0.6, 3)},
		{"items that come together", "maybe", Options{Count: None}, pairs(false), pairs(true)},
		{"large lists", "hoard", Options{Count: None}, hoardLog(60, 0.05, 20), hoardLog(60, 0.2, 20)},
	} {
		logs, misfits, rare := max(20, *manyLogs), 0, 0
		c.opts.Level = level
		for seed := range uint64(logs) {
			report := must(run(hero, c.expr, c.honest(rand.New(rand.NewPCG(seed, 18))), c.opts))
			if report.Verdict == Misfit {
				misfits++
			}
			if report.P <= 0.01 {
				rare++
			}
		}
		t.Logf("%s: %d of %d honest logs are misfits, %d of them at 1%%", c.name, misfits, logs, rare)
		if n := float64(logs); float64(misfits) > n*level+2.5*math.Sqrt(n*level*(1-level)) {
			t.Errorf("%s: that is too many", c.name)
		}
		if report := must(run(hero, c.expr, c.faulty(rand.New(rand.NewPCG(1, 18))), c.opts)); report.Verdict != Misfit || report.Impossible != nil && c.name != "files" {
			t.Errorf("%s: of a faulty log: %s", c.name, report.Message)
		}
	}
}

// Any log under any flags gives an error, or a report that can be written.
func TestEveryMixOfLogsAndFlags(t *testing.T) {
	texts := []string{
		"[]", "{}", "[[]]", "[{}]", `[null]`, `{"hk4e":[{"uid":1,"list":[]}]}`, `{"hk4e":[{"uid":1,"list":[{},3,{"item":"gem"}]}]}`,
		"kill,item\n", "kill,item\n1,\n", "kill,item,qty\n1,gem,-1\n1,cod,x\n", "kill,item,count\n1,gem,0\n2,cod,0\n", "1,2,3", "gem,cod,yes\n1,,\n0,0,0\n",
		"kill,item,bait\n2,cod,1\n1,yes,2\n1,3,2\n\fkill,item\n", `[{"kill":1,"item":[{"item":"gem","count":[2]}]},{"other":1}]`,
		`{"rule":"shell","args":[],"result":["shell"]}` + "\n" + `{"rule":"pearl","args":[],"result":true}` + "\n\fkill,item\n1,shell\n",
	}
	hero := newPack(heron).NewActor(1)
	random := rand.New(rand.NewPCG(1, 1))
	exprs := []string{"fish", "bite", "pearl", "loot", "one", "shell", "net", "cast", "tries(pearl)", "tries(bite)"}
	for range 2000 {
		opts, expr, text := Options{}, exprs[random.IntN(len(exprs))], texts[random.IntN(len(texts))]
		for _, set := range []func(){
			func() { opts.Per = []string{"kill"} }, func() { opts.Per = []string{None} }, func() { opts.Has = []Filter{{"item", "gem"}} },
			func() { opts.Count = None }, func() { opts.Column = "item" }, func() { opts.InOrder = true }, func() { opts.OrderBy = []string{"kill"} },
			func() { opts.Player = "kill" }, func() { opts.Where = []Filter{{"kill", "1"}} }, func() { opts.Map = []Mapping{{"", "cod"}} },
			func() {
				opts.Without, opts.Trials = []string{[]string{"boot", "false", "[]"}[random.IntN(3)]}, 9*random.Int64N(2)
			},
		} {
			if random.IntN(5) == 0 {
				set()
			}
		}
		var report interface{ Text() string }
		var err error
		if random.IntN(4) == 0 {
			report, err = runFit(hero, expr, text, opts, "bait=0..10:5")
		} else {
			report, err = run(hero, expr, text, opts)
		}
		if err != nil {
			continue
		}
		if _, err := json.Marshal(report); err != nil || strings.Contains(report.Text(), "NaN") {
			t.Errorf("%s, %q, %+v: %v\n%s", expr, text, opts, err, report.Text())
		}
	}
}
