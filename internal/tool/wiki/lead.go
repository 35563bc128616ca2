package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// lead is the answer: what luck does most, by how much, and where to get it.
func (g *guide) lead() blocks {
	if len(g.study.Lucks) == 0 {
		return nil
	}
	var list page.List
	main, rest := g.mainTopics()
	for _, t := range main {
		text := g.gist(t).text
		if g.isShared(t.rule) {
			text = page.Join(" ", text, g.Say("It decides {0}.", g.some(topicNames(g.users[t.rule]))))
		}
		list = append(list, page.Join(" — ", slices.Concat(t.name, g.mark(t.Decl)), text))
	}
	const fewest = 3 // that are worth a line beside headlines
	sure := slices.DeleteFunc(slices.Clone(rest), func(t *topic) bool { return statsThat(g.effectsOn(t.rule), survey.Matters) == nil })
	if len(sure) >= fewest || len(sure) > 0 && !g.headline {
		list = append(list, g.Say("Luck also changes {0}.", g.some(topicNames(sure))))
	} else if list == nil && rest != nil {
		list = append(list, g.Say("Luck may change {0}.", g.some(topicNames(rest))))
	} else if list == nil {
		list = append(list, g.Say("Luck changes none of the rules on this page."))
	}
	for i, v := range g.stats {
		if line := page.Join(" ", g.comesFrom(v), g.countsOnlyFor(i)); line != nil && visible(v) {
			list = append(list, line)
		}
	}
	return blocks{list}
}

// mainTopics returns the headlines, or else the rolls that most topics share and then the first topics.
func (g *guide) mainTopics() (main, rest []*topic) {
	const most = 3
	ordered := slices.Clone(g.rolls)
	for _, group := range show.Groups(g.study.Program, g.topics, g.Code()) {
		ordered = append(ordered, group.Members...)
	}
	for _, t := range ordered {
		told := t.gate != nil && slices.ContainsFunc(main, func(m *topic) bool { return m.rule == t.gate.Roll })
		switch {
		case t.About().Flag("headline"), !g.headline && !told && len(main) < most && (len(g.rolls) < 2 || g.isShared(t.rule)) && statsThat(g.effectsOn(t.rule), survey.Matters) != nil:
			main = append(main, t)
		case !told && !g.isShared(t.rule):
			rest = append(rest, t)
		}
	}
	return main, rest
}

func topicNames(topics []*topic) (all []page.Text) {
	for _, t := range topics {
		all = append(all, t.name)
	}
	return all
}

// some lists a few things, and counts the rest.
func (g *guide) some(all []page.Text) page.Text {
	const most = 4
	if len(all) <= most+1 {
		return g.And(all...)
	}
	return g.Say("{0} and {1} more", page.Join(", ", all[:most]...), g.Count(len(all)-most))
}

func (g *guide) comesFrom(v *ir.Var) page.Text {
	var from []page.Text
	sources := slices.DeleteFunc(slices.Clone(g.sourcesOf(v)), func(s *ir.Source) bool { return !visible(s) })
	for _, group := range show.Groups(g.study.Program, sources, g.Code()) {
		if group.Title != "" && len(group.Members) > 1 {
			from = append(from, page.Ref(group.Title, sourcesID))
			continue
		}
		for _, s := range group.Members {
			from = append(from, g.Name(&s.Info))
		}
	}
	if from == nil {
		return nil
	}
	if s := sources[0]; len(sources) == 1 && len(s.Changes) == 1 && s.Changes[0].Live == nil && s.Triggers == nil && s.Copies == 1 {
		from[0] = page.Join(" ", from[0], page.Bracketed(g.amounts(s, s.Changes[0])))
	}
	return g.Say("{0} comes from {1}.", g.Name(&v.Info), g.some(from))
}

// countsOnlyFor lists the uses of the ith luck stat, if it is sure that there are only a few.
func (g *guide) countsOnlyFor(i int) page.Text {
	const most = 8
	if i >= len(g.study.Lucks) || g.study.ChangesStats(i) {
		return nil
	}
	var counting []page.Text
	for _, t := range g.topics {
		if verdict := g.effectsOn(t.rule)[i].Verdict; verdict == survey.Matters {
			counting = append(counting, t.name)
		} else if verdict > survey.Idle {
			return nil
		}
	}
	if counting == nil || len(counting) == len(g.topics) || len(counting) > most {
		return nil
	}
	return g.Say("{0} counts only for {1}.", page.Plain(g.Title(&g.stats[i].Info)), g.And(counting...))
}
