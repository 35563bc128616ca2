package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// subject is a rule, or a trigger's roll, to give figures for.
type subject struct {
	rule *ir.Rule
	name page.Text
}

// highlight is a line of the table at the top of the page.
type highlight struct {
	subject
	effects []survey.Effect
}

func (g *guide) effectsOn(rule *ir.Rule) []survey.Effect {
	if g.effects[rule] == nil {
		g.effects[rule] = g.study.Effects(rule)
	}
	return g.effects[rule]
}

// statsThat returns the luck stats whose effects have one of the verdicts.
func statsThat(effects []survey.Effect, verdicts ...survey.Verdict) (stats []*ir.Var) {
	for _, e := range effects {
		if slices.Contains(verdicts, e.Verdict) {
			stats = append(stats, e.Stat)
		}
	}
	return stats
}

// isAffected reports whether luck changes a rule, or has not been shown not to.
func (g *guide) isAffected(rule *ir.Rule) bool {
	return statsThat(g.effectsOn(rule), survey.Matters, survey.Unsolved, survey.Unclear, survey.Unseen, survey.Indirect) != nil
}

// affected is the chapter on what luck changes.
func (g *guide) affected() blocks {
	var out blocks
	for _, decl := range g.study.Decls {
		rule, isRule := decl.(*ir.Rule)
		source, isSource := decl.(*ir.Source)
		if g.wants(decl) && (isRule && g.isAffected(rule) || isSource && g.study.ReachesTriggers(source)) {
			out = append(out, g.afterItsTables(decl)...)
		}
	}
	if out == nil {
		out = say(g.Say("Luck changes none of the rules on this page."))
	} else {
		howToRead := []page.Text{g.Say("“One more point” is what the next point of luck adds. For a chance, it is in percentage points.")}
		if len(g.stats) > 1 {
			howToRead = append(howToRead, g.Say("Each table varies one luck stat, and leaves the rest where they start."))
		}
		out = append(say(howToRead...), out...)
	}
	return g.chapter(effectsID, g.Say("What luck affects"), out)
}

// definition writes a rule's formula.
func (g *guide) definition(rule *ir.Rule) blocks {
	known := len(g.Uses)
	out := blocks{g.Rule(rule)}
	return append(out, g.steps(known)...)
}

// steps writes the hidden rules that formulas have had to name since so many things were in use.
func (g *guide) steps(known int) (out blocks) {
	for i := known; i < len(g.Uses); i++ {
		if rule, ok := g.Uses[i].(*ir.Rule); ok && !visible(rule) {
			out = append(out, g.Rule(rule))
		}
	}
	return out
}

// figures writes a rule's odds, and what luck has to do with them.
func (g *guide) figures(rule *ir.Rule) blocks {
	of := subject{rule, g.Label(&rule.Info)}
	out := g.luckFigures(of)
	if len(g.study.Lucks) > 0 && !g.study.Reaches(rule.Body) && !g.study.Affects(rule) {
		out = say(g.Say("Luck does not affect this."))
	}
	chest := g.study.Chest(rule)
	if chest != nil {
		out = append(g.chest(chest), out...)
	}
	// A constant's formula says all, and what could not be tried has had its sentence.
	if statsThat(g.effectsOn(rule), survey.Matters, survey.Unsolved) == nil && (!rule.Body.Constant() || len(rule.Params) > 0) {
		if sweep := g.study.Odds(rule, chest == nil); sweep != nil {
			out = append(out, g.sweep(of, sweep, nil)...)
		}
	}
	return out
}

// luckFigures writes which luck stats count, and a table for each that does.
func (g *guide) luckFigures(of subject) blocks {
	effects := g.effectsOn(of.rule)
	if !g.study.Reaches(of.rule.Body) {
		return nil
	}
	var out blocks
	var previous *survey.Sweep
	for _, e := range effects {
		if e.Sweep != nil {
			out, previous = slices.Concat(out, g.sweep(of, e.Sweep, previous)), e.Sweep
			e.Sweep.KeepLead() // which is all that the summary needs
		}
	}
	if g.isAffected(of.rule) {
		g.glance = append(g.glance, highlight{of, effects})
	}
	sentences := g.verdicts(of.rule, effects)
	if len(out) > 0 {
		if opening, ok := out[0].(page.Paragraph); ok {
			sentences, out = append(sentences, page.Text(opening)), out[1:]
		}
	}
	return append(say(sentences...), out...)
}

