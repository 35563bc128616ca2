package view

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

const mostFollowed = 10_000 // outcomes at one point of a curve

// Curve is how an answer moves with one setting, while the others stay.
type Curve struct {
	Along string `json:"along"`
	Graph *Graph `json:"graph,omitempty"` // if there is anything to draw
}

// coarseFirst orders the indexes of n points so that any first few span them all.
func coarseFirst(n int) []int {
	order := []int{0, n - 1}[:min(n, 2)]
	for stride := 64; stride > 0; stride /= 2 {
		for i := stride; i < n-1; i += 2 * stride {
			order = append(order, i)
		}
	}
	return order
}

// sample is the answer at one point of a curve.
type sample struct {
	x float64
	study.Result
	fields []fieldMean
}

// sweep solves an expression along an axis, in the work of one question. It
// also says why any points are missing.
func (s *Stage) sweep(ctx context.Context, expr string, along axis) (samples []sample, why string) {
	q, err := check.Query(s.program(), expr, nil)
	if err != nil {
		return nil, ""
	}
	solver, others := s.play.Solver(), s.without(along.Name())
	left := cmp.Or(s.play.Limits.Work, solve.DefaultWork)
	for _, i := range coarseFirst(len(along.Values)) {
		if left <= 0 || ctx.Err() != nil {
			why = "Some points are left out, to save time."
			break
		}
		answer, err := s.solveAt(ctx, solver, q, others, along, along.Values[i])
		if left -= solver.Spent(); err != nil {
			why = "Some points are left out: " + diag.All(err)[0].Message + "."
			continue
		}
		point := sample{x: float(along.Values[i].Num()), Result: study.Result{Query: q, Answer: &solve.Answer{Type: answer.Type, Summary: answer.Summary}}}
		if answer.Summary == nil {
			if point.fields = fieldMeans(answer.Type, answer.Dist); answer.Dist.Len() <= mostFollowed {
				point.Dist = answer.Dist
			}
		}
		samples = append(samples, point)
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.x, b.x) })
	return samples, why
}

// solveAt looks the axis up by name, since the pinned pack has its own declarations.
func (s *Stage) solveAt(ctx context.Context, solver *solve.Solver, q *ir.Query, others study.At, along axis, v ir.Value) (*solve.Answer, error) {
	target, problem := study.Target(s.program(), along.Name(), nil)
	if problem != nil {
		return nil, problem
	}
	a, err := s.actor(ctx, slices.Concat(study.At{target.With(v)}, others, s.laterCopies(target.Source)))
	if err != nil {
		return nil, err
	}
	return solver.Answer(ctx, q, a.Env())
}

// laterCopies returns the settings of a source's copies after its first, which
// is the one that a curve goes along.
func (s *Stage) laterCopies(source *ir.Source) study.At {
	copies := slices.DeleteFunc(slices.Clone(s.at), func(set ir.Setting) bool { return source == nil || set.Source != source })
	return copies[min(1, len(copies)):]
}

// measure is one thing that a curve follows.
type measure struct {
	id   string
	look Look
	of   func(sample) (float64, bool)
}

// measuresOf chooses what to follow: a mean, a chance, the chances of the
// likeliest outcomes or, if there are many, the means of a record's numbers.
func measuresOf(samples []sample) (all []measure, y Axis) {
	first := samples[0]
	body := first.Query.Body
	format := show.FormatOf(body)
	chance := func(v ir.Value) func(sample) (float64, bool) {
		return func(s sample) (float64, bool) { return float(shareOf(&s.Result, v)), s.Dist != nil }
	}
	many := slices.ContainsFunc(samples, func(s sample) bool { return s.Dist == nil || s.Dist.Len() > fewOutcomes })
	own := Look{Color: show.LookOfExpr(body, "").Color}
	switch {
	case first.Summary != nil:
		if y = (Axis{"Mean", format}); !body.Random && !body.IsChain() {
			y.Label = "Value"
		}
		return []measure{{"", own, func(s sample) (float64, bool) {
			if s.Summary == nil || s.Summary.Mean.Kind() == ir.Never {
				return 0, false
			}
			return float(s.Summary.Mean.Num()), true
		}}}, y
	case first.Type.Kind == ir.Bool:
		return []measure{{"", own, chance(ir.OfBool(true))}}, Axis{"Chance", "percent"}
	case many && first.fields != nil:
		for _, field := range first.fields {
			all = append(all, measure{field.name, Look{Name: field.name}, func(s sample) (float64, bool) {
				if i := slices.IndexFunc(s.fields, func(f fieldMean) bool { return f.name == field.name }); i >= 0 {
					return s.fields[i].mean, true
				}
				return 0, false
			}})
		}
		return all, Axis{Label: "Mean"}
	}
	for _, v := range tallest(samples) {
		all = append(all, measure{v.Brief(), lookOf(v, format), chance(v)})
	}
	return all, Axis{"Chance", "percent"}
}

// tallest returns the few outcomes that reach the highest chances, in order.
func tallest(samples []sample) []ir.Value {
	type peak struct {
		value ir.Value
		p     float64
	}
	byID := make(map[string]peak)
	for _, s := range samples {
		if s.Dist == nil {
			continue
		}
		for _, v := range likeliest(s.Dist, fewOutcomes) {
			i, _ := s.Dist.Find(v)
			byID[v.ID()] = peak{v, max(byID[v.ID()].p, s.Dist.Float(i))}
		}
	}
	peaks := slices.SortedFunc(maps.Values(byID), func(a, b peak) int { return cmp.Or(cmp.Compare(b.p, a.p), ir.Compare(a.value, b.value)) })
	if len(peaks) == 2 {
		peaks = peaks[1:] // the likelier one only mirrors it, and would flatten it
	}
	var values []ir.Value
	for _, p := range peaks[:min(len(peaks), fewOutcomes)] {
		values = append(values, p.value)
	}
	slices.SortFunc(values, ir.Compare)
	return values
}

func (m measure) series(samples []sample) Series {
	series := Series{ID: m.id, Look: m.look}
	for _, s := range samples {
		if y, known := m.of(s); known {
			series.add(s.x, y)
		}
	}
	return series
}

// curve draws an expression along an axis, with the pinned curves that differ.
func (p Pair) curve(ctx context.Context, expr string, along axis) *Curve {
	c := &Curve{Along: along.Name()}
	samples, why := p.Now.sweep(ctx, expr, along)
	if len(samples) < 2 {
		return c
	}
	var pinned []sample
	if p.Pinned != nil {
		pinned, _ = p.Pinned.sweep(ctx, expr, along)
	}
	measures, y := measuresOf(samples)
	g := &Graph{Kind: kindNames[plot.Curves], Title: show.LookOfExpr(samples[0].Query.Body, "").Label(), Note: why,
		X: Axis{p.Now.labelOf(along), along.format}, Y: y}
	for _, m := range measures {
		now, old := m.series(samples), m.series(pinned)
		if now.Points == nil {
			continue
		}
		if g.Series, c.Graph = append(g.Series, now), g; old.Points != nil && !slices.Equal(old.Points, now.Points) {
			old.Pinned = true
			g.Series = append(g.Series, old)
		}
	}
	return c
}
