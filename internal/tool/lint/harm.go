package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stack"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// figureCost is the work of finding one figure of a result.
const figureCost = 200

// sample is a rule's answer at a point, exact or estimated, and its metrics once they are needed.
type sample struct {
	*study.Answer
	at       explore.Point
	measures []study.Measure
}

// metrics measures what luck should raise in a result, or in one of its fields.
func metrics(s study.Series, of study.Subject, t *ir.Type) (all []study.Measure) {
	switch {
	case of.Fields == nil && t.Kind == ir.Bool:
		return s.Measures(of, study.Success, ir.Value{})
	case of.Fields == nil && t.Kind == ir.Number:
		return s.Measures(of, study.Mean, ir.Value{})
	case isRanked(t):
		rows := slices.Clone(t.Table.Rows.Items())
		slices.Reverse(rows)
		return s.Of(of).Measures(of, study.AtLeast, rows...)
	case t.Kind == ir.Record:
		for i, field := range t.Fields {
			all = append(all, metrics(s, of.Field(t.Shape.Names[i]), field)...)
		}
	}
	return all
}

func (t *trend) measure(s *sample) []study.Measure {
	if s.measures == nil {
		s.measures = metrics(study.Series{s.Answer}, study.Subject{}, t.rule.Body.Type)
		if s.Dist != nil {
			t.budget.Spend(figureCost * int64(len(s.measures)+s.Dist.Len()))
		}
	}
	return s.measures
}

// weigh notes any harm that a step of luck does, and reports whether there is some.
func (t *trend) weigh(before, now *sample) bool {
	harm := ""
	if tables := (study.Series{before.Answer, now.Answer}).Tables(); tables != nil {
		harm = t.harmToDrops(tables.ByItem())
	} else if t.metrics != nil && before.Drops == nil && now.Drops == nil {
		harm = t.harmToMetrics(t.measure(before), t.measure(now))
	}
	if harm != "" {
		format := show.Format(t.stat.Unit)
		from, to := format.Value(t.value(before.at[t.dim])), format.Value(t.value(now.at[t.dim]))
		t.harmed, t.harm = now.at, fmt.Sprintf("%s as %s goes from %s to %s", harm, t.stat.Name, from, to)
	}
	return harm != ""
}

func (t *trend) harmToMetrics(before, now []study.Measure) string {
	for i, m := range now {
		was, is := before[i].Figures[0], m.Figures[0]
		if is.Versus(was) != worseWay(t.rule) {
			continue
		}
		name := strings.Join(slices.Concat([]string{t.rule.Name}, m.Fields), ".")
		switch table, rank := m.Outcome.Row(); {
		case m.Statistic == study.Mean:
			return change("the mean of "+name+" goes", show.Format(t.rule.Unit), was, is)
		case m.Statistic == study.Success:
			return change("the odds of "+name+" go", show.Percent, was, is)
		case rank == table.Len()-1:
			return change("the odds that "+name+" is "+m.Outcome.Brief()+" go", show.Percent, was, is)
		}
		return change("the odds that "+name+" is "+m.Outcome.Brief()+" or better go", show.Percent, was, is)
	}
	return ""
}

// harmToDrops says how a step of luck makes a chest's drop table worse, or returns "".
// Luck may well trade one item for another, so that counts only if the items are
// ranked. Otherwise some item must clearly lose, and no amount even seem to gain.
func (t *trend) harmToDrops(items []study.ItemRows) (harm string) {
	t.budget.Spend(2 * figureCost * int64(len(items)))
	if isRanked(t.chest.ItemType()) {
		if harm := t.harmToRanks(items); harm != "" {
			return harm
		}
	}
	for _, rows := range items {
		was, is, what := rows[0], rows[1], rows[0].Item.Brief()+" from "+t.rule.Name+" goes"
		chance, mean := is.Chance.Versus(was.Chance), is.Mean.Versus(was.Mean)
		switch worse := worseWay(t.rule); {
		case chance == -worse || is.Mean.Num().Cmp(was.Mean.Num()) == -worse:
			return ""
		case chance == worse && (mean != worse || t.chest.Count == stack.NoField):
			harm = cmp.Or(harm, change("the chance of "+what, show.Percent, was.Chance, is.Chance))
		case mean == worse:
			harm = cmp.Or(harm, change("the mean amount of "+what, show.Plain, was.Mean, is.Mean))
		}
	}
	return harm
}

// harmToRanks judges the mean amount of each rank or better. The worst rank is
// left out, since less of everything may be only less junk.
func (t *trend) harmToRanks(items []study.ItemRows) string {
	slices.SortFunc(items, func(a, b study.ItemRows) int { return ir.Compare(b[0].Item, a[0].Item) })
	was := study.Figure{Value: ir.OfInt(0)}
	is := was
	for _, rows := range items {
		was, is = was.Plus(rows[0].Mean), is.Plus(rows[1].Mean)
		if _, rank := rows[0].Item.Row(); rank > 0 && is.Versus(was) == worseWay(t.rule) {
			return change("the mean amount of "+rows[0].Item.Brief()+" or better from "+t.rule.Name+" goes", show.Plain, was, is)
		}
	}
	return ""
}

func change(what string, format show.Format, from, to study.Figure) string {
	before, after := format.FiguresApart(from, to)
	return fmt.Sprintf("%s from %s to %s", what, before, after)
}

// worseWay returns the sign of a change for the worse.
func worseWay(rule *ir.Rule) int {
	if prefersLower(rule) {
		return 1
	}
	return -1
}

func prefersLower(rule *ir.Rule) bool { return rule.Note("better") == "lower" }
