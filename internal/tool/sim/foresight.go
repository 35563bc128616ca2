package sim

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

// mostForeseen bounds the outcomes that are listed for being possible.
const mostForeseen = 1000

// prospect is what is known of a tally without playing.
type prospect struct {
	values  []ir.Value // that may come; there may be more
	certain bool       // every run must count the same
}

// foresight works prospects out, with so small a budget that it needs no context.
type foresight struct {
	solver       *solve.Solver
	stats, cells ir.Indexes // that may change during a run
	chancy       bool       // they may change differently in each
}

func newForesight(p *plan) *foresight {
	f := &foresight{solver: solve.New(p.Pack.Program(), solve.Limits{Cases: 20 * mostForeseen, Work: 20_000_000})}
	for _, v := range p.moving {
		f.stats = append(f.stats, int32(v.Index))
	}
	for _, l := range p.lines {
		random, changes := l.Timing == ir.AboutEvery, true
		if l.Tally != nil {
			body := l.Tally.Body
			f.cells, random, changes = ir.Union(f.cells, body.Sets), random || body.Random, len(body.Sets) > 0
		} else if s := l.Setting; s != nil && s.Var != nil && s.Var.IsState {
			f.cells = ir.Union(f.cells, ir.Indexes{int32(s.Var.Cell())})
		}
		f.chancy = f.chancy || random && changes
	}
	for _, source := range p.sources {
		f.chancy = f.chancy || slices.ContainsFunc(source.Triggers, func(t *ir.Trigger) bool {
			return t.If != nil && t.If.Body.Random || t.For != nil && t.For.Body.Random
		})
	}
	return f
}

func (f *foresight) of(t *tallied, b *build) prospect {
	body := t.query.Body
	steady := !body.Stats.Meets(f.stats) && !body.Reads.Meets(f.cells)
	if !t.random && (t.times == 0 || !body.Random && (steady || !f.chancy)) {
		return prospect{certain: true}
	}
	var values []ir.Value
	if d, err := f.solver.Dist(context.Background(), t.query, b.start.Env()); err == nil && d.Len() <= mostForeseen {
		for i := range d.Len() {
			values = append(values, d.Value(i))
		}
		if steady {
			return prospect{values, len(values) == 1 && !t.random}
		}
	}
	switch typ := body.Type; {
	case typ.Kind == ir.Bool:
		values = []ir.Value{ir.OfBool(false), ir.OfBool(true)}
	case typ.Kind == ir.Row && typ.Table.Len() <= mostForeseen:
		values = typ.Table.Rows.Items()
	}
	return prospect{values: values}
}
