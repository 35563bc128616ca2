package study

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
)

// DropTable is what an expression gives of each item, at one combination of settings.
type DropTable struct {
	At    At
	Query *ir.Query
	Rows  []DropRow // the likeliest first
	// Unsolved is the limit that left some rows without their waits, if one did.
	Unsolved error
}

// DropRow is one item of a DropTable. All but its waits are of the next roll.
type DropRow struct {
	Item         ir.Value
	Chance, Mean Figure
	// Min and Max are of a roll that has any. Both are none if only later
	// rolls can, and Max is if there is no most.
	Min, Max ir.Value
	// Within is the rolls by which each of solve.DropPercents have one, with
	// none for never. It is nil if they were not worked out.
	Within []Figure
}

// DropRows returns the rows of the next roll, without waits.
func DropRows(drops []stack.Drop) []DropRow {
	rows := make([]DropRow, len(drops))
	for i, d := range drops {
		rows[i] = DropRow{Item: d.Item, Chance: Figure{Value: ir.OfNum(d.Chance)}, Mean: Figure{Value: ir.OfNum(d.Mean)}, Min: ir.OfNum(d.Min)}
		if !d.Endless {
			rows[i].Max = ir.OfNum(d.Max)
		}
	}
	return rows
}

// NoDrop returns the row of an item that the next roll cannot give.
func NoDrop(item ir.Value) DropRow {
	return DropRow{Item: item, Chance: Figure{Value: ir.OfInt(0)}, Mean: Figure{Value: ir.OfInt(0)}}
}

// DropOptions say how to read stacks, and how much of their table is wanted.
type DropOptions struct {
	stack.Names
	NoWaits bool
}

// Drops works out an expression's drop table at one combination of settings.
func (s *Scene) Drops(ctx context.Context, expr string, at At, options DropOptions) (DropTable, error) {
	q, err := check.Query(s.Pack.Program(), expr, at.Free())
	if err != nil {
		return DropTable{}, err
	}
	a, err := s.Actor(ctx, at)
	if err != nil {
		return DropTable{}, at.Blame(err)
	}
	table, err := s.DropsOf(ctx, q, a.Env(), options)
	table.At = at
	return table, at.Blame(err)
}

// DropsOf works out the drop table of a query, from an actor's stats and memory.
func (s *Scene) DropsOf(ctx context.Context, q *ir.Query, env *eval.Env, options DropOptions) (DropTable, error) {
	fields, err := stack.Of(q.Body, options.Names)
	if err != nil {
		return DropTable{}, err
	}
	solver := s.Solver()
	drops, err := solver.Drops(ctx, q, fields, env)
	table := DropTable{Query: q, Rows: DropRows(drops)}
	if err != nil || options.NoWaits {
		return table, err
	}
	waits, err := solver.DropWaits(ctx, q, fields, env, drops)
	table.addWaits(waits)
	if diag.IsLimit(err) {
		table.Unsolved, err = err, nil
	}
	return table, err
}

func (t *DropTable) addWaits(waits []solve.DropWait) {
	for i, w := range waits {
		if i == len(t.Rows) {
			t.Rows = append(t.Rows, NoDrop(w.Item))
		}
		for _, rolls := range w.Within {
			t.Rows[i].Within = append(t.Rows[i].Within, Figure{Value: rolls})
		}
	}
}

// SweepDrops is Drops at every combination of settings, on all cores.
func (s *Scene) SweepDrops(ctx context.Context, expr string, settings []ir.Setting, options DropOptions) (DropTables, error) {
	combinations, err := Combinations(settings)
	if err != nil {
		return nil, err
	}
	tables := make(DropTables, len(combinations))
	return tables, InParallel(len(tables), func(i int) (err error) {
		tables[i], err = s.Drops(ctx, expr, combinations[i], options)
		return err
	})
}

// DropTables are those of a sweep.
type DropTables []DropTable

// Points returns the settings of each table.
func (tables DropTables) Points() []At {
	points := make([]At, len(tables))
	for i, t := range tables {
		points[i] = t.At
	}
	return points
}

// ItemRows are the rows of one item at each point of a sweep.
type ItemRows []DropRow

// ByItem returns the rows of each item that is in any of the tables, in the order in which they first come.
func (tables DropTables) ByItem() (items []ItemRows) {
	places := map[string]int{}
	for point, t := range tables {
		for _, row := range t.Rows {
			id := stack.ID(row.Item)
			if _, known := places[id]; !known {
				places[id], items = len(items), append(items, slices.Repeat(ItemRows{NoDrop(row.Item)}, len(tables)))
			}
			items[places[id]][point] = row
		}
	}
	return items
}

// Chances measures the chance of any of the item.
func (rows ItemRows) Chances() Measure {
	m := Measure{Statistic: ChanceOf, Outcome: rows[0].Item}
	for _, row := range rows {
		m.Figures = append(m.Figures, row.Chance)
	}
	return m
}
