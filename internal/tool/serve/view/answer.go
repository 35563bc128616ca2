package view

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// quickWork is what a question may take before those after it are answered.
const quickWork = 20_000_000

// Pair is the present stage, and the pinned one or nil.
type Pair struct{ Now, Pinned *Stage }

// Question is an expression. The page names the odds and the curve that it
// already has by their keys, and they are worked out again only if they can differ.
type Question struct {
	Expr     string `json:"expr"`
	Full     bool   `json:"full"` // list many outcomes
	OddsKey  string `json:"oddsKey"`
	CurveKey string `json:"curveKey"`
}

// Update is a part of the answer to some questions. It has one of its last five fields.
type Update struct {
	Index   int    `json:"index"` // of the question
	Key     string `json:"key,omitempty"`
	Actor   *Actor `json:"actor,omitempty"`
	Odds    *Odds  `json:"odds,omitempty"`
	Curve   *Curve `json:"curve,omitempty"`
	Slow    bool   `json:"slow,omitempty"`    // its odds will come later
	Settled bool   `json:"settled,omitempty"` // all the quick odds have come
}

// Answer sends the actor, then the odds that are quick to find, then the slow
// ones, then the curves, which go along a chosen stat or source if they can.
// Several goroutines may call send at once. It fails only if there is no such actor.
func (p Pair) Answer(ctx context.Context, questions []Question, along string, send func(Update)) error {
	cast, err := p.cast(ctx)
	if err != nil {
		return err
	}
	described := describe(cast.now, cast.pinned)
	described.Notices = append([]Notice{}, p.Now.Notices...)
	send(Update{Actor: described})

	each := func(job func(i int)) {
		_ = study.InParallel(len(questions), func(i int) error { job(i); return nil })
	}
	queries, slow := make([]*ir.Query, len(questions)), make([]bool, len(questions))
	answer := func(i int, work int64) (err error) {
		u := Update{Index: i, Key: cast.oddsKey(questions[i], queries[i])}
		if u.Key == questions[i].OddsKey {
			return nil
		}
		if u.Odds, err = cast.odds(ctx, questions[i], queries[i], work); err == nil {
			send(u)
		}
		return err
	}
	fail := func(i int, err error) {
		queries[i] = nil
		send(Update{Index: i, Odds: &Odds{Problem: ProblemOf(err)}})
	}
	each(func(i int) {
		var err error
		if queries[i], err = check.Query(p.Now.program(), questions[i].Expr, nil); err != nil {
			fail(i, err)
		} else if err = answer(i, quickWork); diag.IsLimit(err) {
			slow[i] = true
			send(Update{Index: i, Slow: true})
		} else if err != nil {
			fail(i, err)
		}
	})
	send(Update{Settled: true})
	each(func(i int) {
		if slow[i] {
			if err := answer(i, 0); err != nil {
				fail(i, err)
			}
		}
	})
	for _, slowOnes := range []bool{false, true} {
		each(func(i int) {
			if queries[i] != nil && slow[i] == slowOnes {
				p.sendCurve(ctx, i, questions[i], queries[i], along, send)
			}
		})
	}
	return nil
}

func (p Pair) sendCurve(ctx context.Context, i int, question Question, q *ir.Query, chosen string, send func(Update)) {
	along, moves := p.Now.axisFor(q, chosen)
	u := Update{Index: i, Key: "none", Curve: &Curve{}}
	if moves {
		u.Key = digest(question.Expr, along.Name(), ir.OfList(along.Values).ID(), p.Now.apartFrom(along), p.Pinned.apartFrom(along))
	}
	if u.Key == question.CurveKey {
		return
	}
	if moves {
		u.Curve = p.curve(ctx, question.Expr, q, along)
	}
	if ctx.Err() != nil {
		u.Key = "" // time ran out, so this is less than the key stands for
	}
	send(u)
}

