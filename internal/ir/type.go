package ir

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
)

// Kind is a sort of value.
type Kind uint8

// The kinds. Never is the type of what gives no value, such as an item of [].
// It fits wherever any type is wanted.
const (
	Never Kind = iota
	Number
	Bool
	Text
	Row
	List
	Record
)

// Type is the type of a value. Types are immutable; compare them with Same.
type Type struct {
	Kind   Kind
	Table  *Table  // of a Row
	Elem   *Type   // of a List
	Shape  *Shape  // of a Record
	Fields []*Type // of a Record, in the order of Shape.Names
	Column *Column // where a Text was read, to explain why it is no number
	Parts  int     // the types inside this one, at any depth
}

// The types without parts.
var (
	NeverType  = &Type{Kind: Never}
	NumberType = &Type{Kind: Number}
	BoolType   = &Type{Kind: Bool}
	TextType   = &Type{Kind: Text}
)

// ListOf returns the type of a list.
func ListOf(elem *Type) *Type { return &Type{Kind: List, Elem: elem, Parts: elem.Parts + 1} }

// RecordOf returns the type of a record, given its fields in the order of shape.Names.
func RecordOf(shape *Shape, fields []*Type) *Type {
	t := &Type{Kind: Record, Shape: shape, Fields: fields}
	for _, field := range fields {
		t.Parts += field.Parts + 1
	}
	return t
}

// Shape is the names of a record's fields. Records keep their fields sorted by
// name, so two of one type line up however they were written.
type Shape struct {
	Names   []string // sorted
	Written []int    // indexes into Names, in the order to show them
}

// NewShape returns the shape of distinct names, given as they were written.
func NewShape(written []string) *Shape {
	shape := &Shape{Names: slices.Sorted(slices.Values(written)), Written: make([]int, len(written))}
	for i, name := range written {
		shape.Written[i], _ = shape.Find(name)
	}
	return shape
}

// Find returns the index of a name in Names.
func (s *Shape) Find(name string) (int, bool) { return slices.BinarySearch(s.Names, name) }

// Same reports whether two types are one.
func (t *Type) Same(u *Type) bool {
	switch {
	case t == u:
		return true
	case t.Kind != u.Kind || t.Table != u.Table:
		return false
	case t.Kind == List:
		return t.Elem.Same(u.Elem)
	case t.Kind == Record:
		return slices.Equal(t.Shape.Names, u.Shape.Names) && slices.EqualFunc(t.Fields, u.Fields, (*Type).Same)
	}
	return true
}

// Key returns the type of a row's key, and any other type as it is.
func (t *Type) Key() *Type {
	if t.Kind == Row {
		return t.Table.Columns[0].Type
	}
	return t
}

// Ordered reports whether the language can put values of the type in order.
func (t *Type) Ordered() bool { return t.Kind != Text && t.Kind != List && t.Kind != Record }

// String names the type for a message: "a number", "a list of rows of ores".
func (t *Type) String() string { return diag.Shorten(t.describe(false), 200) }

func (t *Type) describe(many bool) string {
	noun := func(name string) string {
		if many {
			return name + "s"
		}
		return "a " + name
	}
	switch t.Kind {
	case Number:
		return noun("number")
	case Bool:
		return noun("bool")
	case Text:
		return "text"
	case Row:
		return noun("row") + " of " + t.Table.Name
	case List:
		if t.Elem.Kind == Never {
			return noun("list")
		}
		return noun("list") + " of " + t.Elem.describe(true)
	case Record:
		fields := make([]string, len(t.Fields))
		for i, slot := range t.Shape.Written {
			fields[i] = t.Shape.Names[slot] + ": " + strings.TrimPrefix(t.Fields[slot].describe(false), "a ")
		}
		return noun("record") + " { " + strings.Join(fields, ", ") + " }"
	}
	return "nothing"
}

// example tells how a value of the type is written.
func (t *Type) example() string {
	switch t.Kind {
	case Number:
		return "a number, such as 50, 12.5% or 1/3"
	case Bool:
		return "true or false"
	case Row:
		return "a key of table " + t.Table.Name
	case List:
		return "a list, in [brackets]"
	}
	return t.String()
}
