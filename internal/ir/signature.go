package ir

import (
	"fmt"
	"slices"
	"strings"
)

// Pattern is the types that a function takes for an argument, or gives.
type Pattern uint8

// The patterns. As a result, AList and AnItem are of the last argument's type.
const (
	ANumber Pattern = iota
	ABool
	AValue
	AnItem
	AList
	AnOrderedList
	Numbers
	Bools
	Lists
	// Candidates is an ordered list, or its items as arguments of their own.
	Candidates
)

// Signature is how a function is called.
type Signature struct {
	Takes []Pattern
	Gives Pattern

	names    string // of the parameters
	optional bool   // the last may be left out
}

func gives(result Pattern, names string, params ...Pattern) *Signature {
	return &Signature{Takes: params, Gives: result, names: names}
}

func (s *Signature) lastOptional() *Signature {
	s.optional = true
	return s
}

// Accepts reports whether the function can have so many arguments.
func (s *Signature) Accepts(count int) bool {
	most := len(s.Takes)
	return count == most || s.optional && count == most-1 || count > most && slices.Contains(s.Takes, Candidates)
}

// Usage writes the ways to call a function: "round(x) or round(x, digits)".
func (op Op) Usage() string {
	s := op.Signature()
	switch {
	case s.optional:
		return fmt.Sprintf("%[1]s(%[2]s) or %[1]s(%[3]s)", op, s.names[:strings.LastIndex(s.names, ",")], s.names)
	case slices.Contains(s.Takes, Candidates):
		return fmt.Sprintf("%[1]s(a, b) or %[1]s(%[2]s)", op, s.names)
	}
	return fmt.Sprintf("%s(%s)", op, s.names)
}

// Function returns the operator that packs call by a name.
func Function(name string) (Op, bool) {
	for op := range opCount {
		if row := &operators[op]; row.signature != nil && row.name == name {
			return op, true
		}
	}
	return 0, false
}
