// Package roll is the fast roller. It compiles a checked expression to
// closures (closure generation) that handle only the happy path.
//
// On an error, a draw or a number that it cannot decide, or a roll
// near a limit, it gives up (deoptimisation): the caller undoes the roll, and
// package eval repeats it. So whatever it does not give up on must be just what
// eval gives, and an operator that it does not know is only slow.
//
// Its shortcuts, by file:
//
//	bindingtime.go  constant folding, and memoisation of what depends only on stats
//	call.go         inlining
//	specialise.go   specialisation to a counter or argument, and tail duplication
//	counter.go      a pity counter as a transition table
//	linear.go       sums, factors and dice fused into one linear form
//	reductions.go   a reduction fused with its comprehension
//	choice.go       a draw fused with the branch that it decides
//	bignum.go       ball arithmetic beyond 63 bits
//	totals.go       inversion sampling in floats, with a guide table for constant weights
//	affine.go       weights and odds that are affine in one number
//	rowchance.go    a chance for each row of a table
//	selection.go    a filter on a constant list, by an index
//	sieve.go        its other conditions, on 64 items at a time
//	sift.go         a pick among the items that meet them, by prefix sums
//	loops.go        rejection sampling, with an undo log
//	take.go         sampling without replacement, by a Fenwick tree
//
// Short functions that make closures are marked go:noinline, because the Go
// compiler inlines nothing into a closure that it has copied by inlining.
package roll

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// Costs bound a roll. An operator costs 1, and each of eval's steps at least
// stepCost, so a roll within the budget is within ir.MaxSteps.
const (
	stepCost = 32
	budget   = stepCost * ir.MaxSteps
)

// Unit is a compiled rule or expression. Goroutines may share it.
type Unit struct {
	run       closure
	budget    int64 // what is left after all that is not charged as it runs
	size      int   // registers
	params    []param
	onlyParam ir.Wholes // that its parameter allows, if it has just one
	readers   []Readers
	pool      pool
	counter   counter
	scratch   bool
}

// Readers is the registers that are memoised from one stat.
type Readers struct {
	Stat int
	regs []int
}

// Frame is what one actor keeps for one unit.
type Frame struct {
	unit *Unit
	next uint64 // as in draw.Roll
	// left is what remains of the budget, and below 0 once the roll has given
	// up. Whatever uses memory spends some, so Begin knows when to free it.
	left int64
	// regs holds the unit's registers, and after them the roll's lists and
	// records. Register 0 is always empty. It may move whenever a closure runs.
	regs    []Word
	env     *eval.Env
	scratch *scratch
}

// scratch is what only some units need.
type scratch struct {
	undo    []change
	texts   []string
	shapes  []*ir.Shape
	depth   int
	removed fenwick
	applied int64 // see Spent
	// These are memoised, so they outlast the roll.
	tables  []totals
	bignums []bignum

	buffers  map[int]*doubleBuffer // by cell
	isShared atomic.Bool           // their values are no longer the frame's alone
	rolls    uint64                // that have spent anything
}

func (f *Frame) needScratch() *scratch {
	if f.scratch == nil {
		f.scratch = new(scratch)
	}
	return f.scratch
}

// placeIn returns the place of an item, growing the slice to reach it.
func placeIn[T any](items *[]T, i int) *T {
	for len(*items) <= i {
		*items = append(*items, *new(T))
	}
	return &(*items)[i]
}

// change is what it takes to undo a set, or a draw from a bag.
type change struct {
	bag   *ir.Bag
	index int // of the state, or the bag's item
	old   ir.Value
}

// logChange returns a new change to fill in, which is quicker than copying one in.
func (f *Frame) logChange() *change {
	f.left--
	s := f.scratch
	n := len(s.undo)
	if n == cap(s.undo) {
		s.undo = append(s.undo, change{})
	}
	s.undo = s.undo[:n+1]
	return &s.undo[n]
}

// noRegisters serves all frames that need only register 0, which is never written.
var noRegisters [1]Word

// NewFrame returns a frame in which nothing is memoised.
func (u *Unit) NewFrame(env *eval.Env) Frame {
	f := Frame{unit: u, env: env, left: u.budget, regs: noRegisters[:]}
	if u.size > len(noRegisters) {
		f.regs = make([]Word, u.size)
	}
	if u.scratch {
		f.scratch = new(scratch)
	}
	return f
}

// Readers lists the stats from which the frame memoises anything.
func (f *Frame) Readers() []Readers { return f.unit.readers }

// Forget drops what was memoised from a stat that has changed.
func (f *Frame) Forget(r Readers) {
	for _, reg := range r.regs {
		f.reg(reg).D = 0
	}
}

// Begin starts a roll whose first draw is at next. Pass and Run follow.
//
// These take a frame of the unit, and not the unit from the frame, so that the
// processor need not find the frame before it can start on them.
func (u *Unit) Begin(f *Frame, next uint64) {
	f.next = next
	if f.left != u.budget {
		f.left, f.regs = u.budget, f.regs[:u.size]
		if s := f.scratch; s != nil {
			s.undo, s.texts, s.shapes = s.undo[:0], s.texts[:0], s.shapes[:0]
			s.rolls++
		}
	}
}

