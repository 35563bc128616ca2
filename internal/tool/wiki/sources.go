package wiki

import (
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/words"
)

// mostRanksAcross is how many ranks fit on a line.
const mostRanksAcross = 8

// sourceTables writes what some sources always give, and then their buffs. It
// returns the names of those that it tells in full.
func (g *guide) sourceTables(sources []*ir.Source) (_ blocks, told []string) {
	head := []page.Text{g.Say("Source"), g.Say("Ranks"), g.Say("Gives"), g.Say("Notes")}
	ranked := slices.ContainsFunc(sources, func(s *ir.Source) bool { return s.Ranks > 1 })
	known := len(g.Uses)
	out := banded(g, head, show.Groups(g.study.Program, sources, g.Code()), func(s *ir.Source) []page.Text {
		row := []page.Text{g.Unlinked(&s.Info), nil, g.gives(s, s.Changes), page.Join(" ", g.brief(&s.Info), g.copies(s))}
		if g.needsMore(s) {
			row[0] = g.Label(&s.Info)
			g.Mention(s)
		} else {
			g.placed[s], told = true, append(told, s.Name)
		}
		if row[2] == nil && s.Triggers != nil {
			row[2] = g.Say("A buff (see below)")
		}
		if ranked {
			row[1] = g.Count(s.Ranks)
		}
		row[0] = slices.Concat(row[0], g.mark(s))
		return row
	})
	if buffs := g.buffs(sources...); buffs != nil {
		out = slices.Concat(out, say(g.Say("Buffs").Strong()), buffs) // a phone shows no table's head
	}
	return append(out, g.steps(known)...), told
}

// needsMore reports whether a source has more to it than rows can say.
func (g *guide) needsMore(s *ir.Source) bool {
	for _, clause := range flow.Clauses(s) {
		if g.study.Reaches(clause.Body) {
			return true
		}
	}
	return g.rankTable(s) != nil || s.Note("image") != "" || strings.Contains(g.Doc(&s.Info), "\n\n")
}

// source is the body of one's section.
func (g *guide) source(s *ir.Source) (out blocks) {
	known := len(g.Uses)
	if gives := g.gives(s, s.Changes); gives != nil {
		out = say(g.Say("It gives {0}.", gives))
	}
	out = slices.Concat(out, say(g.copies(s)), g.buffs(s), g.rankTable(s), g.steps(known))
	for trigger, clause := range flow.Clauses(s) {
		if g.study.Reaches(clause.Body) {
			out = slices.Concat(out, say(capital(g.clauseName(trigger, clause)).Strong()), g.figures(g.clauseTopic(trigger, clause), false))
		}
	}
	return out
}

func (g *guide) clauseName(t *ir.Trigger, clause *ir.Query) page.Text {
	if clause == t.If {
		return g.Say("whether its buff starts")
	}
	return g.Say("how long its buff lasts")
}

func (g *guide) copies(s *ir.Source) page.Text {
	if s.Copies == 1 {
		return nil
	}
	return g.Say("You can hold up to {0}, and each one counts.", g.Count(s.Copies))
}

// isEven reports whether each rank adds as much as the first.
func isEven(s *ir.Source, c ir.Change) bool {
	for rank := 1; rank <= s.Ranks; rank++ {
		if c.Multiply || c.Live != nil || !c.Amount.At(rank).Equal(c.Amount.At(1).Mul(num.Int(int64(rank)))) {
			return false
		}
	}
	return true
}

// gives writes some changes on one line.
func (g *guide) gives(s *ir.Source, changes []ir.Change) (text page.Text) {
	for _, c := range changes {
		text = page.Join("; ", text, page.Join(" ", g.Mention(c.Stat), g.amounts(s, c)))
	}
	return text
}

