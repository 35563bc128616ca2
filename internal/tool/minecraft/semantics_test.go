package minecraft_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// beside are the files that any case may use.
var beside = files{
	"tags/item/gems":     `{values: [ruby, #red, {id: #gone, required: false}]}`,
	"tags/items/red":     `{values: [minecraft:ruby, rose, #minecraft:gems]}`,
	"recipe/beef":        `{type: minecraft:smelting, ingredient: beef, result: {id: steak}}`,
	"recipes/red":        `{type: smelting, ingredient: [{tag: red}], result: dye}`,
	"recipe/smoked":      `{type: smoking, ingredient: cod, result: kipper, group: smelting}`,
	"predicate/coins":    `[` + coin + `,` + coin + `]`,
	"predicate/endless":  `{condition: any_of, terms: [{condition: reference, name: endless}, ` + coin + `]}`,
	"item_modifier/more": `[{function: set_count, count: 2, add: true}, {function: reference, name: more}]`,
	"loot_table/meat":    pool(item("beef", with(count("{min: 0, max: 1}"))) + "," + item("book", with(count("3")))),
	"loot_table/ping":    pool(item("ping") + "," + nested("t")),
}

// Each case is a table t, and then questions with their answers: item, chance, mean, least and most.
var cases = map[string][]string{
	"empty": {`{}`, "", ""},
	"weights and an even count": {pool(item("a", "weight: 3", with(count("{min: 1, max: 2}"))) + `,{type: empty},` + item("air", "weight: 4")),
		"", "a 3/8 9/16 1-2"},
	"a repeated item": {pool(item("a") + "," + item("a", with(count("4")))), "", "a 1 5/2 1-4"},
	"quality": {pool(item("a", "quality: 2") + "," + item("b", "weight: 2", "quality: -1")),
		"luck=1", "a 3/4 3/4 1-1; b 1/4 1/4 1-1", "luck=0.75", "a 2/3 2/3 1-1; b 1/3 1/3 1-1", "luck=-1", "b 1 1 1-1"},
	"no weight left":       {pool(item("a", "quality: -1") + "," + item("b", "quality: -1")), "luck=1", ""},
	"a gap in the weights": {pool(item("a", "weight: 0", "quality: 1") + "," + item("b", "quality: -1")), "", "b 1 1 1-1", "luck=0.5", "", "luck=1", "a 1 1 1-1"},
	"bonus rolls": {`{pools: [{rolls: 1, bonus_rolls: 0.5, entries: [` + item("a") + `]}]}`,
		"luck=3", "a 1 2 2-2", "luck=-0.5", "", "luck=-9", ""},
	// At luck 1.5 the product is even from 0 to 1.5, and at -1 it always floors to -1.
	"real bonus rolls": {`{pools: [{rolls: 1, bonus_rolls: {min: 0, max: 1}, entries: [` + item("a") + `]}]}`,
		"luck=1.5", "a 1 4/3 1-2", "luck=-1", ""},
	"a pool's conditions are tested once":  {`{pools: [{rolls: 2, ` + when(coin) + `, entries: [` + item("a") + `]}]}`, "", "a 1/2 1 2-2"},
	"an entry's are tested for every draw": {`{pools: [{rolls: 2, entries: [` + item("a", when(coin)) + `]}]}`, "", "a 3/4 1 1-2"},
	"rivals that may not enter":            {pool(item("a", when(coin)) + "," + item("b", when(coin))), "", "a 3/8 3/8 1-1; b 3/8 3/8 1-1"},
	"a group passes regardless": {pool(`{type: alternatives, children: [{type: group, children: [` + item("a", when(coin)) + `]},` + item("b") + `]}`),
		"", "a 1/2 1/2 1-1"},
	"a passing alternative without weight": {pool(`{type: alternatives, children: [` + item("a", "weight: 0", when(coin)) + "," + item("b") + `]}`), "", "b 1/2 1/2 1-1"},
	"alternatives that fail": {pool(`{type: alternatives, children: [{type: alternatives, ` + when(coin) + `, children: [` + item("a", when(coin)) + `]},` + item("b") + `]}`),
		"", "a 1/4 1/4 1-1; b 3/4 3/4 1-1"},
	// The draw is between a and b, or else, with the sequence failed, between a and c.
	"a sequence": {pool(`{type: alternatives, children: [{type: sequence, children: [` + item("a") + "," + item("b", when(coin)) + `]},` + item("c") + `]}`),
		"", "a 1/2 1/2 1-1; b 1/4 1/4 1-1; c 1/4 1/4 1-1"},
	"a tag": {pool(`{type: tag, name: gems, expand: false, ` + with(count("2")) + `}`), "", "rose 1 2 2-2; ruby 1 2 2-2"},
	"an expanded tag": {`{pools: [{rolls: 1, functions: [{function: set_count, count: 1, add: true}], entries: [{type: tag, name: gems, expand: "true", weight: 2, ` + with(count("9")) + `},` + item("a") + `]}]}`,
		"", "a 1/5 2/5 2-2; rose 2/5 4/5 2-2; ruby 2/5 4/5 2-2"},
	"an inline table":      {pool(`{type: loot_table, value: ` + pool(item("a")) + `, ` + with(count("2")) + `}`), "", "a 1 2 2-2"},
	"a table in its cycle": {pool(item("a") + "," + nested("t") + `,{type: loot_table, name: ping}`), "", "a 1/3 1/3 1-1; ping 1/6 1/6 1-1"},

	"halves go up":     {pool(item("a", with(count("{type: constant, value: 2.5}")))), "", "a 1 3 3-3"},
	"backwards ends":   {pool(item("a", with(count("{min: 3, max: 1}")))), "", "a 1 3 3-3"},
	"ends that roll":   {pool(item("a", with(count("{min: {min: 1, max: 3}, max: 2}")))), "", "a 1 13/6 1-3"},
	"a binomial count": {pool(item("a", with(count("{type: binomial, n: 2, p: 0.33333334}")))), "", "a 5/9 2/3 1-2"},
	// With one chance drawn evenly from 0 to 1, each number of successes is as likely as another.
	"a binomial's real chance": {pool(item("a", with(count("{type: binomial, n: 3, p: {min: 0, max: 1}}")))), "", "a 3/4 3/2 1-3"},
	"a real chance":            {pool(item("a", when("{condition: random_chance, chance: {min: 0, max: 2}}"))), "", "a 3/4 3/4 1-1"},

	"logic": {pool(item("a", when(`{condition: alternative, terms: [`+coin+`, {condition: inverted, term: {condition: all_of, terms: [`+coin+`,`+coin+`]}}]}`))),
		"", "a 7/8 7/8 1-1"},
	"predicates": {pool(item("a", when(`{condition: reference, name: coins}, {condition: reference, name: endless}`))), "", "a 1/8 1/8 1-1"},
	"tools": {pool(item("a", when(`{condition: match_tool, predicate: {items: #gems}}`)) + "," + item("b", when(`{condition: match_tool, predicate: {item: shears}}`))),
		"", "", "tool=rose", "a 1 1 1-1", "tool=shears", "b 1 1 1-1"},
	"silk touch": {pool(item("a", when(`{condition: match_tool, predicate: {enchantments: [{enchantment: silk_touch, levels: {min: 1}}]}},
		{condition: match_tool, predicate: {predicates: {minecraft:enchantments: [{enchantments: [minecraft:silk_touch]}]}}}, {condition: match_tool, predicate: {}}`))),
		"", "", "silk_touch=true", "a 1 1 1-1"},
	"fire and water": {pool(item("a", when(`{condition: entity_properties, entity: this, predicate: {flags: {is_on_fire: false}}}, {condition: killed_by_player},
		{condition: entity_properties, entity: this, predicate: {type_specific: {type: fishing_hook, in_open_water: true}}}`))),
		"", "a 1 1 1-1", "on_fire=true", "", "open_water=false", "", "killed_by_player=false", ""},
	"a block's state": {pool(item("a", when(`{condition: block_state_property, block: x, properties: {age: {min: "2", max: 3}, half: lower, lit: "false"}}`))),
		"block_half=lower block_age=3", "a 1 1 1-1", "block_half=lower block_age=4", "", "block_age=2", "", "block_half=lower block_age=2 block_lit=true", ""},
	"a property of several types": {pool(item("a", when(`{condition: block_state_property, properties: {side: {min: 1, max: 3}}}`)) + "," +
		item("b", when(`{condition: block_state_property, properties: {side: low}}`))), "", "", "block_side=low", "b 1 1 1-1", "block_side=\"2\"", "a 1 1 1-1"},
	"looting's chance": {pool(item("a", when(`{condition: random_chance_with_looting, chance: 0.025, looting_multiplier: 0.01}`))), "looting=3", "a 11/200 11/200 1-1"},
	"level values": {pool(item("a", when(`{condition: random_chance_with_enchanted_bonus, enchantment: mod:greed, unenchanted_chance: 0.01, enchanted_chance: {type: lookup, values: [0.1],
		fallback: {type: clamped, min: 0, max: 0.6, value: {type: fraction, numerator: {type: levels_squared, added: 1}, denominator: {type: linear, base: 8, per_level_above_first: 2}}}}}`))),
		"", "a 1/100 1/100 1-1", "mod_greed=1", "a 1/10 1/10 1-1", "mod_greed=2", "a 1/2 1/2 1-1", "mod_greed=3", "a 3/5 3/5 1-1"},
	"a table of chances": {pool(item("a", when(`{condition: table_bonus, enchantment: fortune, chances: [0.060000002, 0.14285715]}`))),
		"", "a 3/50 3/50 1-1", "fortune=9", "a 1/7 1/7 1-1"},
	"explosions": {pool(item("a", when(`{condition: survives_explosion}`), with(count("2")+`,{function: explosion_decay}`))),
		"", "a 1 2 2-2", "explosion_radius=2", "a 3/8 1/2 1-2", "explosion_radius=0.5", "a 1 2 2-2"},

	"the entry's, the pool's, the table's": {`{functions: [{function: limit_count, limit: {max: 4}}], pools: [{rolls: 1, functions: [{function: set_count, count: 3, add: true}], entries: [` + item("a", with(count("{min: -2, max: 2}"))) + `]}]}`,
		"", "a 1 17/5 3-4"},
	"a sequence shares its condition": {pool(item("a", with(`{function: sequence, `+when(coin)+`, functions: [[`+count("2")+`], {function: reference, name: more}]}`))), "", "a 1 5/2 1-4"},
	// Twice a real number from 0 to 1 rounds to 0, 1 or 2, a quarter, a half and a quarter of the time.
	"looting": {pool(item("a", with(count("0")+`,{function: looting_enchant, count: {min: 0, max: 1}}`))), "", "", "looting=2", "a 3/4 1 1-2"},
	"looting's limit": {pool(item("a", with(count("5")+`,{function: enchanted_count_increase, enchantment: looting, count: 0.5, limit: 3}`))),
		"", "a 1 5 5-5", "looting=1", "a 1 3 3-3"},
	"ores":             {pool(item("a", with(count("2")+`,{function: apply_bonus, enchantment: fortune, formula: ore_drops}`))), "", "a 1 2 2-2", "fortune=2", "a 1 7/2 2-6"},
	"an even bonus":    {pool(item("a", with(`{function: apply_bonus, enchantment: fortune, formula: uniform_bonus_count, parameters: {bonusMultiplier: 2}}`))), "fortune=2", "a 1 3 1-5"},
	"a binomial bonus": {pool(item("a", with(`{function: apply_bonus, enchantment: fortune, formula: binomial_with_bonus_count, parameters: {extra: 3, probability: 0.5714286}}`))), "fortune=4", "a 1 5 1-8"},
	"a stack of 0 is not smelted": {pool(`{type: loot_table, value: meat, functions: [{function: furnace_smelt}, {function: set_count, count: 1, add: true}]}`),
		"", "beef 1/4 1/4 1-1; book 1/2 2 4-4; steak 1/4 1/2 2-2"},
	"only smelting smelts": {`{functions: [{function: furnace_smelt}], pools: [{rolls: 1, entries: [` + item("rose") + "," + item("cod") + `]}]}`, "", "cod 1/2 1/2 1-1; dye 1/2 1/2 1-1"},
	"one book is enchanted": {pool(`{type: loot_table, value: meat, functions: [{function: enchant_with_levels, levels: 30, ` + when(coin) + `}]}`),
		"", "beef 1/4 1/4 1-1; book 1/4 3/4 3-3; enchanted_book 1/4 1/4 1-1"},
	"or all of them": {pool(item("book", with(count("3")+`,{function: set_enchantments}`))), "", "enchanted_book 1 3 3-3"},
	"a map":          {pool(item("map", with(count("3")+`,{function: exploration_map}`))), "", "filled_map 1 1 1-1"},
	"air stays air":  {pool(item("a", with(`{function: set_item, item: air, `+when(coin)+`}, {function: set_item, item: b},`+count("2")))), "", "b 1/2 1 2-2"},
	"potions": {pool(item("potion", with(`{function: set_potion, id: water}, {function: set_nbt, tag: "{Items:[{Potion:\"no\"}],Potion:'minecraft:poison'}"}`)) + "," +
		item("box", with(`{function: set_nbt, tag: "{tag:{Potion:\"no\"}}"}, {function: copy_name}`))),
		"", "box 1/2 1/2 1-1; potion (poison) 1/2 1/2 1-1"},
}

