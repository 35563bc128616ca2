package study

import (
	"math"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Statistic is what a measure's figures are.
type Statistic uint8

// The statistics.
const (
	Certain   Statistic = iota // the value, which is not left to chance
	Success                    // the chance of true
	ChanceOf                   // the chance of the Outcome
	Rest                       // the chance of all that the Outcome, a list, lacks
	AtLeast                    // the chance of the Outcome, or of any after it
	AboveZero                  // the chance of more than 0, where nothing is less
	Mean
	Extent  // a list of the least and the greatest
	CountOf // the mean number of times that a list, or a run, holds the Outcome
)

// IsChance reports whether the figures are probabilities.
func (s Statistic) IsChance() bool { return Success <= s && s <= AboveZero }

// Measure is one statistic over a sweep: a row of a table, or a curve of a chart.
type Measure struct {
	Subject
	Statistic Statistic
	Outcome   ir.Value
	Instead   ir.Value // the only other number that can come, if that is known
	Figures   []Figure // one for each point
}

// Subject is what is measured. Its zero value is the whole result.
type Subject struct {
	Decl   ir.Decl  // a stat, a state or a source, in place of the result
	Fields []string // the way into records
	Summed bool     // it is the total of a list, or of a run
	Unit   ir.Unit  // of its numbers
}

// Accuracy is how a figure was found.
type Accuracy uint8

// The accuracies.
const (
	Exact   Accuracy = iota
	Near             // worked out in floats, or with an endless tail cut off
	Sampled          // from rolls
)

// String returns the name by which people and programs know the kind.
func (a Accuracy) String() string { return [...]string{"exact", "near", "sampled"}[a] }

// Figure is a measure at one point. Its Value is none where that is not known.
type Figure struct {
	ir.Value
	Accuracy  Accuracy
	Low, High float64 // the 95% interval of a sampled figure, or the bounds of a near one
	Runs      int64   // behind a sampled figure, if that is known
	P5, P95   float64 // the spread of single results around a mean, if they differ
}

// Inexact returns the figure of a float, which is not known unless that is finite.
func Inexact(accuracy Accuracy, x float64) Figure {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Figure{Accuracy: accuracy}
	}
	return Figure{Value: ir.OfNum(num.Shortest(x)), Accuracy: accuracy}
}

// Float returns a figure that is a number, or else NaN.
func (f Figure) Float() float64 {
	if f.Kind() != ir.Number {
		return math.NaN()
	}
	return f.Num().Float64()
}

// IsAllOrNothing reports whether a sampled chance is of what no run gave, or every run.
func (f Figure) IsAllOrNothing() bool {
	return f.Accuracy == Sampled && f.Runs > 0 && (f.Float() == 0 && f.Low == 0 || f.Float() == 1 && f.High == 1)
}

// Equal reports whether two figures have the same value.
func (f Figure) Equal(g Figure) bool { return f.Value.Equal(g.Value) }

// MayEqual reports whether two numbers are equal, or have intervals that overlap.
func (f Figure) MayEqual(g Figure) bool {
	if f.Kind() != ir.Number || g.Kind() != ir.Number {
		return false
	}
	if f.Accuracy == Exact && g.Accuracy == Exact {
		return f.Equal(g)
	}
	fLow, fHigh := f.interval()
	gLow, gHigh := g.interval()
	return fLow <= gHigh && gLow <= fHigh
}

// Versus returns the sign of f less g, or 0 unless their intervals leave that
// beyond doubt. Tools compare thousands of figures, so two samples must be
// some four and a half standard errors apart.
func (f Figure) Versus(g Figure) int {
	const margin, rounding = 2.3, 1e-12
	if f.Kind() != ir.Number || g.Kind() != ir.Number {
		return 0
	}
	sign := f.Num().Cmp(g.Num())
	if f.Accuracy == Exact && g.Accuracy == Exact {
		return sign
	}
	if sign < 0 {
		f, g = g, f
	}
	fLow, _ := f.interval()
	_, gHigh := g.interval()
	doubt := margin*math.Hypot(f.Float()-fLow, gHigh-g.Float()) + rounding*math.Abs(f.Float())
	if f.Float()-g.Float() > doubt {
		return sign
	}
	return 0
}

func (f Figure) interval() (low, high float64) {
	if f.Accuracy == Exact {
		return f.Float(), f.Float()
	}
	return f.Low, f.High
}

// Plus returns the sum of two numbers, with an interval that holds however their errors are related.
func (f Figure) Plus(g Figure) Figure {
	sum := Figure{Value: ir.OfNum(f.Num().Add(g.Num())), Accuracy: max(f.Accuracy, g.Accuracy)}
	if sum.Accuracy != Exact {
		fLow, fHigh := f.interval()
		gLow, gHigh := g.interval()
		sum.Low, sum.High = fLow+gLow, fHigh+gHigh
	}
	return sum
}

// FigureUnit returns the unit of the figures.
func (m Measure) FigureUnit() ir.Unit {
	switch {
	case m.Statistic.IsChance():
		return ir.InPercent
	case m.Statistic == CountOf:
		return ""
	}
	return m.Unit
}

// Accuracy returns that of the roughest figure.
func (m Measure) Accuracy() (roughest Accuracy) {
	for _, f := range m.Figures {
		roughest = max(roughest, f.Accuracy)
	}
	return roughest
}

// Peak returns the greatest of the figures, or 0.
func (m Measure) Peak() (peak float64) {
	for _, f := range m.Figures {
		peak = max(peak, f.Num().Float64())
	}
	return peak
}

// Growth returns the factor between the first figure and the last, which is huge if that starts from 0.
func (m Measure) Growth() float64 {
	const tiny = 1e-30
	return (m.Figures[len(m.Figures)-1].Num().Float64() + tiny) / (m.Figures[0].Num().Float64() + tiny)
}
