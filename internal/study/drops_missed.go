package study

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/stack"
)

// MissedDrop is what one roll can give, but no run did: an item that the table
// lacks, or so many of one that its mean is outside its interval.
type MissedDrop struct {
	Item   ir.Value
	Amount num.Num
	Chance float64 // roughly
}

// weight is what it adds to the item's mean.
func (m MissedDrop) weight() float64 { return m.Chance * m.Amount.Float64() }

// Misses reports whether the table is known to leave out some of an item.
func (t DropTable) Misses(item ir.Value) bool {
	return slices.ContainsFunc(t.Missed, func(m MissedDrop) bool { return stack.ID(m.Item) == stack.ID(item) })
}

// findMissed returns the weightiest of each item that detours from a sampled table's job lead to.
func (t DropTable) findMissed(ctx context.Context, job sample.Job, fields *stack.Fields) ([]MissedDrop, error) {
	rows, missed := map[string]DropRow{}, map[string]MissedDrop{}
	for _, row := range t.Rows {
		rows[stack.ID(row.Item)] = row
	}
	err := sample.Scout(ctx, job, t.Runs, func(r sample.Rarity) error {
		inRoll := map[string]MissedDrop{}
		err := fields.Each(r.Value, func(item ir.Value, amount num.Num) {
			id := stack.ID(item)
			inRoll[id] = MissedDrop{item, inRoll[id].Amount.Add(amount), r.Chance}
		})
		for id, m := range inRoll {
			row, seen := rows[id]
			if m.weight() > missed[id].weight() && (!seen || row.leavesOut(m)) {
				missed[id] = m
			}
		}
		return err
	})
	return slices.SortedFunc(maps.Values(missed), func(a, b MissedDrop) int {
		return cmp.Or(cmp.Compare(b.weight(), a.weight()), ir.Compare(a.Item, b.Item))
	}), err
}

// leavesOut reports whether an amount is more than was seen, and matters beside the interval of the mean.
func (row DropRow) leavesOut(m MissedDrop) bool {
	shift := m.Chance * (m.Amount.Float64() - row.Mean.Float())
	return row.Max.Num().Less(m.Amount) && shift > (row.Mean.High-row.Mean.Low)/4
}
