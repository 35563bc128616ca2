package eval

import (
	"math/bits"

	"github.com/luck-engine/luck/internal/ir"
)

// bagIndex is a Fenwick tree of the copies left in a bag.
type bagIndex struct {
	of   *int64 // the start of Drawn, so that a copy with its own leaves this alone
	tree []int64
}

// Search is Find in logarithmic time, for a long bag that is drawn from often.
// Unlike Find, it writes to the bag.
func (b *Bag) Search(of *ir.Bag, position int64) (item int) {
	if b.Drawn == nil {
		b.Drawn = make([]int64, len(of.Items))
	}
	if !b.isIndexed() {
		b.index = &bagIndex{&b.Drawn[0], make([]int64, len(of.Items))}
		b.rebuild(of)
	}
	tree := b.index.tree
	for width := 1 << (bits.Len(uint(len(tree))) - 1); width > 0; width /= 2 {
		if next := item + width; next <= len(tree) && tree[next-1] <= position {
			item, position = next, position-tree[next-1]
		}
	}
	return item
}

func (b *Bag) isIndexed() bool { return b.index != nil && b.index.of == &b.Drawn[0] }

func (b *Bag) rebuild(of *ir.Bag) {
	if !b.isIndexed() {
		return
	}
	tree := b.index.tree
	clear(tree)
	for i := range tree {
		tree[i] += b.Left(of, i)
		if parent := i | (i + 1); parent < len(tree) {
			tree[parent] += tree[i]
		}
	}
}

func (b *Bag) reindex(item int, change int64) {
	for i := item; b.isIndexed() && i < len(b.index.tree); i |= i + 1 {
		b.index.tree[i] += change
	}
}
