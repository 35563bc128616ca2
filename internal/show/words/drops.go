package words

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// DropTable lays out a drop table for a page. Its first column has the items.
func (l *Lang) DropTable(t study.DropTable) page.Table {
	amount := l.Say("Amount")
	if t.Accuracy == study.Sampled {
		amount = l.Say("Amount seen")
	}
	table := page.Table{Head: []page.Text{l.Say("Item"), l.Say("Chance"), amount, l.Say("Average")}}
	for _, percent := range solve.DropPercents[:t.Waits()] {
		table.Head = append(table.Head, l.Say("{0} by", l.Number(show.Percent, num.Ratio(int64(percent), 100))))
	}
	for _, row := range t.Rows {
		cells := []page.Text{l.Value("", row.Item), l.dropChance(row.Chance), l.figure(show.Amount(row)), l.Estimate("", row.Mean, 4)}
		for _, rolls := range row.Within {
			cells = append(cells, l.wait(rolls))
		}
		table.Rows = append(table.Rows, slices.Concat(cells, make([]page.Text, len(table.Head)-len(cells))))
	}
	one := ir.OfInt(1)
	if t.Accuracy == study.Exact && !slices.ContainsFunc(t.Rows, func(row study.DropRow) bool { return !row.Min.Equal(one) || !row.Max.Equal(one) }) {
		table.Head = slices.Delete(table.Head, 2, 4) // the amount and the average say no more than the chance
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, 2, 4)
		}
	}
	return table
}

// DropNotes returns the sentences that explain a DropTable.
func (l *Lang) DropNotes(t study.DropTable) []page.Text {
	var notes []page.Text
	if t.Accuracy == study.Sampled {
		notes = append(notes, l.Say("Any other item was not seen. Runs: {0}.", l.Count(int(t.Runs))))
	}
	if len(t.Missed) > 0 {
		notes = append(notes, l.Say("Some rare drops were not seen, and are left out."))
	}
	if t.Unsolved != nil {
		notes = append(notes, l.Say("Not every wait could be worked out."))
	}
	return notes
}

// DropLegend says how to read a DropTable.
func (l *Lang) DropLegend() page.Text {
	return l.Say("The chance is of getting any in one roll. “50% by” is the rolls by which half of all players have one.")
}

// OneIn writes a chance that is above 0 as an aside: "(1 in 128)".
func (l *Lang) OneIn(p num.Num) page.Text {
	return page.Aside(l.Say("1 in {0}", l.Rounded("", p.Inv(), 3)))
}

func (l *Lang) dropChance(p study.Figure) page.Text {
	switch x := p.Num(); {
	case p.Accuracy != study.Exact:
		return l.EstimatedChance(p)
	case x.Sign() > 0 && x.Less(num.Ratio(1, 10)):
		return slices.Concat(l.Chance(x), l.OneIn(x))
	default:
		return l.Chance(x)
	}
}

func (l *Lang) wait(rolls study.Figure) page.Text {
	switch {
	case rolls.Kind() != ir.Never:
		return l.Estimate("", rolls, 17)
	case rolls.Accuracy == study.Exact:
		return l.Say("never")
	}
	return page.Join(" ", l.figure(show.Beyond(rolls)), page.Bracketed(page.Plain(l.Kind(rolls.Accuracy))))
}
