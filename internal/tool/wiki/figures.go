package wiki

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// topicSection gives a topic's figures in sight, and its formula folded away unless that is all there is.
func (g *guide) topicSection(t *topic) blocks {
	rule := t.rule
	out := slices.Concat(g.heading(rule), g.docs(rule))
	figures := g.figures(t, true)
	if g.study.Stacks(rule) != nil && figures != nil || slices.ContainsFunc(figures, func(b page.Block) bool { _, ok := b.(page.Table); return ok }) {
		figures = append(figures, g.fold(g.Say("Formula"), func() blocks { return g.definition(rule) })...)
	} else {
		figures = append(g.definition(rule), figures...)
	}
	defer g.release(rule)
	return slices.Concat(out, g.preface(t), figures, say(g.seeAlso(&rule.Info), g.inCode(&rule.Info)), g.example(rule))
}

// release frees the figures of a rule that has had its section.
func (g *guide) release(rule *ir.Rule) {
	for _, e := range g.effects[rule] {
		if e.Sweep != nil && g.study.IsLong() {
			e.Sweep.Measures = nil
		}
	}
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

// figures writes a rule's odds, and what luck has to do with them. Those in sight may have charts and examples.
func (g *guide) figures(t *topic, inSight bool) (out blocks) {
	rule, effects := t.rule, g.effectsOn(t.rule)
	chest := g.study.Chest(rule)
	if chest != nil {
		out = g.chest(chest)
	}
	sentences := g.doubts(rule)
	if stats := statsThat(effects, survey.Idle); stats != nil {
		sentences = append(sentences, g.Say("It reads {0}, but that changes nothing at any setting.", names(g, stats)))
	}
	switch stats := statsThat(effects, survey.Unread); {
	case g.opts.Only == "" || stats == nil:
	case g.study.Reaches(rule.Body):
		sentences = append(sentences, g.Say("It ignores {0}.", names(g, stats)))
	case !g.study.Affects(rule):
		sentences = append(sentences, g.Say("Luck does not affect this."))
	}
	out = append(out, say(sentences...)...)
	var previous *survey.Sweep
	for _, e := range effects {
		if e.Sweep != nil {
			out, previous = append(out, g.sweep(t, e.Sweep, previous, inSight)...), e.Sweep
		}
	}
	// A constant's formula says all, and what could not be tried has had its sentence.
	if statsThat(effects, survey.Matters, survey.Unsolved) != nil || rule.Body.Constant() && len(rule.Params) == 0 || rule.Keyword != "rule" {
		return out
	}
	if w := g.study.Odds(rule, chest); w != nil {
		out = append(out, g.sweep(t, w, nil, inSight)...)
	}
	return out
}

// sweep writes a table of figures, and all that goes with it. What it holds
// fixed is left unsaid if the previous table held the same.
func (g *guide) sweep(t *topic, w, previous *survey.Sweep, inSight bool) (out blocks) {
	if len(w.Measures) == 0 {
		return say(g.Say("Its odds could not be worked out."))
	}
	longRun := g.study.LongRun(t.rule, w)
	if previous == nil && (inSight || !g.study.IsLong()) {
		out = g.waits(t.rule, cmp.Or(longRun, w))
	}
	switch given := g.given(w); {
	case out != nil || longRun != nil:
		out = append(out, g.caption(g.Say("The next roll"), w)...)
	case w.Along != nil && g.study.Stacks(t.rule) != nil:
		out = g.caption(g.Say("What {0} changes", g.variable(w.Along)), w)
	case previous == nil || given.String() != g.given(previous).String():
		out = say(given)
	}
	if out = slices.Concat(out, g.figuresTable(w), say(g.gaps(w), g.ceiling(w))); inSight {
		out = append(out, g.chart(t, w)...)
	}
	out = append(out, g.longRun(longRun)...)
	if w.Along != nil && w.Along.Flag("luck") && !g.study.IsLong() && (inSight || g.study.IsTop(t.rule)) {
		out = append(out, g.variations(t.rule, w, inSight)...)
	}
	return out
}

// gaps tells of the figures and rows that a table lacks.
func (g *guide) gaps(w *survey.Sweep) (text page.Text) {
	if slices.ContainsFunc(w.Measures, func(m survey.Measure) bool {
		return slices.ContainsFunc(w.Shown, func(i int) bool { return m.Figures[i].Kind() == ir.Never })
	}) {
		text = g.Say("A dash marks what could not be worked out.")
	}
	var cases []page.Text
	for _, value := range w.Unsolved {
		cases = append(cases, g.subject(w, survey.Measure{Case: value}))
	}
	if cases == nil {
		return text
	}
	return page.Join(" ", text, g.Say("The odds could not be worked out for {0}.", g.And(cases...)))
}

// ceiling tells where luck stops helping, if it does.
func (g *guide) ceiling(w *survey.Sweep) page.Text {
	switch {
	case w.Ceiling.Kind() == ir.Never:
		return nil
	case w.Coverage.Complete():
		return g.Say("Going from {0} to {1} buys nothing more.", g.valueOf(w.Along, w.Ceiling), g.valueOf(w.Along, w.Values[w.Shown[len(w.Shown)-1]]))
	}
	return g.Say("From {0} up, no more was gained {1}.", g.valueOf(w.Along, w.Ceiling), g.tried(w.Coverage))
}

func (g *guide) longRun(w *survey.Sweep) blocks {
	switch {
	case w == nil:
		return nil
	case w.Along != nil || len(w.Measures) > 1:
		return append(say(g.Say("Over many rolls:")), g.figuresTable(w)...)
	}
	m := w.Measures[0]
	return say(capital(page.Join(": ", g.subject(w, m), g.Say("over many rolls, the {0} comes to {1}.", g.statistic(m), g.figure(w, m, 0)))))
}
