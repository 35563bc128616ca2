package diff

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// clause is a trigger's if or for, solved at the defaults.
type clause struct {
	odds   study.Series // at each rank, or one for them all; nil if it could not be solved
	inputs []string     // the stats and states that it reads
}

func (c *comparer) solveClause(s *ir.Source, q *ir.Query) (solved clause) {
	pack := c.packs[c.sideOf(s)]
	for _, input := range flow.Inputs(pack.Program, q.Body) {
		solved.inputs = append(solved.inputs, c.title(input.About()))
	}
	probe, rule := pack.Probe(), explore.ClauseRule(s, q)
	defer probe.Close()
	for rank := 1; rank == 1 || rank <= s.Ranks && q.Body.Locals.Has(0); rank++ {
		d, err := probe.Results(c.ctx, rule, study.At{ir.SettingOf(rule.Params[0], ir.OfInt(int64(rank)))})
		if err != nil || probe.Exhausted() {
			return clause{}
		}
		solved.odds = append(solved.odds, study.Exactly(d)...)
	}
	return solved
}

// write gives a statistic at each rank, and says what those figures depend on.
func (c clause) write(p phrasing, f show.Format, statistic study.Statistic) string {
	figures := c.odds.Measure(study.Subject{}, statistic, ir.Value{}).Figures
	text := ladderOf(len(figures), func(rank int) num.Num { return figures[rank-1].Num() }).write(func(x num.Num) string { return p.rounded(f, x) })
	if statistic == study.Mean && !c.odds.IsCertain() {
		text = p.phrase("{0} on average", text)
	}
	if c.inputs != nil {
		text = p.phrase("{0} (by default; it depends on {1})", text, p.and(c.inputs))
	}
	return text
}

func asWritten(q *ir.Query) string { return diag.Shorten(show.LookOfExpr(q.Body, "").Name, 100) }

func (c *comparer) condition(t *ir.Trigger) string {
	solved := c.solveClause(t.Source, t.If)
	if solved.odds == nil || !t.If.Body.Random {
		return c.phrase("only if {0}", asWritten(t.If))
	}
	return c.phrase("with a chance of {0}", solved.write(c.phrasing, show.Percent, study.Success))
}

func (c *comparer) lasting(t *ir.Trigger) string {
	switch {
	case t.For == nil:
		return c.phrase("no limit")
	case t.Lasts != nil:
		return durations(t.Source.Ranks, t.Lasts).write(c.figure(show.Seconds))
	}
	solved := c.solveClause(t.Source, t.For)
	if solved.odds == nil {
		return asWritten(t.For)
	}
	return solved.write(c.phrasing, show.Seconds, study.Mean)
}
