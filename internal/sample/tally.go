package sample

import (
	"context"
	"math"
	"math/big"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/stats"
)

// largest is the largest result whose square is a figure that package stats takes.
const largest = 1e49

// Tally is the results of a job's runs. It is immutable.
type Tally struct {
	Count
	Dist *dist.Dist // its weights count the runs that ended
	// These are of a number, and only of the runs that ended.
	Mean, Variance stats.Interval
	// Missed is a result that no run gave, and that would move the Mean. It may be nil.
	Missed *Rarity
	// Outlier is the result of a single run that makes much of the Variance, or none.
	// The tail may then be too heavy for any interval of the Mean to hold.
	Outlier ir.Value
}

// Run makes a job's runs, and counts their results.
func Run(ctx context.Context, job Job) (*Tally, error) {
	all, count, err := Fold(ctx, job, newCounts)
	if err != nil {
		return nil, err
	}
	t := &Tally{Count: count, Dist: all.dist()}
	if job.Query.Body.Type.Kind == ir.Number {
		least, most := t.Dist.Value(0).Num(), t.Dist.Value(t.Dist.Len()-1).Num()
		if num.Max(least.Abs(), most.Abs()).Float64() > largest {
			return nil, diag.Limitf(job.Query.Body.Span, "this gives numbers above %g, which are too large to average in a sample", largest).
				Hintf("Compare it with a number, or ask about its logarithm.")
		}
		t.measure()
	}
	if t.Missed, err = findRarity(ctx, job, t); err != nil {
		return nil, err
	}
	return t, nil
}

// counts is the Accumulator of a Tally.
type counts struct {
	of   map[key]*counted
	held int64
	id   []byte
}

// key spares small numbers an ID.
type key struct {
	n, d int64
	id   string
}

type counted struct {
	value ir.Value
	runs  int64
}

func newCounts() *counts { return &counts{of: map[key]*counted{}} }

func (c *counts) Add(v ir.Value) error {
	var k key
	var small bool
	if k.n, k.d, small = v.Small(); !small && v.Kind() != ir.Bool {
		c.id = v.AppendID(c.id[:0])
		k = key{id: string(c.id)}
	}
	c.add(k, v, 1)
	return nil
}

func (c *counts) add(k key, v ir.Value, runs int64) {
	const entry = 4 // what holding one takes, in values
	if known := c.of[k]; known != nil {
		known.runs += runs
		return
	}
	c.of[k] = &counted{v, runs}
	c.held += entry + int64(v.Size())
}

func (c *counts) Merge(other *counts) {
	for k, more := range other.of {
		c.add(k, more.value, more.runs)
	}
}

func (c *counts) Held() int64 { return c.held }

func (c *counts) dist() *dist.Dist {
	values, weights := make([]ir.Value, 0, len(c.of)), make([]*big.Int, 0, len(c.of))
	for _, outcome := range c.of {
		values, weights = append(values, outcome.value), append(weights, big.NewInt(outcome.runs))
	}
	return dist.FromWeights(values, weights)
}

// Average estimates the mean of a figure of each result, from the runs that ended.
func (t *Tally) Average(figure func(ir.Value) float64) stats.Interval {
	const few = 1000 // different figures, which a Histogram adds up in fractions
	if t.Dist.Len() <= few {
		figures := stats.Histogram{}
		for i := range t.Dist.Len() {
			figures[figure(t.Dist.Value(i))] += t.Dist.Weight(i).Int64()
		}
		return figures.Mean()
	}
	var figures stats.Sample
	for i := range t.Dist.Len() {
		x := figure(t.Dist.Value(i))
		for range t.Dist.Weight(i).Int64() {
			figures.Add(x)
		}
	}
	return figures.Mean()
}

func (t *Tally) measure() {
	t.Mean = t.Average(func(v ir.Value) float64 { return v.Num().Float64() })
	ended := float64(t.Runs - t.Unended)
	unbiased := ended / max(1, ended-1)
	t.Variance = t.Average(func(v ir.Value) float64 {
		off := v.Num().Float64() - t.Mean.Mean
		return off * off * unbiased
	})
	t.Variance.Low = max(0, t.Variance.Low)
	t.Outlier = t.outlier(ended)
}

func (t *Tally) outlier(runs float64) ir.Value {
	reach := stats.Reach(t.Variance.Mean, runs, t.Dist.Len())
	for _, v := range []ir.Value{t.Dist.Value(t.Dist.Len() - 1), t.Dist.Value(0)} {
		if math.Abs(v.Num().Float64()-t.Mean.Mean) > reach {
			return v
		}
	}
	return ir.Value{}
}

// Chance estimates the probability of what so many runs gave. Any of those that
// did not end might have given it too.
func (t *Tally) Chance(hits int64) stats.Interval {
	e := stats.Share(hits, t.Runs)
	e.High = stats.Share(min(hits+t.Unended, t.Runs), t.Runs).High
	return e
}

// AtMost estimates the chance that a wait is over within so many tries.
func (t *Tally) AtMost(tries int64) stats.Interval {
	var hits int64
	for i := 0; i < t.Dist.Len() && !num.Int(tries).Less(t.Dist.Value(i).Num()); i++ {
		hits += t.Dist.Weight(i).Int64()
	}
	if tries <= t.Passes { // all that did not end went further
		return stats.Share(hits, t.Runs)
	}
	return t.Chance(hits)
}

// Quantile estimates the least result that a share of all runs do not pass,
// with its 95% interval. A run that did not end counts as greater than any
// result. What lies beyond the results seen is none.
func (t *Tally) Quantile(share num.Num) (estimate, low, high ir.Value) {
	runs, p := float64(t.Runs), share.Float64()
	reach := 1.96 * math.Sqrt(runs*p*(1-p))
	ranked := func(rank num.Num) ir.Value {
		if ended := num.Int(t.Runs - t.Unended); rank.Sign() > 0 && !ended.Less(rank) {
			return t.Dist.Quantile(rank.Div(ended))
		}
		return ir.Value{}
	}
	middle := float64(runs * p)
	return ranked(share.Mul(num.Int(t.Runs))), ranked(num.Int(int64(middle - reach))), ranked(num.Int(int64(math.Ceil(middle+reach)) + 1))
}
