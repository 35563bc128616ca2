package dist

import (
	"cmp"
	"hash/maphash"
	"math/big"
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// table adds up weights by outcome, in any order.
type table struct {
	values  []ir.Value
	tags    []Tag
	weights vector
	total   big.Int // what the weights will add up to
	scale   big.Int // total, over that of the distribution being mixed over

	index []entry // open addressing; empty while the table is short enough to search
	order []int32
}

type entry struct {
	hash uint32
	at   int32 // from 1
}

var hashSeed = maphash.MakeSeed()

func (c *Calc) newTable(total natural) (t *table) {
	if last := len(c.spare) - 1; last >= 0 {
		t, c.spare = c.spare[last], c.spare[:last]
	} else {
		t = new(table)
	}
	var view big.Int
	t.total.Set(total.view(&view))
	t.scale.SetInt64(1)
	t.weights.width = total.limbs() * wordsPerLimb
	return t
}

// find returns the weight of an outcome, which starts at 0.
func (c *Calc) find(t *table, v ir.Value, tag Tag) natural {
	const short, cached = 8, 1 << 16
	cost := lookupCost * int64(1+v.Size())
	if len(t.values) > cached {
		cost += 3 * lookupCost
	}
	c.Spend(cost)
	if len(t.values) < short {
		for i, known := range t.values {
			if t.tags[i] == tag && known.Equal(v) {
				return t.weights.at(i)
			}
		}
		return c.extend(t, v, tag)
	}
	if len(t.index) == 0 {
		t.index = append(t.index, make([]entry, 8*short)...)
		for i, known := range t.values {
			t.place(entry{c.hash(known, t.tags[i]), int32(i + 1)})
		}
	}
	hash, mask := c.hash(v, tag), uint32(len(t.index)-1)
	for at := hash & mask; t.index[at].at != 0; at = (at + 1) & mask {
		if e := t.index[at]; e.hash == hash && t.tags[e.at-1] == tag && t.values[e.at-1].Equal(v) {
			return t.weights.at(int(e.at - 1))
		}
	}
	weight := c.extend(t, v, tag)
	if old := t.index; 2*len(t.values) > len(old) {
		t.index = make([]entry, 4*len(old))
		for _, e := range old {
			if e.at != 0 {
				t.place(e)
			}
		}
	}
	t.place(entry{hash, int32(len(t.values))})
	return weight
}

func (t *table) place(e entry) {
	mask := uint32(len(t.index) - 1)
	at := e.hash & mask
	for t.index[at].at != 0 {
		at = (at + 1) & mask
	}
	t.index[at] = e
}

func (c *Calc) extend(t *table, v ir.Value, tag Tag) natural {
	c.Hold(int64(len(t.values)+1), int64(64*t.weights.limbs()))
	c.Spend(outcomeCost)
	t.values, t.tags = append(t.values, v), append(t.tags, tag)
	t.weights.words = append(t.weights.words, make([]big.Word, t.weights.width)...)
	return t.weights.at(len(t.values) - 1)
}

func (c *Calc) hash(v ir.Value, tag Tag) uint32 {
	const odd = 0x9e3779b97f4a7c15
	n, d, small := v.Small()
	h := uint64(n) + uint64(d)<<40
	if !small && v.Kind() != ir.Bool && v.Kind() != ir.Row {
		c.id = v.AppendID(c.id[:0])
		h = maphash.Bytes(hashSeed, c.id)
	}
	hi, lo := bits.Mul64(h*odd+uint64(tag), odd)
	return uint32((hi ^ lo) >> 32)
}

// collect returns a table's outcomes in order, and puts it by for another use.
func (c *Calc) collect(t *table) Result {
	r := Result{Value: t.values[0], Tag: t.tags[0]}
	if n := len(t.values); n > 1 {
		d := c.newDist(n, t.total.Bits())
		if slices.ContainsFunc(t.tags, func(tag Tag) bool { return tag != r.Tag }) {
			d.tags = make([]Tag, n)
		}
		for i, from := range c.sorted(t) {
			d.values[i] = t.values[from]
			copy(d.weights.at(i), t.weights.at(int(from)))
			if d.tags != nil {
				d.tags[i] = t.tags[from]
			}
		}
		r = Result{Dist: d, Tag: r.Tag}
	}
	const worthKeeping = 1 << 17
	if cap(t.weights.words) <= worthKeeping {
		clear(t.values)
		t.values, t.tags, t.weights.words, t.index = t.values[:0], t.tags[:0], t.weights.words[:0], t.index[:0]
		c.spare = append(c.spare, t)
	}
	return r
}

func (c *Calc) sorted(t *table) []int32 {
	const compareCost = 15
	t.order = t.order[:0]
	for i := range t.values {
		t.order = append(t.order, int32(i))
	}
	slices.SortFunc(t.order, func(i, j int32) int {
		c.Spend(compareCost * int64(1+t.values[i].Size()/2))
		if t.tags[i] != t.tags[j] {
			return cmp.Compare(t.tags[i], t.tags[j])
		}
		return compare(t.values[i], t.values[j])
	})
	return t.order
}
