package study

import (
	"context"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Streak is how a wait stands after so many tries.
type Streak struct {
	Tries         int64
	Done, Waiting Figure // their chances
}

// streak says how unlucky it is to be still waiting after so many tries.
func (l Ladder) streak(ctx context.Context, r Result, env *eval.Env, tries int64) (Streak, error) {
	const tiny = 1e-6 // below this, Within leaves too few digits
	done, err := r.Within(ctx, tries)
	if err != nil && !diag.IsLimit(err) {
		return Streak{}, err
	}
	if err == nil && (r.Tally != nil || tiny < done[0].Float() && done[0].Float() < 1-tiny) {
		return Streak{tries, done[0], done[0].complement()}, nil
	}
	wait := r.Query.Body
	limit := &ir.Node{Op: ir.Const, Type: ir.NumberType, Span: wait.Span, Value: ir.OfInt(tries)}
	longer := &ir.Node{Op: ir.Gt, Type: ir.BoolType, Span: wait.Span, Args: []*ir.Node{wait, limit}, Effects: wait.Effects}
	a, refusal := l.Answer(ctx, &ir.Query{Body: longer, Slots: r.Query.Slots, Stream: r.Query.Stream}, env)
	switch {
	case refusal == nil && (err != nil || a.Accuracy != Sampled):
		return Streak{tries, a.Chance(ir.OfBool(false)), a.Chance(ir.OfBool(true))}, nil
	case err != nil:
		return Streak{}, refusal
	}
	const slack = 1e-9
	f := done[0]
	f.Accuracy, f.Low, f.High = Near, max(0, f.Float()-slack), min(1, f.Float()+slack)
	return Streak{tries, f, f.complement()}, ctx.Err()
}

// complement returns the chance that something does not happen.
func (f Figure) complement() Figure {
	f.Value, f.Low, f.High = ir.OfNum(num.One.Sub(f.Num())), 1-f.High, 1-f.Low
	return f
}
