package study

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// mostParts bounds the questions within one that may be estimated.
const mostParts = 200

// parts answers the questions within a larger one, each once. Goroutines may
// share it, and what it answers does not depend on which asks first.
type parts struct {
	ladder  Ladder
	ctx     context.Context
	query   *ir.Query
	written int64 // how many stand in its text

	mutex     sync.Mutex
	known     map[partKey]Part
	estimated int
	failed    bool  // in answering one
	left      int64 // work, for those that are exact
}

// partKey is the same for questions that are written alike and asked at the same values.
type partKey struct{ text, at string }

func (l Ladder) partsOf(ctx context.Context, q *ir.Query) *parts {
	p := &parts{ladder: l, ctx: ctx, query: q, known: map[partKey]Part{}, left: max(l.Limits.Work, solve.DefaultWork)}
	q.Body.Walk(func(n *ir.Node) bool {
		if isQuestion(n) {
			p.written++
		}
		return n.Asks
	})
	return p
}

// ask is an eval.Asker that gives the best estimate.
func (p *parts) ask(n *ir.Node, locals []ir.Value, env *eval.Env) (ir.Value, error) {
	a, err := p.answer(n, locals, env)
	if err != nil {
		return ir.Value{}, err
	}
	return a.Dist.Value(0), nil
}

func (p *parts) answer(n *ir.Node, locals []ir.Value, env *eval.Env) (*Answer, error) {
	const keepingCost = 10_000
	key := partKey{n.Span.Text(), situation(n, locals, env)}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if part, found := p.known[key]; found {
		return part.Answer, nil
	}
	a, err := p.share(n).Answer(p.ctx, &ir.Query{Body: n.With(locals), Slots: p.query.Slots}, env)
	if err != nil {
		p.failed = true
		return nil, err
	}
	if a.Accuracy != Exact {
		p.estimated++
	}
	if p.left -= a.Spent + keepingCost; p.left < 0 || p.estimated > mostParts {
		return nil, diag.Limitf(p.query.Body.Span, "this holds too many different questions to estimate").
			Hintf("Ask for the odds of the roll itself, which gives all its outcomes from one sample.")
	}
	p.known[key] = Part{n, where(n, locals), a}
	return a, nil
}

// share returns the ladder for a part, such that all take little more work than one question.
func (p *parts) share(n *ir.Node) Ladder {
	const repeats = 10 // supposed of one that reads what varies
	l, shares := p.ladder, p.written
	if len(n.Locals) > 0 || n.Reads.Meets(p.query.Body.Sets) {
		shares *= repeats
	} else if p.query.Body.Random {
		shares++
	}
	l.Limits.Work = max(1, cmp.Or(l.Limits.Work, solve.DefaultWork)/shares)
	l.Work = max(1, cmp.Or(l.Work, sample.DefaultWork)/shares)
	return l
}

// situation identifies the locals and the memory that a node reads.
func situation(n *ir.Node, locals []ir.Value, env *eval.Env) string {
	id := solve.AppendKey(nil, env, n.Reads)
	n.Walk(func(part *ir.Node) bool {
		if part.Op == ir.Local && n.Locals.Has(part.Slot) {
			id = locals[part.Slot].AppendID(id)
		}
		return len(part.Locals) > 0
	})
	return string(id)
}

func where(n *ir.Node, locals []ir.Value) string {
	var all []string
	n.Walk(func(part *ir.Node) bool {
		if part.Op == ir.Local && n.Locals.Has(part.Slot) {
			all = append(all, part.Name+" = "+locals[part.Slot].Brief())
		}
		return true
	})
	slices.Sort(all)
	return strings.Join(slices.Compact(all), ", ")
}

// blameEstimates rewords a failure of the question's own arithmetic, which may
// have been handed an estimate, such as 0 for a chance too small to be seen.
func (p *parts) blameEstimates(err error) error {
	var rough Answer
	p.mark(&rough)
	if len(rough.Parts) == 0 || p.failed || diag.IsLimit(err) || p.ctx.Err() != nil {
		return err
	}
	cause, part := diag.All(err)[0], rough.Parts[0]
	return diag.Limitf(cause.Span, "this fails on the estimates within it, but might not on their true values: %s", cause.Message).
		Hintf("Ask for %s alone, to see its interval. A sample needs enough runs to see a rare result.", diag.Shorten(part.Node.Span.Text(), 60))
}

// mark makes an answer as rough as the roughest of the parts that it rests on.
func (p *parts) mark(a *Answer) {
	inOrder := func(x, y partKey) int { return cmp.Or(cmp.Compare(x.text, y.text), cmp.Compare(x.at, y.at)) }
	for _, key := range slices.SortedFunc(maps.Keys(p.known), inOrder) {
		part := p.known[key]
		if part.Accuracy == Exact {
			continue
		}
		a.Parts = append(append(a.Parts, part), part.Parts...)
		a.Accuracy, a.NoInterval, a.Missed = max(a.Accuracy, part.Accuracy), a.NoInterval || part.NoInterval, cmp.Or(a.Missed, part.Missed)
		if a.Outlier.Kind() == ir.Never {
			a.Outlier = part.Outlier
		}
		if a.Tally == nil && part.Runs > 0 && (a.Runs == 0 || part.Runs < a.Runs || part.Unended > 0) && a.Unended == 0 {
			a.Count = part.Count
		}
	}
}
