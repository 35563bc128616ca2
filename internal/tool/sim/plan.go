package sim

import (
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// timeSlices is how many parts of a run a stat is averaged over.
const timeSlices = 60

// plan is a checked Spec, and all that its runs share.
type plan struct {
	Spec
	lasting time.Duration
	edges   []time.Duration // of the slices of time, from 0 to lasting
	lines   []line
	tallies []tallied
	actions int64    // in an average run
	given   study.At // what the settings leave of the scenario's
	builds  []*build
	sources []*ir.Source // held at some time in some build, and with triggers
	moving  []*ir.Var    // the stats that may change during a run
}

// line is a line of the scenario that happens at all.
type line struct {
	*ir.Line
	times  int64         // unless they are random
	period time.Duration // if it is a whole number of nanoseconds
	gap    float64       // the same, near enough for a random one
	tally  int
}

// tallied is an expression. Lines that write it alike share it.
type tallied struct {
	text   string
	query  *ir.Query
	roll   *actor.Roll
	times  int64 // in a run, besides those at random moments
	random bool  // some are at random moments
}

// build is one combination of settings.
type build struct {
	at    study.At
	start *actor.Actor // only ever cloned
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
	p := &plan{Spec: spec, lasting: ir.Duration(s.Lasting)}
	parts := min(timeSlices, p.lasting)
	for i := range parts + 1 {
		p.edges = append(p.edges, p.lasting/parts*i+p.lasting%parts*i/parts)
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

func (p *plan) addLines() error {
	s, tallies := p.Scenario, make(map[string]int)
	for _, written := range s.Lines {
		l, times := line{Line: written}, num.One
		if l.Timing != ir.AtTime {
			times = s.Lasting.FloorDiv(l.Time)
		} else if s.Lasting.Less(l.Time) {
			times = num.Zero
		}
		total := times.Add(num.Int(p.actions))
		if num.Int(maxActions).Less(total) {
			return diag.Limitf(l.Span, "a run of %s would take %s actions or more, and the limit is %s",
				s.Name, show.Grouped(show.Digits(total, 3)), show.Whole(int64(maxActions))).
				Hintf("Make this happen less often, or the scenario shorter.")
		}
		p.actions, _ = total.Int64()
		nanoseconds := l.Time.Mul(num.Int(int64(time.Second)))
		if l.Timing == ir.AboutEvery {
			l.gap = min(nanoseconds.Float64(), 1e300)
		} else {
			l.times, _ = times.Int64()
		}
		if whole, ok := nanoseconds.Int64(); ok {
			l.period = time.Duration(whole)
		}
		if l.Tally != nil {
			text := strings.ReplaceAll(l.Tally.Body.Span.Text(), "\r\n", "\n")
			if _, found := tallies[text]; !found {
				tallies[text] = len(p.tallies)
				p.tallies = append(p.tallies, tallied{text: text, query: l.Tally, roll: p.Pack.Prepare(l.Tally)})
			}
			l.tally = tallies[text]
			t := &p.tallies[l.tally]
			t.times, t.random = t.times+l.times, t.random || l.Timing == ir.AboutEvery
		}
		if l.times > 0 || l.Timing == ir.AboutEvery {
			p.lines = append(p.lines, l)
		}
	}
	return nil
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
		b := &build{at, p.Pack.NewActor(0)}
		if err := slices.Concat(p.given, at).Apply(b.start); err != nil {
			return at.Blame(err)
		}
		p.builds = append(p.builds, b)
	}
	return nil
}

// findWhatMoves spares runs from watching the rest of the pack.
func (p *plan) findWhatMoves() {
	held, moves := make(map[*ir.Source]bool), make(map[*ir.Var]bool)
	mark := func(changes []ir.Change) {
		for _, change := range changes {
			moves[change.Stat] = true
		}
	}
	for _, b := range p.builds {
		for _, h := range b.start.Sources() {
			held[h.Source] = true
		}
	}
	for _, l := range p.lines {
		if s := l.Setting; s != nil && s.Source != nil {
			held[s.Source] = true
			mark(s.Source.Changes)
		} else if s != nil {
			moves[s.Var] = true
		}
	}
	prog := p.Pack.Program()
	for _, source := range prog.Sources {
		if held[source] && len(source.Triggers) > 0 {
			p.sources = append(p.sources, source)
			for _, t := range source.Triggers {
				mark(t.Changes)
			}
		}
	}
	p.moving = slices.DeleteFunc(slices.Clone(prog.Stats), func(v *ir.Var) bool { return !moves[v] })
}

// holds reports whether a build has a source at some time in a run.
func (p *plan) holds(b *build, source *ir.Source) bool {
	return slices.ContainsFunc(b.start.Sources(), func(h actor.Held) bool { return h.Source == source }) ||
		slices.ContainsFunc(p.lines, func(l line) bool { return l.Setting != nil && l.Setting.Source == source })
}

// watched returns the moving stats that can be averaged.
func (p *plan) watched() []*ir.Var {
	return slices.DeleteFunc(slices.Clone(p.moving), func(v *ir.Var) bool { return v.Type.Kind != ir.Number })
}
