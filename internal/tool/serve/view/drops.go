package view

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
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

// drops is the method for a drop table.
func (s *Stage) drops(ctx context.Context, q *ir.Query, env *eval.Env, work int64) (study.DropTable, error) {
	fields := stack.InList(q.Body)
	if fields == nil {
		return study.DropTable{}, errNoStacks
	}
	table, err := s.ladder(work).Drops(ctx, q, fields, env, true)
	if work > 0 {
		err = cmp.Or(err, table.Unsolved)
	}
	return table, err
}

// nextDrops is drops without the waits.
func (s *Stage) nextDrops(ctx context.Context, q *ir.Query, env *eval.Env, work int64) (study.DropTable, error) {
	return s.ladder(work).Drops(ctx, q, stack.InList(q.Body), env, false)
}

// dropOdds describes a question's drop table, beside the pinned one if there is one.
func (c cast) dropOdds(ctx context.Context, question Question, q *ir.Query, work int64) (_ *Odds, why string, _ error) {
	const mostItems = 1000
	tables, why, err := compared(ctx, c, question, q, work, (*Stage).drops)
	if err != nil {
		return nil, "", err
	}
	now, items, most := tables[0], study.DropTables(tables).ByItem(), mostItems
	o, listing := &Odds{Notes: dropNotes(now)}, Listing{Columns: []string{"amount", "average"}}
	for _, percent := range solve.DropPercents[:now.Waits()] {
		listing.Columns = append(listing.Columns, fmt.Sprintf("%d%% by", percent))
	}
	for _, rows := range items {
		row := dropRow(rows[0], now.Accuracy, len(listing.Columns))
		if len(rows) > 1 {
			old := dropRow(rows[1], tables[1].Accuracy, len(listing.Columns))
			row.compare(old.Figure)
			for j := range row.Cells {
				row.Cells[j].compare(old.Cells[j])
			}
		}
		o.Changed = o.Changed || row.Figure.Was != "" || slices.ContainsFunc(row.Cells, func(f Figure) bool { return f.Was != "" })
		listing.Rows = append(listing.Rows, row)
	}
	if question.Card {
		most = fewRows
	}
	if len(items) > most {
		ends := atEnds(ctx, c, q, (*Stage).nextDrops)
		listing.Rows = tellingDrops(listing.Rows, most, tables, ends)
		listing.Note = choiceNote(len(listing.Rows), len(items), "items", now.Accuracy == study.Sampled, len(tables) > 1 || ends != nil)
	}
	if len(items) > 0 {
		o.Listings = []Listing{listing}
	}
	return o, why, nil
}

// tellingDrops chooses rows by how their chances move along the axis, and their amounts since any pin.
func tellingDrops(rows []Row, most int, tables, ends study.DropTables) []Row {
	over := func(tables study.DropTables, measure func(study.ItemRows) study.Measure) measurer[Row] {
		byID := map[string]study.Measure{}
		for _, item := range tables.ByItem() {
			byID[item[0].Item.Brief()] = measure(item)
		}
		return func(row Row) study.Measure {
			if m, found := byID[row.ID]; found {
				return m
			}
			return study.Measure{Figures: []study.Figure{{Value: ir.OfInt(0)}}}
		}
	}
	var since measurer[Row]
	if len(tables) > 1 {
		since = over(study.DropTables{tables[1], tables[0]}, study.ItemRows.Means)
	}
	return telling(rows, most, over(between(ends, tables[0]), study.ItemRows.Chances), since)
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

// unnamedItem returns a note for a list of records that would have a drop table, if it said what its item is.
func unnamedItem(body *ir.Node) []string {
	if t := body.Type; t.Kind == ir.List && t.Elem.Kind == ir.Record && stack.InList(body) == nil {
		for _, slot := range t.Elem.Shape.Written {
			if kind := t.Elem.Fields[slot].Kind; kind == ir.Text || kind == ir.Row {
				return []string{fmt.Sprintf("For a drop table, write the likes of @drops { item: %q } above the rule.", t.Elem.Shape.Names[slot])}
			}
		}
	}
	return nil
}

func dropNotes(t study.DropTable) (notes []string) {
	if len(t.Rows) == 0 && t.Accuracy == study.Exact {
		notes = append(notes, "Nothing drops.")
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

// dropsCSV writes a drop table as luck drops does, and then any pinned one as if it were another setting.
func dropsCSV(tables study.DropTables) ([]byte, error) {
	estimated := false
	for i, t := range tables {
		estimated = estimated || max(t.Accuracy, t.WaitAccuracy()) != study.Exact
		if len(tables) > 1 {
			tables[i].At = study.At{ir.Setting{Free: "pinned"}.With(ir.OfBool(i > 0))}
		}
	}
	var out bytes.Buffer
	err := show.DropsCSV(&out, tables, estimated)
	return out.Bytes(), err
}