// verdicts says what the tables do not: which luck does not count, or counts in a roundabout way.
func (g *guide) verdicts(rule *ir.Rule, effects []survey.Effect) (sentences []page.Text) {
	if stats := statsThat(effects, survey.Unread); stats != nil {
		sentences = append(sentences, g.Say("It ignores {0}.", names(g, stats)))
	}
	if stats := statsThat(effects, survey.Idle); stats != nil {
		sentences = append(sentences, g.Say("It reads {0}, but that changes nothing at any setting.", names(g, stats)))
	}
	if stats, open := statsThat(effects, survey.Unsolved), g.study.OpenParam(rule); stats != nil && open != nil {
		sentences = append(sentences, g.Say("It reads {0}. There is no table, as {1} can be any number.", names(g, stats), g.variable(open)))
	} else if stats != nil {
		sentences = append(sentences, g.Say("It reads {0}, but its odds could not be worked out.", names(g, stats)))
	}
	for _, e := range effects {
		if e.Verdict == survey.Unseen {
			sentences = append(sentences, g.Say("It reads {0}. No change was seen {1}.", g.Mention(e.Stat), g.tried(e.Coverage)))
		}
		if e.Verdict == survey.Unclear {
			sentences = append(sentences, g.Say("It reads {0}. Its main figures show no clear change {1}.", g.Mention(e.Stat), g.tried(e.Coverage)))
		}
		if e.Verdict != survey.Matters && len(e.Through) > 0 {
			sentences = append(sentences, g.Say("{0} can reach it through {1}.", g.Mention(e.Stat), names(g, e.Through)))
		}
	}
	return sentences
}

// tried says which values a claim rests on: "at the values tried (Luck: 12 values from 0 to 50)".
func (g *guide) tried(coverage study.Coverage) page.Text {
	var parts []page.Text
	for _, s := range coverage.Sampled {
		switch count := len(s.Values); {
		case count == 1:
			parts = append(parts, g.Say("{0} = {1}", g.variable(s.Var), g.valueOf(s.Var, s.Values[0])))
		case count > 1 && s.Var.Type.Kind == ir.Number:
			span := g.Say("from {0} to {1}", g.valueOf(s.Var, s.Values[0]), g.valueOf(s.Var, s.Values[count-1]))
			parts = append(parts, g.Say("{0}: {1} values {2}", g.variable(s.Var), g.Count(count), span))
		default:
			parts = append(parts, g.Say("{0}: {1}", g.variable(s.Var), g.valueOf(s.Var, ir.OfList(s.Values))))
		}
	}
	if coverage.LeftOut {
		parts = append(parts, g.Say("not every combination"))
	}
	if coverage.ByItem {
		parts = append(parts, g.Say("by the drop table alone"))
	}
	return g.Say("at the values tried ({0})", page.Join("; ", parts...))
}

// atAGlance is the chapter that sums up the others, so it is written after them.
func (g *guide) atAGlance() blocks {
	lucks := g.study.Lucks
	head := []page.Text{g.Say("Luck affects"), g.Say("What changes")}
	spans := make([]page.Text, len(lucks))
	var rows [][]page.Text
	var settings page.Text
	for _, h := range g.glance {
		row := []page.Text{h.name, nil}
		for i, e := range h.effects {
			cell := g.noFigure(e.Verdict)
			if w := e.Sweep; w != nil && len(w.Measures) > 0 {
				lead, span := w.Measures[w.Lead], g.fromTo(w, func(i int) page.Text { return g.valueOf(e.Stat, w.Values[i]) })
				label := g.label(w, lead)
				cell = g.fromTo(w, func(i int) page.Text { return g.figure(w, lead, i) })
				if row[1] == nil {
					row[1] = label
				} else if label.String() != row[1].String() {
					cell = g.Say("{0}: {1}", label, cell)
				}
				spans[i] = span
				if g.given(w) != nil {
					settings = g.Say("Each section says what else its figures take as given.")
				}
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	for i, v := range lucks {
		head = append(head, page.Join(" ", page.Plain(g.Title(&v.Info)), spans[i]))
	}
	return g.chapter(glanceID, g.Say("At a glance"), slices.Concat(table(head, rows), g.whoCounts(), say(settings)))
}

func (g *guide) noFigure(verdict survey.Verdict) page.Text {
	switch {
	case verdict >= survey.Unseen:
		return g.Say("perhaps")
	case verdict == survey.Indirect:
		return g.Say("perhaps, indirectly")
	}
	return g.Say("no effect")
}

// fromTo writes something at the two ends of a sweep, from its stat's default if that is lower.
func (g *guide) fromTo(w *survey.Sweep, at func(i int) page.Text) page.Text {
	first, last := slices.IndexFunc(w.Values, w.Along.Default.Equal), w.Shown[len(w.Shown)-1]
	if first < 0 || first >= last {
		first = 0
	}
	return page.Join("\u00a0→\u00a0", at(first), at(last))
}

// whoCounts lists the uses of each luck stat that only some effects count.
func (g *guide) whoCounts() (out blocks) {
	for i, v := range g.study.Lucks {
		var counting []page.Text
		sure := true
		for _, h := range g.glance {
			if h.effects[i].Verdict == survey.Matters {
				counting = append(counting, h.name)
			} else {
				sure = sure && h.effects[i].Verdict <= survey.Idle
			}
		}
		if name := page.Plain(g.Title(&v.Info)).Strong(); sure && counting != nil && len(counting) < len(g.glance) {
			out = append(out, say(g.Say("{0} counts only for {1}.", name, g.And(counting...)))...)
		}
	}
	return out
}
