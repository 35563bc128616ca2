package audit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/audit/likelihood"
)

// Fitted is the likeliest values of some stats, with the audit at them. Its JSON is that of `luck fit --json`.
type Fitted struct {
	Estimates map[string]StatEstimate `json:"estimates"`
	// Confounded holds the groups of stats that the log cannot tell apart.
	Confounded [][]string `json:"confounded"`
	*Report

	varied []Vary
}

// StatEstimate is what a log says of one stat.
type StatEstimate struct {
	Estimate
	// AtRangeEnd means that the interval stops at an end of the range, and not where the log stops it.
	AtRangeEnd bool `json:"at_range_end"`

	remark string
}

// fitter holds one fit.
type fitter struct {
	*auditor
	trace *trace
	fault error // the first that the pack gave at some values
}

// Fit reads logs as Run does, finds the bases of some stats that make them
// likeliest, and judges them at those.
func Fit(ctx context.Context, s Subject, all Logs, opts Options, varied []Vary) (*Fitted, error) {
	a, err := newAuditor(ctx, s, opts)
	if err != nil {
		return nil, err
	}
	f := &fitter{auditor: a}
	a.varied = slices.Clone(varied)
	if err := f.chooseReader(); err != nil {
		return nil, err
	}
	var rolls []held
	if err := a.readAll(all, func(r roll) error {
		if rolls = append(rolls, hold(r)); len(rolls) > maxHeld {
			return r.file.log.Errorf(r.Row, "a fit can hold %d rows at most", maxHeld).Hintf("Fit a part of the log, or its tallies.")
		}
		return nil
	}); err != nil {
		return nil, err
	}
	if f.trace, err = a.newTrace(rolls); err != nil {
		return nil, err
	}
	estimates, err := f.maximise(1)
	if err == nil && a.model.byItem {
		estimates, err = f.widen(estimates)
	}
	if err != nil {
		return nil, err
	}
	if err := f.playAt(estimates, rolls); err != nil {
		return nil, err
	}
	notes := a.report.Notes
	a.report.Notes = []string{}
	fitted := f.describe(estimates)
	a.report.Notes = append(a.report.Notes, notes...)
	if fitted.Report, err = a.judge(); err != nil {
		return nil, err
	}
	f.allowForFitting(estimates)
	f.reword()
	return fitted, nil
}

// inside returns a point about some share of the way along each range. It has whole numbers where it can, in case they must be.
func (f *fitter) inside(share float64) (at likelihood.Point) {
	for i, v := range f.varied {
		axis, from := v.axis(), v.From.Float64()
		switch at[i] = axis.Length * share; {
		case axis.Whole:
			at[i] = math.Round(at[i])
		case axis.Length >= 2:
			at[i] = min(math.Ceil(from+at[i]), math.Floor(from+axis.Length)) - from
		}
	}
	return at
}

// chooseReader gives the stats values at which the rule works, so that its outcomes can be learnt.
func (f *fitter) chooseReader() (err error) {
	var hero *actor.Actor
	for _, share := range []float64{0.5, 0.1, 0.01, 0.9} {
		if hero, err = f.actorAt(f.inside(share)); err == nil && f.Query != nil {
			_, err = solve.New(f.program(), fewLists).Dist(f.model.ctx, f.target.query, hero.Env(), f.target.args...)
		}
		if err == nil || diag.IsLimit(err) {
			f.Actor, f.model.start.hypotheses[0].env.Stats = hero, slices.Clone(hero.Env().Stats)
			return nil
		}
	}
	return f.model.ctx.Err() // the pack's own values may do
}

func (f *fitter) actorAt(at likelihood.Point) (*actor.Actor, error) {
	hero := f.Actor.Clone()
	for i, v := range f.varied {
		if err := hero.Set(v.Stat, ir.OfNum(v.value(at[i]))); err != nil {
			return nil, err
		}
	}
	return hero, nil
}

// situationsAt returns those of the trace at a point. A nudge may then change their stats.
func (f *fitter) situationsAt(at likelihood.Point, nudge func(stats []ir.Value)) ([]*situation, error) {
	hero, err := f.actorAt(at)
	if err != nil {
		return nil, err
	}
	all, byKey := make([]*situation, len(f.trace.situations)), map[string]*situation{}
	for i, read := range f.trace.situations {
		s := *read
		if err := s.workOutStats(hero); err != nil {
			return nil, err
		}
		if nudge != nil {
			nudge(s.stats)
		}
		s.identify()
		byKey[s.key] = cmp.Or(byKey[s.key], &s)
		all[i] = byKey[s.key]
	}
	return all, nil
}

// replay is that of the trace at a point. Where the pack fails, as with a weight below 0, there is no likelihood.
func (f *fitter) replay(at likelihood.Point, nudge func(stats []ir.Value)) (logLikelihood, meanChance float64, err error) {
	situations, err := f.situationsAt(at, nudge)
	if err == nil {
		m := f.model.fresh()
		m.flushed, m.withAmounts = nil, f.trace.withAmounts
		logLikelihood, meanChance, err = f.trace.replay(m, situations)
	}
	if stop := f.model.ctx.Err(); err == nil || stop != nil || diag.IsLimit(err) {
		return logLikelihood, meanChance, cmp.Or(stop, err)
	}
	f.fault = cmp.Or(f.fault, err)
	return math.Inf(-1), -1, nil
}

// maximise searches the ranges, with the log-likelihood divided by some inflation. Whether a
// stat is a threshold may show only near the likeliest values, and it then searches again.
func (f *fitter) maximise(inflation float64) ([]likelihood.Estimate, error) {
	if _, err := f.findThresholds(f.inside(0.5), f.inside(0.01)); err != nil {
		return nil, err
	}
	for {
		var axes []likelihood.Axis
		for _, v := range f.varied {
			axes = append(axes, v.axis())
		}
		estimates, err := likelihood.Maximise(func(at likelihood.Point) (float64, error) {
			logLikelihood, _, err := f.replay(at, nil)
			return logLikelihood / inflation, err
		}, axes)
		if errors.Is(err, likelihood.ErrNowhere) {
			err = f.fault
		}
		if err != nil {
			return nil, err
		}
		if found, err := f.findThresholds(peak(estimates)); !found || err != nil {
			return estimates, err
		}
	}
}

func peak(estimates []likelihood.Estimate) (at likelihood.Point) {
	for i, e := range estimates {
		at[i] = e.Value
	}
	return at
}

// playAt plays the rolls at the likeliest values, as an audit would.
func (f *fitter) playAt(estimates []likelihood.Estimate, rolls []held) error {
	hero, err := f.actorAt(peak(estimates))
	if err != nil {
		return err
	}
	for s := range f.trace.places {
		if err := s.workOutStats(hero); err != nil {
			return err
		}
		s.identify()
	}
	f.model = f.model.fresh()
	for _, h := range rolls {
		if err := f.play(h.roll()); err != nil {
			return err
		}
	}
	return nil
}
