package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// haste divides the work that the solver gets for a rule that it has failed on.
const haste = 20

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
	if s.tooHard[rule] != nil {
		ladder.Limits.Work = max(1, cmp.Or(s.limits.Work, solve.DefaultWork)/haste)
	}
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
		if table.At = option; table.Accuracy == study.Sampled && c.Tables == nil && s.tooHard[rule] == nil {
			s.tooHard[rule] = diag.Limitf(rule.Span, "%s takes too much work to solve exactly", rule.Name).Hintf("Raise --max-work.")
		}
		c.Tables = append(c.Tables, table)
	}
	return c
}

// describeDrops measures the items of a drop table that change along a sweep, or else them all.
func describeDrops(all study.Series) (d study.Description) {
	measures, varies := explore.ByItem(all).ItemMeasures(math.MaxInt), all.Varies()
	for i, m := range measures {
		if (Varies(m) || !varies) && (m.Statistic != study.CountOf || !follows(m, measures[i-1])) {
			d.Measures = append(d.Measures, m)
		}
	}
	d.Measures = study.TopK(d.Measures, study.MostOutcomes, func(m study.Measure) float64 { return max(m.Growth(), 1/m.Growth()) })
	for i, m := range d.Measures {
		lead := d.Measures[d.Lead]
		if m.Growth() > lead.Growth() && (m.Statistic.IsChance() || !lead.Statistic.IsChance() || lead.Growth() <= 1) {
			d.Lead = i
		}
	}
	return d
}

// describeByField counts, in a list of records, each name that a field can hold: so many rare cards, and
// not so many rare whips. It keeps the counts that change along a sweep, and has none for any other result.
func describeByField(all study.Series, t *ir.Type) (d study.Description) {
	if t.Kind != ir.List || t.Elem.Kind != ir.Record || all.IsCertain() {
		return d
	}
	for _, slot := range t.Elem.Shape.Written {
		if kind := t.Elem.Fields[slot].Kind; kind != ir.Text && kind != ir.Row {
			continue
		}
		var names []ir.Value
		lists := make(study.Series, len(all))
		for i, a := range all {
			lists[i] = a.Map(func(records ir.Value) ir.Value {
				var column []ir.Value
				for _, record := range records.Items() {
					column = append(column, record.Items()[slot])
				}
				slices.SortFunc(column, ir.Compare)
				return ir.OfList(column)
			})
		}
		if len(all) > 1 && !lists.Varies() {
			continue
		}
		for _, list := range lists.Outcomes() {
			names = append(names, list.Items()...)
		}
		if names = ir.Distinct(names); len(names) > study.MostOutcomes {
			return study.Description{}
		}
		for _, m := range lists.Measures(study.Subject{}.Field(t.Elem.Shape.Names[slot]), study.CountOf, names...) {
			if len(all) > 1 && !Varies(m) {
				continue
			}
			if d.Measures = append(d.Measures, m); m.Growth() > d.Measures[d.Lead].Growth() {
				d.Lead = len(d.Measures) - 1
			}
		}
	}
	return d
}

// follows reports whether an item's mean amount says little more than its chance, which changes.
func follows(mean, chance study.Measure) bool {
	const slack = 1.25
	var amounts []float64
	for i, p := range chance.Figures {
		if p.Float() > 0 {
			amounts = append(amounts, mean.Figures[i].Float()/p.Float())
		}
	}
	return Varies(chance) && amounts != nil && slices.Max(amounts) < slack*slices.Min(amounts)
}
