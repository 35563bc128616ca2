package luck

import (
	"unsafe"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/ir"
)

// Rule is the handle of a rule or bag whose results are of type T.
type Rule[T any] struct {
	bound *bound[T]
}

type bound[T any] struct {
	roll   *actor.Roll
	layout layout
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
	return Rule[T]{&bound[T]{roll, *decode.layout, decode}}, nil
}

// Roll rolls the rule for an actor. Arguments are positional, and those left
// out take their defaults.
func (r Rule[T]) Roll(a *Actor, args ...Value) (T, error) {
	if b, core := r.bound, (*actor.Actor)(a); b != nil && a != nil {
		s := b.roll.Ready(core)
		if s == nil {
			if s = b.roll.Open(core); s == nil {
				return r.run(a, nil, args)
			}
		}
		f := b.roll.Begin(core, s)
		f.Pass(innerView(args))
		var result T
		if x, to, l := f.Run(), unsafe.Pointer(&result), &b.layout; !f.GaveUp() {
			// Testing the size lets the compiler drop the cases that T rules out.
			switch size := unsafe.Sizeof(result); {
			case size == 1 && l.target == toBool:
				*(*bool)(to) = x.N != 0
			case size == 8 && l.target == toInt64 && x.D == 1:
				*(*int64)(to) = x.N
			case size == 8 && l.target == toFloat64 && isExactFloat(x):
				*(*float64)(to) = float64(x.N) / float64(x.D)
			case size == unsafe.Sizeof("") && l.target == toString:
				*(*string)(to) = f.Text(x)
			case size == unsafe.Sizeof("") && l.target == toKey && l.key.target == toString:
				*(*string)(to) = l.keys[x.N].Text()
			case !l.store(to, f, x):
				f.Undo()
				return r.run(a, nil, args)
			}
			s.Count()
			return result, nil
		}
		f.Undo()
	}
	return r.run(a, nil, args)
}

// RollInto is Roll, but reuses the slices in dst. If it fails, dst is as it was.
func (r Rule[T]) RollInto(a *Actor, dst *T, args ...Value) error {
	if dst == nil {
		return misuse("RollInto was given nil to roll into", "Pass the address of a variable.")
	}
	if b, core := r.bound, (*actor.Actor)(a); b != nil && a != nil {
		if s := b.roll.Open(core); s != nil {
			f := b.roll.Begin(core, s)
			f.Pass(innerView(args))
			if x := f.Run(); !f.GaveUp() && b.layout.store(nil, f, x) {
				b.layout.store(unsafe.Pointer(dst), f, x)
				s.Count()
				return nil
			}
			f.Undo()
		}
	}
	result, err := r.runFrom(*dst, a, nil, args)
	if err == nil {
		*dst = result
	}
	return err
}

// Explain is a real roll that also says where each stat and each draw came from.
func (r Rule[T]) Explain(a *Actor, args ...Value) (T, *Trace, error) {
	trace := new(actor.Trace)
	result, err := r.run(a, trace, args)
	if err != nil {
		return result, nil, err
	}
	return result, publicTrace(trace), nil
}

// run rolls what the roller cannot settle alone.
func (r Rule[T]) run(a *Actor, trace *actor.Trace, args []Value) (result T, err error) {
	return r.runFrom(result, a, trace, args)
}

// runFrom reuses the slices in result. It is apart from Roll and RollInto, as
// decoding by reflection would move their results to the heap.
func (r Rule[T]) runFrom(result T, a *Actor, trace *actor.Trace, args []Value) (T, error) {
	if r.bound == nil {
		return result, misuse("this rule's handle is empty", "Get it from Bind, and check the error that comes with it.")
	}
	accept := func(v ir.Value) error { return r.bound.decode.into(&result, v) }
	_, err := r.bound.roll.Run(a.core(), actor.Hooks{Accept: accept, Trace: trace}, innerView(args)...)
	return result, public(err)
}
