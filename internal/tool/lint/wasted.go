package lint

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study/explore"
)

// holding is so many copies of a source at one rank, with every buff up.
type holding struct {
	source       *ir.Source
	rank, copies int
}

// total returns a stat's total before its limits, unless that is too long to work out.
func total(stat *ir.Var, held ...holding) (_ num.Num, ok bool) {
	const mostBits = 4096
	sum, factor := stat.Default.Num(), num.One
	apply := func(changes []ir.Change, rank, times int) {
		for _, c := range changes {
			if c.Stat != stat {
				continue
			}
			if !c.Multiply {
				sum = sum.Add(c.Amount.At(rank).Mul(num.Int(int64(times))))
			}
			for i := 0; c.Multiply && i < times && factor.Bits() <= mostBits; i++ {
				factor = factor.Mul(c.Amount.At(rank))
			}
		}
	}
	for _, h := range held {
		if h.rank > 0 {
			apply(h.source.Changes, h.rank, h.copies)
			for _, t := range h.source.Triggers {
				apply(t.Changes, h.rank, h.copies*t.Stacks.At(h.rank))
			}
		}
	}
	return sum.Mul(factor), factor.Bits() <= mostBits
}

func changedBy(s *ir.Source) (stats []*ir.Var) {
	changes := slices.Clone(s.Changes)
	for _, t := range s.Triggers {
		changes = append(changes, t.Changes...)
	}
	for _, c := range changes {
		if !slices.Contains(stats, c.Stat) {
			stats = append(stats, c.Stat)
		}
	}
	return stats
}

// rankTrial compares the ranks of one source.
type rankTrial struct {
	*linter
	source  *ir.Source
	stats   []*ir.Var
	readers []*trial
	probe   *explore.Probe
	same    map[string]bool // by the totals compared
}

func (l *linter) findWastedRanks() {
	excluded := l.unjudgeableLuck()
	for _, source := range l.Sources {
		stats := changedBy(source)
		if slices.ContainsFunc(stats, func(v *ir.Var) bool { return !v.Flag("luck") || excluded[v] }) {
			continue
		}
		r := &rankTrial{linter: l, source: source, stats: stats, probe: l.Probe(), same: map[string]bool{}}
		for _, t := range l.trials {
			if t.grid != nil && slices.ContainsFunc(stats, func(v *ir.Var) bool { return t.rule.Body.Stats.Has(v.Index) }) {
				r.readers = append(r.readers, t)
			}
		}
		for rank := 1; rank <= source.Ranks && l.ctx.Err() == nil && !r.judge(rank); rank++ {
			if r.probe.Tired() {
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
			excluded[l.Stats[index]] = true
		}
	}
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
	for _, source := range l.Sources {
		for _, clause := range flow.Clauses(source) {
			each(clause.Body, func(n *ir.Node) {
				if n.Op == ir.Stat || n.Op == ir.Call && l.trials[n.Rule.Index].grid == nil {
					exclude(n.Stats)
				}
			})
		}
	}
	return excluded
}

// judge reports a rank if it is wasted.
func (r *rankTrial) judge(rank int) bool {
	below, at := holding{r.source, rank - 1, 1}, holding{r.source, rank, 1}
	changed := slices.IndexFunc(r.stats, func(stat *ir.Var) bool {
		from, _ := total(stat, below)
		to, _ := total(stat, at)
		return !from.Equal(to)
	})
	if changed < 0 || !r.sameBeside(below, at, holding{source: r.source}) {
		return false
	}
	for _, other := range r.Sources {
		most := other.Copies
		if other == r.source {
			most--
		}
		for _, copies := range slices.Compact([]int{min(1, most), most}) {
			if !r.sameBeside(below, at, holding{other, other.Ranks, copies}) {
				return false
			}
		}
	}
	stat := r.stats[changed]
	from, _ := total(stat, below)
	to, _ := total(stat, at)
	before, after := show.Format(stat.Unit).Apart(from, to)
	problem := diag.Errorf(r.source.Span, "rank %d of %s changes no odds, though it takes %s from %s to %s", rank, r.source.Name, stat.Name, before, after).
		Hintf("Look for rounding or a cap in the rules that read %s, or change what the rank gives.", stat.Name)
	if limit := stat.Domain.Clamp(to); limit.Equal(stat.Domain.Clamp(from)) {
		problem.Hintf("The limits of %s stop it at %s. Widen them, or give less for each rank.", stat.Name, limit.Brief())
	}
	r.add(wastedLuck, &r.source.Info, problem, explore.Setup{{Decl: r.source, Value: ir.OfInt(int64(rank))}})
	return true
}

// sameBeside reports whether two holdings give the same odds in every rule, beside a third.
func (r *rankTrial) sameBeside(below, at, other holding) bool {
	var from, to explore.Setup
	var key []byte
	differ := false
	for _, stat := range slices.Concat(r.stats, changedBy(other.source)) {
		x, xOK := total(stat, below, other)
		y, yOK := total(stat, at, other)
		if !xOK || !yOK {
			return false
		}
		was, is := ir.OfNum(stat.Domain.Clamp(x)), ir.OfNum(stat.Domain.Clamp(y))
		from, to = append(from, explore.Choice{Decl: stat, Value: was}), append(to, explore.Choice{Decl: stat, Value: is})
		key, differ = is.AppendID(was.AppendID(fmt.Append(key, stat.Index, ":"))), differ || !was.Equal(is)
	}
	same, known := r.same[string(key)]
	if !known {
		same = !differ || !slices.ContainsFunc(r.readers, func(t *trial) bool { return r.tellsApart(t, from, to) })
		r.same[string(key)] = same
	}
	return same
}

// tellsApart tries a rule at two totals, and every setting of its other axes.
func (r *rankTrial) tellsApart(t *trial, from, to explore.Setup) bool {
	grid := explore.NewGrid(slices.DeleteFunc(slices.Clone(t.grid.Dims), func(d explore.Dim) bool {
		return slices.ContainsFunc(from, func(c explore.Choice) bool { return c.Decl == ir.Decl(d.Var) })
	}))
	for i := range grid.Len() {
		rest := grid.Setup(grid.Point(i))
		before, after := slices.Concat(rest, from), slices.Concat(rest, to)
		was, wasErr := r.probe.Results(r.ctx, t.rule, before)
		is, isErr := r.probe.Results(r.ctx, t.rule, after)
		if r.probe.Tired() || r.ctx.Err() != nil || diag.IsLimit(wasErr) || diag.IsLimit(isErr) ||
			(wasErr == nil) != (isErr == nil) || isErr == nil && !(is.Equal(was) && leavesSame(r.ctx, r.probe, t.rule, before, after)) {
			return true
		}
	}
	return false
}
