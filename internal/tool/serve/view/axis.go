package view

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

const mostSteps = 100 // along a curve

// axisFor returns what a question's curve goes along: the stat or source that
// was chosen if it matters here, or else the first luck that does.
func (s *Stage) axisFor(q *ir.Query, chosen string) (ir.Setting, bool) {
	prog := s.program()
	changers := changersOf(prog)
	changedBy := func(name string) bool {
		return slices.ContainsFunc(q.Body.Stats, func(stat int32) bool { return slices.Contains(changers[prog.Stat(int(stat)).Name], name) })
	}
	reads := func(v *ir.Var) bool {
		if v.IsState {
			return q.Body.Reads.Has(v.Cell())
		}
		return q.Body.Stats.Has(v.Index) || changedBy(v.Name)
	}
	switch target, err := study.Target(prog, chosen, nil); {
	case err != nil:
	case target.Var != nil && target.Var.Type.Kind == ir.Number && reads(target.Var):
		return s.axisOf(target.Var), true
	case target.Source != nil && changedBy(chosen):
		return ir.Setting{Source: target.Source, Values: explore.Evenly(explore.Ranks(target.Source).Values, mostSteps+1)}, true
	}
	for _, v := range prog.Stats {
		if v.Flag("luck") && v.Type.Kind == ir.Number && reads(v) {
			return s.axisOf(v), true
		}
	}
	return ir.Setting{}, false
}

func (s *Stage) axisOf(v *ir.Var) ir.Setting {
	present := explore.Start(s.program(), v)
	for _, set := range s.at { // a value may be typed beyond the slider's ends
		if set.Var == v {
			present = set.Value()
		}
	}
	return ir.Setting{Var: v, Values: explore.Across(s.program(), v, present, mostSteps)}
}

// isAddedTo reports whether a source that is held changes the stat of an axis,
// so that it is only the base that moves.
func (s *Stage) isAddedTo(along ir.Setting) bool {
	if along.Var == nil || along.Var.IsState {
		return false
	}
	changers := changersOf(s.program())[along.Var.Name]
	return slices.ContainsFunc(s.at, func(set ir.Setting) bool { return slices.Contains(changers, set.Name()) })
}
