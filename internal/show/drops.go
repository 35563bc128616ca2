package show

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// Drops is one result of `luck drops --json`.
type Drops struct {
	At    study.At `json:"at"`
	Items []drop   `json:"items"`
}

type drop struct {
	Item      ir.Value         `json:"item"`
	P         json.Number      `json:"p"`
	Exact     string           `json:"exact,omitempty"`
	Min       ir.Value         `json:"min"`
	Max       ir.Value         `json:"max"`
	Mean      ir.Value         `json:"mean"`
	MeanExact string           `json:"mean_exact,omitempty"`
	Within    map[int]ir.Value `json:"within,omitempty"`
}

// DropsOf describes a drop table.
func DropsOf(t study.DropTable) Drops {
	all := Drops{At: t.At, Items: make([]drop, len(t.Rows))}
	for i, row := range t.Rows {
		d := drop{Item: row.Item, P: shortest(row.Chance.Float()), Min: row.Min, Max: row.Max, Mean: row.Mean.Value, Within: map[int]ir.Value{}}
		d.Exact, d.MeanExact = row.Chance.Num().Exact(), row.Mean.Num().Exact()
		for j, rolls := range row.Within {
			d.Within[solve.DropPercents[j]] = rolls.Value
		}
		all.Items[i] = d
	}
	return all
}

// DropsCSV writes a row for each item of each table.
func DropsCSV(out io.Writer, tables study.DropTables) error {
	var header []string
	for _, s := range tables[0].At {
		header = append(header, s.Name())
	}
	header = append(header, "item", "p", "min", "max", "mean")
	for _, percent := range solve.DropPercents {
		header = append(header, "within_"+strconv.Itoa(percent))
	}
	sheet := NewCSV(out, header...)
	for _, t := range tables {
		for _, row := range t.Rows {
			for _, s := range t.At {
				sheet.Add(s.Value())
			}
			sheet.Add(row.Item)
			sheet.AddFloat(row.Chance.Float())
			sheet.Add(row.Min, row.Max, row.Mean.Value)
			for _, rolls := range slices.Concat(row.Within, make([]study.Figure, len(solve.DropPercents)-len(row.Within))) {
				sheet.Add(rolls.Value)
			}
			sheet.EndRow()
		}
	}
	return sheet.Close()
}

// Amount writes the least and the most of an item that one roll can give: 1, 1–8 or 1+.
func Amount(row study.DropRow) string {
	switch least := Plain.Decimal(row.Min.Num(), 5); {
	case row.Min.Kind() == ir.Never:
		return ""
	case row.Max.Kind() == ir.Never:
		return least + "+"
	case row.Max.Equal(row.Min):
		return least
	default:
		return least + "–" + Plain.Decimal(row.Max.Num(), 5)
	}
}
