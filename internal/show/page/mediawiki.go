package page

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

type mediaWiki struct{ ids map[string]string }

var magicLink = regexp.MustCompile(`\b(ISBN|RFC|PMID)[ \x{a0}]`)

func mediaWikiEscape(s string) string {
	s = escape(s, func(before, r, after rune) bool {
		switch r {
		case '\'', '_', '!':
			return before == 0 || after == 0 || before == r || after == r
		case ':':
			return after != ' ' && after != 0
		}
		return strings.ContainsRune("[]{}|<>&~", r)
	}, entity)
	return magicLink.ReplaceAllString(s, "$1<nowiki/> ")
}

func entity(r rune) string { return fmt.Sprintf("&#%d;", r) }

func (m mediaWiki) text(t Text) string {
	return each(t.tidy(), "", func(s Span) string {
		words := mediaWikiEscape(s.Text)
		switch {
		case s.kind == swatch:
			return `<span style="color:` + s.Text + `">●</span>`
		case s.kind == toAddress:
			return "[" + s.Ref + " " + words + "]"
		case s.kind == toPage: // the colon keeps it from being a category or a file
			return "[[:" + strings.TrimLeft(s.Ref, "./") + "|" + words + "]]"
		case s.kind == note:
			return "<sup>" + m.text(Ref(s.Text, s.Ref)) + "</sup>"
		case m.ids[s.Ref] != "":
			return "[[#" + mediaWikiEscape(m.ids[s.Ref]) + "|" + words + "]]"
		case s.Bold:
			return "'''" + words + "'''"
		case s.Italic:
			return "''" + words + "''"
		}
		return words
	})
}

func (m mediaWiki) heading(h Heading) string {
	marks, anchor := strings.Repeat("=", h.Level), ""
	if h.ID != "" {
		anchor = `<span id="` + mediaWikiEscape(h.ID) + `"></span>`
	}
	return marks + " " + anchor + m.text(Plain(h.Text)) + " " + marks
}

func (m mediaWiki) paragraph(t Text) string {
	s := m.text(t)
	if s != "" && strings.IndexByte("*#:;=-", s[0]) >= 0 {
		return entity(rune(s[0])) + s[1:]
	}
	return s
}

func (m mediaWiki) list(l List) string {
	return each(l, "\n", func(t Text) string { return "* " + m.text(t) })
}

func (m mediaWiki) formula(f Formula) string {
	return each(f, "\n", func(l Line) string { return strings.Repeat(":", l.Depth+1) + " " + m.text(l.Text) })
}

func (m mediaWiki) table(t Table) string {
	right := t.Figures()
	row := func(cells []Text) string {
		if t.isBand(cells) {
			return fmt.Sprintf("|-\n! colspan=\"%d\" style=\"text-align:left\" | %s", len(t.Head), m.text(cells[0]))
		}
		parts := make([]string, len(cells))
		for i, cell := range cells {
			parts[i] = m.text(cell)
			if right[i] {
				parts[i] = `align="right" | ` + parts[i]
			}
		}
		return "|-\n| " + strings.Join(parts, " || ")
	}
	return "{| class=\"wikitable\"\n! " + each(t.Head, " !! ", m.text) + "\n" + each(t.Rows, "\n", row) + "\n|}"
}

func (m mediaWiki) fold(title Text, body string) string {
	return "<div class=\"mw-collapsible mw-collapsed\">\n" + m.text(title.Strong()) + "\n<div class=\"mw-collapsible-content\">\n" + body + "\n</div></div>"
}

// image links to an address, since a wiki shows only what was uploaded to it.
func (m mediaWiki) image(source Span) string {
	if source.kind == toAddress {
		return m.text(Text{source})
	}
	return "[[File:" + path.Base(strings.ReplaceAll(source.Ref, ":", "/")) + "|right|frameless|alt=" + mediaWikiEscape(source.Text) + "]]"
}
