package chain

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// window is the mass in a state, by the number of successes so far.
type window[T any] struct {
	first, end int64 // the least number, and one more than the greatest
	mass       []T
}

// front is where the waits that may still end have got to.
type front[T any] struct {
	*Wait
	live        []int       // the states that hold mass
	now, next   []window[T] // by state
	room, spare []T         // what their masses are cut from
	ended       [1]T        // the mass whose wait ended in the latest step
	moves       int64       // how many masses the latest step moved
	wasLive     []int
}

// mover is the arithmetic of a front.
type mover[T any] interface {
	clear(masses []T)
	empty(mass *T) bool
	// move adds to each mass what its source sends along an edge of a state.
	move(masses, sources []T, state, edge int)
}

func newFront[T any](w *Wait, whole T) front[T] {
	f := front[T]{Wait: w, live: []int{0}, now: make([]window[T], len(w.chain)), next: make([]window[T], len(w.chain))}
	f.now[0] = window[T]{0, 1, []T{whole}}
	return f
}

// landing returns the numbers of successes that waits have if they go on after an edge.
func (f *front[T]) landing(from *window[T], e Edge) (first, end int64) {
	switch {
	case f.doomed[e.To]:
		return 0, 0
	case fails(e):
		return from.first, from.end
	}
	return from.first + 1, min(from.end+1, f.times)
}

func (f *front[T]) step(m mover[T]) {
	sources := f.live
	f.live, f.wasLive, f.moves = f.wasLive[:0], sources, 0
	f.makeRoom(sources, m)
	m.clear(f.ended[:])
	for _, s := range sources {
		from, edges := &f.now[s], f.chain[s].Edges
		for i, e := range edges {
			if first, end := f.landing(from, e); first < end {
				to := &f.next[e.To]
				m.move(to.mass[first-to.first:end-to.first], from.mass, s, i)
			}
			if !fails(e) && from.end == f.times {
				m.move(f.ended[:], from.mass[len(from.mass)-1:], s, i)
			}
		}
		f.moves += int64(len(edges) * len(from.mass))
		*from = window[T]{}
	}
	f.now, f.next = f.next, f.now
	f.live = slices.DeleteFunc(f.live, func(s int) bool {
		at := &f.now[s]
		for ; len(at.mass) > 0 && m.empty(&at.mass[0]); at.first++ {
			at.mass = at.mass[1:]
		}
		for ; len(at.mass) > 0 && m.empty(&at.mass[len(at.mass)-1]); at.end-- {
			at.mass = at.mass[:len(at.mass)-1]
		}
		return len(at.mass) == 0
	})
}

// makeRoom gives empty windows to the states that come next.
func (f *front[T]) makeRoom(sources []int, m mover[T]) {
	size := 0
	for _, s := range sources {
		for _, e := range f.chain[s].Edges {
			first, end := f.landing(&f.now[s], e)
			if first >= end {
				continue
			}
			to := &f.next[e.To]
			size -= int(to.end - to.first)
			if to.first == to.end {
				f.live, to.first, to.end = append(f.live, e.To), first, end
			}
			to.first, to.end = min(to.first, first), max(to.end, end)
			size += int(to.end - to.first)
		}
	}
	f.room, f.spare = f.spare, f.room
	if size > len(f.room) {
		f.room = append(f.room, make([]T, size-len(f.room))...)
	}
	free := f.room[:size]
	m.clear(free)
	for _, s := range f.live {
		to := &f.next[s]
		to.mass, free = free[:to.end-to.first], free[to.end-to.first:]
	}
}

// roughOne is certainty in the fixed point of a roughFront.
const roughOne = 1 << 63

// roughFront steps in fixed point. It always rounds down, so the chance of
// having ended is from done to done + doubt.
type roughFront struct {
	front[uint64]
	chances     [][]uint64 // of each edge, times 2^64
	steps, work int64
	done, doubt uint64
}

