package serve

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// At luck 50 the game's wiki gives legendary a weight of 3 in 138.
func TestSliderShowsOdds(t *testing.T) {
	p := open(t, start(t, "pack.luck", game(t, "starship")).URL())
	p.sees(card("rarity"), "legendary 1.00%")
	p.press(control("luck")+" [type=range]", strings.Repeat(kb.ArrowRight, 50))
	p.sees(card("rarity"), "legendary 2.17% 1 in 46")
	p.sees(card("rarity")+" figcaption", "Chance, by Luck")
	p.holds(`document.querySelectorAll(%s).length === 5`, card("rarity")+" .line")
	p.sees("#rest "+card("crit"), "5.00%")

	// Twenty ranks of the modifier triple luck: 7 in 214.
	p.press(control("luck_modifier")+" [type=range]", kb.End)
	p.sees(card("rarity"), "legendary 3.27%")
}

// Caretaker 4 gives 50 luck, and 90 more for 15 seconds after a heal.
func TestEventStartsBuffAndTimeEndsIt(t *testing.T) {
	p := open(t, start(t, "pack.luck", game(t, "starship")).URL())
	p.click(control("caretaker") + ` [value="4"]`)
	p.sees("#sums", "Luck 50 = 0 base +50 Caretaker 4")
	p.seesNo("#buffs")

	p.click(`[data-event=healed]`)
	p.sees("#buffs", "Caretaker on healed 15s left")
	p.sees("#sums", "Luck 140 = 0 base +50 Caretaker 4 +90 Caretaker 4, on healed")
	p.sees(card("effective_luck")+" .odds", "140")

	p.click(`[data-wait="5s"]`)
	p.click(`[data-wait="5s"]`)
	p.sees("#buffs", "on healed 5s left")
	p.click(`[data-wait="5s"]`)
	p.seesNo("#buffs")
	p.sees(card("rarity"), "legendary 2.17%")

	p.click("#undo")
	p.sees("#buffs", "15s left")
	p.click("#skip")
	p.seesNo("#buffs")
}

const critPack = "@luck\nstat luck = 0\nrule crit = chance(5% + luck * 1%)\n"

func TestSaveUpdatesPageAndKeepsSettings(t *testing.T) {
	s := start(t, "pack.luck", critPack)
	p := open(t, s.URL())
	p.enter(control("luck")+" [type=text]", "10")
	p.sees(card("crit"), "15.00%")

	s.save("pack.luck", strings.Replace(critPack, "5%", "20%", 1)+"stat depth = 3\nrule deep = depth * luck\n")
	p.sees(card("crit"), "30.00%")
	p.sees(card("deep")+" .odds", "30")
	p.sees(control("depth"), "depth")

	// A setting that no longer fits is named, and comes back with its stat.
	s.save("pack.luck", "rule crit = chance(1%)\n")
	p.sees("#notices", "luck = 10 is left out")
	s.save("pack.luck", critPack)
	p.sees(card("crit"), "15.00%")
	p.seesNo("#notices")

	p.enter(control("luck")+" [type=text]", "lots")
	p.sees(".control.refused", "luck")
	p.click("#notices button")
	p.seesNo("#notices, .refused")
}

func TestBrokenEditShowsItsLineAndRecovers(t *testing.T) {
	s := start(t, "pack.luck", critPack)
	p := open(t, s.URL()+"?luck=10")
	p.seesNo(".stale")

	s.save("pack.luck", strings.Replace(critPack, "luck *", "lukc *", 1))
	p.sees("#mistakes", "pack.luck:3:25")
	p.sees("#mistakes pre", "3 | rule crit = chance(5% + lukc * 1%)")
	p.sees(card("crit")+" .problems", `Did you mean "luck"?`)
	p.sees(card("crit")+" .stale", "stale")
	p.sees(card("crit"), "15.00%")
	p.enter(control("luck")+" [type=text]", "20")
	p.sees(card("crit"), "25.00%")

	s.save("pack.luck", strings.Replace(critPack, "5%", "6%", 1))
	p.sees(card("crit"), "26.00%")
	p.seesNo("#mistakes, .stale, .problems")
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
	p.holds(`!document.querySelector("#finding-count").hidden`)
	p.click(card("drop") + " .roll")
	p.enter("#ask", `"`+markup+`"`)
	for _, place := range []string{"#title", control("luck"), control("held") + " select", control("charm"), "[data-event]", "#sums", "#buffs", "#answer .odds",
		card("drop") + " h3", card("drop") + " .doc", card("drop") + " th", card("drop") + " .chip", card("drop") + " figcaption"} {
		p.sees(place, markup)
	}
	p.click("#tab-scenarios")
	p.click(".scenario .primary")
	p.sees(".scenario th", markup)
	p.click("#tab-findings")
	p.sees("#findings", markup)
	p.holds(`!document.querySelector('#made, img[src="x"], [style*="url"], [style*="img"]')`)
}

func TestPinComparesSlidesAndEdits(t *testing.T) {
	s := start(t, "pack.luck", critPack+"rule coin = pick { 1 => \"heads\", 1 => \"tails\" }\n")
	p := open(t, s.URL())
	p.click("#pin")
	p.enter(control("luck")+" [type=text]", "10")
	p.sees(card("crit"), "15.00% chance · 1 in 6.67 was 5.00% +10 pts")
	p.sees("#pinned", "1 rule changed")

	s.save("pack.luck", strings.Replace(critPack, "5%", "2%", 1)+"rule coin = pick { 3 => \"heads\", 1 => \"edge\" }\n")
	p.sees(card("crit"), "12.00% chance · 1 in 8.33 was 5.00% +7 pts")
	p.sees(card("coin"), "edge 25.00% was 0% +25 pts heads 75.00% was 50.00% +25 pts tails 0% was 50.00% −50 pts")
	p.holds(`document.querySelectorAll(%s).length === 1`, card("crit")+" .line.pinned")

	p.click("#unpin")
	p.seesNo(".change, #pinned")
	p.holds(`!document.querySelector(".line.pinned")`)
}

