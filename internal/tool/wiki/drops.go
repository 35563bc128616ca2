package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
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
		if row := t.Rows[0]; len(t.Rows) == 1 && t.Accuracy == study.Exact && row.Chance.Num().Equal(num.One) && row.Min.Equal(row.Max) {
			out = append(out, say(lead, g.Say("It gives {0} × {1}.", g.Value("", row.Min), g.Value("", row.Item)))...)
			continue
		}
		rows, notes := g.DropTable(t), g.DropNotes(t)
		if !g.legendGiven {
			g.legendGiven, notes = true, append(notes, g.DropLegend())
		}
		out = slices.Concat(out, say(lead), table(rows.Head, rows.Rows), say(notes...))
	}
	return out
}

// waits writes how many rolls the prizes of a rule with pity take.
func (g *guide) waits(rule *ir.Rule, w *survey.Sweep) blocks {
	held, waits := g.study.Waits(rule, w)
	if waits == nil {
		return nil
	}
	head := []page.Text{g.Say("Waiting for"), nil, g.Say("Average")}
	if held.Along != nil {
		head[1] = capital(g.variable(held.Along))
	}
	shares := []int{0, 1, len(solve.Percents) - 1}
	for _, i := range shares {
		head = append(head, g.Say("{0} of players", g.Number(show.Percent, num.Ratio(int64(solve.Percents[i]), 100))))
	}
	var rows [][]page.Text
	for _, wait := range waits {
		row := []page.Text{g.label(held, wait.For), nil, g.known(wait.Mean())}
		if wait.For.Statistic == study.Success {
			row[0] = capital(g.subject(held, wait.For))
			if row[0] == nil {
				row[0] = g.Say("Success")
			}
		} else if wait.For.Statistic == study.Rest {
			row[0] = capital(page.Join(": ", g.subject(held, wait.For), g.Say("anything but {0}", g.Quoted("", wait.For.Outcome))))
		}
		if held.Along != nil {
			row[1] = g.valueOf(held.Along, wait.At)
		}
		for _, i := range shares {
			row = append(row, g.known(wait.Quantile(i)))
		}
		if most := wait.Summary.Max; most.Kind() == ir.Number {
			rows = append(rows, append(row, g.Value("", most)))
		} else {
			rows = append(rows, append(row, page.Plain("∞")))
		}
	}
	return slices.Concat(g.caption(g.Say("Rolls needed from a fresh start"), held), table(append(head, g.Say("At worst")), rows))
}

func (g *guide) known(f study.Figure) page.Text {
	if f.Kind() != ir.Number {
		return missing
	}
	g.estimated = g.estimated || f.Accuracy != study.Exact
	if f.Accuracy == study.Exact && f.Num().IsInt() {
		return g.Number("", f.Num())
	}
	return g.Estimate("", f, 3)
}
