// Package eval is the reference evaluator, which defines the language.
//
// It walks a checked program with exact numbers, and asks a Chooser for every
// draw. It alone words the errors of a roll, explains and forces. Whatever is
// faster must agree with it in results, state and errors.
package eval

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Chooser makes a roll's draws. *draw.Roll follows the draw protocol; one that
// tries every choice in turn makes a brute-force solver.
type Chooser interface {
	// Below returns one of the whole numbers from 0 up to, not including, n.
	Below(n num.Num) num.Num
	// Chance is true with probability p, which is from 0 to 1.
	Chance(p num.Num) bool
	// Pick returns one of n items by weight, given their running totals.
	Pick(n int, running func(i int) num.Num) int
}

// Asker answers a question node exactly, without changing env or locals.
type Asker func(question *ir.Node, locals []ir.Value, env *Env) (ir.Value, error)

// Note is one thing that happened in a roll. By its node's operator it is:
// a read or a change of Var, a Call that gave its Value, the branch of an If, a
// finished pass of an Until, While or Given, or a draw.
type Note struct {
	Node  *ir.Node // nil for the rule that Machine.Call was asked for
	Var   *ir.Var  // for a state per a table, the row's
	Depth int      // calls under way
	Value ir.Value // none for an If or a PickArms, and for an otherwise
	// Index is the branch, arm, position or pass, from 0. The else or
	// otherwise comes after the last.
	Index    int
	P        num.Num // the probability of a draw's result
	Asked    num.Num // a Chance's operand, before it is clamped
	Rejected bool    // a pass of a Given, whose changes are then undone
	Forced   bool    // a Call or Draw took a forced result
}

// Machine evaluates. It belongs to one goroutine, and may be used again and
// again. Only Env is needed for what is not random and asks no question.
type Machine struct {
	Env     *Env
	Chooser Chooser
	Ask     Asker
	Watch   func(Note)
	// Forced holds the results that rules and bags are to give next.
	Forced map[ir.Decl][]ir.Value
	// Pace, if set, gives each pass of an outermost loop or tries the limits of
	// a whole roll, and spares totals their lists. It is told the Work of each
	// such pass but the last, and may stop the roll. The roll cannot be undone.
	Pace func(work int64) error

	meter   Meter
	steps   int
	depth   int
	stack   []ir.Value // frames and operands, up to top
	top     int
	undo    []change
	blamed  bool // a loop, for using up the roll
	looping bool // a loop is under Pace
}

// change is what it takes to undo a set, a draw from a bag or a forced result.
type change struct {
	decl  ir.Decl
	old   ir.Value   // a state's
	item  int        // a bag's
	queue []ir.Value // the forced results, if one was taken
}

// Run evaluates a query as one roll, with these values in its first slots. If
// it fails, Env and Forced are as they were.
func (m *Machine) Run(q *ir.Query, first ...ir.Value) (ir.Value, error) {
	m.begin()
	locals := m.reserve(q.Slots)
	copy(locals, first)
	return m.end(m.eval(q.Body, locals))
}

// Eval is Run for a node inside a rule or query, given all of that one's slots.
// It may write those that are bound inside the node.
func (m *Machine) Eval(n *ir.Node, locals []ir.Value) (ir.Value, error) {
	m.begin()
	return m.end(m.eval(n, locals))
}

// Call is Run for a rule, given an allowed value for each of its parameters.
func (m *Machine) Call(rule *ir.Rule, args []ir.Value) (ir.Value, error) {
	m.begin()
	frame := m.reserve(rule.Slots)
	copy(frame, args)
	return m.end(m.enter(nil, rule, frame))
}

// Work returns the units that the latest roll took, its steps included; see MaxWork.
func (m *Machine) Work() int64 {
	const workPerStep = 4
	return MaxWork - m.meter.Left + workPerStep*int64(m.steps)
}

// Steps returns the draws, calls and list items of the latest roll.
func (m *Machine) Steps() int { return m.steps }

func (m *Machine) begin() {
	m.meter.Left, m.steps, m.depth, m.top, m.undo = MaxWork, 0, 0, 0, m.undo[:0]
	m.blamed = false
}

func (m *Machine) end(v ir.Value, err error) (ir.Value, error) {
	if err != nil {
		m.Undo()
		return ir.Value{}, err
	}
	return v, nil
}

// Undo takes back all that the latest roll changed in Env and Forced.
func (m *Machine) Undo() {
	for _, c := range slices.Backward(m.undo) {
		m.revert(c)
	}
	m.undo = m.undo[:0]
}

func (m *Machine) revert(c change) {
	if c.queue != nil {
		m.Forced[c.decl] = c.queue
	} else if bag, ok := c.decl.(*ir.Bag); ok {
		m.Env.Bags[bag.Index].PutBack(bag, c.item)
	} else {
		m.Env.State[c.decl.About().Index] = c.old
	}
}

// reserve returns room for n values, which lasts until top is set back. When
// the stack grows, earlier frames simply stay in the old one.
func (m *Machine) reserve(n int) []ir.Value {
	m.top += n
	if m.top > len(m.stack) {
		m.stack = make([]ir.Value, 2*m.top)
	}
	return m.stack[m.top-n : m.top : m.top]
}

func (m *Machine) step(at diag.Span, steps int) error {
	if m.steps += steps; m.steps > ir.MaxSteps {
		return TooManySteps(at)
	}
	return nil
}

func (m *Machine) note(note Note) {
	if m.Watch != nil {
		note.Depth = m.depth
		m.Watch(note)
	}
}

// forced takes the next forced result of a rule or bag, if there is one.
func (m *Machine) forced(n *ir.Node, decl ir.Decl) (ir.Value, bool) {
	if len(m.Forced) == 0 {
		return ir.Value{}, false
	}
	queue, ok := m.Forced[decl]
	if !ok {
		return ir.Value{}, false
	}
	m.undo = append(m.undo, change{decl: decl, queue: queue})
	if m.Forced[decl] = queue[1:]; len(queue) == 1 {
		delete(m.Forced, decl)
	}
	m.note(Note{Node: n, Value: queue[0], Forced: true})
	return queue[0], true
}
