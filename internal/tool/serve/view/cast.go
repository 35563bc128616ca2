package view

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/lint"
)

// quickWork is what a question may take before those after it are answered.
const quickWork = 20_000_000

// Pair is the present stage, and the pinned one or nil.
type Pair struct{ Now, Pinned *Stage }

// player is a stage with its actor, which no one may change.
type player struct {
	*Stage
	actor *actor.Actor
}

// cast is a pair with its actors. If the pinned scene fails, the pair goes without it.
type cast struct {
	Pair
	now, pinned player
	axes        []axis
	notices     []Notice
}

// cast fails only if there is no present actor.
func (p Pair) cast(ctx context.Context, along string) (cast, error) {
	a, err := p.Now.actor(ctx)
	if err != nil {
		return cast{}, err
	}
	c := cast{Pair: p, now: player{p.Now, a}, notices: append([]Notice{}, p.Now.Notices...)}
	for _, axis := range axesOf(p.Now.program(), along) {
		c.axes = append(c.axes, axis.around(a))
	}
	if p.Pinned == nil {
		return c, nil
	}
	for _, notice := range p.Pinned.Notices {
		c.notices = append(c.notices, Notice{Text: "In the pin, " + notice.Text})
	}
	if a, err = p.Pinned.actor(ctx); err != nil {
		c.Pinned, c.notices = nil, append(c.notices, Notice{Text: nothingPinned(err)})
		return c, ctx.Err()
	}
	c.pinned = player{p.Pinned, a}
	return c, nil
}

func nothingPinned(err error) string {
	return "Nothing pinned to compare with: " + ProblemOf(err).Message + "."
}

// isRemoved reports whether only the pinned pack has a rule or a bag.
func (c cast) isRemoved(name string) bool {
	has := func(s *Stage) bool {
		decl := s.program().ByName[name]
		return decl != nil && slices.Contains([]string{"rule", "bag"}, decl.About().Keyword)
	}
	return c.Pinned != nil && has(c.Pinned) && !has(c.Now)
}

// castFor returns the cast that answers a question: for the card of a removed rule, the pinned stage alone.
func (c cast) castFor(question Question) (_ cast, removed bool) {
	if question.Card && c.isRemoved(question.Expr) {
		return cast{Pair: Pair{Now: c.Pinned}, now: c.pinned}, true
	}
	return c, false
}

// axisFor returns what a question's curve goes along: the stat or source that
// was chosen if it matters here, or else the first luck that does.
func (c cast) axisFor(q *ir.Query) (axis, bool) {
	if i := slices.IndexFunc(c.axes, func(a axis) bool { return a.moves(q.Body) }); i >= 0 {
		return c.axes[i], true
	}
	return axis{}, false
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:12])
}

// key stands for a question on this stage, with some of its settings.
func (s *Stage) key(question Question, at study.At) string {
	var settings []string
	for _, set := range at {
		settings = append(settings, set.Name(), set.Value().ID())
	}
	return digest(s.version, s.exprOf(question), fmt.Sprintf("%q %q %d", settings, s.scene.After, s.scene.Seed))
}

// oddsKey is the same for as long as all that a question reads is.
func (c cast) oddsKey(question Question, q *ir.Query) string {
	env, pinned := c.now.actor.Env(), ""
	read := solve.AppendKey(nil, env, q.Body.Reads)
	for _, stat := range q.Body.Stats {
		read = env.Stats[stat].AppendID(read)
	}
	if c.Pinned != nil {
		pinned = c.Pinned.key(question, c.Pinned.at)
	}
	along, _ := c.axisFor(q)
	return digest(c.Now.version, c.Now.exprOf(question), string(read), along.Name(), pinned)
}

// method answers a query on a stage: exactly and within so much work, if that is above 0.
type method[T any] func(s *Stage, ctx context.Context, q *ir.Query, env *eval.Env, work int64) (T, error)