func TestDrops(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			all := maps.Clone(beside)
			all["loot_table/t"] = c[0]
			result, pack := all.load(t)
			if result.Warnings != nil || strings.Contains(result.Main, "@assumed") {
				t.Errorf("nothing here is unknown, but: %q", result.Warnings)
			}
			for i := 1; i < len(c); i += 2 {
				if got := drops(t, pack, "t "+c[i]); got != c[i+1] {
					t.Errorf("at %q\n got %s\nwant %s\n%s", c[i], got, c[i+1], result.Main)
				}
			}
		})
	}
}

// Some entry enters unless all 24 coins fail, and then each is as likely as another.
func TestManyRandomConditionsAreSolvedExactly(t *testing.T) {
	var entries []string
	for i := range 24 {
		entries = append(entries, item(fmt.Sprint("i", i), when(coin)))
	}
	list := strings.Join(entries, ",")
	_, pack := files{"loot_table/flat": pool(list), "loot_table/grouped": pool(`{type: group, children: [` + list + `]}`)}.load(t)
	for _, rule := range []string{"flat", "grouped"} {
		if got := drops(t, pack, rule); strings.Count(got, " 5592405/134217728 5592405/134217728 1-1") != 24 { // (1 - 2^-24) / 24
			t.Errorf("%s: %s", rule, got)
		}
	}
}

