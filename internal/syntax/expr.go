package syntax

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

// At is embedded in every part of the tree, and covers all of its text.
type At struct{ diag.Span }

// Where returns the part's place.
func (a At) Where() diag.Span { return a.Span }

// Expr is a pointer to one of the types in this file. An optional one is nil.
type Expr interface{ Where() diag.Span }

// Ident is a name, where it is declared or used.
type Ident struct {
	At
	Name string
}

// Bad stands for an expression whose mistake has been reported.
type Bad struct{ At }

// Number is 12, 5% or 8s.
type Number struct {
	At
	num.Literal
}

// Bool is true or false.
type Bool struct {
	At
	Value bool
}

// String is quoted text, without its escapes.
type String struct {
	At
	Value string
}

// Dice is 3d6 or d20.
type Dice struct {
	At
	Count, Sides num.Num
}

// Paren is (X).
type Paren struct {
	At
	X Expr
}

// Unary is -X or not X.
type Unary struct {
	At
	Op string
	X  Expr
}

// Binary is X Op Y, for: or and == != < <= > >= in + - * / // mod ^
type Binary struct {
	At
	Op   string
	X, Y Expr
}

// Range is From..To, perhaps with a step.
type Range struct {
	At
	From, To, Step Expr
}

// Repeat is Count of X.
type Repeat struct {
	At
	Count, X Expr
}

// If is if Cond then Then else Else.
type If struct {
	At
	Cond, Then, Else Expr
}

// Loop is X Word Cond, for: until while given
type Loop struct {
	At
	Word    string
	X, Cond Expr
}

// Arm is Weight => X.
type Arm struct{ Weight, X Expr }

// PickArms is pick { arms }, perhaps ending with else => Else.
type PickArms struct {
	At
	Arms []Arm
	Else Expr
}

// PickFrom is pick Name in From, perhaps with by, and take (and distinct) or otherwise.
type PickFrom struct {
	At
	Name                                *Ident
	From, By, Take, Distinct, Otherwise Expr
}

// List is [items].
type List struct {
	At
	Items []Expr
}

// Comprehension is [X for Name in From], perhaps with if Cond.
type Comprehension struct {
	At
	Name          *Ident
	X, From, Cond Expr
}

// Field is Name: X.
type Field struct {
	Name *Ident
	X    Expr
}

// Record is { fields }.
type Record struct {
	At
	Fields []Field
}

// Statement is let Name = X or, with Set, set Name = X.
type Statement struct {
	At
	Set  bool
	Name *Ident
	Row  Expr // the whole Target, if a set is of one row
	X    Expr
}

// Block is { statements; Result }.
type Block struct {
	At
	Statements []*Statement
	Result     Expr
}

// Call is Name(Args), perhaps with by after the last.
type Call struct {
	At
	Name *Ident
	Args []Expr
	By   Expr
}

// Index is X[Key].
type Index struct {
	At
	X, Key Expr
}

// Selector is X.Name.
type Selector struct {
	At
	X    Expr
	Name *Ident
}

// Target takes apart what can be set: luck, owned[c] or owned.whip. The key
// is nil for the first, and both are for any other expression.
func Target(x Expr) (name *Ident, key Expr) {
	switch row := x.(type) {
	case *Index:
		x, key = row.X, row.Key
	case *Selector:
		x, key = row.X, &String{row.Name.At, row.Name.Name}
	}
	if name, ok := x.(*Ident); ok {
		return name, key
	}
	return nil, nil
}

// Unparen returns x without the parentheses around it.
func Unparen(x Expr) Expr {
	for {
		paren, ok := x.(*Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}