// compared answers a question on the present stage, and then on the pinned one.
// A pinned pack that cannot answer it is no error: why says what stopped it.
func compared[T any](ctx context.Context, c cast, question Question, q *ir.Query, work int64, answer method[T]) (both []T, why string, err error) {
	now, err := answer(c.Now, ctx, q, c.now.actor.Env(), work)
	if err != nil || c.Pinned == nil {
		return []T{now}, "", err
	}
	var pinned T
	if q, err = c.Pinned.query(question); err == nil {
		pinned, err = answer(c.Pinned, ctx, q, c.pinned.actor.Env(), work)
	}
	if mendable := ctx.Err() != nil || work > 0 && diag.IsLimit(err); err != nil && !mendable {
		return []T{now}, nothingPinned(err), nil
	}
	return []T{now, pinned}, "", err
}

// atEnds answers a query at both ends of its axis, if it has one and that is quick.
func atEnds[T any](ctx context.Context, c cast, q *ir.Query, answer method[T]) (ends []T) {
	along, moves := c.axisFor(q)
	if !moves {
		return nil
	}
	for _, x := range []ir.Value{along.Values[0], along.Values[len(along.Values)-1]} {
		env, err := c.now.envAt(ctx, along, x)
		if err != nil {
			return nil
		}
		end, err := answer(c.Now, ctx, q, env, quickWork)
		if err != nil {
			return nil
		}
		ends = append(ends, end)
	}
	return ends
}

// ladder returns one that answers only exactly and within so much work, if that is above 0.
func (s *Stage) ladder(work int64) study.Ladder {
	ladder := s.play.Ladder()
	if work > 0 {
		ladder.Limits.Work, ladder.Allowed = min(work, cmp.Or(ladder.Limits.Work, work)), false
	}
	return ladder
}

func (s *Stage) solve(ctx context.Context, q *ir.Query, env *eval.Env, work int64) (*study.Result, error) {
	answer, err := s.ladder(work).Answer(ctx, q, env)
	if err != nil {
		return nil, err
	}
	return &study.Result{Query: q, Answer: answer}, nil
}

// solve answers a question on both stages. The pinned answer may be nil.
func (c cast) solve(ctx context.Context, question Question, q *ir.Query, work int64) (now, pinned *study.Result, why string, err error) {
	both, why, err := compared(ctx, c, question, q, work, (*Stage).solve)
	return both[0], append(both, nil)[1], why, err
}

func (c cast) odds(ctx context.Context, question Question, q *ir.Query, work int64) (*Odds, error) {
	o, why, err := c.dropOdds(ctx, question, q, work)
	if err != nil && !diag.IsLimit(err) {
		o, why, err = c.outcomeOdds(ctx, question, q, work)
	}
	if err != nil {
		return nil, err
	}
	o.Expr, o.Title = c.Now.exprOf(question), show.LookOfExpr(q.Body, "").Label()
	o.Notes = append(o.Notes, drawnNotes(c.now.actor, q)...)
	if why != "" {
		o.Notes, o.Changed = append(o.Notes, why), true
	} else if c.Pinned != nil && c.Pinned.exprOf(question) != o.Expr {
		o.PinnedAs = "Pinned as " + c.Pinned.exprOf(question) + "."
	}
	for _, finding := range lint.UnknownTexts(q) {
		o.Warnings = append(o.Warnings, findingOf(finding))
	}
	return o, nil
}

func (c cast) outcomeOdds(ctx context.Context, question Question, q *ir.Query, work int64) (*Odds, string, error) {
	now, pinned, why, err := c.solve(ctx, question, q, work)
	if err != nil {
		return nil, "", err
	}
	ends := func() []*study.Result { return atEnds(ctx, c, q, (*Stage).solve) }
	o, err := oddsOf(ctx, outcomes{now, pinned, ends}, !question.Card)
	if now.Dist != nil && now.Dist.Len() > fewRows {
		o.Notes = append(o.Notes, unnamedItem(q.Body)...)
	}
	if work == 0 && diag.IsLimit(err) {
		o.Notes, err = append(o.Notes, "Its chart would take too much work."), nil
	}
	return o, why, err
}
