package page

import (
	"regexp"
	"strings"
)

// dokuWiki links to a heading by its text, and has no escapes inside a link.
// So it links only to headings that are plain words, and the only ones to be so.
type dokuWiki struct{ anchors map[string]string }

var plainWords = regexp.MustCompile(`^[\pL\pN ,:-]+$`)

func newDokuWiki(p *Page) dokuWiki {
	taken := make(map[string]bool)
	return dokuWiki{p.anchors(func(h Heading) string {
		title := oneLine(h.Text)
		key := strings.ToLower(strings.Join(strings.FieldsFunc(title, func(r rune) bool { return !isWord(r) }), " "))
		if taken[key] || !plainWords.MatchString(title) {
			title = ""
		}
		taken[key] = true
		return title
	})}
}

var (
	// DokuWiki has too many marks to list, smileys and typography among them,
	// so only a word of a known harmless shape is left bare.
	dokuHarmless = regexp.MustCompile(`^([-+=/]|\(?\+?([^[:punct:]]+([-.,/][^[:punct:]]+)*%?)?\)?[.,:;!?]?)$`)
	dokuReplaced = regexp.MustCompile(`(?i)www\.|ftp\.|\((c|r|tm)\)|\dx\d|FIXME|DELETEME|LOL|8-|m\(`)
)

func dokuEscape(s string) string {
	return each(strings.Split(s, " "), " ", func(word string) string {
		if dokuHarmless.MatchString(word) && !dokuReplaced.MatchString(word) {
			return word
		}
		return "<nowiki>" + strings.ReplaceAll(word, "</", "<</nowiki><nowiki>/") + "</nowiki>"
	})
}

func (d dokuWiki) text(t Text) string {
	return each(t.tidy(), "", func(s Span) string {
		words := dokuEscape(s.Text)
		switch {
		case s.kind == swatch:
			return nearestDot(s.Text)
		case s.kind == toAddress && s.Text == s.Ref:
			return "[[" + s.Ref + "]]"
		case (s.kind == toAddress || s.kind == toPage) && plainWords.MatchString(s.Text):
			return "[[" + dokuTarget(s) + "|" + s.Text + "]]"
		case s.kind == toAddress || s.kind == toPage:
			return words + " ([[" + dokuTarget(s) + "]])"
		case s.kind == note:
			return "<sup>" + words + "</sup>"
		case d.anchors[s.Ref] != "" && plainWords.MatchString(s.Text):
			return "[[#" + d.anchors[s.Ref] + "|" + s.Text + "]]"
		case s.Bold:
			return "**" + words + "**"
		case s.Italic && plainWords.MatchString(s.Text):
			return "//" + words + "//"
		}
		return words
	})
}

// heading needs no escapes, as DokuWiki reads no markup in one.
func (d dokuWiki) heading(h Heading) string {
	marks := strings.Repeat("=", 7-h.Level)
	return marks + " " + oneLine(h.Text) + " " + marks
}

func (d dokuWiki) paragraph(t Text) string { return strings.TrimSpace(d.text(t)) }

func (d dokuWiki) list(l List) string {
	return each(l, "\n", func(t Text) string { return "  * " + d.text(t) })
}

func (d dokuWiki) formula(f Formula) string {
	return each(f, "\n", func(l Line) string { return "> " + l.indent() + d.text(l.Text) })
}

func (d dokuWiki) table(t Table) string {
	right := t.Figures()
	row := func(mark string, cells []Text) string {
		if t.isBand(cells) {
			return "^ " + d.paragraph(cells[0]) + " " + strings.Repeat("^", len(t.Head))
		}
		var out strings.Builder
		for i, cell := range cells {
			out.WriteString(mark)
			if right[i] {
				out.WriteString(" ")
			}
			out.WriteString(" " + d.paragraph(cell) + " ")
		}
		return out.String() + mark
	}
	return row("^", t.Head) + "\n" + each(t.Rows, "\n", func(cells []Text) string { return row("|", cells) })
}

// fold shows all, since DokuWiki folds only with a plugin.
func (d dokuWiki) fold(title Text, body string) string { return d.text(title.Strong()) + "\n\n" + body }

// dokuTarget writes folders as namespaces.
func dokuTarget(s Span) string {
	if s.kind == toPage {
		return strings.ReplaceAll(s.Ref, "/", ":")
	}
	return s.Ref
}

func (dokuWiki) image(source Span) string {
	if !plainWords.MatchString(source.Text) {
		source.Text = ""
	}
	return "{{" + dokuTarget(source) + "|" + source.Text + "}}"
}
