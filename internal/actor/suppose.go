package actor

import (
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// These set what a game cannot, for tools that ask "what if".

// SetBag says what has been drawn from a bag of the actor's pack.
func (a *Actor) SetBag(bag *ir.Bag, drawn eval.Bag) { a.env.Bags[bag.Index] = drawn }

// Suppose returns what rules would see if a stat's total, or a state, had a
// value. The stats that follow it move too. The actor does not change.
func (a *Actor) Suppose(v *ir.Var, value ir.Value) (*eval.Env, error) {
	twin := a.Clone()
	if v.IsState {
		twin.env.State[v.Index] = value
		return twin.Env(), nil
	}
	s := &twin.stats[v.Index]
	s.sums = nil
	twin.setTotal(s, &twin.env.Stats[v.Index], value)
	err := twin.updateTotals()
	return twin.Env(), err
}
