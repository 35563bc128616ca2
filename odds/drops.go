package odds

import (
	"context"
	"math"
	"slices"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/public"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// Drop is one item of a drop table. Its values are as in a [Result].
type Drop struct {
	Item luck.Value
	// Chance is that of getting any in the next roll, and Mean is how many on average.
	Chance, Mean luck.Value
	// Min and Max are how many a roll gives when it gives any. An item that only
	// later rolls can give has neither, and one with no upper bound has no Max.
	Min, Max luck.Value
	// Within holds, for 50 and 90 percent, the rolls by which so many players
	// have one. It lacks those that are never reached, and is nil if they are
	// too much work to find exactly, or if the table is sampled.
	Within map[int]luck.Value

	// Runs is the size of the sample, if [Estimate] has led to one, and otherwise 0.
	Runs int64
	// These are then the 95% intervals of Chance and of Mean.
	Low, High, MeanLow, MeanHigh float64
	// Missed is an amount that a roll can give but no run did, and that these leave
	// out. An item that was never seen is listed for it, with no Chance or Mean.
	Missed luck.Value
}

// Drops gives the drop table of an expression, with the likeliest item first.
// It is exact however many different lists there are, and is otherwise like [Of].
//
// The expression gives a stack, or lists of them. A stack is a row, a text, or a
// record such as { item: "bone", count: d4 }; @drops on its rule names other fields.
func Drops(ctx context.Context, a *luck.Actor, expr string, opts ...Option) ([]Drop, error) {
	q, err := newQuestion(ctx, a, expr, opts)
	if err != nil {
		return nil, err
	}
	fields, err := stack.Of(q.query.Body, stack.Names{})
	if err != nil {
		return nil, public.Error(diag.CodeExpression, err)
	}
	exactly := q.ladder
	exactly.Allowed, exactly.Offer = false, "To get an estimate, give the option odds.Estimate()."
	table, err := exactly.Drops(ctx, q.query, fields, q.env, true)
	if q.ladder.Allowed && err != nil {
		table, err = q.ladder.DropsAfter(ctx, err, q.query, fields, q.env)
	}
	if err != nil {
		return nil, public.Error(diag.CodeRoll, err)
	}
	drops := make([]Drop, len(table.Rows))
	for i, row := range table.Rows {
		drops[i] = newDrop(row)
	}
	for _, m := range table.Missed {
		at := slices.IndexFunc(table.Rows, func(row study.DropRow) bool { return stack.ID(row.Item) == stack.ID(m.Item) })
		if at < 0 {
			at, drops = len(drops), append(drops, Drop{Item: luck.Value(m.Item), Runs: table.Runs, High: stats.Share(0, table.Runs).High, MeanHigh: math.Inf(1)})
		}
		drops[at].Missed = luck.Value(ir.OfNum(m.Amount))
	}
	return drops, nil
}

func newDrop(row study.DropRow) Drop {
	d := Drop{
		Item: luck.Value(row.Item), Chance: luck.Value(row.Chance.Value), Mean: luck.Value(row.Mean.Value),
		Min: luck.Value(row.Min), Max: luck.Value(row.Max),
		Runs: row.Chance.Runs, Low: row.Chance.Low, High: row.Chance.High, MeanLow: row.Mean.Low, MeanHigh: row.Mean.High,
	}
	if row.Within != nil {
		d.Within = map[int]luck.Value{}
	}
	for i, rolls := range row.Within {
		if rolls.Kind() != ir.Never {
			d.Within[solve.DropPercents[i]] = luck.Value(rolls.Value)
		}
	}
	return d
}
