package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// chest writes a rule's drop tables.
func (g *guide) chest(c *survey.Chest) (out blocks) {
	for _, t := range c.Tables {
		g.estimated = g.estimated || max(t.Accuracy, t.WaitAccuracy()) != study.Exact
		held := c.Sweep
		held.Given = slices.Concat(t.At, c.Given)
		lead := g.given(&held)
		if len(t.Rows) == 0 {
			out = append(out, say(lead, g.Say("Nothing drops."))...)
			continue
		}
		rows := g.DropTable(t)
		out = slices.Concat(out, say(lead), table(rows.Head, rows.Rows), say(g.DropNotes(t)...))
	}
	if !g.legendGiven {
		g.legendGiven, out = true, append(out, say(g.DropLegend())...)
	}
	return out
}

// otherChests is the chapter of the drop tables that no other has given.
func (g *guide) otherChests() (out blocks) {
	for _, rule := range g.study.Rules {
		if !g.wants(rule) {
			continue
		}
		if c := g.study.Chest(rule); c != nil {
			out = append(out, g.headed(rule, slices.Concat(g.definition(rule), g.chest(c)))...)
		}
	}
	return g.chapter(chestsID, g.Say("Other drop tables"), out)
}
