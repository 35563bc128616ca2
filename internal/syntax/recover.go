package syntax

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
)

// resume moves to the next declaration after a mistake in the one that began
// at start, and returns the error to report. If the parser had already run on
// into the next, the true mistake is whatever let it do so.
func (p *parser) resume(start int, err *diag.Error) *diag.Error {
	first, above := p.lineFirst, p.lineAbove
	if first.Start > start && p.startsDeclaration(first) {
		p.open = slices.DeleteFunc(p.open, func(t Token) bool { return t.Start >= first.Start })
		switch {
		case len(p.open) > 0:
			err = p.neverClosed()
		case p.tok.Start > first.Start || p.joined:
			err = diag.Errorf(p.span(above), "nothing follows this %s", quote(above.Text)).
				Hintf("Finish the line, or take the %s away.", quote(above.Text))
		}
		p.tok, p.prev = first, above
	}
	for p.tok.Kind != EndToken && (p.tok.Start <= start || !p.tok.NewLine || !p.startsDeclaration(p.tok) && !p.atMisspeltKeyword()) {
		p.next()
	}
	if len(p.names) > 0 {
		err.Name = p.names[0].Name
	}
	return err
}

// startsDeclaration reports whether t, with the token after it, looks like
// the start of a declaration, and not like a use of a stat called source.
func (p *parser) startsDeclaration(t Token) bool {
	if !slices.Contains(keywords, t.Text) {
		return t.Text == "@"
	}
	next := p.after(t)
	switch {
	case next.NewLine || next.Kind == EndToken:
		return false
	case next.Kind == SignToken:
		return t.Text == "expect" && (next.Opens() || next.Text == "-")
	case next.Kind == ReservedToken:
		return t.Text == "expect" && infixLevel(next.Text) == noLevel || p.after(next).Text == "="
	}
	return true
}

// atMisspeltKeyword reports whether tok is at the margin, is nearly a keyword
// and has a name after it.
func (p *parser) atMisspeltKeyword() bool {
	if p.tok.Kind != NameToken || p.tok.Text == "every" || p.src.Text[p.tok.Start-1] != '\n' {
		return false
	}
	if next := p.peek(); next.Kind != NameToken || next.NewLine {
		return false
	}
	_, near := diag.Nearest(p.tok.Text, keywords)
	return near
}
