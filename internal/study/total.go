package study

import (
	"context"

	"github.com/luck-engine/luck/internal/diag"
)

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
