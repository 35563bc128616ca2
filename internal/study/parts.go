package study

import (
	"cmp"
	"context"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// mostParts bounds the questions within one that may be estimated.
const mostParts = 200

// parts answers the questions within a larger one, each once. Between them
// they take little more work than one.
type parts struct {
	ladder    Ladder
	ctx       context.Context
	slots     int
	written   int64 // how many stand in its text
	known     map[partKey]*Answer
	estimated []Part
}

// partKey is the same for questions that are written alike and asked at the same values.
type partKey struct{ text, at string }

func (l Ladder) partsOf(ctx context.Context, q *ir.Query) *parts {
	p := &parts{ladder: l, ctx: ctx, slots: q.Slots, known: map[partKey]*Answer{}}
	q.Body.Walk(func(n *ir.Node) bool {
		if isQuestion(n) {
			p.written++
		}
		return n.Asks
	})
	return p
}

func (p *parts) answer(n *ir.Node, locals []ir.Value, env *eval.Env) (*Answer, error) {
	q := &ir.Query{Body: n.With(locals), Slots: p.slots}
	key := partKey{n.Span.Text(), situation(q.Body, env)}
	if a := p.known[key]; a != nil {
		return a, nil
	}
	if len(p.estimated) == mostParts {
		return nil, diag.Limitf(n.Span, "more than %d questions within this one would have to be estimated", mostParts).
			Hintf("Ask for the odds of the roll itself, which gives all its outcomes from one sample.")
	}
	l, shares := p.ladder, max(p.written, int64(2*len(p.estimated)))
	l.Limits.Work = max(1, cmp.Or(l.Limits.Work, solve.DefaultWork)/shares)
	l.Work = max(1, cmp.Or(l.Work, sample.DefaultWork)/shares)
	a, err := l.Answer(p.ctx, q, env)
	if err != nil {
		return nil, err
	}
	if p.known[key] = a; a.Accuracy != Exact {
		p.estimated = append(p.estimated, Part{n, a})
	}
	return a, nil
}

// situation identifies the constants in a node, which include its locals, and the state that it reads.
func situation(n *ir.Node, env *eval.Env) string {
	var id []byte
	n.Walk(func(part *ir.Node) bool {
		if part.Op == ir.Const {
			id = part.Value.AppendID(id)
		}
		return true
	})
	for _, cell := range n.Reads {
		if int(cell) < len(env.State) {
			id = env.State[cell].AppendID(id)
		}
	}
	return string(id)
}

// mark makes an answer as rough as the roughest of the parts that it rests on.
func (p *parts) mark(a *Answer) *Answer {
	a.Parts = append(p.estimated, a.Parts...)
	for _, part := range p.estimated {
		a.Accuracy, a.Loose, a.Missed = max(a.Accuracy, part.Accuracy), a.Loose || part.Loose, cmp.Or(a.Missed, part.Missed)
		if a.Tally == nil && part.Runs > 0 && (a.Runs == 0 || part.Runs < a.Runs) {
			a.Runs = part.Runs
		}
	}
	return a
}

// isSeparate reports whether a question within a roll has the same answer wherever that gets to it.
func isSeparate(n, within *ir.Node) bool {
	sets := within.Sets
	within.Walk(func(part *ir.Node) bool { // a question hides what is set within it
		if isQuestion(part) && part != n && holds(part, n) {
			sets = ir.Union(sets, part.Args[0].Sets)
		}
		return part.Asks
	})
	return n != within && isQuestion(n) && len(n.Locals) == 0 && !n.Reads.Meets(sets)
}

func holds(n, part *ir.Node) (found bool) {
	n.Walk(func(m *ir.Node) bool {
		found = found || m == part
		return m.Asks
	})
	return found
}

func holdsSeparateQuestion(body *ir.Node) (found bool) {
	body.Walk(func(n *ir.Node) bool {
		found = found || n.Asks && isSeparate(n, body)
		return n.Asks
	})
	return found
}

// byParts answers a roll that uses the answers to other questions, as in
// damage > mean(damage). If those are estimates, no interval covers their error.
func (l Ladder) byParts(ctx context.Context, q *ir.Query, env *eval.Env) (a *Answer, err error) {
	p := l.partsOf(ctx, q)
	body := q.Body.Rewrite(func(n *ir.Node) *ir.Node {
		if err != nil || !n.Asks {
			return n
		}
		if !isSeparate(n, q.Body) {
			return nil
		}
		if a, err = p.answer(n, nil, env); err != nil {
			return n
		}
		return n.As(a.Dist.Value(0))
	})
	if err == nil {
		l.Work = cmp.Or(l.Work, sample.DefaultWork) / 2
		a, err = l.Answer(ctx, &ir.Query{Body: body, Slots: q.Slots, Stream: q.Stream}, env)
	}
	if err != nil {
		return nil, err
	}
	for _, part := range p.estimated {
		a.Loose = a.Loose || !part.IsSettled()
	}
	return p.mark(a), nil
}
