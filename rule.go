package luck

import (
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/ir"
)

// Rule is the handle of a rule or bag whose results are of type T.
type Rule[T any] struct {
	roll   *actor.Roll
	decode decoder[T]
}

// Bind looks a rule or bag up by name, and checks that its results fit T.
//
// T is a bool, an integer, a float, a string, a time.Duration, a [Value], or a
// slice or struct of these. A row fits the type of its key, or a struct whose
// fields are columns. Every exported field of a struct must have a match,
// ignoring case and _, or by a tag such as `luck:"gold"`; `luck:"-"` leaves one
// out. A result that does not fit its integer, being a fraction or too large,
// fails that roll.
func Bind[T any](p *Pack, name string) (Rule[T], error) {
	roll, err := p.core().Named(name)
	if err != nil {
		return Rule[T]{}, public(err)
	}
	decode, err := decoderFor[T](roll.Type(), p.core().Program().ByName[name].About())
	if err != nil {
		return Rule[T]{}, err
	}
	return Rule[T]{roll, decode}, nil
}

// Roll rolls the rule for an actor. Arguments are positional, and those left
// out take their defaults.
func (r Rule[T]) Roll(a *Actor, args ...Value) (T, error) {
	var result T
	err := r.run(a, &result, nil, args)
	return result, err
}

// RollInto is Roll, but reuses the slices in dst. If it fails, dst is as it was.
func (r Rule[T]) RollInto(a *Actor, dst *T, args ...Value) error {
	if dst == nil {
		return misuse("RollInto was given nil to roll into", "Pass the address of a variable.")
	}
	return r.run(a, dst, nil, args)
}

// Explain is a real roll that also says where each stat and each draw came from.
func (r Rule[T]) Explain(a *Actor, args ...Value) (T, *Trace, error) {
	var result T
	trace := new(actor.Trace)
	if err := r.run(a, &result, trace, args); err != nil {
		return result, nil, err
	}
	return result, publicTrace(trace), nil
}

func (r Rule[T]) run(a *Actor, dst *T, trace *actor.Trace, args []Value) error {
	if r.roll == nil {
		return misuse("this rule's handle is empty", "Get it from Bind, and check the error that comes with it.")
	}
	accept := func(v ir.Value) error { return r.decode.into(dst, v) }
	_, err := r.roll.Run(a.core(), actor.Hooks{Accept: accept, Trace: trace}, inner(nil, args)...)
	return public(err)
}
