package luck

import (
	"reflect"
	"unsafe"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
)

// Rule is the handle of a rule or bag whose results are of type T.
type Rule[T any] struct{ bound *bound }

// bound is a Rule without its type. Generic code is compiled in the game's
// package, where little of this one can be inlined, so the work is done here.
type bound struct {
	roll actor.Direct
	decoder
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
		return Rule[T]{}, publicAs(diag.CodeName, err)
	}
	decode, err := decoderFor(reflect.TypeFor[T](), roll.Type(), p.core().Program().ByName[name].About())
	if err != nil {
		return Rule[T]{}, err
	}
	return Rule[T]{&bound{roll.Direct(), decode}}, nil
}

// Roll rolls the rule for an actor. Arguments are positional, and those left
// out take their defaults.
func (r Rule[T]) Roll(a *Actor, args ...Value) (result T, err error) {
	err = r.bound.rollTo(unsafe.Pointer(&result), a, args)
	return
}

// RollInto is Roll, but reuses the slices in dst. If it fails, dst is as it was.
func (r Rule[T]) RollInto(a *Actor, dst *T, args ...Value) error {
	return r.bound.rollInto(unsafe.Pointer(dst), a, args)
}

// Explain is a real roll that also says where each stat and each draw came from.
func (r Rule[T]) Explain(a *Actor, args ...Value) (T, *Trace, error) {
	var result T
	trace := new(actor.Trace)
	if err := r.bound.run(unsafe.Pointer(&result), a, trace, args); err != nil {
		return result, nil, err
	}
	return result, publicTrace(trace), nil
}

// rollTo is the path of nearly every roll, so it spares calls where it can.
func (b *bound) rollTo(to unsafe.Pointer, a *Actor, args []Value) error {
	if b == nil || a == nil {
		return b.run(to, a, nil, args)
	}
	core := (*actor.Actor)(a)
	s := b.roll.Home(core)
	if !b.roll.IsReady(core, s) {
		if s = b.roll.Open(core, s); s == nil {
			return b.run(to, a, nil, args)
		}
	}
	f, unit := b.roll.Begin(core, s), &b.roll.Unit
	if len(args)|unit.Params() != 0 && !unit.PassWhole(f, innerView(args)) {
		f.Pass(innerView(args))
	}
	switch x := unit.Run(f); {
	case f.GaveUp():
		f.Undo()
		return b.run(to, a, nil, args)
	case b.target == toBool:
		*(*bool)(to) = x.N != 0
	case b.target == toString:
		*(*string)(to) = unit.Text(f, x)
	case b.target == toInt64 && x.D == 1:
		*(*int64)(to) = x.N
	case b.target == toTextKey:
		*(*string)(to) = b.names[x.N]
	case b.plain != nil && b.storePlain(to, f, unit.Record(f, x)):
	case b.target == toFloat64 && isExactFloat(x):
		*(*float64)(to) = float64(x.N) / float64(x.D)
	case b.target == toKey && b.storeWholeKey(to, x):
	case b.sure || b.store(nil, f, x):
		b.store(to, f, x)
	default:
		f.Undo()
		return b.run(to, a, nil, args)
	}
	s.Count()
	return nil
}

func (b *bound) rollInto(to unsafe.Pointer, a *Actor, args []Value) error {
	if to == nil {
		return misuse("RollInto was given nil to roll into", "Pass the address of a variable.")
	}
	return b.rollTo(to, a, args)
}

// run rolls what the roller cannot settle alone.
func (b *bound) run(to unsafe.Pointer, a *Actor, trace *actor.Trace, args []Value) error {
	if b == nil {
		return misuse("this rule's handle is empty", "Get it from Bind, and check the error that comes with it.")
	}
	v, err := b.roll.Run(a.core(), actor.Hooks{Accept: b.accept, Trace: trace}, innerView(args)...)
	if err == nil {
		b.write(to, v)
	}
	return public(err)
}
