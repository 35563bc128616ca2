package dist

import (
	"cmp"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// band is a sum of many rolls, by position on a grid. Nearly all its mass lies
// in a narrow stretch, so only that is kept, with a list of what is possible.
type band struct {
	first    int    // the position of the first mass
	masses   vector // those outside it round down to 0
	possible []span // in order, and apart
}

// span is the positions from lo up to, but not including, hi.
type span struct{ lo, hi int }

// widestGrid bounds the positions of a band.
const widestGrid = 1 << 30

// joined puts spans in order, and makes one of those that touch.
func (r *Rounder) joined(spans []span) []span {
	r.Spend(Times(len(spans), lookupCost))
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	apart := spans[:1]
	for _, s := range spans[1:] {
		if last := &apart[len(apart)-1]; s.lo <= last.hi {
			last.hi = max(last.hi, s.hi)
		} else {
			apart = append(apart, s)
		}
	}
	return apart
}

// hold gives a band some products of masses, from a position on. It takes them over.
func (r *Rounder) hold(b *band, first int, products vector) {
	lo, hi := 0, products.len()
	for lo < hi && r.shorten(products.at(lo)).isZero() {
		lo++
	}
	for lo < hi && r.shorten(products.at(hi-1)).isZero() {
		hi--
	}
	width := r.Limbs * wordsPerLimb
	b.first, b.masses = first+lo, vector{products.words[:(hi-lo)*width], width}
	for i := lo; i < hi; i++ {
		copy(b.masses.at(i-lo), r.shorten(products.at(i)))
	}
}

// SumOf is the Calc's, rounded. It keeps every outcome.
func (r *Rounder) SumOf(n int, d *Dist) *Dist {
	g, ok := r.gridOf(d)
	if !ok || Times(int64(n), g.degree(d)) > widestGrid || !worthDensifying(g.degree(d), Times(int64(n), int64(d.Len()))) {
		return nil
	}
	g.lo = g.numerator(d.values[0])
	one, masses := band{masses: r.newVector(int(g.degree(d))+1, 64*r.Limbs)}, r.masses(Result{Dist: d})
	for i, v := range d.values {
		at := g.position(v)
		copy(one.masses.at(at), masses.at(i))
		one.possible = append(one.possible, span{at, at + 1})
	}
	one.possible = r.joined(one.possible)
	g.lo *= int64(n)
	return r.settled(g, map[Tag]*band{0: r.times(n, &one)})
}

func (g grid) position(v ir.Value) int { return int((g.numerator(v) - g.lo) / g.step) }

// times adds up copies of a band, by halves.
func (r *Rounder) times(n int, b *band) *band {
	switch {
	case n == 1:
		return b
	case n%2 == 1:
		return r.plus(r.times(n-1, b), b)
	}
	half := r.times(n/2, b)
	return r.plus(half, half)
}

func (r *Rounder) plus(a, b *band) *band {
	var sum band
	r.Hold(Times(len(a.possible), len(b.possible)), 0)
	for _, x := range a.possible {
		for _, y := range b.possible {
			sum.possible = append(sum.possible, span{x.lo + y.lo, x.hi + y.hi - 1})
		}
	}
	sum.possible = r.joined(sum.possible)
	products := r.newVector(a.masses.len()+b.masses.len()-1, 128*r.Limbs)
	r.convolve(products, a.masses, b.masses)
	r.hold(&sum, a.first+b.first, products)
	return &sum
}

// settled returns the distribution that has a band for each tag.
func (r *Rounder) settled(g grid, bands map[Tag]*band) *Dist {
	var count int64
	for _, b := range bands {
		for _, s := range b.possible {
			count += int64(s.hi - s.lo)
		}
	}
	r.Hold(count, 0)
	d, next := r.newDist(int(count), r.one()), 0
	for _, tag := range slices.Sorted(maps.Keys(bands)) {
		b := bands[tag]
		for _, s := range b.possible {
			for at := s.lo; at < s.hi; at, next = at+1, next+1 {
				d.values[next] = g.value(at)
				if len(bands) > 1 {
					d.tags = append(d.tags, tag)
				}
				if i := at - b.first; 0 <= i && i < b.masses.len() {
					copy(d.weights.at(next), b.masses.at(i))
				}
			}
		}
	}
	return r.settle(d)
}
