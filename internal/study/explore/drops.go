package explore

import (
	"context"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
)

// Stacks returns how to read a chest, which is a rule that rolls a list of stacks, and nil for any other rule.
func (x *Pack) Stacks(rule *ir.Rule) *stack.Fields {
	return x.stacks.get(rule, func() *stack.Fields { return stack.InListOf(rule) })
}

// byItem reports whether the probe gives a rule's drop table in place of its results.
func (p *Probe) byItem(rule *ir.Rule) bool { return p.ByItem && p.pack.Stacks(rule) != nil }

// table returns a chest's drop table as one value. A roll that works but is no
// list of stacks, as with a count below 0, counts as being past a limit.
func (p *Probe) table(ctx context.Context, rule *ir.Rule, setup study.At) (ir.Value, error) {
	drops, err := p.solver.Drops(ctx, &rule.Query, p.pack.Stacks(rule), &p.env, p.apply(rule, setup)...)
	p.restore(setup)
	if err != nil && !diag.IsLimit(err) && p.Works(ctx, rule, setup) {
		err = diag.Limitf(rule.Span, "%s", diag.All(err)[0].Message)
	}
	return TableValue(study.DropRows(drops)), err
}

// tableOutcomes is Outcomes by item.
func (p *Probe) tableOutcomes(ctx context.Context, rule *ir.Rule, setup study.At, cells []int32) (*dist.Dist, error) {
	table, err := p.table(ctx, rule, setup)
	if err != nil || len(cells) == 0 {
		return dist.Certain(ir.OfList([]ir.Value{table})), err
	}
	left, err := p.outcomes(ctx, rule, p.pack.withoutResult(rule), setup, cells)
	if err != nil {
		return nil, err
	}
	return left.Map(func(v ir.Value) ir.Value { return ir.OfList(append([]ir.Value{table}, v.Items()[1:]...)) }), nil
}

// TableValue returns the exact rows of the next roll as one value, which is
// the same for the same table in any pack.
func TableValue(rows []study.DropRow) ir.Value {
	values := make([]ir.Value, len(rows))
	for i, row := range rows {
		parts := []ir.Value{row.Item, row.Chance.Value, row.Mean.Value, row.Min}
		if row.Max.Kind() != ir.Never {
			parts = append(parts, row.Max)
		}
		values[i] = ir.OfList(parts)
	}
	slices.SortFunc(values, func(a, b ir.Value) int { return strings.Compare(stack.ID(a.Items()[0]), stack.ID(b.Items()[0])) })
	return ir.OfList(values)
}

// ByItem gives results that are by item their Drops, and returns them.
func ByItem(results study.Series) study.Series {
	for _, a := range results {
		if a == nil || a.Drops != nil {
			continue
		}
		a.Drops = new(study.DropTable)
		for _, v := range a.Dist.Value(0).Items() {
			parts := append(slices.Clip(v.Items()), ir.Value{})
			a.Drops.Rows = append(a.Drops.Rows, study.DropRow{
				Item: parts[0], Chance: study.Figure{Value: parts[1]}, Mean: study.Figure{Value: parts[2]}, Min: parts[3], Max: parts[4],
			})
		}
		a.Drops.Sort()
	}
	return results
}

// Tables returns the drop tables in some results that are by item.
func Tables(results ...*dist.Dist) study.DropTables {
	return ByItem(study.Exactly(results...)).Tables()
}
