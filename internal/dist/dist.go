// Package dist holds exact distributions, and the arithmetic between them.
//
// A distribution is whole-number weights over one total. Nothing is reduced to
// lowest terms until it is asked for, since that costs far more than solving.
// Distributions are immutable, so goroutines may share them.
package dist

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Dist is at least one outcome, in the order of ir.Compare, each with a
// probability above 0.
type Dist struct {
	values  []ir.Value
	tags    []Tag // nil unless the outcomes differ in theirs; they then go by tag first
	weights vector
	total   natural
	dice    int // if it is the sum of several fair dice, how many
}

// Tag tells apart outcomes of one value. The solver uses it for the memory
// that each leaves; the distributions that it returns have none.
type Tag int32

// newDist returns room for n outcomes, whose weights will add up to total.
func newDist(n int, total natural) *Dist {
	const few = 3 // most distributions are this small, and take one allocation
	var d *Dist
	if size := total.bits(); n <= few && size <= 64 {
		room := new(struct {
			Dist
			values [few]ir.Value
			words  [(few + 1) * wordsPerLimb]big.Word
		})
		d = &room.Dist
		d.values, d.weights = room.values[:n], vector{room.words[:], wordsPerLimb}
	} else {
		d = &Dist{values: make([]ir.Value, n), weights: newVector(n+1, size)}
	}
	d.total, d.weights = d.weights.at(n), d.weights.slice(0, n)
	copy(d.total, total)
	return d
}

// Certain returns the distribution of one outcome.
func Certain(v ir.Value) *Dist {
	d := newDist(1, natural{1})
	d.values[0], d.weights.words[0] = v, 1
	return d
}

// Bytes returns about how much memory the distribution takes.
func (d *Dist) Bytes() int64 {
	return 128 + int64(d.Len())*int64(32+8*d.weights.limbs()+24*d.values[d.Len()-1].Size())
}

// AppendID appends bytes that are the same for two distributions just if they
// have the same outcomes and weights, and any rows are of one table.
func (d *Dist) AppendID(id []byte) []byte {
	for i, v := range d.values {
		weight := d.weights.at(i).trim()
		id = binary.AppendUvarint(v.AppendID(append(id, byte(v.Kind()))), uint64(len(weight)))
		for _, word := range weight {
			id = binary.AppendUvarint(id, uint64(word))
		}
	}
	return id
}

// Len returns the number of outcomes.
func (d *Dist) Len() int { return len(d.values) }

// Value returns the ith outcome, from 0.
func (d *Dist) Value(i int) ir.Value { return d.values[i] }

// Weight returns the ith outcome's share of Total. The caller must not change it.
func (d *Dist) Weight(i int) *big.Int { return d.weights.at(i).view(new(big.Int)) }

// Total returns the sum of the weights. The caller must not change it.
func (d *Dist) Total() *big.Int { return d.total.view(new(big.Int)) }

// P returns the probability of the ith outcome. Reducing it takes a gcd, so
// Float and Weight are much cheaper when the total is long.
func (d *Dist) P(i int) num.Num { return ratio(d.weights.at(i), d.total) }

// Float returns the float nearest to P(i), which is 0 below 5e-324.
func (d *Dist) Float(i int) float64 {
	const exact = 1 << 53
	if total, ok := d.total.small(); ok && total <= exact {
		weight, _ := d.weights.at(i).small()
		return float64(weight) / float64(total)
	}
	r := new(big.Rat).SetInt(d.Weight(i))
	r.Denom().Set(d.Total()) // a reference to the denominator; setting it spares a gcd
	f, _ := r.Float64()
	return f
}

// Find returns the index of a value, or of the first above it if it is no outcome.
func (d *Dist) Find(v ir.Value) (int, bool) { return slices.BinarySearchFunc(d.values, v, compare) }

// Of returns the probability of a value of the outcomes' type.
func (d *Dist) Of(v ir.Value) num.Num {
	if i, ok := d.Find(v); ok {
		return d.P(i)
	}
	return num.Zero
}

// cofactor sets z to the least factor that makes x a multiple of y.
func cofactor(z, x, y *big.Int) *big.Int { return z.Quo(y, z.GCD(nil, nil, x, y)) }

// Equal reports whether two distributions of one type give the same odds.
func (d *Dist) Equal(e *Dist) bool {
	if !slices.EqualFunc(d.values, e.values, ir.Value.Equal) {
		return false
	}
	if slices.Equal(d.total, e.total) {
		return slices.Equal(d.weights.words, e.weights.words)
	}
	size := len(d.total) + len(e.total)
	left, right := make(natural, size), make(natural, size)
	for i := range d.values {
		left.addProduct(d.weights.at(i), e.total)
		right.addProduct(e.weights.at(i), d.total)
		if !slices.Equal(left, right) {
			return false
		}
	}
	return true
}

// Outcome is a value and its weight.
type Outcome struct {
	Value ir.Value
	P     num.Num
}

// New returns the distribution that gives each value its share of all the
// weights. Values may repeat. No weight may be negative, nor all of them 0.
func New(outcomes ...Outcome) *Dist {
	values, weights := make([]ir.Value, len(outcomes)), make([]*big.Int, len(outcomes))
	var factor big.Int
	common := big.NewInt(1)
	for _, o := range outcomes {
		common.Mul(common, cofactor(&factor, common, o.P.Rat().Denom()))
	}
	for i, o := range outcomes {
		r := o.P.Rat()
		values[i], weights[i] = o.Value, new(big.Int).Mul(r.Num(), factor.Quo(common, r.Denom()))
	}
	return FromWeights(values, weights)
}

// FromWeights is New for whole weights.
func FromWeights(values []ir.Value, weights []*big.Int) *Dist {
	var total big.Int
	var order []int
	for i, weight := range weights {
		if weight.Sign() > 0 {
			total.Add(&total, weight)
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return compare(values[i], values[j]) })
	d := newDist(len(order), total.Bits())
	d.values = d.values[:0]
	for _, i := range order {
		if d.Len() == 0 || !d.values[d.Len()-1].Equal(values[i]) {
			d.values = append(d.values, values[i])
		}
		d.weights.at(d.Len() - 1).add(weights[i].Bits())
	}
	d.weights = d.weights.slice(0, d.Len())
	return d
}

// compare is ir.Compare, with the zero Value below all others.
func compare(v, w ir.Value) int {
	vn, vd, small := v.Small()
	wn, wd, _ := w.Small()
	switch kind := v.Kind(); {
	case small && vd == wd:
		return cmp.Compare(vn, wn)
	case kind != w.Kind():
		return int(kind) - int(w.Kind())
	case kind == ir.List || kind == ir.Record:
		return slices.CompareFunc(v.Items(), w.Items(), compare)
	}
	return ir.Compare(v, w)
}

// same is Equal, quick for small numbers and for most values that differ.
func same(v, w ir.Value) bool {
	vn, vd, small := v.Small()
	wn, wd, _ := w.Small()
	return vn == wn && vd == wd && (small || v.Equal(w))
}
