// Package promise proves a pack's expects, exactly.
package promise

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// Broken is a promise that is false or cannot be proved, and a setting that shows it.
type Broken struct {
	Problem *diag.Error
	At      study.At
}

const mendHint = "Mend the rules, or the promise if they were meant to change."

type prover struct {
	ctx    context.Context
	expect *ir.Expect
	scene  study.Scene
	solver *solve.Solver
	at     study.At // the latest setting tried
}

// Prove returns nil if the promise holds. Its only error is the context's.
func Prove(ctx context.Context, pack *actor.Pack, e *ir.Expect, limits solve.Limits) (*Broken, error) {
	p := &prover{ctx: ctx, expect: e, scene: study.Scene{Pack: pack, After: e.After, Limits: limits,
		Unseeded: "Give settings that make the trigger certain, or promise something about the rule that it rolls."}}
	p.solver = p.scene.Solver()
	message, err := p.prove()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	problem := &diag.Error{Span: e.Span, Message: message, Hint: mendHint, Name: e.Name}
	if err != nil {
		cause := diag.All(err)[0]
		problem.Message, problem.Hint, problem.Limit = "this promise cannot be proved: "+cause.Message, cause.Hint, cause.Limit
		if cause.Span.File != nil && !e.Span.Contains(cause.Span) {
			problem.Message += ", at " + cause.Span.String()
		}
	} else if message == "" {
		return nil, nil
	}
	return &Broken{problem, p.at}, nil
}

// prove returns what is wrong, or "".
func (p *prover) prove() (string, error) {
	e := p.expect
	given, judge := e.Given, p.holds
	if e.Promise != ir.Holds && e.Promise != ir.About {
		values, err := p.axis()
		if err != nil {
			return "", err
		}
		given = slices.DeleteFunc(slices.Clone(given), func(s ir.Setting) bool { return s.Name() == e.Axis.Name() })
		if _, err := study.Combinations(append(slices.Clip(given), ir.Setting{Values: values})); err != nil {
			return "", err
		}
		judge = func(at study.At) (string, error) { return p.sweep(at, values) }
	}
	combinations, err := study.Combinations(given)
	for _, at := range combinations {
		if message, err := judge(at); message != "" || err != nil {
			return message, err
		}
	}
	return "", err
}

func (p *prover) axis() ([]ir.Value, error) {
	e := p.expect
	if e.Axis.Source != nil {
		return explore.Ranks(e.Axis.Source).Values, nil
	}
	v := e.Axis.Var
	axis := explore.Of(p.scene.Pack.Program(), v)
	if axis.Ranged || e.Promise == ir.Ignores && !p.mayRead(v) {
		return axis.Values, nil
	}
	return nil, diag.Errorf(e.Axis.Span, "%s %s has no range of values to try", v.Keyword, v.Name).
		Hintf("Give it limits, or write @explore 0..100 above it.")
}

func (p *prover) mayRead(v *ir.Var) bool {
	if len(p.expect.After) > 0 {
		return true // through a trigger
	}
	if v.IsState {
		return p.expect.Body.Reads.Has(v.Cell())
	}
	return p.expect.Body.Stats.Has(v.Index)
}

// solve returns the distribution of the expect's expression, or a part of it.
func (p *prover) solve(n *ir.Node, at study.At) (*dist.Dist, error) {
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	p.at = at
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

func (p *prover) sweep(at study.At, values []ir.Value) (string, error) {
	e := p.expect
	verb, wanted := "rise", 1
	if e.Promise == ir.Falls {
		verb, wanted = "fall", -1
	}
	var before *dist.Dist
	moved := false
	for i, value := range values {
		now, err := p.solve(e.Body, append(slices.Clip(at), e.Axis.With(value)))
		if err != nil {
			return "", err
		}
		if i > 0 && !now.Equal(before) {
			step := fmt.Sprintf("as %s goes from %s to %s", e.Axis.Name(), values[i-1].Brief(), value.Brief())
			if e.Promise == ir.Ignores {
				return fmt.Sprintf("%s does not ignore %s: it changes %s", show.Quote(e.Body), e.Axis.Name(), step), nil
			}
			if moved = true; ir.Compare(now.Value(0), before.Value(0)) != wanted {
				return fmt.Sprintf("%s should %s, but goes from %s to %s %s", show.Quote(e.Body), verb, written(e.Body, before.Value(0)), written(e.Body, now.Value(0)), step), nil
			}
		}
		before = now
	}
	if moved || e.Promise == ir.Ignores {
		return "", nil
	}
	return fmt.Sprintf("%s should %s with %s, but stays at %s", show.Quote(e.Body), verb, e.Axis.Name(), written(e.Body, before.Value(0))), nil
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
