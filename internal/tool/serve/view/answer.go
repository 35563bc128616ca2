package view

import (
	"context"
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// Question is an expression. The page names the odds and the curve that it
// already has by their keys, and they are worked out again only if they can differ.
type Question struct {
	Expr string `json:"expr"`
	// Card is set if Expr is just the name of a rule or a bag, whose arguments are in the scene. It then lists few outcomes.
	Card     bool   `json:"card"`
	OddsKey  string `json:"oddsKey"`
	CurveKey string `json:"curveKey"`
}

// Update is a part of the answer to some questions. It has one of its last five fields.
type Update struct {
	Index    int    `json:"index"` // of the question
	Key      string `json:"key,omitempty"`
	Rollable bool   `json:"rollable,omitempty"` // comes with Odds or Slow
	Actor    *Actor `json:"actor,omitempty"`
	Odds     *Odds  `json:"odds,omitempty"`
	Curve    *Curve `json:"curve,omitempty"`
	Slow     bool   `json:"slow,omitempty"`    // its odds will come later
	Settled  bool   `json:"settled,omitempty"` // all the quick odds have come
}

// Answer sends the actor, then the odds that are quick to find, and then their curves
// beside the slow odds and theirs. Curves go along a chosen stat or source if they can.
// Several goroutines may call send at once. It fails only if there is no such actor.
func (p Pair) Answer(ctx context.Context, questions []Question, along string, send func(Update)) error {
	c, err := p.cast(ctx, along)
	if err != nil {
		return err
	}
	send(Update{Actor: c.describe(p)})

	jobs := make([]*job, len(questions))
	each := func(jobs []*job, step func(*job, context.Context)) {
		_ = study.InParallel(len(jobs), func(i int) error { step(jobs[i], ctx); return nil })
	}
	for i, question := range questions {
		jobs[i] = &job{Question: question, index: i, send: send}
		jobs[i].cast, jobs[i].removed = c.castFor(question)
	}
	each(jobs, (*job).start)
	send(Update{Settled: true})
	quick := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.slow })
	slow := slices.DeleteFunc(jobs, func(j *job) bool { return !j.slow })
	var curves sync.WaitGroup
	curves.Go(func() { each(quick, (*job).sendCurve) })
	each(slow, func(j *job, ctx context.Context) { j.sendOdds(ctx, 0) })
	each(slow, (*job).sendCurve)
	curves.Wait()
	return nil
}

// job is one question on its way to an answer.
type job struct {
	Question
	index   int
	send    func(Update)
	cast    cast
	removed bool

	query        *ir.Query
	slow, failed bool
}

func (j *job) start(ctx context.Context) {
	var err error
	if j.query, err = j.cast.Now.query(j.Question); err != nil {
		j.failed = true
		j.send(Update{Index: j.index, Odds: &Odds{Problem: ProblemOf(err)}})
		return
	}
	j.sendOdds(ctx, quickWork)
}

// sendOdds is exact and within so much work, if that is above 0.
func (j *job) sendOdds(ctx context.Context, work int64) {
	u := Update{Index: j.index, Key: j.cast.oddsKey(j.Question, j.query), Rollable: isRollable(j.query.Body) && !j.removed}
	if u.Key == j.OddsKey {
		return
	}
	var err error
	switch u.Odds, err = j.cast.odds(ctx, j.Question, j.query, work); {
	case work > 0 && diag.IsLimit(err):
		j.slow, u.Slow, u.Key = true, true, ""
	case err != nil:
		j.failed, u.Odds, u.Key = true, &Odds{Problem: ProblemOf(err)}, ""
	}
	j.send(u)
}

func (j *job) sendCurve(ctx context.Context) {
	if j.failed {
		return
	}
	along, moves := j.cast.axisFor(j.query)
	u := Update{Index: j.index, Key: "none", Curve: &Curve{}}
	if moves {
		u.Key = j.cast.curveKey(j.Question, along)
	}
	if u.Key == j.CurveKey {
		return
	}
	if moves {
		u.Curve = j.cast.curve(ctx, j.Question, j.query, along)
	}
	if ctx.Err() != nil {
		u.Key = "" // time ran out, so this is less than the key stands for
	}
	j.send(u)
}
