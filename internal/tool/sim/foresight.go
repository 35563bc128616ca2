package sim

import (
	"context"

	"github.com/luck-engine/luck/internal/flow"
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
	random       bool       // they may change differently in each
}

func newForesight(p *plan) *foresight {
	f := &foresight{solver: solve.New(p.Pack.Program(), solve.Limits{Cases: 20 * mostForeseen, Work: 20_000_000})}
	for _, v := range p.moving {
		f.stats = append(f.stats, int32(v.Index))
	}
	for _, l := range p.lines {
		byChance, changes := l.Timing == ir.AboutEvery, true
		if l.Tally != nil {
			body := l.Tally.Body
			f.cells, byChance, changes = ir.Union(f.cells, body.Sets), byChance || body.Random, len(body.Sets) > 0
		} else if s := l.Setting; s != nil && s.Var != nil && s.Var.IsState {
			f.cells = ir.Union(f.cells, ir.Indexes{int32(s.Var.Cell())})
		} else if s != nil && s.Source != nil {
			f.stats = ir.Union(f.stats, ir.Indexes{int32(s.Source.Rank.Index)})
		}
		f.random = f.random || byChance && changes
	}
	for _, clause := range flow.Clauses(p.sources...) {
		f.random = f.random || clause.Body.Random
	}
	return f
}

func (f *foresight) of(t *tallied, b *build) prospect {
	body := t.query.Body
	steady := !body.Stats.Meets(f.stats) && !body.Reads.Meets(f.cells)
	if !t.random && (t.times == 0 || !body.Random && (steady || !f.random)) {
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
