package view

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
)

// errNoStacks is the error of a question that has no drop table. Any other
// that is no limit is left to its whole results too, which word it as a roll would.
var errNoStacks = diag.Errorf(diag.Span{}, "it gives no list of stacks")

// drops works out a drop table: exactly and within so much work, if that is above 0.
func (s *Stage) drops(ctx context.Context, q *ir.Query, a *actor.Actor, work int64) (study.DropTable, error) {
	fields := stack.InList(q.Body)
	if fields == nil {
		return study.DropTable{}, errNoStacks
	}
	table, err := s.ladder(work).Drops(ctx, q, fields, a.Env(), true)
	if work > 0 {
		err = cmp.Or(err, table.Unsolved)
	}
	return table, err
}

// drops returns a question's drop table, and then the pinned one if there is one. It is as for solve.
func (c cast) drops(ctx context.Context, expr string, q *ir.Query, work int64) (tables study.DropTables, why string, err error) {
	now, err := c.Now.drops(ctx, q, c.now, work)
	if err != nil || c.Pinned == nil {
		return study.DropTables{now}, "", err
	}
	var pinned study.DropTable
	if q, err = check.Query(c.Pinned.program(), expr, nil); err == nil {
		pinned, err = c.Pinned.drops(ctx, q, c.pinned, work)
	}
	if why := unpinned(ctx, err, work); why != "" {
		return study.DropTables{now}, why, nil
	}
	return study.DropTables{now, pinned}, "", err
}

// dropOdds describes a drop table, beside the pinned one if there are two.
func dropOdds(tables study.DropTables, full bool) *Odds {
	const mostItems = 1000
	now, items, most := tables[0], tables.ByItem(), fewOutcomes
	o := &Odds{Random: !now.Query.Body.IsChain(), Columns: []string{"amount", "average"}}
	for _, percent := range solve.DropPercents[:now.Waits()] {
		o.Columns = append(o.Columns, fmt.Sprintf("%d%% by", percent))
	}
	if full {
		most = mostItems
	}
	for i, rows := range items {
		row := dropRow(rows[0], now.Accuracy, len(o.Columns))
		if len(rows) > 1 {
			old := dropRow(rows[1], tables[1].Accuracy, len(o.Columns))
			row.compare(old.Figure)
			for j := range row.Cells {
				row.Cells[j].compare(old.Cells[j])
			}
		}
		o.Changed = o.Changed || row.Figure.Was != "" || slices.ContainsFunc(row.Cells, func(f Figure) bool { return f.Was != "" })
		if i < most {
			o.Rows = append(o.Rows, row)
		}
	}
	o.Notes = dropNotes(now, len(items), most)
	return o
}

func dropRow(d study.DropRow, kind study.Accuracy, columns int) Row {
	row := Row{ID: d.Item.Brief(), Look: plot.LookOf(d.Item, show.Plain, ""), Figure: chanceFigure("", d.Chance), Value: float(d.Chance.Num())}
	amount := Figure{Text: cmp.Or(show.Amount(d), "none")}
	if kind == study.Exact { // the amounts that a sample saw are no evidence of a change
		amount.value.Value = ir.OfText(amount.Text)
	}
	mean := estimateOf("", d.Mean, show.Plain)
	mean.Text, _ = show.Plain.Estimate(d.Mean, 3)
	row.Cells = append(make([]Figure, 0, columns), amount, mean)
	for _, rolls := range d.Within {
		wait := estimateOf("", rolls, show.Plain)
		if rolls.Kind() == ir.Never && rolls.Accuracy == study.Exact {
			wait.Text = "never"
		} else if rolls.Kind() == ir.Never {
			wait.Text = show.Beyond(rolls)
		}
		row.Cells = append(row.Cells, wait)
	}
	row.Cells = row.Cells[:columns]
	return row
}

func dropNotes(t study.DropTable, items, most int) (notes []string) {
	switch {
	case items == 0 && t.Accuracy == study.Exact:
		notes = append(notes, "Nothing drops.")
	case items > most:
		notes = append(notes, fmt.Sprintf("The likeliest %d of %s items.", most, show.Whole(items)))
	}
	if t.Accuracy == study.Sampled {
		notes = append(notes, "Sampled, with 95% intervals; any other item or amount was not seen in "+show.Counted(t.Runs, "run")+".")
	}
	notes = append(notes, show.MissedDrops(t)...)
	if t.Unended > 0 {
		notes = append(notes, show.Unended(t.Count))
	}
	if t.Unsolved != nil {
		notes = append(notes, "Not every wait could be worked out.")
	}
	return notes
}

// dropsCSV writes a drop table as luck drops does.
func dropsCSV(t study.DropTable) ([]byte, error) {
	var out bytes.Buffer
	err := show.DropsCSV(&out, study.DropTables{t}, max(t.Accuracy, t.WaitAccuracy()) != study.Exact)
	return out.Bytes(), err
}
