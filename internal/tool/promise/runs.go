package promise

import (
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// maxRolls bounds one promise, over all its questions and settings.
const maxRolls = 100_000_000

// question is an Odds or a Mean, with the locals that it reads.
type question struct {
	node   *ir.Node
	locals string
}

// estimate returns the value of the expect's expression, or of a part of it, at p.at.
func (p *prover) estimate(n *ir.Node) (*dist.Dist, error) {
	// What stands outside the questions belongs to no run, so triggers must not roll for it.
	a := p.scene.Pack.NewActor(0)
	if readsActor(n) {
		if err := p.scene.Play(p.ctx, a, p.at); err != nil {
			return nil, err
		}
	}
	key := p.at.Record().ID()
	if p.averages == nil || p.averagedAt != key {
		p.averages, p.averagedAt = make(map[question]ir.Value), key
	}
	machine := eval.Machine{Env: a.Env(), Ask: p.average}
	v, err := machine.Run(&ir.Query{Body: n, Slots: p.expect.Slots})
	if err != nil {
		return nil, err
	}
	return dist.Certain(v), nil
}

// readsActor reports whether a node may read stats or state outside its questions.
func readsActor(n *ir.Node) bool {
	switch {
	case n.Op == ir.Odds || n.Op == ir.Mean:
		return false
	case !n.Asks || n.Op == ir.StateAt || n.Op == ir.RankOf:
		return !n.Constant()
	}
	return n.Op == ir.Call && !n.Rule.Body.Constant() || slices.ContainsFunc(n.Args, readsActor)
}

// average is an eval.Asker. Run i rolls the question's operand once, on a new actor with seed i.
func (p *prover) average(n *ir.Node, locals []ir.Value, _ *eval.Env) (ir.Value, error) {
	asked := question{node: n}
	for _, slot := range n.Locals {
		asked.locals += locals[slot].ID()
	}
	if v, found := p.averages[asked]; found {
		return v, nil
	}
	p.rolls += int64(p.expect.Runs)
	if p.rolls > maxRolls {
		return ir.Value{}, tooManyRolls(n.Span)
	}
	roll := p.scene.Pack.Prepare(&ir.Query{Body: n.Args[0].With(locals), Slots: p.expect.Slots, Stream: n.Slot})
	var sum num.Num
	for seed := uint64(1); seed <= uint64(p.expect.Runs); seed++ {
		v, err := p.rollOnce(roll, seed)
		if err != nil {
			return v, err
		}
		if n.Op == ir.Mean {
			sum = sum.Add(v.Num())
		} else if v.Bool() {
			sum = sum.Add(num.One)
		}
		if sum.TooLarge() {
			return v, diag.Limitf(n.Span, "the sum of these runs has too many digits").Hintf("Round what is averaged.")
		}
	}
	p.averages[asked] = ir.OfNum(sum.Div(num.Int(int64(p.expect.Runs))))
	return p.averages[asked], nil
}

func tooManyRolls(at diag.Span) error {
	return diag.Limitf(at, "it takes more than %s runs in all", show.Whole(maxRolls)).Hintf("Ask for fewer runs, or at fewer settings.")
}

func (p *prover) rollOnce(roll *actor.Roll, seed uint64) (v ir.Value, err error) {
	if err := p.ctx.Err(); err != nil {
		return v, err
	}
	scene := p.scene
	scene.Seed = &seed
	a, err := scene.Actor(p.ctx, p.at)
	if err == nil {
		v, err = roll.Run(a, actor.Hooks{Ask: p.average})
	}
	if problem, ok := err.(*diag.Error); ok {
		blamed := *problem
		blamed.Message += ", in run " + show.Whole(int64(seed))
		return v, &blamed
	}
	return v, err
}
