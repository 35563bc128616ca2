package sim

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
)

// mostForeseen bounds the outcomes that are listed for being possible.
const mostForeseen = 1000

// prospect is what is known of a tally apart from its counts.
type prospect struct {
	values  []ir.Value // that may come; there may be more
	certain bool       // every run must count the same
}

// foresight is what the scenario's text tells of its runs.
type foresight struct {
	stats, cells ir.Indexes // that may change during a run
	random       bool       // they may change differently in each
	places       [][]place  // of each tally
}

// place is a statement that may be reached, and what decides how often it is.
type place struct {
	*statement
	byChance bool // a draw does, or decides what it sees
	byMemory bool // stats or state do
}

func newForesight(p *plan) *foresight {
	f := &foresight{places: make([][]place, len(p.tallies))}
	for _, v := range p.moving {
		f.stats = append(f.stats, int32(v.Index))
	}
	for _, l := range slices.Concat(p.lines, p.atEnd) {
		f.random = f.random || p.until != nil && l.Timing == ir.AboutEvery // the goal is tested at its moments
		f.survey(l.body, place{byChance: l.Timing == ir.AboutEvery, byMemory: l.Period != nil || p.until != nil && l.Timing != ir.AtEnd})
	}
	for _, clause := range flow.Clauses(p.sources...) {
		f.random = f.random || clause.Body.Random
	}
	return f
}

func (f *foresight) survey(body []statement, at place) {
	for i := range body {
		s := &body[i]
		at.statement = s
		var x ir.Effects
		if s.X != nil {
			x = s.X.Body.Effects
		}
		f.cells = ir.Union(f.cells, x.Sets)
		if v := s.Setting.Var; v != nil && v.IsState {
			f.cells = ir.Union(f.cells, cellsOf(v))
		}
		changes := len(x.Sets) > 0 || s.Action != ir.Tally && s.Action != ir.Keep && s.Action != ir.Choose
		f.random = f.random || changes && (at.byChance || x.Random)
		inside := place{s, at.byChance || x.Random, at.byMemory || !x.Constant()}
		switch s.Action {
		case ir.Tally:
			f.places[s.tally] = append(f.places[s.tally], at)
		case ir.Keep:
			at = inside
		case ir.Choose:
			f.survey(s.then, inside)
			f.survey(s.otherwise, inside)
		}
	}
}

func cellsOf(state *ir.Var) (cells ir.Indexes) {
	if state.Per == nil {
		return ir.Indexes{int32(state.Cell())}
	}
	for _, row := range state.Rows {
		cells = append(cells, int32(row.Cell()))
	}
	return cells
}

// isSteady reports whether nothing that a node reads changes during a run.
func (f *foresight) isSteady(n *ir.Node) bool {
	return !n.Stats.Meets(f.stats) && !n.Reads.Meets(f.cells)
}

// prospectOf is given the results that the solver found for some statements.
func (f *foresight) prospectOf(tally int, possible map[*statement][]ir.Value) prospect {
	all := prospect{certain: true}
	for _, at := range f.places[tally] {
		one := f.prospectAt(at, possible[at.statement])
		all = prospect{append(all.values, one.values...), all.certain && one.certain}
	}
	all.values = ir.Distinct(all.values)
	return all
}

func (f *foresight) prospectAt(at place, values []ir.Value) prospect {
	body := at.X.Body
	steady, regular := f.isSteady(body), !at.byChance && !(at.byMemory && f.random)
	if regular && !body.Random && (steady || !f.random) {
		return prospect{certain: true}
	}
	if values != nil && steady && len(body.Locals) == 0 {
		return prospect{values, len(values) == 1 && regular}
	}
	switch typ := body.Type; {
	case typ.Kind == ir.Bool:
		values = []ir.Value{ir.OfBool(false), ir.OfBool(true)}
	case typ.Kind == ir.Row && typ.Table.Len() <= mostForeseen:
		values = typ.Table.Rows.Items()
	}
	return prospect{values: values}
}
