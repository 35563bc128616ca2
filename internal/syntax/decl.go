// Package syntax turns the text of a pack into a tree.
//
// It knows the grammar and nothing of names or types. After a mistake it goes
// on at the next declaration, so that one load reports all that it can.
package syntax

import "github.com/luck-engine/luck/internal/diag"

// File is a pack's file.
type File struct {
	Source *diag.File
	Decls  []Decl
}

// Decl is a pointer to one of the types here that embed Header.
type Decl interface{ Head() *Header }

// Header is what declarations share. Its place starts at the first keyword.
type Header struct {
	At
	Name        *Ident // nil for game, include and expect
	Doc         string // the ## lines without their marks, joined by "\n"
	Annotations []*Annotation
	Override    bool
}

// Head returns the header.
func (h *Header) Head() *Header { return h }

// Annotation is @Key or @Key Value. A key may have dots: name.ru.
type Annotation struct {
	At
	Key   string
	Value Expr
}

// BadDecl is a declaration whose mistake has been reported. It keeps its name,
// if it got that far, so that uses of it raise no further errors.
type BadDecl struct{ Header }

// Game is game "Title".
type Game struct {
	Header
	Title *String
}

// Include is include "Path".
type Include struct {
	Header
	Path *String
}

// Var is a stat or, with State, a state. In and Per are optional.
type Var struct {
	Header
	State       bool
	Default, In Expr
	Per         *Ident
}

// Param is a rule's parameter. Default and In are optional.
type Param struct {
	Name        *Ident
	Default, In Expr
}

// Rule is rule Name(Params) = Body.
type Rule struct {
	Header
	Params []*Param
	Body   Expr
}

// Cell is a cell of an inline table: trimmed, and with \| read as a bar.
type Cell struct {
	At
	Value string
}

// Table is read From a file, or is inline. Rows then starts with the header unless
// there are Columns, leaves out Markdown rule rows, and may be ragged.
type Table struct {
	Header
	From, Sheet          *String
	HeaderLine, DataLine *Number
	Columns              []*Ident
	Numbered             bool
	With                 []*With
	Blank                Expr
	Rows                 [][]Cell
}

// With says what a Column's cells hold. As is "ranges", "list" or "", and In
// names the table whose keys they are.
type With struct {
	At
	Column *Ident
	As     string
	In     *Ident
}

// Bag is bag Name = Item in From, perhaps with by.
type Bag struct {
	Header
	Item     *Ident
	From, By Expr
}

// Event is one name of an event declaration. Those of one line share its
// place, docs and annotations.
type Event struct{ Header }

// Change is Stat Op Amount, for += -= *=
type Change struct {
	At
	Stat   *Ident
	Op     string
	Amount Expr
}

// Trigger is on Event …, or after Wait without Event … if Wait is set.
type Trigger struct {
	At
	Event, Until                           *Ident
	Wait, Every, If, Cooldown, For, Stacks Expr
	Changes                                []*Change
}

// Source is a perk, an item or the like. Ranks and Copies are optional.
type Source struct {
	Header
	Ranks, Copies Expr
	Changes       []*Change
	Triggers      []*Trigger
}

// Setting is Target = Value.
type Setting struct{ Target, Value Expr }

// Step is an Event, perhaps *Times, or else a Wait.
type Step struct {
	At
	Event       *Ident
	Times, Wait *Number
}

// Expect is a promise about X. Verb is "" or one of "about", with Figure (a
// Number, perhaps under a minus), and "rises", "falls" and "ignores", with Axis.
type Expect struct {
	Header
	X      Expr
	Verb   string
	Figure Expr
	Axis   Expr // a Target
	Given  []Setting
	After  []*Step
	Runs   Expr
}

// Line is a line of a scenario. When is "every", "about every" or "at". After
// a colon comes the Target Set = X if Set is there, and otherwise X: an event's
// name, or something to tally. A line with no X has a Body in braces.
type Line struct {
	At
	When   string
	Time   Expr
	Set, X Expr
	Body   []*Action
}

// Action is a statement of a scenario. By its Word it is a let or set
// Statement, fire Event, equip X, tally X perhaps with As, or if X with Then and Else.
type Action struct {
	At
	Word       string
	Statement  *Statement
	Event      *Ident
	X          Expr
	As         *String
	Then, Else []*Action
}

// Scenario is scenario Name lasting Lasting until Until given … { lines }.
type Scenario struct {
	Header
	Lasting, Until Expr
	Given          []Setting
	Lines          []*Line
}
