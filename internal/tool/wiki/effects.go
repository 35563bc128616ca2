package wiki

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
)

// chapters lays topics out. Those that a row can tell are one table, with a
// band for each group, and a group that needs sections is a chapter of its own.
func (g *guide) chapters(id string, title page.Text, rolls, topics []*topic, needsSection func(*topic) bool) (out blocks) {
	var first, last blocks
	var bands []show.Group[*topic]
	at := -1 // where the chapter of all the rest goes
	for i, group := range show.Groups(g.study.Program, topics, g.Code()) {
		rows := slices.DeleteFunc(slices.Clone(group.Members), needsSection)
		var before blocks
		var lesser []*topic
		for _, t := range group.Members {
			if needsSection(t) && t.About().Flag("headline") {
				before = append(before, g.topicSection(t)...)
			} else if needsSection(t) {
				lesser = append(lesser, t)
			}
		}
		after := g.sections(lesser)
		if group.Title != "" && len(rows) < len(group.Members) {
			body := slices.Concat(before, g.effectsTable(show.Group[*topic]{Members: rows}), after)
			out = append(out, g.chapter(fmt.Sprint(id, "-", i+1), g.groupTitle(id, group.Title), body)...)
			continue
		}
		if at < 0 {
			at = len(out)
		}
		first, last, bands = append(first, before...), append(last, after...), append(bands, g.byRoll(group.Title, rows)...)
	}
	for _, roll := range rolls {
		first = append(first, g.topicSection(roll)...)
	}
	rest := g.effectsTable(bands...)
	if rest != nil && first != nil {
		heading := g.Say("Other effects")
		if rolls != nil {
			heading = g.Say("The effects")
		}
		rest = slices.Insert(rest, 0, page.Block(page.Heading{Level: 3, ID: id + "-table", Text: heading.String()}))
	}
	if at > 0 && id == effectsID && rolls == nil && len(g.study.Lucks) > 0 {
		title = g.Say("What else luck does")
	}
	return slices.Insert(out, max(at, 0), g.chapter(id, title, slices.Concat(first, rest, last))...)
}

// groupTitle tells a group's other drops from what luck does to it.
func (g *guide) groupTitle(id, title string) page.Text {
	if id == effectsID {
		g.titled[title] = true
	} else if g.titled[title] {
		return g.Say("{0}: other drops and odds", page.Plain(title))
	}
	return page.Plain(title)
}

// sections folds a long run of them behind an index, where the markup can.
func (g *guide) sections(topics []*topic) (out blocks) {
	const many = 12
	for _, t := range topics {
		out = append(out, g.topicSection(t)...)
	}
	if len(topics) <= many {
		return out
	}
	out = append(say(page.Join(", ", topicNames(topics)...)), out...)
	if g.opts.Full || !g.opts.Folds {
		return out
	}
	return blocks{page.Fold{Title: g.some(topicNames(topics)).String(), Blocks: out}}
}

// byRoll splits the topics that have no group by the rolls that they share.
func (g *guide) byRoll(title string, topics []*topic) (bands []show.Group[*topic]) {
	for _, roll := range g.rolls {
		uses := func(t *topic) bool { return title == "" && t.gate != nil && t.gate.Roll == roll.rule }
		bands = append(bands, show.Group[*topic]{Title: g.Title(roll.About()), Members: slices.DeleteFunc(slices.Clone(topics), func(t *topic) bool { return !uses(t) })})
		topics = slices.DeleteFunc(topics, uses)
	}
	return append(bands, show.Group[*topic]{Title: title, Members: topics})
}

func (g *guide) effectsTable(bands ...show.Group[*topic]) blocks {
	return banded(g, []page.Text{g.Say("Effect"), g.Say("What luck does"), g.Say("Chance")}, bands, func(t *topic) []page.Text {
		g.Mention(t.Decl) // so that the reference has its formula
		s := g.gist(t)
		if doc := g.brief(t.About()); doc != nil && t.rule.Keyword == "rule" && g.seeAlso(t.About()) == nil {
			s = s.plus(page.Faint(doc.String()))
		} else if t.rule.Keyword == "rule" {
			s = s.plus(doc)
		}
		return []page.Text{slices.Concat(t.name, g.mark(t.Decl)), s.what, s.chance}
	})
}

// banded makes a table with a row for each of some declarations, under the
// titles of their groups. A source file follows the name, or the title if a whole group has it.
func banded[D ir.Decl](g *guide, head []page.Text, groups []show.Group[D], row func(D) []page.Text) blocks {
	groups = slices.DeleteFunc(groups, func(group show.Group[D]) bool { return len(group.Members) == 0 })
	var rows [][]page.Text
	for _, group := range groups {
		files, hasBand := sourceFiles(group.Members[0].About()), group.Title != "" || len(groups) > 1
		shared := hasBand && files != nil && !slices.ContainsFunc(group.Members, func(d D) bool { return sourceFiles(d.About()).String() != files.String() })
		if band := page.Plain(cmp.Or(group.Title, g.Phrase("Other"))); shared {
			rows = append(rows, []page.Text{slices.Concat(band, page.Aside(files))})
		} else if hasBand {
			rows = append(rows, []page.Text{band})
		}
		for _, decl := range group.Members {
			cells := row(decl)
			if files := sourceFiles(decl.About()); !shared && files != nil {
				cells[0] = slices.Concat(cells[0], page.Aside(files))
			}
			rows = append(rows, cells)
		}
	}
	return table(head, rows)
}
