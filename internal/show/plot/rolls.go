package plot

import (
	"fmt"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// Rolls charts the share that each outcome had of one or more rolls.
func Rolls(q *ir.Query, at study.At, counts []show.Count, lang string) *Chart {
	var total int64
	for _, c := range counts {
		total += c.Count
	}
	c := shares(q, at, counts, lang)
	c.AddNote(fmt.Sprintf(WordsIn(lang).Rolls, count(total, lang)))
	return c
}

func shares(q *ir.Query, at study.At, counts []show.Count, lang string) (c *Chart) {
	outcomes := make([]dist.Outcome, len(counts))
	for i, c := range counts {
		outcomes[i] = dist.Outcome{Value: c.Value, P: num.Int(c.Count)}
	}
	d, ats, format := dist.New(outcomes...), []study.At{at}, show.FormatOf(q.Body)
	if q.Body.Type.Kind == ir.Number {
		c = distributions([]*dist.Dist{d}, ats, format, lang)
	} else {
		c = outcomeBars(d, format, lang)
		c.AddNote(Common(ats, lang))
	}
	look := show.LookOfExpr(q.Body, lang)
	c.Title, c.Series[0].Color, c.Y.Label = look.Label(), look.Color, WordsIn(lang).Share
	return c
}