func TestTheUnknownIsOwnedUpTo(t *testing.T) {
	for _, c := range []struct{ table, question, drops, guess string }{
		{pool(item("a", when(`{condition: mod:moon_check, phase: 4, full: false}`))), "mod_moon_not_full_phase_4=true", "a 1 1 1-1", "unknown condition mod:moon_check is a switch"},
		{pool(item("a", when(`{condition: reference, name: mod:gone}`))), "reference_mod_gone=true", "a 1 1 1-1", "missing predicate mod:gone is a switch"},
		{pool(item("a", with(`{function: mod:set_count, count: 9}`))), "", "a 1 1 1-1", "unknown function mod:set_count changes nothing"},
		{pool(item("a", with(`{function: set_cuont, count: 9}`))), "", "a 1 1 1-1", "unknown function set_cuont changes nothing"},
		{pool(item("a", with(`{function: reference, name: gone}`))), "", "a 1 1 1-1", "missing item modifier gone changes nothing"},
		{pool(item("a", with(`{function: furnace_smelt, `+when(`{condition: killed_by_player}`)+`}`))), "killed_by_player=false", "a 1 1 1-1", "the pack has no smelting recipes"},
		{pool(item("a", with(count(`{min: {type: score}, max: 3}`)))), "", "a 1 2 1-3", "number of type score counts as 1"},
		{pool(item("a") + `,{type: dynamic, name: contents, weight: 3}`), "", "a 1/4 1/4 1-1", "entry of type dynamic keeps its weight"},
		{pool(item("a") + "," + nested("gone")), "", "a 1/2 1/2 1-1", "missing table gone gives nothing"},
		{pool(item("a") + `,{type: tag, name: gone, expand: true}`), "", "a 1 1 1-1", "missing tag gone is empty"},
		{pool(item(`"a|b\"#"`) + "," + item("true1")), "", `a|b"# 1/2 1/2 1-1; true1 1/2 1/2 1-1`, "the game allows no such id"},
		{pool(item("a", "wieght: 5") + "," + item("b")), "", "a 1/2 1/2 1-1; b 1/2 1/2 1-1", "wieght"},
	} {
		result, pack := files{"loot_table/t": c.table}.load(t)
		if got := drops(t, pack, "t "+c.question); got != c.drops {
			t.Errorf("%s\n got %s\nwant %s", c.table, got, c.drops)
		}
		_, assumed, _ := strings.Cut(result.Main, "@assumed")
		if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], c.guess) || !strings.Contains(result.Warnings[0], "(1 time, at ") || !strings.Contains(assumed, c.guess) {
			t.Errorf("no word of %q in %q, or in:\n%s", c.guess, result.Warnings, result.Main)
		}
	}
}
