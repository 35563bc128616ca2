package serve

import (
	"strings"
	"testing"
)

// A dart hits π/4 of the time, 78.5%, and luck is the chance that it counts.
const dartsPack = `
@luck
stat luck = 50% in 0..100% step 50%
rule hit = between(1, 10 ^ 9) ^ 2 + between(1, 10 ^ 9) ^ 2 <= 10 ^ 18 and chance(luck)
rule prize = if between(1, 10 ^ 9) ^ 2 > between(1, 10 ^ 9) ^ 2 then pick { 1 / 10 ^ 9 => 10 ^ 12, else => d3 } else 0
rule coin = d2
`

func TestCardsMarkTheirEstimates(t *testing.T) {
	s := start(t, "pack.luck", dartsPack)
	p := open(t, s.URL())
	p.Sees(card("hit")+" .figure strong", "39.")
	p.Sees(card("hit")+" .figure strong", "% sampled")
	p.Sees(card("hit")+" figcaption", "Chance (sampled)")
	p.Holds(`document.querySelector(%s) !== null`, card("hit")+" .whiskers")
	p.Sees(card("prize")+" .lines", "% sampled")
	p.Sees(card("prize"), "leaves out a rare result")
	p.SeesNo(card("coin") + " .kind")

	// Another sample of the same odds is no change, but other odds are.
	p.Click("#pin")
	s.save("pack.luck", strings.Replace(dartsPack, "rule hit = ", "rule hit = d2 > 0 and ", 1)+"rule added = 1\n")
	p.Sees(card("added"), "1")
	p.rests()
	p.SeesNo(card("hit") + " .change")
	p.Enter(control("luck")+" [type=text]", "100%")
	p.Sees(card("hit")+" .change", "was 39.")
}
