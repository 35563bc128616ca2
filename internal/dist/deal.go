package dist

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// Heap is a run whose outcomes are sorted into classes.
type Heap struct {
	Run
	Classes []int // of each outcome
}

// Class is faces that a Deal need not tell apart.
type Class struct {
	// The first and last steps that read its count. If none does, both are past the last step.
	First, Last int
	Most        int // higher counts are read as this one
}

// Deal is dynamic programming over a pool's faces instead of its rolls. It
// decides how many rolls fall in a class when a step first needs that, and
// forgets it after the last, so it never holds a whole sorted roll.
type Deal struct {
	Heaps   []Heap
	Classes []Class
	Steps   int
	Start   ir.Value
	// Read gives a step's part of the result, from the counts of the classes and
	// the number of rolls that are in none met so far.
	Read func(step int, counts []int, left int) ir.Value
	// Merge adds a part to the result. It must not use the Calc.
	Merge func(soFar, part ir.Value) ir.Value
}

// dealer is a Deal under way. A position is how many rolls each heap has left,
// and then the count of each live class.
type dealer struct {
	*Calc
	Deal
	total     natural
	cases     *table // the results so far, tagged with their positions
	positions [][]int
	live      []int
	counts    []int // scratch, by class
}

// portion is the weight, or the copies, that a heap has in a class and in those still to come.
type portion struct {
	heap, class int
	own, rest   *big.Int
}

// move is the ways to get from one position to another.
type move struct {
	to   Tag
	ways natural
	part ir.Value
}

// Deal returns the distribution of a deal's result.
func (c *Calc) Deal(deal Deal) *Dist {
	d := &dealer{Calc: c, Deal: deal, total: natural{1}, positions: [][]int{nil}, counts: make([]int, len(deal.Classes))}
	for _, h := range deal.Heaps {
		all := portion{own: h.Dist.Total(), rest: new(big.Int)}
		d.total, d.positions[0] = c.product(d.total, c.ways(h.Hand, all, h.Count)[h.Count]), append(d.positions[0], h.Count)
	}
	d.cases = c.newTable(d.total)
	c.find(d.cases, deal.Start, 0)[0] = 1
	for step, portions := range d.portions() {
		for i := range portions {
			d.advance(&portions[i], step, i == len(portions)-1)
		}
		if portions == nil && step < deal.Steps {
			d.advance(nil, step, true)
		}
	}
	return c.collectAll(d.cases)
}

// portions returns what is dealt before each step, and then after the last.
func (d *dealer) portions() [][]portion {
	all := make([][]portion, d.Steps+1)
	rests := make([]*big.Int, len(d.Heaps))
	byClass := make([][]portion, len(d.Classes))
	for h, heap := range d.Heaps {
		d.Spend(Times(heap.Dist.Len(), 8*bigCost+heap.Dist.weights.limbs()))
		rests[h] = heap.Dist.Total()
		for i, class := range heap.Classes {
			if n := len(byClass[class]); n == 0 || byClass[class][n-1].heap != h {
				byClass[class] = append(byClass[class], portion{heap: h, class: class, own: new(big.Int)})
			}
			own := byClass[class][len(byClass[class])-1].own
			own.Add(own, heap.Dist.Weight(i))
		}
	}
	for class, portions := range byClass {
		first := d.Classes[class].First
		all[first] = append(all[first], portions...)
	}
	for _, portions := range all {
		for i, s := range portions {
			rests[s.heap] = new(big.Int).Sub(rests[s.heap], s.own)
			portions[i].rest = rests[s.heap]
		}
	}
	return all
}

// ways returns, by j, the ways for j of a heap's n rolls to fall in a portion. It
// is nil where there are none, or the others would have nowhere to go.
func (c *Calc) ways(hand bool, s portion, n int) []natural {
	c.Spend(bigCost + 8*int64(n))
	all := make([]natural, n+1)
	if !hand && s.rest.Sign() == 0 {
		all[n] = c.power(s.own.Bits(), n)
		return all
	}
	ways := big.NewInt(1)
	for j := 0; j <= n && ways.Sign() > 0; j++ {
		c.Hold(int64(j), int64(ways.BitLen()))
		c.Spend(4*bigCost + 4*productCost(limbsFor(ways.BitLen()), limbsFor(s.own.BitLen())))
		if !hand || s.rest.Cmp(c.y.SetInt64(int64(n-j))) >= 0 {
			all[j] = slices.Clone(ways.Bits())
		}
		if hand {
			c.z.Sub(s.own, c.y.SetInt64(int64(j)))
		} else {
			c.z.Mul(s.own, c.y.SetInt64(int64(n-j)))
		}
		ways.Quo(c.x.Mul(ways, &c.z), c.y.SetInt64(int64(j+1)))
	}
	return all
}

