package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// gist is what luck does to a topic, in a sentence or two.
type gist struct {
	text         page.Text // as running text
	what, chance page.Text // the same, as two cells of a row
}

// plus adds sentences.
func (s gist) plus(sentences ...page.Text) gist {
	more := page.Join(" ", sentences...)
	return gist{page.Join(" ", s.text, more), page.Join(" ", s.what, more), s.chance}
}

// gist is in words where they will do, and otherwise in figures.
func (g *guide) gist(t *topic) gist {
	s := g.inWords(t)
	if s.text == nil {
		s = g.inFigures(t.rule)
	}
	if s.chance == nil && g.sharesRoll(t) {
		s.chance = g.Name(&t.gate.Roll.Info)
	}
	return s.plus(g.doubts(t.rule)...)
}

// inWords is a gist that needs none of the topic's figures, or nothing.
func (g *guide) inWords(t *topic) (s gist) {
	if !g.isDirect(t.rule) {
		return s
	}
	line, gate, shared := g.study.Linear(t.rule), t.gate, g.sharesRoll(t)
	isRoll := t.rule.Body.Type.Kind == ir.Bool
	switch {
	case line != nil && !isRoll:
		return s.plus(g.growth(line, show.Format(t.rule.Unit)))
	case line != nil && !shared:
		return g.chanceOf(t.rule)
	case gate == nil || !gate.Whole || isRoll && !shared && gate.Changes[0].Kind != survey.Rescues:
		return s
	case shared:
		s.chance = g.Name(&gate.Roll.Info)
		s.text = g.Say("Chance: {0}.", s.chance)
	default:
		if s = g.chanceOf(gate.Roll); s.chance == nil {
			return gist{}
		}
	}
	if shared || len(gate.Changes) > 1 || gate.Changes[0].Kind != survey.Enables || gate.Changes[0].Field != "" {
		s.what = g.changes(gate)
		s.text = page.Join(" ", s.what, s.text)
	}
	if gate.Needs != nil {
		return s.plus(g.Say("Needs {0}.", names(g, gate.Needs)))
	}
	return s
}

// preface is the words to put before a topic's table, unless they would only repeat it.
func (g *guide) preface(t *topic) blocks {
	if line := g.study.Linear(t.rule); line != nil && len(line.Rates) == 1 && (line.Given == nil || t.rule.Body.Random) {
		return nil
	}
	return say(g.inWords(t).text)
}

// chanceOf is the gist of a roll that succeeds or fails.
func (g *guide) chanceOf(roll *ir.Rule) gist {
	line := g.study.Linear(roll)
	if line == nil {
		return g.inFigures(roll)
	}
	chance := g.chanceFormula(line)
	return gist{g.Say("The chance is {0}.", chance), g.likelier(line.Trend()), chance}
}

func (g *guide) likelier(trend int) page.Text {
	switch {
	case trend > 0:
		return g.Say("Makes it likelier.")
	case trend < 0:
		return g.Say("Makes it less likely.")
	}
	return g.Say("Changes the chance.")
}

// inFigures gives a rule's lead figure with no luck and with the most, for each luck stat that counts.
func (g *guide) inFigures(rule *ir.Rule) (s gist) {
	var sweeps []*survey.Sweep
	for _, e := range g.effectsOn(rule) {
		if e.Sweep != nil && e.Sweep.Measures != nil {
			sweeps = append(sweeps, e.Sweep)
		}
	}
	isChance, trends := true, []int(nil)
	for len(sweeps) > 0 { // those that differ only in their spans share a sentence
		w, spans := sweeps[0], []page.Text(nil)
		for ; len(sweeps) > 0 && g.movement(sweeps[0], nil).String() == g.movement(w, nil).String(); sweeps = sweeps[1:] {
			spans = append(spans, g.span(sweeps[0]))
		}
		s.text = page.Join(" ", s.text, g.movement(w, g.And(spans...)))
		s.chance = page.Join("; ", s.chance, page.Join(" ", g.And(spans...), g.aside(w)))
		lead := w.Measures[w.Lead]
		isChance, trends = isChance && lead.Statistic == study.Success && g.subject(w, lead) == nil, append(trends, lead.Trend())
	}
	switch {
	case !isChance || trends == nil:
		return gist{}.plus(s.text)
	case len(slices.Compact(trends)) > 1:
		trends[0] = 0
	}
	return gist{s.text, g.likelier(trends[0]), capital(s.chance)}
}

// movement says how a sweep's lead moves: "The average rises from 1 at Luck 0 to 7 at 10."
func (g *guide) movement(w *survey.Sweep, span page.Text) (text page.Text) {
	lead := w.Measures[w.Lead]
	switch name, trend := g.statistic(lead), lead.Trend(); {
	case trend > 0:
		text = g.Say("the {0} rises {1}", name, span)
	case trend < 0:
		text = g.Say("the {0} falls {1}", name, span)
	default:
		text = g.Say("the {0} goes {1}", name, span)
	}
	return g.Say("{0}.", capital(page.Join(" ", page.Join(": ", g.subject(w, lead), text), g.aside(w))))
}

// span gives a sweep's lead where luck starts, and where it stops helping.
func (g *guide) span(w *survey.Sweep) page.Text {
	lead, name := w.Measures[w.Lead], page.Plain(g.Title(&w.Along.Info))
	first, end := slices.IndexFunc(w.Values, w.Along.Default.Equal), w.Shown[len(w.Shown)-1]
	if ceiling := slices.IndexFunc(w.Values, w.Ceiling.Equal); ceiling >= 0 {
		end = ceiling
	}
	if first < 0 || first >= end {
		first = 0
	}
	if at := slices.IndexFunc(w.Shown, func(i int) bool { return !lead.Figures[i].Equal(lead.Figures[first]) }); at >= 0 && lead.Figures[end].Equal(lead.Figures[first]) {
		first, end = min(first, w.Shown[at]), max(first, w.Shown[at])
	}
	from, to := g.figure(w, lead, first), g.figure(w, lead, end)
	if w.Along.Type.Kind == ir.Bool && w.Values[end].Bool() {
		return g.Say("from {0} without {2} to {1} with it", from, to, name)
	}
	return g.Say("from {0} at {2} {3} to {1} at {4}", from, to, name, g.valueOf(w.Along, w.Values[first]), g.valueOf(w.Along, w.Values[end]))
}
