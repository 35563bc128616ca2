package promise

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study/explore"
)

// relaysOf returns the sources, but for those given, whose live amounts can
// carry a change of a promise's axis to a stat that the reading's rules read.
func relaysOf(r explore.Reading, e *ir.Expect) (relays []*ir.Source) {
	var moved, read ir.Indexes
	if source := e.Axis.Source; source != nil {
		moved = flow.StatsMoved(source)
	} else if !e.Axis.Var.IsState {
		moved = ir.Indexes{int32(e.Axis.Var.Index)}
	}
	for _, rule := range r.Rules {
		read = ir.Union(read, rule.Body.Stats)
	}
	moved, read = flow.Downstream(moved, r.Program.Sources...), flow.Upstream(read, r.Program.Sources...)
	for _, source := range r.Program.Sources {
		if slices.ContainsFunc(r.Given, func(s ir.Setting) bool { return s.Source == source }) {
			continue
		}
		for change := range flow.Changes(source) {
			if change.Live != nil && change.Live.Body.Stats.Meets(moved) && read.Has(change.Stat.Index) {
				relays = append(relays, source)
				break
			}
		}
	}
	return relays
}
