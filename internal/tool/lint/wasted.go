package lint

import (
	"errors"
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

func holding(s *ir.Source, rank, copies int) explore.Holding {
	return explore.Holding{Source: s, Rank: rank, Copies: copies}
}

func total(stat *ir.Var, held ...explore.Holding) (num.Num, bool) {
	return explore.Total(stat, stat.Default.Num(), held...)
}

// rankTrial compares the ranks of one source.
type rankTrial struct {
	*linter
	source   *ir.Source
	stats    []*ir.Var
	readers  []*trial
	probe    *explore.Probe
	searcher *explore.Probe
	same     map[string]bool // by the totals compared
	coverage study.Coverage  // of the other settings, for all those
}

func (l *linter) findWastedRanks() {
	excluded, read := l.unjudgeableLuck(), l.readStats()
	for _, source := range l.Sources {
		stats := flow.StatsChanged(source)
		if read.Has(source.Rank.Index) || slices.ContainsFunc(stats, func(v *ir.Var) bool { return !v.Flag("luck") || excluded[v] }) {
			continue
		}
		r := &rankTrial{linter: l, source: source, stats: stats, probe: l.Probe(), searcher: l.SearchProbe(), same: map[string]bool{}}
		for _, t := range l.trials {
			if t.grid != nil && slices.ContainsFunc(stats, func(v *ir.Var) bool { return t.rule.Body.Stats.Has(v.Index) }) {
				r.readers = append(r.readers, t)
			}
		}
		for rank := 1; rank <= source.Ranks && l.ctx.Err() == nil && !r.judge(rank); rank++ {
			if r.probe.Exhausted() {
				l.partly = append(l.partly, source.Name)
				break
			}
		}
		r.probe.Close()
	}
}

// unjudgeableLuck returns the stats that are dead already, or have effects that were not all seen.
func (l *linter) unjudgeableLuck() map[*ir.Var]bool {
	excluded := map[*ir.Var]bool{}
	exclude := func(stats ir.Indexes) {
		for _, index := range stats {
			excluded[l.Stat(int(index))] = true
		}
	}
	exclude(l.steeringStats())
	for _, f := range l.faults {
		if f.code == deadLuck {
			excluded[f.shown[0]] = true
		}
	}
	for _, t := range l.trials {
		if throughCallers := t.grid == nil && !t.excused && !l.IsTop(t.rule); !throughCallers && (!t.complete() || t.failing) {
			exclude(t.rule.Body.Stats)
		}
	}
	for _, clause := range flow.Clauses(l.Sources...) {
		each(clause.Body, func(n *ir.Node) {
			if n.Op == ir.Stat || n.Op == ir.Call && l.trials[n.Rule.Index].grid == nil {
				exclude(n.Stats)
			}
		})
	}
	for change := range flow.Changes(l.Sources...) {
		if change.Live != nil {
			exclude(change.Live.Body.Stats)
		}
	}
	return excluded
}

// judge reports a rank if it is wasted.
func (r *rankTrial) judge(rank int) bool {
	below, at := holding(r.source, rank-1, 1), holding(r.source, rank, 1)
	changed := slices.IndexFunc(r.stats, func(stat *ir.Var) bool {
		from, _ := total(stat, below)
		to, _ := total(stat, at)
		return !from.Equal(to)
	})
	if changed < 0 || !r.sameBeside(below, at, holding(r.source, 0, 0)) {
		return false
	}
	for _, other := range r.Sources {
		most := other.Copies
		if other == r.source {
			most--
		}
		for _, copies := range slices.Compact([]int{min(1, most), most}) {
			if !r.sameBeside(below, at, holding(other, other.Ranks, copies)) {
				return false
			}
		}
	}
	stat := r.stats[changed]
	from, _ := total(stat, below)
	to, _ := total(stat, at)
	before, after := show.FormatOfVar(stat).Apart(from, to)
	claim := fmt.Sprintf("rank %d of %s takes %s from %s to %s, which changes no odds", rank, r.source.Name, stat.Name, before, after)
	problem := diag.Errorf(r.source.Span, "%s", show.Qualified(claim, r.coverage)).
		Hintf("Look for rounding or a cap in the rules that read %s, or change what the rank gives.", stat.Name)
	if limit := stat.Domain.Clamp(to); limit.Equal(stat.Domain.Clamp(from)) {
		problem.Hintf("The limits of %s stop it at %s. Widen them, or give less for each rank.", stat.Name, limit.Brief())
	}
	r.add(wastedLuck, &r.source.Info, problem, study.At{ir.SettingOf(r.source, ir.OfInt(int64(rank)))})
	return true
}

// sameBeside reports whether two holdings give the same odds in every rule, beside a third.
func (r *rankTrial) sameBeside(below, at, other explore.Holding) bool {
	var from, to study.At
	var key []byte
	differ := false
	for _, stat := range slices.Concat(r.stats, flow.StatsChanged(other.Source)) {
		x, xOK := total(stat, below, other)
		y, yOK := total(stat, at, other)
		if !xOK || !yOK {
			return false
		}
		was, is := ir.OfNum(stat.Domain.Clamp(x)), ir.OfNum(stat.Domain.Clamp(y))
		from, to = append(from, ir.SettingOf(stat, was)), append(to, ir.SettingOf(stat, is))
		key, differ = is.AppendID(was.AppendID(fmt.Append(key, stat.Index, ":"))), differ || !was.Equal(is)
	}
	same, known := r.same[string(key)]
	if !known {
		same = !differ || !slices.ContainsFunc(r.readers, func(t *trial) bool { return r.tellsApart(t, from, to) }) &&
			!slices.ContainsFunc(r.readers, func(t *trial) bool { return r.searchTellsApart(t.rule, from, to) })
		r.same[string(key)] = same
	}
	return same
}

// tellsApart tries a rule at two totals, and every setting of its other dimensions.
func (r *rankTrial) tellsApart(t *trial, from, to study.At) bool {
	grid := explore.NewGrid(slices.DeleteFunc(slices.Clone(t.grid.Dims), func(d explore.Dim) bool {
		return slices.ContainsFunc(from, func(c ir.Setting) bool { return c.Var == d.Var })
	}))
	for i := range grid.Len() {
		differs, err := r.differs(r.probe, t.rule, grid.Setup(grid.Point(i)), from, to)
		if differs || diag.IsLimit(err) || r.probe.Exhausted() || r.ctx.Err() != nil {
			return true
		}
	}
	return false
}

// searchTellsApart does the same beyond the explored settings.
func (r *rankTrial) searchTellsApart(rule *ir.Rule, from, to study.At) bool {
	var totals []ir.Setting
	for i, s := range from {
		totals = append(totals, ir.Setting{Var: s.Var, Values: []ir.Value{s.Value(), to[i].Value()}})
	}
	differs, coverage := r.search(r.searcher, r.inputs(rule, totals...), func(rest study.At) (bool, error) {
		return r.differs(r.searcher, rule, rest, from, to)
	})
	r.coverage = r.coverage.And(coverage)
	return differs
}

// differs compares a rule's odds, and the state that it leaves, at two totals.
// A chest's drop table comes first, since it costs far less than its whole results.
func (r *rankTrial) differs(probe *explore.Probe, rule *ir.Rule, rest, from, to study.At) (bool, error) {
	if r.trials[rule.Index].stacks != nil {
		probe.ByItem = true
		differs, _ := r.solvesApart(probe, rule, rest, from, to)
		probe.ByItem = false
		if differs {
			return true, nil
		}
	}
	return r.solvesApart(probe, rule, rest, from, to)
}

// solvesApart is differs for what the probe gives. To fail at just one total is to differ.
func (r *rankTrial) solvesApart(probe *explore.Probe, rule *ir.Rule, rest, from, to study.At) (bool, error) {
	solve := func(totals study.At) (*dist.Dist, error) {
		if cells := rule.Body.Sets; len(cells) > 0 {
			return probe.Outcomes(r.ctx, rule, slices.Concat(rest, totals), cells)
		}
		return probe.Results(r.ctx, rule, slices.Concat(rest, totals))
	}
	was, wasErr := solve(from)
	is, isErr := solve(to)
	if wasErr != nil || isErr != nil {
		return wasErr == nil || isErr == nil, errors.Join(wasErr, isErr)
	}
	return !is.Equal(was), nil
}