// apartFrom returns all that a curve along an axis depends on.
func (s *Stage) apartFrom(along ir.Setting) string {
	if s == nil {
		return ""
	}
	source, _ := s.program().ByName[along.Name()].(*ir.Source)
	var settings []string
	for _, set := range append(s.without(along.Name()), s.laterCopies(source)...) {
		settings = append(settings, set.Name(), set.Values[0].ID())
	}
	return digest(s.version, fmt.Sprintf("%q %q %d", settings, s.scene.After, s.scene.Seed), s.scene.Bags)
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:12])
}

// cast is a pair with its actors, which no one may change.
type cast struct {
	Pair
	now, pinned *actor.Actor
}

func (p Pair) cast(ctx context.Context) (c cast, err error) {
	c.Pair = p
	if c.now, err = p.Now.actor(ctx, p.Now.at); err == nil && p.Pinned != nil {
		c.pinned, err = p.Pinned.actor(ctx, p.Pinned.at)
	}
	return c, err
}

// oddsKey is the same for as long as all that a question reads is.
func (c cast) oddsKey(question Question, q *ir.Query) string {
	env := c.now.Env()
	read := solve.AppendKey(nil, env, q.Body.Reads)
	for _, stat := range q.Body.Stats {
		read = env.Stats[stat].AppendID(read)
	}
	return digest(c.Now.version, question.Expr, string(read), c.Pinned.apartFrom(ir.Setting{}))
}

// solve answers a question on both stages, exactly and within so much work, if
// that is above 0. A pinned pack that cannot answer it is no error: why says what stopped it.
func (c cast) solve(ctx context.Context, expr string, q *ir.Query, work int64) (now, pinned *study.Result, why string, err error) {
	if now, err = c.Now.solve(ctx, q, c.now, work); err != nil || c.Pinned == nil {
		return now, nil, "", err
	}
	if q, err = check.Query(c.Pinned.program(), expr, nil); err == nil {
		pinned, err = c.Pinned.solve(ctx, q, c.pinned, work)
	}
	if why := unpinned(ctx, err, work); why != "" {
		return now, nil, why, nil
	}
	return now, pinned, "", err
}

// unpinned words the pinned pack's error, unless there is none, or more work or time might mend it.
func unpinned(ctx context.Context, err error, work int64) string {
	if err == nil || ctx.Err() != nil || work > 0 && diag.IsLimit(err) {
		return ""
	}
	return "Nothing pinned to compare with: " + diag.All(err)[0].Message + "."
}

// ladder returns one that answers only exactly and within so much work, if that is above 0.
func (s *Stage) ladder(work int64) study.Ladder {
	ladder := s.play.Ladder()
	if work > 0 {
		ladder.Limits.Work, ladder.Allowed = min(work, cmp.Or(ladder.Limits.Work, work)), false
	}
	return ladder
}

func (s *Stage) solve(ctx context.Context, q *ir.Query, a *actor.Actor, work int64) (*study.Result, error) {
	answer, err := s.ladder(work).Answer(ctx, q, a.Env())
	if err != nil {
		return nil, err
	}
	return &study.Result{Query: q, Answer: answer}, nil
}

func (c cast) odds(ctx context.Context, question Question, q *ir.Query, work int64) (*Odds, error) {
	tables, why, err := c.drops(ctx, question.Expr, q, work)
	if err == nil {
		return dropOdds(tables, question.Full).noting(why), nil
	} else if diag.IsLimit(err) {
		return nil, err
	}
	now, pinned, why, err := c.solve(ctx, question.Expr, q, work)
	if err != nil {
		return nil, err
	}
	odds, err := oddsOf(ctx, now, pinned, question.Full)
	if work == 0 && diag.IsLimit(err) {
		odds.Notes, err = append(odds.Notes, "Its chart would take too much work."), nil
	}
	return odds.noting(why), err
}

// noting adds why nothing pinned is beside the odds, if that is so.
func (o *Odds) noting(unpinned string) *Odds {
	if unpinned != "" {
		o.Notes, o.Changed = append(o.Notes, unpinned), true
	}
	return o
}
