package wiki

import (
	"slices"
	"time"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// mostRanksAcross is how many ranks fit on a line, or across a table.
const mostRanksAcross = 8

// luckSources is the chapter on where luck comes from.
func (g *guide) luckSources() blocks {
	sources := g.sourcesOf(g.stats...)
	body, listed := g.sources(sources)
	if len(body) == 0 {
		return nil
	}
	heading := page.Heading{Level: 2, ID: sourcesID, Text: g.Say("Where luck comes from").String(), Also: listed}
	return slices.Concat(blocks{heading}, body, g.stacking(sources))
}

// sources writes a table of the sources that one line can tell, whose names
// it returns, and a section on each of the rest.
func (g *guide) sources(sources []*ir.Source) (_ blocks, listed []string) {
	var rows [][]page.Text
	var sections blocks
	for _, s := range sources {
		if !g.wants(s) {
			continue
		}
		gives := g.gives(s)
		if gives == nil || len(s.Triggers) > 0 {
			sections = append(sections, g.section(s)...)
			continue
		}
		g.placed[s], listed = true, append(listed, s.Name)
		rows = append(rows, []page.Text{g.Unlinked(&s.Info), g.Count(s.Ranks), gives, page.Join(" ", g.brief(&s.Info), g.copies(s))})
	}
	return slices.Concat(table([]page.Text{g.Say("Source"), g.Say("Ranks"), g.Say("Gives, by rank"), g.Say("Notes")}, rows), sections), listed
}

func (g *guide) copies(s *ir.Source) page.Text {
	if s.Copies == 1 {
		return nil
	}
	return g.Say("You can hold up to {0}, and each one counts.", g.Count(s.Copies))
}

// gives writes a source's standing changes on one line, or nothing if they do not fit.
func (g *guide) gives(s *ir.Source) page.Text {
	var parts []page.Text
	for _, c := range s.Changes {
		var amounts []page.Text
		even := !c.Multiply && c.Live == nil && s.Ranks > 2
		for rank := 1; rank <= s.Ranks; rank++ {
			amounts = append(amounts, g.amount(c, rank))
			even = even && c.Amount.At(rank).Equal(c.Amount.At(1).Mul(num.Int(int64(rank))))
		}
		switch name := g.Mention(c.Stat); {
		case steady(amounts):
			parts = append(parts, page.Join(" ", name, amounts[0]))
		case c.Live != nil:
			parts = append(parts, page.Join(" ", name, g.amount(c, 0)))
		case even:
			parts = append(parts, g.Say("{0} {1} a rank, up to {2}", name, amounts[0], amounts[s.Ranks-1]))
		case s.Ranks <= mostRanksAcross:
			parts = append(parts, page.Join(" ", name, page.Join("\u00a0/\u00a0", amounts...)))
		default:
			return nil
		}
	}
	return page.Join("; ", parts...)
}

func steady(texts []page.Text) bool {
	return !slices.ContainsFunc(texts, func(t page.Text) bool { return t.String() != texts[0].String() })
}

func (g *guide) amount(c ir.Change, rank int) page.Text {
	switch {
	case c.Live != nil && c.Multiply:
		return append(page.Plain("×"), g.Amount(c.Live, rank)...)
	case c.Live != nil:
		return append(page.Plain("+"), g.Amount(c.Live, rank)...)
	}
	x := c.Amount.At(rank)
	if c.Multiply {
		return append(page.Plain("×"), g.Number("", x)...)
	}
	return g.Signed(x, g.Number(show.FormatOfChange(c), x))
}

// ranks is a table with a line for each thing that a source gives, and a figure for each rank.
type ranks struct {
	count int
	lines [][]page.Text
}

func (r *ranks) add(label page.Text, figure func(rank int) page.Text) {
	line := []page.Text{label}
	for rank := 1; rank <= r.count; rank++ {
		line = append(line, figure(rank))
	}
	r.lines = append(r.lines, line)
}

func (r *ranks) table() blocks {
	if len(r.lines) == 1 {
		return nil
	}
	lines := r.lines
	if r.count > mostRanksAcross {
		lines = make([][]page.Text, 1+r.count)
		for _, line := range r.lines {
			for i, cell := range line {
				lines[i] = append(lines[i], cell)
			}
		}
	}
	return table(lines[0], lines[1:])
}

func (g *guide) source(s *ir.Source) blocks {
	byRank := &ranks{count: s.Ranks}
	if s.Ranks > 1 {
		byRank.add(g.Say("Rank"), g.Count)
	} else {
		byRank.add(g.Say("Effect"), func(int) page.Text { return g.Say("Value") })
	}
	for _, c := range s.Changes {
		byRank.add(g.Say("{0}, always", g.Mention(c.Stat)), func(rank int) page.Text { return g.amount(c, rank) })
	}
	var facts, rolls blocks
	for i, t := range s.Triggers {
		buff := g.Say("Buff")
		if len(s.Triggers) > 1 {
			buff = g.Say("Buff {0}", g.Count(i+1))
			facts = append(facts, page.Paragraph(buff.Strong()))
		}
		g.buffByRank(byRank, t, buff)
		facts = append(facts, g.buff(t))
		rolls = slices.Concat(rolls, g.triggerRoll(s, t.If, g.Say("{0} starts", buff)))
		if t.Lasts == nil {
			rolls = slices.Concat(rolls, g.triggerRoll(s, t.For, g.Say("{0} lasts", buff)))
		}
	}
	return slices.Concat(say(g.copies(s)), byRank.table(), facts, rolls)
}

func (g *guide) buffByRank(r *ranks, t *ir.Trigger, buff page.Text) {
	for _, c := range t.Changes {
		r.add(g.Say("{0}: {1}", buff, g.Mention(c.Stat)), func(rank int) page.Text { return g.amount(c, rank) })
	}
	seconds := func(d ir.ByRank[time.Duration]) func(int) page.Text {
		return func(rank int) page.Text { return g.Number(show.Seconds, ir.Seconds(d.At(rank))) }
	}
	if t.Lasts != nil {
		r.add(g.Say("{0} lasts", buff), seconds(t.Lasts))
	}
	if t.Wait != nil {
		r.add(g.Say("{0}: the wait", buff), seconds(t.Wait))
	}
	if t.Cooldown != nil {
		r.add(g.Say("{0}: cooldown", buff), seconds(t.Cooldown))
	}
	if counts(t) {
		r.add(g.Say("{0}: triggers needed", buff), func(rank int) page.Text { return g.Value("", ir.OfInt(t.Every.At(rank))) })
	}
	if stacks(t) {
		r.add(g.Say("{0}: most stacks", buff), func(rank int) page.Text { return g.Count(t.Stacks.At(rank)) })
	}
}

func counts(t *ir.Trigger) bool {
	return slices.ContainsFunc(t.Every, func(n int64) bool { return n > 1 })
}
func stacks(t *ir.Trigger) bool { return slices.Max(t.Stacks) > 1 }

// buff says when a buff starts and ends, and how it stacks.
func (g *guide) buff(t *ir.Trigger) (facts page.List) {
	fact := func(label, text page.Text) { facts = append(facts, page.Join(" ", label.Strong(), text)) }
	if t.Wait != nil {
		fact(g.Say("Starts when the wait passes without this:"), g.event(t.Event))
	} else {
		fact(g.Say("Trigger:"), g.event(t.Event))
	}
	switch {
	case t.Until != nil && t.For != nil:
		fact(g.Say("Ends early on this:"), g.event(t.Until))
	case t.Until != nil:
		fact(g.Say("Lasts until this:"), g.event(t.Until))
	case t.For == nil:
		fact(g.Say("Lasts:"), g.Say("As long as you keep the source."))
	}
	switch {
	case stacks(t) && t.For != nil:
		fact(g.Say("Stacking:"), g.Say("Each repeat adds a stack with its own timer. At the limit it replaces the oldest."))
	case stacks(t):
		fact(g.Say("Stacking:"), g.Say("Each repeat adds a stack, up to the limit."))
	case t.For != nil:
		fact(g.Say("Stacking:"), g.Say("None. A repeat restarts the timer."))
	default:
		fact(g.Say("Stacking:"), g.Say("None."))
	}
	return facts
}

// event describes an event by its docs, or else names it.
func (g *guide) event(e *ir.Event) page.Text {
	if !visible(e) {
		return g.Say("Something that the game decides.")
	}
	g.Mention(e)
	if doc := page.Plain(g.Doc(&e.Info)); doc != nil && e.Note("name") == "" {
		return page.Join(" ", page.Plain(e.Note("icon")), doc)
	} else if doc != nil {
		return g.Say("{0}. {1}", g.Unlinked(&e.Info), doc)
	}
	return g.Unlinked(&e.Info)
}

// triggerRoll writes a trigger's condition or duration, and what luck does to it.
func (g *guide) triggerRoll(s *ir.Source, q *ir.Query, label page.Text) blocks {
	if q == nil {
		return nil
	}
	rule := survey.AsRule(s, q)
	params := rule.Params
	if !q.Body.Locals.Has(0) {
		params = nil
	}
	known := len(g.Uses)
	out := blocks{g.Define(label, params, q.Body)}
	return slices.Concat(out, g.steps(known), g.luckFigures(subject{rule, g.Say("{0}: {1}", g.Label(&s.Info), label)}))
}
