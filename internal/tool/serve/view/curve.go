package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
)

// Curve is how an answer moves with one setting, while the others stay.
type Curve struct {
	Along string      `json:"along"`
	Chart *plot.Chart `json:"chart,omitempty"` // if there is anything to draw
}

// actorAt looks the axis up by name, since the pinned pack has its own declarations.
func (s *Stage) actorAt(ctx context.Context, others study.At, along ir.Setting, v ir.Value) (*actor.Actor, error) {
	target, problem := study.Target(s.program(), along.Name(), nil)
	if problem != nil {
		return nil, problem
	}
	return s.actor(ctx, slices.Concat(study.At{target.With(v)}, others, s.laterCopies(target.Source)))
}

// laterCopies returns the settings of a source's copies after its first, which
// is the one that a curve goes along.
func (s *Stage) laterCopies(source *ir.Source) study.At {
	copies := slices.DeleteFunc(slices.Clone(s.at), func(set ir.Setting) bool { return source == nil || set.Source != source })
	return copies[min(1, len(copies)):]
}

// chart draws an expression along an axis, or returns nil.
func (s *Stage) chart(ctx context.Context, expr string, along ir.Setting) *plot.Chart {
	q, err := check.Query(s.program(), expr, nil)
	if err != nil {
		return nil
	}
	c := plot.Curve(s.play.Ladder().Curve(ctx, q, along, func(v ir.Value) (*eval.Env, error) {
		a, err := s.actorAt(ctx, s.without(along.Name()), along, v)
		if err != nil {
			return nil, err
		}
		return a.Env(), nil
	}), fewOutcomes)
	if c == nil {
		return nil
	}
	return drawable(c)
}

// curve draws an expression along an axis, with the pinned curves that differ.
func (p Pair) curve(ctx context.Context, expr string, q *ir.Query, along ir.Setting) *Curve {
	c := p.Now.chart(ctx, expr, along)
	if c == nil {
		return &Curve{Along: along.Name()}
	}
	if p.Now.isAddedTo(along) {
		c.X.Label = "base " + c.X.Label
	}
	if len(c.Series) == 2 && c.Y.Format == show.Percent && stack.InList(q.Body) == nil { // the likelier outcome only mirrors the other, and would flatten it
		c.Series = []plot.Series{slices.MinFunc(c.Series, func(a, b plot.Series) int { return cmp.Compare(a.Peak(), b.Peak()) })}
	}
	if p.Pinned != nil {
		addPinned(c, p.Pinned.chart(ctx, expr, along))
	}
	return &Curve{along.Name(), c}
}
