package plot

import (
	"slices"

	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// Drops charts the chances of at most so many Salient items: bars of one table, or
// curves over a sweep. If only amounts change along that, it charts their
// averages. It returns nil if nothing drops.
func Drops(tables study.DropTables, most int, lang string) *Chart {
	items := tables.ByItem()
	if items == nil {
		return nil
	}
	averages := slices.ContainsFunc(items, study.ItemRows.Varies) && !slices.ContainsFunc(items, study.ItemRows.ChanceVaries)
	measure := study.ItemRows.Chances
	if averages {
		measure = study.ItemRows.Means
	}
	if len(tables) > 1 {
		most = min(most, mostSeries)
	}
	var measures []study.Measure
	for _, rows := range study.Salient(items, most, measure) {
		measures = append(measures, measure(rows))
	}
	c := Measures(tables.Points(), measures, lang)
	if averages {
		c.Y.Label = c.labelOf(study.Mean)
	}
	c.noteShown(most, len(items))
	c.Name(show.LookOfExpr(tables[0].Query.Body, lang))
	c.Mark(measures[0].Accuracy())
	return c
}
