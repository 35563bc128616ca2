// Package promise proves a pack's expects, exactly. One that is over some runs
// is only judged, on the averages of those runs.
//
// One that ignores, rises or falls speaks of every setting that it does not
// give. It is solved at the explored values, and then searched for a counterexample.
package promise

import (
	"context"
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// Broken is a promise that is false or cannot be proved, and a setting that shows it.
type Broken struct {
	Problem *diag.Error
	At      study.At
	// BetweenSteps is set if it is false only at values that the axis's @explore
	// steps over. It then counts as kept, at the values tried.
	BetweenSteps bool
}

const (
	mendHint   = "Mend the rules, or the promise if they were meant to change."
	runsHint   = "A promise about odds and means can be judged on an estimate, if it ends with: over 100_000 runs"
	searchHint = "The pack allows this setting. If the game never gets there, rule it out with limits, or with given."
)

type prover struct {
	ctx      context.Context
	expect   *ir.Expect
	scene    study.Scene
	solver   *solve.Solver
	at       study.At // the latest setting tried
	coverage study.Coverage
	hint     string
	between  *Broken // the first counterexample that @explore steps over

	// For a promise over runs.
	rolls      int64
	averagedAt string                // the ID of a setting
	averages   map[question]ir.Value // found there
}

// Prove returns nil if the promise holds, and at how much of what it speaks of.
// Its only error is the context's.
func Prove(ctx context.Context, pack *actor.Pack, e *ir.Expect, limits solve.Limits) (*Broken, study.Coverage, error) {
	p := &prover{ctx: ctx, expect: e, hint: mendHint, scene: study.Scene{Pack: pack, After: e.After, Limits: limits,
		Unseeded: "Give settings that make the trigger certain, or promise something about the rule that it rolls."}}
	p.solver = p.scene.Solver()
	message, err := p.prove()
	if ctx.Err() != nil {
		return nil, p.coverage, ctx.Err()
	}
	verb := "proved"
	if e.Runs > 0 {
		verb = "judged"
		if message != "" {
			message += ", as estimated from " + show.Counted(e.Runs, "run")
		}
	}
	problem := &diag.Error{Span: e.Span, Message: message, Hint: p.hint, Name: e.Name}
	if err != nil {
		cause := diag.All(err)[0]
		problem.Message, problem.Hint, problem.Limit = "this promise cannot be "+verb+": "+cause.Message, cause.Hint, cause.Limit
		if cause.Limit && e.Runs == 0 && e.Body.Asks && e.Promise != ir.Ignores {
			problem.Hint = strings.TrimSpace(problem.Hint + " " + runsHint)
		}
		if cause.Span.File != nil && !e.Span.Contains(cause.Span) {
			problem.Message += ", at " + cause.Span.String()
		}
	} else if message == "" {
		return p.between, p.coverage, nil
	}
	return &Broken{Problem: problem, At: p.at}, p.coverage, nil
}

// prove returns what is wrong, or "".
func (p *prover) prove() (string, error) {
	given, judge := p.expect.Given, p.holds
	if kind := p.expect.Promise; kind != ir.Holds && kind != ir.About {
		t, err := p.newTrend()
		if err != nil {
			return "", err
		}
		given, judge = t.given, t.judge
	}
	combinations, err := study.Combinations(given)
	if int64(len(combinations))*int64(p.expect.Runs) > maxRolls {
		return "", tooManyRolls(p.expect.Span)
	}
	for _, at := range combinations {
		if message, err := judge(at); message != "" || err != nil {
			return message, err
		}
	}
	return "", err
}

// solve returns the distribution of the expect's expression, or a part of it.
func (p *prover) solve(n *ir.Node, at study.At) (*dist.Dist, error) {
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	p.at = at
	if p.expect.Runs > 0 {
		return p.estimate(n)
	}
	a, err := p.scene.Actor(p.ctx, at)
	if err != nil {
		return nil, err
	}
	return p.solver.Dist(p.ctx, &ir.Query{Body: n, Slots: p.expect.Slots}, a.Env())
}

func (p *prover) holds(at study.At) (string, error) {
	e := p.expect
	d, err := p.solve(e.Body, at)
	if err != nil {
		return "", err
	}
	v := d.Value(0)
	if e.Promise == ir.About {
		if v.Num().RoundTo(e.Figure.Place).Equal(e.Figure.Value) {
			return "", nil
		}
		return fmt.Sprintf("%s is %s, which does not round to %s", show.Quote(e.Body), written(e.Body, v), written(e.Body, ir.OfNum(e.Figure.Value))), nil
	}
	if v.Bool() {
		return "", nil
	}
	return "this promise is false" + p.sides(at), nil
}

// sides gives the values on either side of a comparison.
func (p *prover) sides(at study.At) string {
	body := p.expect.Body
	if !body.Op.Compares() || !body.Fixed() {
		return ""
	}
	var parts []string
	for _, side := range body.Args {
		if d, err := p.solve(side, at); err == nil && side.Op != ir.Const {
			parts = append(parts, show.Quote(side)+" is "+written(body.Args[0], d.Value(0)))
		}
	}
	if parts == nil {
		return ""
	}
	return ": " + strings.Join(parts, ", and ")
}

// written writes a value of a node, exactly if that is short.
func written(n *ir.Node, v ir.Value) string {
	if v.Kind() != ir.Number {
		return v.Brief()
	}
	x, format := v.Num(), show.FormatOf(n)
	near := format.Figure(x, 9)
	if show.Digits(x, 9) == x.String() || x.Bits() > 64 {
		return near
	}
	return x.Exact() + " (" + near + ")"
}
