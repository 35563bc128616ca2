package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// fewItems is the most that a drop table lists unasked.
const fewItems = 200

// Drops lays out a drop table or, for a sweep, each item's rows together.
func Drops(tables study.DropTables, detail Detail) string {
	items, notes := tables.ByItem(), dropNotes(tables)
	switch {
	case len(items) == 0 && notes != nil:
		return strings.Join(notes, "\n") + "\n"
	case len(items) == 0:
		return "Nothing drops.\n"
	case detail != All && len(items) > fewItems:
		notes = append(notes, Faint(fmt.Sprintf("%s items, the likeliest; --all lists each one.", show.Whole(len(items)))))
		items = study.TopK(items, fewItems, func(rows study.ItemRows) float64 { return rows.Chances().Peak() })
	}
	text := Table(dropTable(tables, items))
	if notes != nil {
		text += "\n" + strings.Join(notes, "\n") + "\n"
	}
	return text
}

// dropTable has the rows of some of the tables' items.
func dropTable(tables study.DropTables, items []study.ItemRows) *page.Table {
	var kind, waitKind study.Accuracy
	waits, amount := 0, "amount"
	for _, t := range tables {
		kind, waitKind, waits = max(kind, t.Accuracy), max(waitKind, t.WaitAccuracy()), max(waits, t.Waits())
	}
	if kind == study.Sampled {
		amount = "amount seen"
	}
	varying, _ := study.Varying(tables.Points())
	t := SettingColumns(new(page.Table).Left("item"), varying[0])
	t.Right(titled(kind, "chance")).Left(asideTitle(kind)).Right(amount, titled(kind, "average"))
	for _, percent := range solve.DropPercents[:waits] {
		t.Right(titled(waitKind, fmt.Sprintf("%d%% by", percent)))
	}
	for _, rolls := range tables[0].Rolls {
		t.Right(titled(waitKind, "within "+show.Whole(rolls)))
	}
	for _, rows := range items {
		name := show.Plain.Value(rows[0].Item)
		for i, row := range rows {
			t.Row(name).Add(SettingCells(varying[i])...).Add(dropCells(row)...)
		}
	}
	return t
}

func dropCells(row study.DropRow) []string {
	percent, aside := show.Chance(row.Chance)
	cells := []string{percent, aside, show.Amount(row), withInterval(row.Mean, 5)}
	if row.Min.Kind() == ir.Never && row.Chance.Accuracy == study.Sampled {
		cells[3] = ""
	} else if row.Min.Kind() == ir.Never && row.Within != nil {
		cells[1] = "not yet"
	}
	for _, rolls := range row.Within {
		switch {
		case rolls.Kind() != ir.Never && rolls.Accuracy == study.Exact:
			cells = append(cells, show.Grouped(show.Plain.Number(rolls.Num())))
		case rolls.Kind() != ir.Never:
			cells = append(cells, withInterval(rolls, 5))
		case rolls.Accuracy == study.Exact:
			cells = append(cells, "never")
		default:
			cells = append(cells, show.Beyond(rolls))
		}
	}
	for _, p := range row.By {
		percent, aside := show.Chance(p)
		if p.Accuracy == study.Sampled && aside != "" {
			percent += " (" + aside + ")"
		}
		cells = append(cells, percent)
	}
	return cells
}

func withInterval(x study.Figure, digits int) string {
	text, interval := show.Plain.Estimate(x, digits)
	if interval != "" {
		text += " (" + interval + ")"
	}
	return text
}

// dropNotes says what the tables' figures do not.
func dropNotes(tables study.DropTables) (notes []string) {
	var runs []int64
	sampledWaits := false
	for _, t := range tables {
		if t.Unended > 0 {
			notes = append(notes, show.Unended(t.Count))
		}
		notes = append(notes, show.MissedDrops(t)...)
		if t.Unsolved != nil {
			notes = append(notes, "Not every wait could be worked out: "+diag.All(t.Unsolved)[0].Message+".")
		}
		if t.Runs > 0 {
			runs = append(runs, t.Runs)
		}
		sampledWaits = sampledWaits || t.WaitAccuracy() == study.Sampled
	}
	if runs != nil {
		notes = append(notes, Faint("Sampled, with 95% intervals; any other item was not seen in "+show.Counted(slices.Min(runs), "run")+". --runs asks for more."))
	} else if sampledWaits {
		notes = append(notes, Faint("The waits are sampled, with 95% intervals; the rest is exact. --runs asks for more."))
	}
	return slices.Compact(notes)
}
