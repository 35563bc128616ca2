package study

import (
	"cmp"
	"context"
	"math/bits"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
)

// Along a curve:
const (
	mostHeld      = 64 << 20 // bytes of outcomes
	mostEstimated = 9        // points
)

// Curve is a sweep to be drawn, which may lack some of its points.
type Curve struct {
	Results   []Result // with Drops, if the question rolls a list of stacks
	Truncated bool     // the work ran out
	Err       error    // of the first point that failed
}

// Curve answers a query at the values of a setting, in the work of one question.
// If that runs out, the points so far still span the whole range.
func (l Ladder) Curve(ctx context.Context, q *ir.Query, along ir.Setting, envAt func(ir.Value) (*eval.Env, error)) (curve Curve) {
	l.Work = sample.DefaultWork / mostEstimated
	fields := stack.InList(q.Body)
	left, held, estimated := cmp.Or(l.Limits.Work, solve.DefaultWork), int64(0), 0
	sweep := Sweep[*Answer]{Solve: func(v ir.Value) (*Answer, error) {
		env, err := envAt(v)
		if err != nil {
			return nil, err
		}
		a, err := l.ByItem(ctx, q, fields, env)
		if diag.IsLimit(err) || err == nil && a.Accuracy != Exact {
			estimated, l.FailFast = estimated+1, true
		} else if err == nil { // the attempt before an estimate is left out, since those are counted by number
			a, left = a.forCurve(), left-a.Spent
		}
		if err == nil && a.Dist != nil {
			held += a.Dist.Bytes()
		}
		return a, err
	}}
	for _, i := range coarseFirst(len(along.Values)) {
		if curve.Truncated = left <= 0 || estimated == mostEstimated || held > mostHeld || ctx.Err() != nil; curve.Truncated {
			break
		}
		sweep.Try(along.Values[i])
	}
	for _, p := range sweep.Points {
		if curve.Err = cmp.Or(curve.Err, p.Err); p.Err == nil {
			curve.Results = append(curve.Results, Result{At: At{along.With(p.Value)}, Query: q, Answer: p.Answer})
		}
	}
	return curve
}

// forCurve lets go of an exact number's outcomes, since only its mean is drawn.
func (a *Answer) forCurve() *Answer {
	if a.Summary == nil {
		return a
	}
	return &Answer{Answer: solve.Answer{Type: a.Type, Summary: a.Summary}, Spent: a.Spent}
}

// coarseFirst orders the indexes of n points so that any first few span them all.
func coarseFirst(n int) []int {
	order := []int{0, n - 1}[:min(n, 2)]
	for stride := 1 << bits.Len(uint(n)); stride > 0; stride /= 2 {
		for i := stride; i < n-1; i += 2 * stride {
			order = append(order, i)
		}
	}
	return order
}
