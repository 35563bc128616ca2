package lint

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// constant returns the value of a node of a query, if it depends on nothing.
func constant(q *ir.Query, n *ir.Node) (ir.Value, bool) {
	if n.Op == ir.Const || !n.Constant() || len(n.Locals) > 0 {
		return n.Value, n.Op == ir.Const
	}
	v, err := (&eval.Machine{Env: &eval.Env{}}).Eval(n, make([]ir.Value, q.Slots))
	return v, err == nil
}

// judgeChances looks at those of a rule or a trigger, which has no trial.
func (l *linter) judgeChances(of *ir.Info, q *ir.Query, t *trial) {
	each(q.Body, func(n *ir.Node) {
		if n.Op != ir.Chance {
			return
		}
		asked, seen := n.Args[0], l.paths.of(n)
		found, fact := seen.outside, "can be"
		var coverage study.Coverage
		switch v, isConstant := constant(q, asked); {
		case isConstant && !isProbability(v.Num()):
			found, fact = &outlier{p: v.Num()}, "is"
		case found != nil && asked.Op == ir.Cell:
		case found != nil && t != nil && t.complete() && !seen.inside:
			coverage = l.searchPaths(t)
			if seen.inside {
				return
			}
			fact = "is never from 0 to 1, and can be"
		default:
			return
		}
		effect, hint := "always succeeds", "If that is a percentage, write it with %, or multiply it by 1%."
		if found.p.Sign() < 0 {
			effect, hint = "never succeeds", "A chance goes from 0 to 100%. Check the signs."
		} else if num.Int(100).Less(found.p) {
			hint = "A chance goes from 0 to 100%. For one in so many, write 1 / N."
		}
		problem := diag.Errorf(asked.Span, "this chance %s %s (%s), which %s", fact, show.Plain.Number(found.p), show.Percent.Number(found.p), effect)
		problem.Message = show.Qualified(problem.Message, coverage)
		l.add(chanceRange, of, problem.Hintf("%s", hint), found.at)
	})
}

func (l *linter) judgeTriggers() {
	for t, clause := range flow.Clauses(l.Sources...) {
		l.judgeChances(&t.Source.Info, clause, nil)
	}
}
