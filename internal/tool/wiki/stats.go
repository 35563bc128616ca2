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

// luckStats is the chapter on what luck is.
func (g *guide) luckStats() (out blocks) {
	for _, v := range g.stats {
		if visible(v) {
			out = append(out, g.section(v)...)
		}
	}
	for _, rule := range g.study.Rules {
		if visible(rule) && g.combinesLuck(rule) {
			out = append(out, g.headed(rule, g.definition(rule))...)
		}
	}
	return g.chapter(statsID, g.Say("What luck is"), out)
}

// combinesLuck reports whether a rule only joins several luck stats into a number for other rules.
func (g *guide) combinesLuck(rule *ir.Rule) bool {
	n := rule.Body
	other := func(i int32) bool { return !slices.Contains(g.stats, g.study.Stat(int(i))) }
	return n.Fixed() && n.Type.Kind == ir.Number && len(rule.Params) == 0 && len(n.Reads) == 0 && !g.study.IsTop(rule) &&
		len(n.Stats) > 1 && !slices.ContainsFunc(n.Stats, other) && !slices.ContainsFunc(rule.Calls, func(r *ir.Rule) bool { return g.placed[r] })
}

func (g *guide) stat(v *ir.Var) blocks {
	facts := []page.Text{g.Say("It starts at {0}.", g.valueOf(v, v.Default))}
	if v.Type.Kind == ir.Bool && v.Default.Bool() {
		facts[0] = g.Say("It is on at first.")
	} else if v.Type.Kind == ir.Bool {
		facts[0] = g.Say("It is off at first.")
	}
	if limits := g.limits(v); limits != nil {
		facts = append(facts, g.Say("It can be {0}.", limits))
	}
	if sources := slices.DeleteFunc(g.sourcesOf(v), func(s *ir.Source) bool { return !visible(s) }); len(sources) > 0 {
		facts = append(facts, g.Say("It comes from {0}.", names(g, sources)))
	}
	return slices.Concat(say(facts...), say(g.needsLuck(v)))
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

func (g *guide) sourcesOf(stats ...*ir.Var) (found []*ir.Source) {
	for _, s := range g.study.Sources {
		if anyChange(func(c *ir.Change) bool { return slices.Contains(stats, c.Stat) }, s) {
			found = append(found, s)
		}
	}
	return found
}

// stacking is the section on how the sources of luck combine, and where they stop.
func (g *guide) stacking(sources []*ir.Source) blocks {
	var rules page.List
	if slices.ContainsFunc(sources, func(s *ir.Source) bool { return len(s.Triggers) > 0 }) {
		rules = append(rules, g.Say("All that your sources and their buffs give is added up."))
	} else {
		rules = append(rules, g.Say("All that your sources give is added up."))
	}
	multiplies := func(c *ir.Change) bool { return c.Multiply && slices.Contains(g.stats, c.Stat) }
	if anyChange(multiplies, sources...) {
		rules = append(rules, g.Say("Everything marked × multiplies that sum, whatever the order in which you gained it."))
	}
	for _, v := range g.stats {
		if !visible(v) || len(g.sourcesOf(v)) == 0 {
			continue
		}
		value := func(x ir.Value) page.Text { return g.valueOf(v, x) }
		name := g.Mention(v)
		limit := g.Say("{0} has no cap.", name)
		if v.Domain.Limited {
			limit = g.Say("{0} is capped at {1}, and never falls below {2}.", name, value(ir.OfNum(v.Domain.Hi)), value(ir.OfNum(v.Domain.Lo)))
		}
		lo, hi := explore.Reach(g.study.Program, v)
		if anyChange(func(c *ir.Change) bool { return c.Stat == v && c.Live != nil }, g.study.Sources...) {
			lo, hi = v.Default.Num(), v.Default.Num() // its reach is only an estimate
		}
		if v.Default.Num().Less(hi) && (!v.Domain.Limited || hi.Less(v.Domain.Hi)) {
			limit = page.Join(" ", limit, g.Say("With every source at its best, it comes to {0}.", value(ir.OfNum(hi))))
		}
		if lo.Less(v.Default.Num()) && (!v.Domain.Limited || v.Domain.Lo.Less(lo)) {
			limit = page.Join(" ", limit, g.Say("With every source at its worst, it falls to {0}.", value(ir.OfNum(lo))))
		}
		rules = append(rules, limit)
	}
	return blocks{page.Heading{Level: 3, ID: stackingID, Text: g.Say("Stacking and caps").String()}, rules}
}

// otherStats is the section on the stats and states that have none of their own.
func (g *guide) otherStats(vars []*ir.Var) blocks {
	heading := page.Heading{Level: 3, ID: otherStatsID, Text: g.Say("Stats and counters").String()}
	var rows [][]page.Text
	for _, v := range vars {
		heading.Also = append(heading.Also, v.Name)
		rows = append(rows, []page.Text{g.Unlinked(&v.Info), g.start(v), g.limits(v), g.brief(&v.Info)})
	}
	if rows == nil {
		return nil
	}
	return append(blocks{heading}, table([]page.Text{g.Say("Name"), g.Say("At first"), g.Say("Can be"), g.Say("What it is")}, rows)...)
}
