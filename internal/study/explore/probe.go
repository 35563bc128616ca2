package explore

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// setupCost is the work of a question beside the solver's own, for each choice and once more.
const setupCost = 200

// steepest is how many times dearer than all before it a question may be, after Apportion.
const steepest = 20

// Budget counts the work of a run of questions, in the units of solve.Limits.
type Budget struct{ each, spent int64 }

// NewBudget allows five of the costliest questions.
func NewBudget(limits solve.Limits) Budget { return Budget{each: limits.Work} }

// Exhausted reports whether all the work allowed is done.
func (b *Budget) Exhausted() bool { return b.spent > b.Whole() }

// Whole returns all the work allowed.
func (b *Budget) Whole() int64 { return min(b.each, math.MaxInt64/5) * 5 }

// Spent returns the work done so far.
func (b *Budget) Spent() int64 { return b.spent }

// Spend counts work.
func (b *Budget) Spend(units int64) { b.spent += units }

// Probe solves rules at setups, and counts the work. It belongs to one goroutine.
type Probe struct {
	Budget
	// Watch is as for a solve.Solver.
	Watch func(eval.Note)
	// ByItem makes the result of a chest its drop table, as one certain value
	// that Tables reads. Results that differ so do differ, but not the reverse.
	ByItem bool

	pack      *Pack
	solver    *solve.Solver
	env       eval.Env // the defaults, between questions
	allowance int64    // the limit on the next question
	pooled    bool
	key       []byte
}

// Probe returns a probe that has done no work. Close lets another caller reuse it.
func (x *Pack) Probe() *Probe {
	if p, ok := x.probes.Get().(*Probe); ok {
		return p
	}
	p := x.newProbe(x.limits)
	p.pooled = true
	return p
}

// SearchProbe returns a probe for a Search.
func (x *Pack) SearchProbe() *Probe { return x.newProbe(SearchLimits(x.limits)) }

func (x *Pack) newProbe(limits solve.Limits) *Probe {
	return &Probe{pack: x, solver: solve.New(x.Program, limits), env: eval.NewEnv(x.Program), Budget: NewBudget(limits), allowance: limits.Work}
}

// Apportion lowers the limit on each question, where there are so many like it that
// they could not all be answered within some work. A hopeless one then gives way
// early. The limit rises again with the cost of those that are answered.
func (p *Probe) Apportion(work int64, questions int) {
	const unevenness = 4
	p.allowance = p.each
	if share := work / int64(questions); share < p.each/unevenness {
		p.allowance = max(unevenness*share, min(p.each, solve.DefaultWork/steepest))
	}
	p.solver.LimitWork(p.allowance)
}

// Close ends the use of the probe.
func (p *Probe) Close() {
	p.Watch, p.ByItem, p.solver.Known, p.spent = nil, false, nil, 0
	p.Apportion(p.each, 1)
	if p.pooled {
		p.pack.probes.Put(p)
	}
}

// Results returns the odds of a rule's results.
func (p *Probe) Results(ctx context.Context, rule *ir.Rule, setup study.At) (*dist.Dist, error) {
	if p.byItem(rule) {
		table, err := p.table(ctx, rule, setup)
		return dist.Certain(table), err
	}
	defer p.restore(setup)
	args := p.apply(rule, setup)
	d, err := p.solver.Dist(ctx, &rule.Query, &p.env, args...)
	if err == nil && p.solver.Known != nil {
		p.memoise(rule, args, d)
	}
	return d, err
}

// ResultsOf is Results for a query that is the rule's own, or a part of it with the same parameters.
func (p *Probe) ResultsOf(ctx context.Context, rule *ir.Rule, q *ir.Query, setup study.At) (*dist.Dist, error) {
	if q == &rule.Query {
		return p.Results(ctx, rule, setup)
	}
	defer p.restore(setup)
	return p.solver.Dist(ctx, q, &p.env, p.apply(rule, setup)...)
}

// Mean returns a rule's mean, as a certain result. A total has one even if its outcomes are endless, unless it is watched.
func (p *Probe) Mean(ctx context.Context, rule *ir.Rule, setup study.At) (*dist.Dist, error) {
	defer p.restore(setup)
	q := p.pack.means.get(rule, func() *ir.Query {
		mean := &ir.Node{Op: ir.Mean, Type: ir.NumberType, Span: rule.Body.Span, Args: []*ir.Node{rule.Body}, Effects: rule.Body.Effects}
		mean.Random, mean.Sets, mean.Asks = false, nil, true
		return &ir.Query{Body: mean, Slots: rule.Slots}
	})
	return p.solver.Dist(ctx, q, &p.env, p.apply(rule, setup)...)
}

// Works reports whether a rule is sure not to fail. It tells Watch all that
// Results would, but spares working out the results.
func (p *Probe) Works(ctx context.Context, rule *ir.Rule, setup study.At) bool {
	defer p.restore(setup)
	_, err := p.solver.Dist(ctx, p.pack.withoutResult(rule), &p.env, p.apply(rule, setup)...)
	return err == nil
}

// withoutResult returns { let unread = BODY; true }.
func (x *Pack) withoutResult(rule *ir.Rule) *ir.Query {
	return x.unread.get(rule, func() *ir.Query {
		body := rule.Body
		let := &ir.Node{Op: ir.Let, Type: body.Type, Span: body.Span, Args: []*ir.Node{body}, Slot: rule.Slots, Effects: body.Effects}
		result := &ir.Node{Op: ir.Const, Type: ir.BoolType, Span: body.Span, Value: ir.OfBool(true)}
		block := &ir.Node{Op: ir.Block, Type: ir.BoolType, Span: body.Span, Args: []*ir.Node{let, result}, Effects: body.Effects}
		return &ir.Query{Body: block, Slots: rule.Slots + 1}
	})
}

