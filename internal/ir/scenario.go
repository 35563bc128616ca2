package ir

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// Scenario is a stretch of play to simulate.
type Scenario struct {
	Info
	Lasting num.Num // in seconds
	Until   *Query  // or nil; it is Fixed
	Given   []Setting
	Lines   []*Line
}

// Timing says when a line of a scenario acts.
type Timing uint8

// The timings.
const (
	Every Timing = iota
	AboutEvery
	AtTime
	AtEnd
)

// Line is a line of a scenario.
type Line struct {
	Span   diag.Span
	Timing Timing
	Time   num.Num // in seconds; above 0 for a period, unless Period gives it
	Period *Query  // only if it reads stats or state; it is Fixed
	Body   []*Statement
}

// Action is what a statement does.
type Action uint8

// The actions, with the fields that they use. Each evaluation of X is one roll.
const (
	Apply   Action = iota // Setting, with its one value
	Keep                  // X, as a let: one more argument for the statements after it
	Perform               // X, which sets a state
	SetBase               // the stat Setting.Var to X, whose last argument is its base
	SetRank               // of the first copy of Setting.Source, to X
	Fire                  // Event
	Equip                 // Setting.Source, or if that is nil the source that X names
	Tally                 // X, under Name
	Choose                // Then if X is true, and otherwise Else
)

// Statement is one thing that a line of a scenario does.
type Statement struct {
	Span   diag.Span
	Action Action
	X      *Query
	// Params are the first slots of X: the lets that it can see, oldest first.
	Params     []*Var
	Setting    Setting
	Event      *Event
	Name       string // tallies of one name have one type
	Then, Else []*Statement
}
