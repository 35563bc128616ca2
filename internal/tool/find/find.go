// Package find asks a question backwards: what is the least value of a setting
// at which a condition holds?
//
// Up to MaxScanned steps it tries every value in turn. Beyond that it bisects,
// which is right only if the condition changes once.
package find

import (
	"context"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

const (
	// MaxScanned is the most steps that are all tried.
	MaxScanned = 1000
	// maxStepBits keeps a bisection to some hundreds of tries.
	maxStepBits = 128
)

// Vary is what to change, and over which values.
type Vary struct {
	ir.Setting // with no values
	study.Range
}

// ParseVary reads NAME=A..B[:STEP]. A name that the pack lacks is a free
// variable if the condition uses it.
func ParseVary(prog *ir.Program, flag, condition string) (Vary, error) {
	mentioned, err := check.Names(condition)
	if err != nil {
		return Vary{}, err
	}
	v, problem := parseVary(prog, flag, mentioned)
	if problem != nil {
		problem.Message = "--vary " + diag.Shorten(flag, 60) + ": " + problem.Message
		return Vary{}, problem
	}
	return v, nil
}

func parseVary(prog *ir.Program, flag string, mentioned []string) (v Vary, err *diag.Error) {
	name, values, hasValues := strings.Cut(flag, "=")
	if !hasValues {
		return v, diag.Errorf(diag.Span{}, "this has no range").Hintf("Write NAME=A..B, as in --vary luck=0..600.")
	}
	if v.Setting, err = study.Target(prog, strings.TrimSpace(name), mentioned); err != nil {
		return v, err
	}
	if v.Range, err = study.ParseRange(values); err != nil {
		return v, err
	}
	if v.Steps().Bits() > maxStepBits {
		return v, diag.Limitf(diag.Span{}, "this is more than 2^%d steps", maxStepBits).Hintf("Use a larger step or a shorter range.")
	}
	// If these are within the limits and on their steps, all are.
	for _, step := range []num.Num{num.Zero, num.Min(num.One, v.Steps()), v.Steps()} {
		if _, err := v.Accept(diag.Span{}, ir.OfNum(v.At(step))); err != nil {
			return v, err
		}
	}
	return v, nil
}

// Probe is the condition at one value.
type Probe struct {
	Value num.Num
	Holds bool
	Sides []ir.Value // what is compared, if the condition is a single comparison

	step num.Num
	err  error // why there is nothing else to say
	// excess is how far the left side is above the right, if they are measured.
	excess   num.Num
	measured bool
}

// Result is the end of a search.
type Result struct {
	Condition *ir.Node
	Found     *Probe // nil if no value will do
	// Closest, if none will, is the least of those that came nearest. It is nil
	// unless the condition is a single comparison of numbers or rows.
	Closest *Probe
	// Beside holds what is worth showing with those: the value before the one
	// found, or else the first value and the one after the closest.
	Beside   []*Probe
	Bisected bool
}

// Least searches for the least value at which the condition holds. The value
// is given after the other settings, and before the scene's events.
func Least(ctx context.Context, scene *study.Scene, condition string, others study.At, vary Vary) (Result, error) {
	if vary.Source == nil || vary.Source.Copies == 1 {
		others = slices.DeleteFunc(slices.Clone(others), func(s ir.Setting) bool { return s.Name() == vary.Name() })
	}
	q := question{scene.Sharing(), condition, others, vary}
	_, query, err := q.at(num.Zero)
	if err != nil {
		return Result{}, err
	}
	s := search{last: vary.Steps(), equality: query.Body.Op == ir.Eq}
	s.try = func(step num.Num) (*Probe, error) { return q.try(ctx, step) }
	result := Result{Condition: query.Body, Bisected: num.Int(MaxScanned).Less(s.last)}
	if result.Bisected {
		err = s.bisect()
	} else {
		err = s.scan()
	}
	if err != nil {
		return Result{}, err
	}
	if at := s.firstDecisive(); at >= 0 {
		if err := s.probes[at].err; err != nil {
			return Result{}, err
		}
		result.Found, result.Beside = s.probes[at], s.probes[max(0, at-1):at]
	} else if at := s.closest(); at >= 0 {
		result.Closest, result.Beside = s.probes[at], slices.Concat(s.probes[:1], s.probes[at+1:min(at+2, len(s.probes))])
	}
	return result, nil
}

// question is a condition, and all that it is asked at.
type question struct {
	scene     *study.Scene
	condition string
	others    study.At
	vary      Vary
}

// at returns the settings after so many steps, and the condition there.
func (q question) at(step num.Num) (study.At, *ir.Query, error) {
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

func (q question) try(ctx context.Context, step num.Num) (*Probe, error) {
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
	var values []ir.Value
	env, solver := a.Env(), q.scene.Solver()
	for _, part := range parts {
		only, err := solver.Steps(ctx, &ir.Query{Body: part, Slots: query.Slots}, env)
		if err != nil {
			return nil, at.Blame(err)
		}
		values, env = append(values, only[0].Value), only[0].Env
	}
	probe := &Probe{Value: q.vary.At(step), Holds: values[0].Bool(), step: step}
	if body.Op.Compares() {
		probe.Holds, probe.Sides = eval.Holds(body.Op, ir.Compare(values[0], values[1])), values
		probe.excess, probe.measured = difference(values[0], values[1])
	}
	return probe, ctx.Err()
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
