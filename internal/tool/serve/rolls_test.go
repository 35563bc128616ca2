package serve

import (
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

func TestRollsLastAsLongAsTheirSettings(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
stat step = 1
state count = 0
rule tick { set count = count + step; count }
bag deck = n in 1..11
rule hand = 2 of deck
`).URL())
	p.Click(card("tick") + ` [aria-label="Roll ten times"]`)
	p.Sees(card("tick")+" .rolls", "1 2 3 4 5 6 7 8 9 10")
	p.Click(card("deck") + " .roll")
	p.Sees(card("hand"), "That leaves 10 of 11.")
	drawn := p.Text(card("deck") + " .chip")
	p.Sees(card("tick")+" .rolls", "9 10")

	p.Enter(control("step")+" [type=text]", "2")
	p.SeesNo(card("tick") + " .rolls")
	p.Sees(card("deck")+" .rolls", drawn)
	p.reopen("deck=" + drawn)
	p.Sees(card("deck"), "Drawn from deck: "+drawn+".")
	p.Sees(control("deck"), "drawn: "+drawn)

	// Rolls that share a bag never draw the same card, however close together they come.
	p.Eval(`[1, 2, 3].forEach(() => [%s, %s].forEach(card => document.querySelector(card + " .roll").click()))`, card("deck"), card("hand"))
	p.Sees(card("deck"), "That leaves 1 of 11.")
	p.Holds(`new Set([%s, ...[...document.querySelectorAll(".chip")].map(e => e.innerText)]).size === 10`, drawn)
	p.Click(control("deck") + " > button")
	p.Sees(card("deck")+" .odds", "6 mean 1 least 6 median 11 most")
}

func TestSlowQuestionShowsNothingOldAndHoldsNoRollUp(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack+"rule hard = "+endless).URL()+"?.ask=3d6&.filter=crit")
	p.Sees("#answer", "10.5")
	p.Enter("#ask", "chance(mean(hard))")
	p.Click("#answer .roll")
	p.Holds(`document.querySelector("#answer .rolling") !== null`)
	p.SeesNo("#answer .result")
	p.Click(card("crit") + " .roll")
	p.Holds(`document.querySelector(%s) !== null`, card("crit")+" .chip")

	p.Enter("#ask", "hard")
	p.Click("#answer .roll")
	p.Holds(`/^[01]$/.test(document.querySelector("#answer .chip")?.innerText)`)
}

const frenzy = `
stat luck = 0
stat rage = 0
stat other = 0
state streak = 0
event kill
source frenzy { on kill if streak == 1 for 10s stacks 9 { luck += 10 + rage } }
rule swing { set streak = streak + 1; streak }
rule loot(least = 0) = luck + least + d1
rule coin = d2
`

func TestARollDoesNotChangeTheEventsBeforeIt(t *testing.T) {
	p := open(t, start(t, "pack.luck", frenzy).URL()+"?frenzy=1")
	swing := func(streak string) {
		p.Click(card("swing") + " .roll")
		p.Sees(card("swing")+" .rolls li:last-child", streak)
		p.rests()
	}
	p.Click(`[data-event=kill]`)
	swing("1")
	p.Sees("#actor", "No source is changing a stat")
	p.Click(`[data-event=kill]`)
	swing("2")
	swing("3")
	p.Click(`[data-event=kill]`)
	p.reopen("streak%3D1+kill")
	p.Sees("#history", "kill ×3")
	p.Sees("#sums", "luck 10 =")
	p.Click("#undo")
	p.Sees("#history", "kill ×2")
	p.rests()
	p.Sees("#sums", "luck 10 =")
	p.Click("#undo")
	p.Sees("#actor", "No source is changing a stat")
	p.Click("#undo")
	p.Holds(`location.search === "?frenzy=1&streak=3"`)
}

func TestRollsGoOnlyWithWhatTheyRestOn(t *testing.T) {
	p := open(t, start(t, "pack.luck", frenzy).URL()+"?frenzy=1")
	p.Click(card("coin") + " .roll")
	for _, change := range []func(){
		func() { p.Enter(control("rage")+" [type=text]", "5") },
		func() { p.Enter(control("streak")+" [type=text]", "1") },
		func() { p.Enter(card("loot")+" [type=text]", "2") },
		func() { p.Click(`[data-event=kill]`) },
		func() { p.Click(control("frenzy") + ` [value="0"]`) },
	} {
		p.Click(card("loot") + " .roll")
		p.Holds(`document.querySelector(%s) !== null`, card("loot")+" .chip")
		p.Press(control("other")+" [type=range]", browsertest.ArrowRight)
		p.Holds(`document.querySelectorAll(".chip").length === 2`)
		change()
		p.SeesNo(card("loot") + " .rolls")
	}
	p.Holds(`document.querySelector(%s) !== null`, card("coin")+" .chip")
}