func TestAddressHoldsTheView(t *testing.T) {
	s := start(t, "pack.luck", game(t, "starship"))
	p := open(t, s.URL())
	p.enter(control("luck")+" [type=text]", "50")
	p.click("#pin")
	p.click(control("caretaker") + ` [value="1"]`)
	p.click(`[data-event=healed]`)
	p.click(`[data-wait="1s"]`)
	p.enter(card("card")+" .args [type=text]", "8")
	p.enter("#ask", "luck + 1")
	p.holds(`location.search.includes("luck+%%2B+1")`)

	p = open(t, p.eval("location.href"))
	p.sees("#answer .odds", "101 was 51")
	p.sees("#buffs", "7s left")
	p.sees(card("card"), "legendary, bonus 16")
	p.holds(`document.querySelector(%s).value === "50"`, control("luck")+" [type=range]")
	p.seesNo("#notices")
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
	p.click(card("gem") + " .roll")
	p.sees(card("gem")+" .chip", "💎 Ruby")
	p.holds(`document.querySelector(".chip").style.getPropertyValue("--tint") === "#CC0000"`)

	p.press(card("prize")+" .roll", kb.Enter+kb.Enter+kb.Enter)
	p.sees(card("prize")+" .rolls", "yes no no")
	p.sees(card("prize")+" .odds", "100%")

	// After ten draws from eleven, the one that is left is certain.
	p.click(card("deck") + ` [aria-label="Roll ten times"]`)
	p.sees(card("deck")+" .odds", "100% always")
	p.holds(`new Set([...document.querySelectorAll(%s)].map(e => e.innerText)).size === 11`, card("deck")+" :is(.chip, th)")
}

func TestSlowQuestionBlocksNothing(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack).URL())
	p.enter("#ask", endless)
	p.sees("#answer .working", "working")
	p.enter(control("luck")+" [type=text]", "10")
	p.sees(card("crit"), "15.00%")

	// More of them than a browser has connections, or the server has room for.
	for i := range maxAtOnce + 1 {
		p.press(control("luck")+" [type=range]", kb.ArrowRight)
		p.holds(`document.querySelector(%s).innerText.startsWith(String(%s))`, card("crit")+" .figure", 16+i)
	}
	p.enter("#ask", "tries(d20 == 20)")
	p.sees("#answer", "20 mean tries")
	p.seesNo(".working")
	p.enter("#ask", "crot")
	p.sees("#answer", `Did you mean "crit"?`)
}

func TestLintFindingsShow(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack+"expect odds(crit) < 10% given luck = [0, 7]\n").URL())
	p.sees(card("crit")+" .problems", "broken-promise")
	p.press("#tab-rules", kb.ArrowLeft)
	p.sees("#findings", "pack.luck:4:")
	p.click("#findings .panel:has(.error) button")
	p.sees(card("crit")+" .odds", "12.00%")
}

func TestScenarioRunsWithProgress(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack+`
scenario short lasting 10s { every 1s: crit }
scenario long lasting 100h { every 1s: crit }
`).URL()+"?luck=95&.tab=scenarios")
	p.press("[data-name=long] select", kb.End)
	p.click("[data-name=long] .primary")
	p.holds(`document.querySelector("[data-name=long] progress").value > 0`)
	p.click("[data-name=long] .primary")
	p.sees("[data-name=long] .primary", "Run")

	p.click("[data-name=short] .primary")
	p.sees("[data-name=short] .result", "1,000 runs")
	p.sees("[data-name=short] .result", "yes 10")
	p.seesNo(".outdated")
	p.press(control("luck")+" [type=range]", kb.Home)
	p.sees(".outdated", "stale")
}

func TestScenarioShowsLengthsAndWhatWasNotSeen(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
state n = 0
rule gold = pick { 1/10^9 => 10^10, else => d6 }
expect mean(gold) > 1 over 100 runs
scenario day lasting 1min until n == 5 { every 1s { set n = n + 1; tally gold as "pay" } }
`).URL()+"?.tab=scenarios")
	p.click("[data-name=day] .primary")
	for _, text := range []string{"Length of a run", "5s", "pay", "not seen in 1,000 runs", "leaves out a rare result that no run saw: gold can give 10,000,000,000"} {
		p.sees("[data-name=day] .result", text)
	}
	p.holds(`document.querySelector("#findings").textContent.includes("1 of 1 promise kept, 1 of them on an estimate")`)
}

func TestPhoneWidthNeverScrollsSideways(t *testing.T) {
	for _, name := range []string{"starship", "swlor-2020", "remixed-dungeon"} {
		p := open(t, start(t, "pack.luck", game(t, name), "swlor-base.luck", game(t, "swlor-base")).URL()+"?.pin=&.ask=3d6")
		p.do(chromedp.EmulateViewport(360, 740))
		p.sees("#answer", "10.5")
		p.holds(`innerWidth === 360 && document.documentElement.scrollWidth <= 360`)
	}
}

func TestThemeButton(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack).URL())
	const background = `getComputedStyle(document.documentElement).backgroundColor`
	before := p.eval(background)
	p.press("#theme", " ")
	p.holds(background+" !== %s", before)
	p.do(chromedp.Reload())
	p.holds(background+" !== %s", before)
}
