package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
)

// DropTable is what an expression gives of each item, at one combination of settings.
type DropTable struct {
	At    At
	Query *ir.Query
	Rows  []DropRow // the likeliest first
	// Accuracy is that of the next roll's figures. A wait may be rougher.
	Accuracy     Accuracy
	sample.Count         // of a sampled table
	Rolls        []int64 // after which to say how many players have each item
	Spent        int64   // the work of the exact attempt
	// Unsolved is the limit that left some rows without their waits, if one did.
	Unsolved error
	// Missed is what a sampled table is known to leave out, the weightiest first.
	Missed []MissedDrop
}

// DropRow is one item of a DropTable. All but its waits are of the next roll.
type DropRow struct {
	Item         ir.Value
	Chance, Mean Figure
	// Min and Max are of a roll that has any. Both are none if only later
	// rolls can, and Max is if there is no most. A sample has those seen.
	Min, Max ir.Value
	// Within is the rolls by which each of solve.DropPercents have one, with
	// an exact none for never. It is nil if they were not worked out.
	Within []Figure
	// By is the chance of one by each of the table's Rolls. It comes with Within.
	By []Figure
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

// noDrop returns the row of an item that the next roll cannot give, or was not seen to.
func (t DropTable) noDrop(item ir.Value) DropRow {
	none := Figure{Value: ir.OfInt(0)}
	if t.Accuracy == Exact {
		return DropRow{Item: item, Chance: none, Mean: none}
	}
	none.Accuracy, none.High = Sampled, math.Inf(1)
	return DropRow{Item: item, Chance: t.share(0), Mean: none}
}

// Sort puts the likeliest rows first.
func (t DropTable) Sort() {
	slices.SortFunc(t.Rows, func(a, b DropRow) int {
		return cmp.Or(b.Chance.Num().Cmp(a.Chance.Num()), ir.Compare(a.Item, b.Item))
	})
}

// Waits returns how many columns of waits the table has.
func (t DropTable) Waits() (columns int) {
	for _, row := range t.Rows {
		columns = max(columns, len(row.Within))
	}
	return columns
}

// WaitAccuracy returns that of the roughest wait.
func (t DropTable) WaitAccuracy() (roughest Accuracy) {
	for _, row := range t.Rows {
		roughest = max(roughest, Measure{Figures: row.Within}.Accuracy())
	}
	return roughest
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
	fields, err := stack.Of(q.Body, options.Names)
	if err != nil {
		return DropTable{}, err
	}
	a, err := s.Actor(ctx, at)
	if err != nil {
		return DropTable{}, at.Blame(err)
	}
	table, err := s.Ladder().drops(ctx, q, fields, a.Env(), !options.NoWaits, s.Within)
	table.At = at
	return table, at.Blame(err)
}

// Drops gives the best drop table that a query can have, with these values in its first slots.
func (l Ladder) Drops(ctx context.Context, q *ir.Query, fields *stack.Fields, env *eval.Env, waits bool, first ...ir.Value) (DropTable, error) {
	return l.drops(ctx, bound(q, first), fields, env, waits, nil)
}

// ByItem is Answer, but with fields it gives the drop table, without waits, in place of the outcomes.
func (l Ladder) ByItem(ctx context.Context, q *ir.Query, fields *stack.Fields, env *eval.Env, first ...ir.Value) (*Answer, error) {
	if fields == nil {
		return l.Answer(ctx, q, env, first...)
	}
	t, err := l.Drops(ctx, q, fields, env, false, first...)
	if err != nil {
		return nil, err
	}
	return &Answer{Accuracy: t.Accuracy, Spent: t.Spent, Count: t.Count, Drops: &t}, nil
}

// DropsAfter is Drops, without waits, for a query that the solver has just failed on with this error.
func (l Ladder) DropsAfter(ctx context.Context, refusal error, q *ir.Query, fields *stack.Fields, env *eval.Env) (DropTable, error) {
	switch {
	case !diag.IsLimit(refusal) || q.Body.IsChain():
		return DropTable{}, refusal
	case l.Allowed:
		return l.sampledDrops(ctx, q, fields, env)
	case l.Offer != "":
		return DropTable{}, withHint(refusal, l.Offer)
	}
	return DropTable{}, refusal
}

func (l Ladder) drops(ctx context.Context, q *ir.Query, fields *stack.Fields, env *eval.Env, waits bool, rolls []int64) (DropTable, error) {
	solver := l.attempt()
	drops, err := solver.Drops(ctx, q, fields, env)
	table := DropTable{Rows: DropRows(drops)}
	if err != nil {
		table, err = l.DropsAfter(ctx, err, q, fields, env)
	}
	table.Query, table.Spent = q, solver.Spent()
	if err != nil || !waits || q.Body.IsChain() {
		return table, err
	}
	table.Rolls = rolls
	if table.Accuracy == Exact {
		err = l.addWaits(ctx, &table, drops, fields, env)
	}
	if l.Allowed && (table.Accuracy == Sampled || diag.IsLimit(err)) {
		err = l.addSampledWaits(ctx, &table, q, fields, env)
	}
	if diag.IsLimit(err) {
		table.Unsolved, err = err, nil
	}
	return table, err
}

// addWaits gives a table its exact waits, or as many as half the limit on work allows.
func (l Ladder) addWaits(ctx context.Context, t *DropTable, drops []stack.Drop, fields *stack.Fields, env *eval.Env) error {
	l.Limits.Work = max(1, cmp.Or(l.Limits.Work, solve.DefaultWork)/2)
	waits, err := l.Solver().DropWaits(ctx, t.Query, fields, env, drops, t.Rolls...)
	for i, w := range waits {
		if i == len(t.Rows) {
			t.Rows = append(t.Rows, t.noDrop(w.Item))
		}
		for _, rolls := range w.Within {
			t.Rows[i].Within = append(t.Rows[i].Within, Figure{Value: rolls})
		}
		for _, p := range w.By {
			t.Rows[i].By = append(t.Rows[i].By, Figure{Value: ir.OfNum(p)})
		}
	}
	return err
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
				rows := make(ItemRows, len(tables))
				for i, t := range tables {
					rows[i] = t.noDrop(row.Item)
				}
				places[id], items = len(items), append(items, rows)
			}
			items[places[id]][point] = row
		}
	}
	return items
}

// Varies reports whether the figures of the next roll differ between any two points.
func (rows ItemRows) Varies() bool {
	return slices.ContainsFunc(rows, func(row DropRow) bool {
		first := rows[0]
		return !row.Chance.Equal(first.Chance) || !row.Mean.Equal(first.Mean) || !row.Min.Equal(first.Min) || !row.Max.Equal(first.Max)
	})
}

// ChanceVaries reports whether the chance does.
func (rows ItemRows) ChanceVaries() bool {
	return slices.ContainsFunc(rows, func(row DropRow) bool { return !row.Chance.Equal(rows[0].Chance) })
}

// Chances measures the chance of any of the item.
func (rows ItemRows) Chances() Measure {
	return rows.measure(ChanceOf, func(row DropRow) Figure { return row.Chance })
}

// Means measures its mean amount.
func (rows ItemRows) Means() Measure {
	return rows.measure(CountOf, func(row DropRow) Figure { return row.Mean })
}

func (rows ItemRows) measure(statistic Statistic, figure func(DropRow) Figure) Measure {
	m := Measure{Statistic: statistic, Outcome: rows[0].Item}
	for _, row := range rows {
		m.Figures = append(m.Figures, figure(row))
	}
	return m
}
