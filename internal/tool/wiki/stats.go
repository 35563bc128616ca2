package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study/explore"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// luckSources is the chapter on what luck is, and where it comes from.
func (g *guide) luckSources() blocks {
	var list page.List
	var told []string
	for _, v := range g.stats {
		if visible(v) {
			g.placed[v], told = true, append(told, v.Name)
			if about := page.Join(" ", page.Plain(g.Doc(&v.Info)), g.facts(v), g.seeAlso(&v.Info), g.inCode(&v.Info)); about != nil || g.mark(v) != nil {
				list = append(list, page.Join(": ", slices.Concat(g.Unlinked(&v.Info).Strong(), g.mark(v)), about))
			}
		}
	}
	var out blocks
	if list != nil {
		out = blocks{list}
	}
	for _, rule := range g.study.Rules {
		if g.wants(rule) && g.combinesLuck(rule) {
			g.placed[rule], told = true, append(told, rule.Name)
			out = slices.Concat(out, g.definition(rule), g.about(rule))
		}
	}
	sources := slices.DeleteFunc(slices.Clone(g.study.Sources), func(s *ir.Source) bool {
		return !visible(s) || !anyChange(func(c *ir.Change) bool { return slices.Contains(g.stats, c.Stat) }, s)
	})
	if len(sources) == 0 {
		return g.chapter(sourcesID, g.Say("What luck is"), out, told...)
	}
	var stacking page.Text
	if len(sources) > 1 || sources[0].Triggers != nil && sources[0].Changes != nil {
		stacking = g.Say("All bonuses add up.")
	}
	if anyChange(func(c *ir.Change) bool { return c.Multiply && slices.Contains(g.stats, c.Stat) }, sources...) {
		stacking = page.Join(" ", stacking, g.Say("A bonus marked × multiplies the total, whatever the order in which you gain them."))
	}
	tables, listed := g.sourceTables(sources)
	return g.chapter(sourcesID, g.Say("Where luck comes from"), slices.Concat(out, tables, say(stacking)), append(told, listed...)...)
}

// combinesLuck reports whether a rule only joins several luck stats into a number for other rules.
func (g *guide) combinesLuck(rule *ir.Rule) bool {
	n := rule.Body
	other := func(i int32) bool { return !slices.Contains(g.stats, g.study.Stat(int(i))) }
	return n.Fixed() && n.Type.Kind == ir.Number && len(rule.Params) == 0 && len(n.Reads) == 0 && !g.study.IsTop(rule) &&
		len(n.Stats) > 1 && !slices.ContainsFunc(n.Stats, other) && !slices.ContainsFunc(rule.Calls, func(r *ir.Rule) bool { return g.placed[r] })
}

// facts says where a stat starts and stops.
func (g *guide) facts(v *ir.Var) page.Text {
	var facts []page.Text
	switch {
	case v.Type.Kind == ir.Bool && v.Default.Bool():
		facts = append(facts, g.Say("It is on at first."))
	case v.Type.Kind == ir.Bool:
		facts = append(facts, g.Say("It is off at first."))
	case v.Type.Kind != ir.Number || v.Default.Num().Sign() != 0 || g.opts.Only != "":
		facts = append(facts, g.Say("It starts at {0}.", g.valueOf(v, v.Default)))
	}
	if limits := g.limits(v); limits != nil {
		facts = append(facts, g.Say("It can be {0}.", limits))
	} else if g.sourcesOf(v) != nil {
		facts = append(facts, g.Say("It has no cap."))
	}
	return page.Join(" ", append(facts, g.reach(v), g.needsLuck(v))...)
}

