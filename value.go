package luck

import (
	"maps"
	"math/big"
	"slices"
	"time"
	"unsafe"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Value is an exact number, a bool, a text, a table's row, a list or a record.
// It is immutable. The zero Value is none, and is an error wherever it is used.
//
// Its methods return a zero result if it is of another kind. A row also acts
// as its key, and a key may be given wherever a row is wanted.
type Value ir.Value

// Kind is a sort of [Value].
type Kind uint8

// The kinds of value.
const (
	KindNone   = Kind(ir.Never)
	KindNumber = Kind(ir.Number)
	KindBool   = Kind(ir.Bool)
	KindText   = Kind(ir.Text)
	KindRow    = Kind(ir.Row)
	KindList   = Kind(ir.List)
	KindRecord = Kind(ir.Record)
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// Int returns a whole number.
func Int[T integer](n T) Value { return ofInt(int64(n)) }

// ofInt is apart from Int so that games can inline it, which they cannot do
// with what generic code calls in another package.
func ofInt(n int64) Value { return Value(ir.OfInt(n)) }

// Ratio returns the exact fraction n/d, or none if d is 0.
func Ratio[T integer](n, d T) Value {
	if d == 0 {
		return Value{}
	}
	return Value(ir.OfNum(num.Ratio(int64(n), int64(d))))
}

// Float returns f to 7 significant digits, but with all its whole ones, so 0.1
// is exactly a tenth even from a float32. NaN and the infinities give none.
func Float(f float64) Value {
	x, ok := num.FromFloat(f)
	if !ok {
		return Value{}
	}
	return Value(ir.OfNum(x))
}

// Seconds returns a duration as packs count it.
func Seconds(d time.Duration) Value { return Value(ir.OfNum(ir.Seconds(d))) }

// Bool returns true or false.
func Bool(b bool) Value { return Value(ir.OfBool(b)) }

// Text returns a text, which also serves as the key of a row.
func Text(s string) Value { return Value(ir.OfText(s)) }

// List returns a list.
func List(items ...Value) Value { return Value(ir.OfList(slices.Clone(innerView(items)))) }

// Record returns a record.
func Record(fields map[string]Value) Value {
	shape := ir.NewShape(slices.Sorted(maps.Keys(fields)))
	values := make([]ir.Value, len(fields))
	for i, name := range shape.Names {
		values[i] = ir.Value(fields[name])
	}
	return Value(ir.OfRecord(shape, values))
}

// innerView shares its memory with values.
func innerView(values []Value) []ir.Value { return *(*[]ir.Value)(unsafe.Pointer(&values)) }

func outer(values []ir.Value) []Value {
	all := make([]Value, len(values))
	for i, v := range values {
		all[i] = Value(v)
	}
	return all
}

func (v Value) key() ir.Value { return ir.Value(v).Key() }

// Kind returns the sort of value.
func (v Value) Kind() Kind { return Kind(ir.Value(v).Kind()) }

// Int returns a number, and whether it is whole and fits.
func (v Value) Int() (int64, bool) {
	if r := v.key(); r.Kind() == ir.Number {
		return wholeNumber(r.Num())
	}
	return 0, false
}

// Float returns the float nearest to a number.
func (v Value) Float() float64 { return v.key().Num().Float64() }

// Rat returns a number exactly, as a copy.
func (v Value) Rat() *big.Rat { return new(big.Rat).Set(v.key().Num().Rat()) }

// Bool returns a bool.
func (v Value) Bool() bool { return v.key().Bool() }

// Text returns a text.
func (v Value) Text() string { return v.key().Text() }

// Items returns the items of a list, as a copy.
func (v Value) Items() []Value {
	if v.Kind() != KindList {
		return nil
	}
	return outer(ir.Value(v).Items())
}

// Fields returns the names of a record's fields or a row's columns, in order.
func (v Value) Fields() (names []string) {
	if table, _ := ir.Value(v).Row(); table != nil {
		for _, column := range table.Columns {
			names = append(names, column.Name)
		}
	} else if shape := ir.Value(v).Shape(); shape != nil {
		for _, slot := range shape.Written {
			names = append(names, shape.Names[slot])
		}
	}
	return names
}

// Field returns a record's field or a row's cell, or none if it has no such name.
func (v Value) Field(name string) Value {
	if table, row := ir.Value(v).Row(); table != nil {
		if at, found := table.Column(name); found {
			return Value(table.Columns[at].Values[row])
		}
	} else if shape := ir.Value(v).Shape(); shape != nil {
		if at, found := shape.Find(name); found {
			return Value(ir.Value(v).Items()[at])
		}
	}
	return Value{}
}

// Equal reports whether two values have the same content, taking rows as their keys.
func (v Value) Equal(w Value) bool {
	x, y := v.key(), w.key()
	switch {
	case x.Kind() != y.Kind() || x.Kind() == ir.Record && !slices.Equal(x.Shape().Names, y.Shape().Names):
		return false
	case x.Kind() == ir.List || x.Kind() == ir.Record:
		return slices.EqualFunc(x.Items(), y.Items(), func(a, b ir.Value) bool { return Value(a).Equal(Value(b)) })
	}
	return x.Equal(y)
}

// String writes the value for people. Numbers are exact, as 0.25 or 1/3, and a
// text or key has quotes only inside a list or record.
func (v Value) String() string { return ir.Value(v).Plain() }

// MarshalJSON writes a number as the nearest float, a row as its key, and the
// rest as themselves. A number too large for a float is an error.
func (v Value) MarshalJSON() ([]byte, error) {
	text, err := ir.Value(v).MarshalJSON()
	return text, public(err)
}
