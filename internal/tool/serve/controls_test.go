package serve

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

func (p *page) hasValue(selector, value string) {
	p.t.Helper()
	p.Holds(`document.querySelector(%s).value === %s`, selector, value)
}

func TestControlsShowWhatIsUsed(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
stat cards = 3 in 1..5 step 1
stat gold = 2_500_000
state owned = 0 in 0..5 step 1 per gems
table gems
  | gem  |
  | ruby |
rule offer(bonus = 0% in 0..90%) = cards + bonus
rule purse = gold + sum(owned)`).URL())
	gold := control("gold") + " [type=text]"
	p.hasValue(gold, "2500000")
	p.Holds(`(box => box.scrollWidth <= box.clientWidth)(document.querySelector(%s))`, gold)

	p.Enter(control("cards")+" [type=text]", "6")
	p.Sees(control("cards")+" .remark", "It goes from 1 to 5 in steps of 1. In use: 3.")
	p.hasValue(control("cards")+" [type=range]", "3")
	p.Enter(card("offer")+" [type=text]", "95")
	p.Sees(card("offer")+" .remark", "cannot be 95%. It goes from 0% to 90%. In use: 0%.")
	p.Sees(card("offer")+" .figure", "3")
	p.Click(control("cards") + " .remark button")
	p.SeesNo(control("cards") + " .remark")

	for typed, read := range map[string]string{"1,000": "1000", "2,5": "2.5", "0,125": "0.125", "12 345": "12345"} {
		p.Enter(gold, typed)
		p.hasValue(gold, read)
		p.Sees(card("purse")+" .figure", read)
	}

	p.Enter(gold, "10")
	p.Click(control("owned") + " summary")
	p.Enter(control("owned.ruby")+" [type=text]", "4")
	p.reopen("owned.ruby=4")
	p.Sees(card("purse")+" .figure", "14")
}

// The track is some 270 pixels long, for the values 0 to 1000.
func TestDragStopsAtRoundNumbers(t *testing.T) {
	p := open(t, start(t, "pack.luck", "@luck\n@explore 0..1000 step 50\nstat luck = 0\nrule x = luck").URL())
	slider := control("luck") + " [type=range]"
	var stops []int
	for _, share := range []float64{0.072, 0.076, 0.080, 0.214, 0.218, 0.222} {
		p.Drag(slider, 0.5, share)
		stop, _ := strconv.Atoi(p.Eval(`document.querySelector(%s).value`, control("luck")+" [type=text]"))
		stops = append(stops, stop)
	}
	if !slices.Contains(stops, 50) || !slices.Contains(stops, 200) || slices.ContainsFunc(stops, func(x int) bool { return x%10 != 0 }) {
		t.Errorf("it stops at %v", stops)
	}
	p.Type(browsertest.ArrowRight)
	p.hasValue(slider, strconv.Itoa(stops[len(stops)-1]+1))
}

const scenarioPack = `stat luck = 0
source charm ranks 3 { luck += rank }
rule loot = luck
scenario day lasting 1s given charm = 2 { at 0s: loot }
`

func TestScenarioPlaysWhatThePanelShows(t *testing.T) {
	s := start(t, "pack.luck", scenarioPack)
	p := open(t, s.URL()+"?.tab=scenarios")
	p.hasValue(control("charm")+" :checked", "2")
	p.Click(control("charm") + ` [value="0"]`)
	p.Sees(control("charm"), "In place of the scenario’s own: 2.")
	p.Enter(".seed", "77")
	p.Click("[data-name=day] .primary")
	p.Sees("[data-name=day] .result", "1,000 runs from seed 77. With charm = 0.")
	p.Sees("[data-name=day] .result", "all results added up 0")

	// Another scenario changes nothing of this one, but the rules do.
	night := "scenario night lasting 1s given charm = 3 { at 0s: luck = 1 }\n"
	s.save("pack.luck", scenarioPack+night)
	p.Sees(control("charm"), "2 in day, 3 in night")
	p.Sees(control("luck"), "night changes it as it plays.")
	p.Sees("[data-name=day] .result", "from seed 77")
	p.SeesNo(".outdated")
	s.save("pack.luck", strings.Replace(scenarioPack, "loot = luck", "loot = luck + 1", 1)+night)
	p.Sees("[data-name=day] .outdated", "stale")

	p.Click(control("charm") + " .remark button")
	p.Holds(`!document.querySelector(%s)`, control("charm")+" :checked")
	p.reopen(".seed=77")
	p.hasValue(".seed", "77")
}

func TestFindingBringsItsEvents(t *testing.T) {
	s := start(t, "pack.luck", critPack+`@hidden
event heal
source charm { on heal for 10s stacks 3 { luck += 10 } }
expect luck == 0 given charm = 1 after heal * 2, 4s`)
	p := open(t, s.URL()+"?.tab=findings")
	p.Click("#findings .panel:has(.error) button")
	p.Sees("#history", "heal ×2 4s")
	p.Sees(card("crit")+" .figure", "25.00%")
	p.Click(`[data-wait="1min"]`)
	p.Sees(card("crit")+" .figure", "5.00% chance · 1 in 20")

	s.save("pack.luck", "rule x = d6")
	p.Sees("#finding-count", "✓")
	s.save("pack.luck", "rule x = ")
	p.Sees("#finding-count.error", "1")
}

func TestFindAndCurvesAlongOfferWhatExists(t *testing.T) {
	const options = `[...document.querySelectorAll("#along option")].map(e => e.text).join()`
	s := start(t, "pack.luck", critPack+"## What a slain dragon leaves.\nrule boss_loot = d6\nsource charm { luck += 1 }\n")
	p := open(t, s.URL())
	p.Holds(options + ` === "luck,charm"`)
	for _, words := range []string{"loot boss", "DRAGON slain", "boss dragon"} {
		p.Enter("#filter", words)
		p.Holds(`[...document.querySelectorAll(".cards .card")].map(e => e.dataset.name).join() === "boss_loot"`)
	}
	s.save("pack.luck", "stat depth = 1\nstat wet = false\n")
	p.Holds(options + ` === "nothing,depth"`)
}

func TestManySettingsCanBeSearched(t *testing.T) {
	pack := "stat mana = 0\n## From the swamp.\nsource frog_charm { mana += 1 }\nrule r = mana\n"
	s := start(t, "pack.luck", pack)
	p := open(t, s.URL())
	p.Holds(`document.querySelector("#find-setting").hidden`)
	for i := range 20 {
		pack += "stat filler" + strconv.Itoa(i) + " = 0\n"
	}
	s.save("pack.luck", pack)
	p.Sees("#controls", "filler19")
	for sought, shown := range map[string]string{"SWAMP frog": "frog_charm", "mana": "frog_charm,mana", "toad": ""} {
		p.Enter("#find-setting", sought)
		p.Holds(`[...document.querySelectorAll("#controls .control")].filter(e => e.checkVisibility()).map(e => e.dataset.name).join() === %s`, shown)
	}
	p.Enter("#find-setting", "toad")
	p.Sees("#controls", "No setting has those words.")
}
