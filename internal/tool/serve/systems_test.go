package serve

import (
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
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
	p.SeesNo(control("owned.whip"))
	p.Click(control("owned") + " summary")
	p.Press(control("owned")+" .control:last-child [type=range]", browsertest.End)
	p.Enter(control("hand")+" input", `["whip", "whip"]`)
	p.Sees(card("held")+" .odds", "25")
	p.Click("#lead-title")
	p.Sees(control("owned"), "whip")

	p.Enter(control("hp")+" [type=text]", "70")
	p.Click(control("rush") + ` [value="1"]`)
	p.Click(`[data-event=kill]`)
	p.Sees(card("crit"), "30.00%")
	p.Eval(`(along => { along.value = "hp"; along.dispatchEvent(new Event("change")) })(document.querySelector("#along"))`)
	p.Sees(card("crit")+" figcaption", "by hp")
	p.Click(`[data-wait="5s"]`)
	p.Sees("#buffs", "on kill, cooling down ready in 5s")
}
