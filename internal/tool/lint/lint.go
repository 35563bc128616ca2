// Package lint finds what is wrong with a pack: mistakes that stop it loading,
// promises that it breaks, and rules that cannot be what was meant.
//
// It solves every rule once at each setting that the package explore chooses,
// and then judges what it saw. A false alarm costs more than a miss, so before
// it says "never" it searches all that the pack allows for a counterexample,
// and it says which values were tried unless they stand for all.
package lint

import (
	"cmp"
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
	"github.com/luck-engine/luck/internal/tool/promise"
)

// fault is something wrong, which may yet be allowed or give way to another.
type fault struct {
	code    string
	of      *ir.Info
	problem *diag.Error
	at      study.At
	shown   []*ir.Var // to give in the setting even at their defaults
}

type linter struct {
	*explore.Pack
	ctx     context.Context
	stepped func()
	trials  []*trial // by each rule's index
	paths   paths    // of all the trials
	scopes  scopes
	faults  []fault
	partly  []string

	estimates  study.Estimates
	byEstimate []string
}

// Steps returns how many promises and rules Check has to get through.
func Steps(pack *actor.Pack) int { return len(pack.Program().Expects) + len(pack.Program().Rules) }

// Check proves a pack's promises and lints it. Its only error is the context's.
// Unless stepped is nil, it is called after each of the Steps, from any goroutine.
func Check(ctx context.Context, pack *actor.Pack, limits solve.Limits, estimates study.Estimates, stepped func()) (Report, error) {
	if stepped == nil {
		stepped = func() {}
	}
	r, err := provePromises(ctx, pack, limits, stepped)
	if err != nil {
		return Report{}, err
	}
	l := &linter{Pack: explore.New(pack.Program(), limits), ctx: ctx, stepped: stepped, scopes: scopes{}, estimates: estimates}
	for _, step := range []func(){
		l.tryRules, l.estimateUnsolved, l.findFailures, l.findUnrangedLuck, l.findUnknownTexts, l.findMisspeltAnnotations, l.judgeRules,
		l.judgeTriggers, l.findOffByOne, l.findUndrawnRows, l.findUnwalkedRows, l.findUnreadLuck, l.findWastedRanks, l.findStuckPity,
	} {
		step()
		if ctx.Err() != nil {
			return Report{}, ctx.Err()
		}
	}
	r.Add(Report{Findings: append(l.findings(), TableDoubts(pack.Program())...), PartlyTried: l.partly, ByEstimate: l.byEstimate})
	return r, nil
}

func provePromises(ctx context.Context, pack *actor.Pack, limits solve.Limits, stepped func()) (r Report, _ error) {
	expects := pack.Program().Expects
	broken := make([]*promise.Broken, len(expects))
	covered := make([]study.Coverage, len(expects))
	err := study.InParallel(len(expects), func(i int) (err error) {
		broken[i], covered[i], err = promise.Prove(ctx, pack, expects[i], limits)
		stepped()
		return err
	})
	for i, b := range broken {
		if b == nil || b.BetweenSteps {
			r.keep(expects[i], covered[i])
			if b != nil {
				r.Findings = append(r.Findings, newFinding(betweenSteps, b.Problem, b.At))
			}
			continue
		}
		r.Expects.Failed++
		r.Findings = append(r.Findings, newFinding(brokenPromise, b.Problem, b.At))
	}
	return r, err
}

func (l *linter) add(code string, of *ir.Info, problem *diag.Error, at study.At, shown ...*ir.Var) {
	l.faults = append(l.faults, fault{code, of, problem, at, shown})
}

func (l *linter) judgeRules() {
	for _, t := range l.trials {
		if t.excused {
			continue
		}
		if t.limit == nil && !t.complete() {
			l.partly = append(l.partly, t.rule.Name)
		}
		l.judgeChances(&t.rule.Info, &t.rule.Query, t)
		l.judgeTotals(t.rule)
		l.judgeRepeats(t.rule)
		l.judgeBranches(t)
	}
	l.blameInnermost()
}

// blameInnermost reports the faults in rules' odds, except where a rule only
// passes on that of one that it mentions.
func (l *linter) blameInnermost() {
	within := make([]map[cause]bool, len(l.Rules))
	for _, group := range l.Groups {
		causes := map[cause]bool{}
		for _, rule := range group {
			for _, called := range rule.Calls {
				for c := range within[called.Index] {
					causes[c] = true
				}
			}
		}
		for _, rule := range group {
			within[rule.Index] = causes
			for _, f := range l.trials[rule.Index].earned {
				if c := f.cause(); !causes[c] {
					causes[c], l.faults = true, append(l.faults, f)
				}
			}
		}
	}
}

// cause is a code, and the @luck stat that it is about, if any.
type cause struct {
	code string
	stat *ir.Var
}

func (f fault) cause() cause {
	if len(f.shown) == 0 {
		return cause{code: f.code}
	}
	return cause{f.code, f.shown[0]}
}

// findings keeps the faults that are not allowed, and of a rule's only the
// first. Errors come first, and then the order is that of the files.
func (l *linter) findings() []Finding {
	slices.SortStableFunc(l.faults, func(a, b fault) int { return slices.Index(codes, a.code) - slices.Index(codes, b.code) })
	reported := map[*ir.Rule]bool{}
	var kept []fault
	for _, f := range l.faults {
		if f.of.Allows(f.code) {
			continue
		}
		if rule, ok := l.ByName[f.of.Name].(*ir.Rule); ok && f.of != &l.Game {
			if t := l.trials[rule.Index]; rule.Allows(f.code) || reported[rule] || t.excused && !t.estimated && f.code != canFail {
				continue
			}
			reported[rule] = true
		}
		kept = append(kept, f)
	}
	slices.SortStableFunc(kept, func(a, b fault) int {
		x, y := a.problem.Span, b.problem.Span
		return cmp.Or(cmp.Compare(x.FileName(), y.FileName()), x.Start-y.Start)
	})
	findings := make([]Finding, len(kept))
	for i, f := range kept {
		f.problem.Name = f.of.Name
		findings[i] = newFinding(f.code, f.problem, f.at.Shown(f.shown...))
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings
}

// each calls visit on every node under a root, the root included.
func each(root *ir.Node, visit func(*ir.Node)) {
	root.Walk(func(n *ir.Node) bool {
		visit(n)
		return true
	})
}
