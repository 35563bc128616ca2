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
	p.sees(card("hit")+" .figure strong", "39.")
	p.sees(card("hit")+" .figure strong", "% sampled")
	p.sees(card("hit")+" figcaption", "Chance (sampled)")
	p.holds(`document.querySelector(%s) !== null`, card("hit")+" .whiskers")
	p.sees(card("prize")+" .lines", "% sampled")
	p.sees(card("prize"), "leaves out a rare result")
	p.seesNo(card("coin") + " .kind")

	// Another sample of the same odds is no change, but other odds are.
	p.click("#pin")
	s.save("pack.luck", strings.Replace(dartsPack, "rule hit = ", "rule hit = d2 > 0 and ", 1)+"rule added = 1\n")
	p.sees(card("added"), "1")
	p.rests()
	p.seesNo(card("hit") + " .change")
	p.enter(control("luck")+" [type=text]", "100%")
	p.sees(card("hit")+" .change", "was 39.")
}
