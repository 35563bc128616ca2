package plot

import (
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// Drops charts the chances of at most so many items: bars of one table, or curves
// over a sweep. It returns nil if nothing drops.
func Drops(tables study.DropTables, most int, lang string) *Chart {
	var measures []study.Measure
	for _, rows := range tables.ByItem() {
		measures = append(measures, rows.Chances())
	}
	if measures == nil {
		return nil
	}
	c := Measures(tables.Points(), measures[:min(most, len(measures))], lang)
	c.noteShown(most, len(measures))
	c.Name(show.LookOfExpr(tables[0].Query.Body, lang))
	c.Mark(measures[0].Accuracy())
	return c
}
