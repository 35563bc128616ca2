package sample

import (
	"context"
	"errors"
	"slices"

	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/roll"
)

// What things cost, in the units of solve.Limits.
const (
	runCost      = 60 // starting a run, and counting its result
	partCost     = 60 // each part of that result
	passCost     = 15
	askCost      = 300       // looking up the answer to a question
	applyCost    = 450       // an operator that the roller leaves to eval, such as sqrt
	evalCost     = 20        // a unit of an eval.Meter
	rollerSpeed  = 4         // the roller's units in one of these
	abandonedRun = 8_000_000 // what the roller does before it gives up on a loop
)

var errUnended = errors.New("the run has not ended")

// plan is a job made ready to run. Goroutines may share it.
type plan struct {
	Job
	hash uint64 // of the stream
	// wait is set if the question is a tries, or compares one with a number.
	// What is rolled is then one try, and otherwise the whole question.
	wait   *ir.Node
	rolled *ir.Query
	unit   *roll.Unit
}

func newPlan(job Job) *plan {
	q := job.Query
	p := &plan{Job: job, hash: draw.Hash(job.Program.Streams[q.Stream]), rolled: q}
	if body := q.Body; body.IsChain() && body.Op != ir.LongRun {
		if p.wait = body; body.Op.Compares() {
			p.wait = body.Args[0]
		}
		p.rolled = &ir.Query{Body: p.wait.Args[0], Slots: q.Slots}
	}
	p.unit = (&roll.Compiler{Program: job.Program}).Compile(withoutTries(p.rolled), nil)
	return p
}

// withoutTries turns tries(C, n), which the roller declines, into sum(n of len(C until it)).
func withoutTries(q *ir.Query) *ir.Query {
	slots := q.Slots
	var replace func(*ir.Node) *ir.Node
	replace = func(n *ir.Node) *ir.Node {
		if !n.Asks || n.Op.Compares() && n.IsChain() && n.Args[1].Reads.Meets(n.Sets) { // that bound is read first
			return n
		}
		if n.Op != ir.Tries {
			return nil
		}
		condition, times := n.Args[0].Rewrite(replace), n.Args[1].Rewrite(replace)
		node := func(op ir.Op, t *ir.Type, args ...*ir.Node) *ir.Node {
			made := &ir.Node{Op: op, Type: t, Span: n.Span, Args: args, Effects: n.Effects}
			made.Asks = condition.Asks || times.Asks
			return made
		}
		it := &ir.Node{Op: ir.Local, Type: ir.BoolType, Span: n.Span, Slot: slots, Effects: ir.Effects{Locals: ir.Indexes{int32(slots)}}}
		loop := node(ir.Until, ir.ListOf(ir.BoolType), condition, it)
		loop.Slot = slots
		slots++
		return node(ir.Sum, n.Type, node(ir.Repeat, ir.ListOf(n.Type), times, node(ir.Len, n.Type, loop)))
	}
	body := q.Body.Rewrite(replace)
	return &ir.Query{Body: body, Slots: slots}
}

// runner makes runs, one after another.
type runner struct {
	*plan
	ctx      context.Context
	patience int64 // the work that one run may take
	effort   effort

	env     eval.Env
	frame   roll.Frame
	machine eval.Machine
	draws   draw.Roll
	// These are of the latest run.
	work, passes int64
}

func (p *plan) newRunner(ctx context.Context, patience int64) *runner {
	r := &runner{plan: p, ctx: ctx, patience: patience, env: p.Env.Clone()}
	r.frame = p.unit.NewFrame(&r.env)
	r.machine = eval.Machine{Env: &r.env, Chooser: &r.draws}
	if p.wait == nil {
		r.machine.Pace = r.pace
	}
	if p.Ask != nil {
		r.machine.Ask = func(n *ir.Node, locals []ir.Value, env *eval.Env) (ir.Value, error) {
			r.work += askCost
			return p.Ask(n, locals, env)
		}
	}
	return r
}

// begin makes a fresh copy of the actor, with the seed of a run.
func (r *runner) begin(number int64) {
	for _, cell := range r.Query.Body.Sets {
		if bag := int(cell) - len(r.env.State); bag >= 0 {
			r.env.Bags[bag] = eval.Bag{Drawn: slices.Clone(r.Env.Bags[bag].Drawn), Count: r.Env.Bags[bag].Count}
		} else {
			r.env.State[cell] = r.Env.State[cell]
		}
	}
	r.work, r.passes = int64(len(r.Query.Body.Sets)), 0
	r.draws.Next = draw.Start(draw.Key(draw.Mix(r.Seed)+uint64(number)), r.hash, 0)
}

func (r *runner) run(number int64) (ir.Value, error) {
	r.begin(number)
	if r.wait != nil {
		return r.waitOut(r.roll)
	}
	return r.roll()
}

// roll rolls with the roller, and with eval if that gives up.
func (r *runner) roll() (ir.Value, error) {
	f := &r.frame
	r.unit.Begin(f, r.draws.Next)
	var v ir.Value
	_, before := f.Spent()
	x := r.unit.Run(f)
	if !f.GaveUp() {
		v = f.Value(x, r.rolled.Body.Type)
	}
	if !f.GaveUp() {
		cost, applied := f.Spent()
		r.draws.Next, r.work = f.Next(), r.work+cost/rollerSpeed+applyCost*(applied-before)
		return v, nil
	}
	f.Undo()
	v, err := r.evaluate()
	if errors.Is(err, errUnended) {
		r.work += abandonedRun
	}
	return v, err
}

func (r *runner) evaluate() (ir.Value, error) {
	v, err := r.machine.Run(r.rolled)
	r.work += evalCost * r.machine.Work()
	return v, err
}

func (r *runner) pace(work int64) error { return r.passed(evalCost * work) }

// passed counts a pass of an outermost loop, and stops a run that has had its share of work.
func (r *runner) passed(work int64) error {
	const stretch = 1024
	r.work += work
	r.passes++
	switch {
	case r.work > r.patience:
		return errUnended
	case r.passes%stretch == 0:
		return r.ctx.Err()
	}
	return nil
}

// waitOut makes the tries of a wait. One that is compared with a number stops
// once it is past that, so it need never end.
func (r *runner) waitOut(try func() (ir.Value, error)) (ir.Value, error) {
	body := r.Query.Body
	compared, bound := body != r.wait, num.Zero
	left, err := r.fixed(r.wait.Args[1])
	if err == nil {
		err = eval.Count(r.wait.Args[1], left)
	}
	if err == nil && compared {
		bound, err = r.fixed(body.Args[1])
	}
	for err == nil && left.Sign() > 0 && !(compared && bound.Less(num.Int(r.passes))) {
		var won ir.Value
		if won, err = try(); won.Bool() {
			left = left.Sub(num.One)
		}
		if err == nil {
			err = r.passed(passCost)
		}
	}
	if compared {
		return ir.OfBool(eval.Holds(body.Op, num.Int(r.passes).Cmp(bound))), err
	}
	return ir.OfInt(r.passes), err
}

// fixed returns the value of a number that is not random.
func (r *runner) fixed(n *ir.Node) (num.Num, error) {
	if n.Op == ir.Const {
		return n.Value.Num(), nil
	}
	v, err := r.machine.Run(&ir.Query{Body: n, Slots: r.Query.Slots})
	r.work += evalCost * r.machine.Work()
	return v.Num(), err
}
