package lint

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

const (
	mostEstimated = 12 // settings of one rule
	// The samples of all rules share allSampleWork, within these bounds for each.
	allSampleWork, leastSampleWork, mostSampleWork = 1_000_000_000, 2_000_000, 60_000_000
)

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
	var all []*sample
	for _, p := range points {
		e, err := estimator.At(l.ctx, t.grid.Setup(p))
		switch {
		case diag.IsLimit(err) || l.ctx.Err() != nil:
			return
		case err != nil:
			t.fail(diag.All(err)[0], p)
		default:
			all, roughest = append(all, &sample{Answer: e, at: p}), max(roughest, e.Accuracy)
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
		t.judgeRarities(usual)
	}
	for _, trend := range t.trends(l.Pack, new(explore.Budget)) {
		trend.judgeEstimates(all)
	}
}

// judgeEstimates looks for harm between any two values of the stat, the nearest
// first, with all else at its default. A sample may be too rough for one step.
func (t *trend) judgeEstimates(all []*sample) {
	line := slices.DeleteFunc(slices.Clone(all), func(e *sample) bool {
		alone := t.grid.Defaults()
		alone[t.dim] = e.at[t.dim]
		return !slices.Equal(e.at, alone)
	})
	slices.SortFunc(line, func(a, b *sample) int { return a.at[t.dim] - b.at[t.dim] })
	for gap := 1; gap < len(line) && t.stat.Type.Ordered(); gap++ {
		for i, now := range line[gap:] {
			if t.weigh(line[i], now) {
				t.blameHarm()
				return
			}
		}
	}
}
