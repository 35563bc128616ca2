package serve

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

// At luck 50 the game's wiki gives legendary a weight of 3 in 138.
func TestSliderShowsOdds(t *testing.T) {
	p := open(t, start(t, "pack.luck", game(t, "starship")).URL())
	p.Sees(card("rarity"), "legendary 1.00%")
	p.Press(control("luck")+" [type=range]", strings.Repeat(browsertest.ArrowRight, 50))
	p.Sees(card("rarity"), "legendary 2.17% 1 in 46")
	p.Sees(card("rarity")+" figcaption", "Chance, by Luck")
	p.Holds(`document.querySelectorAll(%s).length === 5`, card("rarity")+" .line")
	p.Sees("#rest "+card("crit"), "5.00%")

	// Twenty ranks of the modifier triple luck: 7 in 214.
	p.Press(control("luck_modifier")+" [type=range]", browsertest.End)
	p.Sees(card("rarity"), "legendary 3.27%")
}

// Caretaker 4 gives 50 luck, and 90 more for 15 seconds after a heal.
func TestEventStartsBuffAndTimeEndsIt(t *testing.T) {
	p := open(t, start(t, "pack.luck", game(t, "starship")).URL())
	p.Click(control("caretaker") + ` [value="4"]`)
	p.Sees("#sums", "Luck 50 = 0 base +50 Caretaker 4")
	p.SeesNo("#buffs")

	p.Click(`[data-event=healed]`)
	p.Sees("#buffs", "Caretaker on healed 15s left")
	p.Sees("#sums", "Luck 140 = 0 base +50 Caretaker 4 +90 Caretaker 4, on healed")
	p.Sees(card("effective_luck")+" .odds", "140")

	p.Click(`[data-wait="5s"]`)
	p.Click(`[data-wait="5s"]`)
	p.Sees("#buffs", "on healed 5s left")
	p.Click(`[data-wait="5s"]`)
	p.SeesNo("#buffs")
	p.Sees(card("rarity"), "legendary 2.17%")

	p.Click("#undo")
	p.Sees("#buffs", "on healed 5s left")
	p.Sees("#history", "healed 10s")
	p.Click("#skip")
	p.SeesNo("#buffs")
}

const critPack = "@luck\nstat luck = 0\nrule crit = chance(5% + luck * 1%)\n"

func TestSaveUpdatesPageAndKeepsSettings(t *testing.T) {
	s := start(t, "pack.luck", critPack)
	p := open(t, s.URL())
	p.Enter(control("luck")+" [type=text]", "10")
	p.Sees(card("crit"), "15.00%")

	s.save("pack.luck", strings.Replace(critPack, "5%", "20%", 1)+"stat depth = 3\nrule deep = depth * luck\n")
	p.Sees(card("crit"), "30.00%")
	p.Sees(card("deep")+" .odds", "30")
	p.Sees(control("depth"), "depth")

	// A setting that no longer fits is named, and comes back with its stat.
	s.save("pack.luck", "rule crit = chance(1%)\n")
	p.Sees("#notices", "luck = 10 is left out")
	s.save("pack.luck", critPack)
	p.Sees(card("crit"), "15.00%")
	p.SeesNo("#notices")

	p.Enter(control("luck")+" [type=text]", "lots")
	p.Sees(".control.refused", "luck")
	p.Click("#notices button")
	p.SeesNo("#notices, .refused")
}

