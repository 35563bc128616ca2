package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// HasMemory reports whether one roll of a rule changes the odds of the next, as with pity.
func HasMemory(rule *ir.Rule) bool {
	return rule.Keyword == "rule" && rule.Body.Random && rule.Body.Sets.Meets(rule.Body.Reads) && rule.Body.Sets.Meets(flow.CellsThatMatter(rule.Body))
}

// afresh returns an empty sweep like another, but from the start of the game's states and bags.
func afresh(like *Sweep) *Sweep {
	w := like.empty()
	if like.Along == nil || like.Along.IsState {
		w.Along, w.Values, w.Shown = nil, make([]ir.Value, 1), []int{0}
	}
	w.Given = slices.DeleteFunc(slices.Clone(like.Given), func(c ir.Setting) bool { return c.Var == nil || c.Var.IsState })
	return w
}

// LongRun returns the figures over endless rolls of a rule that has memory, at
// the stat values that a sweep shows. It is nil if they say nothing or are dear.
func (s *Study) LongRun(rule *ir.Rule, like *Sweep) *Sweep {
	if !HasMemory(rule) || like.Summary || like.Cases != nil {
		return nil
	}
	w := afresh(like)
	all, err := explore.NewLine(w.Along, w.Given, func(setup study.At) (*dist.Dist, error) {
		call, stats := s.call(rule, setup)
		if w.byItem {
			table, err := s.scene.Drops(s.ctx, "long_run("+call+")", stats, study.DropOptions{})
			return dist.Certain(explore.TableValue(table.Rows)), err
		}
		result, err := s.scene.Answer(s.ctx, "long_run("+call+")", stats)
		if err != nil {
			return nil, err
		}
		return result.Dist, nil
	}).Series(w.Values...)
	if err != nil || w.Along == nil && !w.byItem && all.IsCertain() {
		return nil
	}
	w.add(s.describe(w, rule, all), nil)
	if w.Measures == nil || w.Along == like.Along && slices.EqualFunc(w.Measures, like.Measures, func(long, once Measure) bool {
		return slices.EqualFunc(long.Figures, like.Shown, func(figure study.Figure, i int) bool { return figure.Equal(once.Figures[i]) })
	}) {
		return nil
	}
	return w
}

// call returns the text that rolls a rule at a setup, and the stats to set for it.
func (s *Study) call(rule *ir.Rule, setup study.At) (_ string, stats study.At) {
	var args []string
	for _, value := range s.Arguments(rule, setup) {
		args = append(args, value.String())
	}
	stats = slices.DeleteFunc(slices.Clone(setup), func(c ir.Setting) bool { return c.Decl().About().Keyword == "parameter" })
	for i, c := range stats {
		if c.Var.Source != nil && !c.IsDefault() {
			stats[i] = ir.SettingOf(c.Var.Source, c.Value())
		}
	}
	return fmt.Sprintf("%s(%s)", rule.Name, strings.Join(args, ", ")), stats.Shown()
}

// Wait is how many rolls an outcome takes, from the start of the game.
type Wait struct {
	For Measure  // which is study.Rest for anything but its one Outcome
	At  ir.Value // of the sweep's variable
	*study.Answer
}

// Waits returns those for the rarest outcomes of a sweep, if its rule has
// memory, and an empty sweep that says what they take as given.
func (s *Study) Waits(rule *ir.Rule, like *Sweep) (held *Sweep, waits []Wait) {
	const mostOutcomes, mostValues = 3, 3
	if !HasMemory(rule) || like.Summary || like.Cases != nil || like.byItem || like.memory {
		return nil, nil
	}
	held = afresh(like)
	start := 0
	if like.Along != nil {
		start = max(0, slices.IndexFunc(like.Values, like.Along.Default.Equal))
	}
	var prizes, common []Measure
	for _, m := range like.Measures {
		named := m.Statistic == study.ChanceOf && (m.Outcome.Kind() == ir.Text || m.Outcome.Kind() == ir.Row)
		if named && num.Ratio(1, 2).Less(m.Figures[start].Num()) {
			common = append(common, m)
		} else if named || m.Statistic == study.Success || m.Instead.Kind() == ir.Number && !m.Summed {
			prizes = append(prizes, m)
		}
	}
	slices.SortStableFunc(prizes, func(a, b Measure) int { return cmp.Compare(b.Peak(), a.Peak()) })
	if prizes = prizes[max(0, len(prizes)-mostOutcomes):]; len(prizes) > 1 && len(common) == 1 {
		common[0].Statistic = study.Rest
		prizes = append(common, prizes...)
	}
	for _, prize := range prizes {
		test := ""
		for _, field := range prize.Fields {
			test += "." + field
		}
		if prize.Statistic == study.ChanceOf {
			test += " == " + prize.Outcome.String()
		} else if prize.Statistic == study.Rest {
			test += " != " + prize.Outcome.String()
		}
		for _, value := range explore.Evenly(held.Values, mostValues) {
			call, stats := s.call(rule, explore.With(held.Given, held.Along, value))
			if r, err := s.scene.Answer(s.ctx, "tries("+call+test+")", stats); err == nil && r.Summary != nil && !r.MayNotEnd() {
				waits = append(waits, Wait{prize, value, r.Answer})
			}
		}
	}
	return held, waits
}
