package eval

import (
	"math/bits"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

func applyToList(n *ir.Node, args []ir.Value, meter *Meter) (ir.Value, error) {
	list := args[len(args)-1]
	items := list.Items()
	switch n.Op {
	case ir.Range:
		return makeRange(n, args[0].Num(), args[1].Num(), args[2].Num(), meter)
	case ir.Index:
		return index(n, args[0].Items(), args[1].Num())
	case ir.Len:
		return ir.OfInt(int64(len(items))), nil
	case ir.Last:
		if len(items) == 0 {
			return ir.Value{}, diag.Errorf(n.Span, "last of an empty list").Hintf("Test its len first, or put a value in front: last([0] + list).")
		}
		return items[len(items)-1], nil
	case ir.First:
		kept, err := AtMost(n.Args[0], args[0].Num(), len(items))
		return ir.OfList(items[:kept]), err
	}
	if err := meter.Spend(n.Span, searchCost(n.Op, list)); err != nil {
		return ir.Value{}, err
	}
	switch n.Op {
	case ir.In:
		return ir.OfBool(slices.ContainsFunc(items, args[0].Equal)), nil
	case ir.JoinList:
		front := args[0].Items()
		if _, err := CheckLength(n.Span, num.Int(int64(len(front)+len(items)))); err != nil {
			return ir.Value{}, err
		}
		return CheckSize(n.Span, ir.OfList(slices.Concat(front, items)))
	case ir.Min, ir.Max:
		return extreme(n, items)
	case ir.Sum:
		return sum(n, items, meter)
	case ir.Count:
		return ir.OfInt(int64(countTrue(items))), nil
	case ir.Any:
		return ir.OfBool(countTrue(items) > 0), nil
	case ir.All:
		return ir.OfBool(countTrue(items) == len(items)), nil
	case ir.Unique:
		return unique(items), nil
	case ir.Sort, ir.Highest, ir.Lowest:
		return inOrder(n, args[0].Num(), items)
	case ir.Flatten:
		return flatten(n, items)
	case ir.MinBy, ir.MaxBy:
		return extremeByKey(n, items)
	case ir.SortBy, ir.HighestBy, ir.LowestBy:
		return inOrderOfKeys(n, args[0].Num(), items)
	}
	return ir.Value{}, undefined(n)
}

// inOrder sorts items and, unless n is a Sort, keeps a count of them.
func inOrder(n *ir.Node, count num.Num, items []ir.Value) (ir.Value, error) {
	sorted := slices.Clone(items)
	slices.SortFunc(sorted, ir.Compare)
	if n.Op == ir.Sort {
		return ir.OfList(sorted), nil
	}
	if n.Op == ir.Highest {
		slices.Reverse(sorted)
	}
	kept, err := AtMost(n.Args[0], count, len(sorted))
	return ir.OfList(sorted[:kept]), err
}

// searchCost is the work of going through a list, in order if the operator needs that.
func searchCost(op ir.Op, list ir.Value) int {
	length := len(list.Items())
	switch op {
	case ir.Highest, ir.Lowest, ir.Sort:
		return (list.Size() + 20*(list.Size()-length)) * bits.Len(uint(length))
	case ir.MinBy, ir.MaxBy:
		return keyCost(list)
	case ir.SortBy, ir.HighestBy, ir.LowestBy:
		return keyCost(list) * bits.Len(uint(length))
	case ir.Flatten:
		return list.Size()
	case ir.Unique:
		return 4 * list.Size()
	}
	return list.Size()/2 + 20*(list.Size()-length)
}

// AtMost judges a count, given by that node, and returns it or the most there are.
func AtMost(from *ir.Node, count num.Num, most int) (int, error) {
	if err := Count(from, count); err != nil {
		return 0, err
	}
	least, _ := num.Min(count, num.Int(int64(most))).Int64()
	return int(least), nil
}

func makeRange(n *ir.Node, from, to, step num.Num, meter *Meter) (ir.Value, error) {
	if step.Sign() <= 0 {
		return ir.Value{}, diag.Errorf(n.Span, "a range's step must be above 0, but this is %s", step.Brief()).
			Hintf("Ranges only count upwards.")
	}
	length, err := CheckLength(n.Span, num.Max(num.Zero, to.Sub(from).FloorDiv(step).Add(num.One)))
	if err != nil {
		return ir.Value{}, err
	}
	items := make([]ir.Value, length)
	for i := range items {
		if err := meter.number(n.Span, from, step); err != nil {
			return ir.Value{}, err
		}
		items[i], from = ir.OfNum(from), from.Add(step)
	}
	return ir.OfList(items), nil
}

func index(n *ir.Node, items []ir.Value, position num.Num) (ir.Value, error) {
	if i, ok := position.Int64(); ok && 1 <= i && i <= int64(len(items)) {
		return items[i-1], nil
	}
	return ir.Value{}, diag.Errorf(n.Span, "there is no item %s in a list of %d", position.Brief(), len(items)).
		Hintf("An index is a whole number, and the first item is 1.")
}

func extreme(n *ir.Node, items []ir.Value) (ir.Value, error) {
	name, find := "min", slices.MinFunc[[]ir.Value]
	if n.Op == ir.Max {
		name, find = "max", slices.MaxFunc[[]ir.Value]
	}
	if len(items) == 0 {
		return ir.Value{}, diag.Errorf(n.Span, "%s of an empty list", name).
			Hintf("Add a value to fall back on, as in %s(list + [0]).", name)
	}
	return find(items, ir.Compare), nil
}

func sum(n *ir.Node, items []ir.Value, meter *Meter) (ir.Value, error) {
	total := num.Zero
	for _, item := range items {
		total = total.Add(item.Num())
		if err := meter.number(n.Span, total); err != nil {
			return ir.Value{}, err
		}
	}
	return ir.OfNum(total), nil
}

func flatten(n *ir.Node, lists []ir.Value) (ir.Value, error) {
	var items []ir.Value
	for _, list := range lists {
		items = append(items, list.Items()...)
	}
	_, err := CheckLength(n.Span, num.Int(int64(len(items))))
	return ir.OfList(items), err
}

func countTrue(items []ir.Value) (count int) {
	for _, item := range items {
		if item.Bool() {
			count++
		}
	}
	return count
}

func unique(items []ir.Value) ir.Value {
	var first []ir.Value
	seen := make(map[string]bool)
	for _, item := range items {
		if id := item.ID(); !seen[id] {
			seen[id], first = true, append(first, item)
		}
	}
	return ir.OfList(first)
}
