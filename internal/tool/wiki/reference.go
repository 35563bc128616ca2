package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// unaffected is the chapter on what luck is proved to leave alone, apart from the helpers of what it changes.
func (g *guide) unaffected() (out blocks) {
	if len(g.study.Lucks) == 0 {
		return nil
	}
	read, inSources := flow.Uses{}, flow.Uses{}
	for _, rule := range g.study.Rules {
		read.Add(rule.Body)
	}
	for change := range flow.Changes(g.study.Sources...) {
		for _, use := range g.study.UsesIn(change.Span) {
			inSources[use.Decl] = true // as a constant, it is no mechanic of its own
		}
	}
	promised := flow.Uses{} // the game sets a stat, so it takes the pack's word that luck is no part of that
	for _, e := range g.study.Expects {
		if v := e.Axis.Var; e.Promise == ir.Ignores && slices.Contains(g.study.Lucks, v) {
			promised.Add(e.Body)
		}
	}
	var proved, idle []page.Text
	for _, decl := range g.study.Decls {
		info := decl.About()
		rule, isRule := decl.(*ir.Rule)
		switch {
		case !g.wants(decl) || isRule && g.serving[rule] && !isAnnotated(rule):
		case isRule && g.study.Reaches(rule.Body):
			if !g.isAffected(rule) {
				idle = append(idle, g.Label(info))
			}
		case isRule && !g.study.Affects(rule) && !(rule.Body.Constant() && inSources[rule]),
			(info.Keyword == "bag" || info.Keyword == "stat" && promised[decl]) && !read[decl] && !g.study.Affects(decl):
			proved = append(proved, g.Label(info))
		}
	}
	list := func(all []page.Text, sentence func(page.Text) page.Text) {
		const mostInSight = 30
		if len(all) > mostInSight {
			out = slices.Concat(out, say(sentence(g.some(all))), g.fold(g.Say("The whole list"), func() blocks { return say(g.And(all...)) }))
		} else if all != nil {
			out = append(out, say(sentence(g.And(all...)))...)
		}
	}
	list(proved, func(all page.Text) page.Text { return g.Say("This is proved: luck cannot change {0}.", all) })
	list(idle, func(all page.Text) page.Text {
		return g.Say("These read luck, but it never changes their odds, at any setting: {0}.", all)
	})
	return g.chapter(unaffectedID, g.Say("What luck does not affect"), out)
}

// reference has a section on each rule that has none yet, and on all that the page has named.
func (g *guide) reference() blocks {
	var sections blocks
	var vars []*ir.Var
	queue := slices.DeleteFunc(slices.Clone(g.study.Decls), func(decl ir.Decl) bool {
		keyword := decl.About().Keyword
		return keyword != "rule" && keyword != "bag" && keyword != "stat" && (keyword != "source" || len(g.study.Lucks) > 0)
	})
	for done := 0; len(queue) > 0 || done < len(g.Uses); queue = queue[1:] {
		queue, done = append(queue, g.Uses[done:]...), len(g.Uses)
		if !g.wants(queue[0]) {
			continue
		}
		switch decl := queue[0].(type) {
		case *ir.Var:
			vars, g.placed[decl] = append(vars, decl), true
			g.start(decl) // for the tables that these name
			g.limits(decl)
			for _, s := range g.sourcesOf(decl) {
				g.Mention(s)
			}
		case *ir.Rule, *ir.Table, *ir.Bag, *ir.Source:
			sections = append(sections, g.section(decl)...)
		}
	}
	sections = append(sections, g.otherStats(vars)...)
	for _, guess := range g.guessed {
		g.mark(guess) // so that every reason is listed
	}
	return append(sections, g.assumptions(3, g.Say("More that is assumed"))...)
}

// section tells all about one declaration.
func (g *guide) section(decl ir.Decl) blocks {
	out := slices.Concat(g.heading(decl), g.about(decl))
	switch decl := decl.(type) {
	case *ir.Var:
		return append(out, say(g.facts(decl), g.comesFrom(decl))...)
	case *ir.Source:
		return append(out, g.source(decl)...)
	case *ir.Table:
		return append(out, g.data(decl)...)
	case *ir.Bag:
		return append(out, g.Bag(decl))
	case *ir.Rule:
		t := &topic{Decl: decl, rule: decl, name: g.Label(&decl.Info)}
		if g.opts.Only != "" {
			t.gate = g.gateOf(decl)
			out = append(out, g.preface(t)...)
		}
		var figures blocks
		if g.hasFigures(decl) {
			figures = g.figures(t, g.opts.Only != "")
		}
		if g.opts.Only != "" && g.study.Stacks(decl) != nil && figures != nil { // its drop table says it better
			out = slices.Concat(out, figures, g.fold(g.Say("Formula"), func() blocks { return g.definition(decl) }))
		} else {
			out = slices.Concat(out, g.definition(decl), figures)
		}
		if g.opts.Only != "" {
			out = append(out, g.example(decl)...)
		}
	}
	return out
}

// hasFigures reports whether a rule's section of the reference has its odds. A long page solves nothing for that alone.
func (g *guide) hasFigures(rule *ir.Rule) bool {
	if g.opts.Only != "" || statsThat(g.effects[rule], survey.Matters) != nil {
		return true
	}
	return !g.study.IsLong() && (g.study.Reaches(rule.Body) || len(g.study.Lucks) == 0 || rule.Body.Random && len(rule.Params) == 0)
}

// data writes a table of the pack. Its rows' names, icons and colours stand for their keys.
func (g *guide) data(t *ir.Table) blocks {
	const mostRows = 200
	head := []page.Text{page.Plain(g.Column(t.Columns[0]))}
	rows := make([][]page.Text, min(t.Len(), mostRows))
	for i := range rows {
		rows[i] = []page.Text{g.Value("", ir.OfRow(t, i))}
	}
	hidden := map[*ir.Column]bool{}
	for _, name := range t.All("hidden_columns") {
		if at := slices.IndexFunc(t.Columns, func(c *ir.Column) bool { return c.Name == name.Text() || c.Title == name.Text() }); at > 0 {
			hidden[t.Columns[at]] = true
		} else {
			g.warn(&t.Info, "hidden_columns", name.Plain(), "Name a column of the table, other than its first.")
		}
	}
	for _, column := range t.Columns[1:] {
		if g.IsLook(column) || hidden[column] {
			continue
		}
		head = append(head, page.Plain(g.Column(column)))
		for i := range rows {
			rows[i] = append(rows[i], g.Cell(column, i))
		}
	}
	out := table(head, rows)
	if t.Len() > mostRows {
		out = append(out, say(g.Say("These are the first {0} rows of {1}.", g.Count(mostRows), g.Count(t.Len())))...)
	}
	return out
}
