// Package ir is the checked program, and the values that it computes.
//
// One program feeds the evaluator, the roller, the solver and every tool.
// Nothing changes it once it is checked, so goroutines may share it.
package ir

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// Limits of the language. A later release may raise them, but never lower them.
const (
	MaxPackBytes = 16 << 20
	MaxCallDepth = 200
	MaxSteps     = 1_000_000 // draws, calls and list items in one roll
	MaxItems     = 100_000   // in a list or table
	MaxRanks     = 1000      // and copies, and stacks
	MaxTextBytes = 1 << 20
)

// Program is a pack with all that it includes. Its lists are in file order,
// and each declaration's Index is its place in its list.
type Program struct {
	Game      Info         // Name is the title, or "" if there is none
	Files     []*diag.File // the pack's own, then those it includes
	Decls     []Decl
	ByName    map[string]Decl
	Stats     []*Var
	LiveStats []*Var // those with live amounts, each after those that it follows
	States    []*Var // by cell: one that is per a table is here as its Rows
	Bags      []*Bag
	Rules     []*Rule
	Tables    []*Table
	Events    []*Event
	Sources   []*Source
	Scenarios []*Scenario
	Expects   []*Expect // of the pack's own file only
	Streams   []string  // the first is ""
	// Constants holds the defaults, limits, amounts and the like that were
	// worked out at load, by the name of the declaration being checked.
	Constants map[string][]*Node
	Uses      map[*diag.File][]Use // in order
}

// Decl is a *Var, *Rule, *Table, *Bag, *Event, *Source or *Scenario.
type Decl interface{ About() *Info }

// Var is a stat, a state, a rule's parameter or the rank of a source.
//
// A state that is Per a table is no cell itself, but has an ordinary state for
// each of its Rows. It has their type and limits, and the first one's Index and
// Default. As the target of a Setting it stands for them all.
type Var struct {
	Info
	IsState bool
	Type    *Type
	Unit    Unit  // by its @format, or else as its limits or default are written
	Default Value // none for a parameter that must be given
	Domain  Domain

	Per    *Table
	Rows   []*Var
	Of     *Var    // for one of those Rows, their state
	Source *Source // for its Rank
}

// Cell returns a state's index among the cells of memory.
func (v *Var) Cell() int { return v.Index }

// Cell returns the state or bag that a cell of memory holds.
func (p *Program) Cell(cell int) Decl {
	if cell < len(p.States) {
		return p.States[cell]
	}
	return p.Bags[cell-len(p.States)]
}

// Rule is a named expression. Its parameters are its first slots.
type Rule struct {
	Info
	Params []*Var
	Query
	Unit      Unit    // by its @format, or else that of its body
	Calls     []*Rule // those it mentions, each once
	Recursive bool    // it can reach itself
}

// NeedsArguments reports whether some parameter has no default.
func (r *Rule) NeedsArguments() bool {
	for _, param := range r.Params {
		if param.Default.Kind() == Never {
			return true
		}
	}
	return false
}

// Bag is drawn from without putting items back.
type Bag struct {
	Info
	Query  // one draw from it
	Items  []Value
	Copies []int64
	Total  int64 // of the copies
	Cell   int   // its index among the cells of memory, after the states
}

// Setting gives a stat, a state or a parameter its value, or a source its rank.
// Just one of Var, Source, Bag and Free is set.
type Setting struct {
	Span   diag.Span
	Var    *Var
	Source *Source
	Bag    *Bag    // a value lists how many of each item have been drawn, and is empty if it is full
	Free   string  // a free variable of a tool's expression
	Values []Value // each is tried in turn; all are allowed by the target
}

// SettingOf gives a variable, a source or a bag one value.
func SettingOf(decl Decl, v Value) (s Setting) {
	s.Var, _ = decl.(*Var)
	s.Source, _ = decl.(*Source)
	s.Bag, _ = decl.(*Bag)
	return s.With(v)
}

// Decl returns what is set, or nil for a free variable.
func (s Setting) Decl() Decl {
	switch {
	case s.Var != nil:
		return s.Var
	case s.Source != nil:
		return s.Source
	case s.Bag != nil:
		return s.Bag
	}
	return nil
}

// Name returns the name of what is set.
func (s Setting) Name() string {
	if decl := s.Decl(); decl != nil {
		return decl.About().Name
	}
	return s.Free
}

// Value returns the value of a setting that has just one.
func (s Setting) Value() Value { return s.Values[0] }

// IsDefault reports whether it leaves a variable at its default, or a bag full.
func (s Setting) IsDefault() bool {
	if s.Var != nil {
		return s.Var.Default.Equal(s.Value())
	}
	return s.Bag != nil && len(s.Value().Items()) == 0
}

// Step is an event that happens some Times or, with no event, a wait in seconds.
type Step struct {
	Span  diag.Span
	Event *Event
	Times int
	Wait  num.Num
}

// Promise is the kind of an expect.
type Promise uint8

// The kinds of promise.
const (
	Holds Promise = iota
	About
	Rises
	Falls
	Ignores
)

// Expect is a promise about a pack.
type Expect struct {
	Info    // Name is the first rule it names, if any
	Query   // random only for Ignores
	Promise Promise
	Figure  num.Literal // for About
	Axis    Setting     // for Rises, Falls and Ignores; it has no Values
	Given   []Setting
	After   []Step
	Runs    int // if above 0, each Odds and Mean is an average over so many
}
