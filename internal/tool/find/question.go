package find

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/study"
)

// question is a condition, and all that it is asked at.
type question struct {
	scene     *study.Scene
	condition string
	others    study.At
	vary      Vary

	estimating bool
	mutex      sync.Mutex
	solved     map[string]*Probe // exactly, before it was estimating
	refusedAt  *num.Num          // the least step that was not
}

// errRefused ends an exact search that estimates may take over.
var errRefused = errors.New("refused")

// run searches exactly and, if the solver refuses, again with estimates.
func (q *question) run(s *search) (bisected bool, err error) {
	q.solved = map[string]*Probe{}
	for _, mostScanned := range []int64{MaxScanned, maxEstimated} {
		s.Points = nil
		if bisected = num.Int(mostScanned).Less(s.last); bisected {
			err = s.bisect()
		} else {
			err = s.scan()
		}
		if !errors.Is(err, errRefused) {
			break
		}
		q.estimating = true
	}
	return bisected, err
}

// at returns the settings after so many steps, and the condition there.
func (q *question) at(step num.Num) (study.At, *ir.Query, error) {
	value, problem := q.vary.Accept(diag.Span{}, ir.OfNum(q.vary.At(step)))
	if problem != nil {
		return nil, nil, problem
	}
	at := append(slices.Clip(q.others), q.vary.With(value))
	query, err := check.Query(q.scene.Pack.Program(), q.condition, at.Free())
	if err != nil {
		return nil, nil, err
	}
	switch body := query.Body; {
	case body.Type.Kind != ir.Bool:
		return nil, nil, diag.Errorf(body.Span, "find needs a condition that is true or false, but this is %s", body.Type).
			Hintf("Compare it with what you want, as in odds(crit) >= 25%% or mean(damage) > 10.")
	case body.Random:
		return nil, nil, diag.Errorf(body.Span, "this condition is random, so at one value it can be both true and false").
			Hintf("Say how likely it must be, as in odds(%s) >= 50%%.", diag.Shorten(body.Span.Text(), 60))
	}
	return at, query, nil
}

// try keeps what the exact search has found out, for the one that estimates.
func (q *question) try(ctx context.Context, step num.Num) (*Probe, error) {
	ladder := q.scene.Ladder()
	if q.estimating {
		// The solver has its full work only below where it has failed.
		ladder.FailFast, ladder.Work = !step.Less(*q.refusedAt), sample.DefaultWork/maxEstimated
		if known := q.solved[step.Exact()]; known != nil && !ladder.FailFast {
			return known, nil
		}
		return q.probe(ctx, ladder, step)
	}
	if !ladder.Allowed {
		return q.probe(ctx, ladder, step)
	}
	ladder.Estimates = study.Estimates{}
	p, err := q.probe(ctx, ladder, step)
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if !diag.IsLimit(err) {
		q.solved[step.Exact()] = p
		return p, err
	}
	if q.refusedAt == nil || step.Less(*q.refusedAt) {
		q.refusedAt = &step
	}
	return nil, errRefused
}

func (q *question) probe(ctx context.Context, ladder study.Ladder, step num.Num) (*Probe, error) {
	at, query, err := q.at(step)
	if err != nil {
		return nil, err
	}
	a, err := q.scene.Actor(ctx, at)
	if err != nil {
		return nil, at.Blame(err)
	}
	body := query.Body
	parts := []*ir.Node{body}
	if body.Op.Compares() {
		parts = body.Args
	}
	var answers []*study.Answer
	p, env := &Probe{Value: q.vary.At(step)}, a.Env()
	for i, part := range parts {
		side := &ir.Query{Body: part, Slots: query.Slots}
		answer, err := ladder.Answer(ctx, side, env)
		if err == nil && len(part.Sets) > 0 && i+1 < len(parts) {
			env, err = stateAfter(ctx, ladder, side, env)
		}
		if err != nil {
			return nil, at.Blame(err)
		}
		answers, p.Roughest = append(answers, answer), rougher(p.Roughest, answer)
	}
	if body.Op.Compares() {
		p.compare(body.Op, answers[0], answers[1])
	} else {
		low, high := answers[0].Bounds()
		p.Holds, p.MayHold = low.Bool(), high.Bool() || high.Kind() == ir.Never
	}
	return p, ctx.Err()
}

func stateAfter(ctx context.Context, ladder study.Ladder, q *ir.Query, env *eval.Env) (*eval.Env, error) {
	only, err := ladder.Solver().Steps(ctx, q, env)
	if err != nil {
		return nil, err
	}
	return only[0].Env, nil
}

// rougher returns the answer, of which the first may be nil, that needs the more said of it.
func rougher(a, b *study.Answer) *study.Answer {
	if a == nil || a.Accuracy < b.Accuracy || a.Missed == nil && (b.Missed != nil || b.Outlier.Kind() != ir.Never) {
		return b
	}
	return a
}

// compare judges a comparison by every order that its sides' bounds allow.
func (p *Probe) compare(op ir.Op, left, right *study.Answer) {
	order := func(x, y ir.Value, ifUnknown int) int {
		if x.Kind() == ir.Never || y.Kind() == ir.Never {
			return ifUnknown
		}
		return min(max(ir.Compare(x, y), -1), 1)
	}
	leftLow, leftHigh := left.Bounds()
	rightLow, rightHigh := right.Bounds()
	p.Holds, p.Sides = true, []*study.Answer{left, right}
	for o := order(leftLow, rightHigh, -1); o <= order(leftHigh, rightLow, 1); o++ {
		p.Holds, p.MayHold = p.Holds && eval.Holds(op, o), p.MayHold || eval.Holds(op, o)
	}
	p.excess, p.measured = difference(left.Sole().Value, right.Sole().Value)
}

// difference subtracts numbers, or the positions of rows.
func difference(left, right ir.Value) (by num.Num, measured bool) {
	switch left.Kind() {
	case ir.Number:
		return left.Num().Sub(right.Num()), true
	case ir.Row:
		_, i := left.Row()
		_, j := right.Row()
		return num.Int(int64(i - j)), true
	}
	return num.Zero, false
}