// amounts writes a change at every rank.
func (g *guide) amounts(s *ir.Source, c ir.Change) page.Text {
	switch {
	case c.Live != nil:
		return g.amount(c, 0)
	case s.Ranks > 2 && isEven(s, c):
		return g.Say("{0} a rank, up to {1}", g.amount(c, 1), g.amount(c, s.Ranks))
	}
	return g.byRank(s, func(rank int) page.Text { return g.amount(c, rank) })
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

// byRank writes a figure for each rank, as in 8/10/12 s, or only the ends if there are too many.
func (g *guide) byRank(s *ir.Source, figure func(rank int) page.Text) page.Text {
	var all []string
	for rank := 1; rank <= s.Ranks; rank++ {
		all = append(all, figure(rank).String())
	}
	last := all[len(all)-1]
	_, unit, _ := strings.Cut(last, "\u00a0")
	switch {
	case !slices.ContainsFunc(all, func(text string) bool { return text != last }):
		return page.Plain(last)
	case len(all) > mostRanksAcross:
		return page.Plain(all[0] + " … " + last)
	case slices.ContainsFunc(all, func(text string) bool { return strings.Contains(text, "/") }):
		return page.Plain(strings.Join(all, " | "))
	case !slices.ContainsFunc(all, func(text string) bool { return !strings.HasSuffix(text, "\u00a0"+unit) }) && strings.Trim(unit, "0123456789") != "":
		return page.Plain(strings.ReplaceAll(strings.Join(all, "/"), "\u00a0"+unit+"/", "/"))
	}
	return page.Plain(strings.Join(all, "/"))
}

func (g *guide) seconds(d ir.ByRank[time.Duration]) func(int) page.Text {
	return func(rank int) page.Text { return g.Number(show.Seconds, ir.Seconds(d.At(rank))) }
}

// rankTable gives, rank by rank, the figures that a line has room for only the ends of.
func (g *guide) rankTable(s *ir.Source) blocks {
	if s.Ranks <= mostRanksAcross {
		return nil
	}
	head, rows := []page.Text{g.Say("Rank")}, make([][]page.Text, s.Ranks)
	for i := range rows {
		rows[i] = []page.Text{g.Count(i + 1)}
	}
	column := func(title page.Text, figure func(rank int) page.Text) {
		if strings.Contains(g.byRank(s, figure).String(), "…") {
			head = append(head, title)
			for i := range rows {
				rows[i] = append(rows[i], figure(i+1))
			}
		}
	}
	for c := range flow.Changes(s) {
		if c.Live == nil && !isEven(s, *c) {
			column(g.Mention(c.Stat), func(rank int) page.Text { return g.amount(*c, rank) })
		}
	}
	for _, t := range s.Triggers {
		for i, d := range []ir.ByRank[time.Duration]{t.Lasts, t.Wait, t.Cooldown} {
			if d != nil {
				column([]page.Text{g.Say("Lasts"), g.Say("Wait"), g.Say("Cooldown")}[i], g.seconds(d))
			}
		}
		column(g.Say("Triggers needed"), func(rank int) page.Text { return g.Value("", ir.OfInt(t.Every.At(rank))) })
		column(g.Say("Most stacks"), func(rank int) page.Text { return g.Count(t.Stacks.At(rank)) })
	}
	if len(head) == 1 {
		return nil
	}
	return table(head, rows)
}

// buffs is a table of when the buffs of some sources start and end, and how they stack.
func (g *guide) buffs(sources ...*ir.Source) blocks {
	var rows [][]page.Text
	var refreshes, stacks bool
	for _, s := range sources {
		for _, t := range s.Triggers {
			gives := g.gives(s, t.Changes)
			if slices.Max(t.Stacks) > 1 {
				gives = g.Say("{0}. Stacks up to {1}.", gives, g.byRank(s, func(rank int) page.Text { return g.Count(t.Stacks.At(rank)) }))
			}
			stacks, refreshes = stacks || t.For != nil && slices.Max(t.Stacks) > 1, refreshes || t.For != nil && slices.Min(t.Stacks) == 1
			rows = append(rows, []page.Text{slices.Concat(g.Unlinked(&s.Info), g.mark(s)), g.starts(t), gives, g.lasts(t)})
		}
	}
	var notes []page.Text
	if refreshes && !stacks {
		notes = append(notes, g.Say("Triggering a buff again only restarts its timer."))
	} else if refreshes {
		notes = append(notes, g.Say("Triggering a buff again only restarts its timer, unless it stacks."))
	}
	if stacks {
		notes = append(notes, g.Say("Each stack has its own timer, and at the limit a new one replaces the oldest."))
	}
	return slices.Concat(table([]page.Text{g.Say("Buff"), g.Say("Trigger"), g.Say("Gives"), g.Say("Lasts")}, rows), say(notes...))
}

func (g *guide) starts(t *ir.Trigger) page.Text {
	s, text := t.Source, g.event(t.Event)
	if t.Wait != nil {
		text = page.Join(" ", g.Say("After {0} with no {1}.", g.byRank(s, g.seconds(t.Wait)), g.eventName(t.Event)), g.gloss(t.Event))
	}
	if slices.Max(t.Every) > 1 {
		times := g.byRank(s, func(rank int) page.Text { return g.Value("", ir.OfInt(t.Every.At(rank))) })
		text = g.Say("{0} ({1} times).", page.Plain(strings.TrimSuffix(text.String(), ".")), times)
	}
	if t.If != nil {
		text = page.Join(" ", text, g.Say("Only if {0}.", g.Clause(t.If)))
	}
	if t.Cooldown != nil {
		text = page.Join(" ", text, g.Say("Cooldown: {0}.", g.byRank(s, g.seconds(t.Cooldown))))
	}
	return text
}

func (g *guide) lasts(t *ir.Trigger) (text page.Text) {
	if t.Lasts != nil {
		text = g.byRank(t.Source, g.seconds(t.Lasts))
	} else if t.For != nil {
		text = g.Clause(t.For)
	}
	switch {
	case t.Until == nil && text == nil:
		return g.Say("As long as you keep the source.")
	case t.Until == nil:
		return text
	case text != nil:
		text = g.Say("{0}, or until the next {1}.", text, g.eventName(t.Until))
	default:
		text = g.Say("Until the next {0}.", g.eventName(t.Until))
	}
	if t.Until == t.Event {
		return text
	}
	return page.Join(" ", text, g.gloss(t.Until))
}

// eventName names an event within a sentence.
func (g *guide) eventName(e *ir.Event) page.Text {
	switch {
	case !visible(e):
		return g.Say("event of the game’s choosing")
	case g.Title(&e.Info) == words.Capital(g.Term(e.Name)):
		return page.Plain(g.Term(e.Name))
	}
	return g.Say("“{0}”", page.Plain(g.Title(&e.Info)))
}

// gloss explains an eventName, if the event has docs.
func (g *guide) gloss(e *ir.Event) page.Text {
	if doc := g.Doc(&e.Info); doc != "" && visible(e) {
		return page.Faint(g.Title(&e.Info) + ": " + doc)
	}
	return nil
}

// event describes an event by its docs, or else names it.
func (g *guide) event(e *ir.Event) page.Text {
	doc := page.Plain(g.Doc(&e.Info))
	switch {
	case !visible(e):
		return g.Say("Something that the game decides.")
	case doc != nil && e.Note("name") == "":
		return page.Join(" ", page.Plain(e.Note("icon")), doc)
	}
	return page.Join(" ", g.Say("{0}.", g.Unlinked(&e.Info)), doc)
}
