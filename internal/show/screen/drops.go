package screen

import (
	"fmt"
	"slices"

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
	items, note := tables.ByItem(), ""
	if len(items) == 0 {
		return "Nothing drops.\n"
	}
	if detail != All && len(items) > fewItems {
		note = Faint(fmt.Sprintf("%s items, the likeliest; --all lists each one.", show.Whole(len(items)))) + "\n"
		items = study.Tallest(items, fewItems, func(rows study.ItemRows) float64 { return rows.Chances().Peak() })
	}
	varying, _ := study.Varying(tables.Points())
	t := SettingColumns(new(page.Table).Left("item"), varying[0]).Right("chance").Left("").Right("amount", "average")
	if slices.ContainsFunc(items[0], func(row study.DropRow) bool { return row.Within != nil }) {
		for _, percent := range solve.DropPercents {
			t.Right(fmt.Sprintf("%d%% by", percent))
		}
	}
	for _, rows := range items {
		name := show.Plain.Value(rows[0].Item)
		for i, row := range rows {
			t.Row(name).Add(SettingCells(varying[i])...).Add(dropCells(row)...)
		}
	}
	if i := slices.IndexFunc(tables, func(t study.DropTable) bool { return t.Unsolved != nil }); i >= 0 {
		note += "Not every wait could be worked out: " + diag.All(tables[i].Unsolved)[0].Message + ".\n"
	}
	return Table(t) + note
}

func dropCells(row study.DropRow) []string {
	percent, aside := chance(row.Chance)
	cells := []string{percent, aside, show.Amount(row), show.Plain.Number(row.Mean.Num())}
	if row.Min.Kind() == ir.Never && row.Within != nil {
		cells[1] = "not yet"
	}
	for _, rolls := range row.Within {
		text, _ := figure(show.Plain, rolls, "never")
		cells = append(cells, show.Grouped(text))
	}
	return cells
}
