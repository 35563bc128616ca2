package chain

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// frontier is where the waits that may still end have got to. It has a cell for
// each state and each number of successes that some wait has now, so that an
// edge always moves mass by the same number of cells.
type frontier[T any] struct {
	hops      [][]hop // by state; none for one that is doomed
	now, next []T     // next is all empty between steps
	lo, hi    int     // the cells of now that may hold mass
	needed    int64   // the successes that the first cells lack
	steps     int64
}

// hop is an edge, as a frontier takes it.
type hop struct {
	by     int
	chance uint64 // times 2^64, rounded down
}

func newFrontier[T any](w *Wait, whole T) frontier[T] {
	f := frontier[T]{hops: make([][]hop, len(w.chain)), now: []T{whole}, hi: 1, needed: w.times}
	hops := make([]hop, 0, w.chain.size())
	for s, state := range w.chain {
		if w.doomed[s] {
			continue
		}
		for _, e := range state.Edges {
			h := hop{by: e.Label*len(w.chain) + e.To - s}
			if !fails(e) && w.times == 1 {
				h.by -= e.To // where it ends does not matter
			}
			hops = append(hops, h)
		}
		f.hops[s] = hops[len(hops)-len(state.Edges):]
	}
	return f
}

// begin makes room for a step, and returns how far down its cells are to shift.
func (f *frontier[T]) begin() (shift int) {
	states := len(f.hops)
	shift = f.lo / states * states
	f.needed -= int64(f.lo / states)
	if size := (f.hi-shift-1)/states*states + 2*states; size > len(f.next) {
		f.next = append(f.next, make([]T, size-len(f.next))...)
	}
	return shift
}

// end finishes a step that wrote to these cells, and returns those of waits
// that are over, which the caller must empty.
func (f *frontier[T]) end(lo, hi int) []T {
	f.now, f.next, f.steps = f.next, f.now, f.steps+1
	f.lo, f.hi = min(lo, hi), hi
	if last := f.needed * int64(len(f.hops)); int64(hi) > last {
		f.lo, f.hi = min(lo, int(last)), int(last)
	}
	return f.now[f.hi:hi]
}

// fixed returns a probability with so many bits after the point. It is too low
// by at most one in the last place, so that even 1 fits.
func fixed(weight, total *big.Int, precision int) *big.Int {
	x := new(big.Int).Lsh(weight, uint(precision))
	return x.Quo(x.Sub(x, big.NewInt(1)), total)
}

// fixedOne is certainty in the fixed point of a fixedFrontier.
const fixedOne = 1 << 63

// fixedFrontier steps in fixed point. It always rounds down, so the chance of
// having ended is from done to done + errorBound.
type fixedFrontier struct {
	frontier[uint64]
	work             int64
	done, errorBound uint64
	earlier          []uint64 // done at each step before this one, up to roughHistory of them
}

const fixedHistory = 1 << 20

// resumed returns a copy of the frontier that the quantiles left, or else a new one.
func (w *Wait) resumed() *fixedFrontier {
	left := w.stepped.Load()
	if left == nil {
		return w.fixedFrontier()
	}
	r := *left
	r.now, r.next, r.earlier = slices.Clone(r.now), slices.Clone(r.next), slices.Clip(r.earlier)
	return &r
}

// stepCost estimates the least work of so many steps in fixed point.
func (w *Wait) stepCost(steps float64) float64 { return steps * float64(32+w.chain.size()/2) }

func (w *Wait) fixedFrontier() *fixedFrontier {
	r := &fixedFrontier{frontier: newFrontier[uint64](w, fixedOne)}
	for s, hops := range r.hops {
		for i := range hops {
			hops[i].chance = fixed(w.chain[s].Edges[i].Weight, w.chain[s].Total, 64).Uint64()
		}
	}
	return r
}

func (r *fixedFrontier) advance(spend Meter) error {
	if len(r.earlier) < fixedHistory {
		r.earlier = append(r.earlier, r.done)
	}
	shift := r.begin()
	now, next, all := r.now[shift:r.hi], r.next, r.hops
	lo, hi, moves := math.MaxInt, -1, 0
	for cell, s := r.lo-shift, r.lo-shift; cell < len(now); cell, s = cell+1, s+1 {
		if s == len(all) {
			s = 0
		}
		mass := now[cell]
		if mass == 0 {
			continue
		}
		now[cell], moves = 0, moves+len(all[s])
		for _, h := range all[s] {
			share, _ := bits.Mul64(mass, h.chance)
			to := cell + h.by
			next[to] += share
			lo, hi = min(lo, to), max(hi, to)
		}
	}
	cost := int64(moves + (r.hi-r.lo)/2 + 32)
	ended := r.end(lo, hi+1)
	for _, mass := range ended {
		r.done += mass
	}
	clear(ended)
	r.work, r.errorBound = r.work+cost, r.errorBound+2*uint64(moves)
	return spend(cost)
}

