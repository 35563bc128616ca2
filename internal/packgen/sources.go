package packgen

import (
	"fmt"
	"strings"
)

// PackWithSources is like PackWith, but also has events, and sources whose triggers
// use the pack's rules. Times are multiples of a quarter of a second or so, to
// make timers meet. Half of the packs have live amounts, which may fail.
func PackWithSources(seed uint64) string {
	g := newGenerator(seed)
	g.forms, g.live = among(g, 0, Lists|Rows|BoundedLoops|Retries), g.oneIn(2)
	var text strings.Builder
	text.WriteString(g.pack())
	text.WriteString("stat power = 2 in 0..40\nstat speed = 1\nevent hit, shot, healed\n")
	if g.oneIn(2) {
		text.WriteString("rule ranks = [rank(s1), rank([\"s1\", \"s2\"][d2]), d6 + rank(s2) * power]\n")
	}
	for i := range 2 + g.random.IntN(2) {
		text.WriteString(g.source(fmt.Sprint("s", i+1)))
	}
	return text.String()
}

func (g *generator) source(called string) string {
	g.locals, g.pure = []name{{text: "rank", kind: number}}, true
	lines := g.changes(g.random.IntN(3))
	for range g.random.IntN(4) {
		header := g.onHeader
		if g.oneIn(3) {
			header = g.afterHeader
		}
		lines = append(lines, header()+" { "+strings.Join(g.changes(1+g.random.IntN(2)), "; ")+" }")
	}
	return fmt.Sprintf("source %s ranks %d copies %d {\n  %s\n}\n", called, among(g, 1, 2, 3), among(g, 1, 1, 2, 3), strings.Join(lines, "\n  "))
}

func (g *generator) event() string { return among(g, "hit", "hit", "shot", "healed") }

// perhaps returns a clause half of the time.
func (g *generator) perhaps(keyword, operand string) string {
	if g.oneIn(2) {
		return ""
	}
	return " " + keyword + " " + operand
}

func (g *generator) onHeader() string {
	condition := among(g, "chance(60%)", "power > 2", "chance(luck / 5 + rank / 4)", "("+g.expr(boolean, 2)+")")
	duration := among(g, "1s", "rank * 750ms", "d4 * 500ms", "speed * 1s", "d3 - 2", "1s / 3", "("+g.expr(number, 1)+")")
	return "on " + g.event() + g.perhaps("every", among(g, "2", "3", "4 - rank")) + g.perhaps("if", condition) + g.cooldown() +
		g.perhaps("for", duration) + g.perhaps("until", g.event()) + g.perhaps("stacks", among(g, "2", "3", "rank", "4 - rank"))
}

func (g *generator) cooldown() string {
	return among(g, "", "", "", " cooldown 1s", " cooldown 1500ms / rank")
}

func (g *generator) afterHeader() string {
	return "after " + among(g, "0s", "500ms", "1s", "rank * 1s") + " without " + g.event() +
		g.perhaps("for", among(g, "1s", "(rank - 1) * 500ms", "2s")) + g.perhaps("until", g.event())
}

func (g *generator) changes(count int) (lines []string) {
	for range count {
		// An amount reads only stats that come before its own, so there is no circle.
		inputs := []string{"rank(s1)", "rank(s2)", "power", "level", "speed", "luck"}
		own := 2 + g.random.IntN(len(inputs)-2)
		stat := inputs[own]
		amount := among(g, "1", "2", "0", "-1", "rank", "1.5", "rank / 3", "[5, 0, 2][rank]", "tiers[rank].bonus")
		if g.live && g.oneIn(2) {
			form := among(g, "$", "$ * rank", "1 + $ / 4", "if $ > 1 then 2 else 0", "6 / (2 - $)", "6 / $", "tiers[1 + $].bonus")
			amount = strings.Replace(form, "$", inputs[g.random.IntN(own)], 1)
		}
		lines = append(lines, stat+" "+among(g, "+=", "+=", "-=", "*=")+" "+amount)
	}
	return lines
}
