package solve

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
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
	counts   []int64 // scratch

	memories []*eval.Env // the first met of each state
	states   map[string]int
	values   []ir.Value // of each label
	labels   map[string]int
	key      []byte
}

// explore also returns the value of each label.
func (s *Solver) explore(question *ir.Node, times int64, locals []ir.Value, env *eval.Env) (chain.Chain, []ir.Value, error) {
	x := &explorer{
		Solver: s, question: question, locals: locals, cells: flow.CellsThatMatter(question.Args[0]),
		states: map[string]int{}, labels: map[string]int{},
	}
	outer := s.abstraction
	defer func() { s.abstraction = outer }()
	if err := s.lumpBags(question.Args[0], x.cells, len(locals), env); err != nil {
		return nil, nil, err
	}
	x.state(env)
	if question.Op == ir.Tries {
		x.label(ir.OfBool(false))
		x.label(ir.OfBool(true)) // chain.Success
	}
	c, err := chain.Explore(times, x.expand)
	return c, x.values, err
}

func (x *explorer) state(env *eval.Env) int {
	x.key = x.key[:0]
	for _, cell := range x.cells {
		x.addToKey(env, cell)
	}
	state, ok := x.states[string(x.key)]
	if !ok {
		state = len(x.memories)
		x.states[string(x.key)], x.memories = state, append(x.memories, env)
	}
	return state
}

func (x *explorer) addToKey(env *eval.Env, cell int32) {
	if int(cell) < len(env.State) {
		x.key = env.State[cell].AppendID(x.key)
		return
	}
	classes := x.abstraction.partitions[x.program.Bags[int(cell)-len(env.State)]]
	x.counts = append(x.counts[:0], make([]int64, classes.count)...)
	for item, drawn := range env.Bags[int(cell)-len(env.State)].Drawn {
		x.counts[classes.of[item]] += drawn
	}
	for _, count := range x.counts {
		x.key = binary.AppendVarint(x.key, count)
	}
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

func (x *explorer) expand(state, reached int) (chain.State, error) {
	if reached > x.limits.States {
		return chain.State{}, x.tooManyStates("more than %d states", x.limits.States)
	}
	steps, err := x.steps(x.question.Args[0], x.locals, x.memories[state])
	if err == nil {
		const edgeCost = 400 // which bounds their memory too
		err = x.spend(x.question.Span, edgeCost*int64(len(steps)))
	}
	if err != nil {
		const several, many = 100, 1000 // states, beyond which they are to blame
		if x.budget.left < 0 && len(x.memories) > several || diag.IsLimit(err) && len(x.memories) > many {
			err = x.tooManyStates("%d states or more, which is too much work", len(x.memories))
		}
		return chain.State{}, err
	}
	edges := make([]chain.Edge, len(steps))
	for i, weight := range wholeWeights(steps) {
		edges[i] = chain.Edge{To: x.state(steps[i].Env), Label: x.label(steps[i].Value), Weight: weight}
	}
	return chain.NewState(edges), nil
}

// wholeWeights puts the probabilities of steps over their least common denominator.
func wholeWeights(steps []Step) []*big.Int {
	common := num.One
	for _, step := range steps {
		if scaled := step.P.Mul(common); !scaled.IsInt() {
			common = common.Mul(num.FromInt(scaled.Rat().Denom()))
		}
	}
	weights := make([]*big.Int, len(steps))
	for i, step := range steps {
		if weight := step.P.Mul(common); weight.Bits() < 63 {
			small, _ := weight.Int64()
			weights[i] = big.NewInt(small)
		} else {
			weights[i] = new(big.Int).Set(weight.Rat().Num())
		}
	}
	return weights
}

// tooManyStates blames the cell that has taken the most values.
func (x *explorer) tooManyStates(format string, count int) error {
	most, blamed := 0, 0
	for _, cell := range x.cells {
		seen := map[string]bool{}
		for _, env := range x.memories {
			x.key = x.key[:0]
			x.addToKey(env, cell)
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
			Hintf("Ask something that tells fewer of its items apart, such as whether one of them is drawn.")
	}
	v := x.program.States[blamed]
	err := refuse("state %s takes %d values", v.Name, most)
	fractional := slices.ContainsFunc(x.memories, func(env *eval.Env) bool { return !env.State[blamed].Num().IsInt() })
	if fractional || v.Domain.Limited || v.Type.Kind != ir.Number {
		return err.Hintf("Give %s fewer values, with narrower limits or by rounding it, or let the result depend on less state.", v.Name)
	}
	return err.Hintf("Bound it where more makes no difference, as in: state %s = %s in %[2]s..%s", v.Name, v.Default.Brief(), v.Default.Num().Add(num.Int(100)).Brief())
}
