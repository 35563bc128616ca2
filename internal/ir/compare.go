package ir

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// Key returns a row's key, and any other value as it is.
func (v Value) Key() Value {
	if table, index := v.Row(); table != nil {
		return table.Columns[0].Values[index]
	}
	return v
}

// Equal reports whether two values of one type have the same content.
func (v Value) Equal(w Value) bool {
	if v.d != w.d {
		return false
	}
	switch v.Kind() {
	case Number:
		return v.n == w.n && (v.d > 0 || v.Num().Equal(w.Num()))
	case Text:
		return v.Text() == w.Text()
	case List, Record:
		return slices.EqualFunc(v.Items(), w.Items(), Value.Equal)
	}
	return v.n == w.n && v.p == w.p
}

// Compare orders two values of one type, giving -1, 0 or 1. Where the language
// has no order, this gives a steady one for output: texts by their bytes,
// lists item by item, and records field by field in the order of their names.
func Compare(v, w Value) int {
	switch v.Kind() {
	case Number:
		return v.Num().Cmp(w.Num())
	case Text:
		return strings.Compare(v.Text(), w.Text())
	case List, Record:
		return slices.CompareFunc(v.Items(), w.Items(), Compare)
	}
	return cmp.Compare(v.n, w.n)
}

// AppendID appends bytes that are the same for two values of one type just if
// they are Equal. No value's bytes begin another's, so they can be joined
// into a map key.
func (v Value) AppendID(id []byte) []byte {
	switch v.Kind() {
	case Number:
		if v.d > 0 {
			return binary.AppendVarint(binary.AppendUvarint(id, uint64(v.d)), v.n)
		}
		r := v.Num().Rat()
		id = append(id, 0, byte(r.Sign()))
		return appendCounted(appendCounted(id, string(r.Num().Bytes())), string(r.Denom().Bytes()))
	case Text:
		return appendCounted(id, v.Text())
	case List, Record:
		id = binary.AppendUvarint(id, uint64(v.n))
		for _, part := range v.Items() {
			id = part.AppendID(id)
		}
		return id
	}
	return binary.AppendUvarint(id, uint64(v.n))
}

// ID returns the bytes of AppendID as a map key.
func (v Value) ID() string {
	var buffer [32]byte
	return string(v.AppendID(buffer[:0]))
}

func appendCounted(id []byte, s string) []byte {
	return append(binary.AppendUvarint(id, uint64(len(s))), s...)
}

// Distinct returns the values of some lists in order, without repeats.
func Distinct(lists ...[]Value) []Value {
	all := slices.Concat(lists...)
	slices.SortFunc(all, Compare)
	return slices.CompactFunc(all, Value.Equal)
}