// Hypergeometric returns the distribution of how many of n draws without replacement
// come from some items and not from the others.
func (c *Calc) Hypergeometric(n, some, others int) *Dist {
	own := c.ways(true, portion{own: big.NewInt(int64(some)), rest: big.NewInt(int64(others))}, n)
	rest := c.ways(true, portion{own: big.NewInt(int64(others)), rest: big.NewInt(int64(some))}, n)
	var values []ir.Value
	var weights []*big.Int
	for j, ways := range own {
		if ways != nil {
			values, weights = append(values, ir.OfInt(int64(j))), append(weights, c.product(ways, rest[n-j]).view(new(big.Int)))
		}
	}
	return c.Reduce(FromWeights(values, weights))
}

// advance deals a portion, if there is one, and then ends the step if it was the last.
func (d *dealer) advance(s *portion, step int, ends bool) {
	old, moves := d.cases, d.moves(s, step, ends)
	d.cases = d.newTable(d.total)
	reads := ends && step < d.Steps
	for i, v := range old.values {
		weight, from := old.weights.at(i).trim(), moves[old.tags[i]]
		for _, m := range from {
			d.Spend(2*lookupCost + 2*productCost(weight.limbs(), m.ways.limbs()))
			result := v
			if reads {
				result = d.Merge(v, m.part)
			}
			d.find(d.cases, result, m.to).addProduct(weight, m.ways)
		}
	}
	d.release(old)
}

// moves returns those from each position, and numbers the positions that they reach.
func (d *dealer) moves(s *portion, step int, ends bool) [][]move {
	heaps, before, known := len(d.Heaps), d.positions, slices.Clone(d.live)
	if s != nil && step < d.Steps && !slices.Contains(d.live, s.class) {
		d.live = append(d.live, s.class)
	}
	if ends {
		d.live = slices.DeleteFunc(d.live, func(class int) bool { return d.Classes[class].Last <= step })
	}
	d.positions = nil
	moves, tags, waysOf := make([][]move, len(before)), map[string]Tag{}, map[int][]natural{}
	var key []byte
	var after []int
	var made, kept int64 // moves, and their distinct weights
	for from, position := range before {
		all, had := []natural{{1}}, 0
		for i, class := range known {
			d.counts[class] = position[heaps+i]
			if s != nil && class == s.class {
				had = d.counts[class]
			}
		}
		if s != nil {
			n := position[s.heap]
			if waysOf[n] == nil {
				kept += int64(n + 1)
				d.Hold(1, Times(kept, int64(d.total.bits())))
				waysOf[n] = d.ways(d.Heaps[s.heap].Hand, *s, n)
			}
			all = waysOf[n]
		}
		for j, ways := range all {
			d.Spend(2)
			if ways == nil {
				continue
			}
			made++
			d.Hold(made/2, 0)
			d.Spend(6*lookupCost + 8*int64(len(position)))
			after = append(after[:0], position[:heaps]...)
			if s != nil {
				after[s.heap] -= j
				d.counts[s.class] = min(had+j, d.Classes[s.class].Most)
			}
			m := move{ways: ways}
			if ends && step < d.Steps {
				left := 0
				for _, n := range after {
					left += n
				}
				m.part = d.Read(step, d.counts, left)
			}
			for _, class := range d.live {
				after = append(after, d.counts[class])
			}
			key = key[:0]
			for _, n := range after {
				key = binary.AppendUvarint(key, uint64(n))
			}
			tag, met := tags[string(key)]
			if !met {
				d.Hold(int64(len(tags)+1), 128*int64(len(after)+12))
				d.Spend(2 * distCost)
				tag = Tag(len(tags))
				tags[string(key)], d.positions = tag, append(d.positions, slices.Clone(after))
			}
			m.to = tag
			moves[from] = append(moves[from], m)
		}
	}
	return moves
}
