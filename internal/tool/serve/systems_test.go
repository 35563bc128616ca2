package serve

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestRowsCooldownsAndStatsThatFollow(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
@luck
stat luck = 0 in 0..100
stat hp = 100 in 0..100
event kill
table cards
  | card     |
  | whip     |
  | Iron Ore |
state owned = 0 in 0..5 step 1 per cards
state hand = [] in list of cards
source rush { on kill cooldown 10s for 4s { luck += 100 - hp } }
rule held = sum(owned) + 10 * len(hand)
rule crit = chance(luck / 100)`).URL())
	p.seesNo(control("owned.whip"))
	p.click(control("owned") + " summary")
	p.press(control("owned")+" .control:last-child [type=range]", kb.End)
	p.enter(control("hand")+" input", `["whip", "whip"]`)
	p.sees(card("held")+" .odds", "25")
	p.click("#lead-title")
	p.sees(control("owned"), "whip")

	p.enter(control("hp")+" [type=text]", "70")
	p.click(control("rush") + ` [value="1"]`)
	p.click(`[data-event=kill]`)
	p.sees(card("crit"), "30.00%")
	p.eval(`(along => { along.value = "hp"; along.dispatchEvent(new Event("change")) })(document.querySelector("#along"))`)
	p.sees(card("crit")+" figcaption", "by hp")
	p.click(`[data-wait="5s"]`)
	p.sees("#buffs", "on kill, cooling down ready in 5s")
}
