package study

import (
	"context"
	"math"
	"math/big"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stats"
)

// Answer is the answer to a question, of whichever kind. It is immutable.
//
// Its Dist and Summary hold the best estimates. Its methods give them as
// figures, which know their kind and their intervals.
type Answer struct {
	solve.Answer
	Accuracy Accuracy
	Spent    int64 // the work of an exact answer
	// Count is of the runs behind a sampled answer: the fewest behind any of its Parts.
	sample.Count
	// Tally is set if the weights of Dist count runs.
	Tally *sample.Tally
	// Slack bounds the error of the chance of any outcomes, if it is near.
	Slack float64
	// Cut is set if a near answer may have further outcomes, whose chance is within the slack.
	Cut bool
	// Fallback, if set, is a sample that gives the figures that Summary lacks.
	Fallback *Answer

	// Low and High bound an estimate of what is not random, such as odds(…),
	// whose Dist has the estimate as its one outcome. They are proven if it is
	// near, and a 95% interval if it is sampled. One that is not known is none.
	Low, High ir.Value
	// Parts are the questions within it that had to be estimated.
	Parts []Part
	// NoInterval is set if the intervals of its Parts could not be carried into its own.
	NoInterval bool
	// Missed is a rare result that no run gave, and that the interval of a mean leaves out.
	Missed *sample.Rarity
	// Outlier is that of the sample.Tally behind a mean.
	Outlier ir.Value

	// Drops, if set, is a chest's drop table, which stands for its outcomes.
	Drops *DropTable
	// Compared is set if its figures will be compared with another's. An exact one then
	// has every digit, and a mean that is known to leave something out has no interval.
	Compared bool
}

// Part is a question within a larger one.
type Part struct {
	Node  *ir.Node
	Where string // the values of the locals that it reads, as in "n = 2"
	*Answer
}

// Name adds Where to the text of the question.
func (p Part) Name(text string) string {
	if p.Where == "" {
		return text
	}
	return text + " (at " + p.Where + ")"
}

// IsCertain reports whether the answer is known to have just one outcome.
func (a *Answer) IsCertain() bool {
	return a.Tally == nil && a.Wait == nil && a.Dist != nil && a.Dist.Len() == 1
}

// IsSettled reports whether an answer that IsCertain is so within its bounds too.
func (a *Answer) IsSettled() bool {
	return a.Accuracy == Exact || a.Low.Kind() != ir.Never && a.Low.Equal(a.High)
}

// Bounds returns what the one outcome of an answer that IsCertain can be
// claimed to lie within. An end that cannot be vouched for is none.
func (a *Answer) Bounds() (low, high ir.Value) {
	switch {
	case a.Accuracy == Exact:
		return a.Dist.Value(0), a.Dist.Value(0)
	case a.Missed != nil || a.NoInterval:
		return low, high
	}
	return a.Low, a.High
}

// Sole returns the one outcome of an answer that IsCertain.
func (a *Answer) Sole() Figure { return a.Between(a.Dist.Value(0), a.Low, a.High) }

// Between returns a figure of the answer's kind. A bound that is no number is infinite.
func (a *Answer) Between(v, low, high ir.Value) Figure {
	f := Figure{Value: v, Accuracy: a.Accuracy, Runs: a.Runs}
	if a.Accuracy == Exact {
		return f
	}
	if a.Accuracy == Near && low.Kind() == ir.Number && high.Kind() == ir.Number {
		return nearBetween(v, low.Num(), high.Num())
	}
	f.Low, f.High = math.Inf(-1), math.Inf(1)
	if low.Kind() == ir.Number {
		f.Low = low.Num().Float64()
	}
	if high.Kind() == ir.Number {
		f.High = high.Num().Float64()
	}
	return f
}

// known returns a figure that was worked out, and so has no interval to speak of.
func (a *Answer) known(v ir.Value) Figure {
	if a.NoInterval {
		return a.Between(v, ir.Value{}, ir.Value{})
	}
	return a.Between(v, v, v)
}

func (a *Answer) sampled(e stats.Interval) Figure {
	f := Inexact(Sampled, e.Mean)
	f.Low, f.High, f.Runs = e.Low, e.High, a.Runs
	return f
}

// Share returns the chance of the outcomes that have so much of Dist's weight between them.
func (a *Answer) Share(weight *big.Int) Figure {
	if a.Compared && a.Accuracy == Exact {
		return Figure{Value: ir.OfNum(num.FromFrac(weight, a.Dist.Total()))}
	}
	if a.Tally == nil {
		f := a.known(ir.OfNum(dist.Share(weight, a.Dist.Total())))
		if a.Accuracy == Near && !a.NoInterval {
			f.Low, f.High = max(0, f.Low-a.Slack), min(1, f.High+a.Slack)
		}
		if a.IsCertain() && !a.IsSettled() {
			f.Low, f.High = math.Inf(-1), math.Inf(1)
		}
		return f
	}
	f := a.sampled(a.Tally.Chance(weight.Int64()))
	f.Value = ir.OfNum(num.Ratio(weight.Int64(), a.Runs))
	return f
}

// Chance returns the chance of an outcome.
func (a *Answer) Chance(outcome ir.Value) Figure { return a.Share(a.Weight(outcome)) }

// Weight returns an outcome's weight in Dist, which may be 0.
func (a *Answer) Weight(outcome ir.Value) *big.Int {
	if i, found := a.Dist.Find(outcome); found {
		return a.Dist.Weight(i)
	}
	return new(big.Int)
}

