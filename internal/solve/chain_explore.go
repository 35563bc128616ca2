package solve

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// explorer builds the chain of a graph.
type explorer struct {
	*Solver
	question *ir.Node
	graph    *graph
	pace     pace
	counts   []int64 // scratch
	key      []byte

	places   []situation // the first met of each state
	envs     []*eval.Env // their memories
	states   map[string]int
	arrivals map[string]arrival
	start    num.Num    // what is earned before the first state
	values   []ir.Value // of each label
	labels   map[string]int
	reversed bool // some loop's rewards are multiplied by 0 or less
}

// situation is what comes next, and all that it depends on.
type situation struct {
	*instruction
	frame []ir.Value
	mem   memory
}

// arrival is the state that a situation comes to without a draw or a pass, and what is earned on the way.
type arrival struct {
	state  int
	earned num.Num
}

// explore builds the chain of a graph, for so many successes or, with 0, all
// of it. Its first labels are these. It has no chain if it ends without a step.
func (s *Solver) explore(question *ir.Node, g *graph, times int64, locals []ir.Value, env *eval.Env, labels ...ir.Value) (c chain.Chain, x *explorer, err error) {
	x = &explorer{Solver: s, question: question, graph: g, states: map[string]int{}, arrivals: map[string]arrival{}, labels: map[string]int{}}
	for _, v := range labels {
		x.label(v)
	}
	outer := s.abstraction
	defer func() { s.abstraction = outer }()
	err = s.guard(func() {
		s.abstract(g.all, g.all.Reads, s.planner.loops(g.all), g.slots, env)
		frame := make([]ir.Value, g.slots)
		copy(frame, locals)
		x.start = x.arrive(situation{g.entry, frame, s.intern(env)}).earned
		if x.places[0].instruction != nil {
			c = must(chain.Explore(times, x.expand))
		}
	})
	return c, x, err
}

// step evaluates a situation's instruction.
func (x *explorer) step(at situation) (r dist.Result) {
	abort(x.answer(at.node, at.frame, x.memories.all[at.mem], keepingMemory, func(solved dist.Result) { r = solved }))
	return r
}

// follow returns what an outcome of a situation's instruction emits, and where it leads.
func (x *explorer) follow(at situation, v ir.Value, mem memory) (emitted ir.Value, next situation) {
	emitted, branch, frame := ir.OfInt(0), ir.OfInt(0), at.frame
	switch at.use {
	case emits:
		emitted = v
	case binds:
		if at.test != nil {
			abort(at.test(v.Num()))
		}
		x.budget.Spend(itemCost + 4*int64(len(frame)))
		frame = slices.Clone(frame)
		frame[at.slot] = v
	case branches:
		branch = v
	case emitsAndBranches:
		emitted, branch = v.Items()[0], v.Items()[1]
	}
	return emitted, situation{at.next[intOf(branch)], frame, mem}
}

func (x *explorer) arrive(at situation) arrival {
	x.key = binary.AppendUvarint(at.appendPlace(x.key[:0]), uint64(at.mem))
	a, known := x.arrivals[string(x.key)]
	if known {
		return a
	}
	key := string(x.key)
	for at.instruction != nil && at.pass == nil && !at.node.Random {
		r := x.step(at)
		var reward ir.Value
		reward, at = x.follow(at, r.Value, r.Tag)
		a.earned = a.earned.Add(reward.Num())
	}
	a.state = x.state(at)
	x.arrivals[key] = a
	return a
}

// appendPlace appends bytes for the instruction and its live locals.
func (at situation) appendPlace(key []byte) []byte {
	if at.instruction == nil {
		return append(key, 0)
	}
	key = binary.AppendUvarint(key, uint64(1+at.number))
	for _, slot := range at.slots {
		key = at.frame[slot].AppendID(key)
	}
	return key
}

func (x *explorer) state(at situation) int {
	env := x.memories.all[at.mem]
	x.key = at.appendPlace(x.key[:0])
	if at.instruction != nil {
		for _, cell := range at.cells {
			x.appendCell(env, cell)
		}
	}
	state, ok := x.states[string(x.key)]
	if !ok {
		state = len(x.places)
		x.states[string(x.key)], x.places, x.envs = state, append(x.places, at), append(x.envs, env)
	}
	return state
}

