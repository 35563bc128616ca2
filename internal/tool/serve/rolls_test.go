package serve

import (
	"testing"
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
	p.SeesNo(".rolls")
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
