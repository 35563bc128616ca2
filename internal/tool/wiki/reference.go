package wiki

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
)

// unaffected is the chapter on what luck is proved to leave alone.
func (g *guide) unaffected() blocks {
	read, inSources := flow.Uses{}, flow.Uses{}
	for _, rule := range g.study.Rules {
		read.Add(rule.Body)
	}
	for change := range flow.Changes(g.study.Sources...) {
		for _, use := range g.study.UsesIn(change.Span) {
			inSources[use.Decl] = true // as a constant, it is no mechanic of its own
		}
	}
	var proved, idle [][]page.Text
	for _, decl := range g.study.Decls {
		if !g.wants(decl) {
			continue
		}
		info := decl.About()
		row := []page.Text{g.Label(info), g.brief(info)}
		rule, isRule := decl.(*ir.Rule)
		switch {
		case isRule && g.study.Reaches(rule.Body):
			idle = append(idle, row)
		case isRule && !g.study.Affects(rule) && !(rule.Body.Constant() && inSources[rule]),
			(info.Keyword == "bag" || info.Keyword == "stat" && !read[decl]) && !g.study.Affects(decl):
			proved = append(proved, row)
		}
	}
	var out blocks
	list := func(why page.Text, rows [][]page.Text) {
		if rows != nil {
			out = slices.Concat(out, say(why), table([]page.Text{g.Say("Not affected"), g.Say("What it is")}, rows))
		}
	}
	list(g.Say("This is proved: none of these reads luck, or anything that luck can change."), proved)
	list(g.Say("These read luck, but it never changes their odds, at any setting."), idle)
	return g.chapter(unaffectedID, g.Say("What luck does not affect"), out)
}

// reference is the chapter on all else that the page has named.
func (g *guide) reference() blocks {
	var sections blocks
	var vars []*ir.Var
	var sources []*ir.Source
	if len(g.study.Lucks) == 0 {
		sources = g.study.Sources
	}
	for done := 0; done < len(g.Uses) || len(sources) > 0; {
		for ; done < len(g.Uses); done++ {
			if !g.wants(g.Uses[done]) {
				continue
			}
			switch decl := g.Uses[done].(type) {
			case *ir.Var:
				vars, sources = append(vars, decl), append(slices.Clip(sources), g.sourcesOf(decl)...)
			case *ir.Rule:
				sections = append(sections, g.headed(decl, g.definition(decl))...)
			case *ir.Table, *ir.Bag, *ir.Source:
				sections = append(sections, g.section(decl)...)
			}
		}
		for _, s := range sources {
			if g.wants(s) {
				sections = append(sections, g.section(s)...)
			}
		}
		sources = nil
		for _, v := range vars {
			g.start(v) // for the tables that these name
			g.limits(v)
		}
	}
	return g.chapter(referenceID, g.Say("Behind the formulas"), slices.Concat(g.otherStats(vars), sections))
}

// data writes a table of the pack. Its rows' names, icons and colours stand for their keys.
func (g *guide) data(t *ir.Table) blocks {
	const mostRows = 200
	head := []page.Text{page.Plain(g.Column(t.Columns[0]))}
	rows := make([][]page.Text, min(t.Len(), mostRows))
	for i := range rows {
		rows[i] = []page.Text{g.Value("", ir.OfRow(t, i))}
	}
	for _, column := range t.Columns[1:] {
		if g.IsLook(column) {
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

// caveats gives the guesses that a section which stands alone rests on.
func (g *guide) caveats(decl ir.Decl) blocks {
	guesses := g.guesses(g.restsOn(decl))
	if guesses == nil {
		return nil
	}
	return append(say(g.Say("Assumed:").Strong()), guesses)
}

// restsOn returns a declaration, and all that its figures come from.
func (g *guide) restsOn(decl ir.Decl) []ir.Decl {
	seen := flow.Uses{}
	for _, used := range append(slices.Clip(g.Uses), decl) {
		seen.AddDecl(g.study.Program, used)
		seen[used] = true
	}
	return slices.DeleteFunc(slices.Clone(g.study.Decls), func(d ir.Decl) bool { return !seen[d] })
}

func (g *guide) assumptions() blocks {
	decls := slices.DeleteFunc(slices.Clone(g.study.Decls), func(d ir.Decl) bool { return d.About().Keyword == "scenario" })
	guesses := g.guesses(append([]ir.Decl{&g.study.Game}, decls...))
	if guesses == nil {
		return nil
	}
	return g.chapter(assumptionsID, g.Say("What is assumed"), blocks{guesses})
}

// guesses lists the reasons for @assumed, each once, after all that give it.
func (g *guide) guesses(decls []ir.Decl) (list page.List) {
	var reasons []string
	givers := map[string][]page.Text{}
	for _, decl := range decls {
		info := decl.About()
		if !info.Flag("assumed") {
			continue
		}
		reason := cmp.Or(g.Assumed(info), g.Say("Some of these numbers are a guess.").String())
		if _, known := givers[reason]; !known {
			reasons, givers[reason] = append(reasons, reason), nil
		}
		if visible(decl) && info.Keyword != "game" {
			givers[reason] = append(givers[reason], g.Name(info))
		}
	}
	for _, reason := range reasons {
		list = append(list, page.Join(": ", g.And(givers[reason]...), page.Plain(reason)))
	}
	return list
}
