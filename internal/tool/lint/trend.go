package lint

import (
	"context"
	"fmt"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

func isRanked(t *ir.Type) bool { return t.Kind == ir.Row && t.Table.Flag("ranked") }

// trend follows a rule's odds along one @luck stat.
type trend struct {
	*trial
	budget  *explore.Budget
	chest   *stack.Fields // if the rule is one
	dim     int
	stat    *ir.Var
	metrics []study.Measure // without figures
	last    map[int]*sample // of each line under way

	compared, moved bool
	harmed          explore.Point // the plainest point at which a step up did harm
	harm            string
}

func isLuck(d explore.Dim) bool { return d.Var != nil && d.Var.Keyword == "stat" && d.Var.Flag("luck") }

func (t *trial) trends(pack *explore.Pack, budget *explore.Budget) (all []*trend) {
	var measured []study.Measure
	for dim, d := range t.grid.Dims {
		if !isLuck(d) {
			continue
		}
		if all == nil && t.rule.Body.Random {
			measured = metrics(nil, study.Subject{}, t.rule.Body.Type)
		}
		all = append(all, &trend{trial: t, budget: budget, chest: pack.Stacks(t.rule), dim: dim, stat: d.Var, metrics: measured, last: map[int]*sample{}})
	}
	return all
}

func (t *trend) value(option int) ir.Value { return t.grid.Dims[t.dim].Value(option) }

// monotone reports whether the ends of each line show which way the odds go all along it.
func (t *trend) monotone() bool { return t.tilts != nil && t.tilts[t.dim] <= flow.Monotone }

// follow takes in the ith point.
func (t *trend) follow(i int, now *sample) {
	line, ok := t.grid.Line(i, t.dim)
	if !ok {
		return
	}
	before := t.last[line]
	t.last[line] = now
	if now.at[t.dim] == len(t.grid.Dims[t.dim].Options)-1 {
		delete(t.last, line)
	}
	if before == nil {
		return
	}
	t.compared = true
	if now.Dist.Equal(before.Dist) {
		return
	}
	t.moved = true
	oneStep := t.stat.Type.Ordered() && before.at[t.dim] == now.at[t.dim]-1
	if (oneStep || t.monotone()) && (t.metrics != nil || t.stacks != nil) && (t.harmed == nil || t.grid.Compare(now.at, t.harmed) < 0) {
		if t.stacks != nil {
			explore.ByItem(study.Series{before.Answer, now.Answer})
		}
		t.weigh(before, now)
	}
}

func (t *trend) blameHarm() {
	rule, stat := t.rule, t.stat
	problem := diag.Errorf(rule.Span, "more luck makes it worse: %s", t.harm)
	switch {
	case prefersLower(rule):
		problem.Hintf(`Check the signs and brackets around %s, or remove @better "lower" if more is better.`, stat.Name)
	case t.metrics != nil && t.metrics[0].Statistic == study.AtLeast:
		problem.Hintf("Let luck multiply each row's weight at least as much as that of the row before it.")
	default:
		problem.Hintf(`Check the signs and brackets around %s. If less is better here, write @better "lower" above the rule.`, stat.Name)
	}
	t.earned = append(t.earned, fault{luckHurts, &rule.Info, problem, t.grid.Setup(t.harmed), []*ir.Var{stat}})
}

func (t *trend) conclude(ctx context.Context, pack *explore.Pack) {
	rule, stat := t.rule, t.stat
	if t.harmed != nil {
		t.blameHarm()
	}
	read := directRead(rule.Body, stat)
	if read == nil || !t.compared || t.moved || !t.complete() {
		return
	}
	effect, coverage := pack.Effect(ctx, pack.Reading(stat, rule))
	// Luck may change a field that a drop table leaves out.
	if effect != nil || coverage.ByItem && pack.Stacks(rule).HasOthers() {
		return
	}
	claim := fmt.Sprintf("rule %s reads %s, but its odds are the same", rule.Name, stat.Name)
	if coverage.ByItem {
		claim, coverage.ByItem = fmt.Sprintf("rule %s reads %s, but its drop table is the same", rule.Name, stat.Name), false
	}
	if d := &stat.Domain; coverage.Complete() && d.Limited {
		format := show.FormatOfVar(stat)
		claim += fmt.Sprintf(" for every value from %s to %s", format.Number(d.Lo), format.Number(d.Hi))
	} else if coverage.Complete() {
		claim += " for every value"
	}
	problem := diag.Errorf(read.Span, "%s", show.Qualified(claim, coverage)).
		Hintf("Look for rounding that swallows it, a cap that is already reached, or a factor that scales every weight alike.")
	top := t.value(len(t.grid.Dims[t.dim].Options) - 1)
	t.earned = append(t.earned, fault{deadLuck, &rule.Info, problem, study.At{ir.SettingOf(stat, top)}, []*ir.Var{stat}})
}

// directRead returns where a body reads a stat, itself or through rules that are not random.
func directRead(body *ir.Node, stat *ir.Var) (found *ir.Node) {
	body.Walk(func(n *ir.Node) bool {
		if found == nil && (n.Op == ir.Stat && n.Var == stat ||
			n.Op == ir.Call && !n.Rule.Body.Random && n.Rule.Body.Stats.Has(stat.Index)) {
			found = n
		}
		return found == nil && n.Stats.Has(stat.Index)
	})
	return found
}

// judgeRarities looks for a dip in the odds of a ranked result.
func (t *trial) judgeRarities(usual *sample) {
	if !isRanked(t.rule.Body.Type) {
		return
	}
	d, fallen := usual.Dist, false
	chance := func(i int) study.Figure { return usual.Share(d.Weight(i)) }
	for i := 1; i < d.Len(); i++ {
		step := chance(i).Versus(chance(i - 1))
		fallen = fallen || step < 0
		if fallen && step > 0 {
			rarer, commoner := show.Percent.FiguresApart(chance(i-1), chance(i))
			problem := diag.Errorf(t.rule.Span, "rule %s gives %s more often than %s, which ranks below it: %s against %s",
				t.rule.Name, d.Value(i).Brief(), d.Value(i-1).Brief(), commoner, rarer).
				Hintf("Mend the weights, or the order of table %s, which runs from worst to best.", t.rule.Body.Type.Table.Name)
			t.earned = append(t.earned, fault{code: rarityInverted, of: &t.rule.Info, problem: problem, at: t.grid.Setup(usual.at)})
			return
		}
	}
}
