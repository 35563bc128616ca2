// Package draw is the draw protocol: which results a seed gives.
//
// A draw is a real number U in [0, 1), whose base-2^64 digits are a function
// of the seed, the stream, the roll's number and the draw's number. Results
// are defined by exact comparisons with U, so any method that decides them
// rightly gives the same rolls. This is frozen for every release.
package draw

import (
	"math/big"
	"math/bits"
	"sort"

	"github.com/luck-engine/luck/internal/num"
)

// What the next roll, the next draw and the next digit add before mixing.
const (
	RollStep  = 0x9e3779b97f4a7c15
	DrawStep  = 0xd1b54a32d192ed03
	DigitStep = 0x8cb92ba72f3d8dd7
)

// Mix is SplitMix64's mixer.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Hash returns a stream's part of Start.
func Hash(stream string) (h uint64) {
	for _, b := range []byte(stream) {
		h = Mix(h + RollStep + uint64(b))
	}
	return h
}

// Key returns a seed's part of Start.
func Key(seed uint64) uint64 { return Mix(seed + RollStep) }

// Start returns what Mix turns into the first word of a stream's roll n, from 0.
func Start(key, hash, n uint64) uint64 { return key + hash + n*RollStep }

// Seed derives a seed from another and a name.
func Seed(world uint64, name string) uint64 { return Mix(Start(Key(world), Hash(name), 0)) }

// Roll makes the draws of one roll, in order.
type Roll struct {
	Next uint64 // Start, plus DrawStep for each draw so far
	// Words stands in for Mix, so that tests can supply undecided draws.
	Words func(uint64) uint64
}

// u is one draw.
type u struct {
	at   uint64
	word func(uint64) uint64
}

func (r *Roll) take() u {
	next := u{r.Next, r.Words}
	if next.word == nil {
		next.word = Mix
	}
	r.Next += DrawStep
	return next
}

// Below returns floor(U × n), for a whole n above 0.
func (r *Roll) Below(n num.Num) num.Num {
	next := r.take()
	if small, ok := n.Int64(); ok {
		return num.Int(next.scale(small))
	}
	return num.FromInt(next.scaleBig(n.Rat().Num()))
}

// Chance reports whether U < p.
func (r *Roll) Chance(p num.Num) bool { return r.take().below(p) }

// Pick returns the first of n items whose running total exceeds U times the
// last one's, which is above 0.
func (r *Roll) Pick(n int, running func(i int) num.Num) int {
	next, total := r.take(), running(n-1)
	return sort.Search(n-1, func(i int) bool { return next.below(running(i).Div(total)) })
}

// PickNear is Pick for running totals that are each up to slack too low. If that
// could change the result, it returns false and leaves the draw to be made again.
func (r *Roll) PickNear(n int, running func(i int) num.Num, slack num.Num) (int, bool) {
	trial, total := *r, running(n-1)
	if total.Sign() == 0 {
		return 0, false
	}
	chosen, next := trial.Pick(n, running), r.take()
	settled := (chosen == 0 || !next.below(running(chosen-1).Add(slack).Div(total))) &&
		(chosen == n-1 || next.below(running(chosen).Div(total.Add(slack))))
	if !settled {
		r.Next = next.at
	}
	return chosen, settled
}

// below uses that U < n/d just if floor(U × d) < n.
func (x u) below(p num.Num) bool {
	if n, d, ok := p.Small(); ok {
		return x.scale(d) < n
	}
	return x.scaleBig(p.Rat().Denom()).Cmp(p.Rat().Num()) < 0
}

func (x u) scale(n int64) int64 {
	whole, fraction := bits.Mul64(x.word(x.at), uint64(n))
	if _, carry := bits.Add64(fraction, uint64(n-1), 0); carry == 0 {
		return int64(whole)
	}
	return x.scaleBig(big.NewInt(n)).Int64()
}

// scaleBig reads digits until the rest cannot change floor(U × n).
func (x u) scaleBig(n *big.Int) *big.Int {
	var digits, word, low, high big.Int
	for count := uint(1); ; count++ {
		digits.Lsh(&digits, 64).Or(&digits, word.SetUint64(x.word(x.at+uint64(count-1)*DigitStep)))
		if int(64*count) < n.BitLen() {
			continue
		}
		low.Mul(&digits, n)
		high.Add(&low, n).Sub(&high, word.SetInt64(1))
		if low.Rsh(&low, 64*count).Cmp(high.Rsh(&high, 64*count)) == 0 {
			return &low
		}
	}
}
