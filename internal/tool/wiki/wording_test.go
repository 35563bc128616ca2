package wiki_test

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki"
)

func TestWhatIsInSight(t *testing.T) {
	const luck = "@luck\nstat luck = 0 in 0..4 step 1\n"
	for name, c := range map[string]struct{ pack, want string }{
		"a chance stands in its own column": {luck + `rule dodge = chance(30% - luck * 1%)
			rule steal = if chance(luck / 300) then d6 else 0
			rule both = chance(luck / 4) and chance(50%)
			rule trap(hit = 20) = if chance(luck / 10) then 0 else hit`, `
			Dodge | Makes it less likely. | 30% − 1% a point of Luck
			Steal | Makes it likelier. | 1% per 3 points of Luck, up to 1.3%
			Both | Makes it likelier. | From 0% at Luck 0 to 50% at 4
			Trap | Sets the hit to 0. | 10% a point of Luck, up to 40%`},
		"a roll may prevent a thing": {luck + "rule proc = chance(luck / 8)\nrule jam = not proc\nrule gold = if proc then 2 else 1", `
			Jam | Prevents it. | Proc`},
		"a chance that turns back is not said to rise": {luck + "rule hit = chance(luck * (5 - luck) / 10)", `
			Hit — The chance goes from 0% at Luck 0 to 40% at 4.`},
		"the lead stops where luck does": {"@luck\nstat luck = 0 in 0..100\nrule crit = chance(min(luck, 37) * 1%)", `
			Crit — The chance rises from 0% at Luck 0 to 37% at 37.`},
		"luck that is on or off": {"@luck\nstat charm = false\nrule miss = chance(if charm then 1% else 2%)", `
			Miss — The chance falls from 2% without Charm to 1% with it.`},
		"what luck takes off has no total": {luck + "rule price = 100 - luck", `
			Price — Takes off 1 a point of Luck.`},
		"a stat that the game sets is not called unaffected": {luck + `stat power = 0
			stat reach = 1
			rule crit = chance(luck / 8)
			expect reach ignores luck`, `
			This is proved: luck cannot change Reach.`},
		"a total of guesses is not given": {`@luck
			stat luck = 0
			@assumed "A stand-in."
			source ring copies 9 { luck += 50 }
			rule crit = chance(luck / 1000)`, `
			!at its best`},
		"a stat with nothing to tell has no line": {"@luck\nstat luck = 0\nrule crit = chance(luck / 1000)", `
			!What luck is`},
		"items with the same odds share a row": {luck + `rule drop = pick { 1 => "old_boot", 1 => "bone", 1 => "bowl", 1 + luck => "gem" }`, `
			bone, bowl, old boot (each) | 25% | 20% | 16.7% | 14.3% | 12.5%
			gem | 25% | 40% | 50% | 57.1% | 62.5%`},
		"a list of records is counted by field": {luck + `rule offer = 2 of { card: pick { 1 => "axe", 1 => "bow" }, grade: pick { 1 => "plain", luck => "rare" } }`, `
			Offer — Grade: the average number of “rare” rises from 0 at Luck 0 to 1.6 at 4.
			!axe`},
		"a counter is shown only as far as it matters": {`state misses = 0 in 0..200 step 1
			rule hit { let won = chance(misses / 10); set misses = if won then 0 else misses + 1; won }`, `
			Misses | 0 | … | 10`},
		"a long number is grouped": {"rule jackpot = chance(1 / 1234567)", `
			Chance | … (1 in 1,234,567)`},
	} {
		t.Run(name, func(t *testing.T) { reads(t, write(t, parse(t, c.pack), wiki.Options{}), c.want) })
	}
}

func TestATableIsNotToldAgainInWords(t *testing.T) {
	pack := parse(t, "@luck\nstat luck = 0 in 0..2 step 1\nrule crit = chance(luck / 4)")
	reads(t, write(t, pack, wiki.Options{Only: "crit"}), "Chance | 0% | 25% | 50% | +25%\n!The chance is")
}

func TestACaseThatFailsIsNamed(t *testing.T) {
	pack := parse(t, "@luck\nstat luck = 0 in 0..2 step 1\nrule share(heads in [2, 0]) = luck / heads")
	p, _, err := wiki.Write(t.Context(), pack, wiki.Options{})
	if err != nil {
		t.Fatal(err)
	}
	reads(t, p, "The odds could not be worked out for heads 0.")
}

func TestAFlatLineDoesNotDwarfTheCurves(t *testing.T) {
	pack := parse(t, "@luck\nstat luck = 0 in 0..20 step 1\nrule ore = pick { 99 => \"rock\", luck / (luck + 2) => \"gem\" }")
	if html := page.Formats[1].Render(write(t, pack, folded)); !strings.Contains(html, ">gem</text>") || strings.Contains(html, ">rock</text>") {
		t.Error(html)
	}
}

func TestNoCurveHidesAnother(t *testing.T) {
	pack := parse(t, "@luck\nstat luck = 0 in 0..20 step 1\nrule ore = pick { 2 => \"rock\", luck => \"gem\", luck => \"gold\" }")
	if html := page.Formats[1].Render(write(t, pack, folded)); !strings.Contains(html, ">gem, gold</text>") {
		t.Error(html)
	}
}
