package page

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// markdown is GitHub's Markdown, with no HTML in it but for folds and the marks of notes.
type markdown struct{ anchors map[string]string }

// newMarkdown works out the anchor that GitHub gives each heading.
func newMarkdown(p *Page) markdown {
	taken := make(map[string]int)
	return markdown{p.anchors(func(h Heading) string {
		slug := strings.Map(func(r rune) rune {
			switch {
			case r == ' ':
				return '-'
			case isWord(r) || unicode.IsMark(r) || r == '-' || r == '_':
				return unicode.ToLower(r)
			}
			return -1
		}, oneLine(h.Text))
		taken[slug]++
		if taken[slug] > 1 {
			return slug + "-" + strconv.Itoa(taken[slug]-1)
		}
		return slug
	})}
}

var (
	markdownBlockStart = regexp.MustCompile(`^(\d*)([-+=]+(?: |$)|[.)](?: |$))`)
	bareHost           = regexp.MustCompile(`(?i)(www)\.`)
)

func markdownEscape(s string) string {
	s = escape(s, func(before, r, after rune) bool {
		switch r {
		case '_':
			return !isWord(before) || !isWord(after)
		case ':':
			return after != ' ' && after != 0
		case '!':
			return after == 0
		}
		return strings.ContainsRune("\\`*[]<>|&~#$@{}", r)
	}, func(r rune) string { return `\` + string(r) })
	return bareHost.ReplaceAllString(s, `$1\.`)
}

func (m markdown) text(t Text) string {
	return each(t.tidy(), "", func(s Span) string {
		words := markdownEscape(s.Text)
		switch {
		case s.kind == swatch:
			return nearestDot(s.Text)
		case s.kind == toAddress && s.Text == s.Ref:
			return "<" + s.Ref + ">"
		case s.kind == toAddress || s.kind == toPage:
			return "[" + words + "](" + markdownTarget(s) + ")"
		case s.kind == note:
			return "<sup>" + m.text(Ref(s.Text, s.Ref)) + "</sup>"
		case m.anchors[s.Ref] != "":
			return "[" + words + "](#" + m.anchors[s.Ref] + ")"
		case s.Bold:
			return "**" + words + "**"
		case s.Italic:
			return "*" + words + "*"
		}
		return words
	})
}

func (m markdown) heading(h Heading) string {
	return strings.Repeat("#", h.Level) + " " + m.text(Plain(h.Text))
}

func (m markdown) paragraph(t Text) string {
	return markdownBlockStart.ReplaceAllString(strings.TrimSpace(m.text(t)), `$1\$2`)
}

func (m markdown) list(l List) string {
	return checkBoxes.Replace(each(l, "\n", func(t Text) string { return "- " + m.paragraph(t) }))
}

// checkBoxes keeps a link called x from ticking a box.
var checkBoxes = strings.NewReplacer("- [x]", "- [&#120;]", "- [X]", "- [&#88;]")

func (m markdown) formula(f Formula) string {
	return each(f, "\\\n", func(l Line) string { return "> " + l.indent() + m.paragraph(l.Text) })
}

func (m markdown) table(t Table) string {
	row := func(cells []Text) string { return "| " + each(t.padded(cells), " | ", m.text) + " |" }
	rule := each(t.Figures(), "|", func(right bool) string {
		if right {
			return "--:"
		}
		return "---"
	})
	return row(t.Head) + "\n|" + rule + "|\n" + each(t.Rows, "\n", row)
}

// fold's title is HTML, in which Markdown's escapes would show.
func (markdown) fold(title Text, body string) string { return html{}.fold(title, "\n"+body+"\n") }

func (markdown) image(source Span) string {
	return "![" + markdownEscape(source.Text) + "](" + markdownTarget(source) + ")"
}

func markdownTarget(s Span) string { return strings.ReplaceAll(s.href(), "&", `\&`) }

// nearestDot returns the round emoji closest to a colour, for markups that
// cannot colour text.
func nearestDot(color string) string {
	named := map[string]string{
		"red": "🔴", "orange": "🟠", "yellow": "🟡", "gold": "🟡", "green": "🟢",
		"blue": "🔵", "purple": "🟣", "brown": "🟤", "black": "⚫", "white": "⚪", "gray": "⚪", "grey": "⚪",
	}
	var r, g, b int
	if len(color) == len("#RGB") && color[0] == '#' {
		color = string([]byte{'#', color[1], color[1], color[2], color[2], color[3], color[3]})
	}
	if _, err := fmt.Sscanf(color, "#%02x%02x%02x", &r, &g, &b); err != nil {
		return named[strings.ToLower(color)]
	}
	top := max(r, g, b)
	spread := top - min(r, g, b)
	var hue int
	switch {
	case spread < 40 && top < 96:
		return named["black"]
	case spread < 40:
		return named["white"]
	case top == r:
		hue = (360 + 60*(g-b)/spread) % 360
	case top == g:
		hue = 120 + 60*(b-r)/spread
	default:
		hue = 240 + 60*(r-g)/spread
	}
	for _, band := range []struct {
		below int
		name  string
	}{{15, "red"}, {45, "orange"}, {70, "yellow"}, {170, "green"}, {255, "blue"}, {330, "purple"}} {
		if hue < band.below {
			return named[band.name]
		}
	}
	return named["red"]
}
