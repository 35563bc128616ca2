package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// Chest is the drop table of a rule at its defaults, or one for each of its Cases.
type Chest struct {
	Sweep  // which has no measures
	Tables study.DropTables
}

// Chest returns a rule's drop tables, or nil unless it rolls a list of stacks and they can be found.
func (s *Study) Chest(rule *ir.Rule) *Chest {
	fields := s.Stacks(rule)
	if fields == nil || s.OpenParam(rule) != nil {
		return nil
	}
	c := new(Chest)
	s.hold(&c.Sweep, rule, nil)
	ladder := s.scene.Ladder()
	ladder.Limits, ladder.Estimates = s.limits, s.estimates
	ladder.Work = longRunWork
	for _, option := range s.cases(&c.Sweep) {
		setup, env := slices.Concat(c.Given, option), eval.NewEnv(s.Program)
		explore.Write(&env, setup)
		table, err := ladder.Drops(s.ctx, &rule.Query, fields, &env, true, s.Arguments(rule, setup)...)
		if err != nil {
			if diag.IsLimit(err) {
				s.fail(rule, setup.Shown().Blame(err))
			}
			return nil
		}
		table.At = option
		c.Tables = append(c.Tables, table)
	}
	return c
}

// addDrops measures the items of a drop table that change along the sweep, or else them all.
func (w *Sweep) addDrops(all study.Series) {
	items := explore.Tables(all...).ByItem()
	solved := func(rows study.ItemRows) (known study.ItemRows) {
		for i, row := range rows {
			if all[i] != nil {
				known = append(known, row)
			}
		}
		return known
	}
	if all.Varies() {
		items = slices.DeleteFunc(items, func(rows study.ItemRows) bool { return !solved(rows).Varies() })
	}
	add := func(m study.Measure) {
		for i := range m.Figures {
			if all[i] == nil {
				m.Figures[i] = study.Figure{}
			}
		}
		w.Measures = append(w.Measures, Measure{Measure: m})
	}
	items = study.Tallest(items, mostOutcomes, func(rows study.ItemRows) float64 { return rows.Chances().Peak() })
	var leader study.ItemRows
	for _, rows := range items {
		known := solved(rows)
		if leader == nil || gainsMore(known, leader) {
			leader, w.Lead = known, len(w.Measures)
		}
		sameChance := !known.ChanceVaries()
		if !sameChance || !known.Varies() {
			add(rows.Chances())
		}
		if sameChance && known.Varies() || slices.ContainsFunc(known, func(row study.DropRow) bool { return changesRange(known, row) }) {
			add(rows.Means())
		}
	}
}

// changesRange reports whether an item's most at one point is not what it is at the first at which it drops.
func changesRange(rows study.ItemRows, row study.DropRow) bool {
	first := slices.IndexFunc(rows, func(row study.DropRow) bool { return row.Min.Kind() != ir.Never })
	return row.Min.Kind() != ir.Never && !row.Max.Equal(rows[first].Max)
}

// gainsMore reports whether one item's average grows by a greater factor than another's.
func gainsMore(a, b study.ItemRows) bool {
	last := len(a) - 1
	return b[last].Mean.Num().Mul(a[0].Mean.Num()).Less(a[last].Mean.Num().Mul(b[0].Mean.Num()))
}
