package explore

import (
	"context"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// Estimator answers for a rule whose results a Probe cannot list: exactly if it
// is an endless total, and otherwise by an estimate, where those are allowed.
// Its samples share their seeds, so that luck of the draw mostly cancels between them.
type Estimator struct {
	pack    *Pack
	rule    *ir.Rule
	ladder  study.Ladder
	sampled bool // so the solver need not be asked again
}

// Estimator returns one whose samples take so much work each.
func (x *Pack) Estimator(rule *ir.Rule, allowed study.Estimates, work int64) *Estimator {
	const haste = 20 // the solver has failed on the like
	ladder := study.Ladder{Program: x.Program, Limits: x.limits, Estimates: allowed}
	ladder.Work, ladder.Offer, ladder.Limits.Work = work, "", max(1, x.limits.Work/haste)
	return &Estimator{pack: x, rule: rule, ladder: ladder}
}

// At returns the best answer at a setup, which of a chest is its drop table. An error that is no limit is of a roll that fails.
func (e *Estimator) At(ctx context.Context, setup study.At) (*study.Answer, error) {
	env, q, args := eval.NewEnv(e.pack.Program), &e.rule.Query, e.pack.Arguments(e.rule, setup)
	Write(&env, setup)
	ladder := e.ladder
	if e.sampled {
		ladder.Limits.Work = 1
	}
	fields := e.pack.Stacks(e.rule)
	a, err := ladder.ByItem(ctx, q, fields, &env, args...)
	if err != nil && fields != nil && !diag.IsLimit(err) { // the roll may work, and be no list of stacks
		a, err = ladder.Answer(ctx, q, &env, args...)
	}
	if err == nil {
		a.Compared, e.sampled = true, e.sampled || a.Accuracy == study.Sampled
	}
	return a, err
}

// Few returns the defaults, and then the points that move one dimension to each
// of so many even options: at most some in all, those of the first dimensions.
func (g *Grid) Few(options func(Dim) int, most int) []Point {
	points := []Point{g.Defaults()}
	for dim, d := range g.Dims {
		all := make([]int, len(d.Options))
		for i := range all {
			all[i] = i
		}
		for _, option := range Evenly(all, options(d)) {
			if option != d.Default && len(points) < most {
				p := g.Defaults()
				p[dim], points = option, append(points, p)
			}
		}
	}
	return points
}
