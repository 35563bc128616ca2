package lint

import (
	"context"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// figureCost is the work of finding one figure of a result.
const figureCost = 200

// metric is a figure of a rule's results that luck should raise.
type metric struct {
	name   string // of the rule, or its field
	path   []int
	kind   ir.Kind
	row    ir.Value // the worst that counts, if it is a Row
	format show.Format
}

// metrics lists those of a result or, with a path, of one of its fields.
func metrics(t *ir.Type, g metric) (all []metric) {
	g.kind = t.Kind
	switch {
	case g.path == nil && (t.Kind == ir.Bool || t.Kind == ir.Number):
		return []metric{g}
	case isRanked(t):
		for _, g.row = range slices.Backward(t.Table.Rows.Items()) {
			all = append(all, g)
		}
	case t.Kind == ir.Record:
		for i, field := range t.Fields {
			all = append(all, metrics(field, metric{name: g.name + "." + t.Shape.Names[i], path: append(slices.Clip(g.path), i)})...)
		}
	}
	return all
}

func isRanked(t *ir.Type) bool { return t.Kind == ir.Row && t.Table.Flag("ranked") }

func (g metric) describe(from, to study.Figure) string {
	what, format := "the odds of "+g.name+" go", show.Percent
	switch g.kind {
	case ir.Number:
		what, format = "the mean of "+g.name+" goes", g.format
	case ir.Row:
		orBetter := " or better"
		if table, index := g.row.Row(); index == table.Len()-1 {
			orBetter = ""
		}
		what = fmt.Sprintf("the odds that %s is %s%s go", g.name, g.row.Brief(), orBetter)
	}
	before, after := format.FiguresApart(from, to)
	return fmt.Sprintf("%s from %s to %s", what, before, after)
}

// sample is a rule's odds at a point, and its metrics once they are needed.
type sample struct {
	results *dist.Dist
	at      explore.Point
	figures []num.Num
}

func (r *sample) measure(all []metric, probe *explore.Probe) []num.Num {
	if r.figures != nil {
		return r.figures
	}
	probe.Spend(figureCost * int64(len(all)+r.results.Len()))
	r.figures = make([]num.Num, len(all))
	var part *dist.Dist
	var sum num.Num
	for i, g := range all {
		if i == 0 || g.name != all[i-1].name {
			part, sum = r.results.Part(g.path...), num.Zero
		}
		switch g.kind {
		case ir.Bool:
			sum = part.Of(ir.OfBool(true))
		case ir.Number:
			sum = part.Mean()
		default:
			sum = sum.Add(part.Of(g.row))
		}
		r.figures[i] = sum
	}
	return r.figures
}

// trend follows a rule's odds along one @luck stat.
type trend struct {
	*trial
	probe   *explore.Probe
	dim     int
	stat    *ir.Var
	metrics []metric
	last    map[int]*sample // of each line under way

	compared, moved bool
	harmed          explore.Point // the plainest point at which a step up did harm
	harm            string
}

func isLuck(d explore.Dim) bool { return d.Var != nil && d.Var.Keyword == "stat" && d.Var.Flag("luck") }

func (t *trial) trends(probe *explore.Probe) (all []*trend) {
	var measured []metric
	for dim, d := range t.grid.Dims {
		if !isLuck(d) {
			continue
		}
		if all == nil && t.rule.Body.Random {
			measured = metrics(t.rule.Body.Type, metric{name: t.rule.Name, format: show.Format(t.rule.Unit)})
		}
		all = append(all, &trend{trial: t, probe: probe, dim: dim, stat: d.Var, metrics: measured, last: map[int]*sample{}})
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
	if now.results.Equal(before.results) {
		return
	}
	t.moved = true
	oneStep := t.stat.Type.Ordered() && before.at[t.dim] == now.at[t.dim]-1
	if (oneStep || t.monotone()) && (t.metrics != nil || t.stacks != nil) && (t.harmed == nil || t.grid.Compare(now.at, t.harmed) < 0) {
		t.weigh(before, now)
	}
}

func (t *trend) weigh(before, now *sample) {
	harmTo := t.harmToMetrics
	if t.stacks != nil {
		harmTo = t.harmToDrops
	}
	if harm := harmTo(before, now); harm != "" {
		t.noteHarm(harm, before.at, now.at)
	}
}

func (t *trend) noteHarm(harm string, from, to explore.Point) {
	format := show.Format(t.stat.Unit)
	t.harmed, t.harm = to, fmt.Sprintf("%s as %s goes from %s to %s", harm, t.stat.Name, format.Value(t.value(from[t.dim])), format.Value(t.value(to[t.dim])))
}

func (t *trend) harmToMetrics(before, now *sample) string {
	was := before.measure(t.metrics, t.probe)
	for i, is := range now.measure(t.metrics, t.probe) {
		if is.Cmp(was[i]) == worseWay(t.rule) {
			return t.metrics[i].describe(study.Figure{Value: ir.OfNum(was[i])}, study.Figure{Value: ir.OfNum(is)})
		}
	}
	return ""
}

// worseWay returns the sign of a change for the worse.
func worseWay(rule *ir.Rule) int {
	if prefersLower(rule) {
		return 1
	}
	return -1
}

func prefersLower(rule *ir.Rule) bool { return rule.Note("better") == "lower" }

func (t *trend) blameHarm() {
	rule, stat := t.rule, t.stat
	problem := diag.Errorf(rule.Span, "more luck makes it worse: %s", t.harm)
	switch {
	case prefersLower(rule):
		problem.Hintf(`Check the signs and brackets around %s, or remove @better "lower" if more is better.`, stat.Name)
	case t.metrics != nil && t.metrics[0].kind == ir.Row:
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

// judgeRarities looks for a dip in the odds of a ranked result, given the chance of each outcome.
func (t *trial) judgeRarities(d *dist.Dist, setup study.At, chance func(i int) study.Figure) {
	fallen := false
	for i := 1; i < d.Len(); i++ {
		step := chance(i).Versus(chance(i - 1))
		fallen = fallen || step < 0
		if fallen && step > 0 {
			rarer, commoner := show.Percent.FiguresApart(chance(i-1), chance(i))
			problem := diag.Errorf(t.rule.Span, "rule %s gives %s more often than %s, which ranks below it: %s against %s",
				t.rule.Name, d.Value(i).Brief(), d.Value(i-1).Brief(), commoner, rarer).
				Hintf("Mend the weights, or the order of table %s, which runs from worst to best.", t.rule.Body.Type.Table.Name)
			t.earned = append(t.earned, fault{code: rarityInverted, of: &t.rule.Info, problem: problem, at: setup})
			return
		}
	}
}
