package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/stack"
)

// Curve is how an answer moves along an axis, while the other settings stay.
type Curve struct {
	Along   string      `json:"along"`
	Chart   *plot.Chart `json:"chart,omitempty"` // if there is anything to draw
	Caption string      `json:"caption"`
}

// curveKey is the same for as long as all that a question's curve depends on is.
func (c cast) curveKey(question Question, along axis) string {
	side := func(s *Stage) string {
		if s == nil {
			return ""
		}
		fixed := s.at
		if len(s.play.After) == 0 {
			source, _ := s.program().ByName[along.Name()].(*ir.Source)
			fixed = append(s.without(along.Name()), s.laterCopies(source)...)
		}
		return s.key(question, fixed)
	}
	return digest(along.Name(), ir.OfList(along.Values).ID(), side(c.Now), side(c.Pinned))
}

// curve draws a question along an axis, with the pinned curves that differ.
func (c cast) curve(ctx context.Context, question Question, q *ir.Query, along axis) *Curve {
	curve := &Curve{Along: along.Name(), Chart: c.now.chart(ctx, question, along)}
	chart := curve.Chart
	if chart == nil {
		return curve
	}
	if len(chart.Series) == 2 && chart.Y.Format == show.Percent && stack.InList(q.Body) == nil { // the outcome that starts likelier only mirrors the other, and would flatten it
		chart.Series = []plot.Series{slices.MinFunc(chart.Series, func(a, b plot.Series) int { return cmp.Compare(a.Points[0].Y, b.Points[0].Y) })}
	}
	if c.Pinned != nil {
		addPinned(chart, c.pinned.chart(ctx, question, along))
	}
	curve.Caption = c.caption(func(s *Stage) string {
		set := settingsOf(s.without(along.Name()), "")
		source, _ := s.program().ByName[along.Name()].(*ir.Source)
		if later := s.laterCopies(source); len(later) > 0 {
			set["other copies of "+source.Name] = settingsOf(later, "")[source.Name]
		}
		return s.describe(set, s.scene.After)
	})
	return curve
}

// chart draws a question along an axis, or returns nil.
func (p player) chart(ctx context.Context, question Question, along axis) *plot.Chart {
	q, err := p.query(question)
	if err != nil {
		return nil
	}
	curve := p.play.Ladder().Curve(ctx, q, along.Setting, func(x ir.Value) (*eval.Env, error) { return p.envAt(ctx, along, x) })
	if c := plot.Curve(curve, fewOutcomes); c != nil {
		return drawable(c)
	}
	return nil
}
