package view

import (
	"context"
	"math"
	"testing"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/packgen"
	"github.com/luck-engine/luck/internal/show/plot"
)

// An edit can turn a rule into anything, so each generated pack is compared with
// the one before it. The rows of both must still add up, and all must download.
func TestAnyPackComparesWithAnyOther(t *testing.T) {
	var before *ir.Program
	compared := 0
	for seed := range uint64(80) {
		prog, err := check.Parse("random.luck", packgen.PackWith(seed, packgen.AllForms), check.Options{})
		if err != nil {
			continue
		}
		if before == nil {
			before = prog
		}
		pair, outline := Pair{stage(prog), stage(before)}, OutlineOf(prog)
		before = prog
		for i, rule := range outline.Rules {
			along := ""
			if len(outline.Axes) > 0 {
				along = outline.Axes[i%len(outline.Axes)].Name
			}
			card := Question{Expr: rule.Name, Card: true}
			a := answer(t, pair, along, Question{Expr: pair.Now.exprOf(card)})
			if a.Problem != nil {
				continue
			}
			for _, listing := range a.Listings {
				var now, pinned float64
				for _, row := range listing.Rows {
					if now += row.Value; row.Pinned != nil {
						pinned += *row.Pinned
					}
				}
				if pinned > 0 && len(listing.Rows) < manyOutcomes && listing.Columns == nil { // the items of a drop table do not exclude each other
					if compared++; math.Abs(now-1) > 1e-9 || math.Abs(pinned-1) > 1e-9 {
						t.Errorf("seed %d: the rows of %s add up to %v, and pinned to %v", seed, rule.Name, now, pinned)
					}
				}
			}
			if a := answer(t, pair, along, card); a.Problem != nil {
				t.Errorf("seed %d: the card of %s: %v", seed, rule.Name, a)
			}
			if _, err := pair.Table(context.Background(), card); err != nil {
				t.Errorf("seed %d: the table of %s: %v", seed, rule.Name, err)
			}
			if _, err := pair.Now.Roll(context.Background(), card, 1, seed); err != nil {
				t.Errorf("seed %d: a roll of %s: %v", seed, rule.Name, err)
			}
			for _, g := range []*plot.Chart{a.Spread, a.curve.Chart} {
				if g == nil {
					continue
				}
				if _, err := ChartFile(g, "svg", false); err != nil {
					t.Errorf("seed %d: the chart of %s: %v", seed, rule.Name, err)
				}
			}
		}
	}
	if compared < 20 {
		t.Errorf("only %d rules were compared", compared)
	}
}
