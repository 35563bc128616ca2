package wiki

import (
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// gist says in a sentence or two what luck does to a topic and, if that hangs on a roll, its chance.
func (g *guide) gist(t *topic) (what, chance page.Text) {
	if what, chance = g.inWords(t); what == nil && chance == nil || t.gate != nil && !t.gate.Whole {
		what = g.ends(t.rule, true)
	}
	return page.Join(" ", append([]page.Text{what}, g.doubts(t.rule)...)...), chance
}

var endsInQuote = regexp.MustCompile(`[.!?…][”»]$`)

// sentences joins the two parts of a gist.
func (g *guide) sentences(what, chance page.Text) page.Text {
	if chance == nil {
		return what
	}
	return page.Join(" ", what, g.Say("Chance: {0}.", chance))
}

// inWords is as much of the gist as needs no figures from a table.
func (g *guide) inWords(t *topic) (what, chance page.Text) {
	if !g.isDirect(t.rule) {
		return nil, nil
	}
	if line := g.study.Linear(t.rule); line != nil && t.rule.Body.Type.Kind == ir.Number {
		return g.growth(line, show.Format(t.rule.Unit)), nil
	} else if line != nil && !g.sharesRoll(t) {
		chance = g.chanceFormula(line)
		if line.Most.Kind() == ir.Number && line.Given == nil && line.Most.Num().Less(num.One) && line.Base.Less(line.Most.Num()) && line.Most.Num().Sign() > 0 {
			chance = g.Say("{0}, up to {1}", chance, g.Chance(line.Most.Num()))
		}
		return g.Say("The chance is {0}.", chance), nil
	}
	switch gate := t.gate; {
	case gate == nil, !g.sharesRoll(t) && (!gate.Whole || t.rule.Body.Type.Kind == ir.Bool && gate.Changes[0].Kind != survey.Rescues):
		return nil, nil
	case g.sharesRoll(t):
		chance = g.Name(&gate.Roll.Info)
	default:
		if line := g.study.Linear(gate.Roll); line != nil {
			chance = g.chanceFormula(line)
		} else if chance = g.ends(gate.Roll, false); chance == nil {
			return nil, nil
		}
	}
	var changes []page.Text
	for _, c := range t.gate.Changes {
		changes = append(changes, g.change(c))
	}
	if t.gate.Whole && !g.sharesRoll(t) && len(changes) == 1 && t.gate.Changes[0].Kind == survey.Enables {
		what, chance = g.Say("It happens with a chance of {0}.", chance), nil
	} else if t.gate.Whole {
		if what = capital(page.Join("; ", changes...)); !endsInQuote.MatchString(what.String()) {
			what = g.Say("{0}.", what)
		}
	}
	if t.gate.Needs != nil {
		what = page.Join(" ", what, g.Say("Needs {0}.", names(g, t.gate.Needs)))
	}
	return what, chance
}

func (g *guide) change(c survey.Change) page.Text {
	format := show.Format(c.Unit)
	if v, ok := c.Of.(*ir.Var); ok && format == "" {
		format = show.FormatOfVar(v)
	}
	var text page.Text
	switch noun := g.noun(c, format); {
	case c.Kind == survey.Scales && c.By.Equal(num.Int(2)):
		return g.Say("doubles {0}", noun)
	case c.Kind == survey.Scales && c.By.Equal(num.Int(3)):
		return g.Say("triples {0}", noun)
	case c.Kind == survey.Scales && c.By.Equal(num.Ratio(1, 2)):
		return g.Say("halves {0}", noun)
	case c.Kind == survey.Scales:
		return g.Say("multiplies {0} by {1}", noun, g.Number("", c.By))
	case c.Kind == survey.Adds && c.By.Sign() > 0:
		text = g.Say("adds {0}", g.Number(format, c.By))
	case c.Kind == survey.Adds:
		text = g.Say("takes off {0}", g.Number(format, c.By.Neg()))
	case c.Kind == survey.Rescues:
		text = g.Say("turns a failure into a success")
	case c.Kind == survey.Enables:
		text = g.Say("makes it happen")
	case c.Lost.Kind() == ir.Text && c.Lost.Text() == "":
		text = g.Quoted(format, c.Won)
	default:
		text = g.Say("{0} instead of {1}", g.Quoted(format, c.Won), g.Quoted(format, c.Lost))
	}
	if c.Field != "" {
		return g.Say("{0}: {1}", page.Plain(g.Term(c.Field)), text)
	}
	return text
}

// noun names what a change is to.
func (g *guide) noun(c survey.Change, format show.Format) page.Text {
	name := c.Field
	if name == "" && c.Of != nil && c.Of.About().Keyword == "parameter" {
		name = c.Of.About().Name
	} else if name == "" && c.Of != nil && visible(c.Of) {
		return g.Mention(c.Of)
	}
	switch {
	case format == show.Seconds && (name == "" || name == string(ir.InSeconds)):
		return g.Say("the duration")
	case len(name) <= 1:
		return g.Say("the result")
	}
	return g.Say("the {0}", page.Plain(g.Term(name)))
}

// rate writes what a point of luck adds, without its sign: "2 s a rank".
func (g *guide) rate(r survey.Rate, format show.Format) page.Text {
	each := g.Number(format, r.Each.Abs())
	switch {
	case r.Stat.Unit == ir.InPercent:
		return g.Say("{0} for each 1% of {1}", g.Number(format, r.Each.Abs().Div(num.Int(100))), g.Mention(r.Stat))
	case g.isRank(r.Stat) && !slices.ContainsFunc(g.study.Lucks, func(v *ir.Var) bool { return v != r.Stat && g.isRank(v) }):
		return g.Say("{0} a rank", each)
	}
	return g.Say("{0} a point of {1}", each, page.Plain(g.Title(&r.Stat.Info)))
}

// isRank reports whether a stat is just the rank of its one source.
func (g *guide) isRank(v *ir.Var) bool {
	sources := g.sourcesOf(v)
	if len(sources) != 1 || !v.Default.Equal(ir.OfInt(0)) {
		return false
	}
	s := sources[0]
	return s.Ranks > 1 && s.Copies == 1 && s.Triggers == nil && len(s.Changes) == 1 && isEven(s, s.Changes[0]) && s.Changes[0].Amount.At(1).Equal(num.One)
}

// chanceFormula writes "5% + 2% a rank".
func (g *guide) chanceFormula(line *survey.Linear) (text page.Text) {
	add := func(sign int, term page.Text) {
		if sign < 0 {
			text = page.Join(" ", text, page.Plain("−"), term)
		} else if sign > 0 {
			text = page.Join(" + ", text, term)
		}
	}
	base := g.Number(show.Percent, line.Base.Abs())
	add(max(0, line.Base.Sign()), base)
	for _, r := range line.Rates {
		add(r.Each.Sign(), g.rate(r, show.Percent))
	}
	add(min(0, line.Base.Sign()), base)
	return page.Join(" ", text, g.aside(&survey.Sweep{Given: line.Given}))
}

func (g *guide) growth(line *survey.Linear, format show.Format) (text page.Text) {
	for _, r := range line.Rates {
		if r.Each.Sign() > 0 {
			text = page.Join("; ", text, g.Say("adds {0}", g.rate(r, format)))
		} else {
			text = page.Join("; ", text, g.Say("takes off {0}", g.rate(r, format)))
		}
	}
	text = g.Say("{0}.", capital(text))
	if line.Most.Kind() == ir.Number {
		return page.Join(" ", text, g.Say("At most {0} in all.", g.Number(format, line.Most.Num())))
	}
	return text
}

// ends gives a rule's lead figure with no luck and with the most, for each luck stat that counts.
func (g *guide) ends(rule *ir.Rule, asSentence bool) (text page.Text) {
	var last *survey.Sweep
	var named string
	for _, e := range g.effectsOn(rule) {
		w := e.Sweep
		if w == nil || w.Measures == nil {
			continue
		}
		lead := w.Measures[w.Lead]
		first, end := slices.IndexFunc(w.Values, w.Along.Default.Equal), w.Shown[len(w.Shown)-1]
		if first < 0 || first >= end {
			first = 0
		}
		if at := slices.IndexFunc(w.Shown, func(i int) bool { return !lead.Figures[i].Equal(lead.Figures[first]) }); at >= 0 && lead.Figures[end].Equal(lead.Figures[first]) {
			end = w.Shown[at]
		}
		part := g.Say("{0} at {2} {3}, {1} at {4}", g.figure(w, lead, first), g.figure(w, lead, end),
			page.Plain(g.Title(&e.Stat.Info)), g.valueOf(e.Stat, w.Values[first]), g.valueOf(e.Stat, w.Values[end]))
		if name := g.measured(w, lead); asSentence && name.String() != named {
			part, named = page.Join(": ", name, part), name.String()
		}
		if last != nil && g.aside(last).String() != g.aside(w).String() {
			text = page.Join(" ", text, g.aside(last))
		}
		text, last = page.Join("; ", text, part), w
	}
	if last == nil {
		return nil
	} else if text = page.Join(" ", text, g.aside(last)); asSentence {
		return g.Say("{0}.", capital(text))
	}
	return text
}

// doubts says where luck counts in a roundabout way, or could not be shown to count.
func (g *guide) doubts(rule *ir.Rule) (sentences []page.Text) {
	effects := g.effectsOn(rule)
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
