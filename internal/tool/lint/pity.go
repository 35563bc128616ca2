package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// stuckRun is how many sure wins in a row show that a counter is stuck.
const stuckRun = 100

// bestResult returns true, or the last ranked row, if the rule gives such results.
func bestResult(rule *ir.Rule) (ir.Value, bool) {
	if t := rule.Body.Type; isRanked(t) && t.Table.Len() > 0 {
		return ir.OfRow(t.Table, t.Table.Len()-1), !prefersLower(rule)
	}
	return ir.OfBool(true), rule.Body.Type.Kind == ir.Bool && !prefersLower(rule)
}

func isSure(rule *ir.Rule, d *dist.Dist) bool {
	best, ok := bestResult(rule)
	return ok && d.Len() == 1 && d.Value(0).Equal(best)
}

// mayStick reports whether a rule has a best result, and reads a count that no roll was seen to lower.
func (l *linter) mayStick(rule *ir.Rule) bool {
	_, hasBest := bestResult(rule)
	return hasBest && slices.ContainsFunc(rule.Body.Reads, func(cell int32) bool {
		state, ok := l.Cell(int(cell)).(*ir.Var)
		return ok && state.Type.Kind == ir.Number && !l.Reachable(l.ctx, rule.Body.Reads).Lowered[state]
	})
}

func (l *linter) findStuckPity() {
	settled := map[*ir.Var]bool{} // one row speaks for a state that is per a table
	for _, state := range l.States {
		whole := cmp.Or(state.Of, state)
		if state.Type.Kind != ir.Number || settled[whole] {
			continue
		}
		faults, partly := len(l.faults), len(l.partly)
		for _, t := range l.trials {
			if t.sure != nil && !t.excused && t.rule.Body.Reads.Has(state.Cell()) && l.onlyRises(state) && l.judgePity(state, t) {
				break
			}
		}
		settled[whole] = len(l.faults) > faults || len(l.partly) > partly
	}
}

func (l *linter) onlyRises(state *ir.Var) bool {
	unseen := slices.ContainsFunc(l.Setters(state.Cell()), func(rule *ir.Rule) bool {
		t := l.trials[rule.Index]
		return !t.solved || t.limit != nil || t.failing || t.excused
	})
	return !unseen && !l.Reached(l.ctx, state).Lowered[state]
}

// searchLowering looks beyond the explored settings for a roll that lowers a state.
func (l *linter) searchLowering(state *ir.Var) (lowered bool, all study.Coverage) {
	probe, cell := l.SearchProbe(), ir.Indexes{int32(state.Cell())}
	probe.ByItem = true // only the state that is left is looked at
	for _, rule := range l.Setters(state.Cell()) {
		counts := explore.Candidates(l.Reading(state, rule))
		// A rule that does not read the state may still lower it.
		counts.Whole = counts.Whole && rule.Body.Reads.Has(state.Cell())
		if !l.Reached(l.ctx, state).CutShort || len(counts.Options) == 1 {
			counts = l.onlyReached(counts)
		}
		others := slices.DeleteFunc(l.inputs(rule), func(d explore.Dim) bool { return d.Var == state })
		lowered, coverage := l.search(probe, slices.Insert(others, 0, counts), func(setup study.At) (bool, error) {
			d, err := probe.Outcomes(l.ctx, rule, setup, cell)
			return err == nil && ir.Compare(d.Part(1).Value(0), setup[0].Value()) < 0, err
		})
		if lowered {
			return true, coverage
		}
		all = all.And(coverage)
	}
	return false, all
}

// streak asks whether a rule stays sure as play goes on.
type streak struct {
	*linter
	probe   *explore.Probe
	rule    *ir.Rule
	setters []*ir.Rule
	cells   ir.Indexes
}

// judgePity reports a state if it leaves the rule sure for good, and returns whether that is settled.
func (l *linter) judgePity(state *ir.Var, t *trial) bool {
	s := streak{linter: l, probe: l.Probe(), rule: t.rule, setters: l.setters(t.rule), cells: t.rule.Body.Reads}
	defer s.probe.Close()
	s.probe.ByItem = true // for a chest among the setters
	for _, setter := range s.setters {
		s.cells = ir.Union(s.cells, setter.Body.Reads)
	}
	slices.SortStableFunc(t.sure, t.grid.Compare)
	for _, p := range t.sure {
		setup, stats := t.grid.Setup(p), t.grid.Setup(p[:len(p)-1])
		first, err := s.probe.Results(l.ctx, t.rule, stats)
		if err != nil || first.Len() == 1 {
			continue
		}
		// Another state may be what makes it sure.
		count := setup[slices.IndexFunc(setup, func(c ir.Setting) bool { return c.Var == state })]
		causes := s.sureAt(append(slices.Clip(stats), count)) || !s.sureAt(append(slices.Clip(setup), ir.SettingOf(state, state.Default)))
		if causes && s.lasts(stats, setup[len(stats):]) {
			lowered, coverage := l.searchLowering(state)
			if lowered {
				return true
			}
			best, _ := bestResult(t.rule)
			claim := fmt.Sprintf("%s goes from giving %s %s of the time to giving it every time, as no roll lowers %s",
				t.rule.Name, best.Brief(), show.Percent.Figure(first.Of(best), 3), state.Name)
			l.add(pityStuck, &state.Info, diag.Errorf(state.Span, "%s", show.Qualified(claim, coverage)).
				Hintf("Start it again after a win, as in: set %s = if won then %s else %s + 1", state.Name, state.Default.Brief(), state.Name), setup)
			return true
		}
		if s.probe.Exhausted() {
			l.partly = append(l.partly, state.Name)
			break
		}
	}
	return false
}

// setters returns the top rules that change what a rule reads: those that roll it, if there are any.
func (l *linter) setters(rule *ir.Rule) []*ir.Rule {
	var own, others []*ir.Rule
	for _, r := range l.Rules {
		if !l.IsTop(r) || !r.Body.Sets.Meets(rule.Body.Reads) || l.trials[r.Index].grid == nil {
			continue
		}
		uses := flow.Uses{}
		uses.Add(r.Body)
		if r == rule || uses[rule] {
			own = append(own, r)
		} else {
			others = append(others, r)
		}
	}
	if own == nil {
		return others
	}
	return own
}

func (s *streak) sureAt(setup study.At) bool {
	d, err := s.probe.Results(s.ctx, s.rule, setup)
	return err == nil && isSure(s.rule, d)
}

// lasts reports whether the rule is sure in every memory within a run of rolls from one.
func (s *streak) lasts(stats, memory study.At) bool {
	const mostMemories = 20 * stuckRun // beyond this, those already in hand stand for the rest
	level, seen := []study.At{memory}, map[string]bool{}
	for range stuckRun {
		var next []study.At
		for _, from := range level {
			setup := slices.Concat(stats, from)
			if s.probe.Exhausted() || !s.sureAt(setup) {
				return false
			}
			for _, setter := range s.setters {
				d, err := s.probe.Outcomes(s.ctx, setter, setup, s.cells)
				if err != nil {
					return false
				}
				for i := range d.Len() {
					left := d.Value(i).Items()[1:]
					if key := ir.OfList(left).ID(); !seen[key] && (len(seen) < mostMemories || next == nil) {
						seen[key], next = true, append(next, s.memory(left))
					}
				}
			}
		}
		level = next
	}
	return true
}

func (s *streak) memory(values []ir.Value) study.At {
	memory := make(study.At, len(values))
	for i, cell := range s.cells {
		memory[i] = ir.SettingOf(s.Cell(int(cell)), values[i])
	}
	return memory
}
