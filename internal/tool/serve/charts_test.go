package serve

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/browsertest"
)

// lootPack has common rows, and two rare ones that luck lifts.
func lootPack(commons int) string {
	pack := "@luck\nstat luck = 0 in 0..100\nstat depth = 1 in 1..5\ntable loot\n | item | weight | bias |\n"
	for i := range commons {
		pack += fmt.Sprintf(" | junk%d | %d | 0 |\n", i, 100+i)
	}
	return pack + ` | gem | 2 | 1% |
 | crown | 1 | 2% |
rule drop = pick l in loot by l.weight * (1 + luck * l.bias)
rule find = { item: drop, gold: d20 * depth }
rule chest = 3 of drop
`
}

func TestCardsShowWhatLuckHelps(t *testing.T) {
	for _, commons := range []int{8, 40} {
		p := open(t, start(t, "pack.luck", lootPack(commons)).URL())
		for _, rule := range []string{"drop", "find", "chest"} {
			for _, item := range []string{"gem", "crown"} {
				p.Sees(card(rule)+" th", item)
				p.Holds(`document.querySelector(%s) !== null`, fmt.Sprintf(`%s .key[data-id*=%s]`, card(rule), item))
			}
		}
		p.Sees(card("find"), "mean gold Chance of each item")
	}
}

// Each rank of Lucky gives 1%, up to 6, whether it comes from the perk or not.
func TestCurveGoesAlongTheTotal(t *testing.T) {
	p := open(t, swlor(t).URL()+"?.filter=lucky_roll")
	p.Click(control("lucky_perk") + ` [value="6"]`)
	p.Sees(control("lucky"), "before sources; 6 with them")
	p.Sees(control("lucky_perk"), "changes Lucky rank")
	p.rests()
	curve := card("lucky_roll") + " .chart:last-child"
	p.Point(curve+" .canvas", 0.55)
	p.Sees(curve+" .readout", "Lucky rank 3 Chance 3%")
	p.Holds(`(chart => { const line = chart.querySelector(".line").getBBox(), dot = chart.querySelector("circle");
		return Math.abs(dot.cx.baseVal.value - line.x - line.width) < 1 && Math.abs(dot.cy.baseVal.value - line.y) < 1 })(document.querySelector(%s))`, curve)
}

func TestAskWarnsAndNamesColumns(t *testing.T) {
	p := open(t, swlor(t).URL()+"?.filter=none")
	p.Enter("#ask", `tries(tranquilizer.message == "Lucky shot!")`)
	p.Sees("#answer .warning", `can never be "Lucky shot!"`)
	p.Sees("#answer .warning", `Did you mean "Lucky Shot!"?`)

	p.Enter("#ask", "d1000")
	p.Sees("#answer", "Chance of each group of results")
	point := func(result float64) {
		share, _ := strconv.ParseFloat(p.Eval(`(columns => (box => (box.x + box.width * %s / 1001) / columns.closest(".canvas").clientWidth)(columns.getBBox()))(document.querySelector("#answer .columns"))`, result), 64)
		p.Point("#answer .canvas", share)
	}
	p.rests()
	point(472.5)
	p.Sees("#answer .readout", "470–476: 0.7%")
	point(998)
	p.Sees("#answer .readout", "995–1000: 0.6%")
}

var tags = regexp.MustCompile(`<[^>]*>`)

func TestSavedChartIsAsOnThePage(t *testing.T) {
	p := open(t, start(t, "pack.luck", lootPack(40)+"rule tier = pick { 9 => \"low\", 3 + depth => \"mid\", 1 + luck => \"top\" }").URL()+"?.pin=depth%3D2&depth=6&luck=50")
	holds := func(svg string, texts ...string) {
		t.Helper()
		plain := strings.Join(strings.Fields(tags.ReplaceAllString(svg, " ")), " ")
		for _, text := range texts {
			if !strings.Contains(plain, text) {
				t.Errorf("%q is not in %q", text, plain)
			}
		}
	}
	holds(p.download(card("drop"), "drop.svg"), "With luck = 50. Pinned: depth = 2.", p.Text(card("drop")+" .odds > p"))

	// Each curve is drawn in its colour on the page: once as it is, and once dashed.
	svg := p.download(card("tier"), "tier-curve.svg")
	holds(svg, "With the defaults. Pinned: depth = 2.", "dashed: pinned")
	colors := strings.Fields(p.Eval(`[...document.querySelectorAll(%s)].map(e => e.style.getPropertyValue("--tint")).join(" ")`, card("tier")+" .line:not(.pinned)"))
	for _, color := range colors {
		var r, g, b int
		_, _ = fmt.Sscanf(color, "#%02x%02x%02x", &r, &g, &b)
		if got := strings.Count(svg, fmt.Sprintf("stroke:rgb(%d,%d,%d)", r, g, b)); got != 2 || len(colors) != 3 {
			t.Errorf("of %v, %s draws %d curves", colors, color, got)
		}
	}
}

func TestASlowRuleHoldsNoOtherCurveUp(t *testing.T) {
	p := browsertest.Open(t, start(t, "pack.luck", "@luck\nstat luck = 0 in 0..9\nrule crit = chance(luck / 10)\nrule hard = "+endless).URL())
	p.Sees(card("hard"), "working")
	p.Holds(`document.querySelector(%s) !== null`, card("crit")+" .line")
}
