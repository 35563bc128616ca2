package view

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

const mostSteps = 100 // along a curve

// axis is what curves can go along: a stat's total, a state, or the rank of a source's first copy.
type axis struct {
	ir.Setting
	stats ir.Indexes // those that move with it
}

// axesOf returns the axis that was chosen, if the pack has it, and then those of luck.
func axesOf(prog *ir.Program, chosen string) (axes []axis) {
	if target, err := study.Target(prog, chosen, nil); err == nil && (target.Source != nil || isNumber(target.Var)) {
		axes = append(axes, newAxis(prog, target))
	}
	for _, v := range prog.Stats {
		if v.Flag("luck") && !v.Flag("hidden") && isNumber(v) && v.Name != chosen {
			axes = append(axes, newAxis(prog, ir.Setting{Var: v}))
		}
	}
	return axes
}

func isNumber(v *ir.Var) bool { return v.Type.Kind == ir.Number }

func newAxis(prog *ir.Program, target ir.Setting) axis {
	var stats ir.Indexes
	if target.Source != nil {
		stats = flow.StatsMoved(target.Source)
	} else if !target.Var.IsState {
		stats = ir.Indexes{int32(target.Var.Index)}
	}
	return axis{target, flow.Downstream(stats, prog.Sources...)}
}

func (a axis) moves(n *ir.Node) bool {
	return n.Stats.Meets(a.stats) || a.Var != nil && a.Var.IsState && n.Reads.Has(a.Var.Cell())
}

// Moved returns the rules and bags that the chosen axis moves or, without one, that any luck does.
func (s *Stage) Moved(chosen string) []string {
	prog, names := s.program(), []string{}
	axes := axesOf(prog, chosen)
	if len(axes) > 0 && axes[0].Name() == chosen {
		axes = axes[:1]
	}
	add := func(name string, body *ir.Node) {
		if slices.ContainsFunc(axes, func(a axis) bool { return a.moves(body) }) {
			names = append(names, name)
		}
	}
	for _, rule := range prog.Rules {
		add(rule.Name, rule.Body)
	}
	for _, bag := range prog.Bags {
		add(bag.Name, bag.Body)
	}
	return names
}

// position returns where an actor is on the axis.
func (a axis) position(of *actor.Actor) ir.Value {
	if a.Source != nil {
		rank, _ := of.Rank(a.Source, 1)
		return ir.OfInt(int64(rank))
	}
	v, _ := of.Get(a.Var)
	return v
}

// around gives the axis its values, which take in an actor's position.
func (a axis) around(of *actor.Actor) axis {
	if a.Source != nil {
		a.Values = explore.Evenly(explore.Ranks(a.Source).Values, mostSteps+1)
	} else {
		a.Values = explore.Across(of.Pack().Program(), a.Var, a.position(of), mostSteps)
	}
	return a
}

// envAt returns what rules would see at a value of an axis. It looks that up by
// name, since the pinned pack has its own declarations.
func (p player) envAt(ctx context.Context, along axis, x ir.Value) (*eval.Env, error) {
	target, problem := study.Target(p.program(), along.Name(), nil)
	if problem != nil {
		return nil, problem
	}
	if target.Source != nil {
		a, err := p.actorAt(ctx, slices.Concat(study.At{target.With(x)}, p.without(along.Name()), p.laterCopies(target.Source)))
		return a.Env(), err
	}
	if !isNumber(target.Var) {
		return nil, diag.Errorf(diag.Span{}, "%s is not a number", along.Name())
	}
	// Triggers may read the setting, so the events are played again with it moved as far as the total is.
	a, shift := p.actor, x.Num().Sub(axis{Setting: target}.position(p.actor).Num())
	if start := ir.OfNum(p.start(target.Var).Num().Add(shift)); len(p.play.After) > 0 && target.Var.Domain.Allows(start) {
		var err error
		if a, err = p.actorAt(ctx, append(p.without(along.Name()), target.With(start))); err != nil {
			return nil, err
		}
	}
	return a.Suppose(target.Var, x)
}

// start returns a variable's value before any source or event.
func (s *Stage) start(v *ir.Var) ir.Value {
	value := v.Default
	for _, set := range s.at {
		if set.Var == v {
			value = set.Value()
		}
	}
	return value
}

// laterCopies returns the settings of a source's copies after its first.
func (s *Stage) laterCopies(source *ir.Source) study.At {
	copies := slices.DeleteFunc(slices.Clone(s.at), func(set ir.Setting) bool { return source == nil || set.Source != source })
	return copies[min(1, len(copies)):]
}
