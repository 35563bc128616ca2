package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
)

const (
	fewOutcomes  = 8   // fit on a card, and can be told apart as curves
	manyOutcomes = 100 // are listed for a question in full
)

// Odds is the answer to one question, beside the pinned one if there is one.
type Odds struct {
	Figures []Figure    `json:"figures,omitempty"`
	Rows    []Row       `json:"rows,omitempty"`
	Columns []string    `json:"columns,omitempty"` // of the rows' Cells, in a drop table
	Spread  *plot.Chart `json:"spread,omitempty"`  // of a number or a wait
	Notes   []string    `json:"notes,omitempty"`
	Random  bool        `json:"random"`  // so it can be rolled
	Wait    bool        `json:"wait"`    // it is a number of tries, or a total like it
	Changed bool        `json:"changed"` // since the pin
	Problem *Problem    `json:"problem,omitempty"`
}

// Row is one outcome with its chance, or one mean of a scenario.
type Row struct {
	ID string `json:"id"`
	show.Look
	Figure Figure   `json:"figure"`
	Exact  string   `json:"exact"` // if it is short
	Value  float64  `json:"value"`
	Cells  []Figure `json:"cells,omitempty"`
	Pinned *float64 `json:"pinned,omitempty"`
}

func (r *Row) compare(old Figure) {
	r.Figure.compare(old)
	r.Pinned = new(float(old.value.Num()))
}

// oddsOf describes an answer. The pinned one may be nil.
// If just its spread cannot be worked out, the rest comes with the error.
func oddsOf(ctx context.Context, now, pinned *study.Result, full bool) (_ *Odds, err error) {
	body, most := now.Query.Body, fewOutcomes
	many := now.Dist == nil || now.Dist.Len() > most || pinned != nil && pinned.Dist != nil && pinned.Dist.Len() > most
	o := &Odds{Figures: figuresOf(now, many), Random: body.Random && !body.IsChain(), Wait: now.IsWait()}
	o.Notes = show.Caveats(now.Answer, show.FormatOf(body))
	if now.Runs > 0 {
		o.Notes = append(o.Notes, "Sampled from "+show.Counted(now.Runs, "run")+", with 95% intervals.")
	}
	if pinned != nil {
		compareAll(o.Figures, figuresOf(pinned, many))
		o.Changed = differ(now, pinned) || slices.ContainsFunc(o.Figures, func(f Figure) bool { return f.Was != "" })
	}
	if now.IsWait() || now.Summary != nil && many {
		if o.Spread, err = spreadOf(ctx, now, pinned); err != nil {
			return o, err
		}
	}
	if full {
		most = manyOutcomes
	}
	summedUp := now.IsWait() || isFixed(now) || now.Type.Kind == ir.Bool || many && !full && (o.Spread != nil || now.Summary == nil && o.Figures != nil)
	if summedUp {
		return o, nil
	}
	o.Rows = rowsOf(now, pinned, most)
	if now.Dist.Len() > most {
		o.Notes = append(o.Notes, fmt.Sprintf("The likeliest %d of %s outcomes.", most, show.Whole(now.Dist.Len())))
	}
	if !many && !full {
		o.Figures = o.Figures[:min(1, len(o.Figures))] // the rows show the rest
	}
	return o, nil
}

// find returns the index of a value that may be from another version of the pack.
func find(r *study.Result, v ir.Value) (int, bool) {
	fitted, err := ir.Fit(diag.Span{}, v, r.Type)
	if err != nil || r.Dist == nil {
		return 0, false
	}
	return r.Dist.Find(fitted)
}

// shareOf returns the chance of a value that may be from another version of the pack.
func shareOf(r *study.Result, v ir.Value) study.Figure {
	fitted, err := ir.Fit(diag.Span{}, v, r.Type)
	if err != nil || r.Dist == nil {
		return study.Figure{Value: ir.OfInt(0)}
	}
	return r.Chance(fitted)
}

// differ reports whether any outcome's odds differ by as much as a float
// can tell, or for estimates, whether those of a likely one do by more than their intervals.
func differ(now, pinned *study.Result) bool {
	if now.Accuracy != study.Exact || pinned.Accuracy != study.Exact {
		return now.Dist != nil && pinned.Dist != nil && !isFixed(now) && slices.ContainsFunc(outcomesOf(now, pinned, fewOutcomes), func(v ir.Value) bool {
			return !shareOf(now, v).MayEqual(shareOf(pinned, v))
		})
	}
	if now.Dist == nil || pinned.Dist == nil || now.Dist.Len() != pinned.Dist.Len() {
		return now.Dist != pinned.Dist
	}
	for i := range now.Dist.Len() {
		if j, found := find(pinned, now.Dist.Value(i)); !found || pinned.Dist.Float(j) != now.Dist.Float(i) {
			return true
		}
	}
	return false
}

// outcomesOf returns the likeliest outcomes of both answers, in order. Those
// that the pack can no longer name come last.
func outcomesOf(now, pinned *study.Result, most int) []ir.Value {
	values := study.Series{now.Dist}.Likeliest(most)
	if now.Tally != nil && now.Dist.Len() <= most {
		values = slices.Clone(now.Listed(most))
	}
	if pinned == nil || pinned.Dist == nil {
		return values
	}
	var lost []ir.Value
	for _, v := range (study.Series{pinned.Dist}).Likeliest(most) {
		if fitted, err := ir.Fit(diag.Span{}, v, now.Type); err == nil {
			values = append(values, fitted)
		} else {
			lost = append(lost, v)
		}
	}
	slices.SortFunc(values, ir.Compare)
	return append(slices.CompactFunc(values, ir.Value.Equal), lost...)
}

func rowsOf(now, pinned *study.Result, most int) (rows []Row) {
	const shortBits = 20
	format := show.FormatOf(now.Query.Body)
	for _, v := range outcomesOf(now, pinned, most) {
		p := shareOf(now, v)
		row := Row{ID: v.Brief(), Look: plot.LookOf(v, format, ""), Figure: chanceFigure("", p), Value: float(p.Num())}
		if now.Accuracy == study.Exact && p.Num().Bits() <= shortBits && now.Dist.HasExactShares() {
			row.Exact = p.Num().Exact()
		}
		if pinned != nil {
			row.compare(chanceFigure("", shareOf(pinned, v)))
		}
		rows = append(rows, row)
	}
	return rows
}

// spreadOf returns the histogram of a number, or how a wait's chance grows.
func spreadOf(ctx context.Context, now, pinned *study.Result) (*plot.Chart, error) {
	results := []study.Result{*now}
	if pinned != nil && pinned.Summary != nil && pinned.IsWait() == now.IsWait() {
		results = append(results, *pinned)
	}
	c, err := plot.Distributions(ctx, results, "")
	if err != nil {
		return nil, err
	}
	if c.Kind == plot.Bars || drawable(c) == nil || len(c.Series) < len(results) {
		return nil, nil // a few numbers far apart, or huge ones, are listed instead
	}
	if !now.IsWait() {
		c.Kind = plot.Columns
	}
	if len(results) > 1 {
		c.Series[1].Pinned = true
	}
	return c, nil
}
