package show

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// Drops is one result of `luck drops --json`.
type Drops struct {
	At study.At `json:"at"`
	Estimated
	WithinKind string       `json:"within_kind,omitempty"` // if it is not that of the rest
	Items      []drop       `json:"items"`
	Missed     []missedDrop `json:"missed,omitempty"`
}

type missedDrop struct {
	Item   ir.Value `json:"item"`
	Amount ir.Value `json:"amount"`
	P      float64  `json:"p"`
}

type drop struct {
	Item  ir.Value    `json:"item"`
	P     json.Number `json:"p"`
	Exact string      `json:"exact,omitempty"`
	Interval
	Min        ir.Value                `json:"min"`
	Max        ir.Value                `json:"max"`
	Mean       ir.Value                `json:"mean"`
	MeanExact  string                  `json:"mean_exact,omitempty"`
	MeanLow    json.RawMessage         `json:"mean_low,omitempty"`
	MeanHigh   json.RawMessage         `json:"mean_high,omitempty"`
	Within     map[int]ir.Value        `json:"within,omitempty"`
	WithinLow  map[int]json.RawMessage `json:"within_low,omitempty"`
	WithinHigh map[int]json.RawMessage `json:"within_high,omitempty"`
	By         []within                `json:"by,omitempty"`
}

// DropsOf describes a drop table, with its kind for a program that has asked for estimates.
func DropsOf(t study.DropTable, estimates bool) Drops {
	all := Drops{At: t.At, Items: make([]drop, len(t.Rows))}
	if estimates {
		all.Estimated = Estimated{t.Accuracy.String(), t.Runs, t.Unended}
	}
	if waits := t.WaitAccuracy(); waits > t.Accuracy {
		all.WithinKind = waits.String()
	}
	for i, row := range t.Rows {
		all.Items[i] = dropOf(row)
		for j, p := range row.By {
			all.Items[i].By = append(all.Items[i].By, within{t.Rolls[j], shortest(p.Float()), IntervalOf(p)})
		}
	}
	for _, m := range t.Missed {
		all.Missed = append(all.Missed, missedDrop{m.Item, ir.OfNum(m.Amount), m.Chance})
	}
	return all
}

// MissedDrops says in sentences what a sampled table is known to leave out.
func MissedDrops(t study.DropTable) (notes []string) {
	const most = 3
	for _, m := range t.Missed[:min(most, len(t.Missed))] {
		notes = append(notes, fmt.Sprintf("The figures leave out a rare drop that was not seen: %s × %s can come, about 1 in %s.",
			Plain.Value(m.Item), Grouped(Plain.Number(m.Amount)), oneIn(m.Chance)))
	}
	if len(t.Missed) > most {
		notes = append(notes, "They leave out rare drops of "+Counted(len(t.Missed)-most, "other item")+" too.")
	}
	return notes
}

func dropOf(row study.DropRow) drop {
	mean := IntervalOf(row.Mean)
	d := drop{
		Item: row.Item, P: shortest(row.Chance.Float()), Interval: IntervalOf(row.Chance),
		Min: row.Min, Max: row.Max, Mean: row.Mean.Value, MeanLow: mean.Low, MeanHigh: mean.High,
		Within: map[int]ir.Value{}, WithinLow: map[int]json.RawMessage{}, WithinHigh: map[int]json.RawMessage{},
	}
	if row.Chance.Accuracy == study.Exact {
		d.Exact, d.MeanExact = row.Chance.Num().Exact(), row.Mean.Num().Exact()
	}
	for i, rolls := range row.Within {
		percent := solve.DropPercents[i]
		d.Within[percent] = rolls.Value
		if rolls.Accuracy == study.Sampled {
			rolls.Value = ir.OfInt(0) // a wait that lies beyond the runs still has its Low
			ends := IntervalOf(rolls)
			d.WithinLow[percent], d.WithinHigh[percent] = ends.Low, ends.High
		}
	}
	return d
}

// DropsCSV writes a row for each item of each table. For a program that has
// asked for estimates, each ends with its kinds, runs and intervals.
func DropsCSV(out io.Writer, tables study.DropTables, estimates bool) error {
	header := append(SettingTitles(tables[0].At), "item", "p", "min", "max", "mean")
	for _, percent := range solve.DropPercents {
		header = append(header, "within_"+strconv.Itoa(percent))
	}
	for _, rolls := range tables[0].Rolls {
		header = append(header, "by_"+strconv.FormatInt(rolls, 10))
	}
	if estimates {
		header = append(header, "kind", "within_kind", "runs", "low", "high", "mean_low", "mean_high")
	}
	sheet := NewCSV(out, header...)
	for _, t := range tables {
		for _, row := range t.Rows {
			sheet.AddSettings(t.At)
			sheet.Add(row.Item)
			sheet.AddFloat(row.Chance.Float())
			sheet.Add(row.Min, row.Max, row.Mean.Value)
			waits := make([]study.Figure, len(solve.DropPercents)+len(t.Rolls))
			copy(waits, slices.Concat(row.Within, row.By))
			for _, f := range waits {
				sheet.Add(f.Value)
			}
			if estimates {
				sheet.Add(estimateCells(t, row)...)
			}
			sheet.EndRow()
		}
	}
	return sheet.Close()
}

func estimateCells(t study.DropTable, row study.DropRow) []ir.Value {
	cells := make([]ir.Value, 7)
	cells[0] = ir.OfText(t.Accuracy.String())
	if row.Within != nil {
		cells[1] = ir.OfText(row.Within[0].Accuracy.String())
	}
	if t.Accuracy == study.Sampled {
		cells[2] = ir.OfInt(t.Runs)
		for i, end := range []float64{row.Chance.Low, row.Chance.High, row.Mean.Low, row.Mean.High} {
			cells[3+i] = study.Inexact(study.Sampled, end).Value
		}
	}
	return cells
}

// Beyond writes a sampled wait that was not over when the runs were.
func Beyond(rolls study.Figure) string { return Whole(int64(rolls.Low)) + "+" }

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
