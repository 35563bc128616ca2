package study

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/stats"
)

// itemCounts counts rolls by a figure of each item in them, such as its amount.
type itemCounts struct {
	fields *stack.Fields
	items  map[string]*itemCount
	held   int64

	inRoll []*itemCount // those that the roll under way has given
}

type itemCount struct {
	item  ir.Value
	rolls stats.Histogram // of those that gave it
	total float64         // in the roll under way
}

func newItemCounts(fields *stack.Fields) *itemCounts {
	return &itemCounts{fields: fields, items: map[string]*itemCount{}}
}

func (c *itemCounts) of(item ir.Value) *itemCount {
	id := stack.ID(item)
	if c.items[id] == nil {
		c.items[id] = &itemCount{item: item, rolls: stats.Histogram{}}
	}
	return c.items[id]
}

func (c *itemCounts) count(of *itemCount, figure float64, rolls int64) {
	if of.rolls[figure] == 0 {
		c.held++
	}
	of.rolls[figure] += rolls
}

// Add counts a roll by its amounts.
func (c *itemCounts) Add(v ir.Value) error {
	c.inRoll = c.inRoll[:0]
	err := c.fields.Each(v, func(item ir.Value, amount num.Num) {
		of := c.of(item)
		if of.total == 0 {
			c.inRoll = append(c.inRoll, of)
		}
		of.total += max(amount.Float64(), 1/stats.Largest)
	})
	for _, of := range c.inRoll {
		if of.total > stats.Largest {
			return diag.Limitf(diag.Span{}, "an amount of %s is too large to average in a sample", of.item.Brief())
		}
		c.count(of, of.total, 1)
		of.total = 0
	}
	return err
}

// Merge adds another's rolls.
func (c *itemCounts) Merge(other *itemCounts) {
	for _, more := range other.items {
		of := c.of(more.item)
		for figure, rolls := range more.rolls {
			c.count(of, figure, rolls)
		}
	}
}

// Held returns how many figures it holds.
func (c *itemCounts) Held() int64 { return c.held }

// table returns the drop table of the rolls, of which there were so many.
func (c *itemCounts) table(count sample.Count) DropTable {
	t := DropTable{Accuracy: Sampled, Count: count}
	for _, of := range c.items {
		least, most, amounts := math.Inf(1), 0.0, stats.Histogram{}
		for amount := range of.rolls {
			least, most = min(least, amount), max(most, amount)
		}
		amounts.Merge(of.rolls)
		if none := count.Runs - count.Unended - of.rolls.Runs(); none > 0 {
			amounts[0] = none
		}
		row := DropRow{Item: of.item, Chance: t.share(of.rolls.Runs()), Mean: t.sampled(amounts.Mean())}
		row.Min, row.Max = ir.OfNum(num.Shortest(stats.Tidy(least))), ir.OfNum(num.Shortest(stats.Tidy(most)))
		if count.Unended > 0 {
			row.Mean.High = math.Inf(1)
		}
		t.Rows = append(t.Rows, row)
	}
	t.Sort()
	return t
}

func (t DropTable) sampled(e stats.Interval) Figure { return (&Answer{Count: t.Count}).sampled(e) }

func (t DropTable) share(runs int64) Figure {
	return t.sampled((&sample.Tally{Count: t.Count}).Chance(runs))
}

// sampledDrops rolls a query on fresh actors.
func (l Ladder) sampledDrops(ctx context.Context, q *ir.Query, fields *stack.Fields, env *eval.Env) (DropTable, error) {
	job := l.job(q, env)
	counts, count, err := sample.Fold(ctx, job, func() *itemCounts { return newItemCounts(fields) })
	if err != nil {
		return DropTable{}, err
	}
	t := counts.table(count)
	t.Missed, err = t.findMissed(ctx, job, fields)
	return t, err
}

// addSampledWaits gives a table the waits that it lacks.
func (l Ladder) addSampledWaits(ctx context.Context, t *DropTable, q *ir.Query, fields *stack.Fields, env *eval.Env) error {
	if !q.Body.Reads.Meets(q.Body.Sets) {
		for i, row := range t.Rows {
			if row.Within == nil {
				t.Rows[i].Within, t.Rows[i].By = independentWaits(row.Chance, t.Rolls)
			}
		}
		return nil
	}
	if t.Accuracy == Sampled {
		l.Runs = 0 // those asked for were of one roll each
	}
	rolls := slices.Max(append([]int64{t.horizon()}, t.Rolls...))
	times := &ir.Node{Op: ir.Const, Type: ir.NumberType, Span: q.Body.Span, Value: ir.OfInt(rolls)}
	inARow := &ir.Node{Op: ir.Repeat, Type: ir.ListOf(q.Body.Type), Span: q.Body.Span, Args: []*ir.Node{times, q.Body}, Effects: q.Body.Effects}
	job := l.job(&ir.Query{Body: inARow, Slots: q.Slots, Stream: q.Stream}, env)
	firsts, count, err := sample.Fold(ctx, job, func() firstDrops { return firstDrops{newItemCounts(fields)} })
	if err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, row := range t.Rows {
		listed[stack.ID(row.Item)] = true
	}
	for _, later := range firsts.table(count).Rows {
		if !listed[stack.ID(later.Item)] {
			t.Rows = append(t.Rows, t.noDrop(later.Item))
		}
	}
	for i, row := range t.Rows {
		if row.Within == nil {
			t.Rows[i].Within, t.Rows[i].By = firsts.waits(row.Item, count.Runs, rolls), firsts.chances(row.Item, count.Runs, t.Rolls)
		}
	}
	return nil
}

