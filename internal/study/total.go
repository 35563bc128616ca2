package study

import (
	"context"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// BestQuantile is like Quantile, but gives one that the solver could only bracket as near.
func (a *Answer) BestQuantile(i int) Figure {
	f := a.Quantile(i)
	switch brackets := a.Summary.Brackets; {
	case brackets != nil:
		low, high := brackets[i].Low, brackets[i].High
		return Figure{Value: ir.OfNum(low.Add(high).Div(num.Int(2))), Accuracy: Near, Low: low.Float64(), High: high.Float64()}
	case a.Summary.Unsolved:
		f.Accuracy = max(f.Accuracy, Near)
	}
	return f
}

// Sketch is like Within, but where that is too much work it is only close enough for a chart.
func (a *Answer) Sketch(ctx context.Context, bounds ...int64) ([]Figure, error) {
	figures, err := a.Within(ctx, bounds...)
	if !diag.IsLimit(err) || a.Accuracy != Exact {
		return figures, err
	}
	chances, err := a.Wait.Sketch(ctx, bounds...)
	figures = make([]Figure, len(chances))
	for i, p := range chances {
		figures[i] = Inexact(Near, p)
	}
	return figures, err
}