// exactFrontier steps in whole numbers. Each step multiplies their denominator by
// a growth that the totals of all the live states divide.
type exactFrontier struct {
	frontier[big.Int]
	chain      Chain
	cost       int64    // of the latest step
	ended      *big.Int // in the latest step
	done, over *big.Int
	growth     *big.Int
	live       []int // the cells that hold mass
	scaled     []scaledState
	x, y       big.Int
}

// scaledState is a state's weights over some growth.
type scaledState struct {
	seen    int64 // 1 + the latest step at which it was live
	over    *big.Int
	weights []big.Int
}

func (w *Wait) exactFrontier() *exactFrontier {
	return &exactFrontier{
		frontier: newFrontier(w, *big.NewInt(1)), chain: w.chain, scaled: make([]scaledState, len(w.chain)),
		ended: new(big.Int), done: new(big.Int), over: big.NewInt(1), growth: big.NewInt(1),
	}
}

func (f *exactFrontier) advance(spend Meter) error {
	if err := f.prepare(spend); err != nil {
		return err
	}
	shift := f.begin()
	lo, hi := math.MaxInt, -1
	for _, cell := range f.live {
		s, mass := cell%len(f.chain), &f.now[cell]
		for i, weight := range f.weights(s) {
			to := cell - shift + f.hops[s][i].by
			if sum := &f.next[to]; sum.Sign() == 0 {
				sum.Mul(mass, &weight)
			} else {
				sum.Add(sum, f.x.Mul(mass, &weight))
			}
			lo, hi = min(lo, to), max(hi, to)
		}
		empty(mass)
	}
	f.ended = new(big.Int)
	ended := f.end(lo, hi+1)
	for i := range ended {
		if ended[i].Sign() != 0 {
			f.ended.Add(f.ended, &ended[i])
			empty(&ended[i])
		}
	}
	f.over.Mul(f.over, f.growth)
	f.done.Add(f.x.Mul(f.done, f.growth), f.ended)
	return nil
}

// empty makes a mass 0, and keeps its memory.
func empty(mass *big.Int) { mass.SetBits(mass.Bits()[:0]) }

// prepare finds the live cells and the growth of the next step, and pays for it.
func (f *exactFrontier) prepare(spend Meter) error {
	growth, previous, moves := big.NewInt(1), big.NewInt(1), int64(4)
	f.live = f.live[:0]
	for cell := f.lo; cell < f.hi; cell++ {
		if f.now[cell].Sign() == 0 {
			continue
		}
		s := cell % len(f.chain)
		f.live, moves = append(f.live, cell), moves+int64(len(f.hops[s]))
		total, scaled := f.chain[s].Total, &f.scaled[s]
		if scaled.seen > f.steps || len(f.hops[s]) == 0 || total.Cmp(previous) == 0 {
			continue
		}
		previous, scaled.seen = total, f.steps+1
		f.x.QuoRem(growth, total, &f.y)
		if f.y.Sign() != 0 {
			if err := spend(gcdCost(growth, total)); err != nil {
				return err
			}
			growth.Mul(growth, f.y.Quo(total, f.x.GCD(nil, nil, total, &f.y)))
		}
	}
	if growth.Cmp(f.growth) != 0 {
		f.growth = growth
	}
	f.cost = int64(f.hi-f.lo) + moves*(bigCall+words(f.over)*words(f.growth))
	return spend(f.cost)
}

// weights returns those of a state's hops, over the growth.
func (f *exactFrontier) weights(s int) []big.Int {
	scaled := &f.scaled[s]
	if scaled.over != f.growth && len(f.hops[s]) > 0 {
		scaled.over = f.growth
		if scaled.weights == nil {
			scaled.weights = make([]big.Int, len(f.hops[s]))
		}
		f.x.Quo(f.growth, f.chain[s].Total)
		for i, e := range f.chain[s].Edges {
			scaled.weights[i].Mul(&f.x, e.Weight)
		}
	}
	return scaled.weights
}
