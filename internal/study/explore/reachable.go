package explore

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

const (
	mostReachable = 1000
	// mostExpansions is how often one top rule is tried at all its settings. From
	// farther states it is tried at just three.
	mostExpansions = 4 * MostCombinations
)

// Reachable is the dimension of some states and bags: what repeated rolls of the top
// rules can reach, nearest first. Stats may change between the rolls.
type Reachable struct {
	Dim
	Lowered  map[*ir.Var]bool // the number states that some roll was seen to lower
	CutShort bool             // some states or rolls were left out
	// Closed is set if rolls move each cell that these depend on, and were tried
	// at every value of all else. Only the game can then make other values.
	Closed bool
}

// transition is a top rule that can change the cells being followed.
type transition struct {
	rule  *ir.Rule
	grid  *Grid // of only what its changes depend on
	tilts Tilts
	// resets is set if it leaves the same memories, whatever it found.
	resets bool
}

// reachability is a breadth-first search of the states.
type reachability struct {
	*Reachable
	pack     *Pack
	probe    *Probe
	cells    ir.Indexes
	queue    []study.At
	seen     map[string]bool
	tooLarge map[*ir.Rule]bool // it met a limit, so it is tried no more
	floor    []ir.Value        // the least that the transitions that reset leave in each state
}

func (x *Pack) searchReachable(ctx context.Context, wanted ir.Indexes) *Reachable {
	s := &reachability{Reachable: &Reachable{Dim: Dim{Whole: true}, Lowered: map[*ir.Var]bool{}}, pack: x, probe: x.Probe(), seen: map[string]bool{}, tooLarge: map[*ir.Rule]bool{}}
	defer s.probe.Close()
	transitions := s.findTransitions(wanted)
	s.visit(&s.probe.env)
	for i := 0; i < len(s.queue) && s.goesOn(ctx); i++ {
		for _, m := range transitions {
			if m.resets && i > 0 || s.tooLarge[m.rule] {
				continue
			}
			points, count := m.grid.Point, m.grid.Len()
			if (i+1)*count > mostExpansions && count > anchors {
				points, count, s.CutShort = m.grid.anchor, anchors, true
			}
			for j := 0; j < count && !s.tooLarge[m.rule] && s.goesOn(ctx); j++ {
				if p := points(j); !m.tilts.EndsSuffice(m.grid, p) {
					s.expand(ctx, m, s.queue[i], p)
				}
			}
		}
	}
	for _, from := range s.queue {
		s.noteLowered(from, s.floor)
	}
	s.Whole = s.Whole && !s.CutShort
	s.Closed = s.Whole && s.isClosed(transitions)
	s.project(wanted)
	return s.Reachable
}

func (s *reachability) isClosed(transitions []transition) bool {
	for i := range s.cells {
		if !slices.ContainsFunc(s.queue, func(memory study.At) bool { return !memory[i].IsDefault() }) {
			return false
		}
	}
	return !slices.ContainsFunc(transitions, func(m transition) bool {
		return slices.ContainsFunc(m.grid.Dims, func(d Dim) bool {
			all, listed := allValues(d.Var)
			return !listed || len(all) > len(d.Options) || !staysOnSteps(s.pack.Program, d.Var)
		})
	})
}

func (s *reachability) goesOn(ctx context.Context) bool {
	stops := ctx.Err() != nil || len(s.seen) > mostReachable || s.probe.spent > s.pack.limits.Work
	s.CutShort = s.CutShort || stops
	return !stops
}

// findTransitions also widens the cells to all that the wanted ones depend on.
func (s *reachability) findTransitions(wanted ir.Indexes) []transition {
	for s.cells = wanted; ; {
		var rules []*ir.Rule
		for _, cell := range s.cells {
			rules = append(rules, s.pack.setters[cell]...)
		}
		slices.SortFunc(rules, func(a, b *ir.Rule) int { return a.Index - b.Index })
		rules = slices.Compact(rules)
		causes, wider := make([]ir.Effects, len(rules)), s.cells
		for i, rule := range rules {
			causes[i] = flow.Causes(rule, s.cells)
			wider = ir.Union(wider, causes[i].Reads)
		}
		if len(wider) > len(s.cells) {
			s.cells = wider
			continue
		}
		var transitions []transition
		for i, rule := range rules {
			dims, tried := s.pack.inputs(rule, causes[i])
			s.CutShort = s.CutShort || !tried
			if tried {
				access := s.pack.liveness.Of(rule.Body)
				grid := NewGrid(dims)
				m := transition{rule, grid, TiltsOf(rule, grid), len(access.Exposed) == 0 && len(ir.Union(access.Killed, s.cells)) == len(access.Killed)}
				transitions, s.Whole = append(transitions, m), s.Whole && m.grid.Complete()
			}
		}
		return transitions
	}
}

func (s *reachability) expand(ctx context.Context, m transition, from study.At, p Point) {
	s.probe.Apportion(s.pack.limits.Work, m.grid.Len())
	steps, err := s.probe.steps(ctx, m.rule, s.pack.withoutResult(m.rule), append(m.grid.Setup(p), from...))
	if err != nil {
		// The roll might have worked with other values of what was left out of its grid.
		s.Whole, s.CutShort = false, s.CutShort || diag.IsLimit(err)
		s.tooLarge[m.rule] = diag.IsLimit(err)
	}
	for _, step := range steps {
		s.noteLowered(from, step.Env.State)
		s.visit(step.Env)
		if m.resets {
			s.lowerFloor(step.Env.State)
		}
	}
}

// noteLowered takes in a roll that leaves some states, or nil for none.
func (s *reachability) noteLowered(from study.At, left []ir.Value) {
	for _, c := range from {
		if v := c.Var; v != nil && left != nil && left[v.Index].Num().Less(c.Value().Num()) {
			s.Lowered[v] = true
		}
	}
}

func (s *reachability) lowerFloor(left []ir.Value) {
	if s.floor == nil {
		s.floor = slices.Clone(left)
	}
	for i, v := range left {
		if v.Num().Less(s.floor[i].Num()) {
			s.floor[i] = v
		}
	}
}

func (s *reachability) visit(env *eval.Env) {
	key := solve.AppendKey(nil, env, s.cells)
	if s.seen[string(key)] || len(s.seen) > mostReachable {
		return
	}
	s.seen[string(key)] = true
	if len(s.queue) < mostReachable {
		memory := make(study.At, len(s.cells))
		for i, cell := range s.cells {
			memory[i] = ir.SettingOf(s.pack.Cell(int(cell)), cellValue(env, int(cell)))
		}
		s.queue = append(s.queue, memory)
	} else {
		s.CutShort = true
	}
}

// project keeps the wanted cells of each memory, without repeats.
func (s *reachability) project(wanted ir.Indexes) {
	seen := map[string]bool{}
	for _, memory := range s.queue {
		var kept study.At
		for i, c := range memory {
			if wanted.Has(int(s.cells[i])) {
				kept = append(kept, c)
			}
		}
		if id := kept.ID(); !seen[id] {
			seen[id], s.Options = true, append(s.Options, kept)
		}
	}
}
