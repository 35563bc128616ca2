package audit

import (
	"math"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stack"
)

// fewLists are the limits within which every list of a rule without state is followed.
var fewLists = solve.Limits{Cases: 20_000, Work: 50_000_000}

// solve returns the ways for one roll to go.
func (m *model) solve(s *situation, env *eval.Env) (found []branch, err error) {
	if m.items != nil && !m.byHaul && !m.byItem {
		if !m.replays() {
			_, err = solve.New(m.program, fewLists).Dist(m.ctx, s.query, env, s.args...)
		}
		m.byItem, m.byHaul = diag.IsLimit(err), !diag.IsLimit(err)
	}
	if m.byItem {
		drops, err := m.solveDrops(s, env)
		for _, d := range drops {
			found = append(found, branch{m.outcomes.id(d.Item), hypothesis{p: itemChance(d.Chance.Float64(), d.Chance.Equal(num.One))}})
		}
		return found, err
	}
	add := func(v ir.Value, end hypothesis) {
		if m.items != nil && !s.other && err == nil {
			v, err = m.items.haulOf(v, m.withAmounts)
		}
		found = append(found, branch{m.outcomes.id(v), end})
	}
	if m.replays() {
		steps, failed := m.solver.Steps(m.ctx, s.query, env, s.args...)
		for _, step := range steps {
			add(step.Value, hypothesis{string(solve.AppendKey([]byte{1}, step.Env, m.cells)), step.Env, max(tiny, step.P.Float64())})
		}
		return found, m.explain(failed, err)
	}
	d, failed := m.solver.Dist(m.ctx, s.query, env, s.args...)
	for i := 0; failed == nil && i < d.Len(); i++ {
		add(d.Value(i), hypothesis{p: max(tiny, d.Float(i))})
	}
	return found, m.explain(failed, err)
}

// itemChance keeps rounding from making an item certain or impossible, or a certain one less.
func itemChance(p float64, certain bool) float64 {
	if certain {
		return 1
	}
	return min(max(p, tiny), math.Nextafter(1, 0))
}

// explain returns the solver's error, with a way round a limit, or else another error.
func (m *model) explain(failed, other error) error {
	if failed == nil {
		return other
	}
	if m.items == nil || !diag.IsLimit(failed) {
		return failed
	}
	return diag.All(failed)[0].Hintf("Every list that it can give must be followed here. Take one item: give a condition for it, and pass --has COLUMN=ITEM.")
}

// solveDrops returns the drop table of a roll, but for the items that the log leaves out.
func (m *model) solveDrops(s *situation, env *eval.Env) (kept []stack.Drop, _ error) {
	drops, err := m.solver.Drops(m.ctx, s.query, m.items.fields, env, s.args...)
	for _, d := range drops {
		if !m.items.isIgnored(d.Item.Plain()) {
			kept = append(kept, d)
		}
	}
	return kept, err
}

// drops returns the drop table behind a forecast of a rule without state, by item.
func (m *model) drops(f *forecast) (map[int]stack.Drop, error) {
	if f.drops == nil {
		start := m.start.hypotheses[0].env
		drops, err := m.solveDrops(f.situation, &eval.Env{Stats: f.situation.stats, State: start.State, Bags: start.Bags})
		if err != nil {
			return nil, err
		}
		f.drops = map[int]stack.Drop{}
		for _, d := range drops {
			f.drops[m.outcomes.id(d.Item)] = d
		}
	}
	return f.drops, nil
}

// itemOdds returns the chance of each item under a forecast.
func (m *model) itemOdds(f *forecast) *forecast {
	if f.items != nil {
		return f.items
	}
	if f.items = f; !m.byItem {
		f.items = &forecast{byOutcome: map[int]int{}, situation: f.situation}
		hauls := map[int]int{}
		for _, p := range f.predictions {
			for _, item := range m.outcomes.values[p.outcome].Items() {
				id := m.outcomes.id(item)
				f.items.add(branch{id, hypothesis{p: p.p}}, false)
				hauls[id]++
			}
		}
		for i, p := range f.items.predictions {
			f.items.predictions[i].p = itemChance(p.p, hauls[p.outcome] == len(f.predictions))
		}
	}
	for _, p := range f.items.predictions {
		if p.p == 1 {
			f.items.certain = append(f.items.certain, p.outcome)
		}
	}
	return f.items
}
