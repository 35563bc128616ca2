package ir

import "github.com/luck-engine/luck/internal/diag"

// Op is what a node does. Comments give the node's Args, which are evaluated
// from left to right, and the other fields that it uses.
type Op uint8

// Leaves.
const (
	Const Op = iota // Value: a literal, a table, a default or a free variable
	Local           // Slot
	Stat            // Var
	State           // Var
	Draw            // Bag
)

// Pure operators evaluate all their Args and depend on nothing else.
// eval.Apply defines them.
const (
	Neg Op = iota + Draw + 1
	Not
	Add
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	In         // item, list
	JoinText   // text, text
	JoinList   // list, list
	Range      // from, to, step
	MakeList   // items
	MakeRecord // fields, in the order of Type.Shape.Written
	Field      // record; Slot indexes its fields
	Cell       // row; Slot indexes its table's columns
	Index      // list, position from 1
	Convert    // x, with rows made keys and keys made rows, at any depth, to fit Type
	Floor
	Ceil
	Trunc
	Abs
	Round // x, or x and digits
	Clamp // x, lo, hi
	Sqrt
	Ln
	Exp
	Min // list; max(a, b) is Max of a MakeList
	Max
	Sum
	Len
	Count
	Any
	All
	Highest // k, list
	Lowest
	Sort
	Unique
)

// Forms that choose what to evaluate, draw, or change state.
const (
	And      Op = iota + Unique + 1 // x, y
	Or                              // x, y
	If                              // condition, then, else
	Block                           // Let and Set statements, then the result
	Let                             // x, kept in Slot until the block ends
	Set                             // x; Var
	Call                            // one per parameter, defaults filled in; Rule
	Repeat                          // count, x
	Map                             // list, x, and perhaps a filter evaluated before x; the item is in Slot
	Dice                            // count, sides
	Between                         // lo, hi
	Chance                          // p
	PickArms                        // N weights, N results, and perhaps the else result; N is Slot
	Pick                            // list, weight, and perhaps otherwise; the weight has the item in Slot
	Take                            // list, weight, count; likewise
)

// Questions, which only the solver answers. Tries and LongRun stand only at
// the top of a query or right under Odds or Mean; there Tries may also be the
// left side of a comparison with a number that is not random.
const (
	Odds    Op = iota + Take + 1 // condition
	Mean                         // x
	Tries                        // condition, times
	LongRun                      // x
)

// Pure reports whether eval.Apply defines the operator.
func (op Op) Pure() bool { return Neg <= op && op <= Unique }

// Compares reports whether the operator is one of == != < <= > >=.
func (op Op) Compares() bool { return Eq <= op && op <= Ge }

// Node is a checked expression. Operands have just the types that their
// operator wants, so evaluating needs no check of types. Constants are not
// folded: each node still stands for the text in its Span.
type Node struct {
	Op    Op
	Type  *Type
	Span  diag.Span
	Args  []*Node
	Value Value
	Slot  int
	Var   *Var
	Rule  *Rule
	Bag   *Bag
	Effects
}

// Even reports whether a Pick or Take was written without by. Its weight is
// then a Const 1 with no Span.
func (n *Node) Even() bool { return n.Args[1].Op == Const && n.Args[1].Span.File == nil }

// IsChain reports whether n asks about many rolls in a row: tries, a
// comparison of tries, or long_run.
func (n *Node) IsChain() bool {
	return n.Op == Tries || n.Op == LongRun || n.Op.Compares() && n.Args[0].Op == Tries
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
