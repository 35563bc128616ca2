package chain

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/num"
)

// period is a number of steps that the periods of most chains divide.
const period = 5040

// tail bounds a long wait for one success that is sure to come, on a chain too
// large to square.
//
// It steps each state's chance of still waiting, always rounding down. If a
// period multiplies every one of those by between least and most, so does every
// later period. These Collatz–Wielandt bounds draw together as the chain forgets where it started.
type tail struct {
	*Wait
	chances     [][]term[wide] // of each state's failing edges
	waiting     []wide         // by state
	history     []wide         // of the first state, by step
	least, most *big.Int
	loss        int64 // the most that rounding takes in a step
}

// wide is a number below 1, in fixed point.
type wide struct{ hi, lo uint64 }

const wideBits = 128

func (x wide) big() *big.Int {
	return new(big.Int).SetBytes(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, x.hi), x.lo))
}

// periodCost is the work of a period, which is infinite where a tail is of no use.
func (w *Wait) periodCost() float64 {
	if w.times > 1 || w.MayNeverEnd {
		return math.Inf(1)
	}
	return 2 * period * float64(w.chain.size())
}

func (w *Wait) tail() *tail {
	t := &tail{Wait: w, chances: make([][]term[wide], len(w.chain)), waiting: make([]wide, len(w.chain))}
	var bytes [wideBits / 8]byte
	for s, state := range w.chain {
		t.waiting[s] = wide{math.MaxUint64, math.MaxUint64}
		for _, e := range state.Edges {
			if fails(e) {
				fixed(e.Weight, state.Total, wideBits).FillBytes(bytes[:])
				chance := wide{binary.BigEndian.Uint64(bytes[:]), binary.BigEndian.Uint64(bytes[8:])}
				t.chances[s] = append(t.chances[s], term[wide]{e.To, chance})
			}
		}
		t.loss = max(t.loss, 1+5*int64(len(state.Edges)))
	}
	return t
}

// advance goes one more period.
func (t *tail) advance(spend Meter) error {
	before := t.waiting
	now, next := slices.Clone(before), make([]wide, len(before))
	cost := int64(t.periodCost() / period)
	for range period {
		if err := spend(cost); err != nil {
			return err
		}
		t.history = append(t.history, now[0])
		for s, edges := range t.chances {
			var sum wide
			var carry uint64
			for _, e := range edges {
				x := now[e.at]
				hi, lo := bits.Mul64(x.hi, e.by.hi)
				left, _ := bits.Mul64(x.hi, e.by.lo)
				right, _ := bits.Mul64(x.lo, e.by.hi)
				lo, carry = bits.Add64(lo, left, 0)
				hi += carry
				lo, carry = bits.Add64(lo, right, 0)
				hi += carry
				sum.lo, carry = bits.Add64(sum.lo, lo, 0)
				sum.hi += hi + carry
			}
			next[s] = sum
		}
		now, next = next, now
	}
	// Rounding down keeps the order of things, so no chance ever rises.
	t.waiting, t.least, t.most = now, wideOne(), new(big.Int)
	for s, old := range before {
		if old == (wide{}) {
			continue
		}
		factor := now[s].big()
		factor.Lsh(factor, wideBits).Quo(factor, old.big())
		if factor.Cmp(t.least) < 0 {
			t.least.Set(factor)
		}
		if factor.Cmp(t.most) >= 0 {
			t.most.Add(factor, big.NewInt(1))
		}
	}
	return nil
}

func wideOne() *big.Int { return new(big.Int).Lsh(big.NewInt(1), wideBits) }

// bounds returns, in fixed point, the least and the most that the chance of
// still waiting after so many steps can be.
func (t *tail) bounds(steps int64) (lo, hi *big.Int) {
	periods := max(0, steps/period-int64(len(t.history)/period-1))
	known := t.history[steps-periods*period]
	lo, hi = decayed(known.big(), t.least, periods, 0), decayed(known.big(), t.most, periods, 1)
	lost := big.NewInt(steps + 1)
	return lo, hi.Add(hi, lost.Mul(lost, big.NewInt(t.loss)))
}

// decayed returns x × factor^times, adding a margin after each rounding down.
// A factor of 1 or more counts as 1.
func decayed(x, factor *big.Int, times, margin int64) *big.Int {
	power, extra := new(big.Int).Set(factor), big.NewInt(margin)
	for ; times > 0 && power.BitLen() <= wideBits; times >>= 1 {
		if times&1 == 1 {
			x.Mul(x, power).Rsh(x, wideBits).Add(x, extra)
		}
		power.Mul(power, power).Rsh(power, wideBits).Add(power, extra)
	}
	return x
}

// quantile returns the least number of steps by which a share of the waits
// are over, or nil if the bounds cannot tell yet.
func (t *tail) quantile(share num.Num) *big.Int {
	goal := floorTimes(wideOne(), num.One.Sub(share))
	var short int64 // the most steps that surely fall short
	for leap := int64(1) << 60; leap > 0; leap >>= 1 {
		if lo, _ := t.bounds(short + leap); lo.Cmp(goal) > 0 {
			short += leap
		}
	}
	if _, hi := t.bounds(short + 1); hi.Cmp(goal) > 0 {
		return nil
	}
	return big.NewInt(short + 1)
}

// within returns the chance that the wait is over in so many steps, if the bounds are close enough.
func (t *tail) within(steps int64) (chance float64, known bool) {
	const accuracy = 40 // bits
	lo, hi := t.bounds(min(steps, math.MaxInt64-1))
	known = hi.Sub(hi, lo).BitLen() < wideBits-accuracy
	return ratio(lo.Sub(wideOne(), lo), wideOne()), known
}

// byTail goes on until done says so, or for as long as that is cheaper than another way.
func (w *Wait) byTail(otherCost float64, spend Meter, done func(*tail) bool) error {
	const fewest, most = 3, 12
	periods := min(most, otherCost/w.periodCost())
	if !(periods >= fewest) {
		return nil
	}
	t := w.tail()
	for range int(periods) {
		if err := t.advance(spend); err != nil || done(t) {
			return err
		}
	}
	return nil
}
