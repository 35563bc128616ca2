package lint

import (
	"context"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// trial is what was seen of one rule at its settings.
type trial struct {
	rule      *ir.Rule
	grid      *explore.Grid // nil if the rule was not tried
	stacks    *stack.Fields // if it is a chest, and was judged by its drop table
	idle      []int         // see idleDims
	tilts     explore.Tilts // nil if no point is to be spared for them
	mayStick  bool          // see linter.mayStick
	loops     bool          // it holds one, itself or through a rule
	divides   bool          // likewise, by what is not a constant
	blind     bool          // it was solved with its branches unwatched, as a total must be
	byMean    bool          // its outcomes are endless, so it was judged by its mean
	done      chan struct{}
	solved    bool // at some setting
	failures  []*failure
	limit     *failure
	exhausted bool // that limit is on the work of all its settings together
	paths     paths
	searched  *study.Coverage // of searchPaths
	earned    []fault         // in its odds, so its callers may share them
	sure      []explore.Point // where it reads state, and is sure of its best result

	skipped   bool // it mentions a rule that hit a limit
	estimated bool // it was judged by its main figures, at a few settings
	failing   bool // it holds a step at which a top rule fails
	excused   bool // it mentions a rule that fails or hit a limit
}

// failure is an error at one place, with the plainest setting that gives it.
type failure struct {
	*diag.Error
	at explore.Point
}

// complete reports whether "never" can be said of the rule.
func (t *trial) complete() bool {
	return t.solved && t.limit == nil && !t.excused && !t.blind && t.grid.Complete()
}

// tryRules tries each rule after those that it mentions, so that a limit is met only once.
func (l *linter) tryRules() {
	for _, rule := range l.Rules {
		l.trials = append(l.trials, &trial{rule: rule, done: make(chan struct{})})
	}
	l.paths = paths{}
	_ = study.InParallel(len(l.Groups), func(i int) error {
		l.tryGroup(l.Groups[i])
		l.Finish(i)
		return nil
	})
	for _, t := range l.trials {
		l.paths.merge(t.paths)
	}
}

func (l *linter) tryGroup(group []*ir.Rule) {
	group = slices.SortedFunc(slices.Values(group), func(a, b *ir.Rule) int { return a.Index - b.Index })
	limited, loops, divides := false, false, false
	for _, rule := range group {
		each(rule.Body, func(n *ir.Node) {
			loops = loops || n.Op.Retries()
			divides = divides || (n.Op == ir.Div || n.Op == ir.FloorDiv || n.Op == ir.Mod) && n.Args[1].Op != ir.Const
		})
		for _, called := range rule.Calls {
			if t := l.trials[called.Index]; !slices.Contains(group, called) {
				<-t.done
				limited = limited || t.skipped || t.limit != nil
				loops, divides = loops || t.loops, divides || t.divides
			}
		}
	}
	for _, rule := range group {
		t := l.trials[rule.Index]
		t.skipped, t.loops, t.divides = limited, loops, divides
		if !limited {
			t.grid = l.Settings(l.ctx, rule)
			if t.grid != nil {
				l.try(t)
			}
			limited = t.limit != nil
		}
	}
	for _, rule := range group {
		t := l.trials[rule.Index]
		t.skipped = limited && t.limit == nil
		close(t.done)
		l.stepped()
	}
}

// try runs a trial. A chest whose drop table meets a limit may yet have few
// enough whole results, and an endless loop may yet have an exact comparison or mean.
func (l *linter) try(t *trial) {
	t.stacks, t.idle, t.tilts = l.Stacks(t.rule), l.idleDims(t), explore.TiltsOf(t.rule, t.grid)
	t.mayStick = l.mayStick(t.rule)
	spared := t.run(l.ctx, l.Pack)
	refused := func() bool { return t.limit != nil && !t.exhausted }
	again := func() {
		t.solved, t.failures, t.limit, t.earned, t.sure, t.tilts = false, nil, nil, nil, nil, nil
		t.run(l.ctx, l.Pack)
	}
	// The ends of a range show that something is wrong, but not where it begins.
	if spared && t.limit == nil && t.suspect() {
		again()
	}
	if refused() && t.stacks != nil {
		t.stacks = nil
		again()
	}
	if refused() && t.loops {
		t.blind, t.byMean = true, t.rule.Body.Type.Kind == ir.Number
		again()
	}
}

// suspect reports whether the trial saw what may lead to a finding with a setting.
func (t *trial) suspect() bool {
	for _, p := range t.paths {
		if p.outside != nil && !p.inside {
			return true
		}
	}
	return t.failures != nil || slices.ContainsFunc(t.earned, func(f fault) bool { return f.code == luckHurts })
}

// run reports whether it spared any point for the rule's tilts.
func (t *trial) run(ctx context.Context, pack *explore.Pack) (spared bool) {
	probe := pack.Probe()
	defer probe.Close()
	probe.Share()
	probe.Apportion(probe.Whole(), t.grid.Len())
	probe.ByItem = t.stacks != nil
	var setup study.At
	if !t.blind {
		t.paths = paths{}
		probe.Watch = t.paths.watcher(&setup)
	}
	results := probe.Results
	if t.byMean {
		results = probe.Mean
	}
	costly := false
	try := func(p explore.Point) (*dist.Dist, bool) {
		const costlyWork = 20_000
		setup = t.grid.Setup(p)
		before := probe.Spent()
		d, err := results(ctx, t.rule, setup)
		costly = costly || probe.Spent()-before > costlyWork
		if err != nil {
			t.fail(diag.All(err)[0], p)
		}
		t.solved = t.solved || err == nil
		return d, err == nil
	}
	// The defaults go first, as they are the best setting to show.
	defaults := t.grid.Defaults()
	usual, solvable := try(defaults)
	if solvable {
		t.judgeRarities(&sample{Answer: study.Exactly(usual)[0], at: defaults})
	}
	trends := t.trends(pack, &probe.Budget)
	count := t.grid.Len()
	if pack.Overwrites(t.rule) {
		count = t.grid.LenBefore(len(t.grid.Dims) - 1)
	}
	for i := 0; i < count && t.limit == nil && ctx.Err() == nil; i++ {
		if t.grid.Repeats(i) {
			continue
		}
		p, d, ok := t.grid.Point(i), usual, solvable
		if probe.Exhausted() {
			t.exhausted = true
			t.fail(diag.Limitf(t.rule.Span, "the limit on work was reached after %d of its %d settings", i, count).
				Hintf("Give its stats fewer values to try, with @explore, or raise --max-work."), defaults)
			break
		}
		// Odds that nothing will judge are found only at the corners, where a limit is likeliest.
		unjudged := !t.grid.IsCorner(p) && !t.needsOdds(trends, i, p)
		if unjudged && t.tilts.EndsSuffice(t.grid, p) {
			spared = true
			continue
		}
		if unjudged && !t.grid.Swept && movesAny(t.grid, p, t.idle) {
			continue
		}
		if unjudged && costly && !t.blind {
			setup = t.grid.Setup(p)
			if probe.Works(ctx, t.rule, setup) {
				t.solved = true
				continue
			}
		}
		if !slices.Equal(p, defaults) {
			d, ok = try(p)
		}
		if !ok {
			continue
		}
		now := &sample{Answer: study.Exactly(d)[0], at: p}
		for _, trend := range trends {
			trend.follow(i, now)
		}
		if t.mayStick && isSure(t.rule, d) {
			t.sure = append(t.sure, p)
		}
	}
	for _, trend := range trends {
		trend.conclude(ctx, pack)
	}
	return spared
}

// needsOdds reports whether the odds at the ith point could lead to a finding.
func (t *trial) needsOdds(trends []*trend, i int, p explore.Point) bool {
	return t.mayStick || slices.ContainsFunc(trends, func(trend *trend) bool {
		_, onLine := t.grid.Line(i, trend.dim)
		return onLine && !(trend.monotone() && t.grid.Inside(p, trend.dim)) && (trend.metrics != nil || t.stacks != nil || !trend.moved)
	})
}

func (t *trial) fail(err *diag.Error, p explore.Point) {
	if err.Limit {
		t.limit = &failure{err, p}
		return
	}
	at := slices.IndexFunc(t.failures, func(f *failure) bool { return f.Span == err.Span })
	if at < 0 {
		t.failures = append(t.failures, &failure{err, p})
	} else if t.grid.Compare(p, t.failures[at].at) < 0 {
		t.failures[at] = &failure{err, p}
	}
}

// findFailures reports errors and limits, and excuses the rules that mention them.
func (l *linter) findFailures() {
	for _, t := range l.trials {
		if f := t.limit; f != nil && !t.estimated {
			problem := diag.Errorf(f.Span, "rule %s was not checked: %s", t.rule.Name, f.Message)
			problem.Hint = f.Hint
			if !l.estimates.Allowed && !t.exhausted {
				problem.Hint = strings.TrimSpace(f.Hint + " " + l.estimates.Offer)
			}
			if !t.rule.Span.Contains(f.Span) {
				problem.Span, problem.Message = t.rule.Span, problem.Message+", in "+f.Span.String()
			}
			l.add(notChecked, &t.rule.Info, problem, t.grid.Setup(f.at))
		}
		if l.IsTop(t.rule) {
			for _, f := range t.failures {
				l.blameHolder(t, f.Error, t.grid.Setup(f.at))
			}
			l.tryPoles(t)
		}
	}
	for _, group := range l.Groups {
		tainted := slices.ContainsFunc(group, func(rule *ir.Rule) bool {
			return slices.ContainsFunc(rule.Calls, func(called *ir.Rule) bool {
				t := l.trials[called.Index]
				return called != rule && (t.failing || t.limit != nil || t.excused)
			})
		})
		for _, rule := range group {
			t := l.trials[rule.Index]
			t.excused = tainted && t.limit == nil
		}
	}
}

func (l *linter) blameHolder(t *trial, f *diag.Error, setup study.At) {
	holder, rolled := t.rule, ""
	if at := slices.IndexFunc(l.Rules, func(r *ir.Rule) bool { return r.Span.Contains(f.Span) }); at >= 0 && l.Rules[at] != holder {
		holder, rolled = l.Rules[at], " when "+t.rule.Name+" is rolled"
	}
	l.trials[holder.Index].failing = true
	problem := diag.Errorf(f.Span, "rule %s can fail%s: %s", holder.Name, rolled, f.Message)
	problem.Hint = f.Hint
	if len(setup.Shown()) > 0 {
		problem.Hint += " If the game never gets to that setting, narrow the limits."
	}
	l.add(canFail, &holder.Info, problem, setup)
}
