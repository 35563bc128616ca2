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
	keys  []uint64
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

// find returns the weight of an outcome, which starts at 0. The caller spends lookupCost.
func (c *Calc) find(t *table, v ir.Value, tag Tag) natural {
	const short, cached = 8, 1 << 15
	if _, _, small := v.Small(); !small {
		c.Spend(lookupCost * int64(v.Size()))
	}
	if len(t.values) > cached {
		c.Spend(3 * lookupCost)
	}
	if len(t.values) < short {
		for i, known := range t.values {
			if t.tags[i] == tag && same(known, v) {
				return t.weights.at(i)
			}
		}
		return c.extend(t, v, tag)
	}
	if len(t.index) == 0 {
		t.index = append(t.index, make([]entry, 8*short)...)
		for i, known := range t.values {
			t.place(entry{hashOf(known, t.tags[i]), int32(i + 1)})
		}
	}
	hash, mask := hashOf(v, tag), uint32(len(t.index)-1)
	for at := hash & mask; t.index[at].at != 0; at = (at + 1) & mask {
		if e := t.index[at]; e.hash == hash && t.tags[e.at-1] == tag && same(t.values[e.at-1], v) {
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
	const short = 8 // items, which the limit on cases allows for
	c.Hold(int64(len(t.values)+1), int64(64*t.weights.limbs()+8*24*max(0, v.Size()-short)))
	c.Spend(outcomeCost * int64(1+min(2, len(t.values)>>15)))
	t.values, t.tags = append(t.values, v), append(t.tags, tag)
	t.weights.words = append(t.weights.words, make([]big.Word, t.weights.width)...)
	return t.weights.at(len(t.values) - 1)
}

func hashOf(v ir.Value, tag Tag) uint32 { return uint32(mixHash(uint64(tag), v) >> 32) }

func mixHash(h uint64, v ir.Value) uint64 {
	const odd = 0x9e3779b97f4a7c15
	n, d, small := v.Small()
	if !small {
		switch v.Kind() {
		case ir.Number:
			h += maphash.String(hashSeed, v.ID())
		case ir.Text:
			h += maphash.String(hashSeed, v.Text())
		}
		for _, part := range v.Items() {
			h = mixHash(h, part)
		}
	}
	hi, lo := bits.Mul64(h*odd+uint64(n)+bits.RotateLeft64(uint64(d), 37), odd)
	return hi ^ lo
}

// collect returns a table's outcomes, and puts it by for another use.
func (c *Calc) collect(t *table) Result {
	r := Result{Value: t.values[0], Tag: t.tags[0]}
	if len(t.values) > 1 {
		return Result{Dist: c.collectAll(t), Tag: r.Tag}
	}
	c.release(t)
	return r
}

// collectAll is collect with the total kept, even if there is just one outcome.
func (c *Calc) collectAll(t *table) *Dist {
	d := c.newDist(len(t.values), t.total.Bits())
	if slices.ContainsFunc(t.tags, func(tag Tag) bool { return tag != t.tags[0] }) {
		d.tags = make([]Tag, d.Len())
	}
	for i, from := range c.sorted(t) {
		d.values[i] = t.values[from]
		copy(d.weights.at(i), t.weights.at(int(from)))
		if d.tags != nil {
			d.tags[i] = t.tags[from]
		}
	}
	c.release(t)
	return d
}

func (c *Calc) release(t *table) {
	const worthKeeping = 1 << 20
	if cap(t.weights.words) <= worthKeeping {
		clear(t.values)
		t.values, t.tags, t.weights.words, t.index = t.values[:0], t.tags[:0], t.weights.words[:0], t.index[:0]
		c.spare = append(c.spare, t)
	}
}

// sorted returns the indexes of a table's outcomes, by tag and then by value.
func (c *Calc) sorted(t *table) []int32 {
	t.order = t.order[:0]
	if c.sortKeys(t) {
		return t.order
	}
	for i := range t.values {
		t.order = append(t.order, int32(i))
	}
	slices.SortFunc(t.order, func(i, j int32) int {
		if t.tags[i] != t.tags[j] {
			c.Spend(lookupCost / 2)
			return cmp.Compare(t.tags[i], t.tags[j])
		}
		c.Spend(compareCost(t.values[i]))
		return compare(t.values[i], t.values[j])
	})
	return t.order
}

func compareCost(v ir.Value) int64 {
	if v.Num().Bits() >= 64 {
		limbs := limbsFor(v.Num().Bits())
		return 8*bigCost + 2*productCost(limbs, limbs)
	}
	return lookupCost + 8*int64(v.Size())
}

// sortKeys sorts many whole numbers much faster, by packing each with its tag
// and index into a word. It reports whether they fit.
func (c *Calc) sortKeys(t *table) bool {
	const few = 16
	if len(t.values) < few {
		return false
	}
	lo, hi := int64(gridReach), int64(-gridReach)
	for _, v := range t.values {
		n, d, _ := v.Small()
		if d != 1 || max(n, -n) > gridReach {
			return false
		}
		lo, hi = min(lo, n), max(hi, n)
	}
	indexBits, valueBits := bits.Len(uint(len(t.values))), bits.Len64(uint64(hi-lo))
	if indexBits+valueBits+bits.Len32(uint32(slices.Max(t.tags))) > 64 {
		return false
	}
	c.Spend(Times(len(t.values), 3*indexBits))
	t.keys = t.keys[:0]
	for i, v := range t.values {
		n, _, _ := v.Small()
		t.keys = append(t.keys, (uint64(t.tags[i])<<valueBits|uint64(n-lo))<<indexBits|uint64(i))
	}
	slices.Sort(t.keys)
	for _, key := range t.keys {
		t.order = append(t.order, int32(key&(1<<indexBits-1)))
	}
	return true
}
