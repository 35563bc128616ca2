package dist

import (
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Result is a distribution of values and tags. One that is certain is just its
// Value, so it costs no allocation.
type Result struct {
	Value ir.Value // if Dist is nil
	Dist  *Dist    // with two or more outcomes
	Tag   Tag      // of every outcome, unless Dist has tags
}

// With returns d as a result whose outcomes all have one tag.
func (d *Dist) With(tag Tag) Result {
	if d.Len() == 1 {
		return Result{Value: d.values[0], Tag: tag}
	}
	return Result{Dist: d, Tag: tag}
}

// Len returns the number of outcomes.
func (r Result) Len() int {
	if r.Dist == nil {
		return 1
	}
	return r.Dist.Len()
}

// At returns the ith outcome.
func (r Result) At(i int) (ir.Value, Tag) {
	switch {
	case r.Dist == nil:
		return r.Value, r.Tag
	case r.Dist.tags == nil:
		return r.Dist.values[i], r.Tag
	}
	return r.Dist.values[i], r.Dist.tags[i]
}

// P returns the probability of the ith outcome.
func (r Result) P(i int) num.Num {
	if r.Dist == nil {
		return num.One
	}
	return r.Dist.P(i)
}

// Weight returns the ith outcome's share of Total. The caller must not change it.
func (r Result) Weight(i int) *big.Int {
	if r.Dist == nil {
		return big.NewInt(1)
	}
	return r.Dist.Weight(i)
}

// Total returns the sum of the weights. The caller must not change it.
func (r Result) Total() *big.Int {
	if r.Dist == nil {
		return big.NewInt(1)
	}
	return r.Dist.Total()
}

// ReducingCost returns the work of one call of P.
func (r Result) ReducingCost() int64 {
	if r.Dist == nil || r.Dist.total.bits() < 64 {
		return bigCost
	}
	return gcdCost(r.Dist.weights.limbs(), r.Dist.weights.limbs())
}

// Tagged reports whether the outcomes differ in their tags.
func (r Result) Tagged() bool { return r.Dist != nil && r.Dist.tags != nil }

// Values returns the distribution of a result's values, whatever their tags.
func (c *Calc) Values(r Result) *Dist {
	if r.Tagged() {
		r = c.Bind(r, func(v ir.Value, _ Tag) Result { return Result{Value: v} })
	}
	if r.Dist == nil {
		return Certain(r.Value)
	}
	return r.Dist
}

// Bind returns the mixture of what follows each outcome of r.
func (c *Calc) Bind(r Result, next func(ir.Value, Tag) Result) Result {
	if r.Dist == nil {
		return next(r.Value, r.Tag)
	}
	m := c.mix(r.Dist, nil)
	for i := range r.Dist.values {
		m.add(i, next(r.At(i)))
	}
	return m.finish()
}

// Join merges each value of r with each that follows its tag; the tags that
// follow are the result's. merge must not use the Calc.
func (c *Calc) Join(r Result, next func(Tag) Result, merge func(first, second ir.Value) ir.Value) Result {
	if r.Dist == nil {
		return c.Bind(next(r.Tag), func(v ir.Value, tag Tag) Result {
			return Result{Value: merge(r.Value, v), Tag: tag}
		})
	}
	m := c.mix(r.Dist, merge)
	for i := 0; i < r.Len(); {
		_, tag := r.At(i)
		end := r.Len()
		if r.Tagged() {
			for end = i + 1; end < r.Len() && r.Dist.tags[end] == tag; {
				end++
			}
		}
		second := next(tag)
		c.Expect(Times(end-i, second.Len(), lookupCost+r.Dist.weights.limbs()))
		for ; i < end; i++ {
			m.add(i, second)
		}
	}
	return m.finish()
}

// part is what follows one outcome of the distribution that is being mixed over.
type part struct {
	Result
	from int
}

// mixture adds parts in batches: each has its own total, and the weights so
// far must be scaled whenever the totals' common multiple grows.
type mixture struct {
	*Calc
	over    *Dist
	merge   func(first, second ir.Value) ir.Value
	table   *table
	base    int // where its parts start in pending
	waiting int64
}

func (c *Calc) mix(over *Dist, merge func(first, second ir.Value) ir.Value) mixture {
	return mixture{Calc: c, over: over, merge: merge, table: c.newTable(over.total), base: len(c.pending)}
}

func (m *mixture) add(from int, r Result) {
	const batch = 2 << 20 // bytes
	m.pending = append(m.pending, part{r, from})
	m.waiting += 512
	if r.Dist != nil {
		m.waiting += r.Dist.Bytes()
	}
	if m.waiting > batch {
		m.flush()
	}
}

func (m *mixture) flush() {
	parts, t := m.pending[m.base:], m.table
	m.rescale(parts)
	var view big.Int
	var shareOf natural // the total that m.z is the table's scale over
	scale, overLimbs := natural(t.scale.Bits()), m.over.weights.limbs()
	for i, p := range parts {
		weight := m.over.weights.at(p.from)
		if p.Dist == nil {
			m.Spend(lookupCost + productCost(overLimbs, scale.limbs()))
			m.find(t, m.merged(p.from, p.Value), p.Tag).addProduct(weight, scale)
			continue
		}
		if !slices.Equal(p.Dist.total, shareOf) {
			shareOf = p.Dist.total
			m.Spend(bigCost + 4*productCost(scale.limbs()-shareOf.limbs()+1, shareOf.limbs()))
			m.z.Quo(&t.scale, shareOf.view(&view))
		}
		// The share multiplies one weight or, if the part is used again and again, all of its.
		weights := p.Dist.weights
		if m.z.BitLen() > 1 && m.merge == nil {
			m.Spend(bigCost + productCost(overLimbs, limbsFor(m.z.BitLen())))
			weight = m.x.Mul(&m.z, weight.view(&view)).Bits()
		} else if m.z.BitLen() > 1 {
			if i == 0 || parts[i-1].Dist != p.Dist {
				m.scaled = m.multiply(m.scaled.words, weights, m.z.Bits(), scale.bits())
			}
			weights = m.scaled
		}
		m.addAll(p, weight, weights)
	}
	clear(parts)
	m.pending, m.waiting = m.pending[:m.base], 0
}

func (m *mixture) addAll(p part, factor natural, weights vector) {
	const stretch = 64
	cost, tag := lookupCost+productCost(factor.limbs(), weights.limbs()), p.Tag
	for i, v := range p.Dist.values {
		if i%stretch == 0 {
			m.Spend(cost * int64(min(stretch, p.Dist.Len()-i)))
		}
		if p.Dist.tags != nil {
			tag = p.Dist.tags[i]
		}
		m.find(m.table, m.merged(p.from, v), tag).addProduct(factor, weights.at(i))
	}
}

func (m *mixture) merged(from int, v ir.Value) ir.Value {
	if m.merge == nil {
		return v
	}
	return m.merge(m.over.values[from], v)
}

// multiply returns weights times a factor, which then have so many bits, in room if that will do.
func (c *Calc) multiply(room []big.Word, weights vector, factor natural, bits int) vector {
	length, width := weights.len(), limbsFor(bits)*wordsPerLimb
	c.Hold(1, Times(length, bits))
	products := vector{append(room[:0], make([]big.Word, length*width)...), width}
	for i := range length {
		c.Spend(productCost(weights.limbs(), factor.limbs()) + limbCost*int64(products.limbs()))
		products.at(i).addProduct(weights.at(i), factor)
	}
	return products
}

// rescale makes the table's scale a multiple of the parts' totals.
func (m *mixture) rescale(parts []part) {
	t := m.table
	m.z.Set(&t.scale)
	var last natural
	for _, p := range parts {
		if p.Dist != nil && !slices.Equal(p.Dist.total, last) {
			last = p.Dist.total
			m.lcm(&m.z, last)
		}
	}
	if m.z.Cmp(&t.scale) == 0 {
		return
	}
	var view big.Int
	m.Spend(2*bigCost + 2*productCost(limbsFor(m.z.BitLen()), m.over.weights.limbs()))
	t.total.Mul(&m.z, m.over.total.view(&view))
	if len(t.values) == 0 {
		t.weights.width = limbsFor(t.total.BitLen()) * wordsPerLimb
	} else {
		t.weights = m.multiply(nil, t.weights, m.x.Quo(&m.z, &t.scale).Bits(), t.total.BitLen())
	}
	t.scale.Set(&m.z)
}

func (m *mixture) finish() Result {
	m.flush()
	return m.collect(m.table)
}