// Listed returns the outcomes. For a sample those are all the values of its
// type, if there are at most so many, since one that was not seen may yet come.
func (a *Answer) Listed(most int) (outcomes []ir.Value) {
	switch t := a.Type; {
	case a.Tally != nil && t.Kind == ir.Bool:
		return []ir.Value{ir.OfBool(false), ir.OfBool(true)}
	case a.Tally != nil && t.Kind == ir.Row && t.Table.Len() <= most:
		return t.Table.Rows.Items()
	}
	for i := range a.Dist.Len() {
		outcomes = append(outcomes, a.Dist.Value(i))
	}
	return outcomes
}

// Mean returns the mean of a number, which a wait that may not end lacks.
func (a *Answer) Mean() Figure {
	switch {
	case a.Summary == nil && (a.Cut || !a.IsCertain()):
		return a.meanOfOutcomes()
	case a.IsCertain():
		return a.Sole()
	case a.Tally != nil && a.Unended == 0:
		return a.sampled(a.Tally.Mean)
	case a.Fallback != nil && isNone(a.Summary.Mean):
		return a.Fallback.Mean()
	}
	return a.known(a.Summary.Mean)
}

// meanOfOutcomes is Mean where the solver gave none. It adds in floats unless
// the exact sum is short or is needed, since no budget bounds its digits here.
func (a *Answer) meanOfOutcomes() Figure {
	const mostBits = 1 << 16
	switch {
	case a.Tally != nil:
		return a.sampled(a.Tally.Average(func(v ir.Value) float64 { return v.Num().Float64() }))
	case a.Cut && a.Fallback != nil:
		return a.Fallback.meanOfOutcomes()
	case a.Cut:
		return Figure{Accuracy: a.Accuracy}
	case a.Accuracy == Exact && (a.Compared || a.Dist.HasExactShares() && fractionBits(a.Dist) <= mostBits):
		return a.known(ir.OfNum(a.Dist.Mean()))
	}
	mean, largest := 0.0, 0.0
	for i := range a.Dist.Len() {
		x := a.Dist.Value(i).Num().Float64()
		mean, largest = mean+float64(a.Dist.Float(i)*x), max(largest, math.Abs(x))
	}
	f, margin := a.known(Inexact(Near, mean).Value), float64(2*a.Slack*largest)
	if f.Accuracy == Exact {
		f.Accuracy, f.Low, f.High = Near, mean, mean
	}
	f.Low, f.High = f.Low-margin, f.High+margin
	return f
}

// fractionBits bounds the length of the outcomes' common denominator.
func fractionBits(d *dist.Dist) (bits int) {
	for i := range d.Len() {
		if x := d.Value(i).Num(); !x.IsInt() {
			bits += x.Bits()
		}
	}
	return bits
}

// Map returns the answer for a part of each outcome, or for any function that
// rises with those parts. It has no Type or Summary, and is nil if there are no outcomes.
func (a *Answer) Map(f func(ir.Value) ir.Value) *Answer {
	if a == nil || a.Dist == nil {
		return nil
	}
	part := *a
	part.Answer, part.Fallback, part.Drops = solve.Answer{Dist: a.Dist.Map(f)}, a.Fallback.Map(f), nil
	switch {
	case a.Tally != nil:
		part.Tally = &sample.Tally{Count: a.Tally.Count, Dist: part.Dist}
	case !a.IsCertain() && part.IsCertain():
		part.Low, part.High = part.Dist.Value(0), part.Dist.Value(0)
	case !isNone(a.Low) && !isNone(a.High):
		part.Low, part.High = f(a.Low), f(a.High)
	}
	return &part
}

// SD returns the standard deviation of a number, if it has a mean.
func (a *Answer) SD() Figure {
	sd, finite := num.FromFloat(a.Summary.SD)
	switch {
	case a.Fallback != nil && isNone(a.Summary.Mean):
		return a.Fallback.SD()
	case !finite || a.Summary.Mean.Kind() == ir.Never:
		return a.known(ir.Value{})
	case a.Tally != nil:
		return a.sampled(stats.Interval{Mean: a.Summary.SD, Low: math.Sqrt(a.Tally.Variance.Low), High: math.Sqrt(a.Tally.Variance.High)})
	}
	return a.known(ir.OfNum(sd))
}

// Quantile returns a number's quantile for the ith of solve.Percents.
func (a *Answer) Quantile(i int) Figure {
	if a.Tally != nil {
		return a.Between(a.Tally.Quantile(num.Ratio(int64(solve.Percents[i]), 100)))
	}
	switch s := a.Summary; {
	case a.Fallback != nil && isNone(s.Quantiles[i]):
		return a.Fallback.Quantile(i)
	case s.Brackets != nil:
		low, high := s.Brackets[i].Low, s.Brackets[i].High
		return nearBetween(ir.OfNum(num.Proved(low, high)), low, high)
	case s.Unsolved:
		return Figure{Accuracy: max(a.Accuracy, Near)}
	}
	return a.known(a.Summary.Quantiles[i])
}

// Within returns the chance that a wait is over within each number of tries.
// One that is not sampled is right to nine decimal places at the least.
func (a *Answer) Within(ctx context.Context, tries ...int64) ([]Figure, error) {
	figures := make([]Figure, len(tries))
	if a.Tally != nil {
		for i, n := range tries {
			figures[i] = a.sampled(a.Tally.AtMost(n))
		}
		return figures, nil
	}
	chances, err := a.Wait.Within(ctx, tries...)
	for i, p := range chances {
		figures[i] = a.known(ir.OfNum(num.Shortest(p)))
	}
	return figures, err
}

// certain returns the answer that is always one value.
func certain(t *ir.Type, v ir.Value) solve.Answer {
	answer := solve.Answer{Type: t, Dist: dist.Certain(v)}
	if t.Kind == ir.Number {
		answer.Summary = &solve.Summary{Mean: v, Min: v, Max: v}
		for i := range answer.Summary.Quantiles {
			answer.Summary.Quantiles[i] = v
		}
	}
	return answer
}