// appendCell counts what has left a bag by its classes.
func (x *explorer) appendCell(env *eval.Env, cell int32) {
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
	at := x.places[state]
	if at.instruction == nil {
		return chain.State{}, nil
	}
	if at.pass != nil && at.pass != one {
		x.reversed = x.reversed || at.frame[at.pass.Slot].Num().Sign() <= 0
	}
	var edges []chain.Edge
	err := x.expanding(x.question.Span, at.cells, x.envs, reached, func() {
		const edgeCost = 300 // which bounds their memory too
		if !x.graph.repeated {
			x.pace.check(&x.budget, reached)
		}
		r := x.step(at)
		abort(x.spend(x.question.Span, r.ReducingCost()+edgeCost*int64(r.Len())))
		edges = make([]chain.Edge, r.Len())
		for i := range edges {
			v, mem := r.At(i)
			emitted, next := x.follow(at, v, mem)
			a := x.arrive(next)
			if a.earned.Sign() != 0 {
				emitted = ir.OfNum(emitted.Num().Add(a.earned))
			}
			edges[i] = chain.Edge{To: a.state, Label: x.label(emitted), Weight: new(big.Int).Set(r.Weight(i))}
		}
	})
	if err != nil {
		return chain.State{}, err
	}
	return chain.NewState(edges), nil
}

// pace measures the work that the latest states of a chain have taken.
type pace struct {
	expanded int
	left     int64 // the budget at the start of this stretch
}

// check comes before each state is expanded. It gives way early if those that
// are already known to be waiting would take more than all that is left.
func (p *pace) check(b *budget, reached int) {
	const stretch = 128
	if p.expanded%stretch == 0 {
		if p.expanded > stretch {
			b.Expect(dist.Times(int64(reached-p.expanded), (p.left-b.left)/stretch) * 3 / 4)
		}
		p.left = b.left
	}
	p.expanded++
}

// expanding is guard for the work on one state of a chain that has reached so
// many, with these memories. If there are too many, it blames one of the cells.
func (s *Solver) expanding(at diag.Span, cells ir.Indexes, envs []*eval.Env, reached int, work func()) error {
	if reached > s.limits.States {
		return s.tooManyStates(at, cells, envs, fmt.Sprintf("more than %d states", s.limits.States))
	}
	err := s.guard(work)
	const several, many = 100, 1000 // states, beyond which they are to blame
	if diag.IsLimit(err) && (s.budget.left < 0 && len(envs) > several || len(envs) > many) {
		return s.tooManyStates(at, cells, envs, fmt.Sprintf("%d states or more, which is too much work", len(envs)))
	}
	return err
}

// tooManyStates blames the cell that has taken the most values.
func (s *Solver) tooManyStates(at diag.Span, cells ir.Indexes, envs []*eval.Env, count string) error {
	most, blamed := 0, 0
	for _, cell := range cells {
		seen := map[string]bool{}
		for _, env := range envs {
			s.key = appendCell(s.key[:0], env, int(cell))
			seen[string(s.key)] = true
		}
		if len(seen) > most {
			most, blamed = len(seen), int(cell)
		}
	}
	refuse := func(cause string, args ...any) *diag.Error {
		return diag.Limitf(at, "these rolls pass through %s: %s", count, fmt.Sprintf(cause, args...))
	}
	switch {
	case most <= 1:
		return refuse("it repeats too often, or keeps too many rolls in lets").Hintf("Ask about fewer repeats.")
	case blamed >= len(s.program.States):
		return refuse("bag %s can be left in %d ways", s.program.Bags[blamed-len(s.program.States)].Name, most).
			Hintf("Ask something that tells fewer of its items apart, such as whether one of them is drawn.")
	}
	v := s.program.States[blamed]
	if v.Of != nil && most < len(v.Of.Rows) {
		return refuse("state %s has a value for each of %d rows", v.Of.Name, len(v.Of.Rows)).Hintf("Ask about fewer rows.")
	}
	err := refuse("state %s takes %d values", v.Name, most)
	fractional := slices.ContainsFunc(envs, func(env *eval.Env) bool { return !env.State[blamed].Num().IsInt() })
	if fractional || v.Domain.Limited || v.Type.Kind != ir.Number || v.Of != nil {
		return err.Hintf("Give %s fewer values, with narrower limits or by rounding it, or let the result depend on less state.", v.Name)
	}
	return err.Hintf("Bound it where more makes no difference, as in: state %s = %s in %[2]s..%s.", v.Name, v.Default.Brief(), v.Default.Num().Add(num.Int(100)).Brief())
}
