package roll

import (
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// These go through pairs, which are records of ir.KeyedShape.

func (f *Frame) itemOf(pair Word) Word { return f.Part(pair, 0) }
func (f *Frame) keyOf(pair Word) Word  { return f.Part(pair, 1) }

// keyOrder compares two pairs, with the one that is preferred first.
func (f *Frame) keyOrder(descending bool, x, y Word) int {
	if descending {
		x, y = y, x
	}
	return f.compare(f.keyOf(x), f.keyOf(y))
}

// extremeByKey compiles min and max with by.
func (c *compiler) extremeByKey(n *ir.Node) *expr {
	from, descending := c.expr(n.Args[0]), n.Op == ir.MaxBy
	return c.metered(func(f *Frame) Word {
		pairs := f.Items(from.get(f))
		if len(pairs) == 0 || !f.spend(2*int64(len(pairs))) {
			return f.giveUp()
		}
		return f.itemOf(slices.MinFunc(pairs, func(x, y Word) int { return f.keyOrder(descending, x, y) }))
	})
}

// sortedByKey compiles sort, highest and lowest with by.
func (c *compiler) sortedByKey(n *ir.Node) *expr {
	wanted, from := c.sortOperands(n)
	descending := n.Op == ir.HighestBy
	return c.metered(func(f *Frame) Word {
		kept, source := f.count(wanted.get(f)), from.get(f)
		at, length := f.newList(source.D-1, 2*int64(bits.Len64(uint64(source.D))))
		items := f.regs[at : at+length]
		copy(items, f.Items(source))
		slices.SortStableFunc(items, func(x, y Word) int { return f.keyOrder(descending, x, y) })
		for i, pair := range items {
			items[i] = f.itemOf(pair)
		}
		return list(at, int(min(kept, int64(length))))
	})
}
