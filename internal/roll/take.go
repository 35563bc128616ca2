package roll

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
)

// take keeps the weights in a Fenwick tree, so that shuffling a long list is
// not quadratic. Each word's N is a node of the tree, and its D is the item's weight.
func (c *compiler) take(n *ir.Node) *expr {
	from, weigh, wanted := c.expr(n.Args[0]), c.weigh(n), c.expr(n.Args[2])
	return code(func(f *Frame) Word {
		source := from.get(f)
		place, count := weigh(f, source)
		at, most := f.newList(min(f.count(wanted.get(f)), int64(count)), int64(bits.Len(uint(count))))
		tree := f.regs[place : place+count]
		total, _ := f.commonWeights(tree)
		if f.GaveUp() {
			return zero
		}
		buildTree(tree)
		taken := 0
		for ; taken < most && total > 0; taken++ {
			i := takeFromTree(tree, f.below(uint64(total)))
			f.regs[at+taken], total = f.Items(source)[i], total-tree[i].D
		}
		return list(at, taken)
	})
}

func buildTree(tree []Word) {
	for i := range tree {
		tree[i].D = tree[i].N
	}
	for i := range tree {
		if parent := i | (i + 1); parent < len(tree) {
			tree[parent].N += tree[i].N
		}
	}
}

// takeFromTree removes and returns the first item whose running total exceeds drawn.
func takeFromTree(tree []Word, drawn int64) (item int) {
	for width := 1 << (bits.Len(uint(len(tree))) - 1); width > 0; width /= 2 {
		if next := item + width; next <= len(tree) && tree[next-1].N <= drawn {
			item, drawn = next, drawn-tree[next-1].N
		}
	}
	for i := item; i < len(tree); i |= i + 1 {
		tree[i].N -= tree[item].D
	}
	return item
}
