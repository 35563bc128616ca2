// Package explore chooses the settings at which tools try a rule, and solves
// it at them.
//
// There are two sets. The explored settings are those that a game is expected
// to meet: an Axis of values for each stat and parameter, and the states that
// rolls reach, combined in a Grid. A claim of "never" or "always" needs more,
// so Search goes through the Candidates of all that the pack allows, and returns
// a study.Coverage that says whether they stand for every case.
package explore

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

const (
	mostValues = 1000
	evenSteps  = 20
)

// Axis is the values to try, in order, with the default among them.
type Axis struct {
	Values  []ir.Value
	Ranged  bool // if not, there is just the default, or nothing
	Thinned bool // there were too many to take them all
}

// Of returns the axis of a stat, state or parameter: its @explore, every value
// that it can list, its limits, or else what the pack's sources can reach.
func Of(prog *ir.Program, v *ir.Var) Axis {
	axis := Axis{Ranged: true}
	d := &v.Domain
	chosen, explored := v.Annotation("explore")
	all, listed := allValues(v)
	switch {
	case explored:
		axis.Values = slices.DeleteFunc(slices.Clone(chosen.Items()), func(x ir.Value) bool { return !d.Allows(x) })
	case listed:
		axis.Values = slices.Clone(all)
	case d.Step.Sign() != 0:
		axis.walk(d.Lo, d.Hi, d.Step)
	case d.Limited:
		axis.span(d.Lo, d.Hi, v.Unit == ir.InPercent)
	default:
		lo, hi := Reach(prog, v)
		axis.Ranged = lo.Less(hi)
		addsPercent := func(c *ir.Change) bool { return !c.Multiply && c.Unit == ir.InPercent }
		if axis.Ranged {
			axis.span(lo, hi, v.Unit == ir.InPercent || slices.ContainsFunc(changesTo(v, prog.Sources...), addsPercent))
		}
	}
	if v.Default.Kind() != ir.Never && !slices.ContainsFunc(axis.Values, v.Default.Equal) {
		axis.Values = append(axis.Values, v.Default)
	}
	if v.Type.Ordered() {
		axis.Values = ir.Distinct(axis.Values)
	}
	return axis
}

// allValues returns every value that a variable can be set to, if they can be listed.
func allValues(v *ir.Var) (_ []ir.Value, listed bool) {
	switch d := &v.Domain; {
	case d.Items != nil:
		return d.Items, true
	case v.Type.Kind == ir.Bool:
		return []ir.Value{ir.OfBool(false), ir.OfBool(true)}, true
	case v.Type.Kind == ir.Row:
		return v.Type.Table.Rows.Items(), true
	case d.Step.Sign() != 0 && d.Hi.Sub(d.Lo).Div(d.Step).Less(num.Int(mostValues)):
		var steps Axis
		steps.walk(d.Lo, d.Hi, d.Step)
		return steps.Values, true
	}
	return nil, false
}

// Ranks returns the axis of a source: its ranks, from 0.
func Ranks(s *ir.Source) Axis {
	axis := Axis{Ranged: true}
	for rank := range s.Ranks + 1 {
		axis.Values = append(axis.Values, ir.OfInt(int64(rank)))
	}
	return axis
}

func (a *Axis) span(lo, hi num.Num, percent bool) {
	step := num.One
	if lo.Less(hi) && (percent || !lo.IsInt() || !hi.IsInt()) {
		step = hi.Sub(lo).Div(num.Int(evenSteps))
	}
	a.walk(lo, hi, step)
}

// walk takes each step from lo to hi, or an even choice of them that keeps the ends.
func (a *Axis) walk(lo, hi, step num.Num) {
	steps := hi.Sub(lo).Div(step)
	taken, small := steps.Int64()
	stride := num.One
	a.Thinned = !small || taken >= mostValues
	if a.Thinned {
		taken = mostValues - 1
		stride = steps.Div(num.Int(taken))
	}
	for i := range taken + 1 {
		a.Values = append(a.Values, ir.OfNum(lo.Add(num.Int(i).Mul(stride).Round().Mul(step))))
	}
}

// ClauseRule returns a trigger's clause, or a live amount, as a rule of its source's rank.
func ClauseRule(s *ir.Source, clause *ir.Query) *ir.Rule {
	rank := &ir.Var{
		Info: ir.Info{Keyword: "parameter", Name: "rank"}, Type: ir.NumberType, Default: ir.OfInt(1),
		Domain: ir.Domain{Limited: true, Lo: num.One, Hi: num.Int(int64(s.Ranks)), Step: num.One},
	}
	return &ir.Rule{Params: []*ir.Var{rank}, Query: *clause}
}
