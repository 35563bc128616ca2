// Package find asks a question backwards: what is the least value of a setting
// at which a condition holds?
//
// Up to MaxScanned steps it tries every value in turn. Beyond that it bisects,
// which is right only if the condition changes once. Where it must estimate, it
// bisects sooner, and the condition holds only where all of its interval does.
package find

import (
	"context"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

const (
	// MaxScanned is the most steps that are all tried.
	MaxScanned = 1000
	// maxEstimated is the same, if they must be estimated.
	maxEstimated = 20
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
	// MayHold is set as well if the intervals of estimates leave that open.
	MayHold  bool
	Sides    []*study.Answer // what is compared, if the condition is a single comparison
	Roughest *study.Answer   // of the sides, or else the condition's own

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
	// Open, if estimates leave it open whether a lesser value would do, is the least such.
	Open *Probe
	// Roughest is the answer, of all that the search rests on, whose kind is the roughest.
	Roughest *study.Answer
}

// Least searches for the least value at which the condition holds. The value
// is given after the other settings, and before the scene's events.
func Least(ctx context.Context, scene *study.Scene, condition string, others study.At, vary Vary) (Result, error) {
	if vary.Source == nil || vary.Source.Copies == 1 {
		others = slices.DeleteFunc(slices.Clone(others), func(s ir.Setting) bool { return s.Name() == vary.Name() })
	}
	q := &question{scene: scene.Sharing(), condition: condition, others: others, vary: vary}
	_, query, err := q.at(num.Zero)
	if err != nil {
		return Result{}, err
	}
	s := search{last: vary.Steps(), equality: query.Body.Op == ir.Eq}
	s.Solve = func(step ir.Value) (*Probe, error) { return q.try(ctx, step.Num()) }
	result := Result{Condition: query.Body}
	if result.Bisected, err = q.run(&s); err != nil {
		return Result{}, err
	}
	var probes []*Probe
	for _, point := range s.Points {
		p := point.Answer
		if point.Err != nil {
			return Result{}, point.Err
		}
		result.Roughest = rougher(result.Roughest, p.Roughest)
		if p.Holds {
			result.Found, result.Beside = p, probes[max(0, len(probes)-1):]
			return result, nil
		}
		if p.MayHold && result.Open == nil {
			result.Open = p
		}
		probes = append(probes, p)
	}
	if at := s.closest(); at >= 0 {
		result.Closest, result.Beside = probes[at], slices.Concat(probes[:1], probes[at+1:min(at+2, len(probes))])
	}
	return result, nil
}
