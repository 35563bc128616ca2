package serve

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

func swlor(t testing.TB) *site {
	return start(t, "pack.luck", game(t, "swlor-2020"), "swlor-base.luck", game(t, "swlor-base"))
}

// With no luck a craft succeeds at its base. Rank 1 adds one point, 1% of the time.
func TestPinKeepsArguments(t *testing.T) {
	p := open(t, swlor(t).URL()+"?.filter=crafting")
	p.Click("#pin")
	p.Enter(card("crafting")+" .args [type=text]", "70")
	p.Sees(card("crafting"), "70.00% chance · 1 in 1.43 was 50.00%")
	p.Press(control("lucky")+" [type=range]", browsertest.ArrowRight)
	p.Sees(card("crafting"), "70.01% chance · 1 in 1.43 was 50.00%")
	p.Sees(card("crafting"), "Pinned as crafting(50%).")
	if got, want := p.download(card("crafting"), "70.csv"), "value,p,pinned p\nfalse,0.2999,0.5\ntrue,0.7001,0.5\n"; got != want {
		t.Errorf("the odds are\n%s\nand not\n%s", got, want)
	}

	p.Click("#pin")
	p.Sees("#pinned", "crafting.base = 70%, lucky = 1")
	p.Enter(card("crafting")+" .args [type=text]", "10")
	p.reopen("crafting.base=10")
	p.Sees(card("crafting"), "was 70.01%")
}

func TestPinShowsWhatHasGone(t *testing.T) {
	const pack = `@luck
stat luck = 0
event heal
source charm { luck += 50; on heal for 15s { luck += 90 } }
rule craft(base = 50%) = chance(base)
rule coin = d2 == 1
scenario day lasting 30s { at 0s: heal; every 1s: coin }
`
	s := start(t, "pack.luck", pack)
	p := open(t, s.URL()+"?charm=1&.after=heal")
	p.Click("#pin")
	p.Click(control("charm") + ` [value="0"]`)
	p.Sees("#sums", "luck 0 was 140")
	p.Sees("#buffs", "was 15s left")

	s.save("pack.luck", strings.NewReplacer("base = 50%", "base = 60%", "rule coin = d2 == 1", "", "; every 1s: coin", "").Replace(pack))
	p.Sees(card("craft"), "was 50.00%")
	p.Sees(card("coin"), "removed")
	p.Sees(card("coin"), "50.00%")
	p.Sees("#pinned", "1 rule changed. 1 rule removed.")

	// The buff ran for 15 of the 30 seconds.
	p.Click("#tab-scenarios")
	p.Click(".scenario .primary")
	p.Sees(".scenario .result", "was 50")
	p.Sees(".scenario .result", "yes not listed was 1")

	p.Click("#unpin")
	p.Holds(`!document.querySelector(%s)`, card("coin"))
}

func TestPinThatFailsBlocksNothing(t *testing.T) {
	p := open(t, start(t, "pack.luck", critPack+"stat hp = 1\nsource rage { luck += 10 / hp }\n").URL()+"?rage=1")
	p.Enter(control("hp")+" [type=text]", "0")
	p.Sees("#notices", "division by zero")
	p.Click("#pin")
	p.Enter(control("hp")+" [type=text]", "2")
	p.Sees("#notices", "Nothing pinned to compare with: division by zero")
	p.Sees(card("crit"), "10.00%")
	p.SeesNo(".stale")
}
