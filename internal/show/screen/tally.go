package screen

import (
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
)

// Tally lays out the counts of an expression's outcomes.
func Tally(q *ir.Query, counts []show.Count) string {
	var total, tallest int64
	for _, c := range counts {
		total, tallest = total+c.Count, max(tallest, c.Count)
	}
	v := ValuesOf(q)
	t := v.Columns(new(page.Table)).Right("times", "share").Left("", "")
	for _, c := range counts {
		share := num.Ratio(c.Count, total)
		oneIn := ""
		if c.Count < total { // a sample cannot show that something always happens
			oneIn = show.OneIn(share)
		}
		t.Row(v.Cells(c.Value)...).Add(show.Whole(c.Count), share.Percent(), oneIn).AddText(Bar(float64(c.Count)/float64(tallest), barCells, c.Value))
	}
	return Table(t)
}
