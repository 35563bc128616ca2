// Package residual holds what is left of an expression while the counts that
// it reads become known, one after another.
//
// It is partial evaluation over hash-consed terms. Each term is kept in a
// normal form, and its range decides comparisons early, so two histories that
// the rest of the expression cannot tell apart mostly leave the same Term.
package residual

import (
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Term is a node plus a whole number, so that a running sum makes no new nodes.
// Terms of one Builder that are written alike are ==. A bool is 0 or 1.
type Term struct{ id, add int32 }

// The two bools.
var False, True = Term{}, Term{add: 1}

// Pack returns a term as one word.
func (t Term) Pack() uint64 { return uint64(t.id)<<32 | uint64(uint32(t.add)) }

// Unpack undoes Pack.
func Unpack(word uint64) Term { return Term{int32(word >> 32), int32(word)} }

// Int returns a term's number, if it is a whole constant.
func (t Term) Int() (int, bool) { return int(t.add), t.id == 0 }

type kind uint8

const (
	constant kind = iota // aux indexes values; node 0 is the number 0
	variable             // aux is its number
	sum                  // each argument's add is its coefficient
	positive             // whether its argument is above 0
	greatest
	least
	choice // condition, then, else
	product
	quotient // rounded down; aux is the divisor
	applied  // aux indexes functions
	multiset // a sorted list that is known, and then pairs of an item and its copies
)

type node struct {
	kind      kind
	whole     bool  // it is a whole number from lo to hi
	sources   uint8 // of its variables, a bit for each
	lo, hi    int32
	first     int32 // its least variable
	aux       int32
	from, to  int32 // its arguments
	hash      uint32
	fixing    int32 // 1 + the variable for which it has a row of results
	resultsAt int32
}

const (
	noVariable = math.MaxInt32
	largest    = 1 << 29 // of whole terms; any number beyond is an ordinary constant
)

// MaxSources is how many sources the variables can belong to.
const MaxSources = 8

// Meter is told of work. Either method may stop it by panicking.
type Meter interface {
	Spend(units int64)
	// GiveUp comes when a whole number outgrows its range.
	GiveUp()
}

// Builder makes terms. It belongs to one goroutine.
type Builder struct {
	meter     Meter
	nodes     []node
	args      []Term
	index     []int32 // of nodes, by open addressing
	values    []ir.Value
	constants map[constantKey]Term
	functions []Function
	stack     []Term // the arguments of the nodes under way
	fixing
}

type constantKey struct {
	kind  ir.Kind
	table *ir.Table
	id    string
}

// NewBuilder returns one with no terms.
func NewBuilder(meter Meter) *Builder {
	b := &Builder{meter: meter, nodes: make([]node, 1, 256), args: make([]Term, 0, 512), index: make([]int32, 512), constants: map[constantKey]Term{}}
	b.nodes[0] = node{whole: true, first: noVariable}
	return b
}

func (b *Builder) argsOf(id int32) []Term { return b.args[b.nodes[id].from:b.nodes[id].to] }

// intern returns the one node that is like n and has these arguments.
func (b *Builder) intern(n node, args ...Term) Term {
	const odd = 0x9e3779b97f4a7c15
	h := uint64(n.kind)<<32 | uint64(uint32(n.aux))
	for _, arg := range args {
		h = (h ^ h>>29 + arg.Pack()) * odd
	}
	n.hash = uint32((h ^ h>>29) * odd >> 32)
	b.meter.Spend(int64(40 + 10*len(args)))
	mask := uint32(len(b.index) - 1)
	at := n.hash & mask
	for ; b.index[at] != 0; at = (at + 1) & mask {
		id := b.index[at]
		if known := &b.nodes[id]; known.hash == n.hash && known.kind == n.kind && known.aux == n.aux && slices.Equal(b.argsOf(id), args) {
			return Term{id: id}
		}
	}
	b.meter.Spend(int64(80 + 16*len(args))) // which bounds their memory too
	if n.kind != variable {
		n.first = noVariable
	}
	for _, arg := range args {
		n.first, n.sources = min(n.first, b.nodes[arg.id].first), n.sources|b.nodes[arg.id].sources
	}
	n.from, n.to = int32(len(b.args)), int32(len(b.args)+len(args))
	b.index[at] = int32(len(b.nodes))
	b.nodes, b.args = append(b.nodes, n), append(b.args, args...)
	if 2*len(b.nodes) > len(b.index) {
		b.grow()
	}
	return Term{id: int32(len(b.nodes) - 1)}
}

func (b *Builder) grow() {
	b.index = make([]int32, 4*len(b.index))
	b.nodes = slices.Grow(b.nodes, len(b.index)/2+1-len(b.nodes))
	mask := uint32(len(b.index) - 1)
	for id := 1; id < len(b.nodes); id++ {
		at := b.nodes[id].hash & mask
		for b.index[at] != 0 {
			at = (at + 1) & mask
		}
		b.index[at] = int32(id)
	}
}

func (b *Builder) fit(n int64) int32 {
	if n > largest || n < -largest {
		b.meter.GiveUp()
	}
	return int32(n)
}

func (b *Builder) wholeNode(k kind, lo, hi int64) node {
	return node{kind: k, whole: true, lo: b.fit(lo), hi: b.fit(hi)}
}

// Whole returns a whole constant.
func (b *Builder) Whole(n int) Term { return Term{add: b.fit(int64(n))} }

// Constant returns any value as a term. The zero Value stands for a failure.
func (b *Builder) Constant(v ir.Value) Term {
	if v.Kind() == ir.Bool {
		if v.Bool() {
			return True
		}
		return False
	}
	if n, d, small := v.Small(); small && d == 1 && -largest <= n && n <= largest {
		return Term{add: int32(n)}
	}
	table, _ := v.Row()
	key := constantKey{v.Kind(), table, v.ID()}
	b.meter.Spend(int64(60 + 4*len(key.id)))
	t, known := b.constants[key]
	if !known || !identical(b.values[b.nodes[t.id].aux], v) {
		t = b.intern(node{kind: constant, aux: int32(len(b.values))})
		b.values, b.constants[key] = append(b.values, v), t
	}
	return t
}

// identical tells apart lists and records of unlike types, which can have one ID.
func identical(v, w ir.Value) bool {
	if v.Kind() != w.Kind() || v.Items() == nil {
		return v.Equal(w)
	}
	return (v.Kind() == ir.List || slices.Equal(v.Shape().Names, w.Shape().Names)) && slices.EqualFunc(v.Items(), w.Items(), identical)
}

// Value returns a term that is constant, as a bool if it is one.
func (b *Builder) Value(t Term, isBool bool) (v ir.Value, known bool) {
	switch {
	case t.id == 0 && isBool:
		return ir.OfBool(t.add != 0), true
	case t.id == 0:
		return ir.OfInt(int64(t.add)), true
	case b.nodes[t.id].kind == constant:
		return b.values[b.nodes[t.id].aux], true
	}
	return v, false
}

// Variable returns a count from 0 to most, which belongs to a source. They are fixed in the order of their numbers.
func (b *Builder) Variable(number, source, most int) Term {
	n := b.wholeNode(variable, 0, int64(most))
	n.aux, n.first, n.sources = int32(number), int32(number), 1<<source
	return b.intern(n, b.Whole(source), b.Whole(most))
}

// IsWhole reports whether some terms are all whole numbers with a Range.
func (b *Builder) IsWhole(terms ...Term) bool {
	return !slices.ContainsFunc(terms, func(t Term) bool { return !b.nodes[t.id].whole })
}

// Range returns bounds on a term that IsWhole.
func (b *Builder) Range(t Term) (lo, hi int64) {
	n := &b.nodes[t.id]
	return int64(n.lo) + int64(t.add), int64(n.hi) + int64(t.add)
}

// Reads reports whether a term has a variable of some source.
func (b *Builder) Reads(t Term, source int) bool { return b.nodes[t.id].sources>>source&1 == 1 }

// First returns the least number of a term's variables, if it has any.
func (b *Builder) First(t Term) (int, bool) {
	return int(b.nodes[t.id].first), b.nodes[t.id].first != noVariable
}
