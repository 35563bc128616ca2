package roll

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
)

// take keeps the weights in a Fenwick tree, so that shuffling a long list is
// not quadratic. Each word's N is a node of the tree, and its D is the item's weight.
func (c *compiler) take(n *ir.Node) *expr {
	from, weigh, wanted := c.expr(n.List()), c.weigh(n), c.expr(n.Wanted())
	group := c.group(n)
	return code(func(f *Frame) Word {
		source := from.get(f)
		place, count := weigh(f, source)
		at, most := f.newList(min(f.count(wanted.get(f)), int64(count)), int64(bits.Len(uint(count))))
		var next []Word
		if group != nil {
			next = group(f, source)
		}
		tree := f.regs[place : place+count]
		total, _ := f.commonWeights(tree)
		if f.GaveUp() {
			return zero
		}
		buildTree(tree)
		taken := 0
		for ; taken < most && total > 0; taken++ {
			i := findInTree(tree, f.below(uint64(total)))
			f.regs[at+taken] = f.Items(source)[i]
			total -= removeFromTree(tree, i)
			if next != nil {
				for alike := int(next[i].N); alike != i; alike = int(next[alike].N) {
					total -= removeFromTree(tree, alike)
				}
			}
		}
		return list(at, taken)
	})
}

// group returns what links the items that have one key into a circular list,
// by giving the index of the next for each. It is nil without distinct.
func (c *compiler) group(n *ir.Node) func(f *Frame, source Word) []Word {
	if n.Distinct() == nil {
		return nil
	}
	keys := c.forEachItem(n.Slot, n.Distinct())
	return func(f *Frame, source Word) []Word {
		next := f.Items(f.firstEquals(list(keys(f, source)), n.Distinct().Type))
		f.spend(4 * int64(len(next)) * int64(bits.Len(uint(len(next))))) // as if all were removed
		for i, first := range next {
			if first.N != int64(i) {
				next[i], next[first.N] = next[first.N], whole(int64(i))
			}
		}
		return next
	}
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

// findInTree returns the first item whose running total exceeds drawn.
func findInTree(tree []Word, drawn int64) (item int) {
	for width := 1 << (bits.Len(uint(len(tree))) - 1); width > 0; width /= 2 {
		if next := item + width; next <= len(tree) && tree[next-1].N <= drawn {
			item, drawn = next, drawn-tree[next-1].N
		}
	}
	return item
}

func removeFromTree(tree []Word, item int) (weight int64) {
	for i := item; i < len(tree); i |= i + 1 {
		tree[i].N -= tree[item].D
	}
	return tree[item].D
}
