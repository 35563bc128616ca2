package ir

import (
	"math"
	"math/big"
	"unsafe"

	"github.com/luck-engine/luck/internal/num"
)

// Value is an immutable value of the language. The zero Value is none.
//
// It takes three words and holds a small number, a bool, a text or a row
// without allocating. This file alone knows the layout.
type Value struct {
	_ [0]func() // == would compare pointers; use Equal
	// A small number is n/d with d > 0. Otherwise -d is a tag in its low byte
	// and, for a list or record, its Size above that.
	n, d int64
	p    unsafe.Pointer
}

// Tags are Kinds, with Number standing for a big one.
const tagBits = 8

type record struct {
	shape  *Shape
	fields []Value
}

// OfNum returns a number.
func OfNum(x num.Num) Value {
	if n, d, ok := x.Small(); ok {
		return Value{n: n, d: d}
	}
	return Value{d: -int64(Number), p: unsafe.Pointer(x.Rat())}
}

// OfInt returns a whole number.
func OfInt(n int64) Value {
	if n == math.MinInt64 {
		return leastInt
	}
	return Value{n: n, d: 1}
}

var leastInt = OfNum(num.Int(math.MinInt64))

// OfSmall returns n/d, which must be as Small returns them.
func OfSmall(n, d int64) Value { return Value{n: n, d: d} }

// OfBool returns true or false.
func OfBool(b bool) Value {
	if b {
		return Value{n: 1, d: -int64(Bool)}
	}
	return Value{d: -int64(Bool)}
}

// OfText returns a text.
func OfText(s string) Value {
	return Value{n: int64(len(s)), d: -int64(Text), p: unsafe.Pointer(unsafe.StringData(s))}
}

// OfRow returns a table's row, counting from 0.
func OfRow(t *Table, index int) Value {
	return Value{n: int64(index), d: -int64(Row), p: unsafe.Pointer(t)}
}

// OfList returns a list of items, which the caller must not change afterwards.
func OfList(items []Value) Value {
	return Value{n: int64(len(items)), d: sizedTag(List, items), p: unsafe.Pointer(unsafe.SliceData(items))}
}

// OfRecord returns a record whose fields are in the order of shape.Names. The
// caller must not change them afterwards.
func OfRecord(shape *Shape, fields []Value) Value {
	return Value{d: sizedTag(Record, fields), p: unsafe.Pointer(&record{shape, fields})}
}

// Arena is memory for lists and records, which its owner uses again once none
// of them is needed. A nil Arena allocates.
type Arena struct {
	parts   []Value
	records []record
}

// Reset forgets the arena's values.
func (a *Arena) Reset() { a.parts, a.records = a.parts[:0], a.records[:0] }

// Reserve comes before a value of up to that Size is made.
func (a *Arena) Reserve(size int) {
	if len(a.parts)+size > cap(a.parts) {
		*a = Arena{parts: make([]Value, 0, 2*(len(a.parts)+size))}
	}
}

// Holds reports whether Reset would spoil a value.
func (a *Arena) Holds(v Value) bool {
	offset := uintptr(unsafe.Pointer(unsafe.SliceData(v.Items()))) - uintptr(unsafe.Pointer(unsafe.SliceData(a.parts)))
	return offset < uintptr(len(a.parts))*unsafe.Sizeof(v)
}

// Parts returns room for a list's items or a record's fields.
func (a *Arena) Parts(n int) []Value {
	if a == nil || n == 0 {
		return make([]Value, n)
	}
	end := len(a.parts) + n
	a.parts = a.parts[:end]
	return a.parts[end-n : end : end]
}

// OfRecord is the function of that name, for fields from Parts.
func (a *Arena) OfRecord(shape *Shape, fields []Value) Value {
	if a == nil || len(fields) == 0 {
		return OfRecord(shape, fields)
	}
	a.records = append(a.records, record{shape, fields})
	return Value{d: sizedTag(Record, fields), p: unsafe.Pointer(&a.records[len(a.records)-1])}
}

func sizedTag(kind Kind, parts []Value) int64 {
	const most = 1 << 30 // far past every limit, and safe in a 32-bit int
	size := int64(len(parts))
	for i := range parts {
		if parts[i].d <= 0 { // spares small numbers a call
			size += int64(parts[i].Size())
		}
	}
	return -(min(size, most)<<tagBits | int64(kind))
}

// Kind returns the kind of v, which is Never for the zero Value.
func (v Value) Kind() Kind {
	if v.d > 0 {
		return Number
	}
	return Kind(-v.d)
}

// Size is the cost of comparing or printing v: the parts inside it at any
// depth, with long texts and numbers counting for several. A value can be
// far larger than its memory, because lists share their parts.
func (v Value) Size() int {
	switch {
	case v.d > 0:
		return 0
	case v.Kind() == Text:
		return int(v.n / 64)
	case v.Kind() == Number:
		return v.Num().Bits() / 256
	}
	return int(-v.d >> tagBits)
}

// Identical is a quick test that two values are Equal. It is sure to be true
// only of small numbers, bools and rows.
func (v Value) Identical(w Value) bool { return v.n == w.n && v.d == w.d && v.p == w.p }

// Small returns a number in lowest terms with d > 0, if both parts fit in 63 bits.
func (v Value) Small() (n, d int64, ok bool) { return v.n, v.d, v.d > 0 }

// The methods below return the zero of their result if v is of another kind.

// Num returns a number.
func (v Value) Num() num.Num {
	if v.d > 0 {
		return num.Reduced(v.n, v.d)
	}
	if v.d == -int64(Number) {
		return num.FromRat((*big.Rat)(v.p))
	}
	return num.Zero
}

// Bool returns a bool.
func (v Value) Bool() bool { return v.d == -int64(Bool) && v.n != 0 }

// Text returns a text.
func (v Value) Text() string {
	if v.d != -int64(Text) {
		return ""
	}
	return unsafe.String((*byte)(v.p), v.n)
}

// Row returns a row's table and its index, from 0.
func (v Value) Row() (*Table, int) {
	if v.d != -int64(Row) {
		return nil, 0
	}
	return (*Table)(v.p), int(v.n)
}

// Items returns a list's items, or a record's fields in the order of its
// shape's Names. The caller must not change them.
func (v Value) Items() []Value {
	switch v.Kind() {
	case List:
		return unsafe.Slice((*Value)(v.p), v.n)
	case Record:
		return (*record)(v.p).fields
	}
	return nil
}

// Shape returns a record's shape.
func (v Value) Shape() *Shape {
	if v.Kind() != Record {
		return nil
	}
	return (*record)(v.p).shape
}
