package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study/explore"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// variations follow a table along luck: what a multiplier or a choice of weapon does to it.
func (g *guide) variations(rule *ir.Rule, w *survey.Sweep, inSight bool) (out blocks) {
	for _, b := range g.boosters {
		if rule.Body.Stats.Has(b.Stat.Index) && visible(b.Stat) && inSight {
			out = append(out, g.multiplier(rule, w, b.Stat)...)
		}
	}
	if each := g.study.EachChoice(rule, w); each != nil {
		caption := g.Say("{0}, for each choice of {1}:", g.leadOf(each), g.Mention(each.Cases))
		out = slices.Concat(out, say(caption), g.casesTable(each, func(i int) page.Text { return g.valueOf(each.Cases, each.Measures[i].Case) }))
	}
	return out
}

// leadOf names the one measure that a sweep has for each of its cases.
func (g *guide) leadOf(w *survey.Sweep) page.Text {
	return capital(page.Join(", ", g.subject(new(survey.Sweep), w.Measures[0]), g.statistic(w.Measures[0])))
}

func (g *guide) casesTable(w *survey.Sweep, label func(i int) page.Text) blocks {
	var rows [][]page.Text
	for at, m := range w.Measures {
		row := []page.Text{label(at)}
		for _, i := range w.Shown {
			row = append(row, g.figure(w, m, i))
		}
		rows = append(rows, row)
	}
	return table(g.head(w), rows)
}

// multiplier is a table of what a stat that works on luck does to the odds: by rank, if it has just one source.
func (g *guide) multiplier(rule *ir.Rule, like *survey.Sweep, v *ir.Var) blocks {
	const mostRows = 5
	var source *ir.Source
	var ranks []ir.Value
	values := explore.Evenly(g.study.Dim(v).Values(), mostRows)
	if all := g.sourcesOf(v); len(all) == 1 && visible(all[0]) && all[0].Triggers == nil && all[0].Changes[0].Live == nil && len(all[0].Changes) == 1 {
		source, values = all[0], nil
		ranks = explore.Ranks(source).Values
		ranks = ir.Distinct(explore.Evenly(ranks, mostRows), ranks[:2])
		for _, rank := range ranks {
			n, _ := rank.Num().Int64()
			total, _ := explore.Total(v, v.Default.Num(), explore.Holding{Source: source, Rank: int(n), Copies: 1})
			values = append(values, ir.OfNum(v.Domain.Clamp(total)))
		}
	}
	w := g.study.Across(rule, like, v, values)
	if w == nil {
		return nil
	}
	if source == nil {
		return slices.Concat(say(g.Say("{0}, as {1} rises:", g.leadOf(w), g.Mention(v))), g.casesTable(w, func(i int) page.Text { return g.valueOf(v, values[i]) }))
	}
	caption := slices.Concat(g.Say("{0}, at each rank of {1}:", g.leadOf(w), g.Mention(source)), g.mark(source))
	return slices.Concat(say(caption), g.casesTable(w, func(i int) page.Text {
		return page.Join(" ", g.Say("Rank {0}", g.Value("", ranks[i])), page.Bracketed(g.valueOf(v, values[i])))
	}))
}

// example works out the page's first weighted pick at one value of luck, after the short table that it picks from.
func (g *guide) example(rule *ir.Rule) blocks {
	at := slices.IndexFunc(g.effectsOn(rule), func(e survey.Effect) bool { return e.Sweep != nil })
	if at < 0 || g.exampleGiven || g.study.IsLong() {
		return nil
	}
	w := g.effectsOn(rule)[at].Sweep
	e := g.study.Example(rule, w)
	if e == nil {
		return nil
	}
	var out blocks
	if t := rule.Body.Type; t.Kind == ir.Row && g.wants(t.Table) && g.opts.Only == "" {
		out = slices.Concat(g.heading(t.Table), g.about(t.Table), g.data(t.Table))
	}
	g.exampleGiven = true
	var rows [][]page.Text
	for _, item := range e.Items {
		weight, worked := g.Number("", item.Weight), g.Worked(item.Node, e.Machine, item.Locals)
		if worked.String() == weight.String() {
			worked = nil
		}
		rows = append(rows, []page.Text{g.Value(show.Format(rule.Unit), item.Item), worked, weight, g.Chance(item.Weight.Div(e.Total))})
	}
	rows = append(rows, []page.Text{g.Say("Total").Strong(), nil, g.Number("", e.Total).Strong(), g.Chance(num.One).Strong()})
	return slices.Concat(out,
		say(g.Say("Example.").Strong(), g.Say("At {0} {1}, each chance is a weight divided by the total:", g.variable(w.Along), g.valueOf(w.Along, e.At))),
		table([]page.Text{g.Say("Result"), g.Say("Working"), g.Say("Weight"), g.Say("Chance")}, rows))
}
