package minecraft_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/tool/minecraft"
)

func TestRulesAreNamedByTheirIDs(t *testing.T) {
	// Some take the names of the helpers, locals and fields that the others need.
	decaying := pool(item("a", with(`{function: explosion_decay}`)) + "," + nested("entry"))
	result, pack := files{
		"loot_table/a/b": "{}", "loot_table/a_b": "{}", "loot_table/a-b": "{}", "loot_table/1st": "{}", "loot_table/pick": "{}",
		"loot_table/d6": "{}", "loot_table/max": "{}", "loot_table/luck": "{}", "loot_table/first": "{}", "loot_table/tries": "{}",
		"loot_table/flatten": "{}", "loot_table/fortune": "{}", "loot_table/explosion/radius": "{}", "loot_table/item": "{}",
		"loot_table/binomial": decaying, "loot_table/entry": pool(item("b") + "," + item("c")), "/data/mod/loot_tables/Chests/Crypt": "{}",
	}.load(t)
	want := "_1st a_b a_b_2 a_b_3 binomial d6_2 entry explosion_radius_2 first flatten_2 fortune item luck_2 max_2 mod_chests_crypt pick_2 tries_2"
	if got := strings.Join(result.Rules, " "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	if got := drops(t, pack, "binomial explosion_radius=2"); got != "a 1/4 1/4 1-1; b 1/4 1/4 1-1; c 1/4 1/4 1-1" {
		t.Error(got)
	}
}

func TestSwitchesAreNamedByTheirLeaves(t *testing.T) {
	result, _ := files{"loot_table/t": pool(item("a", when(`
		{condition: minecraft:entity_properties, entity: attacker, predicate: {type: #minecraft:skeletons}},
		{condition: inverted, term: {predicate: {type: #skeletons}, entity: attacker, condition: entity_properties}},
		{condition: entity_properties, entity: this, predicate: {type_specific: {type: sheep, sheared: false}, components: {minecraft:sheep/color: white}}},
		{condition: entity_properties, entity: killer, predicate: {flags: {is_on_fire: true}}},
		{condition: location_check, offsetY: 1.0, predicate: {biomes: [jungle, swamp]}},
		{condition: location_check, offsetY: -1, predicate: {biomes: [jungle, swamp]}},
		{condition: match_tool, predicate: {enchantments: [{enchantment: fortune, levels: {min: 2}}]}},
		{condition: weather_check, raining: true}`)))}.load(t)
	var got []string
	for _, stat := range regexp.MustCompile(`(?m)^stat (\w+) = false`).FindAllStringSubmatch(result.Main, -1) {
		got = append(got, stat[1])
	}
	want := strings.Fields(`attacker_skeletons this_white_not_sheared_sheep killer_is_on_fire location_offsety_1_jungle_swamp
		location_offsety_1_jungle_swamp_2 match_tool_fortune_min_2 weather_raining`)
	if !slices.Equal(got, want) || !strings.Contains(result.Main, `## {"condition":"weather_check","raining":true}`+"\n"+`@name "Weather: raining"`) || result.Warnings != nil {
		t.Errorf("got %q and %q in:\n%s", got, result.Warnings, result.Main)
	}
}

func TestDocumentationNamesWhatIsReadThroughOthers(t *testing.T) {
	result, _ := files{
		"loot_table/inner": pool(item("a", "quality: 1", when(`{condition: survives_explosion}`))),
		"loot_table/outer": pool(nested("inner")),
	}.load(t)
	if !strings.Contains(result.Main, "## The loot table outer. It reads explosion_radius and luck.\n") {
		t.Error(result.Main)
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"{pools: [\n{rolls: 1,}]}":   "t.json:2:13: this is not JSON",
		"{pools: [\n{rolls: 1}\n\n":  "t.json:2:12: this is not JSON: unexpected end",
		"":                           "t.json",
		"[]":                         "t.json:1:1: this must be an object, but is a list",
		"{pools: [\n{rolls: two}]}":  `t.json:2:11: "rolls" must be a number, but is a text`,
		"{pools: [\n{rolls: 1e99}]}": "t.json:2:11: this number is too large",
		pool("\n{type: item}"):       `t.json:2:1: this has no "name"`,
		pool("\n7"):                  "t.json:2:1: this must be an object, but is a number",
		strings.Repeat("[", 600) + strings.Repeat("]", 600): "t.json:1:513: this JSON is more than 512 levels deep",
	} {
		_, err := minecraft.Import(t.Context(), files{"loot_table/t": text}.write(t), "parts")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestPacksThatMultiplyAreRefused(t *testing.T) {
	doubling := files{"loot_table/t": pool(item("a", when(`{condition: reference, name: p0}`)))}
	for i := range 40 {
		next := fmt.Sprintf("{condition: reference, name: p%d}", i+1)
		doubling[fmt.Sprint("predicate/p", i)] = "[" + next + "," + next + "]"
	}
	tangled, all := files{}, item("a")
	for i := range 16 {
		all += "," + nested(fmt.Sprint("t", i))
	}
	for i := range 16 {
		tangled[fmt.Sprint("loot_table/t", i)] = pool(all)
	}
	for _, pack := range []files{doubling, tangled} {
		if _, err := minecraft.Import(t.Context(), pack.write(t), "parts"); !diag.IsLimit(err) {
			t.Errorf("got %v, and no limit", err)
		}
	}
}

func TestALargePackHasAFileForEachFolder(t *testing.T) {
	all := files{"/data/mod/loot_table/chests/deep/crypt": "{}", "loot_table/loose": "{}"}
	for i := range 49 {
		all[fmt.Sprint("loot_table/blocks/b", i)] = pool(item("a"))
	}
	result, err := minecraft.Import(t.Context(), all.write(t), "my parts")
	if err != nil {
		t.Fatal(err)
	}
	includes := "include \"my parts/blocks.luck\"\ninclude \"my parts/mod_chests.luck\"\ninclude \"my parts/other.luck\"\n"
	if !strings.Contains(result.Main, includes) || len(result.Parts) != 3 || !strings.Contains(result.Parts["mod_chests.luck"], "rule mod_chests_deep_crypt ") {
		t.Errorf("%s\n%q", result.Main, result.Parts)
	}
}

func FuzzImport(f *testing.F) {
	for _, c := range cases {
		f.Add(quoted(c[0]))
	}
	f.Fuzz(func(t *testing.T, table string) {
		_, err := minecraft.Import(t.Context(), files{"loot_table/t": table}.write(t), "parts")
		if err != nil && !diag.IsLimit(err) && !strings.Contains(err.Error(), "t.json") {
			t.Errorf("this fault is not the table's: %v", err)
		}
	})
}