func TestBrokenEditShowsItsLineAndRecovers(t *testing.T) {
	s := start(t, "pack.luck", critPack)
	p := open(t, s.URL()+"?luck=10")
	p.SeesNo(".stale")

	s.save("pack.luck", strings.Replace(critPack, "luck *", "lukc *", 1))
	p.Sees("#mistakes", "pack.luck:3:25")
	p.Sees("#mistakes pre", "3 | rule crit = chance(5% + lukc * 1%)")
	p.Sees(card("crit")+" .problems", `Did you mean "luck"?`)
	p.Sees(card("crit")+" .stale", "stale")
	p.Sees(card("crit"), "15.00%")
	p.Enter(control("luck")+" [type=text]", "20")
	p.Sees(card("crit"), "25.00%")

	s.save("pack.luck", strings.Replace(critPack, "5%", "6%", 1))
	p.Sees(card("crit"), "26.00%")
	p.SeesNo("#mistakes, .stale, .problems")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = "<img src=x><b id=made>!</b>"
	p := open(t, start(t, "pack.luck", strings.ReplaceAll(`game "MARKUP"
@luck
@name "MARKUP"
stat luck = 0
table loot
  | item | name   | icon   | color  |
  | a    | MARKUP | MARKUP | MARKUP |
stat held = "a" in loot
## MARKUP
@name "MARKUP"
@color "url(/web/icon.svg)"
rule drop = pick l in loot by 1 + luck
@name "MARKUP"
event poke
@name "MARKUP"
source charm { on poke { luck += 1 } }
@name "MARKUP"
scenario day lasting 2s { every 1s: drop }
expect "MARKUP" == ""
`, "MARKUP", markup)).URL()+"?charm=1&.after=poke")
	p.Holds(`!document.querySelector("#finding-count").hidden`)
	p.Click(card("drop") + " .roll")
	p.Enter("#ask", `"`+markup+`"`)
	for _, place := range []string{"#title", control("luck"), control("held") + " select", control("charm"), "[data-event]", "#sums", "#buffs", "#answer .odds",
		card("drop") + " h3", card("drop") + " .doc", card("drop") + " th", card("drop") + " .chip", card("drop") + " figcaption"} {
		p.Sees(place, markup)
	}
	p.Click("#tab-scenarios")
	p.Click(".scenario .primary")
	p.Sees(".scenario th", markup)
	p.Click("#tab-findings")
	p.Sees("#findings", markup)
	p.Holds(`!document.querySelector('#made, img[src="x"], [style*="url"], [style*="img"]')`)
}

func TestPinComparesSlidesAndEdits(t *testing.T) {
	s := start(t, "pack.luck", critPack+"rule coin = pick { 1 => \"heads\", 1 => \"tails\" }\n")
	p := open(t, s.URL())
	p.Click("#pin")
	p.Enter(control("luck")+" [type=text]", "10")
	p.Sees(card("crit"), "15.00% chance · 1 in 6.67 was 5.00% +10 pts")
	p.Sees("#pinned", "1 rule changed")

	s.save("pack.luck", strings.Replace(critPack, "5%", "2%", 1)+"rule coin = pick { 3 => \"heads\", 1 => \"edge\" }\n")
	p.Sees(card("crit"), "12.00% chance · 1 in 8.33 was 5.00% +7 pts")
	p.Sees(card("coin"), "edge 25.00% was 0% +25 pts heads 75.00% was 50.00% +25 pts tails 0% was 50.00% −50 pts")
	p.Holds(`document.querySelectorAll(%s).length === 1`, card("crit")+" .line.pinned")

	p.Click("#unpin")
	p.SeesNo(".change, #pinned")
	p.Holds(`!document.querySelector(".line.pinned")`)
}

func TestAddressHoldsTheView(t *testing.T) {
	s := start(t, "pack.luck", game(t, "starship"))
	p := open(t, s.URL())
	p.Enter(control("luck")+" [type=text]", "50")
	p.Click("#pin")
	p.Click(control("caretaker") + ` [value="1"]`)
	p.Click(`[data-event=healed]`)
	p.Click(`[data-wait="1s"]`)
	p.Enter(card("card")+" .args [type=text]", "8")
	p.Enter("#ask", "luck + 1")
	p.Holds(`location.search.includes("luck+%%2B+1")`)

	p = open(t, p.Eval("location.href"))
	p.Sees("#answer .odds", "101 was 51")
	p.Sees("#buffs", "7s left")
	p.Sees(card("card"), "legendary, bonus 16")
	p.Holds(`document.querySelector(%s).value === "50"`, control("luck")+" [type=range]")
	p.SeesNo("#notices")
}

