package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

const (
	mostEstimated = 12 // settings of one rule
	// The samples of all rules share allSampleWork, within these bounds for each.
	allSampleWork, leastSampleWork, mostSampleWork = 1_000_000_000, 2_000_000, 60_000_000
)

// estimated is what was found of a rule at a point.
type estimated struct {
	explore.Estimate
	at explore.Point
}

// estimateUnsolved gives a second try, at a few settings, to each rule whose
// results could not be listed. That can show a roll that fails, luck that hurts
// and rarities out of order, but nothing that says "never".
func (l *linter) estimateUnsolved() {
	unsolved := slices.DeleteFunc(slices.Clone(l.trials), func(t *trial) bool { return !t.skipped && (t.limit == nil || t.exhausted) })
	for _, t := range unsolved {
		if t.skipped {
			t.grid = l.Settings(l.ctx, t.rule)
		}
		if t.grid != nil && l.ctx.Err() == nil {
			l.estimate(t, min(max(allSampleWork/int64(len(unsolved)*mostEstimated), leastSampleWork), mostSampleWork))
		}
	}
}

func (l *linter) estimate(t *trial, work int64) {
	points := t.grid.Few(func(d explore.Dim) int {
		if isLuck(d) {
			return 5
		}
		return 2
	}, mostEstimated)
	if t.limit != nil && !slices.ContainsFunc(points, func(p explore.Point) bool { return slices.Equal(p, t.limit.at) }) {
		points = append(points, t.limit.at)
	}
	estimator, roughest := l.Estimator(t.rule, l.estimates, work), study.Exact
	var all []estimated
	for _, p := range points {
		e, err := estimator.At(l.ctx, t.grid.Setup(p))
		switch {
		case diag.IsLimit(err) || l.ctx.Err() != nil:
			return
		case err != nil:
			t.fail(diag.All(err)[0], p)
		default:
			all, roughest = append(all, estimated{e, p}), max(roughest, e.Kind())
		}
	}
	if all == nil {
		return
	}
	t.estimated = true
	if roughest == study.Exact {
		l.partly = append(l.partly, t.rule.Name)
	} else {
		l.byEstimate = append(l.byEstimate, t.rule.Name)
	}
	if usual := all[0]; slices.Equal(usual.at, points[0]) {
		t.judgeEstimatedRarities(usual)
	}
	for _, trend := range t.trends(nil) {
		trend.judgeEstimates(all)
	}
}

// judgeEstimates looks for harm between any two values of the stat, the nearest
// first, with all else at its default. A sample may be too rough for one step.
func (t *trend) judgeEstimates(all []estimated) {
	line := slices.DeleteFunc(slices.Clone(all), func(e estimated) bool {
		alone := t.grid.Defaults()
		alone[t.dim] = e.at[t.dim]
		return !slices.Equal(e.at, alone)
	})
	slices.SortFunc(line, func(a, b estimated) int { return a.at[t.dim] - b.at[t.dim] })
	for gap := 1; gap < len(line) && t.stat.Type.Ordered(); gap++ {
		for i, now := range line[gap:] {
			if harm := t.estimatedHarm(line[i].Estimate, now.Estimate); harm != "" {
				t.noteHarm(harm, line[i].at, now.at)
				t.blameHarm()
				return
			}
		}
	}
}

func (t *trend) estimatedHarm(before, now explore.Estimate) string {
	if before.Table != nil && now.Table != nil {
		return t.estimatedHarmToDrops(study.DropTables{*before.Table, *now.Table})
	}
	for _, g := range t.metrics {
		if was, is := g.estimate(before), g.estimate(now); is.Versus(was) == worseWay(t.rule) {
			return g.describe(was, is)
		}
	}
	return ""
}

// estimatedHarmToDrops wants an item that clearly loses, and none that even seems to gain.
func (t *trend) estimatedHarmToDrops(tables study.DropTables) (harm string) {
	for _, rows := range tables.ByItem() {
		was, is, worse := rows[0].Mean, rows[1].Mean, worseWay(t.rule)
		if is.Num().Cmp(was.Num()) == -worse {
			return ""
		}
		if is.Versus(was) == worse {
			from, to := show.Plain.FiguresApart(was, is)
			harm = cmp.Or(harm, fmt.Sprintf("the mean amount of %s from %s goes from %s to %s", rows[0].Item.Brief(), t.rule.Name, from, to))
		}
	}
	return harm
}

func (g metric) estimate(e explore.Estimate) study.Figure {
	if g.kind == ir.Number {
		return e.MeanOf(g.path)
	}
	return e.ChanceThat(g.path, func(v ir.Value) bool {
		return g.kind == ir.Bool && v.Bool() || g.kind == ir.Row && ir.Compare(v, g.row) >= 0
	})
}

func (t *trial) judgeEstimatedRarities(e estimated) {
	if isRanked(t.rule.Body.Type) {
		t.judgeRarities(e.Dist, t.grid.Setup(e.at), func(i int) study.Figure { return e.Share(e.Dist.Weight(i)) })
	}
}
