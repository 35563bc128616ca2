package syntax

import "github.com/luck-engine/luck/internal/diag"

const (
	onForm    = "on shot every 50 if chance(25%) cooldown 10s for 6s until hit stacks 3 { luck += 10 }"
	afterForm = "after 20s without hit for 5s until hit { luck += 35 }"
)

func (p *parser) source() *Source {
	const form = "source clover ranks 4 copies 3 { luck += 5 * rank }"
	source := &Source{Ranks: p.clause("ranks"), Copies: p.clause("copies")}
	p.inOrder(form, "ranks", "copies")
	p.body(form, func() {
		if p.atTrigger() {
			source.Triggers = append(source.Triggers, p.trigger())
		} else {
			source.Changes = append(source.Changes, p.change())
		}
	})
	return source
}

// body reads statements in braces.
func (p *parser) body(form string, statement func()) {
	if !p.at("{") {
		panic(p.unexpected(`"{"`, written(form)))
	}
	p.items(";", func() {
		if !p.at(";") {
			statement()
		}
	})
}

// atTrigger tells a trigger from a change to a stat called on or after.
func (p *parser) atTrigger() bool {
	return (p.at("on") || p.at("after")) && !isChange(p.peek().Text)
}

func isChange(op string) bool { return op == "+=" || op == "-=" || op == "*=" }

func (p *parser) change() *Change {
	if p.atKind(ReservedToken) && !isChange(p.peek().Text) {
		panic(p.unexpected("a stat to change", `A source only changes stats, as in "luck += 5". A condition goes on a trigger, and only rules set state.`))
	}
	change := &Change{Stat: p.name("a stat to change")}
	if !isChange(p.tok.Text) || p.ended() {
		panic(p.unexpected(`"+=", "-=" or "*="`,
			`A source adds to stats or multiplies them, as in "luck += 5". Its triggers start with "on" or "after".`))
	}
	change.Op = p.join().Text
	change.Amount = p.expr()
	change.At = p.since(change.Stat.Start)
	return change
}

func (p *parser) trigger() *Trigger {
	word, t, form := p.next(), &Trigger{}, onForm
	on := word.Text == "on"
	if on {
		t.Event = p.name("an event")
		t.Every, t.If, t.Cooldown = p.clause("every"), p.clause("if"), p.clause("cooldown")
	} else {
		form, t.Wait = afterForm, p.expr()
		p.expect("without", form)
		t.Event = p.name("an event")
	}
	t.For = p.clause("for")
	if p.accept("until") {
		t.Until = p.name("an event")
	}
	if on {
		t.Stacks = p.clause("stacks")
	} else if p.at("every") || p.at("if") || p.at("cooldown") || p.at("stacks") {
		panic(diag.Errorf(p.span(p.tok), `an "after" trigger cannot have %q`, p.tok.Text).Hintf("%s", written(form)))
	}
	p.inOrder(form, "every", "if", "cooldown", "for", "until", "stacks")
	p.body(form, func() {
		if p.atTrigger() {
			panic(diag.Errorf(p.span(p.tok), "a trigger cannot stand inside another").
				Hintf(`Close the one above with "}" first.`))
		}
		t.Changes = append(t.Changes, p.change())
	})
	t.At = p.since(word.Start)
	return t
}
