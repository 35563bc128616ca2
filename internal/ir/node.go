package ir

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
)

// Node is a checked expression. Operands have just the types that their
// operator wants, so evaluating needs no check of types. Constants are not
// folded: each node still stands for the text in its Span.
type Node struct {
	Op Op
	// Decimals is how many digits a literal number has after its point.
	Decimals uint16
	Type     *Type
	Unit     Unit // of its number, or of the numbers in its list
	Span     diag.Span
	Args     []*Node
	Value    Value
	Slot     int
	Name     string // of the local that it reads or binds, or of a free variable
	Var      *Var   // also of the MakeList that is a whole state per a table
	Rule     *Rule
	Bag      *Bag
	Ranks    map[string]*Var // by their sources' names
	Effects
}

// Unit is what a number measures, which decides how it is shown. The zero
// Unit is a plain number, or one of which nothing is known.
type Unit string

// The units, named as in @format.
const (
	InPercent Unit = "percent"
	InSeconds Unit = "seconds"
)

// Role returns how often the node evaluates its ith operand.
func (n *Node) Role(i int) Role {
	roles := operators[n.Op].roles
	if roles == nil || n.Op == PickArms && i < n.Slot {
		return Once
	}
	return roles[min(i, len(roles)-1)]
}

// Leading returns how many of the node's first operands it evaluates just once.
func (n *Node) Leading() int {
	for i := range n.Args {
		if n.Role(i) != Once {
			return i
		}
	}
	return len(n.Args)
}

// Loops reports whether the node may evaluate some operand more than once.
func (n *Node) Loops() bool {
	for i := range n.Args {
		if n.Role(i) == Each {
			return true
		}
	}
	return false
}

// Results returns the operands of which one is always the node's value: the
// branches of an If, the arms of a PickArms or the end of a Block. They are
// its last operands. Any other node has none.
func (n *Node) Results() []*Node {
	switch n.Op {
	case If:
		return n.Args[1:]
	case PickArms:
		return n.Args[n.Slot:]
	case Block:
		return n.Args[len(n.Args)-1:]
	}
	return nil
}

// Statements returns the Lets and Sets of a Block.
func (n *Node) Statements() []*Node { return n.Args[:len(n.Args)-1] }

// List returns what a Map, Pick or Take goes through.
func (n *Node) List() *Node { return n.Args[0] }

// Item returns what a Map or Repeat evaluates for each item of its result.
func (n *Node) Item() *Node { return n.Args[1] }

// Filter returns the condition of a Map, or nil.
func (n *Node) Filter() *Node { return n.optional(2) }

// Weight returns the weight of a Pick or Take.
func (n *Node) Weight() *Node { return n.Args[1] }

// Weights returns those of a PickArms. Its Results are in the same order.
func (n *Node) Weights() []*Node { return n.Args[:n.Slot] }

// Wanted returns how many items a Take is to give.
func (n *Node) Wanted() *Node { return n.Args[2] }

// Distinct returns the key of a TakeDistinct, or nil for a Take.
func (n *Node) Distinct() *Node { return n.optional(3) }

// Repeated returns what an Until, While or Given evaluates in each pass.
func (n *Node) Repeated() *Node { return n.Args[0] }

// Condition returns that of an Until, While or Given.
func (n *Node) Condition() *Node { return n.Args[1] }

// KeyedShape is that of an item beside its key, in that order.
var KeyedShape = NewShape([]string{"item", "key"})

// Keyed returns the Map under a MaxBy or the like, as the checker made it, and the key in it.
func (n *Node) Keyed() (loop, key *Node) {
	loop = n.Args[len(n.Args)-1]
	return loop, loop.Item().Args[1]
}

// Fallback returns the else result of a PickArms or the otherwise of a Pick, or nil.
func (n *Node) Fallback() *Node {
	switch n.Op {
	case PickArms:
		return n.optional(2 * n.Slot)
	case Pick:
		return n.optional(2)
	}
	return nil
}

func (n *Node) optional(i int) *Node {
	if i < len(n.Args) {
		return n.Args[i]
	}
	return nil
}

// Even reports whether a Pick or Take was written without by. Its weight is
// then a Const 1 with no Span.
func (n *Node) Even() bool { return n.Weight().Op == Const && n.Weight().Span.File == nil }

// Column returns the column that a Cell reads.
func (n *Node) Column() *Column { return n.Args[0].Type.Table.Columns[n.Slot] }

// MakesRows reports whether a Convert makes any key a row, which is how it can fail.
func (n *Node) MakesRows() bool { return makesRows(n.Args[0].Type, n.Type) }

func makesRows(from, to *Type) bool {
	switch {
	case from.Kind == List && to.Kind == List:
		return makesRows(from.Elem, to.Elem)
	case from.Kind == Record && to.Kind == Record:
		return !slices.EqualFunc(from.Fields, to.Fields, func(a, b *Type) bool { return !makesRows(a, b) })
	}
	return to.Kind == Row && from.Table != to.Table
}

// IsChain reports whether n is long_run, tries with a Fixed number of times, or
// a comparison of such tries with a Fixed number, which is read first.
func (n *Node) IsChain() bool {
	if n.Op.Compares() {
		return n.Args[0].Op == Tries && n.Args[0].IsChain() && n.Args[1].Fixed()
	}
	return n.Op == LongRun || n.Op == Tries && n.Args[1].Fixed()
}

// Walk calls visit on n and, wherever that returns true, on the node's Args.
// It does not enter the rules that are called.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}

// Query is an expression that stands outside any rule.
type Query struct {
	Body   *Node
	Slots  int // how many locals it needs; no two binders share a slot
	Stream int // indexes Program.Streams
}
