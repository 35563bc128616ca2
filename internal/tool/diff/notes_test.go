package diff

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/show/page"
)

func TestWhatPlayersAreTold(t *testing.T) {
	const helper = luck + "rule base = «5%¦6%»\n"
	const pool = "table pool\n| item | weight | price |\n| a | «1¦3» | 1 |\n| b | 1 | "
	const chest = "rule chest = 40 of { let row = pick r in pool by r.weight; { item: row.item + \"\", count: 1 } }"
	for _, c := range []struct{ text, want string }{
		{helper + "@group \"Combat\"\nrule crit = chance(base)\n@group \"Combat\"\nrule parry = chance(base)\n@headline\n@group \"Loot\"\nrule drop = chance(2 * base)",
			"## Loot|- **Drop**: The chance is 12% (was 10%).|## Combat|- **Crit and Parry**: The chance is 6% (was 5%).|*Helpers, tables and stats behind these changes: Base.*"},
		// With no annotations, the game may be rolling the helper itself.
		{helper + "rule crit = chance(base)", "- **Base**: It is 6% (was 5%).|- **Crit**: The chance is 6% (was 5%)."},
		// No caller shows this helper's change.
		{helper + "@headline\nrule crit = base > 0", "- **Base**: It is 6% (was 5%)."},
		{luck + "rule crit = chance(5%« + luck * 1%¦»)", "- **Crit**: No longer affected by luck."},
		{"@hidden\nstat tuning = 1 in 1..2 step 1\nrule crit = chance(«5%¦tuning * 6%»)", "- **Crit**: The chance is 6% (was 5%)."},
		// Losing a stat does not cover for another change.
		{luck + "stat skill = 0 in 0..1 step 1\nrule crit = chance(5% + «luck * 1% + skill * 1%¦skill * 2%»)",
			"- **Crit**: No longer affected by luck. With skill 1, the chance is 7% (was 6%)."},
		{"«rule old = d4¦stat size = 6\nrule fresh = dice(1, size)»",
			"- **Fresh (new)**: A new rule. By default: 1 to 6, on average 3.5.|- **Removed**: Old.|*Helpers, tables and stats behind these changes: Size.*"},
		{"«¦rule a = 1\nrule b = 1\nrule c = 1\nrule e = 1\nrule f = 1\nrule g = 1»", "- **New**: A, B, C, E, F and G."},
	} {
		from, to := versions(c.text)
		text := page.Formats[0].Render(compare(t, from, to).Page(false))
		if got := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }), "|"); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
	// A chest's drop table tells what its weights do, but not a price that the game reads.
	for text, isTold := range map[string]bool{strings.NewReplacer(" price |", "", "» | 1 |", "» |").Replace(pool): false, pool + "«1¦2» |": true} {
		from, to := versions(text + "\n" + chest)
		if got := page.Formats[0].Render(compare(t, from, to).Page(false)); strings.Contains(got, "**Pool**") != isTold || !strings.Contains(got, "**Chest**") {
			t.Errorf("%s\ngot %s", text, got)
		}
	}
}

func TestLongValuesAreShownWhereTheyDiffer(t *testing.T) {
	long := strings.Repeat("1000, ", 40)
	for _, text := range []string{
		"rule r = [" + long + "«71¦83», " + long + "1]",
		"stat s = [" + long + "«71¦83»]",
		`rule r = "` + long + `«71¦83»"`,
		"rule q = { a: [[" + long + "«71¦83»]] }",
		`rule r = if chance(«5%¦6%») then "` + long + `71" else "` + long + `83"`,
		"table t\n| k | v |\n| a | " + long + "x«71¦83» |",
		"state s = [] in list of [1, 2, 3, 4, 5, 6, 7, 8, 9, «71¦83»]",
	} {
		from, to := versions(text)
		if got := lines(compare(t, from, to)); !strings.Contains(got, "71") || !strings.Contains(got, "83") || len(got) > 400 {
			t.Errorf("%s\ngot %s", text, got)
		}
	}
}

func TestRussianHasJustThePhrasesInUse(t *testing.T) {
	slots := func(phrase string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(phrase, -1)))
	}
	names, _ := filepath.Glob("*.go")
	used := map[string]bool{}
	for _, name := range names {
		code, _ := os.ReadFile(name)
		for _, match := range regexp.MustCompile(`\.phrase\(("[^"]*")`).FindAllSubmatch(code, -1) {
			phrase, _ := strconv.Unquote(string(match[1]))
			if used[phrase] = true; russian[phrase] == "" || !slices.Equal(slots(phrase), slots(russian[phrase])) {
				t.Errorf("%q has the translation %q", phrase, russian[phrase])
			}
		}
	}
	if len(used) != len(russian) {
		t.Errorf("%d phrases are in use, but %d are translated", len(used), len(russian))
	}
}
