package stack

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/cost"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Drop is what one roll gives of one item, with all its stacks added up.
type Drop struct {
	Item     ir.Value
	Chance   num.Num // of any
	Mean     num.Num
	Min, Max num.Num // of a roll that has any
	Endless  bool    // there is no Max
}

// Yield is what some of the ways that a roll can go give of each item. Its
// chances and means count just those ways, and not as a share of them, so that
// the yields of alternatives add up. Yields form a semiring, with a star.
type Yield struct {
	Mass  num.Num // the probability of those ways
	drops map[string]Drop
}

// Nothing returns the yield of a roll that surely gives no item.
func Nothing() *Yield { return &Yield{Mass: num.One} }

// Only returns the yield of a roll that gives no item but one.
func Only(d Drop) *Yield {
	y := Nothing()
	if d.Chance.Sign() > 0 {
		y.put(ID(d.Item), d)
	}
	return y
}

// Surely returns the yield of a stack that is certain.
func Surely(item ir.Value, amount num.Num) *Yield {
	return Only(Drop{Item: item, Chance: num.One, Mean: amount, Min: amount, Max: amount})
}

// ID tells items apart. A row and its key are one item.
func ID(item ir.Value) string { return item.Key().ID() }

func (y *Yield) put(id string, d Drop) {
	if y.drops == nil {
		y.drops = map[string]Drop{}
	}
	y.drops[id] = d
}

// Chance returns that of the item with an ID.
func (y *Yield) Chance(id string) num.Num { return y.drops[id].Chance }

// Within reports whether each item that can drop has one of these IDs.
func (y *Yield) Within(ids map[string]bool) bool {
	for id := range y.drops {
		if !ids[id] {
			return false
		}
	}
	return true
}

// Drops returns those of the items that can drop, the likeliest first.
func (y *Yield) Drops(f *Fields) []Drop {
	drops := slices.Collect(maps.Values(y.drops))
	if f.ItemType().Kind != ir.Row {
		for i := range drops {
			drops[i].Item = drops[i].Item.Key()
		}
	}
	slices.SortFunc(drops, func(a, b Drop) int { return cmp.Or(b.Chance.Cmp(a.Chance), ir.Compare(a.Item, b.Item)) })
	return drops
}

// least returns the least amount of an item, which may be 0.
func (y *Yield) least(d Drop) num.Num {
	if d.Chance.Equal(y.Mass) {
		return d.Min
	}
	return num.Zero
}

// Calc computes yields from others. It tells Spend of its work, in the units
// of package cost, and Spend stops it by panicking.
type Calc struct{ Spend func(units int64) }

const (
	dropCost  = 200 // finding and storing a drop
	smallCost = 25  // arithmetic on fractions of 64 bits
)

func limbs(bits int) int64 { return int64(bits)/64 + 1 }

func (c Calc) charge(x, y num.Num) {
	if bits := x.Bits() + y.Bits(); bits < 64 {
		c.Spend(smallCost)
	} else {
		c.Spend(cost.GCD(limbs(bits), limbs(bits)) / 2)
	}
}

func (c Calc) add(x, y num.Num) num.Num {
	switch {
	case x.Sign() == 0:
		return y
	case y.Sign() == 0:
		return x
	}
	c.charge(x, y)
	return x.Add(y)
}

func (c Calc) sub(x, y num.Num) num.Num { return c.add(x, y.Neg()) }

func (c Calc) mul(x, y num.Num) num.Num {
	switch {
	case x.Equal(num.One) || y.Sign() == 0:
		return y
	case y.Equal(num.One) || x.Sign() == 0:
		return x
	}
	c.charge(x, y)
	return x.Mul(y)
}

func (c Calc) pow(x num.Num, n int) num.Num {
	if x.Sign() == 0 || x.Equal(num.One) {
		return x
	}
	size := int64(x.Bits())*int64(n)/64 + 1
	c.Spend(2 * cost.Product(size, size))
	r, exponent := x.Rat(), big.NewInt(int64(n))
	power := new(big.Rat).SetInt(new(big.Int).Exp(r.Num(), exponent, nil))
	power.Denom().Exp(r.Denom(), exponent, nil) // a power of lowest terms is in lowest terms
	return num.FromRat(power)
}

