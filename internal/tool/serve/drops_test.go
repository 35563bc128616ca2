package serve

import (
	"testing"
)

const cryptPack = `@luck
stat luck = 0 in 0..10 step 1
rule chest = 2 of pick {
  50%              => { item: "bone", count: d4 }
  2% + luck * 0.8% => { item: "diamond", count: 1 }
  else             => { item: "dust", count: 0 }
}
rule hoard = between(8, 12) of { item: pick x in ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m"], count: d20 + luck }
`

// Two picks give a diamond 1 − 0.98² of the time, and at luck 10, 1 − 0.9².
func TestChestShowsItsDropTable(t *testing.T) {
	p := open(t, start(t, "pack.luck", cryptPack).URL())
	p.Sees(card("chest"), "item chance amount average 50% by 90% by bone 75.00% 1–8 2.5 1 2 diamond 3.96% 1–2 0.04 18 57")
	p.Holds(`document.querySelectorAll(%s).length === 2`, card("chest")+" .line")
	p.Sees(card("hoard"), "12 of 13 items")

	p.Click("#pin")
	p.Enter(control("luck")+" [type=text]", "10")
	p.Sees(card("chest"), "diamond 19.00% was 3.96%")
	p.Sees(card("hoard"), "11–360 was 1–240")
}

func TestNamesBreakOnlyBetweenWords(t *testing.T) {
	p := open(t, start(t, "pack.luck", `
rule find = pick { 1 => "nagelring", 1_234_567 => "none" }
rule chest = 2 of { item: pick { 1 => "enchantment", 1234 => "enchanted_golden_apple" }, count: d20 }`).URL())
	p.Resize(390, 1400)
	p.Sees(card("chest"), "enchanted_golden_apple")
	p.Holds(`[...document.querySelectorAll("tbody th")].flatMap(th => [...th.childNodes]).filter(node => node.data).every(node => {
		const range = new Range();
		range.selectNode(node);
		return range.getClientRects().length === 1;
	})`)
}