func TestRollsCarryStateAndBags(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
table gems
  | gem  | name | icon | color   |
  | ruby | Ruby | 💎   | #CC0000 |
rule gem = pick g in gems
state opened = 0
rule prize { set opened = opened + 1; chance(opened // 3) }
bag deck = n in 1..11
`).URL())
	p.Click(card("gem") + " .roll")
	p.Sees(card("gem")+" .chip", "💎 Ruby")
	p.Holds(`document.querySelector(".chip").style.getPropertyValue("--tint") === "#CC0000"`)

	p.Press(card("prize")+" .roll", browsertest.Enter+browsertest.Enter+browsertest.Enter)
	p.Sees(card("prize")+" .rolls", "no no yes")
	p.Sees(card("prize")+" .odds", "100%")

	// After ten draws from eleven, the one that is left is certain.
	p.Click(card("deck") + ` [aria-label="Roll ten times"]`)
	p.Sees(card("deck")+" .odds", "100% always")
	p.Holds(`new Set([...document.querySelectorAll(%s)].map(e => e.innerText)).size === 11`, card("deck")+" :is(.chip, th)")
}

func TestSlowQuestionBlocksNothing(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack).URL())
	p.Enter("#ask", endless)
	p.Sees("#answer .working", "working")
	p.Enter(control("luck")+" [type=text]", "10")
	p.Sees(card("crit"), "15.00%")

	// More of them than a browser has connections, or the server has room for.
	for i := range maxAtOnce + 1 {
		p.Press(control("luck")+" [type=range]", browsertest.ArrowRight)
		p.Holds(`document.querySelector(%s).innerText.startsWith(String(%s))`, card("crit")+" .figure", 16+i)
	}
	p.Enter("#ask", "tries(d20 == 20)")
	p.Sees("#answer", "20 mean tries")
	p.SeesNo(".working")
	p.Enter("#ask", "crot")
	p.Sees("#answer", `Did you mean "crit"?`)
}

func TestLintFindingsShow(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack+"expect odds(crit) < 10% given luck = [0, 7]\n").URL())
	p.Sees(card("crit")+" .problems", "broken-promise")
	p.Press("#tab-rules", browsertest.ArrowLeft)
	p.Sees("#findings", "pack.luck:4:")
	p.Click("#findings .panel:has(.error) button")
	p.Sees(card("crit")+" .odds", "12.00%")
}

func TestScenarioRunsWithProgress(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack+`
scenario short lasting 10s { every 1s: crit }
scenario long lasting 100h { every 1s: crit }
`).URL()+"?luck=95&.tab=scenarios")
	p.Press("[data-name=long] select", browsertest.End)
	p.Click("[data-name=long] .primary")
	p.Holds(`document.querySelector("[data-name=long] progress").value > 0`)
	p.Click("[data-name=long] .primary")
	p.Sees("[data-name=long] .primary", "Run")

	p.Click("[data-name=short] .primary")
	p.Sees("[data-name=short] .result", "1,000 runs")
	p.Sees("[data-name=short] .result", "yes 10")
	p.SeesNo(".outdated")
	p.Press(control("luck")+" [type=range]", browsertest.Home)
	p.Sees(".outdated", "stale")
}

func TestScenarioShowsLengthsAndWhatWasNotSeen(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
state n = 0
rule gold = pick { 1/10^9 => 10^10, else => d6 }
expect mean(gold) > 1 over 100 runs
scenario day lasting 1min until n == 5 { every 1s { set n = n + 1; tally gold as "pay" } }
`).URL()+"?.tab=scenarios")
	p.Click("[data-name=day] .primary")
	for _, text := range []string{"Length of a run", "5s", "pay", "not seen in 1,000 runs", "leaves out a rare result that no run saw: gold can give 10,000,000,000"} {
		p.Sees("[data-name=day] .result", text)
	}
	p.Holds(`document.querySelector("#findings").textContent.includes("1 of 1 promise kept, 1 of them on an estimate")`)
}

func TestPhoneWidthNeverScrollsSideways(t *testing.T) {
	for _, name := range []string{"starship", "swlor-2020", "remixed-dungeon"} {
		p := open(t, start(t, "pack.luck", game(t, name), "swlor-base.luck", game(t, "swlor-base")).URL()+"?.pin=&.ask=3d6")
		p.Resize(360, 740)
		p.Sees("#answer", "10.5")
		p.Holds(`innerWidth === 360 && document.documentElement.scrollWidth <= 360`)
	}
}

func TestThemeButton(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack).URL())
	const background = `getComputedStyle(document.documentElement).backgroundColor`
	before := p.Eval(background)
	p.Press("#theme", " ")
	p.Holds(background+" !== %s", before)
	p.Reload()
	p.Holds(background+" !== %s", before)
}
