package promise

import (
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// trend proves a promise that ignores, rises or falls.
type trend struct {
	*prover
	given    []ir.Setting // all but the axis
	explored []ir.Value
	along    explore.Dim   // the axis, as the search tries it
	others   []explore.Dim // what is read, and not given
	searcher *solve.Solver
	budget   explore.Budget
	moved    bool // as promised, at the present givens
}

func (p *prover) newTrend() (*trend, error) {
	e, prog := p.expect, p.scene.Pack.Program()
	limits := explore.SearchLimits(p.scene.Limits)
	t := &trend{prover: p, searcher: solve.New(prog, limits), budget: explore.NewBudget(limits)}
	t.given = slices.DeleteFunc(slices.Clone(e.Given), func(s ir.Setting) bool { return s.Name() == e.Axis.Name() })
	r := explore.Reading{Program: prog, Var: e.Axis.Var, Rules: []*ir.Rule{{Query: e.Query}}, Given: t.given}
	if e.Axis.Source != nil {
		r.Given = append(slices.Clip(t.given), e.Axis)
	}
	for _, s := range r.Given {
		if s.Source != nil {
			r.Rules = append(r.Rules, rulesOf(s.Source, len(e.After) > 0)...)
		}
	}
	relays := relaysOf(r, e)
	for _, source := range relays {
		r.Rules = append(r.Rules, rulesOf(source, len(e.After) > 0)...)
	}
	t.others = slices.DeleteFunc(explore.Inputs(r), func(d explore.Dim) bool {
		return d.Var != nil && (d.Var == r.Var || d.Var.Keyword == "parameter") // a clause's rank is given
	})
	for _, source := range relays {
		if !slices.ContainsFunc(t.others, func(d explore.Dim) bool { return d.Var == source.Rank }) {
			t.others = slices.Insert(t.others, 0, explore.DimOf(source.Rank, explore.Ranks(source).Values, true))
		}
	}
	for i, d := range t.others {
		// Candidates allow neither for what a source does once it is held, nor for a bag drawn from before the events.
		if d.Var == nil && len(e.After) > 0 || d.Var != nil && d.Var.Source != nil && len(d.Var.Source.Changes)+len(d.Var.Source.Triggers) > 0 {
			t.others[i].Whole = false
		}
	}
	if source := e.Axis.Source; source != nil {
		t.explored = explore.Ranks(source).Values
		t.along = explore.DimOf(source, t.explored, true)
		moved := flow.StatsMoved(source)
		if len(e.After) == 0 && !slices.ContainsFunc(r.Rules, func(rule *ir.Rule) bool { return rule.Body.Stats.Meets(moved) }) {
			t.along.Options = t.along.Options[:1]
		}
	} else {
		axis := explore.Of(prog, r.Var)
		if !axis.Ranged && (e.Promise != ir.Ignores || r.IsRead()) {
			return nil, diag.Errorf(e.Axis.Span, "%s %s has no range of values to try", r.Var.Keyword, r.Var.Name).
				Hintf("Give it limits, or write @explore 0..100 above it.")
		}
		t.explored, t.along = axis.Values, explore.Candidates(r)
	}
	_, err := study.Combinations(append(slices.Clip(t.given), ir.Setting{Values: t.explored}))
	return t, err
}

// rulesOf returns all that a source works out: its live amounts and, given events, its triggers' clauses.
func rulesOf(source *ir.Source, events bool) (rules []*ir.Rule) {
	for change := range flow.Changes(source) {
		if change.Live != nil {
			rules = append(rules, explore.ClauseRule(source, change.Live))
		}
	}
	for _, clause := range flow.Clauses(source) {
		if events {
			rules = append(rules, explore.ClauseRule(source, clause))
		}
	}
	return rules
}

// judge returns what is wrong at one combination of the givens, or "".
func (t *trend) judge(given study.At) (string, error) {
	e := t.expect
	t.moved = false
	var step explore.Step
	for i, value := range t.explored {
		odds, err := t.solve(e.Body, append(slices.Clip(given), e.Axis.With(value)))
		if err != nil {
			return "", err
		}
		step.From, step.To = step.To, study.Point[*dist.Dist]{Value: value, Answer: odds}
		if i > 0 && t.refutes(step) {
			return t.describe(step), nil
		}
	}
	found, coverage := t.searchAlong(given)
	if found != nil && (t.isSteppedOver(found.From.Value) || t.isSteppedOver(found.To.Value)) {
		t.between = &Broken{At: t.at, BetweenSteps: true, Problem: &diag.Error{Span: e.Span, Name: e.Name, Message: t.describe(*found),
			Hint: "The promise is judged at the steps of @explore, which pass over this. Mend the rules, or give the stat a step."}}
		t.along.Whole = false
		t.along.Options = slices.DeleteFunc(slices.Clone(t.along.Options), func(at study.At) bool { return t.isSteppedOver(at[0].Value()) })
		found, coverage = t.searchAlong(given)
	}
	if found != nil {
		t.hint = searchHint
		return t.describe(*found), nil
	}
	t.coverage = t.coverage.And(coverage)
	if t.moved || e.Promise == ir.Ignores {
		return "", nil
	}
	stays := fmt.Sprintf("%s should %s with %s, but stays at %s", show.Quote(e.Body), t.verb(), e.Axis.Name(), written(e.Body, step.To.Answer.Value(0)))
	return show.Qualified(stays, coverage), nil
}

// searchAlong looks for a counterexample, and leaves its setting in t.at.
func (t *trend) searchAlong(given study.At) (*explore.Step, study.Coverage) {
	if t.expect.Runs > 0 { // each setting would cost all the runs, and finer steps would find only noise
		axis := t.expect.Axis.Var
		if axis == nil {
			axis = t.expect.Axis.Source.Rank
		}
		return nil, study.Coverage{Sampled: []study.Sample{study.NewSample(axis, t.explored)}}
	}
	found, coverage := explore.SearchAlong(t.along, t.others, func(setup study.At) (*dist.Dist, error) { return t.search(given, setup) }, t.refutes)
	if found != nil {
		t.at = slices.Concat(given, found.Rest.Shown(), study.At{t.expect.Axis.With(found.To.Value)})
	}
	return found, coverage
}

// isSteppedOver reports whether a value lies inside a step of the axis's @explore
// that is longer than 1. Such steps say how finely a rise or a fall is meant.
func (t *trend) isSteppedOver(value ir.Value) bool {
	axis := t.expect.Axis.Var
	if axis == nil || value.Kind() != ir.Number || t.expect.Promise == ir.Ignores {
		return false
	}
	_, chosen := axis.Annotation("explore")
	next, listed := slices.BinarySearchFunc(t.explored, value, ir.Compare)
	return chosen && !listed && 0 < next && next < len(t.explored) && num.One.Less(t.explored[next].Num().Sub(t.explored[next-1].Num()))
}

// search solves the expression beyond the explored settings.
func (t *trend) search(given study.At, setup study.At) (*dist.Dist, error) {
	const actorCost = 5000
	if t.budget.Exhausted() || t.ctx.Err() != nil {
		return nil, explore.ErrExhausted
	}
	t.budget.Spend(actorCost)
	for _, step := range t.expect.After {
		t.budget.Spend(actorCost * int64(step.Times))
	}
	at := slices.Clone(given)
	var unsettable study.At // bags, and totals between steps
	for _, s := range setup {
		switch {
		case s.Var != nil && s.Var.Source != nil:
			at = append(at, ir.SettingOf(s.Var.Source, s.Value()))
		case s.Source != nil || s.Var != nil && s.Var.Domain.Allows(s.Value()):
			at = append(at, s)
		default:
			unsettable = append(unsettable, s)
		}
	}
	a, err := t.scene.Actor(t.ctx, at)
	if err != nil {
		return nil, err
	}
	env := a.Env().Clone()
	explore.Write(&env, unsettable)
	d, err := t.searcher.Dist(t.ctx, &t.expect.Query, &env)
	t.budget.Spend(t.searcher.Spent())
	return d, err
}

// refutes also notes a step that goes the promised way.
func (t *trend) refutes(step explore.Step) bool {
	if !step.Differs() {
		return false
	}
	rose := ir.Compare(step.To.Answer.Value(0), step.From.Answer.Value(0)) > 0
	kept := t.expect.Promise == ir.Rises && rose || t.expect.Promise == ir.Falls && !rose
	t.moved = t.moved || kept
	return !kept
}

func (t *trend) verb() string {
	if t.expect.Promise == ir.Falls {
		return "fall"
	}
	return "rise"
}

func (t *trend) describe(step explore.Step) string {
	e, format := t.expect, show.FormatOfSetting(t.expect.Axis)
	as := fmt.Sprintf("as %s goes from %s to %s", e.Axis.Name(), format.Value(step.From.Value), format.Value(step.To.Value))
	if e.Promise == ir.Ignores {
		return fmt.Sprintf("%s does not ignore %s: it changes %s", show.Quote(e.Body), e.Axis.Name(), as)
	}
	return fmt.Sprintf("%s should %s, but goes from %s to %s %s", show.Quote(e.Body), t.verb(),
		written(e.Body, step.From.Answer.Value(0)), written(e.Body, step.To.Answer.Value(0)), as)
}
