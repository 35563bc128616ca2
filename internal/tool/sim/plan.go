package sim

import (
	"slices"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

// timeSlices is how many parts of a run a stat is averaged over.
const timeSlices = 60

// plan is a checked Spec, and all that its runs share.
type plan struct {
	Spec
	lasting time.Duration
	edges   []time.Duration // of the slices of time, from 0 to lasting
	until   *actor.Roll     // or nil
	lines   []line          // that have a time
	atEnd   []line
	tallies []tallied
	actions int64    // that an average run is sure to take
	open    bool     // it may take more, so each run counts its own
	given   study.At // what the settings leave of the scenario's
	builds  []*build
	gained  map[*ir.Source]bool // by some statement
	sources []*ir.Source        // held at some time in some build, and with triggers
	moving  []*ir.Var           // the stats and ranks that may change during a run
}

// build is one combination of settings.
type build struct {
	at    study.At
	start *actor.Actor        // only ever cloned
	held  map[*ir.Source]bool // at the start
}

func newPlan(spec Spec) (*plan, error) {
	const year = 365 * 24 * 3600
	s := spec.Scenario
	if spec.Runs < 1 || spec.Runs > maxRuns {
		return nil, diag.Errorf(diag.Span{}, "cannot play %d runs", spec.Runs).Hintf("Ask for 1 to %d.", int64(maxRuns))
	}
	if num.Int(maxYears * year).Less(s.Lasting) {
		return nil, diag.Limitf(s.Span, "scenario %s lasts more than %d years", s.Name, maxYears).Hintf("Make it shorter.")
	}
	p := &plan{Spec: spec, lasting: ir.Duration(s.Lasting), gained: make(map[*ir.Source]bool)}
	p.edges = make([]time.Duration, min(timeSlices, p.lasting)+1)
	divide(p.lasting, p.edges)
	if s.Until != nil {
		p.until, p.open = spec.Pack.Prepare(s.Until), true
	}
	if err := p.addLines(); err != nil {
		return nil, err
	}
	if err := p.addBuilds(); err != nil {
		return nil, err
	}
	p.findWhatMoves()
	return p, nil
}

func (p *plan) addBuilds() error {
	ats, err := study.Combinations(p.Settings)
	if err != nil {
		return err
	}
	if len(ats) > maxBuilds {
		return diag.Limitf(diag.Span{}, "these settings combine in %d ways, and a simulation compares at most %d", len(ats), maxBuilds).
			Hintf("List fewer values, or use a larger step.")
	}
	p.given = slices.DeleteFunc(slices.Clone(p.Scenario.Given), func(given ir.Setting) bool {
		return slices.ContainsFunc(p.Settings, func(s ir.Setting) bool { return s.Name() == given.Name() })
	})
	for _, at := range ats {
		b := &build{at, p.Pack.NewActor(0), make(map[*ir.Source]bool)}
		if err := slices.Concat(p.given, at).Apply(b.start); err != nil {
			return at.Blame(err)
		}
		for _, h := range b.start.Sources() {
			b.held[h.Source] = true
		}
		p.builds = append(p.builds, b)
	}
	return nil
}

// findWhatMoves spares runs from watching the rest of the pack.
func (p *plan) findWhatMoves() {
	prog := p.Pack.Program()
	var moves ir.Indexes
	mark := func(v *ir.Var) { moves = ir.Union(moves, ir.Indexes{int32(v.Index)}) }
	for s := range flow.Statements(p.Scenario) {
		if v := s.Setting.Var; v != nil && !v.IsState {
			mark(v)
		}
	}
	held := slices.DeleteFunc(slices.Clone(prog.Sources), func(source *ir.Source) bool {
		return !slices.ContainsFunc(p.builds, func(b *build) bool { return p.holds(b, source) })
	})
	for _, source := range held {
		if p.gained[source] {
			moves = ir.Union(moves, flow.StatsMoved(source))
		}
		if len(source.Triggers) > 0 {
			p.sources = append(p.sources, source)
		}
		for _, t := range source.Triggers {
			for _, change := range t.Changes {
				mark(change.Stat)
			}
		}
	}
	for _, i := range flow.Downstream(moves, held...) {
		p.moving = append(p.moving, prog.Stat(int(i)))
	}
}

// holds reports whether a build may have a source at some time in a run.
func (p *plan) holds(b *build, source *ir.Source) bool {
	return p.gained[source] || b.held[source]
}

// watched returns the moving stats that can be averaged.
func (p *plan) watched() []*ir.Var {
	return slices.DeleteFunc(slices.Clone(p.moving), func(v *ir.Var) bool { return v.Type.Kind != ir.Number || v.Source != nil })
}