// Outcomes returns the odds of lists that hold a rule's result and then what
// it leaves in each of the cells, as for an ir.Setting. They may be in any order.
func (p *Probe) Outcomes(ctx context.Context, rule *ir.Rule, setup study.At, cells []int32) (*dist.Dist, error) {
	if p.byItem(rule) {
		return p.tableOutcomes(ctx, rule, setup, cells)
	}
	return p.outcomes(ctx, rule, &rule.Query, setup, cells)
}

// outcomes is Outcomes for a query that has the rule's parameters.
func (p *Probe) outcomes(ctx context.Context, rule *ir.Rule, q *ir.Query, setup study.At, cells []int32) (*dist.Dist, error) {
	if len(cells) == 0 || int(slices.Max(cells)) < len(p.pack.States) {
		defer p.restore(setup)
		return p.solver.Dist(ctx, p.withStates(q, cells), &p.env, p.apply(rule, setup)...)
	}
	steps, err := p.steps(ctx, rule, q, setup)
	if err != nil {
		return nil, err
	}
	outcomes := make([]dist.Outcome, len(steps))
	for i, step := range steps {
		parts := []ir.Value{step.Value}
		for _, cell := range cells {
			parts = append(parts, cellValue(step.Env, int(cell)))
		}
		outcomes[i] = dist.Outcome{Value: ir.OfList(parts), P: step.P}
	}
	p.Spend(setupCost * int64(len(steps)*(1+len(cells))))
	return dist.New(outcomes...), nil
}

// withStates returns [BODY, STATE, …], which spares the gcd that each step would take.
func (p *Probe) withStates(q *ir.Query, cells []int32) *ir.Query {
	return p.pack.joined.get(joinKey{q, fmt.Sprint(cells)}, func() *ir.Query {
		body := q.Body
		list := &ir.Node{Op: ir.MakeList, Type: ir.ListOf(ir.NeverType), Span: body.Span, Args: []*ir.Node{body}, Effects: body.Effects}
		list.Reads = ir.Union(body.Reads, slices.Compact(slices.Sorted(slices.Values(cells))))
		for _, cell := range cells {
			state := p.pack.States[cell]
			list.Args = append(list.Args, &ir.Node{Op: ir.State, Type: state.Type, Span: body.Span, Var: state, Effects: ir.Effects{Reads: ir.Indexes{cell}}})
		}
		return &ir.Query{Body: list, Slots: q.Slots}
	})
}

type joinKey struct {
	query *ir.Query
	cells string
}

// steps solves a query that has the rule's parameters.
func (p *Probe) steps(ctx context.Context, rule *ir.Rule, q *ir.Query, setup study.At) ([]solve.Step, error) {
	defer p.restore(setup)
	return p.solver.Steps(ctx, q, &p.env, p.apply(rule, setup)...)
}

// apply makes the choices, and returns the rule's arguments.
func (p *Probe) apply(rule *ir.Rule, setup study.At) []ir.Value {
	p.solver.Watch = p.Watch
	Write(&p.env, setup)
	return p.pack.Arguments(rule, setup)
}

// Arguments returns those of a rule at a setup, which must give any that has neither a default nor a range.
func (x *Pack) Arguments(rule *ir.Rule, setup study.At) []ir.Value {
	args := make([]ir.Value, len(rule.Params))
	for i, param := range rule.Params {
		args[i] = param.Default
		if args[i].Kind() == ir.Never && len(x.Dim(param).Options) > 0 {
			args[i] = x.Dim(param).Value(0)
		}
	}
	for _, s := range setup {
		if v := s.Var; v != nil && v.Index < len(args) && rule.Params[v.Index] == v {
			args[v.Index] = s.Value()
		}
	}
	return args
}

func (p *Probe) restore(setup study.At) {
	p.Spend(p.solver.Spent() + setupCost*int64(1+len(setup)))
	if spent := p.solver.Spent(); spent <= p.allowance && spent > p.allowance/steepest {
		p.allowance = max(p.allowance, min(spent, p.each/steepest)*steepest)
		p.solver.LimitWork(p.allowance)
	}
	for _, s := range setup {
		if s.Var != nil {
			write(&p.env, s, s.Var.Default)
		} else {
			write(&p.env, s, ir.OfList(nil))
		}
	}
}

// Write puts the totals, states and bags of some settings in an environment, unchecked.
func Write(env *eval.Env, at study.At) {
	for _, s := range at {
		write(env, s, s.Value())
	}
}

func write(env *eval.Env, s ir.Setting, value ir.Value) {
	switch {
	case s.Bag != nil:
		env.Bags[s.Bag.Index] = eval.BagOf(value)
	case s.Var == nil || s.Var.Keyword == "parameter":
	case s.Var.IsState:
		env.State[s.Var.Index] = value
	default:
		env.Stats[s.Var.Index] = value
	}
}

func cellValue(env *eval.Env, cell int) ir.Value {
	if cell < len(env.State) {
		return env.State[cell]
	}
	var counts []ir.Value
	if bag := env.Bags[cell-len(env.State)]; bag.Count > 0 {
		for _, drawn := range bag.Drawn {
			counts = append(counts, ir.OfInt(drawn))
		}
	}
	return ir.OfList(counts)
}