// Mix adds other ways to go to a yield: those of y, times a probability.
func (c Calc) Mix(into, y *Yield, p num.Num) {
	c.Spend(dropCost * int64(1+len(y.drops)))
	into.Mass = c.add(into.Mass, c.mul(y.Mass, p))
	for id, d := range y.drops {
		d.Chance, d.Mean = c.mul(d.Chance, p), c.mul(d.Mean, p)
		if was, ok := into.drops[id]; ok {
			d.Chance, d.Mean = c.add(d.Chance, was.Chance), c.add(d.Mean, was.Mean)
			d.Min, d.Max, d.Endless = num.Min(d.Min, was.Min), num.Max(d.Max, was.Max), d.Endless || was.Endless
		}
		into.put(id, d)
	}
}

// Append makes a yield that of its roll and then another. If that is sure to
// happen, the work is only in proportion to its own items.
func (c Calc) Append(to, next *Yield) {
	if !next.Mass.Equal(num.One) {
		c.Spend(dropCost * int64(len(to.drops)))
		for id, d := range to.drops {
			if _, shared := next.drops[id]; !shared {
				d.Chance, d.Mean = c.mul(d.Chance, next.Mass), c.mul(d.Mean, next.Mass)
				to.drops[id] = d
			}
		}
	}
	c.Spend(dropCost * int64(1+len(next.drops)))
	for id, second := range next.drops {
		first, shared := to.drops[id]
		both := Drop{
			Item:    second.Item,
			Chance:  c.add(c.mul(first.Chance, next.Mass), c.mul(c.sub(to.Mass, first.Chance), second.Chance)),
			Mean:    c.add(c.mul(first.Mean, next.Mass), c.mul(to.Mass, second.Mean)),
			Min:     c.add(to.least(first), second.Min),
			Max:     c.add(first.Max, second.Max),
			Endless: first.Endless || second.Endless,
		}
		if shared {
			both.Min = num.Min(both.Min, c.add(first.Min, next.least(second)))
		}
		to.put(id, both)
	}
	to.Mass = c.mul(to.Mass, next.Mass)
}

// Then returns the yield of one roll and then another.
func (c Calc) Then(first, second *Yield) *Yield {
	c.Spend(dropCost / 4 * int64(1+len(first.drops)))
	both := &Yield{first.Mass, maps.Clone(first.drops)}
	c.Append(both, second)
	return both
}

// Repeat returns the yield of n rolls, from 1 up, given that of all the ways for one to go.
func (c Calc) Repeat(y *Yield, n int) *Yield {
	if n == 1 {
		return y
	}
	all, times := Nothing(), num.Int(int64(n))
	chances := map[string]num.Num{} // the rows of a long table share few
	for id, d := range y.drops {
		c.Spend(2 * dropCost)
		if d.Chance.Equal(num.One) {
			d.Min = c.mul(d.Min, times)
		}
		once := ir.OfNum(d.Chance).ID()
		if _, known := chances[once]; !known {
			chances[once] = c.sub(num.One, c.pow(c.sub(num.One, d.Chance), n))
		}
		d.Chance, d.Mean, d.Max = chances[once], c.mul(d.Mean, times), c.mul(d.Max, times)
		all.put(id, d)
	}
	return all
}

// Star returns the sum of the yields of 0, 1, 2 and any more passes through a
// loop, given that of one, whose Mass is below 1. They are geometric series.
func (c Calc) Star(pass *Yield) *Yield {
	leaves := c.sub(num.One, pass.Mass)
	all := &Yield{Mass: leaves.Inv()}
	for id, d := range pass.drops {
		c.Spend(dropCost)
		d.Chance = c.sub(all.Mass, c.add(leaves, d.Chance).Inv())
		d.Mean, d.Endless = c.mul(c.mul(d.Mean, all.Mass), all.Mass), true
		all.put(id, d)
	}
	return all
}