// reach says what several sources can make of a stat, short of its limits. A total of guesses or of live amounts is left unsaid.
func (g *guide) reach(v *ir.Var) (text page.Text) {
	sources := g.sourcesOf(v)
	if len(sources) == 0 || len(sources) == 1 && sources[0].Copies == 1 && sources[0].Triggers == nil ||
		slices.ContainsFunc(sources, func(s *ir.Source) bool { return g.guessesUnder(s) != nil }) ||
		anyChange(func(c *ir.Change) bool { return c.Stat == v && c.Live != nil }, sources...) {
		return nil
	}
	lo, hi := explore.Reach(g.study.Program, v)
	if v.Default.Num().Less(hi) && (!v.Domain.Limited || hi.Less(v.Domain.Hi)) {
		text = g.Say("With every source at its best, it comes to {0}.", g.valueOf(v, ir.OfNum(hi)))
	}
	if lo.Less(v.Default.Num()) && (!v.Domain.Limited || v.Domain.Lo.Less(lo)) {
		text = page.Join(" ", text, g.Say("With every source at its worst, it falls to {0}.", g.valueOf(v, ir.OfNum(lo))))
	}
	return text
}

// needsLuck says of a stat that only works on luck that it does.
func (g *guide) needsLuck(v *ir.Var) page.Text {
	i := slices.IndexFunc(g.boosters, func(b survey.Booster) bool { return b.Stat == v })
	if i < 0 {
		return nil
	}
	name, lucks := page.Plain(g.Title(&v.Info)), names(g, g.study.Lucks)
	if coverage := g.boosters[i].Coverage; !coverage.Complete() {
		return g.Say("{0} seems to need base luck: with {1} at 0, it changed no odds {2}.", name, lucks, g.tried(coverage))
	}
	return g.Say("{0} does nothing without base luck: with {1} at 0, it changes no odds.", name, lucks)
}

func (g *guide) valueOf(v *ir.Var, value ir.Value) page.Text {
	return g.Value(show.FormatOfVar(v), value)
}

// start writes a default.
func (g *guide) start(v *ir.Var) page.Text {
	if v.Per == nil {
		return g.valueOf(v, v.Default)
	}
	return g.Say("{0} for each {1} in {2}", g.valueOf(v, v.Start()), page.Plain(g.Term(v.Per.Columns[0].Name)), g.Mention(v.Per))
}

// limits writes the values that a variable allows, if it has limits.
func (g *guide) limits(v *ir.Var) page.Text {
	switch d := v.Domain; {
	case d.Each != nil:
		return g.limits(&ir.Var{Type: v.Type.Elem, Domain: *d.Each, Unit: v.Unit})
	case d.WholeTable:
		return g.Say("any of {0}", g.Mention(v.Type.Table))
	case d.Items != nil:
		return g.Say("any of {0}", g.valueOf(v, ir.OfList(d.Items)))
	case d.Limited:
		return g.Say("from {0} to {1}", g.valueOf(v, ir.OfNum(d.Lo)), g.valueOf(v, ir.OfNum(d.Hi)))
	}
	return nil
}

func anyChange(is func(*ir.Change) bool, sources ...*ir.Source) bool {
	return slices.ContainsFunc(slices.Collect(flow.Changes(sources...)), is)
}

func (g *guide) sourcesOf(v *ir.Var) []*ir.Source {
	if g.sources == nil {
		g.sources = map[*ir.Var][]*ir.Source{}
		for _, s := range g.study.Sources {
			for _, stat := range flow.StatsChanged(s) {
				g.sources[stat] = slices.Compact(append(g.sources[stat], s))
			}
		}
	}
	return g.sources[v]
}

// otherStats is the section on the stats and states that have none of their own.
func (g *guide) otherStats(vars []*ir.Var) blocks {
	heading := page.Heading{Level: 3, ID: otherStatsID, Text: g.Say("Stats and counters").String()}
	var rows [][]page.Text
	for _, v := range vars {
		heading.Also = append(heading.Also, v.Name)
		rows = append(rows, []page.Text{slices.Concat(g.Unlinked(&v.Info), g.mark(v)), g.start(v), g.limits(v), page.Join(" ", page.Plain(g.Doc(&v.Info)), g.seeAlso(&v.Info), g.inCode(&v.Info))})
	}
	if rows == nil {
		return nil
	}
	return append(blocks{heading}, table([]page.Text{g.Say("Name"), g.Say("At first"), g.Say("Can be"), g.Say("What it is")}, rows)...)
}