func (w *Wait) rough() *roughFront {
	r := &roughFront{front: newFront[uint64](w, roughOne), chances: make([][]uint64, len(w.chain))}
	var x big.Int
	for s, state := range w.chain {
		r.chances[s] = make([]uint64, len(state.Edges))
		for i, e := range state.Edges {
			if r.chances[s][i] = math.MaxUint64; len(state.Edges) > 1 {
				r.chances[s][i] = x.Quo(x.Lsh(e.Weight, 64), state.Total).Uint64()
			}
		}
	}
	return r
}

func (r *roughFront) advance(spend Meter) error {
	r.step(r)
	cost := r.moves + 32*int64(len(r.wasLive)+1)
	r.steps, r.work = r.steps+1, r.work+cost
	r.done, r.doubt = r.done+r.ended[0], r.doubt+2*uint64(r.moves)
	return spend(cost)
}

func (*roughFront) clear(masses []uint64)   { clear(masses) }
func (*roughFront) empty(mass *uint64) bool { return *mass == 0 }

func (r *roughFront) move(masses, sources []uint64, state, edge int) {
	chance := r.chances[state][edge]
	for i, source := range sources[:len(masses)] {
		share, _ := bits.Mul64(source, chance)
		masses[i] += share
	}
}

// exactFront steps in whole numbers. Each step multiplies their denominator by
// a growth that the totals of all the live states divide.
type exactFront struct {
	front[big.Int]
	steps      int64
	cost       int64    // of the latest
	done, over *big.Int // the chance of having ended
	growth     *big.Int
	scaled     []scaledState
	x, y       big.Int
}

// scaledState is a state's weights over some growth.
type scaledState struct {
	over    *big.Int
	weights []big.Int
}

func (w *Wait) exact() *exactFront {
	return &exactFront{
		front: newFront(w, *big.NewInt(1)), scaled: make([]scaledState, len(w.chain)),
		done: new(big.Int), over: big.NewInt(1), growth: big.NewInt(1),
	}
}

func (f *exactFront) advance(spend Meter) error {
	if err := f.rescale(spend); err != nil {
		return err
	}
	moves := int64(2)
	for _, s := range f.live {
		moves += int64(len(f.chain[s].Edges) * len(f.now[s].mass))
	}
	f.cost = moves * (2*bigCall + words(f.over)*words(f.growth))
	if err := spend(f.cost); err != nil {
		return err
	}
	f.step(f)
	f.steps++
	f.over.Mul(f.over, f.growth)
	f.done.Add(f.x.Mul(f.done, f.growth), &f.ended[0])
	return nil
}

// rescale sets the growth to the least common multiple of the live states'
// totals, and puts their weights over it.
func (f *exactFront) rescale(spend Meter) error {
	growth, previous := big.NewInt(1), (*big.Int)(nil)
	for _, s := range f.live {
		total := f.chain[s].Total
		if previous != nil && total.Cmp(previous) == 0 {
			continue
		}
		previous = total
		if f.x.QuoRem(growth, total, &f.y); f.y.Sign() != 0 {
			if err := spend(gcdCost(growth, total)); err != nil {
				return err
			}
			growth.Mul(growth, f.y.Quo(total, f.x.GCD(nil, nil, total, &f.y)))
		}
	}
	if growth.Cmp(f.growth) != 0 {
		f.growth = growth
	}
	for _, s := range f.live {
		state, scaled := f.chain[s], &f.scaled[s]
		if scaled.over == f.growth {
			continue
		}
		if scaled.over = f.growth; scaled.weights == nil {
			scaled.weights = make([]big.Int, len(state.Edges))
		}
		f.x.Quo(growth, state.Total)
		for i, e := range state.Edges {
			scaled.weights[i].Mul(&f.x, e.Weight)
		}
	}
	return nil
}

func (*exactFront) clear(masses []big.Int) {
	for i := range masses {
		masses[i].SetBits(masses[i].Bits()[:0])
	}
}

func (*exactFront) empty(mass *big.Int) bool { return mass.Sign() == 0 }

func (f *exactFront) move(masses, sources []big.Int, state, edge int) {
	weight := &f.scaled[state].weights[edge]
	for i := range masses {
		if mass := &masses[i]; mass.Sign() == 0 {
			mass.Mul(&sources[i], weight)
		} else {
			mass.Add(mass, f.x.Mul(&sources[i], weight))
		}
	}
}