// Params returns how many parameters it has. With none, and no arguments, there is nothing to Pass.
func (u *Unit) Params() int { return len(u.params) }

// PassWhole is Pass for one whole number, and short enough to be inlined. If it
// returns false, call Pass.
func (u *Unit) PassWhole(f *Frame, args []ir.Value) bool {
	if len(args) != 1 {
		return false
	}
	n, d, _ := args[0].Small()
	if d != 1 || !u.onlyParam.Has(n) {
		return false
	}
	*f.reg(1) = Word{n, 1}
	return true
}

// Run returns the result, which is good until the next Begin, unless GaveUp.
func (u *Unit) Run(f *Frame) Word { return u.run(f) }

// GaveUp reports whether the roll must be undone and left to eval.
func (f *Frame) GaveUp() bool { return f.left < 0 }

// Spent returns the costs of a roll that has not given up, and how many
// operators the frame has ever left to eval, which take far longer than they cost.
func (f *Frame) Spent() (cost, applied int64) {
	if f.scratch != nil {
		applied = f.scratch.applied
	}
	return budget - f.left, applied
}

// Next returns where the draw after the roll's last would be.
func (f *Frame) Next() uint64 { return f.next }

// Undo takes back all that the roll changed.
func (f *Frame) Undo() {
	const plenty = 1 << 12
	if cap(f.regs) > f.unit.size+plenty { // a runaway roll must not leave the actor large
		f.regs = slices.Clone(f.regs[:f.unit.size])
	}
	if f.scratch == nil {
		return
	}
	f.undoFrom(0)
	if counter := f.unit.counter; counter.reg != 0 && f.reg(counter.reg).D == 1 {
		f.env.State[counter.index] = ir.OfSmall(f.reg(counter.reg).N, 1)
	}
	if cap(f.scratch.undo) > plenty {
		f.scratch.undo, f.scratch.buffers = nil, nil
	}
}

// undoFrom takes back the changes from a place in the undo log on.
func (f *Frame) undoFrom(first int) {
	for _, c := range slices.Backward(f.scratch.undo[first:]) {
		if c.bag != nil {
			f.env.Bags[c.bag.Index].PutBack(c.bag, c.index)
		} else {
			f.env.State[c.index] = c.old
		}
	}
	f.scratch.undo = f.scratch.undo[:first]
}

// giveUp returns a word that lets the roll run out harmlessly: 0, false or the
// empty list. What takes a row, a text or a record must allow for it.
func (f *Frame) giveUp() Word {
	f.left = -1
	return zero
}

// reg returns one of the unit's registers, which every frame has, or a word that is reserved. It makes no check.
func (f *Frame) reg(i int) *Word {
	return (*Word)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(f.regs)), i*int(unsafe.Sizeof(Word{}))))
}

// fetch is expr.get, for closures that hold its parts themselves.
func (f *Frame) fetch(reg int, fn closure) Word {
	if w := *f.reg(reg); w.D != 0 {
		return w
	}
	return fn(f)
}

// spend reports whether the roll may go on.
func (f *Frame) spend(cost int64) bool {
	f.left -= cost
	return f.left >= 0
}

// reserve returns the place of n new words, which hold rubbish.
func (f *Frame) reserve(n int) int {
	f.left--
	at := len(f.regs)
	if at+n > cap(f.regs) {
		f.regs = append(f.regs, make([]Word, n)...)
	}
	f.regs = f.regs[:at+n]
	return at
}

// digit returns the first base-2^64 digit of the next draw.
func (f *Frame) digit() uint64 {
	at := f.next
	f.next += draw.DrawStep
	return draw.Mix(at)
}

// floatSlack bounds, with room to spare, the relative error of a few operations on floats.
const floatSlack = 0x1p-48

// fraction returns the first 53 bits of the next draw.
func (f *Frame) fraction() float64 { return float64(int64(f.digit()>>11)) * 0x1p-53 }

// belowNarrow is below for an n under 2^31, which leaves so few draws open that
// it can give up on them. So it makes no call, and can be inlined.
func (f *Frame) belowNarrow(n int64) int64 { return f.scaleNarrow(f.digit(), n) }

func (f *Frame) scaleNarrow(digit uint64, n int64) int64 {
	whole, fraction := bits.Mul64(digit, uint64(n))
	if fraction > -uint64(n) {
		f.left = -1
	}
	return int64(whole)
}

// below returns floor(U × n) for the next draw.
func (f *Frame) below(n uint64) int64 {
	whole, fraction := bits.Mul64(f.digit(), n)
	if fraction > -n {
		return f.secondDigit(whole, fraction, n)
	}
	return int64(whole)
}

// secondDigit reads a second digit, for a draw whose first leaves floor(U × n) open.
func (f *Frame) secondDigit(whole, fraction, n uint64) int64 {
	more, _ := bits.Mul64(draw.Mix(f.next-draw.DrawStep+draw.DigitStep), n)
	fraction, carry := bits.Add64(fraction, more, 0)
	if fraction == math.MaxUint64 {
		f.giveUp()
	}
	return int64(whole + carry)
}
