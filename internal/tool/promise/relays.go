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
	movers := []*ir.Var{e.Axis.Var}
	if source := e.Axis.Source; source != nil {
		movers = append(flow.StatsChanged(source), source.Rank)
	}
	for _, stat := range movers {
		if !stat.IsState {
			moved = ir.Union(moved, ir.Indexes{int32(stat.Index)})
		}
	}
	for _, rule := range r.Rules {
		read = ir.Union(read, rule.Body.Stats)
	}
	for known := -1; known < len(moved)+len(read); {
		known = len(moved) + len(read)
		for change := range flow.Changes(r.Program.Sources...) {
			if change.Live != nil && change.Live.Body.Stats.Meets(moved) {
				moved = ir.Union(moved, ir.Indexes{int32(change.Stat.Index)})
			}
			if change.Live != nil && read.Has(change.Stat.Index) {
				read = ir.Union(read, change.Live.Body.Stats)
			}
		}
	}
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
