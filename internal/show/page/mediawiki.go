package page

import (
	"fmt"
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
		case s.swatch:
			return `<span style="color:` + s.Text + `">●</span>`
		case s.address:
			return "[" + s.Text + " " + words + "]"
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
