package solve

import (
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// explorer builds the chain of a Tries or LongRun. A state of it is a memory,
// told apart from others only by the cells that matter.
type explorer struct {
	*Solver
	question *ir.Node
	locals   []ir.Value
	cells    ir.Indexes

	memories []*eval.Env // the first met of each state
	states   map[string]int
	expanded int
	values   []ir.Value // of each label
	labels   map[string]int
	key      []byte
}

func (s *Solver) newExplorer(question *ir.Node, locals []ir.Value, env *eval.Env) *explorer {
	x := &explorer{
		Solver: s, question: question, locals: locals, cells: cellsThatMatter(question.Args[0]),
		states: map[string]int{}, labels: map[string]int{},
	}
	x.state(env)
	if question.Op == ir.Tries {
		x.label(ir.OfBool(false))
		x.label(ir.OfBool(true)) // chain.Success
	}
	return x
}

func (x *explorer) state(env *eval.Env) int {
	x.key = AppendKey(x.key[:0], env, x.cells)
	state, ok := x.states[string(x.key)]
	if !ok {
		state = len(x.memories)
		x.states[string(x.key)], x.memories = state, append(x.memories, env)
	}
	return state
}

func (x *explorer) label(v ir.Value) int {
	x.key = v.AppendID(x.key[:0])
	label, ok := x.labels[string(x.key)]
	if !ok {
		label = len(x.values)
		x.labels[string(x.key)], x.values = label, append(x.values, v)
	}
	return label
}

func (x *explorer) expand(state int) (chain.State, error) {
	if x.expanded++; x.expanded > x.limits.States {
		return chain.State{}, x.tooManyStates("more than %d states", x.limits.States)
	}
	steps, err := x.steps(x.question.Args[0], x.locals, x.memories[state])
	if err == nil {
		const edgeCost = 400 // which bounds their memory too
		err = x.spend(x.question.Span, edgeCost*int64(len(steps)))
	}
	if err != nil {
		const many = 100
		if x.budget.left < 0 && len(x.memories) > many {
			err = x.tooManyStates("%d states or more, which is too much work", len(x.memories))
		}
		return chain.State{}, err
	}
	total := big.NewInt(1)
	var factor big.Int
	for _, step := range steps {
		over := step.P.Rat().Denom()
		total.Mul(total, factor.Quo(over, factor.GCD(nil, nil, total, over)))
	}
	edges := make([]chain.Edge, len(steps))
	for i, step := range steps {
		p := step.P.Rat()
		weight := new(big.Int).Mul(p.Num(), factor.Quo(total, p.Denom()))
		edges[i] = chain.Edge{To: x.state(step.Env), Label: x.label(step.Value), Weight: weight}
	}
	return chain.NewState(edges), nil
}

// tooManyStates blames the cell that has taken the most values.
func (x *explorer) tooManyStates(format string, count int) error {
	most, blamed := 0, 0
	for _, cell := range x.cells {
		seen := map[string]bool{}
		for _, env := range x.memories {
			x.key = AppendKey(x.key[:0], env, ir.Indexes{cell})
			seen[string(x.key)] = true
		}
		if len(seen) > most {
			most, blamed = len(seen), int(cell)
		}
	}
	refuse := func(cause string, args ...any) *diag.Error {
		return diag.Limitf(x.question.Span, "these rolls pass through "+format+": "+cause, slices.Concat([]any{count}, args)...)
	}
	if blamed >= len(x.program.States) {
		return refuse("bag %s can be left in %d ways", x.program.Bags[blamed-len(x.program.States)].Name, most).
			Hintf("Give the bag fewer kinds of item, with copies of each, or count in a state only what the question needs.")
	}
	v := x.program.States[blamed]
	err := refuse("state %s takes %d values", v.Name, most)
	if v.Domain.Limited || v.Type.Kind != ir.Number {
		return err.Hintf("Give %s fewer values, with narrower limits or by rounding it, or let the result depend on less state.", v.Name)
	}
	return err.Hintf("Bound it where more makes no difference, as in: state %s = %s in %[2]s..%s", v.Name, v.Default.Brief(), v.Default.Num().Add(num.Int(100)).Brief())
}
