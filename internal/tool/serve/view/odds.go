package view

import (
	"context"
	"slices"
	"sync"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
)

const (
	fewOutcomes  = 8   // can be told apart as curves
	fewRows      = 12  // fit on a card
	manyOutcomes = 100 // are listed for a question in full
)

// Odds is the answer to one question, beside the pinned one if there is one.
type Odds struct {
	Expr     string      `json:"expr"` // with its arguments
	Title    string      `json:"title"`
	Figures  []Figure    `json:"figures,omitempty"`
	Listings []Listing   `json:"listings,omitempty"`
	Spread   *plot.Chart `json:"spread,omitempty"` // of a number or a wait
	Notes    []string    `json:"notes,omitempty"`
	PinnedAs string      `json:"pinnedAs,omitempty"` // a note, if the pinned arguments differ
	Wait     bool        `json:"wait"`               // it is a number of tries, or a total like it
	Changed  bool        `json:"changed"`            // since the pin
	Warnings []Problem   `json:"warnings,omitempty"`
	Problem  *Problem    `json:"problem,omitempty"`
}

// Listing is the chances of whole outcomes, of one field of a record, or of the items in a drop table.
type Listing struct {
	Field   string   `json:"field,omitempty"`
	Rows    []Row    `json:"rows"`
	Columns []string `json:"columns,omitempty"` // of the rows' Cells, in a drop table
	Note    string   `json:"note,omitempty"`    // if some are left out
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

// oddsOf describes an answer. If just its spread cannot be worked out, the rest comes with the error.
func oddsOf(ctx context.Context, all outcomes, full bool) (_ *Odds, err error) {
	now, pinned := all.now, all.pinned
	all.ends = sync.OnceValue(all.ends)
	many := now.Dist == nil || now.Dist.Len() > fewOutcomes || pinned != nil && pinned.Dist != nil && pinned.Dist.Len() > fewOutcomes
	byField := many || pinned != nil // if one number of a record moves, every row only comes or goes
	o := &Odds{Figures: figuresOf(now, byField), Wait: now.IsWait(), Notes: show.Caveats(now.Answer, show.FormatOf(now.Query.Body))}
	if now.Runs > 0 {
		o.Notes = append(o.Notes, "Sampled from "+show.Counted(now.Runs, "run")+", with 95% intervals.")
	}
	if pinned != nil {
		old := figuresOf(pinned, byField)
		compareAll(o.Figures, old)
		o.Figures = append(o.Figures, removedFields(now.Type, pinned.Type, old)...)
		o.Changed = all.differ() || slices.ContainsFunc(o.Figures, func(f Figure) bool { return f.Was != "" })
	}
	if now.IsWait() || now.Summary != nil && many {
		if o.Spread, err = spreadOf(ctx, now, pinned); err != nil {
			return o, err
		}
	}
	if now.IsWait() || isFixed(now) || now.Type.Kind == ir.Bool {
		return o, nil
	}
	most := fewRows
	if full {
		most = manyOutcomes
	}
	o.Listings = fieldListings(all, most)
	summedUp := o.Spread != nil || now.Summary == nil && (o.Figures != nil || o.Listings != nil)
	if full || !many || !summedUp {
		o.Listings = append(o.Listings, all.list(most))
	}
	if !many && !full && now.Summary != nil {
		o.Figures = o.Figures[:min(1, len(o.Figures))] // the rows show the rest
	}
	return o, nil
}

// fieldListings returns the chances of the first few texts and rows in a record,
// such as its item, where they say more than a list of the whole records would.
func fieldListings(all outcomes, most int) (listings []Listing) {
	const mostFields = 3
	for _, name := range all.now.Labels() {
		field := all.field(name)
		kinds := field.now.Dist.Len()
		varies := kinds > 1 || field.pinned != nil && field.differ()
		if field.now.Type.Kind != ir.Bool && varies && (kinds < all.now.Dist.Len() || kinds > fewOutcomes) && len(listings) < mostFields {
			listing := field.list(most)
			listing.Field = name
			listings = append(listings, listing)
		}
	}
	return listings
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
