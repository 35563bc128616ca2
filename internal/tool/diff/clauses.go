package diff

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study/explore"
)

// clauseRule makes a trigger's if or for a rule whose parameter is the rank. A missing if is true.
func clauseRule(q *ir.Query, ranks int) *ir.Rule {
	if q == nil {
		q = &ir.Query{Body: &ir.Node{Op: ir.Const, Type: ir.BoolType, Value: ir.OfBool(true)}, Slots: 1}
	}
	info := ir.Info{Annotations: []ir.Annotation{{Key: "format", Value: ir.OfText(string(seconds))}}}
	return &ir.Rule{Info: info, Params: []*ir.Var{explore.RankParameter(ranks, 1)}, Query: *q}
}

// clause is a trigger's if or for, solved at the defaults.
type clause struct {
	odds   []*dist.Dist // at each rank, or one for them all; nil if it could not be solved
	inputs []string     // the stats and states that it reads
}

func (c *comparer) solveClause(s *ir.Source, q *ir.Query) (solved clause) {
	pack := c.packs[c.sideOf(s)]
	for _, index := range q.Body.Stats {
		solved.inputs = append(solved.inputs, title(&pack.Stat(int(index)).Info))
	}
	for _, cell := range q.Body.Reads {
		solved.inputs = append(solved.inputs, title(pack.Cell(int(cell)).About()))
	}
	probe, rule := pack.Probe(), clauseRule(q, s.Ranks)
	defer probe.Close()
	for rank := 1; rank == 1 || rank <= s.Ranks && q.Body.Locals.Has(0); rank++ {
		d, err := probe.Results(c.ctx, rule, explore.Setup{{Decl: rule.Params[0], Value: ir.OfInt(int64(rank))}})
		if err != nil || probe.Tired() {
			return clause{}
		}
		solved.odds = append(solved.odds, d)
	}
	return solved
}

func (c clause) write(f show.Format, of func(*dist.Dist) num.Num) string {
	return ladderOf(len(c.odds), func(rank int) num.Num { return of(c.odds[rank-1]) }).write(func(x num.Num) string { return f.Figure(x, 3) })
}

// qualify says what a figure at the defaults depends on.
func (c clause) qualify(words string) string {
	if c.inputs == nil {
		return words
	}
	return words + " (by default; it depends on " + series(c.inputs, "and") + ")"
}

func asWritten(q *ir.Query) string { return diag.Shorten(show.LookOfExpr(q.Body, "").Name, 100) }

func (c *comparer) condition(t *ir.Trigger) string {
	solved := c.solveClause(t.Source, t.If)
	if solved.odds == nil || !t.If.Body.Random {
		return "if " + asWritten(t.If)
	}
	return solved.qualify("with a chance of " + solved.write(percent, func(d *dist.Dist) num.Num { return d.Of(ir.OfBool(true)) }))
}

func (c *comparer) lasting(t *ir.Trigger) string {
	switch {
	case t.For == nil:
		return "no limit"
	case t.Lasts != nil:
		return durations(t.Source.Ranks, t.Lasts).write(figure(seconds))
	}
	solved := c.solveClause(t.Source, t.For)
	if solved.odds == nil {
		return asWritten(t.For)
	}
	words := solved.write(seconds, (*dist.Dist).Mean)
	for _, d := range solved.odds {
		if d.Len() > 1 {
			return solved.qualify(words + " on average")
		}
	}
	return solved.qualify(words)
}
