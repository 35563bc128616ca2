package serve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

// longPack fills the settings and the page several times over.
func longPack() string {
	var pack strings.Builder
	for i := range 16 {
		fmt.Fprintf(&pack, "stat s%d = 0\nrule r%d = d4 + s%d\n", i, i, i)
	}
	return pack.String()
}

// isInSight is true once nothing lies over the middle of what has the focus.
const isInSight = `(e => (box => e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(e.getBoundingClientRect()))(document.activeElement)`

func TestPhonePageStaysStill(t *testing.T) {
	p := open(t, start(t, "pack.luck", longPack()).URL())
	p.Resize(390, 800)
	p.Eval("scrollTo(0, 300)")
	p.Press(control("s0")+" [type=text]", strings.Repeat(browsertest.Tab, 18)+"7"+browsertest.Enter)
	p.Sees(card("r9")+" .figure", "9.5")
	p.Holds(isInSight)
	p.Press("#pin", browsertest.Tab)
	p.rests()
	if y := p.Eval("Math.round(scrollY)"); y != "300" {
		t.Errorf("the page scrolled from 300 to %s", y)
	}

	p.Press(card("r0")+" .roll", browsertest.Tab)
	for range 12 {
		p.Type(browsertest.Tab)
		p.Holds(isInSight)
	}
}

func TestFocusIsNeverLostOrCovered(t *testing.T) {
	pack := longPack() + "event hit\nsource rage copies 2 { on hit for 5s { s0 += 1 } }\n"
	s := start(t, "pack.luck", pack)
	p := open(t, s.URL()+"?rage=1&.after=hit&nothing=1")
	focusIn := func(selector string) {
		t.Helper()
		p.Holds(`document.activeElement.matches(%s) && document.activeElement.checkVisibility()`, selector)
	}
	for _, c := range [][2]string{
		{"#skip", "#play :not(button)"},
		{"#start-over", "#play"},
		{"#notices button", "main"},
		{control("rage") + ` [aria-label^="Add"]`, control("rage") + " :not(button)"},
	} {
		p.Press(c[0], browsertest.Enter)
		focusIn(c[1])
	}

	p.Press(control("s3")+" [type=range]", browsertest.ArrowRight)
	s.save("pack.luck", "stat added = 0\n"+pack)
	p.Sees(control("added"), "added")
	focusIn(control("s3") + " [type=range]")

	p.Resize(1400, 500)
	p.Press(card("r6")+" .roll", browsertest.Tab)
	p.Eval(`scrollBy(0, document.activeElement.getBoundingClientRect().top - 70)`)
	s.save("pack.luck", pack+"rule")
	p.Sees("#mistakes", "does not load")
	p.Holds(isInSight)
}
