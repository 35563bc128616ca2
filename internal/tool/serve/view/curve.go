package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
)

// Along a curve:
const (
	mostHeld      = 64 << 20 // bytes of outcomes
	mostEstimated = 9        // points
)

// Curve is how an answer moves with one setting, while the others stay.
type Curve struct {
	Along string      `json:"along"`
	Chart *plot.Chart `json:"chart,omitempty"` // if there is anything to draw
}

// coarseFirst orders the indexes of n points so that any first few span them all.
func coarseFirst(n int) []int {
	order := []int{0, n - 1}[:min(n, 2)]
	for stride := 64; stride > 0; stride /= 2 {
		for i := stride; i < n-1; i += 2 * stride {
			order = append(order, i)
		}
	}
	return order
}

// sweep solves an expression along an axis, in the work of one question. It
// also says why any points are missing.
func (s *Stage) sweep(ctx context.Context, q *ir.Query, along ir.Setting) (results []study.Result, why string) {
	ladder, others := s.play.Ladder(), s.without(along.Name())
	ladder.Work = sample.DefaultWork / mostEstimated
	left, held, estimated := cmp.Or(s.play.Limits.Work, solve.DefaultWork), int64(0), 0
	sweep := study.Sweep[*study.Answer]{Solve: func(v ir.Value) (*study.Answer, error) {
		a, err := s.actorAt(ctx, others, along, v)
		if err != nil {
			return nil, err
		}
		answer, err := ladder.Answer(ctx, q, a.Env())
		switch {
		case diag.IsLimit(err):
			estimated, ladder.Hurried = estimated+1, true
		case err != nil:
		case answer.Accuracy != study.Exact:
			estimated, ladder.Hurried = estimated+1, true
		case answer.Summary != nil: // only its mean is drawn
			left -= answer.Spent
			answer = &study.Answer{Answer: solve.Answer{Type: answer.Type, Summary: answer.Summary}}
		default:
			left, held = left-answer.Spent, held+answer.Dist.Bytes()
		}
		return answer, err
	}}
	points, why := solveAlong(ctx, &sweep, along, func() bool { return left <= 0 || estimated == mostEstimated || held > mostHeld })
	for _, p := range points {
		results = append(results, study.Result{At: study.At{along.With(p.Value)}, Query: q, Answer: p.Answer})
	}
	return results, why
}

// solveAlong returns the points of an axis that it solves before its work is spent, and why any are missing.
func solveAlong[T any](ctx context.Context, sweep *study.Sweep[T], along ir.Setting, spent func() bool) (solved []study.Point[T], why string) {
	for _, i := range coarseFirst(len(along.Values)) {
		if spent() || ctx.Err() != nil {
			why = "Some points are left out, to save time"
			break
		}
		sweep.Try(along.Values[i])
	}
	for _, p := range sweep.Points {
		if p.Err == nil {
			solved = append(solved, p)
		} else if why == "" {
			why = "Some points are left out: " + diag.All(p.Err)[0].Message
		}
	}
	return solved, why
}

// actorAt looks the axis up by name, since the pinned pack has its own declarations.
func (s *Stage) actorAt(ctx context.Context, others study.At, along ir.Setting, v ir.Value) (*actor.Actor, error) {
	target, problem := study.Target(s.program(), along.Name(), nil)
	if problem != nil {
		return nil, problem
	}
	return s.actor(ctx, slices.Concat(study.At{target.With(v)}, others, s.laterCopies(target.Source)))
}

// laterCopies returns the settings of a source's copies after its first, which
// is the one that a curve goes along.
func (s *Stage) laterCopies(source *ir.Source) study.At {
	copies := slices.DeleteFunc(slices.Clone(s.at), func(set ir.Setting) bool { return source == nil || set.Source != source })
	return copies[min(1, len(copies)):]
}

// chart draws an expression along an axis, or returns nil.
func (s *Stage) chart(ctx context.Context, expr string, along ir.Setting) *plot.Chart {
	q, err := check.Query(s.program(), expr, nil)
	if err != nil {
		return nil
	}
	if fields := stack.InList(q.Body); fields != nil {
		return s.dropChart(ctx, q, fields, along)
	}
	results, why := s.sweep(ctx, q, along)
	if len(results) < 2 {
		return nil
	}
	c := plot.Headlines(results, fewOutcomes, "")
	c.AddNote(why)
	return drawable(c)
}

// curve draws an expression along an axis, with the pinned curves that differ.
func (p Pair) curve(ctx context.Context, expr string, q *ir.Query, along ir.Setting) *Curve {
	c := p.Now.chart(ctx, expr, along)
	if c == nil {
		return &Curve{Along: along.Name()}
	}
	if p.Now.isAddedTo(along) {
		c.X.Label = "base " + c.X.Label
	}
	if len(c.Series) == 2 && c.Y.Format == show.Percent && stack.InList(q.Body) == nil { // the likelier outcome only mirrors the other, and would flatten it
		c.Series = []plot.Series{slices.MinFunc(c.Series, func(a, b plot.Series) int { return cmp.Compare(a.Peak(), b.Peak()) })}
	}
	if p.Pinned != nil {
		addPinned(c, p.Pinned.chart(ctx, expr, along))
	}
	return &Curve{along.Name(), c}
}
