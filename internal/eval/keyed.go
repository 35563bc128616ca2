package eval

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// These go through pairs, which are records of ir.KeyedShape.

func itemOf(pair ir.Value) ir.Value { return pair.Items()[0] }
func keyOf(pair ir.Value) ir.Value  { return pair.Items()[1] }

// keyOrder returns the order in which an operator prefers pairs.
func keyOrder(op ir.Op) func(a, b ir.Value) int {
	if op == ir.MaxBy || op == ir.HighestBy {
		return func(a, b ir.Value) int { return ir.Compare(keyOf(b), keyOf(a)) }
	}
	return func(a, b ir.Value) int { return ir.Compare(keyOf(a), keyOf(b)) }
}

// keyCost is the work of comparing each key once.
func keyCost(pairs ir.Value) (cost int) {
	for _, pair := range pairs.Items() {
		cost += 2 + 20*keyOf(pair).Size()
	}
	return cost
}

func extremeByKey(n *ir.Node, pairs []ir.Value) (ir.Value, error) {
	if len(pairs) == 0 {
		return ir.Value{}, diag.Errorf(n.Span, "%s a key has nothing to choose from: the list is empty", n.Op).Hintf("Test its len first.")
	}
	return itemOf(slices.MinFunc(pairs, keyOrder(n.Op))), nil
}

func inOrderOfKeys(n *ir.Node, count num.Num, pairs []ir.Value) (ir.Value, error) {
	sorted := slices.Clone(pairs)
	slices.SortStableFunc(sorted, keyOrder(n.Op))
	for i, pair := range sorted {
		sorted[i] = itemOf(pair)
	}
	if n.Op == ir.SortBy {
		return ir.OfList(sorted), nil
	}
	kept, err := AtMost(n.Args[0], count, len(sorted))
	return ir.OfList(sorted[:kept]), err
}