// independentWaits returns those of rolls that each have this chance: a geometric distribution.
func independentWaits(chance Figure, by []int64) (within, chances []Figure) {
	if chance.Accuracy == Exact {
		chance = Figure{Value: chance.Value, Accuracy: Near, Low: chance.Float(), High: chance.Float()}
	}
	for _, percent := range solve.DropPercents {
		rolls := func(p float64) float64 { return max(1, math.Ceil(math.Log1p(-float64(percent)/100)/math.Log1p(-p))) }
		f := Inexact(chance.Accuracy, rolls(chance.Float()))
		f.Low, f.High, f.Runs = rolls(chance.High), rolls(chance.Low), chance.Runs
		within = append(within, f)
	}
	for _, rolls := range by {
		after := func(p float64) float64 { return -math.Expm1(float64(rolls) * math.Log1p(-min(p, 1-1e-15))) }
		f := Inexact(chance.Accuracy, after(chance.Float()))
		f.Low, f.High, f.Runs = after(chance.Low), after(chance.High), chance.Runs
		chances = append(chances, f)
	}
	return within, chances
}

// horizon returns how many rolls in a row to make in each run, so that most players would see the rarest item.
func (t DropTable) horizon() int64 {
	const fewest, most, mostItems = 100, 1000, 50_000
	rarest, items := 1.0, 1.0
	for _, row := range t.Rows {
		rarest, items = min(rarest, row.Chance.Float()), items+min(row.Mean.Float(), 10*row.Chance.Float())
	}
	if t.Accuracy == Sampled { // which shows how many rolls there is time for
		const enoughRuns = 300
		rarest = max(rarest, 4*enoughRuns/float64(t.Runs))
	}
	return int64(max(1, min(max(fewest, 4/rarest), most, mostItems/items)))
}

// firstDrops counts runs of rolls by the first roll to give each item.
type firstDrops struct{ *itemCounts }

func (c firstDrops) Add(run ir.Value) error {
	seen := map[*itemCount]bool{}
	for i, roll := range run.Items() {
		err := c.fields.Each(roll, func(item ir.Value, _ num.Num) {
			if of := c.of(item); !seen[of] {
				seen[of] = true
				c.count(of, float64(i+1), 1)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c firstDrops) Merge(other firstDrops) { c.itemCounts.Merge(other.itemCounts) }

// chances returns that of an item by each number of rolls.
func (c firstDrops) chances(item ir.Value, runs int64, by []int64) (chances []Figure) {
	for _, rolls := range by {
		var hits int64
		for first, count := range c.of(item).rolls {
			if first <= float64(rolls) {
				hits += count
			}
		}
		chances = append(chances, DropTable{Count: sample.Count{Runs: runs}}.share(hits))
	}
	return chances
}

// waits returns an item's. One that lies beyond the rolls of a run is none, with those as its Low.
func (c firstDrops) waits(item ir.Value, runs, rolls int64) (within []Figure) {
	var firsts []ir.Value
	var weights []*big.Int
	seen := c.of(item).rolls
	for first, count := range seen {
		firsts, weights = append(firsts, ir.OfInt(int64(first))), append(weights, big.NewInt(count))
	}
	beyond := Figure{Accuracy: Sampled, Runs: runs, Low: float64(rolls), High: math.Inf(1)}
	if firsts == nil {
		return slices.Repeat([]Figure{beyond}, len(solve.DropPercents))
	}
	a := &Answer{Accuracy: Sampled, Count: sample.Count{Runs: runs, Unended: runs - seen.Runs()}}
	tally := sample.Tally{Count: a.Count, Dist: dist.FromWeights(firsts, weights)}
	for _, percent := range solve.DropPercents {
		f := a.Between(tally.Quantile(num.Ratio(int64(percent), 100)))
		if f.Kind() == ir.Never && math.IsInf(f.Low, 0) {
			f = beyond
		}
		f.Low = max(f.Low, 1)
		within = append(within, f)
	}
	return within
}
