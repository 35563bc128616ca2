package audit

import (
	"math"

	"github.com/luck-engine/luck/internal/tool/audit/likelihood"
)

// A chest has too many lists for their likelihood to be found. A fit then takes the product of each
// item's (a composite likelihood), and divides its log by how far the items' coming together inflates it.

// itemLogits is the odds of each item in one situation.
type itemLogits struct {
	*forecast
	none   float64   // the log of the chance of no item, were they independent
	logits []float64 // by prediction
}

func logitsOf(f *forecast) *itemLogits {
	l := &itemLogits{forecast: f}
	for _, p := range f.predictions {
		miss := math.Log(max(1-p.p, leastChance))
		l.none, l.logits = l.none+miss, append(l.logits, math.Log(max(p.p, leastChance))-miss)
	}
	return l
}

func (l *itemLogits) of(item int) (chance, logit float64) {
	if at, possible := l.byOutcome[item]; possible {
		return l.predictions[at].p, l.logits[at]
	}
	return 0, math.Log(leastChance)
}

// logChance returns the composite one of a haul, and the sum of its items' chances.
func (l *itemLogits) logChance(items []int) (logChance, chances float64) {
	logChance = l.none
	for _, item := range items {
		chance, logit := l.of(item)
		logChance, chances = logChance+logit, chances+chance
	}
	return logChance, chances
}

func (m *model) itemLogits(situations []*situation) ([]*itemLogits, error) {
	all := make([]*itemLogits, len(situations))
	for i, in := range situations {
		f, err := m.traceForecast(in, m.start)
		if err != nil {
			return nil, err
		}
		all[i] = logitsOf(f)
	}
	return all, nil
}

// replayItems is replay for a composite likelihood.
func (t *trace) replayItems(m *model, situations []*situation) (logLikelihood, meanChance float64, err error) {
	odds, err := m.itemLogits(situations)
	rolls := 0.0
	for i := 0; err == nil && i < len(t.streaks); i++ {
		s := t.streaks[i]
		logChance, chances := odds[s.situation].logChance(t.items[s.outcome])
		logLikelihood, meanChance, rolls = logLikelihood+s.weight*logChance, meanChance+s.weight*chances, rolls+s.weight
	}
	return logLikelihood, meanChance / max(1, rolls), err
}

// widen searches again, if the first search took the log to say more than it does.
func (f *fitter) widen(estimates []likelihood.Estimate) ([]likelihood.Estimate, error) {
	f.note("There are too many lists to follow, so only how often each item came was fitted. The intervals are approximate.")
	inflation, err := f.inflation(estimates)
	if err != nil || inflation < 1.02 {
		return estimates, err
	}
	return f.maximise(inflation)
}

// inflation returns the variance of the log-likelihood's slope across an interval, over what it would be
// for independent items (Rao and Scott's correction). It is the most along any axis, and at least 1.
func (f *fitter) inflation(estimates []likelihood.Estimate) (float64, error) {
	most := 1.0
	for i, e := range estimates {
		var ends [2][]*itemLogits
		for k, value := range []float64{e.Low, e.High} {
			at := peak(estimates)
			at[i] = value
			situations, err := f.situationsAt(at, nil)
			if err == nil {
				ends[k], err = f.model.fresh().itemLogits(situations)
			}
			if err != nil {
				return 0, err
			}
		}
		var rolls, sum, squares, independent float64
		for _, s := range f.trace.streaks {
			low, high := ends[0][s.situation], ends[1][s.situation]
			from, _ := low.logChance(f.trace.items[s.outcome])
			to, _ := high.logChance(f.trace.items[s.outcome])
			rolls, sum, squares = rolls+s.weight, sum+s.weight*(to-from), squares+s.weight*(to-from)*(to-from)
			for at, p := range high.predictions {
				if chance, logit := low.of(p.outcome); chance > 0 {
					independent += s.weight * (p.p - chance) * (high.logits[at] - logit)
				}
			}
		}
		if independent > 0 {
			most = max(most, (squares-sum*sum/rolls)/independent)
		}
	}
	return most, nil
}
