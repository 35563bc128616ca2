package dist

import (
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// stop is a tag on a walk: the ways to come to it, and the sums that stand there.
type stop struct {
	tag       Tag
	step      Result
	to        []*stop // by outcome of step, as are the next two
	rises     []int
	chances   vector
	now, next band
	arriving  []arrival
}

type arrival struct {
	from    *stop
	outcome int
}

// Walk is some steps, each of which follows from the tag that the one before leaves.
type Walk struct {
	rounder *Rounder
	steps   int
	start   *stop
	grid    grid
}

// NewWalk asks for a step once for each tag that n steps can start from. It
// returns nil unless their values are small numbers that lie close together.
func (r *Rounder) NewWalk(n int, start Tag, step func(Tag) Result) *Walk {
	stops := r.stops(n, start, step)
	g, ok := r.place(n, stops)
	if !ok {
		return nil
	}
	return &Walk{r, n, stops[0], g}
}

// Sum returns the sum of the steps' values, with every outcome.
func (w *Walk) Sum() Result {
	r, g := w.rounder, w.grid
	live := []*stop{w.start}
	live[0].now = band{masses: r.masses(Result{}), possible: []span{{0, 1}}}
	for left := w.steps; left > 0; left-- {
		var reached []*stop
		for _, from := range live {
			for i, to := range from.to {
				if len(to.arriving) == 0 {
					reached = append(reached, to)
				}
				to.arriving = append(to.arriving, arrival{from, i})
			}
		}
		var work int64
		for _, s := range reached {
			work += r.arrive(s)
		}
		r.Expect(Times(work, int64(left-1)) / 2) // as bands mostly widen
		for _, s := range reached {
			s.now, s.next, s.arriving = s.next, s.now, s.arriving[:0]
		}
		live = reached
	}
	bands := map[Tag]*band{}
	for _, s := range live {
		bands[s.tag] = &s.now
	}
	g.lo *= int64(w.steps)
	return r.settled(g, bands).With(live[0].tag)
}

// stops returns those that n steps can reach, nearest first. Those that only the last reaches have no step.
func (r *Rounder) stops(n int, start Tag, step func(Tag) Result) []*stop {
	all := []*stop{{tag: start}}
	byTag := map[Tag]*stop{start: all[0]}
	for known := 0; n > 0 && known < len(all); n-- {
		for _, s := range all[known:] {
			s.step, known = step(s.tag), known+1
			r.Spend(distCost + Times(s.step.Len(), 2*outcomeCost))
			for i := range s.step.Len() {
				_, tag := s.step.At(i)
				if byTag[tag] == nil {
					byTag[tag] = &stop{tag: tag}
					all = append(all, byTag[tag])
				}
				s.to = append(s.to, byTag[tag])
			}
		}
	}
	return all
}

// place finds a grid for the values of all the steps, and gives each its rise and chance.
func (r *Rounder) place(n int, stops []*stop) (g grid, ok bool) {
	var values []ir.Value
	for _, s := range stops {
		for i := range s.to {
			v, _ := s.step.At(i)
			values = append(values, v)
		}
	}
	r.Spend(Times(len(values), 4*lookupCost))
	slices.SortFunc(values, compare)
	all := &Dist{values: slices.CompactFunc(values, ir.Value.Equal)}
	g, ok = r.gridOf(all)
	if !ok || Times(int64(n), g.degree(all)) > widestGrid || !worthDensifying(g.degree(all), Times(n, all.Len())) {
		return g, false
	}
	g.lo = g.numerator(all.values[0])
	for _, s := range stops {
		s.chances = r.masses(s.step)
		for i := range s.to {
			v, _ := s.step.At(i)
			s.rises = append(s.rises, g.position(v))
		}
	}
	return g, true
}

// arrive adds up what comes to a stop in this step, in the room of its band before last.
// It returns the work of its products.
func (r *Rounder) arrive(s *stop) (work int64) {
	lo, hi, possible := math.MaxInt, 0, s.next.possible[:0]
	for _, a := range s.arriving {
		from, rise := &a.from.now, a.from.rises[a.outcome]
		if length := from.masses.len(); length > 0 {
			lo, hi = min(lo, from.first+rise), max(hi, from.first+rise+length)
		}
		for _, p := range from.possible {
			possible = append(possible, span{p.lo + rise, p.hi + rise})
		}
	}
	lo = min(lo, hi)
	r.Hold(int64(hi-lo), int64(128*r.Limbs))
	r.Spend(bigCost + Times(hi-lo, 3*r.Limbs))
	width := 2 * r.Limbs * wordsPerLimb
	products := vector{append(s.next.masses.words[:0], make([]big.Word, (hi-lo)*width)...), width}
	for _, a := range s.arriving {
		from, chance := &a.from.now, a.from.chances.at(a.outcome)
		length, first := from.masses.len(), from.first+a.from.rises[a.outcome]-lo
		cost := bigCost + Times(int64(length), 4+productCost(r.Limbs, r.Limbs))
		r.Spend(cost)
		work += cost
		for i := range length {
			products.at(first+i).addProduct(from.masses.at(i), chance)
		}
	}
	s.next.possible = r.joined(possible)
	r.hold(&s.next, lo, products)
	return work
}
