package lint

import (
	"strings"
	"testing"
)

// These chests have far too many lists to solve whole.
func TestChestsAreJudgedItemByItem(t *testing.T) {
	const chest = "@luck\nstat luck = 0 in 0..5 step 1\nrule chest = 40 of "
	for _, c := range []struct{ text, code, says string }{
		{chest + `{ item: pick { 9 => "iron", 1 + luck => "gold" }, count: d6 }`, "", ""},
		{chest + `{ item: "iron", count: between(1, 9 - luck) }`, luckHurts, `the mean amount of "iron" from chest goes from 200 to 180`},
		{strings.Replace(chest, "rule", "@better \"lower\"\nrule", 1) + `{ item: "curse", count: between(1, 9 - luck) }`, "", ""},
		{tiers + chest + `pick t in tiers by (if t == "mid" then t.w + luck else t.w)`, luckHurts, `the mean amount of "top" or better from chest goes from 4 to 3.64`},
		{chest + `{ item: pick { 1 + luck => "iron", 1 + luck => "gold" }, count: d6 }`, deadLuck, "its drop table is the same for every value from 0 to 5"},
		{chest + `{ item: "iron", shine: d6 + luck }`, "", ""},
		{chest + `{ item: "iron", count: d6 + luck + 6 / (d6 + luck - 11) ^ 2 }`, canFail, "can fail"},
		{chest + `{ item: if chance(25) then "iron" else "gold", count: d6 + luck }`, chanceRange, "is 25"},
		// It has no drop table, but few enough lists.
		{"rule change = [{ item: \"gold\", count: d6 - 3 }]", "", ""},
	} {
		findings := lint(t, c.text).Findings
		if c.code == "" && len(findings) == 0 {
			continue
		}
		if len(findings) != 1 || findings[0].Code != c.code || !strings.Contains(findings[0].Message, c.says) {
			t.Errorf("%s\n got %+v\nwant %s: %s", c.text, findings, c.code, c.says)
		}
	}
}
