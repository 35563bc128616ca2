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
	Results []Result
	Tables  DropTables // in place of those, if the question rolls a list of stacks
	Hurried bool       // the work ran out
	Err     error      // of the first point that failed
}

// Curve answers a query at the values of a setting, in the work of one question.
// If that runs out, the points so far still span the whole range.
func (l Ladder) Curve(ctx context.Context, q *ir.Query, along ir.Setting, envAt func(ir.Value) (*eval.Env, error)) (curve Curve) {
	l.Work = sample.DefaultWork / mostEstimated
	fields := stack.InList(q.Body)
	left, held, estimated := cmp.Or(l.Limits.Work, solve.DefaultWork), int64(0), 0
	type point struct {
		answer *Answer
		table  DropTable
	}
	sweep := Sweep[point]{Solve: func(v ir.Value) (p point, err error) {
		env, err := envAt(v)
		if err != nil {
			return p, err
		}
		var kind Accuracy
		if fields != nil {
			p.table, err = l.Drops(ctx, q, fields, env, false)
			kind, left = p.table.Accuracy, left-p.table.exactWork(err)
		} else if p.answer, err = l.Answer(ctx, q, env); err == nil {
			p.answer = p.answer.forCurve()
			kind, left = p.answer.Accuracy, left-p.answer.Spent
			if p.answer.Dist != nil {
				held += p.answer.Dist.Bytes()
			}
		}
		if diag.IsLimit(err) || kind != Exact {
			estimated, l.Hurried = estimated+1, true
		}
		return p, err
	}}
	for _, i := range coarseFirst(len(along.Values)) {
		if curve.Hurried = left <= 0 || estimated == mostEstimated || held > mostHeld || ctx.Err() != nil; curve.Hurried {
			break
		}
		sweep.Try(along.Values[i])
	}
	for _, p := range sweep.Points {
		switch at := (At{along.With(p.Value)}); {
		case p.Err != nil:
			curve.Err = cmp.Or(curve.Err, p.Err)
		case fields != nil:
			p.Answer.table.At = at
			curve.Tables = append(curve.Tables, p.Answer.table)
		default:
			curve.Results = append(curve.Results, Result{At: at, Query: q, Answer: p.Answer.answer})
		}
	}
	return curve
}

// exactWork leaves out the attempt before an estimate, since those are counted by number.
func (t DropTable) exactWork(err error) int64 {
	if err != nil || t.Accuracy != Exact {
		return 0
	}
	return t.Spent
}

// forCurve lets go of an exact number's outcomes, since only its mean is drawn.
func (a *Answer) forCurve() *Answer {
	if a.Accuracy != Exact || a.Summary == nil {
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
